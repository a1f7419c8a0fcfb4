"""The books of a game of DMZ."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from warumpire.board.bases import Base
from warumpire.board.battlefield import Stand
from warumpire.board.shapes import Spot
from warumpire.engine import Stored
from warumpire.games.dmz.troops import (
    ABOARD,
    IN_PLAY,
    TABLE,
    WITHDRAWN,
    DmzUnit,
    Element,
    Infantry,
    Leader,
    Team,
    Vehicle,
)
from warumpire.messages import stock_text
from warumpire.missions.state import MissionState, MissionUnit

NOBODY, STRAY = "nobody", "stray"

Written = dict[str, Any]
"""The facts of an entry in a force, as its file would have them."""


@dataclass(kw_only=True)
class Support(Stored):
    """One that is not troops, such as an entrenchment or an adjutant."""

    id: str
    side: str
    name: str
    role: str
    hidden: bool = True
    used: bool = False
    holder: str = ""
    """The team in an entrenchment."""
    site: Base | None = None
    """On screen, the ground that an entrenchment takes up."""

    @property
    def held_by(self) -> str:
        return self.holder or NOBODY

    @held_by.setter
    def held_by(self, team: str) -> None:
        self.holder = "" if team == NOBODY else team


@dataclass
class Squad(Stored):
    id: str
    side: str
    name: str
    entry: str = ""


@dataclass
class JumpOff(Stored):
    id: str
    base: Base
    marker: int | None = None
    """The patrol marker that it was placed from."""
    held: bool = False
    """By the enemy."""


@dataclass
class Smoke(Stored):
    thick: bool
    """A mortar's blocks sight, where a grenade's only spoils the aim."""
    site: Base | None = None


@dataclass
class Barrage(Stored):
    site: Base | None
    struck_in: int = 0
    teams: list[str] = field(default_factory=list)
    """Those that it last struck."""


@dataclass(kw_only=True)
class DmzSide(Stored):
    id: str
    force: str
    platoon: str
    tag: str = ""
    """What its units' names begin with, as both sides have a Squad 1."""
    year: int | None = None
    points: str | None = None
    """Support points, as a fraction."""
    listed: list[Written] = field(default_factory=list)
    in_campaign: bool = False
    morale: int = 0
    first_morale: int = 0
    chain_points: int = 0
    chain_dice: int = 0
    dice: dict[str, int] = field(default_factory=dict)
    """Unspent command dice, by their face."""
    jump_offs: int = 0
    captured: int = 0
    """Those of them that the enemy holds."""
    lost: int = 0
    gave_one_up: bool = False
    interrupted: bool = False
    ambushed: bool = False
    lets_pass: bool = False
    """It is not to be asked again in this phase whether it breaks in."""
    patrol: list[Stand] = field(default_factory=list)
    """On screen, its patrol markers."""
    patrol_moves: int = 0
    sites: list[JumpOff] = field(default_factory=list)
    """On screen, the jump-off points that it has left."""
    caches: list[str] = field(default_factory=list)
    """The sites at which it has hidden one, which is a secret."""

    def calls(self, name: str) -> str:
        """A pattern for each tag, as one for any would take players' own names apart."""
        match self.tag:
            case "VC":
                return stock_text("VC {usual_name}", usual_name=name)
            case "NVA":
                return stock_text("NVA {usual_name}", usual_name=name)
            case "Red":
                return stock_text("Red {usual_name}", usual_name=name)
        return name


