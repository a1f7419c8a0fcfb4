import mimetypes
import re
import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import ifaddr
import pytest

from tests.serving import visitor
from warumpire.app.rules.catalogue import stock_house
from warumpire.web import create_app, lan
from warumpire.web.lan import Lan, own_addresses
from warumpire.web.static_files import FOLDER

WIFI, VIRTUALBOX = "10.0.0.23", "192.168.56.1"
SECRET_FORCES = {"scenario": "raid/patrol", "white.force": "secret", "red.force": "secret"}
OPEN_FORCES = {"scenario": "raid/patrol", "white.force": "night-herons", "red.force": "iron-boars"}


@pytest.fixture
def alone(club):
    return visitor(create_app(stock_house(), club))


@pytest.fixture
def addresses():
    return [WIFI, VIRTUALBOX]


@pytest.fixture
def keyless(club, addresses):
    """Over loopback, to a server with --lan."""
    return visitor(create_app(stock_house(), club, Lan(8000, lambda: addresses)))


@pytest.fixture
def host(keyless, club):
    host = visitor(keyless.app)
    host.get("/host", params={"key": club.database.host_key})
    return host


@pytest.mark.parametrize("name", ["localhost", "LocalHost.:80", "127.0.0.1:8000", "[::1]:8000"])
def test_a_plain_server_takes_whoever_names_loopback_for_the_host(alone, name):
    assert alone.get("/api/games", headers={"Host": name}).json() == []


@pytest.mark.parametrize(
    "headers",
    [
        *({"Host": name} for name in ("192.0.2.7", "0.0.0.0", "den", "den.local", "", "[")),
        {"Host": "localhost.example.com"},
        {"Forwarded": "for=192.0.2.7"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"X-Real-IP": "192.0.2.7"},
    ],
    ids=str,
)
def test_a_plain_server_tells_anyone_else_how_to_share_it(alone, headers, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    refused = alone.get("/api/games", headers=headers)
    assert refused.status_code == 400
    assert "serve --lan" in refused.json()["error"]
    assert alone.get("/", headers=headers | {"Accept": "text/html"}).text == refused.json()["error"]


@pytest.mark.parametrize("addresses", [[WIFI], []], ids=["on a network", "on none"])
def test_on_a_lan_loopback_gives_no_rights_and_the_key_does(keyless, host):
    assert keyless.get("/api/games").status_code == 401
    assert host.get("/api/games").json() == []


def test_a_visitor_with_no_key_is_told_how_to_join_and_how_to_be_the_host(keyless):
    for path in ("/", "/games/new"):
        said = keyless.get(path).text
        assert "To join a game, scan" in said
        assert "the terminal where Warumpire is running" in said


@pytest.mark.slow
@pytest.mark.parametrize("own", ["den", "Den.local", "DEN.club.example."])
def test_on_a_lan_this_computer_goes_by_its_name_on_any_home_network(keyless, monkeypatch, own):
    monkeypatch.setattr(socket, "gethostname", lambda: own)
    for name in (own, "den", "den.lan", "DEN.Fritz.Box.", "den.home.arpa", "den.speedport.ip"):
        assert keyless.get("/api/rules", headers={"Host": f"{name}:8000"}).is_success, name
    for name in ("den.example.com", "den.lan.example.com", "den.box", "garden.lan", "lan"):
        refused = keyless.get("/api/rules", headers={"Host": name})
        assert refused.status_code == 400, name
        assert refused.json()["error"].endswith(f"Open http://{WIFI}:8000/")


def test_on_a_lan_a_proxy_is_answered_and_its_word_is_not_taken(keyless):
    headers = {"Host": "192.0.2.7", "X-Forwarded-For": "127.0.0.1"}
    assert keyless.get("/api/games", headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("routed", "ranked"),
    [
        (WIFI, [WIFI, "192.168.1.4", VIRTUALBOX, "169.254.3.3"]),
        (None, ["192.168.1.4", WIFI, VIRTUALBOX, "169.254.3.3"]),
    ],
)
def test_the_address_on_the_default_route_comes_first(monkeypatch, routed, ranked):
    found = ["127.0.0.1", "169.254.3.3", VIRTUALBOX, "192.168.1.4", WIFI, WIFI, ("fe80::1", 0, 2)]
    adapter = SimpleNamespace(ips=[ifaddr.IP(ip, 24, "card") for ip in found])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(lan, "socket", sockets := MagicMock())
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (routed, 50000)
    probe.connect.side_effect = None if routed else OSError("Network is unreachable")
    assert own_addresses() == ranked


def linked(page):
    return set(re.findall(r'value="http://([^/]+)/', page.text))


@pytest.mark.parametrize("form", [OPEN_FORCES, SECRET_FORCES], ids=["begun", "waiting"])
def test_the_host_chooses_the_address_in_the_seats_links(host, form):
    page = host.post("/games/new", data=form)
    assert linked(page) == {f"{WIFI}:8000"}
    page = host.post(f"{page.url.path}/address", data={"address": VIRTUALBOX})
    assert linked(page) == {f"{VIRTUALBOX}:8000"}
    assert re.findall(r'value="([\d.]+)" aria-current', page.text) == [VIRTUALBOX]
    refused = host.post(f"{page.url.path}/address", data={"address": "example.com"})
    assert refused.status_code == 422
    assert f"Use {WIFI} or {VIRTUALBOX}" in refused.text


def test_until_one_is_chosen_links_use_the_address_that_the_hosts_phone_reached(host, club):
    headers = {"Host": f"{VIRTUALBOX}:8000", "Authorization": f"Bearer {club.database.host_key}"}
    path = host.post("/games/new", data=OPEN_FORCES).url.path
    assert linked(host.get(path, headers=headers)) == {f"{VIRTUALBOX}:8000"}
    host.post(f"{path}/address", data={"address": WIFI})
    assert linked(host.get(path, headers=headers)) == {f"{WIFI}:8000"}


@pytest.mark.parametrize("addresses", [[]])
def test_the_codes_appear_when_the_computer_joins_a_network(host, addresses):
    page = host.post("/games/new", data=OPEN_FORCES)
    assert "on no network" in page.text
    addresses.append(WIFI)
    page = host.get(page.url.path)
    assert linked(page) == {f"{WIFI}:8000"}
    assert 'class="qr"' in page.text
    assert 'name="address"' not in page.text


def test_static_files_keep_their_types_whatever_the_system_calls_them(alone, monkeypatch):
    mimetypes.init()
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    types[".webp"] = "image/webp"
    for suffix in types:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("seat.js")[0] == "text/plain"
    for file in FOLDER.iterdir():
        served = alone.get(f"/static/{file.name}").headers["Content-Type"]
        assert served.partition(";")[0] == types[file.suffix]
