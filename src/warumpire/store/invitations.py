"""Games that are waiting for their players' forces."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from warumpire.engine import Stored
from warumpire.engine.history.snapshots import frozen
from warumpire.errors import about
from warumpire.messages import Words, _
from warumpire.store import format_1
from warumpire.store.campaigns import ForceFile
from warumpire.store.database import Database
from warumpire.store.formats import Upgrade, upgraded
from warumpire.store.games import ListedGame
from warumpire.store.trash import NOT_DELETED

INVITATION_UPGRADES: list[Upgrade] = [format_1.invitation]


@dataclass(kw_only=True)
class Place(Stored):
    """One side, and the way in for its player."""

    name: str
    secret: bool
    """Its player brings the force."""
    terms: dict[str, Any] = field(default_factory=dict)
    """What was agreed about that force, such as its points."""
    force: ForceFile | None = None
    campaign: str = ""
    link: str = ""
    """Its token, until it is opened."""
    digest: str = ""
    """Of the token that its player has had since."""
    relinked: bool = False


@dataclass(kw_only=True)
class Invitation(Stored):
    format: int
    made: str = field(default_factory=lambda: datetime.now(UTC).isoformat())
    title: str
    game: str
    scenario: str
    scenario_text: str
    rules: dict[str, Any]
    places: dict[str, Place]
    skills: dict[str, dict[str, Any]]
    bots: dict[str, str]
    tracker: bool = False
    light: bool
    anyway: bool
    on_screen: bool
    notes: list[Words] = field(default_factory=list)


class Waiting(ListedGame):
    waiting = True


class Invitations:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def listed(self) -> list[Waiting]:
        rows = self._rows(
            "SELECT id, json_extract(invitation, '$.title'), json_extract(invitation, '$.made') "
            f"FROM invitations WHERE {NOT_DELETED} ORDER BY rowid DESC"
        )
        status = _("Waiting for forces")
        return [Waiting(id, title, status, False, made) for id, title, made in rows]

    def find(self, id: str) -> Invitation | None:
        found = f"SELECT invitation FROM invitations WHERE id = ? AND {NOT_DELETED}"
        for (text,) in self._rows(found, id):
            with about(_("This game cannot be opened")):
                return upgraded(Invitation, json.loads(text), INVITATION_UPGRADES)
        return None

    def save(self, id: str, invitation: Invitation) -> None:
        self._rows(
            "INSERT INTO invitations VALUES (?1, ?2) ON CONFLICT DO UPDATE SET invitation = ?2",
            *(id, frozen(invitation)),
        )

    def remove(self, id: str) -> None:
        """Once its game has begun."""
        self._rows("DELETE FROM invitations WHERE id = ?", id)
