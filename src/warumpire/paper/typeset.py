"""Setting a document in type. Its text reaches Typst as JSON, and is never read as markup."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from warumpire.board.shapes import Point
from warumpire.errors import UmpireError
from warumpire.languages import ENGLISH, say, spoken
from warumpire.messages import (
    Words,
    _,
    _p,
    capital,
    joined,
    term,
    verbatim,
)
from warumpire.paper import fonts
from warumpire.paper.blocks import MARKS, Marked, Span
from warumpire.rulings.origins import Origin
from warumpire.words import plain

TEMPLATES = Path(__file__).with_name("typst")
MARGIN = 11

_IN_TEMPLATES = {
    "points": _p("heading of a price", "Points"),
    "page": _("{page} of {pages}", page="{page}", pages="{pages}"),
    "cutting": _("Cut round the black lines. Tape dashed edges together, letter to letter."),
    "inches": _p("inches, on a ruler", "in"),
    "true-size": _("Print at 100%,"),
    "unfitted": _p("after “Print at 100%,”", "not “fit to page”, and check a ruler."),
    "overflow": _("Your house rules add more than one page will hold."),
    "map": _("The map"),
    "north": capital(term("north")),
    "laying-out": _("Laying out the table"),
}
_NOT_WORDS = {"kind", "origin", "pen", "sort", "svg", "template", "tint"}
"""The keys under which templates find ids and drawings."""


class Paper(NamedTuple):
    label: Words
    width: float
    height: float

    @property
    def room_for_cutouts(self) -> Point:
        """On its side, between the heading and the ruler."""
        return self.height - 2 * MARGIN, self.width - 2 * MARGIN - 24


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper(_p("size of paper", "Letter"), 215.9, 279.4)}


@dataclass(frozen=True, kw_only=True)
class Document:
    template: str
    title: Words
    kicker: Marked
    small_print: Words
    content: Mapping[str, object]
    """Whatever its template reads."""
    warnings: Sequence[Words] = ()


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[Words]
    """They are on the page too."""


def pressed(document: Document, paper: Paper) -> Printed:
    copy = _Copy()
    data = copy.of_each(vars(document))
    warnings = [*document.warnings, *[fonts.warning(copy.lacking)] * bool(copy.lacking)]
    data |= {
        "warnings": copy.of(warnings),
        "key": [
            {"origin": origin, "mark": mark, "meaning": _meaning(origin)}
            for origin, mark in MARKS.items()
            if origin in copy.origins
        ],
        "texts": copy.of(_IN_TEMPLATES),
        "language": spoken().locale.partition("_")[0],
        "region": "gb" if spoken() is ENGLISH else None,
        "paper": {"width": paper.width, "height": paper.height, "margin": MARGIN},
    }
    # Tags would double the size of a sheet that is only for a printer.
    pdf = _compiled(document.template, {"document": json.dumps(data)}, pdf_tags=False)
    return Printed(pdf, warnings)


def _meaning(origin: Origin) -> str:
    return say(joined([origin.label, origin.meaning], ": "))


def as_png(svg: str) -> bytes:
    return _compiled("picture", {"svg": svg}, format="png", ppi=72)


def _compiled(template: str, inputs: dict[str, str], **options: Any) -> bytes:
    import typst  # the standalone edition fetches it for its first PDF

    try:
        source = TEMPLATES / f"{template}.typ"
        done: bytes = typst.compile(source, font_paths=fonts.fonts(), sys_inputs=inputs, **options)
    except typst.TypstError as error:
        raise UmpireError(_("It could not be set in type: {cause}.", cause=error.message)) from None
    return done


@dataclass
class _Copy:
    """Turns blocks into what JSON holds, and notes what the page must explain."""

    lacking: set[str] = field(default_factory=set)
    origins: set[Origin | None] = field(default_factory=set)

    def of(self, part: object) -> object:
        if isinstance(part, Span):
            self.origins.add(part.origin)
        if isinstance(part, Words):
            return fonts.printable(plain(say(part)), self.lacking)
        if is_dataclass(part):
            return self.of({"kind": type(part).__name__, **vars(part)})
        if isinstance(part, Mapping):
            return self.of_each(part)
        if isinstance(part, Sequence):
            return [self.of(each) for each in part]
        return part

    def of_each(self, parts: Mapping[str, Any]) -> dict[str, object]:
        return {
            name: self.of(verbatim(each) if name in _NOT_WORDS and each else each)
            for name, each in parts.items()
        }
