"""The Activation Phase: each player selects a unit, and the two give their orders in turn."""

from functools import partial
from typing import Any

from warumpire.engine import Form, Option, Order, Orders, Question, count, public
from warumpire.games.raid import fieldworks, night
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.rules.orders import OrderCount, OrderRoll, order_roll
from warumpire.games.raid.sequence import command_cards, orders, previews
from warumpire.games.raid.sequence.leading import Lead, orders_for_all
from warumpire.games.raid.sequence.multiple_orders import TwoOrdersAtOnce
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.state import Activation, RaidUnit
from warumpire.messages import _, _n, joined

RULE = "raid.activation"
THE_REST_MOVED = Option("rest-moved", _("The rest just moved"), _("Or"))


def next_pair(play: RaidPlay) -> None:
    """The last pair are marked Used. The phase ends when every unit is."""
    game = play.game
    for active in game.pair:
        for unit in map(game.units.__getitem__, active.units):
            unit.used = unit.figures > 0
    game.pair, game.queue = [], []
    game.stage = "select" if any(game.fresh(side) for side in game.sides) else "maintenance"
    if game.tracked:  # the solo opponent's unit has had its orders
        game.stage = "track"


def select(play: RaidPlay) -> None:
    """The side with the initiative selects first. `queue` then holds the other."""
    game = play.game
    if not game.queue:
        command_cards.duel(play)
        game.queue = game.in_order()
    side = game.queue.pop(0)
    if options := [Option(unit.id, unit.name, on=unit.id) for unit in game.fresh(side)]:
        options += [] if game.on_screen else [THE_REST_MOVED]
        picked = play.ask(Question(side, "select", _("Select a unit"), options, rule=RULE)).option
        if picked == THE_REST_MOVED.id:
            _the_rest_moved(play, side)
        else:
            _activate(play, game.units[picked])
    if not game.queue:
        game.stage = "order"


def _the_rest_moved(play: RaidPlay, side: str) -> None:
    """At a real table, a move that changes nothing in the books need not be entered."""
    units = play.game.fresh(side)
    for unit in units:
        unit.used = True
    play.act(RULE, _("Moved, and now Used: {units}.", units=[each.name for each in units]), side)


def _activate(play: RaidPlay, unit: RaidUnit) -> None:
    game, side = play.game, unit.side
    play.act(RULE, unit.does(_n("{unit} is selected.", "{unit} are selected.")), side)
    for stand in (s for each in game.living(side) for s in each.stands.values()):
        stand.trail = ()
    game.pair.append(Activation(side=side, units=[unit.id], orders=_order_roll(play, unit)))


def _order_roll(play: RaidPlay, unit: RaidUnit) -> int:
    initiative = unit.attribute("initiative", play.rules)
    situation = OrderRoll(rank=unit.rank, stun=unit.stun, initiative=initiative)
    form = Form.of(OrderCount, count("orders", _("Orders"), 2, least=1))
    prompt = unit.does(_n("{unit} rolls for orders", "{unit} roll for orders"))
    return play.rule(unit.side, unit.id, prompt, order_roll, situation, form).orders


def alternate(play: RaidPlay) -> None:
    """The players alternate, an order at a time. One who has none left is passed over."""
    game = play.game
    active = next(filter(game.can_act, game.pair), None)
    if active is None:
        game.stage = "next-pair"
        return
    given = _give_an_order(play, active)
    if not isinstance(given, Lead):  # which is free
        active.begun = True
        game.let_the_other_player_go_next(active)


def _give_an_order(play: RaidPlay, active: Activation) -> Order[RaidPlay, Any, Any]:
    unit, *led = members = play.game.members(active)
    menu, is_secret = Orders(play), False
    if led:
        menu.of(active, *orders_for_all(play, active), GiveUp())
    else:
        every = orders.every_order(play)
        its_own = orders.unmeasured(play, active, unit.whole, every)
        is_secret = not all(order.is_public for order in every)
        menu.consider(its_own).of(active, *public(Lead(), TwoOrdersAtOnce(its_own), GiveUp()))
        menu.explain = partial(previews.why_not, play, unit.whole)
    names = [each.name for each in members]
    prompt = _n("{units}: {n} order", "{units}: {n} orders", active.orders, units=names)
    fields = [] if unit.fleeing or led else play.ground.hazards()
    dark = night.reminder_for(unit, play.game, play.rules)
    detail = joined([dark, fieldworks.going_to_mind(play.game, play.rules)])
    deed = menu.pick(
        active.side, unit.id, prompt, RULE, detail=detail, fields=fields, secret=is_secret
    )
    if isinstance(deed.order, RaidOrder):
        active.orders -= deed.order.cost
    orders.obey(play, active, deed)
    return deed.order


class GiveUp(Order[RaidPlay, Activation]):
    id, label = "done", _("Give up its orders")

    def carry_out(self, play: RaidPlay, active: Activation, target: None) -> None:
        active.orders = 0
        text = _n("{unit} does no more.", "{unit} do no more.")
        play.act(RULE, play.game.selected(active).does(text), active.side)
