"""What the tracker offers for the phase as a whole, and the step that waits for a tap."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from warumpire.engine import Option, OrderList, public, track
from warumpire.games.dmz import unit_panels
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules.command import POINT, SIX
from warumpire.games.dmz.sequence import infantry, leading, phases
from warumpire.games.dmz.sequence.activation import EndThePhase
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder, NoAction
from warumpire.games.dmz.state import DmzSide
from warumpire.games.dmz.tracker import cards, secrets
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words, _, _n

RULE = "dmz.command-dice"


def wait_for_a_tap(play: DmzPlay) -> None:
    game = play.game
    side = game.sides[game.active]
    prompt, for_card = (
        _("{side}: your phase", side=game.names[side.id]),
        partial(cards.offers, play),
    )
    shown = partial(unit_panels.cards, game, lambda side: True, play.rules)
    offers, suggests = _offers(play, side), partial(cards.has_yet_to_act, game)
    deed = track(play, side.id, prompt, _dice(play, side), RULE, offers, for_card, shown, suggests)
    if isinstance(deed.actor, DmzUnit) and deed.actor.side == side.id:
        infantry.mark_activated(deed.actor)
    deed.carry_out(play)
    game.initiative = 0


def _dice(play: DmzPlay, side: DmzSide) -> Words:
    if faces := [face for face, n in sorted(side.dice.items()) for _each in range(n)]:
        return _("To spend: {faces:, }.", faces=faces)
    number = phases.hand_size(side, play.rules)
    return _n("Roll {n} command die.", "Roll {n} command dice.", number)


def _offers(play: DmzPlay, side: DmzSide) -> Iterator[OrderList]:
    orders: list[DmzOrder[DmzSide, Any]] = [EndThePhase(), EndPhaseAndTurn()]
    menu = DmzMenu(play).of(side, *orders, CountFives(), CountSixes())
    for command in secrets.leaders_in_command(play, side):
        menu.of(command, *public(leading.KeepUpBarrage()))
    yield OrderList(menu, side.id, suggested=True)
    yield OrderList(DmzMenu(play).of(side, RollCommandDice()), side.id, seldom=True)
    for each in play.game.sides.values():
        for offer in secrets.offers(play, each):  # what is no secret is only on the cards
            unseen = (deed for deed in offer.orders if not deed.is_public(play))
            yield offer._replace(orders=DmzMenu(play).add(*unseen))


class EndPhaseAndTurn(NoAction):
    def __init__(self) -> None:
        super().__init__("end-turn", _("End the turn"))

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return not play.game.turn_ends

    def carry_out(self, play: DmzPlay, side: DmzSide, target: None) -> None:
        play.game.turn_ends, play.game.stage = True, "phase-end"


class CountFives(DmzOrder[DmzSide, int]):
    """Of the command dice, the books need only the 5s and the 6s."""

    id, group, result, is_public = "fives", _("5s"), POINT, True
    told = _n("{side}: {n} five on the command dice.", "{side}: {n} fives on the command dice.")

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return self.result not in play.game.noted

    def targets(self, play: DmzPlay, side: DmzSide) -> range:
        return range(1, phases.hand_size(side, play.rules) + 1)

    def option(self, play: DmzPlay, side: DmzSide, number: int) -> Option:
        return Option(f"{self.id}:{number}", str(number), self.group)

    def carry_out(self, play: DmzPlay, side: DmzSide, number: int) -> None:
        play.game.noted.append(self.result)
        play.act(RULE, self.told.given(side=play.game.names[side.id], n=number), side.id)
        rolled = phases.counted(play, {self.result: number}, quiet=self.result != SIX)
        phases.take_fives_and_sixes(play, side, rolled)


class CountSixes(CountFives):
    id, group, result = "sixes", _("6s"), SIX
    told = _n("{side}: {n} six on the command dice.", "{side}: {n} sixes on the command dice.")

    def legal(self, play: DmzPlay, side: DmzSide, number: int) -> bool:
        rules = play.rules
        return number >= min(rules.sixes_to_play_again, rules.sixes_to_end_turn)


class RollCommandDice(DmzOrder[DmzSide]):
    id, label, is_public = "roll", _("Roll for us"), True

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return not play.game.noted

    def carry_out(self, play: DmzPlay, side: DmzSide, target: None) -> None:
        play.game.noted = [POINT, SIX]
        phases.roll_command_dice(play, side)
