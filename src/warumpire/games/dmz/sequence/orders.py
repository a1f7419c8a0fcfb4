"""What all of DMZ's orders share, and the menu that offers them."""

from collections.abc import Iterable
from typing import Any, Self

from typing_extensions import TypeVar

from warumpire.engine import Deed, Option, Order, Orders, Preview, Question
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.state import Support
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words

Actor = TypeVar("Actor", contravariant=True)
Aim = TypeVar("Aim", default=None)
T = TypeVar("T")


class DmzOrder(Order[DmzPlay, Actor, Aim]):
    looks_every = 1
    """Inches of an enemy's move, to find whether it is on offer. Once claimed, it tries each."""
    halts = False
    """Once it is carried out, whether it has ended the move that it broke in on."""

    def support_used(self, play: DmzPlay, target: Aim, /) -> Support | None:
        """The one whose card offers it, in the tracker."""
        return target if isinstance(target, Support) else None

    def explain(self, play: DmzPlay, id: str, /) -> Preview | None:
        """Why it is not offered against something on the board."""
        return None


class NoAction(DmzOrder[Any]):
    """It is never forbidden, so that there is always something to pick."""

    is_public = True

    def __init__(self, id: str, label: Words) -> None:
        self.id, self.label = id, label


class DmzMenu(Orders[DmzPlay]):
    def of(self, actor: T, *orders: Order[DmzPlay, T, Any]) -> Self:
        play, earlier = self._play, self.explain

        def explain(id: str) -> Preview | None:
            reasons = (each.explain(play, id) for each in orders if isinstance(each, DmzOrder))
            return next(filter(None, reasons), None) or earlier(id)

        self.explain = explain if play.game.on_screen else earlier
        return super().of(actor, *orders)

    def _is_forbidden(self, deed: Deed) -> bool:
        return not isinstance(deed.order, NoAction) and bool(hooks.FORBIDDEN(self._play, deed))

    def leave_open(self, side: str, name: str, brief: bool = False) -> bool:
        """Offer them as claims. If one is made it is carried out, and this is true."""
        if deed := self.claimed(side, name, brief):
            deed.carry_out(self._play)
        return deed is not None


def from_reserve(
    play: DmzPlay,
    side: str,
    key: str,
    prompt: Words,
    rule: str,
    units: Iterable[DmzUnit],
    *ways_out: Option,
) -> DmzUnit | None:
    """It is asked in secret, and even if there is only one, as some may be hidden."""
    named = {unit.id: unit for unit in units}
    options = [*ways_out, *(Option(id, unit.name) for id, unit in named.items())]
    return named.get(play.ask(Question(side, key, prompt, options, rule=rule, secret=True)).option)
