"""The browser front, and `/api`."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from warumpire.app.club import Club
from warumpire.rulings.house import House
from warumpire.web import api, campaigns, errors, games_api, hosting, pages, seat
from warumpire.web.guard import Guard
from warumpire.web.streams import Streams


def create_app(house: House, club: Club, lan_address: str = "") -> FastAPI:
    """`lan_address` is where phones find this server, if they can."""
    # FastAPI's own documentation pages need a CDN, which a club's Wi-Fi may not reach.
    app = FastAPI(openapi_url=None)
    app.state.house, app.state.club, app.state.lan_address = house, club, lan_address
    app.state.streams = streams = Streams()
    club.on_change = streams.wake
    for part in (games_api, seat, api, pages, hosting, campaigns):
        app.include_router(part.router)
    app.include_router(hosting.door)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    errors.install(app)
    app.add_middleware(Guard)
    return app
