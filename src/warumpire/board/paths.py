"""The cheapest way from one spot to another. A figure travels as a disc as wide as its base."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from heapq import heappop, heappush
from itertools import count, pairwise
from math import cos, dist, floor, hypot, inf, radians
from typing import NamedTuple

from warumpire.board.bases import TALL, TOUCH
from warumpire.board.scenery import Piece, along, meeting
from warumpire.board.shapes import (
    HAIR,
    Box,
    Point,
    Span,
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


Disc = tuple[float, float, float, float]
"""A spot and a radius: where the centre of the moving figure may not go."""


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
            share = (cost - here.cost) / (there.cost - here.cost)
            spot = (*between(here.spot[:2], there.spot[:2], share), here.spot[2])
            return (*path[:n], PathPoint(spot, cost))
    return path


class Mover:
    """Finds paths within a box, for the figures of one unit, and remembers each leg it tries."""

    def __init__(self, terrain: Terrain, gait: Gait, discs: Sequence[Disc], box: Box) -> None:
        self.terrain, self.gait, self._box = terrain, gait, box
        west, north, east, south = box
        wide = Box.about(box[:2], box[2:], gait.radius)
        self._walls = terrain.walls_in(wide)
        self._discs = [
            (x, y, z, radius)
            for x, y, z, radius in discs
            if west <= x + radius and x - radius <= east
            if north <= y + radius and y - radius <= south
        ]
        self._waters, self._decks = meeting(terrain.waters, box), meeting(terrain.decks, box)
        self._platforms = meeting(terrain.platforms, box)
        self._difficult = meeting(terrain.difficult, box) if gait.difficult != 1 else []
        self._legs: dict[tuple[Spot, Spot], float] = {}
        self._crowds: dict[Spot, list[tuple[Point, float]]] = {}
        self._turns: dict[tuple[float, bool], list[Spot]] = {}

    def leg(self, start: Spot, end: Spot) -> float:
        """The cost of a straight line on one level, which is infinite if it is barred."""
        cost = self._legs.get((start, end))
        if cost is None:
            cost = self._legs[start, end] = self.cost(start, end)
        return cost

    def cost(self, start: Spot, end: Spot) -> float:
        """The same, for a leg that is not worth remembering."""
        a, b, level = start[:2], end[:2], start[2]
        box = Box.about(a, b, self.gait.radius)
        if self._is_crowded(a, b, level, box):
            return inf
        extra = self._crossings(a, b, level, box)
        if extra == inf or not self._is_supported(a, b, level):
            return inf
        slow = 0 if level else covered(_spans_of(self._difficult, a, b))
        return dist(a, b) * (1 + slow * (self.gait.difficult - 1)) + extra

    def _is_crowded(self, a: Point, b: Point, level: float, box: Box) -> bool:
        """A figure that starts too near to another may go, so long as it gets no nearer."""
        west, north, east, south = box
        for x, y, z, radius in self._discs:
            if west - radius < x < east + radius and north - radius < y < south + radius:
                nearest = to_segment((x, y), a, b) + TOUCH
                if nearest < radius and abs(z - level) < TALL and nearest < dist((x, y), a):
                    return True
        return False

    def _crossings(self, a: Point, b: Point, level: float, box: Box) -> float:
        gait, crossed, walls = self.gait, {}, []
        west, north, east, south = box
        for near, own in self._walls:
            if near[0] <= east and west <= near[2] and near[1] <= south and north <= near[3]:
                walls += own
        (x, y), ux, uy = a, b[0] - a[0], b[1] - a[1]
        clear = gait.radius * dist(a, b)
        for wall in walls:
            (cx, cy), (dx, dy) = wall[1], wall[2]
            one, other = (cx - x) * uy - (cy - y) * ux, (dx - x) * uy - (dy - y) * ux
            is_aside = (one > clear and other > clear) or (one < -clear and other < -clear)
            is_open = is_aside or (gait.nimble and not wall.solid)
            if is_open or not (wall.box.meets(box) and wall.is_at(level)):
                continue
            height, piece = wall.top - level, wall.piece
            if height <= gait.low or (piece.is_line and piece.climbable and gait.nimble):
                if (share := crossing(a, b, wall.a, wall.b)) is not None:
                    toll = gait.obstacle if height <= gait.low else height * gait.climb
                    crossed[round(share, 4)] = toll  # two lengths of fence are one at their joint
            elif segment_gap(a, b, wall.a, wall.b) < gait.radius - TOUCH:
                return inf
        return sum(crossed.values())

    def _is_supported(self, a: Point, b: Point, level: float) -> bool:
        if level:
            floors = [piece for piece in self._platforms if level in piece.floors]
            return a == b or covered(_spans_of(floors, a, b)) > 1 - 1e-4
        wet = _spans_of(self._waters, a, b)
        if not wet:
            return True
        dry = _spans_of(self._decks, a, b)
        return covered(wet + dry) <= covered(dry) + HAIR

    @cached_property
    def _bounds(self) -> Box:
        """The part of its box in which a figure is wholly on the table."""
        table = self.terrain.layout.box(self.gait.radius)
        return Box(*map(max, self._box[:2], table[:2]), *map(min, self._box[2:], table[2:]))

    def _turning_points(self, level: float, with_links: bool) -> list[Spot]:
        """Those of the scenery, whether or not a figure fits there."""
        if (level, with_links) not in self._turns:
            known = waypoints(self.terrain, self.gait.radius)
            spots = known.all_corners(float(level)) + [
                s for s in (known.links if with_links else ()) if s[2] == level
            ]
            west, north, east, south = self._bounds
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
        to, level = link.to[:2], link.to[2]
        return any(abs(z - level) < TALL and dist((x, y), to) < r for x, y, z, r in self._discs)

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
        here, there = (*start[:2], level), (*goal[:2], level)
        fits = waypoints(self.terrain, self.gait.radius).fits
        spots = [
            spot
            for spot in self._turning_points(level, with_links)
            if dist(spot, there) + dist(spot, here) <= most and fits(spot)
        ]
        for x, y, z, radius in self._discs:
            at = x, y, z
            if z == level and dist(at, there) + dist(at, here) <= most + 3 * (radius + MARGIN):
                spots += [s for s in _ring(at, radius) if self._bounds.holds(s[0], s[1])]
        return [
            (spot, rest)
            for spot in (*spots, *[goal] * (level == goal[2]))
            if (rest := dist(spot, there)) + dist(spot, here) <= most
        ]

    def _is_shut_off(self, spot: Spot, start: Spot) -> bool:
        """It is too near to a figure that the mover does not start too near to."""
        if (crowd := self._crowds.get(spot)) is None:
            at_x, at_y, level = spot
            crowd = self._crowds[spot] = [
                ((x, y), radius)
                for x, y, z, radius in self._discs
                if -radius < x - at_x < radius
                and hypot(x - at_x, y - at_y) + TOUCH < radius
                and abs(z - level) < TALL
            ]
        return bool(crowd) and any(dist(at, start[:2]) >= radius for at, radius in crowd)

    def _search(self, start: Spot, goal: Spot, limit: float, with_links: bool) -> Path | None:
        to, most, order = goal[:2], limit + SLACK, count()
        # Each step has the way that leads up to it, and no `how` until its leg is checked.
        queue: list[tuple[float, int, Spot, float, str | None, Path]] = [(0, 0, start, 0, "", ())]
        turns: dict[float, list[tuple[Spot, float]]] = {}
        done: set[Spot] = set()
        on_the_way = partial(self._on_the_way, start, goal, most, with_links)

        def offer(spot: Spot, cost: float, how: str, way: Path) -> None:
            hope = cost + dist(spot[:2], to)
            if hope <= most and hope < inf:
                heappush(queue, (hope, next(order), spot, cost, how, way))

        while queue:
            _, _, spot, cost, how, way = heappop(queue)
            if spot in done or (how is None and self._is_shut_off(spot, start)):
                done.add(spot)
                continue
            if how is None:
                offer(spot, way[-1].cost + self.leg(way[-1].spot, spot), "", way)
                continue
            done.add(spot)
            way = (*way, PathPoint(spot, cost, how))
            if spot == goal:
                return way
            left, level = most - cost, spot[2]
            turns[level] = turns.get(level) or on_the_way(level)
            for turn, rest in turns[level]:
                if (far := dist(spot, turn)) + rest <= left and turn not in done:
                    heappush(queue, (cost + far + rest, next(order), turn, cost + far, None, way))
            for onward in self._ways_up_and_down(way[-1], limit) if with_links else ():
                offer(*onward, way)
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


def _spans_of(pieces: Sequence[Piece], a: Point, b: Point) -> list[Span]:
    found: list[Span] = []
    for piece in along(pieces, a, b) if pieces else ():
        found += spans(piece.outline, a, b)
    return found


@lru_cache(2048)
def _ring(at: Spot, radius: float) -> list[Spot]:
    far = radius / cos(radians(30)) + MARGIN
    return [(*stepped(at[:2], 60 * n, far), at[2]) for n in range(6)]
