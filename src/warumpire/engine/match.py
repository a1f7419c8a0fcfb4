"""One game in progress.

The present is the open step's snapshot and its records. An unanswered question pauses the step, and
each answer restores the snapshot and runs it again. A finished step is run again only to reopen it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from warumpire.dice import Thrower
from warumpire.engine import edits
from warumpire.engine.history import STEPS_IN_REACH, Position, Rewind
from warumpire.engine.log import Counters, Entry, Event, Log
from warumpire.engine.players import Moment, Player
from warumpire.engine.questions import Question
from warumpire.engine.records import DICE, EDIT, METHOD, Record, Step
from warumpire.engine.reminders import Reminder
from warumpire.engine.rulebook import Rulebook
from warumpire.engine.ruleset import Ruleset
from warumpire.engine.script import Given, Misfit, Pause, Script
from warumpire.engine.snapshots import frozen, thawed
from warumpire.engine.state import GameState, Stored
from warumpire.engine.umpire import Table, Umpire
from warumpire.rulings import Settings


@dataclass
class Asked(Stored):
    id: str
    fingerprint: int


@dataclass
class Proposal(Stored):
    """What waits for the other side's consent: a rewind, a late claim, or else to stop."""

    by: str
    label: str
    rewind: Rewind | None = None
    claim: str = ""
    id: str = ""


@dataclass
class Books(Stored):
    """All that a game keeps outside its steps, which no undo takes back."""

    light: bool = True
    rolls_unasked: bool = False
    counters: Counters = field(default_factory=Counters)
    issued: dict[str, int] = field(default_factory=dict)
    """How many ids of each series have been given out."""
    asked: dict[str, Asked] = field(default_factory=dict)
    furthest: int = 0
    """The last step that was ever opened, from which the reach of a rewind is counted."""
    waiting_edits: list[Record] = field(default_factory=list)
    spare_dice: list[Record] = field(default_factory=list)
    proposal: Proposal | None = None
    reminders: list[Reminder] = field(default_factory=list)

    def issue(self, series: str) -> str:
        self.issued[series] = self.issued.get(series, 0) + 1
        return f"{series}-{self.issued[series]}"


class _Run(NamedTuple):
    umpire: Umpire[Any]
    pending: tuple[Question, ...]


