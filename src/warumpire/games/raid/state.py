"""The books of a game of Raid."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.battlefield import Stand
from warumpire.board.scene import DrawnAttack
from warumpire.board.scenery import Outline, Piece
from warumpire.board.shapes import Spot, circle
from warumpire.engine import Stored
from warumpire.engine.ruleset import UsualMission
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import Title
from warumpire.lengths import CM, Length, cm
from warumpire.messages import Message, Words, _, full_stop, stock_text
from warumpire.missions.objectives import Objectives
from warumpire.missions.state import MissionState
from warumpire.scenario import Area, Scenario
from warumpire.scenario.objectives import HOLD, Objective

CARD_VALUES = ("0", "1", "2", "3")
MOST_FIRES = 20
NO_FIRE = "none"
CENTRE = "(centre)"


def usual_mission(scenario: Scenario, rules: RaidRules) -> UsualMission:
    reach = rules.mission_reach
    return _holding_the_centre(*scenario.table or (0, 0), reach, reach.unit)


@lru_cache(32)
def _holding_the_centre(width: float, depth: float, reach: Length, unit: object) -> UsualMission:
    """Lengths are equal whatever their `unit`, which the words show."""
    text = _("End with more figures than the enemy within {reach} of the table's centre")
    text = text.given(reach=reach)
    hold = Objective(kind=HOLD, text=text, area=CENTRE)
    outline = circle((width / 2, depth / 2), reach.number(CM), 48)
    centre = Area(CENTRE, stock_text("The centre"), outline, None)
    return UsualMission(full_stop(text), (hold,), {CENTRE: centre})


@dataclass
class RaidStand(Stand):
    inside: dict[str, int] = field(default_factory=dict)
    """By fire, the Maintenance Phases running that it has been in it."""


class Group(NamedTuple):
    """Some of a unit's figures: a number of them, from among these. A real table has no ids."""

    unit: "RaidUnit"
    most: int
    ids: tuple[str, ...]

    @property
    def size(self) -> int:
        """How many of them are left."""
        stands = self.unit.stands
        return min(self.most, len(stands.keys() & self.ids) if stands else self.unit.figures)

    @property
    def is_whole(self) -> bool:
        return self.size == self.unit.figures

    def attack_on(self, target: "RaidUnit", sort: str) -> DrawnAttack | None:
        ours = (stand.base for id, stand in self.unit.stands.items() if id in self.ids)
        return DrawnAttack.between(sort, ours, (stand.base for stand in target.stands.values()))

    def leave_shelter(self) -> None:
        """The unit is still sheltered if half of it stays there."""
        self.unit.sheltered &= 2 * self.size <= self.unit.figures

    @property
    def called(self) -> Words:
        """For one figure."""
        unit = self.unit
        if unit.started == 1:
            return unit.name
        if len(self.ids) == 1:
            return _("{mark} of {unit}", mark=unit.mark(self.ids[0]), unit=unit.name)
        return _("A figure of {unit}", unit=unit.name)


