"""What a side that plays by post has left to be done. All of it is that side's secret."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from warumpire.engine.state import Stored
from warumpire.messages import Words, _

MOST_HANDED_BACK = 12
MOST_REMEMBERED = 40


@dataclass(frozen=True)
class QueuedOrder(Stored):
    id: str
    unit: str
    order: str
    unit_name: str
    label: Words
    turn: int
    to: tuple[float, float] | None = None
    deed: int = 0
    """The serial of the answer that gave it, once one has."""


@dataclass
class Instructions(Stored):
    orders: list[QueuedOrder] = field(default_factory=list)
    """Units act in the order in which they first appear here."""
    standing: dict[str, str] = field(default_factory=dict)
    """The choice for each standing reaction that has one."""
    handed_back: list[Words] = field(default_factory=list)
    given: list[QueuedOrder] = field(default_factory=list)
    """The latest, in case play goes back over them."""
    under_way: QueuedOrder | None = None
    """The last that was given, while its unit still acts on this side's instructions."""
    is_placed: bool = True
    """That one's place has been used, or it has none."""

    def of(self, unit: str) -> list[QueuedOrder]:
        return [order for order in self.orders if order.unit == unit]

    def hand_back(self, order: QueuedOrder, why: Words) -> None:
        told = _("{unit} ({order}). {why}", unit=order.unit_name, order=order.label, why=why)
        self.orders = [each for each in self.orders if each is not order]
        self.handed_back = [*self.handed_back, told][-MOST_HANDED_BACK:]

    def stop_at(self, order: QueuedOrder, why: Words) -> None:
        """Hand it back with its unit's later ones, and leave that unit to its player."""
        self.hand_back(order, why)
        for later in (each for each in self.of(order.unit) if each.turn == order.turn):
            self.hand_back(later, _("It came after one that was handed back."))
        self.under_way = None

    def give(self, order: QueuedOrder, deed: int) -> None:
        self.orders.remove(order)
        self.given = [*self.given, replace(order, deed=deed)][-MOST_REMEMBERED:]
        self.under_way, self.is_placed = order, order.to is None

    def take_back(self, deeds: Collection[int]) -> None:
        """Play has gone back over these answers of this side's. None is given again unasked."""
        for order in (each for each in self.given if each.deed in deeds):
            self.stop_at(order, _("Play went back to before it."))
        self.given = [each for each in self.given if each.deed not in deeds]
        self.under_way = None if deeds else self.under_way
