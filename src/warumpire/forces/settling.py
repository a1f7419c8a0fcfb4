"""Settling what a list leaves unsaid: what each entry is, and what its price is for."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from warumpire.errors import UmpireError, about
from warumpire.forces.details import Listed, ListRead, understood
from warumpire.forces.drafts import Entry
from warumpire.forces.form import MOST_ENTRIES, MOST_POINTS
from warumpire.forces.report import Audit, points
from warumpire.forces.vocabulary import COUNT, EACH, ROUND, Wording, amount, bare
from warumpire.messages import Words, _, _p, joined
from warumpire.numerals import as_number
from warumpire.rulings import Points, Whole, one_of
from warumpire.rulings.facts import read_record
from warumpire.rulings.settings import Reader
from warumpire.words import quote

BY_FIGURE, BY_UNIT, LIMIT = "figure", "unit", "limit"
MEANINGS = one_of(BY_FIGURE, BY_UNIT, LIMIT)
_HEADED = {
    BY_FIGURE: _p("heading that is read back", "'cost each'"),
    BY_UNIT: _p("heading that is read back", "'total'"),
    LIMIT: _p("heading that is read back", "'limit'"),
}
_NEAR = Fraction(3, 2)  # a rulebook's price is seldom further than this from ours
_ROWS_SHOWN = 4


class UnclearColumn(UmpireError):
    """A column of prices could mean several things, and only the player knows which."""

    def __init__(
        self,
        message: Words,
        column: str,
        rows: list[tuple[Words, str, str]],
        ways: dict[str, tuple[Words, Words]],
    ) -> None:
        super().__init__(message)
        self.column = column
        self.rows = rows
        """The name, the number and the price of the first few entries."""
        self.ways = ways
        """Each meaning that it may have, and what would follow."""


class Tariff(NamedTuple):
    """How a game prices one entry."""

    ours: Fraction
    figures: Fraction
    """How many times a figure's price counts."""
    extras: Fraction

    def at(self, each: Fraction) -> Fraction:
        return self.figures * each + self.extras


