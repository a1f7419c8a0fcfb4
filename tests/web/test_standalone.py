"""What differs where there is no server, run here with no browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from fastapi import Request
from PIL import Image

from tests.serving import visitor
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.standalone.app import standalone_app
from warumpire.standalone.bridge import BrowserBridge
from warumpire.store.pictures import size_of
from warumpire.web.access import HOST_COOKIE

SITE = "https://club.example/umpire/"


@pytest.fixture
def parts():
    """What can be fetched, and whether it has been. None stands for no signal."""
    return {}


@pytest.fixture
def app(tmp_path, parts):
    async def fetch(module):
        if parts.get(module, False) is None:
            raise OSError
        parts[module] = True
        return True

    app = standalone_app(tmp_path, SITE, fetch)
    with closing(app.state.club.database):
        yield app


def test_a_table_game_goes_straight_to_the_shared_seat(app):
    form = {"scenario": "raid/patrol", "mode": "table", "phones": "shared"}
    form |= {f"{side}.force": "night-herons" for side in find_scenario("raid/patrol").sides}
    reply = visitor(app).post("/games/new", data=form)
    assert reply.url.params.get("take") == "shared", reply.text


def test_a_study_is_refused_and_none_is_kept(app):
    form = {"scenario": "raid/patrol", "first": "random", "second": "random", "games": "2"}
    assert visitor(app).post("/studies", data=form).status_code == 422
    assert app.state.studies.listed() == []


@pytest.mark.parametrize(("has_signal", "status"), [(True, 200), (False, 503)])
def test_a_request_is_made_again_once_its_library_is_fetched(app, parts, has_signal, status):
    @app.post("/late")
    def late() -> None:
        if not parts["typst"]:
            raise ModuleNotFoundError(name="typst")

    parts["typst"] = False if has_signal else None
    assert visitor(app).post("/late").status_code == status


def test_cookies_outlast_a_restart_and_only_our_own_page_may_frame_the_app(app, tmp_path):
    def ask(target):
        reply = {"body": b""}

        async def begin(status, headers):
            reply.update(headers)

        async def write(piece, more):
            reply["body"] += piece

        asked = BrowserBridge(app, tmp_path).serve("GET", target, [], b"", begin, write)
        with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
            thread.submit(asyncio.run, asked).result()
        return reply

    @app.get("/cookie")
    def cookie(request: Request) -> dict[str, str]:
        return request.cookies

    key = app.state.club.database.host_key
    assert "frame-ancestors 'self'" in ask(f"/host?key={key}")["content-security-policy"]
    assert json.loads(ask("/cookie")["body"]) == {HOST_COOKIE: key}


@pytest.mark.parametrize("progressive", [False, True])
def test_a_backdrops_size_is_read_without_pillow(progressive):
    Image.new("RGB", (301, 77)).save(file := BytesIO(), "JPEG", progressive=progressive)
    assert size_of(file.getvalue()) == (301, 77)
