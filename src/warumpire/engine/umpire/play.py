"""One step of a game, as its sequence of play holds it: the books, the ground and the umpire."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, overload

from typing_extensions import TypeVar

from warumpire.engine.state import GameState
from warumpire.engine.umpire.ruling_calls import Call, Form
from warumpire.engine.umpire.umpire import Umpire
from warumpire.messages import Words
from warumpire.rulings import Declaration, Settings

S = TypeVar("S", bound=Hashable)
O = TypeVar("O", bound=Hashable)  # noqa: E741
State = TypeVar("State", bound=GameState, default=Any)
Values = TypeVar("Values", bound=Settings, default=Any)
Ground = TypeVar("Ground", default=Any)


class Play(Umpire[State, Values], Generic[State, Values, Ground]):
    @property
    def ground(self) -> Ground:
        """Whoever measures: the players with their tape, or the geometry on screen."""
        ground: Ground = self.ruleset.ground(self)
        return ground

    @overload
    def rule(
        self,
        side: str,
        key: str,
        prompt: Words,
        ruling: Declaration[S, Any, O],
        situation: S | Callable[[], S],
        form: Form[O],
        *,
        roles: Mapping[str, str] = ...,
        always_rolled: bool = ...,
        secret: bool = ...,
    ) -> O: ...
    @overload
    def rule(
        self,
        side: str,
        key: str,
        prompt: Words,
        ruling: Declaration[S, Any, O],
        situation: S | Callable[[], S],
    ) -> O | None: ...
    def rule(
        self,
        side: str,
        key: str,
        prompt: Words,
        ruling: Declaration[S, Any, O],
        situation: S | Callable[[], S],
        form: Form[O] | None = None,
        *,
        roles: Mapping[str, str] | None = None,
        always_rolled: bool = False,
        secret: bool = False,
    ) -> O | None:
        """Make a ruling that rolls dice, or take its outcome from the players on `form`.

        A situation that takes measuring is given as a function, which is called only if the dice
        are rolled here. With no form the books do not need the outcome, as with a distance moved.
        `roles` names the side behind each `dice.hand_to`.
        """
        roles = roles or {}
        call = Call(self, side, key, prompt, ruling, situation, form, roles, always_rolled, secret)
        outcome: O | None = call.make()
        return outcome
