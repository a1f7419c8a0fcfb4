"""Markers and casualties on a unit, its Honour Rolls, and its flight."""

from itertools import compress
from typing import Any

from warumpire.engine import Claim, Form, count, switch
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.rules import casualties, heights, honour, movement
from warumpire.games.raid.rules.casualties import Blows, WoundedUnit, WoundsAndStun
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.lengths import cm
from warumpire.messages import Message, _, _n, _p
from warumpire.missions import events

MOST_WOUNDS, MOST_WOUNDS_PICKED = 99, 8
INJURY = Form.of(heights.Injury, count("wounds", _("Wounds"), MOST_WOUNDS))
BLOWS = {"miss": _("No hit"), "hit": _("Hit, no wound")} | {
    str(n): _n("{n} wound", "{n} wounds", n) for n in range(1, MOST_WOUNDS_PICKED + 1)
}


def blows(picked: str) -> Blows:
    return Blows(int(picked) if picked.isdigit() else 0, hit=picked != "miss")


def as_target(unit: RaidUnit, rules: RaidRules) -> dict[str, Any]:
    """The facts of `Target`. Markers are held below what would remove a figure, as a lowered
    setting could leave them."""
    each = unit.wounds(rules)
    stuns = casualties.stuns_per_wound(WoundedUnit(title=unit.title), rules)
    return {
        "rank": unit.rank,
        "armour": unit.armour(rules),
        "markers": min(unit.markers, each - 1),
        "stun": min(unit.stun, stuns - 1),
        "title": unit.title,
        "toughness": each,
    }


def suffer(play: RaidPlay, exposed: Group, blows: Blows, rule: str) -> int:
    """Only the exposed figures can be removed. Gives how many were."""
    unit, rules = exposed.unit, play.rules
    dice = play.reasons(unit.side, about=unit.name)
    target = WoundedUnit(**as_target(unit, rules))
    harm = casualties.suffer(dice, rule, casualties.UNIT, target, exposed.size, *blows, rules)
    if harm != (0, target.markers, target.stun):
        play.ground.take_casualties(exposed, harm.removed)
        _note(play, unit, harm, rule)
    return harm.removed


def count_markers(play: RaidPlay, unit: RaidUnit) -> None:
    """After a correction, those past their limits become wounds and casualties, with no roll."""
    stuns = casualties.stuns_per_wound(WoundedUnit(title=unit.title), play.rules)
    wounds, stun = divmod(unit.stun, stuns)
    removed, markers = divmod(unit.markers + wounds, unit.wounds(play.rules))
    if unit.figures and (wounds or removed):
        _note(play, unit, WoundsAndStun(min(removed, unit.figures), markers, stun), "raid.damage")


def _note(play: RaidPlay, unit: RaidUnit, harm: WoundsAndStun, rule: str) -> None:
    unit.figures, unit.markers, unit.stun = unit.figures - harm.removed, harm.markers, harm.stun
    play.say(rule, _standing(unit, harm.removed), unit.side)
    play.game.settle(unit)


def _standing(unit: RaidUnit, removed: int) -> Message:
    if not unit.figures:
        return _("{unit}: removed from play.", unit=unit.name)
    changes = (
        _n("remove {n} figure", "remove {n} figures", removed),
        _n("now on {n} wound marker", "now on {n} wound markers", unit.markers),
        _n("{n} stun marker", "{n} stun markers", unit.stun),
    )
    told = list(compress(changes, (removed, unit.markers, unit.stun)))
    return _("{unit}: {changes:, }.", unit=unit.name, changes=told)


def stun(play: RaidPlay, unit: RaidUnit) -> None:
    """Outside a melee, and with no attack behind it."""
    hurt(play, unit.some(1), Blows(wounds=0, hit=True), "raid.damage")


