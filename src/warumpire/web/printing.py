"""The page that prints. Each button sends the one form, and gets a PDF back."""

from collections.abc import Mapping

from fastapi import APIRouter, HTTPException, Response

from warumpire.app import printing
from warumpire.app.play.new_game import ready_forces
from warumpire.app.printing import Printout
from warumpire.app.rules.catalogue import house_from
from warumpire.app.scenarios.catalogue import all_scenarios, find_scenario
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.messages import (
    _,
    _p,
)
from warumpire.paper.typeset import PAPERS, Paper
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.scenario import Scenario
from warumpire.store.user_files import KEPT
from warumpire.web.access import HOST_ONLY
from warumpire.web.cookies import set_cookie
from warumpire.web.uploads import HEADING, Submitted, download, file_in
from warumpire.web.views import Visit, Visiting
from warumpire.words import known_word

router = APIRouter(include_in_schema=False)

PAPER_COOKIE = "warumpire-paper"

_OF_A_GAME = {"reference": printing.quick_reference, "markers": printing.markers}
_BUTTONS = ["force", "scenario", "file", *(f"{what}:{id}" for what in _OF_A_GAME for id in GAMES)]


@router.get("/print")
def choose(visit: Visiting) -> Response:
    request = visit.request
    typed = {"paper": request.cookies.get(PAPER_COOKIE, ""), **request.query_params}
    try:
        for what in ("force", "scenario"):
            if typed.get(what):
                _picked(what, typed, visit, visit.house)
    except UmpireError as error:
        return _page(visit, typed, error)
    return _page(visit, typed)


@router.post("/print")
def make(visit: Visiting, fields: Submitted) -> Response:
    try:
        with about("paper"):
            paper = known_word(fields.get("paper") or "a4", PAPERS, _("a size of paper"))
        printout = _printout(fields, PAPERS[paper], visit)
    except UmpireError as error:
        return _page(visit, fields, error)
    response = download(printout.name, printout.pdf, "application/pdf")
    set_cookie(visit.request, response, PAPER_COOKIE, paper)
    return response


def _printout(fields: Mapping[str, object], paper: Paper, visit: Visit) -> Printout:
    house = house_from(fields.get("house"), visit.house)
    button = known_word(fields.get("what"), _BUTTONS, _("something to print"))
    what, _colon, game = button.partition(":")
    if game:
        return _OF_A_GAME[what](GAMES[game], house, paper)
    subject = _picked(what, fields, visit, house)
    if not isinstance(subject, Source):
        return printing.scenario_sheet(subject, house, paper)
    given = {name: fields.get(name) for name in HEADING if what == "file"}
    return printing.roster(subject, given, house, paper)


def _picked(
    what: str, fields: Mapping[str, object], visit: Visit, house: House
) -> Source | Scenario:
    typed, club = fields.get(what), visit.club
    if what == "file":
        return printing.subject_in(
            file_in(fields, what, _("Pick a force or a scenario file first."))
        )
    if str(typed).startswith(KEPT) and not visit.is_host:
        raise HTTPException(403, HOST_ONLY)
    if what == "scenario":
        return find_scenario(club.scenarios.opened(typed))
    if isinstance(force := club.forces.opened(typed), Source):
        return force
    ready = printing.all_ready_forces(house)
    return ready[known_word(force, ready, _("a sample force"))].source


def _page(visit: Visit, typed: Mapping[str, object], error: UmpireError | None = None) -> Response:
    forces = {
        game.title: {id: ready.label for id, ready in ready_forces(game.id, visit.house).items()}
        for game in GAMES.values()
    }
    scenarios = {
        game.title: {id: each.title for id, each in all_scenarios().items() if each.game == game.id}
        for game in GAMES.values()
    }
    own_forces, own_scenarios = (
        {KEPT + kept.id: kept.name for kept in shelf.listed()} if visit.is_host else {}
        for shelf in (visit.club.forces, visit.club.scenarios)
    )
    return visit.page(
        "print.html",
        error,
        typed={name: value for name, value in typed.items() if isinstance(value, str)},
        papers=PAPERS,
        forces={_p("forces or scenarios", "Your own"): own_forces, **forces},
        scenarios={_p("forces or scenarios", "Your own"): own_scenarios, **scenarios},
    )
