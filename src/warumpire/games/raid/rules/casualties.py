"""From wounds to markers and casualties."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from warumpire.dice import MOST_DICE, Dice
from warumpire.errors import UmpireError
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import FEW, RANK, SOME, TITLE
from warumpire.messages import _, _n, joined, term, terms
from warumpire.rulings import Count, Flag, Named, Whole, fact, ruling

[UNIT] = terms("unit")
"""The role of a unit that is hurt outside a melee."""
_FIGURES, _MARKERS = _n("{n} figure", "{n} figures"), _n("{n} marker", "{n} markers")
Wounds = Annotated[int, Count(_n("wound", "wounds"))]
Removed = Annotated[int, Count(_n("figure removed", "figures removed"))]


class Losses(NamedTuple):
    removed: Removed
    markers: Annotated[int, Count(_n("wound marker", "wound markers"))]
    lost: Annotated[int, Count(_n("wound lost", "wounds lost"), minor=True)]


def check_markers(name: str, markers: int, each: int) -> None:
    if markers >= each:
        text = _(
            "{fact}: {n} is too many. With Wounds {each}, "
            "that many would have removed a figure already."
        )
        raise UmpireError(text.given(fact=name, n=markers, each=each))


def absorb(
    dice: Dice, rule: str, wounds: int, markers: int, exposed: int, each: int, role: str = UNIT
) -> Losses:
    """Wounds on a unit in which only `exposed` figures, of Wounds `each`, can be removed."""
    taken = min(wounds, max(exposed * each - markers, 0))
    removed, left = divmod(markers + taken, each)
    blow = _n("The {role} takes {n} wound.", "The {role} takes {n} wounds.")
    if markers:
        blow = _n(
            "The {role} takes {n} wound on top of {markers}.",
            "The {role} takes {n} wounds on top of {markers}.",
        )
    blow = blow.given(n=taken, role=term(role), markers=_MARKERS.given(n=markers))
    toll = _("At Wounds {each} that removes {figures}, and leaves {markers}.", each=each)
    toll = toll.given(figures=_FIGURES.given(n=removed), markers=_MARKERS.given(n=left))
    dice.note(rule, joined([blow, toll]))
    if taken < wounds:
        text = _n(
            "Only {figures} can be removed, so {n} wound is lost.",
            "Only {figures} can be removed, so {n} wounds are lost.",
        )
        dice.note(rule, text.given(n=wounds - taken, figures=_FIGURES.given(n=exposed)))
    return Losses(removed, left, wounds - taken)


@dataclass(frozen=True, kw_only=True)
class Wounded:
    wounds: int = fact(Whole(0, MOST_DICE), "Wounds suffered")
    rank: str = fact(RANK, "Rank")
    markers: int = fact(FEW, "Wound markers already on the unit", 0)


@dataclass(frozen=True, kw_only=True)
class WoundedInMelee(Wounded):
    in_contact: int = fact(FEW, "Figures in contact")


@ruling(
    "raid.casualties",
    WoundedInMelee,
    Losses,
    example={"wounds": "3", "rank": "warrior", "in_contact": "2"},
)
def casualties(dice: Dice, unit: WoundedInMelee, rules: RaidRules) -> Losses:
    each = rules.wounds_of(unit.rank)
    check_markers("markers", unit.markers, each)
    return absorb(dice, "raid.casualties", unit.wounds, unit.markers, unit.in_contact, each)


@ruling("raid.figure-wounds", Wounded, Losses, example={"wounds": "3", "rank": "warrior"})
def figure_wounds(dice: Dice, unit: Wounded, rules: RaidRules) -> Losses:
    each = rules.wounds_of(unit.rank)
    check_markers("markers", unit.markers, each)
    return absorb(dice, "raid.figure-wounds", unit.wounds, unit.markers, 1, each)


@dataclass(frozen=True, kw_only=True)
class Troop:
    rank: str = fact(RANK, "Rank")
    book_wounds: int | None = fact(SOME, "Wounds in the rulebook, if not the rank's", None)


class Toughness(NamedTuple):
    wounds: Annotated[int, Named(_("Wounds"), _("Wounds {value}"))]


@ruling("raid.wounds", Troop, Toughness, example={"rank": "elite"})
def wounds(dice: Dice, troop: Troop, rules: RaidRules) -> Toughness:
    profile = rules.profiles[troop.rank]
    total = rules.wounds_of(troop.rank, in_book=troop.book_wounds)
    if profile.wounds and not troop.book_wounds:
        text = _("{rank}: Wounds {n}, which is given as its value in Raid.")
    else:
        text = _("{rank}: Wounds {book} in the Kensei rulebook, and {extra:+} for Raid, makes {n}.")
        text = text.given(book=total - rules.extra_wounds, extra=rules.extra_wounds)
    dice.note("raid.wounds", text.given(rank=profile.name, n=total))
    return Toughness(total)


@dataclass(frozen=True, kw_only=True)
class WoundedUnit:
    """A unit that is attacked."""

    rank: str = fact(RANK, "Rank", "warrior")
    armour: int = fact(FEW, "Armour", 0)
    markers: int = fact(FEW, "Wound markers", 0, more=True)
    stun: int = fact(FEW, "Stun markers", 0, more=True)
    title: str | None = fact(TITLE, "Title", None, more=True)
    toughness: int | None = fact(SOME, "Wounds in Raid, if not the rank's", None, more=True)

    def wounds_each(self, rules: RaidRules) -> int:
        return rules.wounds_of(self.rank, self.toughness)


class Blows(NamedTuple):
    """What one side's dice did."""

    wounds: Wounds
    hit: Annotated[bool, Flag(_("a hit"), _("no hit"))]


class WoundsAndStun(NamedTuple):
    removed: int
    markers: int
    stun: int


def stuns_per_wound(unit: WoundedUnit, rules: RaidRules) -> int:
    return (
        rules.titles[unit.title].stuns_per_wound if unit.title else None
    ) or rules.stuns_per_wound


def check_target(name: str, unit: WoundedUnit, rules: RaidRules) -> None:
    check_markers(f"{name}_markers", unit.markers, unit.wounds_each(rules))
    if unit.stun and unit.stun >= stuns_per_wound(unit, rules):
        text = _("{fact}: {n} is too many. They would have become a wound.")
        raise UmpireError(text.given(fact=f"{name}_stun", n=unit.stun))


def suffer(
    dice: Dice,
    rule: str,
    name: str,
    unit: WoundedUnit,
    exposed: int,
    wounds: int,
    hit: bool,
    rules: RaidRules,
) -> WoundsAndStun:
    """What one attack does to a unit."""
    if hit and not wounds:
        text = _("The {role} is hit but not wounded, and takes a stun marker.", role=term(name))
        dice.note("raid.damage", text)
        return take_stun(dice, rule, name, unit, exposed, rules)
    if not wounds:
        return WoundsAndStun(0, unit.markers, unit.stun)
    each = unit.wounds_each(rules)
    losses = absorb(dice, rule, wounds, unit.markers, exposed, each, name)
    return WoundsAndStun(losses.removed, losses.markers, unit.stun)


def take_stun(
    dice: Dice, rule: str, name: str, unit: WoundedUnit, exposed: int, rules: RaidRules
) -> WoundsAndStun:
    stun = unit.stun + 1
    if stun < stuns_per_wound(unit, rules):
        return WoundsAndStun(0, unit.markers, stun)
    text = _n("Its {n} stun marker turns into a wound.", "Its {n} stun markers turn into a wound.")
    dice.note("raid.damage", text.given(n=stun))
    return suffer(dice, rule, name, replace(unit, stun=0), exposed, 1, True, rules)
