"""Setting a document in type. Its text reaches Typst as JSON, and is never read as markup."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from warumpire.board.shapes import Point
from warumpire.errors import UmpireError
from warumpire.paper import fonts
from warumpire.paper.blocks import MARKS, Span, Words
from warumpire.rulings.origins import Origin
from warumpire.words import plain

TEMPLATES = Path(__file__).with_name("typst")
MARGIN = 11


class Paper(NamedTuple):
    label: str
    width: float
    height: float

    @property
    def room_for_cutouts(self) -> Point:
        """On its side, between the heading and the ruler."""
        return self.height - 2 * MARGIN, self.width - 2 * MARGIN - 24


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


@dataclass(frozen=True, kw_only=True)
class Document:
    template: str
    title: str
    kicker: Words
    small_print: str
    content: Mapping[str, object]
    """Whatever its template reads."""
    warnings: Sequence[str] = ()


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[str]
    """They are on the page too."""


def pressed(document: Document, paper: Paper) -> Printed:
    copy = _Copy()
    data = {name: copy.of(value) for name, value in vars(document).items()}
    warnings = [*document.warnings, *[fonts.warning(copy.lacking)] * bool(copy.lacking)]
    data |= {
        "warnings": copy.of(warnings),
        "key": [
            {"origin": origin, "mark": mark, "meaning": f"{origin.label}: {origin.meaning}"}
            for origin, mark in MARKS.items()
            if origin in copy.origins
        ],
        "paper": {"width": paper.width, "height": paper.height, "margin": MARGIN},
    }
    # Tags would double the size of a sheet that is only for a printer.
    pdf = _compiled(document.template, {"document": json.dumps(data)}, pdf_tags=False)
    return Printed(pdf, warnings)


def as_png(svg: str) -> bytes:
    return _compiled("picture", {"svg": svg}, format="png", ppi=72)


def _compiled(template: str, inputs: dict[str, str], **options: Any) -> bytes:
    import typst  # the standalone edition fetches it for its first PDF

    try:
        source = TEMPLATES / f"{template}.typ"
        done: bytes = typst.compile(source, font_paths=fonts.fonts(), sys_inputs=inputs, **options)
    except typst.TypstError as error:
        raise UmpireError(f"It could not be set in type: {error.message}.") from None
    return done


@dataclass
class _Copy:
    """Turns blocks into what JSON holds, and notes what the page must explain."""

    lacking: set[str] = field(default_factory=set)
    origins: set[Origin | None] = field(default_factory=set)

    def of(self, part: object) -> object:
        if isinstance(part, Span):
            self.origins.add(part.origin)
        if isinstance(part, str):
            return fonts.printable(plain(part), self.lacking)
        if is_dataclass(part):
            return self.of({"kind": type(part).__name__, **vars(part)})
        if isinstance(part, Mapping):
            return {name: self.of(each) for name, each in part.items()}
        if isinstance(part, Sequence):
            return [self.of(each) for each in part]
        return part
