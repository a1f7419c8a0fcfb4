"""Who may take the scout, and from which year."""

from collections.abc import Iterator, Sequence

from warumpire.forces import Audit
from warumpire.games.dmz.force import Purchase, bought_in
from warumpire.games.dmz.platoon import PlatoonHeading
from warumpire.games.dmz.roles import ROLES, Role
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.scout import SCOUT
from warumpire.games.dmz.supplements.scout.settings import ScoutRules
from warumpire.messages import _, _n, stock_text
from warumpire.plugins.force_hooks import AUDIT

RULE = "dmz.scout-force"


@SCOUT.offers(ROLES)
def as_a_support(rules: DmzRules) -> Iterator[Role]:
    yield Role(
        "scout",
        RULE,
        printed=("scout-attach", "scout-deploy", "scout-ambush", "scout-detect", "scout-loyalty"),
        rulings=("dmz.scout-deploy", "dmz.scout-loyalty"),
        noun=stock_text("scout"),
        counted=_n("{n} scout", "{n} scouts"),
        most=lambda: rules.of(ScoutRules).scout_limit,
        joins="dmz.scout-attach",
        is_a_man=True,
        facts={"squad": 1, "team": 1},
    )


@SCOUT.on(AUDIT)
def check_year(
    rules: DmzRules, audit: Audit, force: PlatoonHeading, entries: Sequence[Purchase]
) -> None:
    platoons, year = rules.of(ScoutRules).scouting, force.year
    platoon = platoons[force.platoon]
    for bought in audit.each(bought_in(entries, rules)):
        if bought.option.role != "scout":
            continue
        if (first := platoon.scout_from) is None:
            who = [other.name for other in platoons.values() if other.scout_from]
            audit.fault(
                RULE,
                _("A {platoon} platoon cannot take a Kit Carson scout.", platoon=platoon.name),
                _("Leave him out, or field {platoons:or}.", platoons=who)
                if who
                else _("Leave him out, or field another platoon."),
            )
        elif year is None or year < first:
            text = (
                _("The {platoon} has Kit Carson scouts from {first}, and the force gives no year.")
                if year is None
                else _("The {platoon} has Kit Carson scouts from {first}, and this is {year}.")
            )
            audit.fault(
                RULE,
                text.given(platoon=platoon.name, first=first, year=year),
                _("Set the year to {first} or later, or leave him out.", first=first),
            )
