"""Sight, cover, overwatch, covering fire and barrages."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.asking import refusal
from tests.mapping import wall
from tests.patrolling import (
    GUN,
    HAIR,
    IN,
    JUNIOR,
    M113,
    OTHER,
    SENIOR,
    SQUAD,
    THEIR_SQUAD,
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
from tests.playing import US, VC, Table
from warumpire.board.bases import overlap
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.survey import DmzSurvey
from warumpire.games.dmz.troops import DmzUnit


def aimed(theirs, *pieces, **more):
    """What a gun at (60, 90) is told of a team."""
    table = Contact({GUN: [(60, 90)], V: theirs}, *pieces, **more).answer(f"1:{GUN}")
    shown = table.preview({"on": V})
    assert shown.legal == (f"fire:{V}" in table.options)
    return shown.text


@pytest.mark.parametrize(("kind", "inches"), [("jungle", 12), ("dense-jungle", 6), ("bamboo", 4)])
def test_sight_in_growth_is_measured_between_the_figures_as_a_range_is(kind, inches):
    growth = area(kind, 0, 0, 120, 120)
    assert aimed([(60, 90 - gap(inches))], growth) == f'{inches}" away, with light cover.'
    assert "out of sight" in aimed([(60, 90 - gap(inches) - 0.01)], growth)


def test_depths_of_growth_add_up():
    jungle = area("jungle", 0, 70, 120, 70 + 6 * IN)
    thin, thick = (area("dense-jungle", 0, 50, 120, 50 + deep * IN) for deep in (2.9, 3.1))
    assert "with no cover" in aimed([(60, 40)], jungle, thin)
    assert "out of sight" in aimed([(60, 40)], jungle, thick)


@pytest.mark.parametrize("kind", ["hill", "hut"])
def test_a_hill_or_a_building_hides_what_is_behind_it_but_not_what_is_in_it(kind):
    piece = area(kind, 50, 55, 70, 70)
    assert "out of sight" in aimed([(60, 45)], piece)
    assert "away" in aimed([(60, 62)], piece)


@pytest.mark.parametrize(("south", "cover"), [(68, "light"), (60, "no"), (52, "no"), (48, "light")])
def test_paddy_is_open_but_for_those_close_behind_a_bund(south, cover):
    assert f"with {cover} cover" in aimed([(60, south)], area("paddy", 40, 50, 80, 70))


@pytest.mark.parametrize(("west", "cover"), [(55, "light"), (58, "no")])
def test_a_team_has_the_cover_of_most_of_its_men(west, cover):
    assert f"with {cover} cover" in aimed(row(50, 60, 5), area("jungle", west, 55, 80, 65))


def test_a_gate_blocks_sight_only_if_it_is_shut():
    assert "away" in aimed([(60, 50)], across("gate", 70))
    assert "out of sight" in aimed([(60, 50)], across("gate", 70) | {"shut": True})


def test_at_night_sight_is_18_inches():
    assert aimed([(60, 90 - gap(18))], night=True) == '18" away, with no cover.'
    assert 'away, and sight is 18"' in aimed([(60, 90 - gap(18) - HAIR)], night=True)


@cache
def survey_of(scenario):
    match = Table(scenario, mode="screen").match
    return DmzSurvey(match.state, match.rules)


NEARBY = st.lists(st.tuples(*[st.integers(0, 12)] * 2), min_size=1, max_size=6, unique=True)
PLACES = st.tuples(st.integers(2, 168), st.integers(2, 108))


@given(st.sampled_from(["dmz/patrol", "dmz/firebase-at-night"]), PLACES, NEARBY, PLACES, NEARBY)
def test_sight_is_mutual(scenario, here, ours, there, theirs):
    there = [(a + b) / 2 for a, b in zip(here, there, strict=True)]
    one, other = (
        tuple(man_at((x + east, y + south)) for east, south in men)
        for (x, y), men in ((here, ours), (there, theirs))
    )
    lines = survey_of(scenario).sightline(one, other), survey_of(scenario).sightline(other, one)
    assert len({line and line.distance for line in lines}) == 1


def rolled(table):
    return [len(entry["faces"]) for entry in table.view()["log"] if entry["faces"]]


@pytest.mark.parametrize(("off", "dice", "shown"), [(0, 6, '18"'), (HAIR, 2, '18.0004"')])
def test_the_range_on_show_never_contradicts_the_dice(off, dice, shown):
    table = Contact({W: row(60, 30, 3), A: [(60, 30 + gap(18) + off)]}, first=VC).answer(f"1:{W}")
    assert table.preview({"option": f"fire:{A}"}).text.startswith(f"{shown} away")
    assert rolled(table.answer(f"fire:{A}"))[-1] == dice


def test_only_teams_that_see_fire_and_only_those_that_are_seen_are_hit():
    wall = {"kind": "wall", "line": [(61, 60), (120, 60)]}
    placed = {V: row(53, 51, 2), W: row(64, 57, 2), A: [(58, 63)], B: row(66, 63)}
    table = Contact(placed, wall, {"kind": "wall", "line": [(61, 55), (61, 70)]}, first=VC)
    table.answer(f"2:{THEIR_SQUAD}").rolling(4, 4, 1, 1, 1, 1, 3, 1).answer(f"fire:{SQUAD}")
    assert (rolled(table)[-2], table.team(A).shock, table.team(B).shock) == (6, 1, 0)


@pytest.mark.parametrize(("off", "shock"), [(0, [1, 1]), (HAIR, [2, 0])])
def test_hits_are_shared_with_a_team_within_4_inches_of_the_target(off, shock):
    table = Contact({GUN: row(60, 80, 2), V: row(60, 60), OTHER: row(60, 60 - gap(4) - off)})
    table.answer(f"1:{GUN}").rolling(6, 6, *[1] * 6, 3, 3).answer(f"fire:{V}")
    assert [table.team(id).shock for id in (V, OTHER)] == shock


def watching(*pieces):
    table = Contact({A: [(60, 80)], JUNIOR: [(60, 84)], V: [(75, 55)], OTHER: [(45, 55)]}, *pieces)
    return table.answer(f"3:{JUNIOR}", "overwatch", {"to": [60, 0]}).next_phase()


@pytest.mark.parametrize(("east", "watched"), [(80, True), (80 + HAIR, False)])
def test_overwatch_covers_45_degrees_to_either_side(east, watched):
    table = watching()
    table.restage({V: [(85, 60)]})
    table.rolling(6, 6).answer(f"1:{V}", "move", spots((east, 60)))
    assert (f"overwatch:{A}" in table.options) == watched


@pytest.mark.parametrize(("dice", "gets_across"), [([1] * 6, True), ([6, 6, 3, 3], False)])
def test_overwatch_catches_a_dash_across_a_gap_and_may_end_it_there(dice, gets_across):
    table = watching(wall((0, 70), (58, 70)), wall((64, 70), (120, 70)))
    table.restage({V: [(50, 55)]})
    table.rolling(6, 6).answer(f"1:{V}", "move", spots((76, 55)))
    table.answer(f"overwatch:{A}")
    assert table.options == [*(f"at:{inches}.0" for inches in range(7, 1, -1)), "call-off"]
    table.rolling(*dice).answer("at:4.0")
    assert [east for east, _ in table.at(V)] == [76 if gets_across else 60.16]


def test_overwatch_needs_sight_and_fires_once_in_a_phase():
    move = f"1:{V}", "move", spots((75, 53))
    assert watching(across("wall", 70)).answer(*move).asked["side"] == VC
    table = watching().answer(*move, f"overwatch:{A}", "at:0.8")
    assert f"Team 1A fires at {table.team(V).name}" in table.log()
    assert table.answer(f"1:{OTHER}", "move", spots((45, 53))).asked["side"] == VC


@pytest.mark.parametrize(
    ("unit", "inches", "off", "shock"),
    [(A, 4, -HAIR, 0), (A, 4, HAIR, 1), (SQUAD, 9, -HAIR, 0), (SQUAD, 9, HAIR, 1)],
)
def test_covering_fire_falls_on_4_inches_or_9_for_a_squad(unit, inches, off, shock):
    firer = (60 + inches * IN / 2 + 1.25 + off, 50)
    table = Contact({A: row(60, 80), B: row(60, 84), JUNIOR: [(60, 88)], V: [firer]})
    table.answer(f"3:{JUNIOR}", "covering", unit, spots((60, 50))).next_phase()
    table.answer(f"1:{V}").rolling(4, 1, 1, 1, 3).answer(f"fire:{SQUAD}")
    assert table.team(A).shock + table.team(B).shock == shock


def shelling(placed, *pieces):
    table = Contact({SENIOR: [(60, 110)], **placed}, *pieces, ours=["fire-support"])
    return table.answer(f"4:{SENIOR}", "barrage")


def test_a_barrages_preview_names_those_beneath_it():
    table = shelling({A: row(60, 60), V: row(60, 45)})
    assert "Team 1A (yours) and VC Team 1A" in table.preview({"to": [60, 50]}).text


def test_a_barrage_strikes_and_pins_friend_and_foe_in_an_18_inch_square_once_a_turn():
    edge = 50 - 9 * IN - 1.25
    table = shelling({V: row(60, edge + HAIR), OTHER: row(40, edge - HAIR), A: row(60, 70)})
    table.rolling(4, 4).answer(spots((60, 50)))
    assert [table.team(id).caught for id in (V, OTHER, A)] == [True, False, True]
    assert "barrage" not in table.options


def test_a_barrage_is_aimed_at_a_point_in_sight_and_may_deviate():
    table = shelling({}, across("wall", 30))
    assert "out of sight" in refusal(table.answer, spots((60, 20)))
    table.rolling(3, 4, 5, 4).answer(spots((60, 50)))
    assert table.state.barrages[US].site.at == (60 + 5 * IN, 50)


def test_a_leader_who_is_aboard_aims_a_barrage_from_the_vehicle():
    placed = {A: [(60, 90)], B: [(63, 90)], SENIOR: [(60, 93)], M113: [(60, 80)]}
    table = Contact(placed, ours=["fire-support", "m113"])
    table.answer(f"2:{SQUAD}", "move", "stay", M113, f"4:{SENIOR}", "barrage")
    assert table.state.leaders[SENIOR].place == "aboard"
    assert table.rolling(4, 4).answer(spots((20, 30))).state.barrages[US].site.at == (20, 30)


def test_a_burning_building_is_emptied_and_impassable():
    table = Contact({V: row(55, 60)}, area("hut", 50, 55, 70, 65)).next_phase(6, 6, 6, 6, 1, 3)
    bases = [stand.base for stand in table.team(V).stands.values()]
    assert (len(bases), table.view(US)["board"]["burning"]) == (4, ("hut-1",))
    assert not any(
        (49 < b.x < 71 and 54 < b.y < 66) or overlap(b, bases[n - 1]) for n, b in enumerate(bases)
    )
    table.answer(f"1:{V}", "move")
    assert not table.preview(spots(*row(55, 60))).legal


def test_a_lone_leader_is_still_a_target_when_a_correction_has_put_him_with_a_team():
    leader = next(iter(Table("dmz/patrol", mode="screen").state.leaders.values()))
    leader.team = "free-world-squad-1a"
    assert DmzUnit.alone(leader).only([]).leaders == [leader]