class Settler:
    def __init__(self, read: ListRead, words: Wording, warnings: list[Words]) -> None:
        self.read, self.words, self.warnings = read, words, warnings
        self.reader = Reader(words.house)
        self.rules = words.form.rules_of(self.reader)
        self.blank = read_record(words.form.heading, words.form.blank(self.rules), self.reader)

    def entries(self, meaning: str | None, limit: object) -> list[Entry]:
        """`meaning` is the player's word on the column of prices."""
        read = self.read
        for entry in read.entries:
            with about(entry.place):
                self._find_sort(entry)
        if any(entry.either for entry in read.entries):
            self._take_as(meaning or self._meaning(limit))
        for entry in read.entries:
            self._price(entry)
        self._check_total()
        return [(entry.place, facts) for entry in read.entries for facts in self._copies(entry)]

    def _copies(self, entry: Listed) -> Iterator[dict[str, object]]:
        """In a game whose entries have no figures, '3x' is three entries."""
        facts = dict(entry.facts)
        with about(_("{place}: number", place=entry.place)):
            times = 1 if COUNT in self.words.facts else facts.pop(COUNT, 1)
            yield from [facts] * Whole(1, MOST_ENTRIES).read(times)

    def _cost(self, facts: Mapping[str, object]) -> Fraction | None:
        """By the game's own audit. None if it has a fault, which is reported when it is read."""
        audit, form = Audit(), self.words.form
        try:
            copies = list(self._copies(Listed("", dict(facts))))
            form.audit(
                audit, self.blank, [read_record(form.entry, copies[0], self.reader)], self.rules
            )
        except UmpireError:
            return None
        return audit.own[0].spent * len(copies)

    def _tariff(self, entry: Listed) -> Tariff:
        ours, free, one = (self._cost(entry.facts | {EACH: each}) for each in (None, 0, 1))
        if ours is None or free is None or one is None:
            return Tariff(Fraction(), _number(entry.facts.get(COUNT)) or Fraction(1), Fraction())
        return Tariff(ours, one - free, free)

    # What an entry is

    def _find_sort(self, entry: Listed) -> None:
        words, facts = self.words, entry.facts
        if not words.sort or words.sort in facts:
            return
        name = str(facts.get("name", ""))
        in_name = next(filter(None, map(words.sort_named, [name, *name.split()])), None)
        said = dict(understood(name, words) or ())
        if COUNT not in words.facts:  # so that an entry is known by its name
            known = said.get(words.sort) or (said and in_name)
            if known or not self.read.names_sorts:
                facts.pop("name", None)
                entry.facts = said | {words.sort: known or name} | facts
        elif found := words.sort_named(name) or words.sort_named(entry.section) or in_name:
            facts[words.sort] = found
            if words.sort in said:  # as in 'Samurai hero'
                facts |= {n: each for n, each in said.items() if n not in facts and n != COUNT}
            if name.casefold() == found:
                del facts["name"]
        elif not self.read.names_sorts:
            self._guess_sort(entry)

    def _guess_sort(self, entry: Listed) -> None:
        """Of those that come singly, or that do not, the one whose price is nearest."""
        sort, is_alone = self.words.sort, (_number(entry.facts.get(COUNT)) or 1) == 1
        offers = [
            offer.entry for offer in self.words.form.offers(self.rules) if sort in offer.entry
        ]
        fitting = [each for each in offers if (each.get(COUNT, 1) == 1) == is_alone] or offers
        price = _number(entry.whole) or 0

        def gap(id: object) -> Fraction:
            return abs((self._cost(entry.facts | {sort: id, EACH: None}) or Fraction()) - price)

        if fitting:
            entry.facts[sort] = guess = min((each[sort] for each in fitting), key=gap)
            self.warnings.append(
                _(
                    "{name} has no {fact:lower}, and was taken to be {guess}.",
                    name=quote(entry.facts.get("name", str(entry.place))),
                    fact=self.words.facts[sort].label,
                    guess=quote(guess),
                )
            )

    # What a column of prices means

    def _meaning(self, limit: object) -> str:
        read = self.read
        is_cost = bare(read.price_column) == "cost"
        if is_cost and read.total is None:
            return BY_FIGURE
        priced = [
            (n, self._tariff(e)) for e in read.entries if (n := _number(e.either)) is not None
        ]
        sums = {
            BY_UNIT: sum((price for price, _ in priced), Fraction()),
            BY_FIGURE: sum((tariff.at(price) for price, tariff in priced), Fraction()),
        }
        if read.may_be_limit and priced:
            if _is_limit(priced[0][0], [tariff.ours for _, tariff in priced], limit):
                self.warnings.append(
                    _("The column {column} was read as the limit.", column=quote(read.price_column))
                )
                return LIMIT
            if sums[BY_UNIT] == sums[BY_FIGURE]:
                del sums[BY_FIGURE]
            raise self._question(sums | {LIMIT: priced[0][0]})
        if sums[BY_UNIT] == sums[BY_FIGURE]:
            return BY_FIGURE
        by_total = next((way for way, total in sums.items() if total == read.total), None)
        by_ours = _like_ours(priced)
        if is_cost and not by_total == by_ours == BY_UNIT:
            return BY_FIGURE
        if not (meaning := by_total or by_ours):
            raise self._question(sums)
        news = (
            _("The column {column} was read as the price of one figure.")
            if meaning == BY_FIGURE
            else _("The column {column} was read as the price of the whole entry.")
        )
        self.warnings.append(news.given(column=quote(read.price_column)))
        return meaning

    def _question(self, sums: Mapping[str, Fraction]) -> UnclearColumn:
        column, sort = self.read.price_column, self.words.sort
        entries = sorted(
            (entry for entry in self.read.entries if entry.either),
            key=lambda entry: str(entry.facts.get(COUNT, 1)) == "1",
        )
        rows = [
            (
                str(e.facts.get("name") or e.facts.get(sort) or "") or e.place,
                str(e.facts.get(COUNT, 1)),
                e.either,
            )
            for e in entries[:_ROWS_SHOWN]
        ]
        words = {
            BY_UNIT: _("the whole {entry}'s price", entry=self.words.form.noun),
            BY_FIGURE: _("one figure's price")
            if COUNT in self.words.facts
            else _("the price of one, before upgrades"),
            LIMIT: _("the force's limit"),
        }
        ways: dict[str, tuple[Words, Words]] = {
            way: (words[way], points(n) if way == LIMIT else _("{points} in all", points=points(n)))
            for way, n in sums.items()
        }
        name, count, price = rows[0]
        message = _(
            "the column {column} could be {meanings:or}. For example, {place} has {price} for "
            "{count} × {name}. Head it {headings:or}, or add {flags:or} to the command.",
            column=quote(column),
            meanings=[_("{what} ({sum})", what=what, sum=sum) for what, sum in ways.values()],
            place=entries[0].place,
            price=quote(price),
            count=count,
            name=quote(str(name)),
            headings=[_HEADED[way] for way in ways],
            flags=[f"--prices {way}" for way in ways],
        )
        return UnclearColumn(message, column, rows, ways)

    def _take_as(self, meaning: str) -> None:
        prices = [entry.either for entry in self.read.entries if entry.either]
        if meaning == LIMIT:
            if len(set(map(_number, prices))) > 1:
                raise UmpireError(
                    _(
                        "the rows differ under {column}, so it is no limit.",
                        column=quote(self.read.price_column),
                    )
                )
            self.read.heading.setdefault("points", prices[0])
        for entry in (entry for entry in self.read.entries if entry.either):
            if meaning == BY_UNIT:
                entry.whole = entry.either
            elif meaning == BY_FIGURE:
                entry.facts[EACH] = entry.either

    # Prices

    def _price(self, entry: Listed) -> None:
        """The price of a whole entry becomes that of one figure, unless it is ours already."""
        if not entry.whole:
            return
        with about(_("{place}: price", place=entry.place)):
            price = _number(entry.whole) or Points(0, MOST_POINTS).read(entry.whole)
        cost = self._cost(entry.facts)
        if cost == price:
            return
        if EACH in self.words.facts and EACH not in entry.facts:
            tariff = self._tariff(entry)
            if tariff.figures and price >= tariff.extras:
                entry.facts[EACH] = str((price - tariff.extras) / tariff.figures)
                return
        if cost is not None:
            self.warnings.append(
                _(
                    "In {place} the list has {price}, but it comes to {cost}.",
                    place=entry.place,
                    price=points(price),
                    cost=as_number(cost),
                )
            )

    def _check_total(self) -> None:
        if (total := self.read.total) is None:
            return
        costs = [self._cost(entry.facts) for entry in self.read.entries]
        if None not in costs and (spent := sum(filter(None, costs), Fraction())) != total:
            is_cost = bare(self.read.price_column) == "cost"
            news = _(
                "The list's total is {total}, but its entries come to {spent}.",
                total=points(total),
                spent=as_number(spent),
            )
            hint = _("'cost' is of one figure: head a whole entry's price 'total'.")
            self.warnings.append(joined([news, hint]) if is_cost else news)


def _number(cell: object) -> Fraction | None:
    """None for '1,000' and the like too, which are left to be refused by name."""
    try:
        return Points(0, MOST_POINTS).read(cell)
    except UmpireError:
        found = amount(str(cell))
        return found[0] if found and str(cell)[-1].isalpha() else None


def _is_limit(number: Fraction, ours: Sequence[Fraction], given: object) -> bool:
    """It must be nearer to the force's price than to an entry's, and round if another is given."""
    total = sum(ours)
    is_large = total > 0 and number**2 * len(ours) >= total**2
    return number == _number(given) or (is_large and (given is None or number % ROUND == 0))


def _like_ours(priced: Sequence[tuple[Fraction, Tariff]]) -> str | None:
    """The meaning by which every price is near to ours, if only one is."""
    telling = [(price, tariff) for price, tariff in priced if tariff.at(price) != price]
    for slack in (Fraction(1), _NEAR):
        fitting = [
            way
            for way in (BY_UNIT, BY_FIGURE)
            if all(
                t.ours / slack <= (price if way == BY_UNIT else t.at(price)) <= t.ours * slack
                for price, t in telling
            )
        ]
        if len(fitting) == 1:
            return fitting[0]
    return None
