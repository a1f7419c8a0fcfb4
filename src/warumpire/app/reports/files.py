"""A battle report as Markdown with its pictures, and as a PDF."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple
from urllib.parse import quote
from zipfile import ZipFile

from warumpire.app.reports.document import BattleReport, Illustration, Part, ReportTable, ReportText
from warumpire.messages import verbatim
from warumpire.paper import Grid, Paragraph, Span
from warumpire.paper.typeset import Document, Paper, Printed, as_png, pressed
from warumpire.words import plain

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$!{}^@]|^[-+=]|:(?=\S)|(?<=www)\.")


class Markdown(NamedTuple):
    text: str
    pictures: dict[str, bytes]
    """By the paths that the text gives them."""

    def zipped(self) -> bytes:
        with ZipFile(file := BytesIO(), "w") as archive:
            for name, content in {"report.md": self.text.encode(), **self.pictures}.items():
                archive.writestr(name, content)
        return file.getvalue()


def _as_text(words: object) -> str:
    """Nothing in it can be read as markup, or as an address."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(plain(str(words)).split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def _row(cells: Iterable[object], mark: str = "") -> str:
    return "| " + " | ".join(f"{mark}{t}{mark}" if t else "" for t in map(_as_text, cells)) + " |"


def as_markdown(report: BattleReport, folder: str = "pictures") -> Markdown:
    """Its maps are PNGs, as few blogs take SVG."""
    pictures: dict[str, bytes] = {}

    def set_out(part: Part) -> str:
        if isinstance(part, ReportText):
            return _as_text(part.text)
        if isinstance(part, ReportTable):
            rows = _row(part.head), "|---" * len(part.head) + "|", *map(_row, part.rows)
            return "\n".join([*rows, *[_row(part.total, "**")] * bool(part.total)])
        path = f"{folder}/{len(pictures) + 1:02}.{'jpg' if part.jpeg else 'png'}"
        pictures[path] = part.jpeg or as_png(report.whole_svg(part))
        return f"![{_as_text(part.about)}]({quote(path)})"

    blocks = [f"# {_as_text(report.title)}", f"*{_as_text(report.kicker)}*"]
    for chapter in report.chapters:
        if chapter.heading:
            blocks.append(f"{'#' * (2 + chapter.is_minor)} {_as_text(chapter.heading)}")
        blocks += map(set_out, chapter.parts)
    blocks.append(f"*{_as_text(report.small_print)}*")
    return Markdown("\n\n".join(blocks) + "\n", pictures)


def as_pdf(report: BattleReport, paper: Paper) -> Printed:
    def set_out(parts: Iterable[Part]) -> Iterator[object]:
        for part in parts:
            if isinstance(part, ReportText):
                yield Paragraph("", verbatim(part.text))
            elif isinstance(part, Illustration):
                yield {"kind": "Picture", "svg": report.whole_svg(part), "about": part.about}
            else:
                total = [[Span(str(each), strong=True) for each in part.total]] * bool(part.total)
                rows = [[str(cell) for cell in row] for row in part.rows]
                shares = [2, 3, *[0] * (len(part.head) - 2)]
                yield Grid(part.head, [*rows, *total], shares)

    chapters = [
        {
            "heading": verbatim(each.heading),
            "is-minor": each.is_minor,
            "parts": list(set_out(each.parts)),
        }
        for each in report.chapters
    ]
    document = Document(
        template="report",
        title=verbatim(report.title),
        kicker=report.kicker,
        small_print=report.small_print,
        content={"chapters": chapters},
    )
    return pressed(document, paper)
