"""What a change of rules does to the forces and scenarios that were legal before it."""

from typing import NamedTuple

from warumpire.app.play.new_game import Ready, kept_forces, ready_forces
from warumpire.app.play.starting import Army, read_army
from warumpire.app.rules.desk import problems_of
from warumpire.app.scenarios.catalogue import on_offer
from warumpire.errors import UmpireError
from warumpire.messages import Words
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario
from warumpire.store.user_files import UserFiles
from warumpire.words import fold


class SpoiltForce(NamedTuple):
    id: str
    """A sample's name, or `kept:` and an id."""
    label: Words
    fault: Words


class MadeIllegal(NamedTuple):
    forces: list[SpoiltForce]
    scenarios: list[Scenario]
    """Those that give a side one of these forces."""


def made_illegal(
    before: House, after: House, forces: UserFiles, scenarios: UserFiles
) -> MadeIllegal:
    found = MadeIllegal([], [])
    for game in GAMES:
        if _values(before, game) == _values(after, game):
            continue
        offered = kept_forces(game, forces) | ready_forces(game, before)
        spoilt = [
            SpoiltForce(id, force.label, fault)
            for id, force in offered.items()
            if (fault := _fault(force, game, after)) and not _fault(force, game, before)
        ]
        names = {fold(force.id) for force in spoilt}
        found.forces.extend(spoilt)
        found.scenarios.extend(
            scenario
            for scenario in (on_offer(scenarios, game) if spoilt else ())
            if any(fold(side.force) in names for side in scenario.sides.values())
        )
    return found


def _values(house: House, game: str) -> dict[str, object]:
    own = tuple(f"{id}." for id in house.layout.played_by(game))
    return {key: value.value for key, value in house.values.items() if key.startswith(own)}


def _fault(force: Ready, game: str, house: House) -> Words:
    """The first, if it has any."""
    try:
        problems = problems_of(read_army(Army(force.source), game, house), Reader(house))
    except UmpireError as error:
        return error.lines[0]
    return problems[0].message if problems else ""
