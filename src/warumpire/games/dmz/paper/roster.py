"""A platoon's roster: its leaders, squads and supports, and the rules that they bring."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from warumpire.dice import FACES
from warumpire.forces import PriceLine, Report
from warumpire.forces.reading import Force
from warumpire.games.dmz.force import Purchase
from warumpire.games.dmz.muster import TEAM_LETTERS, short_name
from warumpire.games.dmz.paper.reference import weapons
from warumpire.games.dmz.platoon import PlatoonHeading, SquadPlan, men_of, organisation
from warumpire.games.dmz.roles import Role, roles
from warumpire.games.dmz.settings import RANKING, DmzRules
from warumpire.messages import (
    Words,
    _,
    _p,
    joined,
    term,
)
from warumpire.paper import Grid, Paragraph, RosterEntry, RuleText, Section, Span, TickBoxes, parted
from warumpire.plugins.force_hooks import EXTRAS
from warumpire.rulings import Counts

MOST_SQUADS = 60

_NET_HITS: dict[str, Words] = {
    "net-0": _("No net hit"),
    "net-1": "1",
    "net-2": "2",
    "net-3": _("3 or more"),
}


class _Roll:
    """The entries of one platoon."""

    def __init__(self, clerk: RuleText, rules: DmzRules, force: Force) -> None:
        assert isinstance(force.heading, PlatoonHeading)
        self.clerk, self.rules, self.year = clerk, rules, force.heading.year
        self.platoon = rules.platoons[force.heading.platoon]
        self.heading, self.own = force.heading, organisation(force.heading, rules)
        self.bought: Sequence[Purchase] = force.entries
        self.options = [rules.supports[entry.option] for entry in self.bought]
        self.roles = [roles(rules).get(option.role, Role("")) for option in self.options]

    def command(self) -> Iterator[RosterEntry]:
        clerk, rules, platoon = self.clerk, self.rules, self.platoon
        quality = f"qualities.{platoon.quality}"
        troops = clerk.value(f"platoons.{platoon.id}.quality", _("{value} troops"))
        deploys = quality if platoon.deploy_range is None else f"platoons.{platoon.id}"
        yield RosterEntry(
            platoon.name,
            parted([troops, str(self.year or "")]),
            [
                (_p("heading", "Is hit on"), clerk.value(f"{quality}.hit-on")),
                (_p("heading", "Deploys"), clerk.value(f"{deploys}.deploy-range")),
            ],
            [
                TickBoxes.of(
                    _p("heading", "Force morale"), max(rules.starting_morale), numbered=True
                ),
                TickBoxes.of(_p("heading", "Chain of Command"), rules.chain_points, numbered=True),
            ],
        )
        for n, name in enumerate(self.own.senior_leaders, 1):
            yield self._leader(
                name or _("Senior leader {n}", n=n), "senior", rules.senior_initiative
            )

    def _leader(self, name: Words, rank: str, initiative: int) -> RosterEntry:
        profile = [
            (_p("heading", "Initiative"), self.clerk.value(f"{rank}-initiative")),
            (_p("leader's heading", "Range"), self.clerk.value(f"{rank}-range")),
        ]
        return RosterEntry(name, "", profile, [TickBoxes.of(_p("heading", "Wounds"), initiative)])

    def _team(self, name: Words, kit: Counts, key: str, attached: Words = "") -> RosterEntry:
        men = men_of(kit, self.rules) + bool(attached)
        arms = joined((joined([str(n), short_name(id, self.rules)], " × ") for id, n in kit), ", ")
        origin = self.clerk.value(key).origin if key else None
        return RosterEntry(
            name,
            parted([Span(arms, origin), attached and _("with the {man}", man=attached)]),
            tallies=[
                TickBoxes.of(_p("heading", "Men"), men),
                TickBoxes.of(_p("heading", "Shock"), men, self.rules.breaks_at),
            ],
        )

    def squads(self) -> Iterator[Section]:
        platoon, key = self.platoon, f"platoons.{self.platoon.id}"
        listed = "" if self.heading.squads else f"{key}.teams"
        squads = [(squad, listed) for squad in self.own.squads]
        for option in self.options:
            squads += [(SquadPlan(teams=platoon.teams), f"{key}.teams")] * option.adds_squads
        for n, (squad, source) in enumerate(squads[:MOST_SQUADS], 1):
            its_own = [
                pair for pair in zip(self.bought, self.roles, strict=True) if pair[0].squad == n
            ]
            men = {min(e.team or 1, len(squad.teams)): r.noun for e, r in its_own if r.is_a_man}
            leader = squad.leader or _("Leader {n}", n=n)
            entries = [self._leader(leader, "junior", self.rules.junior_initiative)]
            for place, kit in enumerate(squad.teams):
                team = _("Team {n}{letter}", n=n, letter=TEAM_LETTERS[place])
                name = team if squad.teams[1:] else _("The squad")
                entries.append(self._team(name, kit, source, men.get(place + 1, "")))
            extras = (
                extra.detail for e, r in its_own if r.joins for extra in EXTRAS(self.rules, e)
            )
            yield Section(parted([squad.name or _("Squad {n}", n=n), *extras]), entries)
        if len(squads) > MOST_SQUADS:
            rest = _(
                "A roster holds {most}, and the force has {n}.", most=MOST_SQUADS, n=len(squads)
            )
            yield Section(_("Further squads"), [Paragraph("", rest)])
        listed = "" if self.heading.extra_teams else f"{key}.extra-teams"
        yield Section(
            _("Other teams"),
            [
                self._team(
                    _("{weapon} team {n}", weapon=short_name(kit[0][0], self.rules), n=n),
                    kit,
                    listed,
                )
                for n, kit in enumerate(self.own.extra_teams, 1)
            ],
        )

    def support(self, bought: Purchase, role: Role, line: PriceLine) -> RosterEntry:
        option = self.rules.supports[bought.option]
        key, entry = option.key.partition(".")[2], RosterEntry("")
        if option.team:
            entry = self._team("", option.team, f"{key}.team")
        elif option.role == RANKING:
            entry = self._leader("", "ranking", self.rules.ranking_initiative)
        elif option.vehicle:
            entry = self._vehicle(option.vehicle)
        tallies = dict[Words, int](extra.uses for extra in EXTRAS(self.rules, bought) if extra.uses)
        tallies[_p("boxes to tick", "Used")] = option.uses or int(role.used_once)
        origin = self.clerk.value(f"{key}.cost").origin if bought.cost is None else None
        return replace(
            entry,
            name=line.name,
            detail=parted([line.detail, entry.detail, option.reminder]),
            tallies=[
                *entry.tallies,
                *(TickBoxes.of(label, n) for label, n in tallies.items() if n),
            ],
            price=Span(str(line.points), origin),
            notes=bought.notes,
        )

    def _vehicle(self, id: str) -> RosterEntry:
        vehicle, rules = self.rules.vehicles[id], self.rules
        words: list[Words] = [
            term(vehicle.kind),
            *(rules.weapons[gun].name for gun in self._guns(id)),
        ]
        return RosterEntry(
            "",
            parted([*words, _("carries a squad") if vehicle.carries else ""]),
            [(_p("heading", "Armour"), self.clerk.value(f"vehicles.{id}.armour"))],
            [
                TickBoxes.of(
                    _("Shock that it can bear"), rules.qualities[self.platoon.quality].bails_above
                )
            ],
        )

    def _guns(self, id: str) -> list[str]:
        vehicle = self.rules.vehicles[id]
        return [*filter(None, [vehicle.main_gun]), *vehicle.guns]

    def weapons(self) -> Iterator[str]:
        kits = [*self.own.kits, *(option.team for option in self.options)]
        kits += self.platoon.teams * any(option.adds_squads for option in self.options)
        yield from (weapon for kit in kits for weapon, _count in kit or ())
        yield self.rules.grenade
        yield from (self.rules.charge for option in self.options if option.role == "charge")
        yield from (gun for o in self.options if o.vehicle for gun in self._guns(o.vehicle))

    def damage(self) -> Iterator[Section]:
        rules = self.rules
        for kind in dict.fromkeys(
            rules.vehicles[o.vehicle].kind for o in self.options if o.vehicle
        ):
            columns = [self.clerk.faces(f"vehicle-damage.{kind}.{net}") for net in _NET_HITS]
            rows = list(zip(map(str, FACES), *columns, strict=True))
            head: list[Words] = ["D6", *_NET_HITS.values()]
            title = _("Damage to a {vehicle:lower}", vehicle=rules.vehicle_damage[kind].name)
            yield Section(title, [Grid(head, rows, shares=(0, 1, 1, 1, 1))])

    def rule_names(self) -> list[str]:
        names = ["shock", *(name for role in self.roles for name in role.printed)]
        names += [
            n for entry in self.bought for each in EXTRAS(self.rules, entry) for n in each.rules
        ]
        if any(self.rules.weapons[id].mortar for id in self.weapons()):
            names += ["mortars", "mortar-smoke", "smoke"]
        if any(option.vehicle for option in self.options):
            names += ["vehicles", "vehicle-damage"]
        return list(dict.fromkeys(names))


def roster(clerk: RuleText, rules: DmzRules, force: Force, report: Report) -> Iterator[Section]:
    roll = _Roll(clerk, rules, force)
    yield Section(_p("heading", "Command"), list(roll.command()))
    yield from roll.squads()
    lines = report.lines[1:]
    yield Section(
        _p("heading", "Supports"), list(map(roll.support, roll.bought, roll.roles, lines))
    )
    yield Section(_p("heading", "Weapons"), [weapons(clerk, rules, roll.weapons())])
    yield Section(_("Rules for this force"), list(map(clerk.rule, roll.rule_names())))
    yield from roll.damage()
