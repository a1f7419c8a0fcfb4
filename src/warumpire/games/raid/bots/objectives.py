"""What the scenario's objectives ask of a unit, and the way there."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.paths import Path
from warumpire.board.roads import ROW, RoadMap, road_map
from warumpire.board.scenery import Layout, Piece
from warumpire.board.shapes import Point, Polygon, Spot, bearing, between, centre, crossing, stepped
from warumpire.board.terrain import Terrain, TerrainChanges, terrain_of
from warumpire.games.raid.kindling import structure_of
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import RaidUnit
from warumpire.messages import Message, Words, _, _p
from warumpire.missions.ground import is_in
from warumpire.scenario import Area
from warumpire.scenario.objectives import (
    BURN,
    CARRY,
    ESCAPE,
    HOLD,
    INTERACT,
    KILL,
    SURVIVE,
    Objective,
)
from warumpire.scenario.survey import places_in

USE, BRING, OCCUPY, HUNT, GUARD, HIDE = "use", "bring", "occupy", "hunt", "guard", "hide"
_PURPOSES = {
    HUNT: _("to go after {what}"),
    GUARD: _("to guard {what}"),
    HIDE: _("to keep away from {what}"),
    OCCUPY: _("to hold {what}"),
}


class Errand(NamedTuple):
    kind: str
    what: Words
    """Such as 'the main hall'."""
    goals: tuple[Spot, ...]
    target: str = ""
    """The id of a piece, a token or a unit."""
    area: Area | None = None

    @property
    def purpose(self) -> Message:
        return _PURPOSES.get(self.kind, _("to reach {what}")).given(what=self.what)


def _the(name: Words) -> Message:
    return _("the {name}", name=name)


def the_area(area: Area) -> Message:
    """Its name stays whole, so that a language can know it."""
    if area.called.lower().startswith("the "):
        return _p("named with its article", "{area:lower}", area=area.called)
    return _("the {area:lower}", area=area.called)


def middle(unit: RaidUnit) -> Spot:
    """The place of the figure that is nearest to its centre."""
    bases = [stand.base for stand in unit.stands.values()]
    at = centre([base.at for base in bases])
    return min(bases, key=lambda base: dist(base.at, at)).spot


@lru_cache(256)
def _beside(layout: Layout, piece: Piece) -> tuple[Spot, ...]:
    terrain = terrain_of(layout)
    points = (
        stepped(between(a, b, share), bearing(a, b), 0, off)
        for a, b in piece.sides()
        for share in ((0.2, 0.5, 0.8) if dist(a, b) > 6 else (0.5,))
        for off in ((-1.9, 1.9) if piece.is_line else (-1.9,))
    )
    bases = (Base(*at, z, round=True) for at in points for z in terrain.levels_at(at)[:1])
    return tuple(b.spot for b in bases if b.z <= piece.height and not terrain.objection(b))


@lru_cache(256)
def _heart(
    layout: Layout, gone: frozenset[str], outline: Polygon, level: float | None
) -> tuple[Spot, ...]:
    terrain = terrain_of(layout, TerrainChanges(gone))
    at, places = centre(outline), places_in(terrain, outline, level)
    return tuple(sorted(places, key=lambda spot: dist(spot[:2], at))[:9])


class Errands:
    def __init__(self, survey: RaidSurvey, side: str) -> None:
        self._survey, self._game, self._side = survey, survey.game, side
        self._layout, self._enemy = survey.game.layout, survey.game.enemy(side)
        self.objectives = every = survey.game.objectives(survey.rules)
        self.ours = [each for each in every if each.is_open_to(side)]
        self.theirs = [each for each in every if each.side == self._enemy]

    def open_to(self, unit: RaidUnit) -> list[Errand]:
        """What only it can do comes first, then the side's aims, then spoiling the enemy's."""
        personal = (errand for each in self.ours for errand in self._personal(unit, each))
        hunted = (each for each in self.theirs if each.kind == KILL)
        hiding = (
            self._hide() for each in hunted if unit in self.objectives.named(each, self._side)
        )
        ours = (errand for each in self.ours for errand in self._for_us(each))
        theirs = (errand for each in self.theirs for errand in self._against_them(each))
        anyone = map(self.hunt, self.foes)
        for some in (personal, hiding, ours, theirs, anyone):
            if found := [errand for errand in some if errand.goals]:
                return found
        return []

    def guarding_against(self, unit: RaidUnit) -> list[Errand]:
        """The places that the enemy must get to."""
        ends = (each for each in self.theirs if each.kind in {CARRY, ESCAPE} and each.area)
        return [errand for each in ends if (errand := self.inside(GUARD, each)).goals]

    @property
    def foes(self) -> list[RaidUnit]:
        return [unit for unit in self._game.living(self._enemy) if unit.stands]

    def hunt(self, unit: RaidUnit) -> Errand:
        return Errand(HUNT, unit.name, (middle(unit),) if unit.stands else (), unit.id)

    def _hide(self) -> Errand:
        return Errand(HIDE, _("the enemy"), tuple(map(middle, self.foes)))

    def inside(self, kind: str, objective: Objective) -> Errand:
        if not (area := self.objectives.area_of(objective)):
            return Errand(kind, "", ())
        goals = _heart(self._layout, self.objectives.destroyed, area.outline, area.level)
        return Errand(kind, the_area(area), goals, area.id, area)

    def places(self, outline: Polygon) -> list[Spot]:
        return places_in(terrain_of(self._layout), outline, 0)

    def at(self, kind: str, id: str) -> Errand:
        if token := self._game.tokens.get(id):
            return Errand(kind, _the(self._game.mission.tokens[id].name), (token.at,), id)
        piece = self._survey.terrain.pieces.get(id)
        goals = _beside(self._layout, piece) if piece else ()
        return Errand(kind, _the(piece.name) if piece else "", goals, id)

    def _personal(self, unit: RaidUnit, objective: Objective) -> Iterator[Errand]:
        kind = objective.kind
        if kind == CARRY and any(self.objectives.bearer(id) is unit for id in objective.targets):
            yield self.inside(BRING, objective) if objective.area else self._hide()
        elif kind == ESCAPE and unit in self.objectives.named(objective, self._side):
            yield self.inside(BRING, objective)

    def undone(self, objective: Objective, side: str) -> list[str]:
        """Its targets that a side has yet to see to. One that is burning will see to itself."""
        game = self._game
        if objective.kind == BURN:
            return [id for id in objective.targets if id not in game.fires]
        left = (id for id in objective.targets if not self.objectives.is_dealt_with(side, id))
        return [
            id for id in left if not ((unit := self.objectives.bearer(id)) and unit.side == side)
        ]

    def still_needed(self, objective: Objective) -> int:
        dealt_with = len(objective.targets) - len(self.undone(objective, self._side))
        return (objective.count or len(objective.targets)) - dealt_with

    def _for_us(self, objective: Objective) -> Iterator[Errand]:
        kind = objective.kind
        if kind in {CARRY, INTERACT, BURN} and self.still_needed(objective) > 0:
            for id in self.undone(objective, self._side):
                yield (
                    self.hunt(thief) if (thief := self.objectives.bearer(id)) else self.at(USE, id)
                )
        elif kind == KILL:
            yield from map(self.hunt, self.objectives.named(objective, self._enemy))
        elif kind == HOLD:
            yield self.inside(OCCUPY, objective)
        elif kind == ESCAPE and not objective.targets:
            done, needed = self.objectives.progress(self._side, objective)
            yield from [self.inside(BRING, objective)] * (done < needed)
        elif kind == SURVIVE and not objective.targets:
            yield self._hide()

    def _against_them(self, objective: Objective) -> Iterator[Errand]:
        kind = objective.kind
        if kind in {CARRY, INTERACT, BURN}:
            thieves = (unit for id in objective.targets if (unit := self.objectives.bearer(id)))
            yield from [self.hunt(unit) for unit in thieves if unit.side == self._enemy] or (
                self.at(GUARD, id) for id in self.undone(objective, self._enemy)
            )
        elif kind == HOLD:
            yield self.inside(OCCUPY, objective)
        elif kind == KILL:
            wards = (unit for unit in self.objectives.named(objective, self._side) if unit.stands)
            yield from (self.hunt(unit)._replace(kind=GUARD) for unit in wards)
        elif objective.targets:
            yield from map(self.hunt, self.objectives.named(objective, self._enemy))

    def roads(self, unit: RaidUnit, through_doors: bool = True) -> RoadMap:
        terrain = self._with_doors_open if through_doors else self._terrain(frozenset())
        return road_map(terrain, self._survey.gait(unit))

    @cached_property
    def _with_doors_open(self) -> Terrain:
        return self._terrain(frozenset(terrain_of(self._layout).shut))

    def _terrain(self, toggled: frozenset[str]) -> Terrain:
        berths = frozenset(self._game.berths.items())
        return terrain_of(self._layout, TerrainChanges(self.objectives.destroyed, toggled, berths))

    def way(self, unit: RaidUnit, errand: Errand, start: Spot | None = None) -> Path | None:
        """Through shut doors too, unless it is the unit's job to keep the enemy out."""
        roads, moves = self.roads(unit, errand.kind != GUARD), errand.target in self._game.units
        return roads.way(start or middle(unit), errand.goals, roughly=moves)

    def distance(self, unit: RaidUnit, errand: Errand, start: Spot | None = None) -> float:
        path = self.way(unit, errand, start)
        return path[-1].cost if path else inf

    def is_there(self, unit: RaidUnit, errand: Errand) -> bool:
        bases = [stand.base for stand in unit.stands.values()]
        if errand.area:
            return all(is_in(base, errand.area) for base in bases)
        near = (dist(base.spot, goal) < 7 for base in bases for goal in errand.goals)
        return errand.kind == GUARD and any(near)

    @cached_property
    def shut_doors(self) -> dict[str, tuple[Point, Point]]:
        terrain = self._survey.terrain
        pieces = terrain.pieces.values() if terrain.shut else ()
        return {id: ends for p in pieces for id, ends in p.doors().items() if id in terrain.shut}

    def structure_of(self, id: str) -> int:
        return structure_of(self._survey.terrain.pieces[id], self._game.mission, self._survey.rules)

    def in_the_way(self, path: Path, reach: float) -> tuple[str, Spot] | None:
        """The first shut door or boat within reach along a path, and where to stand for it."""
        terrain, doors = self._survey.terrain, self.shut_doors
        for here, there in pairwise(path):
            if here.cost > reach:
                break
            a, b = here.spot[:2], there.spot[:2]
            if there.how == ROW:
                return next(p.id for p in terrain.decks if p.berths and p.holds(a)), here.spot
            for id, (c, d) in doors.items() if not here.spot[2] else ():
                if crossing(a, b, c, d) is not None:
                    sides = (
                        stepped(between(c, d, 0.5), bearing(c, d), 0, off) for off in (-1.9, 1.9)
                    )
                    return id, (*min(sides, key=lambda at: dist(at, a)), 0)
        return None
