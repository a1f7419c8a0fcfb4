"""Own rules on this game's sheets."""

from warumpire.games.dmz.supplements.own_rules import OWN_RULES
from warumpire.own_rules.paper import add_to

add_to(OWN_RULES)
