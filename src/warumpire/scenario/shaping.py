"""Drawing, moving, turning and resizing what is on a map. It all keeps to a grid, and the table."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import dist
from typing import NamedTuple

from warumpire.board.scenery import Outline
from warumpire.board.shapes import Box, Point, bearing, between, rectangle, sides, stepped
from warumpire.errors import UmpireError
from warumpire.lengths import CM, INCH, Length
from warumpire.messages import _
from warumpire.scenario.drafts import AREA, PIECE, Entry, Pick, ScenarioDraft
from warumpire.scenario.pieces import SORTS

RECTANGLE, OVAL, CIRCLE, OUTLINE, STRIP, LINE = SHAPES = (
    "rectangle", "oval", "circle", "outline", "strip", "line",
)  # fmt: skip
POINT_LISTS = ("points", "line", "ladders", "berths", "jump_offs")
GRID = {CM: Length.of(0.5, CM).cm, INCH: Length.of(0.25, INCH).cm}
TURN_STEP = 5
PATCH, BOULDER, STRIP_WIDTH = (16, 12), (6, 5), 5
"""The sizes of a flat piece, a solid one and a road, where the kind has no usual one."""

_BOXES = ("size", "oval")
_CARRIED = ("points", "line", "ladders", "jump_offs")
"""Berths are places to go to, and stay where they are."""


def shapes_for(kind: str) -> tuple[str, ...]:
    """The likeliest is first. An area has no kind."""
    if kind not in SORTS:
        return RECTANGLE, CIRCLE, OUTLINE
    sort = SORTS[kind]
    if sort.form in {Outline.LINE, Outline.GATE}:
        return (LINE,)
    if sort.size or kind == "bridge":
        return (RECTANGLE,)
    is_wild = sort.screens or kind in {"rock", "rough", "sand"}
    first = STRIP if kind in {"road", "water"} else OVAL if is_wild else RECTANGLE
    return tuple(dict.fromkeys((first, RECTANGLE, OVAL, OUTLINE, STRIP)))


def drawn(draft: ScenarioDraft, kind: str, shape: str, points: Sequence[Point]) -> Entry:
    """A box is drawn from corner to corner, or with one point at its usual size."""
    course = tuple(snapped(draft, point) for point in points)
    if shape in {OUTLINE, STRIP, LINE}:
        width = {"width": _length(draft, STRIP_WIDTH)} if shape == STRIP else {}
        return {"points" if shape == OUTLINE else "line": course} | width
    first, last, sort = course[0], course[-1], SORTS.get(kind)
    if shape == CIRCLE:
        return {"at": first, "radius": _length(draft, dist(first, last) or PATCH[0] / 2)}
    if first == last and sort and sort.size:
        return {"at": first}
    usual = BOULDER if sort and sort.form is Outline.BLOCK else PATCH
    size = usual if first == last else (abs(last[0] - first[0]), abs(last[1] - first[1]))
    box = "oval" if shape == OVAL else "size"
    return {"at": _tidy(draft, between(first, last, 0.5)), box: _lengths(draft, size)}


def box_of(entry: Entry) -> tuple[str, Point] | None:
    """The key and the size of a rectangle or an oval, even one of its kind's usual size."""
    if key := next((key for key in _BOXES if key in entry), None):
        return key, entry[key]
    usual = SORTS[entry["kind"]].size if entry.get("kind") in SORTS else None
    return ("size", usual) if usual and not {"radius", "points", "line"} & set(entry) else None


def snapped(draft: ScenarioDraft, point: Point) -> Point:
    return _tidy(draft, (_on_grid(draft, point[0]), _on_grid(draft, point[1])))


def _on_grid(draft: ScenarioDraft, length: float) -> float:
    return round(length / GRID[draft.unit]) * GRID[draft.unit]


def _length(draft: ScenarioDraft, length: float) -> float:
    return _rounded(draft, max(_on_grid(draft, length), GRID[draft.unit]))


def _lengths(draft: ScenarioDraft, size: Point) -> Point:
    return _length(draft, size[0]), _length(draft, size[1])


def _rounded(draft: ScenarioDraft, length: float) -> float:
    in_unit = length * CM.nanometres / draft.unit.nanometres
    return Length.of(round(in_unit, 2 if draft.unit == CM else 3), draft.unit).cm


def _tidy(draft: ScenarioDraft, point: Point) -> Point:
    x, y = (
        min(_rounded(draft, max(n, 0)), most) for n, most in zip(point, draft.table, strict=True)
    )
    return x, y


def _anchors(entry: Entry) -> list[Point]:
    own = [point for key in _CARRIED if key != "ladders" for point in entry.get(key, ())]
    if not (own or "at" in entry):
        raise UmpireError(_("That is not on the map."))
    return own or [entry["at"]]


