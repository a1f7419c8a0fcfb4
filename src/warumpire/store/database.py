"""One SQLite file, brought up to date as it is opened."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from warumpire.errors import UmpireError
from warumpire.messages import Words, _, stock_text
from warumpire.words import quote

FILE_NAME = "warumpire.sqlite3"
APPLICATION_ID = 0x57415255  # "WARU", which tells our files from other programs'

MIGRATIONS = [
    """
    CREATE TABLE keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        format INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        played TEXT NOT NULL,
        title TEXT NOT NULL,
        status TEXT NOT NULL,
        over INTEGER NOT NULL,
        setup TEXT NOT NULL,
        books TEXT NOT NULL,
        rematch TEXT REFERENCES games ON DELETE SET NULL
    );
    CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        step BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE log (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        serial INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, serial)
    ) WITHOUT ROWID;
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat TEXT NOT NULL,
        digest TEXT NOT NULL,
        unopened TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE receipts (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        digest BLOB NOT NULL,
        PRIMARY KEY (game, digest)
    ) WITHOUT ROWID;
    CREATE TABLE campaigns (id TEXT PRIMARY KEY, campaign TEXT NOT NULL);
    CREATE TABLE shelf (
        id TEXT PRIMARY KEY,
        sort TEXT NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE TABLE pictures (id TEXT PRIMARY KEY, picture BLOB NOT NULL);
    CREATE TABLE invitations (id TEXT PRIMARY KEY, invitation TEXT NOT NULL);
    """,
    """
    ALTER TABLE seats ADD COLUMN bound INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE rules (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        rules TEXT NOT NULL
    );
    CREATE TABLE notes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        id TEXT NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (game, id)
    );
    CREATE TABLE notices (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat TEXT NOT NULL,
        address TEXT NOT NULL DEFAULT '',
        wanted INTEGER NOT NULL DEFAULT 1,
        language TEXT NOT NULL DEFAULT 'en',
        since REAL,
        due REAL,
        failures INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE studies (id TEXT PRIMARY KEY, study TEXT NOT NULL);
    CREATE TABLE trash (
        id TEXT PRIMARY KEY,
        sort TEXT NOT NULL,
        name TEXT NOT NULL,
        deleted TEXT NOT NULL
    )
    """,
]
"""Each takes the file from one version to the next. A released one is never changed."""


_USUAL_CAUSES = (
    stock_text("database or disk is full"),
    stock_text("database is locked"),
    stock_text("database disk image is malformed"),
    stock_text("file is not a database"),
    stock_text("attempt to write a readonly database"),
    stock_text("disk I/O error"),
    stock_text("No space left on device"),
    stock_text("Permission denied"),
)
"""As SQLite and the system word them."""


class Unsaved(UmpireError):
    """The disk refused, and nothing was changed."""

    def __init__(self, cause: object) -> None:
        self.cause = str(cause)
        text = _("That could not be saved, so nothing has changed: {cause}.", cause=self.cause)
        super().__init__(text)


class Unusable(UmpireError):
    """The file cannot be opened as our database."""

    def __init__(self, path: Path, cause: Words) -> None:
        self.cause, file = cause, quote(str(path), 200)
        super().__init__(_("Cannot keep games in {file}: {cause}.", file=file, cause=cause))


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.lock = RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise Unusable(self.path, getattr(error, "strerror", None) or str(error)) from None
        try:
            self._prepare()
        except (sqlite3.Error, Unsaved, Unusable) as error:
            self.close()
            raise Unusable(self.path, getattr(error, "cause", str(error))) from None

    def _prepare(self) -> None:
        [(version,)] = self.rows("PRAGMA user_version")
        [(owner,)] = self.rows("PRAGMA application_id")
        if owner != APPLICATION_ID and self.rows("SELECT 1 FROM sqlite_master"):
            raise Unusable(self.path, _("it is another program's database"))
        if version > len(MIGRATIONS):
            text = _(
                "it is in format {found}, and this Warumpire reads up to format {newest}. "
                "Update Warumpire"
            )
            raise Unusable(self.path, text.given(found=version, newest=len(MIGRATIONS)))
        self.rows("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.rows(f"PRAGMA {pragma}")
        if 0 < version < len(MIGRATIONS):
            with closing(sqlite3.connect(self.path.with_suffix(f".format-{version}.bak"))) as copy:
                self.copy_to(copy)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
                f"PRAGMA user_version = {number}; COMMIT;"
            )
        self.rows("INSERT OR IGNORE INTO keys VALUES ('host', ?)", secrets.token_urlsafe(18))
        [(self.host_key,)] = self.rows("SELECT value FROM keys WHERE name = 'host'")

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_ERROR:  # a fault in the SQL
                    raise
                raise Unsaved(error) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on disk before it ends. One inside another is part of it."""
        with self.lock:
            if self._connection.in_transaction:
                yield
                return
            try:
                self.rows("BEGIN IMMEDIATE")
                yield
                self.rows("COMMIT")
            finally:
                self._connection.rollback()

    def copy_to(self, other: sqlite3.Connection) -> None:
        with self.lock:
            self._connection.backup(other)

    def replace_with(self, other: "Database") -> None:
        """All or nothing."""
        with self.lock:
            try:
                other.copy_to(self._connection)
            except sqlite3.OperationalError as error:
                raise Unsaved(error) from None

    def checkpoint(self) -> None:
        """Bring the file itself up to date. If the disk refuses, the write-ahead log keeps all."""
        with suppress(Unsaved):
            self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with self.lock:
            self._connection.close()
