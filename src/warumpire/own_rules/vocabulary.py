"""The words in which one game's own rules are written."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from warumpire.dice import Dice
from warumpire.lengths import LengthUnit
from warumpire.messages import Message, Words
from warumpire.own_rules.model import Effects, OwnRule
from warumpire.own_rules.records import RecordPart
from warumpire.rulings import YES_NO, Flag, Kind, Whole
from warumpire.rulings.measures import Measure

MOST_OF_AN_EFFECT = 30


class OwnTrigger(NamedTuple):
    label: Words
    """It follows "When"."""
    on_enemy: Words
    on_friend: Words = ""
    """The sentence that opens the rule, by whom it affects. With none, it cannot."""


class OwnEffect(NamedTuple):
    label: Words
    told: Message
    """As a line of a table reads, with its amount as `n`."""
    measure: Measure | None
    """There is none for hits, which turn into other effects."""
    harm: float
    """What a bot reckons each point of it to cost the target, in men or in wounds."""

    @property
    def is_flag(self) -> bool:
        return isinstance(self.measure, Flag)

    @property
    def kind(self) -> Kind[Any]:
        return YES_NO if self.is_flag else Whole(0, MOST_OF_AN_EFFECT)


class Vocabulary(ABC):
    game: ClassVar[str]
    unit: ClassVar[LengthUnit]
    triggers: ClassVar[Mapping[str, OwnTrigger]]
    conditions: ClassVar[Mapping[str, Words]]
    """Each is a clause about the target: 'it is in cover'."""
    effects: ClassVar[Mapping[str, OwnEffect]]
    hits_give: ClassVar[tuple[str, ...]]
    price: ClassVar[RecordPart]
    takers: ClassVar[RecordPart]
    about_hits: ClassVar[Sequence[RecordPart]]
    """The last three are the columns that this game adds to a rule."""

    @abstractmethod
    def protection(self, rule: OwnRule) -> RecordPart | None:
        """The fact about the target that tells on the rule's hits, if any does."""

    @abstractmethod
    def strike(self, dice: Dice, hits: int, rule: OwnRule, protection: Any, rules: Any) -> Effects:
        """Roll for what some hits do."""

    @abstractmethod
    def who_may_take(self, rule: OwnRule) -> Words: ...

    @abstractmethod
    def how_hits_work(self, rule: OwnRule) -> Words: ...

    @abstractmethod
    def ways_to_give(self, force: Mapping[str, Any], rule: OwnRule) -> Iterator[dict[str, Any]]:
        """A force's file, with the rule added to it. Not every way need be legal."""
