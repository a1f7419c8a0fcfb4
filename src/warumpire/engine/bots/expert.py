"""The bot that searches: it tries its ideas on guesses at the game, and takes the best.

A guess has the enemy's secrets drawn afresh. Each is played twice, with the same dice for every
idea, the second time with each die turned over, so that luck mostly cancels out. Ideas that fall
behind are dropped, until one is left or the trials are used up.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import sqrt
from statistics import fmean, pstdev
from typing import Any

from warumpire.dice import Handful
from warumpire.engine import Claim, Question
from warumpire.engine.bots.players import EXPERT, Tactician, answer_of
from warumpire.engine.bots.position import MOST_GUESSES, PASS, Position
from warumpire.engine.bots.tactics import Idea, Outlook, Search, Tactics
from warumpire.engine.history.replay import Misfit
from warumpire.engine.state import GameState
from warumpire.engine.umpire.players import Decision, Moment
from warumpire.errors import UmpireError
from warumpire.rulings import Settings


def chances(tactics: Tactics[Any, Any], state: GameState, rules: Settings, side: str) -> float:
    """Of winning, as far as a side can tell, with a draw as a half."""
    if state.result:
        return {side: 1, None: 0.5}.get(state.result.winner, 0)
    assert tactics.search, "Only a game with a `Search` can judge a position."
    return tactics.search.chances(Outlook(side, tactics.known_to(state, side), rules, ""))


@dataclass
class TriedIdea:
    idea: Idea
    results: list[float] = field(default_factory=list)
    is_chancy: bool = True
    """Whether dice were thrown in its trials."""

    @property
    def chances(self) -> float:
        return fmean(self.results)

    @property
    def worth(self) -> float:
        return self.chances + self.idea.lean

    def doubt(self, spread: float) -> float:
        """How far from its worth luck may have left it."""
        seen = (pstdev(self.results) + spread / len(self.results)) / 2
        return self.is_chancy * seen / sqrt(len(self.results))


class _TrialDice:
    def __init__(self, seed: str, turned_over: bool) -> None:
        self._dice, self._turned_over, self.were_thrown = random.Random(seed), turned_over, False

    def __call__(self, handful: Handful) -> list[int]:
        self.were_thrown = True
        faces = (self._dice.randint(1, handful.sides) for _ in range(handful.number))
        return [handful.sides + 1 - face if self._turned_over else face for face in faces]


@dataclass(frozen=True)
class Expert:
    tactics: Tactics[Any, Any]
    search: Search[Any, Any]
    seed: str
    effort: float = 1
    """The share of the game's usual trials that it makes for an answer."""
    searches = True

    def outlook(self, moment: Moment) -> Outlook[Any, Any]:
        return Tactician(self.tactics, EXPERT, self.seed).outlook(moment)

    def answer(self, moment: Moment, question: Question) -> Decision:
        planner = self.search.planner(self.outlook(moment))
        ideas = planner.ideas(question)
        for idea in [each.idea for each in self.weigh(moment, ideas)] if ideas[1:] else ideas:
            if question.accepts(idea.decision.answer):
                return idea.decision
        return answer_of(planner, question)

    def claim(self, moment: Moment, claims: Sequence[Claim]) -> Decision | None:
        planner = self.search.planner(self.outlook(moment))
        ideas = planner.claim_ideas(claims)
        # A pass is not recorded, so it must come out the same wherever the game is opened.
        if not (tried := ideas and replace(self, effort=1).weigh(moment, ideas)):
            return planner.claim(claims)
        best = tried[0].idea.decision
        return None if best.answer == PASS else best

    def weigh(self, moment: Moment, ideas: Sequence[Idea]) -> list[TriedIdea]:
        """From the best. One that is refused, or that no trial was left for, is not among them."""
        every = running = [TriedIdea(idea) for idea in ideas]
        left, spread = round(self.search.trials * self.effort), self.search.spread
        for guess, seed, turned_over in self._guesses(moment):
            due = [each for each in running if each.is_chancy]
            if not due or (left < len(due) and running is not every):
                break
            for each in due[:left]:
                self._try(each, guess, _TrialDice(seed, turned_over))
            left -= len(due)
            running = [each for each in running if each.results]
            if turned_over:
                least = max((each.worth - each.doubt(spread) for each in running), default=0)
                running = [each for each in running if each.worth + each.doubt(spread) >= least]
            if not running[1:]:
                break
        running = [each for each in running if each.results]  # no guess may have fitted
        dropped = [each for each in every if each.results and each not in running]
        return [each for some in (running, dropped) for each in sorted(some, key=_from_the_best)]

    def trials(self, moment: Moment, ideas: Sequence[Idea], most: int) -> list[TriedIdea]:
        """In their own order, with none dropped. One that throws no dice is tried only once."""
        every, guesses = [TriedIdea(idea) for idea in ideas], self._guesses(moment)
        for guess, seed, turned_over in islice(guesses, most):
            for each in (each for each in every if each.is_chancy):
                self._try(each, guess, _TrialDice(seed, turned_over))
            if not any(each.is_chancy for each in every):
                break
        return every

    def _guesses(self, moment: Moment) -> Iterator[tuple[Position, str, bool]]:
        seed = self.seed + moment.tag
        here = Position(moment, self.tactics, seed)
        for number in range(MOST_GUESSES):
            if (guess := here.determinize(moment.side)).is_at(moment):
                yield from ((guess, f"{seed}/{number}", turned) for turned in (False, True))

    def _try(self, tried: TriedIdea, guess: Position, dice: _TrialDice) -> None:
        (side, state, rules, *_), idea = guess.moment, tried.idea
        players = dict.fromkeys(state.names, Tactician(self.tactics, self.search.stand_in, ""))
        answers = idea.decision.answer, *idea.then
        try:
            after = guess.played_on(answers, players, dice, self.search.steps)
        except (UmpireError, Misfit):  # it is not on offer in this guess
            return
        tried.results.append(chances(self.tactics, after, rules, side))
        tried.is_chancy = dice.were_thrown or len(tried.results) > 1


def _from_the_best(tried: TriedIdea) -> float:
    return -tried.worth
