"""On screen, what figures can Interact with: targets, kindling, doors and boats."""

from collections.abc import Iterator

from warumpire.board.bases import TOUCH, Base, overlap
from warumpire.board.formation import Move
from warumpire.board.scenery import Piece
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
    box = Box.around((base.at for base in bases.values()), 6)
    tasks = {task.target: task for task in game.objectives(rules).tasks(group.unit.side)}
    reach = rules.arms_reach.cm + TOUCH
    each_box = [Box.about(base, base, base.extent + reach) for base in bases.values()]
    for piece in survey.terrain.pieces.values():
        if not (piece.box.meets(box) and any(map(piece.box.meets, each_box))):
            continue
        uses = [Thing.to_do(tasks[piece.id])] if piece.id in tasks else []
        uses += [Thing.to_burn(piece)] if kindling_of(piece, game, rules) else []
        touching = [id for id, base in bases.items() if uses and survey.touches(base, piece)]
        yield from ((thing, touching) for thing in uses)
        aboard = [id for id, b in bases.items() if piece.berths and not b.z and piece.holds(b.at)]
        if aboard and rowing(survey, piece) is not None:
            yield Thing.to_row(piece), aboard
        yield from _doors(survey, piece, bases) if piece.id not in tasks else ()
    for id, token in game.tokens.items():
        if id in tasks:
            yield Thing.to_do(tasks[id]), figures_at(token, bases, rules.arms_reach.cm)


def _doors(
    survey: RaidSurvey, piece: Piece, bases: dict[str, Base]
) -> Iterator[tuple[Thing, list[str]]]:
    reach = survey.rules.arms_reach.cm
    for door, ends in piece.doors().items():
        at_it = [id for id, base in bases.items() if not base.z and base.reaches([ends], reach)]
        what = piece.name if door == piece.id else _("{building}'s door", building=piece.name)
        is_shut = door in survey.terrain.shut
        if at_it and (is_shut or all(b.z or b.shrunk().to_segment(*ends) for b in survey.others())):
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
