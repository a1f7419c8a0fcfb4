"""Count the rolls that rest on each stand-in, so that players check the weightiest first.

uv run python -m scripts.rank_values     after a change to the rules, their values or the bots
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from warumpire.app.house.ranking import FILE_NAME
from warumpire.app.play import autoplay, starting
from warumpire.app.play.starting import GamePlan
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.dice import random_faces
from warumpire.engine.asking.questions import Question
from warumpire.engine.bots.playout import Unheard, playout
from warumpire.engine.history.log import Event
from warumpire.engine.history.replay import Given
from warumpire.plugins.installed import GAMES
from warumpire.rulings.choices import RowOf
from warumpire.rulings.kinds import Whole
from warumpire.rulings.origins import Origin, Value

GAMES_OF_EACH = 36
METHOD = (
    "Made by scripts.rank_values. Greedy bots play each shipped scenario of the game equally "
    "often, with its sample forces and the stock rules, on seeds from 0 up. A roll is one handful "
    "of dice, and it rests on each stand-in that its ruling had read when it was thrown, and on "
    "each score or class in a table, such as an Initiative or a cover, that was read to set that "
    "ruling up, since the last decision or ruling. Each entry of "
    "`rolls` is a number of rolls, and then the places in `values` of all that they rested on."
)


def is_attribute(value: Value) -> bool:
    """A sequence of play reads much else that no roll rests on, such as the size of a base."""
    return value.key not in stock_house().layout.settings and isinstance(value.kind, Whole | RowOf)


class Counting(Unheard):
    """Each roll's `outcome` is the keys of its stand-ins."""

    def is_heard(self, rule: str) -> bool:
        return True

    def tell(self, event: Event, values: Iterable[Value] | None = None) -> None:
        if event.kind == "roll":
            read = (*(values or ()), *filter(is_attribute, self.rules.reader.unofficial()))
            keys = sorted({value.key for value in read if value.origin is Origin.HOUSE})
            self.events.append(replace(event, outcome=" ".join(keys)))

    def rule(self, *given: Any, **named: Any) -> Any:
        outcome = super().rule(*given, **named)
        self.forget_reads()
        return outcome

    def bots_answer(self, question: Question) -> Given:
        answer = super().bots_answer(question)
        self.forget_reads()
        return answer

    def forget_reads(self) -> None:
        """In place, as the open step holds these rules."""
        self.rules.__dict__ = vars(self.rules.unnoted())


def rolls_in(plan: GamePlan, seed: int) -> Iterator[tuple[str, ...]]:
    game, (_, state, rulebook, _) = GAMES[plan.scenario.game], starting.muster(plan)
    players = starting.players(game.id, plan.bots, seed)
    for umpire in playout(game.ruleset, rulebook, random_faces(seed), state, players, Counting):
        yield from (tuple(event.outcome.split()) for event in umpire.events if event.kind == "roll")


def ranking(plans: list[GamePlan], games: int) -> dict[str, object]:
    rolls = Counter(
        keys for seed in range(games) for keys in rolls_in(plans[seed % len(plans)], seed)
    )
    weights = Counter(key for keys in rolls.elements() for key in keys)
    values = sorted(weights, key=lambda key: (-weights[key], key))
    entries = [[n, *sorted(map(values.index, keys))] for keys, n in rolls.most_common()]
    return {"method": METHOD, "games": games, "values": values, "rolls": entries}


def main() -> None:
    for game in GAMES.values():
        battles = [
            each for each in all_scenarios().values() if each.game == game.id and each.battle
        ]
        if plans := [autoplay.between(each, stock_house(), ["greedy"] * 2) for each in battles]:
            found = ranking(plans, GAMES_OF_EACH).items()
            lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(part)}" for name, part in found)
            (game.data / FILE_NAME).write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
