"""A platoon's leaders, squads and teams: as its list has them, or as a force gives its own."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from warumpire.errors import UmpireError
from warumpire.forces import Heading
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import FEW, WEAPONS, YEAR, Platoon
from warumpire.messages import _
from warumpire.rulings import Counts, ListOf, fact, row_of
from warumpire.rulings.nested import ItemName, Items, RecordOf

MOST_OF_EACH = 12


@dataclass(frozen=True, kw_only=True)
class SquadPlan:
    name: str = fact(ItemName(), "Name", "")
    leader: str = fact(ItemName(), "Leader", "")
    teams: tuple[Counts, ...] = fact(ListOf(WEAPONS, least=1, most=10), "Team")


@dataclass(frozen=True, kw_only=True)
class PlatoonHeading(Heading):
    platoon: str = fact(
        row_of("dmz.platoons"), "Platoon", also=("faction", "nation", "pelotón", "sección", "zug")
    )
    year: int | None = fact(YEAR, "Year", None, also=("año", "jahr"))
    senior_leaders: tuple[str, ...] | None = fact(
        Items(ItemName(), most=MOST_OF_EACH, item=_("Senior leader")), "Senior leaders", None
    )
    squads: tuple[SquadPlan, ...] | None = fact(
        Items(RecordOf(SquadPlan), 1, MOST_OF_EACH, item=_("Squad")), "Squads", None
    )
    extra_teams: tuple[Counts, ...] | None = fact(
        Items(WEAPONS, most=MOST_OF_EACH, item=_("Team")), "Teams outside the squads", None
    )


class Organisation(NamedTuple):
    """A name that is empty is the usual one for its place."""

    senior_leaders: tuple[str, ...]
    squads: tuple[SquadPlan, ...]
    extra_teams: tuple[Counts, ...]

    @property
    def kits(self) -> list[Counts]:
        return [*(kit for squad in self.squads for kit in squad.teams), *self.extra_teams]


def men_of(team: Counts, rules: DmzRules) -> int:
    return sum(number * rules.weapons[weapon].crew for weapon, number in team)


def as_listed(platoon: Platoon) -> Organisation:
    squads = (SquadPlan(teams=platoon.teams),) * platoon.squads
    return Organisation(("",) * platoon.senior_leaders, squads, platoon.extra_teams)


def organisation(force: PlatoonHeading, rules: DmzRules) -> Organisation:
    own = {name: getattr(force, name) for name in Organisation._fields}
    given = {name: part for name, part in own.items() if part is not None}
    return as_listed(rules.platoons[force.platoon])._replace(**given)


def check_playable(force: PlatoonHeading, rules: DmzRules) -> None:
    own = Organisation(force.senior_leaders or (), force.squads or (), force.extra_teams or ())
    names = [*own.senior_leaders, *(n for each in own.squads for n in (each.name, each.leader))]
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise UmpireError(_("{name} is the name of two. Tell them apart.", name=name))
    if any(men_of(kit, rules) > FEW.most for kit in own.kits):
        raise UmpireError(_("The limit for a team is {most} men.", most=FEW.most))
