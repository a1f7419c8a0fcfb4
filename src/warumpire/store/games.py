"""Games in the database. An answer writes only what it changed, however long the game has run."""

import json
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from warumpire.engine.history import STEPS_IN_REACH
from warumpire.engine.log import PAGE, Entry, reader_of
from warumpire.engine.match import Books, Match
from warumpire.engine.records import Step
from warumpire.engine.snapshots import frozen, thawed
from warumpire.store.database import Database
from warumpire.store.formats import GAME_UPGRADES, SavedGame, Setup, game_format, upgraded

_STEP = "json_extract(entry, '$.step')"
_STANDING = f"game = ? AND {_STEP} IS NOT NULL AND json_extract(entry, '$.struck') IS NULL"


class Listed(NamedTuple):
    id: str
    title: str
    status: str
    over: bool
    played: str


class Tail(NamedTuple):
    """As much of a game as play needs."""

    setup: Setup
    books: Books
    steps: list[Step]
    entries: list[Entry]


class Games:
    def __init__(self, database: Database) -> None:
        self._database, self._rows = database, database.rows

    def listed(self) -> list[Listed]:
        rows = self._rows("SELECT id, title, status, over, played FROM games ORDER BY played DESC")
        return [Listed(id, title, status, bool(over), at) for id, title, status, over, at in rows]

    def count(self) -> int:
        return int(self._rows("SELECT count(*) FROM games")[0][0])

    def revision(self, id: str) -> int | None:
        return next((n for (n,) in self._rows("SELECT revision FROM games WHERE id = ?", id)), None)

    def add(self, id: str, game: SavedGame) -> None:
        self._rows(
            "INSERT INTO games VALUES (?, ?, 0, '', ?, '', 0, ?, ?, NULL)",
            *(id, game.format, game.setup.title, frozen(game.setup), frozen(game.books)),
        )
        self._write(id, game.steps, 0, game.log, 0)

    def delete(self, id: str) -> None:
        self._rows("DELETE FROM games WHERE id = ?", id)

    def save(self, id: str, match: Match) -> None:
        result, log = match.state.result, match.log
        status = match.ruleset.status(match.state)
        if result:
            status = f"Victory to {match.state.names[result.winner]}" if result.winner else "A draw"
        self._rows(
            "UPDATE games SET revision = revision + 1, played = ?, status = ?, over = ?, books = ? "
            "WHERE id = ?",
            *(datetime.now(UTC).isoformat(), status, bool(result), frozen(match.books), id),
        )
        self._write(id, match.steps, match.changed_from, log.entries, log.changed_from)
        match.forget_the_past()

    def _write(
        self, id: str, steps: Iterable[Step], step_from: int, log: Iterable[Entry], entry_from: int
    ) -> None:
        self._rows("DELETE FROM steps WHERE game = ? AND number >= ?", id, step_from)
        self._rows("DELETE FROM log WHERE game = ? AND serial >= ?", id, entry_from)
        for step in steps:
            if step.number >= step_from:
                blob = zlib.compress(frozen(step).encode(), 3)
                self._rows("INSERT INTO steps VALUES (?, ?, ?)", id, step.number, blob)
        for entry in log:
            if entry.serial >= entry_from:
                self._rows("INSERT INTO log VALUES (?, ?, ?)", id, entry.serial, frozen(entry))

    def tail(self, id: str) -> Tail:
        self._bring_up_to_date(id)
        [(setup, books)] = self._rows("SELECT setup, books FROM games WHERE id = ?", id)
        latest = "SELECT step FROM steps WHERE game = ? ORDER BY number DESC LIMIT ?"
        rows = reversed(self._rows(latest, id, STEPS_IN_REACH))
        steps = [thawed(Step, zlib.decompress(blob)) for (blob,) in rows]
        entries = self._rows(
            """SELECT entry FROM log WHERE game = ?1 AND serial >= coalesce((
                SELECT serial FROM log
                WHERE game = ?1 AND json_extract(entry, '$.step') < ?2
                    AND json_extract(entry, '$.event.secret') IS NULL
                    AND json_extract(entry, '$.struck') IS NULL
                ORDER BY serial DESC LIMIT 1 OFFSET ?3
            ), 0) ORDER BY serial""",
            *(id, steps[0].number, PAGE),
        )
        log = [thawed(Entry, text) for (text,) in entries]
        return Tail(thawed(Setup, setup), thawed(Books, books), steps, log)

    def log_before(self, id: str, seat: str, before: int) -> list[Entry]:
        rows = self._rows(
            "SELECT entry FROM log WHERE game = ? AND json_extract(entry, ?) < ? "
            "ORDER BY serial DESC LIMIT ?",
            *(id, f'$.numbers."{reader_of(seat)}"', before, PAGE),
        )
        return [thawed(Entry, text) for (text,) in reversed(rows)]

    def eventful_steps(self, id: str) -> list[int]:
        """Those that have something standing in the log."""
        return [
            step
            for (step,) in self._rows(
                f"SELECT DISTINCT {_STEP} FROM log WHERE {_STANDING} ORDER BY 1", id
            )
        ]

    def log_up_to(self, id: str, step: int) -> list[Entry]:
        latest = (
            f"SELECT entry FROM log WHERE {_STANDING} AND {_STEP} <= ? ORDER BY serial DESC LIMIT ?"
        )
        return [thawed(Entry, text) for (text,) in reversed(self._rows(latest, id, step, PAGE))]

    def step(self, id: str, number: int) -> Step:
        [(blob,)] = self._rows("SELECT step FROM steps WHERE game = ? AND number = ?", id, number)
        return thawed(Step, zlib.decompress(blob))

    def whole(self, id: str) -> SavedGame:
        [(format, setup, books)] = self._rows(
            "SELECT format, setup, books FROM games WHERE id = ?", id
        )
        steps = self._rows("SELECT step FROM steps WHERE game = ? ORDER BY number", id)
        log = self._rows("SELECT entry FROM log WHERE game = ? ORDER BY serial", id)
        document = {
            "warumpire": "game",
            "format": format,
            "setup": json.loads(setup),
            "books": json.loads(books),
            "steps": [json.loads(zlib.decompress(blob)) for (blob,) in steps],
            "log": [json.loads(text) for (text,) in log],
        }
        return upgraded(SavedGame, document, GAME_UPGRADES)

    def _bring_up_to_date(self, id: str) -> None:
        if self._rows("SELECT 1 FROM games WHERE id = ? AND format != ?", id, game_format()):
            game = self.whole(id)
            self._rows(
                "UPDATE games SET format = ?, setup = ?, books = ? WHERE id = ?",
                *(game.format, frozen(game.setup), frozen(game.books), id),
            )
            self._write(id, game.steps, 0, game.log, 0)

    def is_repeat(self, id: str, request: Any) -> bool:
        """Whether this very request has been made before. If not, it is noted."""
        digest = sha256(json.dumps(request, sort_keys=True).encode()).digest()[:16]
        return not self._rows(
            "INSERT OR IGNORE INTO receipts VALUES (?, ?) RETURNING 1", id, digest
        )

    def rematch_of(self, id: str) -> str | None:
        return next(
            (to for (to,) in self._rows("SELECT rematch FROM games WHERE id = ?", id)), None
        )

    def set_rematch(self, id: str, rematch: str) -> None:
        self._rows("UPDATE games SET rematch = ? WHERE id = ?", rematch, id)
