"""Players that know only what their seat may know."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

from warumpire.engine import Claim, Question
from warumpire.engine.bots.tactics import BUDGET, Mind, Outlook, Tactics
from warumpire.engine.umpire.players import Decision, Moment

RANDOM, GREEDY, VETERAN, EXPERT = BOTS = ("random", "greedy", "veteran", "expert")


@dataclass(frozen=True)
class RandomBot:
    """Picks among the suggestions, and never looks at the game."""

    seed: str
    CLAIMS = 0.04

    def answer(self, moment: Moment, question: Question) -> Decision:
        return Decision(question.at_random(random.Random(self.seed + moment.tag)))

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        """Most chances pass, so no generator is seeded to tell that."""
        seed = self.seed + moment.tag
        if blake2s(seed.encode()).digest()[0] >= 256 * self.CLAIMS:
            return None
        return Decision(random.Random(seed).choice(claims).id)


@dataclass(frozen=True)
class Tactician:
    """Plays by one of a game's own minds, which is shown the state with no enemy secret in it."""

    tactics: Tactics[Any, Any]
    style: str
    seed: str
    budget: int = BUDGET

    def outlook(self, moment: Moment) -> Outlook[Any, Any]:
        side, state, rules, tag, _ = moment
        return Outlook(
            side, self.tactics.known_to(state, side), rules, self.seed + tag, self.budget
        )

    def _mind(self, moment: Moment) -> Mind:
        mind = self.tactics.minds.get(self.style) or list(self.tactics.minds.values())[-1]
        return mind(self.outlook(moment))

    def answer(self, moment: Moment, question: Question) -> Decision:
        return answer_of(self._mind(moment), question)

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        return self._mind(moment).claim(claims)


def answer_of(mind: Mind, question: Question) -> Decision:
    decision = mind.answer(question)
    if decision and question.accepts(decision.answer):
        return decision
    return Decision(question.suggestions()[0])
