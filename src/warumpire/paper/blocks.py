"""What a printed page is made of. `typst/blocks.typ` sets each of these, by its class's name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from warumpire.languages import say
from warumpire.messages import (
    Message,
    Words,
    verbatim,
)
from warumpire.rulings.origins import Origin

MOST_BOXES = 60

MARKS = {
    Origin.HOUSE: "†",
    Origin.READING: "‡",
    Origin.CHANGED: "◆",
    Origin.CHECKED: "§",
    Origin.OWN: "◊",
}
"""Signs as well as colours, as most printers have only black."""


@dataclass(frozen=True)
class Span:
    text: Words
    origin: Origin | None = None
    strong: bool = False


Marked: TypeAlias = "Words | Span | Sequence[Marked]"
"""Words, of which some may show their origin. They are translated as they are set in type."""


def parted(items: Iterable[Marked], by: str = ", ") -> Marked:
    """Those that are not empty, one after another."""
    return [part for item in items if item for part in (by, item)][1:]


def with_marks(sentence: Message, **parts: Marked) -> Marked:
    """A sentence whose arguments keep their marks, wherever a translation puts them."""
    said = say(sentence.given(**{name: verbatim(f"\0{name}\0") for name in parts}))
    runs = re.split(f"\0({'|'.join(parts)})\0", said)
    return [parts[run] if n % 2 else verbatim(run) for n, run in enumerate(runs)]


@dataclass(frozen=True)
class Paragraph:
    lead: Marked
    text: Marked


@dataclass(frozen=True)
class Grid:
    head: Sequence[Marked]
    rows: Sequence[Sequence[Marked]]
    shares: Sequence[float] = ()
    """Each column's share of the spare width, if some hold words. With none, it holds figures."""


@dataclass(frozen=True)
class TickBoxes:
    """Boxes to tick."""

    label: Words
    groups: Sequence[int]
    numbered: bool = False

    @classmethod
    def of(cls, label: Words, boxes: int, times: int = 1, numbered: bool = False) -> "TickBoxes":
        """Where there would be too many there are none, and a line to write on."""
        fits = 0 < boxes * times <= MOST_BOXES
        return cls(label, [boxes] * times if fits else [], numbered)


@dataclass(frozen=True)
class RosterEntry:
    """A unit, a leader or a support, on a roster."""

    name: Marked
    detail: Marked = ""
    profile: Sequence[tuple[Words, Marked]] = ()
    tallies: Sequence[TickBoxes] = ()
    price: Marked = ""
    notes: str = ""


Block = Paragraph | Grid | RosterEntry


@dataclass(frozen=True)
class Section:
    title: Marked
    blocks: Sequence[Block]
