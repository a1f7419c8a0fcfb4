"""What every request must pass, and the headers on every response."""

import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warumpire.app.backups import MOST_BACKUP_BYTES
from warumpire.files import MOST_BYTES, MOST_GAME_BYTES
from warumpire.languages import say
from warumpire.messages import Words, _
from warumpire.web.lan import Lan, is_loopback, own_names

MOST_MAP_BYTES = 64 * 2**20
NOT_SHARED = _(
    "This Warumpire answers only the computer that runs it, at 127.0.0.1 or localhost. To share "
    "it, start it with `warumpire serve --lan` on a network, or `--public URL` behind a proxy."
)

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; img-src 'self' data:",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _Limit(NamedTuple):
    file: int

    @property
    def body(self) -> int:
        return self.file + MOST_BYTES

    @property
    def refusal(self) -> str:
        return say(_("That is too large. The limit for a file is {n} MB.", n=self.file // 2**20))


_LARGE_FILES = {
    "/games/import": MOST_GAME_BYTES,
    "/api/games/import": MOST_GAME_BYTES,
    "/data/restore": MOST_BACKUP_BYTES,
    "/scenarios/import": MOST_MAP_BYTES,
    "/scenarios/backdrop": MOST_MAP_BYTES,
}


class Guard:
    def __init__(self, app: ASGIApp, lan: Lan | None, is_public: bool) -> None:
        self._app, self._lan, self._is_public = app, lan, is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received, limit = 0, _Limit(_LARGE_FILES.get(scope["path"], MOST_BYTES))

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit.body:
                raise HTTPException(413, limit.refusal)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        headers = Headers(scope=scope)
        refusal = None if self._is_public else _by_another_name(headers, self._lan)
        refusal = refusal or _refusal(scope["method"], headers, limit)
        return await (refusal or self._app)(scope, receive_within_limit, send_with_headers)


def _by_another_name(headers: Headers, lan: Lan | None) -> Response | None:
    name = name_in(headers.get("host", ""))
    if not lan and (not is_loopback(name) or _came_by_proxy(headers)):
        return turned_away(headers, NOT_SHARED)
    if lan and not _is_this_machine(name):
        return sent_to(headers, next(iter(lan.urls()), lan.url("127.0.0.1")))
    return None


def sent_to(headers: Headers, url: str) -> Response:
    return turned_away(headers, _("Warumpire does not answer to that name. Open {url}/", url=url))


def _refusal(method: str, headers: Headers, limit: _Limit) -> Response | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    if method not in {"GET", "HEAD"} and origin and origin.partition("://")[2] != host:
        return JSONResponse({"error": say(_("Other websites may not use this server."))}, 403)
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length[:20]) > limit.body:
        return JSONResponse({"error": limit.refusal}, 413)
    return None


def turned_away(headers: Headers, message: Words, status: int = 400) -> Response:
    """A browser gets bare text, since a page's styles would be refused too."""
    if "text/html" in headers.get("accept", ""):
        return PlainTextResponse(say(message), status)
    return JSONResponse({"error": say(message)}, status)


def name_in(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _came_by_proxy(headers: Headers) -> bool:
    """A proxy may name loopback on behalf of anyone."""
    return any(name.startswith(("forwarded", "x-forwarded-", "x-real-ip")) for name in headers)


def _is_this_machine(name: str) -> bool:
    """A website can point its own name at this machine, but cannot go by an address or our name."""
    try:
        return name in {"localhost", *own_names()} or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
