"""What each command does. Its docstring is its help."""

import secrets
import sys
from argparse import Namespace

from warumpire.app.rules import desk, documents
from warumpire.app.rules.catalogue import all_rules, find_rule, find_ruling, open_house, rule_by_id
from warumpire.app.rules.lookup import look_up
from warumpire.cli.answers import say_odds, say_report, say_ruling
from warumpire.cli.asking import ask_for
from warumpire.cli.data_folder import house_in_force
from warumpire.cli.flags import read_flags
from warumpire.cli.rules import say_catalogue, say_flags, say_rule
from warumpire.cli.screen import console, say_json, write_new
from warumpire.errors import UmpireError, about
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import facts_of
from warumpire.rulings.house import House
from warumpire.rulings.kinds import split_list
from warumpire.rulings.prose import Rule
from warumpire.words import plain, quote

ILLEGAL_FORCE = 1
_WAY_PAST = "Add --anyway to play with it all the same. The results will say so."


def serve(arguments: Namespace) -> None:
    """Start the web app."""
    from warumpire.cli.serve import run  # the web stack is slow to import

    run(arguments)


def scenarios(arguments: Namespace) -> None:
    """List the scenarios, or check one and draw its map."""
    from warumpire.app.scenarios.catalogue import all_scenarios, scenario_at
    from warumpire.cli.games import review, say_scenarios

    house = house_in_force(arguments)
    if arguments.scenario:
        return review(scenario_at(arguments.scenario), house, arguments.out, arguments.json)
    if arguments.out:
        raise UmpireError("--out: name the scenario whose map is to be drawn.")
    battles = [scenario for scenario in all_scenarios().values() if scenario.battle]
    if arguments.json:
        return say_json(
            [{"id": each.id, "game": each.game, "title": each.title} for each in battles]
        )
    return say_scenarios(battles)


def play(arguments: Namespace) -> None:
    """Have two bots play a scenario."""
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
        saved, _ = autoplay.play(plan, seed)
    except IllegalForce as error:
        raise IllegalForce(f"{error}\n{_WAY_PAST}") from None
    if arguments.save:
        write_new(arguments.save, packed(saved))
    game = replay_document(saved) | {"seed": seed}
    (say_json if arguments.json else say_replay)(game)


def simulate(arguments: Namespace) -> int:
    """Have two bots play a scenario many times, and report on it.

    warumpire simulate raid/patrol --games 200 --bots greedy,greedy --out patrol.html
    warumpire simulate raid/patrol --games 200 --against-force red=temple-monks

    Ctrl-C stops it, and reports on the games so far.
    """
    from warumpire.app.play.starting import IllegalForce
    from warumpire.cli.simulate import run

    try:
        return run(arguments)
    except IllegalForce as error:
        console(stderr=True).print(f"{error}\n{_WAY_PAST}", style="red", soft_wrap=True)
        return ILLEGAL_FORCE


def replay(arguments: Namespace) -> None:
    """Read out an exported game, with its secrets.

    The game carries its own house rules, and no others change anything in it.
    """
    from warumpire.app.play.saves import read_export, replay_document
    from warumpire.cli.games import say_replay

    open_house(arguments.house)
    game = replay_document(read_export(Source.at(arguments.file, MOST_GAME_BYTES))[0])
    (say_json if arguments.json else say_replay)(game)


def report(arguments: Namespace) -> None:
    """Write the battle report of an exported game.

    warumpire report game.warumpire --out report.html    one file, with its pictures
    warumpire report game.warumpire --out report.md      with a folder of pictures beside it
    warumpire report game.warumpire --out report.pdf

    An unfinished game is told as the spectators saw it, unless --seat names a side.
    """
    from warumpire.cli.reports import run

    run(arguments)


def rules(arguments: Namespace) -> None:
    """List the rules, search them, or show one with its origin and readings.

    warumpire rules raid.leap
    warumpire rules jump off roof
    warumpire rules --starter --out house.toml
    """
    house, query = house_in_force(arguments), " ".join(arguments.words).strip()
    if arguments.starter or arguments.out:
        if query or arguments.json:
            raise UmpireError("--starter writes TOML for every rule. Leave out the ID and --json.")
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
    raise UmpireError(f"No rule matches {quote(query)}. `warumpire rules` lists them all.")


def _write_starter(house: House, out: str | None) -> None:
    from warumpire.app.house.template import starter

    if out is None:
        sys.stdout.buffer.write(plain(starter(house)).encode())
        return
    write_new(out, starter(house).encode())
    print(f"Wrote {out}. Edit it, then add --house {out} to any command.")


def check(arguments: Namespace) -> int:
    """Find every fault of a force, and exit with 1 if there is any."""
    source, house = Source.at(arguments.force), house_in_force(arguments)
    report = desk.check(source, _heading(arguments), house)
    if arguments.json:
        say_json(documents.report_document(report))
    else:
        say_report(report)
    return 0 if report.legal else ILLEGAL_FORCE


def print_(arguments: Namespace) -> int:
    """Make a PDF of a roster, a scenario, a quick reference or markers.

    warumpire print night-herons --out roster.pdf        a force: a file, or a sample's name
    warumpire print raid/patrol --out patrol.pdf         a scenario: a file, or an id
    warumpire print dmz --out reference.pdf              a game's quick reference
    warumpire print dmz --markers --out markers.pdf      its markers and templates

    An illegal force is printed with its faults, and the command exits with 1.
    """
    from warumpire.cli.printing import run

    return 0 if run(arguments, _heading(arguments)) else ILLEGAL_FORCE


def _heading(arguments: Namespace) -> dict[str, object]:
    flags = ("game", "points", "platoon", "year", "prices")
    return {name: getattr(arguments, name) for name in flags}


def resolve(arguments: Namespace) -> None:
    """Rule on a situation, with reasons.

    warumpire resolve raid.fall --height 8cm              fresh dice
    warumpire resolve raid.fall --height 8cm --dice 3,4   your faces, in the order rolled
    warumpire resolve raid.fall --height 8cm --seed 1     dice that repeat
    """
    ruling, given, house = _question(arguments, also=("dice", "seed"))
    dice, seed = given.pop("dice", None), given.pop("seed", None)
    answer = desk.resolve(ruling, given, house, dice, seed, ask_for if arguments.ask else None)
    if arguments.json:
        say_json(documents.ruling_document(answer))
    else:
        say_ruling(answer)


def odds(arguments: Namespace) -> None:
    """Show the exact odds of a situation.

    warumpire odds raid.leap --height 9cm
    warumpire odds raid.leap --height 9cm --of wounds,move-left-cm   joint odds, with fractions
    """
    ruling, given, house = _question(arguments, also=("of",))
    fields = [str(field) for field in split_list(given.pop("of", ""))]
    answer = desk.odds(ruling, given, house)
    if arguments.json:
        say_json(documents.odds_document(answer, fields))
    else:
        say_odds(answer, answer.named(fields))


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
            f"Name a rule first: warumpire {verb} raid.fall --height 8cm. "
            "`warumpire rules` lists them all."
        )
    house = house_in_force(arguments)
    ruling = find_ruling(words[0], house)
    if arguments.help:
        say_flags(look_up(rule_by_id(ruling.id, house), house), verb)
        sys.exit(0)
    own_flags = (*also, "json", "house", "stock", "data")
    return ruling, read_flags(words[1:], facts_of(ruling.situation, house), own_flags), house
