"""How far troops and vehicles go."""

from typing import Annotated, NamedTuple

from warumpire.dice import FACES, SIDES, Dice, DiceSum, DieTable
from warumpire.games.dmz.settings import DmzRules
from warumpire.lengths import INCH
from warumpire.messages import _, terms
from warumpire.rulings import HOUSE, Named, ruling

RULE = "dmz.move"
FLAT_OUT = 3
"""A vehicle's dice."""
_SCORES = terms("a 1", "a 2", "a 3", "a 4", "a 5", "a 6")
OBSTACLES = {
    "low": _("A low obstacle"),
    "medium": _("A medium obstacle"),
    "major": _("A major obstacle"),
}


class Inches(NamedTuple):
    inches: Annotated[int | float, Named(_("Inches"), _('up to {value}"'))]


def _faces(dice: Dice, number: int, rule: str) -> list[int]:
    """Movement dice that must be told apart, from the lowest up."""
    tally = dice.tally(number, DieTable(rule, _("to move"), _SCORES))
    return [face for face in FACES for _ in range(tally[_SCORES[face - 1]])]


class March(NamedTuple):
    dice: int
    shock: int = 0
    heavy_going: bool = False
    obstacle: str = ""


@ruling(RULE, March, Inches)
def move(dice: Dice, march: March, rules: DmzRules) -> Inches:
    if not march.obstacle:
        inches, counted = dice.total(DiceSum(march.dice, SIDES), RULE, _("to move")), march.dice
    else:
        lower, higher = _faces(dice, 2, RULE)
        inches, counted = higher if march.obstacle == "low" else lower, 1
        if march.obstacle == "major":
            dice.note(RULE, HOUSE.says(_("A major obstacle is crossed only on matching dice.")))
            inches *= lower == higher
        elif march.obstacle == "low":
            dice.note(RULE, _("A low obstacle allows only the higher die."))
        else:
            dice.note(RULE, _("A medium obstacle allows only the lower die."))
    for text, loss in (
        (_('Shock takes off {n}".'), march.shock),
        (_('Heavy going takes off {n}".'), counted * march.heavy_going),
    ):
        if loss:
            dice.note(RULE, text.given(n=loss))
            inches -= loss
    return Inches(max(inches, 0))


class Drive(NamedTuple):
    dice: int
    bad_engine: bool = False


@ruling("dmz.vehicles", Drive, Inches)
def drive(dice: Dice, vehicle: Drive, rules: DmzRules) -> Inches:
    if vehicle.bad_engine and vehicle.dice > 1:
        dice.note("dmz.damage-detail", _("A damaged engine drops the lowest die."))
        return Inches(sum(_faces(dice, vehicle.dice, "dmz.vehicles")[1:]))
    return Inches(dice.total(DiceSum(vehicle.dice, SIDES), "dmz.vehicles", _("to drive")))


class Retreat(NamedTuple):
    inches: Annotated[int | float, Named(_("Inches"), _('{value}"'))]


@ruling("dmz.shock", tuple, Retreat)
def run(dice: Dice, nothing: tuple[()], rules: DmzRules) -> Retreat:
    return Retreat(
        dice.total(rules.run_dice, "dmz.shock", _("to run")) + rules.run_extra.number(INCH)
    )


@ruling("dmz.vehicle-damage", DiceSum, Retreat)
def reverse(dice: Dice, roll: DiceSum, rules: DmzRules) -> Retreat:
    return Retreat(dice.total(roll, "dmz.vehicle-damage", _("to reverse")))
