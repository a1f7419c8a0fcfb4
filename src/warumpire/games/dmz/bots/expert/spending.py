"""The best way to share out a hand of command dice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

MOST = 4
"""The highest score that dice may be added up to."""

Hand = tuple[int, ...]


class Task(NamedTuple):
    """Something that an activation could do."""

    worth: float
    teams: frozenset[str] = frozenset()
    """Those that it uses up."""


class Activatable(NamedTuple):
    id: str
    score: int
    who: str
    tasks: Sequence[Task]
    """From the best."""
    most: int = 1
    """Of them, as a leader has initiatives."""
    is_last: bool = False
    """It would spoil others that came after it."""

    def best(self, used: frozenset[str]) -> Task:
        worth, left = 0.0, self.most
        if self.who in used:
            return Task(0, used)
        for task in self.tasks:
            if left and task.worth > 0 and used.isdisjoint(task.teams):
                worth, used, left = worth + task.worth, used | task.teams, left - 1
        return Task(worth, used | {self.who})


class Spent(NamedTuple):
    worth: float
    activation: Activatable
    dice: Hand


@lru_cache(256)
def _groupings(faces: Hand) -> list[tuple[Hand, ...]]:
    """Each way to add dice up, from that with the most activations."""
    if not faces:
        return [()]

    def with_the_first(rest: tuple[Hand, ...]) -> Iterator[tuple[Hand, ...]]:
        yield (faces[:1], *rest)
        for n, hand in enumerate(rest):
            if sum(hand) + faces[0] <= MOST:
                yield (*rest[:n], (faces[0], *hand), *rest[n + 1 :])

    every = {tuple(sorted(w)) for rest in _groupings(faces[1:]) for w in with_the_first(rest)}
    return sorted(every, key=lambda hands: (-len(hands), hands))


def best_plan(
    faces: Sequence[int], activations: Sequence[Activatable], busy: frozenset[str] = frozenset()
) -> list[Spent]:
    """In the order in which to carry them out. `busy` teams are left out."""
    useful = [each for each in activations if each.best(busy).worth > 0]

    def shared_out(hands: Sequence[Hand]) -> list[Spent]:
        used, plan = busy, []
        for hand in hands:
            fitting = ((each.best(used), each) for each in useful if each.score == sum(hand))
            best = max(fitting, key=lambda pair: pair[0].worth, default=None)
            if best and best[0].worth > 0:
                used = best[0].teams
                plan.append(Spent(best[0].worth, best[1], hand))
        return plan

    orders = (2, 3, 4, 1), (4, 3, 2, 1), (3, 2, 1, 4)
    plans = (
        shared_out(sorted(hands, key=lambda hand: order.index(sum(hand))))
        for hands in _groupings(tuple(sorted(faces))[:7])
        for order in orders
    )
    plan = max(plans, key=lambda plan: round(sum(each.worth for each in plan), 3))
    return sorted(plan, key=lambda s: (s.activation.is_last, s.activation.most > 2, -s.worth))