@dataclass(kw_only=True)
class RaidUnit(Stored):
    id: str
    side: str
    entry: str
    """Its id in the force's roster."""
    name: str
    rank: str
    title: str | None = None
    equipment: list[str] = field(default_factory=list)
    own: dict[str, int] = field(default_factory=dict)
    """Attributes in which it differs from its profile."""
    move_cm: float | None = None
    price: float = 0
    """Of one figure."""
    general: bool = False
    skills: dict[str, str] = field(default_factory=dict)
    """Its level in each, by the id of the supplement that brings it."""
    reminders: list[str] = field(default_factory=list)
    started: int
    figures: int
    markers: int = 0
    stun: int = 0
    used: bool = False
    fleeing: bool = False
    sheltered: bool = False
    strengthened: bool = False
    unloaded: bool = False
    still_loaded: int = 0
    """Figures of an unloaded unit that have not fired, or have reloaded."""
    engaged: dict[str, bool] = field(default_factory=dict)
    """By the id of each enemy unit."""
    fled: int = 0
    """Figures that were lost by fleeing."""
    in_cover: bool = False
    band: str = ""
    """The last two are as they were when last asked."""
    skirmishers: bool = False
    character: str = ""
    """Its id in the mission that brought it, if one did."""
    letter: str = ""
    stands: dict[str, RaidStand] = field(default_factory=dict)
    last_seen: Base | None = None

    @property
    def whole(self) -> Group:
        return self.some(self.figures)

    def some(self, number: int) -> Group:
        return Group(self, number, tuple(self.stands))

    def these(self, *ids: str) -> Group:
        return Group(self, len(ids), ids)

    def figure(self, number: int) -> str:
        return f"{self.id}-{number}"

    def mark(self, figure: str) -> str:
        """What is written on a figure's base."""
        return self.letter + figure.rpartition("-")[2] * (self.started > 1)

    def charge_range(self, rules: RaidRules) -> Length:
        number, sides = rules.charge_roll
        return self.move(rules) + cm(0 if self.shambles(rules) else number * sides)

    @property
    def loaded(self) -> int:
        return self.still_loaded if self.unloaded else self.figures

    def set_loaded(self, figures: int) -> None:
        self.unloaded = figures < self.figures
        self.still_loaded = figures * self.unloaded

    @property
    def foes(self) -> list[str]:
        return [id for id, engaged in self.engaged.items() if engaged] if self.engaged else []

    @property
    def is_engaged(self) -> bool:
        return bool(self.foes)

    def does(self, sentence: Message, **more: object) -> Message:
        """Names it as `{unit}`, in the form that suits: 'Lady Ayame runs', but 'Archers run'."""
        return sentence.given(n=min(self.started, 2), unit=self.name, **more)

    def attribute(self, name: str, rules: RaidRules) -> int:
        return self.own[name] if name in self.own else int(getattr(rules.profiles[self.rank], name))

    def wounds(self, rules: RaidRules) -> int:
        return rules.wounds_of(self.rank, self.own.get("wounds"), self.own.get("book_wounds"))

    def move(self, rules: RaidRules) -> Length:
        if self.move_cm is not None:
            return cm(self.move_cm)
        mounts = (rules.equipment[id].move for id in self.equipment)
        return next(filter(None, mounts), rules.profiles[self.rank].move)

    def item(self, slot: str, rules: RaidRules) -> str | None:
        for id in self.equipment:
            if rules.equipment[id].slot == slot:
                return id
        return None

    def ready_weapon(self, rules: RaidRules) -> str:
        return (self.item("ranged", rules) or "") if self.loaded else ""

    def extra_dice(self, rules: RaidRules) -> int:
        own = self.attribute("attack", rules) - rules.profiles[self.rank].attack
        return own + self.strengthened * rules.strengthen_dice

    def armour(self, rules: RaidRules) -> int:
        return sum(rules.equipment[id].armour for id in self.equipment)

    def is_a(self, kind: str, rules: RaidRules) -> bool:
        return rules.profiles[self.rank].counts_as == kind

    def titled(self, rules: RaidRules) -> Title | None:
        return rules.titles[self.title] if self.title else None

    def cohesion(self, rules: RaidRules) -> Length:
        loose = self.skirmishers or ((title := self.titled(rules)) and title.skirmishers)
        return rules.skirmisher_cohesion if loose else rules.cohesion

    def shambles(self, rules: RaidRules) -> bool:
        return bool((title := self.titled(rules)) and title.shambles)


@dataclass(kw_only=True)
class RaidSide(Stored):
    id: str
    force: str
    points: float
    skills: dict[str, str] = field(default_factory=dict)
    """Those that it is given by agreement, each for a unit of its choice."""
    commander: int = 0
    mission: int = 0
    hand: dict[str, int] = field(default_factory=dict)
    """How many cards of each value."""
    deck: dict[str, int] = field(default_factory=dict)
    has_led: bool = False
    victory_points: int = 0


@dataclass(kw_only=True)
class Activation(Stored):
    """A selected unit, with any that it leads."""

    side: str
    units: list[str]
    orders: int
    begun: bool = False
    is_split: bool = False
    """It has taken two orders at once, so must keep its cohesion at every point."""
    fought: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Fire(Stored):
    id: str
    name: str
    kind: str
    structure: int


@dataclass(kw_only=True)
class Stay(Stored):
    """Figures of one unit that have been inside one fire for the same time."""

    unit: str
    fire: str
    figures: int
    phases: int = 0


