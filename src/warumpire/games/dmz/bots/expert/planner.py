"""The decisions that the expert tries out, since it cannot judge them well without."""

from collections.abc import Sequence

from warumpire.engine import Claim, Option, Question
from warumpire.engine.bots.position import PASS
from warumpire.engine.bots.tactics import Idea
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.bots.chances import chances
from warumpire.games.dmz.bots.expert.commanding import Commander
from warumpire.games.dmz.ground import NORMAL
from warumpire.games.dmz.sequence import (
    activation,
    ambush,
    caches,
    chain_dice,
    doors,
    driving,
    firing,
    harm,
    infantry,
    interrupts,
    leading,
    moving,
    screening,
    tasks,
)
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import _

A_MAN = 0.1
"""What one adds to the log of the odds."""
CLOSE = 2.5
"""In men: an assault that seems no further than this from the best action is tried against it."""
MOST_STRANGE = 4
_MODULES = activation, ambush, caches, chain_dice, doors, driving, firing, harm, infantry
KNOWN = {infantry.HOLD, PASS, "pass-all", "end-phase", "after"} | {
    order.id
    for module in (*_MODULES, interrupts, leading, moving, screening, tasks)
    for order in vars(module).values()
    if isinstance(order, type) and issubclass(order, DmzOrder) and hasattr(order, "id")
}
"""The ids of the base game's orders."""


class DmzExpert(Commander):
    def _lean(self, men: float) -> float:
        now = chances(self.look)
        return men * A_MAN * now * (1 - now)

    def ideas(self, question: Question) -> Sequence[Idea]:
        if strange := self._strange(question.options):
            usual = self.answer(question) or Decision(question.suggestions()[0])
            return [Idea(usual, lean=self._lean(0.3)), *strange]
        return self._assault_or_not(question)

    def claim_ideas(self, claims: Sequence[Claim]) -> Sequence[Idea]:
        """No guess fits the enemy's phase, since how he spends each die is a secret."""
        ideas = self._strange(claims) if self.game.active == self.side else []
        return [Idea(Decision(PASS)), *ideas] if ideas else []

    def eagerness(self, claim: Option | Claim) -> float:
        """A chance to break in that it knows nothing of is taken."""
        return 0.1 if self._is_strange(claim) else super().eagerness(claim)

    def _is_strange(self, offer: Option | Claim) -> bool:
        """Whether a supplement has added the order, and has given no advice on it."""
        return offer.order not in {"", *KNOWN} and self.advised(-1, offer) == -1

    def _strange(self, offers: Sequence[Option | Claim]) -> list[Idea]:
        strange = list(filter(self._is_strange, offers))
        why = _("When this was tried out, it did best.")
        chosen = (
            self.look.random.sample(strange, min(len(strange), MOST_STRANGE)) if strange else []
        )
        return [Idea(Decision(each.id, why)) for each in chosen]

    def _assault_or_not(self, question: Question) -> list[Idea]:
        """A close combat turns on the roll to get there, on who is drawn in, and on who runs."""
        offered = {(each.order, each.target): each.id for each in question.options}
        if all(order != infantry.CloseAssault.id for order, _target in offered):
            return []
        unit = self.troops(question.key)
        assert isinstance(unit, DmzUnit)
        actions = [each for each in self.actions(unit) if (each.order, each.target) in offered]
        assaults = [each for each in actions if each.order == infantry.CloseAssault.id]
        others = [each for each in actions if each.order == infantry.OpenFire.id]
        if not (assaults and others) or abs(assaults[0].worth - others[0].worth) > CLOSE:
            return []
        if self.choices(unit, question.options)[0][0] > max(assaults[0].worth, others[0].worth):
            return []
        return [
            Idea(
                Decision(offered[each.order, each.target], each.why),
                (NORMAL.id,) * (each is assaults[0]),
                self._lean(each.worth - each.harm),
            )
            for each in (others[0], assaults[0])
        ]
