"""The players' own rules in DMZ."""

from warumpire.games.dmz.supplements.own_rules.settings import BOOK, DmzOwnRules
from warumpire.own_rules.supplement import OwnSupplement

OWN_RULES = OwnSupplement.of(__name__, DmzOwnRules, BOOK)
