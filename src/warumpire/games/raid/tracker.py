"""The tracker: an Activation Phase at a real table, with no sequence enforced."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from warumpire.engine import (
    Card,
    Deed,
    Option,
    Order,
    OrderList,
    Orders,
    deeds,
    pick,
    public,
    track,
)
from warumpire.games.raid import hooks, night, unit_panels
from warumpire.games.raid.ground import Fall, RaidPlay
from warumpire.games.raid.sequence import (
    activation,
    command_cards,
    harm,
    move_hazards,
    moving,
    orders,
)
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.state import Activation, RaidSide, RaidUnit
from warumpire.games.raid.table.pushing import height
from warumpire.messages import _, _n, joined

RULE = "raid.activation"
CARDS = _("Command cards")
_WOUNDS = {"hit": _("Only a hit")} | {id: id for id in harm.BLOWS if id.isdigit()}
_TAKE_TURNS = _(
    "Take turns with the computer, a unit each. If yours stops within an enemy's Move, tap it and "
    "then Move."
)


def wait_for_a_tap(play: RaidPlay) -> None:
    game, rules = play.game, play.rules
    side, prompt = game.holder, _("Turn {turn}", turn=game.turn)
    hint = _("Tap a unit when it shoots, fights, interacts or is hurt.")
    turns = _TAKE_TURNS if _solo_is_waiting(play) else ""
    detail = joined([turns, hint, night.reminder(game, rules)])
    next_steps = _menu(play, game.sides[side], SoloActivates(), EndTheActivations())
    end = OrderList(next_steps, side, suggested=True)
    shown = partial(unit_panels.cards, game, lambda side: True, rules)
    secrets = _added(play, lambda deed: not deed.is_public(play))
    for_card = partial(_for_card, play)
    deed = track(play, side, prompt, detail, RULE, [end, *secrets], for_card, shown, _is_unused)
    if isinstance(deed.order, RaidOrder):
        deed.actor.unit.used = True
    deed.carry_out(play)


def _is_unused(card: Card) -> bool:
    return isinstance(card.holder, RaidUnit) and not card.holder.used


def _menu(play: RaidPlay, actor: object, *offered: Order[RaidPlay, Any, Any]) -> Orders[RaidPlay]:
    return Orders(play).of(actor, *public(*offered))


def _for_card(play: RaidPlay, card: str) -> Iterator[OrderList]:
    if side := play.game.sides.get(card):
        yield OrderList(_menu(play, side, OfferACard(), CallADuel()), side.id)
    elif (unit := play.game.units.get(card)) and unit.figures:
        wounds = [pick("blows", _("Wounds taken"), _WOUNDS)]
        yield OrderList(_menu(play, unit, TakeWounds()), unit.side, fields=wounds)
        yield from _orders(play, unit)
        yield from _added(
            play, lambda deed: card in {deed.actor.id, getattr(deed.target, "id", "")}
        )
        mishaps = _menu(play, unit, MoveAtRisk(), TakeAFall(), RollForHonour())
        yield OrderList(mishaps, unit.side, seldom=True)


def _added(play: RaidPlay, is_wanted: Callable[[Deed], bool]) -> Iterator[OrderList]:
    """Some of what supplements offer."""
    for side in play.game.sides:
        units = play.game.living(side)
        every = (deed for unit in units for deed in deeds(play, unit, hooks.TRACKED_ORDERS(play)))
        yield OrderList(Orders(play).add(*filter(is_wanted, every)), side)


def _orders(play: RaidPlay, unit: RaidUnit) -> Iterator[OrderList]:
    """As the full sequence would offer them to a unit with all its orders."""
    active = Activation(side=unit.side, units=[unit.id], orders=2)
    open_now = orders.open_to(play, active, unit.whole, orders.every_order(play))
    for seldom in (False, True):
        some = (each for each in open_now if seldom == _is_seldom(play, unit, each))
        menu = Orders(play).add(*some)
        yield OrderList(menu, unit.side, seldom=seldom, suggested=not (seldom or unit.used))


_SELDOM = orders.RaidMove, orders.RaidRun, orders.Strengthen, orders.Shelter


def _is_seldom(play: RaidPlay, unit: RaidUnit, deed: Deed) -> bool:
    """The solo opponent is told of a move that it could answer with a charge."""
    is_watched = _solo_is_waiting(play) and not play.game.is_solo(unit.side)
    return isinstance(deed.order, _SELDOM) and not (
        is_watched and deed.order.id == orders.RaidMove.id
    )


def _solo_is_waiting(play: RaidPlay) -> bool:
    return bool(play.game.solo and play.game.fresh(play.game.solo.side))


class SoloActivates(Order[RaidPlay, RaidSide]):
    """It selects a unit and gives its orders, as in the full sequence."""

    id, label = "computer", _("The computer's next unit")

    def allowed(self, play: RaidPlay, side: RaidSide) -> bool:
        return _solo_is_waiting(play)

    def carry_out(self, play: RaidPlay, side: RaidSide, target: None) -> None:
        play.game.queue = list(filter(play.game.is_solo, play.game.sides))
        activation.select(play)


class EndTheActivations(Order[RaidPlay, RaidSide]):
    id, label = "end-turn", _("End the turn")

    def allowed(self, play: RaidPlay, side: RaidSide) -> bool:
        return not _solo_is_waiting(play)

    def carry_out(self, play: RaidPlay, side: RaidSide, target: None) -> None:
        play.game.stage = "maintenance"


class OfferACard(Order[RaidPlay, RaidSide]):
    id, label, group = "offering", _("Spend one to repeat a roll"), CARDS

    def allowed(self, play: RaidPlay, side: RaidSide) -> bool:
        return command_cards.has_cards(play, side)

    def carry_out(self, play: RaidPlay, side: RaidSide, target: None) -> None:
        command_cards.spend_the_lowest(side)
        text = _("A card from {side} repeats a roll.", side=play.game.names[side.id])
        play.act("raid.offering", text, side.id)


class CallADuel(OfferACard):
    """Only the side without the initiative would."""

    id, label = "duel", _("Bid for the initiative")

    def carry_out(self, play: RaidPlay, side: RaidSide, target: None) -> None:
        play.game.holder = play.game.enemy(side.id)
        command_cards.bid_for_the_initiative(play, side)


class TakeWounds(Order[RaidPlay, RaidUnit]):
    id, label = "hit", _("It is hit")

    def carry_out(self, play: RaidPlay, unit: RaidUnit, target: None) -> None:
        picked = self.facts["blows"]
        text = _("{unit}: {harm:lower}.", unit=unit.name, harm=harm.BLOWS[picked])
        play.act("raid.damage", text, unit.side)
        harm.hurt(play, unit.whole, harm.blows(picked), "raid.damage")


class MoveAtRisk(Order[RaidPlay, RaidUnit, str]):
    """A Move with one of the hazards that the full sequence asks about."""

    id = "move"

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return not unit.fleeing

    def targets(self, play: RaidPlay, unit: RaidUnit) -> list[str]:
        return [each.name for each in play.ground.hazards()]

    def option(self, play: RaidPlay, unit: RaidUnit, hazard: str) -> Option:
        label = next(each.label for each in play.ground.hazards() if each.name == hazard)
        return Option(f"{self.id}:{hazard}", label, _("Hazards"))

    def carry_out(self, play: RaidPlay, unit: RaidUnit, hazard: str) -> None:
        moving.move(play, unit.whole, {hazard: True})


class TakeAFall(Order[RaidPlay, RaidUnit]):
    id, label, group = "fall", _("A figure falls"), _("Hazards")

    def carry_out(self, play: RaidPlay, unit: RaidUnit, target: None) -> None:
        drop = height(play, unit.side, unit, _("How high is the drop?"))
        move_hazards.face(play, [Fall(unit.some(1), drop)])


class RollForHonour(Order[RaidPlay, RaidUnit]):
    id, label, group = "honour", _("An Honour Roll, or else flee"), _("Hazards")

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return not unit.fleeing

    def carry_out(self, play: RaidPlay, unit: RaidUnit, target: None) -> None:
        harm.test_nerve(play, unit, _n("{unit} is tested", "{unit} are tested"))
