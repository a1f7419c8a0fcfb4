"""The reasons that DMZ's bots give in their own voice, as they are put to a player."""

from warumpire.messages import _

REWORDINGS = {
    "{unit} makes for {goal}.": _("Send {unit} towards {goal}."),
    "{unit} comes on well forward.": _("Bring {unit} on well forward."),
    "{unit} comes on out of sight, in cover.": _("Bring {unit} on out of sight, in cover."),
    "{unit} comes on where it can fire first.": _("Bring {unit} on where it can fire first."),
    "{unit} goes to ground where it is.": _("Have {unit} go to ground where it is."),
    "{unit} moves to where it can do more, for less risk.": _(
        "Move {unit} to where it can do more, for less risk."
    ),
    "The force has its own list.": _("Your force has its own list."),
    "The end of the turn will cost you more.": _("The end of the turn will cost the enemy more."),
}
