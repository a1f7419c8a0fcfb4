"""Plans that any game can use as they are: to deploy in a zone, and to move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import dist
from typing import Generic, TypeVar

from warumpire.board import formation
from warumpire.board.bases import Base, middle, overlap, widest_link
from warumpire.board.battlefield import Battlefield
from warumpire.board.footing import TAKEN, Footing
from warumpire.board.formation import Drill, Move, longest
from warumpire.board.march import DETOUR, UnitMove
from warumpire.board.paths import Mover, Path
from warumpire.board.scene import Ring, Sketch
from warumpire.board.shapes import Box, Point, Spot, centre, contains, crossing, stepped
from warumpire.engine.asking.plans import Fault, Plan, Wish, too_far, ways
from warumpire.engine.asking.previews import Preview
from warumpire.errors import UmpireError
from warumpire.lengths import Length, against, measured
from warumpire.messages import Words, _, joined
from warumpire.scenario import Scenario
from warumpire.scenario.survey import HEADINGS, USUAL_DEPTH, edges_of, places_in, zones_of

T = TypeVar("T")

SPACINGS = (11, 8.5, 6, 0)
"""How far from other figures a unit's middle is put. The first leaves a lane between units."""
SHORT = 6
"""A unit that ends this far from where it was sent is told so."""


class UnitPlan(Plan, Generic[T]):
    """For some of a unit's figures, or all of them."""

    def __init__(self, field: Battlefield[T], troops: T, bases: dict[str, Base], rule: str) -> None:
        self._field, self._troops, self.bases, self.rule = field, troops, bases, rule
        self._starts = list(bases.values())

    def carry_out(self, moves: dict[str, Move]) -> None:
        self._field.place(self._troops, moves)

    @cached_property
    def _footing(self) -> Footing:
        return self._field.footing(self._troops)

    @cached_property
    def drill(self) -> Drill:
        stands = (
            each for body in self._field.members(self._troops) for each in body.stands.items()
        )
        return self._footing.drill([stand.base for id, stand in stands if id not in self.bases])

    def marks(self) -> dict[str, str]:
        field = self._field
        return {
            id: field.mark(body, id)
            for body in field.members(self._troops)
            for id in body.stands or field.due(body)
            if id in self.bases
        }

    def _levels(self, point: Point) -> list[float]:
        return self._field.levels_at(point)

    def _objection(self, end: Base) -> Fault | None:
        why = self._footing.objection(end)
        return Fault(None, self.rule, why) if why else None

    def _stays(self, base: Base, end: Base) -> bool:
        """A figure may always remain where it is."""
        return False

    def crowding(self, ends: Sequence[Base]) -> Iterator[Fault]:
        """What is wrong with each figure's own place."""
        for n, end in enumerate(ends):
            if any(overlap(end, own) for own in (*self.drill.standing, *ends[:n], *ends[n + 1 :])):
                yield Fault(n, self.rule, TAKEN)
            elif not self._stays(self._starts[n], end) and (fault := self._objection(end)):
                yield fault._replace(figure=n)

    def _as_a_whole(self, ends: Sequence[Base]) -> Iterator[Fault]:
        if why := self._footing.straggling([*self.drill.standing, *ends]):
            yield Fault(None, self._footing.manner.rule or self.rule, why)


class Arriving(UnitPlan[T]):
    """Its figures are set down, and take no path."""

    opens_with_idea = True

    def __init__(self, field: Battlefield[T], troops: T, facing: float, rule: str) -> None:
        due = (each for body in field.members(troops) for each in field.due(body).items())
        super().__init__(field, troops, {id: b._replace(facing=facing) for id, b in due}, rule)
        self._facing = facing

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        ends = self._ends(wishes)
        faults = list(self.crowding(ends)) or list(self._as_a_whole(ends))
        return [Move.none(end) for end in ends], faults


