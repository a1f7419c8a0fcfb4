"""The server's house rules, and the file that they are kept in."""

import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from threading import Lock

from warumpire.app.house.template import starter
from warumpire.app.rules.catalogue import open_house
from warumpire.errors import Stale, UmpireError
from warumpire.files import Source
from warumpire.messages import _, stock_text
from warumpire.rulings.house import House

FILE_NAME = "house.toml"


class HouseFile:
    """Whatever a person wrote in the file is copied aside before it is written over."""

    def __init__(self, path: Path, house: House) -> None:
        """`house` is what the file says, if it exists."""
        self.path, self.house = path.expanduser().resolve(), house
        self.on_change: Callable[[House], None] = lambda house: None
        self._seen = self._content()
        self._lock = Lock()

    @property
    def changed_on_disk(self) -> bool:
        with self._lock:
            return self._content() != self._seen

    def overtaken(self) -> Stale:
        text = _("{file} has changed on disk. Say first which rules to keep.", file=self.path.name)
        return Stale(text)

    def amend(self, change: Callable[[House], House]) -> Path | None:
        """Gives the backup, if one was needed."""
        with self._lock:
            if self._content() != self._seen:
                raise self.overtaken()
            by_hand = self._seen != self._written(self.house)
            return self._save(change(self.house), back_up=by_hand)

    def replace(self, house: House) -> Path | None:
        """Gives the backup of whatever was there."""
        with self._lock:
            return self._save(house, back_up=True)

    def read_again(self) -> None:
        with self._lock:
            source = Source.at(self.path) if self.path.exists() else None
            self._put_in_force(open_house(source), source.content if source else None)

    def _content(self) -> bytes | None:
        try:
            return Source.at(self.path).content if self.path.is_file() else None
        except UmpireError:
            return b""

    def _written(self, house: House) -> bytes:
        """Rules with no name go by their file's, which need not be written in it."""
        return starter(replace(house, name="") if house.name == self.path.name else house).encode()

    def _save(self, house: House, back_up: bool) -> Path | None:
        content = self._written(house)
        # What comes into force is what the next start will read.
        read_back = open_house(Source(self.path.name, content))
        try:
            backup = self._back_up() if back_up and self.path.is_file() else None
            _write_whole(self.path, content)
        except OSError as error:
            text = _("{file} cannot be written, so nothing has changed: {cause}.")
            raise UmpireError(text.given(file=self.path.name, cause=error.strerror)) from None
        self._put_in_force(read_back, content)
        return backup

    def _back_up(self) -> Path:
        content = self.path.read_bytes()
        names = (self.path.with_stem(f"{self.path.stem}.backup-{number}") for number in count(1))
        backup = next(name for name in names if not name.exists() or name.read_bytes() == content)
        _write_whole(backup, content)
        return backup

    def _put_in_force(self, house: House, content: bytes | None) -> None:
        self.house, self._seen = house, content
        self.on_change(house)


def _write_whole(path: Path, content: bytes) -> None:
    """A crash leaves the old file or the new one, and never a part of either."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(0, stock_text("It is read-only"))
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
