"""Random games of every mission on screen, with the table checked after each decision.

uv run python -m scripts.soak [--games 200] [--from-seed 0] [SCENARIO ...]
"""

import re
import traceback
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from math import dist
from pathlib import Path

from warumpire.app import autoplay
from warumpire.app.catalogue import stock_house
from warumpire.app.scenarios import all_scenarios, is_playable_on_screen
from warumpire.board.bases import overlap
from warumpire.board.shapes import crossing
from warumpire.board.terrain import Barrier
from warumpire.engine.match import Match
from warumpire.engine.placing import PLACE
from warumpire.engine.records import MEASURED, Record
from warumpire.games.raid.play.screen.survey import Survey
from warumpire.lengths import CM
from warumpire.store.formats import packed

MISSIONS = [id for id, scenario in all_scenarios().items() if is_playable_on_screen(scenario)]


class Steward:
    """Checks the table after each decision. It measures paths itself, and trusts no cost."""

    def __init__(self) -> None:
        self._seen: dict[str, object] = {}
        self._checked: list[Record] = []
        self._limit = 0.0
        self._walls: list[Barrier] = []

    def check(self, match: Match) -> None:
        game, survey = match.state, Survey(match.state, match.rules)
        bases = {id: s.base for unit in game.units.values() for id, s in unit.stands.items()}
        terrain, is_falling = survey.terrain, game.stage == "embers"
        for id, base in bases.items():
            if self._seen.get(id) != (base, terrain) and not is_falling:
                assert not (why := terrain.objection(base)), f"{id}: {why}"
                crushed = [other for other in bases if other != id and overlap(base, bases[other])]
                assert not crushed, f"{id} overlaps {crushed}"
                self._seen[id] = base, terrain
        for record in (record for step in match.steps[-4:] for record in step.records):
            if record.kind in {PLACE, MEASURED} and record not in self._checked:
                self._checked = [record, *self._checked[:20]]
                self._check_paths(survey, record)
        limits = re.findall(
            r"up to ([\d.]+) cm", " ".join(q.prompt for q in match.pending.values())
        )
        self._limit = float(limits[0]) if limits else 0
        # Kept for the next move, since a door may be shut behind those who went through it.
        self._walls = list(terrain.barriers)

    def _check_paths(self, survey: Survey, record: Record) -> None:
        unit = survey.game.units[record.key.partition("/")[0]]
        charging = record.kind == MEASURED
        limit = unit.charge_range(survey.rules).number(CM) if charging else self._limit
        for _, path in record.value.values() if charging else record.value.get("moves", ()):
            legs = [(a, b) for a, b in pairwise(path) if a[2] == b[2]]
            climbed = sum(max(b[2] - a[2], 0) for a, b in pairwise(path))
            far = climbed + sum(dist(a[:2], b[:2]) for a, b in legs)
            assert far <= limit + 0.01, f"{unit.id} went {far} cm, of {limit}"
            for (a, b), wall in product(legs, self._walls):
                if (
                    crossing(a[:2], b[:2], wall.a, wall.b) is not None
                    and wall.solid
                    and wall.is_at(a[2])
                ):
                    assert wall.top - a[2] <= 2.5 or wall.piece.climbable, (
                        f"{unit.id} went through the {wall.piece.name}"
                    )


def play(id: str, seed: int, keep: Path | None = None) -> Match:
    scenario, steward = all_scenarios()[id], Steward()
    saved, match = autoplay.set_up(scenario, stock_house(), seed)
    try:
        for _ in autoplay.moves(match, autoplay.seated(["random"] * 2, scenario, seed)):
            steward.check(match)
    except Exception:
        if keep:
            keep.write_bytes(packed(saved))
        raise
    return match


def _outcome(job: tuple[str, int]) -> str:
    id, seed = job
    file = Path(f"failed-{id.partition('/')[2]}-{seed}.warumpire")
    try:
        return play(id, seed, file).state.result.winner or "draw"
    except Exception:
        print(f"{id}, seed {seed}, saved as {file}\n{traceback.format_exc(limit=-4)}", flush=True)
        return "ERROR"


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("scenarios", nargs="*", default=MISSIONS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--from-seed", type=int, default=0)
    given, errors = parser.parse_args(), 0
    seeds = range(given.from_seed, given.from_seed + given.games)
    with ProcessPoolExecutor() as pool:
        for id in given.scenarios:
            outcomes = Counter(pool.map(_outcome, [(id, seed) for seed in seeds]))
            errors += outcomes["ERROR"]
            print(id, dict(outcomes), flush=True)
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
