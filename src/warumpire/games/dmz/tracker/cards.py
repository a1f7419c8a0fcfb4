"""What the tracker offers for a tap on a team, a leader, a vehicle, a support or a side."""

from collections.abc import Iterator
from typing import Any

from warumpire.engine import Card, Deed, OrderList, public
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import arms, launcher
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.sequence import (
    caches,
    chain_dice,
    driving,
    firing,
    infantry,
    leading,
    moving,
    screening,
    tasks,
)
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder
from warumpire.games.dmz.state import DmzSide, DmzState, Support
from warumpire.games.dmz.tracker import orders, secrets
from warumpire.games.dmz.troops import (
    ABOARD,
    RESERVE,
    TABLE,
    DmzUnit,
    Element,
    Leader,
    Team,
    Vehicle,
)
from warumpire.messages import _


def offers(play: DmzPlay, card: str) -> Iterator[OrderList]:
    game = play.game
    piece = game.teams.get(card) or game.leaders.get(card) or game.vehicles.get(card)
    if side := game.sides.get(card):
        yield from _side(play, side)
    elif support := game.supports.get(card):
        yield from _support(play, support)
    elif piece and piece.place == RESERVE:
        is_its_phase = piece.side == game.active
        yield OrderList(_menu(play, piece, orders.Deploy()), piece.side, suggested=is_its_phase)
    elif isinstance(piece, Team) and piece.place == ABOARD:
        yield OrderList(_menu(play, piece, orders.Dismount()), piece.side)
    elif isinstance(piece, Team) and piece.place == TABLE:
        yield from _team(play, piece)
    elif isinstance(piece, Leader) and piece.place == TABLE:
        yield from _leader(play, piece)
    elif isinstance(piece, Vehicle) and piece.place == TABLE:
        yield from _vehicle(play, piece)


def has_yet_to_act(game: DmzState, card: Card) -> bool:
    piece = card.holder
    if not isinstance(piece, Element) or piece.side != game.active:
        return False
    return piece.place == RESERVE or (isinstance(piece, Team) and not piece.activated)


def _menu(play: DmzPlay, actor: object, *offered: DmzOrder[Any, Any]) -> DmzMenu:
    return DmzMenu(play).of(actor, *public(*offered))


def _team(play: DmzPlay, team: Team) -> Iterator[OrderList]:
    side, unit = team.side, play.game.around(team)
    yield OrderList(_menu(play, team, orders.TakeHits()), side, fields=orders.TakeHits.fields())
    yield OrderList(_menu(play, team, orders.LoseShock()), side)
    if not unit.broken:
        is_next = side == play.game.active and unit.ready
        fire = _menu(play, unit, infantry.OpenFire(play, unit))
        yield OrderList(fire, side, heading=_("{unit} fires at", unit=unit.name), suggested=is_next)
        yield OrderList(secrets.on_arrival(play, team), side)
        yield OrderList(_menu(play, unit, caches.SearchSite(), tasks.DoTask()), side)
        yield from _seldom(play, team, unit)
    yield secrets.against(play, unit)
    yield from secrets.aimed_at(play, unit)


def _seldom(play: DmzPlay, team: Team, unit: DmzUnit) -> Iterator[OrderList]:
    rules, side, alone = play.rules, team.side, play.game.unit(team)
    menu = _menu(play, unit, infantry.CloseAssault(), infantry.Advance(), screening.FireSmoke())
    yield OrderList(menu.of(unit, *hooks.INFANTRY_ORDERS(play)), side, seldom=True)
    if unit.teams[1:]:
        heading = _("{unit} alone fires at", unit=team.name)
        yield OrderList(
            _menu(play, alone, infantry.OpenFire(play, alone)), side, "alone", heading, True
        )
    for id in (rules.grenade, *(e for e in arms(team, rules)[0] if rules.weapons[e].needs_order)):
        heading = _("{weapon} at", weapon=rules.weapons[id].name)
        shots = _menu(play, team, firing.FireWith(launcher(team, id, rules)))
        yield OrderList(shots, side, id, heading, seldom=True)
    ends = moving.TakeAPoint(), moving.RetakeAPoint(), moving.OccupyTrench(), moving.GetAboard()
    leaves = [moving.LeaveTheTable()] * moving.may_withdraw(play, unit)
    yield OrderList(
        _menu(play, unit, *ends, *leaves), side, "ends", _("It ends its move"), seldom=True
    )


def _leader(play: DmzPlay, leader: Leader) -> Iterator[OrderList]:
    side = leader.side
    if not leader.team:
        yield OrderList(
            _menu(play, leader, orders.TakeHits()), side, fields=orders.TakeHits.fields()
        )
        yield secrets.against(play, DmzUnit.alone(leader))
    if side == play.game.active and not leader.out:
        its_own = leading.CommandUnit, leading.LeaderRuns
        his = [e for e in leading.leader_orders(play, leader) if not isinstance(e, its_own)]
        yield OrderList(DmzMenu(play).of(leading.InCommand(play, leader), *his), side)


def _vehicle(play: DmzPlay, vehicle: Vehicle) -> Iterator[OrderList]:
    side, damage = vehicle.side, orders.TakeDamage(play, vehicle)
    yield OrderList(_menu(play, vehicle, damage), side, fields=damage.form.fields)
    menu = _menu(play, vehicle, orders.LoseShock(), driving.FireGun())
    yield OrderList(menu.of(vehicle, *hooks.VEHICLE_ORDERS(play)), side)
    yield secrets.against(play, vehicle)


def _support(play: DmzPlay, support: Support) -> Iterator[OrderList]:
    """Like supports are used in order, so a tap on any of them will do."""

    def uses_it(deed: Deed) -> bool:
        used = isinstance(deed.order, DmzOrder) and deed.order.support_used(play, deed.target)
        return isinstance(used, Support) and used.role == support.role

    for offer in secrets.offers(play, play.game.sides[support.side]):
        yield offer._replace(orders=DmzMenu(play).add(*filter(uses_it, offer.orders)))


def _side(play: DmzPlay, side: DmzSide) -> Iterator[OrderList]:
    uses = orders.SpendOnAnInterrupt(), *chain_dice.chain_die_orders(play)
    yield OrderList(DmzMenu(play).of(side, *uses), side.id)
    yield OrderList(_menu(play, side, orders.TestMorale()), side.id, seldom=True)
