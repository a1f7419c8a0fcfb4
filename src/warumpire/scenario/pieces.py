"""The kinds of scenery that a scenario can use, and reading a piece of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import NamedTuple

from warumpire.board.bases import TALL
from warumpire.board.scenery import Ladder, Opening, Outline, Piece
from warumpire.board.shapes import (
    Point,
    Polygon,
    bearing,
    between,
    centre,
    nearest_share,
    sides,
    stepped,
    to_segment,
)
from warumpire.board.terrain import DOOR_HEIGHT
from warumpire.errors import UmpireError
from warumpire.messages import _, _p, capital, stock_text, term
from warumpire.rulings import YES_NO, ListOf, OneOf, Text, Whole, fact, one_of
from warumpire.rulings.kinds import Choice
from warumpire.scenario.shapes import MEASURE, POINTS, Shape

DOOR, WINDOW, JAMB = 4.5, 3.0, 0.5
LADDER_REACH = 1.9
"""From a wall to where a figure stands at either end of its ladder."""
MOST_STRUCTURE = 200
COMPASS = ("north", "east", "south", "west")


class Sort(NamedTuple):
    """What a kind of piece is, unless the file says otherwise."""

    name: str
    form: Outline
    counts_as: str
    """In a scenario's minimum."""
    height: float = 0
    size: Point | None = None
    roof: bool = False
    parapet: bool = False
    difficult: bool = False
    screens: bool = False
    cover: str = ""


_SORTS = (
    Sort(stock_text("house"), Outline.BUILDING, "buildings", 6, (12, 10)),
    Sort(stock_text("hut"), Outline.BUILDING, "buildings", 5, (8, 8)),
    Sort(stock_text("temple"), Outline.BUILDING, "buildings", 9, (18, 14)),
    Sort(stock_text("tower"), Outline.BUILDING, "buildings", 12, (8, 8), roof=True),
    Sort(stock_text("storehouse"), Outline.BUILDING, "buildings", 7, (10, 8)),
    Sort(stock_text("tent"), Outline.BUILDING, "buildings", 4, (8, 7)),
    Sort(stock_text("bunker"), Outline.BUILDING, "buildings", 4, (10, 8)),
    Sort(stock_text("hill"), Outline.GROUND, "rocks", 8, screens=True),
    Sort(stock_text("rock"), Outline.BLOCK, "rocks", 6),
    Sort(stock_text("terrace"), Outline.BLOCK, "rocks", 4, roof=True),
    Sort(stock_text("rampart"), Outline.BLOCK, "walls", 8, roof=True, parapet=True),
    Sort(stock_text("ship"), Outline.BLOCK, "boats", 4, roof=True),
    Sort(stock_text("cart"), Outline.BLOCK, "clutter", 3, (3, 5)),
    Sort(stock_text("gun"), Outline.BLOCK, "clutter", 3, (3, 6)),
    Sort(stock_text("crates"), Outline.BLOCK, "clutter", 3, (3, 3)),
    Sort(stock_text("well"), Outline.BLOCK, "clutter", 3, (3, 3)),
    Sort(stock_text("shrine"), Outline.BLOCK, "clutter", 4, (3, 3)),
    Sort(stock_text("lantern"), Outline.BLOCK, "clutter", 3, (1.5, 1.5)),
    Sort(stock_text("tree"), Outline.BLOCK, "clutter", 8, (1.5, 1.5)),
    Sort(stock_text("palm"), Outline.BLOCK, "clutter", 8, (1, 1)),
    Sort(stock_text("wall"), Outline.LINE, "walls", 5),
    Sort(stock_text("palisade"), Outline.LINE, "walls", 4),
    Sort(stock_text("curtain"), Outline.LINE, "walls", 4),
    Sort(stock_text("fence"), Outline.LINE, "obstacles", 2),
    Sort(stock_text("hedge"), Outline.LINE, "obstacles", 2.5),
    Sort(stock_text("bank"), Outline.LINE, "obstacles", 2),
    Sort(stock_text("sandbags"), Outline.LINE, "obstacles", 2),
    Sort(stock_text("wire"), Outline.LINE, "obstacles", 0.4),
    Sort(stock_text("gate"), Outline.GATE, "walls", 6),
    Sort(stock_text("wood"), Outline.GROUND, "woods", 9, difficult=True, screens=True),
    Sort(stock_text("bamboo"), Outline.GROUND, "woods", 9, difficult=True, screens=True),
    Sort(stock_text("jungle"), Outline.GROUND, "woods", 9, difficult=True, screens=True),
    Sort(stock_text("dense jungle"), Outline.GROUND, "woods", 9, difficult=True, screens=True),
    Sort(stock_text("tall grass"), Outline.GROUND, "woods", 3, difficult=True, screens=True),
    Sort(stock_text("ruin"), Outline.GROUND, "rough", difficult=True, cover="hard"),
    Sort(stock_text("trenches"), Outline.GROUND, "rough", cover="hard"),
    Sort(stock_text("paddy"), Outline.GROUND, "rough", difficult=True),
    Sort(stock_text("rough"), Outline.GROUND, "rough", difficult=True),
    Sort(stock_text("road"), Outline.GROUND, "open"),
    Sort(stock_text("paving"), Outline.GROUND, "open"),
    Sort(stock_text("field"), Outline.GROUND, "open"),
    Sort(stock_text("sand"), Outline.GROUND, "open"),
    Sort(stock_text("water"), Outline.WATER, "water"),
    Sort(stock_text("ford"), Outline.DECK, "crossings", difficult=True),
    Sort(stock_text("bridge"), Outline.DECK, "crossings"),
    Sort(stock_text("boat"), Outline.DECK, "boats", 0, (7, 15)),
)
SORTS = {sort.name.replace(" ", "-"): sort for sort in _SORTS}
CLASS_NAMES = {
    name.id: name
    for name in (
        _p("class of scenery", "buildings"),
        _p("class of scenery", "rocks"),
        _p("class of scenery", "walls"),
        _p("class of scenery", "boats"),
        _p("class of scenery", "clutter"),
        _p("class of scenery", "obstacles"),
        _p("class of scenery", "woods"),
        _p("class of scenery", "rough"),
        _p("class of scenery", "open"),
        _p("class of scenery", "water"),
        _p("class of scenery", "crossings"),
    )
}
CLASSES = tuple(CLASS_NAMES)

