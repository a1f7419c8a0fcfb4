"""The scenarios that ship, and players' own."""

from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from warumpire.errors import Faults, UmpireError, about
from warumpire.files import Source
from warumpire.messages import Words, _, stock_text, verbatim
from warumpire.plugins.installed import GAMES
from warumpire.scenario import Scenario, read_scenario
from warumpire.scenario.faults import fault_at
from warumpire.scenario.parts import parts_of
from warumpire.store.user_files import KEPT, UserFiles
from warumpire.words import known_word


@cache
def all_scenarios() -> dict[str, Scenario]:
    found = {}
    for game in GAMES.values():
        for path in sorted(game.scenario_files(), key=lambda path: path.stem != "patrol"):
            with about(path.name):
                id = f"{game.id}/{path.stem}"
                found[id] = read_scenario(path.read_text(encoding="utf-8")).called(id, game.id)
    return found


def find_scenario(typed: object) -> Scenario:
    """By its id, or from a file's content or text. It is never a path."""
    if isinstance(typed, str) and "\n" in typed.strip():
        typed = Source.of_text(stock_text("The scenario"), typed)
    if isinstance(typed, Source):
        with about(typed.name):
            scenario = read_scenario(typed.text())
            game, faults = game_of(scenario), Faults()
            for fault in misfits(scenario):
                faults.add(fault)
            faults.raise_any()
        return scenario.called(f"{game}/{PurePath(typed.name).stem}", game)
    with about("scenario"):
        return all_scenarios()[known_word(typed, all_scenarios(), _("a scenario"))]


def on_offer(shelf: UserFiles, game: str = "") -> list[Scenario]:
    """The host's own, by their `kept:` ids, and then those that ship."""
    own = []
    for kept in shelf.listed(game):
        with suppress(UmpireError):  # an unfinished one cannot be played
            own.append(find_scenario(kept.source).called(KEPT + kept.id, kept.game))
    return own + [each for each in all_scenarios().values() if game in {"", each.game}]


def scenario_at(typed: str) -> Scenario:
    """For the terminal, where it may be a path."""
    is_file = typed.lower().endswith(".toml") or (
        typed not in all_scenarios() and Path(typed).is_file()
    )
    return find_scenario(Source.at(typed) if is_file else typed)


def game_of(scenario: Scenario) -> str:
    with about("game"):
        return known_word(scenario.game or "raid", GAMES, _("a game"))


def misfits(scenario: Scenario) -> list[Words]:
    """A fault for each of its parts that its game leaves out."""
    game = GAMES[game_of(scenario)]
    return [
        fault_at(
            where,
            _(
                "{game} has no rule for `{part}`. Take it out.",
                game=game.title,
                part=verbatim(part),
            ),
        )
        for where, part in parts_of(scenario)
        if part in game.leaves_out
    ]


def is_playable_on_screen(scenario: Scenario) -> bool:
    return scenario.layout is not None and GAMES[scenario.game].ruleset.scene is not None
