"""What infantry does when it is activated, or has just deployed."""

from functools import partial
from typing import Any

from warumpire.engine import Option, Preview, public
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import small_arms
from warumpire.games.dmz.ground import FIRING, NORMAL, DmzPlay, Pace, Troops
from warumpire.games.dmz.rules import close_combat
from warumpire.games.dmz.sequence import assault, caches, doors, firing, moving, screening, tasks
from warumpire.games.dmz.sequence.breaking_in import expose
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder, NoAction
from warumpire.games.dmz.sequence.wrecks import unload
from warumpire.games.dmz.state import DmzState, Support
from warumpire.games.dmz.troops import ABOARD, TABLE, DmzUnit, Team
from warumpire.messages import Words, _

RULE, HOLD = "dmz.activation", "hold"


def activate_infantry(play: DmzPlay, unit: DmzUnit) -> None:
    mark_activated(unit)
    if unit.teams[0].place == ABOARD:
        dismount(play, unit)
    elif isinstance(_act(play, unit, doors.WorkDoor()), doors.WorkDoor):
        _act(play, unit)


def _act(play: DmzPlay, unit: DmzUnit, *first: DmzOrder[DmzUnit, Any]) -> object:
    """Gives the order that it has carried out."""
    menu = DmzMenu(play).of(unit, *public(OpenFire(play, unit), Advance(), CloseAssault()))
    menu.of(unit, *public(caches.SearchSite(), tasks.DoTask(), *first, screening.FireSmoke()))
    added = list(hooks.INFANTRY_ORDERS(play))
    menu.of(unit, *added, StayPut(HOLD, _("Do nothing")))
    free = moving.may_move(play.game, unit)
    stuck = _("It is pinned.") if unit.pinned else _("It may not move in this phase.")
    detail = play.ground.going_to_mind(unit) if free else stuck
    fields = [moving.SOMEWHERE] if free and not play.game.on_screen else []
    secret = not all(order.is_public for order in added)
    if secret or play.game.on_screen or menu.options[1:]:
        deed = menu.pick(
            unit.side, unit.id, unit.name, RULE, detail=detail, fields=fields, secret=secret
        )
    else:
        [deed] = menu
    deed.carry_out(play)
    return deed.order


def after_deploying(play: DmzPlay, unit: DmzUnit, led: bool) -> None:
    """Troops may dig in, and fire, but not move. The question comes whatever they own.

    If they came with their activated leader and hold fire, he may still give them an order.
    """
    mark_activated(unit)
    held_fire = False
    while (able := _able(play.game, unit)).teams:
        unit, menu = able, DmzMenu(play)
        menu.of(unit, *public(OpenFire(play, unit)), *public(screening.FireSmoke()))
        for team in unit.teams:
            menu.of(team, Entrench(), *hooks.ARRIVAL_ORDERS(play))
        menu.of(unit, NoAction(HOLD, _("Hold fire")))
        prompt = _("{unit} has deployed", unit=unit.name)
        deed = menu.pick(unit.side, unit.id, prompt, "dmz.deploy", secret=True)
        deed.carry_out(play)
        held_fire = deed.order.id == HOLD
        if not isinstance(deed.actor, Team):
            break
    for team in unit.teams:
        team.arrived, team.activated = True, not (led and held_fire)


def mark_activated(unit: DmzUnit) -> None:
    for team in unit.teams:
        team.activated, team.overwatch, team.covering = True, False, False


def dismount(play: DmzPlay, unit: DmzUnit) -> None:
    play.act("dmz.vehicles", _("{unit} dismounts.", unit=unit.name), unit.side)
    for vehicle in play.game.vehicles_of(unit.side, TABLE):
        if vehicle.riders == unit.teams[0].squad:
            unload(play, vehicle, in_order=True)
    play.game.put(unit, TABLE)
    play.ground.tidy()
    expose(play, unit)
    moving.take_points(play, unit)


def _able(game: DmzState, unit: DmzUnit) -> DmzUnit:
    able = [team for team in unit.teams if team.place == TABLE and not team.broken]
    return game.unit(*able) if able else unit.only(())


class OpenFire(firing.FireVolley):
    def carry_out(self, play: DmzPlay, unit: DmzUnit, target: Troops) -> None:
        firing.volley(play, unit, target)
        expose(play, unit)


