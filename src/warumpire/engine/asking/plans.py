"""What every game's placements have in common: trying a plan, showing it and refusing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import NamedTuple

from warumpire.board.bases import Base
from warumpire.board.formation import Move
from warumpire.board.scene import Ghost, Stroke
from warumpire.board.shapes import Point, Spot, bearing, stepped
from warumpire.engine.asking.previews import Preview
from warumpire.errors import UmpireError
from warumpire.lengths import Length, against
from warumpire.messages import Words, _, joined

TO, FIGURES = "to", "figures"

Wish = tuple[Point, float | None, float | None]
"""A point, with a level and a facing unless they are left to the app."""


class Fault(NamedTuple):
    figure: int | None
    """Unless it is the whole unit's."""
    rule: str
    why: Words


class Plan:
    """A game's rules for one placement."""

    rule: str
    bases: dict[str, Base]
    hint: Words = _("Tap where the unit should go, or drag it, and then confirm.")
    opens_with_idea = False
    """Its first idea is shown at once, ready to be confirmed."""
    rotates = True
    singly = False
    """Only one of its figures moves."""

    def marks(self) -> dict[str, str]:
        """What is written on each figure's base, by its id."""
        return {id: str(n) for n, id in enumerate(self.bases, 1)}

    def towards(self, point: Point, level: float | None) -> list[Move]:
        """The whole unit, legally, as near to there as it can get."""
        raise NotImplementedError

    def ideas(self) -> list[list[float]]:
        """Some places to head for."""
        raise NotImplementedError

    def risks(self, moves: Sequence[Move]) -> list[Words]:
        """What a player should know of before making these moves, though they are legal."""
        return []

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        raise NotImplementedError

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        """With no moves, just the backdrop."""
        raise NotImplementedError

    def _levels(self, point: Point) -> list[float]:
        return [0]

    def _spot(self, point: Point, level: float | None, usual: float) -> Spot:
        wanted = usual if level is None else level
        return (*point, min(self._levels(point), key=lambda each: abs(each - wanted)))

    def _ends(self, wishes: Sequence[Wish]) -> list[Base]:
        return [
            base.placed(self._spot(point, level, base.z), facing)
            for base, (point, level, facing) in zip(self.bases.values(), wishes, strict=True)
        ]

    def _ghost(self, id: str, base: Base, good: bool) -> Ghost:
        return Ghost(id, base, good)

    def exactly(self, wishes: Sequence[Wish]) -> list[Move]:
        """Refuses what is not legal."""
        moves, faults = self._tried(wishes)
        if faults:
            raise UmpireError(
                *(_("{why} ({rule})", why=self._worded(f), rule=f.rule) for f in faults)
            )
        return moves

    def _worded(self, fault: Fault) -> Words:
        if fault.figure is None or len(self.bases) == 1:
            return fault.why
        return joined([self.marks()[list(self.bases)[fault.figure]], fault.why], ": ")

    def preview_exactly(self, wishes: Sequence[Wish]) -> Preview:
        levels = {level for wish in wishes for level in self._levels(wish[0])}
        return self._preview(*self._tried(wishes))._replace(levels=tuple(sorted(levels)))

    def preview_towards(self, point: Point | None, level: float | None) -> Preview:
        if point is None:
            if not (ideas := self.opens_with_idea and self.ideas()):
                return self._shown((), ())
            x, y, *height = ideas[0]
            point, level = (x, y), next(iter(height), level)
        moves = self.towards(point, level)
        shown = self._preview(moves)._replace(levels=tuple(self._levels(point)))
        # The app may do the best that it can where no legal plan exists. A player may not.
        is_a_makeshift = self._tried([(end.at, end.z, end.facing) for end, path in moves])[1]
        return shown._replace(answer={TO: [*point, level]}) if is_a_makeshift else shown

    def _preview(self, moves: Sequence[Move], faults: Sequence[Fault] = ()) -> Preview:
        shown, blamed = self._shown(moves, faults), {fault.figure for fault in faults}
        ghosts = (
            self._ghost(id, move.end, not blamed & {n, None})
            for n, (id, move) in enumerate(zip(self.bases, moves, strict=True))
        )
        answer = {FIGURES: [[*move.end.spot, move.end.facing] for move in moves]}
        sketch = shown.sketch._replace(ghosts=tuple(ghosts))
        shown = shown._replace(sketch=sketch, answer=answer, rule=self.rule)
        if faults:
            return shown._replace(text=self._worded(faults[0]), rule=faults[0].rule, legal=False)
        return shown


