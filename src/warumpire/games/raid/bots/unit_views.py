"""What the expert notes of each unit: where it is, what it has left, and what it could strike."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist, hypot
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.shapes import Spot
from warumpire.board.sight import has_cover, line_of_sight
from warumpire.board.terrain import Terrain
from warumpire.engine.bots.tactics import odds
from warumpire.games.raid.bots.objectives import middle
from warumpire.games.raid.bots.weighing import LEAST_PRICE, STUN, USUAL_FRONT
from warumpire.games.raid.ground import RaidSight
from warumpire.games.raid.rules import melee, shooting
from warumpire.games.raid.rules.casualties import Blows
from warumpire.games.raid.rules.honour import Nerve, honour_roll
from warumpire.games.raid.rules.orders import OrderRoll, order_roll
from warumpire.games.raid.sequence import fighting, shots
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.lengths import Length


@dataclass(frozen=True)
class FightingProfile:
    """Units with equal keys fight alike, so their odds are worked out once."""

    key: tuple[object, ...]
    unit: RaidUnit = field(compare=False)
    rules: RaidRules = field(compare=False)

    @classmethod
    def of(cls, unit: RaidUnit, rules: RaidRules) -> "FightingProfile":
        own = (*unit.own.items(), *unit.equipment, unit.move_cm)
        return cls((rules.reader.book, unit.rank, unit.title, unit.figures, *own), unit, rules)

    @property
    def unhurt(self) -> RaidUnit:
        return replace(self.unit, markers=0, stun=0, sheltered=False, strengthened=False)


def _wounds(blows: Blows) -> float:
    wounds, was_hit = blows
    return wounds or STUN * was_hit


@lru_cache(4096)
def melee_wounds(own: FightingProfile, target: FightingProfile, charge: bool = False) -> float:
    """To be expected of one round, with as many in contact as usually get there."""
    front = min(own.unit.figures, USUAL_FRONT, 2 * target.unit.figures), 1
    situation = fighting.melee_of(own.unhurt, target.unhurt, front, "fleeing", charge, own.rules)
    found = odds(melee.exchange, situation, own.rules)
    return sum(chance * _wounds(each.by_attacker) for each, chance in found)


@lru_cache(4096)
def shot_wounds(own: FightingProfile, target: FightingProfile, band: Length, cover: bool) -> float:
    unit, aimed_at, rules = own.unhurt, target.unhurt, own.rules
    sight = RaidSight(band, cover, unit.figures, aimed_at.some(1))
    volley = shots.volley(unit, aimed_at, sight, unit.item("ranged", rules) or "", rules)
    return sum(chance * _wounds(blows) for blows, chance in odds(shooting.loose, volley, rules))


class Abilities(NamedTuple):
    wounds: int
    move: float
    second_order: float
    honour: float
    """These two are chances."""
    bands: tuple[Length, ...]


@lru_cache(1024)
def _abilities(profile: FightingProfile, stun: int) -> Abilities:
    unit, rules = profile.unit, profile.rules
    roll = OrderRoll(rank=unit.rank, stun=stun, initiative=unit.attribute("initiative", rules))
    second = sum(chance * (each.orders - 1) for each, chance in odds(order_roll, roll, rules))
    nerve = Nerve(honour=unit.attribute("honour", rules), stun=stun, title=unit.title)
    honour = sum(chance * each.passed for each, chance in odds(honour_roll, nerve, rules))
    ranged = unit.item("ranged", rules)
    bands = tuple(rules.equipment[ranged].ranges or ()) if ranged else ()
    return Abilities(unit.wounds(rules), unit.move(rules).cm, second, honour, bands)


class UnitView(NamedTuple):
    unit: RaidUnit
    profile: FightingProfile
    can: Abilities
    at: Spot
    bases: tuple[Base, ...]
    foes: list[str]
    health: float
    """The wounds that it can still take."""
    orders: float
    """Those that it has left in this turn, or can expect."""
    may_fight: bool

    @classmethod
    def of(cls, unit: RaidUnit, game: RaidState, rules: RaidRules) -> "UnitView":
        can = _abilities(profile := FightingProfile.of(unit, rules), unit.stun)
        active = game.activation_of(unit)
        orders = active.orders if active else 0 if unit.used else 1 + can.second_order
        health = unit.figures * can.wounds - unit.markers - STUN * unit.stun
        may_fight = orders > 0 and not (active and unit.id in active.fought)
        bases = tuple(stand.base for stand in unit.stands.values())
        return cls(unit, profile, can, middle(unit), bases, unit.foes, health, orders, may_fight)

    def moved(self, to: Spot, orders: int) -> "UnitView":
        """As if it had spent so many orders on going there, in the same formation."""
        x, y = to[0] - self.at[0], to[1] - self.at[1]
        bases = tuple(base.placed((base.x + x, base.y + y, to[2])) for base in self.bases)
        left = max(self.orders - orders, 0)
        return self._replace(at=to, bases=bases, orders=left, may_fight=self.may_fight and left > 0)

    @property
    def wound_price(self) -> float:
        return max(self.unit.price, LEAST_PRICE) / self.can.wounds

    def gap(self, other: "UnitView") -> float:
        """Roughly, between their nearest figures. A height counts double."""
        (x, y, z), (a, b, c) = self.at, other.at
        room = self.bases[0].radius + other.bases[0].radius
        room += 0.4 * (len(self.bases) + len(other.bases) - 2)
        return max(hypot(x - a, y - b) - room, 0) + 2 * abs(z - c)


Units = Sequence[UnitView]


@lru_cache(16384)
def sees(terrain: Terrain, one: Spot, other: Spot) -> bool:
    return bool(line_of_sight(terrain, Base(*one), Base(*other), ()))


@lru_cache(16384)
def is_covered(terrain: Terrain, viewer: Spot, target: Spot) -> bool:
    return has_cover(terrain, Base(*viewer), Base(*target))


def nearness(one: UnitView, other: UnitView, reach: float) -> float:
    """1 if they stand together, and a half at that reach."""
    return 1 / (1 + (dist(one.at, other.at) / reach) ** 2)
