"""The words in which vehicle damage is written, so that a misspelt effect is never let through."""

import re
from collections.abc import Iterator

from warumpire.errors import UmpireError
from warumpire.messages import Message, Words, _, _p, joined, verbatim
from warumpire.rulings import ROLL, Kind, ListOf, Text
from warumpire.words import advice, fold, quote

NOTHING = "nothing"

EFFECTS: dict[str, Message] = {
    NOTHING: _p("damage", "nothing"),
    "N shock": _p("damage", "{n} shock"),
    "halts to engage": _p("damage", "halts to engage"),
    "reverses N inches": _p("damage", "reverses {n} inches"),
    "flat out to cover": _p("damage", "flat out to cover"),
    "flat out ahead": _p("damage", "flat out ahead"),
    "unloads": _p("damage", "unloads"),
    "driver skips": _p("damage", "driver skips"),
    "gunner skips": _p("damage", "gunner skips"),
    "commander skips": _p("damage", "commander skips"),
    "crew skips": _p("damage", "crew skips"),
    "engine damaged": _p("damage", "engine damaged"),
    "sights damaged": _p("damage", "sights damaged"),
    "front weapon lost": _p("damage", "front weapon lost"),
    "hull gun lost": _p("damage", "hull gun lost"),
    "main gun lost": _p("damage", "main gun lost"),
    "driver dead": _p("damage", "driver dead"),
    "gunner dead": _p("damage", "gunner dead"),
    "commander wounded": _p("damage", "commander wounded"),
    "commander shaken": _p("damage", "commander shaken"),
    "immobilised": _p("damage", "immobilised"),
    "N net hit": _p("damage", "{n} net hit"),
    "a hit on each passenger": _p("damage", "a hit on each passenger"),
    "N hits on passengers": _p("damage", "{n} hits on passengers"),
    "N hits on gunners and passengers": _p("damage", "{n} hits on gunners and passengers"),
    "destroyed": _p("damage", "destroyed"),
    "explodes": _p("damage", "explodes"),
}
"""As a table has each, and as a player is told it."""


def knocks_out(damage: str | None) -> bool:
    return not {"destroyed", "explodes"}.isdisjoint((damage or "").split(", "))


def effects_of(damage: str | None) -> Iterator[tuple[str, str]]:
    """Each effect as `EFFECTS` words it, with the number or the roll that stands for its N."""
    for phrase in (damage or NOTHING).split(", "):
        amount = _AMOUNT.search(phrase)
        yield _AMOUNT.sub("N", phrase), amount[0] if amount else ""


def damage_in_words(damage: str) -> Words:
    return joined((EFFECTS[effect].given(n=n) for effect, n in effects_of(damage)), ", ")


_AMOUNT = re.compile(r"\b(\d{0,2}d\d{1,3}|\d{1,2})\b", re.IGNORECASE | re.ASCII)
_BY_WORDS = {fold(effect): effect for effect in EFFECTS}


class Damage(Kind[str]):
    """What one face of a damage die does: '2 shock, driver dead'."""

    def read(self, raw: object) -> str:
        phrases = ListOf(Text(), least=1, most=8).read(
            raw.split(",") if isinstance(raw, str) else raw
        )
        return ", ".join(map(_effect, phrases))

    def describe(self) -> Words:
        text = _("effects parted by commas, where N is a number or a roll: {effects}")
        return text.given(effects=verbatim(", ".join(EFFECTS)))

    def show(self, value: str) -> Words:
        return damage_in_words(value)


def _effect(phrase: str) -> str:
    amount = _AMOUNT.search(phrase)
    effect = _BY_WORDS.get(fold(_AMOUNT.sub("N", phrase)))
    if effect is None or ("N" in effect) != bool(amount):
        text = _("{typed} is not an effect. {guess}")
        raise UmpireError(text.given(typed=quote(phrase), guess=advice(phrase, EFFECTS)))
    if not amount:
        return effect
    return effect.replace("N", amount[0] if amount[0].isdigit() else str(ROLL.read(amount[0])))
