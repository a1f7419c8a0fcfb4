"""A game as it is kept: for each step, the state at its start and what was answered in it."""

from dataclasses import dataclass, field
from typing import Any

from warumpire.engine.state import Stored
from warumpire.messages import Words

DICE, REVEAL, METHOD, MEASURED = "dice", "reveal", "method", "measured"
CLAIM, EDIT = "claim", "edit"
OUTCOME, SEALED = "outcome", "sealed"
CORRECT, SET, TRACK, CONCEDE, STOP = "correct", "set", "track", "concede", "stop"
BY_POST = "by-post"
"""The keys of edits."""
_SETTLED = {DICE, REVEAL, METHOD, MEASURED}
_NO_ANSWERS = {*_SETTLED, EDIT}


@dataclass(frozen=True)
class Record(Stored):
    """An answer, a claim or an edit, or something that the umpire settled with no question."""

    kind: str
    seat: str
    key: str
    value: Any = None
    label: Words = field(default="", compare=False)
    """What it is about, in words that give no secret away."""
    serial: int = field(default=0, compare=False)
    """Of the player's deed that brought it. A correction's place in a step does not tell that."""

    @property
    def by_player(self) -> bool:
        return self.kind not in _SETTLED

    @property
    def reveals(self) -> bool:
        if self.kind == EDIT and self.key == CORRECT:
            return bool(self.value["reveals"])
        return self.kind == REVEAL or self.ends_the_game

    @property
    def ends_the_game(self) -> bool:
        return self.kind == EDIT and self.key in {CONCEDE, STOP}

    @property
    def is_correction(self) -> bool:
        """Of a marker, a setting or the tracker's use. It stands, wherever play goes back to."""
        return self.kind == EDIT and not self.ends_the_game

    @property
    def is_answer(self) -> bool:
        return self.kind not in _NO_ANSWERS


@dataclass(frozen=True)
class Throw(Stored):
    """How a handful went, for a bot that might have it repeated."""

    side: str
    rule: str
    luck: float
    """Its successes, less those that were to be expected."""


@dataclass(frozen=True)
class Claim(Stored):
    """Something that a side may break in with, such as an interrupt or a card."""

    id: str
    label: Words
    group: Words = ""
    throw: Throw | None = None
    on: str = ""
    """The unit that it is aimed at."""
    order: str = ""
    actor: str = ""
    target: str = ""


@dataclass(frozen=True)
class Window(Stored):
    """A moment that play has passed by, at which one side could have made these claims."""

    seat: str
    key: str
    after: int
    """How many of the step's records come before it."""
    claims: tuple[Claim, ...]
    brief: bool = False
    """It closes with the next answer."""
    hindsight: bool = False
    """Its claims are fairly made after seeing what followed."""


@dataclass
class GameStep(Stored):
    number: int
    snapshot: str
    records: list[Record] = field(default_factory=list)
    windows: list[Window] = field(default_factory=list)
    title: Words = ""
    spare_dice: list[Record] = field(default_factory=list)
    """Shown, and then taken back with no leave to throw again. They stand if their roll recurs."""

    @property
    def answered(self) -> bool:
        return any(record.is_answer for record in self.records)

    @property
    def edits(self) -> list[Record]:
        """Players' edits come first in a step, as one in the middle of a rule would corrupt it."""
        return [record for record in self.records if record.kind == EDIT]

    @property
    def dice(self) -> list[Record]:
        return [record for record in self.records if record.kind == DICE]
