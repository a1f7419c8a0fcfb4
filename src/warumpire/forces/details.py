"""Understanding what a list says of an entry in its own words: 'elite, bow, 2 claymores'."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from warumpire.errors import UmpireError
from warumpire.forces.vocabulary import (
    APIECE,
    COUNT,
    DETAILS,
    EACH,
    NUMBER,
    POINTS,
    Wording,
    choices_of,
)
from warumpire.messages import Words, _, verbatim
from warumpire.rulings import YES_NO, Whole
from warumpire.rulings.facts import Fact
from warumpire.rulings.kinds import split_list
from warumpire.words import nearest, quote

MISSPELT = 0.8
"""How like one of our words another must be, to be taken for a slip."""
MOST_DETAILS = 150
MOST_WORDS = 8

_BETWEEN = re.compile(r"(?i)[;()\[\]|]|(?<!\d),|,(?!\d)| (?:[-–—=+]|with|w/|con|mit) |\.{3,}+|…")
_COUNTED = re.compile(
    r"(?i)(?P<n>\d{1,3})(?: ?[x×](?-i:(?![a-zà-ÿ])) ?| )(?P<of>.*)|x(?P<m>\d{1,3}) (?P<what>.*)"
    r"|(?P<before>.* |)[x×] ?(?P<after>\d{1,3})"
)
_EACH = re.compile(
    rf"(?i)({NUMBER}) ?(?:{POINTS})? ?{APIECE}|(?:@|\bat) ?({NUMBER}) ?(?:{POINTS})?(?: {APIECE})?"
)
_NUMBERS = re.compile(rf"(?i)\d[\d., ]*+(?:{POINTS})?")

Facts = list[tuple[str, object]]


@dataclass
class Listed:
    """An entry as a list has it."""

    place: Words
    facts: dict[str, object] = field(default_factory=dict)
    section: str = ""
    """The label that it stands under."""
    whole: str = ""
    """The price of it all."""
    either: str = ""
    """A price that may be of one figure, or of them all."""


@dataclass
class ListRead:
    """A whole list, before its prices are settled."""

    heading: dict[str, object] = field(default_factory=dict)
    hints: dict[str, object] = field(default_factory=dict)
    """What its title suggests, where nothing else says."""
    entries: list[Listed] = field(default_factory=list)
    total: Fraction | None = None
    names_sorts: bool = False
    """Whether it has a column for what each entry is, so that a gap there is a fault."""
    price_column: str = ""
    """The heading over the prices that are `either`."""
    may_be_limit: bool = False
    """Whether that column could be the force's limit, repeated."""


def pieces(text: str) -> list[str]:
    found = [piece for each in _BETWEEN.split(text) if (piece := each.strip(" -–—=+"))]
    if len(found) > MOST_DETAILS:
        raise UmpireError(
            _(
                "{text} has too many parts. The limit is {most}.",
                text=quote(text),
                most=MOST_DETAILS,
            )
        )
    return found


def count_in(text: str) -> tuple[str, str]:
    """The number in '3x Archers' or 'Archers x3', if there is one, and the rest."""
    if not (found := _COUNTED.fullmatch(text)):
        return "", text
    rest = found["of"] or found["what"] or found["before"] or ""
    return found["n"] or found["m"] or found["after"], rest.strip()


def add(entry: Listed, name: str, value: object, words: Wording) -> None:
    """A list or a note grows. Any other fact has one value."""
    had = entry.facts.get(name)
    if words.is_list(name):
        entry.facts[name] = [*split_list(had or []), *split_list(value)]
    elif name == "notes" and had:
        entry.facts[name] = f"{had}; {value}"
    elif had is None or had == value:
        entry.facts[name] = value
    elif name != words.sort or words.sort_named(str(had)) != words.sort_named(str(value)):
        raise UmpireError(
            _(
                "{name} is both {had} and {value}. Give one.",
                name=verbatim(name),
                had=quote(had),
                value=quote(value),
            )
        )


def describe(
    entry: Listed,
    detail: str,
    words: Wording,
    warnings: list[Words],
    restored: Callable[[str], str] = str,
) -> None:
    """Add one detail. What we do not know is a keyword if the game has any, or else a note."""
    label, colon, value = (part.strip() for part in detail.partition(":"))
    name = words.column(label) if colon else None
    if name and name in words.facts and value:
        if words.is_list(name):
            add(entry, name, [restored(value)], words)
        else:
            add(entry, name, restored(value), words)
    elif colon:
        for part in filter(None, [label] * (name != DETAILS) + [value.replace(":", " ")]):
            describe(entry, part, words, warnings, restored)
    elif (facts := understood(detail, words)) is not None:
        _add_all(entry, facts, detail, words, warnings)
    elif detail.isdecimal() and COUNT in words.facts and COUNT not in entry.facts:
        entry.facts[COUNT] = detail
    elif _NUMBERS.fullmatch(detail):
        raise UmpireError(
            _(
                "it is not clear what {detail} is. Write the entry like '3x Archers - 24 "
                "pts', or put a row of headings above the list.",
                detail=quote(detail),
            )
        )
    else:
        _keep(entry, restored(detail), words, warnings)


