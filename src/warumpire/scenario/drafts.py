"""A scenario as the editor holds it: its file's entries, read, and ready to be written again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple, Self

import tomli_w

from warumpire.board.shapes import Point, Polygon
from warumpire.errors import UmpireError, about
from warumpire.lengths import CM, INCH, Length, LengthUnit, cm
from warumpire.messages import Words, _, capital
from warumpire.numerals import as_number
from warumpire.rulings import fact
from warumpire.rulings.facts import Fact, read_plain
from warumpire.scenario import (
    SCENARIO_FORMAT,
    ScenarioHeading,
    ScenarioSide,
    document_in,
    entries_in,
    read_unfinished,
)
from warumpire.scenario.objectives import ID, AreaEntry, Objective, TokenEntry
from warumpire.scenario.pieces import PieceEntry, built
from warumpire.scenario.shapes import ENTRIES, LENGTHS, PAIR, PLACED
from warumpire.scenario.wording import usual_text
from warumpire.words import fold, quote, spaced

Entry = dict[str, Any]
"""The keys that are given. Lengths are centimetres, whatever the file's unit."""

UNITS = {unit.symbol: unit for unit in (CM, INCH)}
PIECE, AREA, TOKEN, SIDE, CHARACTER, OBJECTIVE = ENTRIES
_FIRST_KEYS = ("game", "kind", "id", "name")


@dataclass(frozen=True, kw_only=True)
class CharacterEntry:
    """Its other keys are those of a unit, which only its game can read."""

    id: str = fact(ID, "What objectives call it")
    side: str = fact(ID, "Whose it is")
    at: Point | None = fact(PAIR, "Where it starts, unless it deploys with the rest", None)


RECORDS: dict[str, type[Any]] = {
    PIECE: PieceEntry,
    AREA: AreaEntry,
    TOKEN: TokenEntry,
    SIDE: ScenarioSide,
    CHARACTER: CharacterEntry,
    OBJECTIVE: Objective,
}


class Pick(NamedTuple):
    """One entry. It is counted from 1, as in a file's faults."""

    sort: str
    number: int

    def __str__(self) -> str:
        return f"{self.sort} {self.number}"


def facts_in(record: type[Any]) -> dict[str, Fact]:
    return {each.name: each.metadata[Fact] for each in fields(record)}


def given(record: Any) -> Entry:
    """The facts that are not as they would be if left out."""
    facts = facts_in(type(record))
    return {key: value for key, value in vars(record).items() if value != facts[key].default}


