"""What a game gives its bots, and all that they are given to think with."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from warumpire.board.shapes import Point
from warumpire.dice import distribution
from warumpire.engine.asking.questions import Question
from warumpire.engine.history.records import Claim
from warumpire.engine.state import GameState
from warumpire.engine.umpire.players import Decision
from warumpire.rulings import Declaration, Settings
from warumpire.rulings.settings import Book, Reader

S = TypeVar("S", bound=GameState)
R = TypeVar("R", bound=Settings)
T = TypeVar("T")

BUDGET = 400
"""Units of work in one decision. A unit is about one position weighed, and never a time."""


@dataclass
class Outlook(Generic[S, R]):
    side: str
    game: S
    """With the enemy's secrets left out. It must not be changed."""
    rules: R
    seed: str
    budget: int = BUDGET

    @cached_property
    def random(self) -> random.Random:
        """Its own, so that thinking never moves the game's dice on."""
        return random.Random(self.seed)

    @property
    def enemy(self) -> str:
        return self.game.enemy(self.side)

    def afford(self, ideas: Iterable[T], cost: int = 1) -> Iterator[T]:
        """As many as the budget allows, so the likeliest should come first."""
        for idea in ideas:
            if self.budget < cost:
                return
            self.budget -= cost
            yield idea


def odds(
    ruling: Declaration[Any, Any, T], situation: Any, rules: Settings
) -> list[tuple[T, float]]:
    """Each outcome of one of the game's own rulings, with its chance."""
    settings: Any = type(rules)
    return _odds(ruling, situation, settings, rules.reader.book)


@lru_cache(4096)
def _odds(
    ruling: Declaration[Any, Any, T], situation: Any, settings: type[Settings], book: Book
) -> list[tuple[T, float]]:
    found = distribution(ruling.apply, situation, settings(Reader(book)), budget=40_000)
    return [(outcome, weight / found.total) for outcome, weight in found.weights.items()]


class Mind(Protocol):
    """One way of playing, for the length of one decision."""

    def answer(self, question: Question) -> Decision | None:
        """With none, the question's first suggestion is taken."""

    def claim(self, claims: Sequence[Claim]) -> Decision | None: ...


class Idea(NamedTuple):
    """A decision that is worth trying out."""

    decision: Decision
    then: tuple[Any, ...] = ()
    """The side's next answers, such as where a move goes. Each waits for a question it fits."""
    lean: float = 0
    """Added to its chance of winning, for what the trial is too short to show."""


class Planner(Mind, Protocol):
    """With fewer than two ideas there is no search, and with none it decides as any mind does."""

    def ideas(self, question: Question) -> Sequence[Idea]:
        """The likeliest come first."""

    def claim_ideas(self, claims: Sequence[Claim]) -> Sequence[Idea]:
        """Among them, `PASS` lets the chance go by."""


@dataclass(frozen=True)
class Search(Generic[S, R]):
    """What the `expert` needs of a game."""

    planner: Callable[[Outlook[S, R]], Planner]
    chances: Callable[[Outlook[S, R]], float]
    """A side's chance of winning a game that is not over, with a draw as a half."""
    stand_in: str = "greedy"
    """The mind that gives a trial's other answers, for both sides."""
    steps: int = 1
    """How far a trial is played."""
    trials: int = 48
    """For one decision. It is a count of work, and never a time, so that a seed repeats."""
    spread: float = 0.04
    """By how much the dice of one trial usually move the chances."""


@dataclass(frozen=True)
class Tactics(Generic[S, R]):
    known_to: Callable[[S, str], S]
    """The state, as one side knows it."""
    minds: Mapping[str, Callable[[Outlook[S, R]], Mind]]
    """Its `greedy` and its `veteran`. If it has just one, that plays as both."""
    whereabouts: Callable[[S], Mapping[str, tuple[str, Point]]]
    """Each figure's side and place, by its id."""
    clock: str
    """The one that a game's length is given in."""
    invent: Callable[[R, S, str, random.Random], None] = lambda rules, known, side, dice: None
    """Puts likely enemy secrets into what a side knows. A `React` hook lets supplements do so."""
    search: Search[S, R] | None = None
    """Without it, the `expert` plays as the `veteran` does."""
