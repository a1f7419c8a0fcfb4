"""A scenario's map, wherever it is drawn, and at a real table's seats."""

import re

import pytest
from playwright.sync_api import expect

from tests.mapping import scenario
from tests.serving import visitor
from tests.web.playing import Game
from warumpire.app.play.new_game import plan_from
from warumpire.app.play.table_map import seat_map
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.app.scenarios.maps import map_warnings
from warumpire.app.studies.study import design
from warumpire.lengths import INCH
from warumpire.web import create_app

TEMPLE = "raid/burn-the-temple-down"
"""The Raiders deploy along the south edge of a table 90 cm square."""
DEEP = {"raid.zone-depth": 25}


def depths_drawn(svg):
    return {90 - int(north) for north in re.findall(r'points="0,(\d+) 90,\1 90,90 0,90"', svg)}


def start(club, scenario, **request):
    return club.start(plan_from({"scenario": scenario, **request}, stock_house(), club.rosters))


@pytest.fixture
def host(club):
    with visitor(create_app(open_house(DEEP), club)) as client:
        yield client


@pytest.mark.parametrize("page", ["/games/new", "/scenarios/map.svg"])
def test_a_preview_draws_zones_as_deep_as_the_house_rules_say(host, page):
    assert depths_drawn(host.get(page, params={"scenario": TEMPLE}).text) == {25}


def test_so_does_the_editor_and_it_follows_a_change(host):
    def drawn():
        turn = host.post("/scenarios/draft", json={"text": find_scenario(TEMPLE).text})
        return depths_drawn(turn.json()["layers"]["markings"])

    assert drawn() == {25}
    host.app.state.house_file.replace(stock_house())
    assert drawn() == {15}


def test_so_does_a_study():
    assert depths_drawn(design(TEMPLE, 1, ["random"] * 2, house=DEEP).map()) == {25}


def test_room_to_deploy_is_judged_at_the_house_depth():
    open_ground = find_scenario(scenario())
    stock = map_warnings(open_ground, stock_house())
    shallow = map_warnings(open_ground, open_house({"raid.zone-depth": 1}))
    assert len(shallow) == len(stock) + len(open_ground.sides)


def test_a_seat_has_the_map_by_its_games_own_values_and_not_todays(host, club):
    game = start(club, TEMPLE, house={"raid.zone-depth": 10})
    side, token = next(iter(game.seats.items()))

    def drawn():
        headers = {"Authorization": f"Bearer {token}"}
        return depths_drawn(host.get(f"/play/{game.id}/map", headers=headers).text)

    assert drawn() == {10}
    club.act(game.id, side, {"action": "change", "key": "raid.zone-depth", "value": "20"})
    assert drawn() == {20}
    assert host.get(f"/play/{game.id}/map").status_code == 401


def test_the_key_places_each_jump_off_point_in_the_unit_asked_for(club):
    game = start(club, "dmz/river-crossing")
    places = [
        at for side in find_scenario("dmz/river-crossing").sides.values() for at in side.jump_offs
    ]
    key = seat_map(club, game.id, INCH).map.mission
    told = {tuple(map(float, re.findall(r"[\d.]+", str(pin.where)))) for pin in key}
    assert {(round(x / 2.54, 1), round(y / 2.54, 1)) for x, y in places} <= told


@pytest.mark.parametrize("name", [TEMPLE, "dmz/river-crossing"])
def test_the_map_is_in_view_until_the_first_turn_and_tells_nothing_of_play(club, name):
    id = start(club, name).id
    first = seat_map(club, id, None)
    while not (view := club.view(id, "umpire"))["status"].startswith("Turn"):
        assert seat_map(club, id, None) == (first.map, True)
        question = view["questions"][0]
        club.answer(id, "umpire", question["id"], question["suggestions"][0])
    assert seat_map(club, id, None) == (first.map, False)


@pytest.mark.parametrize(("name", "mode"), [(TEMPLE, "screen"), ("pioneers/works", "table")])
def test_there_is_none_on_screen_or_for_a_scenario_with_no_map(club, name, mode):
    assert seat_map(club, start(club, name, mode=mode).id, None) is None


@pytest.mark.slow
def test_on_a_phone_it_is_in_view_during_set_up_and_then_one_tap_away(server, phone):
    game = Game(server, phone, TEMPLE)
    seat = game.join(next(iter(game.seats)))
    expect(seat.page.locator("#map .mission text").first).to_be_visible()
    assert seat.page.locator("#map .mission text").first.bounding_box()["height"] >= 12
    assert seat.fits()
    while not (view := game.view())["status"].startswith("Turn"):
        game.answer(view["questions"][0]["suggestions"][0])
    expect(seat.page.locator("#map")).to_be_empty()
    seat.button("Map").tap()
    expect(seat.page.locator("#sheet .table-map figure")).to_be_in_viewport()
