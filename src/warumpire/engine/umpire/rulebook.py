"""The rules that one game is played by, whatever has become of the stock ones since."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache

from warumpire.rulings.house import House, Rules
from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Settings

MOST_HOUSES_CACHED = 128


@lru_cache(MOST_HOUSES_CACHED)
def _restored(stock: House, rules: str) -> House:
    """Games under the same rules share one house, and so its cached odds."""
    return stock.restored(json.loads(rules))


class Rulebook:
    def __init__(
        self, stock: House, origins: Callable[[House], Mapping[str, Origin]], rules: Rules
    ) -> None:
        self.origins = origins
        """Where each of the rules in force is from, by its id."""
        self.rules = rules
        """As the game began."""
        self._settings = {game.game: game for game in reversed(stock.layout.games)}
        self._house = lru_cache(4)(
            lambda changes: _restored(stock, json.dumps({**rules, **json.loads(changes)}))
        )

    def settings_for(self, rule: str) -> type[Settings]:
        """A game, or one of its supplements, may call on the rulings of another."""
        return self._settings[rule.partition(".")[0]]

    def house(self, changes: Rules | None = None) -> House:
        """With what the players have changed since it began."""
        return self._house(json.dumps(changes) if changes else "{}")
