"""The Viet Cong's booby trap."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from warumpire.dice import Dice
from warumpire.errors import UmpireError
from warumpire.games.dmz import hooks
from warumpire.games.dmz.rules.hits import (
    KILL,
    Found,
    Kills,
    Pinned,
    Shock,
    blast_shock,
    effect_table,
)
from warumpire.games.dmz.rules.vehicles import DamageDone, KnockedOut, NetHits, strike_vehicle
from warumpire.games.dmz.supplements.booby_trap import TRAP
from warumpire.games.dmz.supplements.booby_trap.settings import TrapRules
from warumpire.games.dmz.tables import POOL, VEHICLE_CLASS
from warumpire.messages import _, _n, _p
from warumpire.rulings import READING, YES_NO, Verdict, fact, one_of, unless

NOT_ON_AMBUSHERS = _("A booby trap cannot be played on a unit that is ambushing.")


@dataclass(frozen=True, kw_only=True)
class Chance:
    target: str = fact(one_of("team", "squad", "vehicle", "lone-leader"), "Target", "squad")
    deploying: bool = fact(YES_NO, "It has just been deployed", True)
    ambushing: bool = fact(YES_NO, "It is ambushing", False)
    has_fired: bool = fact(YES_NO, "It has already fired", False)
    used: bool = fact(YES_NO, "The trap has been played before", False)


@TRAP.ruling("dmz.booby-trap-trigger", Chance, Verdict, example={"target": "squad"})
def booby_trap_trigger(dice: Dice, chance: Chance, rules: TrapRules) -> Verdict:
    objections = {
        READING.says(_("The trap is used up, whether or not it was found.")): chance.used,
        READING.says(_("A leader on his own is no target.")): chance.target == "lone-leader",
        _("It is played only as a unit deploys."): not chance.deploying,
        NOT_ON_AMBUSHERS: chance.ambushing,
        READING.says(_("It is too late once the unit has fired.")): chance.has_fired,
    }
    reason = READING.says(
        _("It interrupts once the unit is placed, and costs no Chain of Command die.")
    )
    return Verdict(unless(dice, "dmz.booby-trap-trigger", objections, reason))


@dataclass(frozen=True, kw_only=True)
class Victim:
    scout: bool = fact(YES_NO, "A Kit Carson scout is with the unit", False)
    ambushing: bool = fact(YES_NO, "The unit is ambushing", False, more=True)

    @staticmethod
    def helped_by(specialists: Collection[str]) -> "Victim":
        return Victim(scout="scout" in specialists)


def _found(dice: Dice, victim: Victim, rules: TrapRules) -> bool:
    rule = "dmz.booby-trap-trigger"
    if victim.ambushing:
        raise UmpireError(_("ambushing: 'yes' is refused. {why}", why=NOT_ON_AMBUSHERS))
    dice.hand_to("target")
    needs = hooks.SPOTTING(rules, rules.trap_found_on, dice, ["scout"] * victim.scout)
    found = dice.passes(needs, rule, _("to find the trap"))
    dice.hand_to("firer")
    text = _n(
        "The trap goes off for {n} hit. It is used up.",
        "The trap goes off for {n} hits. It is used up.",
        rules.trap_hits,
    )
    dice.note(rule, _("The trap is found, and does nothing. It is used up.") if found else text)
    return found


class Sprung(NamedTuple):
    found: Found
    kills: Kills
    shock: Shock
    pinned: Pinned


@TRAP.ruling("dmz.booby-trap", Victim, Sprung, example={"scout": "no"}, headline="kills")
def booby_trap(dice: Dice, victim: Victim, rules: TrapRules) -> Sprung:
    if _found(dice, victim, rules):
        return Sprung(found=True, kills=0, shock=0, pinned=False)
    hits = dice.tally(rules.trap_hits, effect_table(rules.cover[rules.trap_cover]))
    shock = blast_shock(dice, [hits], rules.trap_shock, "dmz.booby-trap")
    return Sprung(found=False, kills=hits[KILL], shock=shock, pinned=True)


@dataclass(frozen=True, kw_only=True)
class VehicleVictim(Victim):
    armour: int = fact(POOL, _p("vehicle", "Armour"))
    vehicle: str = fact(VEHICLE_CLASS, "Vehicle", "carrier")


class SprungOnVehicle(NamedTuple):
    found: Found
    net_hits: NetHits
    damage: DamageDone
    knocked_out: KnockedOut


@TRAP.ruling(
    "dmz.booby-trap-vehicle",
    VehicleVictim,
    SprungOnVehicle,
    example={"armour": "3"},
    headline="net_hits",
)
def booby_trap_vehicle(dice: Dice, victim: VehicleVictim, rules: TrapRules) -> SprungOnVehicle:
    if _found(dice, victim, rules):
        return SprungOnVehicle(found=True, net_hits=None, damage=None, knocked_out=False)
    struck = strike_vehicle(dice, rules.trap_hits, victim.armour, victim.vehicle, rules)
    return SprungOnVehicle(False, *struck)
