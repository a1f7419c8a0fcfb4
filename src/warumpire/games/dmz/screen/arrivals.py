"""Where troops may be set down: deploying, in ambush, entering by a road, or dismounting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from math import dist

from warumpire.board import formation
from warumpire.board.bases import Base, middle, nearest_gap, round_gap
from warumpire.board.formation import Drill, Move
from warumpire.board.scene import Ring, Sketch, Stroke
from warumpire.board.shapes import Point, bearing, stepped
from warumpire.engine import Preview
from warumpire.engine.asking.plans import Fault
from warumpire.engine.asking.unit_plans import Arriving
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import Troops
from warumpire.games.dmz.screen.country import MAN, VEHICLE, Bases, man_at
from warumpire.games.dmz.screen.survey import DmzSurvey, bases, figures_due, inches, pieces_of
from warumpire.games.dmz.troops import DmzUnit, Element, Vehicle
from warumpire.lengths import Length, cm
from warumpire.messages import Words, _
from warumpire.scenario.survey import edges_of, strip

MOST_TRIES = 40
JUMP_OFF = _("a usable jump-off point")


class ArrivalPlan(Arriving[Troops | Element]):
    """Within reach of some sources or, with none, of the side's own edge."""

    def __init__(
        self, survey: DmzSurvey, troops: Troops, rule: str, sources: Bases, reach: Length, of: Words
    ) -> None:
        """`of` is what the sources are called."""
        super().__init__(survey, troops, survey.heading(troops.side), rule)
        self._survey, self._sources, self._reach = survey, sources, reach
        self._of = of if sources else _("your own edge")
        self._ranks = [figures_due(piece) for piece in pieces_of(troops)]
        self._footing = survey.footing(troops, survey.troops(survey.game.enemy(troops.side)))

    def _far(self, base: Base) -> float:
        if self._sources:
            return min([round_gap(base, source) for source in self._sources])
        return round(self._survey.from_edge(self._troops.side, base.at) - base.radius, 4)

    def _objection(self, end: Base) -> Fault | None:
        if (far := self._far(end)) > self._reach.cm:
            why = _("That is {far} from {source}, and the limit is {limit}.", source=self._of)
            return Fault(
                None, self.rule, why.given(far=inches(far, self._reach), limit=self._reach)
            )
        if self._sources and self._survey.terrain.waters and self._is_over_water(end):
            return Fault(
                None, self.rule, _("There is water between it and {source}.", source=self._of)
            )
        return super()._objection(end)

    def _is_over_water(self, base: Base) -> bool:
        """From every source in reach. One that is on a bridge or a ford serves both banks."""
        waters = self._survey.terrain.waters
        near = [each.at for each in self._sources if round_gap(base, each) <= self._reach.cm]
        return all(any(w.is_met_by(at, base.at) and not w.holds(at) for w in waters) for at in near)

    @cached_property
    def places(self) -> list[tuple[Point, int]]:
        """With their cover."""
        reach, spots = self._reach.cm, self._survey.country.spots
        if not self._sources:
            return [
                s for s in spots if self._survey.from_edge(self._troops.side, s[0]) <= reach + 4
            ]
        return self._survey.country.spots_near(self._sources, reach)

    def _drills(self) -> Iterator[Drill]:
        yield replace(self.drill, fits=lambda base: not self._objection(base))

    def _facing_from(self, point: Point) -> float:
        return self._facing

    def _set_down(self, point: Point, drill: Drill, level: float = 0) -> list[Base] | None:
        """Teams side by side, with any leaders behind them."""
        teams = len(self._troops.teams) if isinstance(self._troops, DmzUnit) else 0
        placed, facing = list[Base](), self._facing_from(point)
        for n, rank in enumerate(self._ranks):
            offset = (0, (n - (teams - 1) / 2) * 9) if n < teams else (-5 * bool(teams), 0)
            anchors = ((*at, level) for at in (stepped(point, facing, *offset), point))
            blanks, rest = list(rank.values()), replace(drill, standing=placed)
            tried = (formation.set_down(blanks, anchor, facing, rest) for anchor in anchors)
            if (found := next((each for each in tried if each is not None), None)) is None:
                return None
            placed = placed + found
        return placed

    def _anchors(self, point: Point) -> Iterator[Point]:
        near = sorted([at for at, cover in self.places], key=partial(dist, point))
        return (at for at in (point, *near) if not self._objection(man_at(at)))

    def formation_near(self, point: Point) -> list[Base] | None:
        for anchor in islice(self._anchors(point), MOST_TRIES):
            for drill in self._drills():
                found = self._set_down(anchor, drill)
                if found and not any(self._as_a_whole(found)):
                    return found
        return None

    def _aloft(self, point: Point, level: float | None) -> list[Base] | None:
        """On an upper floor or a roof, if that is asked for and there is room."""
        *_at, floor = self._spot(point, level, 0)
        tried = (self._set_down(point, drill, floor) for drill in self._drills() if floor)
        return next((found for found in tried if found and not any(self._as_a_whole(found))), None)

    def towards(self, point: Point, level: float | None) -> list[Move]:
        """If there is no room within reach, it goes as near to there as there is."""
        found = self._aloft(point, level) or self.formation_near(point)
        found = found or self.formation_near(self._usual) or self._anywhere()
        return [Move.none(base) for base in found]

    @property
    def _usual(self) -> Point:
        x, y = self.ideas()[0]
        return x, y

    def _anywhere(self) -> list[Base]:
        spots = sorted(self._survey.country.spots, key=lambda s: self._far(man_at(s[0])))
        tried = (
            self._set_down(at, self.drill) for at, cover in spots if self.drill.fits(man_at(at))
        )
        return next(filter(None, tried), list(self.bases.values()))

    def ideas(self) -> list[list[float]]:
        """In cover where there is some, and well forward."""
        side = self._troops.side
        best = sorted(self.places, key=lambda s: (not s[1], -self._survey.from_edge(side, s[0])))
        found = [at for at, cover in best[: len(best) // 2 : len(best) // 16 + 1]]
        return [
            list(at) for at in found or [self._survey.on_edge(side, self._survey.layout.centre, 4)]
        ]

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        if self._sources:
            frame = tuple(base.at for base in self._sources)
            return Preview("", Sketch((Ring(self._sources, self._reach.cm),), frame=frame))
        mission = self._survey.game.mission
        zone = strip(mission, edges_of(mission)[self._troops.side], self._reach.cm + MAN.size)
        return Preview("", Sketch(zones=(zone,)))


def deployment(survey: DmzSurvey, unit: DmzUnit, reach: Length) -> ArrivalPlan:
    sources = tuple(site.base for site in survey.usable(unit.side))
    return ArrivalPlan(survey, unit, "dmz.deploy-range", sources, reach, JUMP_OFF)


def entry(survey: DmzSurvey, vehicle: Vehicle) -> ArrivalPlan:
    """By a road on its own edge, or else anywhere along that edge."""
    roads = [each.piece for each in survey.country.features if each.piece.kind == "road"]
    edge = (
        survey.on_edge(vehicle.side, at, 0.5)
        for road in roads
        for at in _mouths(survey, road.outline, vehicle.side)
    )
    mouths = tuple(man_at(at) for at in edge)
    return ArrivalPlan(
        survey, vehicle, "dmz.deploy", mouths, cm(VEHICLE.size + 0.62), _("a road on your edge")
    )


def _mouths(survey: DmzSurvey, outline: Sequence[Point], side: str) -> list[Point]:
    corners = [man_at(at) for at in outline if survey.from_edge(side, at) <= 4]
    return [middle(corners)] if corners else []


class AmbushPlan(ArrivalPlan):
    def __init__(self, survey: DmzSurvey, unit: DmzUnit, target: Troops, reach: Length) -> None:
        self.prospect: Callable[[Preview, Bases], Preview] = lambda shown, men: shown
        """Adds to a preview, given where the teams' men would be."""
        sources, rules = tuple(site.base for site in survey.usable(unit.side)), survey.rules
        super().__init__(survey, unit, "dmz.ambush", sources, reach, JUMP_OFF)
        self._target, self._quarry = target, bases(target)
        self._standoffs = list(hooks.STANDOFFS(rules, survey.game, target))

    def _objection(self, end: Base) -> Fault | None:
        for gap, rule, cause in self._standoffs:
            if rule and (far := nearest_gap((end,), self._quarry)) <= gap.cm:
                why = _("That is {far} from {cause}'s unit, and it must be over {limit}.")
                return Fault(None, rule, why.given(far=inches(far, gap), cause=cause, limit=gap))
        return super()._objection(end)

    def _as_a_whole(self, ends: Sequence[Base]) -> Iterator[Fault]:
        yield from super()._as_a_whole(ends)
        if 2 * sum(bool(self._survey.country.shelter(end)) for end in ends) < len(ends):
            yield Fault(None, self.rule, _("Most of its men must be in cover."))
        elif not any(self._lines(ends)):
            why = _("It could not see {unit} from there.", unit=self._target.name)
            yield Fault(None, "dmz.sight", why)

    def _lines(self, ends: Sequence[Base]) -> Iterator[Stroke]:
        """Just as its teams will look, once they are there."""
        placed, survey = dict(zip(self.bases, ends, strict=True)), self._survey
        assert isinstance(self._troops, DmzUnit)
        for rank in self._ranks[: len(self._troops.teams)]:
            men = tuple(placed[id] for id in rank)
            for line in survey.sightlines_from(men, self._target).values():
                yield Stroke((line.ours.at, line.theirs.at))

    def _drills(self) -> Iterator[Drill]:
        [loose], shelter = super()._drills(), self._survey.country.shelter
        yield replace(loose, fits=lambda base: bool(shelter(base)) and loose.fits(base))
        yield loose

    def _facing_from(self, point: Point) -> float:
        return bearing(point, middle(self._quarry))

    def lairs(self) -> Iterator[Point]:
        """Spots in cover with a view of the target, from the nearest."""
        if self._sources and self._quarry:
            at = middle(self._quarry)
            covered = sorted((s for s, cover in self.places if cover), key=lambda s: dist(s, at))
            free = (man for s in covered if not self._objection(man := man_at(s)))
            for man in islice(free, 0, 2 * MOST_TRIES, 2):
                if self._survey.sightline((man,), self._quarry):
                    yield man.at

    def _anchors(self, point: Point) -> Iterator[Point]:
        yield from [point] * (not self._objection(man_at(point)))
        yield from sorted(self._lairs, key=lambda at: dist(at, point))

    @cached_property
    def _lairs(self) -> list[Point]:
        return list(islice(self.lairs(), MOST_TRIES - 1))

    def has_room(self) -> bool:
        first = next(self.lairs(), None)
        return first is not None and self.formation_near(first) is not None

    def ideas(self) -> list[list[float]]:
        clear = max((each.gap.cm for each in self._standoffs), default=0)
        lairs = sorted(self._lairs, key=lambda at: nearest_gap((man_at(at),), self._quarry) < clear)
        return [list(at) for at in lairs[::5]]

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        rules, sketch = self._survey.rules, super()._shown(moves, faults).sketch
        gap, label = rules.nearby, _("keep over {limit}", limit=rules.nearby)
        if binding := [each for each in self._standoffs if each.rule]:
            gap, _rule, cause = max(binding, key=lambda each: each.gap)
            label = _("keep over {limit} from {cause}", limit=gap, cause=cause)
        ring = Ring(self._quarry, gap.cm, label)
        lines = tuple(self._lines([move.end for move in moves])) if moves else ()
        frame = (middle(self._quarry),)
        sketch = sketch._replace(rings=(*sketch.rings, ring), strokes=lines, frame=frame)
        if faults or not moves:
            return Preview("", sketch)
        assert isinstance(self._troops, DmzUnit)
        men = tuple(move.end for move in moves[: self._troops.men])
        far = inches(nearest_gap(men, self._quarry))
        text = _("{target} is {far} away.", target=self._target.name, far=far)
        return self.prospect(Preview(text, sketch), men)
