"""Lengths on the table.

A length is a whole number of nanometres. That is the one tolerance: 20.32 cm is exactly 8", float
noise is rounded away, and lengths compare, add and hash as plain integers do.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from warumpire.languages import say
from warumpire.messages import Message, Words, _, number
from warumpire.numerals import LONGEST_NUMERAL, as_number, plain, read_number
from warumpire.words import advice, misread


class LengthUnit(NamedTuple):
    symbol: str
    mark: str
    nanometres: int


MM = LengthUnit("mm", " mm", 1_000_000)
CM = LengthUnit("cm", " cm", 10_000_000)
METRE = LengthUnit("m", " m", 1_000_000_000)
INCH = LengthUnit("in", '"', 25_400_000)
FOOT = LengthUnit("ft", " ft", 304_800_000)

_SPELLINGS = {
    MM: "mm millimetre millimetres millimeter millimeters milímetro milímetros",
    CM: "cm cms centimetre centimetres centimeter centimeters centímetro centímetros",
    METRE: "m metre metres meter meters metro metros",
    INCH: "in ins inch inches pulg pulgada pulgadas \" ” “ '' ’’ ′′",
    FOOT: "ft foot feet pie pies ' ’ ′",
}
_UNITS = {spelling: unit for unit, all_ in _SPELLINGS.items() for spelling in all_.split()}
_NUMBER_AND_UNIT = re.compile(r"(.*\d[.,]?) ?(\D*?)\.?")
_FINEST_DECIMALS = 9


@dataclass(frozen=True, order=True, slots=True)
class Length:
    """A distance, and the unit that it was given in, which plays no part in comparisons."""

    nanometres: int
    unit: LengthUnit = field(compare=False)
    called: Words = field(default="", compare=False)
    """Words to show in place of the figure, where players gave a band and no measurement."""

    @classmethod
    def of(cls, amount: float | Fraction, unit: LengthUnit) -> "Length":
        return cls(round(amount * unit.nanometres), unit)

    def __add__(self, other: "Length") -> "Length":
        return Length(self.nanometres + other.nanometres, self.unit)

    def __sub__(self, other: "Length") -> "Length":
        return Length(self.nanometres - other.nanometres, self.unit)

    def __abs__(self) -> "Length":
        return Length(abs(self.nanometres), self.unit)

    def __mul__(self, factor: int | Fraction) -> "Length":
        return Length(round(self.nanometres * factor), self.unit)

    def __truediv__(self, other: "Length") -> Fraction:
        return Fraction(self.nanometres, other.nanometres)

    def number(self, unit: LengthUnit) -> int | float:
        return as_number(Fraction(self.nanometres, unit.nanometres))

    @property
    def cm(self) -> float:
        """For geometry."""
        return self.nanometres / CM.nanometres

    @property
    def words(self) -> Words:
        return self.called or self._figure(self.unit, self)

    def __str__(self) -> str:
        return str(self.words)

    def typed(self) -> str:
        """The length in a form that reads back exactly: '7.5in'."""
        return self._digits(self.unit, self) + self.unit.symbol

    def beside(self, limit: "Length", *more: "Length") -> Words:
        """The length as given and, if that differs, in the unit of the limits it is held against.

        It has as many decimals as it takes not to contradict the verdict: 20.33 cm is 8.004".
        """
        if self.called or self.unit == limit.unit:
            return self.words
        converted = self._figure(limit.unit, limit, *more)
        return _("{length} ({converted})", length=self, converted=converted)

    def _figure(self, unit: LengthUnit, *limits: "Length") -> Words:
        return Message("{n}" + unit.mark, {"n": float(self._digits(unit, *limits))})

    def _digits(self, unit: LengthUnit, *limits: "Length") -> str:
        """The shortest rounding that lies on the same side of each limit as the length does."""
        for decimals in range(2, _FINEST_DECIMALS + 1):
            digits = f"{self.nanometres / unit.nanometres:.{decimals}f}"
            shown = Length.of(float(digits), unit)
            if all((shown < at, shown > at) == (self < at, self > at) for at in limits):
                break
        return digits.rstrip("0").rstrip(".")


def cm(amount: float) -> Length:
    return Length.of(amount, CM)


ZERO = cm(0)
LONGEST = Length.of(10, METRE)


_WRITTEN = re.compile(r'(?<![\w.,/])(\d{1,4}(?:[.,]\d{1,9})?)("| cm\b)')


def shown_in(unit: LengthUnit, text: str) -> str:
    """Text with its inches or centimetres turned into `unit`. Unequal lengths stay unequal."""

    def read(written: re.Match[str]) -> Length:
        return Length.of(Fraction(written[1].replace(",", ".")), _UNITS[written[2].strip()])

    lengths = [read(written) for written in _WRITTEN.finditer(text)]

    def converted(written: re.Match[str]) -> str:
        length = read(written)
        if length.unit == unit:
            return written[0]
        others = [other for other in lengths if other != length]
        if any(abs(other - length) < Length.of(0.1, unit) for other in others):
            rough = say(number(length.number(unit), ".1f")) + unit.mark
            return say(_("{length} (about {converted})", length=written[0], converted=rough))
        return say(number(float(f"{length.number(unit):.1f}"))) + unit.mark

    return _WRITTEN.sub(converted, text) if lengths else text


def read_length(raw: object, bare_unit: LengthUnit) -> Length:
    """A length as typed: 7in, 7", 7½in, 7 1/2 in, 15,5 cm, or a bare number of `bare_unit`."""
    numeral, unit = _split(raw, bare_unit)
    amount = read_number(numeral, thousands_up_to=LONGEST.number(unit))
    if amount is None:
        raise misread(raw, _('{typed} is not a length. Write it like 7in, 7½" or 15.5cm.'))
    if amount < 0:
        raise misread(raw, _("{typed} is negative, and a length cannot be."))
    length = Length.of(amount, unit)
    if length > LONGEST:
        raise misread(raw, _("{typed} is over the limit of {most}.", most=LONGEST))
    return length


def _split(raw: object, bare_unit: LengthUnit) -> tuple[object, LengthUnit]:
    if not isinstance(raw, str) or len(raw) > LONGEST_NUMERAL:
        return raw, bare_unit
    match = _NUMBER_AND_UNIT.fullmatch(plain(raw).lower())
    if not match or not match[2]:
        return raw, bare_unit
    if match[2] not in _UNITS:
        units = advice(match[2], ["in", "inches", "cm", "mm"])
        raise misread(
            raw, _("{typed} is not a length in a unit that we know. {advice}", advice=units)
        )
    return match[1], _UNITS[match[2]]


def measured(centimetres: float, unit: LengthUnit, *limits: Length) -> Length:
    """A length from geometry, shown to a tenth unless that would put it across a limit."""
    exact = round(round(centimetres, 4) * CM.nanometres)
    tenths, words = _in_tenths(round(exact / unit.nanometres, 1), unit)
    for limit in limits:
        at = limit.nanometres
        if (tenths <= at, tenths < at) != (exact <= at, exact < at):
            return Length(exact, unit, Length(exact, unit)._figure(unit, *limits))
    return Length(exact, unit, words)


@lru_cache(2048)
def _in_tenths(amount: float, unit: LengthUnit) -> tuple[int, Words]:
    length = Length.of(amount, unit)
    return length.nanometres, length.words


def against(centimetres: float, limit: Length) -> dict[str, Length]:
    """`far` and `limit`, for a message that compares them."""
    return {"far": measured(centimetres, limit.unit, limit), "limit": limit}
