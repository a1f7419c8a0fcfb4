"""A study as plain data, and what a worker does with it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.metadata import version
from itertools import islice
from time import perf_counter
from typing import NamedTuple, Self

from warumpire.app.play import autoplay
from warumpire.app.play.starting import Army, GamePlan
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.lab import scheduler, totals
from warumpire.lab.scheduler import OutOfTime, WorkerLost, WorkersLost
from warumpire.lab.totals import DRAW, ERROR, LENGTH, TIMEOUT, Failure, GameTotals, Totals
from warumpire.messages import (
    stock_text,
)
from warumpire.scenario import read_scenario
from warumpire.store.campaigns import ForceFile
from warumpire.store.exports import packed

MOST_MOVES_SAVED = 3000
"""Or a game that never ends would be too large to open."""
WORKER_DIED = stock_text("Each worker that played it died.")
OUT_OF_TIME = "It passed the time limit"
"""How the message of such a failure begins."""


@cache
def release() -> str:
    return version("warumpire")


class Recipe(NamedTuple):
    """A plan without its bots, which can be hashed, sent and stored as JSON."""

    scenario: tuple[str, str, str]
    house: str
    armies: tuple[tuple[str, str], ...]
    """Each side, with its force's file as JSON."""
    anyway: bool = False

    @classmethod
    def of(cls, plan: GamePlan) -> Self:
        armies = ((side, frozen(army.file)) for side, army in plan.armies.items())
        scenario = plan.scenario.text, plan.scenario.id, plan.scenario.game
        return cls(
            scenario, json.dumps(plan.house.beyond(stock_house())), tuple(armies), plan.anyway
        )

    def plan(self, bots: Sequence[str]) -> GamePlan:
        text, id, game = self.scenario
        armies = {side: Army.of(thawed(ForceFile, file)) for side, file in self.armies}
        house = open_house(json.loads(self.house) or None)
        return autoplay.between(
            read_scenario(text).called(id, game), house, bots, armies, self.anyway
        )


@lru_cache(8)
def _trials(recipe: Recipe, bots: tuple[str, ...]) -> autoplay.Trials:
    return autoplay.Trials(recipe.plan(bots))


class Schedule(NamedTuple):
    """Who plays each game, and on what seed, from its number alone."""

    arms: tuple[Recipe, ...]
    sides: tuple[str, ...]
    bots: tuple[str, ...]
    seed: int
    swap: bool
    release: str

    def seed_of(self, number: int) -> int:
        """Hashed, so that studies on neighbouring seeds share no game. Two of one bot are not
        paired, as they would play the very same game twice."""
        paired = self.swap and len(set(self.bots)) > 1
        key = f"{self.seed}/{number // 2 if paired else number}"
        return int.from_bytes(blake2b(key.encode(), digest_size=6).digest())

    def seating(self, number: int) -> tuple[int, int]:
        """Which bot has each side."""
        return (1, 0) if self.swap and number % 2 else (0, 1)

    def bots_of(self, number: int) -> tuple[str, ...]:
        return tuple(self.bots[place] for place in self.seating(number))

    def play(self, batch: range) -> tuple[Totals, float]:
        if self.release != release():
            raise WorkersLost(
                stock_text(
                    "A worker has Warumpire {found}, and not {wanted}.",
                    found=release(),
                    wanted=self.release,
                )
            )
        began, found = perf_counter(), Totals()
        for number in batch:
            found.note(*(self._result(number, arm, found) for arm in range(len(self.arms))))
        return found, perf_counter() - began

    def given_up(self, number: int, cause: WorkerLost | OutOfTime) -> Totals:
        """In both arms of a comparison, as a worker that is gone cannot say which it was in."""
        found, kind, message = Totals(), ERROR, WORKER_DIED
        if isinstance(cause, OutOfTime):
            kind, limit = TIMEOUT, f"{scheduler.GAME_SECONDS:g}"
            message = stock_text("It passed the time limit of {seconds} seconds.", seconds=limit)
        found.note(*(GameTotals(self._ending(kind)) for _ in self.arms))
        found.keep(Failure(number, bool(arm), kind, message) for arm in range(len(self.arms)))
        return found

    def _ending(self, *ways: str) -> dict[str, int]:
        wins = (*map(totals.side_won, self.sides), *map(totals.bot_won, (0, 1)))
        return {way: int(way in ways) for way in (*wins, DRAW, TIMEOUT, ERROR)}

    def _result(self, number: int, arm: int, found: Totals) -> GameTotals:
        try:
            trial = _trials(self.arms[arm], self.bots_of(number)).play(self.seed_of(number))
        except Exception as error:
            kind = TIMEOUT if isinstance(error, autoplay.Stalled) else ERROR
            found.keep([Failure(number, bool(arm), kind, f"{type(error).__name__}: {error}"[:300])])
            return GameTotals(self._ending(kind))
        if trial.winner:
            bot = self.seating(number)[self.sides.index(trial.winner)]
            ending = self._ending(totals.side_won(trial.winner), totals.bot_won(bot))
        else:
            ending = self._ending(DRAW)
        losses = {totals.lost_by(side): lost for side, lost in trial.casualties.items()}
        measures = ending | losses | {LENGTH: trial.length}
        return GameTotals(measures, trial.decisions, trial.rules, trial.fallen)

    def saved(self, failure: Failure) -> bytes | None:
        """The game as it stood before the answer that broke it, since one that is past that would
        break again as it is opened. There is none if it broke before its first question, or
        if it ran out of time, as even setting it up might hang this process."""
        if failure.message.startswith(OUT_OF_TIME):
            return None
        plan = self.arms[failure.against].plan(self.bots_of(failure.number))
        seed, safe = self.seed_of(failure.number), 0
        with suppress(Exception):
            if failure.message != WORKER_DIED:
                for _ in islice(autoplay.moves(autoplay.set_up(plan, seed)[1]), MOST_MOVES_SAVED):
                    safe += 1
        with suppress(Exception):
            game, match = autoplay.set_up(plan, seed)
            for _ in islice(autoplay.moves(match), safe):
                pass
            return packed(game)
        return None
