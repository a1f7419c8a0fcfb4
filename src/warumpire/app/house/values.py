"""Every value in force, sorted by rule for a player to read through and change."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.app.rules.catalogue import all_rules, rule_by_id, stock_house
from warumpire.rulings import Kind, ListOf, Maybe, OneOf, Setting, Several, Text
from warumpire.rulings.house import House
from warumpire.rulings.kinds import Choice, YesNo
from warumpire.rulings.origins import Origin, Value
from warumpire.rulings.prose import Rule
from warumpire.words import capitalised, fold

FILTERS: dict[str, Callable[[Value], bool]] = {
    "stand-ins": lambda value: not value.origin.official and not value.blank,
    "changed": lambda value: value.origin is Origin.CHANGED,
    "all": lambda value: True,
}


class HouseValue(NamedTuple):
    value: Value
    label: str
    kind: Kind[Any]
    """With the choices of today, to which rows may have been added since the value was read."""

    @property
    def stock(self) -> Value | None:
        """What a reset would bring back."""
        changed = self.value.origin is Origin.CHANGED
        return stock_house().values.get(self.value.key) if changed else None

    @property
    def is_wordy(self) -> bool:
        return isinstance(self.kind.bare, ListOf | Several | Text)

    @property
    def choices(self) -> list[Choice]:
        """Empty, if it has to be typed."""
        kind = self.kind.bare
        words = [self.kind.nothing] if isinstance(self.kind, Maybe) else []
        words += ["yes", "no"] if isinstance(kind, YesNo) else []
        plain = [Choice(word, capitalised(word)) for word in words]
        if isinstance(kind, OneOf):
            return [*plain, *kind.choices]
        return plain if isinstance(kind, YesNo) else []


class HouseRow(NamedTuple):
    """A row of a table."""

    key: str
    label: str
    added: bool
    entries: list[HouseValue]


class HouseTable(NamedTuple):
    key: str
    label: str
    lines: list[HouseRow]


@dataclass
class Chapter:
    rule: Rule
    settings: list[HouseValue] = field(default_factory=list)
    tables: list[HouseTable] = field(default_factory=list)

    @property
    def entries(self) -> list[HouseValue]:
        cells = (entry for table in self.tables for line in table.lines for entry in line.entries)
        return [*self.settings, *cells]

    @property
    def keys(self) -> set[str]:
        """Those of its values, rows and tables."""
        rows = {line.key for table in self.tables for line in table.lines}
        return rows | {table.key for table in self.tables} | {e.value.key for e in self.entries}


def chapters(house: House, show: str, words: str = "", also: Collection[str] = ()) -> list[Chapter]:
    """The values that pass a filter and have all the words, and those under the keys in `also`.

    A table is kept whole, under the rule that most of its columns belong to.
    """
    wanted = [fold(word).removesuffix("s") for word in words[:200].split()]
    found = {rule.id: Chapter(rule.under(house)) for rule in all_rules()}

    def entries(
        above: str, settings: dict[str, Setting[Any]], heading: str
    ) -> Iterator[HouseValue]:
        for name, setting in settings.items():
            value = house.values[above + name]
            about = [*map(fold, (value.label, value.key, heading, rule_by_id(value.rule).title))]
            is_added = value.key not in stock_house().values
            if not {value.key, above.removesuffix(".")}.isdisjoint(also) or (
                (is_added or FILTERS[show](value))
                and all(any(word in text for text in about) for word in wanted)
            ):
                yield HouseValue(value, capitalised(setting.label), setting.kind.under(house))

    for entry in entries("", dict(house.layout.settings), ""):
        found[entry.value.rule].settings.append(entry)
    for key, table in house.layout.tables.items():
        if table.counts_as:  # own rules, which have a form of their own
            continue
        columns, stock = table.columns, stock_house().rows[key]
        lines = [
            HouseRow(f"{key}.{row.id}", str(row.label), row.id not in stock, cells)
            for row in house.choices(key)
            if (cells := list(entries(f"{key}.{row.id}.", columns, table.label)))
        ]
        if lines or key in also:
            [(rule, _)] = Counter(column.rule for column in columns.values()).most_common(1)
            found[rule].tables.append(HouseTable(key, table.label, lines))
    return [chapter for chapter in found.values() if chapter.settings or chapter.tables]
