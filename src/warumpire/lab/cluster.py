"""Workers on a Dask cluster."""

import re
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from threading import local
from time import monotonic
from typing import Any, TypeVar

from warumpire.errors import UmpireError
from warumpire.lab.scheduler import OutOfTime, WorkerLost, WorkersLost
from warumpire.lab.worker import Worker
from warumpire.messages import (
    _,
    stock_text,
)
from warumpire.words import misread, quote

T = TypeVar("T")

CONNECT_SECONDS = 5.0
PATIENCE = 30.0
"""Seconds to wait for a cluster that has no workers."""
MOST_BATCHES_OUT = 2000
_ADDRESS = re.compile(
    r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\w:%.]+\])(?::(?P<port>\d{1,5}))?", re.ASCII
)
_GONE = stock_text("The Dask scheduler was lost.")
_own = local()


def _play(work: Callable[[range], T], batch: range, seconds: float) -> T:
    """Dask cannot end a task that hangs, so each of its threads plays in a process of our own."""
    worker: Worker | None = getattr(_own, "worker", None)
    if worker is None or worker.closed:
        worker = _own.worker = Worker()
    return worker.play(work, batch, seconds)


def _pass_on(future: Future[T], task: Any) -> None:
    try:
        future.set_result(task.result())
    except Exception as error:
        future.set_exception(error)


class Cluster:
    def __init__(self, address: str) -> None:
        # Dask's client hangs on some of the addresses that it cannot read.
        if not (read := _ADDRESS.fullmatch(address)) or int(read["port"] or 0) > 65535:
            raise misread(address, _("{typed} is not an address, like tcp://127.0.0.1:8786."))
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise UmpireError(
                _(
                    "Dask is not installed. In Warumpire's folder, run `uv sync --extra dask` or "
                    '`pip install ".[dask]"`.'
                )
            ) from None
        if address.startswith("tls://") and not self._dask.Security().tls_ca_file:
            raise UmpireError(_("a tls:// address needs certificates, in Dask's configuration."))
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise misread(
                address,
                _(
                    "no Dask scheduler answers at {typed}. Start one with `dask scheduler`, "
                    "and give the address that it prints, like tcp://127.0.0.1:8786."
                ),
            ) from None
        self._threads, self._counted, self._manned = 0, float("-inf"), monotonic()

    def room(self) -> int:
        if monotonic() - self._counted > 1:
            try:
                self._threads, self._counted = sum(self._client.nthreads().values()), monotonic()
            except Exception:  # it raises several kinds, by how far it is in closing
                raise WorkersLost(_GONE) from None
        if self._threads:
            self._manned = monotonic()
        elif monotonic() - self._manned > PATIENCE:
            raise WorkersLost(
                stock_text(
                    "The Dask cluster has had no workers for {seconds} seconds.",
                    seconds=f"{PATIENCE:g}",
                )
            )
        return min(2 * self._threads + 1, MOST_BATCHES_OUT)

    def submit(self, work: Callable[[range], T], batch: range, seconds: float) -> Future[T]:
        """Dask's own executor fails on a result whose worker dies just as it is fetched."""
        future = Future[T]()
        try:
            task = self._client.submit(_play, work, batch, seconds, pure=False)
            task.add_done_callback(partial(_pass_on, future))
        except Exception:
            raise WorkersLost(_GONE) from None
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except (WorkerLost, OutOfTime):
            raise
        except CancelledError:
            raise WorkersLost(_GONE) from None
        except self._dask.KilledWorker:
            raise WorkerLost from None
        except Exception as error:
            raise WorkersLost(
                stock_text(
                    "The Dask cluster could not play: {cause}. The scheduler and "
                    "every worker need the same Warumpire as this computer.",
                    cause=quote(str(error), 200),
                )
            ) from None

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)
