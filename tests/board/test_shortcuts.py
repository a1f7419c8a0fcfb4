"""Each quick way of measuring, against the plain one, on seeded random places."""

from heapq import heappop, heappush
from itertools import combinations, pairwise, product
from math import dist, inf
from random import Random

import pytest

from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.board import bases, paths
from warumpire.board.bases import TOUCH, Base
from warumpire.board.formation import ELBOW_ROOM, Drill, around, ranks
from warumpire.board.paths import SLACK, Gait, Mover
from warumpire.board.scenery import along
from warumpire.board.shapes import Box, crossing, segment_gap, sides, stepped
from warumpire.board.terrain import terrain_of
from warumpire.board.waypoints import waypoints

GAIT = Gait(1.25, obstacle=2)


@pytest.fixture
def dice():
    return Random(1)


@pytest.fixture
def village():
    return terrain_of(all_scenarios()["raid/patrol"].layout)


def point(dice, most=8):
    return dice.uniform(0, most), dice.uniform(0, most)


def base(dice, most=8):
    facing = dice.choice([0, 90, dice.uniform(0, 360)])
    return Base(*point(dice, most), 0, facing, dice.choice([2.5, 2.5, 5]), dice.random() < 0.3)


def plain_distance(square, a, b):
    nearest = min(segment_gap(a, b, c, d) for c, d in sides(square.corners))
    return nearest if square.to_point(a) else 0


def test_how_far_a_square_is_from_a_line(dice):
    for _ in range(2000):
        square, line = base(dice)._replace(round=False), (point(dice), point(dice))
        far, reach = plain_distance(square, *line), dice.choice([0, 1])
        assert square.to_segment(*line) == pytest.approx(far, abs=1e-5)
        assert square.reaches([line], reach) == (far <= reach)


def test_whether_bases_overlap(dice):
    for _ in range(5000):
        one, other = base(dice), base(dice)
        overlaps = bases.plan_gap(one.shrunk(), other.shrunk()) == 0
        assert bases.overlap(one, other) == overlaps != bases.is_clear(one, [other])


def test_whether_two_groups_are_within_reach(dice):
    for _ in range(500):
        ours, theirs = (tuple(base(dice, 30)._replace(round=True) for _ in "abc") for _ in "ab")
        far = min(round(bases.plan_gap(*pair), 4) for pair in product(ours, theirs))
        assert bases.nearest_gap(ours, theirs) == far
        assert min(bases.round_gap(*pair) for pair in product(ours, theirs)) == far
        assert bases.are_within(ours, theirs, far)
        assert not (far and bases.are_within(ours, theirs, far - 0.0001))


def test_the_widest_link_is_the_least_cohesion_that_holds(dice):
    for _ in range(300):
        unit = [base(dice, 20) for _ in range(dice.randint(2, 6))]
        gaps = sorted(bases.plan_gap(*pair) for pair in combinations(unit, 2))
        least = next(gap for gap in gaps if Drill(bool, gap + 1e-9, 99).holds(unit))
        assert bases.widest_link(unit) == pytest.approx(least)


def test_the_places_around_a_spot(dice):
    for _ in range(50):
        figure, at, facing = base(dice), point(dice, 90), dice.uniform(0, 360)
        pitch = figure.size + ELBOW_ROOM
        points = (stepped(at, facing, ahead * pitch, right * pitch) for ahead, right in ranks(2))
        plain = [figure.placed((*each, 0), facing) for each in points]
        assert list(around(figure, (*at, 0), facing, Drill(bool, 5, 99))) == plain


def test_whether_a_base_is_on_the_table(dice, village):
    for _ in range(1000):
        figure = base(dice, 5)
        box = Box.around([figure.at], figure.radius) if figure.round else Box.around(figure.corners)
        assert village.is_on_table(figure) == (min(box[:2]) >= -TOUCH)


def test_no_scenery_is_missed_along_a_line_or_in_a_box(dice, village):
    pieces = village.pieces.values()
    for _ in range(300):
        a = point(dice, 90)
        b = stepped(a, dice.uniform(0, 360), dice.choice([3, 15, 60]))
        cuts = {p.id: [crossing(a, b, *side) for side in p.sides()] for p in pieces}
        cuts = {id: sorted(at for at in found if at is not None) for id, found in cuts.items()}
        assert {p.id: sorted(p.cuts(a, b)) for p in pieces} == cuts
        touched = {piece.id for piece in pieces if piece.holds(a) or cuts[piece.id]}
        assert touched <= {piece.id for piece in along(pieces, a, b)}
        box = Box.about(a, b)
        assert village.barriers_in(box) == [e for e in village.barriers if e.box.meets(box)]


def plain_cost(mover, spots, start, goal, most):
    """Dijkstra's way, with every leg tried."""
    queue, done = [(0, start)], set()
    while queue and queue[0][0] <= most:
        cost, here = heappop(queue)
        if here == goal:
            return cost
        if here not in done:
            done.add(here)
            for spot in (each for each in (*spots, goal) if cost + dist(here, each) <= most):
                heappush(queue, (cost + mover.leg(here, spot), spot))
    return inf


def test_a_route_is_the_cheapest_by_any_turning_point(dice, village):
    table, bent = village.layout.box(GAIT.radius), 0
    for _ in range(60):
        start = (*point(dice, 90), 0)
        near = [(*stepped(start[:2], dice.uniform(0, 360), n), 0) for n in (4, 6, 8, 9)]
        goal, discs = near.pop(), [(*spot, 2.5) for spot in near]
        if any(village.objection(Base(*spot, round=True)) for spot in (start, goal)):
            continue
        mover = Mover(village, GAIT, discs, village.layout.box())
        rings = [spot for disc in discs for spot in paths._ring(disc[:3], disc[3])]
        spots = [*waypoints(village, GAIT.radius).corners(0.0), *rings]
        spots = [spot for spot in spots if table.holds(*spot[:2])]
        path = mover.route(start, goal, 15) or ()
        cost = sum(mover.leg(a.spot, b.spot) for a, b in pairwise(path)) if path else inf
        assert cost == pytest.approx(plain_cost(mover, spots, start, goal, 15 + SLACK))
        bent += len(path) > 2
    assert bent > 5
