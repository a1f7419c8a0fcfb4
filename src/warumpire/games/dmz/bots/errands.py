"""Where a scenario's objectives send a bot's infantry."""

from collections.abc import Iterator
from functools import cached_property
from math import dist

from warumpire.board.bases import middle
from warumpire.board.shapes import Point, centre
from warumpire.games.dmz.mission import objectives_of, sites_to_search
from warumpire.games.dmz.screen.survey import DmzSurvey, bases
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words
from warumpire.scenario.objectives import CARRY, ESCAPE, HOLD, Objective

Errand = tuple[Point, Words]


class DmzErrands:
    def __init__(self, survey: DmzSurvey, side: str) -> None:
        self._survey, self._game, self._side = survey, survey.game, side
        self._objectives = objectives_of(survey.game, survey.rules)

    def nearest(self, unit: DmzUnit, start: Point | None = None) -> Errand | None:
        """A bearer goes home before it does anything else. One in reserve needs a `start`."""
        if not (self._objectives.every and unit.teams and (start or bases(unit))):
            return None
        here = start or middle(bases(unit))
        errands = self.homes(unit) or [*self._for_anyone, *self._to_fetch(unit)]
        return min(errands, key=lambda errand: dist(errand[0], here), default=None)

    def homes(self, unit: DmzUnit) -> list[Errand]:
        objectives = self._objectives
        carried = {id for team in unit.teams for id in objectives.carried_by(team)}
        aims = (o for o in objectives.open_to(self._side, CARRY) if carried & set(o.targets))
        return [errand for each in aims for errand in self._area(each)]

    def _area(self, objective: Objective) -> Iterator[Errand]:
        if area := self._objectives.area_of(objective):
            yield centre(area.outline), area.called

    @cached_property
    def _for_anyone(self) -> list[Errand]:
        objectives, side = self._objectives, self._side
        ways_out = objectives.open_to(side, ESCAPE)
        wanted = [each for each in ways_out if not objectives.progress(side, each).is_enough]
        areas = (*wanted, *objectives.open_to(side, HOLD))
        return [
            *((site.at, site.name) for site in sites_to_search(self._game, side)),
            *(self._place(task.target) for task in objectives.tasks(side) if task.kind != CARRY),
            *(errand for each in areas for errand in self._area(each)),
        ]

    def _to_fetch(self, unit: DmzUnit) -> Iterator[Errand]:
        """Only the nearest unit that is free goes for a token."""
        units = (each for each in self._game.units(self._side) if bases(each))
        free = [each for each in units if not (each.pinned or self.homes(each))]
        for task in (each for each in self._objectives.tasks(self._side) if each.kind == CARRY):
            at, name = self._place(task.target)
            nearest = min(free, key=lambda each: dist(middle(bases(each)), at), default=unit)
            if unit.teams[0] in nearest.teams:
                yield at, name

    def _place(self, target: str) -> Errand:
        token = self._game.tokens.get(target)
        at = token.at[:2] if token else self._survey.terrain.pieces[target].middle
        return at, self._objectives.name_of(target)

    @cached_property
    def chores(self) -> list[str]:
        """The ids of all that a unit could search, use or pick up, if they were within reach."""
        sites = (site.id for site in sites_to_search(self._game, self._side))
        return [*sites, *(task.target for task in self._objectives.tasks(self._side))]
