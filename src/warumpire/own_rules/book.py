"""One game's own rules, as the rules in force have them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any

from warumpire.errors import fault_at
from warumpire.messages import Words, _, joined
from warumpire.own_rules import prose
from warumpire.own_rules.columns import MOST_RULES, columns, faults_of
from warumpire.own_rules.model import OwnRule
from warumpire.own_rules.records import without_defaults
from warumpire.own_rules.ruling import declared
from warumpire.own_rules.vocabulary import Vocabulary
from warumpire.rulings import HOUSE, Declaration, Row, Table, column
from warumpire.rulings.origins import Origin
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Book
from warumpire.words import fold

TABLE, MOST_HOUSES_CACHED = "own", 64
_OF_EVERY_GAME = {each.name for each in fields(OwnRule)}


class OwnBook:
    def __init__(
        self, words: Vocabulary, bought_as: str, cells: Callable[[str], Mapping[str, object]]
    ) -> None:
        """Each rule counts as a row of the table `bought_as`, with `cells` for its row's key."""
        self.words, self.columns = words, columns(words)
        self.key, self.rule = f"{words.game}.{TABLE}", f"{words.game}.own-rules"
        own = {
            part.attribute: column(
                part.kind, _("{label:lower}", label=part.label), self.rule, HOUSE, part.default
            )
            for part in self.columns.values()
        }
        self.table: Table[Any] = Table(
            type("OwnRow", (Row,), own), "Your own rules", counts_as=bought_as, cells=cells
        )
        self.rules = lru_cache(MOST_HOUSES_CACHED)(self._rules)
        self.ruling = lru_cache(MOST_HOUSES_CACHED * MOST_RULES)(self._ruling)

    def _rules(self, house: Book) -> Mapping[str, OwnRule]:
        """By their ids."""
        found = {}
        for row in house.choices(self.key):
            id = f"{self.key}.{row.id}"
            cells = {p.attribute: house.peek(f"{id}.{p.key}") for p in self.columns.values()}
            common = {name: cells.pop(name) for name in _OF_EVERY_GAME & cells.keys()}
            found[id] = OwnRule(id, str(row.label), **common, extras=cells)
        return found

    def _ruling(self, rule: OwnRule) -> Declaration[Any, Any, Any]:
        return declared(rule, self.words)

    def row(self, house: Book, row: str) -> OwnRule | None:
        """The rule that a force names, if that is one."""
        return self.rules(house).get(f"{self.key}.{row}")

    def written(self, house: Book) -> Iterator[tuple[Rule, Declaration[Any, Any, Any]]]:
        """As the rules desk knows ours."""
        for rule in self.rules(house).values():
            text = joined(prose.paragraphs(rule, self.words))
            yield Rule(rule.id, rule.name, Origin.OWN, text, (), (), ""), self.ruling(rule)

    def document(self, rule: OwnRule) -> dict[str, Any]:
        """Its row of a house-rules file."""
        values = {**vars(rule), **rule.extras}
        return {"name": rule.name} | without_defaults(self.columns.values(), values)

    def contradictions(self, house: Book) -> Iterator[Words]:
        if len(house.choices(self.key)) > MOST_RULES:
            text = _("there are too many rules. The limit is {most} for a game.", most=MOST_RULES)
            yield fault_at(self.key, text)
            return
        others = house.choices(f"{self.words.game}.{self.table.counts_as}")
        taken = {fold(str(name)): row.label for row in others for name in (row.id, row.label)}
        for rule in self.rules(house).values():
            if twin := taken.get(fold(rule.row)) or taken.get(fold(rule.name)):
                text = _("a force could not tell it from {twin}. Pick another name.", twin=twin)
                yield fault_at(f"{rule.id}.name", text)
            taken |= dict.fromkeys((fold(rule.row), fold(rule.name)), rule.name)
            for key, fault in faults_of(rule, self.words):
                yield fault_at(f"{rule.id}.{key}", fault)
