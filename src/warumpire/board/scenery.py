"""Pieces of scenery, as a map gives them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.shapes import Box, Point, Polygon, between, centre, contains, sides


class Form(Enum):
    BUILDING = auto()
    """Hollow, with doors and perhaps floors."""
    BLOCK = auto()
    """Solid."""
    LINE = auto()
    """A wall or a fence."""
    GATE = auto()
    """A line that opens and shuts."""
    GROUND = auto()
    WATER = auto()
    DECK = auto()
    """It carries figures over water."""


class Opening(NamedTuple):
    side: int
    """Which side of the outline it is in."""
    start: float
    end: float
    door: str = ""
    """A door's id. A window has none."""


class Ladder(NamedTuple):
    foot: Point
    top: Point
    """Inside a building the two are one point, and it is a stair to every floor."""


@dataclass(frozen=True, kw_only=True)
class Piece:
    id: str
    kind: str
    name: str
    form: Form
    outline: Polygon
    """Clockwise, or from end to end for a line."""
    height: float = 0
    floors: tuple[float, ...] = ()
    """Each height above the ground at which a figure can stand in it, or on it."""
    openings: tuple[Opening, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    parapet: bool = False
    climbable: bool = False
    difficult: bool = False
    screens: bool = False
    """Sight goes into it and out of it, but not through it."""
    shut: bool = False
    """Its doors are, at the start."""
    berths: tuple[Point, ...] = ()
    """Where else a boat can be rowed to."""

    @cached_property
    def box(self) -> Box:
        return Box.around(self.outline)

    @property
    def is_line(self) -> bool:
        return self.form in {Form.LINE, Form.GATE}

    @property
    def middle(self) -> Point:
        return centre(self.outline)

    def sides(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.outline) if self.is_line else sides(self.outline)

    def ends_of(self, opening: Opening) -> tuple[Point, Point]:
        a, b = list(self.sides())[opening.side]
        return between(a, b, opening.start), between(a, b, opening.end)

    def doors(self) -> dict[str, tuple[Point, Point]]:
        if self.form is Form.GATE:
            return {self.id: (self.outline[0], self.outline[-1])}
        return {each.door: self.ends_of(each) for each in self.openings if each.door}

    def holds(self, point: Point) -> bool:
        return self.box.holds(*point) and not self.is_line and contains(self.outline, point)

    def distance_to(self, base: Base) -> float:
        """As seen from above."""
        if self.is_line:
            return min(base.to_segment(a, b) for a, b in self.sides())
        return base.to_polygon(self.outline)

    def is_near(self, base: Base, reach: float) -> bool:
        close = self.box.meets(Box.around([base.at], base.extent + reach))
        return close and (self.holds(base.at) or base.reaches(self.sides(), reach))

    def at_berth(self, number: int) -> "Piece":
        """Berth 0 is where it starts."""
        if not number:
            return self
        (x, y), (from_x, from_y) = self.berths[number - 1], self.middle
        return replace(
            self, outline=tuple((a + x - from_x, b + y - from_y) for a, b in self.outline)
        )


@dataclass(frozen=True, eq=False)
class Layout:
    width: float
    depth: float
    pieces: tuple[Piece, ...]
    ground: str = "grass"
    night: bool = False
