"""All that is known of one rule, for the terminal, the browser and the reference alike."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warumpire.app.rules.catalogue import in_force
from warumpire.languages import say
from warumpire.messages import Words, _p, verbatim
from warumpire.rulings.facts import Fact, facts_of
from warumpire.rulings.house import House
from warumpire.rulings.measures import Measure, measures_of
from warumpire.rulings.origins import Value
from warumpire.rulings.prose import Rule
from warumpire.words import fold


class Excerpt(NamedTuple):
    """The columns of a table that belong to one rule."""

    key: str
    label: str
    columns: list[Words]
    rows: list[tuple[str, list[Value]]]


class Lookup(NamedTuple):
    rule: Rule
    settings: list[Value]
    tables: list[Excerpt]
    facts: list[Fact]
    outcome: Mapping[str, Measure]
    example: Mapping[str, str]

    @property
    def is_ruling(self) -> bool:
        return bool(self.outcome)

    def command(self, verb: str) -> str:
        """The example, as a command to type."""
        flags = [
            f"{flag(name)} " + (f'"{value}"' if " " in value else value)
            for name, value in self.example.items()
        ]
        return " ".join(["warumpire", verb, self.rule.id, *flags])


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def default_text(fact: Fact) -> str:
    if fact.required:
        return say(_p("a fact", "required"))
    return "" if fact.default in {None, "", ()} else fact.kind.typed(fact.default)


def look_up(rule: Rule, house: House) -> Lookup:
    settings = [house.values[key] for key, s in house.layout.settings.items() if s.rule == rule.id]
    text = (rule.under(house), settings, list(_excerpts(rule, house)))
    if ruling := in_force(house).rulings.get(rule.id):
        facts = facts_of(ruling.situation, house)
        return Lookup(*text, facts, measures_of(ruling.outcome), ruling.example)
    return Lookup(*text, [], {}, {})


def _excerpts(rule: Rule, house: House) -> Iterator[Excerpt]:
    for key, table in house.layout.tables.items():
        columns = [column for column in table.columns.values() if column.rule == rule.id]
        rows = [
            (str(row.label), [house.values[f"{key}.{row.id}.{column.name}"] for column in columns])
            for row in house.choices(key)
        ]
        if columns and not table.counts_as:  # whose rows are rules, with pages of their own
            filled = [(name, cells) for name, cells in rows if not all(c.blank for c in cells)]
            yield Excerpt(key, table.label, [column.label for column in columns], filled)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def searchable(*texts: Words) -> str:
    """Both in the reader's language and in English, which files and rulebooks are in."""
    both = dict.fromkeys(form for text in texts for form in (say(text), str(text)))
    return " ".join(fold(without_accents(text)) for text in both)


def settings_like(words: str, game: str, house: House) -> list[Value]:
    """A game's settings and table cells that have all of some words. With none, those changed."""
    wanted = [searchable(verbatim(word)) for word in words.split()]
    if not wanted:
        return list(house.changes())
    games = house.layout.played_by(game)
    own = (value for key, value in house.values.items() if key.partition(".")[0] in games)
    found = [v for v in own if all(word in searchable(v.label, v.key) for word in wanted)]
    return sorted(found, key=lambda value: value.key not in house.layout.settings)
