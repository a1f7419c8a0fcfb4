"""Fits the weights of DMZ's `chances` to bots' games, and shows how well those in use do.

uv run python -m benchmarks.dmz_chances [--games 20] [--seed 0] [--bots expert,expert]

It takes each side's view as a phase begins, weighs every game alike however long it is, and fits a
logistic regression that is drawn a little towards the weights in use.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from warumpire.app.play import autoplay, starting
from warumpire.app.play.starting import GamePlan
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.dice import random_faces
from warumpire.engine.bots.playout import playout
from warumpire.engine.bots.tactics import Outlook
from warumpire.games.dmz.bots import known_to
from warumpire.games.dmz.bots.chances import WEIGHTS, Standing, lead
from warumpire.games.dmz.ruleset import RULESET

PULL, ROUNDS = 0.3, 60
"""Towards the weights in use, in games; and how often each weight is stepped."""


class Sample(NamedTuple):
    lead: Sequence[float]
    won: float
    share: float
    """Of its game."""

    def foretold(self, weights: Sequence[float]) -> float:
        return 1 / (1 + exp(-sum(w * each for w, each in zip(weights, self.lead, strict=True))))


def samples(plan: GamePlan, seed: int) -> Iterator[Sample]:
    _, game, rulebook, _ = starting.muster(plan)
    assert isinstance(game, RULESET.state)
    seen, players = [], starting.players("dmz", plan.bots, seed)
    for play in playout(RULESET, rulebook, random_faces(seed), game, players):
        if game.stage == "command":
            looks = (Outlook(side, known_to(game, side), play.rules, "") for side in game.sides)
            seen += [(look.side, lead(look)) for look in looks]
    assert game.result
    for side, ahead in seen:
        yield Sample(ahead, {side: 1, None: 0.5}.get(game.result.winner, 0), 1 / len(seen))


def fitted(every: Sequence[Sample]) -> list[float]:
    """By Newton's method, a weight at a time."""
    weights = list(WEIGHTS)
    for n in list(range(len(weights))) * ROUNDS:
        slope, curve = PULL * (WEIGHTS[n] - weights[n]), PULL
        for each in every:
            chance = each.foretold(weights)
            slope += each.share * (each.won - chance) * each.lead[n]
            curve += each.share * chance * (1 - chance) * each.lead[n] ** 2
        weights[n] += slope / curve
    return weights


def show_calibration(every: Sequence[Sample]) -> None:
    for fifth in range(5):
        band = [each for each in every if int(each.foretold(WEIGHTS) * 4.9999) == fifth]
        if games := sum(each.share for each in band):
            said = sum(each.share * each.foretold(WEIGHTS) for each in band) / games
            won = sum(each.share * each.won for each in band) / games
            print(f"Foretold {said:.0%}, won {won:.0%}, in {games:.0f} games' worth of phases")


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--games", type=int, default=20, help="of each scenario")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bots", default="expert,expert")
    given, every = parser.parse_args(), list[Sample]()
    for scenario in (each for each in all_scenarios().values() if each.game == "dmz"):
        plan = autoplay.between(scenario, stock_house(), given.bots.split(","))
        for seed in range(given.seed, given.seed + given.games):
            every += samples(plan, seed)
    show_calibration(every)
    print(Standing(*(round(weight, 2) for weight in fitted(every))))


if __name__ == "__main__":
    main()
