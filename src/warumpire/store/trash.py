"""What has been deleted. It stays in its own table, unlisted, so that it can be put back."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from warumpire.errors import NotFound
from warumpire.messages import _
from warumpire.store.database import Database

Sort = Literal["game", "campaign", "force", "scenario", "study", "rule set"]

DAYS_KEPT = 30
NOT_DELETED = "id NOT IN (SELECT id FROM trash)"
"""The condition that every query for things in use must have."""

_TABLES = ("games", "invitations", "campaigns", "shelf", "studies")


class Deleted(NamedTuple):
    id: str
    sort: Sort
    name: str
    deleted: str


class Trash:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[Deleted]:
        """The latest is first."""
        rows = self._database.rows("SELECT id, sort, name, deleted FROM trash ORDER BY rowid DESC")
        return [Deleted(*row) for row in rows]

    def find(self, id: str) -> Deleted | None:
        return next((each for each in self.listed() if each.id == id), None)

    def put(self, sort: Sort, id: str, name: str) -> None:
        now = datetime.now(UTC)
        with self._database.transaction():
            self._database.rows(
                "INSERT OR IGNORE INTO trash VALUES (?, ?, ?, ?)", id, sort, name, now.isoformat()
            )
            self.empty(before=now - timedelta(days=DAYS_KEPT))

    def take_out(self, id: str) -> Deleted:
        with self._database.transaction():
            for row in self._database.rows("DELETE FROM trash WHERE id = ? RETURNING *", id):
                return Deleted(*row)
        raise NotFound(_("That is not among the deleted things. It may be back already."))

    def empty(self, before: datetime | None = None) -> None:
        """For good."""
        old, until = "FROM trash WHERE deleted <= ?", (before or datetime.now(UTC)).isoformat()
        with self._database.transaction():
            for table in _TABLES:
                self._database.rows(f"DELETE FROM {table} WHERE id IN (SELECT id {old})", until)
            self._database.rows(f"DELETE {old}", until)
