"""The decisions of a finished game that cost one side most.

Each is judged by trials from where the player stood, with fresh dice and guesses at the enemy's
secrets, so what really followed plays no part. All are screened with two trials, the likeliest are
searched, and what a search finds is measured on dice that had no part in finding it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from statistics import fmean, stdev
from typing import Any, NamedTuple

from warumpire.engine import Question, Ruleset
from warumpire.engine.asking.plans import FIGURES
from warumpire.engine.asking.questions import OPTION
from warumpire.engine.bots.expert import Expert, chances
from warumpire.engine.bots.tactics import Idea
from warumpire.engine.coach.advice import Rated, with_a_reason
from warumpire.engine.coach.choices import Bystander, PlayersChoice, no_dice
from warumpire.engine.history.records import GameStep, Record
from warumpire.engine.history.replay import Misfit, Script
from warumpire.engine.history.snapshots import thawed
from warumpire.engine.match.running import Run
from warumpire.engine.sequence.placing import MOVES, PLACE
from warumpire.engine.umpire.players import Decision
from warumpire.engine.umpire.rulebook import Rulebook
from warumpire.engine.umpire.umpire import Conditions
from warumpire.errors import UmpireError

MOST_SHOWN, MOST_SEARCHED = 3, 12
TO_SCREEN, TO_MEASURE = 2, 12
"""Trials of an answer."""
LEAST_COST = 0.01
SCREENING = 0.65
"""Its usual share of the work."""
_DECISIONS = {"choice", PLACE}
_NO_LONGER_FITS = (Misfit, UmpireError, LookupError, ValueError)


class Mistake(NamedTuple):
    step: int
    choice: PlayersChoice
    played: Rated
    better: Rated
    cost: float
    """In the chance of winning."""


class _Suspect(NamedTuple):
    drop: float
    step: int
    choice: PlayersChoice
    played: Idea


@dataclass
class Review:
    ruleset: Ruleset[Any, Any]
    rulebook: Rulebook
    expert: Expert
    side: str
    bots: Sequence[str]
    """The sides that the computer played."""
    steps: int
    step: Callable[[int], GameStep | None]
    """By its number, unless it cannot be read."""
    is_setting_up: Callable[[Any], bool]

    def __post_init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self.judged = self.skipped = 0
        """Decisions. One is skipped if today's rules no longer come to it."""

    def work(self) -> Iterator[float]:
        """Yields the share that is done, often enough to be put down and taken up again."""
        suspects: list[_Suspect] = []
        for number in range(self.steps):
            if step := self.step(number):
                found = [*suspects, *self._screen(step)]
                suspects = nlargest(MOST_SEARCHED, found, key=lambda each: each.drop)
            yield SCREENING * (number + 1) / self.steps
        worst: dict[int, Mistake] = {}
        for done, suspect in enumerate(suspects, 1):
            mistake, known = self._search(suspect), worst.get(suspect.step)
            if mistake and (known is None or mistake.cost > known.cost):
                worst[suspect.step] = mistake
            yield SCREENING + (1 - SCREENING) * done / len(suspects)
        self.mistakes = nlargest(MOST_SHOWN, worst.values(), key=lambda each: each.cost)

    def _screen(self, step: GameStep) -> Iterator[_Suspect]:
        own = [
            n for n, r in enumerate(step.records) if r.seat == self.side and r.kind in _DECISIONS
        ]
        for place in own if own and self._has_begun(step) else ():
            try:
                choice = self._as_it_stood(step, place)
                if len(choice.question.options) == 1 and choice.question.kind != PLACE:
                    continue
                then = tuple(_answer_in(step.records[later]) for later in own if later > place)
                played = Idea(Decision(choice.for_a_bot(_answer_in(step.records[place]))), then)
                drop = self._drop(step, choice, played)
            except _NO_LONGER_FITS:
                self.skipped += 1
            else:
                self.judged += 1
                if drop > 0:
                    yield _Suspect(drop, step.number, choice, played)

    def _has_begun(self, step: GameStep) -> bool:
        """Until both sides are set up, the chances swing with each unit that is placed."""
        try:
            return not self.is_setting_up(thawed(self.ruleset.state, step.snapshot))
        except _NO_LONGER_FITS:  # its decisions are then counted as skipped
            return True

    def _drop(self, step: GameStep, choice: PlayersChoice, played: Idea) -> float:
        """By how far an answer leaves the chances below what they were, or the rule of thumb's."""
        moment, expert = choice.moment, self.expert
        planner = expert.search.planner(expert.outlook(moment))
        usual = choice.unsearched(planner)
        others = [] if _is_the_same(choice.question, usual, played) else [usual]
        if not (others or choice.ideas(planner)):
            return -1
        after, *rest = expert.trials(moment, [played, *others], TO_SCREEN)
        # Within a step an order may be paid for and not yet carried out.
        states = moment.state, thawed(self.ruleset.state, step.snapshot)
        before = [chances(expert.tactics, each, moment.rules, self.side) for each in states]
        return max(before + [each.chances for each in rest if each.results]) - after.chances

    def _as_it_stood(self, step: GameStep, place: int) -> PlayersChoice:
        record, bots = step.records[place], dict.fromkeys(self.bots, Bystander())
        table = Conditions(no_dice, False, rolls_unasked=True, players=bots, step=step.number)
        run = Run(self.ruleset, self.rulebook, step, Script(step.records[:place]), table).play()
        for asked in run.pending:
            if (asked.kind, asked.seat, asked.key) == (record.kind, record.seat, record.key):
                return PlayersChoice.at(run.umpire.moment(asked.seat, asked.key), asked)
        raise Misfit

    def _search(self, suspect: _Suspect) -> Mistake | None:
        _drop, step, choice, played = suspect
        moment, expert = choice.moment, self.expert
        planner = expert.search.planner(expert.outlook(moment))
        ideas = choice.ideas(planner) or [choice.unsearched(planner)]
        # If his order was right and what he did with it wrong, the later answer takes the blame.
        tried = expert.weigh(moment, [played, *ideas])
        if not tried or _is_the_same(choice.question, best := tried[0].idea, played):
            return None
        his = [e for e in tried if _is_the_same(choice.question, e.idea, played)]
        played = his[0].idea._replace(decision=played.decision) if his else played
        afresh = replace(expert, seed=f"{expert.seed}afresh/")
        better, worse = afresh.trials(moment, [best, played], TO_MEASURE)
        if not (better.results and worse.results):
            return None
        cost = better.chances - worse.chances
        if cost < max(LEAST_COST, _luck(better.results, worse.results)):
            return None
        advised = Rated(with_a_reason(best, choice, planner), better.chances)
        return Mistake(step, choice, Rated(played, worse.chances), advised, cost)


def _answer_in(record: Record) -> Any:
    """As a player would have given it."""
    given = record.value
    if MOVES in given:
        return {FIGURES: [end for end, _path in given[MOVES]]}
    return given[OPTION] if len(given) == 1 else given


def _is_the_same(question: Question, one: Idea, other: Idea) -> bool:
    try:
        return question.read(one.decision.answer) == question.read(other.decision.answer)
    except UmpireError:
        return bool(one.decision.answer == other.decision.answer)


def _luck(one: Sequence[float], other: Sequence[float]) -> float:
    """The standard error of the gap between two answers, whose trials come in opposite pairs."""
    one, other = (([*each] * TO_MEASURE)[:TO_MEASURE] for each in (one, other))
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    pairs = [fmean(gaps[n : n + 2]) for n in range(0, TO_MEASURE, 2)]
    return float(stdev(pairs) / len(pairs) ** 0.5)
