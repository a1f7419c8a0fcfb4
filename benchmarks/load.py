"""A club's worth of games on one server, over loopback. It reads memory from Linux's /proc.

uv run python -m benchmarks.load [--pause SECONDS] [--seconds N]
"""

import asyncio
import json
import random
import re
from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from tests.serving import Server

GAMES, HEAD_START = 100, 100
LONG_GAME, SAMPLE = 3000, 300

pick = random.Random(1)


class Line:
    """One connection that is kept open, as a phone's is. A client library would cost more than
    the server does, on the same two cores."""

    def __init__(self, port: int, token: str = "") -> None:
        self._port, self._token = port, token
        self._used = 0.0

    async def _send(self, path: str, body: Any) -> bytes:
        if perf_counter() - self._used > 4:  # the server closes idle connections
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {self._token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        reply = await self._reader.readuntil(b"\r\n\r\n")
        if not reply.startswith(b"HTTP/1.1 200"):
            raise SystemExit(f"{path}: {reply.decode()}")
        return reply

    async def call(self, path: str, body: Any = None) -> bytes:
        length = re.findall(rb"content-length: (\d+)", await self._send(path, body))[0]
        self._used = perf_counter()
        return await self._reader.readexactly(int(length))

    async def listen(self, path: str) -> None:
        await self._send(path, None)
        while await self._reader.read(2**16):
            pass
        raise SystemExit("A stream was cut off.")


class Game:
    """Two seats, each with the stream that its page would hold."""

    def __init__(self, port: int, **request: Any) -> None:
        self._port, self._request = port, request
        self._streams: list[asyncio.Task[None]] = []

    async def begin(self) -> None:
        started = json.loads(await Line(self._port).call("/api/games", self._request))
        self._id, self._tokens = started["id"], started["seats"]
        self._lines = {side: Line(self._port, token) for side, token in self._tokens.items()}
        self._view = json.loads(await next(iter(self._lines.values())).call(self._path))

    @property
    def _path(self) -> str:
        return f"/api/games/{self._id}"

    def open_pages(self) -> None:
        for stream in self._streams:
            stream.cancel()
        lines = (Line(self._port, token) for token in self._tokens.values())
        self._streams = [asyncio.create_task(e.listen(f"/play/{self._id}/stream")) for e in lines]

    async def move(self, avoid: tuple[str, ...] = ()) -> float:
        """Gives the milliseconds that the answer took."""
        if self._view["over"]:
            await self.begin()
            if self._streams:
                self.open_pages()
        if not self._view["questions"]:
            self._view = json.loads(
                await self._lines[self._view["waiting_for"][0]].call(self._path)
            )
        question = self._view["questions"][0]
        line = self._lines[question["side"]]
        if "dice" in question and self._streams:
            await line.call(f"/play/{self._id}/odds?question={question['id']}")
        answers = [a for a in question["suggestions"] if not any(word in str(a) for word in avoid)]
        body = {"question": question["id"], "answer": pick.choice(answers)}
        start = perf_counter()
        reply = await line.call(f"{self._path}/answers", body)
        taken = perf_counter() - start
        self._view = json.loads(reply)
        return 1000 * taken


async def club_night(server: Server, pause: float, seconds: float) -> None:
    scenarios = ("dmz/patrol", "raid/patrol")
    games = [Game(server.port, scenario=scenarios[n % 2], light=n % 4 < 2) for n in range(GAMES)]
    for game in games:
        await game.begin()
        for _ in range(pick.randrange(HEAD_START)):
            await game.move()
    for game in games:
        game.open_pages()
    await asyncio.sleep(3)
    times: list[float] = []
    end = perf_counter() + seconds

    async def play(game: Game) -> None:
        while perf_counter() + (wait := pick.expovariate(1 / pause)) < end:
            await asyncio.sleep(wait)
            times.append(await game.move())

    await asyncio.gather(*map(play, games))
    cuts = quantiles(times, n=100)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    print(f"{GAMES} games, {2 * GAMES} live seats, {len(times) / seconds:.0f} answers a second")
    print(f"  median {cuts[49]:.0f} ms, 95th {cuts[94]:.0f} ms, 99th {cuts[98]:.0f} ms")
    print(f"  the server's peak memory {peak:.0f} MB")


async def long_game(server: Server) -> None:
    """Nobody is harmed, so that the game goes on, and its late moves are like its early ones."""
    house = {"dmz.most-phases": 1000, "dmz.double-shock": 0}
    old, new = (Game(server.port, scenario="dmz/patrol", house=house) for _ in range(2))
    harmless = ("fire", "assault", "weapon", "somewhere", "barrage", "transfer", "withdraw", "True")
    for game, moves in ((old, LONG_GAME), (new, 200)):
        await game.begin()
        for _ in range(moves):
            await game.move(harmless)
        game.open_pages()
    pairs = [(await new.move(harmless), await old.move(harmless)) for _ in range(SAMPLE)]
    early, late = map(median, zip(*pairs, strict=True))
    print(f"The median of {SAMPLE} answers, in two games played turn about")
    print(f"  after 200 answers {early:.1f} ms, and after {LONG_GAME} answers {late:.1f} ms")


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--pause", type=float, default=4, help="mean seconds between a game's taps")
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_args()
    for run in (lambda server: club_night(server, given.pause, given.seconds), long_game):
        with TemporaryDirectory(dir=".") as folder, Server(folder) as server:
            asyncio.run(run(server))


if __name__ == "__main__":
    main()
