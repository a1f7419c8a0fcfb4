"""All that a game keeps outside its steps, which no undo takes back."""

from collections.abc import Collection
from dataclasses import dataclass, field

from warumpire.engine.history.going_back import Rewind
from warumpire.engine.history.instructions import Instructions
from warumpire.engine.history.log import Counters
from warumpire.engine.history.records import Record
from warumpire.engine.history.reminders import Reminder
from warumpire.engine.state import Stored
from warumpire.messages import Words

EITHER = "either"
"""The series of the questions that either side may answer."""


@dataclass
class Asked(Stored):
    id: str
    fingerprint: int


@dataclass
class Proposal(Stored):
    """What waits for the other side's consent: a rewind, a late claim, an edit, or else to stop."""

    by: str
    label: Words
    rewind: Rewind | None = None
    claim: str = ""
    id: str = ""
    edit: Record | None = None
    detail: Words = ""
    """What else agreeing would do."""


@dataclass
class Books(Stored):
    light: bool = True
    rolls_unasked: bool = False
    status: Words = ""
    counters: Counters = field(default_factory=Counters)
    deeds: int = 0
    """How many answers, claims and edits there have been."""
    issued: dict[str, int] = field(default_factory=dict)
    """How many ids of each series have been given out."""
    asked: dict[str, Asked] = field(default_factory=dict)
    furthest: int = 0
    """The last step that was ever opened, from which the reach of a rewind is counted."""
    waiting_edits: list[Record] = field(default_factory=list)
    proposal: Proposal | None = None
    reminders: list[Reminder] = field(default_factory=list)
    by_post: dict[str, bool] = field(default_factory=dict)
    """Whether each side that has said wants to play by post."""
    instructions: dict[str, Instructions] = field(default_factory=dict)

    @property
    def is_by_post(self) -> bool:
        return sum(self.by_post.values()) == len(self.by_post) > 1

    def awaited(self, sides: Collection[str]) -> set[str]:
        """Whoever must answer a request, or else a question of their own."""
        if self.proposal:
            return {*sides} - {self.proposal.by}
        return {side for side, each in self.asked.items() if not each.id.startswith(EITHER)}

    def issue(self, series: str) -> str:
        self.issued[series] = self.issued.get(series, 0) + 1
        return f"{series}-{self.issued[series]}"
