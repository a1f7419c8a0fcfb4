"""A player's question, as a bot in his seat would have met it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from warumpire.engine import Claim, Question
from warumpire.engine.bots.players import answer_of
from warumpire.engine.bots.position import PASS
from warumpire.engine.bots.tactics import Idea, Planner
from warumpire.engine.history.replay import Misfit, Pause, Script
from warumpire.engine.history.snapshots import thawed
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.players import Decision, Moment, Player

_FOR_PEOPLE = ("/wait", "/instead")
"""The keys of questions that stop play for a person, where a bot would claim in passing."""


@dataclass(frozen=True)
class PlayersChoice:
    question: Question
    moment: Moment
    claims: Sequence[Claim] = ()
    """What a bot would have had in place of the question, if anything."""

    @classmethod
    def at(cls, moment: Moment, question: Question) -> "PlayersChoice":
        if not question.key.endswith(_FOR_PEOPLE):
            return cls(question, moment)
        play, watcher = moment.play, Bystander(question)
        state = thawed(play.ruleset.state, play.script.snapshot)
        players = dict.fromkeys(state.names, watcher)
        table = replace(play.table, throw=no_dice, spare=[], players=players)
        again = Play(play.ruleset, play.rulebook, state, Script(play.script.since_snapshot), table)
        again.script.keep(play.script.snapshot)
        with suppress(Pause, Misfit):
            play.ruleset.stages[state.stage](again)
        return watcher.found or cls(question, moment)

    def ideas(self, planner: Planner) -> list[Idea]:
        if self.claims:
            return list(planner.claim_ideas(self.claims))
        return list(planner.ideas(self.question))

    def unsearched(self, planner: Planner) -> Idea:
        if self.claims:
            return Idea(planner.claim(self.claims) or Decision(PASS))
        return Idea(answer_of(planner, self.question))

    def made_by(self, bot: Player) -> Idea:
        if self.claims:
            return Idea(bot.claim(self.moment, self.claims) or Decision(PASS))
        return Idea(bot.answer(self.moment, self.question))

    def for_the_player(self, answer: Any) -> Any:
        """A bot's answer, as one to the question."""
        if not (self.claims and answer == PASS):
            return answer
        claimed = {claim.id for claim in self.claims}
        return next(each.id for each in self.question.options if each.id not in claimed)

    def for_a_bot(self, answer: Any) -> Any:
        is_a_pass = self.claims and all(claim.id != answer for claim in self.claims)
        return PASS if is_a_pass else answer


class Bystander:
    """Holds a bot's seat and claims nothing. It stops at the claims that a question stands for."""

    def __init__(self, question: Question | None = None) -> None:
        self._question = question
        self.found: PlayersChoice | None = None

    def answer(self, moment: Moment, question: Question) -> Decision:
        raise Pause([question])

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> None:
        asked = self._question
        if asked and asked.seat == moment.side and all(asked.accepts(c.id) for c in claims):
            self.found = PlayersChoice(asked, moment, claims)
            raise Pause([])


def no_dice(handful: object) -> NoReturn:
    """For a step that is only read back."""
    raise Misfit
