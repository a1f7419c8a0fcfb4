"""Charges, attacks and challenges, and the melee that they lead to."""

from collections.abc import Mapping
from typing import Any

from warumpire.board.scene import MELEE
from warumpire.engine import Form, pick
from warumpire.games.raid.ground import Marchers, RaidPlay
from warumpire.games.raid.rules import melee, movement
from warumpire.games.raid.rules.melee import ATTACKER, DEFENDER, Exchange
from warumpire.games.raid.sequence import harm, interacting, move_hazards
from warumpire.games.raid.sequence.reactions import react, with_no_reaction
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.games.raid.table import to_roll
from warumpire.lengths import Length, cm
from warumpire.messages import Words, _, _n


def charge(
    play: RaidPlay,
    chargers: Marchers,
    target: RaidUnit,
    escort: Marchers | None = None,
    is_reaction: bool = False,
) -> bool:
    """Whether it got as far as moving. A charge that is itself a reaction allows none."""
    group, rule, ground = chargers.group, "raid.charge", play.ground
    unit, text = group.unit, _n("{unit} charges {target}.", "{unit} charge {target}.")
    play.act(rule, unit.does(text, target=target.name), unit.side, group.attack_on(target, MELEE))
    group.leave_shelter()
    reaction = with_no_reaction(target) if is_reaction else react(play, target, unit)

    def goes_on() -> bool:
        if not (group.size and target.figures) or unit.fleeing:
            text = _("The charge of {unit} comes to nothing.", unit=unit.name)
            play.say(rule, text, unit.side)
            return False
        return True

    move = unit.move(play.rules)
    left = None if unit.fleeing else move_hazards.face_declared(play, chargers, move)
    if not goes_on():
        return False
    reach = _reach(play, unit, move if left is None else left)
    held_back = ground.is_held_back(group, target, reach)
    _close(play, group, target, reach, rule, escort)
    if not goes_on():
        return True
    if contact := ground.contact(group, target, charging=True):
        fight(play, contact, reaction, charge=True)
    elif held_back:
        text = _n(
            "{unit} is held back by cohesion with the other group, advancing instead.",
            "{unit} are held back by cohesion with the other group, advancing instead.",
        )
        play.say("raid.multiple-orders", unit.does(text), unit.side)
    else:
        text = _n("{unit} falls short, advancing instead.", "{unit} fall short, advancing instead.")
        play.say(rule, unit.does(text), unit.side)
    interacting.arrive(play, unit)
    return True


def _close(
    play: RaidPlay,
    group: Group,
    target: RaidUnit,
    reach: Length,
    rule: str,
    escort: Marchers | None,
) -> None:
    """An escort Moves at the same time, and so before the fight."""
    unit, others = group.unit, escort.group if escort and escort.group.size else None
    if escort and others:
        move = unit.move(play.rules)
        text = _("At the same time, the rest of {unit} move up to {reach}.")
        play.act("raid.move", unit.does(text, reach=move), unit.side)
        others.leave_shelter()
        move_hazards.face_declared(play, escort, move)
    move_hazards.face(play, play.ground.close(group, target, reach, rule, others))


def _reach(play: RaidPlay, unit: RaidUnit, move: Length) -> Length:
    if unit.shambles(play.rules):
        text = _n("{unit} reaches {reach}, with no die.", "{unit} reach {reach}, with no die.")
        play.say("raid.titles", unit.does(text, reach=move), unit.side)
        return move
    prompt = unit.does(_n("{unit} charges", "{unit} charge"))
    rolled = play.rule(unit.side, unit.id, prompt, movement.charge, move)
    return cm(rolled.cm) if rolled else move


def attack(
    play: RaidPlay, attackers: Marchers, target: RaidUnit, escort: Marchers | None = None
) -> None:
    group, reach = attackers.group, play.rules.melee_move
    unit, text = group.unit, _n("{unit} attacks {target}.", "{unit} attack {target}.")
    told = unit.does(text, target=target.name)
    play.act(melee.RULE, told, unit.side, group.attack_on(target, MELEE))
    reaction = react(play, target)
    move_hazards.face_declared(play, attackers, reach)
    _close(play, group, target, reach, melee.RULE, escort)
    is_able = group.size and not unit.fleeing
    if is_able and (contact := play.ground.contact(group, target, charging=False)):
        fight(play, contact, reaction)
    if escort:
        interacting.arrive(play, unit)


