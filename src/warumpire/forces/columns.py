"""What each column of a spreadsheet holds."""

from collections.abc import Callable, Sequence

from warumpire.errors import Faults, UmpireError
from warumpire.files import Sheet, SheetRow
from warumpire.forces.details import MISSPELT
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
)
from warumpire.messages import Words, _, _p
from warumpire.words import fold, nearest, quote

_NUMBERED = {"", "n", "no", "nr", "num"}
"""Headings such as '#', over either the number of a row or that of its figures."""


class SheetColumns:
    def __init__(self, sheet: Sheet, words: Wording, warn: Callable[[Words], None]) -> None:
        self.sheet, self.words, self.warn = sheet, words, warn
        self.of_entry: dict[int, str] = {}
        self.of_force: dict[int, str] = {}
        self.may_be_limit = False
        """Whether the column of `EITHER` could be the force's limit, repeated."""
        # Of two that say the same, one in sight comes first, and then one under our own name.
        hidden, faults = sheet.hidden_columns, Faults()
        for n in sorted(sheet.headings, key=lambda n: (n in hidden, not self.is_ours(n))):
            with faults.noting():
                self._take(n)
        faults.raise_any()

    def holding(self, name: str) -> int | None:
        return next((n for n, each in self.of_entry.items() if each == name), None)

    def is_ours(self, n: int) -> bool:
        """Whether it is headed by a fact's own name, and not by an everyday word."""
        return fold(self.sheet.headings[n]) in map(fold, self.words.facts)

    def _take(self, n: int) -> None:
        heading = self.sheet.headings[n]
        name = self.words.column(heading)
        if not name and fold(heading) in _NUMBERED and not self._is_serial(n):
            name = COUNT
        if n in self.sheet.hidden_columns:
            rivals = PRICES if name in PRICES else [name]
            if not name or any(each in rivals for each in self.of_entry.values()):
                return self._leave_out(n, _("it is hidden"))
            self.warn(
                _(
                    "The column {heading} is hidden, and was read all the same.",
                    heading=quote(heading),
                )
            )
        return self._take_as(n, name) if name else self._take_other(n)

    def _is_serial(self, n: int) -> bool:
        cells = (row.cells.get(n, "").rstrip(".") for row in self.sheet.rows)
        numbers = [cell for cell in cells if cell.isdecimal()]
        is_counted = COUNT in map(self.words.column, self.sheet.headings.values())
        return is_counted or numbers == [str(each + 1) for each in range(len(numbers))]

    def _take_as(self, n: int, name: str) -> None:
        twin = self.holding(name)
        if twin is None or name in {DETAILS, "notes"} or self.words.is_list(name):
            self.of_entry[n] = name
            return
        first, second = self.sheet.headings[twin], self.sheet.headings[n]
        if fold(first) == fold(second):
            raise UmpireError(_("there are two columns headed {first}.", first=quote(first)))
        if name not in {"name", self.words.sort}:
            mend = (
                _("Head the price of one figure 'cost each', and that of them all 'total'.")
                if name in PRICES
                else _p("of two columns", "Keep one.")
            )
            raise UmpireError(
                _(
                    "the columns {first} and {second} say the same. {mend}",
                    first=quote(first),
                    second=quote(second),
                    mend=mend,
                )
            )
        self.of_entry[n] = DETAILS

    def _take_other(self, n: int) -> None:
        heading, words = self.sheet.headings[n], self.words
        choices = filter(None, map(choices_of, words.facts.values()))
        if key := words.key(heading):
            self.of_force[n] = key
        elif any(each.find(heading) for each in choices):  # such as 'Armour', to be ticked
            self.of_entry[n] = DETAILS
        elif guess := nearest(heading, [*words.facts, *words.heading, "game"], MISSPELT):
            raise UmpireError(
                _(
                    "{heading} is not a column that we know. Did you mean {guess}? Remarks "
                    "go under 'notes'.",
                    heading=quote(heading),
                    guess=quote(guess),
                )
            )
        elif fold(heading) in _NUMBERED:
            self._leave_out(n, _("it numbers the rows"))
        else:
            self._leave_out(n, _("we do not know it. Remarks are kept under 'notes'"))

    def _leave_out(self, n: int, why: Words) -> None:
        self.of_entry.pop(n, None)
        if any(n in row.cells for row in self.sheet.rows):
            self.warn(
                _(
                    "The column {heading} was left out, as {why}.",
                    heading=quote(self.sheet.headings[n]),
                    why=why,
                )
            )

    def sort_out_prices(self, rows: Sequence[SheetRow]) -> None:
        """A price that does not say what it is for may be told by the other columns."""
        each, whole, either = map(self.holding, PRICES)
        if either is None:
            if each is not None and whole is None and bare(self.sheet.headings[each]) == "cost":
                self.of_entry[each] = EITHER
            return
        cells = [row.cells[either] for row in rows if either in row.cells]
        is_same = len(set(map(amount, cells))) == 1
        could_be_limit = is_same and bare(self.sheet.headings[either]) == "points"
        has_others = bool(self.of_force) or each is not None or whole is not None
        is_given_once = len(cells) == 1 and len(rows) > 2
        if could_be_limit and (has_others or is_given_once):
            del self.of_entry[either]
            self.of_force[either] = "points"
            self.sort_out_prices(rows)
        elif each is not None and whole is not None:
            self._leave_out(either, _("two other columns give the prices"))
        elif each is not None or whole is not None:
            self.of_entry[either] = EACH if each is None else WHOLE
        else:
            self.may_be_limit = could_be_limit
