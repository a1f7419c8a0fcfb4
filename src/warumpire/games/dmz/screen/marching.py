"""Moves: the path is declared, the dice are rolled, and the figures go as far as those allow."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from warumpire.board import formation
from warumpire.board.bases import Base, middle
from warumpire.board.formation import Move, longest
from warumpire.board.paths import Path, PathPoint, cut_short
from warumpire.board.scene import Ghost, Ring, Sketch
from warumpire.board.shapes import Point, bearing, centre, nearest_share, stepped, to_segment
from warumpire.dice import SIDES, distribution
from warumpire.engine import Preview
from warumpire.engine.asking.plans import Fault, Plan, Wish, ways
from warumpire.engine.asking.unit_plans import Moving
from warumpire.games.dmz.ground import DOUBLE, NORMAL, Pace, Troops
from warumpire.games.dmz.rules import movement
from warumpire.games.dmz.screen.country import FOOT
from warumpire.games.dmz.screen.survey import DmzSurvey, bases, inches
from warumpire.games.dmz.troops import TABLE, DmzUnit, Element, Vehicle
from warumpire.lengths import INCH, Length
from warumpire.messages import Words, _, joined, term
from warumpire.numerals import percent

AN_INCH = Length.of(1, INCH).cm


def is_enough(rolled: float, moves: Sequence[Move]) -> bool:
    return rolled * AN_INCH + 0.01 >= longest(moves)


class Gear(NamedTuple):
    """One way of moving."""

    reach: Length
    """On the best of rolls."""
    barred: frozenset[str]
    rolls: Callable[[bool, str], dict[float, int]] | None = None
    """The weight of each distance, given heavy going and an obstacle."""


def on_foot(survey: DmzSurvey, unit: DmzUnit, pace: Pace) -> Gear:
    def rolls(heavy: bool, obstacle: str) -> dict[float, int]:
        march = movement.March(pace.dice, unit.worst_shock, heavy, obstacle)
        found = distribution(movement.move.apply, march, survey.rules).weights
        return {each.inches: weight for each, weight in found.items()}

    barred = survey.country.barred(FOOT, pace is NORMAL, pace is DOUBLE)
    return Gear(Length.of(pace.dice * SIDES, INCH), barred, rolls)


def driving(survey: DmzSurvey, vehicle: Vehicle, dice: int) -> Gear:
    def rolls(heavy: bool, obstacle: str) -> dict[float, int]:
        drive = movement.Drive(dice, vehicle.faults.get("engine", False))
        found = distribution(movement.drive.apply, drive, survey.rules).weights
        return {each.inches: weight for each, weight in found.items()}

    return Gear(
        Length.of(dice * SIDES, INCH), survey.country.barred(survey.kind_of(vehicle), False), rolls
    )


class MarchPlan(Moving[Troops | Element]):
    def __init__(
        self, survey: DmzSurvey, troops: Troops, gear: Gear, keeps_off: bool = True
    ) -> None:
        self._on_foot = isinstance(troops, DmzUnit)
        super().__init__(
            survey, troops, gear.reach, movement.RULE if self._on_foot else "dmz.vehicles"
        )
        self._survey, self._rolls, self.barred = survey, gear.rolls, gear.barred
        self.closing = not (keeps_off and self._on_foot)
        enemies = () if self.closing else survey.infantry(survey.game.enemy(troops.side))
        self._footing = survey.footing(troops, enemies)

    def halted(self, moves: Sequence[Move], reach: float) -> list[Move]:
        return formation.halted(self._starts, moves, reach, self.drill)

    def to_assault(self, target: DmzUnit, dice: int) -> tuple[list[Move], bool]:
        """Its shortest move that ends close to any enemy infantry, and whether there is one."""
        own, enemies = self._starts, self._survey.infantry(target.side)
        lead, quarry = min(product(own, bases(target)), key=lambda p: dist(p[0].at, p[1].at))
        nearby = self._survey.rules.nearby.cm
        way = max(dist(lead.at, quarry.at) - lead.size - nearby / 2, 0)
        moves = self.towards(stepped(middle(own), bearing(lead.at, quarry.at), way), 0)
        for reach in (rolled * AN_INCH for rolled in range(dice * SIDES + 1)):
            if self._survey.can_fight(tuple(move.after(reach) for move in moves), enemies):
                halted = self.halted(moves, reach)
                if self._survey.can_fight(tuple(move.end for move in halted), enemies):
                    return halted, True
        return moves, False

    def _stays(self, base: Base, end: Base) -> bool:
        return base.at == end.at

    def _may_straggle(self, ends: Sequence[Base]) -> bool:
        return all(map(self._stays, self._starts, ends))

    def going(self, moves: Sequence[Move]) -> tuple[bool, str]:
        paths = (move.path for move in moves if self._on_foot)
        return self._survey.country.going(paths)

    def chance(self, moves: Sequence[Move]) -> Fraction:
        rolls = self._rolls(*self.going(moves)) if self._rolls else {99: 1}
        enough = sum(weight for rolled, weight in rolls.items() if is_enough(rolled, moves))
        return Fraction(enough, sum(rolls.values()))

    def over_what(self, moves: Sequence[Move]) -> Words:
        """How far it goes, and over what ground."""
        (heavy, obstacle), far = self.going(moves), inches(min(longest(moves), self._limit))
        ground = [_("heavy going")] * heavy
        ground += [_("a {height} obstacle", height=term(obstacle))] * bool(obstacle)
        return (
            _("{far}, over {ground}.", far=far, ground=ground) if ground else _("{far}.", far=far)
        )

    def _described(self, moves: Sequence[Move], far: Length) -> Words:
        chance = self.chance(moves)
        odds = _("It gets there on {chance} of rolls.", chance=percent(chance))
        return joined([self.over_what(moves), odds if chance else _("No roll goes that far.")])

    def _ring(self) -> Ring:
        return super()._ring()._replace(label=_("{limit} at best", limit=self.reach))

    def _aims(self, here: Point) -> Iterator[Point]:
        """At the enemy and his jump-off points, to either flank, and back to what is its own."""
        survey, game, side = self._survey, self._survey.game, self._troops.side
        enemy = game.enemy(side)

        def nearest(some: Sequence[Base], number: int) -> list[Point]:
            return sorted([base[:2] for base in some], key=partial(dist, here))[:number]

        own = [site.base for site in game.sides[side].sites]
        own += [s.base for v in game.vehicles_of(side, TABLE) for s in v.stands.values()]
        own += [s.site for s in game.supports.values() if s.site and not s.holder]
        yield from nearest(survey.troops(enemy), 3)
        yield from nearest([site.base for site in game.sides[enemy].sites if not site.held], 2) * 2
        for turn in (-70, 0, 70):
            yield stepped(here, survey.heading(side) + turn, self._limit / 2)
        yield from nearest(own, 1)


class Halt(Plan):
    """Where to stop on a declared path, after a roll that falls short of its end."""

    hint = _("Confirm to go as far as the dice allow, or tap the path to stop sooner.")
    opens_with_idea = True

    def __init__(self, march: MarchPlan, moves: Sequence[Move], reach: Length) -> None:
        self._march, self._declared, self._reach = march, moves, reach
        self.rule, self.bases = march.rule, march.bases
        self._paths = [cut_short(move.path, reach.cm) for move in moves]

    def marks(self) -> dict[str, str]:
        return self._march.marks()

    def _middle_at(self, reach: float) -> Point:
        return centre([cut_short(path, reach)[-1].spot[:2] for path in self._paths])

    def towards(self, point: Point, level: float | None) -> list[Move]:
        reaches = [self._reach.cm * n / 20 for n in range(20, -1, -1)]

        def miss(reach: float) -> float:
            return round(dist(self._middle_at(reach), point), 2)

        reach = min(reaches, key=miss) if miss(reaches[0]) else reaches[0]
        return self._march.halted(self._declared, reach)

    def ideas(self) -> list[list[float]]:
        return [list(self._middle_at(self._reach.cm))]

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        ends = self._ends(wishes)
        paths = [_as_far_as(path, end.at) for path, end in zip(self._paths, ends, strict=True)]
        why = _(
            "It must stop on the path that was declared, within its {limit}.", limit=self._reach
        )
        faults = [Fault(n, self.rule, why) for n, path in enumerate(paths) if path is None]
        moves = [
            Move(end, path or (PathPoint(end.spot, 0),))
            for end, path in zip(ends, paths, strict=True)
        ]
        return moves, faults or list(self._march.crowding(ends))

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        far = inches(min(longest(moves), self._reach.cm))
        return Preview(
            _("{far} of {limit}.", far=far, limit=self._reach),
            Sketch(strokes=ways(self._declared, (), "")),
        )


def _as_far_as(path: Path, point: Point) -> Path | None:
    for here, there in pairwise((path[0], *path)):
        a, b = here.spot[:2], there.spot[:2]
        if to_segment(point, a, b) < 0.02:
            return cut_short(
                path, here.cost + (there.cost - here.cost) * nearest_share(point, a, b)
            )
    return None


def assault_in_prospect(
    survey: DmzSurvey, unit: DmzUnit, target: DmzUnit, pace: Pace
) -> tuple[Preview, list[Base]]:
    """With where its figures would end, if they can close."""
    march = MarchPlan(survey, unit, on_foot(survey, unit, pace), keeps_off=False)
    moves, closes = march.to_assault(target, pace.dice)
    ghosts = tuple(Ghost(id, m.end, closes) for id, m in zip(march.bases, moves, strict=True))
    ring = Ring(bases(target), survey.rules.nearby.cm, survey.rules.nearby.words)
    sketch = Sketch((ring,), ways(moves, (), ""), ghosts)
    if not closes:
        why = _("There is no way to close with it on {dice}D6.", dice=pace.dice)
        return Preview(why, sketch, rule=march.rule), []
    chance = percent(march.chance(moves))
    text = joined([march.over_what(moves), _("It closes on {chance} of rolls.", chance=chance)])
    shown = Preview(
        text, sketch, rule="dmz.close-combat", brief=_("{chance} to close", chance=chance)
    )
    return shown, [move.end for move in moves]