def challenge(play: RaidPlay, group: Group, rival: RaidUnit) -> None:
    rule, hero = "raid.challenge", group.unit
    play.act(rule, _("{unit} challenges {target}.", unit=hero.name, target=rival.name), hero.side)
    replies = {"accept": _("Accept"), "refuse": _("Refuse, and take a stun marker")}
    prompt = _("{unit} is challenged", unit=rival.name)
    if play.choose(rival.side, rival.id, prompt, replies, rule) == "accept":
        fight(play, (hero.some(1), rival.some(1)), "attack", duel=True)
        return
    play.say(rule, _("{unit} refuses.", unit=rival.name), rival.side)
    harm.stun(play, rival)
    if rival.id in hero.foes:
        attack(play, Marchers(group, {}), rival)


def melee_of(
    unit: RaidUnit,
    target: RaidUnit,
    contact: tuple[int, int],
    reaction: str,
    charge: bool,
    rules: RaidRules,
) -> melee.Melee:
    attacker, defender = (
        melee.Fighters(
            **harm.as_target(each, rules),
            in_contact=number,
            others=each.figures - number,
            weapon=each.item("melee", rules) or "hand-weapon",
            honour=each.attribute("honour", rules),
            extra_dice=each.extra_dice(rules),
        )
        for each, number in zip((unit, target), contact, strict=True)
    )
    return melee.Melee(attacker=attacker, defender=defender, charge=charge, reaction=reaction)


def fight(
    play: RaidPlay,
    contact: tuple[Group, Group],
    reaction: str,
    charge: bool = False,
    duel: bool = False,
) -> None:
    own, facing = contact
    unit, target = own.unit, facing.unit
    prompt = unit.does(_n("{unit} fights {target}", "{unit} fight {target}"), target=target.name)
    play.game.engage(unit, target)
    situation = melee_of(unit, target, (own.size, facing.size), reaction, charge, play.rules)
    form, roles = _melee_form(play, unit, target, situation), {DEFENDER: target.side}
    blows = play.rule(unit.side, unit.id, prompt, melee.exchange, situation, form, roles=roles)
    own.leave_shelter()
    target.sheltered = unit.strengthened = target.strengthened = False
    sides = {ATTACKER: (own, blows.by_defender), DEFENDER: (facing, blows.by_attacker)}
    removed = {role: harm.suffer(play, *side, "raid.casualties") for role, side in sides.items()}
    slain = [each for each in (unit, target) if not each.figures]
    if won := blows.winner:
        lost = DEFENDER if won == ATTACKER else ATTACKER
        left = {role: g._replace(most=g.most - removed[role]) for role, (g, _by) in sides.items()}
        play.ground.follow_up(left[won], left[lost])
        if removed[lost] or duel:
            harm.test_nerve(play, left[lost].unit, _("{unit} lost the fight"))
    for each in slain:
        harm.mourn(play, each)


def _melee_form(
    play: RaidPlay, unit: RaidUnit, target: RaidUnit, situation: melee.Melee
) -> Form[Exchange]:
    def read(facts: Mapping[str, Any]) -> Exchange:
        dealt, taken = harm.blows(facts["dealt"]), harm.blows(facts["taken"])
        winner = melee.winner_by(dealt.wounds - taken.wounds or dealt.hit - taken.hit)
        if winner is None and dealt.hit:
            hits: dict[str, Words] = {
                ATTACKER: unit.name,
                DEFENDER: target.name,
                "equal": _("Neither"),
            }
            most = play.choose(unit.side, "hits", _("Who had more hits?"), hits, melee.RULE)
            winner = None if most == "equal" else most
        return Exchange(winner, dealt.wounds, taken.wounds, dealt.hit, taken.hit)

    strikers = {"dealt": unit, "taken": target}
    fields = [pick(id, each.does(_("By {unit}")), harm.BLOWS) for id, each in strikers.items()]
    names = unit.name, target.name
    return Form(fields, read, to_roll=lambda: to_roll.fight(situation, names, play.rules))
