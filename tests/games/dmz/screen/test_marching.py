"""Infantry on the move, in company, and in close combat."""

import pytest

from tests.asking import refusal
from tests.patrolling import (
    GUN,
    HAIR,
    IN,
    JUNIOR,
    SENIOR,
    SQUAD,
    TRENCH,
    A,
    B,
    Contact,
    V,
    W,
    across,
    area,
    gap,
    row,
    spots,
)


def gone(table, id=A, start=80):
    return round((start - table.at(id)[0][1]) / IN, 2)


def marched(*pieces, pace="move", faces, shock=0):
    """Inches that a team goes from 80 south, of the 6 or 12 that it declares."""
    table = Contact({A: row(50, 80)}, *pieces)
    if shock:
        table.correct(A, shock=shock)
    table.answer(f"1:{A}", pace).rolling(*faces).answer({"to": [54.5, 0]})
    if "stops short" in table.asked["prompt"]:
        table.answer(table.asked["suggestions"][0])
    return gone(table)


def test_the_path_is_declared_with_its_odds_before_the_dice_are_rolled():
    table = Contact({A: [(60, 80)]}).answer(f"1:{A}", "move").rolling(3, 4)
    plan = spots((60, 80 - 7 * IN))
    assert table.preview(plan).text == '7". It gets there on 58% of rolls.'
    assert list(table.dice) == [3, 4]
    assert (gone(table.answer(plan)), table.asked["prompt"]) == (7, "Activate")


def test_after_a_short_roll_it_stops_on_the_path_as_far_as_the_dice_allow_or_sooner():
    table = Contact({A: [(60, 80)]}).answer(f"1:{A}", "move").rolling(2, 3).answer(spots((60, 55)))
    for stray in ((65, 75), (60, 80 - 5 * IN - 0.1)):
        assert 'path that was declared, within its 5"' in refusal(table.answer, spots(stray))
    table.answer(spots((60, 80 - 2 * IN, 0, 90)))
    assert (gone(table), table.team(A).stands[f"{A}-1"].base.facing) == (2, 90)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pieces", "faces", "inches"),
    [
        ([], (3, 5), 8),
        ([across("fence", 76)], (3, 5), 5),
        ([across("hedge", 76)], (3, 5), 3),
        ([across("gate", 76)], (3, 5), 8),
        ([across("wire", 76)], (3, 5), 0),
        ([across("wire", 76)], (4, 4), 4),
        ([area("hut", 40, 40, 70, 76)], (3, 5), 5),
        ([area("jungle", 0, 0, 120, 76)], (3, 5), 8),
        ([area("dense-jungle", 0, 0, 120, 76)], (3, 5), 6),
        ([area("dense-jungle", 0, 0, 120, 78), across("fence", 76)], (3, 5), 4),
    ],
)
def test_obstacles_choose_the_die_and_heavy_going_takes_an_inch_off_each(pieces, faces, inches):
    assert marched(*pieces, faces=faces) == inches


def test_each_shock_takes_an_inch_off():
    assert marched(faces=(3, 5), shock=2) == 6


@pytest.mark.parametrize(("pace", "most"), [("creep", 6), ("move", 12), ("double", 18)])
def test_no_path_is_longer_than_the_best_roll(pace, most):
    table = Contact({A: [(60, 80)]}).answer(f"1:{A}", pace)
    assert f'the limit is {most}"' in refusal(table.answer, spots((60, 80 - most * IN - 0.01)))
    assert gone(table.rolling(6, 6, 6).answer(spots((60, 80 - most * IN)))) == most
    assert (table.team(A).shock, table.team(A).tactical) == (pace == "double", pace == "creep")


@pytest.mark.parametrize("pace", ["creep", "move-and-fire", "double"])
def test_only_a_normal_move_crosses_an_obstacle(pace):
    table = Contact({A: [(60, 80)]}, across("fence", 76)).answer(f"1:{A}", pace)
    assert "cannot cross the fence" in refusal(table.answer, spots((60, 72)))


