"""Rolls and their odds.

A rule is a plain function whose first argument is a `Dice`. The same function gives a ruling when
handed `LoggedDice`, and its exact odds when handed to `distribution`.
"""

from warumpire.dice.asking import MOST_DICE, CountedTally, Dice, Tally, check_pool
from warumpire.dice.exact import Distribution, distribution
from warumpire.dice.logged import DiceNote, Handful, LoggedDice, Thrower, entry_for
from warumpire.dice.rehearsal import Rehearsal, rehearse, what_to_roll
from warumpire.dice.tables import D6, FACES, SIDES, DiceSum, DieTable, Then, needs
from warumpire.dice.throwers import DiceNeeded, TypedFaces, random_faces, read_faces

__all__ = [
    "D6",
    "FACES",
    "MOST_DICE",
    "SIDES",
    "CountedTally",
    "Dice",
    "DiceNeeded",
    "DiceNote",
    "DiceSum",
    "DieTable",
    "Distribution",
    "Handful",
    "LoggedDice",
    "Rehearsal",
    "Tally",
    "Then",
    "Thrower",
    "TypedFaces",
    "check_pool",
    "distribution",
    "entry_for",
    "needs",
    "random_faces",
    "read_faces",
    "rehearse",
    "what_to_roll",
]