def too_far(far: float, limit: Length) -> Words:
    return _("That is {far}, and the limit is {limit}.", **against(far, limit))


def ways(moves: Sequence[Move], faults: Sequence[Fault], far: Words) -> tuple[Stroke, ...]:
    """Each figure's path, with the distance written on the longest."""
    longest = max(moves, key=lambda move: move.path[-1].cost)
    blamed = {fault.figure for fault in faults}
    return tuple(
        Stroke(
            tuple(s.spot[:2] for s in move.path), far if move is longest else "", n not in blamed
        )
        for n, move in enumerate(moves)
        if move.path[1:]
    )


@dataclass
class Pointing(Plan):
    """One point. A tap where it may not be goes to the nearest of `places`."""

    rule: str
    objection: Callable[[Point], Words]
    places: Callable[[], Sequence[Point]]
    """Legal points, with the likeliest first."""
    show: Callable[[Point | None], Preview]
    hint = _("Tap the spot, and then confirm.")
    rotates = False
    opens_with_idea = True

    def __post_init__(self) -> None:
        self.bases = {"point": Base(0, 0, round=True)}

    @cached_property
    def _places(self) -> Sequence[Point]:
        return self.places()

    def towards(self, point: Point, level: float | None) -> list[Move]:
        if self.objection(point) and self._places:
            point = min(self._places, key=lambda place: dist(place, point))
        return self.exactly([(point, 0, 0)])

    def ideas(self) -> list[list[float]]:
        likely = self._places[: len(self._places) // 2 + 1]
        return [list(place) for place in likely[:: len(likely) // 8 + 1]]

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        [end] = self._ends(wishes)
        why = self.objection(end.at)
        return [Move.none(end)], [Fault(None, self.rule, why)] * bool(why)

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        return self.show(moves[0].end.at if moves else None)

    def preview_towards(self, point: Point | None, level: float | None) -> Preview:
        if point and not self._places:
            return self.preview_exactly([(point, 0, 0)])
        shown = super().preview_towards(point, level)
        why = point and self.objection(point)
        instead = joined([why or "", _("This is the nearest spot that will do.")])
        return shown._replace(text=instead) if why else shown


@dataclass
class Aiming(Plan):
    """A direction from a point, which is the facing of the one move that it gives."""

    rule: str
    origin: Point
    targets: Sequence[Point]
    """Where it might point, with the likeliest first."""
    show: Callable[[float], Preview]
    hint = _("Tap where it should point, and then confirm.")
    opens_with_idea = True

    def __post_init__(self) -> None:
        self.bases = {"aim": Base(*self.origin, size=1.6, round=True)}

    def towards(self, point: Point, level: float | None) -> list[Move]:
        return self.exactly([(point, 0, None)])

    def ideas(self) -> list[list[float]]:
        ahead = bearing(self.origin, self.targets[0])
        beside = (stepped(self.origin, ahead + turn, 20) for turn in (-40, 40))
        return [[round(x, 2), round(y, 2)] for x, y in (*self.targets[:4], *beside)]

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        [(point, _level, facing)], base = wishes, self.bases["aim"]
        turned = bearing(self.origin, point) if facing is None else facing
        return [Move.none(base.placed(base.spot, turned))], []

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        return self.show(moves[0].end.facing)
