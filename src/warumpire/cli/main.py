"""The commands."""

import io
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from warumpire.app import desk, documents
from warumpire.app.catalogue import all_rules, find_rule, find_ruling, open_house, rule_by_id
from warumpire.app.lookup import look_up
from warumpire.cli import answers
from warumpire.cli.asking import ask_for
from warumpire.cli.flags import read_flags
from warumpire.cli.rules import say_catalogue, say_flags, say_rule
from warumpire.cli.screen import console, say, say_json
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.games import GAMES
from warumpire.rulings.facts import facts_of
from warumpire.rulings.house import House
from warumpire.rulings.kinds import split_list
from warumpire.rulings.prose import Rule
from warumpire.words import quote

ILLEGAL_FORCE, BAD_INPUT = 1, 2

app = typer.Typer(
    help="An unofficial umpire for Pioneers, Chain of Command DMZ and Kensei: Raid.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

HouseFile = Annotated[str | None, typer.Option("--house", metavar="FILE", help="House rules.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RuleAndFlags = Annotated[list[str] | None, typer.Argument(metavar="RULE [--FACT VALUE]...")]
RuleHelp = Annotated[bool, typer.Option("--help", help="Show this, or after a RULE, its facts.")]
WITH_RULE_FLAGS: dict[str, Any] = {
    "context_settings": {"ignore_unknown_options": True},
    "add_help_option": False,
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"warumpire {version('warumpire')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None: ...


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder whose house.toml is used, failing --house."),
    ] = None,
    house: HouseFile = None,
) -> None:
    """Start the web app."""
    from warumpire.cli.serve import run  # the web stack is slow to import

    run(port, lan, data, house)


@app.command()
def rules(
    words: Annotated[list[str] | None, typer.Argument(metavar="[ID | GAME | WORDS]")] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Write a house-rules file.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write it.")] = None,
    house: HouseFile = None,
    as_json: AsJson = False,
) -> None:
    """List the rules, search them, or show one with its origin and readings."""
    in_force, query = open_house(house), " ".join(words or ())
    if starter or out:
        if query or as_json:
            raise UmpireError("--starter writes TOML for every rule. Leave out the ID and --json.")
        return _write_starter(in_force, out)
    if query and (rule := _exact_rule(query)):
        lookup = look_up(rule, in_force)
        return say_json(documents.rule_document(lookup)) if as_json else say_rule(lookup)
    searching = bool(query) and query.lower() not in GAMES
    listed = (
        _search(query) if searching else [r for r in all_rules() if query.lower() in {"", r.game}]
    )
    lookups = [look_up(rule, in_force) for rule in listed]
    if as_json:
        return say_json([documents.rule_document(lookup) for lookup in lookups])
    return say_catalogue(lookups, by_game=not searching)


def _exact_rule(query: str) -> Rule | None:
    try:
        return find_rule(query)
    except UmpireError:
        if "." in query and " " not in query:
            raise
        return None


def _search(query: str) -> list[Rule]:
    from warumpire.app.search import search

    if found := search(query):
        return found
    raise UmpireError(f"No rule matches {quote(query)}. `warumpire rules` lists them all.")


def _write_starter(house: House, out: Path | None) -> None:
    from warumpire.app.starter import starter

    if out is None:
        sys.stdout.buffer.write(starter(house).encode())
        return
    try:
        with out.open("x", encoding="utf-8") as file:
            file.write(starter(house))
    except OSError as error:
        raise UmpireError(f"Cannot write {quote(str(out), 200)}: {error.strerror}.") from None
    say(f"Wrote {out}. Edit it, then add --house {out} to any command.")


@app.command()
def check(
    force: Annotated[str, typer.Argument(metavar="FORCE", help="A TOML, CSV or XLSX file.")],
    game: Annotated[str | None, typer.Option(metavar="G", help=", ".join(GAMES))] = None,
    points: Annotated[str | None, typer.Option(metavar="N", help="The agreed limit.")] = None,
    platoon: Annotated[str | None, typer.Option(metavar="ID", help="For DMZ.")] = None,
    year: Annotated[str | None, typer.Option(metavar="N", help="For DMZ.")] = None,
    house: HouseFile = None,
    as_json: AsJson = False,
) -> None:
    """Find every fault of a force. Exits with 1 if there is one."""
    heading = {"game": game, "points": points, "platoon": platoon, "year": year}
    report = desk.check(Source.at(force), heading, open_house(house))
    if as_json:
        say_json(documents.report_document(report))
    else:
        answers.say_report(report)
    raise typer.Exit(0 if report.legal else ILLEGAL_FORCE)


@app.command(**WITH_RULE_FLAGS)
def resolve(
    context: typer.Context,
    words: RuleAndFlags = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for your dice as they are due.")] = False,
    house: HouseFile = None,
    as_json: AsJson = False,
    help: RuleHelp = False,
) -> None:
    """Rule on a situation, with reasons.

    \b
    warumpire resolve raid.fall --height 8cm              fresh dice
    warumpire resolve raid.fall --height 8cm --dice 3,4   your faces, as rolled
    warumpire resolve raid.fall --height 8cm --seed 1     repeatable dice
    """
    in_force = open_house(house)
    ruling, given = _question(context, words, in_force, help, also=("dice", "seed"))
    dice, seed = given.pop("dice", None), given.pop("seed", None)
    answer = desk.resolve(ruling, given, in_force, dice, seed, ask_for if ask else None)
    if as_json:
        say_json(documents.ruling_document(answer))
    else:
        answers.say_ruling(answer)


@app.command(**WITH_RULE_FLAGS)
def odds(
    context: typer.Context,
    words: RuleAndFlags = None,
    house: HouseFile = None,
    as_json: AsJson = False,
    help: RuleHelp = False,
) -> None:
    """Show the exact odds of a situation.

    \b
    warumpire odds dmz.claymore --range 10in --cover light
    warumpire odds dmz.claymore --range 10in --of kills,shock   joint odds
    """
    in_force = open_house(house)
    ruling, given = _question(context, words, in_force, help, also=("of",))
    of = [str(field) for field in split_list(given.pop("of", ""))]
    answer = desk.odds(ruling, given, in_force)
    if as_json:
        say_json(documents.odds_document(answer, of))
    else:
        answers.say_odds(answer, answer.named(of))


def _question(
    context: typer.Context, words: list[str] | None, house: House, help: bool, also: tuple[str, ...]
) -> tuple[desk.AnyRuling, dict[str, str]]:
    words = words or []
    if help or "-h" in words:
        if words and not words[0].startswith("-"):
            say_flags(look_up(rule_by_id(find_ruling(words[0]).id), house), str(context.info_name))
        else:
            print(context.get_help())
        raise typer.Exit
    if not words or words[0].startswith("-"):
        raise UmpireError(
            f"Name a rule first: warumpire {context.info_name} raid.fall --height 8cm. "
            "`warumpire rules` lists them all."
        )
    ruling = find_ruling(words[0])
    return ruling, read_flags(words[1:], facts_of(ruling.situation, house), also)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no crash
    try:
        app(prog_name="warumpire")
    except UmpireError as error:
        console(stderr=True).print(Text(str(error), "red"), soft_wrap=True)
        sys.exit(BAD_INPUT)
