"""A campaign's roster: casualties from each game, and the price of making them good."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from warumpire.app import desk
from warumpire.app.catalogue import stock_house
from warumpire.app.starting import Army, read_army, rulebook
from warumpire.engine import RosterUnit
from warumpire.errors import NotFound, UmpireError, about
from warumpire.files import Source
from warumpire.games import GAMES
from warumpire.games.pioneers import skill
from warumpire.games.pioneers.force import PIONEER_LEVEL
from warumpire.rulings import Text, Whole
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.store.campaigns import CAMPAIGN_UPGRADES, Battle, Campaign, Campaigns, ForceFile
from warumpire.store.database import Database
from warumpire.words import counted, known_word, listing, quote

MOST_CAMPAIGNS = 200
RECRUITS, PIONEERS = "recruits", "pioneers"


class Rosters:
    def __init__(self, database: Database) -> None:
        self._database, self._campaigns = database, Campaigns(database)
        self.listed = self._campaigns.listed

    def found(self, army: Army, game_id: str, house: House, name: object = "") -> str:
        force = read_army(army, game_id, house)
        game = GAMES[force.game]
        with about("name"):
            called = Text().read(name) or force.name
        campaign = Campaign(
            format=len(CAMPAIGN_UPGRADES) + 1,
            name=called,
            game=game.id,
            force=ForceFile(
                army.source.name, b64encode(army.source.content).decode(), dict(army.heading)
            ),
            house=house.beyond(stock_house()),
            units=game.ruleset.roster(force, game.settings(Reader(house))),
        )
        desk.report_on(force, Reader(house))
        with self._database.transaction():
            if len(self.listed()) >= MOST_CAMPAIGNS:
                raise UmpireError(f"The limit is {MOST_CAMPAIGNS} campaigns. Delete one first.")
            self._campaigns.save(id := secrets.token_hex(6), campaign)
        return id

    def find(self, id: str) -> Campaign:
        campaign = self._campaigns.find(id)
        if campaign is None:
            raise NotFound(f"There is no campaign {quote(id)}.")
        return campaign

    def delete(self, id: str) -> None:
        self.find(id)
        self._campaigns.delete(id)

    @contextmanager
    def changing(self, id: str) -> Iterator[Campaign]:
        with self._database.transaction():
            yield (campaign := self.find(id))
            self._campaigns.save(id, campaign)

    def army(self, id: str) -> Army:
        campaign = self.find(id)
        if not any(unit.figures for unit in campaign.units):
            raise UmpireError(f"{campaign.name} has no figures left. Refill its units first.")
        source = Source(campaign.force.name, b64decode(campaign.force.base64))
        return Army(source, campaign.force.heading, id, {unit.id: unit for unit in campaign.units})

    def report(self, id: str, battle: Battle, fought: bool) -> None:
        """Enter a finished game, or take out one that was reopened. Its campaign may be gone."""
        if self._campaigns.find(id) is None:
            return
        with self.changing(id) as campaign:
            for old in [each for each in campaign.battles if each.id == battle.id]:
                _set_losses(campaign, old, {})
                campaign.battles.remove(old)
                campaign.ledger.append(f"{old.title} was reopened, and its casualties taken back.")
            if fought:
                campaign.battles.append(entered := Battle(battle.id, battle.title, {}))
                _set_losses(campaign, entered, battle.losses)
                campaign.ledger.append(f"{battle.title}. Lost: {_told(campaign, entered)}.")


def house_of(campaign: Campaign) -> House:
    return rulebook().house(campaign.house)


def _unit(campaign: Campaign, id: object) -> RosterUnit:
    units = {unit.id: unit for unit in campaign.units}
    return units[known_word(id, units, "a unit of this campaign")]


def _told(campaign: Campaign, battle: Battle) -> str:
    lost = [f"{n} of {_unit(campaign, id).name}" for id, n in battle.losses.items() if n]
    return listing(lost) or "nobody"


def _set_losses(campaign: Campaign, battle: Battle, losses: Mapping[str, int]) -> None:
    for unit in campaign.units:
        restored = unit.figures + battle.losses.get(unit.id, 0)
        unit.figures = min(max(restored - losses.get(unit.id, 0), 0), unit.full)
    battle.losses = {unit.id: losses.get(unit.id, 0) for unit in campaign.units}


def edit_losses(campaign: Campaign, battle_id: object, typed: Mapping[str, object]) -> None:
    battles = {battle.id: battle for battle in campaign.battles}
    battle, losses = battles[known_word(battle_id, battles, "a battle of this campaign")], {}
    for id, raw in typed.items():
        unit = _unit(campaign, id)
        with about(unit.name):
            losses[unit.id] = Whole(0, unit.full).read(raw)
    _set_losses(campaign, battle, battle.losses | losses)
    campaign.ledger.append(f"{battle.title}, corrected. Lost: {_told(campaign, battle)}.")


def set_figures(campaign: Campaign, typed: Mapping[str, object]) -> None:
    """A correction of the books, which is no refill and costs no level."""
    for id, raw in typed.items():
        unit = _unit(campaign, id)
        with about(unit.name):
            figures = Whole(0, unit.full).read(raw)
        if figures != unit.figures:
            campaign.ledger.append(f"{unit.name}: corrected from {unit.figures} to {figures}.")
            unit.figures = figures


def appoint(campaign: Campaign, id: object, typed: object) -> None:
    """Any unit can be the pioneers, but only one."""
    chosen, house = _unit(campaign, id), house_of(campaign)
    with about("level"):
        level = PIONEER_LEVEL.under(house).read(typed)
    for unit in campaign.units:
        unit.pioneer = level if unit is chosen else None
    campaign.ledger.append(
        f"{chosen.name}: {level} pioneers." if level else "There are no pioneers."
    )


def level_after_refill(
    campaign: Campaign, unit: RosterUnit, from_pioneers: bool
) -> tuple[str | None, str]:
    """The level that the unit would have, and why."""
    given = {"level": unit.pioneer, "from_pioneers": from_pioneers}
    ruling = desk.resolve(skill.refill, given, house_of(campaign), dice=())
    return ruling.outcome.level, " ".join(step.text for step in ruling.steps)


def refill(campaign: Campaign, id: object, source: object) -> None:
    """Bring a unit up to strength with new men, new pioneers, or men of another unit."""
    unit = _unit(campaign, id)
    donor = None if source in (RECRUITS, PIONEERS) else _unit(campaign, source)
    men = min(unit.full - unit.figures, donor.figures if donor else unit.full)
    if donor is unit or not men:
        raise UmpireError(f"{unit.name} is at full strength, or there is nobody there to take.")
    unit.figures += men
    whence = donor.name if donor else f"new {source}"
    text = f"{unit.name} takes {counted(men, 'figure')} from {whence}."
    if donor:
        donor.figures -= men
    if unit.pioneer:
        skilled = bool(donor.pioneer) if donor else source == PIONEERS
        unit.pioneer, why = level_after_refill(campaign, unit, skilled)
        text += f" {why}" + f" They are {unit.pioneer} pioneers." * bool(unit.pioneer)
    campaign.ledger.append(text)
