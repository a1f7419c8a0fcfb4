"""The browser front, and `/api`."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from warumpire.rulings.house import House
from warumpire.web import api, errors, pages
from warumpire.web.guard import Guard


def create_app(house: House) -> FastAPI:
    # FastAPI's own documentation pages need a CDN, which a club's Wi-Fi may not reach.
    app = FastAPI(openapi_url=None)
    app.state.house = house
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    errors.install(app)
    app.add_middleware(Guard)
    return app
