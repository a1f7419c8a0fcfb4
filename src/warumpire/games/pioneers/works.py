"""What pioneers build before a game, and what it does in play."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.errors import UmpireError
from warumpire.games.pioneers.settings import PASSAGES, REPAIRS, WORK, PioneerRules
from warumpire.games.pioneers.skill import Pioneers, margin_of_check
from warumpire.messages import Message, _, _n, terms
from warumpire.rulings import (
    HOUSE,
    READING,
    YES_NO,
    Count,
    Grade,
    Named,
    Verdict,
    Whole,
    fact,
    one_of,
    ruling,
    unless,
)


@dataclass(frozen=True, kw_only=True)
class WorksChoice:
    kinds: int = fact(
        Whole(1, 20), "Kinds of work planned", 1, help="Trenches and sandbags are two."
    )
    has_skill: bool = fact(YES_NO, "The unit still has the skill", True)
    zones_known: bool = fact(YES_NO, "Deployment zones are known", True)
    deployed: bool = fact(YES_NO, "Someone has deployed", False)


@ruling("pioneers.one-work", WorksChoice, Verdict, example={"kinds": "2"})
def one_work(dice: Dice, plan: WorksChoice, rules: PioneerRules) -> Verdict:
    most = _n("{n} kind", "{n} kinds", rules.work_limit)
    too_many = _("The unit does {most} of work, not {n}.", most=most, n=plan.kinds)
    too_soon = READING.says(_("The work waits until the deployment zones are known."))
    objections = {
        _("A unit that has lost the skill builds nothing."): not plan.has_skill,
        too_many: plan.kinds > rules.work_limit,
        too_soon: not plan.zones_known,
        READING.says(_("It is too late: the work is done before anyone deploys.")): plan.deployed,
    }
    reason = _("The unit may do {most} of work now.", most=most)
    return Verdict(unless(dice, "pioneers.one-work", objections, reason))


@dataclass(frozen=True, kw_only=True)
class Digging(Pioneers):
    work: str = fact(WORK, "Work", "trenches", more=True)


class Sections(NamedTuple):
    sections: Annotated[int, Count(_n("section", "sections"))]


@ruling("pioneers.sections", Digging, Sections, example={"level": "veteran"})
def sections(dice: Dice, unit: Digging, rules: PioneerRules) -> Sections:
    if not rules.works[unit.work].in_sections:
        text = _("work: '{work}' is not built in sections. See pioneers.bridge.", work=unit.work)
        raise UmpireError(text)
    level = rules.levels[unit.level]
    free = _n("{n} free section", "{n} free sections", level.free_sections)
    checks = _n("{n} check", "{n} checks", level.checks)
    text = _("{level} pioneers have {free}, and {checks} for more.", free=free, checks=checks)
    dice.note("pioneers.sections", text.given(level=level.name))

    def check(dice: Dice, so_far: tuple[int, bool]) -> tuple[int, bool]:
        built, _failed = so_far
        passed = margin_of_check(dice, unit.level, rules) >= 0
        dice.note("pioneers.sections", _("Passed: one more section.") if passed else _("Failed."))
        return built + passed, not passed

    def gives_up(so_far: tuple[int, bool]) -> bool:
        _built, failed = so_far
        return failed and level.checks > 1 and rules.after_failure == "stop"

    start = (level.free_sections, False)
    (built, _failed), _checks = dice.repeat(check, start, until=gives_up, at_most=level.checks)
    return Sections(built)


@dataclass(frozen=True, kw_only=True)
class Site:
    work: str = fact(WORK, "Work", "trenches")
    in_zone: bool = fact(YES_NO, "Wholly in your deployment zone", True)
    leave: bool = fact(YES_NO, "The umpire gives leave", False, help="With none, your opponent.")
    on_water: bool = fact(YES_NO, "On water", False)


@ruling("pioneers.placement", Site, Verdict, example={"in_zone": "no"})
def placement(dice: Dice, site: Site, rules: PioneerRules) -> Verdict:
    work = rules.works[site.work]
    if work.site == "bridge":
        dice.note("pioneers.placement", _("A bridge is repaired where it stands."))
        return Verdict(allowed=True)
    afloat = work.site == "water"
    objections = {
        HOUSE.says(_("{work} must go on water.", work=work.name)): afloat and not site.on_water,
        HOUSE.says(_("{work} cannot go on water.", work=work.name)): site.on_water and not afloat,
        _("Outside the deployment zone it needs the umpire's leave, or the opponent's."): (
            not afloat and not site.in_zone and not site.leave
        ),
    }
    reason = _("A section about {length} long may go there.", length=rules.section_length)
    return Verdict(unless(dice, "pioneers.placement", objections, reason))


def _crossing(heading: Message, template: Message, success: Message) -> Grade:
    return Grade(heading, template, grades=PASSAGES, success=success)


_STOCK_REPAIRS = terms("failure", "provisional", "nearly-restored", "restored")
"""An outcome tells a repair by its id."""
_REPAIR = Grade(_("Bridge"), grades=REPAIRS, success=_("the bridge is usable"))
_ON_FOOT = _crossing(
    _("For infantry and mounted troops"), _("{value} for infantry"), _("infantry can cross")
)
_HEAVY = _crossing(
    _("For vehicles and heavy equipment"), _("{value} for vehicles"), _("vehicles can cross")
)


class Bridge(NamedTuple):
    bridge: Annotated[str, _REPAIR]
    foot: Annotated[str, _ON_FOOT]
    heavy: Annotated[str, _HEAVY]


@ruling("pioneers.bridge", Pioneers, Bridge, example={"level": "trained"})
def bridge(dice: Dice, unit: Pioneers, rules: PioneerRules) -> Bridge:
    margin = margin_of_check(dice, unit.level, rules)
    worst, *better = sorted(rules.repairs.values(), key=lambda repair: repair.margin)
    repair = next((repair for repair in reversed(better) if margin >= repair.margin), worst)
    text = _("That is exactly the score, and there is no second try.")
    if margin > 0:
        text = _("That is {n} over the score, and there is no second try.", n=margin)
    elif margin < 0:
        text = _("That is {n} under the score, and there is no second try.", n=-margin)
    dice.note("pioneers.bridge", text)
    return Bridge(repair.id, repair.foot, repair.heavy)


@dataclass(frozen=True, kw_only=True)
class Crossing:
    work: str = fact(WORK, "Work")
    troops: str = fact(one_of("foot", "wheeled", "tracked"), "Who meets it", "foot")
    spans: bool = fact(YES_NO, "Pontoons reach from bank to bank", True, more=True)


class Effect(NamedTuple):
    passage: Annotated[str, Named(_("To cross"), _("{value} to cross"))]
    cover: Annotated[str | None, Named(_("Cover"), _("{value} cover"), none=_("no cover"))]


@ruling("pioneers.works-in-play", Crossing, Effect, example={"work": "sandbags"})
def works_in_play(dice: Dice, meeting: Crossing, rules: PioneerRules) -> Effect:
    rule, work = "pioneers.works-in-play", rules.works[meeting.work]
    if work.site == "bridge":
        raise UmpireError(_("work: a repaired bridge depends on its check. See pioneers.bridge."))
    if work.site == "water" and not meeting.spans:
        dice.note(rule, _("Pontoons carry nothing until they reach the far bank."))
        return Effect("impassable", None)
    passage: str = getattr(work, meeting.troops)
    text = _("{work}: cover and obstacles mean what they do in the game being played.")
    dice.note(rule, text.given(work=work.name))
    if passage == "obstacle" and meeting.troops != "foot":
        dice.note(rule, _("A vehicle takes a whole activation to cross an obstacle."))
    return Effect(passage, None if work.cover == "none" else work.cover)
