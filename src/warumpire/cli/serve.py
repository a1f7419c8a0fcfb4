"""Starting the web app, telling the player where it is, and stopping it."""

import gc
import os
import signal
import socket
import sys
import webbrowser
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from threading import Thread

import uvicorn
from fastapi import FastAPI

from warumpire.app.house.file import FILE_NAME
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import open_house
from warumpire.cli.data_folder import data_folder
from warumpire.cli.folder_lock import note_address, sole_use
from warumpire.cli.qr_code import print_qr_code
from warumpire.errors import UmpireError, about
from warumpire.languages import ENGLISH, say, speaking
from warumpire.messages import Words, _
from warumpire.rulings import Whole
from warumpire.web import create_app
from warumpire.web.lan import Lan, own_addresses

USUAL_PORTS = range(8000, 8020)
STOPS = [s for s in signal.Signals if s.name in {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"}]


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(
                app, log_level="warning", timeout_graceful_shutdown=2, proxy_headers=False
            )
        )
        self._streams = app.state.streams

    def heed_every_stop(self) -> None:
        """Uvicorn misses SIGHUP, and raises the others again before the database is closed."""
        for stop in STOPS:
            if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
                signal.signal(stop, self.handle_exit)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Open pages would otherwise hold up Ctrl-C."""
        self._streams.end_all()
        await super().shutdown(sockets)


def run(arguments: Namespace) -> None:
    with about("--port"):
        ports = USUAL_PORTS if arguments.port is None else [Whole(0, 65535).read(arguments.port)]
    if arguments.address is not None and not arguments.lan:
        raise UmpireError(_("--address: add --lan, without which no phone is let in."))
    public = _public(arguments)
    folder = data_folder(arguments.data)
    with (
        sole_use(folder) as database,
        _listen("0.0.0.0" if arguments.lan else "127.0.0.1", ports) as listener,
    ):
        kept = Path(arguments.house) if arguments.house else folder / FILE_NAME
        house = open_house(kept if arguments.house or kept.exists() else None)
        port = listener.getsockname()[1]
        lan = _lan(port, arguments.address) if arguments.lan else None
        server = _Server(create_app(house, Club(database), lan, kept, public))
        server.heed_every_stop()
        here, door = f"http://127.0.0.1:{port}", f"/host?key={database.host_key}"
        note_address(folder, f"{public or here}/")
        _tell(_("Warumpire is at {url}/ until you press Ctrl-C.", url=here))
        _tell(_("Games are kept in {folder}", folder=str(folder)))
        if house.name:
            _tell(_("House rules: {name}", name=house.name))
        if public:
            _tell(_("Have your proxy send {url} to that address.", url=public))
            _tell(_("To be the host, open {url}", url=public + door))
        if lan:
            _tell(_("To start games from this computer, open {url}", url=here + door))
            _show_phones_in(lan.urls(), door)
            if not arguments.no_browser:
                _open_browser(here + door)
        print(end="", flush=True)
        _tune_for_many_games()
        with speaking(ENGLISH):  # each visitor has a language, and nothing that is stored has one
            server.run([listener])


def _tell(words: Words) -> None:
    print(say(words))


def _public(arguments: Namespace) -> str:
    if arguments.public is None:
        return ""
    from warumpire.web.public import public_url

    with about("--public"):
        if arguments.lan:
            raise UmpireError(_("leave out --lan, which would let people in without HTTPS."))
        return public_url(arguments.public)


def _tune_for_many_games() -> None:
    """A full collection of 100 open games stalls every answer, and so does a busy thread."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    sys.setswitchinterval(0.001)


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            listener = socket.create_server((host, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:  # asyncio sets this only on its own sockets, and without it each reply waits 40 ms
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    text = _("Cannot listen on port {port}: {cause}. Pick another with --port.", cause=cause)
    raise UmpireError(text.given(port=ports[0]))


def _lan(port: int, address: str | None) -> Lan:
    lan = Lan(port, own_addresses)
    if address is not None:
        with about("--address"):
            lan.choose(address)
    return lan


def _show_phones_in(urls: Sequence[str], door: str) -> None:
    if not urls:
        _tell(_("This computer is on no network, so no phone can reach it yet."))
        return
    first, *others = urls
    _tell(_("On a phone on the same network, open {url}/", url=first))
    if others:
        _tell(_("If that fails, try {urls:or} (see --address).", urls=[f"{u}/" for u in others]))
    _tell(_("To start games from your own phone, scan this or open {url}", url=first + door))
    print_qr_code(first + door)
    _tell(_("That is the host's key. Each player gets another link, from the game's page."))


def _open_browser(url: str) -> None:
    """With no desktop, Linux would start a text browser, which takes over the terminal."""
    if sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
