"""Buying an own rule, as a unit's equipment."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warumpire.forces import Audit, Heading
from warumpire.games.raid.force import UnitEntry, named
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.supplements.own_rules import OWN_RULES
from warumpire.games.raid.supplements.own_rules.settings import BOOK
from warumpire.games.raid.supplements.own_rules.vocabulary import TROOPS
from warumpire.messages import _, _n
from warumpire.own_rules.model import OwnRule
from warumpire.plugins.force_hooks import AUDIT, EXTRAS, Extra


def carried_by(unit: UnitEntry, rules: RaidRules) -> list[OwnRule]:
    return [rule for id in unit.equipment if (rule := BOOK.row(rules.house, id))]


@OWN_RULES.offers(EXTRAS)
def with_its_odds(rules: RaidRules, unit: UnitEntry) -> Iterator[Extra]:
    for rule in carried_by(unit, rules):
        uses = (rule.name, rule.uses) if rule.uses else None
        yield Extra("", rulings=[(rule.id, {})], rules=[rule.id.partition(".")[2]], uses=uses)


@OWN_RULES.on(AUDIT)
def check(rules: RaidRules, audit: Audit, _heading: Heading, units: Sequence[UnitEntry]) -> None:
    taken = Counter[OwnRule]()
    for unit in audit.each(named(units)):
        for rule in carried_by(unit, rules):
            taken[rule] += 1
            troops = rule.extras["troops"]
            if troops and rules.profiles[unit.rank].counts_as not in troops:
                bar = _("Only {troops} may take it.", troops=[TROOPS[id] for id in troops])
                text = _(
                    "{unit} may not take {rule}. {why}", unit=unit.name, rule=rule.name, why=bar
                )
                audit.fault(BOOK.rule, text, _("Leave it out."), bar)
    for rule, n in taken.items():
        if rule.limit and n > rule.limit:
            bar = _n("Only {n} unit may take it.", "Only {n} units may take it.", rule.limit)
            text = _("{n} units have {rule}. {why}", n=n, rule=rule.name, why=bar)
            audit.fault(BOOK.rule, text, _("Drop {n}.", n=n - rule.limit), bar)
