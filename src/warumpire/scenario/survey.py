"""Looking over a map before anyone plays on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import sqrt

from warumpire.board.bases import Base
from warumpire.board.scene import DrawnToken, Model, Scene, Zone
from warumpire.board.shapes import (
    Box,
    Point,
    Polygon,
    Spot,
    bearing,
    between,
    circle,
    contains,
    stepped,
)
from warumpire.board.terrain import Terrain, TerrainChanges, terrain_of
from warumpire.messages import Words, _
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import BURN, INTERACT
from warumpire.scenario.pieces import CLASS_NAMES
from warumpire.scenario.reach import Reach
from warumpire.scenario.wording import with_the

USUAL_DEPTH = 15
LEAST_PLACES, MOST_PLACES = 16, 2500
HEADINGS = {"north": 180, "east": 270, "south": 0, "west": 90}
"""The way that a side faces from each edge."""


def strip(scenario: Scenario, edge: str, depth: float) -> Polygon:
    assert scenario.layout
    width, length = scenario.layout.width, scenario.layout.depth
    west, north, east, south = {
        "north": (0, 0, width, depth),
        "south": (0, length - depth, width, length),
        "west": (0, 0, depth, length),
        "east": (width - depth, 0, width, length),
    }[edge]
    return (west, north), (east, north), (east, south), (west, south)


def zones_of(
    scenario: Scenario, side: str, edge: str, depth: float
) -> list[tuple[Polygon, float | None]]:
    """Where a side deploys, each with the one level that counts if there is only one."""
    named = [scenario.areas[id] for id in scenario.sides[side].zones]
    return [(area.outline, area.level) for area in named] or [(strip(scenario, edge, depth), None)]


def zones_around(
    scenario: Scenario, side: str, points: Sequence[Point], reach: float
) -> list[Polygon]:
    """A side's own zones or, if it has none, the ground near some points."""
    named = [scenario.areas[id].outline for id in scenario.sides[side].zones]
    return named or [circle(point, reach, 36) for point in points]


def points_in(outline: Polygon, pitch: float) -> list[Point]:
    west, north, east, south = Box.around(outline)
    points = (
        (round(west + 1.7 + column * pitch, 1), round(north + 1.7 + row * pitch, 1))
        for row in range(int((south - north) / pitch) + 1)
        for column in range(int((east - west) / pitch) + 1)
    )
    return [point for point in points if contains(outline, point)]


@lru_cache(128)
def places_in(
    terrain: Terrain, outline: Polygon, level: float | None, pitch: float = 3.3
) -> list[Spot]:
    """Spots on which a figure would be wholly inside, on the lowest level unless one is given."""
    return list(each_place_in(terrain, outline, level, pitch))


def each_place_in(
    terrain: Terrain, outline: Polygon, level: float | None, pitch: float = 3.3
) -> Iterator[Spot]:
    for at in _well_inside(outline, pitch):
        for z in terrain.levels_at(at)[:1] if level is None else [level]:
            if not terrain.objection(Base(*at, z)):
                yield (*at, z)


@lru_cache(128)
def _well_inside(outline: Polygon, pitch: float) -> list[Point]:
    west, north, east, south = Box.around(outline)
    pitch = max(pitch, sqrt((east - west) * (south - north) / MOST_PLACES))
    return [at for at in points_in(outline, pitch) if Base(*at).is_within(outline)]


def edges_of(scenario: Scenario) -> dict[str, str]:
    return {
        s.id: s.edge or e for s, e in zip(scenario.sides.values(), ("south", "north"), strict=True)
    }


