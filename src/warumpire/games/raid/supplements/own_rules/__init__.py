"""The players' own rules in Raid."""

from dataclasses import replace

from warumpire.games.raid.supplements.own_rules.settings import BOOK, RaidOwnRules
from warumpire.own_rules.supplement import OwnSupplement

OWN_RULES = replace(
    OwnSupplement.of(__name__, RaidOwnRules, BOOK),
    is_named_by=lambda unit, house: any(BOOK.row(house, id) for id in unit.equipment),
)
