"""Dice that are really thrown, handful by handful, with a log of rolls and reasons."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from warumpire.dice.asking import CountedTally, Dice, Tally, check_pool
from warumpire.dice.tables import DiceSum, DieTable, Then
from warumpire.messages import Words, _, joined


class Handful(NamedTuple):
    """Dice that a player picks up and throws together."""

    rule: str
    purpose: Words
    number: int
    sides: int
    table: DieTable | None = None
    """What each face means, unless the dice are added up."""

    @property
    def words(self) -> Words:
        return _("{n}D{sides} {purpose}", n=self.number, sides=self.sides, purpose=self.purpose)

    @property
    def is_foregone(self) -> bool:
        """Whether every face means the same."""
        return self.table is not None and len(set(self.table.faces)) == 1

    def __str__(self) -> str:
        return str(self.words)


Thrower = Callable[[Handful], Sequence[int]]
"""Gives the faces of a handful: a random generator's, or a player's."""


class DiceNote(NamedTuple):
    """A reason, or a handful with its faces."""

    rule: str
    text: Words
    faces: tuple[int, ...] = ()
    sides: int = 0
    duds: frozenset[int] = frozenset()
    """The faces that come to nothing."""


class LoggedDice(Dice):
    def __init__(self, throw: Thrower) -> None:
        self._throw = throw
        self.log: list[DiceNote] = []

    def record(self, entry: DiceNote) -> None:
        self.log.append(entry)

    def note(self, rule: str, reason: Words) -> None:
        self.record(DiceNote(rule, reason))

    def total(self, dice: DiceSum, rule: str, purpose: Words) -> int:
        handful = Handful(rule, purpose, dice.number, dice.sides)
        return sum(self.thrown(handful))

    def thrown(self, handful: Handful) -> Sequence[int]:
        faces = tuple(self._throw(handful))
        self.record(entry_for(handful, faces))
        return faces

    def tally(self, number: int, table: DieTable) -> Tally:
        check_pool(number)
        counts: dict[str, int] = {}
        waiting = {table: number} if number else {}
        while waiting:
            if len(waiting) == 1:
                current, number = waiting.popitem()
            else:  # the longest chain first, so that rerolled hits join the others for their effect
                number = waiting.pop(current := max(waiting, key=lambda table: table.depth))
            for face in self._throw_on(current, number):
                if isinstance(face, Then):
                    waiting[face.table] = waiting.get(face.table, 0) + 1
                else:
                    counts[face] = counts.get(face, 0) + 1
        return CountedTally(counts)

    def _throw_on(self, table: DieTable, number: int) -> list[str | Then]:
        handful = Handful(table.rule, table.purpose, number, len(table.faces), table)
        return [table.faces[face - 1] for face in self.thrown(handful)]


def entry_for(handful: Handful, faces: tuple[int, ...]) -> DiceNote:
    table, line = handful.table, _("{purpose:capital}: {result}.", purpose=handful.purpose)
    if table is None:
        return DiceNote(handful.rule, line.given(result=sum(faces)), faces, handful.sides)
    best_first = Counter(table.results[face - 1] for face in sorted(faces, reverse=True))
    counts = [
        _("{n} × {result}", n=n, result=name) if len(faces) > 1 else name
        for name, n in zip(map(table.name_of, best_first), best_first.values(), strict=True)
    ]
    duds = frozenset(n for n, result in enumerate(table.faces, 1) if result == table.dud)
    return DiceNote(
        handful.rule, line.given(result=joined(counts, ", ")), faces, handful.sides, duds
    )
