"""Forces that use the Pioneer skill alone, and the limit that every game's forces share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from warumpire.forces import COST, NAME, Audit, ForceForm, Heading, Suggestion, notes
from warumpire.games.pioneers.settings import LEVEL, PioneerRules
from warumpire.games.pioneers.skill import price
from warumpire.numerals import as_number
from warumpire.rulings import Maybe, Whole, fact
from warumpire.words import counted, listing

PIONEER_LEVEL = Maybe(LEVEL, nothing="lost")


@dataclass(frozen=True, kw_only=True)
class Unit:
    name: str = fact(NAME, "Its name", "")
    training: str | None = fact(LEVEL, "Its ordinary training", None)
    figures: int = fact(Whole(1, 500), "How many figures", 1)
    cost: Fraction | None = fact(COST, "The price of one figure", None)
    pioneer: str | None = fact(PIONEER_LEVEL, "Its pioneer level", None)
    notes: str = notes()


def works_of(level: str | None) -> list[Suggestion]:
    rulings = ("pioneers.sections", "pioneers.bridge") if level else ()
    return [(ruling, {"level": level}) for ruling in rulings]


def check_one_unit(audit: Audit, pioneers: Sequence[str], rules: PioneerRules) -> None:
    """`pioneers` names each unit that has the skill."""
    if pioneers and len(pioneers) > rules.unit_limit:
        audit.fault(
            "pioneers.one-unit",
            f"The force has {counted(len(pioneers), 'pioneer unit')} ({listing(pioneers)}), "
            f"and may have {rules.unit_limit}.",
            f"Take the skill from {len(pioneers) - rules.unit_limit} of them.",
        )


def check_force(audit: Audit, force: Heading, units: Sequence[Unit], rules: PioneerRules) -> None:
    pioneers = []
    for number, unit in enumerate(units, 1):
        name = unit.name or f"Unit {number}"
        if unit.cost is None:
            audit.warnings.append(f"{name} has no cost, so its figures are counted as free.")
        each = unit.cost or Fraction()
        figures = counted(unit.figures, f"{unit.training or ''} figure".strip())
        audit.charge(name, f"{figures} at {as_number(each)}", unit.figures * each)
        if unit.pioneer:
            audit.charge(
                name,
                f"{unit.pioneer} pioneers",
                price(unit.pioneer, rules),
                *works_of(unit.pioneer),
            )
            pioneers.append(name)
    if not units:
        audit.warnings.append("The force has no units.")
    check_one_unit(audit, pioneers, rules)
    audit.hold_to(force.points, "pioneers.points")


FORM = ForceForm(Heading, "unit", Unit, check_force)
