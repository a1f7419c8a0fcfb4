"""Starting the web app, and telling the player where it is."""

import ipaddress
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import ifaddr
import segno
import uvicorn

from warumpire.app.catalogue import open_house
from warumpire.errors import UmpireError, about
from warumpire.rulings import Whole
from warumpire.web import create_app
from warumpire.words import quote

USUAL_PORTS = range(8000, 8020)


def run(port: str | None, lan: bool, data: str | None, house_file: str | None) -> None:
    with about("--port"):
        ports = USUAL_PORTS if port is None else [Whole(0, 65535).read(port)]
    house = open_house(house_file or _house_in(data))
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", ports)
    at = listener.getsockname()[1]
    print(f"Warumpire is at http://127.0.0.1:{at}/ until you press Ctrl-C.")
    if house.name:
        print(f"House rules: {house.name}")
    if lan:
        _show_way_in(at)
    print(end="", flush=True)
    config = uvicorn.Config(create_app(house), log_level="warning", timeout_graceful_shutdown=2)
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _house_in(data: str | None) -> Path | None:
    if data is None:
        return None
    folder = Path(data).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UmpireError(f"--data: cannot use {quote(data, 200)}: {error.strerror}.") from None
    house = folder / "house.toml"
    return house if house.exists() else None


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((host, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
    raise UmpireError(f"Cannot listen on port {ports[0]}: {cause}. Pick another with --port.")


def _show_way_in(port: int) -> None:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = [a for a in map(ipaddress.ip_address, map(str, found)) if not a.is_loopback]
    # A home or club router most often hands out 192.168.x.x; the rest tend to be VPNs and VMs.
    addresses.sort(
        key=lambda address: (not str(address).startswith("192.168."), address.is_link_local)
    )
    if not addresses:
        print("This computer is on no network, so no phone can reach it.")
        return
    urls = [f"http://{address}:{port}/" for address in addresses]
    print(f"On a phone on the same network, open {' or '.join(urls)}")
    segno.make(urls[0], micro=False).terminal(compact=True)
