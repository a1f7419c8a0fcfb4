"""Spending a Chain of Command die, on anything but breaking in."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from warumpire.engine import Option, public
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import JUMP_OFF, DmzPlay
from warumpire.games.dmz.sequence.orders import Aim, DmzMenu, DmzOrder
from warumpire.games.dmz.state import DmzSide
from warumpire.games.dmz.troops import TABLE
from warumpire.messages import Message, Words, _

CHAIN_DIE = _("Chain of Command die")
SPENT_ON_AMBUSH = _("{side}: a Chain of Command die is spent on an ambush.")
SPENT_TO_INTERRUPT = _("{side}: a Chain of Command die is spent to interrupt.")


def chain_die_orders(play: DmzPlay) -> list[DmzOrder[DmzSide, Any]]:
    own: list[DmzOrder[DmzSide, Any]] = public(EndTheTurn(), Relocate())
    return [*own, *hooks.CHAIN_DIE_ORDERS(play)]


def chain_die_is_claimed(play: DmzPlay, side: str, brief: bool = False) -> bool:
    menu = DmzMenu(play).of(play.game.sides[side], *chain_die_orders(play))
    return menu.leave_open(side, "chain-die", brief)


def spend_chain_die(play: DmzPlay, side: DmzSide, told: Message) -> None:
    side.chain_dice -= 1
    play.act("dmz.chain-dice", told.given(side=play.game.names[side.id]), side.id)


class ChainDieOrder(DmzOrder[DmzSide, Aim]):
    group = CHAIN_DIE
    told: Message
    """What the log says of the die. It is given the `side`."""

    def affordable(self, play: DmzPlay, side: DmzSide) -> bool:
        return side.chain_dice > 0

    def pay(self, play: DmzPlay, side: DmzSide, target: Aim) -> None:
        spend_chain_die(play, side, self.told)


class EndTheTurn(ChainDieOrder):
    id, label = "end-turn", _("End the turn after this phase")
    told = _("{side}: a Chain of Command die is spent to end the turn after this phase.")

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return not play.game.turn_ends

    def carry_out(self, play: DmzPlay, side: DmzSide, _: None) -> None:
        play.game.turn_ends = True


class Movable(NamedTuple):
    id: str
    name: Words


class Relocate(DmzOrder[DmzSide, Movable]):
    """A jump-off point or a sniper, in a side's own phase. The die is kept if nothing is moved."""

    id = "relocate"

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return side.chain_dice > 0 and side.id == play.game.active

    def targets(self, play: DmzPlay, side: DmzSide) -> Iterator[Movable]:
        if side.jump_offs > side.captured:
            yield Movable(JUMP_OFF, _("a jump-off point"))
        for team in play.game.teams_of(side.id, TABLE):
            if team.support == "sniper":
                yield Movable(team.id, team.name)

    def option(self, play: DmzPlay, side: DmzSide, moved: Movable) -> Option:
        return Option(f"{self.id}:{moved.id}", _("Move {what}", what=moved.name), CHAIN_DIE)

    def carry_out(self, play: DmzPlay, side: DmzSide, moved: Movable) -> None:
        if play.ground.relocate(side.id, moved.id):
            told = _("{side}: a Chain of Command die is spent to move {what} up to {far}.")
            spend_chain_die(play, side, told.given(what=moved.name, far=play.rules.relocation))
