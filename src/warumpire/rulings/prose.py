"""Rules in words, as each game's `data/rules.toml` gives them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Book


class Rule(NamedTuple):
    id: str
    title: str
    origin: Origin
    summary: str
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
        """The rule with each `{setting}` in its text filled in from the rules in force.

        A player's own value says so, or it would pass for the source's.
        """

        if self.origin is Origin.OWN:  # a player's text has no slots
            return self

        def value(slot: re.Match[str]) -> str:
            found = book.values[f"{self.game}.{slot[1]}"]
            return found.text + (f" ({found.provenance})" if found.origin.is_players else "")

        def filled(text: str) -> str:
            return re.sub(r"\{([\w.-]+)\}", value, text)

        text = " ".join((self.summary, *self.readings, *self.house))
        unsaid = [
            f"{v.label}: {v.text}"
            for v in book.changes()
            if v.rule == self.id and f"{{{v.key.partition('.')[2]}}}" not in text
        ]
        caveat = f" Your house rules differ. {'; '.join(unsaid[:3])}{'…' if unsaid[3:] else '.'}"
        return self._replace(
            summary=filled(self.summary) + (caveat if unsaid else ""),
            readings=tuple(map(filled, self.readings)),
            house=tuple(map(filled, self.house)),
        )
