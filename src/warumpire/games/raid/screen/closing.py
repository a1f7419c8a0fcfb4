"""Charges that square up by themselves, pushes, and flight."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from warumpire.board import formation
from warumpire.board.bases import Base, in_contact, is_near, middle, overlap, squared_up
from warumpire.board.crowd import Crowd
from warumpire.board.formation import Move
from warumpire.board.march import DETOUR, UnitMove
from warumpire.board.paths import Path
from warumpire.board.shapes import Box, bearing, crossing, stepped
from warumpire.board.terrain import Terrain
from warumpire.board.waypoints import LADDER, waypoints
from warumpire.games.raid.rules.formation import Shove
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.lengths import cm

NUDGE = 0.25
"""A figure that is pushed, or flees, is tried this many centimetres further each time."""
ASIDE = 8
"""How far a figure looks for a free spot."""


class Closing:
    """A group's free figures, on their way into contact with a target."""

    def __init__(
        self,
        survey: RaidSurvey,
        group: Group,
        target: RaidUnit,
        reach: float,
        others: Sequence[Base] | None = None,
    ) -> None:
        """`others` are where the rest of its unit will be, if not where they stand."""
        self._survey, self._unit, self._reach = survey, group.unit, reach
        self._free = survey.figures(survey.free_figures(group))
        self._enemies = list(survey.figures(target).values())
        self._drill = survey.drill(group.unit, self._free, closing=True)
        if others is not None:
            self._drill = replace(self._drill, standing=others)

    def moves(self, advance: bool) -> dict[str, Move]:
        """As many as can get into contact. The others keep up with them."""
        survey, unit, moves = self._survey, self._unit, self.fighters()
        rest = {id: base for id, base in self._free.items() if id not in moves}
        if not rest or not (moves or advance):
            return moves
        drill, bases = survey.drill(unit, self._free), list(rest.values())
        drill = replace(drill, standing=[*self._drill.standing, *(m.end for m in moves.values())])
        march = UnitMove(survey.mover(unit, self._reach + DETOUR), bases, self._reach, drill)
        nearest = min(self._enemies, key=lambda enemy: dist(enemy.at, middle(bases)))
        kept_up = march.closed_up() if moves else march.to(nearest.spot)
        return moves | dict(zip(rest, kept_up, strict=True))

    def fighters(self) -> dict[str, Move]:
        """The moves of just those who get into contact."""
        survey, unit, free, reach = self._survey, self._unit, self._free, self._reach
        if not free:
            return {}
        own_side = Crowd(tuple(survey.friends_of(unit)))
        guards = _at_ladders(survey, unit, self._enemies)
        mover = survey.mover(unit, reach + DETOUR, closing=True)
        climber = survey.mover(unit, reach + DETOUR, closing=True, past=guards) if guards else mover

        def way(base: Base, place: Base, enemy: Base) -> Path | None:
            passes = enemy in guards and base.z != enemy.z
            return (climber if passes else mover).route(base.spot, place.spot, reach)

        def may_fight(place: Base, enemy: Base, placed: Sequence[Base]) -> bool:
            opponents = sum(in_contact(enemy, other) for other in (*own_side.near(enemy), *placed))
            return (
                opponents < survey.rules.most_opponents
                and self._drill.fits(place)
                and not survey.is_walled_off(place, enemy)
            )

        bases = list(free.values())
        closed = formation.close_with(way, bases, self._enemies, reach, self._drill, may_fight)
        return {id: closed[base] for id, base in free.items() if base in closed}


def _at_ladders(survey: RaidSurvey, unit: RaidUnit, enemies: Sequence[Base]) -> list[Base]:
    """Those that stand where one of the unit would step off a ladder."""
    radius = survey.blank(unit).radius
    links = waypoints(survey.terrain.on_foot, radius).links.values()
    ends = [link.to for each in links for link in each if link.how == LADDER]
    return [
        enemy
        for enemy in enemies
        if any(z == enemy.z and dist((x, y), enemy.at) < enemy.radius + radius for x, y, z in ends)
    ]


def all_but(survey: RaidSurvey, unit: RaidUnit, id: str) -> Crowd:
    own = (stand.base for other, stand in unit.stands.items() if other != id)
    return Crowd((*survey.others(unit), *own))


class Shoved(NamedTuple):
    shove: Shove
    """What the push would meet, for the rule to decide by."""
    end: Base


def push(survey: RaidSurvey, pusher: Base, loser: RaidUnit, id: str) -> Shoved:
    """Straight away from the pusher, and past any friends."""
    base, rules, terrain = loser.stands[id].base, survey.rules, survey.terrain.on_foot
    heading, full = bearing(pusher.at, base.at), rules.push_distance.cm
    others, enemies = all_but(survey, loser, id), survey.enemies_of(loser)
    strangers = [enemy for enemy in enemies if not in_contact(base, enemy)]
    shove, last, gone = Shove(), base, 0.0
    while gone < full:
        further = min(gone + NUDGE, full)
        here = base.placed((*stepped(base.at, heading, further), base.z))
        if here.z not in (levels := terrain.levels_at(here.at)) and not terrain.wall_under(here):
            lower = [level for level in levels if level < here.z]
            if lower and (
                landed := landing(survey, loser, here.placed((*here.at, lower[-1])), others)
            ):
                height = cm(round(base.z - landed.z, 3))
                return Shoved(Shove(drop_after=cm(gone), height=height), landed)
        if enemies.is_under(here) or terrain.objection(here, survey.gait(loser).nimble):
            shove = Shove(blocked_after=cm(gone))
            break
        last, gone = here, further
        if engaged := squared(survey, loser, here, strangers, others):
            return Shoved(Shove(enemy_after=cm(gone)), engaged)
    if others.is_under(last):
        last = next(_free_spots(survey, loser, last, others), base)
        if engaged := squared(survey, loser, last, strangers, others):
            return Shoved(Shove(enemy_after=cm(gone)), engaged)
    return Shoved(shove, last)


