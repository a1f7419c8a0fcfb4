"""What a game gives the engine."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from warumpire.board.scene import Scene
from warumpire.engine.cards import Card
from warumpire.engine.records import Throw
from warumpire.engine.state import GameState, Stored
from warumpire.engine.umpire import Umpire
from warumpire.forces.reading import Force
from warumpire.rulings import Settings
from warumpire.scenario import Scenario

S = TypeVar("S", bound=GameState)
R = TypeVar("R", bound=Settings)

Sees = Callable[[str], bool]
"""Whether a seat may see the secrets of a side."""


@dataclass
class RosterUnit(Stored):
    """A unit as a campaign keeps it between games."""

    id: str
    name: str
    full: int
    figures: int
    pioneer: str | None = None


class Entrant(NamedTuple):
    """What a side brings to a game."""

    name: str
    force: Force
    roster: Mapping[str, RosterUnit] | None = None
    """In a campaign, its units as they now stand."""
    pioneers: str | None = None
    """A pioneer level that it is given by agreement, for a unit of its choice."""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S, R]):
    state: type[S]
    settings: type[R]
    muster: Callable[[Mapping[str, Entrant], R, Scenario], S]
    stages: Mapping[str, Callable[[Umpire[R], S], None]]
    """Each stage's step. A step is short, and sets the stage that follows it."""
    status: Callable[[S], str]
    cards: Callable[[S, Sees, R], Iterable[Card]]
    """All that a seat sees of the state. It is built up, and never cut down from the whole."""
    roster: Callable[[Force, R], list[RosterUnit]]
    casualties: Callable[[S, str], dict[str, int]]
    """The figures that each of a side's roster units has lost."""
    scene: Callable[[S, Sees, R], Scene | None] | None = None
    """What is on the board. A game without this is played only at a real table."""
    clocks: Mapping[str, Callable[[S], int]] = field(default_factory=dict)
    """What a reminder's timer can count, such as turns."""
    corrected: Callable[[Umpire[R], S, object, str], None] | None = None
    """Brings the books into line, given a record and the attribute that players have changed."""
    after_roll: Callable[[Umpire[R], S, str, str, Throw | None], bool] | None = None
    """Whether a roll is repeated, given its key, words for it and how it went."""
