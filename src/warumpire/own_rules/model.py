"""What a player's own rule is made of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warumpire.dice import DiceSum
from warumpire.lengths import Length

ENEMY_DEPLOYS, ENEMY_MOVES, FIRED_ON = "enemy-deploys", "enemy-moves", "fired-on"
LEADER, ORDER, TURN_END = "leader", "order", "turn-end"
ENEMY, FRIEND = "enemy", "friend"
OWNER, OPPONENT = "owner", "opponent"
EACH_DIE, TOTAL = "each-die", "total"
HITS = "hits"
"""The one effect that is rolled for further, by the game's own rules."""
SHELTER, RALLY = "shelter", "rally"
"""The two that do a unit good."""

Effects = tuple[tuple[str, int], ...]
"""How much of each, by the ids that a game gives them."""


class Scores(NamedTuple):
    """With no `least` it is 'or less', and with no `most` it is 'or more'."""

    least: int | None
    most: int | None

    def has(self, score: int) -> bool:
        is_enough = self.least is None or score >= self.least
        return is_enough and (self.most is None or score <= self.most)


class TableLine(NamedTuple):
    """A line of a roll's table."""

    on: Scores
    effects: Effects
    text: str
    stop: bool


class RollModifier(NamedTuple):
    condition: str
    add: int
    dice: int


class RangeBand(NamedTuple):
    beyond: Length
    add: int
    dice: int


Adjustment = RollModifier | RangeBand


class OwnRoll(NamedTuple):
    purpose: str
    by: str
    dice: DiceSum
    read: str
    modifiers: tuple[RollModifier, ...]
    bands: tuple[RangeBand, ...]
    results: tuple[TableLine, ...]

    @property
    def is_added_up(self) -> bool:
        return self.read == TOTAL and self.most_dice > 1

    @property
    def most_dice(self) -> int:
        by_range = max((band.dice for band in self.bands), default=0)
        return self.dice.number + max(by_range, 0) + sum(max(m.dice, 0) for m in self.modifiers)

    def line_for(self, score: int, thrown: DiceSum) -> TableLine | None:
        """A modified score that is off the table counts as the nearest that the dice can show."""
        natural = min(max(score, thrown.number), thrown.number * thrown.sides)
        found = (line for each in (score, natural) for line in self.results if line.on.has(each))
        return next(found, None)


@dataclass(frozen=True, eq=False)
class OwnRule:
    id: str
    """Its row's key, such as `dmz.own.punji-stakes`."""
    name: str
    about: str
    limit: int | None
    uses: int | None
    secret: bool
    when: str
    affects: str
    range: Length | None
    only_if: tuple[str, ...]
    unless: tuple[str, ...]
    rolls: tuple[OwnRoll, ...]
    extras: Mapping[str, Any] = field(default_factory=dict)
    """The columns that its game adds, such as who may take it."""

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]

    @property
    def row(self) -> str:
        """What a force calls it."""
        return self.id.rpartition(".")[2]

    @property
    def lines(self) -> Iterator[TableLine]:
        return (line for roll in self.rolls for line in roll.results)

    @property
    def effects(self) -> set[str]:
        return {id for line in self.lines for id, _amount in line.effects}

    @property
    def modified_by(self) -> list[str]:
        """The conditions that tell on its dice."""
        return list(dict.fromkeys(m.condition for roll in self.rolls for m in roll.modifiers))

    @property
    def band_limits(self) -> list[Length]:
        return sorted({band.beyond for roll in self.rolls for band in roll.bands})
