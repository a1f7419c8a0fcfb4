"""The host's pages: starting a game, handing out its seats, and importing and deleting."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from warumpire.app.play import guides, inviting, transfers
from warumpire.app.play.games import Started
from warumpire.app.play.levels import LEVELS
from warumpire.app.play.new_game import HEADING, kept_forces, plan_from, ready_forces, skill_ids
from warumpire.app.play.starting import IllegalForce
from warumpire.app.scenarios.catalogue import (
    all_scenarios,
    find_scenario,
    is_playable_on_screen,
    on_offer,
)
from warumpire.app.scenarios.maps import map_picture, map_warnings
from warumpire.engine.seats import SHARED, SPECTATOR
from warumpire.engine.solo.tempers import TEMPERS
from warumpire.errors import NotAllowed, UmpireError
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.messages import _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import facts_of
from warumpire.rulings.house import House
from warumpire.scenario.pieces import CLASS_NAMES
from warumpire.store.user_files import KEPT, UserFiles
from warumpire.web.access import HOST, HOST_COOKIE, TheClub, is_host_key
from warumpire.web.cookies import set_cookie
from warumpire.web.lan import Lan, is_loopback
from warumpire.web.uploads import Submitted, file_in, form_fields
from warumpire.web.views import LogPlace, Visit, Visiting, page, qr_code
from warumpire.words import known_word

router = APIRouter(prefix="/games", include_in_schema=False, dependencies=[HOST])
door = APIRouter(include_in_schema=False)

OWN_FILE, SECRET, CAMPAIGN = "file", "secret", "campaign:"


def see(url: str) -> Response:
    return RedirectResponse(url, 303)


@door.get("/host")
def become_host(request: Request, club: TheClub, key: str = "") -> Response:
    if not is_host_key(club, key):
        raise NotAllowed(_("That is not the host's key. Use the link that Warumpire printed."))
    response = see("/")
    set_cookie(request, response, HOST_COOKIE, key)
    return response


def force_choices(game: str, house: House, shelf: UserFiles | None = None) -> dict[str, Any]:
    """What the form for one force offers. Only the host's forms are given the shelf."""
    facts = [f for f in facts_of(GAMES[game].force.heading, house) if f.name in HEADING]
    skills = {id: house.choices(s.levels) for id, s in GAMES[game].skills_under(house).items()}
    kept = kept_forces(game, shelf) if shelf else {}
    return {
        "game": game,
        "ready": kept | ready_forces(game, house),
        "facts": facts,
        "skills": skills,
    }


def force_in(
    fields: dict[str, object], prefix: str, shelf: UserFiles | None = None
) -> dict[str, object]:
    picked, file = str(fields.get(f"{prefix}.force", "")), fields.get(f"{prefix}.file")
    heading = {name: fields.get(f"{prefix}.{name}") for name in HEADING}
    if picked.startswith(CAMPAIGN):
        return heading | {"campaign": picked.removeprefix(CAMPAIGN)}
    if shelf and picked.startswith(KEPT):
        return heading | {"text": shelf.opened(picked)}
    if picked == OWN_FILE and file is None:
        raise UmpireError(_("Pick the force's file: TOML, CSV or XLSX."))
    return heading | ({"text": file} if picked == OWN_FILE else {"sample": picked})


@router.get("/new")
def new_game(visit: Visiting, scenario: str = "") -> Response:
    """The query may name a side's force, as the form would."""
    named = visit.club.scenarios.opened(scenario) or next(iter(all_scenarios()))
    return _new_game_page(visit, named)


def _new_game_page(visit: Visit, named: object, error: UmpireError | None = None) -> Response:
    scenario, club = find_scenario(named), visit.club
    house = visit.picked_rules(visit.request.query_params)
    is_ours = scenario in all_scenarios().values()
    return visit.page(
        "games/new.html",
        error,
        house=house,
        rule_sets=visit.rule_sets.names(),
        scenario=scenario,
        scenery=[
            _("{sort} {n}", sort=CLASS_NAMES[sort], n=n) for sort, n in scenario.minimum.items()
        ],
        own_file=not is_ours,
        levels=LEVELS,
        tempers=TEMPERS,
        has_map=is_playable_on_screen(scenario),
        map=map_picture(scenario, house, on_screen=True),
        warnings=[] if is_ours else map_warnings(scenario, house),
        choices=force_choices(scenario.game, house, club.forces),
        campaigns=[each for each in club.rosters.listed() if each.game == scenario.game],
        picked=visit.request.query_params,
        illegal=isinstance(error, IllegalForce),
    )


@router.get("/missions")
def missions(
    request: Request, club: TheClub, game: str = "", solo: bool = False, mode: str = ""
) -> Response:
    offered = on_offer(club.scenarios, game and known_word(game, GAMES, _("a game")))
    found = [each for each in offered if each.layout]
    return page(
        request, "games/missions.html", solo=solo, at_a_table=mode == "table", scenarios=found
    )


def play_with(
    request: Request, club: TheClub, game: str, name: str, force: str, home: str, rival: str = ""
) -> Response:
    """Every scenario and side that a force could take. `home` is the force's own page."""
    shown = {"game": game, "name": name, "force": force, "home": home, "rival": rival}
    return page(
        request, "games/play_with.html", 200, scenarios=on_offer(club.scenarios, game), **shown
    )


@router.post("/own")
def own_scenario(visit: Visiting, fields: Submitted) -> Response:
    return _new_game_page(visit, fields.get("scenario"))


