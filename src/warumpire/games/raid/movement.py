"""How far a unit runs, charges or flees."""

from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.games.raid.settings import RaidRules
from warumpire.lengths import CM, Length, cm
from warumpire.rulings import Named, ruling


class Reach(NamedTuple):
    cm: Annotated[int | float, Named("Centimetres", "{} cm")]


@ruling("raid.run", Length, Reach)
def run(dice: Dice, move: Length, rules: RaidRules) -> Reach:
    return Reach((move * 2 + cm(dice.total(rules.run_dice, "raid.run", "to run"))).number(CM))


@ruling("raid.charge", Length, Reach)
def charge(dice: Dice, move: Length, rules: RaidRules) -> Reach:
    return Reach((move + cm(dice.total(rules.charge_roll, "raid.charge", "to charge"))).number(CM))


class Flight(NamedTuple):
    title: str | None


@ruling("raid.flee", Flight, Reach)
def flee(dice: Dice, unit: Flight, rules: RaidRules) -> Reach:
    own = rules.titles[unit.title].flee_dice if unit.title else None
    return Reach(dice.total(own or rules.flee_dice, "raid.flee", "to flee"))
