"""How a game declares its numbers, and how a rule reads them.

A rule reads `rules.trap_hits` or `rules.cover["open"].kill_on`. Each read is noted, which is how a
ruling knows whether it rested on a house value.
"""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, overload

from warumpire.errors import fault_at
from warumpire.messages import Words, _
from warumpire.rulings.kinds import Choice, Kind, Tables
from warumpire.rulings.origins import Origin, Value

T = TypeVar("T")
R = TypeVar("R", bound="Row")
S = TypeVar("S", bound="Settings")

REQUIRED: Any = object()


class Book(Tables, Protocol):
    @property
    def values(self) -> Mapping[str, Value]: ...

    def changes(self) -> Iterator[Value]: ...

    def __hash__(self) -> int: ...


class Reader:
    """The rules in force, and a note of the values that one ruling or check has read from them."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._read: dict[str, Value] = {}
        self.settings: dict[type, Any] = {}

    def read(self, key: str) -> Any:
        value = self._read[key] = self.book.values[key]
        return value.value

    def unofficial(self) -> tuple[Value, ...]:
        return tuple(v for v in self._read.values() if not v.origin.official and not v.blank)


class _Named:
    """A class attribute that knows its name, spelt as in a house-rules file."""

    name = ""

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute
        self.name = self.name or attribute.replace("_", "-")


class Setting(_Named, Generic[T]):
    """A value that house rules can change: one of a game's settings, or a column of a table."""

    def __init__(
        self, kind: Kind[T], default: object, label: Words, rule: str, origin: Origin
    ) -> None:
        """`default` is written as it would be in a house-rules file."""
        self.kind = kind
        self.default = default
        self.label = label
        self.rule = rule
        self.origin = origin

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: "ValuesUnder", owner: type) -> T: ...
    def __get__(self, view: "ValuesUnder | None", owner: type) -> "T | Self":
        if view is None:
            return self
        value: T = view.reader.read(f"{view.key}.{self.name}")
        vars(view)[self.attribute] = value  # so that the thousands of later reads cost nothing
        return value


@dataclass(frozen=True)
class SettingGroup:
    """Declares the settings that follow it, which share a rule and, unless told, an origin."""

    rule: str
    origin: Origin

    def __call__(
        self, kind: Kind[T], default: object, label: str, origin: Origin | None = None
    ) -> Setting[T]:
        return Setting(kind, default, label, self.rule, origin or self.origin)


def column(
    kind: Kind[T], label: Words, rule: str, origin: Origin, default: object = REQUIRED
) -> Setting[T]:
    return Setting(kind, default, label, rule, origin)


class ValuesUnder:
    """The values under one key, as attributes."""

    def __init__(self, reader: Reader, key: str) -> None:
        self.reader = reader
        self.key = key

    @classmethod
    def settings(cls) -> dict[str, Setting[Any]]:
        return {s.name: s for s in vars(cls).values() if isinstance(s, Setting)}


class Row(ValuesUnder):
    def __init__(self, reader: Reader, table: str, row: Choice) -> None:
        super().__init__(reader, f"{table}.{row.id}")
        self.id = row.id
        self.name = str(row.label)


class Table(_Named, Generic[R]):
    """Rows that house rules can change and add to. The stock rows are in `data/tables.toml`."""

    def __init__(
        self,
        row: type[R],
        label: str,
        adds_to: str = "",
        counts_as: str = "",
        cells: Callable[[str], Mapping[str, object]] = lambda row: {},
    ) -> None:
        """`adds_to` names one of the game's own tables, to give it these columns too.

        `counts_as` names one whose rows these are as well. The columns that they lack are then at
        their defaults, unless `cells` gives them for a row's key.
        """
        self.counts_as, self.cells = counts_as, cells
        self.name, self.row = adds_to, row
        self.label = label
        self.columns = row.settings()

    def with_columns_of(self, other: "Table[Any]") -> Self:
        wider = copy(self)
        wider.columns = self.columns | other.columns
        return wider

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: ValuesUnder, owner: type) -> Mapping[str, R]: ...
    def __get__(self, view: ValuesUnder | None, owner: type) -> "Mapping[str, R] | Self":
        if view is None:
            return self
        key = f"{view.key}.{self.name}"
        rows = {row.id: self.row(view.reader, key, row) for row in view.reader.book.choices(key)}
        for other, table in view.reader.book.counting_as(key).items():
            for row in view.reader.book.choices(other):
                rows[row.id] = self._guest(view.reader, other, table, row)
        vars(view)[self.attribute] = rows
        return rows

    def _guest(self, reader: Reader, key: str, table: "Table[Any]", row: Choice) -> R:
        guest = self.row(reader, key, row)
        cells = table.cells(guest.key)
        for name, each in self.columns.items():
            if name not in table.columns:
                cell = cells[name] if name in cells else each.kind.read(each.default)
                vars(guest)[each.attribute] = cell
        return guest


class WordList(_Named):
    """Words that a supplement may add to, under the same name. `row_of` takes it for a table."""

    def __init__(self, *words: str) -> None:
        self.words = words


class Settings(ValuesUnder):
    """Every number of one game. A supplement's are in a subclass, and so are its columns."""

    game: ClassVar[str]
    borrows: ClassVar[tuple[str, ...]] = ()
    """The other games whose values it plays by."""

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, self.game)

    @property
    def house(self) -> Book:
        return self.reader.book

    def of(self, settings: type[S]) -> S:
        """A supplement's values, or another game's, with their reads noted alongside these."""
        known = self.reader.settings
        own: S = known.get(settings) or known.setdefault(settings, settings(self.reader))
        return own

    @classmethod
    def games(cls) -> tuple[str, ...]:
        return (cls.game, *cls.borrows)

    @classmethod
    def tables(cls) -> Iterator[Table[Any]]:
        return (table for table in vars(cls).values() if isinstance(table, Table))

    def unnoted(self) -> Self:
        """The same values, for a look that no verdict rests on."""
        return type(self)(Reader(self.reader.book))

    def contradictions(self) -> Iterator[Words]:
        """What house rules could get wrong between values that are each in order."""
        return iter(())


def ties(rows: Mapping[str, Row], column: str) -> Iterator[Words]:
    """Rows that share a value by which they are told apart."""
    seen: dict[object, Row] = {}
    for row in rows.values():
        first = seen.setdefault(row.reader.read(f"{row.key}.{column}"), row)
        if first is not row:
            text = _("it is the same as {other}'s, and must differ.", other=first.key)
            yield fault_at(f"{row.key}.{column}", text)
