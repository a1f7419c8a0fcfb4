"""The whole database as one file, and back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO

from warumpire.errors import UmpireError
from warumpire.messages import _
from warumpire.store.database import FILE_NAME, Database, Unusable

_SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY name"


def copy_of(database: Database) -> bytes:
    """It is made in memory, as the disk may be full, and leaves out the host's keys."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        database.copy_to(copy)
        copy.executescript("PRAGMA secure_delete = ON; DELETE FROM keys")
        return copy.serialize()


@contextmanager
def checked(content: IO[bytes], live: Database) -> Iterator[Database]:
    """A copy as a database in the present format, with the live one's keys."""
    with TemporaryDirectory(dir=live.path.parent) as folder:
        with Path(folder, FILE_NAME).open("wb") as file:
            copyfileobj(content, file)
            if not file.tell():
                raise UmpireError(_("its database is empty."))
        try:
            copy = Database(Path(folder))
        except Unusable as error:
            raise UmpireError(_("{cause}.", cause=error.cause)) from None
        with closing(copy):
            if copy.rows(_SCHEMA) != live.rows(_SCHEMA) or not _is_sound(copy):
                raise UmpireError(_("its database is damaged."))
            copy.rows("DELETE FROM keys")
            for key in live.rows("SELECT name, value FROM keys"):
                copy.rows("INSERT INTO keys VALUES (?, ?)", *key)
            yield copy


def _is_sound(database: Database) -> bool:
    try:
        return database.rows("PRAGMA integrity_check") == [("ok",)]
    except sqlite3.DatabaseError:
        return False
