"""The reasons that DMZ's bots give in their own voice, as they are put to a player."""

from warumpire.engine.ruleset import HintWords
from warumpire.messages import _

_REWORDED = {
    "{unit} makes for {goal}.": _("Send {unit} towards {goal}."),
    "{unit} comes on well forward.": _("Bring {unit} on well forward."),
    "{unit} comes on out of sight, in cover.": _("Bring {unit} on out of sight, in cover."),
    "{unit} comes on where it can fire first.": _("Bring {unit} on where it can fire first."),
    "{unit} goes to ground where it is.": _("Have {unit} go to ground where it is."),
    "{unit} moves to where it can do more, for less risk.": _(
        "Move {unit} to where it can do more, for less risk."
    ),
    "{unit} can both move and fire.": _("You can both move and fire with {unit}."),
    "Shock spoils the fire of {unit}, and may pin it.": _(
        "Rally {unit}, as shock spoils its fire and may pin it."
    ),
    "When this was tried out, it did best.": _("This did best when it was tried out."),
    "The force has its own list.": _("Your force has its own list."),
    "The end of the turn will cost you more.": _("The end of the turn will cost the enemy more."),
}
_USUAL = {"activate": _("“{answer}” makes the most of the dice that you have left.")}

HINTS = HintWords(_REWORDED, _USUAL)
