"""The geometry in the player's place: it says what is near, and moves figures as it is told."""

from math import dist
from typing import Any

from warumpire.engine import Question
from warumpire.engine.solo.tables import ENEMY, Look, ScreenTable
from warumpire.games.raid.bots.greedy import RaidGreedy
from warumpire.games.raid.bots.objectives import HIDE, USE, Errand, middle
from warumpire.games.raid.bots.weighing import RaidOutlook
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.solo.goals import DOOR
from warumpire.games.raid.state import RaidUnit

IN_REACH = "in-reach"
"""Asks who could make an Opportunity Charge."""


class RaidScreen(RaidGreedy, ScreenTable):
    """It has only the greedy bot's way of walking to a goal."""

    def __init__(self, play: RaidPlay, look: RaidOutlook, heading: list[str]) -> None:
        super().__init__(look)
        self._play, self._heading = play, heading

    def errand(self, unit: RaidUnit) -> Errand | None:
        here, errands = middle(unit), self.errands
        every = (*errands.open_to(unit), *map(errands.hunt, errands.foes))
        named = (each for each in every if (each.target or each.kind) in self._heading)
        return min(named, key=lambda each: min(dist(here, at) for at in each.goals), default=None)

    def placed(self, question: Question) -> Any:
        decision = self.answer(question)
        return decision and decision.answer

    def distance(self, look: Look, id: str) -> float | None:
        unit = self.game.units[look.who]
        if look.what == IN_REACH:  # on screen no other is offered
            return 0
        if look.what == ENEMY:
            enemy = self.game.units[id]
            is_seen = self.survey.sees(unit, enemy, max(look.bands))
            return self.survey.gap(unit, enemy) if is_seen else None
        touched = {thing.on for thing in self._play.ground.things(unit.whole)}
        errands = [each for each in self.errands.open_to(unit) if each.kind != HIDE]
        if errand := next((each for each in errands if each.target == id), None):
            is_there = id in touched if errand.kind == USE else self.errands.is_there(unit, errand)
            return 0 if is_there else max(self.errands.distance(unit, errand), 1)
        self._heading = [each.target for each in errands]
        path = (errand := self.errand(unit)) and self.errands.way(unit, errand)
        if not (barrier := path and self.errands.in_the_way(path, max(look.bands))):
            return None
        if id != (barrier[0] if barrier[0] in look.among else DOOR):
            return None
        return 0 if barrier[0] in touched else max(dist(middle(unit), barrier[1]), 1)