def hurt(play: RaidPlay, exposed: Group, blows: Blows, rule: str) -> None:
    """Harm outside a melee, with the Honour Rolls that follow it."""
    unit = exposed.unit
    if exposed.size and suffer(play, exposed, blows, rule):
        if unit.figures and 2 * unit.figures <= unit.started:
            why = _n("{unit} is down to half strength", "{unit} are down to half strength")
            test_nerve(play, unit, why)
        mourn(play, unit)


def wound_figures(play: RaidPlay, figures: Group, wounds: int) -> None:
    hurt(play, figures, Blows(wounds, hit=False), "raid.figure-wounds")


def mourn(play: RaidPlay, unit: RaidUnit) -> None:
    """If that unit was a general and is dead, every other unit of that side rolls."""
    if unit.general and play.game.is_lost(unit):
        why = _n("{unit} has lost the general", "{unit} have lost the general")
        for other in play.game.living(unit.side):
            test_nerve(play, other, why)


def nerve_of(play: RaidPlay, unit: RaidUnit) -> dict[str, Any]:
    """The facts of an Honour Roll. Samurai who would rather choose its result claim that."""
    title = unit.titled(play.rules)
    choices = {"take-a-wound": _("Pass by taking a wound"), "fail": _("Fail by choice")}
    claims = [Claim(id, label, unit.name) for id, label in choices.items()]
    claims *= bool(title and title.chooses_honour)
    prompt = _("{unit}: an Honour Roll", unit=unit.name)
    choice = play.instead_of_rolling(unit.side, "honour", prompt, "raid.titles", claims)
    value = unit.attribute("honour", play.rules)
    return {"honour": value, "stun": unit.stun, "title": unit.title, "choice": choice or "roll"}


def passes_honour(play: RaidPlay, unit: RaidUnit, why: Message) -> bool:
    nerve = honour.Nerve(**nerve_of(play, unit))
    if nerve.choice == "roll":
        passed = switch("passed", _p("a roll", "Passed"), True)
        form = Form([passed], lambda facts: honour.Resolve(facts["passed"], 0), ["passed"])
        prompt = _("Honour Roll: {why}", why=unit.does(why))
        return play.rule(unit.side, unit.id, prompt, honour.honour_roll, nerve, form).passed
    resolve = honour.honour_roll(play.reasons(unit.side, about=unit.name), nerve, play.rules)
    pay_for_honour(play, unit.some(1), resolve.wounds)
    return resolve.passed and unit.figures > 0


def pay_for_honour(play: RaidPlay, figure: Group, wounds: int) -> None:
    """A wound that buys an Honour Roll brings no further one."""
    if suffer(play, figure, Blows(wounds, hit=False), "raid.titles"):
        mourn(play, figure.unit)


def test_nerve(play: RaidPlay, unit: RaidUnit, why: Message) -> None:
    if unit.fleeing or not unit.figures or passes_honour(play, unit, why) or not unit.figures:
        return
    if (title := unit.titled(play.rules)) and title.never_flees:
        if suffer(play, unit.some(1), Blows(wounds=0, hit=True), "raid.titles"):
            mourn(play, unit)
    else:
        flee(play, unit)


def flee(play: RaidPlay, unit: RaidUnit) -> None:
    unit.fleeing, unit.sheltered = True, False
    play.game.disengage(unit)
    text = _n(
        "{unit} flees, straight away from the nearest enemy.",
        "{unit} flee, straight away from the nearest enemy.",
    )
    play.say("raid.flee", unit.does(text), unit.side)
    events.drop_everything(play, play.game.objectives(play.rules), unit)
    prompt = unit.does(_n("{unit} flees", "{unit} flee"))
    reach = play.rule(unit.side, unit.id, prompt, movement.flee, movement.Flight(unit.title))
    if play.ground.flee(unit, cm(reach.cm) if reach else None):
        unit.fled, unit.figures = unit.figures, 0
        play.game.settle(unit)
        play.say("raid.flee", unit.does(_n("{unit} is lost.", "{unit} are lost.")), unit.side)
