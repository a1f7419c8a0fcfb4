"""On screen the geometry measures for an own rule and moves its target, and bots use it."""

from dataclasses import replace

import pytest

from tests.mapping import R, Skirmish, W, unit
from tests.own_rules.writing import every_sort, rule
from tests.patrolling import HAIR, IN, A, Contact, V, gap, row
from tests.playing import VC, clan, plan, platoon
from warumpire.app.play import autoplay

DMZ, RAID = "dmz.own.trick", "raid.own.trick"


def facing(far, written, **more):
    placed = {A: row(50, 90), V: row(50, 90 - far)}
    return Contact(placed, request={"house": {DMZ: written}}, **more)


@pytest.mark.parametrize(
    ("far", "shock"), [(gap(6), 1), (gap(6) + HAIR, 0), (gap(12), 0), (gap(12) + HAIR, None)]
)
def test_the_range_and_its_band_are_measured(far, shock):
    written = rule("order", {"shock": 1}, roll={"bands": [{"beyond": 6, "add": -1}]}, range=12)
    table = facing(far, written, ours=["trick"]).answer(f"1:{A}")
    [use] = [id for id in table.options if id.startswith(DMZ)] or [None]
    assert (use and table.rolling(4).answer(use).team(V).shock) == shock


def test_a_unit_that_is_thrown_back_as_it_moves_goes_no_further():
    table = facing(60, rule("enemy-moves", {"move": 3}), theirs=["trick"])
    table.answer(f"1:{A}", "move").rolling(3, 3).answer({"to": [54.5, 80]})
    [claim] = (id for id in table.claims(VC) if id.startswith(DMZ))
    table.claim(VC, claim).rolling(4).answer("at:1.0")
    assert [y for _x, y in table.at(A)] == pytest.approx([90 + 2 * IN] * 4, abs=0.3)


def test_a_raid_unit_falls_back_from_the_nearest_enemy():
    house = {RAID: rule("order", {"move": 5}, range=20)}
    table = Skirmish([unit((40, 50), equipment=["trick"])], [unit((40, 35))], house=house)
    table.rolling(4).answer(f"{RAID}:{W}:{R}")
    assert table.spots(R) == [pytest.approx((40, 30, 0))]


def between_bots(game, house, forces, bot="greedy"):
    found = plan(f"{game}/patrol", house=house, forces=forces, anyway=True, mode="screen")
    return replace(found, bots=dict.fromkeys(found.scenario.sides, bot), light=False)


@pytest.mark.parametrize(("effect", "bought"), [({"kills": 3}, 2), ({"rally": 3}, 0)])
def test_bots_buy_one_that_would_harm_the_enemy_and_not_one_that_would_help_him(effect, bought):
    house = {DMZ: rule("enemy-moves", effect, cost=1)}
    _saved, match = autoplay.set_up(between_bots("dmz", house, ["us-army", "nva"]), 1)
    next(_ for _ in autoplay.moves(match) if match.state.stage.startswith("patrol"))
    assert sum(each.role == DMZ for each in match.state.supports.values()) == bought


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "expert"])
@pytest.mark.parametrize("game", ["dmz", "raid"])
def test_bots_play_out_a_game_with_every_sort_of_rule_and_use_most(game, bot):
    rules = every_sort(game)
    if game == "dmz":
        house = {"dmz.most-phases": 14 if bot == "greedy" else 40, "dmz.most-patrol-moves": 4}
        forces = [platoon(name, *rules) for name in ("us-army", "vc-main")]
    else:
        archers = {"rank": "warrior", "figures": 4, "equipment": ["bow", *rules]}
        house, forces = {}, [clan({"rank": "hero"}, archers, archers)] * 2
    house |= {f"{game}.own": rules}
    played = autoplay.Trials(between_bots(game, house, forces, bot)).play(1)
    used = {id for id in rules if f"{game}.own.{id}" in played.rules}
    assert {"enemy-deploys-enemy", "order-enemy"} <= used
    assert 2 * len(used) > len(rules)
