"""Sorting what a house-rules file says into settings and table rows, refusing unknown keys."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.errors import Faults, UmpireError, about
from warumpire.messages import _
from warumpire.rulings.checks import is_check
from warumpire.rulings.kinds import ListOf, Text, Whole
from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Setting, Settings, Table, WordList
from warumpire.words import advice, fold, known_word, misread

HOUSE_FORMAT = 1
MOST_ROWS = 500
ROW_KEYS = ("name", "also", "like")
_DEEPEST = 5  # game, table, row, column, and one more to be refused by name

Path = tuple[str, ...]


class HouseKeys(NamedTuple):
    """Every key that a house-rules file may use."""

    games: Sequence[type[Settings]]
    settings: Mapping[str, Setting[Any]]
    tables: Mapping[str, Table[Any]]
    choices: Mapping[str, Sequence[str]]
    switches: Collection[str]
    """The settings that turn supplements on and off."""

    @classmethod
    def of(
        cls, games: Sequence[type[Settings]], switches: Mapping[str, Setting[Any]]
    ) -> "HouseKeys":
        """A game's settings come before those of its supplements."""
        settings, choices = dict(switches), defaultdict[str, list[str]](list)
        tables: dict[str, Table[Any]] = {}
        for game in games:
            settings |= {f"{game.game}.{name}": s for name, s in game.settings().items()}
            for table in game.tables():
                key = f"{game.game}.{table.name}"
                tables[key] = tables.get(key, table).with_columns_of(table)
            for each in vars(game).values():
                if isinstance(each, WordList):
                    choices[f"{game.game}.{each.name}"] += each.words
        return cls(games, settings, tables, dict(choices), switches.keys())

    def played_by(self, game: str) -> set[str]:
        """A game's id, and those of any others whose values it or its supplements use."""
        return {id for each in self.games if each.game == game for id in each.games()}

    def has(self, key: str) -> bool:
        table, _dot, column = key.rpartition(".")
        found = self.tables.get(table.rpartition(".")[0])
        return key in self.settings or bool(found and column in (*found.columns, "name", "also"))


@dataclass
class RowChange:
    table: str
    id: str
    name: str = ""
    also: tuple[str, ...] = ()
    like: str = ""
    cells: dict[str, object] = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)
    """Stock rows only: where a cell, or under '' the whole row, departs from its column."""

    @property
    def key(self) -> str:
        return f"{self.table}.{self.id}"

    def origin(self, column: str, usual: Origin) -> Origin:
        return self.origins.get(column) or self.origins.get("", usual)


class HouseChanges(NamedTuple):
    name: str
    settings: dict[str, object]
    rows: list[RowChange]


def check_format(raw: object, newest: int) -> None:
    if (version := Whole(1, 999).read(raw)) > newest:
        text = _(
            "this file is in format {version}, and this Warumpire reads up to format {newest}. "
            "Update Warumpire."
        )
        raise UmpireError(text.given(version=version, newest=newest))


def sort_changes(
    document: Mapping[str, Any], layout: HouseKeys, stock: bool = False, most_rows: int = MOST_ROWS
) -> HouseChanges:
    sorter = _Sorter(layout, stock)
    faults = Faults()
    for path, raw in _flattened(document, ()):
        with faults.noting():
            sorter.take(path, raw)
        # A starter file also has a bare heading for each stock row.
        if len(sorter.filled) > most_rows or len(sorter.rows) > 2 * most_rows:
            raise UmpireError(_("There are too many rows. The limit is {most}.", most=most_rows))
    faults.raise_any()
    return HouseChanges(sorter.name, sorter.settings, list(sorter.rows.values()))


def _flattened(document: Mapping[Any, Any], above: Path) -> Iterator[tuple[Path, object]]:
    """Nested tables and dotted keys, made alike."""
    for key, raw in document.items():
        path = (*above, *str(key).split("."))
        if isinstance(raw, Mapping) and raw and len(path) < _DEEPEST and not is_check(raw):
            yield from _flattened(raw, path)
        else:
            yield path, raw


def row_id(raw: str) -> str:
    short = Text(60).read  # in small letters, a name may be longer
    return short("-".join(re.findall(r"[^\W_]+", short(raw).lower())))


class _Sorter:
    def __init__(self, layout: HouseKeys, stock: bool) -> None:
        self._layout = layout
        self._stock = stock
        self._keys = {fold(key): key for key in (*layout.settings, *layout.tables)}
        self._games = {game.game for game in layout.games}
        self._seen: set[str] = set()
        self.name = ""
        self.settings: dict[str, object] = {}
        self.rows: dict[str, RowChange] = {}
        self.filled: set[str] = set()

    def take(self, path: Path, raw: object) -> None:
        if len(path) == 1 and self._take_heading(fold(path[0]), raw):
            return
        typed = ".".join(path[:2])
        key = self._keys.get(fold(typed))
        if key is None or len(path) == 1:
            guess = advice(typed, self._keys.values())
            raise misread(typed, _("{typed} is not a setting or a table. {guess}", guess=guess))
        if key in self._layout.settings:
            if len(path) > 2:
                raise misread(
                    path[2], _("{key} is a single value, and has no {typed} in it.", key=key)
                )
            self._once(key)
            self.settings[key] = raw
        elif len(path) > 2:
            self._take_cell(self._row(key, path[2]), path[3:], raw)
        elif raw != {}:
            text = _("{key} is a table. Name a row and a column: {key}.ROW.COLUMN.", key=key)
            raise UmpireError(text)

    def _take_heading(self, key: str, raw: object) -> bool:
        """Whether this is one of the few things that stand at the top of a file."""
        if key == "format":
            check_format(raw, HOUSE_FORMAT)
        elif key == "name":
            with about("name"):
                self.name = Text().read(raw)
        return key in {"format", "name"} or (key in self._games and raw == {})

    def _row(self, table: str, typed: str) -> RowChange:
        if not (id := row_id(typed)):
            text = _("{table}: {typed} has no letter or digit to name a row by.", table=table)
            raise misread(typed, text)
        row = RowChange(table, id)
        return self.rows.setdefault(row.key, row)

    def _take_cell(self, row: RowChange, rest: Path, raw: object) -> None:
        if not rest:
            if raw != {}:
                raise UmpireError(_("{key} is a row. Name a column: {key}.COLUMN.", key=row.key))
            return
        self.filled.add(row.key)
        if self._stock and rest[0] == "origin":
            row.origins["".join(rest[1:])] = Origin(str(raw))
            return
        columns = [*self._layout.tables[row.table].columns, *ROW_KEYS]
        with about(row.key):
            column = known_word(".".join(rest), columns, _("a column"))
        self._once(f"{row.key}.{column}")
        with about(f"{row.key}.{column}"):
            match column:
                case "name":
                    row.name = Text(60).read(raw)
                case "also":
                    row.also = ListOf(Text(60)).read(raw)
                case "like":
                    row.like = row_id(Text(60).read(raw))
                case _:
                    row.cells[column] = raw

    def _once(self, key: str) -> None:
        if key in self._seen:
            raise UmpireError(_("{name} is given twice.", name=key))
        self._seen.add(key)
