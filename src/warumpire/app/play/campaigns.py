"""The club's campaigns: founding and keeping them, and fielding their forces."""

import re
import secrets
from base64 import b64decode
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from warumpire.app.play.ladder_files import read_ladder
from warumpire.app.play.roster_changes import ForceBooks, numbered
from warumpire.app.play.starting import Army, house_of, read_army, what_is_new
from warumpire.app.rules import desk
from warumpire.dice import Thrower
from warumpire.errors import NotFound, UmpireError, about
from warumpire.files import Source
from warumpire.messages import _, joined, stock_text
from warumpire.plugins.installed import GAMES
from warumpire.rulings import Text
from warumpire.rulings.facts import facts_of, read_plain
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.store.campaigns import (
    CAMPAIGN_UPGRADES,
    Campaign,
    CampaignForce,
    Campaigns,
    CampaignTerms,
    split_ref,
)
from warumpire.store.database import Database
from warumpire.store.exports import packed, unpacked
from warumpire.store.formats import DAMAGED, upgraded
from warumpire.store.ledger import Battle
from warumpire.store.trash import Trash
from warumpire.words import quote

MOST_CAMPAIGNS = 200
_ID = re.compile("[0-9a-f]{12}")


def raise_campaign(armies: Sequence[Army], game: str, house: House, name: object = "") -> Campaign:
    forces: list[CampaignForce] = []
    for army in armies:
        force = read_army(army, game, house)
        desk.report_on(force, Reader(house))
        raised = GAMES[game].roster(force, house)
        is_twin = forces and forces[0].name == force.name
        own = numbered(force.name, 2) if is_twin else force.name
        forces.append(CampaignForce(name=own, file=army.file, raised=raised))
    with about("name"):
        called = Text().read(name) or _named_for(*(each.name for each in forces))
    rules = house.whole(game)
    return Campaign(name=called, game=game, rules=rules, terms=CampaignTerms(), forces=forces)


def _named_for(first: str, second: str = "") -> str:
    return stock_text("{first} v {second}", first=first, second=second) if second else first


class Rosters:
    def __init__(self, database: Database) -> None:
        self._database, self._campaigns = database, Campaigns(database)
        self._trash, self.listed = Trash(database), self._campaigns.listed

    def found(self, campaign: Campaign) -> str:
        return self._add(secrets.token_hex(6), campaign)

    def _add(self, id: str, campaign: Campaign) -> str:
        with self._database.transaction():
            if len(self.listed()) >= MOST_CAMPAIGNS:
                raise UmpireError(
                    _("The limit is {n} campaigns. Delete one first.", n=MOST_CAMPAIGNS)
                )
            self._campaigns.save(id, campaign)
        return id

    def name_of(self, id: str) -> str:
        for each in self.listed():
            if each.id == id:
                return each.name
        raise NotFound(_("There is no campaign {id}. It may have been deleted.", id=quote(id)))

    def find(self, id: str) -> Campaign:
        self.name_of(id)
        campaign = self._campaigns.find(id)
        assert campaign
        return _with_posts(campaign)

    def books(self, ref: str) -> ForceBooks:
        id, index = split_ref(ref)
        return ForceBooks.of(self.find(id), index)

    def delete(self, id: str) -> None:
        self._trash.put("campaign", id, self.name_of(id))

    def export(self, id: str) -> bytes:
        self.name_of(id)
        return packed({"warumpire": "campaign", "id": id} | (self._campaigns.document(id) or {}))

    def bring_in(self, source: Source) -> str:
        """It keeps its id, which its games know it by, unless a campaign here is using that."""
        with about(source.name):
            document = unpacked(source.content, "campaign")
            id, campaign = str(document.get("id")), upgraded(Campaign, document, CAMPAIGN_UPGRADES)
            _check(campaign)
            _with_posts(campaign)
        with self._database.transaction():
            if self._trash.find(id):
                self._campaigns.set_aside(id, secrets.token_hex(6))
            here = self._campaigns.document(id)
            if here and self.find(id) == campaign:
                return id
            if here or not _ID.fullmatch(id):
                id = secrets.token_hex(6)
                campaign.name = stock_text("{name} (imported)", name=campaign.name)
                campaign.log.append(_("Imported as a copy. Earlier games report to the original."))
            return self._add(id, campaign)

    @contextmanager
    def changing(self, id: str) -> Iterator[Campaign]:
        with self._database.transaction():
            yield (campaign := self.find(id))
            self._campaigns.save(id, campaign)

    @contextmanager
    def changing_force(self, ref: str) -> Iterator[ForceBooks]:
        id, index = split_ref(ref)
        with self.changing(id) as campaign:
            yield ForceBooks.of(campaign, index)

    def army(self, ref: str) -> Army:
        books = self.books(ref)
        if not any(unit.figures for unit in books.units if not unit.leads):
            text = _("{force} has no figures left. Refill its units first.", force=books.force.name)
            raise UmpireError(text)
        roster = {unit.id: replace(unit, bonus=books.bonus(unit)) for unit in books.units}
        return Army.of(books.force.file)._replace(campaign=ref, roster=roster)

    def report(self, ref: str, battle: Battle, throw: Thrower, unless_fought: bool = False) -> None:
        """Enter a game that has finished, or been reopened. Its campaign may be gone."""
        id, index = split_ref(ref)
        if (campaign := self._campaigns.find(id)) and index < len(campaign.forces):
            ForceBooks.of(_with_posts(campaign), index).enter(battle, throw, unless_fought)
            self._campaigns.save(id, campaign)

    def battle_like(
        self, id: str, title: str, losses: Mapping[str, int], taken: Container[str]
    ) -> str:
        """The game that an export in format 1 was, as it did not say. Those `taken` are others."""
        campaign = self._campaigns.find(id)
        games = {
            battle.game: all(losses.get(unit, 0) == lost for unit, lost in battle.losses.items())
            for battle in (campaign.forces[0].battles if campaign else ())
            if battle.fought and battle.title == title and battle.game not in taken
        }
        return max(games, key=games.__getitem__, default="")


