"""The rules in force: our stock values, with a player's house rules laid over them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from warumpire.errors import Faults, fault_at
from warumpire.messages import Words, _, joined, verbatim
from warumpire.rulings.changes import MOST_ROWS, HouseChanges, HouseKeys, RowChange, sort_changes
from warumpire.rulings.checks import Stated
from warumpire.rulings.choices import RowOf, one_of, rows_named
from warumpire.rulings.kinds import Choice
from warumpire.rulings.origins import Origin, Value
from warumpire.rulings.settings import REQUIRED, Reader, Setting, Settings
from warumpire.words import advice, fold, misread, quote

Rules = Mapping[str, Any]
"""All that one game is played by, under the keys of a house-rules file."""


@dataclass(frozen=True, eq=False)
class House:
    layout: HouseKeys
    values: Mapping[str, Value] = field(default_factory=dict)
    rows: Mapping[str, Mapping[str, Choice]] = field(default_factory=dict)
    name: str = ""
    warnings: tuple[Words, ...] = ()
    """What was assumed in reading the file."""

    @classmethod
    def stock(
        cls,
        games: Sequence[type[Settings]],
        tables: Mapping[str, Any],
        switches: Mapping[str, Setting[Any]],
    ) -> "House":
        layout = HouseKeys.of(games, switches)
        changes = sort_changes(tables, layout, stock=True)
        changes.settings.update({key: s.default for key, s in layout.settings.items()})
        return _Builder(cls(layout), stock=True).build(changes)

    def changed_by(self, document: Mapping[str, Any]) -> "House":
        """These rules with the changes in a house-rules file. Every fault in it is refused."""
        return self._with(sort_changes(document, self.layout))

    def whole(self, game: str) -> dict[str, Any]:
        """Every value and row that a game plays by, so that it can outlast the stock ones."""
        own = tuple(f"{id}." for id in self.layout.played_by(game))
        rules = {key: value.stated.write() for key, value in self.values.items()}
        for table, rows in self.rows.items():
            for row in rows.values():
                key = f"{table}.{row.id}"
                cells = {n: rules.pop(f"{key}.{n}") for n in self.layout.tables[table].columns}
                cells = {"name": row.label, "also": list(row.also)} | cells
                rules |= {f"{key}.{name}": cell for name, cell in cells.items()}
        return {"name": self.name} | {key: rules[key] for key in rules if key.startswith(own)}

    def restored(self, rules: Rules) -> "House":
        """Just the values and rows that `whole` gave. What is newer than they are comes from here.

        A value that differs from the one here counts as changed, whatever its origin once was.
        A supplement that has been installed since is off, and what was another's is left out.
        """
        games = {key.partition(".")[0] for key in rules}
        off = {key: False for key in self.layout.switches if key.partition(".")[0] in games}
        known = {key: raw for key, raw in rules.items() if key == "name" or self.layout.has(key)}
        known |= self._newer_rows_needed(known)
        changes = sort_changes(off | known, self.layout, most_rows=10 * MOST_ROWS)
        changes.rows[:] = [row for row in changes.rows if not self._needs_a_supplement(row)]
        named = [row for row in changes.rows if row.name]
        tables, kept = {row.table for row in named}, {row.key for row in named}
        values = {
            key: value
            for key, value in self.values.items()
            if (row := _above(key)) in kept or _above(row) not in tables
        }
        rows = {table: {} if table in tables else rows for table, rows in self.rows.items()}
        return replace(self, values=values, rows=rows)._with(changes)

    def _newer_rows_needed(self, rules: Rules) -> dict[str, Any]:
        """A value that is newer than the rules may name a row that is too, which comes with it."""
        stored = {key.removesuffix(".name") for key in rules if key.endswith(".name")}
        tables = set(map(_above, stored))
        newer = [
            value
            for key, value in self.values.items()
            if key not in rules and (key in self.layout.settings or _above(key) in stored)
        ]
        needed = set[str]()
        for value in newer:  # it grows, as such a row may name another
            for row in rows_named(value.kind, value.value):
                if _above(row) in tables and row not in stored | needed:
                    needed.add(row)
                    newer += [cell for key, cell in self.values.items() if _above(key) == row]
        games = sorted({row.partition(".")[0] for row in needed})
        today = (each for game in games for each in self.whole(game).items())
        return {key: raw for key, raw in today if _above(key) in needed}

    def _needs_a_supplement(self, row: RowChange) -> bool:
        columns, lists = self.layout.tables[row.table].columns, self.layout.choices
        return any(
            isinstance(kind := columns[name].kind, RowOf)
            and kind.table in lists
            and Stated.read(raw).raw not in lists[kind.table]
            for name, raw in row.cells.items()
        )

    def news(self, before: "House") -> Iterator[Words]:
        """Each way in which these rules differ from earlier ones, as a sentence."""
        for table, rows in self.rows.items():
            for row in rows.values():
                if (old := before.rows[table].get(row.id)) is None:
                    label = self.layout.tables[table].label
                    yield _("{row} is new in {table}.", row=row.label, table=label)
                elif old.label != row.label:
                    yield _("{old} is now called {new}.", old=old.label, new=row.label)
        for key, value in self.values.items():
            if (was := before.values.get(key, value)).value != value.value:
                yield _("{what}: {new}, in place of {old}.", what=value.label, new=value, old=was)

    def newer_than(self, rules: Rules, game: str) -> dict[str, Any]:
        """The values here that a game's own `rules` lack, or have otherwise."""
        whole = self.whole(game).items()
        return {key: new for key, new in whole if key != "name" and rules.get(key, ...) != new}

    def _with(self, changes: HouseChanges) -> "House":
        changed = _Builder(self, stock=False).build(changes)
        faults = Faults()
        for game in self.layout.games:
            for contradiction in game(Reader(changed)).contradictions():
                faults.add(contradiction)
        faults.raise_any()
        return changed

    def choices(self, table: str) -> Sequence[Choice]:
        if table in self.layout.choices:
            return one_of(*self.layout.choices[table]).choices
        return list(self.rows[table].values())

    def counting_as(self, table: str) -> Mapping[str, Any]:
        game, _dot, name = table.partition(".")
        own = ((key, each) for key, each in self.layout.tables.items() if each.counts_as == name)
        return {key: each for key, each in own if _above(key) == game}

    def peek(self, key: str) -> Any:
        return self.values[key].value

    def changes(self) -> Iterator[Value]:
        return iter(self._changed)

    @cached_property
    def _changed(self) -> list[Value]:
        return [value for value in self.values.values() if value.differs]

    def beyond(self, stock: "House") -> dict[str, Any]:
        """The shortest document that changes `stock` into these rules."""
        document: dict[str, Any] = {"name": self.name} if self.name else {}
        for table, rows in self.rows.items():
            for row in rows.values():
                before = stock.rows[table].get(row.id, Choice(row.id, ""))
                if row.label != before.label:
                    document[f"{table}.{row.id}.name"] = row.label
                if added := row.also[len(before.also) :]:
                    document[f"{table}.{row.id}.also"] = list(added)
        own = (value for value in self.values.values() if value.origin.is_players)
        return document | {value.key: value.stated.write() for value in own}


