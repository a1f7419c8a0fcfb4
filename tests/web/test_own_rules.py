"""The pages for rules of one's own, with no JavaScript and then on a phone."""

import csv
import io
import re
import tomllib
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.own_rules.writing import rule
from tests.playing import EXAMPLES, US, VC, platoon
from tests.printed import holds, text_of
from tests.serving import visitor
from tests.web.playing import Game
from warumpire.app.own_rules.keeping import examples, own_rules
from warumpire.app.own_rules.worth import study_of
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.cli.main import main
from warumpire.lab.scheduler import Alone
from warumpire.web import create_app
from warumpire.web.report_files import written

FORM = {
    "name": "Trip flare",
    "when": "enemy-moves",
    "rolls.0": "",
    "rolls.0.dice": "d6",
    "rolls.0.results.0": "",
    "rolls.0.results.0.on": "5+",
    "rolls.0.results.0.shock": "1",
}
FLARE = "dmz.own.trip-flare"
SPITE = '=1+1 <b>x</b> {n} [red]#panic("x") $'


@pytest.fixture
def host(club):
    return visitor(create_app(stock_house(), club))


def kept(host):
    return own_rules(host.app.state.house)


def faults(response):
    return dict(re.findall(r'id="fault-([^"]*)" data-swap>([^<]+)<', response.text))


def test_a_saved_rule_is_known_wherever_ours_are(host):
    host.post("/own-rules/dmz/save", data=FORM)
    assert host.get("/api/rules", params={"q": "flare"}).json()[0]["id"] == FLARE
    odds = host.post(f"/api/rules/{FLARE}/odds", json={}).json()
    assert (odds["origin"], odds["odds"]["shock"][1]["fraction"]) == ("own", "1/3")
    for path in ("/rules", f"/rules/{FLARE}?dice=5", "/forces/build?game=dmz", "/own-rules"):
        assert "Trip flare" in host.get(path).text
    assert own_rules(open_house(host.app.state.house_file.path)).keys() == {FLARE}


def test_a_games_own_rule_outlasts_its_removal_which_can_be_undone(host):
    host.post("/own-rules/dmz/save", data=FORM)
    game = host.post("/api/games", json={"scenario": "dmz/patrol"}).json()["id"]
    removed = host.post("/own-rules/remove", params={"rule": FLARE})
    statuses = [host.get(f"/rules/{FLARE}", params={"of": of}).status_code for of in ("", game)]
    assert statuses == [404, 200]
    way_back = unescape(re.search('name="text" value="([^"]+)"', removed.text)[1])
    host.post("/own-rules/import", data={"text": way_back})
    assert kept(host).keys() == {FLARE}


def test_a_rule_keeps_its_id_when_it_is_renamed_and_is_never_written_over_unasked(host):
    host.post("/own-rules/dmz/save", data=FORM | {"secret": "yes"})
    assert faults(host.post("/own-rules/dmz/save", data=FORM)).keys() == {"name"}
    host.post("/own-rules/dmz/save", data=FORM | {"was": FLARE, "name": "Flare"})
    assert [(id, each.name, each.secret) for id, each in kept(host).items()] == [
        (FLARE, "Flare", False)
    ]


def test_an_import_adds_its_rule_and_changes_nothing_else(host):
    host.app.state.house_file.replace(
        open_house({"raid.turns": 9, "dmz.own.a": rule("leader", {"pin": True})})
    )
    text = (EXAMPLES / "smoke-bomb.toml").read_text(encoding="utf-8") + "[raid]\nturns = 2\n"
    host.post("/own-rules/import", files={"file": ("bomb.toml", text)})
    assert kept(host).keys() == {"dmz.own.a", "raid.own.smoke-bomb"}
    assert host.app.state.house.peek("raid.turns") == 9


@pytest.mark.parametrize(
    ("typed", "where"),
    [
        ({"name": ""}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"name": "Medic"}, "name"),
        ({"range": "far"}, "range"),
        ({"affects": "friend"}, "affects"),
        ({"rolls.0.dice": "lots"}, "rolls.0.dice"),
        ({"rolls.0.results.0.on": "9+"}, "rolls.0"),
        ({"rolls.0.results.0.shock": "99"}, "rolls.0.results.0"),
        ({"add": "rolls.0.results"}, "rolls.0.results.1"),
        ({"drop": "rolls.0.results.0"}, "rolls.0.results"),
    ],
)
def test_each_fault_is_named_in_its_place(host, typed, where):
    assert faults(host.post("/own-rules/dmz/save", data=FORM | typed)).keys() == {where}
    assert not kept(host)


def test_a_guest_may_write_one_and_take_it_away_but_not_save_it(client):
    guest = visitor(client.app, at="192.168.1.20")
    file = guest.post("/own-rules/dmz/file", data=FORM)
    assert own_rules(open_house(tomllib.loads(file.text))).keys() == {FLARE}
    paths = ("dmz/save", "dmz/worth", "import", f"remove?rule={FLARE}")
    assert {guest.post(f"/own-rules/{path}", data=FORM).status_code for path in paths} == {401}


