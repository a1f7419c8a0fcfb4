"""The skill as something that one unit of a raiding party pays for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warumpire.forces import Audit, Heading
from warumpire.games.pioneers import force as pioneers
from warumpire.games.pioneers.in_raid import PIONEERS
from warumpire.games.pioneers.settings import PioneerRules
from warumpire.games.pioneers.skill import price
from warumpire.games.raid.force import UnitEntry, is_alone, named
from warumpire.games.raid.settings import RaidRules
from warumpire.plugins.force_hooks import AUDIT, EXTRAS, MATTERS, Extra
from warumpire.rulings import fact

PIONEERS.skills.append(pioneers.BY_UNIT)


@PIONEERS.adds_to_entries
@dataclass(frozen=True, kw_only=True)
class SkilledUnit(UnitEntry):
    pioneer: str | None = fact(pioneers.PIONEER_LEVEL, "Pioneer level", None)


@PIONEERS.offers(EXTRAS)
def skill(rules: RaidRules, unit: SkilledUnit) -> Iterator[Extra]:
    if level := unit.pioneer:
        cost = price(level, rules.of(PioneerRules))
        yield Extra(
            pioneers.of_level(level, rules.of(PioneerRules)), cost, pioneers.works_of(level)
        )


@PIONEERS.offers(MATTERS)
def level(rules: RaidRules, unit: SkilledUnit) -> list[str]:
    return [] if is_alone(unit, rules) else ["pioneer"]


@PIONEERS.on(AUDIT)
def check(rules: RaidRules, audit: Audit, _: Heading, units: Sequence[SkilledUnit]) -> None:
    skilled = [own.name for own, unit in zip(named(units), units, strict=True) if unit.pioneer]
    pioneers.check_one_unit(audit, skilled, rules.of(PioneerRules))
