"""`warumpire report`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from warumpire.app.reports.files import as_markdown, as_pdf
from warumpire.app.reports.writing import report_from
from warumpire.cli.printing import paper_named
from warumpire.cli.screen import say, say_small_print, write_new
from warumpire.errors import UmpireError
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.messages import Words, _, verbatim
from warumpire.web.report_files import as_html
from warumpire.words import quote


def run(arguments: Namespace) -> None:
    """Nothing is written over, as a report may have been edited."""
    out, paper = Path(arguments.out), paper_named(arguments.paper)
    form, folder = out.suffix.lower(), out.parent / f"{out.stem}-pictures"
    if form not in {".html", ".htm", ".md", ".pdf"}:
        fault = _("--out: {file} should end in {endings:or}.", file=quote(arguments.out, 200))
        raise UmpireError(fault.given(endings=[".html", ".md", ".pdf"]))
    report = report_from(Source.at(arguments.file, MOST_GAME_BYTES), arguments.seat)
    warnings: Sequence[Words] = []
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
    beside = _("Wrote {file}, with its pictures in {folder}.", folder=folder)
    say((beside if form == ".md" else _("Wrote {file}.")).given(file=verbatim(arguments.out)))
    say_small_print((), warnings)


def _new_folder(folder: Path, beside: Path) -> None:
    try:
        if beside.exists():
            raise UmpireError(_("--out: {file} is there already.", file=quote(str(beside), 200)))
        folder.mkdir()
    except OSError as error:
        text = _("Cannot make {folder}: {cause}.", folder=quote(str(folder), 200))
        raise UmpireError(text.given(cause=error.strerror)) from None
