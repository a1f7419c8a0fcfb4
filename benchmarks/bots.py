"""How often one bot beats another in every scenario, with sides swapped, and how long it thinks.

uv run python -m benchmarks.bots [--bots expert,veteran] [--games 8] [--seed 1000] [SCENARIO ...]
uv run python -m benchmarks.bots --thinking [SCENARIO ...]
"""

import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from statistics import fmean, quantiles

from benchmarks.shares import shown
from warumpire.app.play import autoplay
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.app.studies.study import run_study
from warumpire.lab.intervals import share


def thinking(id: str, bot: str, seed: int) -> str:
    """The seconds of each decision in one game against itself."""
    plan, times = autoplay.between(all_scenarios()[id], stock_house(), [bot] * 2), []
    _, match = autoplay.set_up(plan, seed)
    while think := match.bots_turn():
        start = time.perf_counter()
        given = think()
        times.append(time.perf_counter() - start)
        match.answer(*given)
    figures = fmean(times), quantiles(times, n=20)[-1], max(times)
    return f"| `{id}` | {len(times)} | " + " | ".join(f"{each:.2f} s" for each in figures) + " |"


def row(name: str, games: Counter[str]) -> str:
    won, drawn, lost = (games[each] for each in ("won", "drawn", "lost"))
    failed = f" {games['failed']} FAILED" * bool(games["failed"])
    return f"| {name} | {won}, {drawn}, {lost} | {shown(share(won, won + lost))} |{failed}"


def main() -> None:
    parser = ArgumentParser()
    mapped = [id for id, scenario in all_scenarios().items() if scenario.layout]
    parser.add_argument("scenarios", nargs="*", default=mapped)
    parser.add_argument("--bots", default="expert,veteran")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--thinking", action="store_true")
    given, totals = parser.parse_args(), defaultdict[str, Counter[str]](Counter)
    bots = given.bots.split(",")
    for id in given.scenarios:
        if given.thinking:
            print(thinking(id, bots[0], given.seed), flush=True)
            continue
        found = run_study(id, given.games, bots, seed=given.seed, workers=given.workers, swap=True)
        (won, lost), failed = found["wins"], found["errors"] + found["timeouts"]
        games = Counter(won=won, drawn=found["draws"], lost=lost, failed=failed)
        totals[id.partition("/")[0]] += games
        print(row(f"`{id}`", games), flush=True)
    for game, games in totals.items():
        print(row(f"All of `{game}`", games))


if __name__ == "__main__":
    main()
