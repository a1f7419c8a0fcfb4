"""Bases, sight and paths."""

from itertools import pairwise
from math import dist

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.mapping import terrain, wall
from warumpire.board.bases import Base, gap, in_contact, overlap, plan_gap, squared_up
from warumpire.board.paths import Mover
from warumpire.board.shapes import Box, bearing, segment_gap, sides
from warumpire.board.sight import has_cover, line_of_sight
from warumpire.scenario.reach import ON_FOOT

GAIT = ON_FOOT._replace(difficult=2, obstacle=2, climb=2, safe_drop=5, drop_per_cost=2)

# Half-centimetres, so that lines often run along walls and through their very ends.
halves = st.integers(20, 100).map(lambda n: n / 2)
points = st.tuples(halves, halves)
bases = st.builds(
    Base,
    halves,
    halves,
    st.just(0),
    st.sampled_from([0, 30, 45, 90]),
    st.just(2.5),
    round=st.booleans(),
)
figures = st.builds(lambda *spot: Base(*spot), halves, halves, st.sampled_from([0, 0, 6]))
pieces = st.one_of(
    st.tuples(points, points).filter(lambda ends: dist(*ends) >= 1).map(lambda ends: wall(*ends)),
    st.builds(
        dict, kind=st.just("house"), at=points, doors=st.just(["north"]), windows=st.just(["south"])
    ),
    st.builds(dict, kind=st.sampled_from(["wood", "rock"]), at=points, size=st.just([9.3, 7.3])),
)


def sees(ground, one, other, *bystanders):
    return line_of_sight(ground, one, other, bystanders) is not None


def mirrored(piece):
    if "line" in piece:
        return wall(*((90 - x, y) for x, y in piece["line"]))
    return piece | {"at": (90 - piece["at"][0], piece["at"][1])}


@given(st.lists(pieces, max_size=5), figures, figures, st.lists(figures, max_size=3))
def test_sight_is_mutual_and_survives_mirroring_the_table(scenery, one, other, bystanders):
    seen = sees(terrain(*scenery), one, other, *bystanders)
    assert sees(terrain(*scenery), other, one, *bystanders) == seen
    flipped = [base._replace(x=90 - base.x) for base in (one, other, *bystanders)]
    assert sees(terrain(*map(mirrored, scenery)), *flipped) == seen


@given(st.lists(pieces, max_size=5), figures, figures, st.integers(0, 359))
def test_sight_depends_on_position_alone(scenery, one, other, facing):
    seen = sees(terrain(*scenery), one, other)
    assert sees(terrain(*reversed(scenery)), one._replace(facing=facing), other) == seen


@pytest.mark.parametrize(
    ("walls", "seen"),
    [
        ([wall((20, 30), (40, 30))], True),  # along it, seen from either side
        ([wall((30, 20), (30, 30)), wall((30, 30), (30, 40))], False),  # two that share an end
        ([wall((35, 20), (30, 30), (35, 40))], False),  # through a corner
        ([wall((30, 20), (30, 29.99)), wall((30, 30.01), (30, 40))], True),  # a tiny gap
        ([wall((30, 0), (30, 30))], True),  # past an end
        ([wall((30, 0), (30, 90), height=2.5)], True),
    ],
)
def test_sight_at_the_awkward_places(walls, seen):
    assert sees(terrain(*walls), Base(10, 30), Base(50, 30)) == seen


def test_a_wall_that_meets_the_tables_edge_is_not_seen_round():
    assert not sees(terrain(wall((30, 0), (30, 20))), Base(10, 1.25), Base(50, 1.25))


def test_sight_goes_into_a_wood_but_not_through_it_and_a_roof_sees_over_a_wall():
    wood = terrain({"kind": "wood", "at": (30, 30), "size": (10, 20)})
    assert (sees(wood, Base(10, 30), Base(33, 30)), sees(wood, Base(10, 30), Base(50, 30))) == (
        True,
        False,
    )
    walled = terrain(wall((20, 0), (20, 90)))
    assert [sees(walled, Base(10, 30, z), Base(50, 30)) for z in (0, 6)] == [False, True]


def test_a_building_is_seen_into_only_at_an_opening_and_other_units_are_in_the_way():
    house = terrain({"kind": "house", "at": (30, 30), "windows": ["west"]})
    viewers = [Base(30, 50), Base(10, 30), Base(50, 30), Base(30, 10), Base(30, 30, 6)]
    assert [sees(house, each, Base(30, 30)) for each in viewers] == [
        True,
        True,
        False,
        False,
        False,
    ]
    assert not sees(terrain(), Base(10, 30), Base(50, 30), Base(30, 30))


