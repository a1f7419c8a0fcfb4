"""`warumpire print`."""

from argparse import Namespace
from pathlib import Path

from warumpire.app import printing
from warumpire.cli.data_folder import house_in_force
from warumpire.cli.screen import bullets, cannot_write, heading, say, say_small_print
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.messages import _, joined, verbatim
from warumpire.paper.typeset import PAPERS, Paper
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES
from warumpire.words import known_word, misread, quote


def run(arguments: Namespace, given: dict[str, object]) -> bool:
    """Whether all was legal. `given` is what the flags add to a force's heading."""
    house, out = house_in_force(arguments), _out(arguments.out)
    paper = paper_named(arguments.paper)
    subject = printing.subject_at(arguments.subject, house)
    if arguments.markers and not isinstance(subject, Game):
        raise UmpireError(_("--markers: name a game, which is {games:or}.", games=list(GAMES)))
    if isinstance(subject, Source):
        printout = printing.roster(subject, given, house, paper)
    elif flag := next((name for name, value in given.items() if value is not None), None):
        text = _("{flag} is for a force, and {typed} is not one.", flag=f"--{flag}")
        raise misread(arguments.subject, text)
    elif isinstance(subject, Game):
        sheet = printing.markers if arguments.markers else printing.quick_reference
        printout = sheet(subject, house, paper)
    else:
        printout = printing.scenario_sheet(subject, house, paper)
    try:
        out.write_bytes(printout.pdf)
    except OSError as error:
        raise cannot_write(arguments.out, error) from None
    wrote = _("Wrote {file}, on {paper}.", file=verbatim(arguments.out), paper=paper.label)
    say(
        joined(
            [wrote, _("Print it at 100%, and not to fit the page.") if arguments.markers else ""]
        )
    )
    if printout.faults:
        say(heading(_("The force is not legal, and its roster says so")), bullets(printout.faults))
    say_small_print((), printout.warnings)
    return not printout.faults


def paper_named(typed: str | None) -> Paper:
    with about("--paper"):
        return PAPERS[known_word(typed or "a4", PAPERS, _("a size of paper"))]


def _out(name: str) -> Path:
    """An earlier PDF is written over, and no other file is."""
    path, shown = Path(name), quote(name, 200)
    if path.suffix.lower() != ".pdf":
        raise UmpireError(
            _("--out: {file} should end in {endings:or}.", file=shown, endings=[".pdf"])
        )
    try:
        with path.open("rb") as file:
            if file.read(4) not in {b"%PDF", b""}:
                text = _("--out: {file} is there already, and is not a PDF. Give a new name.")
                raise UmpireError(text.given(file=shown))
    except FileNotFoundError:
        pass
    except OSError as error:
        text = _("--out: {file} cannot be written: {cause}.", file=shown, cause=error.strerror)
        raise UmpireError(text) from None
    return path
