"""What troops have to fire with."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.troops import DmzUnit, Team
from warumpire.messages import Words, _
from warumpire.rulings import Counts


class Firer(NamedTuple):
    id: str
    side: str
    name: Words
    weapons: Counts
    by: tuple[str, ...]
    """The teams, or the vehicle."""
    shock: int = 0
    pinned: bool = False
    one_man: bool = False
    moving: bool = False
    bad_sights: bool = False


Kit = tuple[tuple[str, int, int], ...]
"""Each weapon, with how many there are at full strength and its crew."""


def _kit(team: Team, rules: DmzRules) -> Kit:
    return tuple([(id, number, rules.weapons[id].crew) for id, number in team.kit.items()])


def _by_priority(kit: Kit) -> list[tuple[str, int, int]]:
    return sorted(kit, key=lambda weapon: (-weapon[2], weapon[1]))


def _rifle_in(kit: Kit) -> str:
    return next((id for id, _, crew in _by_priority(kit)[::-1] if crew == 1), "")


def rifle_of(team: Team, rules: DmzRules) -> str:
    """What its ordinary men carry, if it has any."""
    return _rifle_in(_kit(team, rules))


def arms(team: Team, rules: DmzRules) -> tuple[Mapping[str, int], bool]:
    """The weapons that a team's men can serve, and whether a gun is down to one man."""
    return _served(_kit(team, rules), team.men, team.size - team.men)


@lru_cache(1024)
def _served(kit: Kit, men: int, specialists: int) -> tuple[Mapping[str, int], bool]:
    served, one_man = Counter[str](), False
    for id, number, crew in _by_priority(kit):
        for _weapon in range(number):
            served[id] += men > 0
            one_man |= 0 < men < crew
            men = max(men - crew, 0)
    if rifle := _rifle_in(kit):
        served[rifle] += men + specialists
    return MappingProxyType(+served), one_man


def small_arms(unit: DmzUnit, rules: DmzRules, moving: bool = False) -> Firer:
    """All that a unit fires without a leader's order."""
    served: dict[str, int] = {}
    one_man = False
    for team in unit.teams:
        own, is_short = arms(team, rules)
        one_man |= is_short
        for id, number in own.items():
            served[id] = served.get(id, 0) + number
    weapons = tuple([(id, n) for id, n in served.items() if not rules.weapons[id].needs_order])
    by = tuple([team.id for team in unit.teams])
    return Firer(
        unit.id, unit.side, unit.name, weapons, by, unit.shock, unit.pinned, one_man, moving
    )


def launcher(team: Team, weapon: str, rules: DmzRules) -> Firer:
    """One weapon, fired on a leader's order. Shock tells on a rocket, and not on a grenade."""
    row = rules.weapons[weapon]
    name = _("{unit}'s {weapon}", unit=team.name, weapon=row.name)
    shock = team.shock if row.piercing else 0
    return Firer(team.id, team.side, name, ((weapon, 1),), (team.id,), shock)
