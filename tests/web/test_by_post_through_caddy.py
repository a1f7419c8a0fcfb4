"""A whole game by post over HTTPS, between an English browser and a Spanish one."""

import re
from contextlib import ExitStack

import httpx2
import pytest
from playwright.sync_api import expect

from tests.serving import Server
from tests.web.conftest import SCREENS
from tests.web.playing import QUESTION
from tests.web.proxying import NoticeService, caddy, free_port
from warumpire.app.rules.catalogue import stock_house
from warumpire.web import create_app

pytestmark = pytest.mark.slow

FORCE = """game = "raid"
name = "{0}"
points = 100
[[unit]]
name = "{0} spears"
rank = "warrior"
figures = 3
"""
OPEN_TO_ALL = re.compile(
    r"GET /(|host|api|openapi.json|api/openapi.json|api/house-rules|house-rules|pictures/ID)"
    r"|GET /(play|join|reports)/ID|POST /(language|api/check)|\w+ /(api/)?rules.*"
    r"|\w+ /(print|forces/(build|import|export)|own-rules(/file|/ID|/ID/file)?)"
)
"""Any route that is not named here has to ask for a key or a seat's token."""
SETTLED = f"{QUESTION}:not(.settling)"
PATIENCE = 30_000
FORGET_LOOKING = """for (const key of Object.keys(localStorage))
  if (key.includes("seen")) localStorage.removeItem(key);"""


class Correspondent:
    """A player who opens the game, does what can be done, and closes it."""

    def __init__(self, context, link, errors):
        self._context, self._errors = context, errors
        self.page = self._open(link)

    def _open(self, path, script=""):
        page = self._context.new_page()
        page.add_init_script(script or ";")
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self._errors.append(error))
        page.on("console", lambda said: "Policy" in said.text and self._errors.append(said.text))
        page.goto(path)
        return page

    def come_back(self, link, watches=False):
        """One who does not watch what was missed has no record of having looked before."""
        self.page = self._open(link, "" if watches else FORGET_LOOKING)
        if watches:
            self.page.locator(".replaying .figure").first.wait_for(state="attached")
            self.page.locator(".replaying").wait_for(state="detached")

    def leave(self):
        self.page.close()

    def agree(self):
        self.page.locator("#offer .primary").tap()
        expect(self.page.locator("#offer .card")).to_have_count(0, timeout=PATIENCE)

    def keep_the_usual_reactions(self):
        self.page.locator("#reactions summary").tap()
        self.page.locator("#reactions .primary").tap()
        expect(self.page.locator("#reactions summary")).to_contain_text("10 ", timeout=PATIENCE)

    def queue(self, order, to=None):
        queued = self.page.locator(".ordered [data-action*=unqueue]")
        before = queued.count()
        self.page.locator("[data-orders-for]").tap()
        self.page.locator(f"""#sheet [data-queue*='"{order}"']""").tap()
        if to:
            self.page.locator(".picking #board").tap()
        expect(queued).to_have_count(before + 1, timeout=PATIENCE)

    def play(self):
        """Until it is the other's move, or the game is over. Gives whether it is."""
        page = self.page
        while True:
            page.locator(f"{SETTLED}, .waiting, .ending").first.wait_for()
            can_queue = page.locator("[data-orders-for]").count()
            if can_queue and not page.locator(".ordered [data-action*=unqueue]").count():
                self.queue("move", to=True)
                self.queue("charge:*")
            if not page.locator(QUESTION).count():
                return bool(page.locator(".ending").count())
            self._answer()

    def _answer(self):
        page = self.page
        asked = page.locator(SETTLED).get_attribute("data-question")
        if page.locator(f"{SETTLED}[data-kind=place]").count():
            page.locator("[data-confirms]").tap()
        elif page.locator(f"{SETTLED} [data-answer*='-unit-1\"}}']:not([data-previewed])").count():
            page.locator("[data-action*=carry-out]").tap()
        else:
            page.locator(f"{SETTLED} [data-answer]").last.tap()
        page.locator(f'[data-question="{asked}"]').wait_for(state="detached")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Its address, the host's link, and what to trust its certificate by."""
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    url = f"https://localhost:{(port := free_port())}"
    with (
        Server(tmp_path / "data", "--public", url) as server,
        caddy(tmp_path / "caddy", port, server.port) as trust,
    ):
        yield url, server.printed(r"(https:\S+key=\S+)"), trust


