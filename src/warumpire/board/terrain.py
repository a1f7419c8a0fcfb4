"""A layout as it stands now: what blocks the way, and where a figure can stand."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from warumpire.board.bases import TALL, TOUCH, Base
from warumpire.board.scenery import IMPASSABLE, Fieldwork, Layout, Outline, Piece, meeting
from warumpire.board.shapes import Box, Point, between, to_segment
from warumpire.messages import Words, _

DOOR_HEIGHT = 3.5
PARAPET_HEIGHT = 1.5
CELL = 6
_WALLED = Outline.BUILDING, Outline.BLOCK, Outline.LINE
OFF_THE_TABLE = _("That is off the table.")


def in_the_way(piece: Piece) -> Words:
    return _("The {piece} is in the way.", piece=piece.name)


class Barrier(NamedTuple):
    """An upright face with no thickness."""

    box: Box
    a: Point
    b: Point
    bottom: float
    top: float
    piece: Piece
    solid: bool = True
    """It stops figures. An open doorway stops only those that cannot go indoors."""
    opaque: bool = True

    def is_at(self, level: float) -> bool:
        return self.bottom < level + TALL and self.top > level


Walls = tuple[tuple[float, ...], list[Barrier]]
"""One piece's `bounds` and barriers."""


class TerrainChanges(NamedTuple):
    gone: frozenset[str] = frozenset()
    toggled: frozenset[str] = frozenset()
    """Doors that are not as they started."""
    berths: frozenset[tuple[str, int]] = frozenset()
    built: tuple[Fieldwork, ...] = ()
    barred: frozenset[str] = frozenset()
    """Pieces that are closed to the mover whose terrain this is."""


