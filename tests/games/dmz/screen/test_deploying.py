"""Coming onto the table, and the jump-off points that allow it."""

import pytest

from tests.asking import refusal
from tests.patrolling import (
    GUN,
    HAIR,
    JUNIOR,
    M113,
    OTHER,
    SCOUT,
    SENIOR,
    SQUAD,
    THEIR_SQUAD,
    A,
    Contact,
    V,
    W,
    area,
    gap,
    row,
    spots,
)
from tests.playing import US, VC


def file_ending(table, x, y, step=3):
    """The deploying figures in ranks of three, behind one at the head."""
    rest = range(len(table.asked["figures"]) - 1)
    return spots((x, y), *((x + 3 * (n % 3 - 1), y + step * (n // 3 + 1)) for n in rest))


@pytest.mark.parametrize(
    ("ours", "first", "unit", "inches"),
    [([], US, SQUAD, 6), ([SCOUT], US, SQUAD, 12), ([], VC, THEIR_SQUAD, 12)],
)
def test_regulars_deploy_within_6_inches_a_scouts_squad_12_and_so_do_the_vc(
    ours, first, unit, inches
):
    table, (y, way) = Contact({}, ours=ours, first=first), (100, -1) if first == US else (20, 1)
    table.answer(f"2:{unit}")
    too_far = file_ending(table, 60, y + way * (gap(inches) + HAIR), -3 * way)
    assert f'the limit is {inches}"' in refusal(table.answer, too_far)
    table.answer(file_ending(table, 60, y + way * gap(inches), -3 * way))
    assert table.at(f"{unit}a")[0] == pytest.approx((60, y + way * gap(inches)))


def test_troops_may_fire_as_they_deploy_but_not_move():
    table = Contact({V: row(60, 60)}).answer(f"1:{GUN}", {"to": [60, 95]})
    assert table.options == [f"fire:{V}", "hold"]


@pytest.mark.parametrize(
    ("enemy", "clear"), [(V, gap(4)), (f"{VC}-support-truck-1", gap(4) + 2.25)]
)
def test_nobody_deploys_within_4_inches_of_an_enemy_on_foot_or_in_a_vehicle(enemy, clear):
    table = Contact({enemy: [(60, 75)]}, theirs=["truck"]).answer(f"1:{GUN}")
    assert 'must stay over 4" away' in refusal(table.answer, spots((60, 75 + clear), (60, 95)))
    assert table.preview(spots((60, 75 + clear + HAIR), (60, 95))).legal


def test_nor_does_a_vehicle_enter_there():
    table = Contact({V: [(60, 105)]}, ours=["m113"]).answer(f"2:{M113}")
    assert 'must stay over 4" away' in refusal(table.answer, spots((60, 116)))


@pytest.mark.parametrize(("off", "usable"), [(0, False), (HAIR, True)])
def test_an_enemy_within_4_inches_makes_a_point_unusable(off, usable):
    table = Contact({V: [(60, 100 - gap(4) - off)]}).answer(f"1:{GUN}")
    assert table.preview(spots((60, 105), (63, 105))).legal == usable


def test_with_no_usable_point_troops_come_on_from_their_own_edge():
    table = Contact({V: [(20, 95)], W: [(60, 95)], OTHER: [(100, 95)]}).answer(f"1:{GUN}")
    assert "from your own edge" in refusal(table.answer, spots((40, 100), (40, 105)))
    assert table.preview(spots((40, 110), (40, 115))).legal


def test_nobody_deploys_across_water():
    table = Contact({}, area("water", 0, 90, 120, 95)).answer(f"1:{GUN}")
    assert "water between" in refusal(table.answer, spots((60, 87), (63, 87)))
    assert all(y >= 95 for _, y in table.answer({"to": [60, 86]}).at(GUN))


def test_a_leader_who_deploys_within_4_inches_of_a_team_is_attached_to_it():
    for off, team in ((0, A), (HAIR, "")):
        table = Contact({A: [(60, 90)]}).answer(f"4:{SENIOR}", spots((60, 90 + gap(4) + off)))
        assert table.state.leaders[SENIOR].team == team


def walk(table, id, *to):
    return table.rolling(6, 6).answer(f"1:{id}", "move", spots(to))


def winner(table):
    return table.answer("end").state.result.winner if "end" in table.options else None


def held(table, side):
    return [site.held for site in table.state.sides[side].sites]


def test_the_last_side_to_touch_a_point_holds_it():
    table = walk(Contact({A: [(60, 35)], GUN: [(20, 35)], V: [(80, 5)]}), GUN, 20, 24)
    assert held(table, VC) == [False] * 3
    walk(table, A, 60, 22.5)
    assert (held(table, VC), table.card(VC)["captured"]) == ([False, True, False], 1)
    table.correct(A, place="withdrawn")
    walk(table.next_phase(), V, 62.5, 20)
    assert (held(table, VC), table.card(VC)["captured"]) == ([False] * 3, 0)


def test_a_leader_on_his_own_takes_a_point_too():
    table = Contact({JUNIOR: [(60, 35)]}).answer(f"3:{JUNIOR}")
    assert held(table.rolling(6, 6).answer("walk", spots((60, 22.5))), VC) == [False, True, False]


def test_so_do_troops_who_deploy_onto_one():
    points = {US: [(60, 70), (20, 100), (100, 100)], VC: [(60, 55), (20, 20), (100, 20)]}
    table = Contact({}, jump_offs=points).answer(f"1:{GUN}", spots((60, 57.5), (60, 61)))
    assert held(table, VC) == [True, False, False]


def test_a_point_that_is_held_when_the_turn_ends_is_removed_and_costs_morale():
    table = walk(Contact({A: [(60, 35)]}), A, 60, 22.5).next_turn(4)
    assert [site.base.at for site in table.state.sides[VC].sites] == [(20, 20), (100, 20)]
    assert (table.card(VC)["morale"], table.card(VC)["lost"]) == (6, 1)


@pytest.mark.parametrize("morale", [3, 4])
def test_the_free_world_wins_by_holding_two_points_with_morale_4(morale):
    table = Contact({A: [(60, 35)], GUN: [(20, 35)]})
    table.correct(US, morale=morale)
    walk(walk(table, A, 60, 22.5), GUN, 20, 22.5).next_phase()
    assert winner(table) == (US if morale == 4 else None)


def test_at_morale_2_the_enemy_removes_a_point_of_his_choice_and_that_is_no_capture():
    table = Contact({GUN: row(60, 60, 2), OTHER: [(60, 40)]})
    table.correct(VC, morale=3)
    table.answer(f"1:{GUN}").rolling(6, *[1] * 7, 6, 3).answer(f"fire:{OTHER}")
    assert table.asked["side"] == US
    side = table.answer(f"{VC}-jump-off-1").state.sides[VC]
    assert [site.base.at for site in side.sites] == [(60, 20), (100, 20)]
    assert (side.morale, side.lost) == (2, 0)


@pytest.mark.parametrize(
    ("point", "said"),
    [((60, 54.27), 'the limit is 18"'), ((60, 55.23), '6" or more behind'), ((60, 80), "in cover")],
)
def test_a_point_is_moved_up_to_18_inches_to_cover_6_behind_friendly_troops(point, said):
    table = Contact({A: [(30, 40)]}, area("jungle", 40, 50, 80, 70))
    table.correct(US, chain_dice=1)
    table.answer("relocate:jump-off", f"{US}-jump-off-2")
    assert said in refusal(table.answer, spots(point))
    side = table.answer(spots((60, 55.24))).state.sides[US]
    assert (side.sites[1].base.at, side.chain_dice) == ((60, 55.24), 0)


def test_a_sniper_is_moved_up_to_18_inches_and_leaves_his_trench():
    sniper = f"{US}-support-sniper-1"
    table = Contact({}, ours=["sniper", "entrenchment"])
    table.correct(US, chain_dice=1)
    table.answer(f"1:{sniper}", spots((60, 95)), f"dig:{sniper}", {"to": [60, 0]}, "hold")
    assert table.survey.cover(table.state.unit(table.team(sniper)), (60, 0)) == "hard"
    table.answer(f"relocate:{sniper}")
    assert 'the limit is 18"' in refusal(table.answer, spots((60, 95 - gap(18) - HAIR)))
    table.answer(spots((60, 95 - gap(18))))
    assert table.survey.cover(table.state.unit(table.team(sniper)), (60, 0)) == "open"


@pytest.mark.parametrize(
    ("to", "watcher", "leaves"),
    [
        ((60, 22.5), (60, 30 + gap(12) + HAIR), True),
        ((60, 2), (60, 30 + gap(12) + HAIR), True),
        ((60, 10), (60, 30 + gap(12) + HAIR), False),
        ((60, 2), (60, 30 + gap(12)), False),
    ],
)
def test_the_vc_leave_by_a_point_or_an_edge_unless_seen_within_12_inches(to, watcher, leaves):
    table = walk(Contact({V: [(60, 30)], A: [watcher]}, first=VC), V, *to)
    assert ("withdraw" in table.options) == leaves


def test_an_enemy_who_is_out_of_sight_does_not_stop_them_and_the_free_world_never_leaves():
    table = Contact({V: [(60, 10)], A: [(60, 30)]}, area("bamboo", 40, 13, 80, 27), first=VC)
    table = walk(table, V, 60, 2).answer("withdraw")
    assert (table.team(V).place, table.at(V)) == ("withdrawn", [])
    assert "withdraw" not in walk(Contact({A: [(60, 110)]}), A, 60, 118).options


@pytest.mark.parametrize(
    ("morale", "left", "wins"), [(3, {}, True), (4, {}, False), (3, {OTHER: [(9, 9)]}, False)]
)
def test_the_vc_win_by_slipping_away_from_an_enemy_at_morale_3(morale, left, wins):
    table = Contact({V: [(60, 10)], **left}, first=VC)
    table.correct(US, morale=morale)
    walk(table, V, 60, 2).answer("withdraw").next_phase()
    assert winner(table) == (VC if wins else None)
