"""The fonts. They come from packages, so a page is the same on a machine that has none."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from warumpire.messages import Words, _, joined

if TYPE_CHECKING:
    import typst

STAND_IN = "?"


@cache
def _files() -> tuple[Path, ...]:
    return (
        Path(str(files("fontpkg_source_sans_3") / "files" / "SourceSans3[wght].ttf")),
        Path(str(files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf")),
    )


@cache
def fonts() -> "typst.Fonts":
    """Those two, and the serif that Typst carries for headings."""
    import typst

    return typst.Fonts(include_system_fonts=False, font_paths=[file.parent for file in _files()])


@cache
def _characters(file: Path) -> frozenset[str]:
    from fontTools.ttLib import TTFont  # or every server would start more slowly

    with TTFont(file, lazy=True) as font:
        return frozenset(map(chr, font["cmap"].getBestCmap()))


def printable(text: str, lacking: set[str]) -> str:
    """Typst would draw an empty box and say nothing, so what no font has is replaced, and noted."""
    if text.isascii():
        return text
    kept = []
    for letter in _letters(unicodedata.normalize("NFC", text)):
        drawn = {each for each in letter if not _is_variant(each)}
        if letter.isascii() or any(drawn <= _characters(file) for file in _files()):
            kept.append(letter)
        else:
            kept.append(STAND_IN)
            lacking.add(letter)
    return "".join(kept)


def _is_variant(character: str) -> bool:
    """It picks a form of the kanji or the sign before it, and has no shape of its own."""
    return unicodedata.name(character, "").startswith("VARIATION SELECTOR")


def _letters(text: str) -> Iterator[str]:
    """Each character with its accents, which one font must draw together."""
    letter = ""
    for character in text:
        if letter and not unicodedata.category(character).startswith("M"):
            yield letter
            letter = ""
        letter += character
    yield letter


def warning(lacking: set[str]) -> Words:
    first = sorted(lacking)[:5]
    names = [
        " ".join(f"U+{ord(each):04X}" for each in letter)
        + f" ({unicodedata.name(letter[0], 'unnamed').lower()})"
        for letter in first
    ]
    more = _("and {n} more", n=len(lacking) - len(first)) if len(lacking) > len(first) else ""
    return _(
        "Our fonts lack some characters, which are printed as “{sign}”: {characters}.",
        sign=STAND_IN,
        characters=joined([*names, more], ", "),
    )
