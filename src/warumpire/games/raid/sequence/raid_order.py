"""What the orders of Raid's table have in common."""

from functools import lru_cache
from typing import Self

from typing_extensions import TypeVar

from warumpire.engine import Option, Order
from warumpire.games.raid.ground import Marchers, RaidPlay
from warumpire.games.raid.state import Group
from warumpire.games.raid.tables import OrderRow
from warumpire.messages import Message, _, _n, _p

Target = TypeVar("Target", default=None)


@lru_cache(256)
def order_called(name: str) -> Message:
    """Move and Attack are also attributes, for which other languages have other words."""
    return _p("an order, by its name", "{order}", order=name)


class RaidOrder(Order[RaidPlay, Group, Target]):
    """It is given to a whole unit, or to some of its figures as one of two orders at once."""

    kind, cost, engaged = "static", 1, "never"
    """As in the orders table, which has the last word on an order that it lists."""
    is_public = True
    """One that is not is never given under Lead."""
    is_open_when_fleeing = False
    is_on_the_move = False
    """At a real table, its `facts` then say what the figures meet on the way."""
    escort: Marchers | None = None
    """Under two orders at once, those who Move while this order's figures are on the move."""

    def as_in(self, row: OrderRow) -> Self:
        self.id, self.label = row.id, order_called(row.name)
        self.kind, self.cost, self.engaged = row.kind, row.cost, row.engaged
        return self

    def able(self, group: Group) -> Group:
        """Those of a group that can carry it out, as things stand when it is declared."""
        return group

    def option(self, play: RaidPlay, group: Group, target: Target) -> Option:
        if target is not None:
            return super().option(play, group, target)
        cost = _n("{n} order", "{n} orders", self.cost) if self.cost > 1 else ""
        return Option(self.id, self.label, _("Orders"), cost)
