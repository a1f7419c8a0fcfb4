import pytest

from tests.asking import refusal
from tests.clauses.clauses import by_tape, on_screen, plays
from tests.clauses.dmz_games import AMBUSH, Fight, Shopping
from tests.patrolling import GUN, M113, SCOUT, SQUAD, A, B, V, area, row
from tests.playing import US, VC

TRAP, HERE = f"{VC}-support-boobytrap-1", on_screen({"to": [60, 95]})
DEPLOYMENTS = {
    GUN: (f"1:{GUN}", HERE),
    SQUAD: (f"2:{SQUAD}", HERE),
    M113: (f"2:{M113}", on_screen({"to": [60, 116]})),
}


def trapped(mode, victim, *faces, pieces=(), aboard=(), ours=(), **more):
    game = Fight(mode, {}, *pieces, ours=["m113", *ours], theirs=["booby-trap"], **more)
    return game.do(*DEPLOYMENTS[victim], *aboard).rolling(*faces).claim(VC, "booby-trap")


@plays("dmz.trap-force")
def test_the_viet_cong_may_buy_one_and_nobody_else_any(mode):
    for side, enemy in ((US, "vc-main"), (VC, "nva")):
        assert "booby-trap" in refusal(Shopping(mode, side, enemy=enemy).buy, booby_trap=1)
    game = Shopping(mode, VC)
    assert "booby-trap" in refusal(game.buy, booby_trap=2)
    assert game.buy(booby_trap=1).answer("buy").card(TRAP, VC) == {"used": False}
    return game


@pytest.mark.parametrize(("victim", "teams"), [(GUN, [GUN]), (SQUAD, [A, B])])
@plays("dmz.trap-trigger", "dmz.trap-hits", "dmz.trap-open")
def test_a_team_or_a_squad_takes_two_hits_as_in_the_open(mode, victim, teams):
    game = trapped(mode, victim, 5, 5, 3, 6, 6, pieces=[area("ruin", 30, 80, 90, 110)])
    assert [sum(each) for each in zip(*game.harm(*teams), strict=True)] == [1, 2, len(teams)]
    assert game.card(TRAP)["used"]
    return game


@plays("dmz.trap-shock")
def test_a_doubled_shock_falls_whole_on_one_team(mode):
    game = trapped(mode, SQUAD, 1, 3, 1)
    assert sorted(game.harm(A, B)) == [(0, 0, True), (0, 2, True)]
    return game


@pytest.mark.parametrize(("ends", "moves"), [("own-next-phase", False), ("next-phase", True)])
@plays("dmz.trap-pin")
def test_its_pin_costs_the_victim_its_next_move(mode, ends, moves):
    house = {"dmz.trap-pin-ends": ends} if moves else None
    game = trapped(mode, GUN, 1, house=house).do("hold").next_phase().next_phase()
    assert ("move" in game.do(f"1:{GUN}").options) == moves
    if "hold" in game.options:  # a real table is not asked what has one answer
        game.do("hold")
    assert not game.next_phase().team(GUN).caught
    return game


@pytest.mark.parametrize(
    ("ours", "face", "found"),
    [([], 5, False), ([], 6, True), ([SCOUT], 3, False), ([SCOUT], 4, True)],
)
@plays("dmz.trap-found", "dmz.scout-detect")
def test_it_is_found_on_6_or_by_a_scout_on_4_and_is_used_up_either_way(mode, ours, face, found):
    game = trapped(mode, SQUAD, face, ours=ours)
    assert game.team(A).caught != found
    assert game.do("hold", *DEPLOYMENTS[GUN]).claims(VC) == []
    return game


@pytest.mark.parametrize(("aboard", "found"), [(SQUAD, True), (f"{US}-squad-2", False)])
@plays("dmz.scout-detect")
def test_he_finds_it_from_aboard_a_vehicle_too(mode, aboard, found):
    game = trapped(mode, M113, 4, 1, 1, 1, 4, aboard=[aboard], ours=[SCOUT])
    assert bool(game.state.vehicles[M113].faults) != found
    return game


@pytest.mark.parametrize(("saves", "shock"), [([1, 1, 1], 2), ([5, 1, 1], 1), ([5, 5, 6], 0)])
@plays("dmz.trap-trigger", "dmz.trap-vehicle")
def test_a_vehicle_sets_its_saves_against_the_two_hits(mode, saves, shock):
    game = trapped(mode, M113, 1, *saves, 4, aboard=["empty"])
    assert game.state.vehicles[M113].shock == shock
    return game


@plays("dmz.trap-not-ambushers")
def test_it_is_not_offered_against_ambushers(mode):
    jungle = area("jungle", 0, 85, 120, 120)
    game = Fight(mode, {V: row(60, 60)}, jungle, ours=["ambush"], theirs=["booby-trap"], first=VC)
    game.do(f"1:{V}", "move", on_screen("stay"), by_tape()).claim(US, AMBUSH)
    game.do(SQUAD, HERE, by_tape("spring"))
    assert (game.team(A).place, game.claims(VC)) == ("table", [])
    assert game.do("volley", by_tape()).claims(VC) == []
    return game
