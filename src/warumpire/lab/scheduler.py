"""Sharing numbered games out in batches, to whoever will play them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

BATCH_SECONDS = 0.4
"""Long enough to hide the cost of sending, and short enough that stopping loses little."""
LARGEST_BATCH = 200
TRIES = 3
GAME_SECONDS = 120.0
"""Far more than any game needs, so that totals do not depend on the machine."""


class WorkerLost(Exception):
    """It died with its batch unfinished."""


class OutOfTime(Exception):
    """The batch took too long, and its worker was killed."""


class WorkersLost(Exception):
    """No more games can be played. The message says why, as stock text, since it is stored."""


class Workers(Protocol):
    def room(self) -> int:
        """How many batches may be out at once. It is asked again and again, while waiting too."""

    def submit(self, work: Callable[[range], T], batch: range, seconds: float) -> Future[T]:
        """The `seconds` run from when a worker begins on it."""

    def result(self, future: Future[T]) -> T:
        """Raises only `WorkerLost`, `OutOfTime` or `WorkersLost`."""

    def close(self) -> None:
        """Whatever is under way is dropped."""


class Alone:
    """This thread, as for a profiler. It has no time limit."""

    def room(self) -> int:
        return 1

    def submit(self, work: Callable[[range], T], batch: range, seconds: float) -> Future[T]:
        future = Future[T]()
        future.set_result(work(batch))
        return future

    def result(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        pass


def shared_out(
    crew: Workers, work: Callable[[range], tuple[T, float]], games: Iterable[range], stop: Event
) -> Iterator[tuple[range, T | WorkerLost | OutOfTime]]:
    """Each batch as it comes, and what `work` made of it. `work` also gives the seconds it took.

    A batch that is lost or out of time is tried again, a game at a time. A game that keeps killing
    its worker, or is out of time by itself, is given up and comes with the cause.
    """
    out: dict[Future[Any], tuple[range, int]] = {}
    again, left, size = deque[tuple[range, int]](), deque(games), 1
    while (out or again or left) and not stop.is_set():
        room = crew.room()
        while len(out) < room and (again or left):
            fair = max(min(size, sum(map(len, left)) // room), 1)
            batch, tries = again.popleft() if again else (_take(left, fair), 1)
            out[crew.submit(work, batch, GAME_SECONDS)] = batch, tries
        for future in wait(out, 0.1, FIRST_COMPLETED).done:
            batch, tries = out.pop(future)
            try:
                made, seconds = crew.result(future)
            except (WorkerLost, OutOfTime) as cause:
                if tries == TRIES or (isinstance(cause, OutOfTime) and len(batch) == 1):
                    yield batch, cause
                else:
                    again.extend((range(number, number + 1), tries + 1) for number in batch)
            else:
                fits = int(len(batch) * BATCH_SECONDS / max(seconds, 1e-6))
                size = max(min(fits, 4 * len(batch), LARGEST_BATCH), 1)
                yield batch, made


def _take(left: deque[range], most: int) -> range:
    span = left.popleft()
    if span[most:]:
        left.appendleft(span[most:])
    return span[:most]
