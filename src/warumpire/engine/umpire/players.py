"""What the engine needs of a bot."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from warumpire.engine.asking.questions import Answer, Question
from warumpire.engine.history.records import Claim
from warumpire.engine.state import GameState
from warumpire.messages import Words
from warumpire.rulings import Settings


class Decision(NamedTuple):
    answer: Any
    why: Words = ""
    is_secret: bool = False
    """Its reason would give something away, and so is not logged."""


class Moment(NamedTuple):
    side: str
    state: GameState
    rules: Settings
    tag: str
    """Tells it from the game's other moments, by public facts alone."""
    play: Any
    """The step under way, from which a `Position` is made."""


class Player(Protocol):
    """The same moment must always get the same decision, since a step may be run again."""

    def answer(self, moment: Moment, question: Question) -> Decision: ...

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        """Its answer is a claim's id."""


class SoloPlayer(Protocol):
    """It decides within a step, so that it can ask the player about the table as it thinks.

    Only his answers are recorded. What it makes of them follows from those and the books.
    """

    def answer(self, question: Question) -> Answer: ...

    def claim(self, claims: Sequence[Claim]) -> str | None: ...

    def notice(self, event: str, subject: Any) -> None:
        """Something has happened that asks nothing of an ordinary player."""
