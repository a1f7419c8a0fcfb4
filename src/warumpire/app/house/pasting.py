"""Reading a block of cells, copied from a spreadsheet, into one of a game's tables."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from typing import NamedTuple

from warumpire.app.house.edit import PAGE, as_typed
from warumpire.app.house.spelling import from_form, in_form
from warumpire.errors import UmpireError
from warumpire.languages import say
from warumpire.messages import _, _n, _p
from warumpire.rulings import OneOf
from warumpire.rulings.house import House
from warumpire.rulings.kinds import Choice
from warumpire.words import misread, quote

MOST_PASTED = 100_000

Block = Sequence[Sequence[str]]


class Pasted(NamedTuple):
    texts: dict[str, str]
    """By the name of the field that each goes in."""
    left_out: list[str]
    """Headings that the table has no row or column for."""


def pasted(house: House, table: str, text: str, at: str = "") -> Pasted:
    """Headings say where cells go. With none, they run on from the cell `at`, or the first."""
    if not house.rows.get(table):
        raise misread(table, _("{typed} is not a table."))
    rows, columns = list(house.rows[table]), list(house.layout.tables[table].columns)
    row, _dot, column = at.removeprefix(f"{table}.").partition(".")
    rows = rows[rows.index(row) if row in rows else 0 :]
    columns = columns[columns.index(column) if column in columns else 0 :]

    names, labels = _in_both_languages(house.choices(table)), _column_names(house, table)
    heading, block = _under_heading(_cells(text), labels)
    if heading:
        has_names = not labels.find(heading[0])
    else:
        # 'Elite' is a row, and also what a troop counts as. The block's width tells which is meant.
        spare = len(columns) - max(map(len, block), default=0)
        fits_bare = spare >= 0 if at else spare == 0
        is_value = fits_bare and _reads_all(house, f"{table}.{rows[0]}.{columns[0]}", block)
        has_names = any(names.find(line[0]) for line in block) and not is_value

    left_out = list[str]()
    if has_names:
        block = [line for line in block if any(line[1:])]
        rows = [names.find(line[0]) or "" for line in block]
        nameless = say(_("a row with no name"))
        left_out += [line[0] or nameless for line in block if not names.find(line[0])]
        heading, block = heading[1:], [line[1:] for line in block]
    if heading:
        columns = [labels.find(cell) or "" for cell in heading]
        left_out += [cell for cell in heading if cell and not labels.find(cell)]
    _check_fit(block, rows, columns)

    texts = {}
    for row, line in zip(rows, block, strict=False):
        for column, cell in zip(columns, line, strict=False):
            if row and column == PAGE and cell:
                texts[f"{table}.{row}{PAGE}"] = cell
            elif row and column and cell:
                key = f"{table}.{row}.{column}"
                texts[key] = _as_shown(house, key, cell)
    if not texts:
        raise UmpireError(_("There is no value in that. Copy a block of cells from a spreadsheet."))
    return Pasted(texts, left_out)


def _cells(text: str) -> Block:
    if len(text) > MOST_PASTED:
        raise UmpireError(_("The limit for a paste is {most:,} characters.", most=MOST_PASTED))
    lines = csv.reader(StringIO(text.removeprefix("\ufeff").rstrip(), newline=""), "excel-tab")
    return [[" ".join(cell.split()) for cell in line] or [""] for line in lines]


def _column_names(house: House, table: str) -> OneOf:
    columns = house.layout.tables[table].columns.items()
    pages = Choice(PAGE, _p("of a book", "Page"), ("p.", "pg"))
    return _in_both_languages([*(Choice(name, column.label) for name, column in columns), pages])


def _in_both_languages(choices: Sequence[Choice]) -> OneOf:
    return OneOf(tuple(each._replace(also=(*each.also, say(each.label))) for each in choices))


def _under_heading(block: Block, labels: OneOf) -> tuple[Sequence[str], Block]:
    """A title may stand above the heading. A value such as 'armour' may be a column's name too."""
    for place, line in enumerate(block[:-1]):
        cells = [cell for cell in line[1:] if cell] or line[:1]
        has_numbers = any(cell[:1].isdigit() and not labels.find(cell) for cell in cells)
        is_title = not any(line[1:]) and any(any(later[1:]) for later in block[place:])
        if is_title:
            continue
        if any(map(labels.find, cells)) and not has_numbers:
            return line, block[place + 1 :]
        break
    return (), block


def _reads_all(house: House, key: str, block: Block) -> bool:
    """Whether a block's first column could be values like this one."""
    kind = house.values[key].kind.under(house)
    with suppress(UmpireError):
        for line in block:
            kind.read(from_form(kind, line[0]))
        return True
    return False


def _check_fit(block: Block, rows: Sequence[str], columns: Sequence[str]) -> None:
    width = max((n for line in block for n, cell in enumerate(line, 1) if cell), default=0)
    for given, room, counted in (
        (len(block), len(rows), _n("{n} row", "{n} rows")),
        (width, len(columns), _n("{n} column", "{n} columns")),
    ):
        if given > room:
            text = _(
                "That has {size}, and there is room for {room} from here. "
                "Copy it with its headings, or paste it in its first cell."
            )
            raise UmpireError(text.given(size=counted.given(n=given), room=room))
    for ids in (rows, columns):
        if twice := sorted({quote(id) for id in ids if id and ids.count(id) > 1}):
            raise UmpireError(_("That gives {ids} twice. Copy only one of them.", ids=twice))


def _as_shown(house: House, key: str, cell: str) -> str:
    """In our spelling, so that 4+ is no change from 4. A fault is left to be shown in its cell."""
    kind = house.values[key].kind.under(house)
    try:
        value = kind.read(from_form(kind, cell))
    except UmpireError:
        return cell
    return str(as_typed(house, key)) if value == house.peek(key) else in_form(kind, value)
