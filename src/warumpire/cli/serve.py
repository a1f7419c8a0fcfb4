"""Starting the web app, and telling the player where it is."""

import gc
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import ifaddr
import segno
import uvicorn
from fastapi import FastAPI
from platformdirs import user_data_path

from warumpire.app.catalogue import open_house
from warumpire.app.club import Club
from warumpire.app.house_file import FILE_NAME
from warumpire.errors import UmpireError, about
from warumpire.rulings import Whole
from warumpire.store.database import Database
from warumpire.web import create_app

USUAL_PORTS = range(8000, 8020)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Open pages would otherwise hold up Ctrl-C."""
        app: FastAPI = self.config.app  # type: ignore[assignment]
        app.state.streams.end_all()
        await super().shutdown(sockets)


def run(port: str | None, lan: bool, data: str | None, house_file: str | None) -> None:
    with about("--port"):
        ports = USUAL_PORTS if port is None else [Whole(0, 65535).read(port)]
    folder = Path(data).expanduser() if data else user_data_path("warumpire", appauthor=False)
    with about("--data"):
        database = Database(folder)
    with closing(database):
        kept = Path(house_file) if house_file else folder / FILE_NAME
        house = open_house(kept if house_file or kept.exists() else None)
        with _listen("0.0.0.0" if lan else "127.0.0.1", ports) as listener:
            at = listener.getsockname()[1]
            addresses = _lan_addresses(at) if lan else []
            app = create_app(house, Club(database), next(iter(addresses), ""), kept)
            print(f"Warumpire is at http://127.0.0.1:{at}/ until you press Ctrl-C.")
            print(f"Games are kept in {folder}")
            if house.name:
                print(f"House rules: {house.name}")
            if lan:
                _show_way_in(addresses, database.host_key)
            print(end="", flush=True)
            config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
            _tune_for_many_games()
            with suppress(KeyboardInterrupt):
                _Server(config).run([listener])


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
    raise UmpireError(f"Cannot listen on port {ports[0]}: {cause}. Pick another with --port.")


def _lan_addresses(port: int) -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = [a for a in map(ipaddress.ip_address, map(str, found)) if not a.is_loopback]
    # A home or club router most often hands out 192.168.x.x; the rest tend to be VPNs and VMs.
    addresses.sort(
        key=lambda address: (not str(address).startswith("192.168."), address.is_link_local)
    )
    return [f"http://{address}:{port}" for address in addresses]


def _show_way_in(addresses: Sequence[str], key: str) -> None:
    if not addresses:
        print("This computer is on no network, so no phone can reach it.")
        return
    print(f"On a phone on the same network, open {' or '.join(f'{a}/' for a in addresses)}")
    link = f"{addresses[0]}/host?key={key}"
    print(f"To start games from your own phone, scan this or open {link}")
    segno.make(link, micro=False).terminal(compact=True)
    print("That is the host's key. Each player gets another link, from the game's page.")
