"""Dice that are really thrown, handful by handful, with a log of rolls and reasons."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from warumpire.dice.asking import CountedTally, Dice, Tally, check_pool
from warumpire.dice.tables import DiceSum, DieTable, Then
from warumpire.words import capitalised


class Handful(NamedTuple):
    """Dice that a player picks up and throws together."""

    rule: str
    purpose: str
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}D{self.sides} {self.purpose}"


Thrower = Callable[[Handful], Sequence[int]]
"""Gives the faces of a handful: a random generator's, or a player's."""


class Entry(NamedTuple):
    """A reason, or a handful with its faces."""

    rule: str
    text: str
    faces: tuple[int, ...] = ()
    sides: int = 0
    duds: frozenset[int] = frozenset()
    """The faces that come to nothing."""


class LoggedDice(Dice):
    def __init__(self, throw: Thrower) -> None:
        self._throw = throw
        self.log: list[Entry] = []

    def note(self, rule: str, reason: str) -> None:
        self.log.append(Entry(rule, reason))

    def total(self, dice: DiceSum, rule: str, purpose: str) -> int:
        faces = tuple(self._throw(Handful(rule, purpose, dice.number, dice.sides)))
        self.log.append(Entry(rule, f"{capitalised(purpose)}: {sum(faces)}.", faces, dice.sides))
        return sum(faces)

    def tally(self, number: int, table: DieTable, handfuls: int = 1) -> Tally:
        check_pool(number * handfuls)
        counts: Counter[str] = Counter()
        for handful in range(1, handfuls + 1):
            which = f" (handful {handful} of {handfuls})" if handfuls > 1 else ""
            waiting = Counter({table: number} if number else {})
            while waiting:
                # The longest chain first, so that rerolled hits join the others for their effect.
                current = max(waiting, key=lambda table: table.depth)
                for face in self._throw_on(current, waiting.pop(current), which):
                    if isinstance(face, Then):
                        waiting[face.table] += 1
                    else:
                        counts[face] += 1
        return CountedTally(counts)

    def _throw_on(self, table: DieTable, number: int, which: str) -> list[str | Then]:
        handful = Handful(table.rule, table.purpose + which, number, len(table.faces))
        faces = tuple(self._throw(handful))
        landed = [table.faces[face - 1] for face in faces]
        results = tuple(face.result if isinstance(face, Then) else face for face in landed)
        best_first = Counter(r for _, r in sorted(zip(faces, results, strict=True), reverse=True))
        summary = ", ".join(f"{n} × {r}" if number > 1 else r for r, n in best_first.items())
        text = f"{capitalised(handful.purpose)}: {summary}."
        duds = frozenset(n for n, result in enumerate(table.faces, 1) if result == table.dud)
        self.log.append(Entry(table.rule, text, faces, handful.sides, duds))
        return landed
