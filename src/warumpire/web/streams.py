"""Waking the pages that are open on a game."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator

from anyio import CapacityLimiter

from warumpire.web.pacing import Pacer

HEARTBEAT = 10
"""Seconds. The beat keeps its time whatever happens, so that it tells nothing of secret changes."""
MOST_FOR_A_SEAT = 30


class _Listener:
    def __init__(self, seat: str) -> None:
        self.seat, self.open = seat, True
        self.loop, self.woken = asyncio.get_running_loop(), asyncio.Event()

    def wake(self) -> None:
        self.loop.call_soon_threadsafe(self.woken.set)

    def end(self) -> None:
        self.open = False
        self.wake()


class Streams:
    def __init__(self) -> None:
        self._listeners = defaultdict[str, list[_Listener]](list)
        self.drawing = CapacityLimiter(1)
        """Pages are drawn one at a time, so that a crowd of them cannot hold up an answer."""
        self.pacer = Pacer(self.is_watched)

    def wake(self, game: str) -> None:
        """This may be called from any thread."""
        for listener in list(self._listeners.get(game, ())):
            listener.wake()

    def is_watched(self, game: str) -> bool:
        return game in self._listeners

    def is_seated(self, game: str, seat: str) -> bool:
        """This may be called from any thread."""
        return any(each.seat == seat for each in list(self._listeners.get(game, ())))

    def end_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.end()

    async def wakings(self, game: str, seat: str) -> AsyncGenerator[bool, None]:
        """Yields at once, at each change of the game, and with True at each heartbeat."""
        listener, listeners = _Listener(seat), self._listeners[game]
        listeners.append(listener)
        # A sleeping phone leaves a dead stream behind, so it is the oldest that gives way.
        for oldest in [each for each in listeners if each.seat == seat][:-MOST_FOR_A_SEAT]:
            oldest.end()
        beat = listener.loop.time()
        try:
            while listener.open:
                listener.woken.clear()
                is_beat = listener.loop.time() >= beat
                beat += HEARTBEAT * is_beat
                yield is_beat
                timer = listener.loop.call_at(beat, listener.woken.set)
                await listener.woken.wait()
                timer.cancel()
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[game]
