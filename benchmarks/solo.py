"""How the solo opponent does against `greedy`, with the geometry answering its questions.

uv run python -m benchmarks.solo [--seeds 4] [--seed 1000] [SCENARIO ...]
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.shares import shown
from warumpire.app.play import autoplay, starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios, is_playable_on_screen
from warumpire.dice import random_faces
from warumpire.engine.bots.playout import playout
from warumpire.lab.intervals import share
from warumpire.plugins.installed import GAMES
from warumpire.scenario import Scenario


def play(scenario: Scenario, side: str, seed: int, questions: Counter[int]) -> str:
    """Counts each activation under the number of questions that it took."""
    bots = dict.fromkeys(scenario.sides, "greedy")
    plan = replace(autoplay.between(scenario, stock_house(), [*bots.values()]), bots={})
    bots[side] = "solo"
    _, state, rulebook, _ = starting.muster(plan)
    state.solo = solo = starting.solo_among(bots, seed)
    assert solo
    players, rounds = starting.players(scenario.game, bots, seed), {}
    for _ in playout(GAMES[scenario.game].ruleset, rulebook, random_faces(seed), state, players):
        rounds[solo.round] = solo.asked
    questions.update(len(asked) for each in rounds.values() for asked in each.values())
    assert state.result
    return {side: "won", None: "drawn"}.get(state.result.winner, "lost")


def results(scenario: Scenario, seeds: range, questions: Counter[int]) -> Iterator[str]:
    for place, side in enumerate(scenario.sides):
        for seed in seeds:
            yield play(scenario, side, seed + place * len(seeds), questions)


def summary(found: Counter[str]) -> str:
    return ", ".join(f"{found[each]} {each}" for each in ("won", "drawn", "lost"))


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1000)
    given = parser.parse_args()
    every = {id: each for id, each in all_scenarios().items() if is_playable_on_screen(each)}
    totals: dict[str, tuple[Counter[str], Counter[int]]] = {}
    for n, id in enumerate(given.scenarios or every):
        total, questions = totals.setdefault(every[id].game, (Counter(), Counter()))
        first = given.seed + 2 * given.seeds * n
        found = Counter(results(every[id], range(first, first + given.seeds), questions))
        total.update(found)
        print(f"{id}: {summary(found)}", flush=True)
    for game, (total, questions) in totals.items():
        mean = sum(n * times for n, times in questions.items()) / questions.total()
        print(f"{game}: {summary(total)}. Wins: {shown(share(total['won'], total.total()))}")
        print(f"  {mean:.2f} questions an activation: {dict(sorted(questions.items()))}")


if __name__ == "__main__":
    main()
