"""Kinds of value that are picked from a set of words, fixed or from a table."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from warumpire.dice import MOST_DICE
from warumpire.messages import Words, _, capital, joined, term, verbatim
from warumpire.rulings.kinds import Choice, Kind, ListOf, Tables, Text, Whole
from warumpire.words import advice, fold, misread

Counts = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class OneOf(Kind[str]):
    choices: tuple[Choice, ...]
    control: ClassVar[str] = "choice"

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """An id beats a label, which beats another name, so house rules can take a name over."""
        return (
            {fold(name): choice.id for choice in self.choices for name in choice.also}
            | {fold(str(choice.label)): choice.id for choice in self.choices}
            | {fold(choice.id): choice.id for choice in self.choices}
        )

    def find(self, word: str) -> str | None:
        """The id that a word names, in the singular or the plural."""
        if any(word == choice.id for choice in self.choices):
            return word
        folded = fold(word)
        return self._by_name.get(folded) or self._by_name.get(folded.removesuffix("s"))

    def read(self, raw: object) -> str:
        if isinstance(raw, str) and (found := self.find(raw)):
            return found
        ids = [choice.id for choice in self.choices]
        others = [name for choice in self.choices for name in choice.also]
        word = raw if isinstance(raw, str) else ""
        raise misread(
            raw, _("{typed} is not one of the choices. {advice}", advice=advice(word, ids, others))
        )

    def describe(self) -> Words:
        return _("{ids:or}", ids=[verbatim(choice.id) for choice in self.choices])

    def show(self, value: str) -> Words:
        return term(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": [choice.id for choice in self.choices]}


def one_of(*words: str) -> OneOf:
    return OneOf(tuple(Choice(word, capital(term(word))) for word in words))


@dataclass(frozen=True, kw_only=True)
class RowOf(OneOf):
    """The id of a row of a table, to which house rules may have added."""

    table: str
    having: str = ""
    """Only the rows that have this column filled in,"""
    equal_to: str = ""
    """or that have this word in it."""

    def under(self, tables: Tables) -> "RowOf":
        def qualifies(row: Choice) -> bool:
            cell = tables.peek(f"{self.table}.{row.id}.{self.having}")
            return bool(cell == self.equal_to if self.equal_to else cell)

        rows = tables.choices(self.table)
        if self.having:
            return replace(self, choices=tuple(filter(qualifies, rows)))
        more = (row for other in tables.counting_as(self.table) for row in tables.choices(other))
        return replace(self, choices=(*rows, *more))


def row_of(table: str, having: str = "", equal_to: str = "") -> RowOf:
    return RowOf((), table=table, having=having, equal_to=equal_to)


@dataclass(frozen=True)
class Several(Kind[Counts]):
    """So many of each of several things: '3 m16, m79', or {'m16': 3, 'm79': 1}."""

    of: RowOf
    control: ClassVar[str] = "counts"

    def read(self, raw: object) -> Counts:
        pairs = raw.items() if isinstance(raw, Mapping) else map(self._pair, _ITEMS.read(raw))
        counts: Counter[str] = Counter()
        for thing, number in pairs:
            counts[self.of.read(thing)] += Whole(0, MOST_DICE).read(number)
        if not counts.total():
            raise misread(raw, _("{typed} names nothing. Write {form}.", form=self.describe()))
        return tuple((+counts).items())

    def _pair(self, item: str) -> tuple[str, object]:
        counted = re.fullmatch(r"(\d+) ?(?:[x×*] |[×*])? ?(\D.*)", item)
        return (counted[2], counted[1]) if counted and not self.of.find(item) else (item, 1)

    def describe(self) -> Words:
        example = f"'3 {self.of.choices[0].id}, 1 {self.of.choices[1].id}'"
        return _("numbers and names, such as {example}", example=example)

    def write(self, value: Counts) -> str:
        return ", ".join(f"{number} {thing}" for thing, number in value)

    def show(self, value: Counts) -> Words:
        labels = {choice.id: choice.label for choice in self.of.choices}
        return joined((_("{n} × {name}", n=n, name=labels[thing]) for thing, n in value), ", ")

    def under(self, tables: Tables) -> "Several":
        return Several(self.of.under(tables))


def rows_named(kind: Kind[Any], value: Any) -> list[str]:
    """The key of each row that a value refers to."""
    match kind.bare if value else None:
        case RowOf(table=table):
            return [f"{table}.{value}"]
        case Several(of=rows):
            return [f"{rows.table}.{id}" for id, _number in value]
        case ListOf(kind=inner):
            return [row for item in value for row in rows_named(inner, item)]
    return []


_ITEMS = ListOf(Text())
