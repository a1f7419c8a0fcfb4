"""Who can see whom. It depends on position alone, and is the same both ways."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from warumpire.board.bases import TALL, Base
from warumpire.board.crowd import Crowd
from warumpire.board.scenery import meeting
from warumpire.board.shapes import (
    HAIR,
    Box,
    Point,
    bearing,
    between,
    crossing,
    nearest_share,
    spans,
    stepped,
)
from warumpire.board.terrain import Barrier, Terrain

EYE, KNEE = 2.5, 0.5
SHOULDER = 0.8
"""Lines are tried between the centres, and between points this far out towards each side."""
HUGGING = 1.0
"""A figure this near to scenery is touching it, for cover."""


class SightLine(NamedTuple):
    a: Point
    b: Point
    from_height: float
    to_height: float

    def height_at(self, share: float) -> float:
        return self.from_height + (self.to_height - self.from_height) * share

    def meets(self, barrier: Barrier) -> bool:
        share = crossing(self.a, self.b, barrier.a, barrier.b)
        return share is not None and barrier.bottom <= self.height_at(share) < barrier.top - HAIR


def _lines(one: Base, other: Base, height: float = EYE) -> Iterator[SightLine]:
    a, b = one.at, other.at
    angle = bearing(a, b)
    for side in (0, SHOULDER, -SHOULDER) if a != b else (0,):
        ends = stepped(a, angle, 0, side * one.radius), stepped(b, angle, 0, side * other.radius)
        yield SightLine(*ends, one.z + EYE, other.z + height)


@lru_cache(4096)  # a step is run again for each answer, and asks the same again
def line_of_sight(
    terrain: Terrain, one: Base, other: Base, bystanders: Crowd | tuple[Base, ...]
) -> SightLine | None:
    """A clear line, if there is one."""
    if other < one:
        found = line_of_sight(terrain, other, one, bystanders)
        return found and SightLine(found.b, found.a, found.to_height, found.from_height)
    box = Box.about(one.at, other.at, max(one.radius, other.radius))
    walls = [barrier for barrier in terrain.barriers_in(box) if barrier.opaque]
    woods = [w for w in meeting(terrain.screens, box) if not (w.holds(one.at) or w.holds(other.at))]
    west, north, east, south = box
    near = [
        base
        for base in bystanders
        if west - base.size <= base.x <= east + base.size
        if north - base.size <= base.y <= south + base.size
    ]
    for line in _lines(one, other):
        hidden = (
            any(map(line.meets, walls))
            or any(_is_behind(line, base) for base in near)
            or any(
                min(map(line.height_at, span)) < wood.height
                for wood in woods
                for span in spans(wood.outline, line.a, line.b)
            )
            or _passes_a_floor(terrain, line)
        )
        if not hidden:
            return line
    return None


def _is_behind(line: SightLine, base: Base) -> bool:
    share = nearest_share(base.at, line.a, line.b)
    through = dist(base.at, between(line.a, line.b, share)) < base.radius - HAIR
    return through and base.z <= line.height_at(share) <= base.z + TALL


def _passes_a_floor(terrain: Terrain, line: SightLine) -> bool:
    low, high = sorted((line.from_height, line.to_height))
    return low < high and any(
        piece.holds(
            between(
                line.a, line.b, (level - line.from_height) / (line.to_height - line.from_height)
            )
        )
        for piece in (*terrain.platforms, *terrain.buildings)
        for level in (*piece.floors, piece.height)
        if low < level < high
    )


def has_cover(terrain: Terrain, viewer: Base, target: Base) -> bool:
    """It is in a wood, a trench or a building, or touches scenery that hides part of it."""
    if terrain.building_around(target):
        return True
    woods = (wood for wood in terrain.screens if wood.difficult and target.z < wood.height)
    if any(piece.holds(target.at) for piece in (*woods, *terrain.dugouts)):
        return True
    near = terrain.barriers_in(Box.about(target, target, target.extent + HUGGING))
    hugged = [each for each in near if each.solid and target.reaches([each[1:3]], HUGGING)]
    lines = [*_lines(viewer, target), *_lines(viewer, target, KNEE)] if hugged else []
    return any(line.meets(barrier) for barrier in hugged for line in lines)
