"""What each command does, and its help."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from warumpire.app.rules import desk, documents
from warumpire.app.rules.catalogue import all_rules, find_rule, find_ruling, open_house, rule_by_id
from warumpire.app.rules.lookup import look_up
from warumpire.cli.answers import say_odds, say_report, say_ruling
from warumpire.cli.asking import ask_for
from warumpire.cli.data_folder import house_in_force
from warumpire.cli.flags import read_flags
from warumpire.cli.rules import say_catalogue, say_flags, say_rule
from warumpire.cli.screen import say_aside, say_json, write_new
from warumpire.errors import UmpireError, about
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.languages import say
from warumpire.messages import Words, _, joined, verbatim
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import facts_of
from warumpire.rulings.house import House
from warumpire.rulings.kinds import split_list
from warumpire.rulings.prose import Rule
from warumpire.words import plain, quote

ILLEGAL_FORCE = UNTRANSLATED = 1
_WAY_PAST = _("Add --anyway to play with it all the same. The results will say so.")

Command = Callable[[Namespace], int | None]
C = TypeVar("C", bound=Command)


class Help(NamedTuple):
    summary: Words
    examples: Mapping[str, Words]
    """What may follow the command's name, with a remark on each."""
    note: Words

    def in_full(self, name: str) -> str:
        widest = max(map(len, self.examples), default=0)
        examples = (
            f"warumpire {name} {line:{widest}}   {say(remark)}".rstrip()
            for line, remark in self.examples.items()
        )
        return "\n\n".join(filter(None, [say(self.summary), "\n".join(examples), say(self.note)]))


HELP: dict[Command, Help] = {}


def _helped(
    summary: Words, examples: Mapping[str, Words] | None = None, note: Words = ""
) -> Callable[[C], C]:
    def noted(command: C) -> C:
        HELP[command] = Help(summary, examples or {}, note)
        return command

    return noted


@_helped(_("Start the web app."))
def serve(arguments: Namespace) -> None:
    from warumpire.cli.serve import run  # the web stack is slow to import

    run(arguments)


@_helped(_("List the scenarios, or check one and draw its map."))
def scenarios(arguments: Namespace) -> None:
    from warumpire.app.scenarios.catalogue import all_scenarios, scenario_at
    from warumpire.cli.games import review, say_scenarios

    house = house_in_force(arguments)
    if arguments.scenario:
        return review(scenario_at(arguments.scenario), house, arguments.out, arguments.json)
    if arguments.out:
        raise UmpireError(_("--out: name the scenario whose map is to be drawn."))
    battles = [scenario for scenario in all_scenarios().values() if scenario.battle]
    if arguments.json:
        return say_json(
            [{"id": each.id, "game": each.game, "title": say(each.title)} for each in battles]
        )
    return say_scenarios(battles)


@_helped(_("Have two bots play a scenario."))
def play(arguments: Namespace) -> None:
    from warumpire.app.play import autoplay
    from warumpire.app.play.saves import replay_document
    from warumpire.app.play.starting import IllegalForce
    from warumpire.app.scenarios.catalogue import scenario_at
    from warumpire.cli.games import say_replay
    from warumpire.store.exports import packed

    with about("--seed"):
        seed = (
            secrets.randbelow(10**6) if arguments.seed is None else desk.SEED.read(arguments.seed)
        )
    bots = [name.strip() for name in (arguments.bots or "random,random").split(",")]
    scenario, house = scenario_at(arguments.scenario), house_in_force(arguments)
    plan = autoplay.between(scenario, house, bots, anyway=arguments.anyway)
    try:
        saved = autoplay.play(plan, seed)[0]
    except IllegalForce as error:
        raise IllegalForce(*error.lines, _WAY_PAST) from None
    if arguments.save:
        write_new(arguments.save, packed(saved))
    game = replay_document(saved) | {"seed": seed}
    (say_json if arguments.json else say_replay)(game)


@_helped(
    _("Have two bots play a scenario many times, and report on it."),
    {
        "raid/patrol --games 200 --bots greedy,greedy --out patrol.html": "",
        "raid/patrol --games 200 --against-force red=temple-monks": "",
    },
    note=_("Ctrl-C stops it, and reports on the games so far."),
)
def simulate(arguments: Namespace) -> int:
    from warumpire.app.play.starting import IllegalForce
    from warumpire.cli.simulate import run

    try:
        return run(arguments)
    except IllegalForce as error:
        say_aside(joined([error.words, _WAY_PAST], "\n"), "red")
        return ILLEGAL_FORCE


@_helped(
    _("Read out an exported game, with its secrets."),
    note=_("The game carries its own house rules, and no others change anything in it."),
)
def replay(arguments: Namespace) -> None:
    from warumpire.app.play.saves import read_export, replay_document
    from warumpire.cli.games import say_replay

    open_house(arguments.house)
    game = replay_document(read_export(Source.at(arguments.file, MOST_GAME_BYTES))[0])
    (say_json if arguments.json else say_replay)(game)


@_helped(
    _("Write the battle report of an exported game."),
    {
        "game.warumpire --out report.html": _("one file, with its pictures"),
        "game.warumpire --out report.md": _("with a folder of pictures beside it"),
        "game.warumpire --out report.pdf": "",
    },
    note=_("An unfinished game is told as the spectators saw it, unless --seat names a side."),
)
def report(arguments: Namespace) -> None:
    from warumpire.cli.reports import run

    run(arguments)


