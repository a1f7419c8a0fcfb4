"""Workers on this machine.

The standard process pool loses every batch when one worker dies, cannot drop a batch under way, and
leaves its workers behind if it is killed. These each have their own pipes, and end when those do.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Lock, local
from typing import Any, TypeVar

from warumpire.lab.crews import CrewLost, WorkerLost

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
        self.workers: list[Popen[bytes]] = []

    def room(self) -> int:
        return self._size + 1

    def submit(self, work: Callable[[range], T], batch: range) -> Future[T]:
        return self._threads.submit(self._ask, (work, batch))

    def result(self, future: Future[T]) -> T:
        try:
            made = future.result()
        except WorkerLost:
            self._losses_in_a_row += 1
            if self._losses_in_a_row > MOST_LOSSES_IN_A_ROW + 2 * self._size:
                raise CrewLost("The workers keep dying.") from None
            raise
        except OSError as error:
            raise CrewLost(f"A worker could not be started: {error.strerror}.") from None
        self._losses_in_a_row = 0
        return made

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self.workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in list(self.workers):
            self._bury(worker)

    def _ask(self, job: object) -> Any:
        worker = self._own.worker = getattr(self._own, "worker", None) or self._started()
        assert worker.stdin
        assert worker.stdout
        try:
            worker.stdin.write(pickle.dumps(job))
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._own.worker = None
            self._bury(worker)
            raise WorkerLost from None

    def _started(self) -> Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLost
            worker = Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # out of Ctrl-C's reach, even while it starts
            )
            self.workers.append(worker)
            return worker

    def _bury(self, worker: Popen[bytes]) -> None:
        with self._lock:
            self.workers.remove(worker)
        worker.kill()
        for pipe in filter(None, (worker.stdin, worker.stdout)):
            with suppress(OSError):
                pipe.close()
        worker.wait()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # a stray print must not get among the answers
        while True:
            work, batch = pickle.load(sys.stdin.buffer)
            answers.write(pickle.dumps(work(batch)))
            answers.flush()


if __name__ == "__main__":
    _serve()
