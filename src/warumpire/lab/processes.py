"""Workers on this machine.

The standard process pool loses every batch when one worker dies, cannot drop a batch under way, and
leaves its workers behind if it is killed.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock, local
from typing import TypeVar

from warumpire.lab.scheduler import WorkerLost, WorkersLost
from warumpire.lab.worker import Worker
from warumpire.messages import (
    stock_text,
)

T = TypeVar("T")

MOST_WORKERS = 64
MOST_LOSSES_IN_A_ROW = 10


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


class Processes:
    def __init__(self, size: int) -> None:
        self._size, self._threads = size, ThreadPoolExecutor(size)
        self._own, self._lock, self._closed = local(), Lock(), False
        self._losses_in_a_row = 0
        self.workers: list[Worker] = []

    def room(self) -> int:
        return self._size + 1

    def submit(self, work: Callable[[range], T], batch: range, seconds: float) -> Future[T]:
        return self._threads.submit(lambda: self._own_worker().play(work, batch, seconds))

    def result(self, future: Future[T]) -> T:
        try:
            made = future.result()
        except WorkerLost:
            self._losses_in_a_row += 1
            if self._losses_in_a_row > MOST_LOSSES_IN_A_ROW + 2 * self._size:
                raise WorkersLost(stock_text("The workers keep dying.")) from None
            raise
        self._losses_in_a_row = 0
        return made

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self.workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        while self.workers:
            self.workers.pop().close()

    def _own_worker(self) -> Worker:
        with self._lock:
            if self._closed:
                raise WorkerLost
            worker: Worker | None = getattr(self._own, "worker", None)
            if worker is None or worker.closed:
                worker = self._own.worker = Worker()
                self.workers = [*(each for each in self.workers if not each.closed), worker]
            return worker
