"""How a game declares the shape of its force files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from warumpire.forces.report import Audit
from warumpire.rulings import Number, Text, fact

H = TypeVar("H", bound="Heading")
E = TypeVar("E")

MOST_POINTS = 100_000

NAME = Text()
NOTES = Text(2000)
COST = Number(0, 1000)


@dataclass(frozen=True, kw_only=True)
class Heading:
    """What stands at the top of every force file, beside `game` and `format`."""

    name: str = fact(NAME, "The force's name", "")
    points: Fraction | None = fact(Number(0, MOST_POINTS), "The agreed limit", None)
    notes: str = fact(NOTES, "Anything else", "")


@dataclass(frozen=True)
class ForceForm(Generic[H, E]):
    heading: type[H]
    entry_name: str
    """What each entry is called: `unit` for `[[unit]]`."""
    entry: type[E]
    audit: Callable[[Audit, H, Sequence[E], Any], None]
    """Prices a force and finds its faults, given the game's settings."""
