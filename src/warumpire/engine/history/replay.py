"""One run of a step, which reads back the recorded answers and then writes any new ones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from warumpire.engine.asking.questions import OPTION, Answer, Question
from warumpire.engine.history.records import CLAIM, Claim, Record, Window
from warumpire.errors import UmpireError
from warumpire.messages import Words


class Pause(BaseException):
    """The step needs an answer. It is no `Exception`, so that no rule can swallow it."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)


class Misfit(Exception):
    """The records are not what this step asks for, as they were made by another release."""


class Given(NamedTuple):
    """An answer that has just come in."""

    seat: str
    raw: object
    why: Words = ""
    """A bot's reason, which is kept as its record's label."""
    by: str = ""
    """The other side, if it has answered a question that is for either."""


class Script:
    def __init__(
        self, records: Sequence[Record], given: Given | None = None, serial: int = 0
    ) -> None:
        """`serial` is that of every record that it writes."""
        self.records, self._serial = list(records), serial
        self.windows: list[Window] = []
        self._given = given
        self._read = 0
        self.stand_in: Callable[[Question], Given | None] = lambda question: None
        """Answers on the spot, so that the step need not pause."""
        self.opened: dict[str, int] = defaultdict(int)
        """How many windows of each name the step has passed."""
        self.snapshot, self._before_snapshot = "", 0

    def keep(self, snapshot: str) -> None:
        """The state as it is now, from which a search can run the rest of the step."""
        self.snapshot, self._before_snapshot = snapshot, self._read

    @property
    def since_snapshot(self) -> list[Record]:
        return self.records[self._before_snapshot :]

    @property
    def upcoming(self) -> Record | None:
        """The next record, unless the run has caught up with the present."""
        return self.records[self._read] if self._read < len(self.records) else None

    def take(self, kind: str) -> Record | None:
        """The next record, if it is of this kind."""
        record = self.upcoming
        if record is None or record.kind != kind:
            return None
        self._read += 1
        return record

    def _write(self, kind: str, seat: str, key: str, value: Any, label: Words) -> None:
        self.records.append(Record(kind, seat, key, value, label, self._serial))

    def settle(
        self,
        kind: str,
        seat: str,
        key: str,
        make: Callable[[], Any],
        label: Words = "",
        secret: bool = False,
    ) -> Any:
        """A value that takes no question. It is made once, and read back ever after.

        One that is `secret` is seen by its own seat alone.
        """
        if self._read == len(self.records):
            self._write(kind, seat, key, make(), label)
        record = self.take(kind)
        if record is None or (record.seat, record.key) != (seat, key):
            raise Misfit
        return record.value

    def answers(self, questions: Sequence[Question]) -> list[tuple[Answer, Words]]:
        """The answers to questions for different seats, in any order, each with any reason."""
        waiting = {question.seat: question for question in questions}
        found = {}
        while waiting:
            if self.upcoming is None:
                given, answer = self._write_given(waiting)
                found[given.seat] = answer, given.why
                del waiting[given.seat]
                self._read += 1
                continue
            record = self.records[self._read]
            seat = next((id for id, each in waiting.items() if each.for_either), record.seat)
            question = waiting.pop(seat, None)
            if question is None or (record.kind, record.key) != (question.kind, question.key):
                raise Misfit
            try:
                found[seat] = question.recall(record.value), record.label
            except UmpireError:
                raise Misfit from None
            self._read += 1
        return [found[question.seat] for question in questions]

    def tag(self, seat: str) -> str:
        """How many answers a seat has given in the step so far."""
        return str(len([r for r in self.records[: self._read] if r.seat == seat and r.is_answer]))

    def _write_given(self, waiting: dict[str, Question]) -> tuple[Given, Answer]:
        given, self._given = self._given, None
        given = given or self.stand_in(next(iter(waiting.values())))
        if given is None:
            raise Pause(list(waiting.values()))
        question = waiting[given.seat]
        value = question.write(answer := question.read(given.raw))
        self._write(question.kind, given.by or question.seat, question.key, value, given.why)
        is_as_read = value == {OPTION: answer.option, **answer.facts}
        return given, answer if is_as_read else question.recall(value)

    def window(
        self,
        seat: str,
        name: str,
        claims: Sequence[Claim],
        brief: bool,
        hindsight: bool,
        at_once: Callable[[str], Given | None],
    ) -> Record | None:
        """A bot claims `at_once`, given the window's key. Anyone else comes back for it."""
        self.opened[name] += 1
        key = f"{name}#{self.opened[name]}"
        if claims and self.upcoming is None and (given := at_once(key)):
            self._write(CLAIM, seat, key, given.raw, given.why)
        record = self.upcoming
        if record and (record.kind, record.seat, record.key) == (CLAIM, seat, key):
            if all(claim.id != record.value for claim in claims):
                raise Misfit
            self._read += 1
            return record
        if claims:
            self.windows.append(Window(seat, key, self._read, tuple(claims), brief, hindsight))
        return None
