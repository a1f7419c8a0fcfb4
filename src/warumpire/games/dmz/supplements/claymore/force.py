"""Buying claymores, as upgrades to an entrenchment or to Ambush."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warumpire.forces import Audit, Offer
from warumpire.games.dmz.force import Purchase, bought_in, check_side
from warumpire.games.dmz.platoon import PlatoonHeading
from warumpire.games.dmz.roles import ROLES, Role
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.claymore import CLAYMORES
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.games.dmz.tables import FEW
from warumpire.messages import Message, _, _n, stock_text
from warumpire.plugins.force_hooks import AUDIT, EXTRAS, MATTERS, ON_OFFER, Extra
from warumpire.rulings import fact

RULE, ROLE = "dmz.claymore-force", "claymore"
PRINTED = ("claymore", "claymore-arc", "claymore-trigger", "temporary-pin")
MINED = ("ambush", "entrenchment")
"""The roles that a claymore can upgrade."""
_IN_ONE = _n(
    "The limit is {n} claymore in one entrenchment, not {taken}.",
    "The limit is {n} claymores in one entrenchment, not {taken}.",
)
_WITH_AMBUSH = _n(
    "The limit is {n} claymore with Ambush, not {taken}.",
    "The limit is {n} claymores with Ambush, not {taken}.",
)
_IN_ALL = _n(
    "The limit is {n} claymore in all entrenchments, not {taken}.",
    "The limit is {n} claymores in all entrenchments, not {taken}.",
)
_IN_FORCE = _n(
    "The limit is {n} claymore in the force, not {taken}.",
    "The limit is {n} claymores in the force, not {taken}.",
)


@CLAYMORES.adds_to_entries
@dataclass(frozen=True, kw_only=True)
class Mined(Purchase):
    claymores: int = fact(FEW, "Claymores", 0, help="With an entrenchment or Ambush.")


@CLAYMORES.offers(ROLES)
def as_a_support(rules: DmzRules) -> Iterator[Role]:
    yield Role(ROLE, RULE, PRINTED)


@CLAYMORES.offers(EXTRAS)
def upgrade(rules: DmzRules, entry: Mined) -> Iterator[Extra]:
    if entry.claymores:
        yield Extra(
            _n("{n} claymore", "{n} claymores", entry.claymores),
            entry.claymores * rules.supports[ROLE].cost,
            rulings=[("dmz.claymore", {}), ("dmz.claymore-trigger", {})],
            rules=PRINTED,
            uses=(stock_text("Claymores fired"), entry.claymores),
        )


@CLAYMORES.modifies(ON_OFFER)
def only_as_upgrades(rules: DmzRules, offers: list[Offer]) -> list[Offer]:
    offered = []
    for offer in offers:
        role = rules.supports[str(offer.entry["option"])].role
        offered += [offer] * (role != ROLE)
        if role in MINED:
            label = _("{support} with a claymore", support=offer.label)
            offered.append(Offer(label, {**offer.entry, "claymores": 1}))
    return offered


@CLAYMORES.offers(MATTERS)
def how_many(rules: DmzRules, entry: Mined) -> list[str]:
    return ["claymores"] * (rules.supports[entry.option].role in MINED)


@CLAYMORES.on(AUDIT)
def check(base: DmzRules, audit: Audit, force: PlatoonHeading, entries: Sequence[Mined]) -> None:
    rules, mines = base.of(ClaymoreRules), dict.fromkeys(MINED, 0)
    for entry, bought in zip(audit.each(entries), bought_in(entries, base), strict=True):
        name, option = bought.name, bought.option
        if option.role == ROLE or (entry.claymores and option.role not in mines):
            audit.fault(
                RULE,
                _(
                    "{name}: a claymore is only an upgrade to an entrenchment or to Ambush.",
                    name=name,
                ),
                _("Take one of those, and give it claymores = 1."),
            )
        elif entry.claymores:
            mines[option.role] += entry.claymores
            if option.role == "entrenchment":
                _cap(audit, entry.claymores, rules.claymores_each, _IN_ONE)
        if entry.claymores:
            check_side(audit, rules.supports[ROLE], rules.platoons[force.platoon], RULE)
    if any(entry.claymores for entry in entries):
        _cap(audit, mines["ambush"], rules.ambush_claymores, _WITH_AMBUSH)
        _cap(audit, mines["entrenchment"], rules.entrenched_claymores, _IN_ALL)
        most = max(rules.ambush_claymores, rules.entrenched_claymores)
        if all(mines.values()) and sum(mines.values()) > most and rules.claymore_cap == "overall":
            _cap(audit, sum(mines.values()), most, _IN_FORCE)


def _cap(audit: Audit, claymores: int, most: int, text: Message) -> None:
    if claymores > most:
        audit.fault(
            "dmz.claymore-limit",
            text.given(n=most, taken=claymores),
            _("Drop {n}.", n=claymores - most),
        )
