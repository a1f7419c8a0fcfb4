"""Points, segments and polygons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple

Point = tuple[float, float]
Spot = tuple[float, float, float]
Polygon = tuple[Point, ...]
Span = tuple[float, float]
"""Part of a segment, as fractions of its length."""

HAIR = 1e-6


class Box(NamedTuple):
    west: float
    north: float
    east: float
    south: float

    @classmethod
    def around(cls, points: Iterable[Sequence[float]], margin: float = 0) -> "Box":
        xs, ys, *_ = zip(*points, strict=False)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @classmethod
    def about(cls, a: Sequence[float], b: Sequence[float], margin: float = 0) -> "Box":
        """The same for two points, and quicker."""
        west, east = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
        north, south = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
        return tuple.__new__(cls, (west - margin, north - margin, east + margin, south + margin))

    def meets(self, other: "Box") -> bool:
        return (
            self[0] <= other[2]
            and other[0] <= self[2]
            and self[1] <= other[3]
            and other[1] <= self[3]
        )

    def holds(self, x: float, y: float) -> bool:
        return self[0] <= x <= self[2] and self[1] <= y <= self[3]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def last_that(holds: Callable[[float], bool], most: float, halvings: int) -> float:
    """The greatest share of a line, up to `most`, that will do."""
    if holds(most):
        return most
    least = 0.0
    for _ in range(halvings):
        half = (least + most) / 2
        least, most = (half, most) if holds(half) else (least, half)
    return least


def bearing(a: Point, b: Point) -> float:
    return degrees(atan2(b[0] - a[0], a[1] - b[1])) % 360


def off_centre(origin: Point, facing: float, point: Point) -> float:
    """How many degrees a point lies to either side of a facing, from 0 to 180."""
    return round(abs((bearing(origin, point) - facing + 180) % 360 - 180), 6)


def stepped(origin: Point, angle: float, ahead: float, right: float = 0) -> Point:
    turn = radians(angle)
    s, c = sin(turn), cos(turn)
    return origin[0] + ahead * s + right * c, origin[1] - ahead * c + right * s


def centre(points: Sequence[Point]) -> Point:
    xs = ys = 0.0
    for x, y in points:
        xs, ys = xs + x, ys + y
    return xs / len(points), ys / len(points)


def crossing(a: Point, b: Point, c: Point, d: Point) -> float | None:
    """How far along `ab` it meets `cd`. A touch counts, and running alongside does not."""
    (ax, ay), (cx, cy) = a, c
    ux, uy, vx, vy = b[0] - ax, b[1] - ay, d[0] - cx, d[1] - cy
    turn = ux * vy - uy * vx
    if -HAIR < turn < HAIR:
        return None
    wx, wy = cx - ax, cy - ay
    along, across = (wx * vy - wy * vx) / turn, (wx * uy - wy * ux) / turn
    return along if -HAIR <= along <= 1 + HAIR and -HAIR <= across <= 1 + HAIR else None


def nearest_share(p: Point, a: Point, b: Point) -> float:
    ux, uy = b[0] - a[0], b[1] - a[1]
    share = ((p[0] - a[0]) * ux + (p[1] - a[1]) * uy) / (ux * ux + uy * uy or 1)
    return 0 if share < 0 else 1 if share > 1 else share


def to_segment(p: Point, a: Point, b: Point) -> float:
    ux, uy, wx, wy = b[0] - a[0], b[1] - a[1], p[0] - a[0], p[1] - a[1]
    share = (wx * ux + wy * uy) / (ux * ux + uy * uy or 1)
    share = 0 if share < 0 else 1 if share > 1 else share
    return hypot(ux * share - wx, uy * share - wy)


def segment_gap(a: Point, b: Point, c: Point, d: Point) -> float:
    if crossing(a, b, c, d) is not None:
        return 0
    return min(to_segment(a, c, d), to_segment(b, c, d), to_segment(c, a, b), to_segment(d, a, b))


def sides(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return pairwise((*polygon, polygon[0]))


def contains(polygon: Polygon, point: Point) -> bool:
    (x, y), (ax, ay), inside = point, polygon[-1], False
    for bx, by in polygon:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def crossings(polygon: Polygon, a: Point, b: Point) -> list[float]:
    """Where `ab` meets its rim. A side that lies wholly to one hand is passed over quickly."""
    (x, y), ux, uy, found = a, b[0] - a[0], b[1] - a[1], []
    c, level = polygon[-1], x * uy - y * ux
    before = c[0] * uy - c[1] * ux - level
    for d in polygon:
        after = d[0] * uy - d[1] * ux - level
        if before * after <= 1 and (at := crossing(a, b, c, d)) is not None:
            found.append(at)
        c, before = d, after
    return found


def spans(polygon: Polygon, a: Point, b: Point) -> list[Span]:
    """The parts of `ab` that are inside."""
    cuts = crossings(polygon, a, b)
    if not cuts:
        return [(0, 1)] * contains(polygon, between(a, b, 0.5))
    (x, y), across, down = a, b[0] - a[0], b[1] - a[1]
    found, start = [], 0.0
    for end in (*sorted(cuts), 1.0):
        half = (start + end) / 2
        if end - start > HAIR and contains(polygon, (x + across * half, y + down * half)):
            found.append((start, end))
        start = end
    return found


def covered(parts: Iterable[Span]) -> float:
    """How much of a segment some spans cover between them."""
    total = reached = 0.0
    for start, end in sorted(parts):
        if end > reached:
            total, reached = total + (end - (start if start > reached else reached)), end
    return total


def area(polygon: Polygon) -> float:
    """It is positive if the corners run clockwise."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in sides(polygon)) / 2


