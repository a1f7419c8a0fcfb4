"""Whether a grenade lands where it is thrown."""

from functools import lru_cache
from math import ceil

from warumpire.dice import Dice
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import Weapon
from warumpire.lengths import INCH, Length
from warumpire.messages import _

RULE = "dmz.grenades"


def short_by(dice: Dice, distance: Length, rules: DmzRules) -> int:
    """The inches by which one throw falls short, if it does."""
    needed = ceil(distance.number(INCH)) + 1
    return max(needed - dice.total(rules.throw_dice, RULE, _("to throw, on {n}+", n=needed)), 0)


def landing(dice: Dice, grenades: int, distance: Length, rules: DmzRules) -> int:
    def throw(dice: Dice, landed: int, _grenade: int) -> int:
        if short_by(dice, distance, rules):
            dice.note(RULE, _("The grenade falls short."))
            return landed
        return landed + 1

    return dice.fold(throw, 0, range(grenades))


def each_inch(weapon: Weapon) -> list[Length]:
    """The distances past which a weapon is harder to throw."""
    if not (weapon.thrown and weapon.longest):
        return []
    return _whole_inches(weapon.shortest, weapon.longest)


@lru_cache(64)
def _whole_inches(least: Length, most: Length) -> list[Length]:
    first, last = int(least.number(INCH)) + 1, min(ceil(most.number(INCH)), 20)
    return [Length.of(n, INCH) for n in range(first, last)]
