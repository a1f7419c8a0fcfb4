"""The scenarios that ship."""

from functools import cache

from warumpire.app.catalogue import stock_house
from warumpire.errors import about
from warumpire.games import GAMES
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario, read_scenario
from warumpire.words import known_word


@cache
def all_scenarios() -> dict[str, Scenario]:
    reader = Reader(stock_house())
    found = (
        read_scenario(id, path, reader) for id, g in GAMES.items() for path in g.scenario_files()
    )
    return {scenario.id: scenario for scenario in found}


def find_scenario(typed: object) -> Scenario:
    with about("scenario"):
        return all_scenarios()[known_word(typed, all_scenarios(), "a scenario")]
