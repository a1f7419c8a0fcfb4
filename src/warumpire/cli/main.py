"""The command line. It is argparse, as Typer alone would take a quarter of the time to start."""

import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from inspect import cleandoc
from typing import NoReturn

from rich.text import Text

from warumpire.cli import commands
from warumpire.cli.plain_output import plain_streams
from warumpire.cli.screen import console
from warumpire.errors import UmpireError
from warumpire.plugins.installed import GAMES
from warumpire.words import known_word, quote

BAD_INPUT, INTERRUPTED = 2, 130
_ANYWAY = "play even with a force that is not legal"


class _Once(Action):
    """Argparse would let a second --house silently replace the first."""

    def __call__(
        self, parser: ArgumentParser, into: Namespace, value: object, flag: str | None = None
    ) -> None:
        if flag and getattr(into, self.dest) is not None:
            parser.error(f"{flag} is given twice")
        setattr(into, self.dest, value)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UmpireError(f"{self.prog}: {message}. See `{self.prog} --help`.")


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    top = _Parser(
        prog="warumpire",
        description="An unofficial umpire for Pioneers, Chain of Command DMZ and Kensei: Raid.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="store_true", help="show the version")
    group = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(run: Callable[[Namespace], int | None], json: bool = True) -> ArgumentParser:
        about = cleandoc(run.__doc__ or "")
        takes_rule = run in {commands.resolve, commands.odds}
        parser = group.add_parser(
            run.__name__.removesuffix("_"),
            help=about.partition("\n")[0],
            description=about,
            usage="%(prog)s RULE [--FACT VALUE]... [options]" if takes_rule else None,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=not takes_rule,
        )
        parser.register("action", None, _Once)
        if takes_rule:
            parser.add_argument("-h", "--help", action="store_true", help="after RULE, its facts")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--house", metavar="FILE", help="house rules, in place of any saved")
        if run is not commands.serve:
            which.add_argument("--stock", action="store_true", help="no house rules")
        parser.add_argument("--data", metavar="DIR", help="where games and house rules are saved")
        if json:
            parser.add_argument("--json", action="store_true", help="print JSON")
        parser.set_defaults(run=run, parser=parser, takes_rule=takes_rule)
        return parser

    serve = command(commands.serve, json=False)
    serve.add_argument("--port", metavar="N", help="8000 or the next free one, unless given")
    serve.add_argument("--lan", action="store_true", help="let phones on this network in")
    serve.add_argument(
        "--address", metavar="IP", help="with --lan, the one that phones are sent to"
    )
    serve.add_argument("--no-browser", action="store_true", help="with --lan, open no browser here")

    rules = command(commands.rules)
    rules.add_argument("words", nargs="*", metavar="ID", help="a rule, a game, or words to find")
    rules.add_argument("--starter", action="store_true", help="print a house-rules file to edit")
    rules.add_argument("--out", metavar="FILE", help="write that file here")

    check = command(commands.check)
    check.add_argument("force", metavar="FORCE", help="a TOML, CSV, XLSX or text file")
    _add_heading_flags(check)

    resolve = command(commands.resolve)
    resolve.add_argument(
        "--ask", action="store_true", help="ask for your dice, a handful at a time"
    )
    command(commands.odds)
    scenarios = command(commands.scenarios)
    scenarios.add_argument(
        "scenario", nargs="?", metavar="SCENARIO", help="an id or a file, to check"
    )
    scenarios.add_argument("--out", metavar="FILE", help="draw its map here, as SVG")
    play = command(commands.play)
    play.add_argument("scenario", metavar="SCENARIO", help="an id, such as raid/patrol, or a file")
    play.add_argument("--bots", metavar="A,B", help="random,random unless given")
    play.add_argument("--seed", metavar="N", help="the same seed plays the same game")
    play.add_argument("--save", metavar="FILE", help="keep the game, for replay or import")
    play.add_argument("--anyway", action="store_true", help=_ANYWAY)
    command(commands.replay).add_argument("file", metavar="FILE", help="a game that was exported")
    _add_report_flags(command(commands.report, json=False))
    _add_study_flags(command(commands.simulate))
    _add_print_flags(command(commands.print_, json=False))
    return top, dict(group.choices)


def _add_heading_flags(parser: ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--game", metavar="G", help=", ".join(GAMES))
    flag("--points", metavar="N", help="the agreed limit")
    flag("--platoon", metavar="ID", help="for DMZ")
    flag("--year", metavar="N", help="for DMZ")
    flag("--prices", metavar="BY", help="figure, unit or limit, if a column could be several")


def _add_print_flags(parser: ArgumentParser) -> None:
    flag = parser.add_argument
    flag("subject", metavar="FORCE|SCENARIO|GAME", help="a file, or the name of one that ships")
    flag("--out", metavar="FILE.pdf", required=True, help="an earlier PDF is written over")
    flag("--paper", metavar="SIZE", help="a4 or letter; a4 unless given")
    flag("--markers", action="store_true", help="a game's markers and templates, at true size")
    _add_heading_flags(parser)


def _add_report_flags(parser: ArgumentParser) -> None:
    flag = parser.add_argument
    flag("file", metavar="FILE", help="a game that was exported")
    flag("--out", metavar="FILE", required=True, help="a new .html, .md or .pdf file")
    flag("--seat", metavar="SEAT", help="whose secrets to tell, in an unfinished game")
    flag("--paper", metavar="SIZE", help="a4 or letter; a4 unless given")


def _add_study_flags(parser: ArgumentParser) -> None:
    flag = parser.add_argument
    flag("scenario", metavar="SCENARIO", help="an id, such as raid/patrol, or a file")
    flag("--games", metavar="N", help="100 unless given, and at most 1,000,000")
    flag("--bots", metavar="A,B", help="random,random unless given")
    flag("--seed", metavar="N", help="the same seed gives the same totals")
    flag("--swap", action="store_true", help="the bots take turns at each side")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", metavar="N", help="one a core unless given, and at most 64")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    flag("--force", action="append", metavar="SIDE=FORCE", help="a file, or a sample's name")
    flag("--against-force", action="append", metavar="SIDE=FORCE", help="compare with this force")
    flag("--against-house", metavar="FILE", help="compare with these house rules")
    flag("--anyway", action="store_true", help=_ANYWAY)
    flag("--out", action="append", metavar="FILE", help="write a .json, .csv or .html report")


def run(argv: Sequence[str]) -> int:
    top, subcommands = _parsers()
    if argv and not argv[0].startswith("-"):
        argv = [known_word(argv[0], subcommands, "a command"), *argv[1:]]
    arguments, rest = top.parse_known_args(argv)
    if getattr(arguments, "takes_rule", False):
        arguments.words = rest
    elif rest:
        getattr(arguments, "parser", top).error(f"{quote(rest[0])} is not expected")
    if arguments.version:
        from importlib.metadata import version

        print(f"warumpire {version('warumpire')}")
    elif hasattr(arguments, "run"):
        return int(arguments.run(arguments) or 0)
    else:
        top.print_help()
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no crash
    try:
        with plain_streams():
            return run(sys.argv[1:] if argv is None else argv)
    except UmpireError as error:
        console(stderr=True).print(Text(str(error), "red"), soft_wrap=True)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
