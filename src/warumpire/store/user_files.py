"""Players' own forces, scenarios and rule sets. Each is kept as its file's text."""

import re
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from typing import Literal, NamedTuple

from warumpire.errors import NotFound, UmpireError
from warumpire.files import Source
from warumpire.messages import Words, _, joined, stock_text
from warumpire.store.database import Database
from warumpire.store.trash import NOT_DELETED, Trash
from warumpire.words import quote

Sort = Literal["force", "scenario", "rule set"]

KEPT = "kept:"
"""Before an id, where a form also takes the names of those that ship."""
MOST_KEPT = 500
LONGEST_NAME = 120
_COPY = re.compile(r" \(copy(?: \d+)?\)$")
_KEPT = f"SELECT id, name, game, text FROM shelf WHERE sort = ?1 AND {NOT_DELETED}"
_MISSING = {
    "force": _("There is no force {id}. It may have been deleted."),
    "scenario": _("There is no scenario {id}. It may have been deleted."),
    "rule set": _("There is no rule set {id}. It may have been deleted."),
}
_TOO_MANY = {
    "force": _("The limit is {n} forces. Delete some first."),
    "scenario": _("The limit is {n} scenarios. Delete some first."),
    "rule set": _("The limit is {n} rule sets. Delete some first."),
}
_GONE = {
    "force": _("The force that you opened had been deleted."),
    "scenario": _("The scenario that you opened had been deleted."),
    "rule set": _("The rule set that you opened had been deleted."),
}


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


class UserFile(NamedTuple):
    """Something to be kept."""

    name: str
    game: str
    text: str
    renamed: Callable[[str], str]
    """Gives its text under another name."""


class Kept(NamedTuple):
    id: str
    name: str
    game: str
    text: str

    @property
    def source(self) -> Source:
        return Source.of_text(f"{self.name}.toml", self.text)


class UserFiles:
    """Nothing is written over unseen, and a request that comes twice is carried out once.

    `once` is a word that a page makes up. With the same word, the same text is kept only once.
    """

    def __init__(self, database: Database, sort: Sort) -> None:
        self._database, self._sort = database, sort

    def listed(self, game: str = "") -> list[Kept]:
        """The latest saved is first."""
        rows = self._database.rows(
            f"{_KEPT} AND ?2 IN (game, '') ORDER BY rowid DESC",
            *(self._sort, game),
        )
        return [Kept(*row) for row in rows]

    def get(self, id: str) -> Kept | None:
        rows = self._database.rows(f"{_KEPT} AND id = ?2", self._sort, id)
        return Kept(*rows[0]) if rows else None

    def find(self, id: str) -> Kept:
        if kept := self.get(id):
            return kept
        raise NotFound(_MISSING[self._sort].given(id=quote(id)))

    def opened(self, typed: object) -> object:
        """The file that `kept:ID` names. Anything else is given back."""
        is_kept = isinstance(typed, str) and typed.startswith(KEPT)
        return self.find(str(typed).removeprefix(KEPT)).source if is_kept else typed

    def keep(self, name: str, game: str, text: str, once: str = "") -> str:
        """As a new one."""
        with self._database.transaction():
            if self.get(id := self._id_for(text, once)):
                return id
            if len(self.listed()) >= MOST_KEPT:
                raise UmpireError(_TOO_MANY[self._sort].given(n=MOST_KEPT))
            return self._write(Kept(id, name, game, text))

    def copy(self, work: UserFile, once: str) -> str:
        """Under a name that no other has, even among the deleted."""
        with self._database.transaction():
            taken = self._database.rows("SELECT name FROM shelf WHERE sort = ?", self._sort)
            names = (_copy_of(work.name, number) for number in count(1))
            name = next(
                name
                for name in names
                if (name,) not in taken or self.get(self._id_for(work.renamed(name), once))
            )
            return self.keep(name, work.game, work.renamed(name), once)

    def save(self, work: UserFile, id: str, based_on: str, once: str) -> str:
        """In place of `id`, if that still has the text whose fingerprint is `based_on`. If it has
        been changed or deleted since, the work is kept as a copy. With no `id`, it is new."""
        if not id:
            return self.keep(work.name, work.game, work.text, once)
        with self._database.transaction():
            kept = self.get(id)
            if kept and fingerprint(kept.text) in {based_on, fingerprint(work.text)}:
                return self._write(Kept(id, work.name, work.game, work.text))
            return self.copy(work, once)

    def why_copied(self, id: str, copy: str) -> Words:
        """What to tell a player whose save of `id` was kept as `copy`."""
        kept = self.get(id)
        why = (
            _("“{name}” had been saved from elsewhere, and is left as it is.", name=kept.name)
            if kept
            else _GONE[self._sort]
        )
        return joined([_("Saved as a separate copy, “{name}”.", name=self.find(copy).name), why])

    def delete(self, id: str) -> None:
        """Twice is the same as once."""
        trash = Trash(self._database)
        with self._database.transaction():
            if not any(each.id == id for each in trash.listed()):
                trash.put(self._sort, id, self.find(id).name)

    def put(self, id: str, name: str, game: str, text: str) -> None:
        """In place of what `id` had."""
        self._write(Kept(id, name, game, text))

    def forget(self, id: str) -> None:
        """For good, as it is now kept elsewhere."""
        self._database.rows("DELETE FROM shelf WHERE sort = ? AND id = ?", self._sort, id)

    def _id_for(self, text: str, once: str) -> str:
        """That of the one which this request made before, if it is unchanged, or a free one."""

        def will_do(id: str) -> bool:
            if kept := self.get(id):
                return kept.text == text
            return not self._database.rows("SELECT 1 FROM shelf WHERE id = ?", id)

        ids = (fingerprint(repr((self._sort, once, text, number)))[:12] for number in count())
        return next(filter(will_do, ids))

    def _write(self, kept: Kept) -> str:
        self._database.rows(
            "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?)",
            *(kept.id, self._sort, kept.name, kept.game, kept.text),
        )
        return kept.id


def _copy_of(name: str, number: int) -> str:
    def marked(original: str) -> str:
        if number == 1:
            return stock_text("{name} (copy)", name=original)
        return stock_text("{name} (copy {n})", name=original, n=number)

    return marked(_COPY.sub("", name)[: LONGEST_NAME - len(marked(""))].rstrip())
