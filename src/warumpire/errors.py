"""The error that bad input raises, and the few kinds of it that a front tells apart."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from warumpire.messages import Words, _, joined, verbatim

MOST_FAULTS_SHOWN = 20
_KEY = re.compile(r"[a-z]\S*")


class UmpireError(Exception):
    """Input that cannot be used. The message names the field, the value and the way out."""

    def __init__(self, *lines: Words) -> None:
        """Each line is one fault."""
        super().__init__(*lines)

    @property
    def lines(self) -> list[Words]:
        split = (each.splitlines() if isinstance(each, str) else [each] for each in self.args)
        return [line for lines in split for line in lines]

    @property
    def words(self) -> Words:
        return joined(self.args, "\n")

    def __str__(self) -> str:
        return str(self.words)


class NotFound(UmpireError):
    pass


class NotAllowed(UmpireError):
    """This seat, or this computer, may not do that."""


class Stale(UmpireError):
    """The game has moved on from what the player was looking at."""


class Unplayable(UmpireError):
    """A stored game that this release cannot play."""

    def __init__(self, cause: Words) -> None:
        text = _(
            "This game cannot be played on: {cause:bare}. It can still be read, exported and "
            "deleted.",
            cause=cause,
        )
        super().__init__(text)


@contextmanager
def about(subject: Words) -> Iterator[None]:
    """Say which file, row or field any refusal raised inside is about."""
    try:
        yield
    except UmpireError as error:
        raise UmpireError(*_under(subject, error)) from None


def fault_at(subject: Words, fault: Words) -> Words:
    """A key such as `cover` stays as it is typed, even if some label has the same English."""
    is_key = isinstance(subject, str) and _KEY.fullmatch(subject)
    return joined([verbatim(str(subject)) if is_key else subject, fault], ": ")


def _under(subject: Words, error: UmpireError) -> list[Words]:
    return [fault_at(subject, line) for line in error.lines]


class Faults:
    """Gathers refusals, so that a player mends them all in one go."""

    def __init__(self) -> None:
        self._lines: list[Words] = []

    def add(self, message: Words) -> None:
        self._lines += UmpireError(message).lines

    @contextmanager
    def noting(self, subject: Words = "") -> Iterator[None]:
        """Keep a refusal raised inside and carry on, unless there are too many to show."""
        try:
            yield
        except UmpireError as error:
            self._lines += _under(subject, error)
            if len(self._lines) > MOST_FAULTS_SHOWN:
                self.raise_any()

    def raise_any(self) -> None:
        if self._lines:
            raise UmpireError(*_shortened(self._lines)) from None


def _shortened(lines: Sequence[Words]) -> Sequence[Words]:
    if len(lines) <= MOST_FAULTS_SHOWN:
        return lines
    return [*lines[:MOST_FAULTS_SHOWN], _("There are more faults after these.")]