class Match:
    """`steps` ends with the open step. It and the log may hold only the latest of a long game."""

    def __init__(
        self,
        ruleset: Ruleset[Any, Any],
        rulebook: Rulebook,
        throw: Thrower,
        books: Books,
        steps: list[Step],
        entries: list[Entry],
        players: Mapping[str, Player] | None = None,
    ) -> None:
        self.ruleset, self.rulebook, self.books, self.steps = ruleset, rulebook, books, steps
        self._throw, self.players = throw, players or {}
        self._umpire: Umpire[Any]
        self.state: GameState = thawed(ruleset.state, self.step.snapshot)
        self.rules: Settings
        self.log = Log(self.state.names, books.counters, entries)
        self.pending: dict[str, Question] = {}
        """The open questions, by their ids."""
        self.changed_from = self.step.number
        """A store saves the steps from this one on."""
        self._resume()

    @classmethod
    def begin(
        cls,
        ruleset: Ruleset[Any, Any],
        rulebook: Rulebook,
        throw: Thrower,
        state: GameState,
        light: bool,
        players: Mapping[str, Player] | None = None,
    ) -> "Match":
        books = Books(light and not state.on_screen, rolls_unasked=state.on_screen)
        return cls(ruleset, rulebook, throw, books, [Step(0, frozen(state))], [], players)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def recent(self) -> list[Step]:
        """The steps that play can go back to, which are the same however much is in memory."""
        floor = self.books.furthest - STEPS_IN_REACH
        return [step for step in self.steps[-STEPS_IN_REACH:] if step.number > floor]

    def forget_the_past(self) -> None:
        """Once a store has saved it, let go of all that play can no longer reach."""
        del self.steps[:-STEPS_IN_REACH]
        self.changed_from = self.step.number
        self.log.forget_before(self.steps[0].number)

    def announce(self, text: str, secret_of: str = "") -> None:
        """Log something that the players did, which no undo removes."""
        self.log.add(Event(text, "players", side=secret_of, secret=bool(secret_of)))

    def moment(self, question: Question) -> Moment:
        return self._umpire.moment(question.seat, question.key)

    def bots_turn(self) -> Callable[[], Given] | None:
        """The thinking for the first question that waits for a bot, which changes nothing."""
        waiting = (each for each in self.pending.values() if each.seat in self.players)
        return next((partial(self._umpire.bots_answer, each) for each in waiting), None)

    def answer(self, seat: str, raw: object, why: str = "") -> None:
        """A refused answer changes nothing."""
        run = self._run(self.step, self.step.records, Given(seat, raw, why))
        del self.books.asked[seat]
        self.books.proposal = None
        self._carry_on(run)

    def edit(self, edit: Record) -> None:
        """It applies now between actions, and otherwise after this one."""
        self.books.waiting_edits.append(edit)
        self.books.proposal = None
        if not self.step.answered:
            self.go_back(Position(self.step.number, len(self.step.edits)))

    def end_with(self, edit: Record) -> None:
        """Break off the present action where it stands."""
        self._open_step()
        self.books.waiting_edits.append(edit)
        self.go_back(Position(self.step.number, 0))

    def set_light(self, light: bool) -> None:
        """It holds from the present ruling, unless that is under way."""
        self.books.light = light
        records = self.step.records
        if records and records[-1].kind == METHOD:
            self.go_back(Position(self.step.number, len(records) - 1))

    def set_rolling(self, unasked: bool) -> None:
        self.books.rolls_unasked = unasked
        self._carry_on(self._run(self.step, self.step.records))

    def go_back(self, to: Position, then: Record | None = None, *, openly: bool = False) -> None:
        """Reopen a step. If that is done `openly`, what it takes back stays in the log."""
        while self.step.number > to.step:
            self.steps.pop()
        books, kept = self.books, self.step.records[: to.records]
        books.proposal = None
        books.reminders = [r for r in books.reminders if r.step is None or r.step < to.step]
        self.changed_from = min(self.changed_from, to.step)
        if then:
            kept.append(then)
        elif books.waiting_edits and not any(record.is_answer for record in kept):
            kept = [record for record in kept if record.kind == EDIT] + books.waiting_edits
            books.waiting_edits = []
        try:
            run = self._run(self.step, kept)
        except Misfit:
            self._restart()
        else:
            self._carry_on(run, strike=openly)

    def reopen(self, at: Position, claim: Record) -> None:
        """Go back for a claim. Later corrections still apply, and dice that still fit stand."""
        later = [
            record
            for step in self.steps
            if step.number >= at.step
            for record in step.records[at.records if step.number == at.step else 0 :]
        ]
        books = self.books
        books.waiting_edits = [r for r in later if r.kind == EDIT] + books.waiting_edits
        books.spare_dice = [r for r in later if r.kind == DICE] + books.spare_dice
        self.go_back(at, claim, openly=True)

    def _resume(self) -> None:
        logged = [entry.event for entry in self.log.of_step(self.step.number)]
        try:
            run = self._run(self.step, self.step.records)
        except Misfit:
            return self._restart()
        if self.step.answered and run.umpire.events != logged:
            return self._restart()
        return self._carry_on(run)

    def _restart(self) -> None:
        self.books.spare_dice = [record for record in self.step.records if record.kind == DICE]
        self.log.agree_with(self.step.number, [], strike=True)
        self.announce(
            "This release of Warumpire plays the present action differently, so it starts again. "
            "The old dice stand wherever the same roll comes up."
        )
        self._carry_on(self._run(self.step, self.step.edits))

    def _run(self, step: Step, records: Sequence[Record], given: Given | None = None) -> _Run:
        state, script = thawed(self.ruleset.state, step.snapshot), Script(records, given)
        books = self.books
        table = Table(
            self._throw,
            books.light,
            books.rolls_unasked,
            list(books.spare_dice),
            self.players,
            step.number,
        )
        umpire = Umpire(self.ruleset, self.rulebook, state, script, table)
        try:
            while edit := script.take(EDIT):
                edits.apply(umpire, edit)
            if state.result is None:
                self.ruleset.stages[state.stage](umpire, state)
        except Pause as pause:
            return _Run(umpire, pause.questions)
        if script.upcoming:
            raise Misfit
        return _Run(umpire, ())

    def _carry_on(self, run: _Run, strike: bool = False) -> None:
        """Take a run as the present, and play on until a question or the end."""
        while True:
            self._accept(run.umpire, strike)
            if run.pending or self.state.result:
                break
            for reminder in run.umpire.reminders:
                self.keep(replace(reminder, step=self.step.number))
            self._open_step()
            waiting, self.books.waiting_edits = self.books.waiting_edits, []
            run, strike = self._run(self.step, waiting), False
        self._number(run.pending)
        self._ring()

    def _accept(self, umpire: Umpire[Any], strike: bool) -> None:
        step, script = self.step, umpire.script
        self._umpire, self.state, self.rules = umpire, umpire.state, umpire.rules
        step.records, step.windows = script.records, script.windows
        told = (e.text for e in umpire.events if e.kind in {"action", "result"} and not e.secret)
        step.title = next(told, self.ruleset.status(self.state)).rstrip(".")
        self.books.spare_dice = umpire.table.spare
        self.log.agree_with(step.number, umpire.events, strike)

    def _open_step(self) -> None:
        self.steps.append(Step(self.step.number + 1, frozen(self.state)))
        self.books.furthest = max(self.books.furthest, self.step.number)
        self.books.spare_dice = []

    def _number(self, questions: Sequence[Question]) -> None:
        """A question keeps its id for as long as it stands unchanged."""
        before, self.books.asked, self.pending = self.books.asked, {}, {}
        for question in questions:
            asked, fingerprint = before.get(question.seat), question.fingerprint()
            if asked is None or asked.fingerprint != fingerprint:
                asked = Asked(self.books.issue(question.seat), fingerprint)
            self.books.asked[question.seat] = asked
            self.pending[asked.id] = question

    def keep(self, reminder: Reminder) -> None:
        """Secret reminders are numbered apart, so that an open one's id does not count them."""
        series = f"{reminder.side}-{'secret' if reminder.secret else 'reminder'}"
        self.books.reminders.append(replace(reminder, id=self.books.issue(series)))

    def time_left(self, reminder: Reminder) -> int | None:
        clock = self.ruleset.clocks.get(reminder.clock)
        return max(reminder.due - clock(self.state), 0) if clock else None

    def _ring(self) -> None:
        for reminder in self.books.reminders:
            due = self.time_left(reminder) == 0
            if due and not reminder.rung:
                self.announce(f"Time is up: {reminder.text}", reminder.side * reminder.secret)
            reminder.rung = due
