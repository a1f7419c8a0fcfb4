"""The computer's levels on screen, as a player is offered them."""

from typing import NamedTuple

from warumpire.engine.bots.players import EXPERT, GREEDY, RANDOM, VETERAN
from warumpire.messages import Message, _


class BotLevel(NamedTuple):
    name: Message
    about: Message


LEVELS = {
    EXPERT: BotLevel(_("Expert"), _("Tries its ideas out before it moves, and plays to win.")),
    VETERAN: BotLevel(_("Steady"), _("Minds the mission and your threats, by rules of thumb.")),
    GREEDY: BotLevel(_("Easy"), _("Takes the best odds on offer, and never looks ahead.")),
    RANDOM: BotLevel(_("Aimless"), _("Moves at random, while you learn the controls.")),
}
"""By the bot that plays each. The first is the default."""