class Deploying(Arriving[T]):
    """In a side's zones or, if its scenario gives it none, within a depth of its edge."""

    def __init__(
        self,
        field: Battlefield[T],
        troops: T,
        scenario: Scenario,
        rule: str,
        depth: float = USUAL_DEPTH,
        edge: str = "",
    ) -> None:
        side = field.members(troops)[0].side
        edge = edge or edges_of(scenario)[side]
        super().__init__(field, troops, HEADINGS[edge], rule)
        self._zones, self._terrain = zones_of(scenario, side, edge, depth), field.terrain

    def _is_in_zone(self, base: Base) -> bool:
        return any(level in {None, base.z} and base.is_within(zone) for zone, level in self._zones)

    def _objection(self, end: Base) -> Fault | None:
        if not self._is_in_zone(end):
            return Fault(None, self.rule, _("It must be wholly inside your zone."))
        return super()._objection(end)

    @cached_property
    def _places(self) -> list[Spot]:
        return [spot for zone in self._zones for spot in places_in(self._terrain, *zone)]

    def _on_one_side(self, anchor: Spot, drill: Drill) -> Drill:
        """With no wall or doorway between any figure and the anchor."""

        def fits(base: Base) -> bool:
            return drill.fits(base) and all(
                crossing(anchor[:2], base.at, wall.a, wall.b) is None
                for wall in self._terrain.barriers_in(Box.about(anchor, base))
                if wall.is_at(base.z)
            )

        return replace(drill, fits=fits)

    def _anchors(self, anchor: Spot) -> Iterator[tuple[Spot, Drill]]:
        loose = self.drill
        strict = replace(loose, fits=lambda base: self._is_in_zone(base) and loose.fits(base))
        yield anchor, self._on_one_side(anchor, strict)
        nearest = sorted(self._places, key=partial(dist, anchor))
        yield from ((spot, self._on_one_side(spot, strict)) for spot in nearest)
        yield from ((spot, strict) for spot in (anchor, *nearest))
        anywhere = sorted(
            places_in(self._terrain, self._field.layout.outline, None),
            key=lambda spot: dist(spot, next(iter(nearest), anchor)),
        )
        yield from ((spot, loose) for spot in anywhere)
        yield from ((spot, Drill(loose.fits, 99, 999)) for spot in anywhere)

    def towards(self, point: Point, level: float | None) -> list[Move]:
        """If its zone has no room left, it goes as near to it as there is."""
        usual = next((z for outline, z in self._zones if z and contains(outline, point)), 0)
        for spot, drill in self._anchors(self._spot(point, level, usual)):
            if placed := formation.set_down(self._starts, spot, self._facing, drill):
                return [Move.none(base) for base in placed]
        name = self._field.members(self._troops)[0].name
        raise UmpireError(_("There is no room on the table for {unit}.", unit=name))

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        return Preview("", Sketch(zones=tuple(outline for outline, level in self._zones)))

    def ideas(self) -> list[list[float]]:
        """From the middle of its zone outwards, where there is no friend yet."""
        about = Box.around(self._places or [(0, 0)], SPACINGS[0])
        friends = [b.spot for b in self._field.others(self._troops) if about.holds(b.x, b.y)]
        free, heart = self._places, centre(self._zones[0][0])
        for least in SPACINGS:
            roomy = self._places
            for friend in friends:
                roomy = [spot for spot in roomy if dist(spot, friend) >= least]
            if roomy:
                free = roomy
                break
        ordered = sorted(free, key=lambda spot: dist(spot[:2], heart))
        return [list(spot) for spot in ordered[:: len(ordered) // 10 + 1]] or [list(heart)]


class Moving(UnitPlan[T]):
    """Each figure goes up to `reach` by its own path, and the unit ends in cohesion."""

    barred: frozenset[str] | None = None
    """Pieces that it may not cross on this move, if not those that stop anyone on foot."""
    closing = False

    def __init__(self, field: Battlefield[T], troops: T, reach: Length, rule: str) -> None:
        super().__init__(field, troops, field.figures(troops), rule)
        self.reach, self._limit = reach, reach.cm

    @cached_property
    def _mover(self) -> Mover:
        reach = self._limit + DETOUR
        return self._field.mover(self._troops, reach, self.closing, barred=self.barred)

    def towards(self, point: Point, level: float | None) -> list[Move]:
        return self._march(point, level, self._limit)

    def _march(self, point: Point, level: float | None, limit: float) -> list[Move]:
        target = self._spot(point, level, self._starts[0].z)
        return UnitMove(self._mover, self._starts, limit, self.drill).to(target)

    def closed_up(self) -> dict[str, Move]:
        moves = UnitMove(self._mover, self._starts, self._limit, self.drill).closed_up()
        return dict(zip(self.bases, moves, strict=True))

    def _stays(self, base: Base, end: Base) -> bool:
        return base == end

    def _may_straggle(self, ends: Sequence[Base]) -> bool:
        """It cannot regain cohesion in this move, and gets as close as it can."""
        drill = self.drill
        if drill.holds(self._starts) or drill.holds(ends):
            return False
        best = [move.end for move in self.closed_up().values()]
        links = [widest_link([*drill.standing, *each]) for each in (ends, best)]
        return not drill.holds(best) and links[0] <= links[1] + 0.01

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        ends = self._ends(wishes)
        moves, faults = [], list(self.crowding(ends))
        for n, (base, end) in enumerate(zip(self._starts, ends, strict=True)):
            blamed = any(fault.figure == n for fault in faults)
            path = None if blamed else self._mover.route(base.spot, end.spot, self._limit)
            if path is None and not blamed:
                path = self._mover.route(base.spot, end.spot, self._limit + DETOUR)
                faults.append(Fault(n, self.rule, self._too_far(base, end, path)))
            moves.append(Move(end, path) if path else Move.straight(base.spot, end))
        return moves, faults or ([] if self._may_straggle(ends) else list(self._as_a_whole(ends)))

    def _too_far(self, base: Base, end: Base, path: Path | None) -> Words:
        far = dist(base.at, end.at)
        if far <= self._limit and (why := self._in_the_way(base.at, end.at)):
            return why
        if path:
            return too_far(path[-1].cost, self.reach)
        if far <= self._limit:
            return _("There is no way there within its {limit}.", limit=self.reach)
        return _("That is {far} or more, and the limit is {limit}.", **against(far, self.reach))

    def _in_the_way(self, a: Point, b: Point) -> Words:
        pieces = self._field.terrain.pieces
        met = (pieces[id].name for id in sorted(self.barred or ()) if pieces[id].is_met_by(a, b))
        return next(
            (_("It cannot cross the {piece} on this move.", piece=name) for name in met), ""
        )

    def _described(self, moves: Sequence[Move], far: Length) -> Words:
        return _("{far} of {limit}.", far=far, limit=self.reach)

    def _ring(self) -> Ring:
        return Ring(tuple(self._starts), self._limit, self.reach.words)

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        if not moves:
            return Preview("", Sketch((self._ring(),)))
        way, unit = longest(moves), self.reach.unit
        far = measured(way, unit, self.reach) if faults else measured(min(way, self._limit), unit)
        sketch = Sketch((self._ring(),), ways(moves, faults, far.words))
        return Preview(self._described(moves, far), sketch)

    def preview_towards(self, point: Point | None, level: float | None) -> Preview:
        shown = super().preview_towards(point, level)
        ends = [ghost.base for ghost in shown.sketch.ghosts]
        if point is None or min(dist(end.at, point) for end in ends) < SHORT:
            return shown
        why = self._in_the_way(middle(ends), point) or _("That is as near as it can get.")
        return shown._replace(text=joined([shown.text, why]))

    def _aims(self, here: Point) -> Iterator[Sequence[float]]:
        """All round, and at the nearest enemies."""
        yield from (stepped(here, 90 * n + 45, self._limit) for n in range(4))
        enemies = sorted(self._field.enemies_of(self._troops), key=lambda e: dist(e[:2], here))
        yield from (enemy.spot for enemy in enemies[:4])

    def ideas(self) -> list[list[float]]:
        return [[round(part, 1) for part in spot] for spot in self._aims(middle(self._starts))]
