"""Long ways across a table, for bots. They ignore figures, and so are found only once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from itertools import combinations, pairwise
from math import dist, inf

from warumpire.board.bases import Base
from warumpire.board.paths import Gait, Mover, Path, PathPoint, cut_short
from warumpire.board.shapes import HAIR, Point, Spot
from warumpire.board.terrain import Terrain
from warumpire.board.waypoints import CLIMB, LEAP, waypoints

ROW = "row"
PITCH, HOP = 8, 13
"""Between the points of a grid that fills open ground, and the longest leg between two points."""
ROWING = 12
"""What an order to row is taken to cost."""

Onward = dict[Spot, tuple[float, Spot | None, str]]
"""From each point: the cost of the rest of the way, the next point, and how it is reached."""


class RoadMap:
    def __init__(self, terrain: Terrain, gait: Gait) -> None:
        self._terrain, self._gait = terrain, gait
        self._mover = Mover(terrain, gait, (), terrain.layout.box())

    @cached_property
    def _points(self) -> list[Spot]:
        terrain, gait = self._terrain, self._gait
        known, layout = waypoints(terrain, gait.radius), terrain.layout
        grid: list[Point] = [
            (x, y)
            for x in range(4, int(layout.width), PITCH)
            for y in range(4, int(layout.depth), PITCH)
        ]
        grid += [piece.middle for piece in (*terrain.decks, *terrain.platforms)]
        spots = [(*at, z) for at in grid for z in terrain.levels_at(at)]
        spots = [
            s for s in spots if not terrain.objection(Base(*s, size=2 * gait.radius, round=True))
        ]
        spots += [spot for corners in map(known.corners, known.levels) for spot in corners]
        spots += [end for start, link in self._links() for end in (start, link.spot)]
        return [spot for spot in dict.fromkeys(spots) if gait.nimble or not spot[2]]

    def _links(self) -> Iterator[tuple[Spot, PathPoint]]:
        """Ladders, climbs, and the leaps that are safe."""
        gait = self._gait
        ways = waypoints(self._terrain, gait.radius).links if gait.nimble else {}
        for start, links in ways.items():
            for to, how in links:
                height = abs(to[2] - start[2])
                if how != LEAP or height <= gait.safe_drop:
                    cost = 2 + height * (gait.climb if how == CLIMB else 1)
                    yield start, PathPoint(to, cost, how)

    @cached_property
    def _ways_in(self) -> dict[Spot, list[PathPoint]]:
        found = defaultdict(list)
        for a, b in combinations(self._points, 2):
            if a[2] == b[2] and dist(a, b) <= HOP and (cost := self._mover.cost(a, b)) < inf:
                found[a].append(PathPoint(b, cost))
                found[b].append(PathPoint(a, cost))
        for start, (to, cost, how) in self._links():
            found[to].append(PathPoint(start, cost, how))
        for boat in (piece for piece in self._terrain.decks if piece.berths):
            moored = next(p for p in self._terrain.layout.pieces if p.id == boat.id)
            for berth in map(moored.at_berth, range(len(boat.berths) + 1)):
                landings = (s for s in self._points if not s[2] and berth.is_near(Base(*s), 5))
                for landing in landings if berth.middle != boat.middle else ():
                    found[landing].append(PathPoint((*boat.middle, 0), ROWING, ROW))
        return found

    def _near(self, spot: Spot) -> list[Spot]:
        return [each for each in self._points if each[2] == spot[2] and dist(each, spot) <= HOP]

    @lru_cache(512)  # noqa: B019
    def _onward(self, goals: tuple[Spot, ...]) -> Onward:
        queue = [
            (cost, near, goal, "")
            for goal in goals
            for near in self._near(goal)
            if (cost := self._mover.cost(near, goal)) < inf
        ]
        heapify(queue)
        found: Onward = dict.fromkeys(goals, (0, None, ""))
        while queue:
            cost, spot, to, how = heappop(queue)
            if spot not in found:
                found[spot] = cost, to, how
                for before, more, way in self._ways_in.get(spot, ()):
                    if before not in found:
                        heappush(queue, (cost + more, before, spot, way))
        return found

    def straight(self, start: Spot, end: Spot) -> float:
        """The cost of the direct line, which is infinite if anything bars it."""
        return self._mover.cost(start, end) if start[2] == end[2] else inf

    def landmark(self, spot: Spot) -> Spot:
        """A nearby point of its own, so that the way to a moving figure can be remembered."""
        near = sorted(self._near(spot), key=lambda each: dist(each, spot))
        return next((each for each in near[:8] if self._mover.cost(spot, each) < inf), spot)

    def way(self, start: Spot, goals: Sequence[Spot], roughly: bool = False) -> Path | None:
        """To the nearest of them. `roughly` is for goals that will have moved by next time."""
        goal = min(goals, key=lambda each: dist(each, start))
        straight = self.straight(start, goal)
        direct = (PathPoint(start, 0), PathPoint(goal, straight)) if straight < inf else None
        if straight <= 1.25 * dist(start, goal) + HAIR:
            return direct
        onward = self._onward(tuple(map(self.landmark, goals) if roughly else goals))
        hopes = sorted((onward[s][0] + dist(start, s), s) for s in self._near(start) if s in onward)
        for _, spot in hopes[:12]:
            if (cost := self._mover.cost(start, spot)) < inf:
                return (
                    direct
                    if straight <= cost + onward[spot][0]
                    else _traced(start, cost, spot, onward)
                )
        return direct


def _traced(start: Spot, cost: float, first: Spot, onward: Onward) -> Path:
    total, path = cost + onward[first][0], [PathPoint(start, 0), PathPoint(first, cost)]
    while (here := onward[path[-1].spot])[1]:
        _, to, how = here
        assert to is not None
        path.append(PathPoint(to, total - onward[to][0], how))
    return tuple(path)


def along(path: Path, reach: float) -> Spot:
    """Where to head for with this much movement. It is never half way up a ladder, or afloat."""
    for n, (here, there) in enumerate(pairwise(path)):
        if there.how == ROW:
            return here.spot
        if there.cost > reach:
            return there.spot if there.how else cut_short(path[n:], reach)[-1].spot
    return path[-1].spot


@lru_cache(32)
def road_map(terrain: Terrain, gait: Gait) -> RoadMap:
    return RoadMap(terrain, gait)
