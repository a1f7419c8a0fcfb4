"""A platoon and its supports: what they cost, and who may take what."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from warumpire.forces import COST, NAME, Audit, ForceForm, Offer, notes, numbered
from warumpire.games.dmz.platoon import (
    Organisation,
    PlatoonHeading,
    as_listed,
    check_playable,
    men_of,
    organisation,
)
from warumpire.games.dmz.roles import Role, roles
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import FEW, Platoon, SupportRow
from warumpire.messages import Words, _, _n, _p, joined, term, terms
from warumpire.plugins.force_hooks import EXTRAS
from warumpire.rulings import fact, row_of
from warumpire.rulings.house import House

SIDE_NAMES = {"free-world": _("Free World"), "nva": _("NVA"), "vc": _("Viet Cong")}


@dataclass(frozen=True, kw_only=True)
class Purchase:
    option: str = fact(
        row_of("dmz.supports"),
        "Support option",
        also=("support", "supports", "type", "apoyo", "opción", "tipo", "unterstützung", "typ"),
    )
    name: str = fact(NAME, "Name", "", help="One of your own.")
    cost: Fraction | None = fact(
        COST, "Rulebook price", None, help="Before any upgrade. It replaces ours."
    )
    squad: int | None = fact(
        FEW,
        "Squad",
        None,
        help="For a support that joins one.",
        also=("attached to", "escuadra", "gruppe"),
    )
    team: int | None = fact(FEW, "Team", None, help="In that squad.", also=("equipo", "trupp"))
    notes: str = notes()


class Bought(NamedTuple):
    name: str
    entry: Purchase
    option: SupportRow


def bought_in(entries: Sequence[Purchase], rules: DmzRules) -> list[Bought]:
    """The second of a kind is 'Truck 2', as it is in the game."""
    bought, seen = [], Counter[str]()
    for entry in entries:
        option = rules.supports[entry.option]
        name = entry.name or option.name
        seen[name] += 1
        bought.append(Bought(numbered(name, seen[name]) if seen[name] > 1 else name, entry, option))
    return bought


def check_force(
    audit: Audit, force: PlatoonHeading, entries: Sequence[Purchase], rules: DmzRules
) -> None:
    platoon, supports, known = (
        rules.platoons[force.platoon],
        bought_in(entries, rules),
        roles(rules),
    )
    check_playable(force, rules)
    own = organisation(force, rules)
    audit.charge(platoon.name, _roster(own, platoon, rules), Fraction())
    if not _is_as_listed(own, platoon):
        audit.warnings.append(
            _("The platoon is your own, and has no price. Agree it with your opponent.")
        )
    squads = [len(squad.teams) for squad in own.squads]
    squads += [len(platoon.teams)] * sum(bought.option.adds_squads for bought in supports)
    for bought in audit.each(supports):
        role = known.get(bought.option.role, Role(""))
        _charge(audit, bought, role, rules)
        check_side(audit, bought.option, platoon, role.rule)
        _check_attachment(audit, bought, role, squads)
        if not role.id:
            text = _("{name} is from a supplement that is off.", name=bought.option.name)
            audit.fault(role.rule, text, _("Leave it out, or turn that on in the house rules."))
    if force.points is None:
        audit.warnings.append(_("No support points limit is given, so spending was not checked."))
    audit.hold_to(force.points, "dmz.support-points")
    for role in known.values():
        _check_limit(audit, role, sum(bought.option.role == role.id for bought in supports))


def _roster(own: Organisation, platoon: Platoon, rules: DmzRules) -> Words:
    parts = [_n("{n} senior leader", "{n} senior leaders", len(own.senior_leaders))]
    alike = Counter(tuple(men_of(team, rules) for team in squad.teams) for squad in own.squads)
    for sizes, number in alike.items():
        squads = (
            _n(
                "{n} {quality} squad with teams of {men}",
                "{n} {quality} squads with teams of {men}",
            )
            if len(sizes) > 1
            else _n(
                "{n} {quality} squad with {men} men and no teams",
                "{n} {quality} squads with {men} men and no teams",
            )
        )
        parts.append(squads.given(n=number, quality=term(platoon.quality), men=list(sizes)))
    if own.extra_teams:
        parts.append(_n("{n} further team", "{n} further teams", len(own.extra_teams)))
    return joined(parts, "; ")


def _is_as_listed(own: Organisation, platoon: Platoon) -> bool:
    """But for its names."""
    listed = as_listed(platoon)
    return own.kits == listed.kits and list(map(len, own)) == list(map(len, listed))


def _charge(audit: Audit, bought: Bought, role: Role, rules: DmzRules) -> None:
    name, entry, option = bought
    extras = list(EXTRAS(rules, entry))
    details: list[Words] = [
        option.name if entry.name not in {"", option.name} else "",
        _("squad {n}", n=entry.squad) if entry.squad else "",
        _("team {n}", n=entry.team) if entry.team else "",
    ]
    audit.charge(
        name,
        joined([*details, *(extra.detail for extra in extras)], ", "),
        sum((extra.cost for extra in extras), option.cost if entry.cost is None else entry.cost),
        *((ruling, {}) for ruling in role.rulings),
        *(ruling for extra in extras for ruling in extra.rulings),
    )


def is_open_to(option: SupportRow, platoon: Platoon) -> bool:
    return option.sides is None or platoon.side in option.sides


def check_side(audit: Audit, option: SupportRow, platoon: Platoon, rule: str) -> None:
    if is_open_to(option, platoon):
        return
    if sides := [SIDE_NAMES[side] for side in option.sides or ()]:
        text = _("{name} is for {sides:or} forces only, and this platoon is {platoon}.")
        bar = _("{name} is for {sides:or} forces only.")
    else:
        text = _("{name} is for no forces only, and this platoon is {platoon}.")
        bar = _("{name} is for no forces only.")
    audit.fault(
        rule,
        text.given(name=option.name, sides=sides, platoon=platoon.name),
        _("Leave it out."),
        bar.given(name=option.name, sides=sides),
    )


def _check_limit(audit: Audit, role: Role, taken: int) -> None:
    if taken and role.most and taken > (most := role.most()):
        audit.fault(
            role.rule,
            _(
                "The force has {taken}, and may have {most}.",
                taken=role.counted.given(n=taken),
                most=most,
            ),
            _("Drop {n}.", n=taken - most),
            bar=_("A force may have {most}.", most=role.counted.given(n=most)),
        )


def _check_attachment(audit: Audit, bought: Bought, role: Role, teams_in: list[int]) -> None:
    (name, entry, _option), rule, squads = bought, role.joins, len(teams_in)
    teams = teams_in[entry.squad - 1] if entry.squad and entry.squad <= squads else max(teams_in)
    if not rule:
        if role.id and (entry.squad or entry.team):
            audit.warnings.append(
                _("{name} joins no squad, so its squad and team mean nothing.", name=name)
            )
        return
    if entry.squad is None:
        text = _("{name}: no squad is chosen.", name=name)
        audit.fault(rule, text, _("Give a squad from 1 to {n}.", n=squads))
    elif not 1 <= entry.squad <= squads:
        text = _("{name}: there is no squad {n}.", name=name, n=entry.squad)
        audit.fault(rule, text, _("Use 1 to {n}.", n=squads))
    if entry.team is not None and not 1 <= entry.team <= teams:
        text = _("{name}: a squad has no team {n}.", name=name, n=entry.team)
        audit.fault(rule, text, _("Use {choices:or}.", choices=list(range(1, teams + 1))))


def offers(rules: DmzRules) -> Iterator[Offer]:
    known = roles(rules)
    for option in rules.supports.values():
        if role := known.get(option.role):
            yield Offer(option.name, {"option": option.id, **role.facts})


def matters(entry: Purchase, rules: DmzRules) -> list[str]:
    return [*roles(rules).get(rules.supports[entry.option].role, Role("")).facts, "cost"]


def blank(rules: DmzRules) -> dict[str, object]:
    return {"platoon": next(iter(rules.platoons))}


def usual(force: PlatoonHeading, rules: DmzRules) -> dict[str, object]:
    return as_listed(rules.platoons[force.platoon])._asdict()


SAMPLES = terms(
    "ambush-platoon", "australians-1968", "bridging-column", "bunker-garrison", "firebase-garrison",
    "hamlet-garrison", "main-force-column", "main-force-patrol", "marine-sweep", "marines-1967",
    "night-assault", "river-guard", "village-guerrillas",
)  # fmt: skip
"""The names of the files in data/forces, by which buttons offer them."""
FORM = ForceForm(
    PlatoonHeading,
    "support",
    Purchase,
    check_force,
    offers,
    matters,
    blank,
    usual,
    _p("entry of a force", "support"),
)


def bare_platoons(house: House) -> Iterator[tuple[str, str, str]]:
    """Each platoon with no list of supports, which are then bought in the game."""
    for id, label, _rest in house.choices("dmz.platoons"):
        name, platoon = (json.dumps(text, ensure_ascii=False) for text in (label, id))
        yield id, str(label), f'game = "dmz"\nname = {name}\nplatoon = {platoon}\n'
