"""The computer's levels on screen, as a player is offered them."""

from typing import NamedTuple

from warumpire.engine.bots.players import EXPERT, GREEDY, RANDOM, VETERAN
from warumpire.messages import Message, _


class Level(NamedTuple):
    name: Message
    about: Message


LEVELS = {
    EXPERT: Level(_("Expert"), _("Tries its ideas out before it moves, and plays to win.")),
    VETERAN: Level(_("Steady"), _("Minds the mission and your threats, by rules of thumb.")),
    GREEDY: Level(_("Easy"), _("Takes the best odds on offer, and never looks ahead.")),
    RANDOM: Level(_("Aimless"), _("Moves at random, while you learn the controls.")),
}
"""By the bot that plays each. The first is the default."""
