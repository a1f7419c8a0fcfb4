"""What players may change by hand: a marker, a setting, the tracker, or the end of the game."""

from collections.abc import Callable
from typing import Any

from warumpire.engine.history.log import Event
from warumpire.engine.history.records import BY_POST, CONCEDE, CORRECT, EDIT, SET, TRACK, Record
from warumpire.engine.panels import Card, Marker
from warumpire.engine.ruleset import Ruleset
from warumpire.engine.seats import name_of
from warumpire.engine.state import SCORE
from warumpire.engine.umpire.play import Play
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, _n, joined
from warumpire.rulings import OneOf, Whole
from warumpire.rulings.house import House, Rules

Holds = Callable[[], bool]
"""Whether what an edit set is still so."""


def correction(seat: str, card: Card, marker: Marker, value: Any) -> Record:
    """A number is kept as a change, so that it adds to whatever the present action does to it."""
    before = marker.of(card.holder)
    edit: dict[str, Any] = {"card": card.id, "marker": marker.name, "reveals": marker.reveals}
    change: Words
    if isinstance(marker.kind, Whole):
        edit["by"], change = value - before, f"{value - before:+}"
    else:
        edit["to"], change = value, _shown(marker, value)
    label = _("{card}, {marker:lower}: {to}", card=card.title, marker=marker.label, to=change)
    return Record(EDIT, seat, CORRECT, edit, _("something secret") if card.secret else label)


def same_marker(one: Record, other: Record) -> bool:
    places = [(e.value["card"], e.value["marker"]) for e in (one, other) if e.key == CORRECT]
    return len(places) == 2 and places[0] == places[1]


def settings(seat: str, values: Rules, changed: House) -> Record:
    """`changed` is what these values make of the rules."""
    shown = [changed.values[key] for key in values if key in changed.values]
    label = _n("{n} new value", "{n} new values", len(values))
    if len(values) == len(shown) == 1:
        label = _("{what}: {value}", what=shown[0].label, value=shown[0])
    return Record(
        EDIT, seat, SET, {**values, **{v.key: v.kind.write(v.value) for v in shown}}, label
    )


def tracker(seat: str, is_wanted: bool) -> Record:
    label = _("use the tracker") if is_wanted else _("use the full sequence")
    return Record(EDIT, seat, TRACK, is_wanted, label)


def by_post(seat: str, is_agreed: bool) -> Record:
    label = _("play by post") if is_agreed else _("stop playing by post")
    return Record(EDIT, seat, BY_POST, is_agreed, label)


def apply(ruleset: Ruleset[Any, Any], umpire: Play, edit: Record) -> Holds:
    state, who = umpire.game, name_of(edit.seat, umpire.game)
    if edit.key == CORRECT:
        return _correct(ruleset, umpire, edit, who)
    if edit.key == SET:
        _set(umpire, edit, who)
    elif edit.key == TRACK:
        state.tracker = edit.value
        _tell(umpire, _("{who} chose to {what}.", who=who, what=edit.label))
    elif edit.key == BY_POST:
        state.by_post = edit.value
    elif edit.key == CONCEDE:
        umpire.finish("", state.enemy(edit.seat), _("{who} conceded.", who=who))
    else:
        _tell(umpire, _("The players stop here, and score the game as it stands."))
        state.stage = SCORE
    return lambda: True


def _correct(ruleset: Ruleset[Any, Any], umpire: Play, edit: Record, who: Words) -> Holds:
    state = umpire.game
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
        _tell(umpire, _("A correction no longer applies: {what}.", what=edit.label))
        return lambda: True
    marker.set(card.holder, after)
    told = {"who": who, "card": card.title, "marker": marker.label}
    told |= {"old": _shown(marker, before), "new": _shown(marker, after)}
    text = _("{who} corrected {card}: {marker:lower} from {old} to {new}.", **told)
    if card.secret:
        _tell(umpire, _("{who} corrected something secret.", who=who))
    umpire.tell(Event(text, "players", side=card.side, secret=card.secret))
    if ruleset.corrected:
        ruleset.corrected(umpire, card.holder, marker.attribute)
    settled = marker.of(card.holder)
    return lambda: marker.of(card.holder) == settled


def _shown(marker: Marker, value: Any) -> Words:
    if isinstance(marker.kind, OneOf):
        return next((c.label for c in marker.kind.choices if c.id == value), str(value))
    return marker.kind.show(value)


def _set(umpire: Play, edit: Record, who: Words) -> None:
    before, changes = umpire.house, umpire.game.house | edit.value
    try:
        after = umpire.rulebook.house(changes)
    except UmpireError as error:
        _tell(umpire, _("A change of setting no longer applies. {why}", why=error))
        return
    umpire.game.house = changes
    umpire.open_rulebook()
    told = _n("{who} changed a setting.", "{who} changed settings.", len(edit.value), who=who)
    _tell(umpire, joined([told, *after.news(before)]))


def _tell(umpire: Play, text: Words) -> None:
    umpire.tell(Event(text, "players"))
