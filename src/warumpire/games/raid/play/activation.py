"""The Activation Phase: selecting a pair of units, and their orders in turn."""

from collections.abc import Mapping
from typing import Any

from warumpire.engine import Field, Form, Menu, Option, Question, count
from warumpire.games.raid import orders as order_rules
from warumpire.games.raid.play import hands, moving, orders, tape
from warumpire.games.raid.play.orders import Deed
from warumpire.games.raid.play.state import Activation, Game, RaidUmpire, Unit
from warumpire.games.raid.tables import Order
from warumpire.lengths import ZERO
from warumpire.words import counted, listing

RULE = "raid.activation"


def _fresh(game: Game, side: str) -> list[Unit]:
    return [unit for unit in game.living(side) if not unit.used and not game.activation_of(unit)]


def next_pair(umpire: RaidUmpire, game: Game) -> None:
    for active in game.pair:
        for unit in map(game.units.__getitem__, active.units):
            unit.used = unit.figures > 0
    game.pair, game.queue = [], []
    game.stage = "select" if any(_fresh(game, side) for side in game.sides) else "maintenance"


def select(umpire: RaidUmpire, game: Game) -> None:
    """`queue` holds the side that has yet to select, once the other has."""
    if not game.queue:
        hands.duel(umpire, game)
        game.queue = game.in_order()
    side = game.queue.pop(0)
    if fresh := {unit.id: unit.name for unit in _fresh(game, side)}:
        options = [Option(id, name) for id, name in fresh.items()]
        unit = game.units[
            umpire.ask(Question(side, "select", "Select a unit", options, rule=RULE)).option
        ]
        umpire.act(RULE, f"{unit.does('is')} selected.", side)
        game.pair.append(Activation(side=side, units=[unit.id], orders=_order_roll(umpire, unit)))
    if not game.queue:
        game.stage = "order"


def _order_roll(umpire: RaidUmpire, unit: Unit) -> int:
    initiative = unit.attribute("initiative", umpire.rules)
    situation = order_rules.Activation(rank=unit.rank, stun=unit.stun, initiative=initiative)
    stunned = f", less {unit.stun} for stun" * bool(unit.stun)
    field = count("orders", "Orders", 2, least=1)
    form = Form.of(order_rules.Orders, field, detail=f"Initiative {initiative:+}{stunned}.")
    prompt = f"{unit.does('rolls')} for orders"
    return umpire.rule(unit.side, unit.id, prompt, order_rules.order_roll, situation, form).orders


def _members(game: Game, active: Activation) -> list[Unit]:
    return [unit for id in active.units if (unit := game.units[id]).figures]


def give_order(umpire: RaidUmpire, game: Game) -> None:
    """The orders are the selected unit's, so those that it leads stop if it is removed."""
    active = next((a for a in game.pair if a.orders and game.units[a.units[0]].figures), None)
    if active is None:
        game.stage = "next-pair"
        return
    first, *led = _members(game, active)
    menu = Menu()
    if led:
        _offer_to_all(menu, umpire, game, active)
    else:
        _offer_to_one(menu, umpire, game, active, first)
    menu.offer(Option("done", "Give up its orders"), _give_up, umpire, active, first)
    prompt = f"{listing(unit.name for unit in (first, *led))}: {counted(active.orders, 'order')}"
    fields = [] if first.fleeing or led else moving.hazards(game)
    if menu.ask(umpire, active.side, first.id, prompt, RULE, fields=fields) != "lead":
        active.begun = True
        game.pair.sort(key=lambda each: each is active)


def _give_up(umpire: RaidUmpire, active: Activation, unit: Unit) -> None:
    active.orders = 0
    umpire.act(RULE, f"{unit.does('does')} no more.", active.side)


def _option(deed: Deed) -> Option:
    if deed.aim:
        return Option(deed.id, deed.label, deed.order.name)
    cost = deed.order.cost
    return Option(deed.id, deed.order.name, "Orders", counted(cost, "order") if cost > 1 else "")


def _in_order(deeds: list[Deed]) -> list[Deed]:
    return sorted(deeds, key=lambda deed: (bool(deed.aim), deed.order.kind != "combat"))


def _do(
    umpire: RaidUmpire, game: Game, active: Activation, deed: Deed, most: int, way: moving.Way
) -> None:
    if deed.order.kind == "combat":
        active.fought.append(deed.unit.id)
    orders.carry_out(umpire, game, deed, most, way)


def _offer_to_one(
    menu: Menu, umpire: RaidUmpire, game: Game, active: Activation, unit: Unit
) -> None:
    def obey(deed: Deed) -> None:
        active.orders -= deed.order.cost
        _do(umpire, game, active, deed, unit.figures, menu.facts)

    deeds = _in_order(list(orders.deeds(game, active, unit, umpire.rules)))
    for deed in deeds:
        menu.offer(_option(deed), obey, deed)
    if not active.begun and _may_lead(umpire, game, unit):
        menu.offer(Option("lead", "Lead", "Special", "free"), _lead, umpire, game, active, unit)
    if any(_partners(umpire, active, deed, deeds) for deed in deeds):
        option = Option("split", "Two orders at once", "Special")
        menu.offer(option, _split, umpire, game, active, deeds, menu)


