"""A game's battle report, and the notes and photos that its players add."""

from typing import Annotated, Literal

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRouter

from warumpire.app.reports import notes
from warumpire.app.reports.document import edited
from warumpire.app.reports.files import as_markdown, as_pdf
from warumpire.app.reports.writing import report_in
from warumpire.engine.seats import SPECTATOR
from warumpire.paper.typeset import PAPERS
from warumpire.web.access import IsHost, Seated, TheClub
from warumpire.web.report_files import as_html
from warumpire.web.uploads import Submitted, download
from warumpire.web.views import drawn, page

router = APIRouter(include_in_schema=False)


def _reader(request: Request, game: str, club: TheClub, host: IsHost) -> str:
    """The host is a player too, so with no seat he reads what the spectators may."""
    token = request.headers.get("authorization", "").partition(" ")[2]
    return SPECTATOR if host and not token else club.seat_of(game, token)


@router.get("/reports/{game}")
def report_page(request: Request, game: str) -> Response:
    return page(request, "reports/page.html", game=game)


@router.post("/reports/{game}/{form}")
def report_file(
    game: str,
    form: Literal["article", "html", "zip", "pdf"],
    seat: Annotated[str, Depends(_reader)],
    sent: Submitted,
    club: TheClub,
) -> Response:
    report = report_in(club, game, seat)
    if form == "article":
        return HTMLResponse(drawn("reports/report.html", "article", report))
    report = edited(report, sent.get("edits", {}))
    name = f"{report.title[:100]}.{form}"
    if form == "pdf":
        return download(name, as_pdf(report, PAPERS["a4"]).pdf, "application/pdf")
    if form == "zip":
        return download(name, as_markdown(report).zipped(), "application/zip")
    return download(name, as_html(report), "text/html; charset=utf-8")


@router.get("/play/{game}/notes")
def notes_sheet(seat: Seated, club: TheClub) -> Response:
    own = notes.written_by(club, seat.game, club.seat_of(seat.game, seat.token))
    return HTMLResponse(drawn("seat/sheets.html", "notes", own))


@router.post("/api/games/{game}/notes", status_code=204)
def change_notes(seat: Seated, sent: Submitted, club: TheClub) -> None:
    """Those of a shared phone are for both players, whoever is holding it."""
    phone = club.seat_of(seat.game, seat.token)
    if "remove" in sent:
        notes.remove(club, seat.game, phone, sent["remove"])
    else:
        notes.add(club, seat.game, phone, sent)
