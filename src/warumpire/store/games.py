"""Games in the database. An answer writes only what it changed, however long the game has run."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from warumpire.engine import GameState
from warumpire.engine.history.books import Books
from warumpire.engine.history.going_back import STEPS_IN_REACH
from warumpire.engine.history.log import PAGE, Counters, Event, Log, LogEntry, reader_of
from warumpire.engine.history.records import GameStep
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match.match import Match
from warumpire.engine.seats import OTHER_SEATS
from warumpire.messages import Words, read_words, written
from warumpire.store.database import Database
from warumpire.store.formats import Document
from warumpire.store.notes import PlayersNote
from warumpire.store.saved_game import LOST, SavedGame, Setup
from warumpire.store.trash import NOT_DELETED

_STEP = "json_extract(entry, '$.step')"
_STANDING = f"game = ? AND {_STEP} IS NOT NULL AND json_extract(entry, '$.struck') IS NOT 1"
_READ_SINCE = f"{_STANDING} AND json_extract(entry, ?) > ?"
_LISTED = f"SELECT id, title, status, over, played FROM games WHERE {NOT_DELETED}"


class ListedGame(NamedTuple):
    id: str
    title: str
    status: Words
    over: bool
    played: str


def _standing(state: GameState, books: Books) -> tuple[str, str, bool]:
    """When it was last played, how it stands, and whether it is over."""
    status = json.dumps(written(state.verdict or books.status))
    return datetime.now(UTC).isoformat(), status, state.result is not None


def _status(stored: str) -> Words:
    """Format 1 kept it as bare English."""
    return read_words(json.loads(stored)) if stored.startswith(("{", '"')) else stored


def _number_for(seat: str) -> str:
    """Where an entry has its number in a seat's log, if that seat may read it."""
    return f'$.numbers."{reader_of(seat)}"'


def _step_document(number: int, blob: bytes) -> Document:
    """One that the disk has spoilt is left empty, so that the rest can still be exported."""
    try:
        return dict(json.loads(zlib.decompress(blob)))
    except (ValueError, zlib.error):
        return {"number": number, "snapshot": LOST}