@router.post("/new")
def start(visit: Visiting, fields: Submitted, club: TheClub) -> Response:
    sides, house = find_scenario(fields.get("scenario")).sides, visit.picked_rules(fields)
    terms = {
        side: force_in(fields, side) | {"points": fields.get(f"{side}.limit")}
        for side in sides
        if fields.get(f"{side}.force") == SECRET
    }
    computer = "bot" if fields.get("mode") == "screen" else "solo"
    try:
        given = {
            "scenario": fields["scenario"],
            "forces": {
                side: force_in(fields, side, club.forces) for side in sides if side not in terms
            },
            **{id: {side: fields.get(f"{side}.{id}") for side in sides} for id in skill_ids()},
            "house": fields.get("house"),
            "mode": fields.get("mode"),
            "bots": {side: fields.get(f"{side}.{computer}") for side in sides},
            "tracker": fields.get("mode") != "screen" and fields.get("tracker"),
            "light": fields.get("light", False),
            "anyway": "anyway" in fields,
            "quick": fields.get("mode") == "screen" and "quick" in fields,
        }
        shown = visit.rule_sets.find(fields.get("rules:shown"))
        plan = plan_from(given, house, club.rosters, _switches(shown, fields))
        if terms:
            return see(f"/games/{inviting.invite(club, plan, terms)}")
        started = club.start(plan)
    except UmpireError as error:
        return _new_game_page(visit, fields["scenario"], error)
    return to_the_seats(visit, started, fields)


def to_the_seats(visit: Visit, started: Started, fields: Mapping[str, object]) -> Response:
    """A script cannot see a redirect's token, so the lobby leads on."""
    if len(started.seats) == 1:
        return see(f"/games/{started.id}?take={next(iter(started.seats))}")
    if fields.get("phones") == SHARED:
        visit.club.share(started)
        if fields.get("mode") == "screen" or visit.request.app.state.standalone:
            return see(f"/games/{started.id}?take={SHARED}")
    return see(f"/games/{started.id}")


@router.post("/quick")
def quick_start(visit: Visiting, fields: Submitted, club: TheClub) -> Response:
    """As the first side, against the default opponent."""
    named = club.scenarios.opened(str(fields.get("scenario", "")))
    _ours, theirs = find_scenario(named).sides
    given = {"scenario": named, "mode": "screen", "bots": {theirs: next(iter(LEVELS))}}
    started = club.start(plan_from(given | {"quick": True}, visit.house, club.rosters))
    return to_the_seats(visit, started, fields)


@router.post("/guided")
def guided_start(visit: Visiting, fields: Submitted) -> Response:
    return to_the_seats(visit, guides.start(visit.club, fields.get("game")), fields)


def _switches(house: House, fields: Mapping[str, object]) -> dict[str, bool]:
    """Those that the player has turned. The form names each that it offers, ticked or not."""
    offered = (key for key in house.layout.switches if f"{key}?" in fields)
    return {key: key in fields for key in offered if (key in fields) != house.peek(key)}


async def _exported(request: Request) -> Source:
    fields = await form_fields(request, MOST_GAME_BYTES)
    return file_in(fields, "game", _("Pick a file that Warumpire exported."))


@router.post("/import")
def bring_in(source: Annotated[Source, Depends(_exported)], club: TheClub) -> Response:
    return see(f"/games/{transfers.bring_in(club, source).id}")


@router.get("/{game}")
def lobby(request: Request, game: str, club: TheClub, before: LogPlace = None) -> Response:
    lan: Lan | None = request.app.state.lan
    base = _address_for_phones(request, lan)
    addresses = {each: lan.url(each) == base for each in lan.addresses()} if lan else None
    shown: dict[str, Any] = {"game": game, "addresses": addresses}
    shown["is_shared"] = bool(addresses or request.app.state.public)
    if invitation := club.invitations.find(game):
        tokens = {side: place.link for side, place in invitation.places.items()}
        shown |= {"invitation": invitation, "links": _links(base, f"/join/{game}", tokens)}
        return page(request, "games/waiting.html", 200, **shown)
    links = _links(base, f"/play/{game}", club.links(game))
    view = club.view(game, SPECTATOR, before, suggest=False)
    return page(request, "games/lobby.html", 200, view=view, links=links, **shown)


def _links(base: str, to: str, tokens: Mapping[str, str | None]) -> dict[str, object]:
    """The path, the address and the QR code of each that has not been opened."""
    return {
        seat: token and (path := f"{to}#{token}", url := base + path, qr_code(url))
        for seat, token in tokens.items()
    }


def _address_for_phones(request: Request, lan: Lan | None) -> str:
    """The one that the host chose, or else is using, unless no other device could."""
    used = str(request.base_url).rstrip("/")
    if lan and (lan.chosen or is_loopback(request.url.hostname or "")):
        return next(iter(lan.urls()), used)
    return used


@router.post("/{game}/address")
def choose_address(request: Request, game: str, fields: Submitted) -> Response:
    """The choice holds for every game, until the server stops."""
    if lan := request.app.state.lan:
        lan.choose(str(fields.get("address", "")))
    return see(f"/games/{game}")


@router.post("/{game}/seats")
def issue(game: str, fields: Submitted, club: TheClub) -> Response:
    if club.has_begun(game):
        club.issue(game, fields.get("seat"))
    else:
        inviting.relink(club, game, fields.get("seat"))
    return see(f"/games/{game}")


@router.post("/{game}/rematch")
def rematch(game: str, club: TheClub) -> Response:
    return see(f"/games/{club.rematch(game).id}")


@router.post("/{game}/delete")
def delete(game: str, club: TheClub) -> Response:
    club.delete(game)
    return see(f"/?deleted={game}")
