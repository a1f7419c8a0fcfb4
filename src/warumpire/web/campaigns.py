"""The host's pages for campaigns."""

from fastapi import APIRouter, Request, Response

from warumpire.app.play import campaigns
from warumpire.app.play.new_game import army_from
from warumpire.app.play.starting import house_of, what_is_new
from warumpire.app.rules.catalogue import house_from
from warumpire.plugins.installed import GAMES
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import CAMPAIGN, force_choices, force_in, play_with, see
from warumpire.web.uploads import Submitted, download, file_in
from warumpire.web.views import ServedHouse, Visiting
from warumpire.words import known_word

router = APIRouter(prefix="/campaigns", include_in_schema=False, dependencies=[HOST])


@router.get("")
def listed(visit: Visiting, club: TheClub, game: str = "") -> Response:
    picked = visit.request.query_params
    house, sets = visit.picked_rules(picked), visit.rule_sets.names()
    game = known_word(game or next(iter(GAMES)), GAMES, "a game")
    found, choices = club.rosters.listed(), force_choices(game, house, club.forces)
    return visit.page(
        "campaigns/list.html",
        listed=found,
        game=game,
        choices=choices,
        rule_sets=sets,
        picked=picked,
    )


@router.post("")
def found(visit: Visiting, fields: Submitted, club: TheClub) -> Response:
    game = known_word(fields.get("game"), GAMES, "a game")
    house = house_from(fields.get("house"), visit.picked_rules(fields))
    army = army_from(force_in(fields, "own", club.forces), game, house, club.rosters)
    return see(f"/campaigns/{club.rosters.found(army, game, house, fields.get('name', ''))}")


@router.post("/import")
def bring_in(fields: Submitted, club: TheClub) -> Response:
    file = file_in(fields, "campaign", "Pick a campaign that Warumpire exported.")
    return see(f"/campaigns/{club.rosters.bring_in(file)}")


@router.get("/{id}/export")
def export(id: str, club: TheClub) -> Response:
    name = f"{club.rosters.name_of(id)}.warumpire"
    return download(name, club.rosters.export(id), "application/gzip")


@router.post("/{id}/rules")
def take_up(id: str, club: TheClub, today: ServedHouse) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.take_up(campaign, today)
    return see(f"/campaigns/{id}")


@router.get("/{id}")
def roster(visit: Visiting, id: str) -> Response:
    campaign = visit.club.rosters.find(id)
    house = house_of(campaign.rules)
    refills = {
        unit.id: [
            (skill, level, campaigns.after_refill(campaign, skill, level)[0])
            for skill, level in campaigns.skills_of(campaign, unit)
        ]
        for unit in campaign.units
    }
    return visit.page(
        "campaigns/roster.html",
        id=id,
        campaign=campaign,
        skills=refills,
        levels={id: house.choices(each.levels) for id, each in campaigns.skills(campaign).items()},
        news=what_is_new(campaign.rules, visit.house, campaign.game)[1],
    )


@router.get("/{id}/play")
def play(request: Request, id: str, club: TheClub) -> Response:
    campaign = club.rosters.find(id)
    return play_with(request, club, campaign.game, campaign.name, CAMPAIGN + id, f"/campaigns/{id}")


@router.post("/{id}/refill")
def refill(id: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.refill(campaign, fields.get("unit"), fields.get("source"))
    return see(f"/campaigns/{id}")


@router.post("/{id}/skills/{skill}")
def appoint(id: str, skill: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.appoint(campaign, fields.get("unit"), skill, fields.get("level"))
    return see(f"/campaigns/{id}")


@router.post("/{id}/figures")
def correct_figures(id: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.set_figures(campaign, fields)
    return see(f"/campaigns/{id}")


@router.post("/{id}/battles/{battle}")
def correct_losses(id: str, battle: str, fields: Submitted, club: TheClub) -> Response:
    with club.rosters.changing(id) as campaign:
        campaigns.edit_losses(campaign, battle, fields)
    return see(f"/campaigns/{id}")


@router.post("/{id}/delete")
def delete(id: str, club: TheClub) -> Response:
    club.rosters.delete(id)
    return see(f"/campaigns?deleted={id}")
