"""How many rolls rest on each stand-in, as counted in bots' games by `scripts.rank_values`."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from warumpire.plugins.installed import GAMES

FILE_NAME = "ranking.json"


@dataclass(frozen=True)
class Ranking:
    games: int
    rolls: Mapping[frozenset[str], int]
    """By the keys of all the stand-ins that they rested on."""

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """Of the rolls that rest on any stand-in, for each that some rest on."""
        weights = Counter[str]()
        for keys, number in self.rolls.items():
            weights.update(dict.fromkeys(keys, number))
        total = sum(self.rolls.values())
        return {key: Fraction(weight, total) for key, weight in weights.items()}

    def covered_by(self, settled: Collection[str]) -> Fraction | None:
        """A share of those rolls. One that rests on several values is partly covered by each."""
        covered = sum(
            Fraction(number * len(keys.intersection(settled)), len(keys))
            for keys, number in self.rolls.items()
        )
        return Fraction(covered, sum(self.rolls.values())) if self.rolls else None


@cache
def ranking_of(game: str) -> Ranking:
    """It is empty for a game that ships none."""
    path = GAMES[game].data / FILE_NAME
    if not path.exists():
        return Ranking(0, {})
    found = json.loads(path.read_text(encoding="utf-8"))
    rolls = {
        frozenset(found["values"][place] for place in places): number
        for number, *places in found["rolls"]
        if places
    }
    return Ranking(found["games"], rolls)
