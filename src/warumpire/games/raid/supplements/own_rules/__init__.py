"""The players' own rules in Raid."""

from warumpire.games.raid.supplements.own_rules.settings import BOOK, RaidOwnRules
from warumpire.own_rules.supplement import OwnSupplement

OWN_RULES = OwnSupplement.of(__name__, RaidOwnRules, BOOK)