def _followers(umpire: RaidUmpire, game: Game, side: str) -> list[Unit]:
    return [unit for unit in _fresh(game, side) if not unit.is_a("hero", umpire.rules)]


def _leading(game: Game, unit: Unit, orders: int = 1, units: int = 1) -> order_rules.Leading:
    return order_rules.Leading(
        orders=orders,
        units=units,
        distance=ZERO,
        already_led=game.sides[unit.side].has_led,
        rank=unit.rank,
        engaged=bool(unit.foes) or unit.fleeing,
    )


def _may_lead(umpire: RaidUmpire, game: Game, unit: Unit) -> bool:
    verdict = order_rules.lead(umpire.reasons(quiet=True), _leading(game, unit), umpire.rules)
    return verdict.allowed and bool(_followers(umpire, game, unit.side))


def _lead(umpire: RaidUmpire, game: Game, active: Activation, leader: Unit) -> None:
    led = tape.within_lead(umpire, leader, _followers(umpire, game, leader.side), active.orders)
    umpire.act(
        "raid.lead", f"{leader.name} leads {listing(unit.name for unit in led)}.", leader.side
    )
    situation = _leading(game, leader, active.orders, len(led))
    order_rules.lead(umpire.reasons(leader.side), situation, umpire.rules)
    game.sides[leader.side].has_led = True
    active.units += [unit.id for unit in led]


def _offer_to_all(menu: Menu, umpire: RaidUmpire, game: Game, active: Activation) -> None:
    """The leader declares an order, and each unit then carries it out with its own target."""

    def options(unit: Unit, order: str) -> list[Deed]:
        return [
            deed
            for deed in orders.deeds(game, active, unit, umpire.rules)
            if deed.order.id == order
        ]

    def declare(order: Order) -> None:
        umpire.act("raid.lead-order", f"The order is {order.name}.", active.side)
        for unit in _members(game, active):
            if deeds := options(unit, order.id):
                _obey_leader(umpire, game, active, deeds)
        active.orders = max(active.orders - order.cost, 0)

    for order in umpire.rules.orders.values():
        if any(options(unit, order.id) for unit in _members(game, active)):
            menu.offer(Option(order.id, order.name, "Order them all to"), declare, order)


def _obey_leader(umpire: RaidUmpire, game: Game, active: Activation, deeds: list[Deed]) -> None:
    menu, (unit, order, _, _) = Menu(), deeds[0]

    def obey(deed: Deed) -> None:
        _do(umpire, game, active, deed, unit.figures, menu.facts)

    for deed in deeds:
        menu.offer(_option(deed), obey, deed)
    menu.offer(Option("stay", "It does nothing"), lambda: None)
    detail = f"A led unit obeys only if it is within {umpire.rules.lead_range} of its leader."
    fields = moving.hazards(game) if order.id in orders.ON_THE_MOVE else []
    menu.ask(umpire, unit.side, unit.id, unit.name, "raid.lead-order", detail=detail, fields=fields)


def _two_orders(active: Activation, first: Deed, second: Deed) -> order_rules.TwoOrders:
    return order_rules.TwoOrders(
        first=first.order.id,
        second=second.order.id,
        orders=active.orders,
        figures=first.unit.figures,
        engaged=bool(first.unit.foes),
    )


def _partners(umpire: RaidUmpire, active: Activation, first: Deed, deeds: list[Deed]) -> list[Deed]:
    """The deeds that another group could do at the same time."""
    dice, rules = umpire.reasons(quiet=True), umpire.rules
    allowed = {
        id: order_rules.multiple_orders(dice, _two_orders(active, first, deed), rules).allowed
        for id, deed in {deed.order.id: deed for deed in deeds}.items()
    }
    return [deed for deed in deeds if allowed[deed.order.id]]


def _split(
    umpire: RaidUmpire, game: Game, active: Activation, deeds: list[Deed], menu: Menu
) -> None:
    rule, unit, picked = "raid.multiple-orders", deeds[0].unit, list[Deed]()

    def pick_from(among: list[Deed], prompt: str, *fields: Field) -> Mapping[str, Any]:
        choice = Menu()
        for deed in among:
            choice.offer(_option(deed), picked.append, deed)
        choice.ask(umpire, unit.side, f"{unit.id}/{len(picked)}", prompt, rule, fields=fields)
        return choice.facts

    size = count("figures", "Figures in this group", unit.figures - 1, least=1)
    firsts = [deed for deed in deeds if _partners(umpire, active, deed, deeds)]
    first_group = pick_from(firsts, "The first group's order", size)["figures"]
    pick_from(_partners(umpire, active, picked[0], deeds), "The order for the rest")
    names = listing(deed.order.name for deed in picked)
    umpire.act(rule, f"{unit.does('takes')} two orders at once: {names}.", unit.side)
    order_rules.multiple_orders(
        umpire.reasons(unit.side), _two_orders(active, *picked), umpire.rules
    )
    groups = zip(picked, (first_group, unit.figures - first_group), strict=True)
    way = menu.facts
    for deed, figures in sorted(groups, key=lambda group: group[0].order.kind == "combat"):
        if deed in orders.deeds(game, active, unit, umpire.rules):
            _do(umpire, game, active, deed, figures, way)
            way = {} if deed.order.id in orders.ON_THE_MOVE else way
    active.orders = 0
