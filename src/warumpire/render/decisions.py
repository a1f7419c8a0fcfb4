"""A close-up of one decision, with an arrow for each way of making it."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from markupsafe import Markup

from warumpire.board.scene import Scene
from warumpire.board.shapes import Box, Point, bearing, stepped
from warumpire.messages import Words
from warumpire.render.board import picture, terrain_in
from warumpire.render.svg import GOLD, INK, disc, label, polygon, polyline, tag

PLAYED, BETTER = "#ffb0a3", "#8dffb0"
LEAST_WIDTH, SHAPE = 54, 1.6
"""Of the part of the table that is shown: in centimetres, and against its depth."""


class Arrow(NamedTuple):
    to: Point
    label: Words
    colour: str


def close_up(scene: Scene, title: str, actor: Point | None, arrows: Sequence[Arrow]) -> Markup:
    """With nothing to point at, it is the whole table."""
    layout = terrain_in(scene).layout
    places = [*filter(None, [actor]), *(each.to for each in arrows)]
    box = Box.around(places or [(0, 0), (layout.width, layout.depth)], 11 * bool(places))
    width = max(box.east - box.west, SHAPE * (box.south - box.north), LEAST_WIDTH)
    west = _start(box.west, box.east, width, layout.width)
    north = _start(box.north, box.south, width / SHAPE, layout.depth)
    size = width / 24
    marks = [disc(actor, 2 * size, "none", stroke=GOLD, stroke_width=size / 6)] if actor else []
    marks += [_arrow(actor, each, size) for each in arrows]
    for each in arrows:  # each label goes on the side that is away from the other
        is_lower = any((each.to[1], each.colour) > (o.to[1], o.colour) for o in arrows)
        x, y = stepped(each.to, 180 * is_lower, 1.5 * size)
        at = min(max(x, west + 2 * size), west + width - 2 * size), max(y, north + size)
        marks.append(label(at, each.label, size, each.colour))
    view = f"{west:.1f} {north:.1f} {width:.1f} {width / SHAPE:.1f}"
    return picture(scene, title, on_screen=True, over=tag("g", *marks), view=view)


def _start(low: float, high: float, shown: float, table: float) -> float:
    if shown > table:
        return (table - shown) / 2
    return min(max((low + high - shown) / 2, -1), table + 1 - shown)


def _arrow(start: Point | None, arrow: Arrow, size: float) -> Markup:
    tip, rim = arrow.to, {"stroke": INK, "stroke_width": size / 10}
    if start is None or dist(start, tip) < size:
        return disc(tip, size / 2, arrow.colour, **rim)
    back = bearing(tip, start)
    shaft = start, stepped(tip, back, size * 0.8)
    head = [tip, stepped(tip, back - 25, size), stepped(tip, back + 25, size)]
    lines = polyline(shaft, INK, size / 2.6) + polyline(shaft, arrow.colour, size / 4.5)
    return lines + polygon(head, fill=arrow.colour, **rim)
