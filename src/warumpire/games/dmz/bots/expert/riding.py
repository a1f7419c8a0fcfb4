"""Whether a squad comes on aboard a carrier, and when it gets down."""

from collections.abc import Sequence
from math import dist, inf

from warumpire.board.bases import middle
from warumpire.board.shapes import Point
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.screen.survey import bases
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import _

RIDE, GET_DOWN = 100, 70
"""Centimetres from the enemy or his jump-off points. The second is out of a rocket's range."""


def _way_to_go(mind: DmzGreedy, start: Point) -> float:
    return dist(start, mind.objective(start)[0])


def who_rides(mind: DmzGreedy, squads: Sequence[str]) -> Decision | None:
    """One die then moves both, which pays if a squad would have far to go from where it deploys."""
    sites = mind.survey.usable(mind.side)
    on_foot = min((_way_to_go(mind, site.base.at) for site in sites), default=inf)
    if mind.game.attacker == mind.look.enemy or on_foot < RIDE or not squads[1:]:
        return None
    return Decision(squads[1], _("The objective is a long way to walk."))


def has_arrived(mind: DmzGreedy, riders: DmzUnit) -> bool:
    """Or has gone as far as its carrier can take it."""
    for carrier in mind.game.vehicles.values():
        if carrier.riders == riders.teams[0].squad and carrier.stands:
            here = middle(bases(carrier))
            is_stuck = carrier.shock or any(carrier.faults.values())
            has_a_way = mind.way(carrier, here, mind.objective(here)[0])
            return bool(is_stuck) or not has_a_way or _way_to_go(mind, here) < GET_DOWN
    return True
