"""The log, which only grows. Each seat numbers it for itself, so that no gap betrays a secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from operator import attrgetter

from warumpire.board.scene import DrawnAttack
from warumpire.engine.seats import SHARED, SPECTATOR, UMPIRE
from warumpire.engine.state import Stored
from warumpire.messages import Message, Words
from warumpire.rulings.origins import Origin

PAGE = 50
CHAT = "chat"


@dataclass(frozen=True)
class Event(Stored):
    text: Words
    kind: str = "note"
    """Or `heading`, `action`, `reason`, `roll`, `result`, `players`, `chat` or `thought`."""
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
    outcome: str = ""
    """A ruling's, as JSON."""
    attack: DrawnAttack | None = None

    def is_reworded(self, older: "Event") -> bool:
        """Whether it tells the same facts as a line that another release wrote."""
        facts = attrgetter("kind", "side", "secret", "faces", "manual")
        same = facts(self) == facts(older) and older.outcome in {"", self.outcome}
        return same and (isinstance(older.text, str) or _agree(self.text, older.text))


def _agree(new: object, old: object) -> bool:
    """Messages agree if the arguments that they share do. Plain text has none to go by."""
    if isinstance(new, Message) and isinstance(old, Message):
        ours, theirs = new.arguments, old.arguments
        return all(_agree(ours[name], theirs[name]) for name in ours.keys() & theirs.keys())
    if isinstance(new, list) and isinstance(old, list):
        return all(map(_agree, new, old))
    return new == old or isinstance(new, Message) or isinstance(old, Message)


@dataclass
class LogEntry(Stored):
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

    def __init__(self, sides: Iterable[str], counters: Counters, entries: list[LogEntry]) -> None:
        self._readers = (*sides, UMPIRE, SPECTATOR)
        self._counters = counters
        self.entries = entries
        self.changed_from = counters.serial + 1
        self._reworded: dict[int, Event] = {}
        """By serial, how this release would tell what an earlier one logged."""

    def add(self, event: Event, step: int | None = None) -> None:
        counters = self._counters
        counters.serial += 1
        readers = (event.side, UMPIRE) if event.secret else self._readers
        numbers = {reader: counters.readers.get(reader, 0) + 1 for reader in readers}
        counters.readers |= numbers
        self.entries.append(LogEntry(counters.serial, event, numbers, step))

    def _of_step(self, step: int) -> list[LogEntry]:
        """The entries that stand, of a step and of any after it."""
        found = []
        for entry in reversed(self.entries):
            if entry.step is not None and not entry.struck:
                if entry.step < step:
                    break
                found.append(entry)
        return found[::-1]

    def recognise(self, step: int, events: Sequence[Event]) -> bool:
        """Pair a step's entries with the events of its records. Whether each entry has one."""
        left = [entry for entry in self._of_step(step) if entry.step == step]
        reworded = [event for event in events if not self._take(left, event)]
        for event in reworded:
            if entry := next((each for each in left if event.is_reworded(each.event)), None):
                self._reworded[entry.serial] = event
                left.remove(entry)
        return not left

    def agree_with(self, step: int, edits: Sequence[Event], events: Sequence[Event]) -> None:
        """Make these a step's events, and it the last step. What no longer holds is struck.

        What its `edits` told stands where it was logged, which may be after the step's first lines.
        """
        standing = self._of_step(step)
        left = [entry for entry in standing if entry.step == step]
        news = [event for event in edits if not self._take(left, event)]
        same = len(list(takewhile(partial(self._take, left), events)))
        for entry in (*left, *(entry for entry in standing if entry.step != step)):
            entry.struck, self.changed_from = True, min(self.changed_from, entry.serial)
        for event in (*news, *events[same:]):
            self.add(event, step)

    def _take(self, entries: list[LogEntry], event: Event) -> bool:
        """Remove the first that tells this event, if any does."""
        for index, entry in enumerate(entries):
            if self._reworded.get(entry.serial, entry.event) == event:
                del entries[index]
                return True
        return False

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

    def latest(self, seat: str) -> list[LogEntry]:
        reader, found = reader_of(seat), []
        for entry in reversed(self.entries):
            if reader in entry.numbers:
                found.append(entry)
                if len(found) == PAGE:
                    break
        return found[::-1]
