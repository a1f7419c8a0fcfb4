"""The orders table: each order that a unit can be given, and when it can."""

from collections.abc import Iterable
from typing import Any

from warumpire.engine import Deed, Option, Preview
from warumpire.engine.sequence.orders import candidates
from warumpire.games.raid import hooks
from warumpire.games.raid.ground import Marchers, RaidPlay, Thing, Use
from warumpire.games.raid.sequence import (
    fighting,
    fires,
    harm,
    interacting,
    moving,
    previews,
    shots,
)
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.state import Activation, Group, RaidUnit
from warumpire.messages import _, _n


def may_be_given(play: RaidPlay, active: Activation, group: Group, order: RaidOrder[Any]) -> bool:
    unit = group.unit
    if order.cost > active.orders or hooks.ORDER_BARRED(play, unit, order):
        return False
    if unit.fleeing:
        return order.is_open_when_fleeing
    if order.engaged == "only" and not unit.foes:
        return False
    if order.engaged == "never" and unit.foes and not _are_free(play, group):
        return False
    return not (order.kind == "combat" and unit.id in active.fought)


def _are_free(play: RaidPlay, group: Group) -> bool:
    return not group.is_whole and play.ground.free_figures(group).size == group.size


def obey(play: RaidPlay, active: Activation, deed: Deed) -> None:
    """A unit takes at most one combat action, so that is noted."""
    if is_combat(deed):
        active.fought.append(deed.actor.unit.id)
    deed.carry_out(play)


class RaidMove(RaidOrder):
    id, is_on_the_move = "move", True

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        moving.move(play, group, self.facts)


class RaidRun(RaidOrder):
    id, is_on_the_move = "run", True

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return not group.unit.shambles(play.rules)

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        moving.run(play, group, self.facts)


class Regroup(RaidOrder):
    id, is_open_when_fleeing = "regroup", True

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return group.unit.stun > 0 or group.unit.fleeing

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        unit = group.unit
        unit.stun = 0
        text = _n(
            "{unit} regroups. Remove any stun markers.", "{unit} regroup. Remove any stun markers."
        )
        play.act("raid.regroup", unit.does(text), unit.side)
        rallying = _n("{unit} tries to rally", "{unit} try to rally")
        if unit.fleeing and harm.passes_honour(play, unit, rallying):
            unit.fleeing = False


class Attack(RaidOrder[RaidUnit]):
    id, is_on_the_move = "attack", True

    def targets(self, play: RaidPlay, group: Group) -> list[RaidUnit]:
        return play.game.foes_of(group.unit)

    def preview(self, play: RaidPlay, group: Group, foe: RaidUnit) -> Preview:
        return previews.fight(play, group, foe, charge=False)

    def carry_out(self, play: RaidPlay, group: Group, foe: RaidUnit) -> None:
        fighting.attack(play, Marchers(group, self.facts), foe, self.escort)


