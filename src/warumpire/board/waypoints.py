"""The places where a shortest path can turn, or change level."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from math import ceil, cos, dist, radians
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.scenery import Piece
from warumpire.board.shapes import Point, Spot, bearing, between, stepped
from warumpire.board.terrain import Terrain

MARGIN = 0.03
EDGE_STEP = 3.0
"""Along the edge of a roof, a figure can leap or climb this often."""

LADDER, CLIMB, LEAP = "ladder", "climb", "leap"


class Link(NamedTuple):
    to: Spot
    how: str


class Waypoints:
    """Each part is worked out when it is first wanted, as most moves stay on the ground."""

    def __init__(self, terrain: Terrain, radius: float) -> None:
        self._terrain, self._radius = terrain, radius
        self.levels = sorted({0.0, *(each for piece in terrain.platforms for each in piece.floors)})
        self.fits, self.all_corners = cache(self._fits), cache(self._corners_on)

    def _fits(self, spot: Spot) -> bool:
        return not self._terrain.objection(Base(*spot, size=2 * self._radius, round=True))

    def _corners_on(self, level: float) -> list[Spot]:
        """With those where no figure fits."""
        corners = _corners(self._terrain, level, self._radius)
        return sorted({(round(x, 3), round(y, 3), level) for x, y in corners})

    def corners(self, level: float) -> list[Spot]:
        return list(filter(self.fits, self.all_corners(level)))

    @cached_property
    def links(self) -> dict[Spot, list[Link]]:
        links = defaultdict(list)
        for piece in self._terrain.platforms:
            for start, link in _links(self._terrain, piece, self._radius):
                if self._fits(start) and self._fits(link.to):
                    links[start].append(link)
        return dict(links)


waypoints = lru_cache(128)(Waypoints)


def _corners(terrain: Terrain, level: float, radius: float) -> Iterator[Point]:
    clear, ends = radius + MARGIN, defaultdict[Point, list[float]](list)
    for barrier in terrain.barriers:
        if barrier.solid and barrier.is_at(level) and barrier.a != barrier.b:
            for end, other in ((barrier.a, barrier.b), (barrier.b, barrier.a)):
                ends[round(end[0], 4), round(end[1], 4)].append(bearing(other, end))
    for end, headings in ends.items():
        bend = (headings[-1] - headings[0] + 180) % 360 - 180
        if len(headings) == 2 and abs(bend) > 179:
            continue
        if len(headings) == 2 and abs(bend) > 80:
            yield stepped(end, headings[0] + bend / 2, clear / cos(radians(90 - abs(bend) / 2)))
        else:
            yield from (stepped(end, h, clear, side) for h in headings for side in (clear, -clear))
    brinks = [p for p in terrain.platforms if level in p.floors] if level else terrain.waters
    for piece in brinks:
        for a, b in piece.sides():
            yield from (stepped(b, bearing(a, b), 0.3, side) for side in (0.3, -0.3))
    for deck in terrain.decks if not level else ():
        yield from (between(corner, deck.middle, 0.1) for corner in deck.outline)


def _links(terrain: Terrain, piece: Piece, radius: float) -> Iterator[tuple[Spot, Link]]:
    def below(point: Point, level: float) -> Spot | None:
        lower = [each for each in terrain.levels_at(point) if each < level]
        return (*point, lower[-1]) if lower else None

    def both_ways(low: Spot | None, high: Spot, how: str) -> list[tuple[Spot, Link]]:
        return [(low, Link(high, how)), (high, Link(low, how))] if low else []

    top = piece.floors[-1]
    for foot, head in piece.ladders:
        for level in piece.floors if foot == head else (top,):
            yield from both_ways(below(foot, level), (*head, level), LADDER)
    for a, b in piece.sides() if top >= piece.height else ():
        steps, heading = ceil(dist(a, b) / EDGE_STEP), bearing(a, b)
        for n in range(steps):
            edge, off = between(a, b, (n + 0.5) / steps), radius + MARGIN
            brink = (*stepped(edge, heading, 0, off if piece.parapet else MARGIN), top)
            outside = stepped(edge, heading, 0, -off)
            if top not in terrain.levels_at(outside) and (ground := below(outside, top)):
                yield brink, Link(ground, LEAP)
                yield from both_ways(ground, brink, CLIMB) if piece.climbable else ()
