"""The cheapest way from one spot to another. A figure travels as a disc as wide as its base."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import count, pairwise
from math import cos, dist, floor, hypot, inf, radians
from typing import NamedTuple

from warumpire.board.bases import TALL, TOUCH, Base
from warumpire.board.scenery import Piece
from warumpire.board.shapes import (
    HAIR,
    Box,
    Point,
    Spot,
    between,
    covered,
    crossing,
    last_that,
    segment_gap,
    spans,
    stepped,
    to_segment,
)
from warumpire.board.terrain import Terrain
from warumpire.board.waypoints import CLIMB, LEAP, MARGIN, Link, waypoints

LONG_WAY = 50
"""Only a way longer than any move is sought up a ladder and down again, from ground to ground."""
SLACK = 0.005
"""Positions are rounded, so a move may be this much over its limit."""


class Gait(NamedTuple):
    """What movement costs, which a game's rules supply."""

    radius: float
    nimble: bool = True
    """It can climb, and go indoors."""
    difficult: float = 2
    """What each centimetre of difficult ground costs."""
    low: float = 2.5
    """The tallest obstacle that can be crossed."""
    obstacle: float = 0
    climb: float = 1
    """What each centimetre of a climbable wall costs."""
    safe_drop: float = 0
    drop_per_cost: float = 1


class Disc(NamedTuple):
    """Where the centre of the moving figure may not go."""

    at: Point
    z: float
    radius: float

    @classmethod
    def around(cls, base: Base, gait: Gait, keep_off: float = 0) -> "Disc":
        return cls(base.at, base.z, base.radius + gait.radius + keep_off)


class PathPoint(NamedTuple):
    spot: Spot
    cost: float
    """From the start."""
    how: str = ""
    """Of getting here from the step before, unless it is by walking."""


Path = tuple[PathPoint, ...]


def cut_short(path: Path, cost: float) -> Path:
    """Its first part, as if the cost of each leg were spread evenly along it."""
    for n, (here, there) in enumerate(pairwise(path), 1):
        if there.cost > cost:
            along = (cost - here.cost) / (there.cost - here.cost)
            spot = (*between(here.spot[:2], there.spot[:2], along), here.spot[2])
            return (*path[:n], PathPoint(spot, cost))
    return path


