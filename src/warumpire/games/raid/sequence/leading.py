"""The Lead order, by which a hero takes nearby units along."""

from functools import lru_cache
from typing import Any

from warumpire.engine import Answer, Option, Order, Orders, measure, switch
from warumpire.engine.umpire.umpire import no_dice
from warumpire.errors import UmpireError
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.rules.orders import Leading, lead
from warumpire.games.raid.sequence import orders
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Activation, Group, RaidState, RaidUnit
from warumpire.lengths import ZERO
from warumpire.messages import _, _p
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader

RULE = "raid.lead-order"


class Lead(Order[RaidPlay, Activation]):
    id = "lead"

    def allowed(self, play: RaidPlay, active: Activation) -> bool:
        """Only a hero may, and only before any other order."""
        if active.begun or not play.game.selected(active).is_a("hero", play.rules):
            return False
        return _may_lead(_situation(play.game, active, units=1), play.house)

    def legal(self, play: RaidPlay, active: Activation, target: None) -> bool:
        return bool(_followers(play, play.game.selected(active)))

    def option(self, play: RaidPlay, active: Activation, target: None) -> Option:
        return Option(self.id, _p("order", "Lead"), _("Special"), _p("costing no order", "free"))

    def carry_out(self, play: RaidPlay, active: Activation, target: None) -> None:
        def check(answer: Answer) -> None:
            if not 1 <= sum(answer.facts.values()) <= active.orders:
                raise UmpireError(_("Pick at least one unit, and at most {n}.", n=active.orders))

        side, leader = active.side, play.game.selected(active)
        units, reach = _followers(play, leader), play.rules.lead_range
        fields = [switch(unit.id, unit.name, unit is units[0]) for unit in units]
        prompt = _("Whom does {unit} lead, within {reach}?", unit=leader.name, reach=reach)
        led = units
        if len(units) > 1 or play.game.on_screen:
            facts = measure(play, side, leader.id, prompt, RULE, *fields, check=check)
            led = [unit for unit in units if facts[unit.id]]
        text = _("{unit} leads {led}.", unit=leader.name, led=[unit.name for unit in led])
        play.act("raid.lead", text, side)
        lead(play.reasons(side), _situation(play.game, active, len(led)), play.rules)
        play.game.sides[side].has_led = True
        active.units += [unit.id for unit in led]


def _situation(game: RaidState, active: Activation, units: int) -> Leading:
    leader = game.selected(active)
    return Leading(
        orders=active.orders,
        units=units,
        distance=ZERO,
        already_led=game.sides[active.side].has_led,
        rank=leader.rank,
        engaged=bool(leader.foes) or leader.fleeing,
    )


@lru_cache(256)
def _may_lead(situation: Leading, house: House) -> bool:
    return lead(no_dice(), situation, RaidRules(Reader(house))).allowed


def _followers(play: RaidPlay, leader: RaidUnit) -> list[RaidUnit]:
    troops = (unit for unit in play.game.fresh(leader.side) if not unit.is_a("hero", play.rules))
    return [
        unit for unit in troops if play.ground.within(leader.whole, unit, play.rules.lead_range)
    ]


class AllOfThem(Order[RaidPlay, Activation]):
    """The leader declares an order, and each unit then carries it out with its own target."""

    group = _("Order them all to")

    def __init__(self, order: RaidOrder[Any], hearers: list[RaidUnit]) -> None:
        self.id, self.label, self.order, self.hearers = order.id, order.label, order, hearers

    def allowed(self, play: RaidPlay, active: Activation) -> bool:
        return any(orders.open_to(play, active, unit.whole, [self.order]) for unit in self.hearers)

    def carry_out(self, play: RaidPlay, active: Activation, target: None) -> None:
        play.act(RULE, _("The order is {order}.", order=self.label), active.side)
        reach = play.rules.lead_range
        detail = _("A led unit obeys only if it is within {reach} of its leader.", reach=reach)
        for unit in self.hearers:
            if deeds := orders.open_to(play, active, unit.whole, [self.order]):
                menu = Orders(play).add(*deeds).of(unit.whole, DoNothing())
                fields = play.ground.hazards() if self.order.is_on_the_move else []
                deed = menu.pick(unit.side, unit.id, unit.name, RULE, detail=detail, fields=fields)
                orders.obey(play, active, deed)
        active.orders = max(active.orders - self.order.cost, 0)


class DoNothing(Order[RaidPlay, Group]):
    id, label = "stay", _("It does nothing")


def orders_for_all(play: RaidPlay, active: Activation) -> list[AllOfThem]:
    """A unit that has strayed out of the leader's reach is not led."""
    leader, *led = play.game.members(active)
    near = [unit for unit in led if play.ground.within(leader.whole, unit, play.rules.lead_range)]
    known = (order for order in orders.every_order(play) if order.is_public)
    return [AllOfThem(order, [leader, *near]) for order in known]
