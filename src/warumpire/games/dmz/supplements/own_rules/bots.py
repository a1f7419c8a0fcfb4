"""Bots buy and use an own rule by what it can be expected to do."""

from collections.abc import Iterator

from warumpire.engine import Claim, Option
from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import Written
from warumpire.games.dmz.supplements.own_rules import OWN_RULES
from warumpire.games.dmz.supplements.own_rules.settings import BOOK
from warumpire.games.dmz.supplements.own_rules.umpire import DmzOwnUmpire
from warumpire.games.dmz.troops import DmzUnit, Leader
from warumpire.own_rules.model import LEADER
from warumpire.own_rules.umpire import OwnUse

USUAL_USES = 3
"""In a game, of a rule that sets no limit."""
LAST_WISH, PLACES_FOR_A_MAN = 60, 30
"""A rule moves so far up the bots' wishes for each man that a support point of it is worth."""


@OWN_RULES.offers(hooks.WISHES)
def wishes(rules: DmzRules, mind: DmzGreedy) -> Iterator[tuple[int, Written]]:
    umpire = DmzOwnUmpire(mind.game, rules)
    for rule in BOOK.rules(rules.house).values():
        worth = umpire.usual_worth(rule) * min(rule.uses or USUAL_USES, USUAL_USES)
        if worth > 0:
            for_a_point = worth / max(float(rule.extras["cost"]), 0.1)
            yield LAST_WISH - round(PLACES_FOR_A_MAN * for_a_point), {rule.row: 1}


@OWN_RULES.modifies(hooks.WORTH)
def of_a_use(rules: DmzRules, worth: float, mind: DmzGreedy, offer: Option | Claim) -> float:
    if (rule := BOOK.rules(rules.house).get(offer.order)) is None:
        return worth
    units = (unit for side in mind.game.sides for unit in mind.game.units(side))
    unit = next((each for each in units if each.id == offer.target), None)
    unit = unit or (mind.game.unit(team) if (team := mind.game.teams.get(offer.target)) else None)
    if unit is None:
        return worth
    use = OwnUse(rule, mind.side, "", unit, mind.troops(offer.actor))
    return DmzOwnUmpire(mind.game, rules).worth(use)


@OWN_RULES.offers(hooks.LEADERS_PROSPECTS)
def calls(rules: DmzRules, mind: DmzGreedy, leader: Leader, near: list[DmzUnit]) -> Iterator[float]:
    umpire, alone = DmzOwnUmpire(mind.game, rules), DmzUnit.alone(leader)
    for rule in umpire.triggered(LEADER):
        uses = umpire.uses(rule, mind.side, umpire.all_it_affects(rule, mind.side), alone)
        open_now = (use for use in uses if umpire.is_ready(use) and umpire.applies(use))
        yield max(map(umpire.worth, open_now), default=0)
