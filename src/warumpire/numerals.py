"""Reading numbers as players type them (15,5 and 7½), and writing them back."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from warumpire.messages import Message, _, number
from warumpire.words import misread

LONGEST_NUMERAL = 40

_NUMERAL = re.compile(
    r"""(?P<sign>[-+]?)\ ?(?:
        (?:(?P<whole>\d+)[\ -]+)? (?P<over>\d+) / (?P<under>\d*[1-9]\d*)
      | (?P<decimal>\d+(?:[.,]\d*)? | [.,]\d+) (?:[eE](?P<exponent>[-+]?\d\d?))?
    )""",
    re.VERBOSE | re.ASCII,
)
_LIKE_A_MIXED_NUMBER = re.compile(r"([1-9]\d*)(1/2|[13]/4)")
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


def plain(text: str) -> str:
    """Text with full-width digits, ½, odd spaces and odd minus signs in their ASCII forms."""
    # Parted from the digit before it, or 7½ would become 71/2.
    parted = "".join(f" {c}" if unicodedata.category(c) == "No" else c for c in text)
    ascii_forms = unicodedata.normalize("NFKC", parted).translate(str.maketrans("⁄−–", "/--"))
    return " ".join(ascii_forms.split())


def read_number(raw: object, *, thousands_up_to: float = 0) -> Fraction | None:
    """The number that `raw` is or spells, or None.

    '1,000' is one to some and a thousand to others. It is refused where the caller would accept
    the larger reading, up to `thousands_up_to`, and is a decimal elsewhere.
    """
    if isinstance(raw, bool):
        return None
    if isinstance(raw, int | Fraction):
        return Fraction(raw)
    if isinstance(raw, float | Decimal):
        return Fraction(str(float(raw))) if math.isfinite(raw) else None
    if not isinstance(raw, str) or len(raw) > LONGEST_NUMERAL:
        return None
    match = _NUMERAL.fullmatch(plain(raw))
    if not match:
        return None
    if decimal := match["decimal"]:
        size = Fraction(decimal.replace(",", "."))
        if match["exponent"]:
            size *= Fraction(10) ** int(match["exponent"])
        elif _LIKE_THOUSANDS.fullmatch(decimal) and size * 1000 <= thousands_up_to:
            raise misread(
                raw,
                _(
                    "{typed} could mean {small} or {large}. Write one of those.",
                    small=as_number(size),
                    large=size * 1000,
                ),
            )
    else:
        if not match["whole"] and (mixed := _LIKE_A_MIXED_NUMBER.fullmatch(match[0])):
            raise misread(
                raw,
                _(
                    "{typed} could mean {whole} {part}. Write the space.",
                    whole=mixed[1],
                    part=mixed[2],
                ),
            )
        size = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    return -size if match["sign"] == "-" else size


def as_number(value: Fraction) -> int | float:
    """A whole number where it is one, so that nobody is shown '6.0'."""
    return value.numerator if value.denominator == 1 else float(value)


def percent(chance: Fraction) -> Message:
    """A chance as a percentage. Only the impossible is 0% and only the certain 100%."""
    if 0 < chance < Fraction(1, 1000):
        return _("<{share}%", share=0.1)
    if Fraction(999, 1000) < chance < 1:
        return _(">{share}%", share=99.9)
    near_an_end = chance not in (0, 1) and not Fraction(1, 10) <= chance <= Fraction(99, 100)
    return _("{share}%", share=number(float(chance) * 100, ".1f" if near_an_end else ".0f"))
