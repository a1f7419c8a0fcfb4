"""Greedy against greedy in every scenario. It fails if one is drawish or one-sided.

uv run python -m benchmarks.balance [--games 100] [--seed 1000] [SCENARIO ...]
"""

from argparse import ArgumentParser

from benchmarks.shares import shown
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.app.studies.study import run_study
from warumpire.lab.intervals import share

MOST_DRAWN, MOST_WON = 0.30, 0.60
"""Of all games, and of those that are decided."""


def main() -> None:
    parser = ArgumentParser()
    mapped = [id for id, scenario in all_scenarios().items() if scenario.layout]
    parser.add_argument("scenarios", nargs="*", default=mapped)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--scheduler", help="a Dask scheduler's address")
    given, unfair = parser.parse_args(), 0
    for id in given.scenarios:
        found = run_study(
            id, given.games, ["greedy"] * 2, seed=given.seed, scheduler=given.scheduler
        )
        won = [round(side["win_rate"]["value"] * given.games) for side in found["sides"]]
        faults = {
            "drawish": found["draws"] > MOST_DRAWN * given.games,
            "one-sided": max(won) > MOST_WON * sum(won),
            "failed games": found["errors"] + found["timeouts"],
        }
        first = f"{found['sides'][0]['name']} {shown(share(won[0], sum(won)))}"
        marks = "".join(f" {fault.upper()}" for fault, holds in faults.items() if holds)
        print(f"| `{id}` | {first} | {found['draws']} |{marks}", flush=True)
        unfair += bool(marks)
    raise SystemExit(bool(unfair))


if __name__ == "__main__":
    main()
