"""The stock rules, from which each game's own are made."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from warumpire.rulings.house import House
from warumpire.rulings.origins import Origin
from warumpire.rulings.settings import Settings

MOST_HOUSES_CACHED = 128


class Rulebook:
    def __init__(self, stock: House, origins: Mapping[str, Origin]) -> None:
        self.stock = stock
        self.origins = origins
        """Where each rule is from, by its id."""
        self._house = lru_cache(MOST_HOUSES_CACHED)(lambda text: stock.changed_by(json.loads(text)))

    def settings_for(self, rule: str) -> type[Settings]:
        """A game may call on the rulings of another, as both battle games do on Pioneers."""
        return next(game for game in self.stock.layout.games if rule.startswith(f"{game.game}."))

    def house(self, changes: Mapping[str, Any]) -> House:
        return self._house(json.dumps(changes)) if changes else self.stock