class Advance(moving.AtAPace):
    """Half fire comes after the move, unless the unit fires first."""

    paces = moving.PACES

    def carry_out(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> None:
        has_fired = pace is FIRING and _fires_first(play, unit)
        if has_fired and not (unit := _able(play.game, unit)).teams:
            return
        if moving.may_move(play.game, unit):
            may_leave = moving.set_off(play, unit, pace, on_the_way=partial(expose, play, unit))
            moving.arrive(play, unit, self.facts.get(moving.SOMEWHERE.name, False), may_leave)
        if pace is FIRING and not has_fired and (unit := _able(play.game, unit)).teams:
            firing.fire_at_will(play, small_arms(unit, play.rules, moving=True))
            expose(play, unit)


def _fires_first(play: DmzPlay, unit: DmzUnit) -> bool:
    """At a real table the order makes no odds to the books, so it is not asked."""
    half_fire = firing.FireWith(small_arms(unit, play.rules, moving=True))
    if not (play.game.on_screen and (menu := DmzMenu(play).of(unit, half_fire))):
        return False
    menu.of(unit, NoAction("after", _("Move first")))
    deed = menu.pick(unit.side, f"{unit.id}/first", _("Fire before it moves?"), moving.RULE)
    if deed.order is half_fire:
        deed.carry_out(play)
        expose(play, unit)
    return deed.order is half_fire


class CloseAssault(DmzOrder[DmzUnit, DmzUnit]):
    id, label = "assault", _("Assault")

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        return moving.may_move(play.game, unit)

    def targets(self, play: DmzPlay, unit: DmzUnit) -> list[DmzUnit]:
        return play.game.infantry(play.game.enemy(unit.side))

    def legal(self, play: DmzPlay, unit: DmzUnit, enemy: DmzUnit) -> bool:
        return play.ground.can_assault(unit, enemy)

    def preview(self, play: DmzPlay, unit: DmzUnit, enemy: DmzUnit) -> Preview:
        return assault.prospect(play, unit, enemy, NORMAL)

    def carry_out(self, play: DmzPlay, unit: DmzUnit, enemy: DmzUnit) -> None:
        menu = DmzMenu(play).of(unit, GoIn(enemy))
        if menu:
            menu.pick(unit.side, unit.id, _("How fast?"), moving.RULE).carry_out(play)


class GoIn(moving.AtAPace):
    """The move of an assault, and the close combat if it gets there."""

    id = "go-in"

    def __init__(self, enemy: DmzUnit) -> None:
        self.enemy = enemy

    def option(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> Option:
        return Option(pace.id, _("{pace} ({n}D6)", pace=pace.label, n=pace.dice), on=self.enemy.id)

    def preview(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> Preview:
        return assault.prospect(play, unit, self.enemy, pace)

    def carry_out(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> None:
        game, enemy = play.game, self.enemy
        moving.set_off(play, unit, pace, enemy, partial(expose, play, unit, assaulting=True))
        attackers = _able(game, unit)
        defenders = next((each for each in game.infantry(enemy.side) if each.id == enemy.id), None)
        if not attackers.teams or defenders is None or not moving.may_move(game, attackers):
            play.say(close_combat.RULE, _("The assault does not go in."), unit.side)
        elif met := play.ground.closes_with(attackers, defenders):
            assault.fight(play, attackers, met, pace.dice)
            expose(play, unit)
        else:
            play.say(close_combat.RULE, _("{unit} falls short.", unit=unit.name), unit.side)
        moving.arrive(play, unit, somewhere=False, may_leave=False)


class StayPut(NoAction):
    def carry_out(self, play: DmzPlay, unit: DmzUnit, target: None) -> None:
        play.act(RULE, _("{unit} stays put.", unit=unit.name), unit.side)


class Entrench(DmzOrder[Team, Support]):
    """Entrenchments are used in order, so that one's number tells nothing of another."""

    id = "dig"
    hint: Words = ""

    def allowed(self, play: DmzPlay, team: Team) -> bool:
        return all(support.holder != team.id for support in play.game.supports.values())

    def targets(self, play: DmzPlay, team: Team) -> list[Support]:
        return play.game.unspent(team.side, "entrenchment")[:1]

    def option(self, play: DmzPlay, team: Team, trench: Support) -> Option:
        return Option(f"{self.id}:{team.id}", team.name, _("Entrench"), self.hint)

    def carry_out(self, play: DmzPlay, team: Team, trench: Support) -> None:
        trench.used, trench.hidden, trench.holder, team.cover = True, False, team.id, "hard"
        play.reveal()
        text = _("{team} is in {trench}, which is hard cover.", team=team.name, trench=trench.name)
        play.say("dmz.supports", text, team.side)
        play.ground.dig_in(team, trench)
