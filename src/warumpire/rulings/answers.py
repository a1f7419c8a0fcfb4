"""What a player gets back: a ruling with its reasons, or the odds of every outcome.

Their text is in the language of whoever asked, so they are never kept for another.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

from warumpire.dice import Distribution
from warumpire.languages import say
from warumpire.messages import _
from warumpire.rulings.measures import measures_of, summary
from warumpire.rulings.origins import Origin, Value
from warumpire.words import known_word


class Step(NamedTuple):
    """One reason, or one handful of dice."""

    rule: str
    origin: Origin
    text: str
    faces: tuple[int, ...] = ()
    sides: int = 0
    duds: frozenset[int] = frozenset()
    """The faces that come to nothing."""

    def __str__(self) -> str:
        faces = f"{list(self.faces)} " if self.faces else ""
        return f"{faces}{self.text} ({self.rule}, {self.origin.label})"


@dataclass(frozen=True)
class DeskAnswer:
    rule: str
    title: str
    origin: Origin
    """Where the rule itself is from."""
    situation: dict[str, Any]
    """Every fact as it was understood, defaults included."""
    house_values: tuple[Value, ...]
    """The values used that are not official: our stand-ins and readings, and changed ones."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Ruling(DeskAnswer):
    """What happened, and why."""

    outcome: Any
    steps: tuple[Step, ...]

    @property
    def dice(self) -> list[int]:
        """Every face in the order rolled. Passed back as `dice=`, it repeats the ruling."""
        return [face for step in self.steps for face in step.faces]

    @property
    def summary(self) -> str:
        return say(summary(self.outcome))

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.steps, self.summary, *self.house_values]))


@dataclass(frozen=True)
class Odds(DeskAnswer):
    """How likely each outcome is."""

    outcome_type: type = field(repr=False)
    headline: str = field(repr=False)
    distribution: Distribution[Any] = field(repr=False)

    @property
    def exact(self) -> bool:
        """False if the situation was too large to work out, and was sampled."""
        return self.distribution.exact

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(measures_of(self.outcome_type))

    def of(self, *fields: str) -> dict[Any, Fraction]:
        """The chance of each value of a field, in order. Several fields give tuple keys.

        With no field, the keys are whole outcomes. What cannot happen is left out.
        """
        names = self.named(fields)
        pick: Callable[[Any], Any] = attrgetter(*names) if names else lambda outcome: outcome
        weights: dict[Any, int] = defaultdict(int)
        for outcome, weight in self.distribution.weights.items():
            weights[pick(outcome)] += weight
        total = self.distribution.total
        return {value: Fraction(weights[value], total) for value in sorted(weights, key=in_order)}

    def named(self, fields: Sequence[str]) -> list[str]:
        what = _("an outcome of {rule}", rule=self.rule)
        return [known_word(name, self.fields, what) for name in fields]

    def chance(self, outcome: Any) -> Fraction:
        return Fraction(self.distribution.weights.get(outcome, 0), self.distribution.total)

    @property
    def summary(self) -> str:
        """The figure that matters most: 'at least one kill: 52%'."""
        return say(measures_of(self.outcome_type)[self.headline].sentence(self.of(self.headline)))

    def __str__(self) -> str:
        return "\n".join(map(str, [self.summary, *self.house_values]))


def in_order(value: Any) -> tuple[Any, ...]:
    """None comes before any value."""
    return tuple((v is not None, v) for v in (value if isinstance(value, tuple) else (value,)))
