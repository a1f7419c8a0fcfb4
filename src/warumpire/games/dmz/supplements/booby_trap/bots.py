"""Bots buy a booby trap, and spring it at the first chance."""

from collections.abc import Iterator
from random import Random

from warumpire.engine import Claim, Option
from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.veteran import DmzVeteran
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Written
from warumpire.games.dmz.supplements.booby_trap import TRAP
from warumpire.games.dmz.supplements.booby_trap.play import SpringTrap, standing_order


@TRAP.offers(hooks.WISHES)
def wishes(rules: DmzRules, mind: DmzGreedy) -> Iterator[tuple[int, Written]]:
    yield 33 if isinstance(mind, DmzVeteran) else 45, {"booby-trap": 1}


@TRAP.modifies(hooks.WORTH)
def before_all_else(rules: DmzRules, worth: float, mind: DmzGreedy, claim: Option | Claim) -> float:
    return 9 if claim.order == SpringTrap.id else worth


@TRAP.on(hooks.INVENTED)
def likely_order(rules: DmzRules, game: DmzState, side: DmzSide, dice: Random) -> None:
    if game.unspent(side.id, TRAP.id):
        standing_order(game, side.id).springs_on = dice.choice(("squad", "anything"))