def test_two_players_who_are_never_there_together_finish_a_game(site, browser, club):
    (url, door, trust), errors = site, []
    with ExitStack() as stack:
        english, spanish = (
            stack.enter_context(
                browser.new_context(
                    base_url=url, locale=locale, ignore_https_errors=True, **SCREENS["phone"]
                )
            )
            for locale in ("en-GB", "es-ES")
        )
        services = {
            "white": stack.enter_context(NoticeService("hangs")),
            "red": stack.enter_context(NoticeService("refuses", "takes", "fails")),
        }

        # The host's key, the game and its links
        lobby = english.new_page()
        lobby.goto(door)
        [cookie] = english.cookies()
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
        forces = {"white": FORCE.format("Heron"), "red": FORCE.format("Boar")}
        asked = {"scenario": "raid/patrol", "mode": "screen", "forces": forces, "anyway": True}
        started = english.request.post("/api/games", data=asked | {"house": {"raid.turns": 3}})
        assert started.ok, started.text()
        game = started.json()["id"]
        lobby.goto(f"/games/{game}")
        links = [each.input_value() for each in lobby.locator(".seat-link input").all()]
        assert [link.partition("#")[0] for link in links] == [f"{url}/play/{game}"] * 2

        # They agree to play by post, and one leaves a word for the other
        players = {
            side: Correspondent(context, link, errors)
            for side, context, link in zip(services, (english, spanish), links, strict=True)
        }
        for player in players.values():
            player.agree()
        for player in players.values():
            player.keep_the_usual_reactions()
        players["red"].page.locator("#chat input").fill("¡Suerte! <b>Fire</b>")
        players["red"].page.locator("#chat button").tap()
        expect(players["white"].page.locator("#log")).to_contain_text("Red: ¡Suerte! <b>Fire</b>")
        for player in players.values():
            player.leave()
        lobby.goto(f"/games/{game}/notices")
        for number, (side, service) in enumerate(services.items()):
            form = lobby.locator("section.card:has(details)").nth(number)
            form.locator("details").evaluate("each => each.open = true")
            form.get_by_label("Its name").fill(side)
            form.get_by_label("Its Apprise URL").fill("ana@example.es")
            form.get_by_role("button", name="Send notices there").tap()
            lobby.get_by_text("That address was not kept").wait_for()  # and the name still stands
            form.get_by_label("Its Apprise URL").fill(service.url)
            form.get_by_role("button", name="Send notices there").tap()
            form.get_by_role("button", name=side, pressed=True).wait_for()
            lobby.wait_for_load_state()
        assert "127.0.0.1" not in lobby.content()

        # Each comes back only when told to, by the link in the notice
        home = spanish.new_page()
        home.goto("/")
        expect(home.locator("#own-seats a")).to_contain_text("Rojo")
        side = "red" if home.locator("#own-seats .your-move").count() else "white"
        titles, is_over = {"white": "Your move, White", "red": "Te toca, Rojo"}, False
        sittings = 0
        while not is_over:
            title, body = services[side].next()
            assert title == titles[side]
            assert body.splitlines()[1:] == [f"{url}/play/{game}"]
            players[side].come_back(body.splitlines()[1], watches=sittings == 1)
            expect(players[side].page).to_have_title(re.compile("^● "), timeout=PATIENCE)
            is_over, sittings = players[side].play(), sittings + 1
            players[side].leave()
            side = "red" if side == "white" else "white"
        endings = {"white": "The game is over", "red": "La partida ha terminado"}
        assert services[side].next()[0] == endings[side]
        assert services["white"].hanging.is_set()
        assert services[side].taken.empty()
        assert sittings > 2

        # The same log, in each one's language
        for side, line in {"white": "Victory to|A draw", "red": "Victoria|Empate"}.items():
            players[side].come_back(f"/play/{game}")
            expect(players[side].page.locator("#log")).to_contain_text(
                re.compile(line), timeout=PATIENCE
            )
    assert errors == []
    _check_that_no_route_opens_without_a_key(url, trust, create_app(stock_house(), club), game)


def _check_that_no_route_opens_without_a_key(url, trust, app, game):
    routes = [
        (method, re.sub(r"{.*?}", "ID", route.path))
        for route in app.routes
        for method in getattr(route, "methods", {"HEAD"}) - {"HEAD"}
    ]
    guarded = [each for each in routes if not OPEN_TO_ALL.fullmatch(" ".join(each))]
    assert len(guarded) > 80
    forged = {"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1"}
    for first in range(0, len(guarded), 10):  # each is another visitor, as rates are limited
        line = httpx2.HTTPTransport(verify=trust, local_address=f"127.0.0.{2 + first}")
        with httpx2.Client(base_url=url, transport=line, headers=forged) as stranger:
            for method, path in guarded[first : first + 10]:
                reply = stranger.request(method, path.replace("ID", game))
                assert reply.status_code in {401, 403}, path
