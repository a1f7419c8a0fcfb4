"""What Raid adds to a move: cohesion all the way for a part of a unit, and perils."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import dist

from warumpire.board.bases import is_clear, middle
from warumpire.board.formation import Drill, Move
from warumpire.board.shapes import (
    Point,
    centre,
    spans,
)
from warumpire.board.waypoints import LEAP
from warumpire.engine.asking.plans import Fault, Wish
from warumpire.engine.asking.unit_plans import Moving
from warumpire.games.raid.ground import Leap, Peril, Threshold
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.lengths import Length, cm
from warumpire.messages import Words, _, _n, joined

STAGES = 8
"""The points along a move at which cohesion is checked."""


def parting(survey: RaidSurvey, unit: RaidUnit, moves: Mapping[str, Move]) -> Words:
    """How a unit would leave cohesion, if its figures set off together and arrived together."""
    if all(move.path[-1].cost == 0 for move in moves.values()):
        return ""
    still = {id: Move.none(base) for id, base in survey.figures(unit).items()}
    footing, everyone = survey.footing(unit), {**still, **moves}.values()
    faults = (
        footing.straggling([move.after(move.path[-1].cost * n / STAGES) for move in everyone])
        for n in range(STAGES + 1)
    )
    was_scattered = next(faults)
    return "" if was_scattered else next(filter(None, faults), "")


class MovePlan(Moving[RaidUnit | Group]):
    def __init__(
        self,
        survey: RaidSurvey,
        group: Group,
        reach: Length,
        rule: str,
        alongside: Mapping[str, Move] = {},
    ) -> None:
        """`alongside` are the moves that others of its unit make at the same time."""
        super().__init__(survey, group, reach, rule)
        self._survey, self._unit, self._alongside = survey, group.unit, alongside
        self._stay = [Move.none(base) for base in self._starts]

    @cached_property
    def drill(self) -> Drill:
        ends = (move.end for move in self._alongside.values())
        drill = self._survey.drill(self._unit, {*self.bases, *self._alongside})
        return replace(drill, standing=[*drill.standing, *ends])

    def _parting(self, moves: Sequence[Move]) -> Words:
        if not self._survey.is_split(self._unit):
            return ""
        together = {**self._alongside, **dict(zip(self.bases, moves, strict=True))}
        return parting(self._survey, self._unit, together)

    def _will_do(self, moves: Sequence[Move]) -> bool:
        ends = [move.end for move in moves]
        is_roomy = all(is_clear(end, self.drill.standing) for end in ends)
        return is_roomy and self.drill.holds(ends) and not self._parting(moves)

    def may_stay(self) -> bool:
        return self._will_do(self._stay)

    def keeping_up(self) -> list[Move] | None:
        """Some way to hold together with those alongside: in the same order, if they can."""
        if self.may_stay():
            return self._stay
        (x, y), ends = middle(self._starts), [move.end for move in self._alongside.values()]
        steps = ((move.path[0].spot, move.end) for move in self._alongside.values())
        abreast = [(x + end.x - start[0], y + end.y - start[1], end.z) for start, end in steps]
        aims = [*abreast, *(end.spot for end in ends)]
        tried = (self._march(aim[:2], aim[2], self._limit) for aim in aims)
        return next(filter(self._will_do, tried), None)

    def closed_up(self) -> dict[str, Move]:
        moves = self.keeping_up()
        return dict(zip(self.bases, moves, strict=True)) if moves else super().closed_up()

    def towards(self, point: Point, level: float | None) -> list[Move]:
        if not self._survey.is_split(self._unit):
            return super().towards(point, level)
        tried = (self._march(point, level, self._limit * share) for share in (1, 0.5, 0.25))
        return next(filter(self._will_do, tried), None) or list(self.closed_up().values())

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        moves, faults = super()._tried(wishes)
        if not faults and (why := self._parting(moves)):
            text = joined([_("It would leave cohesion on the way."), why])
            faults = [Fault(None, "raid.multiple-orders", text)]
        return moves, faults

    def risks(self, moves: Sequence[Move]) -> list[Words]:
        by_id = dict(zip(self.bases, moves, strict=True))
        ahead = perils_of(self._survey, self._unit, by_id, self._limit)
        leaps, doors = (sum(isinstance(each, kind) for each in ahead) for kind in (Leap, Threshold))
        risks: list[Words] = [_n("{n} leap to roll for", "{n} leaps to roll for", leaps)] * bool(
            leaps
        )
        if doors:
            risks += [
                _n("{n} Honour Roll to enter the fire", "{n} Honour Rolls to enter the fire", doors)
            ]
        return risks

    def _described(self, moves: Sequence[Move], far: Length) -> Words:
        if risks := self.risks(moves):
            return _("{far} of {limit}, with {risks}.", far=far, limit=self.reach, risks=risks)
        return super()._described(moves, far)

    def _aims(self, here: Point) -> Iterator[Sequence[float]]:
        """Also at the mission's aims, and up any ladder nearby."""
        yield from super()._aims(here)
        mission, terrain = self._survey.mission, self._survey.terrain
        for objective in mission.objectives:
            yield from [centre(mission.areas[objective.area].outline)] if objective.area else []
            yield from (
                terrain.pieces[id].middle for id in objective.targets if id in terrain.pieces
            )
        yield from (token.at for token in self._survey.game.tokens.values() if not token.bearer)
        tops = ((*ladder.top, p.floors[-1]) for p in terrain.platforms for ladder in p.ladders)
        yield from (top for top in tops if dist(top[:2], here) < self._limit)


def perils_of(
    survey: RaidSurvey, unit: RaidUnit, moves: dict[str, Move], limit: float
) -> list[Peril]:
    """In the order that each figure meets them."""
    found: list[Peril] = []
    burning = survey.burning()
    for id, move in moves.items():
        start = move.path[0].spot
        within = [
            fire.id
            for fire, piece in burning
            if piece.holds(start[:2]) and not survey.is_only_on_top(start, piece)
        ]
        for here, there in pairwise(move.path):
            drop = cm(round(here.spot[2] - there.spot[2], 3)) if there.how == LEAP else None
            if drop is not None and drop > survey.rules.safe_leap:
                left = cm(round(max(limit - here.cost - dist(here.spot[:2], there.spot[:2]), 0), 1))
                found.append(Leap(unit.these(id), drop, left))
            for fire, piece in burning:
                if (
                    fire.id not in within
                    and not (piece.is_line or survey.is_only_on_top(there.spot, piece))
                    and spans(piece.outline, here.spot[:2], there.spot[:2])
                ):
                    within.append(fire.id)
                    found.append(Threshold(unit.these(id), fire))
    return found
