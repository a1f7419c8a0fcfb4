"""The teams, leaders and vehicles in the books, and the units that they stand in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.battlefield import Stand
from warumpire.engine import Stored
from warumpire.games.dmz.settings import MEDIC
from warumpire.messages import terms

RESERVE, TABLE, ABOARD = terms("reserve", "table", "aboard")
WITHDRAWN, ROUTED, DESTROYED = terms("withdrawn", "routed", "destroyed")
REJOINED = "rejoined"
"""The place of a point team that has gone back to its parent."""
IN_PLAY = (RESERVE, TABLE, ABOARD)
ALONE = "alone"


@dataclass(kw_only=True)
class Element(Stored):
    id: str
    side: str
    name: str
    place: str = RESERVE
    hidden: bool = False
    """A support that the enemy has not seen."""
    activated: bool = False
    stands: dict[str, Stand] = field(default_factory=dict)
    """Its figures on screen, by their ids."""


@dataclass(kw_only=True)
class Infantry(Element):
    """A team, or a leader, who has shock of his own only while he is on his own."""

    support: str = ""
    """The role of the support option that it came with."""
    shock: int = 0
    pinned: bool = False
    broken: bool = False
    caught: bool = False
    """Temporarily pinned."""
    caught_in: int = 0
    caught_for_own: bool = False
    """That pin waits for its own side's next phase."""

    @property
    def size(self) -> int:
        return self.place in IN_PLAY

    # As a mission sees it

    @property
    def known_size(self) -> int:
        return 1

    @property
    def figures(self) -> int:
        return self.known_size if self.place in IN_PLAY else 0

    @property
    def fleeing(self) -> bool:
        return self.broken

    @property
    def general(self) -> bool:
        return isinstance(self, Leader) and self.is_senior

    @property
    def is_engaged(self) -> bool:
        return False

    @property
    def character(self) -> str:
        return ""


@dataclass(kw_only=True)
class Team(Infantry):
    entry: str = ""
    """Its id in the platoon's roster, which for a squad's team is the squad's."""
    squad: str = ""
    quality: str
    kit: dict[str, int]
    """Its weapons at full strength."""
    started: int
    men: int
    specialists: dict[str, bool] = field(default_factory=dict)
    """Whether each is with it. That is a secret until it deploys."""
    aggressive: bool = False
    parent: str = ""
    """The team that a point team was detached from."""
    apart: bool = False
    """Too far from its squad to pool shock."""
    arrived: bool = False
    """It deployed in this phase, and so may not move."""
    tactical: bool = False
    overwatch: bool = False
    covering: bool = False
    watched: bool = False
    launched: bool = False
    cover: str = "open"
    """As it was when last asked."""
    watches: float = 0
    """On screen, the middle of its overwatch arc."""
    beaten: Base | None = None
    """On screen, the ground that its covering fire falls on."""

    @property
    def size(self) -> int:
        return self.men + sum(self.specialists.values())

    @property
    def known_size(self) -> int:
        return self.men if self.place == RESERVE else self.size

    @property
    def lost(self) -> int:
        return self.started if self.place == DESTROYED else max(self.started - self.men, 0)


@dataclass(kw_only=True)
class Leader(Infantry):
    """Or a medic, who is placed, moved and hit as a leader is."""

    squad: str = ""
    """A senior leader has none."""
    initiative: int
    wounds: int = 0
    """Initiatives lost."""
    team: str = ""
    """The team that he is attached to."""
    out: bool = False
    moved: bool = False
    treated: bool = False

    @property
    def is_medic(self) -> bool:
        return self.support == MEDIC

    @property
    def is_senior(self) -> bool:
        return not (self.squad or self.is_medic)

    @property
    def deployed(self) -> bool:
        return self.place != RESERVE

    @deployed.setter
    def deployed(self, is_on: bool) -> None:
        self.place = TABLE if is_on else RESERVE

    def join(self, team: Team | None) -> None:
        """A team takes on his shock."""
        self.team = team.id if team else ""
        if team:
            team.shock += self.shock
            self.shock, self.pinned, self.broken = 0, False, False

    @property
    def attached(self) -> str:
        return self.team or ALONE

    @attached.setter
    def attached(self, team: str) -> None:
        self.team = "" if team == ALONE else team


@dataclass(kw_only=True)
class Vehicle(Element):
    model: str
    quality: str
    initiative: int
    shock: int = 0
    riders: str = ""
    """The squad that is aboard."""
    out: dict[str, int] = field(default_factory=dict)
    """Its owner's phases that the driver, gunner or commander will miss, or be shaken for."""
    faults: dict[str, bool] = field(default_factory=dict)
    drove: int = 0
    entering: bool = False
    rallied: bool = False
    fired: list[str] = field(default_factory=list)


class DmzUnit(NamedTuple):
    """Men who stand together: a squad's teams, one team, or a leader on his own."""

    id: str
    side: str
    name: str
    teams: list[Team]
    leaders: list[Leader]

    @classmethod
    def alone(cls, leader: Leader) -> "DmzUnit":
        return cls(leader.id, leader.side, leader.name, [], [leader])

    def only(self, teams: Iterable[Team]) -> "DmzUnit":
        """Some of its teams, with their leaders, under the same name. A lone leader is whole."""
        if not self.teams:
            return self
        ids = {"", *(team.id for team in teams)}
        kept = [team for team in self.teams if team.id in ids]
        return self._replace(teams=kept, leaders=[e for e in self.leaders if e.team in ids])

    @property
    def men(self) -> int:
        return sum(team.size for team in self.teams)

    @property
    def bearers(self) -> Sequence[Infantry]:
        """Those who carry its shock."""
        return self.teams or self.leaders

    @property
    def shock(self) -> int:
        return sum(each.shock for each in self.bearers)

    @property
    def worst_shock(self) -> int:
        return max((each.shock for each in self.bearers), default=0)

    @property
    def pinned(self) -> bool:
        return any(each.pinned or each.caught for each in self.bearers)

    @property
    def broken(self) -> bool:
        return any(each.broken for each in self.bearers)

    def has(self, specialist: str) -> bool:
        return any(team.specialists.get(specialist) for team in self.teams)

    @property
    def ready(self) -> bool:
        return not any(team.activated or team.broken for team in self.teams)
