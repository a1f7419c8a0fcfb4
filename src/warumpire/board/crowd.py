"""Many bases, and which of them are near a place."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from warumpire.board.bases import Base, is_clear

CELL = 6


class Crowd:
    """The same bases are always the same `crowd_of`, so it is a cheap key for a cache."""

    def __init__(self, bases: tuple[Base, ...]) -> None:
        self._bases = bases
        self._widest = max(map(itemgetter(4), bases), default=0)
        self._cells: dict[tuple[float, ...], list[Base]] = {}

    def __iter__(self) -> Iterator[Base]:
        return iter(self._bases)

    def near(self, base: Base, reach: float = 0) -> list[Base]:
        """All that are within reach of it, and perhaps some that are a little further."""
        key = column, row, margin = base.x // CELL, base.y // CELL, base.size + reach
        if (found := self._cells.get(key)) is None:
            margin += self._widest
            west, north = column * CELL - margin, row * CELL - margin
            east, south = west + CELL + 2 * margin, north + CELL + 2 * margin
            found = self._cells[key] = [
                b for b in self._bases if west < b[0] < east and north < b[1] < south
            ]
        return found

    def is_under(self, base: Base) -> bool:
        return not is_clear(base, self.near(base))


crowd_of = lru_cache(256)(Crowd)
