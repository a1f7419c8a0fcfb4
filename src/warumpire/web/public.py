"""Serving the internet, from behind a reverse proxy on this computer that speaks HTTPS."""

import re
import time
from ipaddress import ip_address, ip_network
from math import ceil
from urllib.parse import urlsplit

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warumpire.app.play.games import Club
from warumpire.errors import UmpireError
from warumpire.messages import _, _n
from warumpire.web.access import HOST_COOKIE, is_host_key
from warumpire.web.guard import name_in, sent_to, turned_away
from warumpire.web.lan import is_loopback
from warumpire.words import quote

WRONG_KEYS = parse("20/minute")
OPEN_PAGES = parse("180/minute")
COSTLY = parse("60/minute")
"""For each visitor who shows no key."""
COSTLY_IN_ALL = parse("300/minute")
SECONDS_A_REQUEST = 0.25
"""One that takes longer, as a PDF or an estimate does, counts as several."""

_TAKES_A_SEATS_TOKEN = re.compile(r"/(play|join|reports|api/games)/[0-9a-f]+(/.*)?")
_COSTS_LITTLE = re.compile(r"/|/language|/(play|join|reports)/[0-9a-f]+|/rules|/forces")
_FORGET_THE_KEY = f"{HOST_COOKIE}=; Max-Age=0; Path=/; Secure; HttpOnly"


def public_url(typed: str) -> str:
    """As a browser would send it, with no default port."""
    found = re.fullmatch(
        r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", typed.strip().lower()
    )
    if not found:
        text = _("{typed} is not an address like https://games.example.org, with no path.")
        raise UmpireError(text.given(typed=quote(typed)))
    return f"https://{found[1]}{found[2] or ''}".removesuffix(":443")


class BehindProxy:
    """Each request is made to look as its browser sent it, and is held to the rate limits."""

    def __init__(self, app: ASGIApp, url: str, club: Club) -> None:
        self._app, self._url, self._club = app, url, club
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        scope = {**scope, "scheme": "https"}
        headers, site = MutableHeaders(scope=scope), urlsplit(self._url)
        name, headers["host"] = name_in(headers.get("host", "")), site.netloc
        if name != site.hostname and not is_loopback(name):  # nginx names us, unless told not to
            return await sent_to(headers, self._url)(scope, receive, send)
        if scope["path"].startswith("/static/"):
            return await self._app(scope, receive, send)
        return await self._within_limits(Request(scope), receive, send)

    async def _within_limits(self, request: Request, receive: Receive, send: Send) -> None:
        """While a visitor is shut out for wrong keys, a right one is refused too."""
        visitor, path = _visitor(request), request.scope["path"]
        cookie, bearer = request.cookies.get(HOST_COOKIE), request.headers.get("authorization")
        is_for_a_seat = bool(bearer and _TAKES_A_SEATS_TOKEN.fullmatch(path))
        keys = [cookie, request.query_params.get("key") if path == "/host" else None]
        keys += [bearer.partition(" ")[2]] if bearer and not is_for_a_seat else []
        right = [is_host_key(self._club, key) for key in keys if key]
        wait = self._wait(WRONG_KEYS, visitor, counts=not all(right)) if right or bearer else 0
        is_a_stranger, began = not (is_for_a_seat or any(right)), time.monotonic()
        if is_a_stranger and not wait:
            wait = self._wait_with_no_key(path, visitor)

        async def send_and_count(message: Message) -> None:
            if message["type"] == "http.response.start":
                if is_for_a_seat and message["status"] in {401, 403} and all(right):
                    self._limiter.hit(WRONG_KEYS, visitor)
                for _more in range(is_a_stranger * _extra_cost(time.monotonic() - began)):
                    self._limiter.hit(COSTLY, visitor)
                if cookie and not right[0] and path != "/host":
                    MutableHeaders(scope=message).append("Set-Cookie", _FORGET_THE_KEY)
            await send(message)

        if not wait:
            return await self._app(request.scope, receive, send_and_count)
        text = _n(
            "Too many requests. Try again in {n} second.",
            "Too many requests. Try again in {n} seconds.",
            wait,
        )
        refusal = turned_away(request.headers, text, 429)
        refusal.headers["Retry-After"] = str(wait)
        return await refusal(request.scope, receive, send)

    def _wait_with_no_key(self, path: str, visitor: str) -> int:
        wait = self._wait(OPEN_PAGES, visitor)
        if wait or _COSTS_LITTLE.fullmatch(path):
            return wait
        return self._wait(COSTLY, visitor) or self._wait(COSTLY_IN_ALL, "everyone")

    def _wait(self, limit: RateLimitItem, who: str, counts: bool = True) -> int:
        """The seconds until a request may be made, or 0 if this one may."""
        if (self._limiter.hit if counts else self._limiter.test)(limit, who):
            return 0
        return max(ceil(self._limiter.get_window_stats(limit, who).reset_time - time.time()), 1)


def _extra_cost(seconds: float) -> int:
    return min(int(seconds / SECONDS_A_REQUEST), COSTLY.amount)


def _visitor(request: Request) -> str:
    """The last address that was forwarded is the proxy's own word. A home has a whole IPv6 /64."""
    try:
        forwarded = ",".join(request.headers.getlist("x-forwarded-for"))
        address = ip_address(forwarded.rpartition(",")[2].strip())
    except ValueError:
        return "unknown"
    address = getattr(address, "ipv4_mapped", None) or address
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)
