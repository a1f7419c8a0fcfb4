"""A force that gives its own leaders, squads and teams."""

import pytest

from tests.playing import US, Table
from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.rules.catalogue import stock_house
from warumpire.errors import UmpireError
from warumpire.files import Source

OWN = """
game = "dmz"
platoon = "usmc"
year = 1968
points = 10
senior-leaders = ["Lt Harris, Jr", ""]
extra-teams = []

[[squads]]
name = "Point"
leader = "L/Cpl Díaz"
teams = ["3 M16, 1 M79", "1 M60"]

[[squads]]
teams = ["6 M16"]
"""
SCOUT = '[[support]]\noption = "scout"\nsquad = {}\nteam = {}\n'


def read(text, name="force.toml"):
    source = Source.of_text(name, text) if isinstance(text, str) else Source(name, text)
    return ArmyList.read(source, {}, stock_house())


def test_unlike_squads_and_named_leaders_are_what_is_played():
    extra = '[[support]]\noption = "extra-squad"\n'
    game = Table("dmz/patrol", forces=[OWN + extra]).until("Command dice").state
    assert [each.name for each in game.leaders.values() if each.side == US] == [
        "Lt Harris, Jr",
        "Senior leader 2",
        "L/Cpl Díaz",
        "Leader 2",
        "Leader 3",
    ]
    assert [team.men for team in game.teams.values() if team.side == US] == [4, 2, 6, 4, 4, 4]
    assert game.squads[f"{US}-squad-1"].name == "Point"


@pytest.mark.parametrize("leaders", ['["Lt Harris, Jr", ""]', '[""]', "[]"])
def test_it_reads_back_from_toml_and_csv(leaders):
    army = read(OWN.replace('["Lt Harris, Jr", ""]', leaders) + SCOUT.format(1, 2))
    assert read(army.toml()).heading.record == army.heading.record
    assert read(army.csv(), "force.csv").heading.record == army.heading.record


@pytest.mark.parametrize(("squad", "team", "legal"), [(1, 2, True), (2, 2, False), (3, 1, False)])
def test_a_support_joins_only_a_team_that_it_has(squad, team, legal):
    assert read(OWN + SCOUT.format(squad, team)).report.legal is legal


def test_only_more_than_names_earns_a_warning():
    named = 'game = "dmz"\nplatoon = "usmc"\npoints = 1\nsenior-leaders = ["A", "B"]'
    assert (len(read(OWN).report.warnings), len(read(named).report.warnings)) == (1, 0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("L/Cpl Díaz", "Point", "name of two"),
        ("6 M16", "60 M16", "50 men"),
        ("Point", "A|B", "bar"),
    ],
)
def test_what_could_not_be_played_is_refused(old, new, cause):
    with pytest.raises(UmpireError, match=cause):
        Table("dmz/patrol", forces=[OWN.replace(old, new)], anyway=True)
