"""What the mission asks of a unit, from the books alone."""

from typing_extensions import override

from warumpire.games.raid.bots.objectives import HIDE, HUNT, Errand, Errands, the_area
from warumpire.games.raid.state import RaidUnit
from warumpire.messages import _
from warumpire.scenario.objectives import Objective

SOMEWHERE = ((0.0, 0.0, 0.0),)
DOOR = "(door)"
"""Stands for any door of a building, as the books do not keep those at a real table."""


class BookErrands(Errands):
    """Each has a name and a target, and only the player knows where that is."""

    @property
    def foes(self) -> list[RaidUnit]:
        return self._game.living(self._enemy)

    @override
    def hunt(self, unit: RaidUnit) -> Errand:
        return Errand(HUNT, unit.name, SOMEWHERE if unit.figures else (), unit.id)

    @override
    def _hide(self) -> Errand:
        return Errand(HIDE, _("the enemy"), SOMEWHERE, HIDE)

    @override
    def inside(self, kind: str, objective: Objective) -> Errand:
        if not (area := self.objectives.area_of(objective)):
            return Errand(kind, "", ())
        return Errand(kind, the_area(area), SOMEWHERE, area.id, area)

    @override
    def at(self, kind: str, id: str) -> Errand:
        goals = () if id in self.objectives.destroyed else SOMEWHERE
        return Errand(kind, _("the {name}", name=self.objectives.name_of(id)), goals, id)