_SIDES = ListOf(one_of(*COMPASS), most=12)


@dataclass(frozen=True, kw_only=True)
class PieceEntry(Shape):
    kind: str = fact(
        OneOf(tuple(Choice(id, capital(sort.name)) for id, sort in SORTS.items())), "What it is"
    )
    id: str = fact(Text(40), "What objectives call it", "")
    name: str = fact(Text(40), "What players call it", "")
    height: float | None = fact(MEASURE, "Its height, if not its kind's", None)
    doors: tuple[str, ...] | None = fact(_SIDES, "A building's sides that have one; south", None)
    windows: tuple[str, ...] = fact(_SIDES, "Those that have a window", ())
    shut: bool = fact(YES_NO, "Its doors start shut", False)
    floors: tuple[float, ...] = fact(ListOf(MEASURE, most=5), "Heights of its upper floors", ())
    roof: bool | None = fact(YES_NO, "Figures can stand on top", None)
    parapet: bool | None = fact(YES_NO, "A low wall runs round its top", None)
    stairs: bool = fact(YES_NO, "Stairs inside reach every floor, and the roof", False)
    ladders: tuple[Point, ...] = fact(POINTS, "A ladder stands at the wall nearest to each", ())
    climbable: bool = fact(YES_NO, "It can be climbed anywhere", False)
    berths: tuple[Point, ...] = fact(POINTS, "Where a boat can be rowed to, in turn", ())
    broken: bool = fact(YES_NO, "A bridge that carries nobody until pioneers repair it", False)
    structure: int | None = fact(
        Whole(0, MOST_STRUCTURE), "Its structure points against fire, if not its kind's", None
    )


def keys_of(kind: str) -> tuple[str, ...]:
    """Those that mean something to a kind, beside its name and its shape."""
    top = ("roof", "parapet", "climbable", "ladders")
    by_form = {
        Outline.BUILDING: ("height", "doors", "windows", "shut", "floors", "stairs", *top),
        Outline.BLOCK: ("height", *top),
        Outline.LINE: ("height", "climbable"),
        Outline.GATE: ("height", "shut"),
        Outline.GROUND: ("height",) * SORTS[kind].screens,
    }
    by_kind = {"boat": ("berths",), "bridge": ("broken",)}
    return (*by_form.get(SORTS[kind].form, by_kind.get(kind, ())), "structure")


