"""Kinds of value that hold others, and so are edited part by part in a form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from warumpire.errors import about
from warumpire.messages import Words, _, joined, verbatim
from warumpire.rulings.facts import Fact, fact_named, facts_of, is_blank
from warumpire.rulings.kinds import Kind, ListOf, Tables, Text
from warumpire.words import fold, misread

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Items(ListOf[T]):
    """As text, its items are parted by bars, since each may hold commas and semicolons."""

    item: Words
    """What one is called."""

    def read(self, raw: object) -> tuple[T, ...]:
        if isinstance(raw, str) and fold(raw) != "none":
            raw = raw.strip().removesuffix("|").split("|")
        return super().read(raw)

    def typed(self, value: tuple[T, ...]) -> str:
        items = [self.kind.typed(each) for each in value]
        return " | ".join(items) + " |" * (not items[-1]) if items else "none"


@dataclass(frozen=True)
class ItemName(Text):
    longest: int = 40

    def read(self, raw: object) -> str:
        name = super().read(raw)
        if "|" in name or ":" in name:
            raise misread(raw, _("{typed} has a bar or a colon, which a name here cannot."))
        return name


@dataclass(frozen=True)
class RecordOf(Kind[T], Generic[T]):
    """A table of facts. As text they are parted by colons, and all but the last may be left off."""

    record: type[T]
    facts: tuple[Fact, ...] = ()

    def under(self, tables: Tables) -> "RecordOf[T]":
        return replace(self, facts=tuple(facts_of(self.record, tables)))

    def read(self, raw: object) -> T:
        if isinstance(raw, str) and raw.count(":") < len(self.facts):
            parts = raw.split(":")
            names = [fact.name for fact in self.facts]
            raw = dict(zip([*names[: len(parts) - 1], names[-1]], parts, strict=True))
        if not isinstance(raw, Mapping):
            raise misread(raw, _("{typed} is not {form}.", form=self.describe()))
        given = {fact_named(self.record, key): each for key, each in raw.items()}
        values = {}
        for fact in self.facts:
            if fact.required or not is_blank(given.get(fact.name)):
                with about(fact.name):
                    values[fact.name] = fact.kind.read(given.get(fact.name, ""))
        return self.record(**values)

    def describe(self) -> Words:
        return _("a table of {keys}", keys=[verbatim(fact.name) for fact in self.facts])

    def write(self, value: T) -> dict[str, Any]:
        held = ((fact, getattr(value, fact.name)) for fact in self.facts)
        return {fact.name: fact.kind.write(each) for fact, each in held if each != fact.default}

    def typed(self, value: T) -> str:
        return ": ".join(fact.kind.typed(getattr(value, fact.name)) for fact in self.facts)

    def show(self, value: T) -> Words:
        return joined((fact.kind.show(getattr(value, fact.name)) for fact in self.facts), ": ")

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": {f.name: f.kind.schema() for f in self.facts}}