class Mover:
    """Finds paths within a box, for the figures of one unit, and remembers each leg it tries."""

    def __init__(self, terrain: Terrain, gait: Gait, discs: Sequence[Disc], box: Box) -> None:
        def nearby(pieces: Sequence[Piece]) -> list[Piece]:
            return [piece for piece in pieces if piece.box.meets(box)]

        self.terrain, self.gait, self._box = terrain, gait, box
        wide = Box.around((box[:2], box[2:]), gait.radius)
        self._walls = [w for w in terrain.barriers_in(wide) if w.solid or not gait.nimble]
        self._discs = [d for d in discs if Box.about(d.at, d.at, d.radius).meets(box)]
        self._waters, self._decks = nearby(terrain.waters), nearby(terrain.decks)
        self._difficult, self._platforms = nearby(terrain.difficult), nearby(terrain.platforms)
        self._legs: dict[tuple[Spot, Spot], float] = {}
        self._crowds: dict[Spot, list[Disc]] = {}
        self._turns: dict[tuple[float, bool], list[Spot]] = {}

    def leg(self, start: Spot, end: Spot) -> float:
        """The cost of a straight line on one level, which is infinite if it is barred."""
        cost = self._legs.get((start, end))
        if cost is None:
            cost = self._legs[start, end] = self.cost(start, end)
        return cost

    def cost(self, start: Spot, end: Spot) -> float:
        """The same, for a leg that is not worth remembering."""
        return self._walk(start[:2], end[:2], start[2])

    def _walk(self, a: Point, b: Point, level: float) -> float:
        length, box = dist(a, b), Box.about(a, b, self.gait.radius)
        if self._is_crowded(a, b, level, box):
            return inf
        extra = self._crossings(a, b, level, box)
        if extra == inf or not self._is_supported(a, b, level, box):
            return inf
        slow = [s for p in self._difficult if p.box.meets(box) for s in spans(p.outline, a, b)]
        return length * (1 + (0 if level else covered(slow) * (self.gait.difficult - 1))) + extra

    def _is_crowded(self, a: Point, b: Point, level: float, box: Box) -> bool:
        """A figure that starts too near to another may go, so long as it gets no nearer."""
        for at, z, radius in self._discs:
            x, y = at
            if box[0] - radius < x < box[2] + radius and box[1] - radius < y < box[3] + radius:
                nearest = to_segment(at, a, b) + TOUCH
                if nearest < radius and abs(z - level) < TALL and nearest < dist(at, a):
                    return True
        return False

    def _crossings(self, a: Point, b: Point, level: float, box: Box) -> float:
        gait, crossed = self.gait, {}
        west, north, east, south = box
        (x, y), ux, uy = a, b[0] - a[0], b[1] - a[1]
        clear = gait.radius * dist(a, b)
        for wall in self._walls:
            near = wall[0]
            if near[0] > east or west > near[2] or near[1] > south or north > near[3]:
                continue
            (cx, cy), (dx, dy) = wall[1], wall[2]
            one, other = (cx - x) * uy - (cy - y) * ux, (dx - x) * uy - (dy - y) * ux
            is_aside = (one > clear and other > clear) or (one < -clear and other < -clear)
            if is_aside or not wall.is_at(level):
                continue
            height, piece = wall.top - level, wall.piece
            if height <= gait.low or (piece.is_line and piece.climbable and gait.nimble):
                if (share := crossing(a, b, wall.a, wall.b)) is not None:
                    toll = gait.obstacle if height <= gait.low else height * gait.climb
                    crossed[round(share, 4)] = toll  # two lengths of fence are one at their joint
            elif segment_gap(a, b, wall.a, wall.b) < gait.radius - TOUCH:
                return inf
        return sum(crossed.values())

    def _is_supported(self, a: Point, b: Point, level: float, box: Box) -> bool:
        if level:
            floors = (p for p in self._platforms if level in p.floors and p.box.meets(box))
            return a == b or covered(s for p in floors for s in spans(p.outline, a, b)) > 1 - 1e-4
        wet = [s for p in self._waters if p.box.meets(box) for s in spans(p.outline, a, b)]
        if not wet:
            return True
        dry = [s for p in self._decks for s in spans(p.outline, a, b)]
        return covered(wet + dry) <= covered(dry) + HAIR

    def _turning_points(self, level: float, with_links: bool) -> list[Spot]:
        if (level, with_links) not in self._turns:
            known = waypoints(self.terrain, self.gait.radius)
            spots = known.corners(float(level)) + [
                s for s in (known.links if with_links else ()) if s[2] == level
            ]
            for at, z, radius in self._discs:
                spots += _ring(at, z, radius) if z == level else ()
            table = self.terrain.layout.box(self.gait.radius)
            west, north = map(max, self._box[:2], table[:2])
            east, south = map(min, self._box[2:], table[2:])
            inside = [s for s in spots if west <= s[0] <= east and north <= s[1] <= south]
            self._turns[level, with_links] = inside
        return self._turns[level, with_links]

    def _ways_up_and_down(self, at: PathPoint, limit: float) -> Iterator[PathPoint]:
        gait, links = self.gait, waypoints(self.terrain, self.gait.radius).links
        for link in links.get(at.spot, ()):
            height = abs(link.to[2] - at.spot[2])
            if self._is_taken(link):
                continue
            if link.how != LEAP:
                yield PathPoint(
                    link.to, at.cost + height * (gait.climb if link.how == CLIMB else 1), link.how
                )
                continue
            a, b = at.spot[:2], link.to[:2]
            cost = at.cost + dist(a, b) + self._crossings(a, b, at.spot[2], Box.around((a, b)))
            if cost <= limit:  # one that cannot pay for the drop still lands, with nothing left
                toll = floor(height / gait.drop_per_cost) if height > gait.safe_drop else 0
                yield PathPoint(link.to, min(cost + toll, limit), LEAP)

    def _is_taken(self, link: Link) -> bool:
        x, y, level = link.to
        return any(abs(z - level) < TALL and dist(at, (x, y)) < r for at, z, r in self._discs)

    def route(self, start: Spot, goal: Spot, limit: float) -> Path | None:
        """A* over the turning points. A leg is checked only when it is the most promising one."""
        if dist(start[:2], goal[:2]) > limit + SLACK:
            return None
        if start[2] == goal[2] and (cost := self.leg(start, goal)) <= dist(start, goal) + HAIR:
            return (PathPoint(start, 0), PathPoint(goal, cost))
        if self._is_shut_off(goal, start):
            return None
        changes_level = self.gait.nimble and bool(start[2] or goal[2])
        return self._search(start, goal, limit, changes_level) or (
            self._search(start, goal, limit, with_links=True)
            if limit > LONG_WAY and self.gait.nimble and not changes_level
            else None
        )

    def _on_the_way(
        self, start: Spot, goal: Spot, most: float, with_links: bool, level: float
    ) -> list[tuple[Spot, float]]:
        """The turning points that a way could use, each with its distance from the goal."""
        (x, y, _), (to_x, to_y, _) = start, goal
        return [
            (spot, rest)
            for spot in (*self._turning_points(level, with_links), *[goal] * (level == goal[2]))
            if (rest := hypot(spot[0] - to_x, spot[1] - to_y)) + hypot(spot[0] - x, spot[1] - y)
            <= most
            and not self._is_shut_off(spot, start)
        ]

    def _is_shut_off(self, spot: Spot, start: Spot) -> bool:
        """It is too near to a figure that the mover does not start too near to."""
        if spot not in self._crowds:
            x, y, z = spot
            self._crowds[spot] = [
                d
                for d in self._discs
                if hypot(d[0][0] - x, d[0][1] - y) + TOUCH < d[2] and abs(d[1] - z) < TALL
            ]
        return any(dist(at, start[:2]) >= radius for at, _, radius in self._crowds[spot])

    def _search(self, start: Spot, goal: Spot, limit: float, with_links: bool) -> Path | None:
        to, most, order = goal[:2], limit + SLACK, count()
        queue: list[tuple[float, int, PathPoint, PathPoint | None, bool]] = [
            (0, 0, PathPoint(start, 0), None, True)
        ]
        came_from: dict[Spot, tuple[PathPoint, PathPoint | None]] = {}

        turns = cache(partial(self._on_the_way, start, goal, most, with_links))

        def offer(step: PathPoint, before: PathPoint, checked: bool) -> None:
            hope = step.cost + dist(step.spot[:2], to)
            if hope <= most and step.spot not in came_from:
                heappush(queue, (hope, next(order), step, before, checked))

        while queue:
            _, _, step, before, checked = heappop(queue)
            spot = step.spot
            if spot in came_from:
                continue
            if before and not checked:
                offer(PathPoint(spot, before.cost + self.leg(before.spot, spot)), before, True)
                continue
            came_from[spot] = step, before
            if spot == goal:
                return _traced(came_from, goal)
            left = most - step.cost
            for turn, rest in turns(spot[2]):
                if (far := dist(spot, turn)) + rest <= left and turn not in came_from:
                    cost = step.cost + far
                    heappush(queue, (cost + rest, next(order), PathPoint(turn, cost), step, False))
            for onward in self._ways_up_and_down(step, limit) if with_links else ():
                offer(onward, step, True)
        return None

    def as_far_as(self, path: Path, limit: float) -> Spot:
        """Where a figure runs out of movement. It does not stop half way up a ladder."""
        for here, there in pairwise(path):
            if there.cost <= limit:
                continue
            if there.how:
                return there.spot if there.how == LEAP else here.spot
            return self.towards(here.spot, there.spot[:2], limit - here.cost)
        return path[-1].spot

    def towards(self, start: Spot, point: Point, limit: float) -> Spot:
        """As far along a straight line as can be walked."""

        def at(share: float) -> Spot:
            return (*between(start[:2], point, share), start[2])

        most = min(limit / (dist(start[:2], point) or 1), 1)
        if self.leg(start, at(most)) <= limit + HAIR:
            return at(most)
        return at(last_that(lambda share: self.leg(start, at(share)) <= limit, most, 7))


@lru_cache(2048)
def _ring(at: Point, z: float, radius: float) -> list[Spot]:
    return [(*stepped(at, 60 * n, radius / cos(radians(30)) + MARGIN), z) for n in range(6)]


def _traced(came_from: dict[Spot, tuple[PathPoint, PathPoint | None]], goal: Spot) -> Path:
    step, before = came_from[goal]
    return (step,) if before is None else (*_traced(came_from, before.spot), step)
