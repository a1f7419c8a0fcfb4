"""The host's page for all that is kept: backups, and what has been deleted."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from warumpire.app import backups
from warumpire.errors import UmpireError
from warumpire.messages import _
from warumpire.store.trash import DAYS_KEPT
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import see
from warumpire.web.uploads import download
from warumpire.web.views import page

router = APIRouter(prefix="/data", include_in_schema=False, dependencies=[HOST])

_LISTED_AT = {
    "game": "/",
    "campaign": "/campaigns",
    "force": "/forces",
    "scenario": "/scenarios",
    "study": "/studies",
    "rule set": "/house-rules",
}


def _page(request: Request, club: TheClub, before: str = "") -> Response:
    shown = {"trash": club.trash.listed(), "folder": club.database.path.parent}
    return page(request, "data.html", 200, days=DAYS_KEPT, before=before, **shown)


@router.get("")
def overview(request: Request, club: TheClub) -> Response:
    return _page(request, club)


@router.post("/backup")
def back_up(request: Request, club: TheClub) -> Response:
    content = backups.back_up(club, request.app.state.house_file)
    return download(backups.file_name(), content, "application/zip")


@router.post("/restore")
async def restore(request: Request, club: TheClub) -> Response:
    """The form is read here, so that nobody but the host can have a large file spooled."""
    async with request.form(max_files=1, max_fields=1) as form:
        if not isinstance(file := form.get("backup"), UploadFile):
            raise UmpireError(_("Pick a backup first."))
        house, studies = request.app.state.house_file, request.app.state.studies
        before = await run_in_threadpool(backups.restore, club, house, studies, file.file)
    return _page(request, club, before.name)


@router.post("/trash/empty")
def empty(club: TheClub) -> Response:
    club.trash.empty()
    return see("/data")


@router.post("/trash/{id}")
def put_back(id: str, club: TheClub) -> Response:
    return see(_LISTED_AT[club.trash.take_out(id).sort])