def _add_all(
    entry: Listed, facts: Facts, detail: str, words: Wording, warnings: list[Words]
) -> None:
    """The number in '3x bow' is that of the figures, unless that is known."""
    for name, value in facts:
        if name != COUNT or COUNT not in entry.facts or len(facts) == 1:
            add(entry, name, value, words)
        elif entry.facts[COUNT] != value:
            warnings.append(
                _(
                    "In {place}, the number in {detail} was left out.",
                    place=entry.place,
                    detail=quote(detail),
                )
            )


def _keep(entry: Listed, detail: str, words: Wording, warnings: list[Words]) -> None:
    for fact in words.facts.values():
        choices = choices_of(fact)
        ids = [choice.id for choice in choices.choices] if choices else []
        slip = nearest(detail, ids, MISSPELT)
        if slip and len(slip) < len(detail) + 3 and fact.name not in entry.facts:
            return add(entry, fact.name, detail, words)  # to be refused, with the right spelling
    free = (n for n, fact in words.facts.items() if words.is_list(n) and not choices_of(fact))
    if name := next(free, None):
        return add(entry, name, [detail], words)
    news = (
        _("In {place}, {detail} was not understood, and is kept as a note.")
        if "notes" in words.facts
        else _("In {place}, {detail} was not understood, and is left out.")
    )
    warnings.append(news.given(place=entry.place, detail=quote(detail)))
    return add(entry, "notes", detail, words) if "notes" in words.facts else None


def understood(detail: str, words: Wording) -> Facts | None:
    """The facts that a phrase comes to, if every word of it is known."""
    if product := re.fullmatch(rf"(\d{{1,3}}) ?[x×] ?({NUMBER})", detail):
        return [(COUNT, product[1]), (EACH, product[2])]
    if each := _EACH.search(detail):
        rest = understood((detail[: each.start()] + detail[each.end() :]).strip()[:80], words)
        return None if rest is None else [*rest, (EACH, each[1] or each[2])]
    parts = re.sub(r"(?i)\b(?:an?|and|y|und)\b|[&/]|(?<=\d)(?:st|nd|rd|th)\b", " ", detail).split()
    if "\x01" in detail or len(parts) > MOST_WORDS or (detail and not parts):
        return None
    facts: Facts = []
    while parts:
        tries = ((n, _meaning(" ".join(parts[:n]), words)) for n in range(len(parts), 0, -1))
        size, found = next(((n, found) for n, found in tries if found), (0, []))
        if not found:
            return None
        facts, parts = facts + found, parts[size:]
    return facts


def _meaning(phrase: str, words: Wording) -> Facts:
    named = _fact_called(phrase, words)
    if named and (named.kind is YES_NO or (isinstance(named.kind, Whole) and named.default == 0)):
        return [(named.name, "1")]
    for fact in words.facts.values():
        if (choices := choices_of(fact)) and (id := choices.find(phrase)):
            return [(fact.name, id)]
    if valued := _valued(phrase, words):
        return valued
    count, rest = count_in(phrase)
    found = _meaning(rest, words) if count and rest and not rest[0].isdigit() else []
    return [(COUNT, count), *found] if count and (found or not rest) else []


def _valued(phrase: str, words: Wording) -> Facts:
    """A fact's name and its value, either way round: 'squad 2', 'trained pioneers'."""
    parts = phrase.split()
    for n in range(1, len(parts)):
        first, last = " ".join(parts[:n]), " ".join(parts[n:])
        for label, value in ((first, last), (last, first)):
            if words.column(label) == COUNT or (COUNT in words.facts and label == "figure"):
                if value.isdecimal():
                    return [(COUNT, value)]
                if label == last and (found := _meaning(value, words)):
                    return found
            elif (fact := _fact_called(label, words)) and _takes(fact, value):
                return [(fact.name, value)]
    return []


def _fact_called(label: str, words: Wording) -> Fact | None:
    forms = (label, f"{label}s", label.removesuffix("s"))
    return next((words.facts[n] for n in map(words.column, forms) if n and n in words.facts), None)


def _takes(fact: Fact, value: str) -> bool:
    """Any words would do for a name or a note, so those need a colon."""
    if choices := choices_of(fact):
        return bool(choices.find(value))
    if fact.kind.control == "text" or not all(map(str.isalnum, value[-1].strip('"'))):
        return False
    try:
        fact.kind.read(value)
    except UmpireError:
        return False
    return True
