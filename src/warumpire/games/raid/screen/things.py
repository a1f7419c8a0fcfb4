"""On screen, what figures can Interact with: targets, kindling, doors and boats."""

from collections.abc import Iterator
from math import dist

from warumpire.board.bases import TOUCH, Base, overlap
from warumpire.board.formation import Move
from warumpire.board.scenery import Piece, meeting
from warumpire.board.shapes import Box
from warumpire.board.terrain import terrain_of
from warumpire.games.raid.ground import Thing
from warumpire.games.raid.kindling import kindling_of
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import Group
from warumpire.messages import _
from warumpire.missions.ground import figures_at


def things(survey: RaidSurvey, group: Group) -> dict[Thing, list[str]]:
    """Each thing that the group could Interact with, and which of its figures touch it."""
    return {thing: ids for thing, ids in _within_reach(survey, group) if ids}


def _within_reach(survey: RaidSurvey, group: Group) -> Iterator[tuple[Thing, list[str]]]:
    game, rules, bases = survey.game, survey.rules, survey.figures(group)
    to_do = game.objectives(rules).tasks(group.unit.side) if survey.mission.objectives else ()
    tasks = {task.target: task for task in to_do}
    reach = rules.arms_reach.cm + TOUCH
    box = Box.around(bases.values(), max([base.extent for base in bases.values()]) + reach)
    for piece in meeting(survey.terrain.pieces.values(), box):
        is_a_task, burns = piece.id in tasks, kindling_of(piece, game, rules)
        if is_a_task or burns:
            touching = [id for id, base in bases.items() if survey.touches(base, piece)]
            if touching and is_a_task:
                yield Thing.to_do(tasks[piece.id]), touching
            if touching and burns:
                yield Thing.to_burn(piece), touching
        if piece.berths:
            aboard = [id for id, base in bases.items() if not base.z and piece.holds(base.at)]
            if aboard and rowing(survey, piece) is not None:
                yield Thing.to_row(piece), aboard
        yield from () if is_a_task else _doors(survey, piece, bases)
    for id, token in game.tokens.items():
        if id in tasks:
            yield Thing.to_do(tasks[id]), figures_at(token, bases, rules.arms_reach.cm)


def _doors(
    survey: RaidSurvey, piece: Piece, bases: dict[str, Base]
) -> Iterator[tuple[Thing, list[str]]]:
    reach = survey.rules.arms_reach.cm
    for door, ends in piece.doors().items():
        at_it = [id for id, base in bases.items() if not base.z and base.reaches([ends], reach)]
        if not at_it:
            continue
        what = piece.name if door == piece.id else _("{building}'s door", building=piece.name)
        is_shut, sill = door in survey.terrain.shut, Base(*ends[0], size=dist(*ends))
        near = () if is_shut else survey.others().near(sill)
        if all(base.z or not base.shrunk().reaches([ends]) for base in near):
            yield Thing.door(door, what, is_shut), at_it


def next_berth(survey: RaidSurvey, boat: Piece) -> int:
    return (survey.game.berths.get(boat.id, 0) + 1) % (len(boat.berths) + 1)


def rowing(survey: RaidSurvey, boat: Piece) -> dict[str, Move] | None:
    """The move of everyone aboard, unless it would part a unit or its next berth has no room."""
    game = survey.game
    berths = game.berths | {boat.id: next_berth(survey, boat)}
    changes = survey.changes()._replace(berths=frozenset(berths.items()), built=())
    after = terrain_of(survey.layout, changes)
    (x, y), (to_x, to_y) = boat.middle, after.pieces[boat.id].middle
    everyone = {id: stand.base for unit in game.units.values() for id, stand in unit.stands.items()}
    ends = {
        id: base.placed((base.x + to_x - x, base.y + to_y - y, 0))
        for id, base in everyone.items()
        if not base.z and boat.holds(base.at)
    }
    if any(len({id in ends for id in unit.stands}) > 1 for unit in game.units.values()):
        return None
    ashore = [base for id, base in everyone.items() if id not in ends]
    if any(
        after.objection(end) or any(overlap(end, other) for other in ashore)
        for end in ends.values()
    ):
        return None
    return {id: Move.straight(everyone[id].spot, end) for id, end in ends.items()}
