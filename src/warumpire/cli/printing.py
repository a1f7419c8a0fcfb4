"""`warumpire print`."""

from argparse import Namespace
from pathlib import Path

from rich.text import Text

from warumpire.app import printing
from warumpire.cli.data_folder import house_in_force
from warumpire.cli.screen import bullets, heading, say, say_small_print
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.paper.typeset import PAPERS, Paper
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES
from warumpire.words import known_word, listing, quote


def run(arguments: Namespace, given: dict[str, object]) -> bool:
    """Whether all was legal. `given` is what the flags add to a force's heading."""
    house, out = house_in_force(arguments), _out(arguments.out)
    paper = paper_named(arguments.paper)
    subject = printing.subject_at(arguments.subject, house)
    if arguments.markers and not isinstance(subject, Game):
        raise UmpireError(f"--markers: name a game, which is {listing(GAMES, 'or')}.")
    if isinstance(subject, Source):
        printout = printing.roster(subject, given, house, paper)
    elif flag := next((name for name, value in given.items() if value is not None), None):
        raise UmpireError(f"--{flag} is for a force, and {quote(arguments.subject)} is not one.")
    elif isinstance(subject, Game):
        sheet = printing.markers if arguments.markers else printing.quick_reference
        printout = sheet(subject, house, paper)
    else:
        printout = printing.scenario_sheet(subject, house, paper)
    try:
        out.write_bytes(printout.pdf)
    except OSError as error:
        raise UmpireError(f"Cannot write {quote(arguments.out, 200)}: {error.strerror}.") from None
    advice = " Print it at 100%, and not to fit the page." * arguments.markers
    say(Text(f"Wrote {arguments.out}, on {paper.label}.{advice}"))
    if printout.faults:
        say(heading("The force is not legal, and its roster says so"), bullets(printout.faults))
    say_small_print((), printout.warnings)
    return not printout.faults


def paper_named(typed: str | None) -> Paper:
    with about("--paper"):
        return PAPERS[known_word(typed or "a4", PAPERS, "a size of paper")]


def _out(name: str) -> Path:
    """An earlier PDF is written over, and no other file is."""
    path, shown = Path(name), f"--out: {quote(name, 200)}"
    if path.suffix.lower() != ".pdf":
        raise UmpireError(f"{shown} should end in .pdf.")
    try:
        with path.open("rb") as file:
            if file.read(4) not in {b"%PDF", b""}:
                raise UmpireError(f"{shown} is there already, and is not a PDF. Give a new name.")
    except FileNotFoundError:
        pass
    except OSError as error:
        raise UmpireError(f"{shown} cannot be written: {error.strerror}.") from None
    return path
