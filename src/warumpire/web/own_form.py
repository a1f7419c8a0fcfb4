"""An own rule as a form: from its fields to a row of a house-rules file, and each fault back.

A field is named by its path, such as `rolls.0.results.1.on`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from warumpire.app.house.spelling import with_decimal_mark
from warumpire.errors import UmpireError
from warumpire.languages import say
from warumpire.messages import _, capital
from warumpire.own_rules.book import OwnBook
from warumpire.own_rules.model import HITS
from warumpire.own_rules.records import SCORES, RecordPart, Records
from warumpire.rulings import YES_NO, Distance, ListOf, Maybe, Number, OneOf, Text, Whole
from warumpire.rulings.kinds import Choice
from warumpire.rulings.settings import REQUIRED

Typed = dict[str, Any]

NAME = RecordPart("name", Text(60), _("Name"))
_ROW_DEPTH = 4
"""A modifier, a band or a result has one place for all of its faults."""
_OR_LESS = _("{n} or less", n="")


def _new(noun: str, book: OwnBook) -> Typed:
    """Each begins as something that can be played."""
    result = {"on": "4+", HITS: 1}
    new: dict[str, Typed] = {
        "roll": {"dice": "d6", "results": [result]},
        "result": {"on": ""},
        "modifier": {"condition": next(iter(book.words.conditions)), "add": 1},
        "band": {"beyond": 12, "add": -1},
    }
    return new[noun]


@dataclass(frozen=True)
class OwnControl:
    part: RecordPart
    name: str
    raw: Any
    """None, if it was not given."""

    @property
    def text(self) -> str:
        is_unset = isinstance(self.part.kind, Maybe) or self.part.default is REQUIRED
        usual = "" if is_unset else self.part.default
        text = str(usual if self.raw is None else self.raw)
        if self.part.kind is SCORES:
            return text.replace(str(_OR_LESS), say(_OR_LESS))
        is_figure = isinstance(self.part.kind.bare, Number | Distance)
        return with_decimal_mark(text) if is_figure else text

    @property
    def is_on(self) -> bool:
        return bool(self.raw)

    @property
    def is_switch(self) -> bool:
        return self.part.kind is YES_NO

    @property
    def choices(self) -> Sequence[Choice]:
        kind = self.part.kind.bare
        kind = kind.kind if isinstance(kind, ListOf) else kind
        return kind.choices if isinstance(kind, OneOf) else ()

    @property
    def rows(self) -> list["OwnGroup"]:
        kind = self.part.kind
        assert isinstance(kind, Records)
        return [
            OwnGroup(kind.parts, f"{self.name}.{n}", row) for n, row in enumerate(self.raw or ())
        ]


@dataclass(frozen=True)
class OwnGroup:
    """The controls of one record."""

    parts: Iterable[RecordPart]
    path: str
    typed: Typed

    def __iter__(self) -> Iterator[OwnControl]:
        for part in self.parts:
            yield OwnControl(part, f"{self.path}.{part.key}".lstrip("."), self.typed.get(part.key))

    def __getitem__(self, key: str) -> OwnControl:
        return {each.part.key: each for each in self}[key]

    def everywhere(self) -> Iterator["OwnGroup"]:
        yield self
        for each in self:
            for row in each.rows if isinstance(each.part.kind, Records) else ():
                yield from row.everywhere()


class OwnForm:
    def __init__(self, book: OwnBook, typed: Typed) -> None:
        self.book, self.top = book, OwnGroup([NAME, *book.columns.values()], "", typed)
        self.faults: dict[str, list[str]] = defaultdict(list)
        """By the path of the control or the row that each is about."""

    @classmethod
    def blank(cls, book: OwnBook) -> Self:
        return cls(book, {"when": next(iter(book.words.triggers)), "rolls": [_new("roll", book)]})

    @classmethod
    def sent(cls, book: OwnBook, fields: Mapping[str, Sequence[str]]) -> Self:
        return cls(book, _typed([NAME, *book.columns.values()], fields, ""))

    @property
    def name(self) -> str:
        return self.top["name"].text.strip()

    @property
    def has_hits(self) -> bool:
        return any(HITS in group.typed for group in self.top.everywhere())

    def document(self) -> Typed:
        return {key: raw for key, raw in self.top.typed.items() if raw not in ("", [])}

    def add(self, path: str) -> None:
        """A row to the list with this path, or an effect to its result."""
        for group in list(self.top.everywhere()):
            for each in (each for each in group if each.name == path):
                kind, rows = each.part.kind, each.raw or []
                if not isinstance(kind, Records):
                    is_counted = each.is_switch or isinstance(kind, Whole)
                    group.typed.setdefault(each.part.key, 1 if is_counted else "")
                elif len(rows) < kind.most:
                    group.typed[each.part.key] = [*rows, _new(kind.noun, self.book)]

    def drop(self, path: str) -> None:
        """A row, an effect or a condition."""
        above, _dot, last = path.rpartition(".")
        for group in list(self.top.everywhere()):
            if group.path == above:
                group.typed.pop(last, None)
            for each in (each for each in group if each.name == above):
                if isinstance(each.part.kind, Records):
                    group.typed[each.part.key] = [e.typed for e in each.rows if e.path != path]
                elif isinstance(each.raw, list):
                    group.typed[each.part.key] = [id for id in each.raw if id != last]

    def blame(self, error: UmpireError, id: str) -> None:
        """A refusal's lines read like `dmz.own.x.rolls: roll 1: dice: ...`, in English."""
        for line in error.lines:
            words, said = (
                text.removeprefix(f"{id}.").split(": ") for text in (str(line), say(line))
            )
            path, label, kind = list[str](), "", None
            parts = {part.key: part for part in self.top.parts}
            while words[1:]:
                noun, _space, number = words[0].partition(" ")
                if isinstance(kind, Records) and noun == kind.noun and number.isdecimal():
                    path.append(str(int(number) - 1))
                    parts, kind = {part.key: part for part in kind.parts}, None
                elif part := parts.get(words[0]):
                    label = f"{say(part.label)}: " * (len(path) >= _ROW_DEPTH)
                    path.append(part.key)
                    parts, kind = {}, part.kind
                else:
                    break
                del words[0], said[0]
            self.faults[".".join(path[:_ROW_DEPTH])].append(say(capital(label + ": ".join(said))))


def _typed(parts: Iterable[RecordPart], fields: Mapping[str, Sequence[str]], above: str) -> Typed:
    typed: Typed = {}
    for part in parts:
        name, kind = above + part.key, part.kind.bare
        if isinstance(kind, Records):
            rows = (f"{name}.{n}" for n in range(kind.most))
            typed[part.key] = [
                _typed(kind.parts, fields, f"{row}.") for row in rows if row in fields
            ]
        elif name in fields and kind is SCORES:
            typed[part.key] = fields[name][-1].strip().replace(say(_OR_LESS), str(_OR_LESS))
        elif name in fields:
            typed[part.key] = (
                [*filter(None, fields[name])]
                if isinstance(kind, ListOf)
                else fields[name][-1].strip()
            )
    return typed
