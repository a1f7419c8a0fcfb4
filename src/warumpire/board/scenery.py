"""Pieces of scenery, as a map gives them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import NamedTuple

from warumpire.board.bases import TOUCH, Base
from warumpire.board.shapes import (
    Box,
    Point,
    Polygon,
    between,
    centre,
    contains,
    crossing,
    crossings,
    lengthwise,
    sides,
)
from warumpire.messages import stock_text

KERB, PARAPET, SHEER = 0.3, 2.0, 999.0


class Outline(Enum):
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


NORMAL, OBSTACLE, IMPASSABLE = "normal", "obstacle", "impassable"


class Passage(NamedTuple):
    """What a fieldwork is to each kind of mover. Riders go as troops on foot do."""

    foot: str = NORMAL
    wheeled: str = NORMAL
    tracked: str = NORMAL


@dataclass(frozen=True, kw_only=True)
class Piece:
    id: str
    kind: str
    name: str
    form: Outline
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
    broken: bool = False
    """A bridge with a breach across its middle."""
    cover: str = ""
    """What a fieldwork gives. Ground that has it shelters whoever stands there."""
    passage: Passage | None = None

    @cached_property
    def box(self) -> Box:
        return Box.around(self.outline)

    @cached_property
    def bounds(self) -> tuple[float, ...]:
        """A box, and then the centre and radius of a circle, each with a little to spare."""
        size = max(dist(self.middle, corner) for corner in self.outline)
        return *Box.around(self.outline, TOUCH), *self.middle, size + TOUCH

    @cached_property
    def is_line(self) -> bool:
        return self.form in {Outline.LINE, Outline.GATE}

    @cached_property
    def middle(self) -> Point:
        return centre(self.outline)

    @property
    def waist(self) -> tuple[Point, Point]:
        """A line across the middle of a rectangle, from one long side to the other."""
        (a, b), _, (c, d), _ = sides(lengthwise(self.outline))
        return between(a, b, 0.5), between(c, d, 0.5)

    def sides(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.outline) if self.is_line else sides(self.outline)

    def ends_of(self, opening: Opening) -> tuple[Point, Point]:
        a, b = list(self.sides())[opening.side]
        return between(a, b, opening.start), between(a, b, opening.end)

    def doors(self) -> dict[str, tuple[Point, Point]]:
        return self._doors

    @cached_property
    def _doors(self) -> dict[str, tuple[Point, Point]]:
        if self.form is Outline.GATE:
            return {self.id: (self.outline[0], self.outline[-1])}
        return {each.door: self.ends_of(each) for each in self.openings if each.door}

    def holds(self, point: Point) -> bool:
        (west, north, east, south), (x, y) = self.box, point
        is_near = west <= x <= east and north <= y <= south
        return is_near and not self.is_line and contains(self.outline, point)

    def distance_to(self, base: Base) -> float:
        """As seen from above."""
        if self.is_line:
            return min(base.to_segment(a, b) for a, b in self.sides())
        return base.to_polygon(self.outline)

    def is_near(self, base: Base, reach: float) -> bool:
        (west, north, east, south), far = self.box, base.extent + reach
        close = west - far <= base.x <= east + far and north - far <= base.y <= south + far
        return close and (self.holds(base[:2]) or base.reaches(self.sides(), reach))

    def is_met_by(self, a: Point, b: Point) -> bool:
        """Whether a straight walk crosses its line or its wall, or treads on it if it is flat."""
        if not self.box.meets(Box.about(a, b)):
            return False
        return bool(self.cuts(a, b)) or (self.form is not Outline.BUILDING and self.holds(a))

    def cuts(self, a: Point, b: Point) -> list[float]:
        """How far along a segment it meets each side that it does."""
        if self.is_line:
            return [at for c, d in self.sides() if (at := crossing(a, b, c, d)) is not None]
        return crossings(self.outline, a, b)

    def closed(self) -> "Piece":
        """As it is to a mover that can neither enter nor cross it."""
        if self.form in {Outline.GROUND, Outline.WATER, Outline.DECK}:
            return replace(
                self, form=Outline.GROUND if self.form is Outline.DECK else Outline.WATER
            )
        form = Outline.LINE if self.is_line else Outline.BLOCK
        return replace(self, form=form, height=SHEER, floors=(), openings=(), climbable=False)

    def at_berth(self, number: int) -> "Piece":
        """Berth 0 is where it starts."""
        if not number:
            return self
        (x, y), (from_x, from_y) = self.berths[number - 1], self.middle
        return replace(
            self, outline=tuple((a + x - from_x, b + y - from_y) for a, b in self.outline)
        )


def meeting(pieces: Iterable[Piece], box: Box) -> list[Piece]:
    """Those whose own boxes meet it."""
    west, north, east, south = box
    return [
        piece
        for piece in pieces
        if (b := piece.box)[0] <= east and west <= b[2] and b[1] <= south and north <= b[3]
    ]


def along(pieces: Iterable[Piece], a: Point, b: Point) -> Iterator[Piece]:
    """All that a segment touches, and perhaps some that it passes close by."""
    (x, y), (u, v) = a, b
    across, down, length = u - x, v - y, dist(a, b)
    for piece in pieces:
        west, north, east, south, middle_x, middle_y, size = piece.bounds
        if x < west > u or x > east < u or y < north > v or y > south < v:
            continue
        if abs((middle_x - x) * down - (middle_y - y) * across) <= size * length:
            yield piece


class Fieldwork(NamedTuple):
    """Something that is put on a map during a game. An outline of two points is a line."""

    id: str
    kind: str
    name: str
    outline: Polygon
    cover: str = ""
    passage: Passage = Passage()
    carries: bool = False
    """It takes figures over water."""

    def as_piece(self) -> Piece:
        """A line is as high as it must be to give its cover, or else to be in the way."""
        is_line = len(self.outline) == 2
        height = PARAPET if self.cover else KERB * (self.passage.foot != NORMAL)
        return Piece(
            id=self.id,
            kind=self.kind,
            name=self.name,
            form=Outline.LINE if is_line else Outline.DECK if self.carries else Outline.GROUND,
            outline=self.outline,
            height=height * is_line,
            cover=self.cover,
            passage=self.passage,
        )


@dataclass(frozen=True, eq=False)
class Layout:
    width: float
    depth: float
    pieces: tuple[Piece, ...]
    ground: str = "grass"
    night: bool = False

    @property
    def centre(self) -> Point:
        return self.width / 2, self.depth / 2

    @property
    def outline(self) -> Polygon:
        return (0, 0), (self.width, 0), (self.width, self.depth), (0, self.depth)

    def box(self, inset: float = 0) -> Box:
        return Box(inset, inset, self.width - inset, self.depth - inset)

    @cached_property
    def breaches(self) -> tuple[Fieldwork, ...]:
        """Nothing crosses the middle of a broken bridge."""
        shut = Passage(IMPASSABLE, IMPASSABLE, IMPASSABLE)
        return tuple(
            Fieldwork(
                f"{each.id}/breach",
                "breach",
                stock_text("broken {bridge}", bridge=each.name),
                each.waist,
                passage=shut,
            )
            for each in self.pieces
            if each.broken
        )
