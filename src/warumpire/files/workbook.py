"""The visible sheets of an XLSX workbook, as text."""

import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import Any

import openpyxl
from defusedxml.ElementTree import fromstring
from openpyxl.utils import range_boundaries

from warumpire.errors import UmpireError
from warumpire.files.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    Cells,
    Place,
    SheetGrid,
    bounded,
    too_large,
)
from warumpire.files.source import MOST_BYTES
from warumpire.messages import _
from warumpire.words import without_overrides

MOST_UNPACKED_BYTES = 1024 * 1024
MOST_PARTS = 200
MOST_SHEETS = 20
MOST_MERGED_CELLS = 40_000
MOST_ELEMENTS = 40_000
MOST_PADDING = 1_200_000


def read_workbook(content: bytes) -> dict[str, SheetGrid]:
    try:
        _check_package(content)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            values, formulas = (_visible_sheets(content, cached) for cached in (True, False))
            pairs = zip(values, formulas, strict=True)
            return {
                sheet.title: _laid_out(sheet, bounded(_rows(sheet, typed)))
                for sheet, typed in pairs
            }
    except UmpireError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged file makes it raise
        raise UmpireError(
            _(
                "the workbook is damaged ({cause}). Save it again, as XLSX or CSV.",
                cause=type(error).__name__,
            )
        ) from None


def _check_package(content: bytes) -> None:
    """Refuse a zip bomb before unpacking it. A part is never unpacked past its declared size."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        everything = package.infolist()
        parts = [part for part in everything if not part.filename.startswith("xl/media/")]
        unpacked = sum(part.file_size for part in parts)
        pictures = sum(part.file_size for part in everything) - unpacked
        if unpacked > MOST_UNPACKED_BYTES or pictures > 2 * MOST_BYTES or len(parts) > MOST_PARTS:
            raise UmpireError(
                _(
                    "too large once unpacked. The limit is {most} MB, "
                    "pictures aside, in {parts} parts.",
                    most=MOST_UNPACKED_BYTES // 2**20,
                    parts=MOST_PARTS,
                )
            )
        if not any(part.filename.startswith("xl/") for part in parts):
            raise UmpireError(_("this is not an XLSX workbook. Save it as XLSX or CSV."))
        # Styles and the like take openpyxl about four times as long as cells.
        work = sum(
            package.read(p).count(b"<") * (1 if "worksheets/" in p.filename else 4) for p in parts
        )
    if work > MOST_ELEMENTS:
        raise UmpireError(
            _(
                "too large. The limit is about {most:,} cells, formatted ones included. Copy "
                "the force to a new workbook, or save it as CSV.",
                most=MOST_ELEMENTS,
            )
        )


def _visible_sheets(content: bytes, cached: bool) -> list[Any]:
    workbook = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=cached, keep_links=False
    )
    if len(workbook.worksheets) > MOST_SHEETS:
        raise UmpireError(_("it has too many sheets. The limit is {most}.", most=MOST_SHEETS))
    return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _laid_out(sheet: Any, cells: Cells) -> SheetGrid:
    """A cell that is merged down several rows speaks for each of them."""
    with sheet._get_source() as xml:  # read-only openpyxl has no public way to the layout
        layout = fromstring(xml.read())
    merged = _merged([each.get("ref") for each in layout.iterfind(".//{*}mergeCell")], len(cells))
    rows = [list(row) for row in cells]
    for (row, column), (top, left) in merged.items():
        if column == left < len(cells[top]) and any(cells[row]):
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = cells[top][left]
    hidden = [int(row.get("r", 0)) - 1 for row in _hidden(layout, "row")]
    columns = [
        column
        for each in _hidden(layout, "col")
        for column in range(int(each.get("min")) - 1, min(int(each.get("max")), MOST_COLUMNS))
    ]
    return SheetGrid(rows, merged, frozenset([*hidden, *_struck_out(sheet)]), frozenset(columns))


def _merged(ranges: list[str], rows: int) -> dict[Place, Place]:
    merged: dict[Place, Place] = {}
    size = 0
    for each in ranges:
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(each))
        down, across = range(top - 1, min(bottom, rows)), range(left - 1, min(right, MOST_COLUMNS))
        if (size := size + len(down) * len(across)) > MOST_MERGED_CELLS:
            raise UmpireError(
                _("too many cells are merged. The limit is {most:,}.", most=MOST_MERGED_CELLS)
            )
        merged |= dict.fromkeys(product(down, across), (top - 1, left - 1))
    return merged


def _hidden(layout: Any, tag: str) -> list[Any]:
    return [
        each for each in layout.iterfind(f".//{{*}}{tag}") if each.get("hidden") in {"1", "true"}
    ]


def _struck_out(sheet: Any) -> Iterator[int]:
    for number, row in enumerate(_cells(sheet)):
        words = [cell for cell in row if isinstance(cell.value, str)]
        if words and all(cell.font.strike for cell in words):
            yield number


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    for row, typed in zip(_cells(values), _cells(formulas), strict=True):
        yield [_text(cell, formula.value) for cell, formula in zip(row, typed, strict=True)]


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    padded = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        # An empty cell with a colour may lie anywhere, and openpyxl pads out the way to it.
        padded += len(row) or 1
        outside = row if number > MOST_ROWS else row[MOST_COLUMNS:]
        if padded > MOST_PADDING or (outside and any(cell.value is not None for cell in outside)):
            raise too_large()
        if number <= MOST_ROWS:
            yield row[:MOST_COLUMNS]


def _text(cell: Any, typed: object) -> str:
    """A formula whose result was never saved is left as typed, to be refused by name."""
    value = cell.value
    if value is None:
        return "" if typed is None or cell.data_type in {"s", "str"} else str(typed)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    return unicodedata.normalize("NFC", without_overrides(str(value)))
