"""No bot dawdles."""

from dataclasses import replace

import pytest

from tests.patrolling import A, Contact, W, row
from tests.playing import US, VC
from warumpire.app.play import autoplay, starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.engine.bots.players import BOTS, RANDOM

THINKING = [bot for bot in BOTS if bot != RANDOM]
OUT_OF_THE_JUNGLE = 45
"""Centimetres from the north edge, and further than any of the column can deploy."""


def is_on_the_trail(game):
    trails = [piece for piece in game.layout.pieces if piece.kind == "road"]
    men = (stand.base for team in game.teams_of(VC, "table") for stand in team.stands.values())
    return any(man.y > OUT_OF_THE_JUNGLE and any(t.holds(man.at) for t in trails) for man in men)


def phases_until(is_there, scenario, side, bot):
    """Against a player who only ends his phases. It gives up after 15."""
    plan = autoplay.between(all_scenarios()[scenario], stock_house(), [RANDOM] * 2)
    _, match = autoplay.set_up(replace(plan, bots={side: bot}), 0)
    while not is_there(match.state) and match.state.phase <= 15:
        if think := match.bots_turn():
            match.answer(*think())
        else:
            question = next(iter(match.pending.values()))
            idle = filter(question.accepts, ("end-phase", "pass", *question.suggestions()[::-1]))
            match.answer(question.seat, next(idle))
    return match.state.phase


@pytest.mark.slow
@pytest.mark.parametrize("bot", THINKING)
def test_the_column_is_on_the_trail_within_15_phases_of_an_ambusher_who_lies_low(bot):
    assert phases_until(is_on_the_trail, "dmz/trail-ambush", VC, bot) <= 15


@pytest.mark.slow
@pytest.mark.parametrize("bot", THINKING)
@pytest.mark.parametrize(("scenario", "by"), [("dmz/attack-and-defend", 6), ("dmz/patrol", 12)])
def test_a_bot_does_not_wait_long_for_the_enemy_to_deploy_first(scenario, by, bot):
    assert phases_until(lambda game: game.infantry(US), scenario, US, bot) <= by


def room(west, north, east, south):
    corners = [(west, north), (east, north), (east, south), (west, south), (west, north)]
    return {"kind": "wall", "line": corners, "height": 8}


def mind_of(bot, table):
    question = next(iter(table.match.pending.values()))
    player = starting.players("dmz", {US: bot}, 0)[US]
    return player.tactics.minds[bot](player.outlook(table.match.moment(question)))


@pytest.mark.parametrize("bot", ["greedy", "veteran"])
def test_a_bot_makes_for_what_it_can_reach_and_not_for_what_is_walled_in(bot):
    table = Contact({A: row(55, 84), W: row(52, 68, 6)}, room(40, 60, 80, 80))
    mind = mind_of(bot, table.answer(f"1:{A}", "move"))
    assert str(mind.heading(mind.troops(A), 20)[1]) == "a jump-off point"


def test_a_team_that_stands_round_a_corner_finds_its_way_from_outside_the_wall():
    table = Contact({A: [(64, 82), (73, 82), (82, 77), (82, 68)]}, room(40, 30, 80, 80))
    mind = mind_of("greedy", table.answer(f"1:{A}", "move"))
    (x, y), _goal = mind.heading(mind.troops(A), 20)
    assert 80 < x < 90
    assert 60 < y < 75


def test_a_bot_does_not_deploy_where_it_would_be_shut_in():
    mind = mind_of("greedy", Contact({}, room(5, 85, 35, 115)))
    assert [mind.is_open_ground((x, 104)) for x in (20, 60)] == [False, True]
