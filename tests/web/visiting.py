"""A plain static host, and a phone that visits the standalone edition there."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Error

UNDER = "/club/umpire/"
SLOW = 90_000

CALL = """async ([path, body, token]) => {
  const headers = {"Content-Type": "application/json", Prefer: "return=minimal"};
  if (token) headers.Authorization = `Bearer ${token}`;
  const sent = body && {method: "POST", body: JSON.stringify(body)};
  const reply = await fetch(path, {...sent, headers});
  const text = await reply.text();
  if (!reply.ok) throw new Error(text);
  return text && JSON.parse(text);
}"""
FOLLOW = """(href) => {
  document.body.appendChild(Object.assign(document.createElement("a"), {href})).click();
}"""
ARRIVED = """(path) => {
  const inner = document.querySelector("body > iframe")?.contentDocument;
  const isThere = location.hash.startsWith("#" + path) && inner?.URL.includes("/app" + path);
  return isThere && inner.readyState === "complete";
}"""


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        found = super().translate_path(path.removeprefix(UNDER[:-1]))
        if path.startswith(UNDER) and Path(found).is_file():
            size = Path(found).stat().st_size  # first, as other threads run meanwhile
            self.server.sent += size
        return found if path.startswith(UNDER) else ""

    def log_message(self, *_):
        pass


class StaticHost:
    """Python's own file server, under a sub-path. While it is stopped there is no signal."""

    def __init__(self, folder):
        self.folder, self.port, self._server = folder, 0, None

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}{UNDER}"

    @property
    def sent(self):
        return self._server.sent

    def start(self):
        files = partial(_Files, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), files)
        self._server.sent, self.port = 0, self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self, *_):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    __enter__, __exit__ = start, stop


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.set_default_timeout(SLOW)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.app = self.page.frame_locator("body > iframe")
        self.page.goto(address)
        self.ready()

    def ready(self):
        self.page.locator("body > iframe, #cover[data-stopped]").first.wait_for(state="attached")
        assert not self.stopped(), self.page.inner_text("#status")
        self.page.locator("#cover").wait_for(state="hidden")

    def stopped(self):
        return self.page.get_attribute("#cover", "data-stopped")

    @property
    def frame(self):
        return self.page.locator("body > iframe").element_handle().content_frame()

    @property
    def path(self):
        return self.page.evaluate("location.hash.slice(1)")

    def arrive(self, path):
        self.page.wait_for_function(ARRIVED, arg=path, polling=50)

    def go(self, path):
        """As by a link."""
        with self.frame.expect_navigation():
            self.frame.evaluate(FOLLOW, path)

    def call(self, path, body=None, token=""):
        return self.frame.evaluate(CALL, [path, body, token])

    def saved(self, control):
        with self.page.expect_download() as download:
            control.tap()
        return download.value

    def kill(self):
        """Its process dies, with no chance to put anything away."""
        with self.page.expect_event("crash"), suppress(Error):
            self.page.goto("chrome://crash")
        self.page.close()

    def upload(self, label, path, button):
        self.app.get_by_label(label).set_input_files(path)
        with self.frame.expect_navigation():
            self.app.get_by_role("button", name=button, exact=True).tap()

    def start_at_table(self, scenario):
        self.go(f"/games/new?scenario={scenario}")
        if (choice := self.app.locator("[name=mode][value=table]")).count():
            choice.tap()
        self.app.locator(".actions.full .primary").tap()
        return SharedPhone(self)


class SharedPhone:
    """A game whose seat is open in a tab. It is played by the view's suggestions."""

    def __init__(self, tab):
        tab.arrive("/play/")
        tab.app.locator("#status > *").first.wait_for()
        self.tab, self.id = tab, tab.path.removeprefix("/play/").partition("#")[0]
        self.token = tab.frame.evaluate("JSON.parse(localStorage['warumpire.claims'])[0][1]")

    def view(self, side=""):
        return self.tab.call(f"/api/games/{self.id}?as={side}", token=self.token)

    def play(self, dice, answers=10_000):
        """Gives whether the game is over."""
        for _ in range(answers):
            if (view := self.view())["over"]:
                return True
            side = view["waiting_for"][0]
            question = self.view(side)["questions"][0]
            body = {"question": question["id"], "answer": dice.choice(question["suggestions"])}
            self.answer(side, body)
        return False

    def answer(self, side, body):
        self.tab.call(f"/api/games/{self.id}/answers?as={side}", body, self.token)

    def concede(self):
        side = next(iter(self.view()["sides"]))
        self.tab.call(f"/api/games/{self.id}/actions?as={side}", {"action": "concede"}, self.token)
