"""The ways in which the solo opponent can play."""

from random import Random

from warumpire.engine.state import Solo
from warumpire.messages import _, terms

CAUTIOUS, AGGRESSIVE, AMBUSHER = terms("cautious", "aggressive", "ambusher")
TEMPERS = {
    CAUTIOUS: _("The computer was cautious."),
    AGGRESSIVE: _("The computer was aggressive."),
    AMBUSHER: _("The computer was an ambusher."),
}
"""Each with what is said of it at the end."""
SOLO_STYLES = ("solo", *TEMPERS)
"""The first is any one of the others, in secret."""


def temper_of(solo: Solo) -> str:
    return solo.style if solo.style in TEMPERS else Random(solo.seed).choice(list(TEMPERS))
