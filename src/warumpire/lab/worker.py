"""A process that plays batches, and that can be killed whatever a game is doing.

It has its own pipes, and ends when those do.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from subprocess import PIPE, Popen
from threading import Event, Thread
from typing import Any, TypeVar

from warumpire.lab.scheduler import OutOfTime, WorkerLost, WorkersLost
from warumpire.messages import (
    stock_text,
)

T = TypeVar("T")

STARTING_SECONDS = 120.0
ORPHAN_SECONDS = 30.0
"""This long past its limit a worker ends itself, as its parent must have been killed."""
_TICK = 0.25


class Worker:
    """Once it has raised `WorkerLost` or `OutOfTime`, it is closed."""

    def __init__(self) -> None:
        try:
            self._process = Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # out of Ctrl-C's reach, even while it starts
            )
        except OSError as error:
            why = stock_text("A worker could not be started: {cause}.", cause=error.strerror)
            raise WorkersLost(why) from None
        self._ready = self.closed = False

    def play(self, work: Callable[[range], T], batch: range, seconds: float) -> T:
        if not self._ready:  # a slow start is no fault of the first game
            self._ready = self._answer(b"", STARTING_SECONDS, WorkerLost)
        job = pickle.dumps((work, batch, seconds + ORPHAN_SECONDS))
        made: T | WorkersLost = self._answer(job, seconds, OutOfTime)
        if isinstance(made, WorkersLost):
            raise made
        return made

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.closed = True
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._process.wait()

    def _answer(self, job: bytes, seconds: float, if_late: type[Exception]) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        answer, answered, late = None, Event(), Event()
        timer = Thread(target=self._kill_if_late, args=[seconds, answered, late], daemon=True)
        timer.start()
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                self._process.stdin.write(job)
                self._process.stdin.flush()
                answer = pickle.load(self._process.stdout)
        finally:
            answered.set()
            timer.join()
        if late.is_set() or answer is None:
            self.close()
            raise if_late if late.is_set() else WorkerLost
        return answer

    def _kill_if_late(self, seconds: float, answered: Event, late: Event) -> None:
        """It counts ticks, so that the time for which we are suspended is not held against it."""
        if not any(answered.wait(_TICK) for _tick in range(ceil(seconds / _TICK))):
            late.set()
            self.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(20_000, 20, 50)  # games leave few cycles, and their caches are large
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # a stray print must not get among the answers
        answer: object = True
        while True:
            answers.write(pickle.dumps(answer))
            answers.flush()
            work, batch, seconds = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(seconds, exit=True)
            try:
                answer = work(batch)
            except WorkersLost as error:
                answer = error
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
