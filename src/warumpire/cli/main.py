"""The command line. It is argparse, as Typer alone would take a quarter of the time to start."""

import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from warumpire.cli import commands
from warumpire.cli.language import argparse_translated, local_language
from warumpire.cli.plain_output import plain_streams
from warumpire.cli.screen import say_aside
from warumpire.errors import UmpireError, about
from warumpire.languages import Language, say, speaking
from warumpire.messages import Message, Words, _, _p, joined, verbatim
from warumpire.plugins.catalogues import find_language, language_codes
from warumpire.plugins.installed import GAMES
from warumpire.words import known_word, quote

BAD_INPUT, INTERRUPTED = 2, 130
_ANYWAY = _("play even with a force that is not legal")
_A_SCENARIO = _("an id, such as raid/patrol, or a file")
_BOTS = _("random,random unless given")
_EXPORTED = _("a game that was exported")
_PAPERS = _("a4 or letter; a4 unless given")
_FILE, _FORCE = _p("in a command", "FILE"), _p("in a command", "FORCE")
_SCENARIO, _SIZE = _p("in a command", "SCENARIO"), _p("in a command", "SIZE")
_CODE, _NAME = _p("in a command", "CODE"), _p("in a command", "NAME")


class _Once(Action):
    """Argparse would let a second --house silently replace the first."""

    def __call__(
        self, parser: ArgumentParser, into: Namespace, value: object, flag: str | None = None
    ) -> None:
        if flag and getattr(into, self.dest) is not None:
            parser.error(say(_("{flag} is given twice", flag=flag)))
        setattr(into, self.dest, value)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        text = _("{command}: {fault}. See `{command} --help`.", command=self.prog)
        raise UmpireError(text.given(fault=verbatim(message)))


def _help(words: Words) -> str:
    return say(words).replace("%", "%%")


def _adding(add: Callable[..., object]) -> Callable[..., None]:
    """For an `add_argument`. A flag that names no value is a switch."""

    def flag(name: str, value: Words | None, help: Words, **options: Any) -> None:
        shown = say(value) if isinstance(value, Message) else value
        options |= {"metavar": shown} if value else {"action": "store_true"}
        add(name, help=_help(help), **options)

    return flag


def _add_language_flag(parser: ArgumentParser) -> None:
    help = _("the language ({codes:, }); the locale's unless given", codes=language_codes())
    _adding(parser.add_argument)("--lang", _CODE, help, action=_Once)


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    purpose = _("An unofficial umpire for Pioneers, Chain of Command DMZ and Kensei: Raid.")
    top = _Parser(prog="warumpire", description=say(purpose), allow_abbrev=False)
    _adding(top.add_argument)("--version", None, _("show the version"))
    _add_language_flag(top)
    group = top.add_subparsers(title=say(_("commands")), metavar=say(_p("in a command", "COMMAND")))

    def command(run: commands.Command, json: bool = True, house: bool = True) -> ArgumentParser:
        name, help = run.__name__.removesuffix("_"), commands.HELP[run]
        takes_rule = run in {commands.resolve, commands.odds}
        usage = _("RULE [--FACT VALUE]... [options]")
        parser = group.add_parser(
            name,
            help=_help(help.summary),
            description=help.in_full(name),
            usage=f"%(prog)s {_help(usage)}" if takes_rule else None,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=not takes_rule,
        )
        parser.register("action", None, _Once)
        if takes_rule:
            facts = _help(_("after RULE, its facts"))
            parser.add_argument("-h", "--help", action="store_true", help=facts)
        if house:
            _add_house_flags(parser, stock=run is not commands.serve)
        if json:
            _adding(parser.add_argument)("--json", None, _("print JSON"))
        _add_language_flag(parser)
        parser.set_defaults(run=run, parser=parser, takes_rule=takes_rule)
        return parser

    _add_serving_flags(command(commands.serve, json=False))

    flag = _adding(command(commands.rules).add_argument)
    flag("words", "ID", _("a rule, a game, or words to find"), nargs="*")
    flag("--starter", None, _("print a house-rules file to edit"))
    flag("--out", _FILE, _("write that file here"))

    check = command(commands.check)
    _adding(check.add_argument)("force", _FORCE, _("a TOML, CSV, XLSX or text file"))
    _add_heading_flags(check)

    flag = _adding(command(commands.resolve).add_argument)
    flag("--ask", None, _("ask for your dice, a handful at a time"))
    command(commands.odds)

    flag = _adding(command(commands.scenarios).add_argument)
    flag("scenario", _SCENARIO, _("an id or a file, to check"), nargs="?")
    flag("--out", _FILE, _("draw its map here, as SVG"))

    flag = _adding(command(commands.play).add_argument)
    flag("scenario", _SCENARIO, _A_SCENARIO)
    flag("--bots", "A,B", _BOTS)
    flag("--seed", "N", _("the same seed plays the same game"))
    flag("--save", _FILE, _("keep the game, for replay or import"))
    flag("--anyway", None, _ANYWAY)

    _adding(command(commands.replay).add_argument)("file", _FILE, _EXPORTED)
    _add_report_flags(command(commands.report, json=False))
    _add_study_flags(command(commands.simulate))
    _add_print_flags(command(commands.print_, json=False))

    flag = _adding(command(commands.translate, json=False, house=False).add_argument)
    flag("code", _CODE, _("of the language, such as fr or pt_BR"))
    flag("--package", _NAME, _("only the catalogue of this Python package"))
    return top, dict(group.choices)


