"""A seat's page. Its shell holds nothing of the game, and all else takes the seat's token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from warumpire.app.play import hints, moments
from warumpire.app.play.starting import what_is_new
from warumpire.app.play.table_map import seat_map
from warumpire.app.rules.catalogue import rule_by_id
from warumpire.app.rules.lookup import settings_like
from warumpire.engine.match import views
from warumpire.errors import NotFound, Stale
from warumpire.languages import say
from warumpire.lengths import CM, INCH, LengthUnit
from warumpire.messages import _
from warumpire.render.sketches import sketched
from warumpire.web.access import Seated, TheClub
from warumpire.web.games_api import preview_document
from warumpire.web.regions import Regions, in_unit, log_page
from warumpire.web.uploads import Submitted
from warumpire.web.views import LogPlace, PageJSON, ServedHouse, drawn, page
from warumpire.words import plain

router = APIRouter(prefix="/play/{game}", include_in_schema=False)

MOST_SETTINGS_SHOWN = 25


async def _unit(unit: Literal["", "in", "cm"] = "") -> LengthUnit | None:
    return {"in": INCH, "cm": CM}.get(unit)


ShownIn = Annotated[LengthUnit | None, Depends(_unit)]


@router.get("")
def shell(request: Request, game: str) -> Response:
    return page(request, "seat/shell.html", game=game)


def _sheet(macro: str, **given: Any) -> Response:
    return HTMLResponse(drawn("seat/sheets.html", macro, **given))


@router.get("/odds")
def odds(seat: Seated, question: str, club: TheClub, unit: ShownIn) -> Response:
    try:
        found = club.odds(seat.game, seat.id, question)
    except Stale:  # it was answered meanwhile
        return HTMLResponse()
    return _sheet("odds", **in_unit(unit, found._asdict()))


@router.get("/hint")
def hint(seat: Seated, question: str, club: TheClub, unit: ShownIn) -> Response:
    return PageJSON(in_unit(unit, hints.hint(club, seat.game, seat.id, question)._asdict()))


@router.post("/running")
def running_total(seat: Seated, question: str, facts: Submitted, club: TheClub) -> Response:
    with club.reading(seat.game) as sitting:
        asked = views.questions_for(sitting.match, seat.id).get(question)
        return PlainTextResponse(plain(say(asked.so_far(facts))) if asked else "")


@router.post("/preview")
def preview(
    seat: Seated, question: str, tried: Submitted, club: TheClub, unit: ShownIn
) -> Response:
    try:
        shown, odds = club.preview(seat.game, seat.id, question, tried)
    except Stale:  # it was answered meanwhile
        return PageJSON(None)
    document = preview_document(shown, odds)
    if shown.rule and not shown.legal:
        title = rule_by_id(shown.rule, club.house(seat.game)).title
        document["text"] = say(_("{why} Rule: {title}.", why=shown.text, title=title))
    sketch = shown.sketch._replace(
        rings=tuple(
            each._replace(label=in_unit(unit, say(each.label), worded=True))
            for each in shown.sketch.rings
        ),
        strokes=tuple(
            each._replace(label=in_unit(unit, say(each.label), worded=True))
            for each in shown.sketch.strokes
        ),
    )
    return PageJSON(in_unit(unit, document) | {"svg": sketched(sketch)})


@router.get("/moment")
def moment(
    seat: Seated, club: TheClub, unit: ShownIn, number: LogPlace = None, since: LogPlace = None
) -> Response:
    view = moments.moment(club, seat.game, seat.id, number or 0, since or 0)
    sides = dict(zip(view["sides"], ("first", "second"), strict=True))
    timeline = [mark | {"side": sides.get(mark["side"], "")} for mark in view["timeline"]]
    told = {"last": view["last"], "status": view["status"], "timeline": timeline}
    return PageJSON(told | {"regions": Regions(unit).as_it_stood(view)})


@router.get("/missed")
def missed(seat: Seated, club: TheClub, since: LogPlace = None) -> Response:
    found = moments.missed(club, seat.game, seat.id, since or 0)
    return HTMLResponse(drawn("seat/by_post.html", "missed", **found))


@router.get("/standing")
def standing(seat: Seated, club: TheClub) -> Response:
    """For the home page, and for the title of a page that is out of sight."""
    with club.database.lock:
        [game], awaited = club.games.listed(seat.game), club.games.awaited(seat.game)
    is_awaited = seat.id in awaited and not game.over
    return PageJSON({"status": say(game.status), "over": game.over, "yourMove": is_awaited})


@router.get("/card")
def card(seat: Seated, id: str, club: TheClub, unit: ShownIn) -> Response:
    with club.reading(seat.game) as sitting:
        found = next((c for c in views.cards_for(sitting.match, seat.id) if c.id == id), None)
        if found is None:
            raise Stale(_("That is no longer in the game."))
        shown = views.card_document(found) | {"markers": views.markers_of(found)}
        shown["orders"] = views.orders_of(sitting.match, seat.id, id)
    return _sheet("card", card=in_unit(unit, views.in_words(shown)))


@router.get("/map")
def map_sheet(seat: Seated, club: TheClub, unit: ShownIn) -> Response:
    if found := seat_map(club, seat.game, unit):
        return _sheet("map_sheet", map=found.map)
    raise NotFound(_("This game has no map to lay out."))


@router.get("/settings")
def settings(
    seat: Seated, club: TheClub, today: ServedHouse, q: Annotated[str, Query(max_length=200)] = ""
) -> Response:
    house, game = club.house(seat.game), club.games.setup(seat.game)["game"]
    found, rules = settings_like(q, game, house), house.whole(game)
    newer, news = what_is_new(rules, today, game)
    shown = {"values": found[:MOST_SETTINGS_SHOWN], "total": len(found), "query": q.strip()}
    return _sheet("settings", **shown, newer=newer, news=news)


@router.get("/log")
def log(
    seat: Seated,
    club: TheClub,
    unit: ShownIn,
    before: LogPlace = None,
) -> Response:
    view = club.view(seat.game, seat.id, before, suggest=False)
    return HTMLResponse(log_page(view, unit, is_latest=before is None))
