"""One game in progress.

The present is the open step's snapshot and its records. An unanswered question pauses the step, and
each answer restores the snapshot and runs it again. A finished step is run again only to reopen it,
and a finished game ends with an empty step that holds its final state.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from warumpire.dice import Thrower
from warumpire.engine.asking.questions import Question
from warumpire.engine.history.books import EITHER, Asked, Books
from warumpire.engine.history.going_back import STEPS_IN_REACH, RecordPlace
from warumpire.engine.history.log import Event, Log, LogEntry
from warumpire.engine.history.records import DICE, METHOD, GameStep, Record
from warumpire.engine.history.reminders import Reminder
from warumpire.engine.history.replay import Given, Misfit, Script
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match.running import Run, read_back
from warumpire.engine.ruleset import Ruleset
from warumpire.engine.seats import name_of
from warumpire.engine.state import GameState
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.players import Moment, Player
from warumpire.engine.umpire.rulebook import Rulebook
from warumpire.engine.umpire.umpire import Conditions
from warumpire.messages import Message, Words, _
from warumpire.rulings import Settings

_TOLD_AGAIN = _(
    "This release of Warumpire plays the present action differently, so some of it is told again. "
    "Its dice stand."
)
_STARTS_AGAIN = _(
    "This release of Warumpire plays the present action differently, "
    "so it goes back to where that begins. The old dice stand wherever the same roll comes up."
)
_OVERTAKEN = _("{who} asked to {what}, but play went on before it was answered.")


class Match:
    """`steps` ends with the open step. It and the log may hold only the latest of a long game."""

    def __init__(
        self,
        ruleset: Ruleset[Any, Any],
        rulebook: Rulebook,
        throw: Thrower,
        books: Books,
        steps: list[GameStep],
        entries: list[LogEntry],
        players: Mapping[str, Player] | None = None,
    ) -> None:
        self.ruleset, self.rulebook, self.books, self.steps = ruleset, rulebook, books, steps
        self._throw, self.players = throw, players or {}
        self._umpire: Play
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
        return cls(ruleset, rulebook, throw, books, [GameStep(0, frozen(state))], [], players)

    @property
    def step(self) -> GameStep:
        return self.steps[-1]

    @property
    def recent(self) -> list[GameStep]:
        """The steps that play can go back to, which are the same however much is in memory."""
        floor = self.books.furthest - STEPS_IN_REACH
        return [step for step in self.steps[-STEPS_IN_REACH:] if step.number > floor]

    def forget_the_past(self) -> None:
        """Once a store has saved it, let go of all that play can no longer reach."""
        del self.steps[:-STEPS_IN_REACH]
        self.changed_from = self.step.number
        self.log.forget_before(self.steps[0].number)

    def announce(self, text: Words, secret_of: str = "") -> None:
        """Log something that the players did, which no undo removes."""
        self.log.add(Event(text, "players", side=secret_of, secret=bool(secret_of)))

    def moment(self, question: Question) -> Moment:
        return self._umpire.moment(question.seat, question.key)

    def bots_turn(self) -> Callable[[], Given] | None:
        """The thinking for the first question that waits for a bot, which changes nothing."""
        waiting = (each for each in self.pending.values() if each.seat in self.players)
        return next((partial(self._umpire.bots_answer, each) for each in waiting), None)

    def answer(self, seat: str, raw: object, why: Words = "", by: str = "") -> None:
        """A refused answer changes nothing."""
        run = self._run(self.step.records, Given(seat, raw, why, by))
        self.books.deeds += 1
        del self.books.asked[seat]
        self.drop_proposal()
        self._carry_on(run)

    def drop_proposal(self, told: Message = _OVERTAKEN) -> None:
        """`told` is given `who` asked, and for `what`."""
        if proposal := self.books.proposal:
            self.announce(told.given(who=name_of(proposal.by, self.state), what=proposal.label))
            self.books.proposal = None

    def _deed(self, record: Record) -> Record:
        self.drop_proposal()
        self.books.deeds += 1
        return replace(record, serial=self.books.deeds)

    def edit(self, edit: Record) -> None:
        """It applies now between actions, and otherwise after this one."""
        self.books.waiting_edits.append(self._deed(edit))
        self._apply_waiting_edits()

    def end_with(self, edit: Record) -> None:
        """Break off the present action where it stands."""
        self._open_step()
        self._carry_on(self._run([*self._take_waiting_edits(), self._deed(edit)]))

    def set_light(self, light: bool) -> None:
        """It holds from the present ruling, unless that is under way."""
        self.books.light = light
        records = self.step.records
        if records and records[-1].kind == METHOD:
            self.go_back(RecordPlace(self.step.number, len(records) - 1))

    def set_rolling(self, unasked: bool) -> None:
        self.books.rolls_unasked = unasked
        self._carry_on(self._run(self.step.records))

    def go_back(self, to: RecordPlace, then: Record | None = None, *, reroll: bool = False) -> None:
        """Reopen a step. Later corrections stand, and so do its dice unless players `reroll`."""
        step = next(step for step in self.steps if step.number == to.step)
        self._reopen(
            step, step.records[: to.records] + ([self._deed(then)] if then else []), reroll
        )

    def take_back(self, edit: Record) -> None:
        """One correction, waiting or made, and nothing else."""
        waiting = self.books.waiting_edits
        waiting[:] = [each for each in waiting if each is not edit]
        for step in [step for step in self.steps if any(each is edit for each in step.records)]:
            kept = step.records if step.answered else step.edits
            self._reopen(step, [each for each in kept if each is not edit], without=edit)

    def _reopen(
        self,
        step: GameStep,
        kept: list[Record],
        reroll: bool = False,
        without: Record | None = None,
    ) -> None:
        books, staying = self.books, set(map(id, (*kept, without)))
        self.drop_proposal()
        if step is not self.step:
            self.log.recognise(step.number, read_back(self.ruleset, self.rulebook, step).events)
        since = self.steps[step.number - self.steps[0].number :]
        gone = [record for each in since for record in each.records if id(record) not in staying]
        for side, left in books.instructions.items():
            left.take_back({each.serial for each in gone if each.is_answer and each.seat == side})
        books.waiting_edits += [record for record in gone if record.is_correction]
        books.waiting_edits.sort(key=attrgetter("serial"))
        books.reminders = [r for r in books.reminders if r.step is None or r.step < step.number]
        step.spare_dice = [] if reroll else [r for r in gone if r.kind == DICE] + step.spare_dice
        del self.steps[len(self.steps) - len(since) + 1 :]
        self.changed_from = min(self.changed_from, step.number)
        shown, step.records = step.records, kept
        if kept == step.edits:
            step.records = kept + self._take_waiting_edits()
        self._carry_on(self._run_or_restart(), shown)
        self._apply_waiting_edits()

    def _take_waiting_edits(self) -> list[Record]:
        waiting, self.books.waiting_edits = self.books.waiting_edits, []
        return waiting

    def _apply_waiting_edits(self) -> None:
        """Now, if nothing has been answered, every die shown stands and no rule overwrites them."""
        step, waiting = self.step, self.books.waiting_edits
        if not waiting or step.answered:
            return
        run = self._run(step.edits + waiting, spare=step.dice)
        dice_stand = len(run.umpire.table.spare) <= len(step.spare_dice)
        if dice_stand and (not run.pending or run.keeps_its_last(len(waiting))):
            self._take_waiting_edits()
            self._carry_on(run, step.records)

    def _resume(self) -> None:
        try:
            run = self._run(self.step.records)
            if not self.log.recognise(self.step.number, run.umpire.events):
                self.announce(_TOLD_AGAIN)
        except Misfit:
            run = self._restart()
            self.log.recognise(self.step.number, run.umpire.events)
        self._carry_on(run)

    def _run_or_restart(self) -> Run:
        try:
            return self._run(self.step.records)
        except Misfit:
            return self._restart()

    def _restart(self) -> Run:
        """From the last of its records that still fits."""
        self.announce(_STARTS_AGAIN)
        step = self.step
        for kept in range(len(step.records) - 1, len(step.edits), -1):
            with suppress(Misfit):
                dice = [record for record in step.records[kept:] if record.kind == DICE]
                return self._run(step.records[:kept], spare=dice)
        return self._run(step.edits, spare=step.dice)

    def _run(
        self, records: Sequence[Record], given: Given | None = None, spare: Sequence[Record] = ()
    ) -> Run:
        books, step = self.books, self.step
        script = Script(records, given, books.deeds + bool(given))
        spare = [*spare, *step.spare_dice]
        table = Conditions(
            self._throw, books.light, books.rolls_unasked, spare, self.players, step.number
        )
        return Run(self.ruleset, self.rulebook, step, script, table).play()

    def _carry_on(self, run: Run, shown: Sequence[Record] = ()) -> None:
        """Take a run as the present, and play on until a question or the end.

        Its records that were `shown` before, such as dice that stand, are no newer than they were.
        """
        records, left = run.umpire.script.records, list(shown)  # two of them may be equal
        records[:] = [
            left.pop(left.index(r)) if r in left and not r.by_player else r for r in records
        ]
        while True:
            if run.umpire.game.result and self.books.waiting_edits:
                run = self._corrected_first(run)
            self._accept(run)
            if run.pending or run.is_past_the_end:
                break
            for reminder in run.umpire.reminders:
                self.keep(replace(reminder, step=self.step.number))
            self._open_step()
            run = self._run(self._take_waiting_edits())
        self._number(run.pending)
        self._ring()

    def _corrected_first(self, last: Run) -> Run:
        """No action follows the last, so corrections that waited for its end go before it."""
        played = replace(self.step, records=last.umpire.script.records)
        edits = played.edits + self._take_waiting_edits()
        try:
            return self._run(edits + played.records[len(played.edits) :])
        except Misfit:
            return self._run(edits, spare=played.dice)

    def _accept(self, run: Run) -> None:
        step, umpire = self.step, run.umpire
        self._umpire, self.state, self.rules = umpire, umpire.game, umpire.rules
        step.records, step.windows = umpire.script.records, umpire.script.windows
        step.spare_dice = umpire.table.spare
        if not run.is_past_the_end:
            self.books.status = self.ruleset.status(self.state)
            told = (
                e.text for e in umpire.events if e.kind in {"action", "result"} and not e.secret
            )
            step.title = next(told, self.books.status)
        self.log.agree_with(step.number, *run.told)

    def _open_step(self) -> None:
        self.steps.append(GameStep(self.step.number + 1, frozen(self.state)))
        self.books.furthest = max(self.books.furthest, self.step.number)

    def _number(self, questions: Sequence[Question]) -> None:
        """A question keeps its id for as long as it stands unchanged."""
        before, self.books.asked, self.pending = self.books.asked, {}, {}
        for question in questions:
            asked, fingerprint = before.get(question.seat), question.fingerprint()
            if asked is None or asked.fingerprint != fingerprint:
                series = EITHER if question.for_either else question.seat
                asked = Asked(self.books.issue(series), fingerprint)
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
                told = _("Time is up: {reminder}", reminder=reminder.words)
                self.announce(told, reminder.side * reminder.secret)
            reminder.rung = due