def test_cover_is_for_a_figure_that_touches_what_partly_hides_it():
    fenced = terrain({"kind": "fence", "line": [(30, 0), (30, 90)]})
    assert [has_cover(fenced, Base(10, 30), Base(x, 30)) for x in (28, 32, 36)] == [
        False,
        True,
        False,
    ]


@given(bases, bases)
def test_the_gap_between_bases_is_the_least_between_their_edges(one, other):
    assert gap(one, other) == gap(other, one) >= 0
    assume(not (one.round or other.round) and dist(one.at, other.at) > 2.5)
    edges = min(segment_gap(*a, *b) for a in sides(one.corners) for b in sides(other.corners))
    assert plan_gap(one, other) == pytest.approx(edges, abs=1e-9)


@pytest.mark.parametrize("round_", [False, True])
@pytest.mark.parametrize("apart", [0, 1, 2.5])
def test_coincident_overlapping_and_touching_bases_are_no_distance_apart(apart, round_):
    one, other = Base(10, 10, round=round_), Base(10 + apart, 10, round=round_)
    assert (gap(one, other), overlap(one, other)) == (0, apart < 2.5)
    assert sees(terrain(), one, other)
    assert 0 <= bearing(one.at, other.at) < 360


@given(bases, bases)
def test_a_base_that_is_squared_up_is_in_contact_and_does_not_overlap(one, enemy):
    assert all(in_contact(p, enemy) and not overlap(p, enemy) for p in squared_up(one, enemy))


def test_squares_fight_only_along_a_whole_side():
    beside = [Base(12.5, 10), Base(12.5, 11), Base(12.5, 12.5), Base(12.5, 10, 6), Base(12.6, 10)]
    assert [in_contact(Base(10, 10), other) for other in beside] == [True] + [False] * 4


def cost(ground, start, goal, limit=60, gait=GAIT):
    path = Mover(ground, gait, (), Box(0, 0, 90, 90)).route((*start, 0)[:3], (*goal, 0)[:3], limit)
    return path and round(path[-1].cost, 1)


RIVER = {"kind": "water", "line": [(30, 0), (30, 90)], "width": 6}
HOUSE = {"kind": "house", "at": (30, 30), "size": (10, 10), "doors": ["west"]}


@pytest.mark.parametrize(
    ("scenery", "goal", "expected"),
    [
        ([], (40, 30), 20),
        ([{"kind": "wood", "at": (30, 30), "size": (6, 80)}], (40, 30), 26),
        ([{"kind": "fence", "line": [(30, 0), (30, 30), (30, 90)]}], (40, 30), 22),
        ([wall((30, 0), (30, 90))], (40, 30), None),
        ([wall((30, 0), (30, 90), climbable=True)], (40, 30), 30),
        ([wall((30, 25), (30, 90))], (40, 30), 24.1),
        ([wall((30, 0), (30, 29)), wall((30, 31), (30, 90))], (40, 30), None),
        ([RIVER], (40, 30), None),
        ([RIVER, {"kind": "bridge", "at": (30, 30), "size": (9, 4)}], (40, 30), 20),
        ([HOUSE], (30, 30), 10),
        ([HOUSE | {"shut": True}], (30, 30), None),
        ([HOUSE | {"roof": True}], (30, 30, 6), None),
        ([HOUSE | {"ladders": [(25, 30)]}], (30, 30, 6), 3.1 + 6 + 3.1),
        ([HOUSE | {"height": 10, "floors": [5], "stairs": True}], (32, 30, 5), 10 + 5 + 2),
    ],
)
def test_what_the_way_costs(scenery, goal, expected):
    assert cost(terrain(*scenery), (20, 30), goal) == pytest.approx(expected)


def test_a_rider_neither_climbs_nor_goes_indoors():
    ground, rider = terrain(HOUSE | {"ladders": [(30, 25)]}), GAIT._replace(nimble=False)
    assert [cost(ground, (20, 30), goal, gait=rider) for goal in ((30, 30), (30, 30, 6))] == [
        None
    ] * 2


@given(st.lists(pieces, max_size=5), points, points)
def test_a_path_keeps_a_bases_width_from_every_wall_and_costs_the_same_both_ways(
    scenery, start, goal
):
    ground = terrain(*scenery)
    assume(not any(ground.objection(Base(*end, round=True)) for end in (start, goal)))
    path = Mover(ground, GAIT, (), Box(0, 0, 90, 90)).route((*start, 0), (*goal, 0), 45)
    assume(path)
    walls = [each for each in ground.barriers if each.solid and each.is_at(0)]
    for here, there in pairwise(path):
        assert all(segment_gap(here.spot[:2], there.spot[:2], w.a, w.b) > 1.22 for w in walls)
    assert path[-1].cost >= dist(start, goal) - 1e-6
    assert cost(ground, goal, start, 46) == pytest.approx(path[-1].cost, abs=0.11)
