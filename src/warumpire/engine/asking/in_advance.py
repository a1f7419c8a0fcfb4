"""What a game lets a player decide before being asked, when it is played by post."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from warumpire.engine.asking.questions import Question
from warumpire.messages import Words, joined

NEAREST = "*"
"""In place of a target's id, for the nearest that the order can be given against."""


class StandingChoice(NamedTuple):
    label: Words
    picks: Sequence[str] = ()
    """Patterns of options' ids, of which the first on offer is taken. If none is, it asks."""
    place: int = 0
    """Which option it takes, where a pattern fits several."""
    claims: Callable[[str, Any], bool] = lambda side, claim: False
    """Whether a side makes a claim that has just come open to it."""

    def answer(self, question: Question) -> str | None:
        ids = [option.id for option in question.options if not option.aside]
        fitting = ([id for id in ids if fnmatchcase(id, pattern)] for pattern in self.picks)
        return next((found[self.place] for found in fitting if found), None)


class StandingReaction(NamedTuple):
    """A question that keeps coming. Until a player picks one of its choices, it is asked."""

    label: Words
    choices: Mapping[str, StandingChoice]
    rule: str = ""
    key: str = "*"
    """The rule of its questions, and a pattern of their keys."""
    is_suggested: bool = True
    """Its first choice is one that most players would take."""

    def fits(self, question: Question) -> bool:
        is_a_choice = question.kind == "choice" and not question.fields
        return is_a_choice and question.rule == self.rule and fnmatchcase(question.key, self.key)


class AdvanceOrder(NamedTuple):
    id: str
    """That of the option which will give it."""
    brief: Words
    group: Words = ""
    """The order, where its button names a target."""
    takes_a_place: bool = False

    @property
    def label(self) -> Words:
        return joined([self.group, self.brief], ": ")


class Commandable(NamedTuple):
    """A unit, with the orders that it might come to be given. None has been measured."""

    id: str
    name: str
    turn: int
    """The next in which it can act."""
    orders: Sequence[AdvanceOrder]


class PostalRules(NamedTuple):
    """A game that has these can be played by post. Its stages heed `GameState.by_post`."""

    changes: Words
    """How the sequence differs, for both sides to agree to."""
    reactions: Mapping[str, StandingReaction] = {}
    units: Callable[[Any, str, Any], Iterable[Commandable]] = lambda state, side, rules: ()
    """Given the state, a side and the rules. It must use none of the other side's secrets."""
    selects: Callable[[Question], bool] = lambda question: False
    """Whether a question asks which unit acts next, by options that are units' ids."""
    orders: Callable[[Question], str] = lambda question: ""
    """The unit whose order a question asks for, if it does."""
    no_more: str = ""
    """The option by which a unit gives up its orders."""
