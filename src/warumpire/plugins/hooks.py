"""The points at which a game lets supplements in, knowing nothing of them.

A hook's first argument has the rules in force, and only supplements that are on there are heard.
Their handlers run by their `order`, then by their ids, and never by the order of imports.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, Protocol, TypeVar

from warumpire.messages import Words
from warumpire.rulings.settings import Book, Settings


class UnderRules(Protocol):
    """A `Play`, or a game's settings."""

    @property
    def house(self) -> Book: ...


C = TypeVar("C", bound=UnderRules)
T = TypeVar("T")
P = ParamSpec("P")


class _Handler(NamedTuple):
    order: int
    switch: str
    run: Callable[..., Any]


def _is_on(switch: str, house: Book) -> bool:
    """One that broke as it was loaded has no switch."""
    return switch in house.values and bool(house.peek(switch))


class Hook:
    def __init__(self) -> None:
        self._handlers: list[_Handler] = []
        self._switched_on = lru_cache(64)(self._find)

    def add(self, order: int, switch: str, run: Callable[..., Any]) -> None:
        self._handlers.append(_Handler(order, switch, run))
        self._handlers.sort(key=lambda handler: handler[:2])
        self._switched_on.cache_clear()

    def _heard(self, context: UnderRules) -> list[Callable[..., Any]]:
        """Some hooks serve every game, and are given the settings of the one that is meant."""
        game = context.game if isinstance(context, Settings) else ""
        return self._switched_on(game, context.house)

    def _find(self, game: str, house: Book) -> list[Callable[..., Any]]:
        own = (each for each in self._handlers if each.switch.startswith(game and f"{game}."))
        return [run for _, switch, run in own if _is_on(switch, house)]


class Modify(Hook, Generic[C, T, P]):
    """Each handler is given a value, and gives it back changed or not."""

    def __call__(self, context: C, value: T, /, *args: P.args, **named: P.kwargs) -> T:
        for run in self._heard(context):
            value = run(context, value, *args, **named)
        return value


class Forbid(Hook, Generic[C, P]):
    """A handler gives its reason against something, or None. The first reason stands."""

    def __call__(self, context: C, /, *args: P.args, **named: P.kwargs) -> Words | None:
        for run in self._heard(context):
            if reason := run(context, *args, **named):
                return reason  # type: ignore[no-any-return]
        return None


class Offers(Hook, Generic[C, T, P]):
    """Each handler yields things to add, such as orders, claims, cards or markers."""

    def __call__(self, context: C, /, *args: P.args, **named: P.kwargs) -> Iterator[T]:
        for run in self._heard(context):
            yield from run(context, *args, **named)


class React(Hook, Generic[C, P]):
    """Each handler is told that something has happened."""

    def __call__(self, context: C, /, *args: P.args, **named: P.kwargs) -> None:
        for run in self._heard(context):
            run(context, *args, **named)


Modifier = Callable[Concatenate[C, T, P], T]
Objector = Callable[Concatenate[C, P], Words | None]
Offerer = Callable[Concatenate[C, P], Iterable[T]]
Reactor = Callable[Concatenate[C, P], None]
