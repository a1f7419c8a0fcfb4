"""What a battle report of Raid goes by."""

from warumpire.engine.ruleset import Storytelling
from warumpire.games.raid.sequence.victory import points_lost
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState
from warumpire.messages import _
from warumpire.missions.scoring import headway


def _points_left(game: RaidState, side: str, rules: RaidRules) -> float:
    units = (unit for unit in game.units.values() if unit.side == side)
    return round(sum(unit.started * unit.price for unit in units) - points_lost(game, side), 2)


def _headway(game: RaidState, side: str, rules: RaidRules) -> float:
    return headway(game.objectives(rules), side, begun={fire.id for fire in game.burning()})


STORY = Storytelling[RaidState, RaidRules](
    graphed=_("Points still in the fight"),
    standing=_points_left,
    headway=_headway,
    noted=frozenset({"raid.flee", "raid.missions"}),
    retold={
        "raid.offering": "",
        "raid.activation": "",
        "raid.fire": _("The flames do their work."),
    },
)