@_helped(
    _("List the rules, search them, or show one with its origin and readings."),
    {"raid.leap": "", "jump off roof": "", "--starter --out house.toml": ""},
)
def rules(arguments: Namespace) -> None:
    house, query = house_in_force(arguments), " ".join(arguments.words).strip()
    if arguments.starter or arguments.out:
        if query or arguments.json:
            raise UmpireError(
                _("--starter writes TOML for every rule. Leave out the ID and --json.")
            )
        _write_starter(house, arguments.out)
    elif query and (rule := _exact_rule(query, house)):
        lookup = look_up(rule, house)
        if arguments.json:
            say_json(documents.rule_document(lookup))
        else:
            say_rule(lookup)
    else:
        browsing = query.lower() in {"", *GAMES}
        listed = (
            [r for r in all_rules(house) if query.lower() in {"", r.game}]
            if browsing
            else _search(query, house)
        )
        lookups = [look_up(rule, house) for rule in listed]
        if arguments.json:
            say_json([documents.rule_document(lookup) for lookup in lookups])
        else:
            say_catalogue(lookups, by_game=browsing)


def _exact_rule(query: str, house: House) -> Rule | None:
    try:
        return find_rule(query, house)
    except UmpireError:
        if "." in query and " " not in query:
            raise
        return None


def _search(query: str, house: House) -> list[Rule]:
    from warumpire.app.rules.search import search

    if found := search(query, house):
        return found
    raise UmpireError(
        _("No rule matches {typed}. `warumpire rules` lists them all.", typed=quote(query))
    )


def _write_starter(house: House, out: str | None) -> None:
    from warumpire.app.house.template import starter

    if out is None:
        sys.stdout.buffer.write(plain(starter(house)).encode())
        return
    write_new(out, starter(house).encode())
    print(
        say(_("Wrote {file}. Edit it, then add --house {file} to any command.", file=verbatim(out)))
    )


@_helped(_("Find every fault of a force, and exit with 1 if there is any."))
def check(arguments: Namespace) -> int:
    source, house = Source.at(arguments.force), house_in_force(arguments)
    report = desk.check(source, _heading(arguments), house)
    if arguments.json:
        say_json(documents.report_document(report))
    else:
        say_report(report)
    return 0 if report.legal else ILLEGAL_FORCE


@_helped(
    _("Make a PDF of a roster, a scenario, a quick reference or markers."),
    {
        "night-herons --out roster.pdf": _("a force: a file, or a sample's name"),
        "raid/patrol --out patrol.pdf": _("a scenario: a file, or an id"),
        "dmz --out reference.pdf": _("a game's quick reference"),
        "dmz --markers --out markers.pdf": _("its markers and templates"),
    },
    note=_("An illegal force is printed with its faults, and the command exits with 1."),
)
def print_(arguments: Namespace) -> int:
    from warumpire.cli.printing import run

    return 0 if run(arguments, _heading(arguments)) else ILLEGAL_FORCE


def _heading(arguments: Namespace) -> dict[str, object]:
    flags = ("game", "points", "platoon", "year", "prices")
    return {name: getattr(arguments, name) for name in flags}


@_helped(
    _("Rule on a situation, with reasons."),
    {
        "raid.fall --height 8cm": _("fresh dice"),
        "raid.fall --height 8cm --dice 3,4": _("your faces, in the order rolled"),
        "raid.fall --height 8cm --seed 1": _("dice that repeat"),
    },
)
def resolve(arguments: Namespace) -> None:
    ruling, given, house = _question(arguments, also=("dice", "seed"))
    dice, seed = given.pop("dice", None), given.pop("seed", None)
    answer = desk.resolve(ruling, given, house, dice, seed, ask_for if arguments.ask else None)
    if arguments.json:
        say_json(documents.ruling_document(answer))
    else:
        say_ruling(answer)


@_helped(
    _("Show the exact odds of a situation."),
    {
        "raid.leap --height 9cm": "",
        "raid.leap --height 9cm --of wounds,move-left-cm": _("joint odds, with fractions"),
    },
)
def odds(arguments: Namespace) -> None:
    ruling, given, house = _question(arguments, also=("of",))
    fields = [str(field) for field in split_list(given.pop("of", ""))]
    answer = desk.odds(ruling, given, house)
    if arguments.json:
        say_json(documents.odds_document(answer, fields))
    else:
        say_odds(answer, answer.named(fields))


@_helped(
    _("Write or update the catalogues of a language, and say what remains to translate."),
    {"fr": _("for every installed package"), "fr --package tunnels": _("for your own plug-in")},
    note=_("It exits with 1 while any text remains."),
)
def translate(arguments: Namespace) -> int:
    from warumpire.cli.translate import run

    return 0 if run(arguments.code, arguments.package) else UNTRANSLATED


def _question(
    arguments: Namespace, also: tuple[str, ...]
) -> tuple[desk.AnyRuling, dict[str, str], House]:
    """The ruling that is asked for, its flags, and the rules that it is under."""
    words, verb = arguments.words, arguments.run.__name__
    if not words or words[0].startswith("-"):
        if arguments.help:
            arguments.parser.print_help()
            sys.exit(0)
        raise UmpireError(
            _(
                "Name a rule first: warumpire {command} raid.fall --height 8cm. "
                "`warumpire rules` lists them all.",
                command=verbatim(verb),
            )
        )
    house = house_in_force(arguments)
    ruling = find_ruling(words[0], house)
    if arguments.help:
        say_flags(look_up(rule_by_id(ruling.id, house), house), verb)
        sys.exit(0)
    own_flags = (*also, "json", "house", "stock", "data", "lang")
    return ruling, read_flags(words[1:], facts_of(ruling.situation, house), own_flags), house