class Charge(RaidOrder[RaidUnit]):
    id, is_on_the_move = "charge", True

    def targets(self, play: RaidPlay, group: Group) -> list[RaidUnit]:
        return play.game.enemies_of(group.unit)

    def legal(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> bool:
        return play.ground.can_charge(group, enemy, group.unit.charge_range(play.rules))

    def preview(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> Preview:
        return previews.fight(play, group, enemy, charge=True)

    def carry_out(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> None:
        if not fighting.charge(play, Marchers(group, self.facts), enemy, self.escort):
            _move_alone(play, self.escort)


def _move_alone(play: RaidPlay, escort: Marchers | None) -> None:
    """The other group's order has come to nothing."""
    if escort and escort.group.size and not escort.group.unit.fleeing:
        moving.move(play, *escort)


class Disengage(RaidOrder):
    id, is_on_the_move = "disengage", True

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return not group.unit.shambles(play.rules)

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        unit, text = group.unit, _n("{unit} tries to disengage.", "{unit} try to disengage.")
        play.act("raid.disengage", unit.does(text), unit.side)
        if not harm.passes_honour(play, unit, _n("{unit} breaks off", "{unit} break off")):
            harm.stun(play, unit)
            _move_alone(play, self.escort)
        elif self.escort or group.is_whole:
            play.game.disengage(unit)
            moving.move(play, unit.whole, self.facts or (self.escort.way if self.escort else {}))
        elif group.size:
            play.ground.break_off(group)
            moving.move(play, group, self.facts)


class Challenge(RaidOrder[RaidUnit]):
    id = "challenge"

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return group.unit.is_a("hero", play.rules)

    def targets(self, play: RaidPlay, group: Group) -> list[RaidUnit]:
        return [foe for foe in play.game.foes_of(group.unit) if foe.is_a("hero", play.rules)]

    def carry_out(self, play: RaidPlay, group: Group, rival: RaidUnit) -> None:
        fighting.challenge(play, group, rival)


class Shoot(RaidOrder[RaidUnit]):
    id = "shoot"

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return bool(group.unit.ready_weapon(play.rules))

    def able(self, group: Group) -> Group:
        return group._replace(most=min(group.most, group.unit.loaded))

    def targets(self, play: RaidPlay, group: Group) -> list[RaidUnit]:
        return [enemy for enemy in play.game.enemies_of(group.unit) if not enemy.foes]

    def legal(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> bool:
        return play.ground.can_shoot(group, enemy, group.unit.ready_weapon(play.rules))

    def preview(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> Preview:
        return previews.shot(play, group, enemy)

    def carry_out(self, play: RaidPlay, group: Group, enemy: RaidUnit) -> None:
        shots.shoot(play, group, enemy)


class Strengthen(RaidOrder[RaidUnit]):
    id = "strengthen"

    def targets(self, play: RaidPlay, group: Group) -> list[RaidUnit]:
        return [friend for friend in play.game.friends_of(group.unit) if not friend.strengthened]

    def legal(self, play: RaidPlay, group: Group, friend: RaidUnit) -> bool:
        return play.ground.within(group, friend, play.rules.strengthen_range)

    def carry_out(self, play: RaidPlay, group: Group, friend: RaidUnit) -> None:
        friend.strengthened = True
        text = _n(
            "{unit} strengthens {friend}, within {reach}.",
            "{unit} strengthen {friend}, within {reach}.",
        )
        told = group.unit.does(text, friend=friend.name, reach=play.rules.strengthen_range)
        play.act("raid.strengthen", told, friend.side)


class Reload(RaidOrder):
    id = "reload"

    def allowed(self, play: RaidPlay, group: Group) -> bool:
        return group.unit.unloaded

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        unit = group.unit
        text = unit.does(_n("{unit} reloads.", "{unit} reload."))
        if not group.is_whole:
            text = _n("{n} figure of {unit} reloads.", "{n} figures of {unit} reload.")
            text = text.given(n=min(group.size, unit.figures - unit.loaded), unit=unit.name)
        unit.set_loaded(unit.loaded + group.size)
        play.act("raid.equipment", text, unit.side)


class Shelter(RaidOrder):
    id = "shelter"

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        unit = group.unit
        if 2 * group.size >= unit.figures:
            unit.sheltered, text = True, _n("{unit} takes shelter.", "{unit} take shelter.")
        else:
            text = _("Too few of {unit} take shelter for it to count.")
        play.act("raid.shelter", unit.does(text), unit.side)


class Interact(RaidOrder[Thing]):
    id = "interact"

    def targets(self, play: RaidPlay, group: Group) -> list[Thing]:
        return play.ground.things(group)

    def option(self, play: RaidPlay, group: Group, thing: Thing) -> Option:
        return Option(f"{self.id}:{thing.id}", thing.label, self.label, on=thing.on)

    def carry_out(self, play: RaidPlay, group: Group, thing: Thing) -> None:
        if thing.use is Use.IGNITE:
            fires.ignite(play, group, thing)
        else:
            interacting.interact(play, group, thing)


class HouseOrder(RaidOrder):
    """A row that the players have added to the table. What it does is left to them."""

    def carry_out(self, play: RaidPlay, group: Group, target: None) -> None:
        text = _("{unit}: {order}, by your own rules.", unit=group.unit.name, order=self.label)
        play.act("", text, group.unit.side)


ESCORTED = Attack, Charge, Disengage
"""Under two orders at once, a Move is made at the same time as any of these."""
_MOVEMENT = RaidMove, RaidRun, Regroup
_COMBAT = Attack, Charge, Disengage, Challenge, Shoot
_DECLARED = {
    each.id: each for each in (*_MOVEMENT, *_COMBAT, Strengthen, Reload, Shelter, Interact)
}


def every_order(play: RaidPlay) -> list[RaidOrder[Any]]:
    """Those of the table, and then any others that supplements bring."""
    added = {order.id: order for order in hooks.ORDERS(play)}
    listed = [
        (added.pop(id, None) or _DECLARED.get(id, HouseOrder)()).as_in(row)
        for id, row in play.rules.orders.items()
    ]
    return [*listed, *added.values()]


def open_to(
    play: RaidPlay, active: Activation, group: Group, among: Iterable[RaidOrder[Any]]
) -> list[Deed]:
    return [deed for deed in unmeasured(play, active, group, among) if deed.is_legal(play)]


def unmeasured(
    play: RaidPlay, active: Activation, group: Group, among: Iterable[RaidOrder[Any]]
) -> list[Deed]:
    """Plain orders come before aimed ones, and of each the combat orders first."""
    given = [each for each in among if may_be_given(play, active, group, each)]
    found = candidates(play, group, given) if group.size else ()
    return sorted(found, key=lambda deed: (deed.target is not None, not is_combat(deed)))


def is_combat(deed: Deed) -> bool:
    return isinstance(deed.order, RaidOrder) and deed.order.kind == "combat"
