"""A finished game's costliest decisions: as a sheet over the seat's page, and as JSON."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from markupsafe import Markup

from warumpire.app.play.reviews import Costly, review
from warumpire.messages import _
from warumpire.render import stills
from warumpire.render.stills import BETTER, PLAYED, Arrow
from warumpire.web.access import Seated, TheClub
from warumpire.web.api import api_router
from warumpire.web.regions import in_unit
from warumpire.web.seat import ShownIn
from warumpire.web.views import PageJSON, drawn

api = api_router("/api/games", tags=["games"])
router = APIRouter(prefix="/play/{game}", include_in_schema=False)

AT_A_TIME = 0.6
"""Seconds of work, after which a page is told how far it has come."""

Side = Annotated[str, Query(max_length=200, description="If not the seat's own.")]


@api.get("/{game}/review")
def review_game(seat: Seated, club: TheClub, side: Side = "") -> dict[str, Any]:
    """Once a game on screen is over, the three decisions that cost a side most, in some seconds."""
    found = review(club, seat.game, seat.id, side)
    decisions = [each.told | {"map": _map(each)} for each in found.decisions]
    return {"side": found.side, "summary": found.summary, "decisions": decisions}


@router.get("/review")
def review_sheet(seat: Seated, club: TheClub, unit: ShownIn, side: Side = "") -> Response:
    found = review(club, seat.game, seat.id, side, AT_A_TIME)
    decisions = [
        in_unit(unit, each.told | {"prompt": each.told["question"]}) | {"map": _map(each)}
        for each in found.decisions
    ]
    html = drawn("seat/review.html", "review", found, decisions)
    return PageJSON({"html": html, "done": found.progress == 1})


def _map(decision: Costly) -> Markup | None:
    actor, played, better = decision.pointers
    ways = (played, _("You"), PLAYED), (better, _("Expert"), BETTER)
    arrows = [Arrow(to, name, colour) for to, name, colour in ways if to]
    return decision.scene and stills.decision(decision.scene, decision.told["when"], actor, arrows)
