"""Finding the table in a spreadsheet, among its titles, notes, gaps and totals."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from warumpire.errors import Faults, UmpireError
from warumpire.files.source import Source
from warumpire.words import fold, listing, quote

MOST_ROWS = 2000
MOST_COLUMNS = 100

Grid = Sequence[Sequence[str]]

_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt", "totalpoints"}


class Sheet(NamedTuple):
    headings: list[str]
    rows: list[tuple[int, dict[str, str]]]
    """Each row's number, and its filled cells by their headings."""
    above: list[list[str]]
    """The filled cells of each row above the headings."""


def read_sheet(source: Source, headings: Collection[str]) -> Sheet:
    """The table in a CSV or XLSX file, found by the headings that it is expected to have."""
    known = {fold(heading) for heading in headings}
    if source.is_zip:
        from warumpire.files.workbook import read_workbook  # openpyxl is slow to import

        grid = _the_one_sheet(read_workbook(source.content), known)
    else:
        grid = _split(source.text(), known)
    at = _heading_row(grid, known)
    if at is None:
        raise UmpireError(
            f"no row of headings was found. One should name {listing(headings, 'or')}."
        )
    above = [filled for row in grid[:at] if (filled := [cell for cell in row if cell])]
    return Sheet([h for h in grid[at] if h], list(_records(grid, at, source.warnings)), above)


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


def _recognised(row: Sequence[str], known: Collection[str]) -> int:
    return len({folded for cell in row if (folded := fold(cell)) in known})


def _heading_row(grid: Grid, known: Collection[str]) -> int | None:
    scores = [_recognised(row, known) for row in grid]
    return scores.index(max(scores)) if any(scores) else None


def _the_one_sheet(sheets: dict[str, Grid], known: Collection[str]) -> Grid:
    scores = {
        name: max((_recognised(row, known) for row in grid), default=0)
        for name, grid in sheets.items()
    }
    tables = [name for name, score in scores.items() if score > 1]
    if len(tables) > 1:
        raise UmpireError(
            f"the sheets {listing(map(quote, tables))} each hold a table. "
            "Hide all but one, or save that one by itself."
        )
    return sheets[max(scores, key=scores.__getitem__)] if sheets else []


def _split(text: str, known: Collection[str]) -> Grid:
    """Try each separator, and keep the one under which most headings are recognised."""
    named = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    body = text[named.end() :] if named else text
    lines = body.split("\n", MOST_ROWS)[:MOST_ROWS]

    def score(separator: str) -> int:
        return max(_recognised(line.split(separator, MOST_COLUMNS), known) for line in lines)

    separator = named[1] if named else max(",;\t|", key=score)
    try:
        grid = bounded(csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise UmpireError(f"not readable as CSV: {error}.") from None
    for number, row in enumerate(grid, 1):
        if any("\n" in cell and cell.count(separator) > 2 for cell in row) and body.count('"') % 2:
            raise UmpireError(f"row {number}: a quotation mark is opened and never closed.")
    return grid


def _records(grid: Grid, at: int, warnings: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    headings = grid[at]
    folded = [fold(heading) for heading in headings]
    if twice := [h for h, f in zip(headings, folded, strict=True) if f and folded.count(f) > 1]:
        raise UmpireError(f"row {at + 1}: there are two columns headed {quote(twice[0])}.")
    faults = Faults()
    for number, row in enumerate(grid[at + 1 :], at + 2):
        filled = [cell for cell in row if cell]
        if not filled or filled[0].startswith("# ") or [fold(cell) for cell in row] == folded:
            continue
        if fold(filled[0]) in _TOTALS and all(re.match(r"[\d=]", cell) for cell in filled[1:]):
            warnings.append(f"Row {number} was skipped, as a row of totals.")
            continue
        with faults.noting(f"row {number}"):
            yield number, _record(row, headings)
    faults.raise_any()


def _record(row: Sequence[str], headings: Sequence[str]) -> dict[str, str]:
    record = {}
    for column, cell in enumerate(row):
        if column < len(headings) and headings[column]:
            record[headings[column]] = cell
        elif cell:
            raise UmpireError(
                f"{quote(cell)} in column {column + 1} has no heading above it. Head it 'notes' "
                "if it is a remark. In CSV, a cell with a comma in it needs quotation marks."
            )
    return {heading: cell for heading, cell in record.items() if cell}
