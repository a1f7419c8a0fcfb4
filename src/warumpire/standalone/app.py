"""The web app, with the few things that differ where there is no server."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from warumpire.app.house.file import FILE_NAME
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import open_house
from warumpire.app.studies.runner import StudyRunner
from warumpire.app.studies.study import Study
from warumpire.errors import NotFound, UmpireError
from warumpire.languages import say
from warumpire.messages import _
from warumpire.store.database import Database
from warumpire.web import create_app
from warumpire.web.uploads import download
from warumpire.web.views import page

EFFORT = 0.4
"""The share of its usual trials that the expert makes, as Python is slower in a browser."""
NO_WORKERS = _("Testing a scenario needs the server, which plays its games on every core.")
NO_SIGNAL = _(
    "That needs a part of Warumpire that is not on this device yet. Try again with a connection, "
    "and once any waiting update is in."
)

Fetcher = Callable[[str], Awaitable[bool]]
"""Fetches the part of the site that has a module. False if none has, and OSError if it cannot."""


class StoredStudies(StudyRunner):
    """Those that came in a backup can be read. A browser has no processes to play any."""

    def start(self, study: Study) -> str:
        raise UmpireError(NO_WORKERS)

    def resume(self) -> None:
        self._paused = False


def standalone_app(folder: Path, address: str, fetch: Fetcher) -> FastAPI:
    """`address` is the site's own, which pages know as `standalone`."""
    database, rules = Database(folder), folder / FILE_NAME
    # The browser stores the folder's changes all at once, between SQLite's transactions.
    database.rows("PRAGMA journal_mode = MEMORY")
    app = create_app(open_house(rules if rules.exists() else None), Club(database, effort=EFFORT))
    app.state.standalone, app.state.studies = address, StoredStudies(database)

    @app.get("/data/before-restore", include_in_schema=False)
    def before_restore() -> Response:
        """On a server, the host finds this in the data folder."""
        if not (last := max(folder.glob("before-restore-*.zip"), default=None)):
            raise NotFound(_("No backup has been restored on this device."))
        return download(last.name, last.read_bytes(), "application/zip")

    @app.exception_handler(ModuleNotFoundError)
    async def fetch_and_ask_again(request: Request, missing: ModuleNotFoundError) -> Response:
        try:
            if not await fetch(missing.name or ""):
                raise missing
        except OSError:
            return page(request, "error.html", 503, message=say(NO_SIGNAL))
        return RedirectResponse(request.url, 307)

    return app
