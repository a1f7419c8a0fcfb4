"""Whether there is any way from here to there.

A search for the cheapest way tries every pair of corners before it gives up, which takes a minute
in a maze. This takes only short legs, between corners and spots along each wall and shore.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import product
from math import ceil, dist, inf

from warumpire.board.paths import Gait, Mover
from warumpire.board.shapes import Box, Point, Spot, bearing, between, sides, stepped
from warumpire.board.terrain import Terrain
from warumpire.board.waypoints import MARGIN, waypoints

PITCH = 6
"""The side of a cell. A leg goes from one cell to any beside it."""
ON_FOOT = Gait(1.25, difficult=1)

_Cell = tuple[float, float, float]


class Reach:
    """It spreads only as far as it must, and goes on from there for the next question."""

    def __init__(self, terrain: Terrain, starts: Iterable[Spot]) -> None:
        self._terrain = terrain
        self._movers: dict[_Cell, Mover] = {}
        self._reached: dict[_Cell, list[Spot]] = defaultdict(list)
        self._frontier = list(starts)
        for spot in self._frontier:
            self._reached[_cell(spot)].append(spot)

    @cached_property
    def _unreached(self) -> dict[_Cell, set[Spot]]:
        cells = defaultdict(set)
        for spot in _stepping_stones(self._terrain):
            cells[_cell(spot)].add(spot)
        return cells

    def includes_any(self, goals: Sequence[Spot]) -> bool:
        if not goals:
            return False
        if any(self._is_a_leg(g, s) for g in goals for c in _around(g) for s in self._reached[c]):
            return True
        for goal in goals:
            self._unreached[_cell(goal)].add(goal)
        queue = [(dist(spot, goals[0]), spot) for spot in self._frontier]
        heapify(queue)
        wanted, found = set(goals), False
        while queue and not found:
            for onward in self._spread_from(heappop(queue)[1]):
                heappush(queue, (dist(onward, goals[0]), onward))
                found = found or onward in wanted
        self._frontier = [spot for _, spot in queue]
        return found

    def _spread_from(self, spot: Spot) -> list[Spot]:
        near = (each for cell in _around(spot) for each in self._unreached[cell])
        linked = {link.to for link in waypoints(self._terrain, ON_FOOT.radius).links.get(spot, ())}
        onward = [each for each in near if self._is_a_leg(spot, each)]
        onward += [each for each in linked if each in self._unreached[_cell(each)]]
        for each in onward:
            self._unreached[_cell(each)].remove(each)
            self._reached[_cell(each)].append(each)
        return onward

    def _is_a_leg(self, start: Spot, end: Spot) -> bool:
        if (cell := _cell(start)) not in self._movers:
            middle = (cell[0] + 0.5) * PITCH, (cell[1] + 0.5) * PITCH
            self._movers[cell] = Mover(
                self._terrain, ON_FOOT, (), Box.around([middle], 1.5 * PITCH)
            )
        return self._movers[cell].cost(start, end) < inf


def _cell(spot: Spot) -> _Cell:
    return spot[0] // PITCH, spot[1] // PITCH, spot[2]


def _around(spot: Spot) -> Iterator[_Cell]:
    column, row, level = _cell(spot)
    return ((column + x, row + y, level) for x, y in product((-1, 0, 1), repeat=2))


def _stepping_stones(terrain: Terrain) -> Iterator[Spot]:
    known, radius, layout = waypoints(terrain, ON_FOOT.radius), ON_FOOT.radius, terrain.layout
    table = layout.box(radius)
    yield from (link.to for links in known.links.values() for link in links)
    yield from known.links
    yield from (
        spot
        for spots in map(known.corners, known.levels)
        for spot in spots
        if table.holds(*spot[:2])
    )
    points = [
        ((column + 0.5) * PITCH, (row + 0.5) * PITCH)
        for column, row in product(
            range(ceil(layout.width / PITCH)), range(ceil(layout.depth / PITCH))
        )
    ]
    for a, b in {(wall.a, wall.b) for wall in terrain.barriers if wall.solid}:
        points += _beside(a, b, radius + MARGIN)
    for piece in (*terrain.waters, *terrain.decks, *terrain.platforms):
        points += [point for side in sides(piece.outline) for point in _beside(*side, 0.3)]
    yield from ((*at, z) for at in points if table.holds(*at) for z in terrain.levels_at(at))


def _beside(a: Point, b: Point, off: float) -> list[Point]:
    steps, heading = ceil(dist(a, b) / PITCH), bearing(a, b)
    along = (between(a, b, (n + 0.5) / steps) for n in range(steps))
    return [stepped(point, heading, 0, side) for point in along for side in (off, -off)]
