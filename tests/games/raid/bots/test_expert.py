"""What Raid's expert makes of a position."""

from dataclasses import replace
from itertools import product
from math import prod

import pytest

from tests.games.raid.bots.test_tactics import FAR, bot, goal, plays
from tests.mapping import R, Skirmish, W, unit
from warumpire.engine.bots.expert import chances
from warumpire.games.raid.bots import TACTICS
from warumpire.games.raid.bots.mission_odds import at_least

HUT = {"kind": "hut", "id": "hut", "at": (30, 44)}


def judged(table, side="white"):
    return chances(TACTICS, table.state, table.match.rules, side)


def with_expert(table):
    table.match.players = {"white": bot("expert")}
    return table


def test_enough_of_some_chances_is_as_likely_as_brute_force_says():
    things = [(0.2, 1), (0.5, 3), (0.9, 1), (0.4, 2)]
    ways = list(product(*([(chance, worth), (1 - chance, 0)] for chance, worth in things)))
    for needed in range(9):
        enough = (prod(p for p, _ in way) for way in ways if sum(n for _, n in way) >= needed)
        assert at_least(needed, things) == pytest.approx(sum(enough))


def test_its_chances_rise_as_it_nears_the_objective_and_fall_with_a_guard_in_the_way():
    def chance(ours, theirs):
        aim = goal("burn", targets=["hut"], otherwise=3)
        return judged(Skirmish([unit(ours)], [unit(theirs)], HUT, objective=aim))

    far, near = chance((30, 88), (5, 5)), chance((30, 70), (5, 5))
    assert far < near
    assert chance((30, 70), (30, 50)) < near


def test_the_two_sides_chances_come_to_one_while_neither_has_lost_a_general():
    table = Skirmish([unit((30, 60), (33, 60), equipment=["bow"])], [unit((35, 42))])
    assert judged(table) + judged(table, "red") == pytest.approx(1)


def test_it_runs_for_a_far_objective():
    aim = goal("burn", targets=["hut"], otherwise=3)
    table = Skirmish([unit((30, 85))], FAR, HUT, objective=aim).rolling(4)
    assert plays(table, "expert") == "run"
    plays(table, "expert")
    [(_, y, _)] = table.spots(W)
    assert y < 65


def test_it_charges_the_one_whom_it_must_kill_and_not_a_softer_target():
    aim = goal("kill", targets=["general"], otherwise=3)
    table = Skirmish([unit((85, 14), rank="hero")], [unit((76, 14))], objective=aim)
    assert plays(table, "expert") == "charge:red-unit-2"


def test_it_pushes_an_enemy_off_a_roof():
    roof = {"kind": "terrace", "at": (30, 50), "size": (12, 14), "height": 8}
    table = Skirmish([unit((30, 50, 8), rank="hero")], [unit((30, 45, 8), rank="elite")], roof)
    table.rolling(6, 6, 1, 1, 1, 1, 6).answer(f"charge:{R}")
    assert plays(table, "expert").startswith("push:")


@pytest.mark.parametrize(("die", "cards"), [(1, 2), (6, 3)])
def test_it_spends_a_card_on_the_missions_roll_only_if_that_has_failed(die, cards):
    aim = goal("burn", targets=["hut"], otherwise=3)
    table = with_expert(Skirmish([unit((34, 49.5))], FAR, HUT, objective=aim)).rolling(die, 6)
    table.match.answer("white", "interact:ignite:hut")
    assert "hut" in table.state.fires
    assert sum(table.state.sides["white"].hand.values()) == cards


def test_with_next_to_no_effort_it_still_gives_a_legal_order():
    table = Skirmish([unit((30, 60))], [unit((35, 50))])
    question = next(iter(table.match.pending.values()))
    for effort in (0, 0.05):
        lazy = replace(bot("expert"), effort=effort)
        assert question.accepts(lazy.answer(table.match.moment(question), question).answer)
