"""What has happened to a campaign's force. Its roster is these entries, taken in order."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from warumpire.engine import Fate, RosterUnit, Stored

Units = Mapping[str, RosterUnit]
BattleResult = Literal["won", "lost", "drawn", ""]
"""Battles that were stored in format 1 have none."""

EXPERIENCE_FOR = {"won": 2, "lost": 1, "drawn": 1, "": 0}


Loss = int | Fate
"""How many figures or, for a leader, what became of him."""


@dataclass
class Battle(Stored):
    """It keeps the place at which it began, so whatever is done meanwhile follows it."""

    id: str
    title: str
    losses: dict[str, Loss]
    fought: bool = True
    result: BattleResult = ""
    rung: str = ""
    number: int = 0
    """Its place among the battles of both forces."""
    rolled: dict[str, list[Fate]] = field(default_factory=dict)
    """For every figure, lost or not, so that no correction can roll them again."""
    corrected: dict[str, Loss] = field(default_factory=dict)
    kind: Literal["battle"] = "battle"

    @property
    def scenario_title(self) -> str:
        """The game's own goes on to name the forces."""
        return self.title.partition(": ")[0]

    @property
    def game(self) -> str:
        """What its game's setup knows it by. The id goes on to name the side."""
        return self.id.partition("-")[0]

    def loss(self, unit: str) -> Loss:
        return self.corrected.get(unit, self.losses.get(unit, 0))

    def fates(self, unit: RosterUnit) -> Counter[Fate]:
        """Of what it lost, given the unit as it stood before."""
        if isinstance(lost := self.loss(unit.id), str):
            return Counter([lost] * unit.figures)
        known: list[Fate] = self.rolled.get(unit.id) or ["dead"] * unit.figures
        return Counter(known[: min(lost, unit.figures)])

    def apply(self, units: Units) -> None:
        """If nobody at all is left fit, the wounded turn out."""
        if not self.fought:
            return
        for unit in units.values():
            fates = self.fates(unit)
            if unit.post and unit.figures:
                unit.experience += EXPERIENCE_FOR[self.result]
            unit.figures += unit.wounded - fates["dead"] - fates["wounded"]
            unit.wounded = fates["wounded"]
        if not any(unit.figures for unit in units.values() if not unit.leads):
            for unit in units.values():
                unit.figures, unit.wounded = unit.figures + unit.wounded, 0


@dataclass
class Refill(Stored):
    unit: str
    men: int
    """At most. Fewer are taken if an earlier battle turns out to have cost fewer."""
    donor: str
    skills: dict[str, str]
    """The unit's levels, once it has taken them in."""
    price: int = 0
    """In replacements, for each man."""
    name: str = ""
    """That of a post's new holder."""
    kind: Literal["refill"] = "refill"

    def taken(self, units: Units) -> int:
        there = units[self.donor].figures if self.donor else self.men
        return min(self.men, units[self.unit].gaps, there)

    def apply(self, units: Units) -> None:
        unit, donor = units[self.unit], units[self.donor] if self.donor else None
        if men := self.taken(units):
            unit.figures, unit.skills = unit.figures + men, self.skills
            unit.name, unit.experience = self.name or unit.name, donor.experience if donor else 0
            if donor:
                donor.figures, donor.name = donor.figures - men, donor.post or donor.name


@dataclass
class Correction(Stored):
    unit: str
    by: int
    kind: Literal["correction"] = "correction"

    def apply(self, units: Units) -> None:
        unit = units[self.unit]
        unit.figures = min(max(unit.figures + self.by, 0), unit.full)
        unit.wounded += min(unit.gaps, 0)


@dataclass
class Naming(Stored):
    """It follows the man, who may be elsewhere or nowhere once a battle has been reopened."""

    names: dict[str, str]
    """The new one for each old one."""
    kind: Literal["naming"] = "naming"

    def apply(self, units: Units) -> None:
        for unit in (each for each in units.values() if each.post):
            unit.name = self.names.get(unit.name, unit.name)


@dataclass
class Appointment(Stored):
    """Any unit can have a skill, but only one."""

    unit: str
    skill: str
    level: str | None
    kind: Literal["appointment"] = "appointment"

    def apply(self, units: Units) -> None:
        for unit in units.values():
            unit.skills = {id: level for id, level in unit.skills.items() if id != self.skill}
        if self.level:
            units[self.unit].skills[self.skill] = self.level


Posting = Battle | Refill | Correction | Naming | Appointment


def roster(raised: Iterable[RosterUnit], ledger: Iterable[Posting]) -> list[RosterUnit]:
    units = {unit.id: replace(unit) for unit in raised}
    for posting in ledger:
        posting.apply(units)
    return list(units.values())


def spent_since_battle(raised: Iterable[RosterUnit], ledger: Iterable[Posting]) -> int:
    """In replacements."""
    units, spent = {unit.id: replace(unit) for unit in raised}, 0
    for posting in ledger:
        if isinstance(posting, Refill):
            spent += posting.price * posting.taken(units)
        elif isinstance(posting, Battle) and posting.fought:
            spent = 0
        posting.apply(units)
    return spent
