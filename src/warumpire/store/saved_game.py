"""A whole game as one document."""

import secrets
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from warumpire.engine import GameState, Stored
from warumpire.engine.history.books import Books
from warumpire.engine.history.log import LogEntry
from warumpire.engine.history.records import GameStep
from warumpire.engine.history.snapshots import thawed
from warumpire.engine.match.match import Match
from warumpire.store import format_1
from warumpire.store.formats import Upgrade
from warumpire.store.notes import PlayersNote

GAME_UPGRADES: list[Upgrade] = [format_1.game]
LOST = "{}"
"""In place of a snapshot that the disk has spoilt."""


def game_format() -> int:
    return len(GAME_UPGRADES) + 1


@dataclass(kw_only=True)
class Setup(Stored):
    scenario: str
    game: str
    title: str
    version: int
    """Of its game's state, which has upgrades of its own."""
    release: str = field(default_factory=lambda: version("warumpire"))
    """The one that the game began under."""
    battle: str = field(default_factory=lambda: secrets.token_hex(6))
    """What campaigns know it by. An import keeps this, and gets a new id."""
    campaigns: dict[str, str] = field(default_factory=dict)
    """The force of a campaign that a side's casualties go to."""
    rung: str = ""
    """Which battle of that campaign's ladder it is."""
    bots: dict[str, str] = field(default_factory=dict)
    """By the side that each plays."""
    bot_seed: int = 0
    backdrop: str = ""
    supplements: list[str] = field(default_factory=list)
    """Those that it began with."""
    guided_from: int = 0
    """In a guided game, the last entry of the log that its opening made."""


@dataclass(kw_only=True)
class SavedGame(Stored):
    warumpire: str = "game"
    format: int = field(default_factory=game_format)
    setup: Setup
    rules: dict[str, Any]
    books: Books
    steps: list[GameStep]
    log: list[LogEntry]
    notes: list[PlayersNote] = field(default_factory=list)

    @classmethod
    def of(cls, setup: Setup, match: Match) -> "SavedGame":
        """It follows the match as that is played, for as long as the match forgets nothing."""
        rules, log = dict(match.rulebook.rules), match.log.entries
        return cls(setup=setup, rules=rules, books=match.books, steps=match.steps, log=log)

    def common_state(self) -> GameState:
        """The sides and any result, which can be read with none of the game's own code."""
        return thawed(GameState, next(s.snapshot for s in self.steps[::-1] if s.snapshot != LOST))
