"""What fire is worth, in men. It is built up from the exact odds of each weapon."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from math import dist, inf
from typing import NamedTuple

from warumpire.board.bases import Base, middle
from warumpire.board.shapes import Point
from warumpire.engine.bots.tactics import Outlook, odds
from warumpire.games.dmz.arms import small_arms
from warumpire.games.dmz.ground import Troops
from warumpire.games.dmz.rules import shooting, vehicles
from warumpire.games.dmz.screen.aiming import best_line
from warumpire.games.dmz.screen.country import Country, man_at
from warumpire.games.dmz.screen.survey import DmzSurvey, bases, pieces_of
from warumpire.games.dmz.sequence.driving import guns
from warumpire.games.dmz.sequence.firing import quality_of
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import DmzUnit, Vehicle
from warumpire.lengths import cm
from warumpire.rulings import Counts
from warumpire.rulings.settings import Book, Reader

DmzOutlook = Outlook[DmzState, DmzRules]

SHOCK, WRECK, DAMAGE = 0.45, 8, 2
"""In men."""
FRONT_RANK = 5
"""How much nearer than its middle a unit's first men are, with their bases."""


@lru_cache(8192)
def mean_harm(
    book: Book, weapons: Counts, far: int, quality: str, cover: str
) -> tuple[float, float, int]:
    """The kills and the shock of one volley at so many centimetres, with its dice."""
    rules, kills, shock, dice = DmzRules(Reader(book)), 0.0, 0.0, 0
    for id, number in weapons:
        weapon = rules.weapons[id]
        if weapon.reaches(cm(far)):
            is_close = weapon.is_close(cm(far))
            band = (
                weapon.close_range if weapon.close_range and is_close else weapon.longest or cm(999)
            )
            volley = shooting.DmzVolley(
                weapons=((id, 1),), range=band, quality=quality, cover=cover
            )
            if weapon.thrown:  # the chance that it lands changes with every inch
                volley = replace(volley, range=cm(far))
            for harm, p in odds(shooting.fire, volley, rules):
                kills, shock = kills + number * p * harm.kills, shock + number * p * harm.shock
            dice += number * weapon.dice
    return kills, shock, dice


@lru_cache(16384)
def _is_clear(country: Country, a: Point, b: Point) -> bool:
    return country.is_clear(Base(*a, size=0), Base(*b, size=0))


class Combatant(NamedTuple):
    """Troops, and what is quick to know about them."""

    troops: Troops
    at: Point
    bases: tuple[Base, ...]
    weapons: Counts
    shock: int
    pinned: bool


class FoeInView(NamedTuple):
    """Of an enemy, from a point."""

    foe: Combatant
    far: float
    their_cover: str
    our_cover: str


class DmzWeights:
    def __init__(self, look: DmzOutlook, survey: DmzSurvey) -> None:
        self._look, self._survey, self._game, self._rules = look, survey, look.game, look.rules
        self._views: dict[Point, list[FoeInView]] = {}

    def body(self, troops: Troops) -> Combatant:
        own = bases(troops)
        at = middle(own) if own else self._survey.layout.centre
        if isinstance(troops, Vehicle):
            mounted = tuple((id, 1) for id in list(guns(troops, self._rules).values())[:2])
            return Combatant(troops, at, own, mounted, troops.shock, False)
        weapons = () if troops.broken else small_arms(troops, self._rules).weapons
        return Combatant(troops, at, own, weapons, troops.shock, troops.pinned)

    @cached_property
    def foes(self) -> list[Combatant]:
        return [self.body(each) for each in self._game.on_table(self._look.enemy) if bases(each)]

    def fire(self, body: Combatant, target: Troops, far: float, cover: str) -> float:
        rules = self._rules
        if isinstance(target, Vehicle):
            return self.at_vehicle(body.weapons, target, far)
        if any(team.pinned for team in target.teams) or (target.teams and target.teams[0].tactical):
            cover = rules.cover[cover].better
        quality = quality_of(self._game, target, rules)
        kills, shock, dice = mean_harm(rules.reader.book, body.weapons, int(far), quality, cover)
        left = max(1 - body.shock // rules.shock_per_fire_die / max(dice, 1), 0)
        harm = (kills + SHOCK * shock) * left * (0.5 if body.pinned else 1)
        return min(harm, 1.3 * target.men) if target.teams else 2 * min(harm, 1.5)

    def fire_from(self, at: Point, body: Combatant, target: Troops, point: Point) -> float:
        """If the two were at those points."""
        country = self._survey.country
        if not _is_clear(country, at, point):
            return 0
        cover = country.covers[country.shelter(man_at(point), at)]
        return self.fire(body, target, max(dist(at, point) - FRONT_RANK, 1), cover)

    def at_vehicle(self, weapons: Counts, target: Vehicle, far: float) -> float:
        for id, _ in weapons:
            if self._rules.weapons[id].piercing and self._rules.weapons[id].reaches(cm(far)):
                shot = vehicles.AntiTankShot(weapon=id, vehicle=target.model)
                found = odds(vehicles.anti_tank, shot, self._rules)
                return sum(
                    p * (WRECK if s.knocked_out else DAMAGE * bool(s.damage)) for s, p in found
                )
        return 0 if self._rules.vehicles[target.model].armour or not weapons else DAMAGE

    def shots(self, body: Combatant) -> Iterator[tuple[float, Troops]]:
        """From where it stands, by the sight that the rules would give it."""
        survey = self._survey
        mortars = [w for id, _ in body.weapons if (w := self._rules.weapons[id]).mortar]
        for foe in self.foes if body.weapons else ():
            line = survey.sightline(body.bases, foe.bases)
            if mortars and not line:
                line = best_line(survey, pieces_of(body.troops), foe.troops, mortars)
            if line:
                cover = survey.cover(foe.troops, line.ours.at)
                yield self.fire(body, foe.troops, line.distance, cover), foe.troops

    def views(self, point: Point) -> list[FoeInView]:
        """A rough look from somewhere that troops might go."""
        if point not in self._views:
            survey, found = self._survey, []
            country, limit = survey.country, survey.sight_limit.cm if survey.sight_limit else inf
            for foe in self.foes:
                nearest = min(foe.bases, key=lambda base: dist(base.at, point)).at
                far = max(dist(point, nearest) - FRONT_RANK, 1)
                if far <= limit and _is_clear(country, point, nearest):
                    ours = country.covers[country.shelter(man_at(point), nearest)]
                    found.append(FoeInView(foe, far, survey.cover(foe.troops, point), ours))
            self._views[point] = found
        return self._views[point]

    def exchange(self, body: Combatant, point: Point) -> tuple[float, float]:
        """Its best shot from there, and the fire that it would draw."""
        views = self.views(point)
        ours = max((self.fire(body, v.foe.troops, v.far, v.their_cover) for v in views), default=0)
        drawn = sorted(
            (self.fire(v.foe, body.troops, v.far, v.our_cover) for v in views), reverse=True
        )
        return ours, sum(fire * share for fire, share in zip(drawn, (1, 0.6, 0.3), strict=False))

    def is_easy_prey(self, unit: DmzUnit, target: DmzUnit) -> bool:
        """A close combat has too many ways to go for its odds to be worked out at every turn."""
        strength = (target.men + 1) * (0.3 if target.broken else 0.55 if target.pinned else 1)
        return unit.men - unit.shock / 2 >= 2.2 * strength
