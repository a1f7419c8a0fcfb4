"""All that the solo opponent can learn of a table, and do on it.

A player stands at a real one. On screen the geometry takes his place, so that the same mind can be
measured against the bots.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple, Protocol

from warumpire.engine.asking.questions import OK, Answer, Option, Question, pick
from warumpire.engine.state import Nearest
from warumpire.engine.umpire.play import Play
from warumpire.errors import UmpireError
from warumpire.messages import Words, _

LOOK, COMMAND = "look", "command"
"""The kinds of its questions, and of its orders."""
ENEMY, PLACE = "enemy", "place"
IMPOSSIBLE = Option("impossible", _("That is not possible"), aside=True)


class Look(NamedTuple):
    """A question that takes one tap: which of these is nearest, and how near?"""

    who: str
    what: str
    """Such as `ENEMY` or `PLACE`."""
    prompt: Words
    detail: Words
    among: Mapping[str, Words]
    bands: Mapping[float, Words]
    """By the centimetres up to which each goes, from the shortest."""
    nothing: Words


class SoloTable(Protocol):
    def nearest(self, look: Look) -> Nearest: ...

    def obeys(self, order: Words, detail: Words = "", *, may_refuse: bool = True) -> bool:
        """Whether it can be done."""

    def settle(self, question: Question) -> Answer:
        """A question of the game's own that takes a tape, dice in the hand or moving figures."""


class PlayersTable:
    def __init__(self, play: Play, player: str) -> None:
        self._play, self._player = play, player

    def nearest(self, look: Look) -> Nearest:
        limits = {str(n): limit for n, limit in enumerate(look.bands, 1)}
        fields = [pick("which", "", look.among)]
        if len(limits) > 1:
            fields.append(pick("band", "", {n: look.bands[far] for n, far in limits.items()}))
        question = Question(
            self._player,
            f"{look.who}/{look.what}",
            look.prompt,
            [OK, Option("none", look.nothing, bare=True)],
            fields,
            LOOK,
            detail=look.detail,
            quick=[field.name for field in fields],
        )
        option, facts = self._play.put(question)
        if option != OK.id:
            return Nearest("", 0)
        return Nearest(facts["which"], limits[facts.get("band", "1")])

    def obeys(self, order: Words, detail: Words = "", *, may_refuse: bool = True) -> bool:
        options = [Option(OK.id, _("OK"), bare=True), *[IMPOSSIBLE] * may_refuse]
        question = Question(self._player, COMMAND, order, options, kind=COMMAND, detail=detail)
        return self._play.put(question).option == OK.id

    def settle(self, question: Question) -> Answer:
        prompt = question.prompt
        if question.kind == "measure":
            prompt = _("For the computer: {question}", question=prompt)
        return self._play.put(replace(question, seat=self._player, prompt=prompt))


class ScreenTable(ABC):
    """It tells no more than a player would, and moves figures just as it is told."""

    @abstractmethod
    def distance(self, look: Look, id: str) -> float | None:
        """None if it is out of sight, or out of the question."""

    @abstractmethod
    def placed(self, question: Question) -> Any:
        """Where the last order puts the figures. With None, the first suggestion is taken."""

    def nearest(self, look: Look) -> Nearest:
        found = ((far, id) for id in look.among if (far := self.distance(look, id)) is not None)
        far, id = min(found, default=(inf, ""))
        band = next((limit for limit in look.bands if far <= limit), None)
        return Nearest("", 0) if band is None else Nearest(id, band)

    def obeys(self, order: Words, detail: Words = "", *, may_refuse: bool = True) -> bool:
        """What is not possible is never offered on screen."""
        return True

    def settle(self, question: Question) -> Answer:
        return answered(question, self.placed(question))


def answered(question: Question, raw: object) -> Answer:
    """With the first suggestion, if there is no answer or it will not do."""
    try:
        answer = None if raw is None else question.read(raw)
    except UmpireError:
        answer = None
    return question.recall(question.write(answer or question.read(question.suggestions()[0])))
