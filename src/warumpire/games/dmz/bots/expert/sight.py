"""A rough look at the ground, a square at a time, which is remembered while nobody moves."""

from functools import lru_cache
from itertools import cycle
from math import dist

from warumpire.board.bases import Base
from warumpire.board.paths import PathPoint
from warumpire.board.shapes import Point, bearing, between, stepped
from warumpire.games.dmz.screen.country import MAN, Bases, Country, man_at

SQUARE = 4
FRONT, FLANK = 4, 5
"""Centimetres from a unit's middle to its front rank, and to either end of that."""
TRIED = (0, 2, 5, 9, 13, 17, 22, 27, 33, 39, 46, 54)
"""Which places a line of sight is tried from, counting from the nearest."""


def square_of(point: Point) -> Point:
    return (point[0] // SQUARE + 0.5) * SQUARE, (point[1] // SQUARE + 0.5) * SQUARE


@lru_cache(1 << 15)
def cover_around(country: Country, square: Point) -> float:
    """The share of a unit there that would be in cover."""
    (x, y), steps = square, (-SQUARE, 0, SQUARE)
    return sum(bool(_shelter(country, (x + a, y + b))) for a in steps for b in steps) / 9


@lru_cache(1 << 15)
def cover_at(country: Country, square: Point) -> str:
    """That of most of a unit there."""
    (x, y), steps = square, (-SQUARE, 0, SQUARE)
    levels = sorted(_shelter(country, (x + a, y + b)) for a in steps for b in steps)
    return country.covers[levels[len(levels) // 2]]


@lru_cache(1 << 15)
def _shelter(country: Country, square: Point) -> int:
    return country.overhead(man_at(square))


@lru_cache(1 << 15)
def can_stand(country: Country, square: Point) -> bool:
    return not country.terrain.objection(man_at(square))


@lru_cache(1 << 14)
def going(country: Country, start: Point, end: Point) -> tuple[bool, str] | None:
    """Whether it is heavy, and its worst obstacle. There is none if the way is barred."""
    terrain, steps = country.terrain, int(dist(start, end) / SQUARE) + 1
    is_wet = any(water.is_met_by(start, end) for water in terrain.waters) and not all(
        terrain.levels_at(between(start, end, n / steps)) for n in range(1, steps)
    )
    if is_wet or country.is_walled_off(start, end):
        return None
    return country.going([(PathPoint((*start, 0), 0), PathPoint((*end, 0), 0))])


class FieldOfFire:
    """What can be seen from some places, which are those of a unit's men or where it may deploy."""

    def __init__(self, country: Country, places: tuple[Point, ...], limit: float, smoke: Bases):
        self._country, self._places, self._limit, self._smoke = country, places, limit, smoke
        self._lines: dict[Point, tuple[float, Point] | None] = {}

    def line_to(self, square: Point) -> tuple[float, Point] | None:
        """To a unit whose middle is there: its range, and where it is seen from."""
        if square not in self._lines:
            self._lines[square] = self._look(square)
        return self._lines[square]

    def _look(self, square: Point) -> tuple[float, Point] | None:
        nearest = sorted(self._places, key=lambda at: dist(at, square))
        tried = [nearest[n] for n in TRIED if n < len(nearest)]
        for at, flank in zip((tried * 3)[: max(len(tried), 3)], cycle((0, FLANK, -FLANK))):
            far = dist(at, square)
            if (gap := max(far - FRONT - MAN.size, 1)) > self._limit:
                continue
            front = stepped(square, bearing(square, at), min(FRONT, far / 2), flank)
            unveiled = all(cloud.to_segment(at, front) for cloud in self._smoke)
            if unveiled and self._country.is_clear(_man(at), _man(front)):
                return gap, at
        return None


def _man(at: Point) -> Base:
    return Base(*at, size=MAN.size, round=True)


field_of_fire = lru_cache(256)(FieldOfFire)


@lru_cache(64)
def places_to_deploy(country: Country, sites: Bases, reach: float) -> tuple[Point, ...]:
    """Some of those in cover or, if there are few, of all."""
    near = [
        (at, cover)
        for at, cover in country.spots_near(sites, reach - MAN.size)
        if any(going(country, site.at, at) for site in sites if site.to_point(at) <= reach)
    ]
    covered = [at for at, cover in near if cover]
    places = covered if len(covered) > 8 else [at for at, _ in near]
    return tuple(places[:: len(places) // 60 + 1])
