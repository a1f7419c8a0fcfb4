"""Playing a campaign up its ladder, and how its two sides stand."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from warumpire.app.play import starting
from warumpire.app.play.campaigns import raise_campaign
from warumpire.app.play.games import Club, Started
from warumpire.app.play.ladder_files import (
    CampaignLadder,
    Rung,
    RungSupport,
    all_ladders,
    read_ladder,
)
from warumpire.app.play.new_game import army_from, plan_from, spelt_out
from warumpire.app.play.roster_changes import ForceBooks
from warumpire.app.play.starting import Army, GamePlan
from warumpire.engine import Fate
from warumpire.errors import Stale, UmpireError, about, fault_at
from warumpire.messages import Message, _, verbatim
from warumpire.rulings.house import House
from warumpire.store.campaigns import Campaign, CampaignForce, force_ref
from warumpire.store.ledger import Battle


class BattleShare(NamedTuple):
    """One force's part in a battle."""

    result: str
    points: int
    toll: Counter[Fate]


class ScoreLine(NamedTuple):
    title: str
    shares: list[BattleShare | None]
    """By force. One that took no part has none."""
    counts: bool
    """It was between the two forces, and was the ladder's next."""
    game: str
    """Its id, unless it has been deleted."""


class CampaignStanding(NamedTuple):
    lines: list[ScoreLine]
    ladder: CampaignLadder | None
    rung: Rung | None
    """The next battle."""
    under_way: str
    """The id of its game, once that has begun."""

    @property
    def points(self) -> list[int]:
        by_force = zip(*(line.shares for line in self.lines), strict=True)
        return [sum(each.points for each in shares if each) for shares in by_force]


def found(club: Club, ladder: CampaignLadder, house: House) -> str:
    """Every battle is mustered once, so that a fault in the last shows now.

    Ours were priced at the stock values, which a club may have changed.
    """
    armies, is_ours = [], any(each.text == ladder.text for each in all_ladders().values())
    for number, side in enumerate(ladder.sides, 1):
        with about(_("side {n}", n=number)):
            written = spelt_out(side.force)
            if "campaign" in written:
                fault = _("give a sample's name, or a force file's text.")
                raise UmpireError(fault_at("force", fault))
            armies.append(army_from(written, ladder.game, house, club.rosters))
    campaign = raise_campaign(armies, ladder.game, house, ladder.title)
    for rung in ladder.rungs.values():
        with about(_("battle {id}", id=verbatim(rung.entry.id))):
            plan = GamePlan(rung.scenario, house, dict(zip(rung.sides, armies, strict=True)))
            starting.muster(replace(_supported(plan, rung), anyway=is_ours))
    campaign.terms, campaign.ladder = ladder.terms, ladder.text
    for force, side in zip(campaign.forces, ladder.sides, strict=True):
        force.names = list(side.names)
        for unit in (each for each in force.raised if each.name == each.post):
            unit.name = ForceBooks(campaign, force).next_name(unit) if side.names else unit.name
    return club.rosters.found(campaign)


def _supported(plan: GamePlan, rung: Rung) -> GamePlan:
    def given(army: Army, support: RungSupport) -> Army:
        points = {} if support.points is None else {"points": support.points}
        return army._replace(heading={**army.heading, **points}, brings=support.brings)

    each_side = zip(rung.sides, rung.supports, strict=True)
    armies = {side: given(plan.armies[side], support) for side, support in each_side}
    return replace(plan, armies=armies, rung=rung.entry.id)


def supports_told(campaign: Campaign, rung: Rung) -> list[Message]:
    """Allies are named, but which supports a side's points buy is its secret."""
    told = []
    for force, support in zip(campaign.forces, rung.supports, strict=True):
        allies = [str(each["name"]) for each in support.brings if each.get("name")]
        if allies:
            told.append(_("{force}: joined by {allies}.", force=force.name, allies=allies))
        elif support.points is not None:
            told.append(_("{force}: {n} points of support.", force=force.name, n=support.points))
    return told


def standing(club: Club, id: str) -> CampaignStanding:
    campaign, games, lines = club.rosters.find(id), club.games.of_campaign(id), []
    ladder = read_ladder(campaign.ladder) if campaign.ladder else None
    rung = next(iter(ladder.rungs.values())) if ladder else None
    fought = [{e.game: e for e in force.battles if e.fought} for force in campaign.forces]
    every = {game: battle for own in reversed(fought) for game, battle in own.items()}
    for battle in sorted(every.values(), key=lambda each: each.number):
        parts = [own.get(battle.game) for own in fought]
        counts, worth = all(parts) and not ladder, 1
        if ladder and rung and battle.rung == rung.entry.id:
            counts, worth = True, rung.entry.worth
            rung = ladder.rungs.get(rung.leads_to.get(battle.result, ""))
        shares = [
            _share(force, part, worth * counts) if part else None
            for force, part in zip(campaign.forces, parts, strict=True)
        ]
        lines.append(ScoreLine(battle.scenario_title, shares, counts, games.get(battle.game, "")))
    begun = (game for game in games.values() if rung and _is_being_played(club, game, rung))
    return CampaignStanding(lines, ladder, rung, next(begun, ""))


def _share(force: CampaignForce, battle: Battle, worth: int) -> BattleShare:
    toll = sum(map(battle.fates, force.before(battle)), Counter[Fate]())
    return BattleShare(battle.result, worth * (battle.result == "won"), toll)


def _is_being_played(club: Club, game: str, rung: Rung) -> bool:
    [listed] = club.games.listed(game)
    return not listed.over and club.games.setup(game).get("rung") == rung.entry.id


def fight_next(
    club: Club, id: str, today: House, mode: object, computer: object, quick: bool
) -> Started:
    """The computer, if it plays, has the second force and refills it first."""
    with club.database.transaction():
        now = standing(club, id)
        if not now.rung or now.under_way:
            raise Stale(_("Its next battle has begun already, or it has no more. Reload the page."))
        if computer:
            with club.rosters.changing_force(force_ref(id, 1)) as books:
                books.refill_as_usual()
        sides = enumerate(now.rung.sides)
        request = {
            "scenario": now.rung.entry.scenario,
            "forces": {side: {"campaign": force_ref(id, index)} for index, side in sides},
            "bots": {now.rung.sides[1]: computer},
            "mode": mode,
            "quick": quick,
            "anyway": True,  # nobody could mend a force now, and the game's log tells of it
        }
        return club.start(_supported(plan_from(request, today, club.rosters), now.rung))
