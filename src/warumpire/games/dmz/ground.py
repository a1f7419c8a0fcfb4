"""All that the sequence of play needs of the table, whether it is a real one or on screen.

What is written out here is how a real table goes where its players need no asking: they move the
figures, and they offer only the orders that their tape allows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.scenery import Fieldwork, Piece
from warumpire.board.shapes import Point
from warumpire.engine import Option, Play
from warumpire.games.dmz import hooks, mission
from warumpire.games.dmz.rules.smoke import SmokeFall
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import Barrage, DmzState, Support
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import TABLE, DmzUnit, Leader, Team, Vehicle
from warumpire.lengths import Length
from warumpire.messages import Message, Words, _
from warumpire.scenario.objectives import TokenEntry

Troops = DmzUnit | Vehicle
CAPTURE, RETAKE, WITHDRAW, JUMP_OFF = "capture", "retake", "withdraw", "jump-off"
CALL_OFF = Option("call-off", _("Call it off"), aside=True)


class Pace(NamedTuple):
    id: str
    label: Words
    told: Message
    dice: int


NORMAL = Pace("move", _("Normally"), _("{unit} moves"), 2)
TACTICAL = Pace("creep", _("Tactically"), _("{unit} moves tactically"), 1)
FIRING = Pace("move-and-fire", _("With half fire"), _("{unit} moves, with half fire"), 1)
DOUBLE = Pace("double", _("At the double"), _("{unit} moves at the double"), 3)


class Course:
    """A move that has been rolled for. At a real table the players stop it where they say."""

    has_stops = False
    """Whether the app can tell one point of it from another."""

    def where(self, holds: Callable[[], bool], every: int = 1) -> Generator[float]:
        """How many inches along it something holds, from the furthest. The figures wait there."""
        yield from [0] * holds()

    def stop_at(self, inches: float) -> None:
        return

    def go_on(self) -> None:
        """To its end, or as near to that as there still is room."""

    def finish(self) -> None:
        """Where it now is."""


class Trip(NamedTuple):
    """A path that has been declared, and is yet to be rolled for."""

    going: Callable[[], tuple[bool, str]] = lambda: (False, "")
    """Whether it is heavy going, and the obstacle on it."""
    go: Callable[[float], Course] = lambda inches: Course()


class DmzSight(NamedTuple):
    range: Length
    covers: Mapping[str, str]
    """Of each team, lone leader or vehicle that is seen, the neighbour's included."""
    enclosed: bool
    under_covering_fire: bool
    neighbour: DmzUnit | None
    """Another unit, close enough to the target to share its hits."""
    unseen: bool = False
    """Only a friend of the firers sees it, which will do for a mortar."""
    smoke: bool = False


class SmokeAim(NamedTuple):
    """A spot that has been picked. A real table is asked of it only if the dice are rolled here."""

    range: Callable[[], Length]
    is_seen: Callable[[], bool]
    site: Callable[[SmokeFall], Base | None] = lambda fall: None


def fieldworks(game: DmzState, rules: DmzRules) -> tuple[Fieldwork, ...]:
    """A repair takes the place of a breach, by its id."""
    layout = game.mission.layout
    every = (*(layout.breaches if layout else ()), *hooks.BUILT(rules, game))
    return every and tuple({each.id: each for each in every}.values())


def set_apart(play: "DmzPlay", team: Team, apart: bool) -> None:
    if apart != team.apart:
        team.apart = apart
        text = _("{unit} is apart from its squad.") if apart else _("{unit} rejoins its squad.")
        play.say("dmz.shock", text.given(unit=team.name), team.side)


def attach(play: "DmzPlay", leader: Leader, team: Team | None) -> None:
    leader.join(team)
    text = _("{leader} is with {team}.", team=team.name) if team else _("{leader} is on his own.")
    play.say("dmz.terms", text.given(leader=leader.name), leader.side)


