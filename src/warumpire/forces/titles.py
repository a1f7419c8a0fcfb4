"""What stands above a list: its title, and the facts of the whole force."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from warumpire.errors import UmpireError
from warumpire.forces.details import ListRead, pieces
from warumpire.forces.form import ForceForm
from warumpire.forces.vocabulary import NUMBER, POINTS, Wording, amount, choices_of
from warumpire.messages import _, verbatim
from warumpire.rulings import OneOf
from warumpire.rulings.kinds import Choice
from warumpire.words import fold, quote

_LIMIT = re.compile(rf"(?i)(?:({NUMBER}) ?(?:/|of|de|von) ?)?({NUMBER}) ?(?:support )?{POINTS}")


def games_of(forms: Mapping[str, ForceForm[Any, Any]]) -> OneOf:
    """Each goes by its id, its title, or the rest of that: 'raid', 'Kensei: Raid' or 'Kensei'."""
    return OneOf(
        tuple(
            Choice(id, form.title, tuple(filter(None, [fold(form.title).replace(fold(id), "")])))
            for id, form in forms.items()
        )
    )


def game_mentioned(titles: Iterable[str], games: OneOf) -> str | None:
    parts = (part for title in titles for part in re.split(r"[.,;:()\[\]|–—-]", title[:200]))
    return next(filter(None, map(games.find, parts)), None)


def state(heading: dict[str, object], key: str, value: str) -> None:
    if _plain(heading.setdefault(key, value)) != _plain(value):
        raise UmpireError(
            _(
                "{key} is both {had} and {value}, but a force has only one.",
                key=verbatim(key),
                had=quote(heading[key]),
                value=quote(value),
            )
        )


def _plain(value: object) -> object:
    return amount(str(value)) or fold(str(value))


def read_total(read: ListRead, text: str) -> None:
    if found := amount(text):
        read.total = found[0]
        read.hints |= {"points": found[1]} if found[1] else {}


def read_title(read: ListRead, title: str, words: Wording) -> str:
    """Take the hints from 'Hotel Company - USMC, 1967 (12 pts)', and give what is left of it."""
    if limit := _LIMIT.search(title):
        read.hints.setdefault("points", limit[2])
        read_total(read, limit[1] or "")
        title = f"{title[: limit.start()]}, {title[limit.end() :]}"
    parts = [part.strip(" .:") for part in pieces(title)]
    left = [part for part in parts if part and not _is_hint(read, part, words)]
    return title if left == parts and not limit else ", ".join(left)


def _is_hint(read: ListRead, part: str, words: Wording) -> bool:
    if "year" in words.heading and (year := re.search(r"\b19\d\d$", part)):
        read.hints.setdefault("year", year[0])
        part = part[: year.start()].strip()
    for name, fact in words.heading.items():
        choices = choices_of(fact)
        if choices and (id := choices.find(re.sub(rf"(?i) (rifle )?{name}$", "", part))):
            read.hints.setdefault(name, id)
            return True
    return fold(part) in fold(words.form.title) and (len(part) > 2 or not part)
