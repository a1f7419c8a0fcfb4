"""Claymore mines."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from warumpire.dice import Dice, DieTable, Then, needs
from warumpire.errors import UmpireError
from warumpire.games.dmz.rules.hits import (
    HIT,
    KILL,
    MISS,
    Kills,
    Pinned,
    Shock,
    blast_shock,
    counted,
    each_cover,
    effect_table,
)
from warumpire.games.dmz.supplements.claymore import CLAYMORES
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.games.dmz.tables import COVER, COVERS, FEW, INCHES
from warumpire.lengths import Length
from warumpire.messages import _, _n, terms
from warumpire.numerals import as_number
from warumpire.rulings import (
    READING,
    YES_NO,
    Counts,
    Degrees,
    Flag,
    Named,
    Verdict,
    Whole,
    fact,
    objects,
    one_of,
    unless,
)
from warumpire.words import dice_count

BEARING = Degrees(-360, 360)


def _in_arc(dice: Dice, bearing: Fraction, rules: ClaymoreRules) -> bool:
    off_centre = min(abs(bearing), 360 - abs(bearing))
    inside = off_centre <= rules.claymore_arc / 2
    text = _("At {angle}° off the centre line, the target is outside the {arc}° arc.")
    if inside:
        text = _("At {angle}° off the centre line, the target is inside the {arc}° arc.")
    angle, arc = as_number(off_centre), as_number(rules.claymore_arc)
    dice.note("dmz.claymore-arc", text.given(angle=angle, arc=arc))
    return inside


@dataclass(frozen=True, kw_only=True)
class Claymore:
    range: Length = fact(INCHES, "Range", help="From the firing unit to the target's nearest part.")
    cover: str = fact(COVER, "Cover", "open")
    teams: int = fact(Whole(1, 50), "Teams in the arc", 1)
    teamless: bool = fact(YES_NO, "A squad with no teams", False)
    bearing: Fraction = fact(BEARING, "Degrees off the centre line", Fraction(), more=True)
    covers: Counts = fact(
        COVERS, "Teams in the arc, by cover", (), more=True, help="If it differs: 1 open, 1 hard."
    )


class Blast(NamedTuple):
    kills: Kills
    shock: Shock
    pinned: Pinned


@CLAYMORES.ruling("dmz.claymore", Claymore, Blast, example={"range": "10in", "cover": "light"})
def claymore(dice: Dice, mine: Claymore, rules: ClaymoreRules) -> Blast:
    if not (shares := dice.follow(_aim, mine, rules)):
        return Blast(kills=0, shock=0, pinned=False)
    teams = dice.tallies(shares)
    kills = counted(teams, KILL)
    return Blast(kills, blast_shock(dice, teams, rules.claymore_shock, "dmz.claymore"), True)


def _aim(dice: Dice, mine: Claymore, rules: ClaymoreRules) -> tuple[tuple[int, DieTable], ...]:
    """The dice for each team and what they need, unless the blast cannot reach."""
    rule, safety = "dmz.claymore", rules.claymore_safety_zone
    covers = each_cover(mine.covers) or [mine.cover] * mine.teams
    if mine.teams not in {1, len(covers)}:
        text = _("covers: that is {n} teams, and teams is {teams}.")
        raise UmpireError(text.given(n=len(covers), teams=mine.teams))
    if mine.teamless and len(covers) > 1:
        raise UmpireError(_("teams: {n} cannot be, in a squad that is teamless.", n=len(covers)))
    if mine.bearing and not _in_arc(dice, mine.bearing, rules):
        return ()
    edges = rules.limits
    distance = mine.range.beside(*edges)
    if mine.range <= safety:
        text = _("At {far} the target is in the safety zone, which ends at {limit}.")
        dice.note(rule, text.given(far=distance, limit=safety))
        return ()
    if (band := rules.band_at(mine.range)) is None:
        text = _("At {far} the target is past the longest range, {limit}.")
        dice.note(rule, text.given(far=distance, limit=edges[-1]))
        return ()
    start = max(edge for edge in edges if edge < mine.range)
    text = _("{far} is over {start} and up to {limit}, so it hits on {n}+.", n=band.hits_on)
    if band.hits_on <= 1:
        text = _("{far} is over {start} and up to {limit}, so every die hits.")
    dice.note(rule, text.given(far=distance, start=start, limit=band.up_to))

    each, text = rules.claymore_dice, _("Each team takes {dice}.")
    if mine.teamless:
        each, text = rules.claymore_teamless_dice, _("A squad with no teams takes {dice}.")
    dice.note(rule, text.given(dice=dice_count(each)))
    tables = [effect_table(rules.cover[cover]) for cover in covers]
    if band.hits_on > 1:
        tables = [needs(band.hits_on, rule, _("to hit"), Then(HIT, on), MISS) for on in tables]
    return tuple((each, table) for table in tables)


@dataclass(frozen=True, kw_only=True)
class ArcCheck:
    bearing: Fraction = fact(BEARING, "Degrees off the centre line")
    in_sight: bool = fact(YES_NO, "The target is in sight", True)


@CLAYMORES.ruling("dmz.claymore-arc", ArcCheck, Verdict, example={"bearing": "45"})
def claymore_arc(dice: Dice, aim: ArcCheck, rules: ClaymoreRules) -> Verdict:
    inside = _in_arc(dice, aim.bearing, rules)
    unseen = objects(
        dice,
        "dmz.claymore-arc",
        {READING.says(_("The target must be in sight.")): not aim.in_sight},
    )
    return Verdict(inside and not unseen)


@dataclass(frozen=True, kw_only=True)
class Trigger:
    position: str = fact(one_of("entrenchment", "ambush"), "Set with", "entrenchment")
    own_phase: bool = fact(YES_NO, "It is your phase", True)
    initiative: int = fact(FEW, "Leader initiatives to spare", 0)
    chain_dice: int = fact(FEW, "Chain of Command dice held", 0)
    held: bool = fact(YES_NO, "A friendly team holds the entrenchment", True)
    volley_fired: bool = fact(YES_NO, "The ambushers have already fired", False)
    spent: bool = fact(YES_NO, "This claymore has been fired", False)


INITIATIVE, CHAIN_DIE = terms("initiative", "chain-die")


class Firing(NamedTuple):
    allowed: Annotated[bool, Flag(_("may fire"), _("may not fire"))]
    spends: Annotated[
        str | None, Named(_("Spends"), _("spending {value}"), none=_("nothing"), minor=True)
    ]


@CLAYMORES.ruling("dmz.claymore-trigger", Trigger, Firing, example={"initiative": "1"})
def claymore_trigger(dice: Dice, mine: Trigger, rules: ClaymoreRules) -> Firing:
    objections = {READING.says(_("Each claymore fires only once.")): mine.spent}
    if mine.position == "ambush":
        objections[_("It fires before the ambushers do, or it is lost.")] = mine.volley_fired
        spends, reason = None, _("In an ambush it fires first, and needs no activation.")
    else:
        objections[READING.says(_("A friendly team must hold the entrenchment."))] = not mine.held
        if mine.own_phase:
            spends, cost = INITIATIVE, rules.claymore_initiative
            price = _n("{n} leader initiative", "{n} leader initiatives", cost)
            text, short = _("In your own phase it takes {price}."), mine.initiative < cost
        else:
            spends, price = CHAIN_DIE, _("a Chain of Command die, as an interrupt")
            text, short = _("In the enemy's phase it takes {price}."), not mine.chain_dice
        objections[text.given(price=price)] = short
        reason = _("It takes {price}. The team keeps its own activation.", price=price)
    allowed = unless(dice, "dmz.claymore-trigger", objections, reason)
    return Firing(allowed, spends if allowed else None)
