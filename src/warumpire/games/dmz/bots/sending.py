"""Telling troops where to go."""

from math import dist

from warumpire.board.bases import middle
from warumpire.board.shapes import Point
from warumpire.engine.sequence.placing import MOVES, STAY, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.screen.country import Bases, Country

NEAR_ENOUGH = 5
"""In centimetres."""


def to(point: Point) -> dict[str, list[float]]:
    return {"to": [round(point[0], 2), round(point[1], 2)]}


def starting_point(country: Country, men: Bases) -> Point:
    """Their middle, unless they stand round a corner and that is behind its wall."""
    here = middle(men)
    nearest = min((man.at for man in men), key=lambda at: dist(at, here))
    return nearest if country.is_walled_off(here, nearest) else here


def with_its_middle_there(question: Placement, decision: Decision) -> Decision:
    """Where a unit must go in file its first man stops at the point, so it is sent further."""
    if decision.answer == STAY.id or not question.accepts(decision.answer):
        return decision

    def end(answer: object) -> Point:
        return middle([move.end for move in question.read(answer).facts[MOVES]])

    (x, y), reached = decision.answer["to"], end(decision.answer)
    if dist(reached, (x, y)) <= NEAR_ENOUGH:
        return decision
    further = to((2 * x - reached[0], 2 * y - reached[1]))
    is_better = question.accepts(further) and dist(end(further), (x, y)) < dist(reached, (x, y))
    return decision._replace(answer=further) if is_better else decision


def is_in_one_piece(country: Country, question: Placement, answer: object) -> bool:
    """A unit that was set down on both sides of a high wall could never move."""
    if not question.accepts(answer):
        return False
    first, *rest = (move.end.at for move in question.read(answer).facts[MOVES])
    return not any(country.is_walled_off(first, at) for at in rest)
