"""The terrain and the figures of a game on screen. Previews and rulings both ask here.

It keeps nothing but a way to the game's own records, and so is never out of date. Its caches are
keyed by `Terrain` and `Crowd`, each of which is one object for as long as it is unchanged. They
therefore outlast a step that is run again, and are shared by the copies of a search.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import dist, hypot, inf
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from warumpire.board.bases import Base, gap
from warumpire.board.crowd import Crowd, crowd_of
from warumpire.board.footing import Footing, Manner
from warumpire.board.formation import Move
from warumpire.board.paths import Mover, Path
from warumpire.board.scene import Model, Scene
from warumpire.board.scenery import Layout
from warumpire.board.shapes import Box, Point, Spot
from warumpire.board.sight import SightLine, has_cover, line_of_sight
from warumpire.board.terrain import Terrain, TerrainChanges, terrain_of
from warumpire.messages import Words

T = TypeVar("T")


@dataclass
class Stand:
    """A figure on screen."""

    base: Base
    trail: tuple[Spot, ...] = ()

    def follow(self, move: Move) -> None:
        if move.end.spot != self.base.spot:
            self.trail = tuple((round(x, 2), round(y, 2), z) for (x, y, z), _, _ in move.path)
        self.base = move.end


class Body(Protocol):
    """A game's record that has figures, such as a unit."""

    id: str
    side: str
    name: str
    stands: dict[str, Any]
    """A `Stand` for each figure, by its id."""


class Aim(NamedTuple):
    """One figure's clear line to another."""

    distance: float
    shooter: str
    target: str
    line: SightLine


