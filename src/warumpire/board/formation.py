"""Finding a place for each figure of a unit, as it is set down, halts or closes with an enemy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import cos, dist, radians, sin
from typing import NamedTuple

from warumpire.board.bases import Base, in_contact, is_clear, is_within, middle, squared_up
from warumpire.board.paths import Path, PathPoint, cut_short
from warumpire.board.shapes import Spot

ELBOW_ROOM = 0.8


class Move(NamedTuple):
    end: Base
    path: Path

    @classmethod
    def none(cls, base: Base) -> "Move":
        return cls(base, (PathPoint(base.spot, 0),))

    @classmethod
    def straight(cls, start: Spot, end: Base) -> "Move":
        return cls(end, (PathPoint(start, 0), PathPoint(end.spot, dist(start, end.spot))))

    def after(self, cost: float) -> Base:
        """Where it is, part of the way."""
        return self.end.placed(cut_short(self.path, cost)[-1].spot)


def longest(moves: Iterable[Move]) -> float:
    return max(move.path[-1].cost for move in moves)


@dataclass(frozen=True)
class Drill:
    """What makes a formation legal."""

    fits: Callable[[Base], bool]
    """Whether a figure may end there, its own unit aside."""
    link: float
    spread: float
    standing: Sequence[Base] = ()
    """Figures of the unit that stay where they are."""
    keeps_shape: bool = False
    """Past an obstruction the figures hold their places if they can, and do not form up afresh."""

    def joins(self, base: Base, placed: Sequence[Base]) -> bool:
        """Whether it is in cohesion with those that are placed, and clear of them."""
        if not is_clear(base, placed):
            return False
        is_linked = not placed
        for other in placed:
            if not is_within(base, other, self.spread):
                return False
            is_linked = is_linked or is_within(base, other, self.link)
        return is_linked

    def allows(self, base: Base, placed: Sequence[Base]) -> bool:
        return self.joins(base, placed) and self.fits(base)

    def holds(self, bases: Sequence[Base]) -> bool:
        whole = [*self.standing, *bases]
        linked, loose = whole[:1], whole[1:]
        for base in linked:
            for other in loose[:]:
                if is_within(base, other, self.link):
                    linked.append(other)
                    loose.remove(other)
        return not loose and all(is_within(a, b, self.spread) for a, b in combinations(whole, 2))


@cache
def ranks(rings: int) -> list[tuple[int, int]]:
    """Places in rank and file, from the middle outwards, with the front rank filled first."""
    places = [(a, r) for a in range(-rings, rings + 1) for r in range(-rings, rings + 1)]
    return sorted(places, key=lambda p: (1.2 * p[0] ** 2 + p[1] ** 2, p))


def around(base: Base, anchor: Spot, facing: float, drill: Drill, rings: int = 2) -> Iterator[Base]:
    pitch = base.size + min(ELBOW_ROOM, drill.link / 2)
    (x, y, _), s, c = anchor, sin(radians(facing)), cos(radians(facing))
    rest = base.placed(anchor, facing)[2:]
    for rank, file in ranks(rings):
        ahead, right = rank * pitch, file * pitch
        at = round(x + ahead * s + right * c, 3), round(y - ahead * c + right * s, 3)
        yield tuple.__new__(Base, at + rest)


def set_down(bases: Sequence[Base], anchor: Spot, facing: float, drill: Drill) -> list[Base] | None:
    placed = list(drill.standing)
    for base in bases:
        places = around(base, anchor, facing, drill, rings=2 + len(bases) // 6)
        found = next((p for p in places if drill.allows(p, placed)), None)
        if found is None:
            return None
        placed.append(found)
    return placed[len(drill.standing) :]


def halted(bases: Sequence[Base], moves: Sequence[Move], reach: float, drill: Drill) -> list[Move]:
    """Moves that are cut short. A figure that would end on something stops before it."""
    found = {n: Move.none(base) for n, base in enumerate(bases)}
    ahead = middle(move.end for move in moves)
    for n in sorted(found, key=lambda n: dist(bases[n].at, ahead)):
        others = [move.end for other, move in found.items() if other != n]
        (end, whole), far = moves[n], min(reach, moves[n].path[-1].cost)
        for back in range(int(far / ELBOW_ROOM) + 1):
            path = cut_short(whole, far - back * ELBOW_ROOM)
            if is_clear(stop := end.placed(path[-1].spot), others) and drill.fits(stop):
                found[n] = Move(stop, path)
                break
    return list(found.values())


def close_with(
    way: Callable[[Base, Base, Base], Path | None],
    bases: Sequence[Base],
    enemies: Sequence[Base],
    limit: float,
    drill: Drill,
    may_fight: Callable[[Base, Base, Sequence[Base]], bool],
) -> dict[Base, Move]:
    """The moves of those that reach contact, nearest first and keeping a chain.

    `way` is given a figure, a place and the enemy that it faces.
    `may_fight` is given a place, the enemy that it faces, and the unit's figures that are placed.
    """
    chances = sorted(
        (round(dist(base.spot, place.spot), 3), base, place, enemy)
        for base in bases
        for enemy in enemies
        if dist(base.at, enemy.at) <= limit + base.size + enemy.size
        for place in squared_up(base, enemy)
    )
    moves: dict[Base, Move] = {}
    barred: set[tuple[Base, Base]] = set()
    for _ in bases:
        placed = [*drill.standing, *(move.end for move in moves.values())]
        for _, base, place, enemy in chances:
            if base in moves or (base, place) in barred or not drill.joins(place, placed):
                continue
            waiting = [each for each in bases if each not in moves and each != base]
            if (
                is_clear(place, waiting)
                and in_contact(place, enemy)
                and may_fight(place, enemy, placed)
            ):
                if path := way(base, place, enemy):
                    moves[base] = Move(place, path)
                    break
                barred.add((base, place))
        else:
            break
    return moves
