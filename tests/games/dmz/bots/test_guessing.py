"""What a side makes of what it cannot see, and of its chances."""

import random

import pytest

from tests.patrolling import A, Contact, W, row
from tests.playing import US, VC
from warumpire.app.play import autoplay
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.engine.bots.expert import chances
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.games.dmz.bots.inventing import unseen_points
from warumpire.games.dmz.supplements.claymore.state import minefield
from warumpire.missions.state import deed_key
from warumpire.plugins.installed import GAMES

TACTICS = GAMES["dmz"].tactics


@pytest.fixture(scope="module")
def village():
    plan = autoplay.between(all_scenarios()["dmz/village-sweep"], stock_house(), ["greedy"] * 2)
    _, match = autoplay.set_up(plan, 0)
    while not match.state.phase:
        match.answer(*match.bots_turn()())
    return match


def guesses(game, rules, side, number=30):
    for seed in range(number):
        known = thawed(type(game), frozen(TACTICS.known_to(game, side)))
        TACTICS.invent(rules, known, side, random.Random(seed))
        yield known


def test_guesses_differ_and_spend_no_more_than_the_enemy_has(village):
    every = list(guesses(village.state, village.rules, US))
    roles = [{each.role for each in game.supports.values() if each.side == VC} for game in every]
    assert {"booby-trap" in some for some in roles} == {True, False}
    assert all(unseen_points(village.rules, game, game.sides[VC]) < 3 for game in every)
    assert all(each.hidden for game in every for each in game.supports.values())


def test_a_guess_keeps_to_what_searches_have_shown(village):
    game = thawed(type(village.state), frozen(village.state))
    game.searched |= {"granary": True, "altar": True}
    game.done[deed_key(US, "granary")] = True
    hidden = [set(each.sides[VC].caches) for each in guesses(game, village.rules, US)]
    assert all(len(some) == 3 and "granary" in some and "altar" not in some for some in hidden)
    assert len(set.union(*hidden)) == 5


def test_a_guessed_claymore_goes_with_an_ambush_or_an_entrenchment():
    table = Contact({})
    table.state.sides[US].points = "12"
    every = list(guesses(table.state, table.match.rules, VC, 120))
    hosts = {game.supports[id].role for game in every for id in minefield(game, US).mines}
    assert hosts == {"ambush", "entrenchment"}


@pytest.mark.parametrize(("card", "change"), [(VC, {"morale": 3}), (W, {"shock": 5})])
def test_a_sides_chances_rise_as_the_enemy_suffers(card, change):
    table = Contact({A: row(55, 90), W: row(55, 30, 6)})
    before = chances(TACTICS, table.state, table.match.rules, US)
    table.correct(card, **change)
    assert 0 < before < chances(TACTICS, table.state, table.match.rules, US) < 1
