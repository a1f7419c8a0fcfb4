"""The everyday words of army lists, in English, Spanish and German, and what each stands for.

A game's own words are its facts' names, labels and `also`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from warumpire.forces.form import ForceForm
from warumpire.numerals import read_number
from warumpire.rulings import ListOf, OneOf
from warumpire.rulings.facts import Fact, facts_of
from warumpire.rulings.settings import Book
from warumpire.words import fold

COUNT, DETAILS = "figures", "details"
EACH, WHOLE, EITHER = "cost", "whole price", "either price"
"""A price is of one figure, of the whole entry, or does not say."""
PRICES = (EACH, WHOLE, EITHER)
ROUND = 50
"""A limit is usually a multiple of this."""

POINTS = r"(?:pts?|points?|ptos?|puntos?|pkte?|punkte?|p)\b\.?"
NUMBER = r"(?<![\d.,])\d{1,6}+(?:[.,]\d{1,20}+|/\d{1,3}(?= ?pts each)|½)?"
APIECE = r"(?:each|ea\b\.?|apiece|(?:per|a|/|por|pro|je) ?(?:fig|mod|man|mini)\w*+|c/u|cada un[oa])"

_COLUMNS = {
    "name": "unit, units, unit name, entry, item, character, nombre, unidad, einheit, bezeichnung",
    COUNT: "qty, quantity, models, model count, figs, minis, miniatures, men, size, unit size, "
    "count, number, amount, strength, number of figures, number of models, no of figures, "
    "no of models, cantidad, cant, figuras, miniaturas, modelos, anzahl, anz, menge, figuren, "
    "modelle, starke",
    DETAILS: "options, upgrades, upgrade, extras, details, selections, category, categories, "
    "section, role, opciones, mejoras, categoria, optionen, kategorie",
    "notes": "description, notas, comentarios, observaciones, notizen, bemerkung, bemerkungen, "
    "anmerkungen, kommentar",
}
_KEYS = {
    "game": "system, game system, ruleset, juego, spiel",
    "format": "",
    "name": "army, army name, force, force name, list, list name, warband, nombre, ejercito, "
    "lista, armee, liste",
    "points": "limit, point limit, pts limit, max points, budget, pts, support points, puntos, "
    "limite, limite de puntos, punkte, punktelimit, punktlimit",
    "notes": _COLUMNS["notes"],
}
_PRICE = "cost[eo]?s?|prices?|points?|pts?|value|precio|puntos|ptos|kosten|preis|punkte|pkt"
_ONE = "each|ea|cu|(?:per|por|pro|je)?(?:fig|mod|man|mini)[a-z]{0,7}|einzel|unitario"
_ALL = "(?:line|sub|unit)?total(?:es)?|sum|suma|summe|gesamt|perunit|porunidad|proeinheit"
_PRICE_COLUMNS = {
    EACH: f"(?:{_PRICE})(?:{_ONE})|(?:{_ONE})(?:{_PRICE})|each|ppm|per(?:figure|model)",
    WHOLE: f"(?:{_PRICE})?(?:{_ALL})|(?:{_ALL})(?:{_PRICE})",
    EITHER: f"(?:unit)?(?:{_PRICE}){{1,2}}",
}
_TOTAL = re.compile(
    "(?:grand|army|force|list|support|points?|pts)?"
    f"(?:total(?:s|es)?|sum|suma|summe|gesamt|gesamtsumme|insgesamt|spent)(?:{_PRICE}|spent)?"
)
_PART_TOTAL = re.compile(
    r"(?i)(?:grand |sub-? ?)?totals?\b|(?:sum|summe|gesamt|zwischensumme)\b|.* (?:sub)?total:?$"
    r"|(?:(?:points|pts) (?:left|spare)|(?:\w+ )?(?:remaining|unspent|restantes?|übrig))\W*$"
)
_AMOUNT = re.compile(rf"(?i)({NUMBER})(?: ?(?:/|of|de|von) ?({NUMBER}))? ?(?:{POINTS})?")


def bare(word: str) -> str:
    """Folded, and without its accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", fold(word))))


def amount(text: str) -> tuple[Fraction, str] | None:
    """What '40 pts' or '40/100' says was spent, and any limit."""
    found = _AMOUNT.fullmatch(text.strip())
    spent = found and read_number(found[1])
    return None if found is None or spent is None else (spent, found[2] or "")


def is_total(label: str) -> bool:
    """Of the whole force."""
    return bool(_TOTAL.fullmatch(bare(label)))


def is_any_total(label: str) -> bool:
    return is_total(label) or bool(_PART_TOTAL.match(label[:100]))


def choices_of(fact: Fact) -> OneOf | None:
    kind = fact.kind.kind if isinstance(fact.kind, ListOf) else fact.kind.bare
    return kind if isinstance(kind, OneOf) else None


@lru_cache(4096)
def _price_called(word: str) -> str | None:
    return next((name for name, words in _PRICE_COLUMNS.items() if re.fullmatch(words, word)), None)


def _index(everyday: Mapping[str, str], facts: Iterable[Fact]) -> dict[str, str]:
    names = {word: name for name, words in everyday.items() for word in [name, *words.split(", ")]}
    for fact in facts:
        names |= dict.fromkeys([str(fact.label), *fact.also, fact.name], fact.name)
    return {bare(word): name for word, name in names.items() if word}


class Wording:
    """One game's, under the house rules in force."""

    def __init__(self, form: ForceForm[Any, Any], house: Book) -> None:
        self.form, self.house = form, house
        self.heading = {fact.name: fact for fact in facts_of(form.heading, house)}
        self.facts = {fact.name: fact for fact in facts_of(form.entry, house)}
        self.sort = next((f.name for f in self.facts.values() if f.required and choices_of(f)), "")
        """The fact that says what an entry is, if one must: its rank, or its support option."""
        self._keys = _index(_KEYS, self.heading.values())
        self._columns = _index(_COLUMNS, self.facts.values())

    def key(self, label: str) -> str | None:
        """The fact of the whole force that a label stands for."""
        return self._keys.get(bare(label))

    def column(self, label: str) -> str | None:
        """The fact of an entry that a label stands for, or else one of the constants above."""
        word = bare(label)
        return EACH if word == "cost" else _price_called(word) or self._columns.get(word)

    def sort_named(self, words: str) -> str | None:
        choices = choices_of(self.facts[self.sort]) if self.sort else None
        return choices.find(words) if choices else None

    def is_list(self, name: str) -> bool:
        return name in self.facts and isinstance(self.facts[name].kind, ListOf)


vocabulary_of = lru_cache(12)(Wording)
