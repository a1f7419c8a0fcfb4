"""The odds of the ruling that a player is about to roll for."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from warumpire.dice import distribution
from warumpire.engine.asking.previews import Stakes
from warumpire.errors import UmpireError
from warumpire.languages import Language, spoken
from warumpire.messages import _, capital
from warumpire.rulings.answers import Odds
from warumpire.rulings.measures import Count, measures_of
from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Reader

BUDGET = 40_000
"""Paths to walk before estimating, which is less than the desk allows, as a table is waiting."""


class Prospects(NamedTuple):
    lines: tuple[str, ...]
    exact: bool


def odds_of(stakes: Stakes) -> Odds:
    ruling, situation, settings, house = stakes
    found = distribution(ruling.apply, situation, settings(Reader(house)), budget=BUDGET)
    return Odds(ruling.id, "", Origin.HOUSE, {}, (), (), ruling.outcome, ruling.headline, found)


def prospects(stakes: Stakes) -> Prospects:
    return _prospects(stakes, spoken())


@cached(LRUCache(2000), lock=Lock())
def _prospects(stakes: Stakes, language: Language) -> Prospects:
    try:
        odds = odds_of(stakes)
    except UmpireError:  # some outcome is past a limit, though this roll is not
        return Prospects((), exact=False)
    measures, lines = measures_of(stakes.ruling.outcome), []
    for name in dict.fromkeys([odds.headline, *measures]):
        measure, chances = measures[name], odds.of(name)
        if name != odds.headline and (measure.minor or len(chances) == 1):
            continue
        numbers = all(type(value) in {int, float} for value in chances) and len(chances) > 2
        mean = float(sum(v * p for v, p in chances.items())) if numbers else 0
        line = capital(measure.sentence(chances))
        if numbers and isinstance(measure, Count):
            line = _("{odds} ({mean:.1f} on average)", odds=line, mean=mean)
        elif numbers:
            ends = {"least": min(chances), "most": max(chances), "mean": mean}
            line = _("{what}: {least} to {most}, {mean:.1f} on average", what=measure.title, **ends)
        lines.append(line)
    return Prospects(tuple(map(language.say, lines)), odds.exact)