class Games:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def listed(self, id: str = "") -> list[ListedGame]:
        """All of them, or the one."""
        rows = self._rows(f"{_LISTED} AND ? IN (id, '') ORDER BY played DESC", id)
        return [
            ListedGame(id, title, _status(status), bool(over), at)
            for id, title, status, over, at in rows
        ]

    def awaited(self, id: str) -> set[str]:
        """The sides whose move it is, without opening the game. Its end is for both to see."""
        [(books, over)] = self._rows("SELECT books, over FROM games WHERE id = ?", id)
        with suppress(ValueError):
            return {*self.sides(id)} if over else thawed(Books, books).awaited(self.sides(id))
        return set()

    def revision(self, id: str) -> int | None:
        rows = self._rows(f"SELECT revision FROM games WHERE id = ? AND {NOT_DELETED}", id)
        return next((n for (n,) in rows), None)

    def battles(self) -> set[str]:
        """What campaigns know each of them by, which in format 1 was its id."""
        known_as = "coalesce(json_extract(setup, '$.battle'), id)"
        return {id for (id,) in self._rows(f"SELECT {known_as} FROM games WHERE {NOT_DELETED}")}

    def of_campaign(self, campaign: str) -> dict[str, str]:
        """The id of each of its games, by what the campaign knows it by."""
        rows = self._rows(
            "SELECT coalesce(json_extract(setup, '$.battle'), id), id FROM games "
            f"WHERE {NOT_DELETED} AND instr(json_extract(setup, '$.campaigns'), ?) ORDER BY rowid",
            campaign,
        )
        return dict(rows)

    def put(self, id: str, game: SavedGame) -> None:
        """The whole of a new game, or of one that has been upgraded."""
        self._rows(
            "INSERT INTO games VALUES (?1, ?2, 0, ?6, ?3, ?7, ?8, ?4, ?5, NULL) "
            "ON CONFLICT DO UPDATE SET format = ?2, setup = ?4, books = ?5",
            *(id, game.format, game.setup.title, frozen(game.setup), frozen(game.books)),
            *_standing(game.common_state(), game.books),
        )
        self._rows("INSERT OR REPLACE INTO rules VALUES (?, ?)", id, json.dumps(game.rules))
        self._write(id, game.steps, 0, game.log)
        for note in game.notes:
            self.put_note(id, note)

    def notes(self, id: str) -> list[PlayersNote]:
        rows = self._rows("SELECT note FROM notes WHERE game = ? ORDER BY rowid", id)
        return [thawed(PlayersNote, text) for (text,) in rows]

    def put_note(self, id: str, note: PlayersNote) -> None:
        self._rows("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", id, note.id, frozen(note))

    def remove_note(self, id: str, note: str) -> None:
        self._rows("DELETE FROM notes WHERE game = ? AND id = ?", id, note)

    def save(self, id: str, match: Match) -> None:
        self._rows(
            "UPDATE games SET revision = revision + 1, played = ?, status = ?, over = ?, books = ? "
            "WHERE id = ?",
            *(*_standing(match.state, match.books), frozen(match.books), id),
        )
        changed = (entry for entry in match.log.entries if entry.serial >= match.log.changed_from)
        self._write(id, match.steps, match.changed_from, changed)
        match.forget_the_past()

    def _write(
        self, id: str, steps: Iterable[GameStep], step_from: int, log: Iterable[LogEntry]
    ) -> None:
        self._rows("DELETE FROM steps WHERE game = ? AND number >= ?", id, step_from)
        for step in steps:
            if step.number >= step_from:
                blob = zlib.compress(frozen(step).encode(), 3)
                self._rows("INSERT INTO steps VALUES (?, ?, ?)", id, step.number, blob)
        for entry in log:
            self._rows("REPLACE INTO log VALUES (?, ?, ?)", id, entry.serial, frozen(entry))

    def announce(self, id: str, text: Words) -> None:
        """Log something for everyone, in a game of any format, without opening it."""
        counters = self._counters(id)
        log = Log(self.sides(id), counters, [])
        log.add(Event(text, "players"))
        self._rows("INSERT INTO log VALUES (?, ?, ?)", id, counters.serial, frozen(log.entries[0]))
        self._rows(
            "UPDATE games SET revision = revision + 1, "
            "books = json_set(books, '$.counters', json(?)) WHERE id = ?",
            *(frozen(counters), id),
        )

    def _counters(self, id: str) -> Counters:
        [(text,)] = self._rows(
            "SELECT json_extract(books, '$.counters') FROM games WHERE id = ?", id
        )
        return thawed(Counters, text or "{}")

    def sides(self, id: str) -> dict[str, str]:
        """Each one's name, by its id, without opening the game."""
        if state := self.common_state(id):
            return state.names
        return {side: side for side in self._counters(id).readers if side not in OTHER_SEATS}

    def common_state(self, id: str) -> GameState | None:
        """The latest that can be read."""
        latest = "SELECT step FROM steps WHERE game = ? ORDER BY number DESC LIMIT 2"
        for (blob,) in self._rows(latest, id):
            with suppress(ValueError, zlib.error):
                return thawed(GameState, thawed(GameStep, zlib.decompress(blob)).snapshot)
        return None

    def setup(self, id: str) -> Document:
        """Just as it is stored, with the game's `format`."""
        [(format, setup)] = self._rows("SELECT format, setup FROM games WHERE id = ?", id)
        return {"bots": {}, "campaigns": {}, **json.loads(setup), "format": format}

    def tail(self, id: str) -> SavedGame:
        """As much of a game in the present format as play needs."""
        [(setup, books, rules)] = self._rows(
            "SELECT setup, books, rules FROM games JOIN rules ON game = id WHERE id = ?", id
        )
        latest = "SELECT step FROM steps WHERE game = ? ORDER BY number DESC LIMIT ?"
        rows = reversed(self._rows(latest, id, STEPS_IN_REACH))
        steps = [thawed(GameStep, zlib.decompress(blob)) for (blob,) in rows]
        entries = self._rows(
            """SELECT entry FROM log WHERE game = ?1 AND serial >= coalesce((
                SELECT serial FROM log
                WHERE game = ?1 AND json_extract(entry, '$.step') < ?2
                    AND json_extract(entry, '$.event.secret') IS NOT 1
                    AND json_extract(entry, '$.struck') IS NOT 1
                ORDER BY serial DESC LIMIT 1 OFFSET ?3
            ), 0) ORDER BY serial""",
            *(id, steps[0].number, PAGE),
        )
        return SavedGame(
            setup=thawed(Setup, setup),
            rules=json.loads(rules),
            books=thawed(Books, books),
            steps=steps,
            log=[thawed(LogEntry, text) for (text,) in entries],
        )

    def log_before(self, id: str, seat: str, before: int) -> list[LogEntry]:
        rows = self._rows(
            "SELECT entry FROM log WHERE game = ? AND json_extract(entry, ?) < ? "
            "ORDER BY serial DESC LIMIT ?",
            *(id, _number_for(seat), before, PAGE),
        )
        return [thawed(LogEntry, text) for (text,) in reversed(rows)]

    def eventful_steps(self, id: str, seat: str, since: int = 0) -> list[int]:
        """Those that have something standing in a seat's log, after the entry with that number."""
        found = f"SELECT DISTINCT {_STEP} FROM log WHERE {_READ_SINCE} ORDER BY 1"
        return [step for (step,) in self._rows(found, id, _number_for(seat), since)]

    def landmarks(self, id: str, seat: str) -> list[tuple[int, str, str]]:
        """The step, kind and side of each heading and each attack."""
        kind, side, attack = (
            f"json_extract(entry, '$.event.{e}')" for e in ("kind", "side", "attack")
        )
        marks = f"{_READ_SINCE} AND ({kind} = 'heading' OR {attack} IS NOT NULL)"
        found = f"SELECT DISTINCT {_STEP}, {kind}, {side} FROM log WHERE {marks}"
        return self._rows(found, id, _number_for(seat), 0)

    def log_since(self, id: str, seat: str, since: int, kind: str) -> list[LogEntry]:
        rows = self._rows(
            "SELECT entry FROM log WHERE game = ? AND json_extract(entry, ?) > ? "
            "AND json_extract(entry, '$.event.kind') = ? ORDER BY serial",
            *(id, _number_for(seat), since, kind),
        )
        return [entry for (text,) in rows if not (entry := thawed(LogEntry, text)).struck]

    def rules_cited(self, id: str, seat: str, since: int) -> set[str]:
        """By what stands in a seat's log, after the entry with that serial."""
        rows = self._rows(
            f"SELECT DISTINCT json_extract(entry, '$.event.rule') FROM log WHERE {_STANDING} "
            "AND serial > ? AND json_extract(entry, ?)",
            *(id, since, _number_for(seat)),
        )
        return {rule for (rule,) in rows}

    def log_up_to(self, id: str, seat: str, step: int) -> list[LogEntry]:
        rows = self._rows(
            f"SELECT entry FROM log WHERE {_READ_SINCE} AND {_STEP} <= ? "
            "ORDER BY serial DESC LIMIT ?",
            *(id, _number_for(seat), 0, step, PAGE),
        )
        return [thawed(LogEntry, text) for (text,) in reversed(rows)]

    def step(self, id: str, number: int) -> GameStep:
        [(blob,)] = self._rows("SELECT step FROM steps WHERE game = ? AND number = ?", id, number)
        return thawed(GameStep, zlib.decompress(blob))

    def document(self, id: str) -> Document:
        """The whole game just as it is stored, whether or not it can be opened."""
        [(format, setup, books, rules)] = self._rows(
            "SELECT format, setup, books, rules FROM games LEFT JOIN rules ON game = id "
            "WHERE id = ?",
            id,
        )
        steps = self._rows("SELECT number, step FROM steps WHERE game = ? ORDER BY number", id)
        log = self._rows("SELECT entry FROM log WHERE game = ? ORDER BY serial", id)
        return {
            "warumpire": "game",
            "format": format,
            "setup": {"battle": id} | json.loads(setup),
            "rules": json.loads(rules or "{}"),
            "books": json.loads(books),
            "steps": [_step_document(number, blob) for number, blob in steps],
            "log": [json.loads(text) for (text,) in log],
            "notes": [vars(note) for note in self.notes(id)],
        }

    def is_repeat(self, id: str, request: Any) -> bool:
        """Whether this very request has been made before. If not, it is noted."""
        digest = sha256(json.dumps(request, sort_keys=True).encode()).digest()[:16]
        return not self._rows(
            "INSERT OR IGNORE INTO receipts VALUES (?, ?) RETURNING 1", id, digest
        )

    def rematch_of(self, id: str) -> str | None:
        rows = self._rows("SELECT rematch FROM games WHERE id = ?", id)
        return next((to for (to,) in rows if to and self.revision(to) is not None), None)

    def rematched_as(self, rematch: str) -> str | None:
        rows = self._rows(f"SELECT id FROM games WHERE rematch = ? AND {NOT_DELETED}", rematch)
        return next((id for (id,) in rows), None)

    def set_rematch(self, id: str, rematch: str) -> None:
        self._rows("UPDATE games SET rematch = ? WHERE id = ?", rematch, id)
