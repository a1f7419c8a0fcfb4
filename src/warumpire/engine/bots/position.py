"""A game at one decision, which a search can copy and play on without touching the real one.

Like a `Match`, it is the state at the start of a step with what has been answered since, and each
answer runs the step again. None of that ever changes in place, so a copy shares it all.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from warumpire.dice import Thrower
from warumpire.engine.asking.questions import Answer, Option, Question
from warumpire.engine.bots.playout import Unheard
from warumpire.engine.bots.tactics import Tactics
from warumpire.engine.history.records import CLAIM, Claim, Record
from warumpire.engine.history.replay import Given, Misfit, Pause, Script
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match.match import Match
from warumpire.engine.state import GameState
from warumpire.engine.umpire.players import Decision, Moment, Player
from warumpire.errors import UmpireError
from warumpire.messages import Words, _

PASS = "pass"
"""The answer that lets a chance to claim go by."""
MOST_GUESSES = 8


class Position:
    """A chance to claim is a question like any other here, of the kind `claim`."""

    question: Question | None
    """None, once the game is over."""
    moment: Moment
    """What a bot would be shown with the question. Its state is shared, and must not be changed."""

    def __init__(self, moment: Moment, tactics: Tactics[Any, Any] | None, seed: int | str) -> None:
        """A bot that is to do this in a playout says so by `searches = True`."""
        play = moment.play
        if not play.script.snapshot:
            raise ValueError("This step's start was not kept, as none of its players `searches`.")
        self._ruleset, self._rulebook, self._tactics = play.ruleset, play.rulebook, tactics
        self._table, self._dice = replace(play.table, spare=[]), random.Random(seed)
        self._passed: frozenset[str] = frozenset()
        self._run(play.script.snapshot, Script(play.script.since_snapshot), _name(moment))

    @classmethod
    def of(cls, match: Match, tactics: Tactics[Any, Any] | None, seed: int | str) -> "Position":
        """At the first open question of a game that is not over."""
        return cls(match.moment(next(iter(match.pending.values()))), tactics, seed)

    def legal(self) -> list[Any]:
        """Where answers are without number, as places are, it gives those that are suggested."""
        return self.question.suggestions() if self.question else []

    def apply(self, answer: object) -> None:
        """Plays on to the next decision. An answer that is refused changes nothing."""
        if self.question is None:
            raise UmpireError(_("The game is over."))
        seat, records, given = self.question.seat, [*self._records], None
        if self.question.kind != CLAIM:
            given = Given(seat, answer)
        elif (claimed := self.question.read(answer).option) != PASS:
            records.append(Record(CLAIM, seat, self.question.key, claimed))
        else:
            self._passed |= {_name(self.moment)}
        self._run(self._snapshot, Script(records, given))

    def copy(self) -> "Position":
        """It would throw the same dice, given the same answers."""
        twin = copy(self)
        twin._dice = copy(self._dice)
        return twin

    def determinize(self, side: str) -> "Position":
        """A game that might be this one for all that a side knows, which differs each time.

        If no guess at the enemy's secrets fits what the step has shown, it is at the step's start.
        """
        if self._tactics is None:
            raise ValueError("Only a game's `Tactics` can tell what a side knows.")
        here = _name(self.moment)
        for records, until in (*[(self._records, here)] * MOST_GUESSES, ((), "")):
            guess, dice = copy(self), random.Random(self._dice.random())
            guess._dice, guess._passed = dice, frozenset()
            known = self._tactics.known_to(thawed(self._ruleset.state, self._snapshot), side)
            self._tactics.invent(self.moment.rules, known, side, dice)
            with suppress(Misfit, LookupError, ValueError):  # a record may name what is not there
                guess._run(frozen(known), _Guessing(records, side, dice), until)
                if _name(guess.moment) == here:
                    break
        return guess

    def is_at(self, moment: Moment) -> bool:
        return _name(self.moment) == _name(moment)

    def played_on(
        self, answers: Sequence[Any], players: Mapping[str, Player], throw: Thrower, steps: int
    ) -> GameState:
        """The state after so many steps, of which this is the first. The position stays as it is.

        `answers` are for this decision and its side's next ones. The `players` give the rest.
        """
        state: GameState = thawed(self._ruleset.state, self._snapshot)
        trying = _Trying(_name(self.moment), self.moment.side, list(answers), players)
        table = replace(self._table, throw=throw, players=dict.fromkeys(state.names, trying))
        play = Unheard(self._ruleset, self._rulebook, state, Script(self._records), table)
        while steps and state.result is None:
            play.script.stand_in = play.bots_answer
            self._ruleset.stages[state.stage](play)
            play.script, steps, table.step = Script(()), steps - 1, table.step + 1
        return state

    def _run(self, snapshot: str, script: Script, until: str = "") -> None:
        """It passes over any chance to claim that comes before the moment named `until`."""
        dice, claimant = self._dice, _Claimant(set(self._passed), until)
        state = thawed(self._ruleset.state, snapshot)
        table = replace(
            self._table,
            throw=lambda handful: [dice.randint(1, handful.sides) for _ in range(handful.number)],
            players=dict.fromkeys(state.names, claimant),
        )
        play, questions = Unheard(self._ruleset, self._rulebook, state, script, table), []
        try:
            while state.result is None:
                play.script.keep(snapshot)
                self._ruleset.stages[state.stage](play)
                snapshot, play.script, claimant.until = frozen(state), Script(()), ""
                table.step += 1
                claimant.passed.clear()
        except Pause as pause:
            questions = list(pause.questions)
        asked = [(each, play.moment(each.seat, each.key)) for each in questions]
        asked.sort(key=lambda pair: _name(pair[1]) != until)
        self.question, self.moment = asked[0] if asked else (None, play.moment("", ""))
        self._snapshot, self._records = snapshot, tuple(play.script.records)
        self._table = table
        self._passed = frozenset(claimant.passed)


def _name(moment: Moment) -> str:
    return f"{moment.side}/{moment.tag}"


class _Claimant:
    """Stops play at each chance to claim that has not been let go by."""

    def __init__(self, passed: set[str], until: str) -> None:
        self.passed, self.until = passed, until

    def answer(self, moment: Moment, question: Question) -> Decision:
        raise Pause([question])

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        key, script = moment.tag.partition("/")[2].rpartition("/")[0], moment.play.script
        if isinstance(script, _Guessing) and (made := script.recorded(CLAIM, moment.side, key)):
            return Decision(made.value)
        if self.until not in {"", _name(moment)}:
            self.passed.add(_name(moment))
        if _name(moment) in self.passed:
            return None
        options = [Option(id, id) for id in (PASS, *(claim.id for claim in claims))]
        raise Pause([Question(moment.side, key, "", options, kind=CLAIM)])


class _Trying:
    """Gives one side's answers from the moment named `start`, before which nobody claims."""

    def __init__(
        self, start: str, side: str, answers: list[Any], players: Mapping[str, Player]
    ) -> None:
        self._start, self._side, self._answers, self._players = start, side, answers, players

    def _starts(self, moment: Moment) -> bool:
        if starts := _name(moment) == self._start:
            self._start = ""
        return starts

    def answer(self, moment: Moment, question: Question) -> Decision:
        if self._starts(moment):
            return Decision(self._answers.pop(0))
        is_ours = moment.side == self._side and not self._start
        if is_ours and self._answers and question.accepts(self._answers[0]):
            return Decision(self._answers.pop(0))
        return self._players[moment.side].answer(moment, question)

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        if not self._starts(moment):
            return None if self._start else self._players[moment.side].claim(moment, claims)
        claimed = self._answers.pop(0)
        return Decision(claimed) if any(each.id == claimed for each in claims) else None


class _Guessing(Script):
    """Goes through a step again, with what one side has seen of it. The rest is made up afresh."""

    def __init__(self, records: Sequence[Record], side: str, dice: random.Random) -> None:
        super().__init__(())
        self._left, self._side, self._dice = list(records), side, dice

    def recorded(self, *name: str) -> Record | None:
        found = next((r for r in self._left if (r.kind, r.seat, r.key) == name), None)
        if found:
            self._left.remove(found)
        return found

    def settle(
        self,
        kind: str,
        seat: str,
        key: str,
        make: Callable[[], Any],
        label: Words = "",
        secret: bool = False,
    ) -> Any:
        if (record := self.recorded(kind, seat, key)) and (seat == self._side or not secret):
            self.records.append(record)
        return super().settle(kind, seat, key, make, label)

    def answers(self, questions: Sequence[Question]) -> list[tuple[Answer, Words]]:
        for question in questions:
            if record := self.recorded(question.kind, question.seat, question.key):
                if question.secret and question.seat != self._side:
                    made_up = question.read(self._dice.choice(question.suggestions()))
                    record = replace(record, value=question.write(made_up))
                self.records.append(record)
        return super().answers(questions)
