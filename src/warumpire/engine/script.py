"""One run of a step, which reads back the recorded answers and then writes any new ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from warumpire.engine.questions import Answer, Question
from warumpire.engine.records import CLAIM, Claim, Record, Window
from warumpire.errors import UmpireError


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


class Script:
    def __init__(self, records: Sequence[Record], given: Given | None = None) -> None:
        self.records = list(records)
        self.windows: list[Window] = []
        self._given = given
        self._read = 0
        self._opened: Counter[str] = Counter()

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

    def settle(
        self, kind: str, seat: str, key: str, make: Callable[[], Any], label: str = ""
    ) -> Any:
        """A value that takes no question. It is made once, and read back ever after."""
        if self.upcoming is None:
            self.records.append(Record(kind, seat, key, make(), label))
        record = self.take(kind)
        if record is None or (record.seat, record.key) != (seat, key):
            raise Misfit
        return record.value

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """The answers to questions for different seats, which may come in any order."""
        waiting = {question.seat: question for question in questions}
        found = {}
        while waiting:
            if self.upcoming is None:
                self._write_given(waiting)
            record = self.records[self._read]
            question = waiting.pop(record.seat, None)
            if question is None or (record.kind, record.key) != (question.kind, question.key):
                raise Misfit
            try:
                found[record.seat] = question.recall(record.value)
            except UmpireError:
                raise Misfit from None
            self._read += 1
        return [found[question.seat] for question in questions]

    def _write_given(self, waiting: dict[str, Question]) -> None:
        given, self._given = self._given, None
        if given is None:
            raise Pause(list(waiting.values()))
        question = waiting[given.seat]
        value = question.write(question.read(given.raw))
        self.records.append(Record(question.kind, question.seat, question.key, value))

    def window(
        self, seat: str, name: str, claims: Sequence[Claim], brief: bool, hindsight: bool
    ) -> str | None:
        self._opened[name] += 1
        key, record = f"{name}#{self._opened[name]}", self.upcoming
        if record and (record.kind, record.seat, record.key) == (CLAIM, seat, key):
            if all(claim.id != record.value for claim in claims):
                raise Misfit
            self._read += 1
            return str(record.value)
        if claims:
            self.windows.append(Window(seat, key, self._read, tuple(claims), brief, hindsight))
        return None
