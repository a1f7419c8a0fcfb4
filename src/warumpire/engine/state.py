"""What the state of every game has in common."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import PlainSerializer, TypeAdapter

from warumpire.board.scenery import Layout
from warumpire.messages import Words, _
from warumpire.scenario import Scenario, read_scenario

SCORE = "score"
"""The stage that every game has, in which it is scored as it stands."""


class Stored:
    """A dataclass that is saved. To rename or drop one of its fields takes an upgrade."""

    __pydantic_config__: ClassVar[Any] = {"allow_inf_nan": False}


_adapter = cache(TypeAdapter)


def _by_its_own_type(kept: Any) -> Any:
    return _adapter(kept.__class__).dump_python(kept, mode="json")


BySupplement = dict[str, Annotated[Any, PlainSerializer(_by_its_own_type)]]
"""Each one's record is JSON until it is first used, and must be saved the same either way."""


@dataclass
class Result(Stored):
    winner: str | None
    why: Words


@dataclass
class Luck(Stored):
    """One side's dice so far."""

    faces: list[int] = field(default_factory=lambda: [0] * 6)
    """How often each face of a D6 has come up."""
    successes: int = 0
    expected: float = 0
    variance: float = 0


@dataclass
class Nearest(Stored):
    """What the solo opponent was told of the table."""

    id: str
    """Of a unit or a place, or nothing if none was near enough."""
    within: float
    """In centimetres."""


@dataclass(kw_only=True)
class Solo(Stored):
    """All that the solo opponent remembers. No seat is shown any of it."""

    side: str
    style: str
    """A temper, or the name that leaves that to its seed."""
    seed: str
    blinds: list[int] = field(default_factory=list)
    """The numbers of those that are on the table."""
    told: dict[str, Nearest] = field(default_factory=dict)
    """The last answer to each question about each unit."""
    heading: list[str] = field(default_factory=list)
    """Its last order was to make for the nearest of these."""
    round: int = 0
    """The phase or the turn that the rest are for."""
    asked: dict[str, list[str]] = field(default_factory=dict)
    """For each unit that has been activated, its questions."""
    tried: list[str] = field(default_factory=list)
    """Orders that are not to be given again."""


@dataclass(kw_only=True)
class GameState(Stored):
    """Mutable records that refer to each other by id. A dead unit is marked, and never deleted."""

    stage: str
    """Which of the game's steps comes next."""
    names: dict[str, str]
    """The name of each side, by its id."""
    scenario: str = ""
    """The text of its file, so that a game outlasts any change to that."""
    on_screen: bool = False
    tracker: bool = False
    """The players want no sequence enforced. That holds from the next phase."""
    tracked: bool = False
    """The present phase is played in that way."""
    by_post: bool = False
    """Both sides have agreed to the game's changes for play by post."""
    solo: Solo | None = None
    house: dict[str, Any] = field(default_factory=dict)
    """The values that the players have changed since the game began."""
    supplements: BySupplement = field(default_factory=dict)
    """What each keeps for itself, by its id."""
    secrets: dict[str, BySupplement] = field(default_factory=dict)
    """What each keeps for one side alone, by that side and then by its id."""
    luck: dict[str, Luck] = field(default_factory=dict)
    fallen: list[tuple[str, float, float]] = field(default_factory=list)
    """On screen, the side and the place of each figure that has been lost."""
    result: Result | None = None

    @property
    def verdict(self) -> Words:
        """Nothing, until the game is over."""
        if self.result and self.result.winner:
            return _("Victory to {side}", side=self.names[self.result.winner])
        return _("A draw") if self.result else ""

    @property
    def mission(self) -> Scenario:
        return read_scenario(self.scenario)

    @property
    def layout(self) -> Layout:
        """Only a game on screen is sure to have one."""
        layout = self.mission.layout
        assert layout is not None
        return layout

    def is_solo(self, side: str) -> bool:
        """Whether the solo opponent plays it."""
        return self.solo is not None and self.solo.side == side

    def enemy(self, side: str) -> str:
        first, second = self.names
        return second if side == first else first