def _free_spots(survey: RaidSurvey, unit: RaidUnit, base: Base, others: Crowd) -> Iterator[Base]:
    """The nearest first, on its own level and its own side of any wall."""
    terrain, nimble = survey.terrain.on_foot, survey.gait(unit).nimble
    for here in outwards(terrain, base, ASIDE):
        if here.z == base.z and not (others.is_under(here) or terrain.objection(here, nimble)):
            walls = (w for w in terrain.barriers_in(Box.about(base.spot, here)) if w.is_at(base.z))
            if all(crossing(base.at, here.at, wall.a, wall.b) is None for wall in walls):
                yield here


def squared(
    survey: RaidSurvey, unit: RaidUnit, base: Base, enemies: Iterable[Base], others: Crowd
) -> Base | None:
    """Where a figure beside an enemy is put in contact, if there is room and no wall between."""
    rules, nimble = survey.rules, survey.gait(unit).nimble
    near = [
        enemy
        for enemy in enemies
        if enemy.z == base.z and is_near(base, enemy, rules.push_engages_within.cm)
    ]
    places = [
        place
        for enemy in near
        if sum(in_contact(enemy, other) for other in others) < rules.most_opponents
        for place in squared_up(base, enemy)
        if dist(place.at, base.at) < base.size + enemy.radius
        and not others.is_under(place)
        and not survey.terrain.objection(place, nimble)
        and not survey.is_walled_off(place, enemy)
        and not survey.is_walled_off(place, base)
    ]
    return min(places, key=lambda place: dist(place.at, base.at), default=None)


def landing(
    survey: RaidSurvey, unit: RaidUnit, base: Base, others: Crowd, furthest: float = ASIDE
) -> Base | None:
    """The nearest free spot, no higher than the base is, squared up to any enemy beside it."""
    terrain, nimble = survey.terrain, survey.gait(unit).nimble
    for here in outwards(terrain, base, furthest):
        if not (others.is_under(here) or terrain.objection(here, nimble)):
            return squared(survey, unit, here, survey.enemies_of(unit), others) or here
    return None


def outwards(terrain: Terrain, base: Base, furthest: float) -> Iterator[Base]:
    """Spots ever further from a base, and no higher."""
    for ring in range(int(furthest * 2)):
        for n in range(turns := min(6 * ring, 24) or 1):
            at = stepped(base.at, 360 * n / turns, ring / 2)
            for level in [each for each in terrain.levels_at(at) if each <= base.z][-1:]:
                yield base.placed((*at, level))


def flight(survey: RaidSurvey, unit: RaidUnit, reach: float) -> tuple[dict[str, Move], bool]:
    """Each figure's move straight away from the nearest enemy, and whether the unit is lost."""
    bases, enemies = survey.figures(unit), list(survey.enemies_of(unit))
    terrain = survey.terrain.on_foot
    if not enemies:
        return {}, False
    own, enemy = min(
        ((b, e) for b in bases.values() for e in enemies), key=lambda p: dist(p[0].spot, p[1].spot)
    )
    heading, moves, off_table = bearing(enemy.at, own.at), dict[str, Move](), False
    title, nimble = unit.titled(survey.rules), survey.gait(unit).nimble
    friends, fires = survey.friends_of(unit), [piece for _, piece in survey.burning()]
    solid = enemies if title and title.slips_through else enemies + friends
    for id in sorted(bases, key=lambda id: -dist(bases[id].at, enemy.at)):
        base = last = bases[id]
        comrades = [
            moves[other].end if other in moves else b for other, b in bases.items() if other != id
        ]
        for n in range(1, int(reach / NUDGE) + 1):
            here = base.placed((*stepped(base.at, heading, n * NUDGE), base.z))
            off_table |= not terrain.is_on_table(here)
            into_fire = any(piece.holds(here.at) and not piece.holds(base.at) for piece in fires)
            wall = terrain.wall_under(here)
            low = wall is not None and wall.is_line and wall.height <= survey.gait(unit).low
            if (
                into_fire
                or any(overlap(here, other) for other in solid)
                or (terrain.objection(here, nimble) and not low)
            ):
                break
            if not low and not any(overlap(here, other) for other in (*comrades, *friends)):
                last = here
        moves[id] = Move.straight(base.spot, last)
    keep_off = survey.rules.keep_off.cm
    return moves, off_table or any(
        is_near(move.end, e, keep_off) for move in moves.values() for e in enemies
    )
