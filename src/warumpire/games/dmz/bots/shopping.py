"""Buying supports, where the force has no list of its own."""

from collections.abc import Iterable
from typing import Any

from warumpire.engine import Question
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.sequence.supports import BUY, KEEP
from warumpire.games.dmz.state import Written
from warumpire.messages import _

FIREPOWER: dict[int, Written] = {
    10: {"tripod-gun-team": 1},
    20: {"m113": 1},
    30: {"tripod-gun-team": 2},
    40: {"entrenchment": 1},
    50: {"entrenchment": 2},
    60: {"adjutant": 1},
}
GUILE: dict[int, Written] = {
    10: {"entrenchment": 1},
    20: {"entrenchment": 2},
    30: {"tripod-gun-team": 1},
    40: {"ambush": 1},
    50: {"entrenchment": 3},
    60: {"adjutant": 1},
    70: {"tripod-gun-team": 2},
}
ASSAULT: dict[int, Written] = {
    10: {"tripod-gun-team": 1},
    20: {"m113": 1},
    30: {"extra-squad": 1},
    34: {"entrenchment": 1},
    50: {"entrenchment": 2},
    60: {"adjutant": 1},
}


def buy(question: Question, wishes: Iterable[tuple[int, Written]]) -> Decision:
    """Each wish by its rank, if the points and the rules allow it."""
    if any(option.id == KEEP for option in question.options):
        return Decision(KEEP, _("The force has its own list."), is_secret=True)
    basket: dict[str, Any] = {"option": BUY}
    for _rank, wish in sorted(wishes, key=lambda ranked: ranked[0]):
        if question.accepts({**basket, **wish}):
            basket |= wish
    return Decision(basket, _("These give the most for the points."), is_secret=True)