@dataclass(kw_only=True)
class DmzState(MissionState):
    sides: dict[str, DmzSide]
    squads: dict[str, Squad] = field(default_factory=dict)
    teams: dict[str, Team] = field(default_factory=dict)
    leaders: dict[str, Leader] = field(default_factory=dict)
    vehicles: dict[str, Vehicle] = field(default_factory=dict)
    supports: dict[str, Support] = field(default_factory=dict)
    turn: int = 1
    phase: int = 0
    active: str = ""
    plays_again: bool = False
    turn_ends: bool = False
    noted: list[str] = field(default_factory=list)
    """In the tracker, the results of this phase's command dice that have been counted."""
    leading: str = ""
    """The leader or the vehicle that is in the middle of an activation."""
    initiative: int = 0
    may_rally: bool = True
    halted_until: int = 0
    poor_sight: bool = False
    ranges: dict[str, str] = field(default_factory=dict)
    """The band that each unit last fired at."""
    patrolling: str = ""
    """The side that is next in the patrol phase."""
    free_moves: int = 0
    passes: int = 0
    burning: list[str] = field(default_factory=list)
    smoke: list[Smoke] = field(default_factory=list)
    barrages: dict[str, Barrage] = field(default_factory=dict)
    """By the side that called each, or `STRAY`."""
    toggled: list[str] = field(default_factory=list)
    """The doors that are not as they started."""
    searched: dict[str, bool] = field(default_factory=dict)
    civilians_hit: dict[str, bool] = field(default_factory=dict)
    wounded: dict[str, Spot] = field(default_factory=dict)
    """Where each team left its casualty."""

    def figures_saved(self, unit: MissionUnit) -> int:
        """Those who have escaped are among those who have withdrawn."""
        assert isinstance(unit, Infantry)
        return unit.known_size if unit.place == WITHDRAWN else unit.figures

    @property
    def smoky(self) -> bool:
        return bool(self.smoke)

    @smoky.setter
    def smoky(self, is_there: bool) -> None:
        self.smoke = (self.smoke or [Smoke(thick=False)]) if is_there else []

    @property
    def attacker(self) -> str:
        return next((side.id for side in self.mission.sides.values() if side.attacks), "")

    def pieces(self) -> list[Element]:
        return [*self.teams.values(), *self.leaders.values(), *self.vehicles.values()]

    def piece(self, id: str) -> Element:
        return self.teams.get(id) or self.leaders.get(id) or self.vehicles[id]

    def teams_of(self, side: str, *places: str) -> list[Team]:
        return [team for team in self.teams.values() if team.side == side and team.place in places]

    def leaders_of(self, side: str, *places: str) -> list[Leader]:
        return [
            each for each in self.leaders.values() if each.side == side and each.place in places
        ]

    def vehicles_of(self, side: str, *places: str) -> list[Vehicle]:
        return [
            each for each in self.vehicles.values() if each.side == side and each.place in places
        ]

    def watchers(self, side: str) -> list[Element]:
        """All of a side who are on the table."""
        return [each for each in self.pieces() if (each.side, each.place) == (side, TABLE)]

    def unspent(self, side: str, role: str) -> list[Support]:
        return [
            s for s in self.supports.values() if (s.side, s.role, s.used) == (side, role, False)
        ]

    def in_squad(self, squad: str, *places: str) -> list[Team]:
        return [t for t in self.teams.values() if t.squad == squad and t.place in places]

    def unit(self, *teams: Team) -> DmzUnit:
        """Several teams go by their squad's name."""
        named = self.squads[teams[0].squad] if len(teams) > 1 else teams[0]
        ids = [team.id for team in teams] if len(teams) > 1 else [named.id]
        leaders = [
            each for each in self.leaders.values() if each.team in ids and each.place in IN_PLAY
        ]
        return tuple.__new__(DmzUnit, (named.id, named.side, named.name, list(teams), leaders))

    def around(self, team: Team) -> DmzUnit:
        """A team, with those that it pools its shock with."""
        if team.apart or not team.squad:
            return self.unit(team)
        return self.unit(*[t for t in self.in_squad(team.squad, team.place) if not t.apart])

    def units(self, side: str, place: str = TABLE) -> Iterator[DmzUnit]:
        together: dict[tuple[bool, str], list[Team]] = {}
        for team in self.teams_of(side, place):
            is_alone = team.apart or not team.squad
            together.setdefault((is_alone, team.id if is_alone else team.squad), []).append(team)
        return (self.unit(*teams) for teams in together.values())

    def infantry(self, side: str) -> list[DmzUnit]:
        """All that can be shot at."""
        alone = (each for each in self.leaders_of(side, TABLE) if not each.team)
        return [*self.units(side), *map(DmzUnit.alone, alone)]

    def on_table(self, side: str) -> list[DmzUnit | Vehicle]:
        return [*self.infantry(side), *self.vehicles_of(side, TABLE)]

    def still_there(self, actor: DmzUnit | Vehicle) -> DmzUnit | Vehicle | None:
        """What is left of it, with any teams that stand with it."""
        if isinstance(actor, Vehicle):
            return actor if actor.place == TABLE else None
        if not actor.teams:
            return actor if actor.leaders[0].place == TABLE else None
        return next((self.around(team) for team in actor.teams if team.place == TABLE), None)

    def helping(self, troops: DmzUnit | Vehicle) -> set[str]:
        """A specialist helps his whole squad while it is together, and its vehicle."""
        if isinstance(troops, Vehicle):
            teams = self.in_squad(troops.riders, ABOARD) if troops.riders else []
        else:
            teams = [each for team in troops.teams for each in self.around(team).teams]
        return {id for team in teams for id, is_here in team.specialists.items() if is_here}

    def put(self, unit: DmzUnit, place: str) -> None:
        for piece in (*unit.teams, *unit.leaders):
            piece.place = place
        if place != TABLE:
            self.leave_trenches(unit)

    def leave_trenches(self, unit: DmzUnit) -> None:
        for support in self.supports.values():
            if any(support.holder == team.id for team in unit.teams):
                support.holder = ""
