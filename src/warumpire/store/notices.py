"""Who is to be told of their move, where, and whether they have been.

An address may hold a password, so it is kept with the host's key, and is in no backup.
"""

import json
import time
from collections.abc import Collection
from typing import NamedTuple

from warumpire.store.database import Database
from warumpire.store.trash import NOT_DELETED

_ADDRESS = "address:"
_COLUMNS = "game, seat, address, wanted, language, since, due, failures"


class SeatNotices(NamedTuple):
    game: str
    seat: str
    address: str = ""
    """The name of one that the host keeps."""
    wanted: bool = True
    language: str = "en"
    since: float | None = None
    """When the game began to wait for this seat, if it is waiting."""
    due: float | None = None
    """When to send this wait's notice, unless it has gone."""
    failures: int = 0


class Notices:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def addresses(self) -> dict[str, str]:
        """Each one's URL, by its name."""
        rows = self._rows("SELECT name, value FROM keys WHERE name GLOB ?", f"{_ADDRESS}*")
        return {name.removeprefix(_ADDRESS): url for name, url in sorted(rows)}

    def keep_address(self, name: str, url: str) -> None:
        self._rows("REPLACE INTO keys VALUES (?, ?)", _ADDRESS + name, url)

    def forget_address(self, name: str) -> None:
        self._rows("DELETE FROM keys WHERE name = ?", _ADDRESS + name)
        self._rows("UPDATE notices SET address = '' WHERE address = ?", name)

    def of(self, game: str, seat: str) -> SeatNotices:
        rows = self._rows(f"SELECT {_COLUMNS} FROM notices WHERE game = ? AND seat = ?", game, seat)
        return SeatNotices(*rows[0]) if rows else SeatNotices(game, seat)

    def put(self, notices: SeatNotices) -> None:
        self._rows(f"REPLACE INTO notices ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *notices)

    def follow(self, game: str, awaited: Collection[str]) -> None:
        """A wait that has begun makes a notice due, and one that has ended drops it."""
        self._rows(
            """UPDATE notices SET since = iif(since, NULL, ?3), due = iif(since, NULL, ?3),
                failures = 0
            WHERE game = ?1 AND (since IS NULL) = (seat IN (SELECT value FROM json_each(?2)))""",
            *(game, json.dumps(list(awaited)), time.time()),
        )

    def unsent(self) -> list[SeatNotices]:
        rows = self._rows(
            f"SELECT {_COLUMNS} FROM notices JOIN games ON id = game "
            f"WHERE due AND wanted AND address != '' AND {NOT_DELETED}"
        )
        return [SeatNotices(*row) for row in rows]

    def put_off(self, notice: SeatNotices, due: float | None, failures: int) -> None:
        """Unless its wait has ended meanwhile."""
        self._rows(
            "UPDATE notices SET due = ?, failures = ? WHERE game = ? AND seat = ? AND since = ?",
            *(due, failures, notice.game, notice.seat, notice.since),
        )
