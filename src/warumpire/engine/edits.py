"""What players may change by hand: a marker, a setting, or the end of the game."""

from dataclasses import replace
from typing import Any

from warumpire.engine.cards import Card, Marker
from warumpire.engine.log import Event
from warumpire.engine.records import CONCEDE, CORRECT, EDIT, SET, Record
from warumpire.engine.seats import name_of
from warumpire.engine.state import SCORE
from warumpire.engine.umpire import Umpire
from warumpire.errors import UmpireError
from warumpire.rulings import OneOf, Whole
from warumpire.rulings.house import House


def correction(seat: str, card: Card, marker: Marker, value: Any) -> Record:
    """A number is kept as a change, so that it adds to whatever the present action does to it."""
    before = marker.of(card.holder)
    edit: dict[str, Any] = {"card": card.id, "marker": marker.name, "reveals": marker.reveals}
    if isinstance(marker.kind, Whole):
        edit["by"], change = value - before, f"{value - before:+}"
    else:
        edit["to"], change = value, _shown(marker, value)
    label = "something secret" if card.secret else f"{card.title}, {marker.label.lower()}: {change}"
    return Record(EDIT, seat, CORRECT, edit, label)


def same_marker(one: Record, other: Record) -> bool:
    places = [(e.value["card"], e.value["marker"]) for e in (one, other) if e.key == CORRECT]
    return len(places) == 2 and places[0] == places[1]


def setting(seat: str, key: str, changed: House) -> Record:
    value = changed.values[key]
    edit = {key: value.kind.write(value.value)}
    return Record(EDIT, seat, SET, edit, f"{value.label}: {value.text}")


def apply(umpire: Umpire[Any], edit: Record) -> None:
    state, who = umpire.state, name_of(edit.seat, umpire.state)
    if edit.key == CORRECT:
        _correct(umpire, edit, who)
    elif edit.key == SET:
        _set(umpire, edit, who)
    elif edit.key == CONCEDE:
        umpire.finish("", state.enemy(edit.seat), f"{who} conceded.")
    else:
        umpire.tell(Event("The players stop here, and score the game as it stands.", "players"))
        umpire.reveal()
        state.stage = SCORE


def _correct(umpire: Umpire[Any], edit: Record, who: str) -> None:
    ruleset, state = umpire.ruleset, umpire.state
    found = (
        (card, marker)
        for card in ruleset.cards(state, lambda side: True, umpire.rules)
        for marker in (card.markers if card.id == edit.value["card"] else ())
        if marker.name == edit.value["marker"]
    )
    try:
        card, marker = next(found)
        kind, before = marker.kind, marker.of(card.holder)
        if isinstance(kind, Whole):
            after = min(max(before + edit.value["by"], kind.least), kind.most)
        else:
            after = kind.read(edit.value["to"])
    except (StopIteration, UmpireError):
        umpire.tell(Event(f"A correction no longer applies: {edit.label}.", "players"))
        return
    marker.set(card.holder, after)
    change = f"from {_shown(marker, before)} to {_shown(marker, after)}"
    text = f"{who} corrected {card.title}: {marker.label.lower()} {change}."
    if card.secret:
        umpire.tell(Event(f"{who} corrected something secret.", "players"))
    umpire.tell(Event(text, "players", side=card.side, secret=card.secret))
    if ruleset.corrected:
        ruleset.corrected(umpire, state, card.holder, marker.attribute)


def _shown(marker: Marker, value: Any) -> str:
    if isinstance(marker.kind, OneOf):
        return next((c.label for c in marker.kind.choices if c.id == value), str(value))
    return marker.kind.show(value)


def _set(umpire: Umpire[Any], edit: Record, who: str) -> None:
    [key] = edit.value
    before = umpire.house.values[key]
    try:
        changed = umpire.house.changed_by(edit.value)
    except UmpireError as error:
        umpire.tell(Event(f"A change of setting no longer applies. {error}", "players"))
        return
    umpire.state.house = replace(changed, name=umpire.house.name).beyond(umpire.rulebook.stock)
    umpire.open_rulebook()
    text = f"{who} changed a setting. {edit.label}, in place of {before.text}."
    umpire.tell(Event(text, "players"))
