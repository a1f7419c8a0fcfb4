"""What a printed page is made of. `typst/blocks.typ` sets each of these, by its class's name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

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
    text: str
    origin: Origin | None = None
    strong: bool = False


Words: TypeAlias = "str | Span | Sequence[Words]"


def parted(items: Iterable[Words], by: str = ", ") -> Words:
    """Those that are not empty, one after another."""
    return [part for item in items if item for part in (by, item)][1:]


@dataclass(frozen=True)
class Paragraph:
    lead: Words
    text: Words


@dataclass(frozen=True)
class Grid:
    head: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    shares: Sequence[float] = ()
    """Each column's share of the spare width, if some hold words. With none, it holds figures."""


@dataclass(frozen=True)
class TickBoxes:
    """Boxes to tick."""

    label: str
    groups: Sequence[int]
    numbered: bool = False

    @classmethod
    def of(cls, label: str, boxes: int, times: int = 1, numbered: bool = False) -> "TickBoxes":
        """Where there would be too many there are none, and a line to write on."""
        fits = 0 < boxes * times <= MOST_BOXES
        return cls(label, [boxes] * times if fits else [], numbered)


@dataclass(frozen=True)
class RosterEntry:
    """A unit, a leader or a support, on a roster."""

    name: Words
    detail: Words = ""
    profile: Sequence[tuple[str, Words]] = ()
    tallies: Sequence[TickBoxes] = ()
    price: Words = ""
    notes: str = ""


Block = Paragraph | Grid | RosterEntry


@dataclass(frozen=True)
class Section:
    title: Words
    blocks: Sequence[Block]