class Terrain:
    def __init__(self, layout: Layout, changes: TerrainChanges) -> None:
        berths = dict(changes.berths)
        self.layout, self._changes = layout, changes
        mapped = (p.at_berth(berths.get(p.id, 0)) for p in layout.pieces)
        self.pieces = {
            piece.id: piece.closed() if piece.id in changes.barred else piece
            for piece in (*mapped, *map(Fieldwork.as_piece, changes.built))
            if piece.id not in changes.gone
        }
        pieces = self.pieces.values()
        self.shut = {d for p in pieces for d in p.doors() if p.shut != (d in changes.toggled)}
        faces = (list(self._barriers(piece)) for piece in pieces)
        self._walls = [(own[0].piece.bounds, own) for own in faces if own]
        self.barriers = [barrier for _, own in self._walls for barrier in own]
        self._in_cell = cache(self._barriers_from)
        self._other_levels = cache(self._with_other_levels)
        self.platforms = [piece for piece in pieces if piece.floors]
        self.waters, self.decks, self.blocks, self.buildings = (
            [piece for piece in pieces if piece.form is form]
            for form in (Outline.WATER, Outline.DECK, Outline.BLOCK, Outline.BUILDING)
        )
        self.difficult = [piece for piece in pieces if piece.difficult]
        self.screens = [piece for piece in pieces if piece.screens]
        self.dugouts = [piece for piece in pieces if piece.cover and not piece.is_line]

    def closed_to(self, barred: frozenset[str]) -> "Terrain":
        changes = self._changes._replace(barred=self._changes.barred | barred)
        return terrain_of(self.layout, changes) if barred else self

    @cached_property
    def on_foot(self) -> "Terrain":
        stops = (p.id for p in self.pieces.values() if p.passage and p.passage.foot == IMPASSABLE)
        return self.closed_to(frozenset(stops))

    def _barriers(self, piece: Piece) -> Iterator[Barrier]:
        def face(a: Point, b: Point, bottom: float, top: float, **kind: bool) -> Barrier:
            return Barrier(Box.about(a, b), a, b, bottom, top, piece, **kind)

        walled = piece.form in _WALLED or piece.id in self.shut
        for side, (a, b) in enumerate(piece.sides() if walled else ()):
            reached = a
            for opening in sorted(each for each in piece.openings if each.side == side):
                start, end = between(a, b, opening.start), between(a, b, opening.end)
                yield face(reached, start, 0, piece.height)
                if opening.door:
                    shut = opening.door in self.shut
                    yield face(start, end, 0, DOOR_HEIGHT, solid=shut, opaque=shut)
                    yield face(start, end, DOOR_HEIGHT, max(piece.height, DOOR_HEIGHT))
                else:
                    yield face(start, end, 0, piece.height, opaque=False)
                reached = end
            yield face(reached, b, 0, piece.height)
            if piece.parapet:
                yield face(a, b, piece.height, piece.height + PARAPET_HEIGHT)

    def walls_in(self, box: Box) -> list[Walls]:
        west, north, east, south = box
        return [
            each
            for each in self._walls
            if (b := each[0])[0] <= east and west <= b[2] and b[1] <= south and north <= b[3]
        ]

    def barriers_in(self, box: Box) -> list[Barrier]:
        west, north, east, south = box
        if east - west <= CELL and south - north <= CELL:
            near = self._in_cell(west // CELL, north // CELL)
        else:
            near = [each for _, own in self.walls_in(box) for each in own]
        return near and [
            each
            for each in near
            if (b := each[0])[0] <= east and west <= b[2] and b[1] <= south and north <= b[3]
        ]

    def _barriers_from(self, column: float, row: float) -> list[Barrier]:
        """All that a small box could meet, if its north-west corner is in this cell."""
        west, north = column * CELL, row * CELL
        return self.barriers_in(Box(west, north, west + 2 * CELL, north + 2 * CELL))

    def _with_other_levels(self, column: float, row: float) -> list[Piece]:
        cell = Box(column * CELL, row * CELL, (column + 1) * CELL, (row + 1) * CELL)
        return meeting((*self.platforms, *self.waters, *self.blocks), cell)

    def levels_at(self, point: Point) -> list[float]:
        """Each height at which there is something to stand on, from the lowest."""
        for piece in self._other_levels(point[0] // CELL, point[1] // CELL):
            if piece.holds(point):
                break
        else:
            return [0]
        over = [piece for piece in self.platforms if piece.holds(point)]
        levels = {level for piece in over for level in piece.floors}
        wet = any(w.holds(point) for w in self.waters) and not any(
            d.holds(point) for d in self.decks
        )
        levels |= set() if wet else {0}
        filled = max((block.height for block in self.blocks if block.holds(point)), default=0)
        return sorted(level for level in levels if level >= filled)

    def building_around(self, base: Base) -> Piece | None:
        """One that it is inside, and not on top of."""
        return next((b for b in self.buildings if base.z < b.height and b.holds(base.at)), None)

    def is_on_table(self, base: Base) -> bool:
        width, depth, reach = self.layout.width, self.layout.depth, base.extent
        if reach <= base.x <= width - reach and reach <= base.y <= depth - reach:
            return True
        turn = 0 if base.round else radians(base.facing)
        reach = base.radius * (abs(sin(turn)) + abs(cos(turn)))
        return min(base.x, base.y, width - base.x, depth - base.y) - reach >= -TOUCH

    def wall_under(self, base: Base) -> Piece | None:
        at, extent = base[:2], base.extent
        for barrier in self.barriers_in(Box.about(at, at, extent)):
            near = barrier.solid and barrier.is_at(base.z)
            if (
                near
                and to_segment(at, barrier.a, barrier.b) < extent
                and base.shrunk().is_cut_by(barrier.a, barrier.b)
            ):
                return barrier.piece
        return None

    def objection(self, base: Base, indoors: bool = True) -> Words:
        """Why a base cannot stand there, if it cannot. Its centre needs support, and no more."""
        if not self.is_on_table(base):
            return OFF_THE_TABLE
        if wall := self.wall_under(base):
            return in_the_way(wall)
        if base.z not in self.levels_at(base[:2]):
            return _("There is nothing to stand on there.")
        if not indoors and (base.z or self.building_around(base)):
            return _("It cannot climb, or go indoors.")
        return ""


@lru_cache(256)
def terrain_of(layout: Layout, changes: TerrainChanges = TerrainChanges()) -> Terrain:  # noqa: B008
    return Terrain(layout, changes)
