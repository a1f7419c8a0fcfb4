"""Campaigns in the database."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.engine import RosterUnit, Stored
from warumpire.engine.snapshots import frozen
from warumpire.errors import about
from warumpire.store.database import Database
from warumpire.store.formats import Upgrade, upgraded

CAMPAIGN_UPGRADES: list[Upgrade] = []


@dataclass
class ForceFile(Stored):
    """The force as it was given, which every later release can read."""

    name: str
    base64: str
    heading: dict[str, Any]


@dataclass
class Battle(Stored):
    id: str
    title: str
    losses: dict[str, int]


@dataclass(kw_only=True)
class Campaign(Stored):
    format: int
    name: str
    game: str
    force: ForceFile
    house: dict[str, Any]
    units: list[RosterUnit]
    battles: list[Battle] = field(default_factory=list)
    ledger: list[str] = field(default_factory=list)


class Listed(NamedTuple):
    id: str
    name: str
    game: str


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def listed(self) -> list[Listed]:
        rows = self._rows(
            "SELECT id, json_extract(campaign, '$.name'), json_extract(campaign, '$.game') "
            "FROM campaigns ORDER BY rowid DESC"
        )
        return [Listed(*row) for row in rows]

    def find(self, id: str) -> Campaign | None:
        for (text,) in self._rows("SELECT campaign FROM campaigns WHERE id = ?", id):
            with about("The campaign"):
                return upgraded(Campaign, json.loads(text), CAMPAIGN_UPGRADES)
        return None

    def save(self, id: str, campaign: Campaign) -> None:
        self._rows(
            "INSERT INTO campaigns VALUES (?1, ?2) ON CONFLICT DO UPDATE SET campaign = ?2",
            *(id, frozen(campaign)),
        )

    def delete(self, id: str) -> None:
        self._rows("DELETE FROM campaigns WHERE id = ?", id)
