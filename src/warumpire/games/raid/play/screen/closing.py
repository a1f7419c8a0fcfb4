"""Charges that square up by themselves, pushes, and flight."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from warumpire.board import formation
from warumpire.board.bases import Base, in_contact, is_near, overlap, squared_up
from warumpire.board.formation import DETOUR, Move
from warumpire.board.paths import Step
from warumpire.board.shapes import bearing, centre, stepped
from warumpire.games.raid.formation import Shove
from warumpire.games.raid.play.screen.survey import Survey
from warumpire.games.raid.play.state import Group, Unit
from warumpire.lengths import cm

NUDGE = 0.25
"""A figure that is pushed, or flees, is tried this many centimetres further each time."""


def charge(
    survey: Survey, group: Group, target: Unit, reach: float, advance: bool
) -> dict[str, Move]:
    """As many of its free figures as can get into contact. The others keep up with them."""
    unit, free = group.unit, survey.bases(survey.free_figures(group))
    if not free:
        return {}
    enemies, mover = (
        survey.bases(target.whole).values(),
        survey.mover(unit, reach + DETOUR, closing=True),
    )
    drill, own_side = survey.drill(unit, free, closing=True), _friends(survey, unit)

    def may_fight(place: Base, enemy: Base, placed: Sequence[Base]) -> bool:
        opponents = sum(in_contact(enemy, other) for other in (*own_side, *placed))
        return (
            opponents < survey.rules.most_opponents
            and drill.fits(place)
            and not _is_walled_off(survey, place, enemy)
        )

    closed = formation.close_with(
        mover, list(free.values()), list(enemies), reach, drill, may_fight
    )
    moves = {id: closed[base] for id, base in free.items() if base in closed}
    rest = {id: base for id, base in free.items() if id not in moves}
    if not rest or not (moves or advance):
        return moves
    wary, drill = survey.mover(unit, reach + DETOUR), survey.drill(unit, free)
    drill = replace(drill, standing=[*drill.standing, *(move.end for move in moves.values())])
    bases = list(rest.values())
    if moves:
        kept_up = formation.close_up(wary, bases, reach, drill)
    else:
        nearest = min(enemies, key=lambda enemy: dist(enemy.at, centre([b.at for b in bases])))
        kept_up = formation.march(wary, bases, nearest.spot, reach, drill)
    return moves | dict(zip(rest, kept_up, strict=True))


def _friends(survey: Survey, unit: Unit) -> list[Base]:
    return [
        s.base
        for other in survey.game.living(unit.side)
        if other is not unit
        for s in other.stands.values()
    ]


def _is_walled_off(survey: Survey, one: Base, other: Base) -> bool:
    between_them = one.placed((*centre([one.at, other.at]), one.z))._replace(size=0.5)
    return survey.terrain.wall_under(between_them) is not None


class Shoved(NamedTuple):
    shove: Shove
    """What the push would meet, for the rule to decide by."""
    end: Base


def push(survey: Survey, pusher: Base, loser: Unit, id: str) -> Shoved:
    """Straight away from the pusher."""
    base, rules, terrain = loser.stands[id].base, survey.rules, survey.terrain
    heading, full = bearing(pusher.at, base.at), rules.push_distance.cm
    others = [
        each
        for each in (*survey.others(loser), *(s.base for s in loser.stands.values()))
        if each != base
    ]
    reach = rules.push_engages_within.cm
    strangers = [e for e in survey.enemies_of(loser) if e != pusher and not is_near(base, e, reach)]
    last, gone = base, 0.0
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
        if any(overlap(here, other) for other in others) or terrain.objection(
            here, survey.gait(loser).nimble
        ):
            return Shoved(Shove(blocked_after=cm(gone)), last)
        last, gone = here, further
        if any(is_near(here, enemy, reach) for enemy in strangers):
            return Shoved(
                Shove(enemy_after=cm(gone)), squared(survey, loser, here, strangers, others)
            )
    return Shoved(Shove(), last)


def squared(
    survey: Survey, unit: Unit, base: Base, enemies: Sequence[Base], others: Sequence[Base]
) -> Base:
    """A figure that has come to rest beside an enemy is put in contact, if there is room."""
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
        and not any(overlap(place, other) for other in others)
        and not survey.terrain.objection(place, nimble)
        and not _is_walled_off(survey, place, enemy)
        and not _is_walled_off(survey, place, base)
    ]
    return min(places, key=lambda place: dist(place.at, base.at), default=base)


def landing(
    survey: Survey, unit: Unit, base: Base, others: Sequence[Base], furthest: float = 8
) -> Base | None:
    """The nearest free spot, no higher than the base is, squared up to any enemy beside it."""
    terrain, nimble = survey.terrain, survey.gait(unit).nimble
    for ring in range(int(furthest * 2)):
        for n in range(turns := min(6 * ring, 24) or 1):
            at = stepped(base.at, 360 * n / turns, ring / 2)
            for level in [each for each in terrain.levels_at(at) if each <= base.z][-1:]:
                here = base.placed((*at, level))
                if not any(overlap(here, other) for other in others) and not terrain.objection(
                    here, nimble
                ):
                    return squared(survey, unit, here, survey.enemies_of(unit), others)
    return None


def flight(survey: Survey, unit: Unit, reach: float) -> tuple[dict[str, Move], bool]:
    """Each figure's move straight away from the nearest enemy, and whether the unit is lost."""
    bases, enemies, terrain = survey.bases(unit.whole), survey.enemies_of(unit), survey.terrain
    if not enemies:
        return {}, False
    own, enemy = min(
        ((b, e) for b in bases.values() for e in enemies), key=lambda p: dist(p[0].spot, p[1].spot)
    )
    heading, moves, off_table = bearing(enemy.at, own.at), dict[str, Move](), False
    title, nimble = unit.titled(survey.rules), survey.gait(unit).nimble
    friends, fires = _friends(survey, unit), [piece for _, piece in survey.burning()]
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
        moves[id] = Move(last, (Step(base.spot, 0), Step(last.spot, dist(base.at, last.at))))
    keep_off = survey.rules.keep_off.cm
    return moves, off_table or any(
        is_near(move.end, e, keep_off) for move in moves.values() for e in enemies
    )
