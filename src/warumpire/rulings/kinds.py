"""The kinds of value that players type: in a flag, a form, a force file or a house-rules file."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar
from unicodedata import category

from warumpire.dice import FACES, SIDES, DiceSum
from warumpire.lengths import Length, LengthUnit, read_length
from warumpire.messages import Words, _, joined, number, term, verbatim
from warumpire.numerals import as_number, read_number
from warumpire.words import fold, misread, quote, without_overrides

T = TypeVar("T")

MOST_ITEMS = 50
_IN_QUOTES = r'"(?:[^"\\]|\\["\\])*+"'
_QUOTED_ITEMS = re.compile(rf"\[{_IN_QUOTES}(?:, ?{_IN_QUOTES})*+\]")


class Choice(NamedTuple):
    """A word that may be picked: its id, how it is shown, and other names that it answers to."""

    id: str
    label: Words
    also: tuple[str, ...] = ()


class Tables(Protocol):
    """The rules in force, as far as a kind needs them: house rules may add to its choices."""

    def choices(self, table: str) -> Sequence[Choice]: ...

    def counting_as(self, table: str) -> Mapping[str, Any]:
        """The tables whose rows count as rows of this one too, by their keys."""

    def peek(self, key: str) -> Any: ...


class Kind(ABC, Generic[T]):
    control: ClassVar[str] = "text"
    """What a form offers for it."""

    @abstractmethod
    def read(self, raw: object) -> T:
        """The value that `raw` stands for. Text is always accepted, as flags and cells are text."""

    @abstractmethod
    def describe(self) -> Words:
        """What may be typed, in a few words."""

    def write(self, value: T) -> Any:
        """The value as JSON or TOML holds it, in a form that `read` gives back."""
        return value

    def typed(self, value: T) -> str:
        """The value as it is typed in a flag or a URL."""
        return str(self.write(value))

    def show(self, value: T) -> Words:
        return str(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def under(self, tables: Tables) -> "Kind[T]":
        """This kind with the choices that the rules in force give it."""
        return self

    @property
    def bare(self) -> "Kind[Any]":
        """The kind of a value that is there, where this one also allows none."""
        return self.kind if isinstance(self, Maybe) else self


@dataclass(frozen=True)
class Number(Kind[Fraction]):
    least: int
    most: int
    control: ClassVar[str] = "number"
    unit: ClassVar[str] = ""
    """A pattern for what may follow the number."""

    def read(self, raw: object) -> Fraction:
        bare = re.sub(f"(?i)({self.unit})$", "", raw.strip()) if isinstance(raw, str) else raw
        amount = read_number(bare, thousands_up_to=self.most)
        if amount is None:
            raise misread(raw, _("{typed} is not a number."))
        if amount > self.most:
            raise misread(raw, _("{typed} is over the limit of {most}.", most=self.most))
        if amount < self.least:
            raise misread(raw, _("{typed} is too low. The least is {least}.", least=self.least))
        return amount

    def describe(self) -> Words:
        return _("a number, {least} to {most}", least=self.least, most=self.most)

    def write(self, value: Fraction) -> int | float:
        return as_number(value)

    def show(self, value: Fraction) -> Words:
        return number(as_number(value))

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


class Points(Number):
    unit = "pts?[.]?|points?|puntos?"


class Degrees(Number):
    control = "degrees"
    unit = "°|º|deg|degrees?|grados?"

    def describe(self) -> Words:
        return _("degrees, {least} to {most}", least=self.least, most=self.most)

    def show(self, value: Fraction) -> Words:
        return _("{n}°", n=as_number(value))


@dataclass(frozen=True)
class Whole(Kind[int]):
    least: int
    most: int
    control: ClassVar[str] = "number"

    def read(self, raw: object) -> int:
        amount = Number(self.least, self.most).read(raw)
        if amount.denominator != 1:
            raise misread(raw, _("{typed} is not a whole number."))
        return amount.numerator

    def describe(self) -> Words:
        return _("{least} to {most}", least=self.least, most=self.most)

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True)
class Target(Whole):
    """The score that a roll needs, which players write as 4 or 4+."""

    least: int = 1
    most: int = 7

    def read(self, raw: object) -> int:
        return super().read(raw.strip().removesuffix("+") if isinstance(raw, str) else raw)

    def show(self, value: int) -> Words:
        return f"{value}+"


class YesNo(Kind[bool]):
    control = "switch"

    # Spreadsheets write TRUE and FALSE in their user's language.
    _YES = frozenset("yes y true t on 1 x ja wahr si sí verdadero oui vrai vero".split())  # noqa: SIM905
    _NO = frozenset("no n false f off 0 nein falsch falso non faux".split())  # noqa: SIM905

    def read(self, raw: object) -> bool:
        word = raw.strip().casefold() if isinstance(raw, str) else quote(raw).lower()
        if word in self._YES | self._NO:
            return word in self._YES
        raise misread(raw, _("{typed} is neither yes nor no."))

    def describe(self) -> Words:
        return _("yes or no")

    def typed(self, value: bool) -> str:
        return "yes" if value else "no"

    def show(self, value: bool) -> Words:
        return _("yes") if value else _("no")

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


YES_NO = YesNo()


@dataclass(frozen=True)
class Distance(Kind[Length]):
    unit: LengthUnit
    """The unit of a bare number."""
    above_zero: bool = False
    control: ClassVar[str] = "length"

    def read(self, raw: object) -> Length:
        length = read_length(raw, self.unit)
        if self.above_zero and not length.nanometres:
            raise misread(raw, _("{typed} must be more than zero."))
        return length

    def describe(self) -> Words:
        return _("a length ({unit} if bare)", unit=self.unit.symbol)

    def write(self, value: Length) -> str:
        return value.typed()

    def show(self, value: Length) -> Words:
        return value.words

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "number"]}


@dataclass(frozen=True)
class Text(Kind[str]):
    longest: int = 120

    def read(self, raw: object) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int | float):
            raise misread(raw, _("{typed} is not text."))
        text = " ".join(without_overrides(raw).split()) if isinstance(raw, str) else quote(raw)
        if len(text) > self.longest:
            raise misread(
                raw, _("{typed} is over the limit of {most} characters.", most=self.longest)
            )
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
            raise misread(raw, _("{typed} has a control character in it."))
        return text

    def describe(self) -> Words:
        return _("text")


class Anything(Kind[object]):
    """A value that is read later, once it is known what it is for."""

    def read(self, raw: object) -> object:
        return raw

    def describe(self) -> Words:
        return _("a value")


ANYTHING = Anything()


class DiceKind(Kind[DiceSum]):
    MOST_DICE, MOST_SIDES = 10, 100

    def read(self, raw: object) -> DiceSum:
        # W is the German D, for Würfel.
        match = re.fullmatch(r"(?ai)(\d{0,4}) ?[dw](\d{1,4})", Text().read(raw))
        if not match:
            raise misread(raw, _("{typed} is not a roll. Write it like 2d6 or d10."))
        dice = DiceSum(int(match[1] or 1), int(match[2]))
        if not (1 <= dice.number <= self.MOST_DICE and 2 <= dice.sides <= self.MOST_SIDES):
            raise misread(
                raw,
                _(
                    "{typed} is outside the limits of 1 to {dice} dice with 2 to {sides} sides.",
                    dice=self.MOST_DICE,
                    sides=self.MOST_SIDES,
                ),
            )
        return dice

    def describe(self) -> Words:
        return _("dice, such as 2d6 or d10")

    def write(self, value: DiceSum) -> str:
        return str(value).lower()


ROLL = DiceKind()


@dataclass(frozen=True)
class Maybe(Kind[T | None]):
    """A value, or a word that says there is none."""

    kind: Kind[T]
    nothing: str = "none"

    def read(self, raw: object) -> T | None:
        if raw is False or (
            isinstance(raw, str) and _says_nothing(raw, "no", "false", fold(self.nothing))
        ):
            return None
        return self.kind.read(raw)

    def describe(self) -> Words:
        return _("{form}; or {nothing}", form=self.kind.describe(), nothing=verbatim(self.nothing))

    def write(self, value: T | None) -> Any:
        return self.nothing if value is None else self.kind.write(value)

    def typed(self, value: T | None) -> str:
        return self.nothing if value is None else self.kind.typed(value)

    def show(self, value: T | None) -> Words:
        return term(self.nothing) if value is None else self.kind.show(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.kind.schema(), {"const": self.nothing}]}

    def under(self, tables: Tables) -> "Maybe[T]":
        return replace(self, kind=self.kind.under(tables))


@dataclass(frozen=True)
class ListOf(Kind[tuple[T, ...]]):
    kind: Kind[T]
    least: int = 0
    most: int = MOST_ITEMS

    def read(self, raw: object) -> tuple[T, ...]:
        items = split_list(raw)
        if not self.least <= len(items) <= self.most:
            raise misread(
                raw, _("{typed} has {n} items, and needs {size}.", n=len(items), size=self._size())
            )
        return tuple(self.kind.read(item) for item in items)

    def _size(self) -> Words:
        return (
            str(self.most) if self.least == self.most else Whole(self.least, self.most).describe()
        )

    def describe(self) -> Words:
        if self.least:
            return _("a list of {size}, each {form}", size=self._size(), form=self.kind.describe())
        return _("a list, each {form}", form=self.kind.describe())

    def write(self, value: tuple[T, ...]) -> list[Any]:
        return [self.kind.write(item) for item in value]

    def typed(self, value: tuple[T, ...]) -> str:
        text = str(_joined([self.kind.typed(item) for item in value]))
        # With no semicolon, a lone item would be read back as several.
        return f"{text};" if len(value) == 1 and "," in text else text

    def show(self, value: tuple[T, ...]) -> Words:
        return _joined([self.kind.show(item) for item in value]) or _("none")

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.kind.schema(), "maxItems": self.most}

    def under(self, tables: Tables) -> "ListOf[T]":
        return replace(self, kind=self.kind.under(tables))


@dataclass(frozen=True)
class Faces(ListOf[T]):
    """What each face of a D6 gives, from 1 upwards."""

    least: int = SIDES
    most: int = SIDES

    def show(self, value: tuple[T, ...]) -> Words:
        runs = []
        for result, run in groupby(FACES, lambda face: value[face - 1]):
            first, *later = run
            faces = f"{first}–{later[-1]}" if later else str(first)
            runs.append(joined([faces, self.kind.show(result)], ": "))
        return joined(runs, "; ")


def split_list(raw: object) -> Sequence[object]:
    """The items of a list, or of one written in a single cell. Semicolons bind loosest."""
    if isinstance(raw, list | tuple):
        return raw
    if not isinstance(raw, str):
        return [raw]
    if _QUOTED_ITEMS.fullmatch(raw):
        return list(json.loads(raw, strict=False))
    parts = raw.split(";") if ";" in raw else re.split(r"[,|&+/\n、，]| and ", raw.strip("[]"))
    return [part.strip() for part in parts if not _says_nothing(part)]


def _says_nothing(text: str, *also: str) -> bool:
    """A dash does, but a picture such as an emoji says something."""
    return fold(text) in {"", "none", *also} and all(category(each) != "So" for each in text)


def _joined(items: Sequence[Words]) -> Words:
    return joined(items, "; " if any("," in str(item) for item in items) else ", ")
