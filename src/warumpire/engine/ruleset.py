"""What a game gives the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from warumpire.board.scene import Scene
from warumpire.engine.asking.in_advance import PostalRules
from warumpire.engine.history.records import Throw
from warumpire.engine.panels import Card, Score
from warumpire.engine.state import GameState, Stored
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.players import SoloPlayer
from warumpire.errors import UmpireError
from warumpire.forces.reading import Force
from warumpire.messages import Message, Words, _
from warumpire.rulings import Settings
from warumpire.scenario import Area, Scenario
from warumpire.scenario.objectives import Objective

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
    skills: dict[str, str] = field(default_factory=dict)
    """Its level in each."""
    wounded: int = 0
    """They miss the next battle, and are not among its `figures`."""
    post: str = ""
    """What a leader or a hero is, such as 'Senior leader'. The name is then that of its holder."""
    leads: bool = False
    """He is no unit himself, so another stands in while he is away."""
    experience: int = 0
    bonus: int = 0
    """What he has gained by rising, or a stand-in lacks. Each game says what it is added to."""

    @property
    def gaps(self) -> int:
        return self.full - self.figures - self.wounded


Fate = Literal["dead", "wounded", "returning"]


class Entrant(NamedTuple):
    """What a side brings to a game."""

    name: str
    force: Force
    roster: Mapping[str, RosterUnit]
    """Its units, as they now stand if it is in a campaign."""
    in_campaign: bool = False
    skills: Mapping[str, str] = {}
    """The levels that it is given by agreement, each for a unit of its choice."""


class UsualMission(NamedTuple):
    """What a scenario with no objectives is played for."""

    text: Words
    objectives: tuple[Objective, ...] = ()
    areas: Mapping[str, Area] = {}


class HintWords(NamedTuple):
    """What a hint tells a player, where a bot's own words would not do."""

    reworded: Mapping[str, Message] = {}
    """By the template of the bot's reason, whose arguments it is given."""
    usual: Mapping[str, Message] = {}
    """By a question's key, for a unit that is picked with no reason. That is its `{answer}`."""


class Storytelling(NamedTuple, Generic[S, R]):
    """What a battle report goes by, besides the cards. It must use no secret."""

    graphed: Words
    standing: Callable[[S, str, R], float]
    """The number that is graphed for a side."""
    headway: Callable[[S, str, R], float]
    """The share of a side's mission that is done."""
    noted: frozenset[str] = frozenset()
    """The rules whose notes in the log are worth telling."""
    retold: Mapping[str, Words] = {}
    """By rule, what stands for all of its lines. It is empty if they are only book-keeping."""
    describe: Callable[[S, str, R], Words] = lambda state, card, rules: ""
    """A unit at full strength, by its first card's id, where that card's detail would not do."""
    fell: Callable[[Words, float, float], Words] | None = None
    """Tells of a fall in the standing, given the side, and what that was and is now."""


class Upgrade(NamedTuple):
    """What has changed in a game's code, for the games that were stored before."""

    state: Callable[[dict[str, Any]], None] = lambda state: None
    """Rewrites a snapshot, as JSON."""
    stages: Mapping[str, str] = {}
    rules: Mapping[str, str] = {}
    """The last two give the new id of each old one."""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S, R]):
    state: type[S]
    settings: type[R]
    ground: Callable[[Play[S, R]], Any] = lambda play: None
    """What `Play.ground` gives."""
    muster: Callable[[Mapping[str, Entrant], R, Scenario], S]
    stages: Mapping[str, Callable[[Play[S, R]], None]]
    """Each stage's step. A step is short, and sets the stage that follows it."""
    status: Callable[[S], Words]
    cards: Callable[[S, Sees, R], Iterable[Card]]
    """All that a seat sees of the state. It is built up, and never cut down from the whole."""
    roster: Callable[[Force, R], list[RosterUnit]]
    casualties: Callable[[S, str], dict[str, int]]
    """The figures that each of a side's roster units has lost."""
    fates: Callable[[S, str], dict[str, Fate]] = lambda state, side: {}
    """Of the leaders whom the game's own rules kill or wound. A campaign rolls for the rest."""
    scores: Callable[[S, str, R], Iterable[Score]] = lambda state, side, rules: ()
    """The few public numbers that say how a side stands, which are always in view."""
    active: Callable[[S], str] = lambda state: ""
    """The side whose phase it is, in a game that has such."""
    usual_mission: Callable[[Scenario, R], UsualMission] | None = None
    has_tracker: bool = False
    """Its stages heed `GameState.tracker`."""
    solo: Callable[[Play[S, R]], SoloPlayer] | None = None
    """Its opponent for a real table."""
    scene: Callable[[S, Sees, R], Scene | None] | None = None
    """What is on the board. A game without this is played only at a real table."""
    clocks: Mapping[str, Callable[[S], int]] = field(default_factory=dict)
    """What a reminder's timer can count, such as turns."""
    corrected: Callable[[Play[S, R], object, str], None] | None = None
    """Brings the books into line, given a record and the attribute that players have changed."""
    after_roll: Callable[[Play[S, R], Words, Throw | None], bool] | None = None
    """Whether a roll is repeated, given words for it and how it went."""
    post: PostalRules | None = None
    story: Storytelling[S, R] | None = None
    hints: HintWords = field(default_factory=HintWords)
    upgrades: Sequence[Upgrade] = ()
    """Each takes a stored game from one version of these rules to the next, starting from 1."""

    def check_tracker(self, on_screen: bool) -> None:
        if on_screen:
            raise UmpireError(_("tracker: on screen the app always keeps the sequence."))
        if not self.has_tracker:
            raise UmpireError(_("tracker: this game has none."))

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1
