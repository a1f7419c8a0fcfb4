"""Moves and runs, and the Opportunity Charge that may follow one."""

from warumpire.engine import Option, Order, Orders, measure
from warumpire.games.raid import hooks
from warumpire.games.raid.ground import Marchers, RaidPlay, Way
from warumpire.games.raid.rules import movement
from warumpire.games.raid.sequence import fighting, interacting, move_hazards, reactions
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.lengths import Length, cm
from warumpire.messages import _, _n, full_stop

OPPORTUNITY = "raid.opportunity-charge"


def move(play: RaidPlay, group: Group, way: Way) -> None:
    unit, reach = group.unit, group.unit.move(play.rules)
    text = _n("{unit} moves up to {reach}.", "{unit} move up to {reach}.")
    if unit.figures > 1 and not play.game.on_screen:
        text = _("{unit} move up to {reach}, keeping {cohesion} cohesion and a {spread} spread.")
        text = text.given(cohesion=unit.cohesion(play.rules), spread=play.rules.unit_spread)
    play.act("raid.move", unit.does(text, reach=reach), unit.side)
    _go(play, group, way, reach, "raid.move")


def run(play: RaidPlay, group: Group, way: Way) -> None:
    unit, move = group.unit, group.unit.move(play.rules)
    prompt = unit.does(_n("{unit} runs", "{unit} run"))
    play.act("raid.run", full_stop(prompt), unit.side)
    group.leave_shelter()
    rolled = play.rule(unit.side, unit.id, prompt, movement.run, move)
    _go(play, group, way, cm(rolled.cm) if rolled else move * 2, "raid.run")


def _go(play: RaidPlay, group: Group, way: Way, reach: Length, rule: str) -> None:
    unit, ground = group.unit, play.ground
    group.leave_shelter()
    move_hazards.face_declared(play, Marchers(group, way), reach)
    move_hazards.face(play, ground.march(group, reach, rule))
    interacting.arrive(play, unit)
    if unit.figures:
        hooks.MOVED(play, unit)
    is_watched = not play.game.tracked or play.game.solo is not None
    if unit.figures and not unit.fleeing and is_watched:
        _expose(play, unit)


def _expose(play: RaidPlay, mover: RaidUnit) -> None:
    """The enemy may claim an Opportunity Charge. He is asked if play would not wait for him."""
    side, menu, key = play.game.enemy(mover.side), Orders(play), "opportunity/wait"
    for enemy in play.game.enemies_of(mover):
        menu.of(enemy, OpportunityCharge(mover))
    if menu and (play.game.by_post or play.waits_for(side, key)):
        prompt = _("Charge {enemy}?", enemy=mover.name)
        menu.of(mover, LetItPass()).pick(side, key, prompt, OPPORTUNITY).carry_out(play)
    elif deed := menu.claimed(side, "opportunity"):
        deed.carry_out(play)


class LetItPass(Order[RaidPlay, RaidUnit]):
    id, label = "pass", _("Let it pass")


class OpportunityCharge(Order[RaidPlay, RaidUnit, RaidUnit]):
    """A reaction to an enemy who has just ended a move within the unit's own Move."""

    id = "charge"

    def __init__(self, mover: RaidUnit) -> None:
        self.mover = mover

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return reactions.can_react(play.game, unit) and not unit.foes

    def targets(self, play: RaidPlay, unit: RaidUnit) -> list[RaidUnit]:
        return [self.mover]

    def legal(self, play: RaidPlay, unit: RaidUnit, enemy: RaidUnit) -> bool:
        return play.ground.can_charge(unit.whole, enemy, unit.move(play.rules))

    def option(self, play: RaidPlay, unit: RaidUnit, enemy: RaidUnit) -> Option:
        text = _("{unit} at {target}, within {reach}")
        label = unit.does(text, target=enemy.name, reach=unit.move(play.rules))
        return Option(f"charge:{unit.id}:{enemy.id}", label, _("Opportunity Charge"), actor=unit.id)

    def carry_out(self, play: RaidPlay, unit: RaidUnit, enemy: RaidUnit) -> None:
        reactions.pay(play, unit, _("an Opportunity Charge"))
        way: Way = {}
        if hazards := play.ground.hazards():
            prompt = unit.does(_("Is anything in the way of {unit}?"))
            way = measure(play, unit.side, unit.id, prompt, OPPORTUNITY, *hazards)
        fighting.charge(play, Marchers(unit.whole, way), enemy, is_reaction=True)
