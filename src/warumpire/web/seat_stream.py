"""Keeping a seat's page up to date."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from hashlib import sha256
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from warumpire.app.play import guides, notices, reviews
from warumpire.app.play.games import Club
from warumpire.app.play.table_map import seat_map
from warumpire.app.rules.catalogue import rule_by_id
from warumpire.errors import NotAllowed, NotFound
from warumpire.languages import say, spoken
from warumpire.lengths import LengthUnit
from warumpire.store.campaigns import split_ref
from warumpire.store.database import Unsaved
from warumpire.web.access import IsHost, Seat, Seated, TheClub
from warumpire.web.regions import Regions, names_in
from warumpire.web.seat import ShownIn
from warumpire.web.streams import Streams
from warumpire.words import plain

router = APIRouter(prefix="/play/{game}", include_in_schema=False)

_UNBUFFERED = {"X-Accel-Buffering": "no", "Cache-Control": "no-cache, no-transform"}


@router.get("/stream")
async def stream(
    request: Request,
    seat: Seated,
    club: TheClub,
    host: IsHost,
    unit: ShownIn,
    shown: str | None = None,
) -> Response:
    """Every region at first, and then those that change. A change of nothing is not sent.

    A proxy that buffers passes nothing on until the end. So a page may give the digest of what it
    has `shown`, and its stream then ends with the first thing that it lacks, or with a heartbeat.
    """
    streams: Streams = request.app.state.streams
    regions, is_public = Regions(unit), bool(request.app.state.public)
    with suppress(Unsaved):
        await to_thread.run_sync(
            lambda: notices.change(club, seat.game, seat.id, language=spoken().code)
        )

    def news() -> tuple[dict[str, Any], bool]:
        """With whether the computer is to move."""
        view = _page_view(club, seat, host, unit)
        view["public"] = is_public
        changed = regions.changed_by(view)
        told = {"regions": changed, **_about(view)} if changed else {}
        return told, any(side in view["bots"] for side in view["waiting_for"])

    async def events() -> AsyncIterator[str]:
        is_first = True
        async with aclosing(streams.wakings(seat.game, seat.id)) as wakings:
            async for is_beat in wakings:
                try:
                    told, awaits_a_bot = await to_thread.run_sync(news, limiter=streams.drawing)
                except (NotAllowed, NotFound):  # the page learns why when it connects again
                    return
                if awaits_a_bot:
                    streams.pacer.stir(club, seat.game)
                if shown is not None:
                    told["shown"] = sha256(regions.whole().encode()).hexdigest()[:32]
                    if told["shown"] != shown or (is_beat and not is_first):
                        yield f"data: {json.dumps(told)}\n\n"
                        return
                elif told or is_beat:
                    yield f"data: {json.dumps(told)}\n\n"
                is_first = False

    return StreamingResponse(events(), media_type="text/event-stream", headers=_UNBUFFERED)


def _about(view: dict[str, Any]) -> dict[str, Any]:
    """What the page itself goes by."""
    return {
        "seat": view["phone"],
        "title": plain(f"{names_in(view)[view['phone']]} · {view['title']}"),
        "yourMove": view["your_move"] and view["phone"] == view["seat"],
        "byPost": bool(view["post"] and view["post"]["agreed"]),
        "latest": max((line["id"] for line in view["log"]), default=0),
    }


def _page_view(club: Club, seat: Seat, host: bool, unit: LengthUnit | None) -> dict[str, Any]:
    phone = club.seat_of(seat.game, seat.token)  # its link may have been reissued since
    view = club.view(seat.game, seat.id, suggest=False)
    guide = guides.guidance(club, seat.game, seat.id) if view["board"] else None
    if view["board"]:
        house = club.house(seat.game)
        for question in view["questions"]:
            question["guide"] = guide
            rule = question["rule"] and rule_by_id(question["rule"], house).under(house)
            question["tip"] = say(rule.summary) if rule else ""
    rematch = club.rematch_seat(seat.game, phone) if view["over"] else None
    forces = club.games.setup(seat.game)["campaigns"] if view["over"] else {}
    map = None if view["fault"] else seat_map(club, seat.game, unit)
    told = club.notices.of(seat.game, phone)
    return view | {
        "has_map": map is not None,
        "map": map.map if map and map.in_view else None,
        "has_review": bool(view["over"] and view["board"]) and reviews.is_on_offer(view["game"]),
        "guide": guide if view["over"] else None,
        "phone": phone,
        "host": host,
        "rematch": rematch,
        "campaigns": sorted({split_ref(ref)[0] for ref in forces.values()}),
        "notices": told.address and {"address": told.address, "wanted": bool(told.wanted)},
    }
