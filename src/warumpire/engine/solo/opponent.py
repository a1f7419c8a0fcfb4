"""What the solo opponent is in any game: a temper, a memory, and a table to ask."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from warumpire.engine.asking.questions import Answer, Option, Question
from warumpire.engine.bots.tactics import Outlook
from warumpire.engine.history.records import OUTCOME, Claim
from warumpire.engine.sequence.placing import Placement
from warumpire.engine.sequence.tracker import KIND as TRACKING
from warumpire.engine.solo.tables import Look, PlayersTable, SoloTable, answered
from warumpire.engine.solo.tempers import TEMPERS, temper_of
from warumpire.engine.state import GameState, Nearest
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.umpire import GAME_OVER
from warumpire.messages import Words, _
from warumpire.rulings import Settings

S = TypeVar("S", bound=GameState)
R = TypeVar("R", bound=Settings)


class SoloCommand(NamedTuple):
    """An order that it would give, if that is on offer and the player finds it possible."""

    order: str
    target: str = ""
    told: Words = ""
    """With no words, it is only a matter for the books."""
    detail: Words = ""
    heading: Sequence[str] = ()


def as_offered(offer: Option | Claim) -> SoloCommand:
    """An order that the base game does not know, in its own words."""
    what = [*filter(None, (offer.group, offer.label))]
    range_and_sight = _("That is not possible if it lacks the range or the sight for it.")
    return SoloCommand(offer.order, offer.target, _("{what:: }.", what=what), range_and_sight)


class SoloMind(ABC, Generic[S, R]):
    """It lasts for one decision."""

    def __init__(self, play: Play[S, R], round: int) -> None:
        assert play.game.solo
        self.play, self.rules, self.notes = play, play.rules, play.game.solo
        self.side, self.enemy = self.notes.side, play.game.enemy(self.notes.side)
        self.temper = temper_of(self.notes)
        if self.notes.round != round:
            self.notes.round, self.notes.asked, self.notes.tried = round, {}, []

    @property
    @abstractmethod
    def game(self) -> S:
        """The books, with none of the player's secrets and no figure's place."""

    @abstractmethod
    def screen(self) -> SoloTable: ...

    @abstractmethod
    def decide(self, question: Question) -> Any:
        """With None, the question's first suggestion is taken."""

    @abstractmethod
    def claim(self, claims: Sequence[Claim]) -> str | None: ...

    def is_for_the_table(self, question: Question) -> bool:
        return question.kind in {"measure", OUTCOME, TRACKING} or isinstance(question, Placement)

    def answer(self, question: Question) -> Answer:
        if self.is_for_the_table(question):
            return self.table.settle(question)
        return answered(question, self.decide(question))

    def notice(self, event: str, subject: Any) -> None:
        if event == GAME_OVER:
            self.play.say("", TEMPERS[self.temper], self.side)

    @cached_property
    def table(self) -> SoloTable:
        return self.screen() if self.play.game.on_screen else PlayersTable(self.play, self.enemy)

    @property
    def outlook(self) -> Outlook[S, R]:
        return Outlook(self.side, self.game, self.rules, f"{self.notes.seed}/{self.notes.round}")

    def chance(self, about: str) -> Random:
        """The same matter always falls out the same way, and no other secret bears on it."""
        return Random(f"{self.notes.seed}/{about}")

    def whim(self, about: str) -> float:
        """A factor near 1, so that it does not always do the obvious."""
        return self.chance(f"{self.notes.round}/{about}").uniform(0.8, 1.2)

    def look(self, look: Look) -> Nearest | None:
        """Each question is asked once in a unit's activation."""
        asked, key = self.notes.asked.setdefault(look.who, []), f"{look.who}/{look.what}"
        if not look.among:
            return None
        if look.what not in asked:
            asked.append(look.what)
            self.notes.told[key] = self.table.nearest(look)
        return self.notes.told[key] if self.notes.told[key].id in look.among else None

    def is_untried(self, what: str) -> bool:
        """True once in a round."""
        is_new = what not in self.notes.tried
        self.notes.tried += [what] * is_new
        return is_new

    def give(
        self, who: str, commands: Iterable[SoloCommand], offers: Sequence[Option | Claim]
    ) -> str | None:
        """The id of the first that is on offer, and that the player finds possible."""
        ids = {(each.order, each.target): each.id for each in reversed(offers)}
        for order, target, told, detail, heading in commands:
            key = f"{who}/{order}/{target}"
            if (order, target) not in ids or key in self.notes.tried:
                continue
            if not told or self.table.obeys(told, detail):
                self.notes.heading = list(heading)
                return ids[order, target]
            self.notes.tried.append(key)
        return None
