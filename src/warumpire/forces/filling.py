"""A heading or an entry that is still being written, and so may not all be readable."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from warumpire.errors import UmpireError
from warumpire.messages import Words, _, verbatim
from warumpire.rulings.facts import Fact, fact_named, facts_of, is_blank, read_record
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.words import quote


@dataclass(frozen=True)
class Filled:
    facts: Mapping[str, Fact]
    values: Mapping[str, Any]
    """What could be read, and is not the default."""
    typed: Mapping[str, str]
    """What could not be read, as it was typed."""
    faults: Mapping[str, Words]
    """By the fact that each is about."""
    record: Any
    """Made of the values alone. None if it cannot do without a fact that is at fault."""

    @property
    def written(self) -> dict[str, object]:
        """As a TOML file holds it."""
        return {
            name: _written(fact, self.values[name]) if name in self.values else self.typed[name]
            for name, fact in self.facts.items()
            if name in self.values or name in self.typed
        }

    def value(self, name: str) -> Any:
        fact = self.facts[name]
        return self.values.get(name, None if fact.required else fact.default)

    def text(self, name: str) -> str:
        """As it stands in a form's box or a spreadsheet's cell."""
        kind, value = self.facts[name].kind, self.value(name)
        if name in self.typed or value is None or value == () == self.facts[name].default:
            return self.typed.get(name, "")
        if isinstance(value, Fraction):
            return str(_written(self.facts[name], value))
        if not isinstance(value, tuple) or reads_as(kind, kind.typed(value), value):
            return kind.typed(value)
        # A semicolon keeps "hit and run" in one piece, and only quotes keep a semicolon.
        parted = "; ".join(value) + ";"
        return parted if reads_as(kind, parted, value) else json.dumps(value, ensure_ascii=False)


def _written(fact: Fact, value: object) -> object:
    """A third of 25 points has no exact decimal, and is written '25/3'."""
    written = fact.kind.write(value)
    is_rounded = isinstance(value, Fraction) and Fraction(str(written)) != value
    return str(value) if is_rounded else written


def reads_as(kind: Any, text: object, value: object) -> bool:
    try:
        return bool(kind.read(text) == value)
    except UmpireError:
        return False


def fill(record: type[Any], given: Mapping[str, object], house: House) -> Filled:
    """Only a name that is no fact is refused, as there is nowhere to keep it."""
    facts = {fact.name: fact for fact in facts_of(record, house)}
    raw = _by_fact(record, given)
    values, typed, faults = {}, {}, dict[str, Words]()
    for name, fact in facts.items():
        if name not in raw:
            faults |= {name: _("Pick one.")} if fact.required else {}
            continue
        try:
            if (value := fact.kind.read(raw[name])) != fact.default:
                values[name] = value
        except UmpireError as error:
            typed[name], faults[name] = _as_typed(raw[name]), error.words
    readable = {name: raw[name] for name in values}
    is_whole = not any(facts[name].required for name in faults)
    made = read_record(record, readable, Reader(house)) if is_whole else None
    return Filled(facts, values, typed, faults, made)


def _by_fact(record: type[Any], given: Mapping[str, object]) -> dict[str, object]:
    named = [(fact_named(record, key), raw) for key, raw in given.items() if not is_blank(raw)]
    names = [name for name, _raw in named]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UmpireError(_("{key} is given twice.", key=verbatim(twice)))
    return dict(named)


def _as_typed(raw: object) -> str:
    items = raw if isinstance(raw, list) else [raw]
    return " ".join(", ".join(i if isinstance(i, str) else quote(i) for i in items).split())