@dataclass(kw_only=True)
class RaidState(MissionState):
    sides: dict[str, RaidSide]
    units: dict[str, RaidUnit]
    fires: dict[str, Fire] = field(default_factory=dict)
    stays: list[Stay] = field(default_factory=list)
    edges: dict[str, str] = field(default_factory=dict)
    toggled: list[str] = field(default_factory=list)
    """Doors that are not as they started."""
    berths: dict[str, int] = field(default_factory=dict)
    parted: list[tuple[Spot, Spot]] = field(default_factory=list)
    """On screen, figures that a push has disengaged, though it had no room to part their bases."""
    new_fire: str = NO_FIRE
    """The piece or the kind, just while players add a fire by hand."""
    turn: int = 0
    holder: str = ""
    """The side with the initiative."""
    pair: list[Activation] = field(default_factory=list)
    """The one whose order is next comes first."""
    queue: list[str] = field(default_factory=list)
    """Who, or what, the present stage has yet to deal with."""

    def objectives(self, rules: RaidRules) -> Objectives[RaidUnit]:
        """The scenario's, or else the usual mission."""
        every, areas = self.mission.objectives, self.mission.areas
        if not every:
            _text, every, centre = usual_mission(self.mission, rules)
            areas = dict(centre)
        return Objectives(
            game=self,
            units=self.units.values(),
            every=every,
            areas=areas,
            rule="raid.missions",
            usual_points=rules.mission_points,
            destroyed=self.burnt_down(),
        )

    def lost_by(self, unit: RaidUnit) -> int:
        """With those who have fled from the table."""
        return max(unit.started - self.figures_saved(unit), 0)

    def living(self, side: str) -> list[RaidUnit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.figures]

    def friends_of(self, unit: RaidUnit) -> list[RaidUnit]:
        return [other for other in self.living(unit.side) if other is not unit]

    def enemies_of(self, unit: RaidUnit) -> list[RaidUnit]:
        return self.living(self.enemy(unit.side))

    def foes_of(self, unit: RaidUnit) -> list[RaidUnit]:
        """The enemies that it is engaged with."""
        return [self.units[id] for id in unit.foes]

    def in_order(self) -> list[str]:
        first = self.holder or next(iter(self.sides))
        return [first, self.enemy(first)]

    def burning(self) -> list[Fire]:
        return [fire for fire in self.fires.values() if fire.structure]

    def burnt_down(self) -> frozenset[str]:
        return frozenset([fire.id for fire in self.fires.values() if not fire.structure])

    def pieces(self) -> list[Piece]:
        """Those of the scenario's map that are left, if it has one."""
        layout, gone = self.mission.layout, self.burnt_down()
        return [piece for piece in layout.pieces if piece.id not in gone] if layout else []

    def gates(self) -> list[Piece]:
        return [piece for piece in self.pieces() if piece.form is Outline.GATE]

    def is_shut(self, gate: Piece) -> bool:
        return gate.shut != (gate.id in self.toggled)

    def toggle(self, door: str) -> None:
        self.toggled = sorted({*self.toggled} ^ {door})

    def name_for_fire(self, name: str) -> str:
        taken = {fire.name for fire in self.fires.values()}
        names = (name, *(f"{name} {n + 2}" for n in range(len(taken))))
        return next(each for each in names if each not in taken)

    def activation_of(self, unit: RaidUnit) -> Activation | None:
        for each in self.pair:
            if unit.id in each.units:
                return each
        return None

    def fresh(self, side: str) -> list[RaidUnit]:
        """Its units that could still be selected this turn."""
        return [unit for unit in self.living(side) if not (unit.used or self.activation_of(unit))]

    def selected(self, active: Activation) -> RaidUnit:
        return self.units[active.units[0]]

    def members(self, active: Activation) -> list[RaidUnit]:
        return [unit for id in active.units if (unit := self.units[id]).figures]

    def can_act(self, active: Activation) -> bool:
        """The orders are the selected unit's, so those that it leads stop if it is removed."""
        return active.orders > 0 and self.selected(active).figures > 0

    def let_the_other_player_go_next(self, active: Activation) -> None:
        self.pair.remove(active)
        self.pair.append(active)

    def engage(self, one: RaidUnit, other: RaidUnit, engaged: bool = True) -> None:
        for unit, foe in ((one, other), (other, one)):
            unit.engaged.pop(foe.id, None)
            if engaged and one.figures and other.figures:
                unit.engaged[foe.id] = True

    def disengage(self, unit: RaidUnit) -> None:
        for id in list(unit.engaged):
            self.engage(unit, self.units[id], engaged=False)

    def settle(self, unit: RaidUnit) -> None:
        """No more of its figures are in fires than it has, and like stays merge."""
        spare, alike = unit.figures, dict[tuple[str, int], Stay]()
        for stay in self.stays:
            if stay.unit == unit.id:
                figures, stay.figures = min(stay.figures, spare), 0
                alike.setdefault((stay.fire, stay.phases), stay).figures += figures
                spare -= figures
        self.stays = [stay for stay in self.stays if stay.figures]
        unit.set_loaded(unit.loaded)
        if not unit.figures:
            self.disengage(unit)
            unit.markers = unit.stun = 0
            unit.fleeing = unit.sheltered = unit.strengthened = unit.used = False
