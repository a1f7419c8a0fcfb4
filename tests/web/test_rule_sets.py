"""Several named sets of house rules, and playing by one that makes a force illegal."""

from io import BytesIO

import pytest

from tests.serving import visitor
from warumpire.app.play.starting import house_of
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.files import Source
from warumpire.web import create_app

SETS, POINTS = "/house-rules/sets", "raid.profiles.warrior.points"
PATROL = {"scenario": "raid/patrol", "white.force": "night-herons", "red.force": "iron-boars"}


@pytest.fixture
def host(club):
    return visitor(create_app(stock_house(), club))


@pytest.fixture
def sets(host):
    return host.app.state.rule_sets


@pytest.fixture
def dear(host, sets):
    """The id of a set with Warrior at 6 points, which is not the one in use."""
    host.app.state.house_file.replace(open_house({"name": "Dear", POINTS: {"book": 6, "page": 3}}))
    sets.begin("Plain")
    return list(sets.names())[1]


def test_using_a_set_puts_it_in_the_file_and_keeps_the_one_before(host, sets, dear):
    path = host.app.state.house_file.path
    assert open_house(path).peek(POINTS) == 5
    host.post(f"{SETS}/use", data={"id": dear})
    assert open_house(path).values[POINTS].page == host.app.state.house.values[POINTS].page == "3"
    assert list(sets.names().values()) == ["Dear", "Plain"]
    assert host.post(f"{SETS}/use", data={"id": dear}).status_code == 422
    assert host.post("/house-rules", data={"set": "Plain", POINTS: "7"}).status_code == 422
    assert open_house(path).peek(POINTS) == 6


def test_a_set_is_copied_renamed_deleted_and_put_back(host, sets, dear):
    host.post(f"{SETS}/copy", data={"id": dear})
    assert host.post(f"{SETS}/rename", data={"id": dear, "name": "plain"}).status_code == 422
    sets.rename(dear, "Costly")
    host.post(f"{SETS}/delete", data={"id": dear}, follow_redirects=False)
    assert list(sets.names().values()) == ["Plain", "Dear 2"]
    host.post(f"/data/trash/{dear}", follow_redirects=False)
    assert (sets.find(dear).name, sets.find(dear).peek(POINTS)) == ("Costly", 6)
    assert host.post(f"{SETS}/delete", data={"id": ""}).status_code == 422


def test_a_downloaded_set_is_imported_beside_the_others(host, sets, dear):
    content = host.get(f"{SETS}/file", params={"id": dear}).content
    assert open_house(Source("a.toml", content)).values[POINTS].page == "3"
    host.post("/house-rules/import", files={"file": ("a.toml", content)})
    assert list(sets.names().values()) == ["Dear 2", "Dear", "Plain"]
    assert host.app.state.house.peek(POINTS) == 6


def test_a_backup_holds_every_set(host, club, sets, dear):
    backup = host.post("/data/backup").content
    sets.use(dear)
    sets.rename("", "Later")
    host.post("/data/restore", files={"backup": ("a.zip", BytesIO(backup))})
    assert sets.names() == {"": "Plain", dear: "Dear"}
    assert sets.find(dear).peek(POINTS) == 6


def test_a_game_and_a_campaign_keep_the_set_that_was_picked(host, club, dear):
    host.post("/games/new", data=PATROL | {"rules": dear, "anyway": "on"}, follow_redirects=False)
    founding = {"game": "raid", "own.force": "night-herons", "rules": dear}
    host.post("/campaigns", data=founding, follow_redirects=False)
    [game], [campaign] = club.games.listed(), club.rosters.listed()
    for house in (club.house(game.id), house_of(club.rosters.find(campaign.id).rules)):
        value = house.values[POINTS]
        assert (value.value, value.origin, value.page) == (6, "checked", "3")


def test_the_lab_offers_a_way_past_an_illegal_force_and_reports_it(host, dear, monkeypatch):
    started = []
    monkeypatch.setattr(host.app.state.studies, "start", started.append)
    form = PATROL | {"first": "random", "second": "random", "games": "1", "rules": dear}
    refused = host.post("/studies", data=form)
    assert (refused.status_code, 'name="anyway"' in refused.text) == (422, True)
    host.post("/studies", data=form | {"anyway": "on", "against": "rules:"}, follow_redirects=False)
    found = started[0].findings()
    assert "Red" in found["illegal"]
    assert (found["house"]["changes"], found["against"]["illegal"]) == ({POINTS: 6}, [])
