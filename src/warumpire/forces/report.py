"""The verdict on a force."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar

from warumpire.languages import say
from warumpire.messages import Words, _, _n, joined
from warumpire.numerals import as_number
from warumpire.rulings.origins import Origin, Value

T = TypeVar("T")


class Problem(NamedTuple):
    rule: str
    message: str
    fix: str
    """How to mend it."""
    origin: Origin

    def __str__(self) -> str:
        return f"{self.message} {self.fix} ({self.rule})"


Suggestion = tuple[str, Mapping[str, object]]
"""A ruling, and the facts of its situation that a force already settles."""


class PriceLine(NamedTuple):
    """One entry of a force, priced."""

    name: str
    detail: str
    points: int | float
    rulings: tuple[Suggestion, ...] = ()


class PricedEntry(NamedTuple):
    """A `PriceLine` that is not yet put into words."""

    name: str
    detail: Words
    points: int | float
    rulings: tuple[Suggestion, ...]

    @property
    def line(self) -> PriceLine:
        return PriceLine(self.name, say(self.detail), self.points, self.rulings)


@dataclass(frozen=True)
class Report:
    """Whether a force is legal, what it costs, and every fault in it.

    Its texts are in the language of whoever asked, so it is never stored.
    """

    name: str
    game: str
    points: int | float
    limit: int | float | None
    lines: tuple[PriceLine, ...]
    problems: tuple[Problem, ...]
    warnings: tuple[str, ...]
    house_values: tuple[Value, ...]

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def verdict(self) -> Words:
        spent = spending(self.points, self.limit)
        if self.legal:
            return _("legal: {points}", points=spent)
        return _n(
            "not legal, with {n} fault: {points}",
            "not legal, with {n} faults: {points}",
            len(self.problems),
            points=spent,
        )

    @property
    def summary(self) -> str:
        return say(self.verdict)

    def __str__(self) -> str:
        return "\n".join(
            map(
                str,
                [
                    say(_("{force} is {verdict}", force=self.name, verdict=self.verdict)),
                    *self.problems,
                ],
            )
        )


@dataclass
class Share:
    """One entry's part of an audit."""

    spent: Fraction = Fraction()
    lines: list[PricedEntry] = field(default_factory=list)
    faults: list[Words] = field(default_factory=list)

    @property
    def points(self) -> int | float:
        return as_number(self.spent)


@dataclass
class Audit:
    """A check in progress, to which a game adds prices and faults."""

    spent: Fraction = Fraction()
    lines: list[PricedEntry] = field(default_factory=list)
    faults: list[tuple[str, Words, Words]] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)
    bars: list[tuple[Words, Words]] = field(default_factory=list)
    """Each fault of having too much or the wrong thing, and its wording beside a choice."""
    own: dict[int | None, Share] = field(default_factory=lambda: defaultdict(Share))
    """By an entry's place, or under None for the force as a whole."""
    _place: int | None = None

    def each(self, entries: Iterable[T]) -> Iterator[T]:
        """Go through every entry. What is charged or found meanwhile is that entry's own."""
        for self._place, entry in enumerate(entries):
            yield entry
        self._place = None

    def charge(self, name: str, detail: Words, cost: Fraction, *rulings: Suggestion) -> None:
        self.lines.append(line := PricedEntry(name, detail, as_number(cost), rulings))
        self.spent += cost
        self.own[self._place].lines.append(line)
        self.own[self._place].spent += cost

    def fault(self, rule: str, message: Words, fix: Words, bar: Words = "") -> None:
        self.lack(rule, message, fix)
        self.bars.append((message, bar or message))

    def lack(self, rule: str, message: Words, fix: Words) -> None:
        """A fault that is mended by adding to the force, and so bars nothing."""
        self.faults.append((rule, message, fix))
        self.own[self._place].faults.append(joined([message, fix]))

    def hold_to(self, limit: Fraction | None, rule: str) -> None:
        if limit is not None and self.spent > limit:
            over = as_number(self.spent - limit)
            self.fault(
                rule,
                _n(
                    "The force costs {n} point, and the limit is {limit}.",
                    "The force costs {n} points, and the limit is {limit}.",
                    as_number(self.spent),
                    limit=as_number(limit),
                ),
                _n(
                    "Drop at least {n} point, or agree a higher limit.",
                    "Drop at least {n} points, or agree a higher limit.",
                    over,
                ),
                bar=_n("{n} point over the limit.", "{n} points over the limit.", over),
            )


def points(amount: Fraction) -> Words:
    return _n("{n} point", "{n} points", as_number(amount))


def spending(spent: float, limit: float | None) -> Words:
    if limit is None:
        return _n("{n} point", "{n} points", spent)
    return _n("{spent} of {n} point", "{spent} of {n} points", limit, spent=spent)
