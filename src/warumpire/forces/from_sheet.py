"""A list that is kept as a spreadsheet, with its labels, totals and spare rows."""

import re
from collections.abc import Callable, Iterator, Sequence

from warumpire.errors import Faults, UmpireError
from warumpire.files import Sheet, SheetRow
from warumpire.forces.details import MISSPELT, Listed, ListRead, add, describe, pieces
from warumpire.forces.titles import read_title, read_total, state
from warumpire.forces.vocabulary import (
    COUNT,
    DETAILS,
    EACH,
    EITHER,
    PRICES,
    WHOLE,
    Wording,
    amount,
    bare,
    choices_of,
    is_any_total,
    is_total,
)
from warumpire.numerals import as_number, read_number
from warumpire.rulings import YES_NO, Distance, Points
from warumpire.words import fold, nearest, quote

_NOTHING = re.compile(r"(?i)[-–—.]++|#(?:N/A|NV|N/D)|n/a")
_SPARE = re.compile(rf"(?i){_NOTHING.pattern}|0++(?:[.,]0++)?(?: ?pts)?|no|false|#[A-Z/0]++[!?]")
_NUMBERED = {"", "n", "no", "nr", "num"}
"""Headings such as '#', over either the number of a row or that of its figures."""

Key = Callable[[str], str | None]


def stated_in(sheet: Sheet, key: Key) -> Iterator[tuple[str, str]]:
    """Each label and its value, from above the table and from its columns."""
    yield from (pair for _, pairs in _above(sheet, key) for pair in pairs)
    for row in sheet.rows:
        yield from ((sheet.headings.get(n, ""), cell) for n, cell in row.cells.items())


def _above(sheet: Sheet, key: Key) -> Iterator[tuple[SheetRow, list[tuple[str, str]]]]:
    """Labels have their values beside them or under them."""
    rows = iter(sheet.above)
    for row in rows:
        cells = _parted(row)
        if len(cells) > 1 and all(map(key, cells)) and (under := next(rows, None)):
            yield row, list(zip(cells, under.cells.values(), strict=False))
        else:
            yield row, list(zip(cells[::2], cells[1::2], strict=False))


def _parted(row: SheetRow) -> list[str]:
    first, *rest = row.cells.values()
    return (
        [first, *rest] if rest else [part.strip() for part in re.split("[:=]", first, maxsplit=1)]
    )


