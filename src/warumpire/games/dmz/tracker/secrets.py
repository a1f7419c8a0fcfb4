"""In the tracker, all that a side could spring on its enemy now."""

from collections.abc import Iterator

from warumpire.engine import OrderList
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay, Troops
from warumpire.games.dmz.sequence.ambush import SpringAmbush
from warumpire.games.dmz.sequence.infantry import Entrench
from warumpire.games.dmz.sequence.leading import CallBarrage, InCommand
from warumpire.games.dmz.sequence.orders import DmzMenu
from warumpire.games.dmz.state import DmzSide
from warumpire.games.dmz.troops import TABLE, Team, Vehicle


def offers(play: DmzPlay, side: DmzSide) -> Iterator[OrderList]:
    game, menu = play.game, DmzMenu(play)
    if side.id == game.active:
        for command in leaders_in_command(play, side):
            menu.of(command, *hooks.LEADER_ORDERS(play), CallBarrage())
        for team in game.teams_of(side.id, TABLE):
            menu.add(*on_arrival(play, team))
    else:
        menu.of(side, *hooks.INTERRUPTS(play))
        yield from (against(play, enemy) for enemy in game.on_table(game.active))
    yield OrderList(menu.of(side, *hooks.TRACKED_ORDERS(play)), side.id, key=side.id)


def aimed_at(play: DmzPlay, unit: Troops) -> Iterator[OrderList]:
    for side in play.game.sides.values():
        every = DmzMenu(play).of(side, *hooks.TRACKED_ORDERS(play))
        at_it = (deed for deed in every if getattr(deed.target, "id", "") == unit.id)
        yield OrderList(DmzMenu(play).add(*at_it), side.id, key=side.id)


def leaders_in_command(play: DmzPlay, side: DmzSide) -> list[InCommand]:
    leaders = play.game.leaders_of(side.id, TABLE)
    return [InCommand(play, e) for e in leaders if not (e.out or e.broken or e.is_medic)]


def on_arrival(play: DmzPlay, team: Team) -> DmzMenu:
    menu = DmzMenu(play)
    return menu.of(team, Entrench(), *hooks.ARRIVAL_ORDERS(play)) if team.arrived else menu


def against(play: DmzPlay, enemy: Troops) -> OrderList:
    """A unit counts as deploying for the whole of the phase in which it came on."""
    game, menu = play.game, DmzMenu(play)
    side = game.sides[game.enemy(enemy.side)]
    is_new = enemy.entering if isinstance(enemy, Vehicle) else any(t.arrived for t in enemy.teams)
    if enemy.side == game.active:
        seen = hooks.Sighting(side, enemy, deploying=is_new, moving=not is_new)
        menu.of(seen, *hooks.REACTIONS(play), SpringAmbush())
    return OrderList(menu, side.id, key=enemy.id)
