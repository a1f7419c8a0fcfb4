"""Markers, gauges and templates, drawn at true size. Every measure here is in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, radians
from typing import Literal, NamedTuple

from warumpire.board.shapes import Point, Polygon, circle, stepped
from warumpire.languages import say
from warumpire.lengths import MM, Length
from warumpire.messages import (
    Words,
    _,
    verbatim,
)
from warumpire.paper.blocks import Marked, Span

COUNTER, GAUGE = 18.0, 13.0
SHORTEST_NAMED = 20
"""A gauge shorter than this has its name on a handle."""
HANDLE = 25

Pen = Literal["cut", "rule", "faint", "join"]
Tint = Literal["none", "red", "amber", "blue", "green", "grey"]


@dataclass(frozen=True)
class CutLine:
    points: Sequence[Point]
    pen: Pen = "rule"


@dataclass(frozen=True)
class CutRing:
    at: Point
    radius: float
    tint: Tint


@dataclass(frozen=True)
class Label:
    at: Point
    """Its centre."""
    lines: Sequence[Marked]
    """The first is the largest."""
    room: float
    """The width that it is shrunk to fit."""
    size: float = 8
    """In points."""
    angle: float = 0


@dataclass(frozen=True)
class Cutout:
    name: Words
    outline: Polygon
    marks: Sequence[CutLine | CutRing | Label]
    """In the order that they are drawn."""


def _mm(length: Length) -> float:
    return float(length.number(MM))


def _box(width: float, depth: float) -> Polygon:
    return (0, 0), (width, 0), (width, depth), (0, depth)


def counters(number: int, name: Words, tint: Tint = "none", sign: str = "") -> list[Cutout]:
    """Square, so that a few straight cuts part them."""
    middle = (COUNTER / 2, COUNTER / 2)
    lines = [verbatim(word) for word in say(name).split(" ") if word]
    label = Label(middle, [sign, name], 11.5, 13) if sign else Label(middle, lines, 13)
    ring = CutRing(middle, COUNTER / 2 - 1.2, tint)
    return [Cutout(name, _box(COUNTER, COUNTER), [ring, label])] * number


def gauge(name: Words, length: Length, shown: Span) -> Cutout:
    """A stick of that length, with a tick at each of its units."""
    long, pitch = _mm(length), _mm(Length.of(1, length.unit))
    pitch = max(pitch, 10)
    ticks = [CutLine([(n * pitch, 0), (n * pitch, 2)]) for n in range(1, ceil(long / pitch))]
    if long >= SHORTEST_NAMED:
        label = Label((min(long / 2, 60), GAUGE / 2 + 0.7), [shown, name], long - 3, 10)
        return Cutout(name, _box(long, GAUGE), [*ticks, label])
    tip = _("{gauge}: the tip", gauge=name)
    label = Label((long + HANDLE / 2, GAUGE / 2), [shown, tip], HANDLE - 3, 10)
    end, neck = long + HANDLE, GAUGE / 2
    outline = ((0, 0), (end, 0), (end, GAUGE), (long, GAUGE), (long, neck), (0, neck))
    return Cutout(name, outline, [*ticks, CutLine([(long, 0), (long, neck)]), label])


def strip(name: Words, length: Length, lines: Sequence[Marked], depth: float = 16) -> Cutout:
    """A length of some work that stands on the table, with a hatched face to the enemy."""
    long = _mm(length)
    hatching = [CutLine([(x, 3), (x + 2, 0)], "faint") for x in range(0, int(long) - 1, 2)]
    label = Label((min(long / 2, 60), depth / 2 + 1.5), [name, *lines], max(long - 4, 1), 10)
    return Cutout(name, _box(long, depth), [*hatching, CutLine([(0, 3), (long, 3)]), label])


class FanBand(NamedTuple):
    up_to: Length
    shown: Marked
    """That distance."""
    lines: Sequence[Marked]


def fan(name: Words, degrees: float, bands: Sequence[FanBand]) -> Cutout:
    """An arc about the origin, clockwise from the east. Its bands are given nearest first."""
    reaches = [_mm(band.up_to) for band in bands]
    rim = _arc(reaches[-1], degrees)
    outline = circle((0, 0), reaches[-1], 360) if degrees >= 360 else ((0, 0), *rim)
    centre_line = CutLine([(0, 0), _polar(reaches[-1], degrees / 2)], "faint")
    marks: list[CutLine | Label] = [centre_line, *(CutLine(_arc(r, degrees)) for r in reaches[:-1])]
    for (near, far), band in zip(pairwise([0, *reaches]), bands, strict=True):
        marks += _band_labels(near, far, degrees, band)
    return Cutout(name, outline, marks)


def _band_labels(near: float, far: float, degrees: float, band: FanBand) -> Iterator[Label]:
    """A wide band is named on each side of the centre line, so that each page of it has a name."""
    middle = near + (far - near) * (0.5 if near else 0.6)
    across = radians(degrees) * middle
    size = min(7 + (far - near) / 9, 18, (far - near) / 2)
    for share in (0.2, 0.8) if across > 180 else (0.5,):
        turn = degrees * share
        yield Label(_polar(middle, turn), band.lines, min(0.8 * across, 70), size, turn - 90)
        if band.shown:
            yield Label(_polar(far - 3.5, turn), [band.shown], 20, min(size, 11), turn - 90)


def _polar(radius: float, degrees: float) -> Point:
    return stepped((0, 0), 90 + degrees, radius)


def _arc(radius: float, degrees: float) -> list[Point]:
    steps = max(ceil(degrees), 1)
    return [_polar(radius, degrees * n / steps) for n in range(steps + 1)]
