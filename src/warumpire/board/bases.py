"""A figure's base, and how near it is to other things. Every distance is from edge to edge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import cos, dist, hypot, inf, radians, sin
from typing import Any, NamedTuple, TypeVar

from warumpire.board.shapes import (
    HAIR,
    Box,
    Point,
    Polygon,
    Spot,
    bearing,
    centre,
    contains,
    rectangle,
    sides,
    stepped,
    to_segment,
)

T = TypeVar("T")

TALL = 3.0
_DIAGONAL = 0.70711
TOUCH = 0.02
"""Bases this close are touching, and two that overlap by less are only touching."""


class Base(NamedTuple):
    x: float
    y: float
    z: float = 0
    facing: float = 0
    size: float = 2.5
    round: bool = False

    @property
    def at(self) -> Point:
        return self[:2]

    @property
    def spot(self) -> Spot:
        return self[:3]

    @property
    def radius(self) -> float:
        return self.size / 2

    @property
    def extent(self) -> float:
        """How far its furthest point is from its centre."""
        return self.size * (0.5 if self.round else _DIAGONAL)

    @property
    def corners(self) -> Polygon:
        return rectangle(self.at, self.size, self.size, self.facing)

    def placed(self, spot: Spot, facing: float | None = None) -> "Base":
        """Positions are kept to a hundredth of a millimetre, so that they save exactly."""
        turned = self[3] if facing is None else round(facing % 360, 2)
        facts = round(spot[0], 3), round(spot[1], 3), spot[2], turned, self[4], self[5]
        return tuple.__new__(Base, facts)

    def shrunk(self) -> "Base":
        return tuple.__new__(Base, (*self[:4], self[4] - TOUCH, self[5]))

    def local(self, point: Point) -> Point:
        """How far a point is to its right, and ahead of it."""
        dx, dy, angle = point[0] - self.x, point[1] - self.y, radians(self.facing)
        s, c = sin(angle), cos(angle)
        return dx * c + dy * s, dx * s - dy * c

    def to_point(self, point: Point) -> float:
        if self.round:
            return max(dist(self.at, point) - self.radius, 0)
        right, ahead = self.local(point)
        return hypot(max(abs(right) - self.radius, 0), max(abs(ahead) - self.radius, 0))

    def to_segment(self, a: Point, b: Point) -> float:
        half = self.size / 2
        if self.round:
            return max(to_segment(self[:2], a, b) - half, 0)
        if self.is_cut_by(a, b):
            return 0
        a, b, corners = self.local(a), self.local(b), product((half, -half), repeat=2)
        far = min(
            [hypot(max(abs(x) - half, 0), max(abs(y) - half, 0)) for x, y in (a, b)]
            + [to_segment((x, y), a, b) for x, y in corners]
        )
        return far if far > HAIR else 0

    def is_cut_by(self, a: Point, b: Point) -> bool:
        """Whether a segment touches it, which is quicker to tell than how far that is."""
        half = self.size / 2
        if self.round:
            return to_segment(self[:2], a, b) <= half
        (x, y), (u, v) = self.local(a), self.local(b)
        if min(x, u) > half or max(x, u) < -half or min(y, v) > half or max(y, v) < -half:
            return False
        return abs(x * v - y * u) <= half * (abs(u - x) + abs(v - y))

    def to_polygon(self, polygon: Polygon) -> float:
        if contains(polygon, self.at):
            return 0
        edges = [(to_segment(self.at, a, b), a, b) for a, b in sides(polygon)]
        nearest = min(edges)[0] + (self.extent - self.radius) + TOUCH
        return min(self.to_segment(a, b) for far, a, b in edges if far <= nearest)

    def reaches(self, lines: Iterable[tuple[Point, Point]], reach: float = 0) -> bool:
        """Whether any segment is within reach, which is quicker to tell than how far it is."""
        at, sure, possible = self[:2], self.radius + reach, self.extent + reach
        west, north, east, south = Box.about(at, at, possible)
        for a, b in lines:
            (x, y), (u, v) = a, b
            if x < west > u or x > east < u or y < north > v or y > south < v:
                continue
            far = to_segment(at, a, b)
            if far <= sure or (far <= possible and self.to_segment(a, b) <= reach):
                return True
        return False

    def is_partly_in(self, polygon: Polygon) -> bool:
        return contains(polygon, self.at) or self.reaches(sides(polygon))

    def is_within(self, polygon: Polygon) -> bool:
        """Wholly, though it may touch the rim."""
        return contains(polygon, self.at) and not self.shrunk().reaches(sides(polygon))


def plan_gap(one: Base, other: Base) -> float:
    """As seen from above."""
    if one.round or other.round:
        disc, rest = (one, other) if one.round else (other, one)
        return max(rest.to_point(disc[:2]) - disc.size / 2, 0)
    if hypot(one.x - other.x, one.y - other.y) <= (one.size + other.size) / 2:
        return 0
    return min(_to_corners(one, other), _to_corners(other, one))


def _to_corners(square: Base, other: Base) -> float:
    """From one square to the nearest corner of another, worked in the first one's own frame."""
    x, y = square.local(other[:2])
    turn, half, radius = radians(other.facing - square.facing), square.size / 2, other.size / 2
    c, s = cos(turn), sin(turn)
    u, v = radius * (c + s), radius * (c - s)
    least = inf
    for a, b in ((u, v), (-v, u), (-u, -v), (v, -u)):
        right, ahead = abs(x + a) - half, abs(y + b) - half
        far = hypot(right if right > 0 else 0, ahead if ahead > 0 else 0)
        least = far if far < least else least
    return least


