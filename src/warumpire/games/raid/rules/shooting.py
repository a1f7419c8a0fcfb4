"""Shooting."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import MOST_DICE, Dice
from warumpire.games.raid.rules.casualties import (
    Blows,
    Removed,
    WoundedUnit,
    Wounds,
    check_target,
    suffer,
)
from warumpire.games.raid.rules.rolls import GLANCE, WOUND, AttackDice, attack_pool, attack_table
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import BANDS, CENTIMETRES, RANK, SOME
from warumpire.lengths import Length
from warumpire.messages import _, _n, term
from warumpire.rulings import YES_NO, Count, Named, Whole, fact, one_of, part, row_of, ruling

RULE = "raid.shoot"


@dataclass(frozen=True, kw_only=True)
class Range:
    band: str = fact(one_of(*BANDS), "Range")


class Modifier(NamedTuple):
    modifier: Annotated[int, Named(_("Modifier"), _("{value} to hit"))]


@ruling("raid.skirmishers", Range, Modifier, example={"band": "mid"})
def skirmishers(dice: Dice, shot: Range, rules: RaidRules) -> Modifier:
    if shot.band == "short":
        dice.note("raid.skirmishers", _("Open formation is no protection at short range."))
        return Modifier(0)
    text = _("Every unit is in open formation, which tells at {band} range.", band=term(shot.band))
    dice.note("raid.skirmishers", text)
    return Modifier(rules.skirmisher_modifier)


@dataclass(frozen=True, kw_only=True)
class Quarry(WoundedUnit):
    figures: int = fact(SOME, "Figures in sight", 5)
    cover: bool = fact(YES_NO, "In cover", False)
    sheltered: bool = fact(YES_NO, "Sheltered", False)


@dataclass(frozen=True, kw_only=True)
class RaidVolley:
    figures: int = fact(SOME, "Figures with range and sight")
    range: Length = fact(CENTIMETRES, "Range", help="Between the closest pair.")
    weapon: str = fact(row_of("raid.equipment", having="slot", equal_to="ranged"), "Weapon", "bow")
    rank: str = fact(RANK, "Rank", "warrior")
    hold_and_shoot: bool = fact(YES_NO, "Hold and Shoot, against a charge", False, more=True)
    extra_dice: int = fact(Whole(-50, MOST_DICE), "Extra dice, as from Strengthen", 0, more=True)
    target: Quarry = part(Quarry)


class Shot(NamedTuple):
    wounds: Wounds
    removed: Removed
    markers: Annotated[int, Count(_n("wound marker", "wound markers"), minor=True)]
    stun: Annotated[int, Count(_n("stun marker", "stun markers"), minor=True)]


@ruling(RULE, RaidVolley, Shot, example={"figures": "3", "range": "25cm"})
def shoot(dice: Dice, volley: RaidVolley, rules: RaidRules) -> Shot:
    target, blows = volley.target, dice.follow(loose.apply, volley, rules)
    harm = suffer(dice, "raid.damage", "target", target, target.figures, *blows, rules)
    return Shot(blows.wounds, *harm)


@ruling(RULE, RaidVolley, Blows)
def loose(dice: Dice, volley: RaidVolley, rules: RaidRules) -> Blows:
    check_target("target", volley.target, rules)
    aimed = dice.follow(aim, volley, rules)
    if aimed is None:
        return Blows(wounds=0, hit=False)
    results = dice.tally(*aimed)
    return Blows(results[WOUND], hit=results[WOUND] > 0 or results[GLANCE] > 0)


def aim(dice: Dice, volley: RaidVolley, rules: RaidRules) -> AttackDice | None:
    band = _band(dice, volley, rules)
    if band is None:
        return None
    to_hit = {
        _("open formation"): skirmishers(dice, Range(band=band), rules).modifier,
        _("long range"): band == "long" and rules.long_range_modifier,
        _("cover"): volley.target.cover and rules.cover_modifier,
        _("Shelter"): volley.target.sheltered and rules.shelter_modifier,
        _("Hold and Shoot"): volley.hold_and_shoot and rules.hold_and_shoot_modifier,
    }
    to_wound = {
        _("the weapon"): rules.equipment[volley.weapon].to_wound,
        _("armour"): -volley.target.armour,
    }
    parts = {
        _("Attack"): rules.profiles[volley.rank].attack,
        _("figures"): volley.figures,
        _("extras"): volley.extra_dice,
    }
    pool = attack_pool(dice, "", parts)
    return AttackDice(pool, attack_table(dice, RULE, "", to_hit, to_wound, rules))


def _band(dice: Dice, volley: RaidVolley, rules: RaidRules) -> str | None:
    weapon = rules.equipment[volley.weapon]
    ranges = weapon.ranges or ()
    if volley.hold_and_shoot:
        dice.note(RULE, _("Hold and Shoot is at short range, whatever the distance."))
        return "short"
    shot = {"weapon": weapon.name, "distance": volley.range.beside(*ranges)}
    for band, limit in zip(BANDS, ranges, strict=True):
        if volley.range <= limit:
            text = _("{weapon}: {distance} is {band} range, which ends at {limit}.", **shot)
            dice.note(RULE, text.given(band=term(band), limit=limit))
            return band
    text = _("{weapon}: {distance} is past its longest range, {limit}.", **shot)
    dice.note(RULE, text.given(limit=ranges[-1]))
    return None