@pytest.mark.parametrize("kind", ["paddy", "jungle", "dense-jungle"])
def test_nobody_doubles_in_broken_or_heavy_ground(kind):
    table = Contact({A: [(60, 80)], GUN: [(20, 70)]}, area(kind, 0, 60, 120, 76))
    assert "double" not in table.answer(f"1:{GUN}").options
    table.answer("hold", f"1:{A}", "double")
    assert not any(table.preview(spots((60, south))).legal for south in (70, 55))


def test_a_move_keeps_over_4_inches_from_enemy_infantry_all_the_way():
    table = Contact({A: [(60, 80)], V: [(60, 65)]}).answer(f"1:{A}", "move")
    assert '4" from an enemy, and it must stay over 4"' in refusal(
        table.answer, spots((60, 65 + gap(4)))
    )
    assert table.preview(spots((60, 65 + gap(4) + 0.1))).legal
    assert "no way there" in refusal(table.answer, spots((60, 51)))


def test_half_fire_comes_before_the_move_or_after_it():
    for answers in ([f"fire:{V}", spots((60, 78), (63, 78))], ["after", spots((60, 78), (63, 78))]):
        table = Contact({GUN: row(60, 80, 2), V: row(60, 50)}).answer(f"1:{GUN}", "move-and-fire")
        rolls = [len(e["faces"]) for e in table.answer(answers[0]).view()["log"] if e["faces"]]
        table.rolling(1).answer(answers[1])
        assert (rolls[-1] == 4, table.log().count("fires at")) == (answers[0] != "after", 2)


@pytest.mark.parametrize(("off", "apart"), [(0, False), (HAIR, True)])
def test_teams_over_4_inches_apart_are_no_longer_one_squad(off, apart):
    table = Contact({A: [(60, 80)], B: [(60, 84)]}).rolling(6, 6)
    table.answer(f"1:{A}", "move", spots((60, 84 - gap(4) - off)))
    assert len(list(table.state.units(table.team(A).side))) == 1 + apart


def test_a_squad_moves_in_one_gesture_with_its_leader():
    table = Contact({A: row(50, 80), B: row(50, 84), JUNIOR: [(54.5, 88)]}).rolling(6, 6)
    table.answer(f"2:{SQUAD}", "move", {"to": [54.5, 0]})
    assert (gone(table), gone(table, B, 84), gone(table, JUNIOR, 88)) == (12, 12, 12)


def test_a_leader_moves_once_and_joins_the_team_that_he_ends_beside():
    table = Contact({A: [(60, 80)], GUN: [(60, 50)], SENIOR: [(60, 76)]}).rolling(6, 6)
    assert table.state.leaders[SENIOR].team == A
    table.answer(f"4:{SENIOR}", "walk", spots((60, 55)))
    assert (table.state.leaders[SENIOR].team, "walk" in table.options) == (GUN, False)
    table.rolling(6, 6).answer(f"command:{GUN}", "move", spots((60, 30)))
    assert (table.at(SENIOR), table.state.leaders[SENIOR].team) == ([(60, 55)], "")


def test_casualties_that_part_a_squad_leave_each_part_to_check_its_own_shock():
    placed = {V: [(40, 50), (37, 50), (50, 50)], W: [(63, 50), (60, 50)], GUN: row(50, 80, 2)}
    table = Contact(placed)
    table.correct(W, shock=3)
    table.answer(f"1:{GUN}").rolling(6, *[1] * 7, 6).answer("fire:communist-squad-1")
    assert (table.team(V).men, table.team(V).pinned, table.team(W).pinned) == (2, False, True)


@pytest.mark.parametrize(("leader", "die", "inches"), [(JUNIOR, 3, 6), (SENIOR, 4, 9)])
@pytest.mark.parametrize("off", [0, HAIR])
def test_a_junior_leader_commands_within_6_inches_and_a_senior_9(leader, die, inches, off):
    table = Contact({A: [(60, 60)], leader: [(60, 60 + gap(inches) + off)]})
    assert (f"command:{A}" in table.answer(f"{die}:{leader}").options) == (not off)


