"""What a support is worth: a scenario's own force with it and without it, on the same seeds.

uv run python -m benchmarks.worth [--games 200] [--seed 1000] [--bot greedy]
"""

import tomllib
from argparse import ArgumentParser
from typing import NamedTuple

import tomli_w

from benchmarks.shares import shown
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.app.studies.study import run_study
from warumpire.plugins.installed import GAMES


class PlayedOut(NamedTuple):
    title: str
    scenario: str
    side: str
    option: str
    """The support that is taken away, or the key that is taken from every support."""
    rule: str
    """It has been used if this comes up."""


TRIALS = (
    PlayedOut("Two claymores", "dmz/trail-ambush", "free-world", "claymores", "dmz.temporary-pin"),
    PlayedOut("A booby trap", "dmz/patrol", "communist", "booby-trap", "dmz.booby-trap"),
    PlayedOut("A scout", "dmz/village-sweep", "free-world", "kit-carson-scout", "dmz.scout-detect"),
    PlayedOut(
        "Veteran pioneers", "dmz/river-crossing", "free-world", "pioneers", "pioneers.bridge"
    ),
    PlayedOut("A tripod gun team", "dmz/patrol", "communist", "tripod-gun-team", ""),
)


def without(trial: PlayedOut) -> str:
    scenario = all_scenarios()[trial.scenario]
    file = GAMES[scenario.game].sample_forces()[scenario.sides[trial.side].force]
    force = tomllib.loads(file.read_text(encoding="utf-8"))
    left = [
        {key: value for key, value in support.items() if key != trial.option}
        for support in force["support"]
        if support["option"] != trial.option
    ]
    if left == force["support"]:
        raise SystemExit(f"{file.name} has no {trial.option}.")
    return tomli_w.dumps(force | {"support": left})


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--scheduler", help="a Dask scheduler's address")
    parser.add_argument("--bot", default="greedy")
    given = parser.parse_args()
    for trial in TRIALS:
        sides = all_scenarios()[trial.scenario].sides
        found = run_study(
            trial.scenario,
            given.games,
            [given.bot] * 2,
            seed=given.seed,
            scheduler=given.scheduler,
            forces={trial.side: without(trial)},
            against_forces={trial.side: sides[trial.side].force},
        )
        own, enemy = sorted(found["difference"]["sides"], key=lambda s: s["id"] != trial.side)
        harm = "{value:+.1f} ({low:+.1f} to {high:+.1f})".format(**enemy["casualties"]["mean"])
        used = [rule["share"] for rule in found["against"]["rules"] if rule["id"] == trial.rule]
        cells = (trial.title, trial.scenario, shown(own["win_rate"], "+"), harm, *map(shown, used))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
