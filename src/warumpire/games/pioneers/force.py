"""Forces that use the Pioneer skill alone, and the limit that every game's forces share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from warumpire.forces import COST, NAME, Audit, ForceForm, Heading, Offer, Suggestion, notes
from warumpire.forces.reading import Force
from warumpire.games.pioneers.settings import LEVEL, PioneerRules
from warumpire.games.pioneers.skill import price, refill
from warumpire.messages import Words, _, _n
from warumpire.plugins.skills import Skill
from warumpire.rulings import Maybe, Whole, fact
from warumpire.words import counted

PIONEER_LEVEL = Maybe(LEVEL, nothing="lost")


@dataclass(frozen=True, kw_only=True)
class PioneerEntry:
    name: str = fact(NAME, "Name", "")
    training: str | None = fact(
        LEVEL,
        "Training",
        None,
        help="Its ordinary level.",
        also=("quality", "type", "level", "calidad", "tipo", "qualität", "ausbildung", "typ"),
    )
    figures: int = fact(Whole(1, 500), "Figures", 1)
    cost: Fraction | None = fact(COST, "Price", None, help="Of one figure.")
    pioneer: str | None = fact(
        PIONEER_LEVEL, "Pioneer level", None, also=("pioneers", "zapadores", "pioniere")
    )
    notes: str = notes()


def as_a_skill(held: Callable[[Force], Mapping[str, str]]) -> Skill:
    return Skill("pioneers", "pioneers.levels", refill, held)


BY_UNIT = as_a_skill(
    lambda force: {f"unit-{n}": u.pioneer for n, u in enumerate(force.entries, 1) if u.pioneer}
)


def works_of(level: str | None) -> list[Suggestion]:
    rulings = ("pioneers.sections", "pioneers.bridge") if level else ()
    return [(ruling, {"level": level}) for ruling in rulings]


def check_one_unit(audit: Audit, pioneers: Sequence[Words], rules: PioneerRules) -> None:
    """`pioneers` names each unit that has the skill."""
    if pioneers and len(pioneers) > rules.unit_limit:
        audit.fault(
            "pioneers.one-unit",
            _n(
                "The force has {n} pioneer unit ({units}), and may have {most}.",
                "The force has {n} pioneer units ({units}), and may have {most}.",
                len(pioneers),
                units=list(pioneers),
                most=rules.unit_limit,
            ),
            _("Take the skill from {n} of them.", n=len(pioneers) - rules.unit_limit),
            bar=_n(
                "A force may have {n} pioneer unit.",
                "A force may have {n} pioneer units.",
                rules.unit_limit,
            ),
        )


def check_force(
    audit: Audit, force: Heading, units: Sequence[PioneerEntry], rules: PioneerRules
) -> None:
    pioneers = []
    for number, unit in enumerate(audit.each(units), 1):
        name = unit.name or f"Unit {number}"
        if unit.cost is None:
            audit.warnings.append(f"{name} has no cost, so its figures are counted as free.")
        each = unit.cost or Fraction()
        figures = counted(unit.figures, f"{unit.training or ''} figure".strip())
        audit.charge(name, f"{figures} at {float(each):g}", unit.figures * each)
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


def offers(rules: PioneerRules) -> Iterator[Offer]:
    yield Offer("Unit", {})
    for level in rules.levels.values():
        yield Offer(f"{level.name} pioneers", {"pioneer": level.id})


def matters(unit: PioneerEntry, rules: PioneerRules) -> list[str]:
    return ["name", "training", "figures", "cost", "pioneer"]


FORM = ForceForm(Heading, "unit", PioneerEntry, check_force, offers, matters)
