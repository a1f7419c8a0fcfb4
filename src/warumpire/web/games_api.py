"""Games as JSON."""

from collections.abc import Callable
from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field

from warumpire.app.play import hints, notices, opponents, transfers
from warumpire.app.play.games import Club
from warumpire.app.play.new_game import plan_from
from warumpire.app.play.roll_odds import Prospects
from warumpire.engine import Preview
from warumpire.engine.match.views import in_words
from warumpire.errors import Stale
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.languages import say
from warumpire.messages import stock_text
from warumpire.web.access import HOST, IsHost, Seat, Seated, TheClub
from warumpire.web.api import StrictBody, api_router
from warumpire.web.openapi import ACTION_BODY, GAME_BODY
from warumpire.web.uploads import Submitted
from warumpire.web.views import LogPlace, ServedHouse

Json = dict[str, Any]

router = api_router("/api/games", tags=["games"])


class AnswerBody(StrictBody):
    question: str = Field(max_length=200, description="The question's id.")
    answer: Any = Field(description="One of its suggestions, or any other valid answer.")


class NoticesBody(StrictBody):
    wanted: bool


class SeatBody(StrictBody):
    seat: str = Field(description="A side, or `umpire`, `spectator` or `shared`.")


@router.post("", dependencies=[HOST], openapi_extra=GAME_BODY)
def start_game(given: Submitted, club: TheClub, house: ServedHouse) -> Json:
    """Start a game, and give its id and each side's token. For the host."""
    return club.start(plan_from(given, house, club.rosters))._asdict()


@router.get("", dependencies=[HOST])
def list_games(club: TheClub) -> list[Json]:
    """Every game, from the last played. For the host."""
    return [in_words(game._asdict()) for game in club.listed()]


@router.post("/import", dependencies=[HOST])
async def import_game(request: Request, club: TheClub) -> Json:
    """Bring in an exported game, which is the whole body. It gets new tokens. For the host."""
    source = Source(stock_text("The game"), await request.body(), most=MOST_GAME_BYTES)
    return (await run_in_threadpool(transfers.bring_in, club, source))._asdict()


@router.get("/{game}")
def read_game(
    request: Request,
    seat: Seated,
    club: TheClub,
    before: LogPlace = None,
) -> Response:
    """The game as this seat sees it, with the latest 50 entries of its log."""
    _let_the_computer_move(request, club, seat)
    return JSONResponse(club.view(seat.game, seat.id, before))


@router.post("/{game}/answers")
def answer(request: Request, seat: Seated, body: AnswerBody, club: TheClub) -> Response:
    """Answer a question, and get the new view once it is stored. A repeat changes nothing."""
    return _then_view(
        request, club, seat, lambda: club.answer(seat.game, seat.id, body.question, body.answer)
    )


@router.post("/{game}/actions", openapi_extra=ACTION_BODY)
def act(request: Request, seat: Seated, given: Submitted, club: TheClub) -> Response:
    """Do something other than answer, such as claim, undo or correct, and get the new view."""
    return _then_view(request, club, seat, lambda: club.act(seat.game, seat.id, given))


def _let_the_computer_move(request: Request, club: Club, seat: Seat) -> None:
    """An open page paces its moves, so that they can be watched. Otherwise they come at once."""
    if not request.app.state.streams.is_watched(seat.game):
        opponents.play_on(club, seat.game)


def _then_view(request: Request, club: Club, seat: Seat, change: Callable[[], None]) -> Response:
    try:
        change()
    except Stale as error:
        return JSONResponse({"error": say(error.words), **club.view(seat.game, seat.id)}, 409)
    _let_the_computer_move(request, club, seat)
    if request.headers.get("prefer") == "return=minimal":
        return Response(status_code=204)
    return JSONResponse(club.view(seat.game, seat.id))


@router.post("/{game}/notices", status_code=204)
def want_notices(seat: Seated, body: NoticesBody, club: TheClub) -> None:
    """Whether this side is told of its move, at the address that the host has given it."""
    notices.change(club, seat.game, seat.id, wanted=body.wanted)


@router.get("/{game}/questions/{question}/odds")
def odds_of_roll(seat: Seated, question: str, club: TheClub) -> Json:
    """The odds of the whole ruling that a roll begins, in words. Other questions have no lines."""
    return club.odds(seat.game, seat.id, question)._asdict()


@router.get("/{game}/questions/{question}/cards/{card}")
def orders_of_card(seat: Seated, question: str, card: str, club: TheClub) -> Json:
    """In the tracker, a card's `options` and `fields`. An answer that takes one names the card."""
    return club.orders_of(seat.game, seat.id, question, card)


@router.post("/{game}/questions/{question}/preview")
def preview(seat: Seated, question: str, tried: Submitted, club: TheClub) -> Json:
    """On screen, what an answer would do. It changes nothing."""
    return preview_document(*club.preview(seat.game, seat.id, question, tried))


@router.get("/{game}/questions/{question}/hint")
def hint(seat: Seated, question: str, club: TheClub) -> Json:
    """On screen, the answer that the expert would give in this seat, and why, with its odds."""
    return hints.hint(club, seat.game, seat.id, question)._asdict()


def preview_document(shown: Preview, odds: Prospects) -> Json:
    told = {name: getattr(shown, name) for name in ("legal", "rule", "answer", "levels")}
    return {"text": say(shown.text), "brief": say(shown.brief), **told, "odds": odds.lines}


@router.post("/{game}/export")
def export_game(game: str, request: Request, host: IsHost, club: TheClub) -> Response:
    """The game as a file. The host may export any, and a seat its own once it is over."""
    if not host:
        club.seat_of(game, request.headers.get("authorization", "").partition(" ")[2])
    content = transfers.export(club, game, host)
    name = f'attachment; filename="game-{game}.warumpire"'
    return Response(content, media_type="application/gzip", headers={"Content-Disposition": name})


@router.post("/{game}/seats", dependencies=[HOST])
def issue_seat(game: str, body: SeatBody, club: TheClub) -> Json:
    """A new token for a seat, which ends its old one. Both sides are told. For the host."""
    return {"token": club.issue(game, body.seat)}


@router.post("/{game}/rematch", dependencies=[HOST])
def rematch(game: str, club: TheClub) -> Json:
    """Start a finished game again, with the same forces and house rules. For the host."""
    return club.rematch(game)._asdict()


@router.delete("/{game}", dependencies=[HOST], status_code=204)
def delete_game(game: str, club: TheClub) -> None:
    """Delete a game. It can be restored for 30 days. For the host."""
    club.delete(game)


@router.post("/{game}/restore", dependencies=[HOST], status_code=204)
def restore_game(game: str, club: TheClub) -> None:
    """Put back a game that was deleted, with its seats. For the host."""
    club.trash.take_out(game)
