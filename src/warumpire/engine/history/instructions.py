"""What a side that plays by post has left to be done. All of it is that side's secret."""

from dataclasses import dataclass, field

from warumpire.engine.state import Stored
from warumpire.messages import Words, _

MOST_HANDED_BACK = 12


@dataclass(frozen=True)
class QueuedOrder(Stored):
    id: str
    unit: str
    order: str
    unit_name: str
    label: Words
    turn: int
    to: tuple[float, float] | None = None


@dataclass
class Instructions(Stored):
    orders: list[QueuedOrder] = field(default_factory=list)
    """Units act in the order in which they first appear here."""
    standing: dict[str, str] = field(default_factory=dict)
    """The choice for each standing reaction that has one."""
    handed_back: list[Words] = field(default_factory=list)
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