@pytest.mark.parametrize("id", examples())
def test_its_worth_is_a_study_of_one_force_without_it_and_with_it(id):
    rule = examples()[id]
    without, given = (dict(arm.armies) for arm in study_of(rule, stock_house()).schedule.arms)
    assert (without, len(given)) == ({}, 1)


@pytest.mark.slow
def test_its_text_stays_text(host, capsys):
    texts = dict.fromkeys(("name", "about", "rolls.0.purpose", "rolls.0.results.0.text"), SPITE)
    typed = FORM | texts | {"when": "turn-end", "rolls.0.results.0.on": "1+"}
    pages = [host.post("/own-rules/dmz", data=typed), host.post("/own-rules/dmz/save", data=typed)]
    [(id, own)] = kept(host).items()
    paths = ("/rules", "/?q=panic", f"/rules/{id}?dice=5", "/forces/build?game=dmz")
    for page in (*pages, *map(host.get, paths)):
        assert SPITE in unescape(page.text)
        assert "<b>x" not in page.text

    force = {"file": ("force.toml", platoon("usmc", own.row))}
    for what, files in (("reference:dmz", None), ("markers:dmz", None), ("file", force)):
        assert holds(text_of(host.post("/print", data={"what": what}, files=files).content), SPITE)

    file = str(host.app.state.house_file.path)
    for command in (["rules", id], ["resolve", id, "--dice", "5"]):
        main([*command, "--house", file])
        assert holds(capsys.readouterr().out, SPITE)

    host.post("/own-rules/raid/save", data={k: v for k, v in typed.items() if "shock" not in k})
    house = host.app.state.house.changed_by({"raid.turns": 1})
    study = study_of(own_rules(house)[id.replace("dmz", "raid")], house, games=1)
    study.run(Alone())
    sheet, report = (
        written(study.findings(), study.map(), each).decode() for each in ("csv", "html")
    )
    cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row]
    assert any(SPITE in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
    assert SPITE in unescape(report)
    assert "<b>x" not in report  # in its SVG charts either


@pytest.mark.slow
def test_a_rule_is_made_in_the_form_bought_for_a_force_sprung_at_a_table_and_printed(server, phone):
    writer = phone("/own-rules")
    page, headline = writer.page, writer.page.locator("#headline")
    page.get_by_role("link", name="A new rule for Chain of Command").tap()
    page.get_by_label("Name", exact=True).fill("Spike pit")
    page.get_by_label("Never if: add a condition").select_option("specialist")
    page.get_by_role("button", name="Remove hits").tap()
    expect(page.locator('[id="fault-rolls.0.results.0"]')).to_be_visible()
    page.get_by_label("Add an effect").select_option(label="Shock")
    page.get_by_role("button", name="More: Shock", exact=True).tap()
    page.get_by_label("On", exact=True).fill("3+")
    page.get_by_role("switch", name="It is a secret").check()
    expect(headline).to_contain_text("67%")
    assert writer.fits()

    page.reload()  # and the draft is back
    expect(page.locator("#answer")).to_contain_text("On 3+: 2 shock.")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Spike pit")
    page.goto("/own-rules/dmz")
    expect(page.locator("#restored")).to_be_hidden()

    page.goto("/forces/build?force=village-guerrillas")
    page.locator("#show-0").tap()
    page.get_by_role("button", name="Remove", exact=True).tap()
    page.get_by_role("button", name="Spike pit").tap()
    expect(page.locator("#list")).to_contain_text("Spike pit")
    force = page.locator('[name="text"]').first.input_value()

    game = Game(server, phone, "dmz/patrol", tracker=True, forces=["us-army", force])
    while not game.view()["status"].startswith("Turn 1"):
        asked = game.view()["questions"][0]["suggestions"]
        game.answer("keep" if "keep" in asked else asked[0])
    game.correct("game", "active", US)
    game.open_seat("shared")
    player = game.join("shared")
    player.order(f"{US}-squad-2a", "Deploy")
    assert "Spike pit" not in player.page.content()
    player.button("Communists: secrets").tap()
    player.button("I have it").tap()
    player.order(f"{VC}-support-spikepit-1", "Squad 2", "Spike pit")
    game.answer([3])
    expect(player.page.locator("#log")).to_contain_text("Spike pit on Squad 2: 2 shock")
    expect(player.page.locator("#log a.badge.own").first).to_have_attribute(
        "href", re.compile(game.id)
    )
    cards = (card for card in game.view()["cards"] if card["side"] == US)
    assert sum(card["markers"].get("shock", 0) for card in cards) == 2

    page.goto("/print")
    with page.expect_download() as printed:
        page.locator('[value="reference:dmz"]').tap()
    assert holds(text_of(printed.value.path().read_bytes()), "On 3+: 2 shock.")