def _with_posts(campaign: Campaign) -> Campaign:
    """One from format 1 finds its leaders and heroes in its force's file."""
    for force in (each for each in campaign.forces if each.lacks_posts):
        house, raised = house_of(campaign.rules), {unit.id: unit for unit in force.raised}
        with suppress(UmpireError):  # it can still be read, corrected and exported
            listed = read_army(Army.of(force.file), campaign.game, house)
            for unit in GAMES[campaign.game].roster(listed, house):
                if unit.post:
                    raised.setdefault(unit.id, unit).post = unit.post
            force.raised, force.lacks_posts = list(raised.values()), False
    return campaign


def _check(campaign: Campaign) -> None:
    if campaign.game not in GAMES:
        raise UmpireError(
            _("it is for {game}, which this Warumpire lacks.", game=quote(campaign.game))
        )
    read_plain(CampaignTerms, vars(campaign.terms))
    with about(_("its ladder")):
        if campaign.ladder and read_ladder(campaign.ladder).game != campaign.game:
            raise UmpireError(_("it is for another game."))
    try:
        is_sound = [_is_sound(ForceBooks(campaign, force)) for force in campaign.forces]
    except (KeyError, ValueError):
        raise UmpireError(DAMAGED) from None
    if not all(is_sound) or len(is_sound) not in ({2} if campaign.ladder else {1, 2}):
        raise UmpireError(DAMAGED)


def _is_sound(books: ForceBooks) -> bool:
    b64decode(books.force.file.base64)
    return all(
        0 <= unit.figures <= unit.figures + unit.wounded <= unit.full <= 1000
        and all(level in books.house.rows[skill.levels] for skill, level in books.skills_of(unit))
        for unit in books.units
    )


def take_up(campaign: Campaign, today: House) -> None:
    newer, news = what_is_new(campaign.rules, today, campaign.game)
    if news:
        campaign.rules |= newer
        campaign.log.append(joined([_("Today's values were taken up."), *news]))


def set_terms(campaign: Campaign, typed: Mapping[str, object]) -> None:
    """The fates that have been rolled stand."""
    old, campaign.terms = campaign.terms, read_plain(CampaignTerms, typed)
    for fact in facts_of(CampaignTerms, house_of(campaign.rules)):
        if (now := getattr(campaign.terms, fact.name)) != (was := getattr(old, fact.name)):
            told = _("{what}: {new}, in place of {old}.", what=fact.label, new=now, old=was)
            campaign.log.append(told)
