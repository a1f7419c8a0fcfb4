"""Games a second on one core, beside catanatron's, and 1,000 greedy games on every core.

uv run --with catanatron python -m benchmarks.speed [--profile]
"""

import cProfile
import pstats
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

from catanatron import Color, Game, RandomPlayer

from warumpire.app.play import autoplay
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.app.studies.study import run_study

SECONDS = 15


def rates(play: Callable[[int], int]) -> tuple[float, float]:
    """Games and decisions a second of CPU time. `play` takes a seed, and gives its decisions."""
    play(10**6)
    start, decisions = time.process_time(), 0
    for games in count(1):
        decisions += play(games)
        if (spent := time.process_time() - start) > SECONDS:
            return games / spent, decisions / spent
    raise AssertionError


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
    yardstick, decisions = rates(catan)
    print(f"catanatron: {yardstick:.1f} games and {decisions:,.0f} decisions a second", flush=True)
    for id in ("raid/patrol", "dmz/patrol"):
        for bot in ("random", "greedy"):
            games, decisions = rates(play := ours(id, bot))
            ratio = f"{games / yardstick:.2f} of catanatron"
            print(
                f"{id}, {bot}: {games:.1f} games ({ratio}) and {decisions:,.0f} decisions a second"
            )
            if "--profile" in sys.argv:
                print(f"  {profile(play)}", flush=True)
    start = time.perf_counter()
    run_study("raid/patrol", 1000, ["greedy"] * 2)
    print(f"1,000 greedy games of raid/patrol: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