def _add_house_flags(parser: ArgumentParser, stock: bool) -> None:
    either = _adding(parser.add_mutually_exclusive_group().add_argument)
    either("--house", _FILE, _("house rules, in place of any saved"))
    if stock:
        either("--stock", None, _("no house rules"))
    folder = _p("in a command", "DIR")
    _adding(parser.add_argument)("--data", folder, _("where games and house rules are saved"))


def _add_serving_flags(parser: ArgumentParser) -> None:
    flag = _adding(parser.add_argument)
    flag("--port", "N", _("8000 or the next free one, unless given"))
    flag("--lan", None, _("let phones on this network in"))
    flag("--address", "IP", _("with --lan, the one that phones are sent to"))
    flag("--no-browser", None, _("with --lan, open no browser here"))
    flag("--public", "URL", _("serve the internet at this https address, behind a reverse proxy"))


def _add_heading_flags(parser: ArgumentParser) -> None:
    flag = _adding(parser.add_argument)
    flag("--game", "G", ", ".join(GAMES))
    flag("--points", "N", _("the agreed limit"))
    flag("--platoon", "ID", _("for DMZ"))
    flag("--year", "N", _("for DMZ"))
    basis = _p("in a command", "BY")
    flag("--prices", basis, _("figure, unit or limit, if a column could be several"))


def _add_print_flags(parser: ArgumentParser) -> None:
    flag = _adding(parser.add_argument)
    subject = joined([_FORCE, _SCENARIO, _p("in a command", "GAME")], "|")
    flag("subject", subject, _("a file, or the name of one that ships"))
    flag("--out", joined([_FILE, "pdf"], "."), _("an earlier PDF is written over"), required=True)
    flag("--paper", _SIZE, _PAPERS)
    flag("--markers", None, _("a game's markers and templates, at true size"))
    _add_heading_flags(parser)


def _add_report_flags(parser: ArgumentParser) -> None:
    flag = _adding(parser.add_argument)
    flag("file", _FILE, _EXPORTED)
    flag("--out", _FILE, _("a new .html, .md or .pdf file"), required=True)
    flag("--seat", _p("in a command", "SEAT"), _("whose secrets to tell, in an unfinished game"))
    flag("--paper", _SIZE, _PAPERS)


def _add_study_flags(parser: ArgumentParser) -> None:
    flag = _adding(parser.add_argument)
    flag("scenario", _SCENARIO, _A_SCENARIO)
    flag("--games", "N", _("100 unless given, and at most 1,000,000"))
    flag("--bots", "A,B", _BOTS)
    flag("--seed", "N", _("the same seed gives the same totals"))
    flag("--swap", None, _("the bots take turns at each side"))
    either = _adding(parser.add_mutually_exclusive_group().add_argument)
    either("--workers", "N", _("one a core unless given, and at most 64"))
    either("--scheduler", _p("in a command", "ADDRESS"), _("play on this Dask cluster"))
    by_side = joined([_p("in a command", "SIDE"), _FORCE], "=")
    flag("--force", by_side, _("a file, or a sample's name"), action="append")
    flag("--against-force", by_side, _("compare with this force"), action="append")
    flag("--against-house", _FILE, _("compare with these house rules"))
    flag("--anyway", None, _ANYWAY)
    flag("--out", _FILE, _("write a .json, .csv or .html report"), action="append")


def _language_in(argv: Sequence[str]) -> tuple[Language, list[str]]:
    """With the rest of the line. `--lang` is read first, as the help is in its language."""
    parser = _Parser(prog="warumpire", add_help=False, allow_abbrev=False)
    _add_language_flag(parser)
    try:
        asked, rest = parser.parse_known_args(argv)
    except UmpireError:
        raise UmpireError(
            _("--lang: give one language, {codes:or}.", codes=language_codes())
        ) from None
    if asked.lang is None:
        return local_language(), rest
    with about("--lang"):
        return find_language(asked.lang), rest


def run(argv: Sequence[str]) -> int:
    top, subcommands = _parsers()
    if argv and not argv[0].startswith("-"):
        argv = [known_word(argv[0], subcommands, _("a command")), *argv[1:]]
    arguments, rest = top.parse_known_args(argv)
    if getattr(arguments, "takes_rule", False):
        arguments.words = rest
    elif rest:
        unexpected = _("{typed} is not expected", typed=quote(rest[0]))
        getattr(arguments, "parser", top).error(say(unexpected))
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
    language = None
    try:
        with plain_streams(), argparse_translated():
            language, rest = _language_in(sys.argv[1:] if argv is None else argv)
            with speaking(language):
                return run(rest)
    except UmpireError as error:
        with speaking(language or local_language()):
            say_aside(error.words, "red")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
