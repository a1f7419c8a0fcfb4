"""The ground on screen, where geometry answers every measurement and the app moves the figures."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from warumpire.board.bases import TOUCH
from warumpire.engine import Field, switch
from warumpire.games.raid.ground import (
    Fall,
    Peril,
    RaidSight,
    Singed,
    Thing,
    Threshold,
    Way,
)
from warumpire.games.raid.kindling import Kindling, structure_of
from warumpire.games.raid.screen import closing, stopping_at_fires, things
from warumpire.games.raid.screen.aftermath import follow_up
from warumpire.games.raid.screen.figures import RaidFigures
from warumpire.games.raid.screen.setting_out import set_out
from warumpire.games.raid.state import Fire, Group, RaidSide, RaidUnit
from warumpire.lengths import CM, Length, cm, measured
from warumpire.messages import Words, _
from warumpire.scenario.survey import strip


class RaidBoard(RaidFigures):
    def deploy(self) -> bool:
        return set_out(self)

    def hazards(self) -> list[Field]:
        return []

    def within(self, group: Group, other: RaidUnit, reach: Length) -> bool:
        return self.is_within(group, other, reach.cm)

    def can_shoot(self, group: Group, target: RaidUnit, weapon: str) -> bool:
        *_, longest = self.rules.equipment[weapon].ranges or ()
        return self.sees(group, target, longest.cm)

    def can_charge(self, group: Group, target: RaidUnit, reach: Length) -> bool:
        return self.sees(group, target, reach.cm)

    def things(self, group: Group) -> list[Thing]:
        return list(things.things(self, group))

    def ways_to_split(self, unit: RaidUnit) -> list[Field]:
        if not self.is_together(unit):
            return []
        free = self.free_figures(unit.whole).ids
        fighting = [id for id in unit.stands if id not in free]
        usual = fighting if fighting and free else list(unit.stands)[:1]
        return [
            switch(id, _("{figure} is in this group", figure=unit.mark(id)), id in usual)
            for id in unit.stands
        ]

    def split(self, unit: RaidUnit, facts: Mapping[str, Any]) -> tuple[Group, Group]:
        first, second = (
            [id for id in unit.stands if facts[id] == picked] for picked in (True, False)
        )
        return unit.these(*first), unit.these(*second)

    def line_of_fire(
        self, group: Group, target: RaidUnit, prompt: Words, weapon: str, point_blank: bool
    ) -> RaidSight:
        """Hold and Shoot is at any distance, and a charger in the dark is seen as it comes."""
        limits = self.rules.equipment[weapon].ranges or ()
        aims = list(self.aims(group, target, inf if point_blank else limits[-1].cm))
        if not aims:
            return RaidSight(limits[0], False, group.size, target.whole)
        return self.sight(aims, group, target, limits)

    def contact(self, group: Group, target: RaidUnit, charging: bool) -> tuple[Group, Group] | None:
        pairs = self.pairs_in_contact(group, target)
        if not pairs:
            return None
        own, facing = map(dict.fromkeys, zip(*pairs, strict=True))
        return group.unit.these(*own), target.these(*facing)

    def touching(self, group: Group, thing: Thing, rule: str) -> int:
        return len(things.things(self, group)[thing])

    def nearest(self, group: Group, thing: Thing) -> str:
        return things.things(self, group)[thing][0]

    def kindling(self, group: Group, thing: Thing) -> Kindling:
        piece = self.terrain.pieces[thing.on]
        structure = structure_of(piece, self.mission, self.rules)
        return Kindling(piece.name, piece.kind, structure, piece.id)

    def around_fire(self, side: str, fire: Fire) -> Iterator[Singed]:
        piece, reach = self.terrain.pieces[fire.id], self.rules.fire_reach
        for unit in self.game.living(side):
            found = []
            for id, stand in unit.stands.items():
                base, before = stand.base, stand.inside.pop(fire.id, 0)
                if not piece.is_near(base, reach.cm + TOUCH):
                    continue
                apart = measured(self.distance_to_fire(base, piece), CM, reach)
                is_at_it = piece.holds(base.at) and base.z <= piece.height
                if is_at_it and not self.is_only_on_top(base.spot, piece):
                    stand.inside[fire.id] = before + 1
                    found.append(
                        Singed(unit.these(id), before + 1, on_roof=0 < base.z == piece.height)
                    )
                elif apart <= reach:
                    found.append(Singed(unit.these(id), distance=apart))
            yield from found

    def perils_before(self, group: Group, way: Way, allowance: Length) -> Iterator[Peril]:
        return iter(())

    def march(self, group: Group, allowance: Length, rule: str) -> list[Peril]:
        return self.ask_to_move(group, allowance, rule)

    def break_off(self, group: Group) -> None:
        pass

    def is_held_back(self, group: Group, target: RaidUnit, reach: Length) -> bool:
        if not self.is_split(group.unit):
            return False
        return bool(closing.Closing(self, group, target, reach.cm, others=()).fighters())

    def at_threshold(self, peril: Threshold, enters: bool) -> None:
        unit, [id] = peril.figure.unit, peril.figure.ids
        if not (enters or unit.fleeing):
            end = stopping_at_fires.stop_outside(self, unit, id, peril.fire)
            self.slide(unit, id, end, next(iter(unit.stands[id].trail), end.spot))

    def follow_up(self, winners: Group, losers: Group) -> None:
        follow_up(self, winners.unit, losers.unit)

    def fall_back(self, unit: RaidUnit, reach: Length) -> None:
        self.place(unit, closing.flight(self, unit, reach.cm)[0])

    def flee(self, unit: RaidUnit, reach: Length | None) -> bool:
        moves, lost = closing.flight(self, unit, (reach or cm(0)).cm)
        self.place(unit, moves)
        if lost:
            self.take_off(unit, list(unit.stands))
        return lost

    def take_casualties(self, among: Group, number: int) -> None:
        """Their owner picks, where there is a choice."""
        unit = among.unit
        for left in range(number, 0, -1):
            ids = list(self.figures(among))
            if len(ids) > left:
                marks = {id: unit.mark(id) for id in ids}
                prompt = _("{unit}: which figure falls?", unit=unit.name)
                key = f"{unit.id}/casualty"
                ids = [self.play.choose(unit.side, key, prompt, marks, "raid.casualties", True)]
            self._lose(unit, ids[:1])

    def _lose(self, unit: RaidUnit, ids: list[str]) -> None:
        self.game.fallen += ((unit.side, *unit.stands[id].base.at) for id in ids)
        self.take_off(unit, ids)

    def collapse(self, fire: Fire) -> Iterator[Fall]:
        return iter(self.settle())

    def tidy(self) -> None:
        for unit in self.game.units.values():
            if self.game.turn or unit.stands:
                self._lose(unit, list(unit.stands)[unit.figures :])
                while len(unit.stands) < unit.figures and self.raise_one(unit):
                    pass
                unit.figures = len(unit.stands)
        self.settle()

    def edge_mission(self, side: RaidSide, mission: Words, breaks_through: bool) -> bool:
        game = self.game
        runner = side.id if breaks_through else game.enemy(side.id)
        edge = game.edges.get(game.enemy(runner), "north")
        zone = strip(game.mission, edge, self.rules.mission_reach.cm)
        units = game.objectives(self.rules).steady(runner)
        is_reached = any(s.base.is_partly_in(zone) for u in units for s in u.stands.values())
        return is_reached == breaks_through
