"""Abilities and supports that the app does not know. They bind no rule, and belong to no step."""

from dataclasses import dataclass

from warumpire.engine.state import Stored
from warumpire.messages import Words, verbatim

MOST_REMINDERS = 50
"""For each seat, so that reaching the limit tells nothing of another's secrets."""


@dataclass
class Reminder(Stored):
    side: str
    text: Words
    uses: int | None = None
    secret: bool = False
    clock: str = ""
    due: int = 0
    """The reading of that clock at which its time is up."""
    rung: bool = False
    id: str = ""
    step: int | None = None
    """The step that brought it, if no player did."""

    @property
    def words(self) -> Words:
        """What a player typed is never translated."""
        return (
            verbatim(self.text) if self.step is None and isinstance(self.text, str) else self.text
        )
