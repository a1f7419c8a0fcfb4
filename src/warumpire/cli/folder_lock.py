"""A server's hold on its data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from filelock import FileLock, Timeout

from warumpire.errors import UmpireError, about
from warumpire.messages import Message, _, joined
from warumpire.store.database import Database
from warumpire.words import quote

CHECKPOINT_EVERY = 2
"""Seconds."""

_LOCK = "server.lock"
_ADDRESS = "server.address"  # apart from the lock, which Windows lets nobody else read


@contextmanager
def sole_use(folder: Path) -> Iterator[Database]:
    """The system frees the lock when a process ends, however it ends."""
    lock, named = FileLock(folder / _LOCK, blocking=False), quote(str(folder), 200)
    try:
        held = lock.acquire()
    except Timeout:
        way_out = _("Use that one, stop it, or give this one another folder with --data.")
        raise UmpireError(joined([_whereabouts(folder).given(folder=named), way_out])) from None
    except OSError as error:
        text = _("--data: Cannot keep games in {folder}: {cause}.", folder=named)
        raise UmpireError(text.given(cause=error.strerror)) from None
    with held:
        note_address(folder, "")  # a killed server leaves its own behind
        with about("--data"):
            database = Database(folder)
        with closing(database), _checkpointing(database):
            yield database


def note_address(folder: Path, address: str) -> None:
    with suppress(OSError):  # a full disk must not keep players from reading their games
        (folder / _ADDRESS).write_text(address, encoding="utf-8")


def _whereabouts(folder: Path) -> Message:
    try:
        address = (folder / _ADDRESS).read_text(encoding="utf-8")
    except OSError:
        address = ""
    if not address:
        return _("Warumpire is already running, with the games in {folder}.")
    return _("Warumpire is already running at {url}, with the games in {folder}.", url=address)


@contextmanager
def _checkpointing(database: Database) -> Iterator[None]:
    stopped = Event()

    def keep_current() -> None:
        while not stopped.wait(CHECKPOINT_EVERY):
            database.checkpoint()

    database.checkpoint()
    thread = Thread(target=keep_current)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        database.checkpoint()  # closing does this only if no other program has the file open
