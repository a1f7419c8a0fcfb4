"""How a game declares the shape of its force files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from warumpire.forces.report import Audit
from warumpire.messages import Words, _p, capital, stock_text, term
from warumpire.rulings import Points, Text, fact

H = TypeVar("H", bound="Heading")
E = TypeVar("E")

MOST_POINTS = 100_000
MOST_ENTRIES = 200

NAME = Text()
COST = Points(0, 1000)
A_UNIT = _p("entry of a force", "unit")
UNNAMED_UNIT = stock_text("Unit")


def notes() -> Any:
    return fact(Text(2000), "Notes", "", also=("note", "remark", "remarks", "comment", "comments"))


def sample_label(id: str) -> Words:
    """A sample goes by its file's name."""
    return capital(term(id))


def numbered(name: str, n: int) -> str:
    return stock_text("{name} {n}", name=name, n=n)


@dataclass(frozen=True, kw_only=True)
class Heading:
    """What stands at the top of every force file, beside `game` and `format`."""

    name: str = fact(NAME, "The force's name", "")
    points: Fraction | None = fact(Points(0, MOST_POINTS), "Points limit", None)
    notes: str = notes()


class Offer(NamedTuple):
    """An entry that the builder adds with one tap."""

    label: Words
    entry: Mapping[str, object]


@dataclass(frozen=True)
class ForceForm(Generic[H, E]):
    heading: type[H]
    entry_name: str
    """What each entry is called: `unit` for `[[unit]]`."""
    entry: type[E]
    audit: Callable[[Audit, H, Sequence[E], Any], None]
    """Prices a force and finds its faults, given the game's settings."""
    offers: Callable[[Any], Iterable[Offer]]
    """What can be added, under those settings. The audit alone says what is barred."""
    matters: Callable[[E, Any], Sequence[str]]
    """The facts that a player is likely to set on this entry. The rest are tucked away."""
    blank: Callable[[Any], Mapping[str, object]] = lambda rules: {}
    """The heading of a new force."""
    usual: Callable[[H, Any], Mapping[str, object]] = lambda heading, rules: {}
    """What each fact of `Items` comes to if it is left out, from which the builder starts."""
    called: Words = ""
    """What a player calls an entry, if a translation needs more than the term `entry_name`."""
    title: str = ""
    rules_of: Callable[[Any], Any] = lambda reader: None
    """The game's printed title and its settings, which are filled in when it is installed."""

    @property
    def noun(self) -> Words:
        return self.called or term(self.entry_name)
