"""A list that is kept as a spreadsheet, with its labels, totals and spare rows."""

import re
from collections.abc import Callable, Iterator

from warumpire.errors import Faults, UmpireError
from warumpire.files import Sheet, SheetRow
from warumpire.forces.columns import SheetColumns
from warumpire.forces.details import Listed, ListRead, add, describe, pieces, understood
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
    choices_of,
    is_any_total,
    is_total,
)
from warumpire.messages import Words, _
from warumpire.numerals import as_number, read_number
from warumpire.rulings import YES_NO, Distance, Points
from warumpire.words import nearest, quote

_NOTHING = re.compile(r"(?i)[-–—.]++|#(?:N/A|NV|N/D)|n/a")
_SPARE = re.compile(rf"(?i){_NOTHING.pattern}|0++(?:[.,]0++)?(?: ?pts)?|no|false|#[A-Z/0]++[!?]")
_CUT_NUMBER = re.compile(r"\d++,\d\d?( ?[a-z]{2,3})?")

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


def _place(row: SheetRow) -> Words:
    return _("row {n}", n=row.number)


def _parted(row: SheetRow) -> list[str]:
    first, *rest = row.cells.values()
    return (
        [first, *rest] if rest else [part.strip() for part in re.split("[:=]", first, maxsplit=1)]
    )


class SheetReader:
    def __init__(self, sheet: Sheet, words: Wording, warnings: list[Words]) -> None:
        self.sheet, self.words, self.warnings = sheet, words, warnings
        self.read = ListRead()
        self.layout = SheetColumns(sheet, words, self._warn)
        self.columns, self.keys = self.layout.of_entry, self.layout.of_force
        self.section = ""

    def whole(self) -> ListRead:
        for row, pairs in _above(self.sheet, self.words.key):
            self._read_above(row, pairs)
        rows = [row for row in self.sheet.rows if not self._is_aside(row)]
        self.layout.sort_out_prices(rows)
        if (either := self.layout.holding(EITHER)) is not None:
            self.read.price_column = self.sheet.headings[either]
        self.read.may_be_limit = self.layout.may_be_limit
        self.read.names_sorts = self.words.sort in self.columns.values()
        faults = Faults()
        for row in rows:
            with faults.noting(_place(row)):
                self._read_row(row)
        faults.raise_any()
        return self.read

    def _read_above(self, row: SheetRow, pairs: list[tuple[str, str]]) -> None:
        keys, text = [*self.words.heading, "game"], ", ".join(_parted(row))
        if len(row.cells) == 1 and not (pairs and self.words.key(pairs[0][0])):
            [title] = row.cells.values()
            self.read.hints.setdefault("name", read_title(self.read, title, self.words))
        for label, value in pairs:
            if (key := self.words.key(label)) and len(_parted(row)) in {len(pairs), 2 * len(pairs)}:
                state(self.read.heading, key, value)
            elif is_total(label):
                read_total(self.read, value)
            elif (guess := key or nearest(label, keys, 0.7)) and guess not in {"name", "notes"}:
                raise UmpireError(
                    _(
                        "row {number}: {text} is not understood. Did you mean {guess}, with "
                        "its value in the next cell?",
                        number=row.number,
                        text=quote(text),
                        guess=quote(guess),
                    )
                )
            elif any(map(self.words.key, _parted(row))):
                self._warn(
                    _(
                        "In row {number}, {label} was left out.",
                        number=row.number,
                        label=quote(label),
                    )
                )
            elif len(row.cells) > 1:
                self._warn(
                    _("Row {number} was skipped, as it is above the headings.", number=row.number)
                )

    def _warn(self, warning: Words) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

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
            loose = [cell for cell in figures if cell != self._count_in(row)]
            read_total(self.read, ([*filter(_is_figure, priced)] or loose or [""])[-1])
        self._warn(_("Row {number} was skipped, as a row of totals.", number=row.number))
        return True

    def _count_in(self, row: SheetRow) -> str:
        return next((cell for n, cell in row.cells.items() if self.columns.get(n) == COUNT), "")

    def _is_read(self, n: int) -> bool:
        return n in self.columns or n not in self.sheet.headings or not n

    def _sums_up(self, last: SheetRow) -> bool:
        """Whether a row of nothing but numbers is the last, and has a column's sum."""
        if last is not self.sheet.rows[-1]:
            return False
        above = self.sheet.rows[:-1]
        return (bool(self.words.sort) and not self._count_in(last)) or (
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
                self._warn(
                    _(
                        "Row {number} ({label}) was skipped, as a label.",
                        number=row.number,
                        label=quote(label),
                    )
                )
        elif not is_marked and cells and self._continues(row, cells):
            self._fill(self.read.entries[-1], {n: cells[n] for n in cells if n not in row.carried})
        elif cells and not self._is_spare(row, cells):
            self.read.entries.append(entry := Listed(_place(row), section=self.section))
            self._fill(entry, cells)

    def _check_cells(self, row: SheetRow) -> None:
        for n, cell in row.cells.items():
            after = row.cells.get(n + 1, "")
            if _CUT_NUMBER.fullmatch(f"{cell},{after}") and self._may_be_cut(n, row):
                raise UmpireError(
                    _(
                        "{cell},{after} under {heading} looks like one number, but its comma "
                        "parts two cells. Write {cell}.{after}, or put it in quotes.",
                        cell=cell,
                        after=after,
                        heading=quote(self.sheet.headings[n]),
                    )
                )
            if n not in self.sheet.headings and len(row.cells) > 1:
                raise UmpireError(
                    _(
                        "{cell} in column {n} has no heading above it. Head it 'notes' if it "
                        "is a remark. In CSV, a cell with a comma in it needs quotation "
                        "marks.",
                        cell=quote(cell),
                        n=n + 1,
                    )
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
            is_unknown = n == min(self.columns) and understood(text, words) is None
            is_label = name == "name" or bool(words.sort_named(text)) or is_unknown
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
        column, count = self.layout.holding(COUNT), self._count_in(row)
        costs_nothing = WHOLE in map(self.columns.get, cells) and WHOLE not in filled
        none_taken = read_number(count) == 0 if count else costs_nothing
        if none_taken and filled and column is not None and not self.layout.is_ours(column):
            self._warn(_("Row {number} was left out, as none of it is taken.", number=row.number))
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