class SheetReader:
    def __init__(self, sheet: Sheet, words: Wording, warnings: list[str]) -> None:
        self.sheet, self.words, self.warnings = sheet, words, warnings
        self.read = ListRead()
        self.columns: dict[int, str] = {}
        """What each says of an entry."""
        self.keys: dict[int, str] = {}
        """Or of the whole force."""
        self.section = ""

    def whole(self) -> ListRead:
        for row, pairs in _above(self.sheet, self.words.key):
            self._read_above(row, pairs)
        self._name_columns()
        rows = [row for row in self.sheet.rows if not self._is_aside(row)]
        self._sort_out_prices(rows)
        self.read.names_sorts = self.words.sort in self.columns.values()
        faults = Faults()
        for row in rows:
            with faults.noting(f"row {row.number}"):
                self._read_row(row)
        faults.raise_any()
        return self.read

    def _read_above(self, row: SheetRow, pairs: list[tuple[str, str]]) -> None:
        keys, text = [*self.words.heading, "game"], ", ".join(_parted(row))
        if len(row.cells) == 1 and not (pairs and self.words.key(pairs[0][0])):
            self.read.hints.setdefault(
                "name", read_title(self.read, row.cells[min(row.cells)], self.words)
            )
        for label, value in pairs:
            if (key := self.words.key(label)) and len(_parted(row)) in {len(pairs), 2 * len(pairs)}:
                state(self.read.heading, key, value)
            elif is_total(label):
                read_total(self.read, value)
            elif (guess := key or nearest(label, keys, 0.7)) and guess not in {"name", "notes"}:
                raise UmpireError(
                    f"row {row.number}: {quote(text)} is not understood. "
                    f"Did you mean {quote(guess)}, with its value in the next cell?"
                )
            elif len(row.cells) > 1:
                self._warn(
                    f"Row {row.number} was skipped, as it is above the headings."
                    if not any(map(self.words.key, _parted(row)))
                    else f"In row {row.number}, {quote(label)} was left out."
                )

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    # Columns

    def _name_columns(self) -> None:
        """Of two that say the same, one in sight comes first, and then one under our own name."""
        headings, hidden, faults = self.sheet.headings, self.sheet.hidden_columns, Faults()
        for n in sorted(headings, key=lambda n: (n in hidden, not self._is_ours(headings[n]))):
            name = self.words.column(headings[n])
            if not name and fold(headings[n]) in _NUMBERED:
                name = None if self._is_serial(n) else COUNT
            is_taken = name in self.columns.values() or (
                name in PRICES and any(each in PRICES for each in self.columns.values())
            )
            if n in hidden and (is_taken or not name):
                self._leave_out(n, "it is hidden")
                continue
            if n in hidden:
                self._warn(f"The column {quote(headings[n])} is hidden, and was read all the same.")
            with faults.noting():
                self._name_column(n, headings[n], name)
        faults.raise_any()

    def _is_serial(self, n: int) -> bool:
        """Whether a column only numbers the rows."""
        numbers = [
            c.rstrip(".") for r in self.sheet.rows if (c := r.cells.get(n, ""))[:1].isdigit()
        ]
        is_counted = COUNT in map(self.words.column, self.sheet.headings.values())
        return is_counted or numbers == [str(each + 1) for each in range(len(numbers))]

    def _is_ours(self, heading: str) -> bool:
        return fold(heading) in map(fold, self.words.facts)

    def _name_column(self, n: int, heading: str, name: str | None) -> None:
        words = self.words
        twin = next((self.sheet.headings[m] for m, had in self.columns.items() if had == name), "")
        if name and (not twin or name in {DETAILS, "notes"} or words.is_list(name)):
            self.columns[n] = name
        elif name in {"name", words.sort} and fold(twin) != fold(heading):
            self.columns[n] = DETAILS
        elif name == EITHER and fold(twin) != fold(heading):
            raise UmpireError(
                f"both {quote(twin)} and {quote(heading)} hold prices. "
                "Head the price of one figure 'cost each', and that of them all 'total'."
            )
        elif name:
            raise UmpireError(f"there are two columns headed {quote(twin)} or {quote(heading)}.")
        elif key := words.key(heading):
            self.keys[n] = key
        elif any((c := choices_of(fact)) and c.find(heading) for fact in words.facts.values()):
            self.columns[n] = DETAILS
        elif guess := nearest(heading, [*words.facts, *words.heading, "game"], MISSPELT):
            raise UmpireError(
                f"{quote(heading)} is not a column that we know. Did you mean {quote(guess)}? "
                "Remarks go under 'notes'."
            )
        else:
            unknown = "we do not know it. Remarks are kept under 'notes'"
            self._leave_out(n, "it numbers the rows" if fold(heading) in _NUMBERED else unknown)

    def _leave_out(self, n: int, why: str) -> None:
        if any(n in row.cells for row in self.sheet.rows):
            self._warn(f"The column {quote(self.sheet.headings[n])} was left out, as {why}.")

    def _column(self, name: str) -> int | None:
        return next((n for n, each in self.columns.items() if each == name), None)

    def _count_column(self) -> int:
        return next((n for n, name in self.columns.items() if name == COUNT), -1)

    def _sort_out_prices(self, rows: Sequence[SheetRow]) -> None:
        """A price that does not say what it is for may be told by the other columns."""
        each, whole, either = map(self._column, PRICES)
        if either is None:
            if each is not None and whole is None and bare(self.sheet.headings[each]) == "cost":
                self.columns[each], self.read.price_column = EITHER, self.sheet.headings[each]
            return
        heading = self.read.price_column = self.sheet.headings[either]
        cells = [row.cells[either] for row in rows if either in row.cells]
        could_be_limit = bare(heading) == "points" and len(set(map(amount, cells))) == 1
        has_others = bool(self.keys) or each is not None or whole is not None
        is_given_once = len(cells) == 1 and len(rows) > 2
        if could_be_limit and (has_others or is_given_once):
            del self.columns[either]
            self.keys[either] = "points"
            self._sort_out_prices(rows)
        elif each is not None and whole is not None:
            self._leave_out(either, "two other columns give the prices")
            del self.columns[either]
        elif each is not None or whole is not None:
            self.columns[either] = EACH if each is None else WHOLE
        else:
            self.read.may_be_limit = could_be_limit

    # Rows

    def _is_aside(self, row: SheetRow) -> bool:
        """A comment, a spare row, a total, or a fact of the force that stands under the table."""
        if any(n in self.keys for n in row.cells):
            return False
        label, *rest = _parted(row)
        figures = [cell for cell in rest if _is_figure(cell)]
        known = [cell for n, cell in row.cells.items() if self._is_read(n)]
        if all(map(_SPARE.fullmatch, known)) or (label.startswith("# ") and not figures):
            return True  # a unit may be called '# 1 Squad', but then it has numbers beside it
        key, is_price = self.words.key(label), self.words.column(label) in PRICES
        if len(rest) == 1 and figures and is_price:
            label = "Total"
        elif len(rest) == 1 and figures and key in {"points", "year"}:
            state(self.read.heading, str(key), rest[0])
            return True
        texts = [cell for cell in (label, *rest) if not _is_figure(cell)]
        if not (all(map(is_any_total, texts)) if texts else self._sums_up(row)):
            return False
        if all(map(is_total, texts)):
            priced = [cell for n, cell in row.cells.items() if self.columns.get(n) in PRICES]
            loose = [cell for cell in figures if cell != row.cells.get(self._count_column())]
            read_total(self.read, ([*filter(_is_figure, priced)] or loose or [""])[-1])
        self._warn(f"Row {row.number} was skipped, as a row of totals.")
        return True

    def _is_read(self, n: int) -> bool:
        return n in self.columns or n not in self.sheet.headings or not n

    def _sums_up(self, last: SheetRow) -> bool:
        """Whether a row of nothing but numbers is the last, and has a column's sum."""
        if last is not self.sheet.rows[-1]:
            return False
        above = self.sheet.rows[:-1]
        return (bool(self.words.sort) and self._count_column() not in last.cells) or (
            len(above) > 1
            and any(
                amount(cell) == (sum((amount(r.cells.get(n, "")) or (0,))[0] for r in above), "")
                for n, cell in last.cells.items()
            )
        )

    def _read_row(self, row: SheetRow) -> None:
        self._check_cells(row)
        for n in self.keys.keys() & row.cells.keys():
            state(self.read.heading, self.keys[n], row.cells[n])
        cells = {
            n: cell
            for n, cell in row.cells.items()
            if n in self.columns
            and (self.columns[n] in {"name", "notes"} or not _NOTHING.fullmatch(cell))
        }
        is_marked = "game" in map(self.keys.get, row.cells)  # as an entry, by our own CSV
        if not is_marked and (label := self._label(row, cells)):
            self.section = label
            if not self.words.sort_named(label):
                self._warn(f"Row {row.number} ({quote(label)}) was skipped, as a label.")
        elif not is_marked and cells and self._continues(row, cells):
            self._fill(self.read.entries[-1], {n: cells[n] for n in cells if n not in row.carried})
        elif cells and not self._is_spare(row, cells):
            self.read.entries.append(entry := Listed(f"row {row.number}", section=self.section))
            self._fill(entry, cells)

    def _check_cells(self, row: SheetRow) -> None:
        for n, cell in row.cells.items():
            after = row.cells.get(n + 1, "")
            if self._may_be_cut(n, row) and re.fullmatch(
                r"\d+,\d\d?( ?\w{2,3})?", f"{cell},{after}"
            ):
                raise UmpireError(
                    f"{cell},{after} under {quote(self.sheet.headings[n])} looks like one number, "
                    f"but its comma parts two cells. Write {cell}.{after}, or put it in quotes."
                )
            if n not in self.sheet.headings and len(row.cells) > 1:
                raise UmpireError(
                    f"{quote(cell)} in column {n + 1} has no heading above it. Head it 'notes' "
                    "if it is a remark. In CSV, a cell with a comma in it needs quotation marks."
                )

    def _may_be_cut(self, n: int, row: SheetRow) -> bool:
        """By a decimal comma, which leaves a number where none belongs, or a cell too many."""
        name, after = (self.columns.get(m) or self.keys.get(m, "") for m in (n, n + 1))
        kinds = {name: fact.kind for name, fact in (self.words.heading | self.words.facts).items()}
        has_decimals = name in PRICES or isinstance(kinds.get(name), Points | Distance)
        is_number_next = after in {*PRICES, COUNT} or (
            kinds[after].control in {"number", "length", "switch"}
            if after in kinds
            else after != DETAILS and n + 1 in self.sheet.headings
        )
        return self.sheet.separator == "," and has_decimals and (row.is_wider or not is_number_next)

    def _label(self, row: SheetRow, cells: dict[int, str]) -> str:
        """Such as 'Heroes' above the heroes, perhaps with their subtotal."""
        texts = [(n, cell) for n, cell in row.cells.items() if self.columns.get(n) not in PRICES]
        if len(texts) != 1 or _is_figure(texts[0][1]):
            return ""
        (n, text), words = texts[0], self.words
        name, has_sorts = self.columns.get(n), self.read.names_sorts
        if len(row.cells) > 1:
            is_label = name == "name" and has_sorts and bool(words.sort_named(text))
        elif row.is_spread or text.endswith(":") or not cells:
            is_label = True
        elif name == words.sort:
            choices = choices_of(words.facts[words.sort])
            ids = [choice.id for choice in choices.choices] if choices else []
            is_label = len(self.columns) > 1 and not (words.sort_named(text) or nearest(text, ids))
        elif name == "name" and not has_sorts:
            has_more = len(self.columns) > 1 and (text.isupper() or bool(words.sort))
            is_label = has_more and (COUNT in words.facts or not words.sort_named(text))
        else:
            is_label = name == "name" or n == min(self.columns)
        return text if is_label else ""

    def _continues(self, row: SheetRow, cells: dict[int, str]) -> bool:
        """Whether it has more of the entry above, such as its second item of equipment."""
        own = {self.columns[n] for n in cells if n not in row.carried}
        carried = {self.columns[n] for n in cells if n in row.carried}
        if not self.read.entries or own & {"name", self.words.sort, COUNT}:
            return False
        if carried:
            return bool(carried & {"name", COUNT})
        return any(name in {DETAILS, "notes"} or self.words.is_list(name) for name in own)

    def _is_spare(self, row: SheetRow, cells: dict[int, str]) -> bool:
        """A row that is ready for an entry, or one of a price list that was not taken."""
        filled = {self.columns[n]: cell for n, cell in cells.items() if not _SPARE.fullmatch(cell)}
        n = self._count_column()
        none_taken = (
            read_number(cells[n]) == 0
            if n in cells
            else n >= 0 and WHOLE not in filled and WHOLE in map(self.columns.get, cells)
        )
        if none_taken and filled and not self._is_ours(self.sheet.headings[n]):
            self._warn(f"Row {row.number} was left out, as none of it is taken.")
            return True
        return bool(self.words.sort) and filled in ({}, {COUNT: "1"})

    def _fill(self, entry: Listed, cells: dict[int, str]) -> None:
        for n, cell in cells.items():
            name = self.columns[n]
            if name == WHOLE:
                entry.whole = _summed(entry.whole, cell)
            elif name == EITHER:
                entry.either = _summed(entry.either, cell)
            elif name == EACH:
                entry.facts[EACH] = _summed(str(entry.facts.get(EACH, "")), cell)
            elif name != DETAILS:
                add(entry, name, cell.strip("x× ") if name == COUNT else cell, self.words)
        for n in (n for n in cells if self.columns[n] == DETAILS):
            for detail in _details(self.sheet.headings[n], cells[n]):
                describe(entry, detail, self.words, self.warnings)


def _details(heading: str, cell: str) -> list[str]:
    """A column may be headed 'Armour', and ticked."""
    try:
        return [heading] if cell in "✓✔" or YES_NO.read(cell) else []
    except UmpireError:
        return pieces(cell)


def _is_figure(cell: str) -> bool:
    return cell.startswith("=") or read_number(cell) is not None or amount(cell) is not None


def _summed(price: str, more: str) -> str:
    first, second = amount(price), amount(more)
    return str(as_number(first[0] + second[0])) if first and second else f"{price} {more}".strip()
