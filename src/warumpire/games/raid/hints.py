"""The reasons that Raid's bots give in their own voice, as they are put to a player."""

from warumpire.engine.ruleset import HintWords
from warumpire.messages import _

_NO_TIME = _("Break off, as this unit is needed elsewhere.")

_REWORDED = {
    "{unit} moves {purpose}.": _("Send {unit} {purpose}."),
    "It does most good against {unit}.": _("Your best attack is on {unit}."),
    "The best odds are against {unit}.": _("Your best odds are against {unit}."),
    "It expects to get the better of {unit}.": _("You should get the better of {unit}."),
    "It wants to hold {unit} up.": _("You can hold {unit} up."),
    "It has the odds for an Opportunity Charge.": _("You have the odds for this charge."),
    "It has somewhere to be.": _NO_TIME,
    "It has somewhere else to be.": _NO_TIME,
    "It is on the way {purpose}.": _("This opens your way {purpose}."),
    "That is what the mission asks.": _("This is what your mission asks."),
    "A card is worth spending on its own bad roll.": _("Your bad roll is worth a card."),
    "A card is worth spending on your good roll.": _("The enemy's good roll is worth a card."),
}
_USUAL = {"select": _("Select {answer}, as the unit with most at stake now.")}

HINTS = HintWords(_REWORDED, _USUAL)
