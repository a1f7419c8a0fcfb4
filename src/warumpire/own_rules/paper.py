"""Own rules on any game's sheets."""

from collections.abc import Iterator

from warumpire.languages import say
from warumpire.own_rules.book import TABLE
from warumpire.own_rules.supplement import OwnSupplement
from warumpire.paper import Cutout, RuleText, Section, counters
from warumpire.plugins.paper_hooks import CUTOUTS, REFERENCE
from warumpire.rulings import Settings

MOST_COUNTERS = 4


def add_to(supplement: OwnSupplement) -> None:
    book = supplement.book

    @supplement.offers(REFERENCE)
    def reference(rules: Settings, clerk: RuleText) -> Iterator[Section]:
        own = book.rules(rules.house).values()
        yield Section(say(book.table.label), [clerk.rule(f"{TABLE}.{rule.row}") for rule in own])

    @supplement.offers(CUTOUTS)
    def markers(rules: Settings, clerk: RuleText) -> Iterator[Cutout]:
        for rule in book.rules(rules.house).values():
            yield from counters(min(rule.limit or 1, MOST_COUNTERS), rule.name, "green")
