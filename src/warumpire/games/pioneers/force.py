"""Forces that use the Pioneer skill alone, and the limit that every game's forces share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from warumpire.forces import (
    A_UNIT,
    COST,
    NAME,
    Audit,
    ForceForm,
    Heading,
    Offer,
    Suggestion,
    notes,
    numbered,
)
from warumpire.forces.form import UNNAMED_UNIT
from warumpire.forces.reading import Force
from warumpire.games.pioneers.settings import LEVEL, PioneerRules
from warumpire.games.pioneers.skill import price, refill
from warumpire.messages import Words, _, _n, capital, terms
from warumpire.plugins.skills import Skill
from warumpire.rulings import Maybe, Whole, fact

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


def of_level(level: str, rules: PioneerRules) -> Words:
    return _("{level:lower} pioneers", level=rules.levels[level].name)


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
        name = unit.name or numbered(UNNAMED_UNIT, number)
        if unit.cost is None:
            audit.warnings.append(
                _("{name} has no cost, so its figures are counted as free.", name=name)
            )
        each = unit.cost or Fraction()
        figures = (
            _n(
                "{n} {level:lower} figure at {price:g}", "{n} {level:lower} figures at {price:g}"
            ).given(level=rules.levels[unit.training].name)
            if unit.training
            else _n("{n} figure at {price:g}", "{n} figures at {price:g}")
        )
        audit.charge(name, figures.given(n=unit.figures, price=float(each)), unit.figures * each)
        if unit.pioneer:
            audit.charge(
                name,
                of_level(unit.pioneer, rules),
                price(unit.pioneer, rules),
                *works_of(unit.pioneer),
            )
            pioneers.append(name)
    if not units:
        audit.warnings.append(_("The force has no units."))
    check_one_unit(audit, pioneers, rules)
    audit.hold_to(force.points, "pioneers.points")


def offers(rules: PioneerRules) -> Iterator[Offer]:
    yield Offer(capital(A_UNIT), {})
    for level in rules.levels.values():
        yield Offer(capital(of_level(level.id, rules)), {"pioneer": level.id})


def matters(unit: PioneerEntry, rules: PioneerRules) -> list[str]:
    return ["name", "training", "figures", "cost", "pioneer"]


SAMPLES = terms("field-company")
"""The names of the files in data/forces, by which buttons offer them."""
FORM = ForceForm(Heading, "unit", PioneerEntry, check_force, offers, matters, called=A_UNIT)
