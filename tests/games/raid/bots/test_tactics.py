"""What Raid's bots make of a position."""

import pytest

from tests.mapping import R, Skirmish, W, unit, wall
from warumpire.app.play import starting
from warumpire.engine.history.records import Claim, Throw

FAR = [unit((5, 5))]


def bot(name):
    return starting.players("raid", {"white": name}, 0)["white"]


def plays(table, name, decisions=1):
    for _ in range(decisions):
        question = next(iter(table.match.pending.values()))
        answer = bot(name).answer(table.match.moment(question), question).answer
        table.answer(answer)
    return answer


def goal(kind, **more):
    return [{"kind": kind, "text": "Do it", "side": "white", **more}]


@pytest.mark.parametrize("name", ["greedy", "veteran", "expert"])
def test_it_goes_round_a_long_wall_to_reach_the_objective(name):
    scroll = [{"id": "scroll", "name": "scroll", "at": (30, 40)}]
    aims = {"token": scroll, "objective": goal("carry", targets=["scroll"])}
    table = Skirmish([unit((30, 50))], FAR, wall((0, 45), (65, 45)), **aims).rolling(6)
    plays(table, name, 2)
    [(x, y, _)] = table.spots(W)
    assert x > 50
    assert y > 45


@pytest.mark.parametrize("name", ["greedy", "veteran", "expert"])
def test_it_does_what_the_mission_asks_once_it_is_there(name):
    hut = {"kind": "hut", "id": "hut", "at": (30, 44)}
    table = Skirmish([unit((34, 49.5))], FAR, hut, objective=goal("burn", targets=["hut"]))
    assert plays(table, name) == "interact:ignite:hut"


def test_greedy_shoots_at_the_target_with_the_better_odds():
    archers = [unit((30, 60), (33, 60), equipment=["bow"])]
    table = Skirmish(archers, [unit((15, 20)), unit((35, 42))])
    assert plays(table, "greedy") == "shoot:red-unit-2"


def test_the_veteran_pushes_an_enemy_off_a_roof_where_greedy_does_not():
    roof = {"kind": "terrace", "at": (30, 50), "size": (12, 14), "height": 8}
    for name, pushes in (("veteran", True), ("greedy", False)):
        table = Skirmish([unit((30, 50, 8), rank="hero")], [unit((30, 45, 8), rank="elite")], roof)
        table.rolling(6, 6, 1, 1, 1, 1, 6).answer(f"charge:{R}")
        assert plays(table, name).startswith("push:") == pushes


@pytest.mark.parametrize(
    ("whose", "luck", "spends"),
    [("white", -2, True), ("white", 1, False), ("red", 2, True), ("red", -1, False)],
)
def test_the_veteran_spends_a_card_on_its_own_bad_roll_or_the_enemys_good_one(whose, luck, spends):
    table = Skirmish([unit((30, 50))], FAR)
    moment = table.match.moment(next(iter(table.match.pending.values())))
    claims = [Claim("offering", "Repeat", throw=Throw(whose, "raid.attack-roll", luck))]
    assert bool(bot("veteran").claim(moment, claims)) == spends
    assert bot("greedy").claim(moment, claims) is None
