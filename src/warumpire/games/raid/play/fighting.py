"""Shooting, charges and melee, with the reactions to them and the pushes that follow."""

from collections.abc import Mapping
from typing import Any

from warumpire.engine import Form, Menu, Option, pick
from warumpire.games.raid import formation, melee, movement, shooting
from warumpire.games.raid.casualties import Blows
from warumpire.games.raid.melee import ATTACKER, DEFENDER, Exchange
from warumpire.games.raid.play import harm, tape
from warumpire.games.raid.play.state import Game, RaidUmpire, Stay, Unit
from warumpire.games.raid.settings import RaidRules
from warumpire.lengths import Length
from warumpire.words import counted

MOST_WOUNDS_ENTERED = 8
_BLOWS = {"miss": "No hit", "hit": "Hit, no wound"} | {
    str(n): counted(n, "wound") for n in range(1, MOST_WOUNDS_ENTERED + 1)
}


def _blows(entered: str) -> Blows:
    return Blows(int(entered) if entered.isdigit() else 0, hit=entered != "miss")


def _extra_dice(unit: Unit, rules: RaidRules) -> int:
    """Using them up is part of asking."""
    own = unit.attribute("attack", rules) - rules.profiles[unit.rank].attack
    extra, unit.strengthened = own + unit.strengthened * rules.strengthen_dice, False
    return extra


def ready_weapon(unit: Unit, rules: RaidRules) -> str | None:
    return None if unit.unloaded else unit.item("ranged", rules)


def shoot(
    umpire: RaidUmpire, game: Game, unit: Unit, target: Unit, most: int, holding: bool = False
) -> None:
    """At most `most` of the unit's figures take part."""
    rules, prompt = umpire.rules, f"{unit.does('shoots')} at {target.name}"
    weapon, extra, in_sight = (
        ready_weapon(unit, rules) or "",
        _extra_dice(unit, rules),
        [target.figures],
    )
    umpire.act(shooting.RULE, f"{prompt}{', to meet the charge' * holding}.", unit.side)
    unit.unloaded = rules.equipment[weapon].reloads

    def situation() -> shooting.Volley:
        sight = tape.line_of_fire(umpire, unit, target, prompt, weapon, point_blank=holding)
        in_sight[0] = sight.targets
        quarry = shooting.Quarry(
            **harm.as_target(target, rules),
            figures=sight.targets,
            cover=sight.cover,
            sheltered=target.sheltered,
        )
        return shooting.Volley(
            figures=min(sight.shooters, most),
            range=sight.range,
            weapon=weapon,
            rank=unit.rank,
            hold_and_shoot=holding,
            extra_dice=extra,
            target=quarry,
        )

    detail = f"At mid or long range it is {rules.skirmisher_modifier} to hit, for open formation."
    detail = "" if holding else detail + " The target is sheltered." * target.sheltered
    form = Form(
        [pick("blows", "", _BLOWS)], lambda facts: _blows(facts["blows"]), ["blows"], detail
    )
    blows = umpire.rule(unit.side, unit.id, prompt, shooting.loose, situation, form)
    harm.hurt(umpire, game, target, blows, in_sight[0], "raid.damage")


def can_react(game: Game, unit: Unit) -> bool:
    active = game.activation_of(unit)
    return not (unit.used or unit.fleeing) and (active is None or active.orders > 0)


def pay_for_reaction(umpire: RaidUmpire, game: Game, unit: Unit, reaction: str) -> None:
    if active := game.activation_of(unit):
        active.orders -= 1
    else:
        unit.used = True
    price = "costs an order" if active else "leaves the unit Used"
    umpire.say("raid.react", f"{unit.does('reacts')} with {reaction}, which {price}.", unit.side)


