"""Which of the expert's units cannot wait, and what its command cards are best kept for."""

from functools import cached_property

from warumpire.engine.history.records import Throw
from warumpire.games.raid.bots.chances import RaidJudge
from warumpire.games.raid.bots.objectives import USE, Errands
from warumpire.games.raid.bots.unit_views import UnitView
from warumpire.games.raid.bots.weighing import RaidOutlook
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.sequence.command_cards import cards_in
from warumpire.games.raid.state import RaidUnit

INTERACTS = ("raid.interact", "raid.ignite")
TELLING = ("raid.honour-roll", "raid.order-roll", "raid.charge")
"""Rolls that are worth a thought even if they are only a little unlucky."""
A_CARD, A_CARD_FOR_A_TASK = 0.004, 0.04
"""What the last card adds to the chances: for each unit yet to act, and if a task is at hand."""


class RaidTiming:
    def __init__(self, look: RaidOutlook, judge: RaidJudge) -> None:
        self._look, self._game, self._side, self._judge = look, look.game, look.side, judge
        self._foes = [each for each in judge.units.values() if each.unit.side != look.side]
        self._acting: dict[str, float] = {}

    def urgency(self, unit: RaidUnit) -> float:
        """A unit that is attacked before it has acted loses its turn. The safe ones can wait."""
        one = self._judge.units[unit.id]
        at_risk = max((_could_strike(foe, one) for foe in self._foes), default=0)
        pinned = (share * -self._worth(e) for e in self._foes if (share := _could_strike(one, e)))
        far = min(map(one.gap, self._foes), default=0) * (unit.id not in self._at_tasks)
        return at_risk * self._worth(one) + max(pinned, default=0) + far / 100_000

    def _worth(self, one: UnitView) -> float:
        """Of its activation, to us."""
        if one.unit.id not in self._acting:
            spent = one._replace(orders=0, may_fight=False)
            self._acting[one.unit.id] = self._chances - self._judge.chances(spent)
        return self._acting[one.unit.id]

    @cached_property
    def _chances(self) -> float:
        return self._judge.chances()

    @cached_property
    def _at_tasks(self) -> set[str]:
        """The units of both sides that could Interact for the mission in this turn."""
        survey = RaidSurvey(self._game, self._look.rules)
        errands = {side: Errands(survey, side) for side in self._game.sides}
        return {
            id
            for id, one in self._judge.units.items()
            if one.orders and not one.foes
            for errand in errands[one.unit.side].open_to(one.unit)
            if errand.kind == USE
            and errands[one.unit.side].distance(one.unit, errand) < 0.8 * one.can.move
        }

    @cached_property
    def _hand(self) -> list[str]:
        return cards_in(self._game.sides[self._side].hand)

    @cached_property
    def _card_worth(self) -> float:
        """Cards are lost when the turn ends, so they grow cheaper as that nears."""
        cards = max(len(self._hand), 1)
        waiting = sum(each.orders > 0 for each in self._judge.units.values())
        is_kept = cards <= min(2 * len(self._at_tasks), 2)
        return (A_CARD * waiting + A_CARD_FOR_A_TASK * is_kept) / cards

    def price_of_repeating(self, throw: Throw) -> float | None:
        """In chances, or None if the roll is not worth a thought. Cards are kept for Interacts."""
        against_us = -throw.luck if throw.side == self._side else throw.luck
        if throw.rule in INTERACTS:
            return A_CARD / 4
        return self._card_worth if against_us > (0.2 if throw.rule in TELLING else 0.8) else None

    def should_duel(self) -> bool:
        game = self._game
        if not (any(map(int, self._hand)) and game.fresh(self._look.enemy)):
            return False
        at_stake = max(map(self.urgency, game.fresh(self._side)), default=0)
        return at_stake / 2 > self._card_worth + 0.004


def _could_strike(one: UnitView, foe: UnitView) -> float:
    if not one.may_fight or one.unit.fleeing:
        return 0
    if one.foes:
        return foe.unit.id in one.foes
    gap, move = one.gap(foe), one.can.move
    return 1 if gap < move + 3 else 0.5 * (gap < 2 * move + 3)
