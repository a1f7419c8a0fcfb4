"""What the sequence of play needs of the table. A tape answers it, or on screen geometry does.

The rules stay in the sequence: the ground finds figures and moves them.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from warumpire.board.scenery import Piece
from warumpire.engine import Field, Play
from warumpire.games.raid.kindling import Kindling
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Fire, Group, RaidSide, RaidState, RaidUnit
from warumpire.lengths import Length
from warumpire.messages import Words, _
from warumpire.missions.objectives import MissionTask
from warumpire.scenario.objectives import CARRY

Way = Mapping[str, Any]
"""The answers to `Ground.hazards`."""


class Marchers(NamedTuple):
    """Some figures that are to move, and what their player says that they will meet."""

    group: Group
    way: Way


class RaidSight(NamedTuple):
    range: Length
    cover: bool
    shooters: int
    targets: Group


class Fall(NamedTuple):
    figure: Group
    height: Length


class Leap(NamedTuple):
    figure: Group
    height: Length
    move: Length
    """What it had left at the brink."""


class Threshold(NamedTuple):
    figure: Group
    fire: Fire


Peril = Leap | Threshold


class Singed(NamedTuple):
    figures: Group
    phases: int | None = None
    """For those inside, how many Maintenance Phases running."""
    distance: Length | None = None
    on_roof: bool = False


class Use(StrEnum):
    """What an Interact does."""

    IGNITE, DOOR, ROW, TAKE, OBJECTIVE, OTHER = "ignite", "door", "row", "take", "do", "other"


class Thing(NamedTuple):
    """Something to Interact with."""

    use: Use
    label: Words = ""
    on: str = ""
    """The id of its piece, door or token, if the scenario has it."""

    @property
    def id(self) -> str:
        return f"{self.use}:{self.on}" if self.on else self.use.value

    @classmethod
    def to_do(cls, task: MissionTask) -> "Thing":
        return cls(Use.TAKE if task.kind == CARRY else Use.OBJECTIVE, task.label, task.target)

    @classmethod
    def to_burn(cls, piece: Piece) -> "Thing":
        return cls(Use.IGNITE, _("Set fire to the {thing}", thing=piece.name), piece.id)

    @classmethod
    def to_row(cls, boat: Piece) -> "Thing":
        return cls(Use.ROW, _("Row the {thing}", thing=boat.name), boat.id)

    @classmethod
    def door(cls, id: str, name: Words, is_shut: bool) -> "Thing":
        label = _("Open the {thing}") if is_shut else _("Shut the {thing}")
        return cls(Use.DOOR, label.given(thing=name), id)


class RaidGround(Protocol):
    def deploy(self) -> bool:
        """Set some of the forces out, and say whether that is all of them."""

    # What may be tried

    def hazards(self) -> list[Field]:
        """What must be asked along with an order, about its path."""

    def within(self, group: Group, other: RaidUnit, reach: Length) -> bool: ...

    def can_shoot(self, group: Group, target: RaidUnit, weapon: str) -> bool: ...

    def can_charge(self, group: Group, target: RaidUnit, reach: Length) -> bool: ...

    def things(self, group: Group) -> list[Thing]: ...

    def free_figures(self, group: Group) -> Group:
        """Those that are not in contact with an enemy."""

    def ways_to_split(self, unit: RaidUnit) -> list[Field]:
        """None, if it cannot."""

    def split(self, unit: RaidUnit, facts: Mapping[str, Any]) -> tuple[Group, Group]: ...

    # Measuring

    def line_of_fire(
        self, group: Group, target: RaidUnit, prompt: Words, weapon: str, point_blank: bool
    ) -> RaidSight: ...

    def contact(self, group: Group, target: RaidUnit, charging: bool) -> tuple[Group, Group] | None:
        """Those of each that fight, or None if a charge falls short."""

    def touching(self, group: Group, thing: Thing, rule: str) -> int: ...

    def nearest(self, group: Group, thing: Thing) -> str:
        """The id of a figure that touches it. A real table has none."""

    def kindling(self, group: Group, thing: Thing) -> Kindling: ...

    def around_fire(self, side: str, fire: Fire) -> Iterator[Singed]: ...

    # Moving

    def perils_before(self, group: Group, way: Way, allowance: Length) -> Iterator[Peril]:
        """Those that the player has declared, which are rolled for before the figures are moved."""

    def march(self, group: Group, allowance: Length, rule: str) -> list[Peril]: ...

    def close(
        self, group: Group, target: RaidUnit, reach: Length, rule: str, escort: Group | None = None
    ) -> list[Peril]:
        """The `escort` are the rest of its unit, if they Move at the same time."""

    def break_off(self, group: Group) -> None:
        """Some figures are to move out of contact, and others may stay in it."""

    def is_held_back(self, group: Group, target: RaidUnit, reach: Length) -> bool:
        """Whether only cohesion with the rest of its unit keeps it from contact."""

    def at_threshold(self, peril: Threshold, enters: bool) -> None: ...

    def row(self, boat: str) -> list[RaidUnit]:
        """To its next berth. Gives the units that may be aboard."""

    def follow_up(self, winners: Group, losers: Group) -> None:
        """The winners of a melee push, or shift their ground. Each group is those who fought."""

    def fall_back(self, unit: RaidUnit, reach: Length) -> None:
        """Straight away from the nearest enemy, and no further than the table's edge."""

    def flee(self, unit: RaidUnit, reach: Length | None) -> bool:
        """Whether it is lost."""

    # Changing

    def take_casualties(self, among: Group, number: int) -> None: ...

    def take_off(self, unit: RaidUnit, ids: list[str]) -> None: ...

    def raise_one(self, unit: RaidUnit) -> bool: ...

    def collapse(self, fire: Fire) -> Iterator[Fall]: ...

    def tidy(self) -> None:
        """Bring the figures into line with books that the players have corrected."""

    # Scoring

    def edge_mission(self, side: RaidSide, mission: Words, breaks_through: bool) -> bool: ...


RaidPlay = Play[RaidState, RaidRules, RaidGround]
