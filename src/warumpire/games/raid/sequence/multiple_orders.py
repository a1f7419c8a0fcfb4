"""Multiple Orders: a unit spends all its orders to give two groups of figures one each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from warumpire.engine import Answer, Deed, Order, Orders
from warumpire.engine.umpire.umpire import no_dice
from warumpire.errors import UmpireError
from warumpire.games.raid.ground import Marchers, RaidPlay
from warumpire.games.raid.rules.orders import TwoOrders, multiple_orders
from warumpire.games.raid.sequence import orders
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Activation, Group, RaidUnit
from warumpire.messages import _, _n
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader

RULE = "raid.multiple-orders"


class TwoOrdersAtOnce(Order[RaidPlay, Activation]):
    id, label, group = "split", _("Two orders at once"), _("Special")

    def __init__(self, deeds: list[Deed]) -> None:
        """Those that are open to the whole unit, if they are legal."""
        self.deeds = deeds

    def legal(self, play: RaidPlay, active: Activation, target: None) -> bool:
        """No more is measured than it takes to find two that go together."""
        unit, seconds = play.game.selected(active), dict[str, set[str]]()
        if not _could_split(active.orders, unit.figures, bool(unit.foes), play.house):
            return False
        for deed in self._open(play, active) if play.ground.ways_to_split(unit) else ():
            seconds[deed.order.id] = _may_go_with(_situation(active, deed, deed), play.house)
            if any(allowed & seconds.keys() for allowed in seconds.values()):
                return True
        return False

    def _open(self, play: RaidPlay, active: Activation) -> Iterator[Deed]:
        unit = play.game.selected(active)
        yield from (deed for deed in self.deeds if deed.is_legal(play))
        if unit.foes and active.orders > 1:
            free = play.ground.free_figures(unit.whole)
            for_the_free = (each for each in orders.every_order(play) if each.engaged == "never")
            yield from orders.open_to(play, active, free, for_the_free)

    def carry_out(self, play: RaidPlay, active: Activation, target: None) -> None:
        unit, both = play.game.selected(active), self._declare(play, active)
        text = _n(
            "{unit} takes two orders at once: {orders}.",
            "{unit} take two orders at once: {orders}.",
        )
        play.act(RULE, unit.does(text, orders=[deed.order.label for deed in both]), unit.side)
        multiple_orders(play.reasons(unit.side), _situation(active, *both), play.rules)
        active.is_split = True
        for deed in self._in_turn(play, both):
            if _is_open(play, active, deed, deed.actor):
                orders.obey(play, active, deed)
        active.orders, active.is_split = 0, False

    def _in_turn(self, play: RaidPlay, both: tuple[Deed, Deed]) -> list[Deed]:
        """However they were named: what is done on the spot, then moves, and then any fighting."""
        first, last = sorted(both, key=_place_in_turn)
        one, other = _order_of(first), _order_of(last)
        one.facts = other.facts = self.facts
        if one.is_on_the_move and other.is_on_the_move:
            self._say_whose_hazards(play, first.actor.unit, one, other)
            if isinstance(one, orders.RaidMove) and isinstance(other, orders.ESCORTED):
                other.escort = Marchers(first.actor, one.facts)
                return [last]
        return [deed._replace(actor=_order_of(deed).able(deed.actor)) for deed in (first, last)]

    def _say_whose_hazards(self, play: RaidPlay, unit: RaidUnit, *both: RaidOrder[Any]) -> None:
        if any(self.facts.values()):
            groups = {order.id: order.label for order in both} | {"both": _("Both")}
            prompt = _("Which group meets that on the way?")
            picked = play.choose(unit.side, f"{unit.id}/way", prompt, groups, RULE)
            for order in both:
                order.facts = self.facts if picked in {order.id, "both"} else {}

    def _declare(self, play: RaidPlay, active: Activation) -> tuple[Deed, Deed]:
        unit, ground = play.game.selected(active), play.ground
        self.deeds = list(self._open(play, active))

        def left_to(rest: Group, first: Deed) -> list[Deed]:
            partners = self._partners(play, active, first)
            return [deed for deed in partners if _is_open(play, active, deed, rest)]

        def check(answer: Answer) -> None:
            some, rest = ground.split(unit, answer.facts)
            if not (some.size and rest.size):
                raise UmpireError(_("Each group needs at least one figure."))
            if not _is_open(play, active, menu[answer.option], some):
                raise UmpireError(_("Those figures cannot carry that order out."))
            if not left_to(rest, menu[answer.option]):
                raise UmpireError(
                    _("That leaves the rest with no order that they could carry out.")
                )

        menu = Orders(play, previews=False)  # they would be those of the whole unit
        menu.add(*(deed for deed in self.deeds if self._partners(play, active, deed)))
        prompt, fields = _("The first group's order"), ground.ways_to_split(unit)
        first = menu.pick(unit.side, f"{unit.id}/0", prompt, RULE, fields=fields, check=check)
        some, rest = ground.split(unit, first.order.facts)
        others = Orders(play, previews=False).add(*left_to(rest, first))
        second, *more = others
        if more or play.game.on_screen:
            second = others.pick(unit.side, f"{unit.id}/1", _("The order for the rest"), RULE)
        return first._replace(actor=some), second._replace(actor=rest)

    def _partners(self, play: RaidPlay, active: Activation, first: Deed) -> list[Deed]:
        """What another group could do at the same time."""
        allowed = _may_go_with(_situation(active, first, first), play.house)
        return [deed for deed in self.deeds if deed.order.id in allowed]


def _order_of(deed: Deed) -> RaidOrder[Any]:
    assert isinstance(deed.order, RaidOrder)
    return deed.order


def _place_in_turn(deed: Deed) -> tuple[bool, bool, str]:
    return orders.is_combat(deed), _order_of(deed).is_on_the_move, deed.order.id


def _is_open(play: RaidPlay, active: Activation, deed: Deed, group: Group) -> bool:
    return deed._replace(actor=group) in orders.open_to(play, active, group, [_order_of(deed)])


def _situation(active: Activation, first: Deed, second: Deed) -> TwoOrders:
    unit = first.actor.unit
    return TwoOrders(
        first=first.order.id,
        second=second.order.id,
        orders=active.orders,
        figures=unit.figures,
        engaged=bool(unit.foes),
    )


@lru_cache(256)
def _could_split(orders: int, figures: int, engaged: bool, house: House) -> bool:
    each = (
        TwoOrders(first=id, second=id, orders=orders, figures=figures, engaged=engaged)
        for id in RaidRules(Reader(house)).orders
    )
    return any(_may_go_with(one, house) for one in each)


@lru_cache(4096)
def _may_go_with(one: TwoOrders, house: House) -> set[str]:
    """Each second order that would do. Only an order with a row in the table can be one of two."""
    rules = RaidRules(Reader(house))
    pairs = (replace(one, second=id) for id in rules.orders if one.first in rules.orders)
    return {two.second for two in pairs if multiple_orders(no_dice(), two, rules).allowed}