@dataclass
class ScenarioDraft:
    heading: Entry
    unit: LengthUnit
    minimum: dict[str, int]
    entries: dict[str, list[Entry]]

    @classmethod
    def read(cls, text: str) -> Self:
        minimum = dict(read_unfinished(text).minimum)
        document, unit = document_in(text)
        document.pop("minimum", None)
        entries = {
            sort: [_entry(sort, raw) for raw in entries_in(sort, document.pop(sort, []))]
            for sort in ENTRIES
        }
        return cls(given(read_plain(ScenarioHeading, document)), UNITS[unit], minimum, entries)

    @property
    def table(self) -> Point:
        table: Point = self.heading["table"]
        return table

    def __getitem__(self, pick: Pick) -> Entry:
        return self.entries[pick.sort][pick.number - 1]

    def picks(self, *sorts: str) -> list[Pick]:
        return [Pick(s, n + 1) for s in sorts or ENTRIES for n in range(len(self.entries[s]))]

    def find(self, typed: str) -> Pick | None:
        return next((pick for pick in self.picks() if str(pick) == typed), None)

    def append(self, sort: str, entry: Entry) -> Pick:
        self.entries[sort].append(entry)
        return Pick(sort, len(self.entries[sort]))

    def id_of(self, pick: Pick) -> str:
        """A piece that has none goes by its kind and its place in the file."""
        return str(self[pick].get("id") or f"{self[pick]['kind']}-{pick.number}")

    def fresh_id(self, stem: str) -> str:
        """It ends in a letter, and so is never one that a piece would go by."""
        taken = {self.id_of(pick) for pick in self.picks()}
        ids = (stem + f"-{chr(97 + n % 26) * (n // 26 + 1)}" * bool(n) for n in count())
        return next(id for id in ids if id not in taken)

    def name_of(self, pick: Pick) -> Words:
        entry = self[pick]
        if pick.sort != OBJECTIVE:
            return capital(_name_in(entry))
        usual = self.usual_text(entry)
        return capital(usual if str(usual) == entry["text"] else entry["text"])

    def usual_text(self, objective: Entry) -> Words:
        picks = self.picks(PIECE, AREA, TOKEN, CHARACTER)
        names = {self.id_of(pick): _name_in(self[pick]) for pick in picks}
        return usual_text(Objective(**{"text": "", **objective}), names)

    def outline_of(self, pick: Pick) -> Polygon:
        """Whatever has no shape has the points where it stands, if any."""
        entry = self[pick]
        if pick.sort == PIECE:
            return built(PieceEntry(**entry), pick.number).outline
        if pick.sort == AREA:
            return AreaEntry(**entry).outline(corners=48)
        return (entry["at"],) if "at" in entry else tuple(entry.get("jump_offs", ()))

    def text(self) -> str:
        """TOML, laid out as the scenarios that ship are: a line for each thing on the map."""
        heading = self._measured(_in_order(self.heading, ScenarioHeading))
        heading |= {"unit": self.unit.symbol} if self.unit != CM else {}
        heading |= {"minimum": self.minimum} if self.minimum else {}
        blocks = ["\n".join((f"format = {SCENARIO_FORMAT}", *_pairs(heading)))]
        for sort, entries in self.entries.items():
            write = self._measured if sort in PLACED else dict
            rows = [_pairs(write(_in_order(entry, RECORDS[sort]))) for entry in entries]
            if sort not in {PIECE, AREA, TOKEN}:
                blocks += ["\n".join((f"[[{sort}]]", *row)) for row in rows]
            elif rows:
                lines = "".join(f"  {{ {', '.join(row)} }},\n" for row in rows)
                blocks.append(f"{sort} = [\n{lines}]")
        return "\n\n".join(blocks) + "\n"

    def _measured(self, entry: Entry) -> Entry:
        return {k: self._in_unit(each) if fold(k) in LENGTHS else each for k, each in entry.items()}

    def _in_unit(self, value: object) -> object:
        """A length that is no tidy number of the file's unit keeps its own, to stay exact."""
        if isinstance(value, tuple):
            return [self._in_unit(each) for each in value]
        if not isinstance(value, int | float):
            return value
        tidy = round(Fraction(cm(value).nanometres, self.unit.nanometres), 3)
        return tidy if Length.of(tidy, self.unit) == cm(value) else cm(value).typed()


def _name_in(entry: Entry) -> str:
    return str(entry.get("name") or spaced(entry.get("kind") or entry["id"]))


def _entry(sort: str, raw: Entry) -> Entry:
    own = facts_in(RECORDS[sort]) if sort == CHARACTER else raw
    entry = given(read_plain(RECORDS[sort], {key: raw[key] for key in raw if key in own}))
    others = {key: value for key, value in raw.items() if key not in own}
    for key, value in others.items():
        with about(f"{sort} {quote(entry['id'])}: {quote(key)}"):
            items = value if isinstance(value, list) else [value]
            if fold(key) in LENGTHS or any(isinstance(item, list | dict) for item in items):
                raise UmpireError(_("this is not something that a unit has."))
    return entry | others


def _in_order(entry: Entry, record: type[Any]) -> Entry:
    return {key: entry[key] for key in (*_FIRST_KEYS, *facts_in(record)) if key in entry} | entry


def _pairs(entry: Entry) -> Iterator[str]:
    for key, value in entry.items():
        name = tomli_w.dumps({key.replace("_", "-"): 0}).removesuffix(" = 0\n")
        yield f"{name} = {_toml(value)}"


def _toml(value: object) -> str:
    """On one line. tomli-w gives a line to each item of a list, and so to each coordinate."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    plain = as_number(value) if isinstance(value, Fraction) else value
    return tomli_w.dumps({"": plain}).removeprefix('"" = ').rstrip("\n")
