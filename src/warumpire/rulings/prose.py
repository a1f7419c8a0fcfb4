"""Rules in words, as each game's `data/rules.toml` gives them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from warumpire.languages import say
from warumpire.messages import Words, _, joined
from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Book


class Rule(NamedTuple):
    id: str
    title: str
    origin: Origin
    summary: Words
    readings: tuple[str, ...]
    """How we settle what the source leaves open."""
    house: tuple[str, ...]
    """What we add of our own to an official rule."""
    words: str
    """What a player might call it, for the search."""

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]

    @classmethod
    def read(cls, id: str, entry: Mapping[str, Any]) -> "Rule":
        return cls(
            id,
            entry["title"],
            Origin(entry["origin"]),
            entry["summary"],
            tuple(entry.get("readings", ())),
            tuple(entry.get("house", ())),
            entry.get("words", ""),
        )

    def under(self, book: Book) -> "Rule":
        """In this reader's language, with each `{setting}` filled in from the rules in force.

        A player's own value says so, or it would pass for the source's.
        """

        if self.origin is Origin.OWN:  # a player's text has no slots
            return self._replace(summary=say(self.summary))

        def value(slot: re.Match[str]) -> str:
            found = book.values[f"{self.game}.{slot[1]}"]
            return say(found.words) + f" ({say(found.provenance)})" * found.origin.is_players

        def filled(text: Words) -> str:
            return re.sub(r"\{([\w.-]+)\}", value, say(text))

        return self._replace(
            title=say(self.title),
            summary=" ".join(filter(None, [filled(self.summary), say(self._caveat(book))])),
            readings=tuple(map(filled, self.readings)),
            house=tuple(map(filled, self.house)),
        )

    def _caveat(self, book: Book) -> Words:
        """The changes that its text has no slot for."""
        text = " ".join((str(self.summary), *self.readings, *self.house))
        unsaid = [
            joined([v.label, v.words], ": ")
            for v in book.changes()
            if v.rule == self.id and f"{{{v.key.partition('.')[2]}}}" not in text
        ]
        if unsaid[3:]:
            return _("Your house rules differ. {changes}…", changes=joined(unsaid[:3], "; "))
        changes = joined(unsaid, "; ")
        return changes and _("Your house rules differ. {changes}.", changes=changes)
