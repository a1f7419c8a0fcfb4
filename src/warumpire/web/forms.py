"""A situation as a form: from a URL's query to its controls, and back to the shortest URL."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from warumpire.app.house.spelling import with_decimal_mark
from warumpire.app.rules.lookup import Lookup
from warumpire.errors import UmpireError
from warumpire.languages import say
from warumpire.messages import _, _p, capital, term
from warumpire.rulings import Kind, Maybe, OneOf, Several
from warumpire.rulings.facts import Fact
from warumpire.rulings.kinds import Choice, Distance
from warumpire.words import fold

UNITS = ("in", "cm")


@dataclass(frozen=True)
class FactControl:
    fact: Fact
    name: str
    text: str
    """What was typed for it, or nothing."""

    @property
    def title(self) -> str:
        """Its label, where it is named away from its group."""
        label, group = say(self.fact.label), self.fact.group
        return f"{say(capital(term(group)))}, {label[0].lower()}{label[1:]}" if group else label

    @property
    def kind(self) -> Kind[Any]:
        return self.fact.kind.bare

    @property
    def value(self) -> Any:
        """None if it is blank or unreadable."""
        if not self.text:
            return None if self.fact.required else self.fact.default
        with suppress(UmpireError):
            return self.fact.kind.read(self.text)
        return None

    @property
    def shown(self) -> str:
        return self.text if self.value is None else self.kind.typed(self.value)

    @property
    def figure(self) -> str:
        return self.text if self.value is None else with_decimal_mark(self.shown)

    @property
    def is_default(self) -> bool:
        with suppress(UmpireError):
            return not self.text or bool(self.fact.kind.read(self.text) == self.fact.default)
        return False

    @property
    def choices(self) -> Sequence[Choice]:
        kind = self.kind.of if isinstance(self.kind, Several) else self.kind
        none = [Choice("", _p("no choice", "None"))] if isinstance(self.fact.kind, Maybe) else []
        return [*none, *kind.choices] if isinstance(kind, OneOf) else []

    @property
    def number_and_unit(self) -> tuple[str, str]:
        if split := re.fullmatch(rf"([\d.]+)({'|'.join(UNITS)})", self.shown):
            return with_decimal_mark(split[1]), split[2]
        return self.shown, self.kind.unit.symbol if isinstance(self.kind, Distance) else ""


class SituationForm:
    """One situation. Two on a page are told apart by a prefix on their names."""

    def __init__(self, lookup: Lookup, query: Mapping[str, str], prefix: str = "") -> None:
        self._example = lookup.example
        typed = _joined(query)
        by_fold = {fold(name): name for name in typed}
        self.fields = [
            FactControl(
                fact, prefix + fact.name, typed.pop(by_fold.get(fold(fact.name), ""), "").strip()
            )
            for fact in lookup.facts
        ]
        self.given = {field.fact.name: field.text for field in self.fields} | typed
        """With any name that is no fact, for the umpire to refuse."""

    def query(self, prefix: str = "") -> dict[str, str]:
        """Defaults are left out, but not the example's facts: an empty query means the example."""
        return {
            prefix + field.fact.name: field.shown
            for field in self.fields
            if field.fact.name in self._example or not field.is_default
        }

    def groups(self) -> dict[str, list[FactControl]]:
        groups: dict[str, list[FactControl]] = {}
        for field in self.fields:
            groups.setdefault(field.fact.group, []).append(field)
        return groups

    def differences(self, other: "SituationForm") -> str:
        return "; ".join(
            f"{own.title}: {say(_('none') if own.value is None else own.kind.show(own.value))}"
            for own, theirs in zip(self.fields, other.fields, strict=True)
            if own.value != theirs.value
        )

    def explain(self, error: UmpireError) -> list[str]:
        """A refusal's lines, with each field called what the form calls it."""
        titles = {field.fact.name: field.title for field in self.fields}
        lines = (line.partition(": ") for line in say(error.words).splitlines())
        return [titles.get(name, name) + colon + rest for name, colon, rest in lines]


def _joined(query: Mapping[str, str]) -> dict[str, str]:
    """Join up the controls of one fact: `range` and `range.unit`, or `weapons.m79` and its kin."""
    typed = {name: text for name, text in query.items() if "." not in name}
    for key, text in query.items():
        name, _dot, part = key.partition(".")
        if part == "unit":
            if re.search(r"[\d½¼¾]\s*$", typed.get(name, "")):
                typed[name] += text
        elif part and text.strip() not in {"", "0"}:
            typed[name] = ", ".join(filter(None, [typed.get(name), f"{text} {part}"]))
    return typed
