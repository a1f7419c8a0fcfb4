"""Bots use an own rule by what it can be expected to do."""

from collections.abc import Iterator, Sequence

from warumpire.engine import Claim, Option, Question
from warumpire.engine.umpire.players import Decision
from warumpire.games.raid import hooks
from warumpire.games.raid.bots.greedy import RaidGreedy
from warumpire.games.raid.bots.weighing import RaidOutlook, RaidWeights
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.supplements.own_rules import OWN_RULES
from warumpire.games.raid.supplements.own_rules.settings import BOOK
from warumpire.games.raid.supplements.own_rules.umpire import RaidOwnUmpire
from warumpire.messages import _
from warumpire.own_rules.umpire import WAITING, NoOwnRule, OwnUse

WORTH_AN_ORDER = 1
"""In points, as an attack is."""


def _best(look: RaidOutlook, offers: Sequence[Option | Claim]) -> tuple[float, str]:
    umpire, scales, units = (
        RaidOwnUmpire(look.game, look.rules),
        RaidWeights(look, {}),
        look.game.units,
    )
    worths = [(0.0, "")]
    for offer in offers:
        if rule := BOOK.rules(look.rules.house).get(offer.order):
            use = OwnUse(rule, look.side, "", units[offer.target], units[offer.actor])
            worths.append((umpire.worth(use) * scales.wound(use.unit), offer.id))
    return max(worths, key=lambda each: each[0])


@OWN_RULES.offers(hooks.CLAIMS)
def at_the_first_chance(
    rules: RaidRules, look: RaidOutlook, claims: Sequence[Claim]
) -> Iterator[Decision]:
    if id := _best(look, claims)[1]:
        yield Decision(id)


@OWN_RULES.offers(hooks.ADVICE)
def in_place_of_an_attack(
    rules: RaidRules, look: RaidOutlook, question: Question
) -> Iterator[Decision]:
    worth, id = _best(look, question.options)
    if question.key == WAITING:
        yield Decision(id or NoOwnRule.id)
    elif id and (unit := look.game.units.get(question.key)):
        attacks = (each for each, *_rest in RaidGreedy(look).attacks(unit, question))
        if worth > max(WORTH_AN_ORDER, max(attacks, default=0)):
            yield Decision(id, _("Its own rule has the best odds."))
