"""How a game declares the shape of its force files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from warumpire.forces.report import Audit
from warumpire.rulings import Points, Text, fact

H = TypeVar("H", bound="Heading")
E = TypeVar("E")

MOST_POINTS = 100_000

NAME = Text()
COST = Points(0, 1000)


def notes() -> Any:
    return fact(
        Text(2000), "Anything else", "", also=("note", "remark", "remarks", "comment", "comments")
    )


@dataclass(frozen=True, kw_only=True)
class Heading:
    """What stands at the top of every force file, beside `game` and `format`."""

    name: str = fact(NAME, "The force's name", "")
    points: Fraction | None = fact(Points(0, MOST_POINTS), "The agreed limit", None)
    notes: str = notes()


@dataclass(frozen=True)
class ForceForm(Generic[H, E]):
    heading: type[H]
    entry_name: str
    """What each entry is called: `unit` for `[[unit]]`."""
    entry: type[E]
    audit: Callable[[Audit, H, Sequence[E], Any], None]
    """Prices a force and finds its faults, given the game's settings."""
