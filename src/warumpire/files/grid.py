"""The cells of a sheet, within our limits."""

from collections.abc import Iterable, Sequence

from warumpire.errors import UmpireError

MOST_ROWS = 2000
MOST_COLUMNS = 100

Grid = Sequence[Sequence[str]]


def bounded(rows: Iterable[Sequence[str]]) -> Grid:
    """The rows with their cells trimmed, and without the empty ones that trail each."""
    grid: list[Sequence[str]] = []
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (number > MOST_ROWS or len(cells) > MOST_COLUMNS):
            raise too_large()
        if number <= MOST_ROWS:
            grid.append(cells)
    return grid


def too_large() -> UmpireError:
    return UmpireError(f"too large. The limit is {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
