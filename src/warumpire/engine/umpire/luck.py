"""Whether a side's dice were as good as they should have been."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from warumpire.dice import FACES, SIDES, Handful
from warumpire.engine.state import Luck
from warumpire.messages import Words, _

_DEVIATIONS = 1.96  # fair dice land this close to their average in 19 games of 20
_FEWEST_DICE, _LEAST_VARIANCE = 10, 2  # with fewer, that normal approximation is too rough


def tally(luck: Luck, handful: Handful, faces: Sequence[int], real: bool) -> None:
    """`real` is false for faces that only stand in for a summary."""
    if real and handful.sides == SIDES:
        for face in faces:
            luck.faces[face - 1] += 1
    table = handful.table
    if table and table.dud:
        chance = 1 - table.results.count(table.dud) / handful.sides
        luck.successes += sum([table.results[face - 1] != table.dud for face in faces])
        luck.expected = round(luck.expected + chance * len(faces), 6)
        luck.variance = round(luck.variance + chance * (1 - chance) * len(faces), 6)


class LuckFinding(NamedTuple):
    what: Words
    found: float
    least: float
    most: float

    @property
    def verdict(self) -> str:
        return (
            "high" if self.found > self.most else "low" if self.found < self.least else "ordinary"
        )


def findings(luck: Luck) -> Iterator[LuckFinding]:
    """Each figure, with the range that fair dice would be expected to give."""
    if (dice := sum(luck.faces)) >= _FEWEST_DICE:
        average = sum(face * times for face, times in zip(FACES, luck.faces, strict=True)) / dice
        fair, spread = (SIDES + 1) / 2, _DEVIATIONS * sqrt((SIDES**2 - 1) / 12 / dice)
        least, most = max(fair - spread, 1), min(fair + spread, SIDES)
        yield LuckFinding(_("Average face"), round(average, 2), round(least, 2), round(most, 2))
    if luck.variance >= _LEAST_VARIANCE:
        spread = _DEVIATIONS * sqrt(luck.variance)
        least, most = max(luck.expected - spread, 0), luck.expected + spread
        yield LuckFinding(_("Dice that succeeded"), luck.successes, round(least), round(most))


def of(handful: Handful, faces: Sequence[int]) -> float:
    """A handful's successes, less those that were to be expected. A sum counts in dice."""
    table = handful.table
    if table is None:
        return round((sum(faces) - len(faces) * (handful.sides + 1) / 2) / handful.sides, 2)
    if table.dud not in table.results:
        return 0
    good = [result != table.dud for result in table.results]
    return round(sum(good[face - 1] for face in faces) - len(faces) * sum(good) / len(good), 2)
