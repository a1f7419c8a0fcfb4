"""An order, declared as a rulebook gives it: who may, at what, and what then happens.

That one shape serves the menu, its previews, a supplement's hooks and the bots.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from warumpire.engine.asking.previews import Preview
from warumpire.engine.asking.questions import Option
from warumpire.engine.umpire.play import Play
from warumpire.messages import Words

P = TypeVar("P", bound=Play, contravariant=True)
Actor = TypeVar("Actor", contravariant=True)
Aim = TypeVar("Aim", default=None)


class Order(Generic[P, Actor, Aim]):
    """With a target, its button names that, under the order's `label`."""

    id: str
    label: Words
    group: Words = ""
    facts: Mapping[str, Any] = {}
    """What the menu's own fields were answered with, once it has been picked."""
    is_public = False
    """Whether it is on offer rests on public facts alone, so a shared phone may show it."""

    def names_a_secret(self, play: P, actor: Actor, target: Aim, /) -> bool:
        """For an order that is otherwise public."""
        return False

    def affordable(self, play: P, actor: Actor, /) -> bool:
        """This and `pay` are for a whole sort of orders, such as those that take an initiative."""
        return True

    def pay(self, play: P, actor: Actor, target: Aim, /) -> None:
        """It is called just before `carry_out`."""

    def allowed(self, play: P, actor: Actor, /) -> bool:
        return True

    def targets(self, play: P, actor: Actor, /) -> Iterable[Aim]:
        """Each has an `id` and a `name`, unless `option` says otherwise. Most orders have none."""
        return [None]  # type: ignore[list-item]

    def legal(self, play: P, actor: Actor, target: Aim, /) -> bool:
        """Whatever takes measuring belongs here, so that it can be left until it is needed."""
        return True

    def option(self, play: P, actor: Actor, target: Aim, /) -> Option:
        aimed: Any = target
        if aimed is None:
            return Option(self.id, self.label, self.group)
        return Option(f"{self.id}:{aimed.id}", aimed.name, self.group or self.label, on=aimed.id)

    def preview(self, play: P, actor: Actor, target: Aim, /) -> Preview | None:
        """On screen, what it would do."""
        return None

    def carry_out(self, play: P, actor: Actor, target: Aim, /) -> None:
        """The order of doing nothing needs no more than this."""


AnyOrder = TypeVar("AnyOrder", bound=Order[Any, Any, Any])


def public(*orders: AnyOrder) -> list[AnyOrder]:
    """Unless it is said of them, orders are taken to be secret, which is safe for a supplement."""
    for order in orders:
        order.is_public = True
    return list(orders)


class Deed(NamedTuple):
    """An order that could be given now."""

    order: Order[Any, Any, Any]
    actor: Any
    target: Any

    def is_legal(self, play: Play) -> bool:
        return self.order.legal(play, self.actor, self.target)

    def is_public(self, play: Play) -> bool:
        return self.order.is_public and not self.order.names_a_secret(play, self.actor, self.target)

    def carry_out(self, play: Play) -> None:
        self.order.pay(play, self.actor, self.target)
        self.order.carry_out(play, self.actor, self.target)


def candidates(play: Play, actor: object, orders: Iterable[Order[Any, Any, Any]]) -> Iterator[Deed]:
    """All that may turn out to be legal."""
    for order in orders:
        if order.affordable(play, actor) and order.allowed(play, actor):
            for target in order.targets(play, actor):
                yield tuple.__new__(Deed, (order, actor, target))


def deeds(play: Play, actor: object, orders: Iterable[Order[Any, Any, Any]]) -> Iterator[Deed]:
    return (deed for deed in candidates(play, actor, orders) if deed.is_legal(play))