def middle_of(entry: Entry) -> Point:
    west, north, east, south = Box.around(_anchors(entry))
    return (west + east) / 2, (north + south) / 2


def _carry(draft: ScenarioDraft, entry: Entry, to: Callable[[Point], Point]) -> None:
    if "at" in entry:
        entry["at"] = _tidy(draft, to(entry["at"]))
    for key in _CARRIED:
        if key in entry:
            entry[key] = tuple(_tidy(draft, to(point)) for point in entry[key])


def move(draft: ScenarioDraft, entry: Entry, by: Point) -> None:
    """It stops at the table's edge, and keeps its shape."""
    west, north, east, south = Box.around(_anchors(entry))
    right = max(min(_on_grid(draft, by[0]), draft.table[0] - east), -west)
    down = max(min(_on_grid(draft, by[1]), draft.table[1] - south), -north)
    _carry(draft, entry, lambda point: (point[0] + right, point[1] + down))


def turn(draft: ScenarioDraft, entry: Entry, degrees: float) -> None:
    middle = middle_of(entry)
    if box_of(entry):
        entry["angle"] = (entry.get("angle", 0) + Fraction(round(degrees)) + 180) % 360 - 180
    _carry(draft, entry, lambda p: stepped(middle, bearing(middle, p) + degrees, dist(middle, p)))


def scale(draft: ScenarioDraft, entry: Entry, factor: float) -> None:
    def scaled(length: float) -> float:
        step = max(abs(length * (factor - 1)), GRID[draft.unit])
        return _length(draft, length + (step if factor > 1 else -step))

    middle = middle_of(entry)
    if box := box_of(entry):
        entry[box[0]] = tuple(map(scaled, box[1]))
    if "radius" in entry:
        entry["radius"] = scaled(entry["radius"])
    _carry(draft, entry, lambda point: between(middle, point, factor))


class Handle(NamedTuple):
    """Something to drag."""

    does: str
    """`move`, `turn`, `corner`, `radius`, `split`, or the key of a list of points."""
    at: Point
    number: int = 0

    @property
    def id(self) -> str:
        return f"{self.does}.{self.number}"


def handles(draft: ScenarioDraft, pick: Pick) -> Iterator[Handle]:
    entry, outline = draft[pick], draft.outline_of(pick)
    for key in POINT_LISTS:
        yield from (Handle(key, at, n) for n, at in enumerate(entry.get(key, ())))
    if "at" in entry:
        yield Handle("move", entry["at"])
    if pick.sort not in {PIECE, AREA}:
        return
    middle, angle = middle_of(entry), float(entry.get("angle", 0))
    if "radius" in entry:
        yield Handle("radius", stepped(middle, 90, entry["radius"]))
    elif box := box_of(entry):
        corners = rectangle(middle, *box[1], angle)
        yield from (Handle("corner", at, n) for n, at in enumerate(corners))
        yield Handle("turn", stepped(middle, angle, box[1][1] / 2 + 4))
    else:
        legs = sides(entry["points"]) if "points" in entry else pairwise(entry["line"])
        if entry.get("kind") != "gate":
            yield from (Handle("split", between(*leg, 0.5), n) for n, leg in enumerate(legs))
        north, south = Box.around(outline)[1::2]
        yield Handle(
            "turn", (middle[0], north - 4 if north > 4 else min(south + 4, draft.table[1]))
        )


def drag(draft: ScenarioDraft, entry: Entry, handle: Handle, to: Point) -> None:
    does, at, number = handle
    if does == "move":
        move(draft, entry, (to[0] - at[0], to[1] - at[1]))
    elif does == "turn":
        middle = middle_of(entry)
        turn(
            draft, entry, round((bearing(middle, to) - bearing(middle, at)) / TURN_STEP) * TURN_STEP
        )
    elif does == "radius":
        entry["radius"] = _length(draft, dist(entry["at"], to))
    elif does == "corner":
        _stretch(draft, entry, number, to)
    else:
        key = does if does != "split" else "points" if "points" in entry else "line"
        points = entry[key]
        before = points[: number + (does == "split")]
        entry[key] = (*before, snapped(draft, to), *points[number + 1 :])


def _stretch(draft: ScenarioDraft, entry: Entry, corner: int, to: Point) -> None:
    """The opposite corner stays where it is."""
    box, angle = box_of(entry), float(entry.get("angle", 0))
    assert box
    fixed = rectangle(entry["at"], *box[1], angle)[(corner + 2) % 4]
    right, down = stepped((0, 0), bearing(fixed, to) - angle, dist(fixed, to))
    width, depth = entry[box[0]] = _lengths(draft, (abs(right), abs(down)))
    ahead, across = depth / (2 if down < 0 else -2), width / (2 if right > 0 else -2)
    entry["at"] = _tidy(draft, stepped(fixed, angle, ahead, across))
