"""A battle report as sections of prose, tables and pictures, which each form of it sets out."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from warumpire.errors import UmpireError, about
from warumpire.messages import _
from warumpire.render.svg import tag
from warumpire.rulings import Text
from warumpire.store.pictures import size_of

TABLE = "the-table"
"""The id of the ground, which all of a report's maps share."""
EDITED = Text(10_000)


@dataclass(frozen=True)
class ReportText:
    text: str


@dataclass(frozen=True)
class ReportTable:
    head: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    total: Sequence[str | int] = ()


@dataclass(frozen=True)
class Illustration:
    about: str
    svg: Markup = Markup()
    jpeg: bytes = b""

    @property
    def address(self) -> str:
        return f"data:image/jpeg;base64,{b64encode(self.jpeg).decode()}"


Part = ReportText | ReportTable | Illustration


@dataclass(frozen=True)
class Chapter:
    key: str
    """It lasts while the game goes on, so that edits find their chapter again."""
    heading: str
    parts: Sequence[Part]
    is_minor: bool = False

    def keyed(self) -> Iterator[tuple[str, Part]]:
        return ((f"{self.key}/{n}", part) for n, part in enumerate(self.parts))


class BattleReport(NamedTuple):
    """In the language of whoever asked for it."""

    title: str
    kicker: str
    chapters: Sequence[Chapter]
    small_print: str
    ground: Markup

    def whole_svg(self, picture: Illustration) -> str:
        """As a file of its own."""
        if picture.jpeg:
            width, height = size_of(picture.jpeg)
            image = tag("image", href=picture.address, width=width, height=height)
            return tag("svg", image, xmlns=_SVG, viewBox=f"0 0 {width} {height}")
        return picture.svg.replace(tag("use", href=f"#{TABLE}"), self.ground, 1)


_SVG = "http://www.w3.org/2000/svg"


def edited(report: BattleReport, edits: object) -> BattleReport:
    """Each edit is new text for a key, or null to leave that out. Other keys are passed over."""
    if not isinstance(edits, Mapping):
        raise UmpireError(_("edits: give an object, with the new text for each key."))

    def text(key: str, usual: str) -> str:
        with about("edits"):
            return usual if edits.get(key) is None else EDITED.read(edits[key])

    chapters = []
    for chapter in (each for each in report.chapters if edits.get(each.key, "") is not None):
        parts = (
            ReportText(text(key, part.text)) if isinstance(part, ReportText) else part
            for key, part in chapter.keyed()
        )
        kept = [part for part in parts if part != ReportText("")]
        chapters.append(replace(chapter, heading=text(chapter.key, chapter.heading), parts=kept))
    return report._replace(title=text("title", report.title) or report.title, chapters=chapters)
