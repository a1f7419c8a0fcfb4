"""Where something is on a map, as a scenario file says it."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import dist
from typing import Any

from warumpire.board.shapes import Point, Polygon, area, blob, circle, clockwise, rectangle, ribbon
from warumpire.errors import UmpireError
from warumpire.lengths import CM
from warumpire.messages import Words, _, verbatim
from warumpire.rulings import Distance, Kind, ListOf, Number, fact
from warumpire.rulings.kinds import split_list
from warumpire.words import fold, quote

MOST_POINTS = 60


@dataclass(frozen=True)
class MapLength(Kind[float]):
    """A length, as centimetres."""

    def read(self, raw: object) -> float:
        return float(Distance(CM).read(raw).number(CM))

    def describe(self) -> Words:
        return Distance(CM).describe()


@dataclass(frozen=True)
class Pair(Kind[Point]):
    def read(self, raw: object) -> Point:
        items = split_list(raw)
        if len(items) != 2:
            raise UmpireError(_("{typed} is not two lengths, such as [30, 45].", typed=quote(raw)))
        return MEASURE.read(items[0]), MEASURE.read(items[1])

    def describe(self) -> Words:
        return _("two lengths, east then south")


MEASURE, PAIR = MapLength(), Pair()
POINTS = ListOf(PAIR, most=MOST_POINTS)


@dataclass(frozen=True, kw_only=True)
class Shape:
    at: Point | None = fact(PAIR, "Its centre, from the north-west corner", None)
    size: Point | None = fact(PAIR, "The width and depth of a rectangle there", None)
    oval: Point | None = fact(PAIR, "The width and depth of a rough oval there", None)
    radius: float | None = fact(MEASURE, "The radius of a circle there", None)
    angle: Fraction = fact(Number(-360, 360), "Degrees that it is turned clockwise", Fraction())
    points: tuple[Point, ...] = fact(POINTS, "The corners of any other shape", ())
    line: tuple[Point, ...] = fact(POINTS, "The course of a wall, or of a road or a river", ())
    width: float | None = fact(MEASURE, "The width of that road or river", None)

    def outline(self, usual_size: Point | None = None, corners: int = 10) -> Polygon:
        given = [
            name for name in ("size", "oval", "radius", "points", "line") if getattr(self, name)
        ]
        if len(given) > 1:
            raise UmpireError(_("give only one of {keys}.", keys=list(map(verbatim, given[:2]))))
        found = clockwise(self._outline(usual_size, corners))
        if len(found) < 3 or area(found) < 0.5:
            raise UmpireError(_("its shape has no area. Check its size, or its points."))
        return found

    def _outline(self, usual_size: Point | None, corners: int) -> Polygon:
        if self.points:
            return self.points
        if self.line:
            if not self.width:
                raise UmpireError(_("width: missing. A line needs one to cover any ground."))
            return ribbon(self.course(), self.width)
        size, angle = self.size or usual_size, float(self.angle)
        if self.at and self.radius:
            return circle(self.at, self.radius, corners)
        if self.at and self.oval:
            return blob(self.at, *self.oval, angle)
        if self.at and size:
            return rectangle(self.at, *size, angle)
        raise UmpireError(
            _("give `at` with a size, an oval or a radius; or `points`; or a `line`.")
        )

    def course(self) -> tuple[Point, ...]:
        if len(self.line) < 2 or any(dist(a, b) < 0.5 for a, b in pairwise(self.line)):
            raise UmpireError(_("line: give two points or more, each apart from the last."))
        return self.line


LENGTHS = {
    *("table", "at", "size", "oval", "radius", "points", "line", "width"),
    *("height", "floors", "ladders", "berths", "level", "jumpoffs"),
}
PLACED = ("piece", "area", "token", "side", "character")
ENTRIES = (*PLACED, "objective")


def in_unit(document: dict[str, Any], unit: str) -> dict[str, Any]:
    """A scenario, with a unit given to each length that has none."""

    def length(raw: object) -> object:
        if isinstance(raw, list):
            return [length(each) for each in raw]
        if isinstance(raw, str) and len(parts := split_list(raw)) > 1:
            return length(list(parts))
        is_bare = type(raw) in {int, float} or (isinstance(raw, str) and raw[-1:].isdigit())
        return f"{raw} {unit}" if is_bare else raw

    def within(raw: object) -> object:
        if isinstance(raw, list):
            return [within(each) for each in raw]
        return in_unit(raw, unit) if isinstance(raw, dict) else raw

    return {
        key: length(raw) if fold(key) in LENGTHS else within(raw) if key in PLACED else raw
        for key, raw in document.items()
    }
