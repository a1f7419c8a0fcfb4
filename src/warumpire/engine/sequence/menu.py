"""A choice among orders, so that nothing is offered that cannot be done."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, Self, TypeVar

from warumpire.engine.asking.previews import Preview
from warumpire.engine.asking.questions import Answer, Field, Option, Question
from warumpire.engine.history.records import Claim
from warumpire.engine.sequence.orders import Deed, Order, candidates
from warumpire.engine.umpire.play import Play
from warumpire.messages import Words

P = TypeVar("P", bound=Play)
Actor = TypeVar("Actor")


class Orders(Generic[P]):
    """Whether an order is legal takes measuring, and so is found out only when it matters.

    Nothing may change between making a menu and picking from it.
    """

    def __init__(self, play: P, previews: bool = True) -> None:
        self._play, self._previews = play, previews and play.game.on_screen
        self._candidates: list[Deed] = []
        self._is_legal: dict[int, bool] = {}
        """By their places in that list."""
        self._found: dict[str, tuple[Option, Deed]] = {}
        self._are_all_found = True
        self.explain: Callable[[str], Preview | None] = lambda id: None
        """Says why nothing is offered for something on the board."""

    def __bool__(self) -> bool:
        return any(map(self._holds, range(len(self._candidates))))

    def __iter__(self) -> Iterator[Deed]:
        return (deed for _, deed in self._offered.values())

    def __getitem__(self, option: str) -> Deed:
        return (self._found.get(option) or self._offered[option])[1]

    def of(self, actor: Actor, *orders: Order[P, Actor, Any]) -> Self:
        """Offer these for an actor, wherever they are allowed and legal."""
        return self.consider(candidates(self._play, actor, orders))

    def consider(self, offered: Iterable[Deed]) -> Self:
        """Offer those of them that are legal."""
        self._candidates += offered
        self._are_all_found = False
        return self

    def add(self, *offered: Deed) -> Self:
        """They are known to be legal."""
        first = len(self._candidates)
        self.consider(offered)
        for n, deed in enumerate(offered, first):
            self._is_legal[n] = not self._is_forbidden(deed)
        return self

    def _is_forbidden(self, deed: Deed) -> bool:
        return False

    def _holds(self, n: int) -> bool:
        if n not in self._is_legal:
            deed = self._candidates[n]
            self._is_legal[n] = deed.is_legal(self._play) and not self._is_forbidden(deed)
        return self._is_legal[n]

    def _option(self, deed: Deed) -> Option:
        """It says which order it is and at what, so that no bot need read its id."""
        order, actor, target = deed
        previewed = self._previews and type(order).preview is not Order.preview
        return order.option(self._play, actor, target)._replace(
            order=order.id, target=getattr(target, "id", ""), previewed=previewed
        )

    @property
    def _offered(self) -> dict[str, tuple[Option, Deed]]:
        if not self._are_all_found:
            self._found, self._are_all_found = {}, True
            for deed in (each for n, each in enumerate(self._candidates) if self._holds(n)):
                option = self._option(deed)
                self._found.setdefault(option.id, (option, deed))
        return self._found

    def find(self, id: object) -> Option | None:
        """One option, with no other measured."""
        if not isinstance(id, str):
            return None
        for n, deed in enumerate(
            () if self._are_all_found or id in self._found else self._candidates
        ):
            if (option := self._option(deed)).id == id and self._holds(n):
                self._found[id] = option, deed
                break
        return self._found[id][0] if id in self._found else None

    def at_random(self, dice: Random) -> Iterator[Option]:
        """Each that is legal is as likely as any other to come next."""
        left = list(range(len(self._candidates)))
        while left:
            if self._holds(n := left.pop(dice.randrange(len(left)))):
                option = self._option(self._candidates[n])
                yield self._found.setdefault(option.id, (option, self._candidates[n]))[0]

    @property
    def options(self) -> list[Option]:
        return [option for option, _ in self._offered.values()]

    def with_secrets_of(self, side: str) -> list[Option]:
        """The options, each marked if only that side may see it."""
        return [
            option if deed.is_public(self._play) else option._replace(secret_of=side)
            for option, deed in self._offered.values()
        ]

    def _preview(self, raw: object) -> Preview | None:
        """Of an option, or of `on`, something on the board."""
        if isinstance(raw, Mapping) and isinstance(raw.get("on"), str):
            return self.explain(raw["on"])
        id = raw.get("option") if isinstance(raw, Mapping) else raw
        if not (isinstance(id, str) and id in self._offered and self._offered[id][0].previewed):
            return None
        order, actor, target = self[id]
        return order.preview(self._play, actor, target)

    def pick(
        self,
        side: str,
        key: str,
        prompt: Words,
        rule: str,
        *,
        detail: Words = "",
        fields: Sequence[Field] = (),
        secret: bool = False,
        check: Callable[[Answer], object] | None = None,
        hand: Sequence[int] = (),
    ) -> Deed:
        asked = _FromMenu(
            side,
            key,
            prompt,
            _Listed(self),
            fields,
            "choice",
            rule,
            detail,
            menu=self,
            secret=secret,
            check=check,
            previews=self._preview,
            hand=hand,
        )
        if secret and not self._play.game.on_screen:
            marked = self.with_secrets_of(side)
            if any(not each.secret_of for each in marked):
                asked = replace(asked, options=marked, partly_public=True)
        answer = self._play.ask(asked)
        deed = self[answer.option]
        deed.order.facts = answer.facts
        return deed

    @property
    def claims(self) -> list[Claim]:
        return [
            Claim(
                each.id,
                each.label,
                each.group,
                on=each.on,
                order=each.order,
                actor=each.actor,
                target=each.target,
            )
            for each, _ in self._offered.values()
        ]

    def claimed(self, side: str, name: str, brief: bool = False) -> Deed | None:
        """Leave them open as claims, and go on. Gives the one that is made, if any is."""
        id = self._play.window(side, name, self.claims, brief)
        return self[id] if id else None


class _Listed(Sequence[Option]):
    """A menu's options, which are all measured as soon as any is read."""

    def __init__(self, menu: Orders[Any]) -> None:
        self._menu = menu

    def __getitem__(self, index: Any) -> Any:
        return self._menu.options[index]

    def __iter__(self) -> Iterator[Option]:
        return iter(self._menu.options)

    def __len__(self) -> int:
        return len(self._menu.options)


@dataclass(frozen=True, kw_only=True)
class _FromMenu(Question):
    menu: Orders[Any]

    def _options_for(self, id: object) -> Sequence[Option]:
        found = self.menu.find(id) if isinstance(self.options, _Listed) else None
        return [found] if found else self.options

    def at_random(self, dice: Random) -> Any:
        """Command dice make no difference to which orders there are. Other facts may."""
        if self.hand or not self.fields:
            for option in self.menu.at_random(dice):
                if not option.aside and (not self.check or self.accepts(option.id)):
                    return option.id
        return super().at_random(dice)
