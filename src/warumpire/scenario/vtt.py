"""Universal VTT maps, as Dungeondraft, DungeonFog and Arkenforge export them."""

import json
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from math import ceil, dist, floor
from typing import Any, NamedTuple

from warumpire.board.shapes import Point, between, to_segment
from warumpire.errors import UmpireError, about
from warumpire.messages import Words, _, _n, stock_text
from warumpire.scenario import LEAST_SIDE, MOST_ENTRIES, MOST_SIDE
from warumpire.scenario.drafts import Entry
from warumpire.scenario.shapes import MOST_POINTS
from warumpire.words import quote

KNOWN_FORMATS = (0.2, 0.3, 1.0)
MOST_MAP_POINTS = 20_000
FARTHEST = 100_000
"""In squares."""
SHORTEST_LEG, STRAIGHT_ENOUGH, SAME_PLACE, WAY_THROUGH = 0.5, 0.15, 1.0, 3.0

Line = list[Point]


class Map(NamedTuple):
    table: Point
    pieces: list[Entry]
    image: bytes
    notes: list[Words]
    """Whatever was left out or assumed."""


def read_map(content: bytes, square: float) -> Map:
    """`square` is the side of one of its squares on the table, in centimetres."""
    document = _document(content)
    with about("resolution"):
        corner = _point(document["resolution"].get("map_origin", {"x": 0, "y": 0}))
        table = _table(_point(document["resolution"].get("map_size")), square)

    def on_table(line: Line) -> Iterator[Line]:
        return _clipped(
            [((x - corner[0]) * square, (y - corner[1]) * square) for x, y in line], table
        )

    walls, shut, open_ = _lines(document)
    doors = _one_of_each([part[0], part[-1]] for door in shut for part in on_table(door))
    gates: list[Entry] = [
        {"kind": "gate", "name": stock_text("door"), "line": tuple(door), "shut": True}
        for door in doors
    ]
    runs: list[Entry] = [
        {"kind": "wall", "line": tuple(run[start : start + MOST_POINTS])}
        for line in _joined(part for wall in walls for part in on_table(wall))
        for run in [_simplified(line)]
        for start in range(0, len(run) - 1, MOST_POINTS - 1)
    ]
    pieces = _within_the_limit(runs, gates)
    gaps = _one_of_each([*doors, *([p[0], p[-1]] for each in open_ for p in on_table(each))])
    notes = list(_notes(document, pieces, len(runs) + len(gates), len(gaps) - len(doors)))
    with about("image"):
        return Map(table, pieces, _image(document.get("image") or ""), notes)


def _document(content: bytes) -> dict[str, Any]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise UmpireError(_("it is not a Universal VTT map, or it has been cut short.")) from None
    if not isinstance(document, dict) or not isinstance(document.get("resolution"), dict):
        raise UmpireError(_("it is not a Universal VTT map, as it has no `resolution`."))
    return document


def _point(raw: object) -> Point:
    x, y = (raw.get(axis) if isinstance(raw, dict) else None for axis in "xy")
    if isinstance(x, int | float) and isinstance(y, int | float):
        if abs(x) <= FARTHEST and abs(y) <= FARTHEST:
            return x, y
        raise UmpireError(_("a point lies over {most} squares away.", most=FARTHEST))
    raise UmpireError(_("{typed} is not a point, with an x and a y.", typed=quote(raw)))


def _table(squares: Point, square: float) -> Point:
    width, depth = (round(side * square, 2) for side in squares)
    if min(width, depth) >= LEAST_SIDE and max(width, depth) <= MOST_SIDE:
        return width, depth
    size = _("a map of {x:g} by {y:g} squares", x=squares[0], y=squares[1])
    if min(squares) < 1 or max(squares) / min(squares) > MOST_SIDE / LEAST_SIDE:
        raise UmpireError(
            _(
                "{size} fits no table, whose sides are {least} to {most} cm.",
                size=size,
                least=LEAST_SIDE,
                most=MOST_SIDE,
            )
        )
    smallest = ceil(100 * LEAST_SIDE / min(squares)) / 100
    largest = floor(100 * MOST_SIDE / max(squares)) / 100
    raise UmpireError(
        _(
            "{size} would be {width:g} by {depth:g} cm, and a table's sides are {least} to "
            "{most} cm. Give a square of {smallest:g} to {largest:g} cm.",
            size=size,
            width=width,
            depth=depth,
            least=LEAST_SIDE,
            most=MOST_SIDE,
            smallest=smallest,
            largest=largest,
        )
    )


def _listed(raw: object) -> list[Any]:
    if not isinstance(raw, list | None):
        raise UmpireError(_("{typed} is not a list.", typed=quote(raw)))
    return raw or []


def _lines(document: dict[str, Any]) -> tuple[list[Line], list[Line], list[Line]]:
    """Its walls, its closed portals and its open ones, in squares."""
    walls, shut, open_, points = list[Line](), list[Line](), list[Line](), 0
    for key in ("line_of_sight", "objects_line_of_sight", "portals"):
        with about(key):
            for raw in _listed(document.get(key)):
                is_portal = key == "portals" and isinstance(raw, dict)
                line = _listed(raw.get("bounds") if is_portal else raw)
                if (points := points + max(len(line), 1)) > MOST_MAP_POINTS:
                    raise UmpireError(
                        _("too many points. The limit is {most}.", most=MOST_MAP_POINTS)
                    )
                among = walls if not is_portal else shut if raw.get("closed") else open_
                among.append([_point(each) for each in line])
    return walls, shut, open_


