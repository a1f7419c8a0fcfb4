"""What a rule would throw, for players who roll their own dice and give only the outcome."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVarTuple

from warumpire.dice.asking import CountedTally, Dice, Tally
from warumpire.dice.logged import Handful
from warumpire.dice.tables import SIDES, DiceSum, DieTable, Then
from warumpire.messages import Words, _, joined

Args = TypeVarTuple("Args")


class Rehearsal(Dice):
    """Every die lands on one face, and the handfuls are noted."""

    def __init__(self, face: int = SIDES) -> None:
        self._face = face
        self.handfuls: list[Handful] = []

    def tally(self, number: int, table: DieTable) -> Tally:
        if number:
            self.handfuls.append(
                Handful(table.rule, table.purpose, number, len(table.faces), table)
            )
        result = table.faces[: self._face][-1]
        while isinstance(result, Then):
            result = result.table.faces[-1]
        return CountedTally({result: number})

    def total(self, dice: DiceSum, rule: str, purpose: Words) -> int:
        self.handfuls.append(Handful(rule, purpose, dice.number, dice.sides))
        return dice.number * min(self._face, dice.sides)


def rehearse(
    rule: Callable[[Dice, *Args], object], *args: *Args, face: int = SIDES
) -> list[Handful]:
    dice = Rehearsal(face)
    rule(dice, *args)
    return dice.handfuls


def what_to_roll(handfuls: Iterable[Handful]) -> Words:
    rolls = [_with_its_faces(handful) for handful in handfuls if not handful.is_foregone]
    return _("Roll {rolls}.", rolls=joined(rolls, "; ")) if rolls else ""


def _with_its_faces(handful: Handful) -> Words:
    """A lone die that is looked up, and does not just pass or fail, comes with its table."""
    table = handful.table
    if table and isinstance(onward := table.faces[-1], Then):
        return _("{roll}, then {purpose}", roll=handful, purpose=onward.table.purpose)
    if table is None or handful.number > 1 or len(set(table.results)) <= 2:
        return handful.words
    runs = []
    for result, alike in groupby(enumerate(table.results, 1), key=lambda face: face[1]):
        faces = [face for face, _result in alike]
        text = _("{first}–{last} {result}") if faces[1:] else _("{first} {result}")
        runs.append(text.given(first=faces[0], last=faces[-1], result=table.name_of(result)))
    return _("{roll}: {faces:, }", roll=handful, faces=runs)
