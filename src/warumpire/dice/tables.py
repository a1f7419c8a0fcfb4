"""What the faces of a die mean."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import lcm
from typing import NamedTuple

from warumpire.messages import Message, Words, _, term

SIDES = 6
FACES = range(1, SIDES + 1)


class DiceSum(NamedTuple):
    """Dice that are added up, such as 2D6."""

    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}D{self.sides}"

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2


D6 = DiceSum(1, SIDES)


class Then(NamedTuple):
    """A face that sends its die on to another table, as a hit goes on to its effect."""

    result: str
    table: "DieTable"


@dataclass(frozen=True)
class DieTable:
    """The result of each face of one die, from 1 upwards."""

    rule: str
    purpose: Words
    faces: tuple[str | Then, ...]
    dud: str = ""
    """The result, if any, of a die that has come to nothing."""
    names: Mapping[str, Words] = field(default_factory=dict, compare=False)
    """What results are called, where they are no words of the rules."""

    def __hash__(self) -> int:
        """The odds look a table up for every path, so this leaves out the tables nested in it."""
        return hash(self.purpose)

    def called(self, purpose: Message) -> "DieTable":
        """The same, told apart from others by a purpose that is given its old one as `roll`."""
        return replace(self, purpose=purpose.given(roll=self.purpose))

    def name_of(self, result: str) -> Words:
        return self.names.get(result) or term(result)

    @cached_property
    def results(self) -> tuple[str, ...]:
        """What each face is called, whether or not it goes on to another table."""
        return tuple([face.result if isinstance(face, Then) else face for face in self.faces])

    def lowest(self, *results: str) -> int:
        """The lowest face with one of these results, or one more than the die has."""
        faces = (face for face, result in enumerate(self.results, 1) if result in results)
        return next(faces, len(self.faces) + 1)

    @cached_property
    def depth(self) -> int:
        """The most times that one die is thrown on this table and those it leads to."""
        return 1 + max((f.table.depth for f in self.faces if isinstance(f, Then)), default=0)

    @cached_property
    def weights(self) -> Counter[str]:
        """How likely one die is to end on each result, in whole numbers."""
        onward = [face.table.weights.total() for face in self.faces if isinstance(face, Then)]
        per_face = lcm(*onward)
        weights: Counter[str] = Counter()
        for face in self.faces:
            ends = face.table.weights if isinstance(face, Then) else Counter({face: 1})
            scale = per_face // ends.total()
            for result, weight in ends.items():
                weights[result] += weight * scale
        return weights


def needs(target: int, rule: str, purpose: Words, success: str | Then, failure: str) -> DieTable:
    """A D6 that succeeds on `target` or more. Below 2 it cannot fail, and above 6 it must."""
    failing = min(max(target - 1, 0), SIDES)
    faces = (failure,) * failing + (success,) * (SIDES - failing)
    return DieTable(
        rule, _("{purpose} on {target}+", purpose=purpose, target=max(target, 1)), faces, failure
    )
