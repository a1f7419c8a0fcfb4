"""Fitting cutouts on pages. One that is too large for a page is cut up, with lettered joins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import ceil, dist
from string import ascii_uppercase

from warumpire.board.shapes import Box, Point, Polygon, bearing, between, sides, spans, stepped
from warumpire.messages import (
    _,
)
from warumpire.paper.cutouts import COUNTER, CutLine, Cutout, Label

MOST_PAGES = 24
"""For one cutout."""
GAP = 3.0
HAIR = 0.01


@dataclass(frozen=True)
class Part:
    cutout: Cutout
    window: Box
    """How much of the cutout it shows."""
    at: Point = (0, 0)
    """Where the window's corner is on the page."""

    @property
    def size(self) -> Point:
        return _size(self.window)

    @property
    def is_counter(self) -> bool:
        return self.size == (COUNTER, COUNTER)


def _size(box: Box) -> Point:
    return box.east - box.west, box.south - box.north


def _tiling(cutout: Cutout, room: Point) -> tuple[int, int]:
    width, depth = _size(Box.around(cutout.outline))
    return max(ceil(width / room[0] - 1e-6), 1), max(ceil(depth / room[1] - 1e-6), 1)


def is_too_large(cutout: Cutout, room: Point) -> bool:
    across, down = _tiling(cutout, room)
    return across * down > MOST_PAGES


def nested(cutouts: Iterable[Cutout], room: Point) -> list[list[Part]]:
    """Each page's parts. The deepest go first, and the counters last, together."""
    letters = (f"{letter}{n or ''}" for n in count() for letter in ascii_uppercase)
    parts = [part for cutout in cutouts for part in _parts(cutout, room, letters)]
    parts.sort(key=lambda part: (part.is_counter, -round(part.size[1])))
    pages: list[list[Part]] = []
    spaces: list[tuple[int, Box]] = []
    for part in parts:
        width, depth = part.size
        fitting = (
            (page, space)
            for page, space in spaces
            if width <= _size(space)[0] + HAIR and depth <= _size(space)[1] + HAIR
            if page == len(pages) - 1 or not part.is_counter
        )
        if found := next(fitting, None):
            spaces.remove(found)
        else:
            found = len(pages), Box(0, 0, *room)
            pages.append([])
        page, (west, north, east, south) = found
        pages[page].append(replace(part, at=(west, north)))
        gap = 0 if part.is_counter else GAP  # counters share their cuts
        spaces.append((page, Box(west + width + gap, north, east, north + depth)))
        spaces.append((page, Box(west, north + depth + gap, east, south)))
        spaces.sort(key=lambda each: (each[0], each[1].north, each[1].west))
    return pages


def _parts(cutout: Cutout, room: Point, letters: Iterator[str]) -> list[Part]:
    whole, (across, down) = Box.around(cutout.outline), _tiling(cutout, room)
    if across == down == 1:
        return [Part(cutout, whole)]
    tiles, joins = [], list[CutLine | Label]()
    for row, column in product(range(down), range(across)):
        west, north = whole.west + column * room[0], whole.north + row * room[1]
        tiles.append(tile := Box(west, north, west + room[0], north + room[1]))
        edges = list(sides(_corners(tile)))
        for a, b in [edges[0]] * (row > 0) + [edges[3]] * (column > 0):
            for start, end in spans(cutout.outline, a, b):
                joins += _join(between(a, b, start), between(a, b, end), next(letters), cutout)
    joined = replace(cutout, marks=[*cutout.marks, *joins])
    insides = (_inside(cutout.outline, tile) for tile in tiles)
    return [Part(joined, Box.around(points)) for points in insides if points]


def _corners(box: Box) -> Polygon:
    west, north, east, south = box
    return (west, north), (east, north), (east, south), (west, south)


def _inside(outline: Polygon, tile: Box) -> Sequence[Point]:
    """The corners of what a tile holds of an outline."""
    return [point for point in outline if tile.holds(*point)] + [
        between(a, b, share)
        for a, b in sides(_corners(tile))
        for span in spans(outline, a, b)
        for share in span
    ]


def _join(a: Point, b: Point, letter: str, cutout: Cutout) -> Iterator[CutLine | Label]:
    def elbow_room(at: Point) -> float:
        labels = (mark for mark in cutout.marks if isinstance(mark, Label))
        return min([60, *(dist(at, label.at) for label in labels)])

    yield CutLine([a, b], "join")
    heading = bearing(a, b)
    middle = max((between(a, b, share) for share in (0.5, 0.25, 0.75)), key=elbow_room)
    for hand in (-3, 3):
        at = stepped(middle, heading, 0, hand)
        named = _("{cutout} · join {letter}", cutout=cutout.name, letter=letter)
        yield Label(at, [named if dist(a, b) > 80 else letter], 42, 7, heading % 180 - 90)
