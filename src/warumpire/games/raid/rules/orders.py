"""Orders: how many a unit gets, the Lead order, and two orders at once."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import CENTIMETRES, FEW, MODIFIER, RANK, SOME
from warumpire.lengths import Length
from warumpire.messages import _, _n
from warumpire.rulings import (
    HOUSE,
    READING,
    SUPPLEMENT,
    YES_NO,
    Count,
    Verdict,
    fact,
    row_of,
    ruling,
    unless,
)

ORDER = row_of("raid.orders")


@dataclass(frozen=True, kw_only=True)
class OrderRoll:
    rank: str = fact(RANK, "Rank", "warrior")
    stun: int = fact(FEW, "Stun markers", 0)
    initiative: int | None = fact(MODIFIER, "Initiative, if not the rank's", None, more=True)


class OrderCount(NamedTuple):
    orders: Annotated[int, Count(_n("order", "orders"))]


@ruling("raid.order-roll", OrderRoll, OrderCount, example={"rank": "elite"})
def order_roll(dice: Dice, unit: OrderRoll, rules: RaidRules) -> OrderCount:
    rule = "raid.order-roll"
    initiative = (
        rules.profiles[unit.rank].initiative if unit.initiative is None else unit.initiative
    )
    text = _("Two orders need {on}, with Initiative {initiative:+}.")
    if unit.stun:
        text = _("Two orders need {on}, with Initiative {initiative:+}, less {stun} for stun.")
    dice.note(rule, text.given(on=rules.two_orders_on, initiative=initiative, stun=unit.stun))
    target = rules.two_orders_on - initiative + unit.stun
    return OrderCount(2 if dice.passes(target, rule, _("for two orders")) else 1)


@dataclass(frozen=True, kw_only=True)
class Leading:
    orders: int = fact(SOME, "The leader's orders", 2)
    units: int = fact(SOME, "Units to be led", 1)
    distance: Length = fact(CENTIMETRES, "Distance to the furthest of them")
    already_led: bool = fact(YES_NO, "You have used Lead this turn", False)
    used: bool = fact(YES_NO, "One of the units is Used", False)
    lone_leader: bool = fact(YES_NO, "One of them is a lone leader", False)
    rank: str = fact(RANK, "The leader's rank", "hero", more=True)
    attached: bool = fact(YES_NO, "The leader is attached to a unit", False, more=True)
    engaged: bool = fact(YES_NO, "The leader is engaged or fleeing", False, more=True)
    multiple_orders: bool = fact(YES_NO, "A unit would use multiple orders", False, more=True)


NOT_WITH_LEAD = _("Multiple orders and Lead cannot be used together.")


@ruling("raid.lead", Leading, Verdict, example={"units": "2", "distance": "8cm"})
def lead(dice: Dice, leader: Leading, rules: RaidRules) -> Verdict:
    reach, orders = rules.lead_range, _n("{n} order", "{n} orders", leader.orders)
    too_many = _n(
        "With {n} order a leader takes at most {n} unit.",
        "With {n} orders a leader takes at most {n} units.",
    )
    too_far = _("{distance} is past the leader's reach of {reach}.", reach=reach)
    objections = {
        HOUSE.says(_("Only a hero can Lead.")): rules.profiles[leader.rank].counts_as != "hero",
        _("A leader who is attached to a unit cannot Lead."): leader.attached,
        HOUSE.says(_("A leader who is engaged or fleeing cannot Lead.")): leader.engaged,
        _("Each player may Lead once a turn."): leader.already_led,
        too_many.given(n=leader.orders): leader.units > leader.orders,
        too_far.given(distance=leader.distance.beside(reach)): leader.distance > reach,
        _("A Used unit cannot be led."): leader.used,
        _("Another lone leader cannot be led."): leader.lone_leader,
        SUPPLEMENT.says(NOT_WITH_LEAD): leader.multiple_orders,
    }
    reason = _(
        "Lead is free. They share the {orders}, each while within {reach} of the leader, "
        "and then all are Used."
    )
    return Verdict(
        unless(dice, "raid.lead-order", objections, reason.given(orders=orders, reach=reach))
    )


@dataclass(frozen=True, kw_only=True)
class TwoOrders:
    first: str = fact(ORDER, "One group's order")
    second: str = fact(ORDER, "The other group's order")
    orders: int = fact(FEW, "Orders that the unit has", 2)
    figures: int = fact(SOME, "Figures in the unit", 3)
    keeps_cohesion: bool = fact(YES_NO, "All stay in cohesion throughout", True)
    engaged: bool = fact(YES_NO, "The unit is engaged", False)
    led: bool = fact(YES_NO, "The unit is being led", False)


@ruling("raid.multiple-orders", TwoOrders, Verdict, example={"first": "charge", "second": "move"})
def multiple_orders(dice: Dice, unit: TwoOrders, rules: RaidRules) -> Verdict:
    pair = [rules.orders[unit.first], rules.orders[unit.second]]
    objections = {
        _("The unit needs at least 2 orders."): unit.orders < len(pair),
        _("A lone figure cannot be two groups."): unit.figures < len(pair),
        _("The two orders must be different."): unit.first == unit.second,
        READING.says(_("At most one may be a combat order.")): all(
            order.kind == "combat" for order in pair
        ),
        _("No figure may leave cohesion at any point."): not unit.keeps_cohesion,
        NOT_WITH_LEAD: unit.led,
    }
    for order in pair:
        costly = _("{order} takes {n} orders, and each group has one.", order=order.name)
        objections[costly.given(n=order.cost)] = order.cost > 1
        unengaged = HOUSE.says(_("Only an engaged unit can {order}.", order=order.name))
        objections[unengaged] = order.engaged == "only" and not unit.engaged
    stuck = HOUSE.says(_("The figures in contact can take neither of these orders."))
    objections[stuck] = unit.engaged and all(order.engaged == "never" for order in pair)
    reason = _(
        "The groups move at the same time, in cohesion all the way, and before any fight. "
        "The whole unit is then Used."
    )
    return Verdict(unless(dice, "raid.multiple-orders", objections, reason))