def clockwise(polygon: Polygon) -> Polygon:
    return polygon if area(polygon) > 0 else polygon[::-1]


def rectangle(at: Point, width: float, depth: float, angle: float = 0) -> Polygon:
    """Its sides run north, east, south and west, before it is turned."""
    corners = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    return tuple(
        stepped(at, angle, ahead * depth / 2, right * width / 2) for ahead, right in corners
    )


def lengthwise(corners: Polygon) -> Polygon:
    """The same four corners, beginning with a long side."""
    longer_first = dist(*corners[:2]) >= dist(*corners[1:3]) - 0.01
    return corners if longer_first else (*corners[1:], corners[0])


def blob(at: Point, width: float, depth: float, angle: float = 0, rough: float = 0.1) -> Polygon:
    """An oval with an uneven rim, which is always the same in the same place."""
    points = []
    for n in range(corners := 10 if max(width, depth) > 6 else 8):
        turn, swell = radians(360 * n / corners), 1 + rough * sin(n * 2.4 + at[0] + 3 * at[1])
        points.append(
            stepped(at, angle, cos(turn) * swell * depth / 2, sin(turn) * swell * width / 2)
        )
    return tuple(points)


def ribbon(line: Sequence[Point], width: float) -> Polygon:
    """The ground within half a width of a line that has no sharp bend."""
    left, right = [], []
    for n, point in enumerate(line):
        before, after = line[max(n - 1, 0)], line[min(n + 1, len(line) - 1)]
        ahead = [(1 / (dist(a, b) or 1), a, b) for a, b in ((before, point), (point, after))]
        x, y = (sum(k * (b[axis] - a[axis]) for k, a, b in ahead) for axis in (0, 1))
        angle = bearing((0, 0), (x, y))
        left.append(stepped(point, angle, 0, -width / 2))
        right.append(stepped(point, angle, 0, width / 2))
    return (*left, *reversed(right))


def circle(at: Point, radius: float, corners: int) -> Polygon:
    return tuple(stepped(at, 360 * n / corners, radius) for n in range(corners))
