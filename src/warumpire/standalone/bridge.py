"""What stands in for the HTTP server: it hands the worker's requests to the app."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import unquote

from starlette.types import ASGIApp, Message

Headers = list[tuple[str, str]]
Begin = Callable[[int, Headers], Awaitable[None]]
Write = Callable[[bytes, bool], Awaitable[None]]
"""Takes a piece of the body, and whether more follows."""


class BrowserBridge:
    def __init__(self, app: ASGIApp, folder: Path) -> None:
        """A browser takes no cookie from a reply that a script made, so they go in the `folder`."""
        self._app, self._jar = app, folder / "cookies.txt"
        self._cookies = SimpleCookie(self._jar.read_text("utf-8") if self._jar.exists() else "")

    async def serve(
        self, method: str, target: str, headers: Headers, body: bytes, begin: Begin, write: Write
    ) -> None:
        """A stream goes on until this is cancelled."""
        path, _, query = target.partition("?")
        own = {"host": "localhost", "cookie": self._cookie_header(), "content-length": len(body)}
        sent = {name: value for name, value in headers if name != "origin"} | own
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), str(value).encode()) for name, value in sent.items()],
            "client": ("127.0.0.1", 0),
        }
        incoming = asyncio.Queue[Message]()
        incoming.put_nowait({"type": "http.request", "body": body})
        again: list[str] = []

        async def send(message: Message) -> None:
            if message.get("status") == HTTPStatus.TEMPORARY_REDIRECT:
                again.append(dict(message["headers"])[b"location"].decode())
            elif again:
                return
            elif message["type"] == "http.response.start":
                await begin(message["status"], self._for_the_frame(message["headers"]))
            else:
                await write(message.get("body", b""), message.get("more_body", False))

        await self._app(scope, incoming.get, send)
        if again:  # the frame could not send a form a second time
            target = again[0].removeprefix("http://localhost")
            await self.serve(method, target, headers, body, begin, write)

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={each.coded_value}" for name, each in self._cookies.items())

    def _for_the_frame(self, raw: Iterable[tuple[bytes, bytes]]) -> Headers:
        headers = []
        for name, value in ((name.decode(), value.decode("latin-1")) for name, value in raw):
            if name == "set-cookie":
                self._cookies.load(value)
                self._jar.write_text(self._cookie_header(), "utf-8")
            else:
                headers.append((name, value.replace("ancestors 'none'", "ancestors 'self'")))
        return headers
