"""How each field of an outcome is put into words.

An outcome is a named tuple of measured fields, such as `kills: Annotated[int, Count(KILLS)]`,
where `KILLS` is `_n("kill", "kills")`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from inspect import get_annotations
from itertools import accumulate
from typing import Any

from warumpire.lengths import Length
from warumpire.messages import Message, Words, _, capital, joined, number, term
from warumpire.numerals import percent

Chances = Mapping[Any, Fraction]


@dataclass(frozen=True)
class Measure(ABC):
    minor: bool = field(default=False, kw_only=True)
    """A detail: it is quiet, and its chart is tucked away."""
    quiet: bool = field(default=False, kw_only=True)
    """Left out of a summary when there is nothing to tell."""

    @property
    @abstractmethod
    def title(self) -> Words: ...

    @abstractmethod
    def phrase(self, value: Any) -> Words:
        """The value in a summary: '2 kills'."""

    def label(self, value: Any) -> Words:
        """The value beside its bar in a chart."""
        return str(value)

    def place(self, value: Any) -> int:
        """Where the value's bar goes, if not in its natural order."""
        return 0

    def claim(self, chances: Chances) -> tuple[Words, frozenset[Any]]:
        """What a player most wants to know the chance of, and the values that make it true."""
        likeliest = max(chances, key=chances.__getitem__)
        return self.phrase(likeliest), frozenset([likeliest])

    def sentence(self, chances: Chances, pooled: Chances | None = None) -> Words:
        """'at least one kill: 52%'. The claim is picked to suit `pooled`, if that is given."""
        claim, values = self.claim(pooled or chances)
        chance = sum((each for value, each in chances.items() if value in values), Fraction())
        return _("{claim}: {chance}", claim=claim, chance=percent(chance))


@dataclass(frozen=True)
class Count(Measure):
    noun: Message
    none: Words = _("none")
    """The phrase for None, where that is different from 0."""

    @property
    def title(self) -> Words:
        return capital(self.noun.given(n=0))

    def label(self, value: int | None) -> Words:
        return self.none if value is None else number(value)

    def phrase(self, value: int | None) -> Words:
        if value is None:
            return self.none
        text = _("{n} {things}", n=value) if value else _("no {things}")
        return text.given(things=self.noun.given(n=value))

    def claim(self, chances: Chances) -> tuple[Words, frozenset[Any]]:
        """At least one, or where that is certain, at least the median."""
        if len(chances) == 1 or not any(chances):
            return super().claim(chances)
        values = sorted(filter(None, chances))
        least = 1
        if all(chances):
            least = max(_median(chances), values[1])
        enough = frozenset(value for value in values if value >= least)
        if least == 1:
            return _("at least one {thing}", thing=self.noun.given(n=1)), enough
        return _("at least {amount}", amount=self.phrase(least)), enough


@dataclass(frozen=True)
class Wait(Count):
    """How long something takes, where sooner is what a player hopes for."""

    until: Words = field(kw_only=True)

    def claim(self, chances: Chances) -> tuple[Words, frozenset[Any]]:
        most = _median(chances)
        in_time = frozenset(value for value in chances if value <= most)
        return _("{done} within {time}", done=self.until, time=self.phrase(most)), in_time


def _median(chances: Chances) -> Any:
    values = sorted(chances)
    running = accumulate(chances[value] for value in values)
    return next(value for value, so_far in zip(values, running, strict=True) if 2 * so_far >= 1)


@dataclass(frozen=True)
class Flag(Measure):
    yes: Words
    no: Words

    @property
    def title(self) -> Words:
        return capital(self.yes)

    def phrase(self, value: bool) -> Words:
        return self.yes if value else self.no

    def label(self, value: bool) -> Words:
        return _("yes") if value else _("no")

    def claim(self, chances: Chances) -> tuple[Words, frozenset[Any]]:
        value = True in chances or self.quiet
        return self.phrase(value), frozenset([value])


@dataclass(frozen=True)
class Named(Measure):
    """A word or a number, set into a phrase: `_("the {value} wins")`."""

    heading: Words
    template: Message = _("{value}")
    none: Words = _("none")
    """The phrase for None."""
    cases: Mapping[Any, Words] = field(default_factory=dict, kw_only=True, hash=False)
    """Whole phrases, for values that the template would not suit in every language."""
    names: bool = field(default=False, kw_only=True)
    """Its values are names, and no words of the rules."""

    @property
    def title(self) -> Words:
        return self.heading

    def phrase(self, value: Any) -> Words:
        if value is None or value in self.cases:
            return self.cases.get(value, self.none)
        return self.template.given(value=self.label(value) if isinstance(value, str) else value)

    def label(self, value: Any) -> Words:
        if value is None:
            return self.none
        if isinstance(value, float):
            return number(value)
        if isinstance(value, str) and not self.names:
            return term(value)
        return value.words if isinstance(value, Length) else str(value)


@dataclass(frozen=True)
class Grade(Named):
    """Words that run from worst to best, of which all but the worst are a success."""

    grades: tuple[str, ...] = field(kw_only=True)
    success: Words = field(kw_only=True)

    def place(self, value: str) -> int:
        return self.grades.index(value) if value in self.grades else len(self.grades)

    def claim(self, chances: Chances) -> tuple[Words, frozenset[Any]]:
        return self.success, frozenset(chances) - {self.grades[0]}


def measures_of(outcome: type) -> dict[str, Measure]:
    return {name: hint.__metadata__[0] for name, hint in get_annotations(outcome).items()}


def summary(outcome: Any) -> Words:
    """'1 kill, 4 shock, pinned'."""
    measured = zip(measures_of(type(outcome)).values(), outcome, strict=True)
    told = (m.phrase(value) for m, value in measured if value or not (m.minor or m.quiet))
    return joined(told, ", ")
