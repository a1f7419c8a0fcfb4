"""DMZ's battlefield: how its troops stand, move and see, and what covers them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product, repeat
from math import dist, inf

from warumpire.board.bases import Base, are_within, middle, nearest_gap, round_gap
from warumpire.board.battlefield import Battlefield
from warumpire.board.footing import Manner
from warumpire.board.paths import Gait
from warumpire.board.scene import DrawnAttack
from warumpire.board.shapes import Point, off_centre, stepped
from warumpire.board.sight import HUGGING
from warumpire.board.terrain import Terrain, TerrainChanges
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import Troops, fieldworks
from warumpire.games.dmz.screen.country import (
    FOOT,
    MAN,
    OPEN,
    TRACKED,
    VEHICLE,
    WHEELED,
    Bases,
    Country,
    Sightline,
    country_of,
    man_at,
)
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState, JumpOff
from warumpire.games.dmz.troops import TABLE, DmzUnit, Element, Leader, Team, Vehicle
from warumpire.lengths import INCH, Length, measured
from warumpire.scenario.survey import HEADINGS, edges_of

FRONT = 45
"""Degrees to either side."""


def pieces_of(troops: Troops | Element) -> list[Element]:
    return [troops] if isinstance(troops, Element) else [*troops.teams, *troops.leaders]


def bodies_of(troops: Troops | Element) -> Sequence[Element]:
    """What is seen and shot at. A leader counts only when he is on his own."""
    return [troops] if isinstance(troops, Element) else troops.teams or troops.leaders


def bases_of(pieces: Iterable[Element]) -> Bases:
    return tuple([stand.base for piece in pieces for stand in piece.stands.values()])


def bases(troops: Troops | Element) -> Bases:
    pieces = [troops] if isinstance(troops, Element) else [*troops.teams, *troops.leaders]
    return tuple([stand.base for piece in pieces for stand in piece.stands.values()])


def attack(sort: str, by: Troops, on: Troops) -> DrawnAttack | None:
    return DrawnAttack.between(sort, bases(by), bases(on))


def apart(a: Point, b: Point) -> float:
    """Rounded as `inches` is, so that a limit that is met exactly is not passed."""
    return round(dist(a, b), 4)


def inches(centimetres: float, *limits: Length) -> Length:
    """As a tape would show it, which never contradicts a limit."""
    return measured(centimetres, INCH, *limits)


def gait_of(base: Base) -> Gait:
    """The ground costs nothing extra, since it tells on the dice."""
    return Gait(base.radius, difficult=1, low=100)


def kind_of(troops: Troops | Element, rules: DmzRules) -> str:
    if not isinstance(troops, Vehicle):
        return FOOT
    return WHEELED if rules.vehicles[troops.model].kind == "soft-skin" else TRACKED


def arc_of(target: Base, attacker: Point) -> str:
    angle = off_centre(target.at, target.facing, attacker)
    return "front" if angle <= FRONT else "rear" if angle >= 180 - FRONT else "side"


def initials(piece: Element) -> str:
    """What is written on its bases."""
    *_, sort, number = piece.id.removesuffix("-leader").split("-")
    if isinstance(piece, Leader) and piece.support:
        return piece.support[0].upper() + number * (number != "1")
    if isinstance(piece, Leader):
        return f"{'L' if piece.squad else 'S'}{number}"
    if sort == "squad":
        return number.upper()
    name = sort[:4].upper() if isinstance(piece, Vehicle) else sort[:2].capitalize()
    return f"T{number}" if sort == "team" else name + f"·{number}" * (number != "1")


def figures_due(piece: Element) -> dict[str, Base]:
    """The figures that the books give it, yet to be placed."""
    if not isinstance(piece, Team):
        return {f"{piece.id}-1": VEHICLE if isinstance(piece, Vehicle) else MAN}
    return _men(piece.id, piece.men, *piece.specialists.items())


@lru_cache(1024)
def _men(team: str, number: int, *specialists: tuple[str, bool]) -> dict[str, Base]:
    men = [*range(1, number + 1), *(id for id, is_here in specialists if is_here)]
    return {f"{team}-{man}": MAN for man in men}


class DmzSurvey(Battlefield[Troops | Element]):
    """It reads the terrain once, so one that is made before a change to that is out of date."""

    def __init__(self, game: DmzState, rules: DmzRules) -> None:
        super().__init__(game.layout, game.pieces)
        self.game, self.rules = game, rules

    def changes(self) -> TerrainChanges:
        return TerrainChanges(
            toggled=frozenset(self.game.toggled),
            built=fieldworks(self.game, self.rules),
            barred=frozenset(self.game.burning),
        )

    @cached_property
    def country(self) -> Country:
        return country_of(super().terrain, self.rules.reader.book)

    @property
    def terrain(self) -> Terrain:
        return self.country.terrain

    members, due = staticmethod(pieces_of), staticmethod(figures_due)

    def mark(self, body: Element, figure: str) -> str:
        man = figure.rpartition("-")[2]
        usual = f"{initials(body)}.{man}" if isinstance(body, Team) else initials(body)
        return next(
            (each.initial for each in hooks.SPECIALISTS(self.rules) if each.id == man), usual
        )

    # The table

    @cached_property
    def _edges(self) -> dict[str, str]:
        return edges_of(self.game.mission)

    def heading(self, side: str) -> float:
        """From its own edge towards the enemy's."""
        return HEADINGS[self._edges[side]]

    def from_edge(self, side: str, point: Point) -> float:
        layout, (x, y), edge = self.layout, point, self._edges[side]
        if edge in {"north", "south"}:
            return round(y if edge == "north" else layout.depth - y, 4)
        return round(x if edge == "west" else layout.width - x, 4)

    def on_edge(self, side: str, point: Point, inset: float) -> Point:
        return stepped(point, self.heading(side), inset - self.from_edge(side, point))

    def clamped(self, point: Point, inset: float) -> Point:
        """The nearest point that is this far in from every edge."""
        west, north, east, south = self.layout.box(inset)
        return min(max(point[0], west), east), min(max(point[1], north), south)

    def is_by_an_edge(self, base: Base) -> bool:
        (x, y), reach = self.layout.centre, 2 * HUGGING + base.radius
        return min(x - abs(base.x - x), y - abs(base.y - y)) <= reach

    # Who is where

    def infantry(self, side: str) -> Bases:
        return bases_of((*self.game.teams_of(side, TABLE), *self.game.leaders_of(side, TABLE)))

    def troops(self, side: str) -> Bases:
        return self.infantry(side) + bases_of(self.game.vehicles_of(side, TABLE))

    def gap(self, one: Troops | Element, other: Troops | Element) -> float:
        return nearest_gap(bases(one), bases(other))

    def usable(self, side: str) -> list[JumpOff]:
        enemies, nearby = self.troops(self.game.enemy(side)), self.rules.nearby.cm
        free = (site for site in self.game.sides[side].sites if not site.held)
        return [site for site in free if not are_within((site.base,), enemies, nearby)]

    # Sight

    @cached_property
    def sight_limit(self) -> Length | None:
        rules, game = self.rules, self.game
        limits = [rules.poor_sight] * game.poor_sight + [rules.night_sight] * game.mission.night
        return min(limits, default=None)

    def sightline(self, ours: Bases, theirs: Bases) -> Sightline | None:
        game, limit = self.game, self.sight_limit.cm if self.sight_limit else inf
        if not (game.barrages or game.smoke):
            return self.country.sightline(ours, theirs, limit, ())
        sites = [barrage.site for barrage in game.barrages.values()]
        sites += [cloud.site for cloud in game.smoke if cloud.thick]
        return self.country.sightline(ours, theirs, limit, tuple(filter(None, sites)))

    def is_hazy(self, a: Point, b: Point) -> bool:
        """Whether a line touches a grenade's smoke."""
        sites = (cloud.site for cloud in self.game.smoke if not cloud.thick)
        return any(site and not site.to_segment(a, b) for site in sites)

    def sightlines(
        self, viewers: Iterable[Element], target: Troops | Element
    ) -> dict[tuple[str, str], Sightline]:
        """By the ids of the two."""
        return {
            (one.id, other): line
            for one in viewers
            for other, line in self.sightlines_from(bases(one), target).items()
        }

    def sightlines_from(self, men: Bases, target: Troops | Element) -> dict[str, Sightline]:
        lines = ((piece.id, self.sightline(men, bases(piece))) for piece in bodies_of(target))
        return {id: line for id, line in lines if line}

    def sees(self, troops: Troops | Element, target: Troops | Element, reach: float = inf) -> bool:
        pairs = product(map(bases, pieces_of(troops)), map(bases, bodies_of(target)))
        lines = (self.sightline(*pair) for pair in pairs if are_within(*pair, reach))
        return any(line and line.distance <= reach for line in lines)

    def sees_point(self, viewers: Iterable[Element], point: Point) -> bool:
        there = (man_at(point),)
        return any(self.sightline(bases(piece), there) for piece in viewers)

    def cover(self, target: Troops | Element, viewer: Point | None) -> str:
        """That of most of its men, or with no viewer, what they have from above."""
        country, dug_in = self.country, {s.holder for s in self.game.supports.values()}
        hard = country.covers.index("hard")
        levels = sorted(
            hard
            if piece.id in dug_in
            else country.shelter(base, viewer)
            if viewer
            else country.overhead(base)
            for piece in bodies_of(target)
            for base in bases(piece)
        )
        return country.covers[levels[len(levels) // 2] if levels else OPEN]

    def met_by(self, attackers: Bases, target: DmzUnit) -> list[DmzUnit]:
        """The enemy units that are close enough to fight, with their target first."""
        enemies = sorted(self.game.infantry(target.side), key=lambda each: each.id != target.id)
        return [each for each in enemies if self.can_fight(attackers, bases(each))]

    def can_fight(self, ours: Bases, theirs: Bases) -> bool:
        """Whether any two are close enough, with no high wall between them."""
        reach = self.rules.nearby.cm
        return are_within(ours, theirs, reach) and any(
            round_gap(a, b) <= reach and not self.country.is_walled_off(a.at, b.at)
            for a in ours
            for b in theirs
        )

    def defences(self, target: Troops, attackers: Sequence[Base]) -> tuple[str, str]:
        """Its cover, and the arc that they are in."""
        at, theirs = middle(attackers), bases(target)
        arc = arc_of(Base(*middle(theirs), facing=theirs[0].facing), at)
        return self.cover(target, at), "flank" if arc == "side" else arc

    # Standing and moving

    def kind_of(self, troops: Troops | Element) -> str:
        return kind_of(troops, self.rules)

    def manner(self, troops: Troops | Element) -> Manner:
        return Manner(
            cohesion=self.rules.nearby,
            keep_off=self.rules.nearby,
            gait=gait_of(VEHICLE if isinstance(troops, Vehicle) else MAN),
            barred=self.country.barred(self.kind_of(troops), crosses=True),
            keeps_shape=True,
            rule="dmz.terms",
            slack=0.00005,
        )

    def obstacles(self, troops: Troops | Element, keep_off: float) -> Iterable[tuple[Base, float]]:
        """It goes through friendly infantry."""
        hulls = bases_of(each for each in self.game.vehicles.values() if each is not troops)
        men, berth = self.infantry(self.game.enemy(troops.side)), keep_off and keep_off + 0.05
        return [*zip(hulls, repeat(0)), *zip(men, repeat(berth))]
