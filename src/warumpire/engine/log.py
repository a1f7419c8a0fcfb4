"""The log, which each seat reads under numbers of its own, so that no gap betrays a secret."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

from warumpire.engine.seats import SHARED, SPECTATOR, UMPIRE
from warumpire.engine.state import Stored
from warumpire.rulings.origins import Origin

PAGE = 50


@dataclass(frozen=True)
class Event(Stored):
    text: str
    kind: str = "note"
    """Or `heading`, `action`, `reason`, `roll`, `result`, `players` or a bot's `thought`."""
    rule: str = ""
    origin: Origin | None = None
    side: str = ""
    secret: bool = False
    """Only its side and the umpire may read it."""
    faces: tuple[int, ...] = ()
    sides: int = 0
    duds: tuple[int, ...] = ()
    manual: bool = False
    """The players rolled it, or gave it, themselves."""

    def check(self, rules: Container[str]) -> None:
        """For an event from a file."""
        if (self.rule and self.rule not in rules) or any(
            not 0 < f <= self.sides for f in self.faces
        ):
            raise ValueError(self)


@dataclass
class Entry(Stored):
    serial: int
    event: Event
    numbers: dict[str, int]
    """Its number for each reader who may see it."""
    step: int | None = None
    struck: bool = False
    """Taken back, but left to be read."""


def reader_of(seat: str) -> str:
    return SPECTATOR if seat == SHARED else seat


@dataclass
class Counters(Stored):
    """They never go back, so a number is never given to two entries."""

    serial: int = 0
    readers: dict[str, int] = field(default_factory=dict)


class Log:
    """A game's entries, or the latest of them. A store saves those from `changed_from` on."""

    def __init__(self, sides: Iterable[str], counters: Counters, entries: list[Entry]) -> None:
        self._readers = (*sides, UMPIRE, SPECTATOR)
        self._counters = counters
        self.entries = entries
        self.changed_from = counters.serial + 1

    def add(self, event: Event, step: int | None = None) -> None:
        counters = self._counters
        counters.serial += 1
        readers = (event.side, UMPIRE) if event.secret else self._readers
        numbers = {reader: counters.readers.get(reader, 0) + 1 for reader in readers}
        counters.readers |= numbers
        self.entries.append(Entry(counters.serial, event, numbers, step))

    def of_step(self, step: int) -> list[Entry]:
        """The entries that stand, of a step and of any after it."""
        found = []
        for entry in reversed(self.entries):
            if entry.step is not None and not entry.struck:
                if entry.step < step:
                    break
                found.append(entry)
        return found[::-1]

    def agree_with(self, step: int, events: Sequence[Event], strike: bool) -> None:
        """Make these the last events. What no longer holds is struck through, or removed."""
        standing = self.of_step(step)
        same = 0
        for entry, event in zip(standing, events, strict=False):
            if entry.step != step or entry.event != event:
                break
            same += 1
        for entry in standing[same:]:
            self.changed_from = min(self.changed_from, entry.serial)
            if strike and entry.event.kind != "heading":
                entry.struck = True
            else:
                self.entries.remove(entry)
        for event in events[same:]:
            self.add(event, step)

    def forget_before(self, step: int) -> None:
        """Keep what a rewind to that step could touch, and a full page for everyone before it."""
        self.changed_from, public = self._counters.serial + 1, 0
        for index in reversed(range(len(self.entries))):
            entry = self.entries[index]
            safe = entry.step is not None and entry.step < step and not entry.struck
            public += safe and not entry.event.secret
            if public > PAGE:
                del self.entries[:index]
                return

    def latest(self, seat: str) -> list[Entry]:
        reader, found = reader_of(seat), []
        for entry in reversed(self.entries):
            if reader in entry.numbers:
                found.append(entry)
                if len(found) == PAGE:
                    break
        return found[::-1]
