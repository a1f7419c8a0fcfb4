"""Pioneers as a support option, which gives one squad the skill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from warumpire.forces import Audit
from warumpire.forces.reading import Force
from warumpire.games.dmz.force import Purchase
from warumpire.games.dmz.platoon import PlatoonHeading
from warumpire.games.dmz.roles import ROLES, Role
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.pioneers.force import (
    PIONEER_LEVEL,
    as_a_skill,
    check_one_unit,
    of_level,
    works_of,
)
from warumpire.games.pioneers.in_dmz import PIONEERS
from warumpire.games.pioneers.in_dmz.settings import DmzPioneerRules
from warumpire.games.pioneers.settings import PioneerRules
from warumpire.messages import Words, _
from warumpire.plugins.force_hooks import AUDIT, EXTRAS, Extra
from warumpire.rulings import fact

RULE, ROLE = "dmz.pioneers", "pioneers"


@PIONEERS.adds_to_entries
@dataclass(frozen=True, kw_only=True)
class SkilledSquad(Purchase):
    pioneer: str | None = fact(PIONEER_LEVEL, "Pioneer level", None, help="Of the pioneers option.")


def _held(force: Force) -> dict[str, str]:
    return {f"squad-{entry.squad}": entry.pioneer for entry in force.entries if entry.pioneer}


PIONEERS.skills.append(as_a_skill(_held))


def price(level: str, rules: DmzRules) -> Fraction:
    return rules.of(PioneerRules).levels[level].step * rules.of(DmzPioneerRules).pioneer_level_cost


@PIONEERS.offers(ROLES)
def as_a_support(rules: DmzRules) -> Iterator[Role]:
    facts = {"squad": 1, "pioneer": next(iter(rules.of(PioneerRules).levels))}
    yield Role(ROLE, printed=("pioneers",), joins=RULE, facts=facts)


@PIONEERS.offers(EXTRAS, order=0)
def skill(rules: DmzRules, entry: SkilledSquad) -> Iterator[Extra]:
    if level := entry.pioneer:
        cost = price(level, rules) if entry.cost is None else Fraction()
        yield Extra(of_level(level, rules.of(PioneerRules)), cost, works_of(level))


@PIONEERS.on(AUDIT)
def check(
    rules: DmzRules, audit: Audit, force: PlatoonHeading, entries: Sequence[SkilledSquad]
) -> None:
    skilled: list[Words] = []
    for entry in audit.each(entries):
        option = rules.supports[entry.option]
        name = entry.name or option.name
        if option.role == ROLE and not entry.pioneer:
            text = _("{name}: no level is given.", name=name)
            audit.fault(RULE, text, _('Add one: pioneer = "raw".'))
        elif entry.pioneer and option.role != ROLE:
            audit.fault(
                RULE,
                _("{name} cannot have the Pioneer skill, which belongs to a squad.", name=name),
                _('Give the level to option = "pioneers".'),
            )
        skilled += [_("squad {n}", n=entry.squad) if entry.squad else name] * bool(entry.pioneer)
    check_one_unit(audit, skilled, rules.of(PioneerRules))
