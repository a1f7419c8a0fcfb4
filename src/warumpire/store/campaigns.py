"""Campaigns in the database."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.engine import Fate, RosterUnit, Stored
from warumpire.engine.history.snapshots import frozen
from warumpire.errors import about
from warumpire.messages import Words, _, joined
from warumpire.rulings import Whole, fact
from warumpire.store import format_1
from warumpire.store.database import Database
from warumpire.store.formats import Document, Upgrade, upgraded
from warumpire.store.ledger import Battle, Posting, roster
from warumpire.store.trash import NOT_DELETED

CAMPAIGN_UPGRADES: list[Upgrade] = [format_1.campaign]
ANY_NUMBER = 999
"""So many replacements are no limit."""


@dataclass
class ForceFile(Stored):
    """The force as it was given, which every later release can read."""

    name: str
    base64: str
    heading: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class CampaignTerms(Stored):
    """What happens between battles. These are house rules, from no supplement or rulebook."""

    dead_up_to: int = fact(Whole(0, 6), "A lost figure is dead on a D6 of up to", 2)
    wounded_up_to: int = fact(Whole(0, 6), "Or wounded, to miss one battle, on up to", 4)
    replacements: int = fact(Whole(0, ANY_NUMBER), "Replacements before each battle", 3)
    skilled_price: int = fact(Whole(1, 9), "Replacements for a man who has a skill", 2)
    experience_to_rise: int = fact(Whole(1, 99), "Experience to rise a step", 3)
    most_steps: int = fact(Whole(0, 5), "Steps that anyone can rise", 2)
    stand_in_lacks: int = fact(Whole(0, 5), "Steps that a stand-in lacks", 1)

    def fate(self, face: int) -> Fate:
        if face <= self.dead_up_to:
            return "dead"
        return "wounded" if face <= self.wounded_up_to else "returning"

    def steps(self, unit: RosterUnit) -> int:
        return min(unit.experience // self.experience_to_rise, self.most_steps)


@dataclass(kw_only=True)
class CampaignForce(Stored):
    name: str
    file: ForceFile
    raised: list[RosterUnit]
    """Its units as they began."""
    ledger: list[Posting] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """For those who fill its posts."""
    lacks_posts: bool = False
    """It was raised in format 1, which kept no leaders."""

    @property
    def units(self) -> list[RosterUnit]:
        return roster(self.raised, self.ledger)

    @property
    def battles(self) -> list[Battle]:
        return [each for each in self.ledger if isinstance(each, Battle)]

    def before(self, battle: Battle) -> list[RosterUnit]:
        return roster(self.raised, self.ledger[: self.ledger.index(battle)])


@dataclass(kw_only=True)
class Campaign(Stored):
    format: int = len(CAMPAIGN_UPGRADES) + 1
    name: str
    game: str
    rules: dict[str, Any]
    terms: CampaignTerms
    forces: list[CampaignForce]
    """One, or both sides."""
    ladder: str = ""
    """The text of its file, if it follows one."""
    log: list[Words] = field(default_factory=list)


def force_ref(campaign: str, index: int) -> str:
    """How a game names a campaign's force: by its id, with `/2` for the second."""
    return f"{campaign}/2" if index else campaign


def split_ref(ref: str) -> tuple[str, int]:
    return ref.removesuffix("/2"), int(ref.endswith("/2"))


class ListedCampaign(NamedTuple):
    id: str
    name: str
    game: str
    forces: dict[str, Words]
    """The name of each, by its `force_ref`."""


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def listed(self) -> list[ListedCampaign]:
        rows = self._rows(
            "SELECT id, json_extract(campaign, '$.name'), json_extract(campaign, '$.game'), "
            "json_extract(campaign, '$.forces[0].name'), "
            "json_extract(campaign, '$.forces[1].name') "
            f"FROM campaigns WHERE {NOT_DELETED} ORDER BY rowid DESC"
        )
        listed = []
        for id, name, game, *both in rows:
            names = [joined([name, each], ", ") for each in both] if all(both) else [name]
            forces = {force_ref(id, index): each for index, each in enumerate(names)}
            listed.append(ListedCampaign(id, name, game, forces))
        return listed

    def document(self, id: str) -> Document | None:
        """Just as it is stored, even if it has been deleted."""
        rows = self._rows("SELECT campaign FROM campaigns WHERE id = ?", id)
        return json.loads(rows[0][0]) if rows else None

    def find(self, id: str) -> Campaign | None:
        """One that has been deleted is found too, as it may come back."""
        with about(_("The campaign")):
            document = self.document(id)
            return upgraded(Campaign, document, CAMPAIGN_UPGRADES) if document else None

    def set_aside(self, id: str, new: str) -> None:
        """Give a deleted one another id."""
        for table in ("campaigns", "trash"):
            self._rows(f"UPDATE {table} SET id = ? WHERE id = ?", new, id)

    def save(self, id: str, campaign: Campaign) -> None:
        self._rows(
            "INSERT INTO campaigns VALUES (?1, ?2) ON CONFLICT DO UPDATE SET campaign = ?2",
            *(id, frozen(campaign)),
        )
