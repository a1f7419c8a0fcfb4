"""The names and addresses by which other devices find this computer."""

import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import ip_address

from warumpire.messages import _
from warumpire.words import misread

HOME_SUFFIXES = (
    *("local", "lan", "home", "home.arpa", "internal", "intranet", "localdomain", "private"),
    *("fritz.box", "speedport.ip", "station", "gateway", "modem", "router"),
)
"""What routers put after a computer's name. No stranger can register a name under these."""

_ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def own_names() -> set[str]:
    full = socket.gethostname().lower().removesuffix(".")
    names = {full, full.partition(".")[0]}
    return names | {f"{name}.{suffix}" for name in names for suffix in HOME_SUFFIXES}


def own_addresses() -> list[str]:
    """Those that a phone might reach, the likeliest first."""
    import ifaddr  # which the standalone edition does not have

    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    routed = _address_on_default_route()
    return sorted(
        (address for address in dict.fromkeys(found) if not ip_address(address).is_loopback),
        key=lambda address: (
            address != routed,
            ip_address(address).is_link_local,
            address.startswith("192.168.56."),  # VirtualBox's own network
            not address.startswith("192.168."),  # what most routers hand out
        ),
    )


def _address_on_default_route() -> str | None:
    """Connecting a UDP socket picks a route, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


@dataclass
class Lan:
    """A server that other devices may use. Its addresses are found afresh, as a laptop roams."""

    port: int
    addresses: Callable[[], Sequence[str]]
    chosen: str | None = None

    def choose(self, address: str) -> None:
        if address not in (found := self.addresses()):
            way_out = (
                _("Use {choices:or}.", choices=[*found]) if found else _("It is on no network.")
            )
            text = _("{typed} is not this computer's network address. {advice}", advice=way_out)
            raise misread(address, text)
        self.chosen = address

    def urls(self) -> list[str]:
        """Phones are sent to the first."""
        return [self.url(each) for each in sorted(self.addresses(), key=lambda a: a != self.chosen)]

    def url(self, address: str) -> str:
        return f"http://{address}:{self.port}"


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
