"""Close-ups of the board, for a page or a file in which no script moves the labels apart."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from math import dist
from typing import NamedTuple

from markupsafe import Markup

from warumpire.board.bases import middle
from warumpire.board.scene import Model, Scene
from warumpire.board.shapes import Box, Point, bearing, stepped
from warumpire.languages import say
from warumpire.messages import Words
from warumpire.render.board import picture, picture_on_screen, target_labels, terrain_in
from warumpire.render.figures import TINTS, side_number
from warumpire.render.ground import along
from warumpire.render.svg import GOLD, INK, disc, label, polygon, polyline, tag

PLAYED, BETTER = "#ffb0a3", "#8dffb0"
LEAST_WIDTH, SHAPE = 54, 1.6
"""Of the part of the table that is shown: in centimetres, and against its depth."""
MARGIN = 11
LONGEST_NAME = 24


class Arrow(NamedTuple):
    to: Point
    label: Words
    colour: str


def _frame(scene: Scene, places: Sequence[Point]) -> Box:
    """With nothing to point at, it is the whole table."""
    layout = terrain_in(scene).layout
    box = Box.around(places or [(0, 0), (layout.width, layout.depth)], MARGIN * bool(places))
    width = max(box.east - box.west, SHAPE * (box.south - box.north), LEAST_WIDTH)
    width, depth = min(width, layout.width + 2), min(width / SHAPE, layout.depth + 2)
    west = min(max((box.west + box.east - width) / 2, -1), layout.width + 1 - width)
    north = min(max((box.north + box.south - depth) / 2, -1), layout.depth + 1 - depth)
    return Box(west, north, west + width, north + depth)


def _view(frame: Box) -> str:
    west, north, east, south = frame
    return f"{west:.1f} {north:.1f} {east - west:.1f} {south - north:.1f}"


def _unlabelled(scene: Scene, movers: Collection[str] = ()) -> Scene:
    models = (
        each._replace(
            badge="",
            tally="",
            marks=tuple(mark for mark in each.marks if mark not in {"general", "used", "active"}),
            trail=each.trail * (each.unit in movers),
        )
        for each in scene.models
    )
    return scene._replace(models=tuple(models))


class _Labels:
    """Each goes where it hides the least of the action, and no label before it."""

    def __init__(self, scene: Scene, frame: Box, size: float) -> None:
        self._frame, self._size = frame, size
        self._taken = [(Box.around([m.base.at], m.base.radius), 1) for m in scene.models]
        self._taken += [(Box.around([each.at[:2]], 3), 3) for each in scene.tokens]
        self._taken += [(Box(x - 7, y - 1, x + 7, y + 1), 3) for x, y in target_labels(scene)]
        lines = (along(each.by, each.on, size) for each in scene.attacks)
        self._taken += [(Box.around([at], size / 2), 1) for line in lines for at in line]

    def beside(self, places: Sequence[Point], text: Words, colour: str) -> Markup:
        name, (x, y) = say(text), places[len(places) // 2]
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        across, down = 0.31 * self._size * len(name) + 0.3, 0.7 * self._size

        def box_at(right: int, below: int) -> Box:
            west, north, east, south = self._frame
            at_x = min(max(x + right * self._size, west + across), east - across)
            at_y = min(max(y + below * self._size, north + down), south - down)
            return Box(at_x - across, at_y - down, at_x + across, at_y + down)

        def cost(box: Box) -> tuple[int, float]:
            hidden = sum(weight for other, weight in self._taken if _overlap(box, other))
            return hidden, min(dist(_centre(box), at) for at in places)

        best = min((box_at(*step) for step in product(range(-8, 9), range(-6, 7))), key=cost)
        self._taken.append((best, 100))
        return label(_centre(best), name, self._size, colour)


def _centre(box: Box) -> Point:
    return (box.west + box.east) / 2, (box.north + box.south) / 2


def _overlap(a: Box, b: Box) -> bool:
    return a.west < b.east and b.west < a.east and a.north < b.south and b.north < a.south


def decision(scene: Scene, title: Words, actor: Point | None, arrows: Sequence[Arrow]) -> Markup:
    """With an arrow for each way of making it."""
    frame = _frame(scene, [*filter(None, [actor]), *(each.to for each in arrows)])
    size = (frame.east - frame.west) / 24
    labels = _Labels(scene, frame, size)
    marks = [disc(actor, 2 * size, "none", stroke=GOLD, stroke_width=size / 6)] if actor else []
    marks += [_arrow(actor, each.to, each.colour, size) for each in arrows]
    marks += [labels.beside([each.to], each.label, each.colour) for each in arrows]
    return picture_on_screen(_unlabelled(scene), title, tag("g", *marks), _view(frame))


def action(
    scene: Scene, title: Words, under: str, names: Mapping[str, Words], fell: Sequence[Point]
) -> Markup:
    """Around its attacks, the places where figures `fell`, and the units that have `names`."""
    units: dict[tuple[Words, int], list[Model]] = {}
    for each in (each for each in scene.models if each.unit in names):
        units.setdefault((names[each.unit], side_number(scene, each.side)), []).append(each)
    ends = [at for each in scene.attacks for at in (each.by, each.on)]
    hearts = [middle([each.base for each in models]) for models in units.values()]
    frame = _frame(scene, [*ends, *hearts, *fell])
    size = (frame.east - frame.west) / 34
    labels = _Labels(scene, frame, size)
    marks = [*_lines_of_attack(scene, 1.5 * size)]
    marks += [
        labels.beside([each.base.at for each in models], name, TINTS[side])
        for (name, side), models in units.items()
    ]
    scene = _unlabelled(scene, names)._replace(fans=())
    return picture(scene, title, under, tag("g", *marks, ""), _view(frame))


def _lines_of_attack(scene: Scene, size: float) -> Iterator[Markup]:
    for _sort, by, on in scene.attacks:
        if dist(by, on) > 4 * size:
            way = bearing(by, on)
            yield _arrow(stepped(by, way, size), stepped(on, way, -size), GOLD, size)


def _arrow(start: Point | None, tip: Point, colour: str, size: float) -> Markup:
    rim = {"stroke": INK, "stroke_width": size / 10}
    if start is None or dist(start, tip) < size:
        return disc(tip, size / 2, colour, **rim)
    back = bearing(tip, start)
    shaft = start, stepped(tip, back, size * 0.8)
    head = [tip, stepped(tip, back - 25, size), stepped(tip, back + 25, size)]
    lines = polyline(shaft, INK, size / 2.6) + polyline(shaft, colour, size / 4.5)
    return lines + polygon(head, fill=colour, **rim)
