"""Where the mission sends a unit, from the books alone."""

from typing import NamedTuple

from warumpire.games.dmz.mission import objectives_of, sites_to_search
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words, _
from warumpire.scenario.objectives import CARRY, ESCAPE, HOLD

CHORE, HOME = "chore", "home"
FOE = "(foe)"
"""As a heading: the nearest enemy unit, or jump-off point that is to be taken."""


class Goal(NamedTuple):
    kind: str
    """A `CHORE` to do there, an area to `HOLD`, or the way `HOME` for a bearer or an escape."""
    id: str
    name: Words


def goals_of(game: DmzState, rules: DmzRules, unit: DmzUnit) -> list[Goal]:
    """A bearer goes home before it does anything else. An area to hold is fought for by both."""
    objectives, side = objectives_of(game, rules), unit.side
    carried = {id for team in unit.teams for id in objectives.carried_by(team)}
    homes = [each for each in objectives.open_to(side, CARRY) if carried & set(each.targets)]
    ways_out = objectives.open_to(side, ESCAPE)
    wanted = [each for each in ways_out if not objectives.progress(side, each).is_enough]
    areas = [
        Goal(HOLD if each.kind == HOLD else HOME, area.id, area.called)
        for each in homes or (*wanted, *(each for each in objectives if each.kind == HOLD))
        if (area := objectives.area_of(each))
    ]
    chores = [site.id for site in sites_to_search(game, side)]
    chores += (task.target for task in objectives.tasks(side))
    named = [Goal(CHORE, id, _("the {name}", name=objectives.name_of(id))) for id in chores]
    return areas if homes else [*named, *areas]