class Battlefield(Generic[T]):
    """Its troops are bodies, each with a number of `figures`, unless a game's policies differ."""

    stand: type[Stand] = Stand

    def __init__(
        self,
        layout: Layout,
        bodies: Callable[[], Iterable[Body]],
        manner: Manner = Manner(),  # noqa: B008
    ) -> None:
        self.layout, self._bodies, self._manner = layout, bodies, manner

    # A game's policies

    def changes(self) -> TerrainChanges:
        """What play has done to the map."""
        return TerrainChanges(built=self.layout.breaches)

    def members(self, troops: T) -> Sequence[Body]:
        return [troops]  # type: ignore[list-item]

    def due(self, body: Any, /) -> dict[str, Base]:
        """The figures that the books give it, yet to be placed."""
        blank = Base(0, 0, size=2 * self.manner(body).gait.radius, round=True)
        return {f"{body.id}-{n}": blank for n in range(1, body.figures + 1)}

    def mark(self, body: Any, figure: str) -> str:
        """What is written on a figure's base."""
        return f"{body.name[:1]}{figure.rpartition('-')[2]}"

    def manner(self, troops: T) -> Manner:
        return self._manner

    def levels_at(self, point: Point) -> list[float]:
        """Those that a player may choose from."""
        return self.terrain.levels_at(point) or [0]

    def obstacles(self, troops: T, keep_off: float) -> Iterable[tuple[Base, float]]:
        """Each base that a move must go round, and by how much."""
        own = self.members(troops)
        side, ids = own[0].side, [body.id for body in own]
        return [
            (stand.base, keep_off * (body.side != side))
            for body in self._bodies()
            if body.id not in ids
            for stand in body.stands.values()
        ]

    def is_visible(self, base: Base, far: float) -> bool:
        """From that far, along a clear line."""
        return True

    # Who is where

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.layout, self.changes())

    def figures(self, troops: T) -> dict[str, Base]:
        return {id: s.base for body in self.members(troops) for id, s in body.stands.items()}

    def others(self, *troops: T) -> Crowd:
        """Everyone's bases but theirs."""
        ids = {body.id for each in troops for body in self.members(each)}
        return _crowd([body for body in self._bodies() if body.id not in ids])

    def enemies_of(self, troops: T) -> Crowd:
        side = self.members(troops)[0].side
        return _crowd([body for body in self._bodies() if body.side != side])

    def place(self, troops: T, moves: Mapping[str, Move]) -> None:
        """Moves figures, or sets them down."""
        *some, last = self.members(troops)
        for id, move in moves.items():
            holders = [each for each in some if id in each.stands or id in self.due(each)]
            stands = (holders[0] if holders else last).stands
            (stands.get(id) or stands.setdefault(id, self.stand(move.end))).follow(move)

    def remove(self, troops: T, ids: Container[str]) -> None:
        for body in self.members(troops):
            body.stands = {id: stand for id, stand in body.stands.items() if id not in ids}

    def gap(self, one: T, other: T) -> float:
        """Between the closest pair. Corners may make that another than the closest centres."""
        pairs = product(self.figures(one).values(), self.figures(other).values())
        centres = [(dist(a[:3], b[:3]), a, b) for a, b in pairs]
        nearest = min(centres, default=[inf])[0]
        gaps = (gap(a, b) for far, a, b in centres if far <= nearest + 0.22 * (a.size + b.size))
        return round(min(gaps, default=inf), 4)

    def is_within(self, one: T, other: T, reach: float) -> bool:
        """Whether their `gap` is no more than that, which their centres mostly tell."""
        pairs = product(self.figures(one).values(), self.figures(other).values())
        least = min([hypot(a[0] - b[0], a[1] - b[1]) - a[4] - b[4] for a, b in pairs], default=inf)
        return least <= reach and self.gap(one, other) <= reach

    # Standing and moving

    def footing(self, troops: T, keeps_off: Iterable[Base] | None = None) -> Footing:
        """They keep off every enemy, unless they are given whom."""
        manner = self.manner(troops)
        enemies = self.enemies_of(troops) if keeps_off is None else crowd_of(tuple(keeps_off))
        return Footing(self.terrain.closed_to(manner.barred), manner, self.others(troops), enemies)

    def fits(self, troops: T, base: Base) -> bool:
        return self.footing(troops).fits(base)

    def mover(
        self,
        troops: T,
        reach: float,
        closing: bool = False,
        past: Container[Base] = (),
        barred: frozenset[str] | None = None,
    ) -> Mover:
        """One that is closing to fight need not keep its distance. It ignores any in `past`."""
        manner = self.manner(troops)
        radius = manner.gait.radius
        discs = [
            (base[0], base[1], base[2], base[4] / 2 + radius + berth)
            for base, berth in self.obstacles(troops, 0 if closing else manner.keep_off.cm)
            if base not in past
        ]
        own = (stand.base.at for body in self.members(troops) for stand in body.stands.values())
        terrain = self.terrain.on_foot if barred is None else self.terrain.closed_to(barred)
        return Mover(terrain, manner.gait, discs, Box.around(own, reach))

    def route(self, troops: T, figure: str, goal: Spot, limit: float) -> Path | None:
        """For many routes, one `mover` is quicker."""
        return self.mover(troops, limit).route(self.figures(troops)[figure].spot, goal, limit)

    # Sight

    def aims(self, troops: T, target: T, reach: float = inf) -> Iterator[Aim]:
        """Every clear line that is within reach."""
        near = [
            (shooter, one, id, other)
            for (shooter, one), (id, other) in product(
                self.figures(troops).items(), self.figures(target).items()
            )
            if dist(one[:3], other[:3]) - 0.71 * (one.size + other.size) <= reach
        ]
        if not near:
            return
        terrain, bystanders = self.terrain, self.others(troops, target)
        for shooter, one, id, other in near:
            far = round(gap(one, other), 4)
            if (
                far <= reach
                and self.is_visible(other, far)
                and (line := line_of_sight(terrain, one, other, bystanders))
            ):
                yield Aim(far, shooter, id, line)

    def sees(self, troops: T, target: T, reach: float = inf) -> bool:
        return any(self.aims(troops, target, reach))

    def in_cover(self, troops: T, target: T, aims: Iterable[Aim] = ()) -> bool:
        """Half of the figures that are seen have cover from everyone who sees them."""
        terrain, ours, theirs = self.terrain, self.figures(troops), self.figures(target)
        seen: dict[str, bool] = {}
        for _, shooter, id, _ in aims or self.aims(troops, target):
            seen[id] = seen.get(id, True) and has_cover(terrain, ours[shooter], theirs[id])
        return 2 * sum(seen.values()) >= len(seen)

    # What there is to see

    def models(
        self, body: Body, emblem: str = "sword", tally: Words = "", **states: bool
    ) -> Iterator[Model]:
        """`states` are such as `used` and `active`."""
        marks = tuple(state for state, holds in states.items() if holds)
        for n, (id, stand) in enumerate(body.stands.items()):
            look = body.name, emblem, self.mark(body, id), marks, "" if n else tally
            yield Model(id, body.id, body.side, stand.base, *look, stand.trail, badge=body.name)

    def scene(self, scenario: str, **more: Any) -> Scene:
        """Given the text of its scenario. `more` are any of a scene's other parts."""
        gone, toggled, berths, built, _ = self.changes()
        if "models" not in more:
            more["models"] = tuple(model for body in self._bodies() for model in self.models(body))
        changed = tuple(sorted(gone)), tuple(sorted(toggled)), tuple(sorted(berths))
        return Scene(scenario, *changed, built=built, **more)


def _crowd(bodies: Iterable[Body]) -> Crowd:
    return crowd_of(tuple([stand.base for body in bodies for stand in body.stands.values()]))
