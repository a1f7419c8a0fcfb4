"""The browser front, and `/api`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from anyio import to_thread
from fastapi import FastAPI

from warumpire.app.house.file import FILE_NAME, HouseFile
from warumpire.app.house.sets import RuleSets
from warumpire.app.play.games import Club
from warumpire.app.play.notices import Notifier
from warumpire.app.studies.runner import StudyRunner
from warumpire.rulings.house import House
from warumpire.web import (
    api,
    builder,
    campaigns,
    data,
    editor,
    errors,
    games_api,
    hosting,
    joining,
    language,
    notices,
    own_rules,
    pages,
    printing,
    reports,
    reviews,
    seat,
    seat_stream,
    studies,
)
from warumpire.web import house as house_page
from warumpire.web.guard import Guard
from warumpire.web.lan import Lan
from warumpire.web.static_files import FOLDER, TypedFiles
from warumpire.web.streams import Streams


@asynccontextmanager
async def _working(app: FastAPI) -> AsyncIterator[None]:
    """What goes on between requests: studies and notices."""
    runner: StudyRunner = app.state.studies
    notifier: Notifier = app.state.notifier
    await to_thread.run_sync(runner.resume)
    notifier.start()
    yield
    await to_thread.run_sync(notifier.stop)
    await to_thread.run_sync(runner.pause)


def create_app(
    house: House,
    club: Club,
    lan: Lan | None = None,
    house_path: Path | None = None,
    public: str = "",
) -> FastAPI:
    """With no `lan` or `public` URL, only this computer is answered, and it needs no key.

    Changes to the house rules go to `house_path`, or else to the data folder.
    """
    # FastAPI's own documentation pages need a CDN, which a club's Wi-Fi may not reach.
    app = FastAPI(openapi_url=None, lifespan=_working)
    app.state.studies = StudyRunner(club.database)
    app.state.house, app.state.club, app.state.lan = house, club, lan
    app.state.standalone = None  # or the address of the site, where there is no server
    kept = HouseFile(house_path or club.database.path.with_name(FILE_NAME), house)
    kept.on_change, app.state.house_file = partial(setattr, app.state, "house"), kept
    app.state.rule_sets = RuleSets(kept, club.database)
    app.state.streams = streams = Streams()
    app.state.public = public
    app.state.notifier = notifier = Notifier(
        club, lambda: public or next(iter(lan.urls() if lan else ()), ""), streams.is_seated
    )

    def changed(game: str) -> None:
        streams.wake(game)
        notifier.wake()

    club.on_change = changed
    playing = games_api, reports, reviews, seat, seat_stream, api, pages, hosting, joining, notices
    making = campaigns, studies, builder, editor, house_page, own_rules, printing, data, language
    for router in (*(part.router for part in (*playing, *making)), hosting.door, reviews.api):
        app.router.routes += router.routes  # include_router would take 0.1 s to build them again
    app.mount("/static", TypedFiles(directory=FOLDER))
    errors.install(app)
    app.add_middleware(Guard, lan, bool(public))
    if public:
        from warumpire.web.public import BehindProxy  # the standalone edition lacks its limiter

        app.add_middleware(BehindProxy, public, club)
    app.add_middleware(language.InVisitorsLanguage)
    return app
