"""Where figures stand: the table, cohesion, contact and pushing."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.errors import UmpireError
from warumpire.games.raid.rules.heights import Drop, fall
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import CENTIMETRES, FEW, TITLE
from warumpire.lengths import CM, Length
from warumpire.messages import _, _n, terms
from warumpire.rulings import (
    HOUSE,
    READING,
    YES_NO,
    Count,
    Flag,
    Named,
    fact,
    objects,
    one_of,
    ruling,
    unless,
)


@dataclass(frozen=True, kw_only=True)
class TableSize:
    width: Length = fact(CENTIMETRES, "Width")
    depth: Length = fact(CENTIMETRES, "Depth")


class Room(NamedTuple):
    big_enough: Annotated[bool, Flag(_("big enough"), _("smaller than recommended"))]


@ruling("raid.table", TableSize, Room, example={"width": "36in", "depth": "36in"})
def table(dice: Dice, board: TableSize, rules: RaidRules) -> Room:
    side, least = min(board.width, board.depth), rules.table_side
    cramped = _("{side} is under {least}. You may still play on it.")
    objections = {cramped.given(side=side.beside(least), least=least): side < least}
    roomy = _("Both sides are {least} or more.", least=least)
    return Room(unless(dice, "raid.table", objections, roomy))


@dataclass(frozen=True, kw_only=True)
class Spacing:
    gap: Length = fact(
        CENTIMETRES, "Widest gap", help="Between neighbours in the chain, base edge to base edge."
    )
    spread: Length | None = fact(CENTIMETRES, "Between the two furthest apart", None)
    skirmishers: bool = fact(YES_NO, "Its profile says skirmishers", False)
    title: str | None = fact(TITLE, "Title", None, more=True)


class Cohesion(NamedTuple):
    in_cohesion: Annotated[bool, Flag(_("in cohesion"), _("out of cohesion"))]


@ruling("raid.cohesion", Spacing, Cohesion, example={"gap": "3cm", "spread": "12cm"})
def cohesion(dice: Dice, unit: Spacing, rules: RaidRules) -> Cohesion:
    loose = unit.skirmishers or (unit.title is not None and rules.titles[unit.title].skirmishers)
    limit, widest = rules.skirmisher_cohesion if loose else rules.cohesion, rules.unit_spread
    lengths = {"gap": unit.gap.beside(limit), "limit": limit, "widest": widest}
    too_far = _("A gap of {gap} is more than these troops' {limit}.", **lengths)
    objections = {too_far: unit.gap > limit}
    reason = _(
        "A gap of {gap} is within these troops' {limit}. "
        "No two figures may be more than {widest} apart."
    )
    if unit.spread is not None:
        lengths["spread"] = unit.spread.beside(widest)
        too_wide = _("Two figures are {spread} apart, past the {widest}.", **lengths)
        objections[too_wide] = unit.spread > widest
        reason = _(
            "A gap of {gap} is within these troops' {limit}, "
            "and a spread of {spread} is within {widest}."
        )
    return Cohesion(unless(dice, "raid.cohesion", objections, reason.given(**lengths)))


@dataclass(frozen=True, kw_only=True)
class Meeting:
    touching: str = fact(
        one_of("whole-side", "part-of-a-side", "corner", "round-bases", "apart"),
        "The bases meet at",
    )
    opponents: int = fact(FEW, "Enemies that it is fighting already", 0)
    same_level: bool = fact(YES_NO, "They are on the same level", True)


class Contact(NamedTuple):
    fighting: Annotated[bool, Flag(_("they are fighting"), _("they are not fighting"))]


@ruling("raid.contact", Meeting, Contact, example={"touching": "corner"})
def contact(dice: Dice, pair: Meeting, rules: RaidRules) -> Contact:
    most = rules.most_opponents
    objections = {
        _("The bases must touch."): pair.touching == "apart",
        _("Square bases must meet along a whole side."): pair.touching
        in {"corner", "part-of-a-side"},
        _("A figure fights at most {n} enemies.", n=most): pair.opponents >= most,
        HOUSE.says(_("They must be on the same level.")): not pair.same_level,
    }
    reason = (
        READING.says(_("Round bases need only touch."))
        if pair.touching == "round-bases"
        else _("They meet squarely.")
    )
    return Contact(unless(dice, "raid.contact", objections, reason))


@dataclass(frozen=True, kw_only=True)
class Shove:
    won: bool = fact(YES_NO, "The pusher's side won", True)
    in_contact: bool = fact(YES_NO, "The two are still in contact", True)
    moved: bool = fact(YES_NO, "The pusher has already used its melee move", False)
    enemy_after: Length | None = fact(
        CENTIMETRES,
        "Distance to another enemy",
        None,
        help="Until it is close enough to be engaged.",
    )
    blocked_after: Length | None = fact(
        CENTIMETRES,
        "Distance to an obstacle",
        None,
        help="A wall, a parapet or the table's edge. It passes its friends.",
    )
    drop_after: Length | None = fact(CENTIMETRES, "Distance to a drop", None)
    height: Length | None = fact(CENTIMETRES, "Height of that drop", None)
    hide: int = fact(FEW, "The enemy's armour, if it is a creature", 0, more=True)


ENGAGED, DISENGAGED, BLOCKED, FALLING = terms("engaged", "disengaged", "blocked", "falling")


class Pushed(NamedTuple):
    allowed: Annotated[bool, Flag(_("it may push"), _("it may not push"))]
    moved_cm: Annotated[
        int | float, Named(_("Pushed, in cm"), _("the enemy goes {value} cm"), minor=True)
    ]
    ends: Annotated[str | None, Named(_("The enemy ends"), minor=True)]
    wounds: Annotated[int, Count(_n("wound", "wounds"), minor=True)]


@ruling(
    "raid.push", Shove, Pushed, example={"drop_after": "2cm", "height": "8cm"}, headline="wounds"
)
def push(dice: Dice, shove: Shove, rules: RaidRules) -> Pushed:
    rule = "raid.push"
    if (shove.drop_after is None) != (shove.height is None):
        raise UmpireError(_("drop_after and height: give both, or neither."))
    objections = {
        _("Only the winner of a melee pushes."): not shove.won,
        _("The two figures must still be in contact."): not shove.in_contact,
        _("A figure pushes once, and in place of its melee move."): shove.moved,
    }
    if objects(dice, rule, objections):
        return Pushed(allowed=False, moved_cm=0, ends=None, wounds=0)
    moved, ends = stop_of(dice, shove, rules)
    wounds = 0
    if ends == FALLING and shove.height is not None:
        drop = Drop(height=shove.height, creature=shove.hide > 0, armour=shove.hide)
        wounds = fall(dice, drop, rules).wounds
    return Pushed(True, moved.number(CM), ends, wounds)


def stop_of(dice: Dice, shove: Shove, rules: RaidRules) -> tuple[Length, str]:
    """How far the enemy goes, and how it ends."""
    rule, full = "raid.push", rules.push_distance
    # Of two at one distance, the earlier here comes first. So a push just to the brink is no fall.
    stops = {
        ENGAGED: shove.enemy_after,
        DISENGAGED: full,
        BLOCKED: shove.blocked_after,
        FALLING: shove.drop_after,
    }
    moved, ends = min(((at, end) for end, at in stops.items() if at is not None), key=itemgetter(0))
    dice.note(rule, _ENDS[ends].given(far=moved.beside(full), near=rules.push_engages_within))
    return moved, ends


_ENDS = {
    ENGAGED: _(
        "Pushed {far} straight back, "
        "the enemy comes within {near} of another enemy, and is engaged."
    ),
    DISENGAGED: _("Pushed {far} straight back, the enemy is out of the fight."),
    BLOCKED: _("Pushed {far} straight back, the enemy is stopped, and is out of the fight."),
    FALLING: _("Pushed {far} straight back, the enemy goes over the edge."),
}
