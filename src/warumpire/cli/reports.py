"""`warumpire report`."""

from argparse import Namespace
from pathlib import Path

from rich.text import Text

from warumpire.app.reports.files import as_markdown, as_pdf
from warumpire.app.reports.writing import report_from
from warumpire.cli.printing import paper_named
from warumpire.cli.screen import say, say_small_print, write_new
from warumpire.errors import UmpireError
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.web.report_files import as_html
from warumpire.words import quote


def run(arguments: Namespace) -> None:
    """Nothing is written over, as a report may have been edited."""
    out, paper = Path(arguments.out), paper_named(arguments.paper)
    form, folder = out.suffix.lower(), out.parent / f"{out.stem}-pictures"
    if form not in {".html", ".htm", ".md", ".pdf"}:
        raise UmpireError(f"--out: {quote(arguments.out, 200)} should end in .html, .md or .pdf.")
    report = report_from(Source.at(arguments.file, MOST_GAME_BYTES), arguments.seat)
    warnings: list[str] = []
    if form == ".md":
        text, pictures = as_markdown(report, folder.name)
        _new_folder(folder, out)
        for path, picture in pictures.items():
            write_new(str(out.parent / path), picture)
        content = text.encode()
    elif form == ".pdf":
        content, warnings = as_pdf(report, paper)
    else:
        content = as_html(report)
    write_new(arguments.out, content)
    say(Text(f"Wrote {arguments.out}{f', with its pictures in {folder}' * (form == '.md')}."))
    say_small_print((), warnings)


def _new_folder(folder: Path, beside: Path) -> None:
    try:
        if beside.exists():
            raise UmpireError(f"--out: {quote(str(beside), 200)} is there already.")
        folder.mkdir()
    except OSError as error:
        raise UmpireError(f"Cannot make {quote(str(folder), 200)}: {error.strerror}.") from None
