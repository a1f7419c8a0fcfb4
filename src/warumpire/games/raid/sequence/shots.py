"""A unit shoots."""

from dataclasses import replace

from warumpire.board.scene import FIRE
from warumpire.engine import Form, pick
from warumpire.games.raid import fieldworks, hooks, night
from warumpire.games.raid.ground import RaidPlay, RaidSight
from warumpire.games.raid.rules import shooting
from warumpire.games.raid.sequence import harm
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.games.raid.table import to_roll
from warumpire.lengths import ZERO
from warumpire.messages import Words, _, _n, full_stop, joined


def volley(
    unit: RaidUnit, target: RaidUnit, sight: RaidSight, weapon: str, rules: RaidRules
) -> shooting.RaidVolley:
    quarry = shooting.Quarry(
        **harm.as_target(target, rules),
        figures=sight.targets.size,
        cover=sight.cover,
        sheltered=target.sheltered,
    )
    return shooting.RaidVolley(
        figures=min(sight.shooters, unit.loaded or unit.figures),
        range=sight.range,
        weapon=weapon,
        rank=unit.rank,
        extra_dice=unit.extra_dice(rules),
        target=quarry,
    )


def shoot(play: RaidPlay, group: Group, target: RaidUnit, holding: bool = False) -> None:
    unit, rules = group.unit, play.rules
    weapon, exposed, fired = unit.ready_weapon(rules), target.whole, min(group.size, unit.loaded)
    prompt = unit.does(
        _n("{unit} shoots at {target}", "{unit} shoot at {target}"), target=target.name
    )
    meeting = _n(
        "{unit} shoots at {target}, to meet the charge.",
        "{unit} shoot at {target}, to meet the charge.",
    )
    told = unit.does(meeting, target=target.name) if holding else full_stop(prompt)
    play.act(shooting.RULE, told, unit.side, group.attack_on(target, FIRE))
    if not holding and _is_lost(play, unit, target):
        return

    def situation() -> shooting.RaidVolley:
        nonlocal exposed, fired
        sight = play.ground.line_of_fire(group, target, prompt, weapon, holding)
        sight = sight._replace(shooters=min(sight.shooters, group.size, unit.loaded))
        exposed, fired = sight.targets, sight.shooters
        return replace(volley(unit, target, sight, weapon, rules), hold_and_shoot=holding)

    def dice() -> Words:
        sight = RaidSight(ZERO, False, fired, exposed)
        aimed = replace(volley(unit, target, sight, weapon, rules), hold_and_shoot=holding)
        return to_roll.shot(aimed, night.ranges_in_sight(weapon, play.game, rules), rules)

    dark = "" if holding else night.reminder_for(unit, play.game, rules)
    detail = joined([dark, fieldworks.cover_to_mind(play.game, rules)])
    fields = [pick("blows", "", harm.BLOWS)]
    form = Form(fields, lambda facts: harm.blows(facts["blows"]), ["blows"], detail, to_roll=dice)
    blows = play.rule(unit.side, unit.id, prompt, shooting.loose, situation, form)
    if rules.equipment[weapon].reloads:
        unit.set_loaded(unit.loaded - fired)
    unit.strengthened = False
    harm.hurt(play, exposed, blows, "raid.damage")
    if not holding:
        hooks.SHOT_AT(play, hooks.RaidShot(unit, target, is_over=True))


def _is_lost(play: RaidPlay, unit: RaidUnit, target: RaidUnit) -> bool:
    hooks.SHOT_AT(play, declared := hooks.RaidShot(unit, target))
    if declared.is_lost:
        play.say(shooting.RULE, _("The shot is lost."), unit.side)
    return declared.is_lost
