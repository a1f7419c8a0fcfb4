"""A map's measurements: what a player needs to lay it out on a real table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from math import dist, hypot, isclose
from string import ascii_uppercase
from typing import Literal

from warumpire.board.scene import Scene
from warumpire.board.scenery import Layout, Outline, Piece
from warumpire.board.shapes import Box, Point, Polygon, area, bearing, between, centre, contains
from warumpire.lengths import INCH, LengthUnit, cm
from warumpire.messages import (
    Message,
    Words,
    _,
    _n,
    _p,
    capital,
    joined,
    number,
    term,
)
from warumpire.paper.blocks import Grid, Marked, Span
from warumpire.scenario import Scenario
from warumpire.scenario.pieces import COMPASS

PINS_ACROSS = 42
"""About how many pins would span the map's longer side."""
_SHARES = (0, 1, 2.2)
_STEPS = sorted(product(range(-4, 5), repeat=2), key=lambda step: hypot(*step))


@dataclass(frozen=True)
class MapLabel:
    """A number or a letter on the map, and its line in the key."""

    text: str
    at: Point
    sort: Literal["scenery", "mission"]
    name: Words
    where: Words


class MapSheet:
    """Places are in centimetres, as on the board, until they are put into words."""

    def __init__(
        self, scenario: Scenario, scene: Scene, unit: LengthUnit, pins_across: int = PINS_ACROSS
    ) -> None:
        assert scenario.layout
        self._scenario, self._scene, self._unit = scenario, scene, unit
        self.layout: Layout = scenario.layout
        self.pins: list[MapLabel] = []
        self.pin_size = max(self.layout.width, self.layout.depth) / pins_across
        self._taken = [
            *(token.at[:2] for token in scene.tokens),
            *(m.base.at for m in scene.models),
        ]
        self._pin_the_mission()
        self._pin_the_scenery()

    @property
    def mission(self) -> Grid:
        return Grid(
            ["", _("Zones and markers"), _p("heading of a place", "Where")],
            self._key("mission"),
            (0, 1, 1),
        )

    @property
    def scenery(self) -> Grid:
        return Grid(["", _("Scenery"), _("Where, and how large")], self._key("scenery"), _SHARES)

    def _key(self, sort: str) -> list[list[Marked]]:
        return [[Span(p.text, strong=True), p.name, p.where] for p in self.pins if p.sort == sort]

    @property
    def caption(self) -> Words:
        width, depth = (self._length(side) for side in (self.layout.width, self.layout.depth))
        return _(
            "The table is {width} wide and {depth} deep. Each place is so far east, then so far "
            "south, of the north-west corner, in {unit}.",
            width=width,
            depth=depth,
            unit=_("inches") if self._unit == INCH else "cm",
        )

    def ticks(self, side: float) -> list[tuple[float, str]]:
        """The grid's lines along one side."""
        longest = cm(max(self.layout.width, self.layout.depth)).number(self._unit)
        pitches = (3, 6, 12) if self._unit == INCH else (5, 10, 20, 30)
        pitch = next((each for each in pitches if longest / each <= 14), pitches[-1])
        step = pitch * self._unit.nanometres / cm(1).nanometres
        return [(n * step, str(n * pitch)) for n in range(int(side / step + 1e-6) + 1)]

    def _pin_the_mission(self) -> None:
        letters = (f"{letter}{n or ''}" for n in count() for letter in ascii_uppercase)
        sides, scene = self._scenario.sides, self._scene
        things = [
            *(
                (
                    _("{side}: deployment", side=zone.name)
                    if zone.side
                    else zone.name or _("Objective")
                )
                for zone in scene.zones
            ),
            *(token.name for token in scene.tokens),
            *(
                _("{side}: {marker:lower}", side=sides[model.side].name, marker=model.label)
                for model in scene.models
            ),
        ]
        places = [
            *((self._spot(zone.outline), self._extent(zone.outline)) for zone in scene.zones),
            *(
                (self._beside((x, y)), self._place_above((x, y), z))
                for x, y, z in (token.at for token in scene.tokens)
            ),
            *((self._beside(m.base.at), self._place(m.base.at)) for m in scene.models),
        ]
        for letter, thing, (at, where) in zip(letters, things, places, strict=False):
            self._pin(MapLabel(letter, at, "mission", capital(thing), where))

    def _pin_the_scenery(self) -> None:
        for n, piece in enumerate(self.layout.pieces, 1):
            box, outline = piece.box, piece.outline
            if piece.is_line:
                at = between(outline[0], outline[1], 0.5)
            elif max(box.east - box.west, box.south - box.north) < 2 * self.pin_size:
                at = self._beside(piece.middle)
            else:
                at = self._spot(outline)
            name, kind = capital(piece.name), term(piece.kind)
            if str(kind) not in str(name).lower():
                name = _("{name} ({detail})", name=name, detail=kind)
            where = joined([self._shape(piece), *self._details(piece)], "; ")
            self._pin(MapLabel(str(n), at, "scenery", name, where))

    def _shape(self, piece: Piece) -> Words:
        outline = piece.outline
        if piece.is_line:
            return self._course(outline)
        if _is_rectangle(outline):
            a, b, c, _d = outline
            turn = round((bearing(a, b) + 90) % 360 - 180)
            size = self._size(dist(a, b), dist(b, c))
            way = _("turned {n}° right", n=turn) if turn > 0 else _("turned {n}° left", n=-turn)
            return joined([self._place(piece.middle), size, way if turn else ""], ", ")
        if ribbon := _ribbon(outline):
            width = self._length(dist(outline[0], outline[-1]))
            return _("{course}, {width} wide", course=self._course(ribbon), width=width)
        west, north, east, south = piece.box
        place = self._place(((west + east) / 2, (north + south) / 2))
        return _("{place}, about {size}", place=place, size=self._size(east - west, south - north))

    def _details(self, piece: Piece) -> Iterator[Words]:
        if piece.height >= 1 and piece.form is not Outline.GROUND:
            yield _("{height} high", height=self._length(piece.height))
        if floors := [self._number(floor) for floor in piece.floors if floor < piece.height]:
            yield _("floor at {heights}", heights=floors)
        doors, windows = (
            _n("door {walls}", "doors {walls}"),
            _n("window {walls}", "windows {walls}"),
        )
        for what, is_door in ((doors, True), (windows, False)):
            walls = [term(COMPASS[o.side]) for o in piece.openings if bool(o.door) == is_door]
            if walls:
                yield what.given(n=len(walls), walls=list(dict.fromkeys(walls)))
        ladders = [ladder for ladder in piece.ladders if ladder.foot != ladder.top]
        facts = {
            _p("of scenery", "shut"): piece.shut,
            _p("of scenery", "stairs"): len(ladders) < len(piece.ladders),
            _n("{n} ladder", "{n} ladders", len(ladders)): ladders,
            _("figures can stand on top"): piece.height in piece.floors,
            _p("of scenery", "parapet"): piece.parapet,
            _p("of scenery", "climbable"): piece.climbable,
            _p("of scenery", "broken"): piece.broken,
            _("rows to {course}", course=self._course(piece.berths)): piece.berths,
        }
        yield from (fact for fact, holds in facts.items() if holds)

    def _extent(self, outline: Polygon) -> Words:
        west, north, east, south = self._on_table(Box.around(outline))
        if _is_rectangle(outline) or len(outline) < 20:
            is_square_on = _is_rectangle(outline) and round(bearing(*outline[:2])) % 90 == 0
            span = (
                _("{corner} to {opposite}")
                if is_square_on
                else _("as drawn, from {corner} to {opposite}")
            )
            return span.given(
                corner=self._place((west, north)), opposite=self._place((east, south))
            )
        middle = centre(outline)
        reaches = [dist(middle, point) for point in outline]
        if isclose(min(reaches), max(reaches), abs_tol=0.05):
            reach = self._length(reaches[0])
            return _("within {reach} of {place}", reach=reach, place=self._place(middle))
        return _("as drawn, around {place}", place=self._place(middle))

    def _on_table(self, box: Box) -> Box:
        width, depth = self.layout.width, self.layout.depth
        return Box(max(box[0], 0), max(box[1], 0), min(box[2], width), min(box[3], depth))

    def _spot(self, outline: Polygon) -> Point:
        """Somewhere inside, near the middle, that no smaller piece covers."""
        (west, north, east, south), middle = self._on_table(Box.around(outline)), centre(outline)
        shares = [n / 8 for n in range(1, 8)]
        spots = [
            (west + (east - west) * i, north + (south - north) * j) for i in shares for j in shares
        ]
        inside = [at for at in [middle, *spots] if contains(outline, at)]
        smaller = [
            p for p in self.layout.pieces if not p.is_line and area(p.outline) < area(outline)
        ]

        def badness(at: Point) -> tuple[bool, float]:
            return any(piece.holds(at) for piece in smaller) or self._is_taken(at), dist(at, middle)

        return min(inside, key=badness, default=middle)

    def _is_taken(self, at: Point) -> bool:
        return any(dist(at, other) < self.pin_size for other in self._taken)

    def _beside(self, at: Point) -> Point:
        return at[0] + self.pin_size, at[1] - self.pin_size * 0.6

    def _pin(self, label: MapLabel) -> None:
        """As near to its place as it can be without covering another."""
        half, (x, y) = self.pin_size / 2, label.at
        spots = [
            (
                min(max(x + i * half, half), self.layout.width - half),
                min(max(y + j * half, half), self.layout.depth - half),
            )
            for i, j in _STEPS
        ]
        at = next((spot for spot in spots if not self._is_taken(spot)), spots[0])
        self.pins.append(replace(label, at=at))
        self._taken.append(at)

    def _number(self, centimetres: float) -> Words:
        """To the nearest half, which is as well as scenery can be placed."""
        return number(round(2 * cm(centimetres).number(self._unit)) / 2, "g")

    def _length(self, centimetres: float) -> Words:
        return Message(
            "{n}" + self._unit.mark.replace(" ", "\u00a0"), {"n": self._number(centimetres)}
        )

    def _size(self, across: float, down: float) -> Words:
        return joined([self._number(across), self._length(down)], " × ")

    def _place(self, at: Point) -> Words:
        return _("({east},\u00a0{south})", east=self._number(at[0]), south=self._number(at[1]))

    def _place_above(self, at: Point, height: float) -> Words:
        place = self._place(at)
        return (
            _("{place}, {height} up", place=place, height=self._length(height)) if height else place
        )

    def _course(self, points: Polygon) -> Words:
        return joined(map(self._place, points), " – ")


def _is_rectangle(outline: Polygon) -> bool:
    if len(outline) != 4:
        return False
    a, b, c, d = outline
    same_middle = dist(between(a, c, 0.5), between(b, d, 0.5)) < 0.01
    return same_middle and isclose(dist(a, c), dist(b, d), abs_tol=0.01)


def _ribbon(outline: Polygon) -> Polygon:
    """The line that a road or a river follows, if this is one."""
    half = len(outline) // 2
    pairs = list(zip(outline[:half], reversed(outline[half:]), strict=False))
    is_even = all(isclose(dist(*pair), dist(*pairs[0]), abs_tol=0.01) for pair in pairs)
    is_ribbon = is_even and len(outline) == 2 * half
    return tuple(between(a, b, 0.5) for a, b in pairs) if is_ribbon else ()
