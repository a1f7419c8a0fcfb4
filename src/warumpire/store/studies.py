"""Studies in the database."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.engine import Stored
from warumpire.engine.history.snapshots import frozen
from warumpire.errors import NotFound, UmpireError, about
from warumpire.messages import _, stock_text
from warumpire.store.database import Database
from warumpire.store.formats import Upgrade, upgraded
from warumpire.store.trash import NOT_DELETED, Trash
from warumpire.words import quote

STUDY_UPGRADES: list[Upgrade] = []
"""A change to what findings hold needs one."""
MOST_STUDIES = 100

_DAMAGED = stock_text("A damaged study")
_JSON = "iif(json_valid(study), study, '{}')"
"""One damaged study must not hide the rest."""
_IS_RUNNING = f"json_extract({_JSON}, '$.running') IS 1"


def study_format() -> int:
    return len(STUDY_UPGRADES) + 1


@dataclass
class FailedGame(Stored):
    name: str
    base64: str


@dataclass(kw_only=True)
class KeptStudy(Stored):
    format: int
    running: bool
    began: str
    summary: str
    findings: dict[str, Any]
    map: str
    failed_games: dict[int, FailedGame] = field(default_factory=dict)
    """By their places among the findings' failures."""
    release: str
    """The only one that reads the rest, which is for playing on."""
    design: dict[str, Any]
    totals: dict[str, Any]
    done: list[tuple[int, int]]
    """The numbers of the games in the totals, each pair as a range."""


class ListedStudy(NamedTuple):
    id: str
    title: str
    summary: str
    began: str
    running: bool


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[ListedStudy]:
        """The newest is first."""
        rows = self._database.rows(
            f"SELECT id, json_extract({_JSON}, '$.findings.title', '$.summary', '$.began', "
            f"'$.running') FROM studies WHERE {NOT_DELETED} ORDER BY rowid DESC"
        )
        return [
            ListedStudy(id, title or _DAMAGED, summary or "", began or "", bool(running))
            for id, fields in rows
            for title, summary, began, running in [json.loads(fields)]
        ]

    def find(self, id: str) -> KeptStudy:
        query = f"SELECT {_JSON} FROM studies WHERE id = ? AND {NOT_DELETED}"
        for (text,) in self._database.rows(query, id):
            document = json.loads(text)
            with about(_("This study cannot be opened")):
                document = document if isinstance(document, dict) else {}
                return upgraded(KeptStudy, document, STUDY_UPGRADES)
        raise _missing(id)

    def add(self, study: KeptStudy) -> str:
        id = secrets.token_hex(6)
        with self._database.transaction():
            [(kept,)] = self._database.rows(f"SELECT count(*) FROM studies WHERE {NOT_DELETED}")
            if kept >= MOST_STUDIES:
                raise UmpireError(_("The limit is {n} studies. Delete some first.", n=MOST_STUDIES))
            self._database.rows("INSERT INTO studies VALUES (?, ?)", id, frozen(study))
        return id

    def update(self, id: str, study: KeptStudy) -> bool:
        """Whether it was still running. Another server on the same folder may have ended it."""
        text = frozen(study)
        query = f"UPDATE studies SET study = ? WHERE id = ? AND {_IS_RUNNING} RETURNING id"
        with self._database.transaction():
            return bool(self._database.rows(query, text, id))

    def delete(self, id: str) -> None:
        titles = {each.id: each.title for each in self.listed()}
        if id not in titles:
            raise _missing(id)
        Trash(self._database).put("study", id, titles[id])


def _missing(id: str) -> NotFound:
    return NotFound(_("There is no study {id}. It may have been deleted.", id=quote(id)))
