"""The values in force, as a player goes through them with a rulebook: in a list, or in grids."""

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from warumpire.app.house.ranking import ranking_of
from warumpire.app.house.spelling import NO, YES, described, in_form, own_words
from warumpire.app.rules.catalogue import rule_by_id, stock_house
from warumpire.app.rules.lookup import searchable
from warumpire.messages import Words, capital, term, verbatim
from warumpire.rulings import Kind, ListOf, Maybe, OneOf, Several, Text
from warumpire.rulings.house import House
from warumpire.rulings.kinds import Choice, YesNo
from warumpire.rulings.origins import Origin, Value

LEAST_SHARE = Fraction(1, 100)


class HouseValue(NamedTuple):
    value: Value
    kind: Kind[Any]
    """With the choices of today, to which rows may have been added since the value was read."""

    @property
    def share(self) -> Fraction:
        """Of its game's rolls that rest on any stand-in."""
        key = self.value.key
        return ranking_of(key.partition(".")[0]).shares.get(key, Fraction(0))

    @property
    def stock(self) -> Value | None:
        """What a reset would bring back."""
        return stock_house().values.get(self.value.key) if self.value.differs else None

    @property
    def is_wordy(self) -> bool:
        return isinstance(self.kind.bare, ListOf | Several | Text)

    @property
    def choices(self) -> list[Choice]:
        """By what a form sends for each. Empty, if it has to be typed."""
        kind = self.kind.bare
        if not isinstance(kind, OneOf | YesNo):
            return []
        ids = [self.kind.nothing] if isinstance(self.kind, Maybe) else []
        ids += [YES, NO] if isinstance(kind, YesNo) else []
        choices = [Choice(id, capital(term(id))) for id in ids]
        choices += kind.choices if isinstance(kind, OneOf) else ()
        words = own_words(self.kind)
        return [choice._replace(id=words[choice.id]) for choice in choices]

    @property
    def saved(self) -> str:
        """As its field shows it."""
        return in_form(self.kind, self.value.value)

    @property
    def hint(self) -> Words:
        return described(self.kind)


def entry_of(house: House, key: str) -> HouseValue:
    value = house.values[key]
    return HouseValue(value, value.kind.under(house))


@cache
def stand_ins(under: str) -> frozenset[str]:
    """The keys of ours, in a game or a table. No rulebook has a view on a supplement's switch."""
    stock = stock_house()
    return frozenset(
        key
        for key, value in stock.values.items()
        if key.startswith(f"{under}.") and key not in stock.layout.switches
        if value.origin is Origin.HOUSE and not value.blank
    )


class CheckedSoFar(NamedTuple):
    total: int
    checked: int
    changed: int
    rolls: Fraction | None
    """Of those that rest on any stand-in, the share that is now covered."""

    @classmethod
    def of(cls, house: House, under: str) -> "CheckedSoFar":
        """Through the stand-ins of a game or a table."""
        origins = {key: house.values[key].origin for key in stand_ins(under)}
        settled = {key for key, origin in origins.items() if origin.is_players}
        checked = sum(origin is Origin.CHECKED for origin in origins.values())
        rolls = ranking_of(under.partition(".")[0]).covered_by(settled)
        return cls(len(origins), checked, len(settled) - checked, rolls)

    @property
    def done(self) -> int:
        return self.checked + self.changed


def tables_of(game: str) -> list[str]:
    """One that ships with no rows is not from a rulebook."""
    return [key for key, rows in stock_house().rows.items() if rows and key.startswith(f"{game}.")]


def tables_by_rolls(game: str) -> list[str]:
    """Those whose stand-ins decide most rolls are first, and those with none are last."""
    covered = ranking_of(game).covered_by
    weights = {key: (covered(stand_ins(key)) or 0, len(stand_ins(key))) for key in tables_of(game)}
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _entries(house: House, game: str) -> Iterator[HouseValue]:
    cells = tuple(f"{table}." for table in tables_of(game))
    for key in house.values:
        if key.startswith(f"{game}." if key in house.layout.settings else cells):
            yield entry_of(house, key)


def _is_setting(entry: HouseValue) -> bool:
    return entry.value.key in stock_house().layout.settings


def _comes_first(entry: HouseValue) -> bool:
    """A cell that few rolls rest on is left to its grid."""
    is_ours = entry.value.key in stand_ins(entry.value.rule.partition(".")[0])
    return entry.share >= LEAST_SHARE or (is_ours and _is_setting(entry))


LISTS: dict[str, Callable[[HouseValue], bool]] = {
    "stand-ins": _comes_first,
    "changed": lambda entry: entry.value.origin.is_players,
    "all": _is_setting,
}


def listed(house: House, game: str, show: str) -> list[HouseValue]:
    """Those that decide most rolls are first."""
    found = filter(LISTS[show], _entries(house, game))
    return sorted(found, key=lambda entry: 0 if show == "all" else -entry.share)


def matching(house: House, games: Iterable[str], words: str) -> list[HouseValue]:
    """Those that have all the words. Cells that are left at a default come last."""
    wanted = [searchable(verbatim(word)).removesuffix("s") for word in words[:200].split()]

    def has_them(entry: HouseValue) -> bool:
        value = entry.value
        about = searchable(value.label, value.key, rule_by_id(value.rule).title)
        return all(word in about for word in wanted)

    found = (entry for game in games for entry in _entries(house, game) if has_them(entry))
    return sorted(found, key=lambda entry: entry.value.blank)


class HouseRow(NamedTuple):
    """A row of a table."""

    key: str
    label: str
    added: bool
    entries: list[HouseValue]

    @classmethod
    def of(cls, house: House, key: str) -> "HouseRow":
        table, _, id = key.rpartition(".")
        entries = [entry_of(house, f"{key}.{name}") for name in house.layout.tables[table].columns]
        return cls(
            key, str(house.rows[table][id].label), id not in stock_house().rows[table], entries
        )

    def to_check(self, retyped: Collection[str] = ()) -> list[Value]:
        """What its tick is about. Official cells stay so, unless it has no others."""
        cells = [
            value
            for value, _ in self.entries
            if value.key in retyped or value.origin.is_players or not value.blank
        ]
        return [each for each in cells if each.key in retyped or not each.origin.official] or cells

    @property
    def is_checked(self) -> bool:
        return {value.origin for value in self.to_check()} == {Origin.CHECKED}

    @property
    def page(self) -> str:
        return next((value.page for value, _ in self.entries if value.page), "")


def rows_of(house: House, table: str) -> list[HouseRow]:
    return [HouseRow.of(house, f"{table}.{id}") for id in house.rows[table]]