@lru_cache(8192)
def gap(one: Base, other: Base) -> float:
    """With any difference in height. Bases that touch or overlap are no distance apart."""
    flat = plan_gap(*sorted((one, other)))
    return hypot(flat if flat > TOUCH else 0, one.z - other.z)


@lru_cache(8192)
def nearest_gap(ours: tuple[Base, ...], theirs: tuple[Base, ...]) -> float:
    """Between the closest pair of round bases, to a thousandth of a millimetre."""
    least = inf
    for x, y, _, _, size, _ in ours:
        for other in theirs:
            far = hypot(x - other[0], y - other[1]) - (size + other[4]) / 2
            if far < least:
                least = far
    return round(least, 4) if least > 0 else 0


def are_within(ours: Sequence[Base], theirs: Sequence[Base], reach: float) -> bool:
    """Whether their `nearest_gap` is no more than that, which one pair may be enough to tell."""
    most = reach + 0.001
    for x, y, _, _, size, _ in ours:
        for other in theirs:
            far = hypot(x - other[0], y - other[1]) - (size + other[4]) / 2
            if far <= most and round(far, 4) <= reach:
                return True
    return False


def round_gap(one: Base, other: Base) -> float:
    """The same for two, which are not worth remembering."""
    far = hypot(one[0] - other[0], one[1] - other[1]) - (one[4] + other[4]) / 2
    return round(far, 4) if far > 0 else 0


def is_within(one: Base, other: Base, limit: float) -> bool:
    """As seen from above. It is mostly told from their centres, without measuring."""
    apart, sizes = hypot(one[0] - other[0], one[1] - other[1]), one[4] + other[4]
    if apart > sizes * _DIAGONAL + limit:
        return False
    return apart <= sizes / 2 + limit or plan_gap(one, other) <= limit


def is_near(one: Base, other: Base, limit: float) -> bool:
    """On one level, and no more than `limit` apart."""
    return abs(one[2] - other[2]) < TALL and is_within(one, other, limit)


def overlap(one: Base, other: Base) -> bool:
    apart, sizes = hypot(one[0] - other[0], one[1] - other[1]), one[4] + other[4]
    if apart >= sizes * (0.5 if one.round and other.round else _DIAGONAL):
        return False
    (right, ahead), turn = one.local(other[:2]), radians(other.facing - one.facing)
    clear = (one.size + other.size * (abs(cos(turn)) + abs(sin(turn))) - TOUCH) / 2
    if abs(right) > clear or abs(ahead) > clear:  # it is wholly to one side, as in ranks or a fight
        return False
    return is_near(one.shrunk(), other.shrunk(), 0)


def is_clear(base: Base, others: Iterable[Base]) -> bool:
    x, y, _, _, size, _ = base
    for other in others:
        is_close = hypot(x - other[0], y - other[1]) < (size + other[4]) * _DIAGONAL
        if is_close and overlap(base, other):
            return False
    return True


def in_contact(one: Base, other: Base) -> bool:
    """Squares must meet along a whole side. A round base need only touch."""
    if one.z != other.z or not is_within(one, other, TOUCH):
        return False
    if one.round or other.round:
        return True
    askew = (one.facing - other.facing) % 90
    return min(askew, 90 - askew) < 0.1 and min(map(abs, one.local(other.at))) <= TOUCH


def squared_up(base: Base, enemy: Base) -> Iterator[Base]:
    """Each place where a base would face an enemy, in contact."""
    first = bearing(enemy.at, base.at)
    turns = (
        [first + n * 45 for n in range(8)]
        if enemy.round
        else [enemy.facing + n * 90 for n in range(4)]
    )
    for turn in turns:
        yield base.placed(
            (*stepped(enemy.at, turn, enemy.radius + base.radius), enemy.z), turn + 180
        )


def widest_link(bases: Sequence[T], between: Callable[[Any, Any], float] = plan_gap) -> float:
    """The widest gap in the tightest chain that joins them all, as seen from above."""
    loose, joined, widest = dict.fromkeys(range(1, len(bases)), inf), 0, 0.0
    while loose:
        last, link = bases[joined], inf
        for n, far in loose.items():
            if (direct := between(last, bases[n])) < far:
                loose[n] = far = direct
            if far < link:
                joined, link = n, far
        del loose[joined]
        widest = link if link > widest else widest
    return widest


def middle(bases: Iterable[Base]) -> Point:
    return centre([base[:2] for base in bases])


def spread(bases: Sequence[Base]) -> float:
    return max((plan_gap(*pair) for pair in combinations(bases, 2)), default=0)