def _above(key: str) -> str:
    """A cell's row, or a row's table."""
    return key.rpartition(".")[0]


def _as_spelt_in(rows: Iterable[str], typed: str) -> str:
    return next((id for id in rows if fold(id) == fold(typed)), typed)


class _Builder:
    def __init__(self, before: House, stock: bool) -> None:
        self._stock = stock
        self._values = dict(before.values)
        self._rows = {table: dict(before.rows.get(table, {})) for table in before.layout.tables}
        self._house = replace(before, values=self._values, rows=self._rows)
        self._faults = Faults()

    def build(self, changes: HouseChanges) -> House:
        # Rows are named before any cell is read, as a cell may refer to a row further down.
        named = []
        for change in changes.rows:
            with self._faults.noting(change.key):
                named.append((change, self._name_row(change)))
        for key, raw in changes.settings.items():
            setting = self._house.layout.settings[key]
            with self._faults.noting(key):
                self._set(key, setting, setting.label, raw, setting.origin)
        for change, row in named:
            self._fill_row(change, row)
        self._faults.raise_any()
        return replace(self._house, name=changes.name)

    def _name_row(self, change: RowChange) -> Choice:
        rows = self._rows[change.table]
        change.id, change.like = (_as_spelt_in(rows, id) for id in (change.id, change.like))
        row = rows.get(change.id)
        if row is None and not (change.name or change.like):
            text = _("{typed} is not in the table. {guess} To add a row, give it a name.")
            raise misread(change.id, text.given(guess=advice(change.id, rows)))
        row = row or Choice(change.id, change.id)
        row = rows[row.id] = Choice(row.id, change.name or row.label, row.also + change.also)
        return row

    def _fill_row(self, change: RowChange, row: Choice) -> None:
        columns = self._house.layout.tables[change.table].columns
        cells = change.cells
        with self._faults.noting(f"{change.key}.like"):
            cells = self._copied(change, columns) | cells
        missing = []
        for name, column in columns.items():
            key, label = f"{change.key}.{name}", joined([row.label, column.label], ", ")
            with self._faults.noting(key):
                if name in cells:
                    self._set(key, column, label, cells[name], change.origin(name, column.origin))
                elif key in self._values:
                    self._values[key] = self._values[key]._replace(label=label)
                elif column.default is REQUIRED:
                    missing.append(verbatim(name))
                else:
                    self._set(key, column, label, column.default, column.origin, blank=True)
        if missing and not change.like:
            model = quote(next(iter(self._rows[change.table])))
            text = _("a new row needs {columns}. Give them, or copy a row with like = {model}.")
            self._faults.add(fault_at(change.key, text.given(columns=missing, model=model)))

    def _copied(self, change: RowChange, columns: Iterable[str]) -> dict[str, object]:
        if not change.like:
            return {}
        if change.like not in self._rows[change.table]:
            guess = advice(change.like, self._rows[change.table])
            raise misread(change.like, _("{typed} is not in the table. {guess}", guess=guess))
        model = {name: self._values.get(f"{change.table}.{change.like}.{name}") for name in columns}
        if not all(model.values()):
            raise misread(change.like, _("{typed} must be complete, and come before this row."))
        existing = f"{change.key}.{next(iter(columns))}" in self._values
        return {
            n: v.kind.write(v.value) for n, v in model.items() if v and (existing or not v.blank)
        }

    def _set(
        self,
        key: str,
        setting: Setting[Any],
        label: Words,
        raw: object,
        origin: Origin,
        blank: bool = False,
    ) -> None:
        kind = setting.kind.under(self._house)
        raw, is_checked, page = Stated.read(raw)
        value, differs = kind.read(raw), False
        before = self._values.get(key)
        if not (before or self._stock or setting.default is REQUIRED):
            blank = value == kind.read(setting.default)
        if before and before.value == value:
            origin, blank, differs = before.origin, before.blank, before.differs
            page = page if is_checked else before.page
        elif not self._stock and not blank:
            origin, differs = Origin.CHANGED, True
        if is_checked:
            origin = Origin.CHECKED
        self._values[key] = Value(
            key, label, setting.rule, origin, kind, value, blank, differs, page
        )
