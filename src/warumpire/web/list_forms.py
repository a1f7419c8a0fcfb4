"""An army list's heading and entries as forms, with a price and any bar beside each choice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from starlette.datastructures import FormData

from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.forces.prices import TriedChoice, trial
from warumpire.forces.filling import Filled
from warumpire.languages import say
from warumpire.messages import Words, _
from warumpire.rulings import Kind, ListOf, OneOf
from warumpire.rulings.facts import Fact
from warumpire.rulings.kinds import Choice
from warumpire.rulings.nested import Items

HEADING, ENTRY = "force.", "entry."
"""Before the names of their controls."""
MOST_STEPS = 1000
MOST_CHIP_LETTERS = 45

Change = Callable[[Mapping[str, object]], ArmyList]


class PricedChoice(NamedTuple):
    id: str
    label: Words
    picked: bool
    trial: TriedChoice


@dataclass(frozen=True)
class Control:
    name: str
    fact: Fact
    text: str
    fault: Words
    is_set: bool
    options: Sequence[PricedChoice]

    @property
    def kind(self) -> Kind[Any]:
        return self.fact.kind.bare

    @property
    def look(self) -> str:
        if self.kind.control == "switch":
            return "switch"
        if self.options and isinstance(self.kind, ListOf):
            return "ticks"
        if self.options:
            letters = sum(len(say(option.label)) for option in self.options)
            return "chips" if letters <= MOST_CHIP_LETTERS else "select"
        if self.kind.control == "number":
            return "stepper" if getattr(self.kind, "most", 0) <= MOST_STEPS else "number"
        return "text"

    def barred(self) -> dict[Words, list[Words]]:
        """The labels of the choices that each reason bars."""
        labels: dict[Words, list[Words]] = {}
        for option in self.options:
            for bar in option.trial.bars:
                labels.setdefault(bar, []).append(option.label)
        return labels


class Controls(NamedTuple):
    usual: list[Control]
    more: list[Control]


def heading_controls(army: ArmyList) -> Controls:
    heading = army.heading
    plain = {
        n: f
        for n, f in heading.facts.items()
        if n in heading.typed or not isinstance(f.kind, Items)
    }
    usual = [name for name in plain if name != "notes"]
    return _controls(HEADING, army, replace(heading, facts=plain), army.headed, usual)


def entry_controls(army: ArmyList, place: int) -> Controls:
    change = partial(army.changed, place)
    return _controls(ENTRY, army, army.entries[place], change, army.matters(place))


def _controls(
    prefix: str, army: ArmyList, filled: Filled, change: Change, usual: Sequence[str]
) -> Controls:
    def option(name: str, choice: Choice, picked: bool, value: object) -> PricedChoice:
        tried = TriedChoice(0, ()) if picked else trial(army, change({name: value}))
        return PricedChoice(choice.id, choice.label, picked, tried)

    controls = {
        name: Control(
            prefix + name,
            fact,
            filled.text(name),
            filled.faults.get(name, ""),
            name in filled.written,
            [option(name, *each) for each in _choices(filled, name)],
        )
        for name, fact in filled.facts.items()
    }
    more = [control for name, control in controls.items() if name not in usual]
    return Controls([controls[name] for name in usual], more)


def _choices(filled: Filled, name: str) -> list[tuple[Choice, bool, object]]:
    """Each choice, whether it is picked, and the fact's value if it were."""
    fact, value, typed = filled.facts[name], filled.value(name), filled.typed.get(name)
    kind = fact.kind.bare
    if kind.control == "switch":
        return [(Choice("yes", fact.label), bool(value), True)]
    if isinstance(kind, ListOf) and isinstance(kind.kind, OneOf) and not typed:
        return [(each, each.id in value, [*value, each.id]) for each in kind.kind.choices]
    if not isinstance(kind, OneOf):
        return []
    choices = [Choice("", _("None"))] * (fact.default is None) + list(kind.choices)
    choices += [Choice(typed, typed)] if typed else []
    return [(each, each.id == (typed or value or ""), each.id) for each in choices]


def changes_in(form: FormData, prefix: str, filled: Filled) -> dict[str, object]:
    """Only what differs is taken, so that a box that was left alone changes nothing."""
    changes: dict[str, object] = {}
    for name, fact in filled.facts.items():
        if sent := [each for each in form.getlist(prefix + name) if isinstance(each, str)]:
            are_ticks = isinstance(fact.kind.bare, ListOf) and len(sent) > 1
            text = ", ".join(filter(None, sent)) if are_ticks else sent[-1]
            changes |= {name: text} if text != filled.text(name) else {}
    return changes
