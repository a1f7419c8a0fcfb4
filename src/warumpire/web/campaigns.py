"""The host's pages for campaigns."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from warumpire.app.play import campaigns, ladders, transfers
from warumpire.app.play.ladder_files import all_ladders, read_ladder
from warumpire.app.play.levels import LEVELS
from warumpire.app.play.new_game import army_from
from warumpire.app.play.roster_changes import ForceBooks
from warumpire.app.play.starting import house_of, what_is_new
from warumpire.app.rules.catalogue import house_from
from warumpire.app.scenarios.catalogue import is_playable_on_screen
from warumpire.app.scenarios.maps import map_picture
from warumpire.errors import about
from warumpire.messages import _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import facts_of
from warumpire.rulings.origins import Origin
from warumpire.store.campaigns import ANY_NUMBER, CampaignTerms, force_ref
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import CAMPAIGN, force_choices, force_in, play_with, see, to_the_seats
from warumpire.web.uploads import Submitted, download, file_in
from warumpire.web.views import ServedHouse, Visiting
from warumpire.words import known_word

router = APIRouter(prefix="/campaigns", include_in_schema=False, dependencies=[HOST])


def _force(id: str, force: Annotated[int, Query(ge=0, le=1)] = 0) -> str:
    return force_ref(id, force)


NamedForce = Annotated[str, Depends(_force)]


@router.get("")
def listed(visit: Visiting, club: TheClub, game: str = "") -> Response:
    picked = visit.request.query_params
    house, sets = visit.picked_rules(picked), visit.rule_sets.names()
    game = known_word(game or next(iter(GAMES)), GAMES, _("a game"))
    return visit.page(
        "campaigns/list.html",
        listed=club.rosters.listed(),
        ladders=all_ladders(),
        game=game,
        choices=force_choices(game, house, club.forces),
        rule_sets=sets,
        picked=picked,
    )


@router.post("")
def found(visit: Visiting, fields: Submitted, club: TheClub) -> Response:
    game = known_word(fields.get("game"), GAMES, _("a game"))
    house = house_from(fields.get("house"), visit.picked_rules(fields))
    prefixes = ("own", "rival") if "both" in fields else ("own",)
    forces = (force_in(fields, prefix, club.forces) for prefix in prefixes)
    armies = [army_from(force, game, house, club.rosters) for force in forces]
    campaign = campaigns.raise_campaign(armies, game, house, fields.get("name", ""))
    return see(f"/campaigns/{club.rosters.found(campaign)}")


@router.post("/ladder")
def found_on_ladder(fields: Submitted, club: TheClub, house: ServedHouse) -> Response:
    if "ladder" in fields:
        ladder = all_ladders()[known_word(fields["ladder"], all_ladders(), _("a ladder"))]
        return see(f"/campaigns/{ladders.found(club, ladder, house)}")
    file = file_in(fields, "file", _("Pick a ladder's file, which is TOML."))
    with about(file.name):
        return see(f"/campaigns/{ladders.found(club, read_ladder(file.text()), house)}")


@router.get("/ladder")
def ladder_file(id: str) -> Response:
    ladder = all_ladders()[known_word(id, all_ladders(), _("a ladder"))]
    return download(f"{ladder.title}.toml", ladder.text.encode(), "application/toml")


@router.post("/import")
def bring_in(fields: Submitted, club: TheClub) -> Response:
    file = file_in(fields, "campaign", _("Pick a campaign that Warumpire exported."))
    return see(f"/campaigns/{transfers.bring_in_campaign(club, file)}")


@router.get("/{id}/export")
def export(id: str, club: TheClub) -> Response:
    name = f"{club.rosters.name_of(id)}.warumpire"
    return download(name, club.rosters.export(id), "application/gzip")


@router.post("/{id}/rules")
def take_up(id: str, club: TheClub, today: ServedHouse) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.take_up(campaign, today)
    return see(f"/campaigns/{id}")


@router.post("/{id}/terms")
def set_terms(id: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.set_terms(campaign, fields)
    return see(f"/campaigns/{id}")


@router.get("/{id}")
def campaign_page(visit: Visiting, id: str) -> Response:
    campaign, standing = visit.club.rosters.find(id), ladders.standing(visit.club, id)
    house, scenario = house_of(campaign.rules), standing.rung and standing.rung.scenario
    return visit.page(
        "campaigns/campaign.html",
        id=id,
        campaign=campaign,
        standing=standing,
        supports=ladders.supports_told(campaign, standing.rung) if standing.rung else [],
        map=scenario and map_picture(scenario, house, on_screen=True),
        has_map=scenario and is_playable_on_screen(scenario),
        levels=LEVELS,
        forces=[ForceBooks(campaign, force) for force in campaign.forces],
        terms=facts_of(CampaignTerms, house),
        any_number=ANY_NUMBER,
        origin=Origin.HOUSE,
        news=what_is_new(campaign.rules, visit.house, campaign.game)[1],
    )


@router.get("/{id}/play")
def play(request: Request, id: str, club: TheClub) -> Response:
    campaign = club.rosters.find(id)
    own, rival = CAMPAIGN + id, CAMPAIGN + force_ref(id, 1) if campaign.forces[1:] else ""
    name = campaign.forces[0].name if rival else campaign.name
    return play_with(request, club, campaign.game, name, own, f"/campaigns/{id}", rival)


@router.post("/{id}/next")
def fight_next(visit: Visiting, id: str, fields: Submitted) -> Response:
    mode, computer = fields.get("mode", "table"), fields.get("opponent")
    computer = "solo" if computer and mode != "screen" else computer
    quick = mode == "screen" and "quick" in fields
    started = ladders.fight_next(visit.club, id, visit.house, mode, computer, quick)
    return to_the_seats(visit, started, fields)


@router.post("/{id}/refill")
def refill(id: str, force: NamedForce, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing_force(force) as books:
        books.refill(*map(fields.get, ("unit", "source", "men", "name")))
    return see(f"/campaigns/{id}")


@router.post("/{id}/skills/{skill}")
def appoint(id: str, force: NamedForce, skill: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing_force(force) as books:
        books.appoint(fields.get("unit"), skill, fields.get("level"))
    return see(f"/campaigns/{id}")


@router.post("/{id}/names")
def rename(id: str, force: NamedForce, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing_force(force) as books:
        books.rename(fields)
    return see(f"/campaigns/{id}")


@router.post("/{id}/figures")
def correct_figures(id: str, force: NamedForce, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing_force(force) as books:
        books.set_figures(fields)
    return see(f"/campaigns/{id}")


@router.post("/{id}/battles/{battle}")
def correct_losses(
    id: str, force: NamedForce, battle: str, fields: Submitted, club: TheClub
) -> Response:
    with club.rosters.changing_force(force) as books:
        books.edit_losses(battle, fields)
    return see(f"/campaigns/{id}")


@router.post("/{id}/delete")
def delete(id: str, club: TheClub) -> Response:
    club.rosters.delete(id)
    return see(f"/campaigns?deleted={id}")