class DmzGround(ABC):
    """Firers are given as the ids of teams, or of a vehicle."""

    def __init__(self, play: "DmzPlay") -> None:
        self._play, self._game, self._rules = play, play.game, play.rules

    # Before the game

    @abstractmethod
    def patrol(self) -> bool:
        """Play some of the patrol phase. Whether the jump-off points are now down."""

    # Coming on

    def deploy(self, unit: DmzUnit, reach: Length) -> None:
        return

    def enter(self, vehicle: Vehicle) -> None:
        return

    def has_room_to_ambush(self, unit: DmzUnit, target: Troops, reach: Length) -> bool:
        return True

    @abstractmethod
    def site_ambush(self, ambush: hooks.Ambush, reach: Length) -> Callable[[], None] | None:
        """Ask in secret where it will lie. Unless it is called off, this gives what places it."""

    def dig_in(self, team: Team, trench: Support) -> None:
        return

    def dismount(self, unit: DmzUnit, vehicle: Vehicle, in_order: bool) -> None:
        return

    # Distances

    def within(self, one: Troops, other: Troops, reach: Length) -> bool:
        return True

    def is_seen(self, team: Team) -> bool:
        return False

    @abstractmethod
    def company_for(self, leader: Leader, leaving: Option | None) -> str:
        """The team that he is with, or `ALONE`, or that he leaves."""

    # Moving

    def can_go(self, unit: DmzUnit, pace: Pace) -> bool:
        return True

    def can_assault(self, unit: DmzUnit, target: DmzUnit) -> bool:
        return True

    def can_slip_away(self, unit: DmzUnit) -> bool:
        return True

    @abstractmethod
    def route(
        self, unit: DmzUnit, pace: Pace, prompt: Words, target: DmzUnit | None
    ) -> Trip | None:
        """There is none if it stays where it is. With a target, it is an assault."""

    def road(self, vehicle: Vehicle, dice: int, prompt: Words) -> Trip | None:
        return Trip()

    def going_to_mind(self, troops: Troops) -> Words:
        """What fieldworks do to its move, for players who measure it themselves."""
        return ""

    @abstractmethod
    def obstacles_before(self, vehicle: Vehicle) -> list[str]:
        """The names of those that it could cross now."""

    def cross(self, vehicle: Vehicle) -> None:
        return

    @abstractmethod
    def closes_with(self, unit: DmzUnit, target: DmzUnit) -> list[DmzUnit]:
        """Every enemy unit that an assault has come close enough to fight."""

    @abstractmethod
    def arrive(self, unit: DmzUnit, ends: Sequence[Option], somewhere: bool) -> Iterable[str]:
        """Which of these it has reached. A real table is asked only if it says `somewhere`."""

    def points_taken(self, unit: DmzUnit) -> Iterable[str]:
        """`CAPTURE` or `RETAKE`, for each jump-off point that it is now seen to have taken."""
        return ()

    def holder_of(self, trench: Support, unit: DmzUnit) -> Team | None:
        """Which of its teams is in an entrenchment."""
        return unit.teams[0]

    def retreat(self, unit: DmzUnit, inches: float, away_from: DmzUnit | None = None) -> None:
        """Or else towards its own edge."""
        return

    def swerve(self, vehicle: Vehicle, inches: float, way: str) -> None:
        """`way` is `back`, `ahead` or `cover`."""
        return

    def relocate(self, side: str, id: str) -> bool:
        """Whether a sniper, or `JUMP_OFF`, has been moved."""
        return True

    def give_up_jump_off(self, side: str) -> None:
        return

    def clear_captured_jump_offs(self, side: str) -> None:
        return

    # The mission

    def team_at(self, unit: DmzUnit, target: str) -> Team | None:
        """Which of its teams can reach a token or a piece."""
        return unit.teams[0]

    def doors_at(self, unit: DmzUnit) -> list[Piece]:
        """Those that it could open or shut."""
        return []

    @abstractmethod
    def civilians_near(self, target: Troops, groups: Sequence[TokenEntry]) -> TokenEntry | None:
        """The nearest group, if it is in danger."""

    @abstractmethod
    def civilians_beneath(
        self, side: str, barrage: Barrage, groups: Sequence[TokenEntry]
    ) -> list[TokenEntry]: ...

    # Shooting

    def can_fire(self, firers: Sequence[str], target: Troops, weapons: Sequence[Weapon]) -> bool:
        return True

    def in_sight(self, firers: Sequence[str], target: Troops) -> tuple[Sequence[str], Troops]:
        """Those of each that see the other."""
        return firers, target

    @abstractmethod
    def line_of_fire(
        self,
        key: str,
        firers: Sequence[str],
        prompt: Words,
        weapons: Sequence[Weapon],
        target: Troops,
    ) -> DmzSight: ...

    @abstractmethod
    def aspect(self, firer: str, prompt: Words, vehicle: Vehicle) -> tuple[str, str]:
        """How exposed a vehicle is, and which of its sides is hit."""

    @abstractmethod
    def defences(self, unit: DmzUnit, prompt: Words, target: DmzUnit) -> tuple[str, str]:
        """The defender's cover, and the arc that it is attacked in."""

    def pick_casualties(self, unit: DmzUnit, fallen: Mapping[str, int]) -> None:
        """`fallen` is how many men each team is about to lose."""
        return

    def cover_to_mind(self) -> Words:
        """What fieldworks give, for players who roll for themselves."""
        return ""

    def set_watch(self, team: Team) -> None:
        return

    def is_watching(self, team: Team, target: Troops) -> bool:
        return True

    def lay_covering_fire(self, unit: DmzUnit) -> None:
        return

    # Smoke and barrages

    def has_room_to_fire(self, team: Team, mortar: Weapon) -> bool:
        """Whether any of the table is past its shortest range."""
        return True

    @abstractmethod
    def aim_smoke(self, team: Team, weapon: Weapon, prompt: Words) -> SmokeAim: ...

    def aim_barrage(self, caller: Leader | None) -> Point | None:
        return None

    def barrage_site(self, side: str, aim: Point | None, deviation: float) -> Base | None:
        return None

    @abstractmethod
    def beneath(self, side: str, barrage: Barrage) -> list[Troops]: ...

    def still_beneath(self, barrage: Barrage) -> list[Team]:
        """Those that it struck are pinned there, unless they have run."""
        struck = (team for team in self._game.teams.values() if team.id in barrage.teams)
        return [team for team in struck if team.place == TABLE and not team.broken]

    @abstractmethod
    def cover_from_above(self, side: str, unit: DmzUnit) -> list[str]:
        """Of each of its teams."""

    @abstractmethod
    def around_wreck(self, vehicle: Vehicle) -> list[Troops]: ...

    def set_a_building_alight(self, side: str) -> None:
        self._play.say("dmz.event", _("A random building burns. Empty it: it is now impassable."))

    def hand_over(self, giver: Team, taker: Team) -> None:
        """The men who have changed teams in the books stay where they stand."""
        return

    def tidy(self) -> None:
        """Bring the figures into line with the books."""
        mission.drop_what_cannot_be_carried(self._play)


DmzPlay = Play[DmzState, DmzRules, DmzGround]
