"""A server behind a proxy: its names, its rate limits, and what a player who was away is sent."""

import json

import pytest
from fastapi.testclient import TestClient

from warumpire.app.rules.catalogue import stock_house
from warumpire.errors import UmpireError
from warumpire.web import create_app, public

URL = "https://games.example.org"


@pytest.fixture
def visit(club):
    """As the proxy would pass a visitor on: from loopback, in plain HTTP."""
    app = create_app(stock_house(), club, public=URL)

    def client(address="203.0.113.1", token="", name="games.example.org"):
        headers = {"X-Forwarded-For": address} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        return TestClient(app, f"http://{name}", headers=headers, client=("127.0.0.1", 1))

    return client


@pytest.fixture
def game(visit, club):
    asked = {"scenario": "raid/patrol", "mode": "screen", "quick": True}
    return visit(token=club.database.host_key).post("/api/games", json=asked).json()


@pytest.mark.parametrize("typed", ["https://Games.example.org/", " https://games.example.org:443"])
def test_the_address_is_read_as_people_type_it(typed):
    assert public.public_url(typed) == URL


@pytest.mark.parametrize(
    "typed", ["games.example.org", "http://a.org", "https://a.org/w", "https://u@a.org"]
)
def test_an_address_that_is_not_plain_https_is_refused(typed):
    with pytest.raises(UmpireError, match="with no path"):
        public.public_url(typed)


def test_loopback_is_no_host_and_links_are_public_whatever_the_proxy_calls_us(visit, game, club):
    assert visit("127.0.0.1", name="127.0.0.1:8000").get("/api/games").status_code == 401
    host = visit(token=club.database.host_key, name="127.0.0.1:8000")
    assert f'value="{URL}/play/{game["id"]}#' in host.get(f"/games/{game['id']}").text
    assert visit(name="elsewhere.example").get("/").status_code == 400
    for origin, status in {URL: 303, "https://elsewhere.example": 403}.items():
        sent = {"data": {"lang": "es"}, "headers": {"Origin": origin}, "follow_redirects": False}
        assert visit().post("/language", **sent).status_code == status


@pytest.mark.parametrize("way", ["link", "cookie", "bearer", "seat"])
def test_wrong_keys_shut_a_visitor_out_and_nobody_else(visit, game, club, way):
    key = game["seats"]["red"] if way == "seat" else club.database.host_key

    def offer(key, address):
        client = visit(address, key if way in {"bearer", "seat"} else "")
        path = {"link": f"/host?key={key}", "seat": f"/play/{game['id']}/standing"}.get(way, "/api")
        headers = {"Cookie": f"warumpire-host={key}"} if way == "cookie" else {}
        return client.get(path, headers=headers, follow_redirects=False)

    for number in range(public.WRONG_KEYS.amount):
        assert offer("guess", f"198.51.100.{number}, 2001:db8::{number}").status_code != 429
    refused = offer(key, "2001:db8::ffff")
    assert (refused.status_code, int(refused.headers["retry-after"]) > 0) == (429, True)
    assert offer(key, "203.0.113.9").status_code < 400


def test_a_slow_request_counts_as_many(visit, monkeypatch):
    monkeypatch.setattr(public, "SECONDS_A_REQUEST", 1e-9)
    assert [visit().get("/api/rules/raid.push").status_code for _ in range(2)] == [200, 429]


def test_costly_routes_are_limited_for_strangers_alone(visit, game, club, monkeypatch):
    monkeypatch.setattr(public, "SECONDS_A_REQUEST", 3600)
    stranger, route = visit(), "/api/rules/raid.push"
    told = [stranger.get(route).status_code for _ in range(public.COSTLY.amount + 1)]
    assert told == [200] * public.COSTLY.amount + [429]
    assert stranger.get("/").status_code == 200
    assert visit(token=club.database.host_key).get(route).status_code == 200
    assert visit(token=game["seats"]["red"]).get(f"/api/games/{game['id']}").status_code == 200


def test_a_seat_can_turn_notices_off_but_cannot_say_where_they_go(visit, game, club):
    seat, id = visit(token=game["seats"]["red"]), game["id"]
    aimed = {"seat": "red", "name": "Mine", "url": "json://127.0.0.1:9"}
    assert seat.post(f"/games/{id}/notices", data=aimed).status_code == 403
    assert seat.post(f"/api/games/{id}/notices", json={"wanted": True} | aimed).status_code == 422
    assert seat.post(f"/api/games/{id}/notices", json={"wanted": False}).status_code == 204
    assert (club.notices.of(id, "red").wanted, club.notices.addresses()) == (False, {})


def test_a_stream_for_a_buffering_proxy_ends_with_its_news(visit, game):
    seat = visit(token=game["seats"]["red"])
    reply = seat.get(f"/play/{game['id']}/stream?shown=")
    news = json.loads(reply.text.removeprefix("data: "))
    assert (reply.headers["x-accel-buffering"], "figures" in news["regions"]) == ("no", True)
    assert news["yourMove"] == seat.get(f"/play/{game['id']}/standing").json()["yourMove"]


def test_looking_back_shows_what_was_missed_and_none_of_the_other_sides_secrets(visit, game, club):
    id, seat = game["id"], visit(token=game["seats"]["red"])
    club.act(id, "white", {"action": "say", "text": "<i>Move</i> 6 cm"})
    missed = seat.get(f"/play/{id}/missed?since=1&lang=es").text
    assert "Blanco: &lt;i&gt;Move&lt;/i&gt; 6 cm" in missed
    secrets = {
        side: {line["text"] for line in club.view(id, side)["log"] if line["secret"]}
        for side in ("white", "red")
    }
    last = seat.get(f"/play/{id}/moment?since=1&number=999").json()
    earlier = [seat.get(f"/play/{id}/moment?since=1&number={n}") for n in range(last["last"] + 1)]
    shown = "".join("".join(each.json()["regions"].values()) for each in earlier)
    assert any(text in shown for text in secrets["red"])
    assert [text for text in secrets["white"] - secrets["red"] if text in shown] == []
    assert "secret" not in last["regions"]["theirs"]
