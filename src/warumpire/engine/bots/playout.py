"""A game between bots, with no step run twice, and no snapshot kept unless a bot searches."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from warumpire.dice import Thrower
from warumpire.engine.history.log import Event
from warumpire.engine.history.replay import Script
from warumpire.engine.history.snapshots import frozen
from warumpire.engine.ruleset import Ruleset
from warumpire.engine.state import GameState
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.players import Player
from warumpire.engine.umpire.rulebook import Rulebook
from warumpire.engine.umpire.umpire import Conditions
from warumpire.rulings import Declaration, Settings
from warumpire.rulings.house import House
from warumpire.rulings.origins import Value
from warumpire.rulings.settings import Reader


@lru_cache(64)
def _unnoted(settings: Any, house: House) -> Any:
    """Nobody asks which values were read, so each is looked up only once."""
    return settings(Reader(house))


class Unheard(Play):
    """Nobody reads its log, so it notes only which rules have come up."""

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.cited: dict[str, None] = {}

    def open_rulebook(self) -> None:
        super().open_rulebook()
        self.rules = _unnoted(self.ruleset.settings, self.house)  # type: ignore[arg-type]

    def settings_for(self, ruling: Declaration[Any, Any, Any]) -> Settings:
        return self.rules.of(self.rulebook.settings_for(ruling.id))  # type: ignore[no-any-return]

    def is_heard(self, rule: str) -> bool:
        self.cited[rule] = None
        return False

    def tell(self, event: Event, values: Iterable[Value] | None = None) -> None:
        self.is_heard(event.rule)


def playout(
    ruleset: Ruleset[Any, Any],
    rulebook: Rulebook,
    throw: Thrower,
    state: GameState,
    players: Mapping[str, Player],
    umpire_type: type[Unheard] = Unheard,
) -> Iterator[Unheard]:
    """Gives the umpire after each step. It is the game that a `Match` would make of these dice."""
    table = Conditions(throw, light=False, rolls_unasked=state.on_screen, players=players)
    umpire = umpire_type(ruleset, rulebook, state, Script(()), table)
    searches = any(getattr(player, "searches", False) for player in players.values())
    for table.step in count():
        umpire.script, umpire.cited, umpire.events = Script(()), {}, []
        umpire.script.stand_in = umpire.bots_answer
        if searches:
            umpire.script.keep(frozen(state))
        ruleset.stages[state.stage](umpire)
        yield umpire
        if state.result:
            return
