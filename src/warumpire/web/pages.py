"""The pages."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from warumpire.app.catalogue import all_rules
from warumpire.app.lookup import look_up
from warumpire.app.scenarios import all_scenarios
from warumpire.app.search import search
from warumpire.dice import random_faces
from warumpire.web.access import IsHost, TheClub
from warumpire.web.desk import Desk
from warumpire.web.views import NamedRule, ServedHouse, page

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def home(
    request: Request, house: ServedHouse, club: TheClub, host: IsHost, q: str = ""
) -> Response:
    rules = search(q) if q.strip() else all_rules()
    return page(
        request,
        "home.html",
        query=q.strip(),
        rules=[rule.under(house) for rule in rules],
        scenarios=list(all_scenarios().values()),
        played=club.listed() if host else None,
    )


@router.get("/rules/{rule}")
def rule(request: Request, named: NamedRule, house: ServedHouse) -> Response:
    lookup, query = look_up(named, house), request.query_params
    if not lookup.is_ruling:
        return page(request, "rule.html", lookup=lookup, desk=None)
    desk = Desk(lookup, query, house)
    rolling = "roll" in query and not desk.comparing
    desk.work_out(then=random_faces() if rolling else None)
    if rolling and desk.rulings:  # the faces go into the URL, so that reloading is no reroll
        faces = ",".join(map(str, desk.rulings[0].dice))
        return RedirectResponse(f"{desk.url(dice=faces)}#ruling", 303)
    return page(request, "rule.html", lookup=lookup, desk=desk, editing=query.get("edit", "a"))


@router.get("/api")
def api_guide(request: Request) -> Response:
    return page(request, "api.html", base=str(request.base_url))


@router.get("/openapi.json")
def openapi() -> Response:
    return RedirectResponse("/api/openapi.json")
