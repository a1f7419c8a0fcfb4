"""Finding the table in a spreadsheet, among its titles, notes and gaps, and writing one."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from warumpire.errors import UmpireError
from warumpire.files.formulas import guarded, unguarded
from warumpire.files.grid import MOST_COLUMNS, MOST_ROWS, Cells, SheetGrid, bounded
from warumpire.files.markup import without_emphasis
from warumpire.files.source import Source
from warumpire.messages import Words, _
from warumpire.words import fold, quote

SEPARATORS = ",;\t|"

Score = Callable[[Sequence[str]], tuple[int, int]]
"""How many of a row's cells can only be headings, and how many may also stand above a table."""


class SheetRow(NamedTuple):
    number: int
    cells: dict[int, str]
    """Those that are filled, by their column."""
    carried: set[int]
    """The columns in which it is merged with the row above."""
    is_spread: bool
    """Whether its first cell is merged across several columns."""
    is_wider: bool
    """Whether it has more separators than the headings, where other rows do not."""


class Sheet(NamedTuple):
    headings: dict[int, str]
    rows: list[SheetRow]
    above: list[SheetRow]
    hidden_columns: frozenset[int]
    separator: str


def read_sheet(source: Source, score: Score) -> Sheet:
    """The table in a CSV or XLSX file, whose headings are the row with the best score."""
    if source.is_zip:
        from warumpire.files.workbook import read_workbook  # openpyxl is slow to import

        grid = _the_one_sheet(read_workbook(source.content), score)
    else:
        grid = _split(source.text(), score)
    best = max(grid.cells, key=score, default=[])
    if not any(score(best)):
        raise UmpireError(
            _("no row of headings was found. Put one above the list, such as Name, Type, Qty, Pts.")
        )
    at = grid.cells.index(best)
    first, last = _rows_of_headings(grid, at)
    rows = list(_shown(grid, at, source.warnings))
    repeated = list(map(fold, best))
    return Sheet(
        _headings(grid, first, last, score),
        [
            row
            for row in rows
            if row.number > last + 1 and list(map(fold, grid.cells[row.number - 1])) != repeated
        ],
        [row for row in rows if row.number <= first],
        grid.hidden_columns,
        grid.separator,
    )


def csv_of(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(c) if isinstance(c, str) else c for c in r] for r in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def _the_one_sheet(sheets: dict[str, SheetGrid], score: Score) -> SheetGrid:
    scores = {name: max(map(score, grid.cells), default=(0, 0)) for name, grid in sheets.items()}
    tables = [name for name, (strong, weak) in scores.items() if strong and strong + weak > 1]
    if len(tables) > 1:
        raise UmpireError(
            _(
                "the sheets {sheets} each hold a table. "
                "Hide all but one, or save that one by itself.",
                sheets=list(map(quote, tables)),
            )
        )
    return sheets[max(scores, key=scores.__getitem__)] if sheets else SheetGrid([])


def _split(text: str, score: Score) -> SheetGrid:
    """Try each separator, and keep the one under which most headings are recognised."""
    named = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    body = text[named.end() :] if named else text
    lines = body.split("\n", MOST_ROWS)[:MOST_ROWS]

    def fit(separator: str) -> tuple[tuple[int, int], int]:
        best = max(score(line.split(separator, MOST_COLUMNS)) for line in lines)
        return best, body.count(separator)

    separator = named[1] if named else max(SEPARATORS, key=fit)
    if separator == "|":  # as in a Markdown table
        body = without_emphasis(re.sub(r"(?m)^[-|:+= ]++$", "", body))
    try:
        rows = list(csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise UmpireError(_("not readable as CSV: {error}.", error=str(error))) from None
    cells: Cells = bounded(rows)
    if body.count('"') % 2:
        for number, row in enumerate(cells, 1):
            if any("\n" in cell for cell in row):
                raise UmpireError(
                    _("row {number}: a quotation mark is opened and never closed.", number=number)
                )
    return SheetGrid(cells, separator=separator, widths=list(map(len, rows)))


def _rows_of_headings(grid: SheetGrid, at: int) -> tuple[int, int]:
    """They are two deep where some are merged down, and the others have subheadings."""
    if tops := [top for (row, _), (top, _) in grid.merged.items() if top < row == at]:
        return min(tops), at
    return at, max((row for (row, _), (top, _) in grid.merged.items() if top == at), default=at)


def _headings(grid: SheetGrid, first: int, last: int, score: Score) -> dict[int, str]:
    headings = {}
    for column in range(MOST_COLUMNS):
        top, sub = (grid.at(*grid.merged.get((n, column), (n, column))) for n in (first, last))
        ways = [top] if top == sub else [f"{top} {sub}".strip(), sub, top]
        if heading := next((way for way in ways if any(score([way]))), ways[0]):
            headings[column] = heading
    return headings


def _shown(grid: SheetGrid, at: int, warnings: list[Words]) -> Iterator[SheetRow]:
    usual = grid.widths[at] if grid.widths else 0
    is_even = usual in grid.widths[at + 1 :]
    for n, row in enumerate(grid.cells):
        if not (cells := {column: unguarded(cell) for column, cell in enumerate(row) if cell}):
            continue
        first = min(cells)
        if n in grid.hidden_rows and n != at:
            warnings.append(
                _(
                    "Row {n} ({cell}) was left out, as it is hidden or struck out.",
                    n=n + 1,
                    cell=quote(cells[first]),
                )
            )
            continue
        carried = {column for column in cells if grid.merged.get((n, column), (n,))[0] < n}
        is_spread = grid.merged.get((n, first + 1)) == (n, first)
        yield SheetRow(n + 1, cells, carried, is_spread, is_even and grid.widths[n] > usual)