def built(entry: PieceEntry, number: int) -> Piece:
    sort, id = SORTS[entry.kind], entry.id or f"{entry.kind}-{number}"
    height = sort.height if entry.height is None else entry.height
    is_line = sort.form in {Outline.LINE, Outline.GATE}
    outline = entry.course() if is_line else entry.outline(sort.size)
    roof = entry.roof
    if roof is None:
        roof = sort.roof or bool(entry.ladders or entry.climbable or entry.parapet)
    _check(entry, sort, height, outline)
    ladders = [_ladder(outline, near) for near in entry.ladders]
    return Piece(
        id=id,
        kind=entry.kind,
        name=entry.name or sort.name,
        form=sort.form,
        outline=outline,
        height=height,
        floors=(*sorted(entry.floors), *[height] * (roof and not is_line)),
        openings=tuple(_openings(entry, id, outline)) if sort.form is Outline.BUILDING else (),
        ladders=(*ladders, *[Ladder(centre(outline), centre(outline))] * entry.stairs),
        parapet=sort.parapet if entry.parapet is None else entry.parapet,
        climbable=entry.climbable,
        difficult=sort.difficult,
        screens=sort.screens,
        shut=entry.shut,
        berths=entry.berths,
        broken=entry.broken,
        cover=sort.cover,
    )


def _check(entry: PieceEntry, sort: Sort, height: float, outline: Polygon) -> None:
    building, standing = (
        sort.form is Outline.BUILDING,
        sort.form in {Outline.BUILDING, Outline.BLOCK},
    )
    storeys = pairwise([0, *sorted(entry.floors), height])
    faults = {
        _("a building is a rectangle: give `at` and `size`."): building and len(outline) != 4,
        _("a gate is a `line` of two points."): sort.form is Outline.GATE and len(outline) != 2,
        _("only a building has doors, windows, floors or stairs."): not building
        and (entry.doors or entry.windows or entry.floors or entry.stairs),
        _("only a building or a block has a roof, a parapet or ladders."): not standing
        and (entry.roof or entry.parapet or entry.ladders),
        _("a ladder needs a roof to lead to."): entry.ladders and entry.roof is False,
        _("only a bridge that is a rectangle can be broken."): entry.broken
        and (entry.kind != "bridge" or len(outline) != 4),
        _("only a boat has berths."): entry.berths and entry.kind != "boat",
        _("each storey must be {least:g} cm high or more.", least=DOOR_HEIGHT): building
        and any(top - bottom < DOOR_HEIGHT for bottom, top in storeys),
        _("a block must be {least:g} cm high or more.", least=TALL): sort.form is Outline.BLOCK
        and height < TALL,
    }
    if found := [text for text, holds in faults.items() if holds]:
        raise UmpireError(*found)


def _openings(entry: PieceEntry, id: str, outline: Polygon) -> Iterator[Opening]:
    """Those of one side are spaced evenly, with its doors in the middle."""
    doors: Sequence[str] = ("south",) if entry.doors is None else entry.doors
    for side, (point, (a, b)) in enumerate(zip(COMPASS, sides(outline), strict=True)):
        ids = [f"{id}-{point}-door-{n + 1}" for n in range(doors.count(point))]
        windows = [""] * entry.windows.count(point)
        row = [*windows[::2], *ids, *windows[1::2]]
        widths, length = [DOOR if door else WINDOW for door in row], dist(a, b)
        pier = (length - sum(widths)) / (len(row) + 1)
        if pier < JAMB:
            raise UmpireError(
                _("its {side} side is too short for its doors and windows.", side=term(point))
            )
        reached = 0.0
        for door, width in zip(row, widths, strict=True):
            yield Opening(side, (reached + pier) / length, (reached + pier + width) / length, door)
            reached += pier + width


def _ladder(outline: Polygon, near: Point) -> Ladder:
    a, b = min(sides(outline), key=lambda side: to_segment(near, *side))
    at, heading = between(a, b, nearest_share(near, a, b)), bearing(a, b)
    return Ladder(stepped(at, heading, 0, -LADDER_REACH), stepped(at, heading, 0, LADDER_REACH))
