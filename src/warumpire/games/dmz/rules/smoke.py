"""Where smoke lands, from a grenade or a mortar."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import Dice, DieTable
from warumpire.errors import UmpireError
from warumpire.games.dmz.rules.grenades import short_by
from warumpire.games.dmz.rules.shooting import why_not
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import INCHES
from warumpire.lengths import INCH, Length
from warumpire.messages import _, terms
from warumpire.rulings import YES_NO, Flag, Named, fact, ruling

ON_TARGET, SHORT, LONG = terms("on-target", "short", "long")


class SmokeFall(NamedTuple):
    on_target: Annotated[bool, Flag(_("on target"), _("off target"))]
    way: Annotated[str | None, Named(_("It lands"), _("{value}"), minor=True)] = None
    inches: Annotated[
        int | float | None, Named(_("By, in inches"), _('by {value}"'), minor=True)
    ] = None


@dataclass(frozen=True, kw_only=True)
class SmokeThrow:
    range: Length = fact(INCHES, "Distance")


@ruling("dmz.smoke-grenade", SmokeThrow, SmokeFall, example={"range": "7in"})
def smoke_grenade(dice: Dice, throw: SmokeThrow, rules: DmzRules) -> SmokeFall:
    grenade = rules.weapons[rules.grenade]
    if grenade.longest and throw.range > grenade.longest:
        raise UmpireError(why_not(grenade, throw.range))
    if inches := short_by(dice, throw.range, rules):
        return SmokeFall(False, SHORT, inches)
    return SmokeFall(on_target=True)


@dataclass(frozen=True, kw_only=True)
class SmokeRound:
    seen: bool = fact(YES_NO, "The mortar sees the spot", True)


@ruling("dmz.mortar-smoke", SmokeRound, SmokeFall)
def mortar_smoke(dice: Dice, shot: SmokeRound, rules: DmzRules) -> SmokeFall:
    faces = tuple(
        ON_TARGET if shot.seen and face.endswith("-if-unseen") else face.removesuffix("-if-unseen")
        for face in rules.smoke_falls
    )
    way = dice.one(DieTable("dmz.mortar-smoke", _("for where it lands"), faces))
    if way == ON_TARGET:
        return SmokeFall(on_target=True)
    return SmokeFall(False, way, rules.smoke_drift.number(INCH))
