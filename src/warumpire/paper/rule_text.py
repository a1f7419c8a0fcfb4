"""Copying rules and values from the rules in force, so that no sheet states one for itself."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from warumpire.languages import say
from warumpire.messages import (
    Message,
    Words,
    _,
    verbatim,
)
from warumpire.paper.blocks import Grid, Marked, Paragraph, Span, parted
from warumpire.rulings.house import House
from warumpire.rulings.kinds import ListOf
from warumpire.rulings.origins import Origin, Value
from warumpire.rulings.prose import Rule

MOST_CHANGES_LISTED = 12

_SLOT = re.compile(r"\{([\w.-]+)\}")


class RuleText:
    """Ids and keys are given without the game's name."""

    def __init__(self, house: House, rules: Mapping[str, Rule], game: str) -> None:
        self._house, self._rules, self._game = house, rules, game
        self._quoted: set[str] = set()
        self._shown: set[str] = set()

    def of(self, game: str) -> "RuleText":
        """For another game's rules on the same sheet."""
        other = RuleText(self._house, self._rules, game)
        other._quoted, other._shown = self._quoted, self._shown
        return other

    def value(self, key: str, wording: Message | None = None) -> Span:
        """A `wording` calls it `{value}`."""
        value = self._read(key)
        return Span(wording.given(value=value.words) if wording else value.words, value.origin)

    def cell(self, key: str) -> Marked:
        """A value in a table, where a column's default is left empty."""
        return "" if self._read(key).blank else self.value(key)

    def faces(self, key: str) -> list[Span]:
        """Each item of a list."""
        value = self._read(key)
        assert isinstance(value.kind, ListOf)
        return [Span(value.kind.kind.show(item), value.origin) for item in value.value]

    def filled(self, text: Words, under: Origin | None = None) -> Marked:
        """Text with each `{key}` filled in. A value is marked unless what it is `under` is."""
        if isinstance(text, Message):
            keys = [key for key in _SLOT.findall(text.id) if key not in text.arguments]
            text = text.given(**{key: f"{{{key}}}" for key in keys})
        parts: list[Marked] = [verbatim(part) for part in _SLOT.split(say(text))]
        for n in range(1, len(parts), 2):
            span = self.value(str(parts[n]))
            parts[n] = replace(
                span, strong=True, origin=None if span.origin is under else span.origin
            )
        return parts

    def rule(self, name: str, *, house: Collection[int] = (), more: Words = "") -> Paragraph:
        """A rule's summary, with some of its `house` notes by their places, and `more` text."""
        rule = self._rules[f"{self._game}.{name}"]
        if rule.origin is Origin.OWN:  # a player's text has no slots
            return Paragraph(Span(rule.title, rule.origin), rule.summary)
        self._quoted.add(rule.id)
        text = [self.filled(each, rule.origin) for each in (rule.summary, more) if each]
        for n in house:
            mark = Span("", None if rule.origin is Origin.HOUSE else Origin.HOUSE)
            text.append([self.filled(rule.house[n], Origin.HOUSE), mark])
        return Paragraph(Span(rule.title, rule.origin), parted(text, " "))

    def table(
        self, name: str, corner: Words, only: Iterable[str] | None = None, **head: Words
    ) -> Grid:
        """Some of a table's columns, each with its heading, and perhaps `only` some of its rows."""
        rows = self._house.rows[f"{self._game}.{name}"]
        columns = [column.replace("_", "-") for column in head]
        return Grid(
            [corner, *head.values()],
            [
                [rows[id].label, *(self.cell(f"{name}.{id}.{column}") for column in columns)]
                for id in (rows if only is None else dict.fromkeys(only))
            ],
        )

    def listed(self, what: Words, heading: Words, rows: Mapping[Words, Words]) -> Grid:
        """A table of some texts, each filled in beside its label."""
        return Grid([what, heading], [[label, self.filled(text)] for label, text in rows.items()])

    def changes_unsaid(self) -> list[Marked]:
        """House rules that bear on a rule that was quoted, and that nothing so far has shown."""
        unsaid: list[Marked] = [
            [value.label, ": ", Span(value.words, value.origin, strong=True)]
            for value in self._house.changes()
            if value.rule in self._quoted and value.key not in self._shown
        ]
        if more := len(unsaid[MOST_CHANGES_LISTED:]):
            rest = _("and {n} more, in your house-rules file", n=more)
            return [*unsaid[:MOST_CHANGES_LISTED], rest]
        return unsaid

    def _read(self, key: str) -> Value:
        value = self._house.values[f"{self._game}.{key}"]
        self._shown.add(value.key)
        return value