def _react(umpire: RaidUmpire, game: Game, unit: Unit, charger: Unit | None) -> str:
    """Gives the reaction, as a melee knows it."""
    if not can_react(game, unit):
        return "fleeing" if unit.fleeing else "other"
    reactions = {"attack": "Attack"}
    if charger and not unit.foes:
        if ready_weapon(unit, umpire.rules):
            reactions["hold"] = "Hold and Shoot"
        if not unit.shambles(umpire.rules):
            reactions["flee"] = "Flee"
    prompt = f"{unit.does('is')} charged. React with"
    picked = umpire.choose(unit.side, unit.id, prompt, reactions, "raid.react")
    pay_for_reaction(umpire, game, unit, reactions[picked])
    if picked == "hold" and charger:
        shoot(umpire, game, unit, charger, unit.figures, holding=True)
    elif picked == "flee":
        harm.flee(umpire, game, unit)
    return {"attack": "attack", "hold": "other", "flee": "fleeing"}[picked]


def declare_charge(
    umpire: RaidUmpire, game: Game, unit: Unit, target: Unit, is_reaction: bool
) -> str:
    """Gives the target's reaction. A reaction allows none."""
    umpire.act("raid.charge", f"{unit.does('charges')} {target.name}.", unit.side)
    unit.sheltered = False
    if is_reaction:
        return "fleeing" if target.fleeing else "other"
    return _react(umpire, game, target, unit)


def press_home(
    umpire: RaidUmpire, game: Game, unit: Unit, target: Unit, reaction: str, most: int, move: Length
) -> None:
    if not unit.figures or unit.fleeing or not target.figures:
        umpire.say("raid.charge", "The charge comes to nothing.", unit.side)
        return
    if unit.shambles(umpire.rules):
        umpire.say("raid.titles", f"It reaches {move}, with no die.", unit.side)
    else:
        umpire.rule(unit.side, unit.id, unit.does("charges"), movement.charge, move)
    if contact := tape.contact(umpire, unit, target, most, charging=True):
        fight(umpire, game, unit, target, contact, reaction, charge=True)
    else:
        umpire.say("raid.charge", f"{unit.does('falls')} short, advancing instead.", unit.side)


def attack(umpire: RaidUmpire, game: Game, unit: Unit, target: Unit, most: int) -> None:
    umpire.act(melee.RULE, f"{unit.does('attacks')} {target.name}.", unit.side)
    reaction = _react(umpire, game, target, None)
    if contact := tape.contact(umpire, unit, target, most, charging=False):
        fight(umpire, game, unit, target, contact, reaction)


def challenge(umpire: RaidUmpire, game: Game, hero: Unit, rival: Unit, most: int) -> None:
    rule = "raid.challenge"
    umpire.act(rule, f"{hero.name} challenges {rival.name}.", hero.side)
    replies = {"accept": "Accept", "refuse": "Refuse, and take a stun marker"}
    if (
        umpire.choose(rival.side, rival.id, f"{rival.name} is challenged", replies, rule)
        == "accept"
    ):
        fight(umpire, game, hero, rival, (1, 1), "attack", duel=True)
        return
    umpire.say(rule, f"{rival.name} refuses.", rival.side)
    harm.stun(umpire, game, rival)
    if rival.id in hero.foes:
        attack(umpire, game, hero, rival, most)


def _fighters(unit: Unit, in_contact: int, rules: RaidRules) -> melee.Fighters:
    return melee.Fighters(
        **harm.as_target(unit, rules),
        in_contact=in_contact,
        weapon=unit.item("melee", rules) or "hand-weapon",
        extra_dice=_extra_dice(unit, rules),
    )


def fight(
    umpire: RaidUmpire,
    game: Game,
    unit: Unit,
    target: Unit,
    contact: tuple[int, int],
    reaction: str,
    charge: bool = False,
    duel: bool = False,
) -> None:
    rules, prompt = umpire.rules, f"{unit.does('fights')} {target.name}"
    game.engage(unit, target)
    unit.sheltered = target.sheltered = False
    situation = melee.Melee(
        attacker=_fighters(unit, contact[0], rules),
        defender=_fighters(target, contact[1], rules),
        charge=charge,
        reaction=reaction,
    )
    form, roles = _melee_form(umpire, unit, target, reaction), {DEFENDER: target.side}
    blows = umpire.rule(unit.side, unit.id, prompt, melee.exchange, situation, form, roles=roles)
    sides = {
        ATTACKER: (unit, contact[0], blows.by_defender),
        DEFENDER: (target, contact[1], blows.by_attacker),
    }
    removed = {
        role: harm.suffer(umpire, game, each, taken, exposed, "raid.casualties")
        for role, (each, exposed, taken) in sides.items()
    }
    slain = [each for each in (unit, target) if not each.figures]
    if won := blows.winner:
        lost = DEFENDER if won == ATTACKER else ATTACKER
        (winner, pushers, _), (loser, facing, _) = sides[won], sides[lost]
        _follow_up(umpire, game, winner, loser, min(pushers - removed[won], facing - removed[lost]))
        if removed[lost] or duel:
            harm.test_nerve(umpire, game, loser, "lost the fight")
    for each in slain:
        harm.mourn(umpire, game, each)


