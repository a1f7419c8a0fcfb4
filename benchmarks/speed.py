"""Games a second on one core, beside catanatron's, and 1,000 greedy games on every core.

uv run --with catanatron python -m benchmarks.speed [--profile]
"""

import cProfile
import pstats
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import product
from pathlib import Path

from catanatron import Color, Game, RandomPlayer

from warumpire.app.play import autoplay
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.app.studies.study import run_study

SECONDS = 15


def rates(plays: Mapping[str, Callable[[int], int]]) -> dict[str, tuple[float, float]]:
    """Games and decisions a second of CPU time. Each takes a seed, and gives its decisions.

    They take turns, so that a machine whose speed drifts is as slow for one as for another.
    """
    spent, games, decisions = dict.fromkeys(plays, 0.0), Counter[str](), Counter[str]()
    for play in plays.values():
        play(10**6)
    while spent[name := min(spent, key=spent.__getitem__)] < SECONDS:
        games[name] += 1
        start = time.process_time()
        decisions[name] += plays[name](games[name])
        spent[name] += time.process_time() - start
    return {name: (games[name] / spent[name], decisions[name] / spent[name]) for name in plays}


def catan(seed: int) -> int:
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    game.play()
    return len(getattr(game.state, "actions", None) or game.state.action_records)


def ours(id: str, bot: str) -> Callable[[int], int]:
    trials = autoplay.Trials(autoplay.between(all_scenarios()[id], stock_house(), [bot] * 2))
    return lambda seed: trials.play(seed).decisions


def profile(play: Callable[[int], int]) -> str:
    """Each package's own share of the time."""
    with cProfile.Profile() as profiler:
        for seed in range(20):
            play(seed)
    shares = Counter[str]()
    for (file, _, _), (_, _, own, _, callers) in pstats.Stats(profiler).stats.items():
        spent = (
            {caller[0]: times[2] for caller, times in callers.items()}
            if file == "~"
            else {file: own}
        )
        for whose, seconds in spent.items():
            inside = Path(whose).as_posix().partition("warumpire/")[2].split("/")
            shares["tactics" if "tactics" in inside else inside[0] or "Python"] += seconds
    return ", ".join(f"{name} {own / shares.total():.0%}" for name, own in shares.most_common(6))


def main() -> None:
    pairs = product(("raid/patrol", "dmz/patrol"), ("random", "greedy"))
    plays = {f"{id}, {bot}": ours(id, bot) for id, bot in pairs}
    found = rates({"catanatron": catan} | plays)
    yardstick, decisions = found["catanatron"]
    print(f"catanatron: {yardstick:.1f} games and {decisions:,.0f} decisions a second")
    for name, play in plays.items():
        games, decisions = found[name]
        ratio = f"{games / yardstick:.3f} of catanatron"
        print(f"{name}: {games:.1f} games ({ratio}) and {decisions:,.0f} decisions a second")
        if "--profile" in sys.argv:
            print(f"  {profile(play)}", flush=True)
    start = time.perf_counter()
    run_study("raid/patrol", 1000, ["greedy"] * 2)
    print(f"1,000 greedy games of raid/patrol: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
