"""Where on the table a decision was made, and where its answers lead."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warumpire.board.scene import Scene
from warumpire.board.shapes import Point, centre
from warumpire.engine.asking.plans import FIGURES, TO
from warumpire.engine.bots.tactics import Idea
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.coach.wording import option_in
from warumpire.engine.sequence.placing import MOVES


class Pointers(NamedTuple):
    """Any of them may be nowhere on the table."""

    actor: Point | None = None
    played: Point | None = None
    better: Point | None = None


def pointers(scene: Scene | None, choice: PlayersChoice, played: Idea, better: Idea) -> Pointers:
    if scene is None:
        return Pointers()
    actor = _place_of(scene, choice.question.key.partition("/")[0])
    return Pointers(actor, _aim(scene, choice, played), _aim(scene, choice, better))


def _place_of(scene: Scene, id: str) -> Point | None:
    places = [
        each.base.at for each in scene.models if id and id in {each.id, each.unit, each.group}
    ]
    places += [each.at[:2] for each in scene.tokens if each.id == id]
    return centre(places) if places else None


def _aim(scene: Scene, choice: PlayersChoice, idea: Idea) -> Point | None:
    answer = choice.for_the_player(idea.decision.answer)
    if (option := option_in(choice.question, answer)) is None:
        moves = choice.question.read(answer).facts[MOVES]
        return centre([move.end.at for move in moves]) if moves else None
    on = _place_of(scene, option.on) or _place_of(scene, option.actor)
    return on or next(filter(None, map(_destination, idea.then[:1])), None)


def _destination(answer: Any) -> Point | None:
    if not isinstance(answer, Mapping):
        return None
    places = [answer[TO]] if TO in answer else answer.get(FIGURES, ())
    return centre([(x, y) for x, y, *_ in places]) if places else None
