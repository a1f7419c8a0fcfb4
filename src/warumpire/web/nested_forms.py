"""A fact that holds lists and records, such as a platoon's squads, as a form with a box for each.

A control is named by its path in the value: `force.squads.0.teams.1`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warumpire.app.forces.army_lists import ArmyList
from warumpire.messages import Words, _, joined
from warumpire.rulings import Kind, ListOf, Several
from warumpire.rulings.facts import is_blank
from warumpire.rulings.nested import Items, RecordOf

PREFIX = "nested"
Sent = Mapping[str, object]


class Nested(NamedTuple):
    """One value in a form, with its place."""

    path: str
    label: Words
    kind: Kind[Any]
    value: Any
    is_own: bool = False
    """For a whole fact: the force gives it."""

    @property
    def look(self) -> str:
        looks = {ListOf: "list", RecordOf: "record", Several: "counts"}
        return next((look for kind, look in looks.items() if isinstance(self.kind, kind)), "text")

    @property
    def item(self) -> Words:
        return self.kind.item if isinstance(self.kind, Items) else self.label

    @property
    def summary(self) -> Words:
        if self.look == "list":
            return joined((each.title for each in self.parts), " · ") or _("None")
        return joined((each.title for each in self.parts[1:]), " · ")

    @property
    def title(self) -> Words:
        """A record goes by its first fact, if that is given."""
        if self.look == "record":
            return self.parts[0].value or self.label
        if self.look == "text":
            return self.value or (self.label if self.path[-1].isdigit() else "")
        return self.kind.show(self.value)

    @property
    def parts(self) -> list["Nested"]:
        kind, path = self.kind, self.path
        if isinstance(kind, ListOf):
            return [
                Nested(f"{path}.{n}", _("{item} {n}", item=self.item, n=n + 1), kind.kind, each)
                for n, each in enumerate(self.value)
            ]
        facts = kind.facts if isinstance(kind, RecordOf) else ()
        return [
            Nested(f"{path}.{each.name}", each.label, each.kind, getattr(self.value, each.name))
            for each in facts
        ]

    def as_sent(self, sent: Sent) -> object:
        """With what was typed in it, and what its buttons add or remove."""
        if isinstance(self.kind, RecordOf):
            return {each.path.rpartition(".")[2]: each.as_sent(sent) for each in self.parts}
        if isinstance(self.kind, Several):
            typed = ((id, n, sent.get(f"{self.path}.{id}")) for id, n in self.value)
            counts = {id: n if is_blank(raw) else raw for id, n, raw in typed}
            return counts | ({added: 1} if (added := sent.get(self.path)) else {})
        if not isinstance(self.kind, ListOf):
            return sent.get(self.path, self.value)
        items = [each.as_sent(sent) for each in self.parts if sent.get("drop") != each.path]
        return items + ([self._another(items)] if sent.get("grow") == self.path else [])

    def _another(self, items: list[object]) -> object:
        """Like the last, but with no names."""
        assert isinstance(self.kind, ListOf)
        if isinstance(kind := self.kind.kind, Several):
            return items[-1] if items else {kind.of.choices[0].id: 1}
        last = items[-1] if items else None
        if isinstance(last, dict):
            return {name: each for name, each in last.items() if not isinstance(each, str)}
        return ""


def nested_in(army: ArmyList) -> list[Nested]:
    """Those of its heading. One that could not be read is left to be mended as text."""
    heading = army.heading
    usual = army.form.usual(heading.record, army.rules) if heading.record else {}
    return [
        Nested(
            f"{PREFIX}.{name}", fact.label, fact.kind, heading.values.get(name, usual[name])
        )._replace(is_own=name in heading.values)
        for name, fact in heading.facts.items()
        if name in usual and name not in heading.typed
    ]


def nested_changes(army: ArmyList, sent: Sent) -> dict[str, object]:
    """Only what differs is taken, so that a force follows its list until it departs from it."""
    changes: dict[str, object] = {}
    for each in nested_in(army):
        name = each.path.partition(".")[2]
        if sent.get("reset") == each.path:
            changes[name] = None
        elif (value := each.kind.read(each.as_sent(sent))) != each.value:
            changes[name] = each.kind.write(value)
    return changes
