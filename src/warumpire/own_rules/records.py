"""The kinds of value that only own rules have: lists of small records, and a table's scores."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from warumpire.errors import Faults, UmpireError
from warumpire.messages import Message, Words, _, joined, verbatim
from warumpire.own_rules.model import Scores
from warumpire.rulings import Kind, Text
from warumpire.rulings.facts import is_blank
from warumpire.rulings.settings import REQUIRED
from warumpire.words import known_word, misread

T = TypeVar("T")


class RecordPart(NamedTuple):
    """One key of a record. Its `default` is written as it would be in a file."""

    key: str
    kind: Kind[Any]
    label: Words
    default: Any = REQUIRED
    help: Words = ""

    @property
    def attribute(self) -> str:
        return self.key.replace("-", "_")

    def read(self, raw: object) -> Any:
        if is_blank(raw) and self.default is REQUIRED:
            raise UmpireError(_("missing. It takes {form}.", form=self.kind.describe()))
        return self.kind.read(self.default if is_blank(raw) else raw)


def without_defaults(parts: Iterable[RecordPart], values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by their attributes, as a file has them by their keys."""
    return {
        part.key: part.kind.write(values[part.attribute])
        for part in parts
        if part.attribute in values
        and (part.default is REQUIRED or values[part.attribute] != part.read(None))
    }


@dataclass(frozen=True, eq=False)
class Records(Kind[tuple[T, ...]]):
    called: Message
    """What one is, and many."""
    parts: Sequence[RecordPart]
    make: Callable[..., T]
    """It is given each part by its attribute, and refuses those that do not go together."""
    most: int
    least: int = 0
    unmake: Callable[[Any], Mapping[str, Any]] = lambda record: record._asdict()

    @property
    def noun(self) -> str:
        """In English."""
        return self.called.id

    def read(self, raw: object) -> tuple[T, ...]:
        items = _from_json(raw) if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple):
            raise misread(raw, _("{typed} is not {form}.", form=self.describe()))
        if len(items) > self.most:
            raise UmpireError(_("{n} is over the limit of {most}.", n=len(items), most=self.most))
        if len(items) < self.least:
            raise UmpireError(_("add at least one {noun}.", noun=self.called))
        faults, records = Faults(), []
        for n, item in enumerate(items, 1):
            with faults.noting(joined([self.called, str(n)])):
                records.append(self.read_one(item))
        faults.raise_any()
        return tuple(records)

    def read_one(self, item: object) -> T:
        if not isinstance(item, Mapping):
            raise misread(item, _("{typed} is not a table of keys and values."))
        keys = [part.key for part in self.parts]
        given = {known_word(key, keys, _("known here")): raw for key, raw in item.items()}
        if len(given) < len(item):
            raise UmpireError(_("a key is given twice."))
        faults, values = Faults(), {}
        for part in self.parts:
            with faults.noting(part.key):
                values[part.attribute] = part.read(given.get(part.key))
        faults.raise_any()
        return self.make(**values)

    def describe(self) -> Words:
        return _("a list of tables with {keys}", keys=[verbatim(part.key) for part in self.parts])

    def write(self, value: tuple[T, ...]) -> list[dict[str, Any]]:
        return [without_defaults(self.parts, self.unmake(record)) for record in value]

    def typed(self, value: tuple[T, ...]) -> str:
        return json.dumps(self.write(value), ensure_ascii=False)

    def show(self, value: tuple[T, ...]) -> Words:
        return _("{n} {things}", n=len(value), things=self.called.given(n=len(value)))

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "object"}, "maxItems": self.most}


def _from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


class ScoresKind(Kind[Scores]):
    _FORM = re.compile(r"(?ai)(\d{1,4}) ?(?:(\+|or more)|(-|or less)|(?:-|–|to) ?(\d{1,4}))?")

    def read(self, raw: object) -> Scores:
        if not (match := self._FORM.fullmatch(Text().read(raw))):
            raise misread(raw, _("{typed} is not {form}.", form=self.describe()))
        first, last = int(match[1]), int(match[4] or match[1])
        if last < first:
            raise misread(raw, _("{typed} must run from the lower score to the higher."))
        return Scores(None if match[3] else first, None if match[2] else last)

    def describe(self) -> Words:
        return _("a score such as 6, 4+, 2-3 or 2 or less")

    def write(self, value: Scores) -> str:
        least, most = value
        if least is None or most is None:
            return f"{most} or less" if least is None else f"{least}+"
        return str(least) if least == most else f"{least}-{most}"

    def show(self, value: Scores) -> Words:
        if value.least is None:
            return _("{n} or less", n=value.most)
        return self.write(value).replace("-", "–")


SCORES = ScoresKind()
