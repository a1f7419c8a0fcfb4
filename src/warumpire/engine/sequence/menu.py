"""A choice among orders, so that nothing is offered that cannot be done."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar

from warumpire.engine.asking.previews import Preview
from warumpire.engine.asking.questions import Answer, Field, Option, Question
from warumpire.engine.history.records import Claim
from warumpire.engine.sequence.orders import Deed, Order, deeds
from warumpire.engine.umpire.play import Play
from warumpire.messages import Words

P = TypeVar("P", bound=Play)
Actor = TypeVar("Actor")


class Orders(Generic[P]):
    def __init__(self, play: P, previews: bool = True) -> None:
        self._play, self._previews = play, previews and play.game.on_screen
        self._offered: dict[str, tuple[Option, Deed]] = {}
        self.explain: Callable[[str], Preview | None] = lambda id: None
        """Says why nothing is offered for something on the board."""

    def __bool__(self) -> bool:
        return bool(self._offered)

    def __iter__(self) -> Iterator[Deed]:
        return (deed for _, deed in self._offered.values())

    def __getitem__(self, option: str) -> Deed:
        return self._offered[option][1]

    def of(self, actor: Actor, *orders: Order[P, Actor, Any]) -> Self:
        """Offer these for an actor, wherever they are allowed and legal."""
        return self.add(*deeds(self._play, actor, orders))

    def add(self, *offered: Deed) -> Self:
        """An option says which order it is and at what, so that no bot need read its id."""
        for deed in offered:
            order, actor, target = deed
            previewed = self._previews and type(order).preview is not Order.preview
            option = order.option(self._play, actor, target)._replace(
                order=order.id, target=getattr(target, "id", ""), previewed=previewed
            )
            self._offered.setdefault(option.id, (option, deed))
        return self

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
        options, partly_public = self.options, False
        if secret and not self._play.game.on_screen:
            marked = self.with_secrets_of(side)
            if partly_public := any(not each.secret_of for each in marked):
                options = marked
        question = Question(
            side,
            key,
            prompt,
            options,
            fields,
            rule=rule,
            detail=detail,
            partly_public=partly_public,
        )
        answer = self._play.ask(
            replace(question, secret=secret, check=check, previews=self._preview, hand=hand)
        )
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
