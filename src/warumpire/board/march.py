"""A unit's move as a whole: a place and a path for each figure, from one tap."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, product, starmap
from math import dist
from typing import NamedTuple

from warumpire.board.bases import Base, is_clear, middle
from warumpire.board.formation import ELBOW_ROOM, Drill, Move, around, ranks
from warumpire.board.paths import Mover, Path, PathPoint
from warumpire.board.shapes import Spot, bearing, between, stepped

SQUEEZE = 0.05
"""The room between figures that are packed onto a small floor."""
DETOUR = 12
"""How much further than its move a unit looks for a way round."""


class UnitMove(NamedTuple):
    mover: Mover
    bases: Sequence[Base]
    limit: float
    drill: Drill

    def to(self, target: Spot) -> list[Move]:
        """The unit goes as near to the target as it can in cohesion, and failing that closes up."""
        if found := self._in_step(target):
            return found
        leader = min(self.bases, key=lambda base: dist(base.spot, target))
        guide = self._guide(leader, target)
        for share in (1, 0.75, 0.5, 0.25):
            if found := self._formed(leader, guide, min(self.limit, guide[-1].cost) * share):
                return found
        return self._rear_closed_up(leader) if self.drill.holds(self.bases) else self.closed_up()

    def _rear_closed_up(self, leader: Base) -> list[Move]:
        """A unit that is strung out over more than a move must draw in before it can go on."""
        moves, drill = {base: Move.none(base) for base in self.bases}, self.drill
        rear = (base for base in self.bases if dist(base.at, leader.at) > self.limit)
        for base in sorted(rear, key=lambda base: -dist(base.at, leader.at)):
            others = [move.end for each, move in moves.items() if each != base]
            ends = (e for e in self._stops(base, leader) if is_clear(e, [*drill.standing, *others]))
            linked = (end for end in ends if drill.holds([*others, end]))
            moves[base] = self._first(base, linked, drill.fits) or moves[base]
        return list(moves.values())

    def _stops(self, base: Base, friend: Base) -> Iterator[Base]:
        """Places on the way to him, from the furthest."""
        guide = self._guide(base, friend.spot)
        spots = (self.mover.as_far_as(guide, self.limit * n / 8) for n in range(8, 0, -1))
        return map(base.placed, spots)

    def _in_step(self, target: Spot) -> list[Move] | None:
        """In the open, every figure makes the same move."""
        here, drill = middle(self.bases), self.drill
        heading, far = bearing(here, target[:2]), min(dist(here, target[:2]), self.limit)
        legs = [(base, (*stepped(base.at, heading, far), target[2])) for base in self.bases]
        if any(b.z != to[2] or self.mover.leg(b.spot, to) > far + 0.001 for b, to in legs):
            return None
        for facing in (heading, None):
            ends = [base.placed(to, facing) for base, to in legs]
            clear = all(is_clear(end, [*drill.standing, *ends[:n]]) for n, end in enumerate(ends))
            if clear and all(map(drill.fits, ends)) and drill.holds(ends):
                return [
                    Move(end, (PathPoint(base.spot, 0), PathPoint(end.spot, far)))
                    for base, end in zip(self.bases, ends, strict=True)
                ]
        return None

    def _guide(self, base: Base, target: Spot) -> Path:
        """A way to the target or beside it, or else to the nearest spot to it that is in reach."""
        mover, limit, drill, to = self.mover, self.limit, self.drill, target[:2]
        aim = between(base.at, to, min((limit + DETOUR / 2) / (dist(base.at, to) or 1), 1))
        level = min(mover.terrain.levels_at(aim) or [0], key=lambda each: abs(each - target[2]))
        beside = around(base, (*aim, level), bearing(base.at, aim), drill)
        goal = next(filter(drill.fits, beside), None)
        if goal and (path := mover.route(base.spot, goal.spot, limit + DETOUR)):
            return path
        end = mover.towards(base.spot, to, limit)
        compass = (
            base.placed((*stepped(base.at, turn, limit * share), base.z), turn)
            for share, turn in product((0.95, 0.75, 0.5), range(0, 360, 20))
        )
        nearer = (each for each in compass if dist(each.at, to) < dist(end[:2], to) - ELBOW_ROOM)
        if found := self._first(base, sorted(nearer, key=lambda e: dist(e.at, to)), drill.fits):
            return found.path
        return PathPoint(base.spot, 0), PathPoint(end, mover.leg(base.spot, end))

    def _packings(self, base: Base, anchor: Spot) -> Iterator[Sequence[Base]]:
        """Tight ranks on a floor aloft, square to its sides, on its middle or astride it."""
        platforms = self.mover.terrain.platforms
        floors = (p for p in platforms if anchor[2] in p.floors and p.holds(anchor[:2]))
        if len(self.bases) < 2 or not (floor := next(floors, None)):
            return
        pitch, facing = base.size + SQUEEZE, bearing(*floor.outline[:2])
        right, ahead = base.placed((*floor.middle, 0), facing).local(anchor[:2])
        for shift in (0, 0.5):
            rank, file = (round(far / pitch - shift) + shift for far in (ahead, right))
            points = (
                stepped(floor.middle, facing, (rank + a) * pitch, (file + r) * pitch)
                for a, r in ranks(2)
            )
            places = (base.placed((*point, anchor[2]), facing) for point in points)
            yield sorted(filter(self.drill.fits, places), key=lambda p: dist(p.spot, anchor))

    def _formed(self, leader: Base, guide: Path, reach: float) -> list[Move] | None:
        """The leader goes that far along the guide.

        They keep their usual ranks, unless packing them gets more figures onto his floor.
        """
        backs, best, most = range(1, int(reach) + 2), None, -1
        trail = cache(lambda back: self.mover.as_far_as(guide, max(reach - back, 0)))
        anchor = trail(0)
        for packed in chain([()], self._packings(leader, anchor)):
            found = self._follow(leader, trail, backs, packed)
            if found and (up := sum(move.end.z == anchor[2] for move in found)) > most:
                best, most = found, up
            if most == len(self.bases):
                break
        return best

    def _follow(
        self, leader: Base, trail: Callable[[int], Spot], backs: range, packed: Sequence[Base]
    ) -> list[Move] | None:
        """The others form on him, or file behind. Any `packed` places are taken first.

        `trail` gives the spot that is so many centimetres back along his way.
        """
        drill, anchor, behind = self.drill, trail(0), trail(1)[:2]
        at = anchor[:2]
        facing = bearing(behind, at) if behind != at else leader.facing

        def places(base: Base) -> Iterator[Base]:
            yield from (base.placed(each.spot, each.facing) for each in packed)
            abreast = (base.x + anchor[0] - leader.x, base.y + anchor[1] - leader.y, base.z)
            yield from around(base, abreast, facing, drill, 1) if drill.keeps_shape else ()
            yield from (base.placed(anchor, turn) for turn in (facing, base.facing, 0))
            just_short = map(trail, backs[:2]) if base == leader else ()
            yield from starmap(base.placed, product(just_short, (facing, base.facing)))
            yield from around(base, anchor, facing, drill)
            yield base.placed(abreast)
            yield from (base.placed(trail(back), turn) for back in backs for turn in (facing, 0))
            end = self.mover.towards(base.spot, at, self.limit)
            for tenths in range(10, -1, -1):
                yield base.placed((*between(base.at, end[:2], tenths / 10), base.z))

        moves: dict[Base, Move] = {}
        for base in sorted(self.bases, key=lambda base: (base != leader, dist(base.spot, anchor))):
            placed = [*drill.standing, *(move.end for move in moves.values())]
            move = self._first(base, places(base), partial(drill.allows, placed=placed))
            if move is None:
                return None
            moves[base] = move
        return [moves[base] for base in self.bases]

    def _first(
        self, base: Base, ends: Iterable[Base], will_do: Callable[[Base], bool]
    ) -> Move | None:
        for end in ends:
            is_worth_trying = dist(base.at, end.at) <= self.limit + 0.01 and will_do(end)
            if is_worth_trying and (path := self.mover.route(base.spot, end.spot, self.limit)):
                return Move(end, path)
        return None

    def closed_up(self) -> list[Move]:
        """Each figure that is out of cohesion gets as near as it can to the others."""
        moves, core = {base: Move.none(base) for base in self.bases}, list(self.drill.standing)
        heart = middle(core or self.bases)
        for base in sorted(self.bases, key=lambda base: dist(base.at, heart)):
            if not self.drill.joins(base, core):
                others = [*self.drill.standing, *(m.end for b, m in moves.items() if b != base)]
                moves[base] = self._rejoin(base, core, others)
            core.append(moves[base].end)
        return list(moves.values())

    def _rejoin(self, base: Base, core: Sequence[Base], others: Sequence[Base]) -> Move:
        def free(end: Base) -> bool:
            return is_clear(end, others) and self.drill.fits(end)

        friend = min(core, key=lambda each: dist(each.at, base.at))
        beside = around(base, friend.spot, friend.facing, self.drill, 1)
        if found := self._first(base, sorted(beside, key=lambda e: dist(e.at, base.at)), free):
            return found
        return self._first(base, self._stops(base, friend), free) or Move.none(base)
