"""An own rule is read, held to its limits and ruled on as any of ours is."""

import time
from fractions import Fraction

import pytest

import warumpire
from tests.own_rules.writing import BOOKS, every_sort, rule
from tests.playing import EXAMPLES
from warumpire.app.house.template import starter
from warumpire.app.play.starting import house_of
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.app.rules.search import search
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.own_rules import columns
from warumpire.own_rules.supplement import OwnSupplement
from warumpire.plugins.installed import GAMES

HIT = {"hits": 1}


def odds(written, game="dmz", **situation):
    return warumpire.odds("trick", house={f"{game}.own.trick": written}, **situation)


@pytest.mark.parametrize("helped", [False, True])
def test_the_booby_trap_as_an_own_rule_has_exactly_the_built_in_ones_odds(helped):
    bonus = {"condition": "specialist", "add": 2}
    trap = rule(
        "enemy-deploys",
        {"on": "1-5", "hits": 2, "pin": True},
        {"on": "6+", "text": "Found"},
        roll={"by": "opponent", "modifiers": [bonus]},
        ignores_cover=True,
        shock_each=2,
    )
    own = odds(trap, specialist=helped)
    found = {
        (bool(text), *rest): p
        for (text, *rest), p in own.of("text", "kills", "shock", "pin").items()
    }
    assert own.exact
    assert found == warumpire.odds("dmz.booby-trap", scout=helped).of(
        "found", "kills", "shock", "pinned"
    )


def test_a_total_is_looked_up_once_and_can_skip_the_later_rolls():
    written = rule("leader", {"on": "6 or less", "stop": True}, dice="2d6", roll={"read": "total"})
    written["rolls"].append({"dice": "2d6", "results": [{"on": "4+", "kills": 1}]})
    assert odds(written).of("kills")[2] == Fraction(21, 36) / 4


@pytest.mark.parametrize(("far", "chance"), [(6, "3/4"), (7, "5/9"), (12, "5/9"), (13, "1/6")])
def test_only_the_furthest_band_that_is_passed_counts(far, chance):
    bands = [{"beyond": 12, "add": -2, "dice": -1}, {"beyond": 6, "add": -1}]
    written = rule("leader", {"pin": True}, dice="2d6", roll={"bands": bands})
    assert odds(written, range=far).of("pin")[True] == Fraction(chance)


def test_a_score_that_is_off_the_table_counts_as_the_nearest_face():
    roll = {"modifiers": [{"condition": "night", "add": -2}]}
    written = rule("leader", {"on": "1", "kills": 1}, roll=roll)
    assert odds(written, night=True).of("kills")[1] == Fraction(1, 2)


def test_hits_in_raid_roll_to_wound_against_armour_and_otherwise_stun():
    found = odds(rule("order", HIT), "raid", armour=1).of("wounds", "stun")
    assert found == {(0, 0): Fraction(1, 2), (0, 1): Fraction(1, 3), (1, 0): Fraction(1, 6)}


def test_a_ruling_and_the_search_know_it_as_the_players_own():
    house = {"dmz.own.trick": rule("leader", {"kills": 1}, about="A {curly} tripflare")}
    ruling = warumpire.resolve("dmz.own.trick", house=house, dice=[4])
    assert (ruling.outcome.kills, ruling.origin, ruling.origin.official) == (1, "own", False)
    [found] = search("tripflare", open_house(house))
    assert "{curly}" in found.under(open_house(house)).summary
    with pytest.raises(UmpireError):
        warumpire.odds("dmz.own.trick")


@pytest.mark.parametrize("game", BOOKS)
def test_every_sort_of_rule_outlasts_a_file_a_game_and_a_study(game):
    house = open_house({f"{game}.own": every_sort(game)})
    written = open_house(Source.of_text("house.toml", starter(house)))
    for again in (written, house_of(house.whole(game)), open_house(house.beyond(stock_house()))):
        assert again.beyond(stock_house()) | {"name": ""} == house.beyond(stock_house()) | {
            "name": ""
        }


def test_the_examples_are_the_ones_that_the_form_starts_from():
    supplements = (each for game in GAMES.values() for each in game.supplements)
    files = [
        p for each in supplements if isinstance(each, OwnSupplement) for p in each.example_files()
    ]
    assert {p.name: p.read_text() for p in files} == {
        p.name: p.read_text() for p in EXAMPLES.glob("*.toml")
    }


def _nested(depth):
    return {"on": "4+", "text": _nested(depth - 1)} if depth else "deep"


_ROLL = rule("leader", HIT)["rolls"][0]
_SIX = [{"on": face, "shock": face} for face in range(1, 7)]
REFUSED = {
    "rolls": (rule("leader", HIT, rolls=[_ROLL] * 5), columns.MOST_ROLLS),
    "a great many rolls": (rule("leader", HIT, rolls=[_ROLL] * 100_000), columns.MOST_ROLLS),
    "results": (rule("leader", *[HIT] * 13), columns.MOST_RESULTS),
    "modifiers": (rule("leader", HIT, roll={"modifiers": [{}] * 9}), columns.MOST_MODIFIERS),
    "bands": (rule("leader", HIT, roll={"bands": [{}] * 7}), columns.MOST_BANDS),
    "dice": (rule("leader", HIT, dice="31d6"), columns.MOST_DICE),
    "extra dice": (
        rule("leader", HIT, dice="30d6", roll={"bands": [{"beyond": 1, "dice": 1}]}),
        columns.MOST_DICE,
    ),
    "ways": (rule("leader", *_SIX, dice="30d6"), f"{columns.MOST_WAYS:,}"),
    "ways of hits": (rule("leader", {"hits": 30}, dice="9d6"), f"{columns.MOST_WAYS:,}"),
    "text": (rule("leader", {"text": "x" * 201}), 200),
    "depth": (rule("leader", _nested(500)), "text"),
    "a roll in a result": (rule("leader", {"rolls": [_ROLL]}), "rolls"),
    "overlap": (rule("leader", HIT, {"on": "6", "pin": True}), "overlap"),
    "out of reach": (rule("leader", {"on": "7+", "pin": True}, dice="2d6"), "total"),
    "no friend to affect": (rule("enemy-moves", HIT, affects="friend"), "affects"),
    "a support's name": (rule("leader", HIT, name="Medic"), "name"),
    "another game's effect": (rule("leader", {"stun": 1}), "stun"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_rule_past_a_limit_or_at_odds_with_itself_is_refused_quickly(case):
    (written, named), began = REFUSED[case], time.process_time()
    with pytest.raises(UmpireError, match=str(named)):
        open_house({"dmz.own.trick": written})
    assert time.process_time() - began < 0.5


def test_a_game_has_only_so_many():
    many = {f"r{n}": rule("leader", HIT, name=f"R{n}") for n in range(columns.MOST_RULES + 1)}
    with pytest.raises(UmpireError, match=str(columns.MOST_RULES)):
        open_house({"dmz.own": many})
