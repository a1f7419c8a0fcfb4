"""Sharing numbered games out in batches, to whoever will play them."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

BATCH_SECONDS = 0.4
"""Long enough to hide the cost of sending, and short enough that stopping loses little."""
LARGEST_BATCH = 200
TRIES = 3


class WorkerLost(Exception):
    """It died with its batch unfinished."""


class CrewLost(Exception):
    """No more games can be played. The message says why."""


class Crew(Protocol):
    def room(self) -> int:
        """How many batches may be out at once. It is asked again and again, while waiting too."""

    def submit(self, work: Callable[[range], T], batch: range) -> Future[T]: ...

    def result(self, future: Future[T]) -> T:
        """Raises only `WorkerLost` or `CrewLost`."""

    def close(self) -> None:
        """Whatever is under way is dropped."""


class Alone:
    """This thread, as for a profiler."""

    def room(self) -> int:
        return 1

    def submit(self, work: Callable[[range], T], batch: range) -> Future[T]:
        future = Future[T]()
        future.set_result(work(batch))
        return future

    def result(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        pass


def shared_out(
    crew: Crew, work: Callable[[range], tuple[T, float]], games: int, stop: Event
) -> Iterator[T | int]:
    """What `work` makes of each batch, as it comes. `work` also gives the seconds that it took.

    A lost batch is tried again, a game at a time. A game that keeps killing its worker is given
    up, and its number is yielded.
    """
    out: dict[Future[Any], tuple[range, int]] = {}
    again, given, size = deque[tuple[range, int]](), 0, 1
    while (out or again or given < games) and not stop.is_set():
        room = crew.room()
        while len(out) < room and (again or given < games):
            if not again:
                fair = max(min(size, (games - given) // room), 1)
                again.append((range(given, given := given + fair), 1))
            batch, tries = again.popleft()
            out[crew.submit(work, batch)] = batch, tries
        for future in wait(out, 0.1, FIRST_COMPLETED).done:
            batch, tries = out.pop(future)
            try:
                made, seconds = crew.result(future)
            except WorkerLost:
                if tries == TRIES:
                    yield batch.start
                else:
                    again.extend((range(number, number + 1), tries + 1) for number in batch)
            else:
                fits = int(len(batch) * BATCH_SECONDS / max(seconds, 1e-6))
                size = max(min(fits, 4 * len(batch), LARGEST_BATCH), 1)
                yield made