def _melee_form(umpire: RaidUmpire, unit: Unit, target: Unit, reaction: str) -> Form[Exchange]:
    def read(facts: Mapping[str, Any]) -> Exchange:
        dealt, taken = _blows(facts["dealt"]), _blows(facts["taken"])
        winner = melee.winner_by(dealt.wounds - taken.wounds or dealt.hit - taken.hit)
        if winner is None and dealt.hit:
            hits = {ATTACKER: unit.name, DEFENDER: target.name, "equal": "Neither"}
            most = umpire.choose(unit.side, "hits", "Who had more hits?", hits, melee.RULE)
            winner = None if most == "equal" else most
        return Exchange(winner, dealt.wounds, taken.wounds, dealt.hit, taken.hit)

    fields = [pick("dealt", f"By {unit.name}", _BLOWS), pick("taken", f"By {target.name}", _BLOWS)]
    unready = umpire.rules.unready_modifier
    details = {
        "other": f"{target.does('hits')} at {unready}, for not reacting with Attack.",
        "fleeing": f"{target.does('is')} fleeing: no dice.",
    }
    return Form(fields, read, detail=details.get(reaction, ""))


def _follow_up(umpire: RaidUmpire, game: Game, winner: Unit, loser: Unit, pushes: int) -> None:
    """Each of the winner's figures that is still in contact may push, and the others move."""
    done: list[bool] = []
    while loser.id in winner.foes and not done:
        menu = Menu()
        menu.offer(Option("together", "Done: they are in contact"), done.append, True)
        menu.offer(Option("apart", "Done: they are apart"), game.engage, winner, loser, False)
        if pushes > 0:
            _offer_pushes(menu, umpire, game, winner, loser)
        prompt = f"{winner.name} won" + (", and may push" if pushes > 0 else "")
        detail = "Figures out of contact may move 5 cm. One in contact may push instead."
        menu.ask(umpire, winner.side, winner.id, prompt, "raid.push", detail=detail)
        pushes -= 1


def _offer_pushes(menu: Menu, umpire: RaidUmpire, game: Game, winner: Unit, loser: Unit) -> None:
    rules, group = umpire.rules, "Push a figure"

    def push(where: str) -> None:
        umpire.act(
            "raid.push", f"{winner.does('pushes')} a figure of {loser.name} {where}.", winner.side
        )

    def back() -> None:
        push("back")
        formation.push(umpire.reasons(winner.side), formation.Shove(), rules)

    def over_a_drop() -> None:
        push("over a drop")
        harm.fall(
            umpire, game, loser, tape.height(umpire, winner.side, loser.id, "How high is the drop?")
        )

    def into(friend: Unit) -> None:
        push(f"into contact with {friend.name}")
        game.engage(friend, loser)

    def into_fire(fire: str) -> None:
        push(f"into the burning {game.fires[fire].name}")
        game.stays.append(Stay(unit=loser.id, fire=fire, figures=1))
        game.settle(loser)

    menu.offer(Option("push", "Back", group, str(rules.push_distance)), back)
    menu.offer(Option("push:drop", "Over a drop", group), over_a_drop)
    for friend in game.living(winner.side):
        if friend is not winner and not friend.fleeing:
            menu.offer(Option(f"push:{friend.id}", f"Into {friend.name}", group), into, friend)
    for fire in game.burning():
        menu.offer(Option(f"push:{fire.id}", f"Into the {fire.name}", group), into_fire, fire.id)
