"""Hitting a vehicle, its armour, and the damage."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from warumpire.dice import Dice, DieTable, needs
from warumpire.games.dmz.effects import NOTHING, damage_in_words, knocks_out
from warumpire.games.dmz.rules.hits import SHOCK_MARKERS
from warumpire.games.dmz.rules.shooting import out_of_range
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import INCHES, POOL
from warumpire.lengths import Length
from warumpire.messages import Words, _, _n, _p, terms
from warumpire.rulings import YES_NO, Count, Flag, Named, fact, row_of, ruling

SAVE, STRIKE, FAIL = terms("save", "strike", "fail")


class NamedDamage(Named):
    def label(self, value: str | None) -> Words:
        return self.none if value is None else damage_in_words(value)


NetHits = Annotated[int | None, Count(_n("net hit", "net hits"), none=_("no effect"))]
DamageDone = Annotated[str | None, NamedDamage(_("Damage"), minor=True)]
KnockedOut = Annotated[bool, Flag(_("knocked out"), _("not knocked out"), quiet=True)]


def strike_vehicle(
    dice: Dice, strikes: int, armour: int, kind: str, rules: DmzRules
) -> tuple[int | None, str | None, bool]:
    """Roll armour against some strikes. Gives the net hits, the damage, and if it is a wreck."""
    rule = "dmz.armour-save"
    if not strikes:
        dice.note(rule, _("With no strike, nothing happens."))
        return None, None, False
    saves = 0
    dice.hand_to("target")
    if armour:
        table = needs(rules.armour_saves_on, rule, _("to save"), SAVE, FAIL)
        saves = dice.tally(armour, table)[SAVE]
    net_hits = strikes - saves
    rolled = {
        "saves": _n("{n} save", "{n} saves", saves),
        "hits": _n("{n} hit", "{n} hits", strikes),
    }
    if net_hits < 0:
        dice.note(rule, _("{saves} against {hits}: the armour stops it.", **rolled))
        return None, None, False
    text = _n("{saves} against {hits}: {n} net hit.", "{saves} against {hits}: {n} net hits.")
    dice.note(rule, text.given(n=net_hits, **rolled))
    dice.hand_to("firer")
    return net_hits, *roll_damage(dice, rules.vehicle_damage[kind].faces(net_hits))


def roll_damage(dice: Dice, faces: tuple[str, ...]) -> tuple[str | None, bool]:
    return damage_done(dice.one(_damage_table(faces)))


@lru_cache(256)
def _damage_table(faces: tuple[str, ...]) -> DieTable:
    names = {face: damage_in_words(face) for face in faces}
    return DieTable("dmz.vehicle-damage", _("for damage"), faces, names=names)


def damage_done(damage: str) -> tuple[str | None, bool]:
    return None if damage == NOTHING else damage, knocks_out(damage)


@dataclass(frozen=True, kw_only=True)
class AntiTankShot:
    weapon: str = fact(row_of("dmz.weapons", having="piercing"), "Weapon", "rpg-7")
    vehicle: str = fact(row_of("dmz.vehicles"), "Target")
    exposure: str = fact(row_of("dmz.exposures"), "It is", "open")
    facing: str = fact(row_of("dmz.facings"), "Side hit", "front")
    shock: int = fact(SHOCK_MARKERS, "Shock on the firer", 0)
    bad_sights: bool = fact(YES_NO, "The firer's sights are damaged", False, more=True)
    range: Length | None = fact(INCHES, "Range", None, more=True, help="Checks the weapon's reach.")
    piercing: int | None = fact(POOL, "Piercing dice, if not the weapon's", None, more=True)
    armour: int | None = fact(POOL, "Armour, if not the vehicle's", None, more=True)


class Strike(NamedTuple):
    hit: Annotated[bool, Flag(_p("shot", "hit"), _p("shot", "missed"))]
    net_hits: NetHits
    damage: DamageDone
    knocked_out: KnockedOut


@ruling("dmz.anti-tank", AntiTankShot, Strike, example={"vehicle": "m113"}, headline="knocked_out")
def anti_tank(dice: Dice, shot: AntiTankShot, rules: DmzRules) -> Strike:
    weapon, vehicle = rules.weapons[shot.weapon], rules.vehicles[shot.vehicle]
    too_far = shot.range is not None and out_of_range(dice, weapon, shot.range)
    if too_far or not dice.follow(_hits, shot, rules):
        return Strike(hit=False, net_hits=None, damage=None, knocked_out=False)
    piercing = weapon.piercing if shot.piercing is None else shot.piercing
    armour = vehicle.armour if shot.armour is None else shot.armour
    table = needs(
        rules.facings[shot.facing].strikes_on, "dmz.anti-tank", _("to strike"), STRIKE, FAIL
    )
    strikes = dice.tally(piercing, table)[STRIKE]
    return Strike(True, *dice.follow(strike_vehicle, strikes, armour, vehicle.kind, rules))


def _hits(dice: Dice, shot: AntiTankShot, rules: DmzRules) -> bool:
    needed = to_hit(dice, shot, rules)
    purpose = _("to hit on {n}+", n=needed)
    return dice.total(rules.anti_tank_dice, "dmz.anti-tank", purpose) >= needed


def to_hit(dice: Dice, shot: AntiTankShot, rules: DmzRules) -> int:
    exposure = rules.exposures[shot.exposure]
    text = _("{exposure}, a vehicle is hit on {n} or more.")
    dice.note("dmz.vehicle-hit", text.given(exposure=exposure.name, n=exposure.hit_on))
    if shot.shock:
        dice.note("dmz.anti-tank", _("The firer's shock adds {n} to that.", n=shot.shock))
    if shot.bad_sights:
        dice.note("dmz.vehicle-damage", _("Damaged sights add 1 to that."))
    return exposure.hit_on + shot.shock + shot.bad_sights