def _clipped(line: Line, table: Point) -> Iterator[Line]:
    """Each run of it that is on the table."""
    run: Line = []
    for a, b in pairwise(line):
        enters, leaves = 0.0, 1.0
        for start, end, most in zip(a, b, table, strict=True):
            if start != end:
                low, high = sorted((-start / (end - start), (most - start) / (end - start)))
                enters, leaves = max(enters, low), min(leaves, high)
            elif not 0 <= round(start, 2) <= most:
                leaves = -1
        if enters < leaves:
            first, last = (_rounded(between(a, b, share)) for share in (enters, leaves))
            if run and run[-1] != first:
                yield run
                run = []
            run += [last] if run else [first, last]
    if run:
        yield run


def _rounded(point: Point) -> Point:
    return abs(round(point[0], 2)), abs(round(point[1], 2))


def _joined(lines: Iterable[Line]) -> Iterator[Line]:
    """Some programs write each leg of a wall as a line of its own."""
    left = dict(enumerate(lines))
    ending_at = defaultdict(list)
    for number, line in left.items():
        ending_at[line[0]].append(number)
        ending_at[line[-1]].append(number)
    while left:
        _, line = left.popitem()
        for _ in ("forwards", "backwards"):
            while others := ending_at[line[-1]]:
                if other := left.pop(others.pop(), None):
                    line += other[1:] if other[0] == line[-1] else other[-2::-1]
            line.reverse()
        yield line


def _simplified(line: Line) -> Line:
    """It keeps its ends, and loses points that are too close or that hardly bend it."""
    kept, passed = [line[0]], list[Point]()
    for point, following in pairwise(line[1:]):
        passed = [*passed[-MOST_POINTS:], point]
        bends = any(to_segment(each, kept[-1], following) > STRAIGHT_ENOUGH for each in passed)
        if bends and dist(kept[-1], point) >= SHORTEST_LEG:
            kept.append(point)
            passed = []
    while kept and dist(kept[-1], line[-1]) < SHORTEST_LEG:
        kept.pop()
    return [*kept, line[-1]]


def _one_of_each(portals: Iterable[Line]) -> list[Line]:
    """A door and its frame are often two portals in one place."""
    kept, near = list[Line](), defaultdict[Point, list[Line]](list)
    for portal in (each for each in portals if dist(*each) >= SHORTEST_LEG):
        x, y = (round(at / SAME_PLACE) for at in between(portal[0], portal[1], 0.5))
        others = (other for i in (-1, 0, 1) for j in (-1, 0, 1) for other in near[x + i, y + j])
        ways = (way for other in others for way in (other, other[::-1]))
        if not any(max(map(dist, portal, way)) <= SAME_PLACE for way in ways):
            kept.append(portal)
            near[x, y].append(portal)
    return kept


def _within_the_limit(walls: list[Entry], doors: list[Entry]) -> list[Entry]:
    """A short door matters more than a short wall, though doors may take only half the room."""
    if len(walls) + len(doors) <= MOST_ENTRIES:
        return walls + doors
    doors = nlargest(max(MOST_ENTRIES // 2, MOST_ENTRIES - len(walls)), doors, key=_length)
    return nlargest(MOST_ENTRIES - len(doors), walls, key=_length) + doors


def _length(piece: Entry) -> float:
    return sum(dist(*leg) for leg in pairwise(piece["line"]))


def _notes(
    document: dict[str, Any], pieces: Sequence[Entry], found: int, gaps: int
) -> Iterator[Words]:
    if document.get("format") not in KNOWN_FORMATS:
        yield _(
            "Its format, {format}, is new to us, and was read as 0.3.",
            format=quote(document.get("format")),
        )
    doors = [piece for piece in pieces if piece["kind"] == "gate"]
    if pieces:
        walls = _n("{n} wall", "{n} walls", len(pieces) - len(doors))
        yield _n(
            "It has {walls} and {n} shut door.",
            "It has {walls} and {n} shut doors.",
            len(doors),
            walls=walls,
        )
    else:
        yield _("It has no walls or doors, as is usual out of doors. Draw the scenery yourself.")
    if lost := found - len(pieces):
        yield _(
            "The limit is {most} pieces, so the shortest {lost} more were left out.",
            most=MOST_ENTRIES,
            lost=lost,
        )
    if gaps:
        yield _("Windows and open doors are gaps in the walls: it has {gaps}.", gaps=gaps)
    if narrow := sum(_length(door) < WAY_THROUGH for door in doors):
        yield _n(
            "A figure needs {width:g} cm, which is too wide for {n} door. "
            "A larger square would mend that.",
            "A figure needs {width:g} cm, which is too wide for {n} doors. "
            "A larger square would mend that.",
            narrow,
            width=WAY_THROUGH,
        )


def _image(raw: object) -> bytes:
    try:
        if isinstance(raw, str):
            return b64decode(raw.rpartition(",")[2] + "==")  # it may be written as a data URL
    except ValueError:
        pass
    raise UmpireError(_("it is not a picture in base64."))