def empty_scene(scenario: Scenario, deploys_by_edge: bool = True) -> Scene:
    """The map, with its zones and all that its mission is about."""
    zones = [
        Zone(scenario.sides[side].name, outline, side)
        for side, edge in edges_of(scenario).items()
        if scenario.sides[side].zones or (scenario.sides[side].edge and deploys_by_edge)
        for outline, _ in zones_of(scenario, side, edge, USUAL_DEPTH)
    ]
    tokens = (
        DrawnToken(each.id, each.name, (*each.at, each.level)) for each in scenario.tokens.values()
    )
    people = (
        DrawnToken(c.id, str(c.entry.get("name", c.id)), (*c.at, 0))
        for c in scenario.characters.values()
        if c.at
    )
    points = (
        jump_off(f"{side.id}-jump-off-{n}", side.id, str(n), at)
        for side in scenario.sides.values()
        for n, at in enumerate(side.jump_offs, 1)
    )
    return Scene(
        scenario.text,
        zones=(*zones, *objective_zones(scenario)),
        tokens=(*tokens, *people),
        models=tuple(points),
    )


def jump_off(id: str, side: str, mark: str, at: Point) -> Model:
    label = _("Jump-off point {mark}", mark=mark)
    return Model(id, id, side, Base(*at, round=True), label, "jump-off", mark)


def objective_zones(scenario: Scenario) -> list[Zone]:
    areas = dict.fromkeys(scenario.areas.get(each.area) for each in scenario.objectives)
    return [Zone(area.name, area.outline) for area in areas if area]


def warnings(scenario: Scenario, depth: float = USUAL_DEPTH) -> Iterator[Words]:
    """What would spoil a game. Every door is taken to be open, and every boat to be everywhere."""
    layout = scenario.layout
    if layout is None:
        return
    least = scenario.minimum
    if few := [
        _("{sort} {n} of {least}", sort=CLASS_NAMES[sort], n=least[sort] - n, least=least[sort])
        for sort, n in scenario.shortfall().items()
    ]:
        yield _("Scenery is under its minimum: {few}.", few=few)
    boats = (piece.at_berth(n + 1) for piece in layout.pieces for n in range(len(piece.berths)))
    extra = [replace(boat, id=f"{boat.id}/{n}") for n, boat in enumerate(boats)]
    doors = frozenset(door for piece in layout.pieces if piece.shut for door in piece.doors())
    terrain = terrain_of(
        replace(layout, pieces=(*layout.pieces, *extra)), TerrainChanges(toggled=doors)
    )
    cut_off = defaultdict[Words, list[str]](list)
    for side, edge in edges_of(scenario).items():
        zones = [
            places_in(terrain_of(layout), *zone) for zone in zones_of(scenario, side, edge, depth)
        ]
        name = scenario.sides[side].name
        if sum(map(len, zones)) < LEAST_PLACES or not all(zones):
            yield _("{side} has too little room to deploy.", side=name)
            continue
        starts = [zone[len(zone) // 2] for zone in zones]
        starts += [
            (*berth, 0)
            for boat in extra
            for berth in boat.berths
            if any(
                map(
                    terrain.pieces[boat.id.partition("/")[0]].holds,
                    (s[:2] for z in zones for s in z),
                )
            )
        ]
        reach = Reach(terrain, starts)
        for aim, goals in _aims(scenario, terrain, side):
            clear = [goal for goal in goals if not terrain.objection(Base(*goal, round=True))]
            if not reach.includes_any(clear):
                cut_off[with_the(aim)].append(name)
    for place, names in cut_off.items():
        if len(set(names)) == 1:
            yield _("{side} cannot reach {place}.", side=names[0], place=place)
        else:
            yield _("No side can reach {place}.", place=place)


def _aims(scenario: Scenario, terrain: Terrain, side: str) -> Iterator[tuple[str, list[Spot]]]:
    for objective in (each for each in scenario.objectives if each.is_open_to(side)):
        if area := scenario.areas.get(objective.area):
            yield area.name or area.id, places_in(terrain, area.outline, area.level)
        for id in objective.targets:
            if token := scenario.tokens.get(id):
                yield (
                    str(token.name),
                    [(*stepped(token.at, 45 * n, 1.2), token.level) for n in range(8)],
                )
            elif objective.kind in {BURN, INTERACT}:
                piece = terrain.pieces[id]
                beside = (
                    stepped(between(a, b, 0.5), bearing(a, b), 0, off)
                    for a, b in piece.sides()
                    for off in (-1.5, 1.5)
                )
                yield piece.name, [(*at, z) for at in beside for z in terrain.levels_at(at)[:1]]
