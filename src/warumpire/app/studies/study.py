"""Many games between bots, and what they show."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event, RLock
from typing import Any

from markupsafe import Markup

from warumpire.app.play import autoplay, starting
from warumpire.app.play.new_game import ready_forces
from warumpire.app.play.starting import Army, GamePlan
from warumpire.app.rules.catalogue import all_rules, open_house, stock_house
from warumpire.app.rules.desk import SEED
from warumpire.app.scenarios.catalogue import scenario_at
from warumpire.app.scenarios.maps import map_picture
from warumpire.app.studies.batches import Recipe, Schedule, release
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.lab import findings, spans
from warumpire.lab.cluster import Cluster
from warumpire.lab.findings import CAVEAT, Findings
from warumpire.lab.processes import MOST_WORKERS, Processes, cores
from warumpire.lab.scheduler import Alone, Workers, WorkersLost, shared_out
from warumpire.lab.totals import Totals
from warumpire.languages import ENGLISH, speaking
from warumpire.messages import (
    _,
    stock_text,
    verbatim,
)
from warumpire.rulings import Whole
from warumpire.rulings.checks import Stated
from warumpire.rulings.facts import is_blank
from warumpire.rulings.house import House
from warumpire.scenario import Scenario
from warumpire.words import known_word

MOST_GAMES = 1_000_000
GAMES, WORKERS = Whole(1, MOST_GAMES), Whole(1, MOST_WORKERS)
STOPPED = stock_text("It was stopped early.")

Forces = Mapping[str, str | os.PathLike[str]]


class Study:
    """One thread runs it, and any other may read it or stop it. Bad input is refused here."""

    def __init__(
        self, plan: GamePlan, against: GamePlan | None, games: object, seed: object, swap: bool
    ) -> None:
        with about("games"):
            self.asked = GAMES.read(games)
        with about("seed"):
            seed = secrets.randbelow(10**6) if is_blank(seed) else SEED.read(seed)
        plans = [plan, against] if against else [plan]
        self.scenario, self._settings = plan.scenario, [_setting(plan)]
        self._houses = [each.house for each in plans]
        try:
            self._settings += [_setting(against)] if against else []
        except UmpireError as error:  # `about` would lose its kind
            raise type(error)(_("In what it is compared with:"), *error.lines) from None
        recipes, bots = tuple(map(Recipe.of, plans)), tuple(plan.bots.values())
        self.schedule = Schedule(recipes, tuple(plan.bots), bots, seed, swap, release())
        self.stop, self.trouble, self.over = Event(), "", False
        self.totals, self.done, self.lock = Totals(), list[range](), RLock()
        """While the lock is held, `done` has the numbers of just the games in the totals."""

    @property
    def played(self) -> int:
        return self.totals.games

    def run(self, crew: Workers, progress: Callable[[int], object] = lambda played: None) -> None:
        """Play the games that are not done, and close the crew. If it is lost, see `trouble`."""
        schedule, left = self.schedule, spans.missing(self.done, self.asked)
        try:
            with closing(crew):
                for batch, made in shared_out(crew, schedule.play, left, self.stop):
                    found = made if isinstance(made, Totals) else schedule.given_up(batch[0], made)
                    with self.lock:
                        self.totals.merge(found)
                        self.done = spans.joined([*self.done, batch])
                    progress(self.played)
        except WorkersLost as error:
            self.trouble = str(error)
        finally:
            self.over = True

    @speaking(ENGLISH)
    def findings(self) -> Findings:
        scenario, schedule, totals = self.scenario, self.schedule, self.totals
        with self.lock:
            fired = {id for arm in totals.arms for id in arm.rule_games}
            every = (rule for house in self._houses for rule in all_rules(house))
            rules = {r.id: r.title for r in every if r.game == scenario.game or r.id in fired}
            first, *second = (
                findings.of_arm(arm, totals.games, setting._replace(rules=rules))
                for arm, setting in zip(totals.arms, self._settings, strict=False)
            )
            changes = findings.of_changes(totals.changes, self._settings[0]) if second else None
            failures = totals.failures
        cut_short = self.over and first["games"] < self.asked
        return {
            "scenario": scenario.id,
            "title": scenario.title,
            "table": scenario.layout and [scenario.layout.width, scenario.layout.depth],
            "note": CAVEAT,
            "seed": schedule.seed,
            "swap": schedule.swap,
            "asked": self.asked,
            "stopped": (self.trouble or STOPPED) if cut_short else None,
            **first,
            "against": second[0] if second else None,
            "difference": changes,
            "failures": [
                {
                    "game": failure.number + 1,
                    "against": failure.against,
                    "kind": failure.kind,
                    "message": failure.message,
                    "seed": schedule.seed_of(failure.number),
                    "bots": list(schedule.bots_of(failure.number)),
                }
                for failure in failures
            ],
        }

    def failed_game(self, place: int) -> tuple[str, bytes] | None:
        """The name and content of a file for `replay`, by its place among the failures."""
        failure = self.totals.failures[place]
        content = self.schedule.saved(failure)
        name = f"game-{failure.number + 1}{'-b' * failure.against}.warumpire"
        return (name, content) if content else None

    def map(self) -> Markup:
        return map_picture(self.scenario, self._houses[0])


@speaking(ENGLISH)
def _setting(plan: GamePlan) -> findings.StudySetUp:
    scenario, house, trials = plan.scenario, plan.house, autoplay.Trials(plan)
    armies = {
        id: plan.armies.get(id) or _ready(side.force, scenario, house)
        for id, side in scenario.sides.items()
    }
    forces = {
        id: starting.read_army(each, scenario.game, house).name for id, each in armies.items()
    }
    names = {id: side.name for id, side in scenario.sides.items()}
    changes = {
        key: Stated.read(raw).raw
        for key, raw in house.beyond(stock_house()).items()
        if key != "name" and (key not in house.values or house.values[key].differs)
    }
    return findings.StudySetUp(
        list(plan.bots.values()),
        names,
        forces,
        house.name,
        changes,
        trials.clock,
        {},
        trials.illegal,
    )


def _ready(name: object, scenario: Scenario, house: House) -> Army:
    ready = ready_forces(scenario.game, house)
    what = _("a file or a sample for {game}", game=verbatim(scenario.game))
    return Army(ready[known_word(name, ready, what)].source)


def _armies(forces: Forces, scenario: Scenario, house: House) -> dict[str, Army]:
    armies = {}
    for typed, force in forces.items():
        side, text = known_word(typed, scenario.sides, _("a side")), os.fspath(force)
        if side in armies:
            raise UmpireError(_("{side} is given twice.", side=verbatim(side)))
        if "\n" in text.strip():
            armies[side] = Army(Source.of_text(stock_text("The force"), text))
        elif text not in ready_forces(scenario.game, house) and (
            Path(text).suffix or Path(text).name != text or os.path.isfile(text)  # noqa: PTH113
        ):
            armies[side] = Army(Source.at(text))
        else:
            armies[side] = _ready(text, scenario, house)
    return armies


def design(
    scenario: str | Scenario,
    games: object,
    bots: Sequence[str],
    *,
    seed: object = None,
    swap: bool = False,
    house: object = None,
    forces: Forces | None = None,
    against_forces: Forces | None = None,
    against_house: object = None,
    anyway: bool = False,
) -> Study:
    """For the terminal and for scripts, so a scenario, a force or house rules may be a path.

    A force may also be a sample's name or a file's text, and house rules a mapping. With either
    `against`, each game is played again with those in place of the first. With `anyway`, an
    illegal force is played, and the findings say so.
    """
    scenario = scenario_at(scenario) if isinstance(scenario, str) else scenario
    rules = open_house(house)
    with about("force"):
        armies = _armies(forces or {}, scenario, rules)
    plan, against = autoplay.between(scenario, rules, bots, armies, anyway), None
    if against_forces or against_house is not None:
        rules = rules if against_house is None else open_house(against_house)
        with about("against-force"):
            armies = armies | _armies(against_forces or {}, scenario, rules)
        against = replace(plan, house=rules, armies=armies)
    return Study(plan, against, games, seed, swap)


def crew_for(workers: int | None = None, scheduler: str | None = None) -> Workers:
    """Every core, unless told otherwise. With 0 workers, this thread plays."""
    if scheduler is not None:
        with about("scheduler"):
            return Cluster(scheduler.strip())
    return Alone() if workers == 0 else Processes(workers or cores())


def run_study(
    scenario: str | Scenario,
    games: int,
    bots: Sequence[str],
    *,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Findings:
    """What `simulate --json` prints. See `crew_for`, and `design` for the other options."""
    study = design(scenario, games, bots, seed=seed, **options)
    study.run(crew_for(workers, scheduler))
    if study.trouble:
        raise UmpireError(study.trouble)
    return study.findings()
