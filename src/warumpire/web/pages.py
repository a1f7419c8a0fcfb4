"""The pages."""

from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from warumpire.app.play.guides import all_guides
from warumpire.app.play.starting import house_of
from warumpire.app.rules.catalogue import all_rules, find_rule, in_force
from warumpire.app.rules.lookup import look_up
from warumpire.app.rules.search import search
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.dice import random_faces
from warumpire.plugins.installed import installed
from warumpire.rulings.house import House
from warumpire.web.access import TheClub
from warumpire.web.desk import Desk
from warumpire.web.views import ServedHouse, Visiting, in_path, page

router = APIRouter(include_in_schema=False)


class Values(NamedTuple):
    """Today's, or else those of one game or campaign."""

    house: House
    id: str = ""
    name: str = ""


def _values(served: ServedHouse, club: TheClub, of: str = "") -> Values:
    if not of:
        return Values(served)
    if any(each.id == of for each in club.rosters.listed()):
        campaign = club.rosters.find(of)
        return Values(house_of(campaign.rules), of, campaign.name)
    return Values(club.house(of), of, club.games.setup(of)["title"])


ShownValues = Annotated[Values, Depends(_values)]


def _found(values: Values, q: str) -> dict[str, Any]:
    rules = search(q, values.house) if q.strip() else all_rules(values.house)
    return {"query": q.strip(), "rules": [e.under(values.house) for e in rules], "owner": values}


@router.api_route("/", methods=["GET", "HEAD"])
def home(visit: Visiting, q: str = "") -> Response:
    return visit.page(
        "home.html",
        **_found(Values(visit.house), q) if q.strip() else {"query": ""},
        plug_in_faults=installed().faults if visit.is_host else (),
        scenarios=list(all_scenarios().values()),
        guides=all_guides(),
        played=visit.club.listed() if visit.is_host else None,
    )


@router.get("/rules")
def rules(visit: Visiting, values: ShownValues, q: str = "") -> Response:
    return visit.page("rules.html", **_found(values, q), rulings=in_force(values.house).rulings)


@router.get("/rules/{rule}")
def rule(request: Request, rule: str, values: ShownValues) -> Response:
    house, query = values.house, request.query_params
    lookup = look_up(in_path(find_rule, rule, house), house)
    shown = partial(page, request, "rule.html", lookup=lookup, house=house, owner=values)
    if not lookup.is_ruling:
        return shown(desk=None)
    desk = Desk(lookup, query, house)
    rolling = "roll" in query and not desk.comparing
    desk.work_out(then=random_faces() if rolling else None)
    if rolling and desk.rulings:  # the faces go into the URL, so that reloading is no reroll
        faces = ",".join(map(str, desk.rulings[0].dice))
        return RedirectResponse(f"{desk.url(dice=faces)}#ruling", 303)
    return shown(desk=desk, editing=query.get("edit", "a"))


@router.get("/api")
def api_guide(request: Request) -> Response:
    return page(request, "api.html", base=str(request.base_url))


@router.get("/openapi.json")
def openapi() -> Response:
    return RedirectResponse("/api/openapi.json")
