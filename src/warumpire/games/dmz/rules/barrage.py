"""Barrages."""

from typing import Annotated, NamedTuple

from warumpire.dice import SIDES, Dice, DiceSum, DieTable, Then, needs
from warumpire.games.dmz.rules.hits import HIT, KILL, MISS, SHOCK, Harm, counted, effect_table
from warumpire.games.dmz.rules.vehicles import KnockedOut, NamedDamage, roll_damage
from warumpire.games.dmz.settings import DmzRules
from warumpire.messages import _
from warumpire.rulings import Flag, Named, ruling

RULE = "dmz.barrage"


class FallOfShot(NamedTuple):
    on_target: Annotated[bool, Flag(_("on target"), _("off target"))]
    inches: Annotated[
        int, Named(_("Deviation"), _('by {value}" in a random direction'), minor=True)
    ]


@ruling(RULE, tuple, FallOfShot)
def aim(dice: Dice, nothing: tuple[()], rules: DmzRules) -> FallOfShot:
    needed = rules.barrage_on_target
    short = needed - dice.total(DiceSum(2, SIDES), RULE, _("to be on target, on {n}+", n=needed))
    if short <= 0:
        return FallOfShot(on_target=True, inches=0)
    return FallOfShot(
        on_target=False, inches=dice.total(DiceSum(short, SIDES), RULE, _("for deviation"))
    )


class Shelled(NamedTuple):
    quality: str
    covers: tuple[str, ...]
    """Of each team."""


def to_hit(quality: str, cover: str, rules: DmzRules) -> DieTable:
    target = rules.qualities[quality].hit_on + rules.far_penalty
    return needs(target, RULE, _("to hit"), Then(HIT, effect_table(rules.cover[cover])), MISS)


@ruling(RULE, Shelled, Harm)
def on_infantry(dice: Dice, unit: Shelled, rules: DmzRules) -> Harm:
    tables = (to_hit(unit.quality, cover, rules) for cover in unit.covers)
    teams = dice.tallies([(rules.barrage_dice, table) for table in tables])
    return Harm(counted(teams, KILL), counted(teams, SHOCK))


class Damaged(NamedTuple):
    knocked_out: KnockedOut
    damage: Annotated[str | None, NamedDamage(_("Damage"), none=_("no damage"))]


@ruling(RULE, str, Damaged)
def on_vehicle(dice: Dice, kind: str, rules: DmzRules) -> Damaged:
    damage, knocked_out = roll_damage(dice, rules.vehicle_damage[kind].barrage)
    return Damaged(knocked_out, damage)
