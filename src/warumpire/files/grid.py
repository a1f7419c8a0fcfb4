"""The cells of a sheet, within our limits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from warumpire.errors import UmpireError
from warumpire.messages import _

MOST_ROWS = 2000
MOST_COLUMNS = 100

Cells = Sequence[Sequence[str]]
Place = tuple[int, int]
"""A row and a column, each from 0."""


@dataclass(frozen=True)
class SheetGrid:
    cells: Cells
    merged: Mapping[Place, Place] = field(default_factory=dict)
    """For each cell of a merged range, its first."""
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    separator: str = ""
    widths: Sequence[int] = ()
    """How many cells each line of CSV has, the empty ones included."""

    def at(self, row: int, column: int) -> str:
        return self.cells[row][column] if column < len(self.cells[row]) else ""


def bounded(rows: Iterable[Sequence[str]]) -> Cells:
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
    return UmpireError(
        _(
            "too large. The limit is {rows} rows and {columns} columns.",
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
        )
    )
