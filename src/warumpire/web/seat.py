"""A seat's page. Its shell holds nothing of the game, and all else takes the seat's token."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, StreamingResponse

from warumpire.app.play import guides, hints, reviews
from warumpire.app.play.games import Club
from warumpire.app.play.starting import what_is_new
from warumpire.app.play.table_map import seat_map
from warumpire.app.rules.catalogue import rule_by_id
from warumpire.app.rules.lookup import settings_like
from warumpire.engine.match import views
from warumpire.errors import NotAllowed, NotFound, Stale
from warumpire.languages import rendered, say
from warumpire.lengths import CM, INCH, LengthUnit
from warumpire.render.sketches import sketched
from warumpire.store.campaigns import split_ref
from warumpire.web.access import IsHost, Seat, Seated, TheClub
from warumpire.web.games_api import preview_document
from warumpire.web.regions import Regions, in_unit, log_page, names_in
from warumpire.web.streams import Streams
from warumpire.web.uploads import Submitted
from warumpire.web.views import PageJSON, ServedHouse, drawn, page
from warumpire.words import plain

router = APIRouter(prefix="/play/{game}", include_in_schema=False)

MOST_SETTINGS_SHOWN = 25


async def _unit(unit: Literal["", "in", "cm"] = "") -> LengthUnit | None:
    return {"in": INCH, "cm": CM}.get(unit)


ShownIn = Annotated[LengthUnit | None, Depends(_unit)]


@router.get("")
def shell(request: Request, game: str) -> Response:
    return page(request, "seat/shell.html", game=game)


@router.get("/stream")
async def stream(
    request: Request, seat: Seated, club: TheClub, host: IsHost, unit: ShownIn
) -> Response:
    """Every region at first, and then those that change. A change of nothing is not sent."""
    streams: Streams = request.app.state.streams
    regions = Regions(unit)

    def news() -> tuple[dict[str, Any], bool]:
        """With whether the computer is to move."""
        view = _page_view(club, seat, host, unit)
        changed = regions.changed_by(view)
        title = plain(f"{names_in(view)[view['phone']]} · {view['title']}")
        told = {"regions": changed, "seat": view["phone"], "title": title} if changed else {}
        return told, any(side in view["bots"] for side in view["waiting_for"])

    async def events() -> AsyncIterator[str]:
        async with aclosing(streams.wakings(seat.game, seat.id)) as wakings:
            async for is_beat in wakings:
                try:
                    changed, awaits_a_bot = await to_thread.run_sync(news, limiter=streams.drawing)
                except (NotAllowed, NotFound):  # the page learns why when it connects again
                    return
                if changed or is_beat:
                    yield f"data: {json.dumps(changed)}\n\n"
                if awaits_a_bot:
                    streams.pacer.stir(club, seat.game)

    return StreamingResponse(events(), media_type="text/event-stream")


def _page_view(club: Club, seat: Seat, host: bool, unit: LengthUnit | None) -> dict[str, Any]:
    phone = club.seat_of(seat.game, seat.token)  # its link may have been reissued since
    view = club.view(seat.game, seat.id, suggest=False)
    guide = guides.guidance(club, seat.game, seat.id) if view["board"] else None
    if view["board"]:
        house = club.house(seat.game)
        for question in view["questions"]:
            question["guide"] = guide
            question["tip"] = (
                rule_by_id(question["rule"], house).under(house).summary if question["rule"] else ""
            )
    rematch = club.rematch_seat(seat.game, phone) if view["over"] else None
    forces = club.games.setup(seat.game)["campaigns"] if view["over"] else {}
    map = None if view["fault"] else seat_map(club, seat.game, unit)
    return view | {
        "has_map": map is not None,
        "map": map.map if map and map.in_view else None,
        "has_review": bool(view["over"] and view["board"]) and reviews.is_on_offer(view["game"]),
        "guide": guide if view["over"] else None,
        "phone": phone,
        "host": host,
        "rematch": rematch,
        "campaigns": sorted({split_ref(ref)[0] for ref in forces.values()}),
    }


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
        document["text"] += f" Rule: {rule_by_id(shown.rule, club.house(seat.game)).title}."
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
    seat: Seated, club: TheClub, unit: ShownIn, number: Annotated[int, Query(ge=0)]
) -> Response:
    view = club.moment(seat.game, seat.id, number)
    sides = dict(zip(view["sides"], ("first", "second"), strict=True))
    timeline = [mark | {"side": sides.get(mark["side"], "")} for mark in view["timeline"]]
    told = {"last": view["last"], "status": view["status"], "timeline": timeline}
    return PageJSON(told | {"regions": Regions(unit).as_it_stood(view)})


@router.get("/card")
def card(seat: Seated, id: str, club: TheClub, unit: ShownIn) -> Response:
    with club.reading(seat.game) as sitting:
        found = next((c for c in views.cards_for(sitting.match, seat.id) if c.id == id), None)
        if found is None:
            raise Stale("That is no longer in the game.")
        shown = views.card_document(found) | {"markers": views.markers_of(found)}
        shown["orders"] = views.orders_of(sitting.match, seat.id, id)
    return _sheet("card", card=in_unit(unit, rendered(shown)))


@router.get("/map")
def map_sheet(seat: Seated, club: TheClub, unit: ShownIn) -> Response:
    if found := seat_map(club, seat.game, unit):
        return _sheet("map_sheet", map=found.map)
    raise NotFound("This game has no map to lay out.")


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
    before: Annotated[int, Query(ge=0, le=2**62)] = 2**62,
) -> Response:
    return HTMLResponse(log_page(club.view(seat.game, seat.id, before, suggest=False), unit))
