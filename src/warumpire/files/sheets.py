"""Finding the table in a spreadsheet, among its titles, notes, gaps and totals, and writing one."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from warumpire.errors import Faults, UmpireError
from warumpire.files.formulas import guarded, unguarded
from warumpire.files.grid import MOST_COLUMNS, MOST_ROWS, Grid, bounded
from warumpire.files.source import Source
from warumpire.numerals import read_number
from warumpire.words import fold, listing, quote

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|(sum|summe|gesamt)\b", re.IGNORECASE)

Score = Callable[[Sequence[str]], tuple[int, int]]


class Sheet(NamedTuple):
    headings: list[str]
    rows: list[tuple[int, dict[str, str]]]
    """Each row's number, and its filled cells by their headings."""
    above: list[tuple[int, list[str]]]
    """The number and the filled cells of each row above the headings."""


def read_sheet(source: Source, telling: Collection[str], others: Collection[str]) -> Sheet:
    """The table in a CSV or XLSX file.

    Its headings are the row with most of the `telling` words, and then with most `others`, which
    may also stand above the table.
    """
    strong, weak = set(map(fold, telling)), set(map(fold, others))

    def score(row: Sequence[str]) -> tuple[int, int]:
        words = set(map(fold, row))
        return len(words & strong), len(words & weak)

    if source.is_zip:
        from warumpire.files.workbook import read_workbook  # openpyxl is slow to import

        grid = _the_one_sheet(read_workbook(source.content), score)
    else:
        grid = _split(source.text(), score)
    headings = max(grid, key=score, default=[])
    if not any(score(headings)):
        raise UmpireError(
            f"no row of headings was found. One should name {listing(telling, 'or')}."
        )
    at = grid.index(headings)
    above = [(number, _filled(row)) for number, row in enumerate(grid[:at], 1) if any(row)]
    return Sheet(_filled(headings), list(_records(grid, at, source.warnings)), above)


def csv_of(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(c) if isinstance(c, str) else c for c in r] for r in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def _filled(row: Sequence[str]) -> list[str]:
    return [unguarded(cell) for cell in row if cell]


def _the_one_sheet(sheets: dict[str, Grid], score: Score) -> Grid:
    scores = {name: max(map(score, grid), default=(0, 0)) for name, grid in sheets.items()}
    tables = [name for name, (strong, weak) in scores.items() if strong and strong + weak > 1]
    if len(tables) > 1:
        raise UmpireError(
            f"the sheets {listing(map(quote, tables))} each hold a table. "
            "Hide all but one, or save that one by itself."
        )
    return sheets[max(scores, key=scores.__getitem__)] if sheets else []


def _split(text: str, score: Score) -> Grid:
    """Try each separator, and keep the one under which most headings are recognised."""
    named = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    body = text[named.end() :] if named else text
    lines = body.split("\n", MOST_ROWS)[:MOST_ROWS]

    def fit(separator: str) -> tuple[tuple[int, int], int]:
        best = max(score(line.split(separator, MOST_COLUMNS)) for line in lines)
        return best, body.count(separator)

    separator = named[1] if named else max(",;\t|", key=fit)
    try:
        grid = bounded(csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise UmpireError(f"not readable as CSV: {error}.") from None
    if body.count('"') % 2:
        for number, row in enumerate(grid, 1):
            if any("\n" in cell for cell in row):
                raise UmpireError(f"row {number}: a quotation mark is opened and never closed.")
    return grid


def _records(grid: Grid, at: int, warnings: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    headings = grid[at]
    folded = [fold(heading) for heading in headings]
    if twice := [h for h, f in zip(headings, folded, strict=True) if f and folded.count(f) > 1]:
        raise UmpireError(f"row {at + 1}: there are two columns headed {quote(twice[0])}.")
    rows = [
        (number, row)
        for number, row in enumerate(grid[at + 1 :], at + 2)
        if any(row) and not _is_comment(row) and [fold(cell) for cell in row] != folded
    ]
    faults = Faults()
    for number, row in rows:
        if _is_labelled_total(row) or (number == rows[-1][0] and _sums_up([r for _, r in rows])):
            warnings.append(f"Row {number} was skipped, as a row of totals.")
        else:
            with faults.noting(f"row {number}"):
                yield number, _record(row, headings)
    faults.raise_any()


def _is_figure(cell: str) -> bool:
    return cell.startswith("=") or read_number(cell) is not None


def _is_comment(row: Sequence[str]) -> bool:
    """A unit may be called '# 1 Squad', but then it has numbers beside it."""
    return row[0].startswith("# ") and not any(map(_is_figure, row))


def _is_labelled_total(row: Sequence[str]) -> bool:
    label, *rest = _filled(row)
    return bool(_TOTAL.match(label)) and all(map(_is_figure, rest))


def _sums_up(rows: Grid) -> bool:
    """Whether the last row is nothing but numbers, one of which is its column's sum."""
    *above, last = rows
    if len(above) < 2 or not all(map(_is_figure, _filled(last))):
        return False
    return any(
        read_number(cell) == sum(read_number(row[n]) or 0 for row in above if n < len(row))
        for n, cell in enumerate(last)
        if cell
    )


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
    return {heading: unguarded(cell) for heading, cell in record.items() if cell}
