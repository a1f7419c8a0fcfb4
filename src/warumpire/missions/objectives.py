"""A game's objectives, read against its books: what is left to do, and how much has been done."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from warumpire.board.scenery import Layout
from warumpire.board.terrain import Terrain, TerrainChanges, terrain_of
from warumpire.messages import Message, Words, _
from warumpire.missions.state import MissionState, MissionUnit
from warumpire.scenario import Area
from warumpire.scenario.objectives import (
    BURN,
    CARRY,
    ESCAPE,
    GENERAL,
    INTERACT,
    KILL,
    SEARCH,
    Objective,
    TokenEntry,
)
from warumpire.scenario.survey import each_place_in

U = TypeVar("U", bound=MissionUnit)


class MissionTask(NamedTuple):
    """A token to pick up (`CARRY`), or a token or a piece to use (`INTERACT`)."""

    kind: str
    target: str
    label: Message


class Progress(NamedTuple):
    done: int
    needed: int

    @property
    def is_enough(self) -> bool:
        return self.done >= self.needed


@dataclass(frozen=True, kw_only=True)
class Objectives(Generic[U]):
    """Made afresh whenever it is wanted, and never stored."""

    game: MissionState
    units: Collection[U]
    every: Sequence[Objective]
    areas: Mapping[str, Area]
    rule: str
    """The game's rule that its questions and the lines of its log come under."""
    usual_points: int
    destroyed: frozenset[str] = frozenset()
    """The ids of the pieces that are gone, whoever destroyed them."""
    added: Mapping[str, TokenEntry] = field(default_factory=dict)
    """Tokens that play has put on the table."""

    @property
    def token_entries(self) -> dict[str, TokenEntry]:
        return {**self.game.mission.tokens, **self.added}

    def __iter__(self) -> Iterator[Objective]:
        return iter(self.every)

    def open_to(self, side: str, kind: str) -> list[Objective]:
        return [each for each in self if each.kind == kind and each.is_open_to(side)]

    def worth(self, objective: Objective) -> int:
        return self.usual_points if objective.points is None else objective.points

    def name_of(self, target: str) -> Words:
        """Of a token or a piece."""
        if token := self.token_entries.get(target):
            return token.name
        return next(piece.name for piece in self.game.layout.pieces if piece.id == target)

    def area_of(self, objective: Objective) -> Area | None:
        """As it now stands. There is none once nothing is left of it to stand on."""
        area = self.areas.get(objective.area)
        if area and self.destroyed and self.game.mission.layout:
            return _what_is_left(area, self.game.layout, self.destroyed)
        return area

    def is_void(self, objective: Objective) -> bool:
        return bool(objective.area) and self.area_of(objective) is None

    def units_of(self, side: str) -> list[U]:
        return [unit for unit in self.units if unit.side == side]

    def steady(self, side: str) -> list[U]:
        """Fleeing figures never count."""
        return [unit for unit in self.units_of(side) if unit.figures and not unit.fleeing]

    def named(self, objective: Objective, whose: str) -> list[U]:
        """The units that are its targets, where `general` means that of `whose`."""
        return [
            unit
            for unit in self.units
            if unit.character in objective.targets
            or (GENERAL in objective.targets and unit.general and unit.side == whose)
        ]

    def counted(self, objective: Objective, side: str) -> list[U]:
        """The units that are to escape or survive."""
        return self.named(objective, side) if objective.targets else self.units_of(side)

    def bearer(self, target: str) -> U | None:
        token = self.game.tokens.get(target)
        return next((unit for unit in self.units if token and token.bearer == unit.id), None)

    def carried_by(self, unit: MissionUnit) -> list[str]:
        return [id for id, token in self.game.tokens.items() if token.bearer == unit.id]

    def is_dealt_with(self, side: str, target: str) -> bool:
        """A gun that has burnt is as good as spiked, and a gate as good as open."""
        return target in self.destroyed or self.game.has_done(side, target)

    def tasks(self, side: str) -> list[MissionTask]:
        """What a unit could do now, if it touched the target."""
        found = {}
        for objective in (*self.open_to(side, CARRY), *self.open_to(side, INTERACT)):
            for id in objective.targets:
                if objective.kind == CARRY:
                    is_open = id in self.game.tokens and not self.game.tokens[id].bearer
                    label = _("Pick up the {thing}", thing=self.name_of(id))
                else:
                    is_open = not self.is_dealt_with(side, id)
                    label = _("{verb} the {thing}", verb=objective.verb, thing=self.name_of(id))
                if is_open:
                    found[id] = MissionTask(objective.kind, id, label)
        return list(found.values())

    def progress(self, side: str, objective: Objective) -> Progress:
        """Of any kind but `hold`, which takes measuring."""
        game, kind, targets = self.game, objective.kind, objective.targets
        if kind == CARRY and not objective.area:
            done = sum(unit.side == side for unit in filter(None, map(self.bearer, targets)))
        elif kind in {CARRY, INTERACT}:
            done = sum(self.is_dealt_with(side, id) for id in targets)
        elif kind == SEARCH:
            found = sum(game.has_done(side, id) for id in targets)
            return Progress(found, objective.count or objective.caches)
        elif kind == BURN:
            done = sum(id in self.destroyed for id in targets)
        elif kind == KILL:
            done = sum(map(game.is_lost, self.named(objective, game.enemy(side))))
        else:
            figures = [
                game.escaped.get(unit.id, 0) if kind == ESCAPE else game.figures_saved(unit)
                for unit in self.counted(objective, side)
            ]
            done = sum(map(bool, figures) if targets else figures)
        return Progress(done, objective.count or len(targets))


@lru_cache(256)
def _what_is_left(area: Area, layout: Layout, destroyed: frozenset[str]) -> Area | None:
    """If its floor has gone, it is whatever lies beneath."""
    before, after = terrain_of(layout), terrain_of(layout, TerrainChanges(gone=destroyed))

    def has_room(terrain: Terrain, level: float | None) -> bool:
        return any(each_place_in(terrain, area.outline, level))

    if has_room(after, area.level) or not has_room(before, area.level):
        return area
    return area._replace(level=None) if has_room(after, None) else None