@pytest.mark.parametrize(
    ("leader_at", "screen", "rallies"),
    [(65, [], True), (76, [], False), (76, [across("wall", 50)], True)],
)
def test_a_leader_rallies_his_own_team_or_one_that_is_unseen(leader_at, screen, rallies):
    table = Contact({A: row(60, 60), JUNIOR: [(60, leader_at)], V: [(60, 30)]}, *screen)
    table.correct(A, shock=1)
    assert (f"rally:{A}" in table.answer(f"3:{JUNIOR}").options) == rallies


def test_whichever_team_of_a_squad_ends_in_an_empty_entrenchment_holds_it():
    table = Contact({A: [(50, 70)], B: [(60, 70)]}, ours=["entrenchment"])
    table.answer(f"1:{GUN}", spots((59, 90), (62, 90)), f"dig:{GUN}", {"to": [60, 0]}, "hold")
    table.correct(GUN, place="withdrawn")
    table.rolling(6, 6).answer(f"2:{SQUAD}", "move", spots((50, 90), (60, 90)))
    assert table.state.supports[TRENCH].holder == B


def assault(*faces, facing=180, pieces=()):
    table = Contact({A: row(50, 80), W: row(50, 60, facing=[facing])}, *pieces)
    return table.answer(f"1:{A}", f"assault:{W}").rolling(*faces).answer("move", "pass")


def dice_of(table):
    return [len(entry["faces"]) for entry in table.view()["log"] if entry["faces"]]


def test_an_assault_stops_within_4_inches_and_one_that_falls_short_is_not_fought():
    table = assault(1, 1)
    assert (gone(table), "falls short" in table.log()) == (2, True)
    table = assault(6, 6, 5)
    assert (gone(table), table.team(W).men) == (3, 3)


@pytest.mark.parametrize(("kills", "inches"), [(1, 6), (2, 9), (3, 12)])
def test_the_loser_falls_straight_back(kills, inches):
    table = Contact({A: row(53, 80), W: row(50, 60, 6)}).answer(f"1:{A}", f"assault:{W}")
    table.rolling(6, 6, *[5] * kills).answer("move", "pass")
    assert table.at(W)[0] == pytest.approx((50, 60 - inches * IN))


def test_after_three_tied_rounds_the_attacker_falls_back():
    assert gone(assault(6, 6)) == 3 - 6


def test_a_loser_by_four_breaks_and_runs_18_inches_towards_its_own_edge():
    table = Contact({A: row(30, 60), W: row(60, 60, 6)}).answer(f"1:{A}", f"assault:{W}")
    table.rolling(6, 6, 5, 5, 5, 5).answer("move", "pass")
    assert (table.at(W)[0], table.team(W).broken) == ((60, 14.28), True)


def test_defenders_have_more_dice_in_cover_and_half_if_hit_in_the_rear():
    walled = [area("ruin", 40, 55, 70, 63)]
    tables = assault(6, 6, 5), assault(6, 6, 5, pieces=walled), assault(6, 6, 5, facing=0)
    assert [dice_of(table)[-1] for table in tables] == [12, 18, 6]


@pytest.mark.parametrize(("south", "stops"), [(60, 60 - 13 * IN), (20, 4)])
def test_a_unit_that_breaks_runs_2d6_and_6_inches_and_stops_at_its_edge(south, stops):
    table = Contact({GUN: row(60, south + 20, 2), V: [(60, south)]})
    table.answer(f"1:{GUN}").rolling(6, 6, *[1] * 6, 3, 3, 3, 4).answer(f"fire:{V}")
    assert table.at(V) == [pytest.approx((60, stops))]


def test_a_squad_that_is_strung_out_round_a_corner_draws_in_its_rear():
    wall = {"kind": "wall", "line": [(10, 30), (70, 30), (70, 110)], "height": 8}
    ahead = [(75.4, 62.8), (72.5, 62), (73.8, 51.4), (75.4, 42.9)]
    behind = [(73.2, 41.6), (78.2, 30.6), (73.7, 25.3), (66.6, 28.6), (56, 28.6), (52.6, 28.7)]
    table = Contact({A: ahead, B: behind}, wall)
    table.answer(f"2:{SQUAD}", "move").rolling(6, 6).answer({"to": [76, 80]})
    assert min(x for x, _y in table.at(B)) > 70
