"""From what players ask for to the first state of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from warumpire.app.catalogue import FORMS, all_rules, stock_house
from warumpire.app.desk import report_on
from warumpire.dice import Thrower
from warumpire.engine import Entrant, GameState, RosterUnit
from warumpire.engine.match import Match
from warumpire.engine.rulebook import Rulebook
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.forces.reading import Force, read_force
from warumpire.games import GAMES
from warumpire.games.pioneers.settings import LEVEL
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario, Side
from warumpire.store.formats import Setup
from warumpire.words import known_word

MOST_UNITS = 60


@cache
def rulebook() -> Rulebook:
    return Rulebook(stock_house(), {rule.id: rule.origin for rule in all_rules()})


class IllegalForce(UmpireError):
    """The players may still agree to play with it."""


class Army(NamedTuple):
    """A force file, with what its heading leaves out and, in a campaign, its present units."""

    source: Source
    heading: Mapping[str, object] = {}
    campaign: str = ""
    roster: Mapping[str, RosterUnit] | None = None


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    house: House
    armies: Mapping[str, Army] = field(default_factory=dict)
    """A side that is left out has the scenario's sample force."""
    pioneers: Mapping[str, object] = field(default_factory=dict)
    light: bool = True
    anyway: bool = False
    """Play even with an illegal force."""
    on_screen: bool = False


def read_army(army: Army, game: str, house: House) -> Force:
    force = read_force(army.source, {**army.heading, "game": game}, FORMS, Reader(house))
    rules = GAMES[force.game].settings(Reader(house))
    if len(GAMES[force.game].ruleset.roster(force, rules)) > MOST_UNITS:
        raise UmpireError(f"{army.source.name}: the limit for a game is {MOST_UNITS} units a side.")
    return force


def _sample(samples: Mapping[str, Path], side: Side) -> Army:
    with about(f"{side.name}: force"):
        return Army(Source.at(samples[known_word(side.force, samples, "a sample force")]))


def begin(plan: Plan, throw: Thrower) -> tuple[Setup, Match]:
    scenario, house, game = plan.scenario, plan.house, GAMES[plan.scenario.game]
    entrants, faults, campaigns = {}, {}, dict[str, str]()
    for id, side in scenario.sides.items():
        army = plan.armies.get(id) or _sample(game.sample_forces(), side)
        with about(side.name):
            force = read_army(army, game.id, house)
            faults[side.name] = report_on(force, Reader(house)).problems
        with about(f"{side.name}: pioneers"):
            level = LEVEL.under(house).read(plan.pioneers[id]) if plan.pioneers.get(id) else None
        entrants[id] = Entrant(side.name, force, army.roster, level)
        campaigns |= {id: army.campaign} if army.campaign else {}
    if not plan.anyway and any(faults.values()):
        raise IllegalForce(
            "\n".join(f"{name}: {p}" for name, found in faults.items() for p in found)
        )
    state: GameState = game.ruleset.muster(entrants, game.settings(Reader(house)), scenario)
    state.house = house.beyond(stock_house())
    state.scenario, state.on_screen = scenario.text, plan.on_screen
    match = Match.begin(game.ruleset, rulebook(), throw, state, plan.light)
    for name in (name for name, found in faults.items() if found):
        match.announce(f"{name}: the force is not legal, and the host chose to play with it.")
    forces = " v ".join(entrant.force.name for entrant in entrants.values())
    title = f"{scenario.title}: {forces}"
    return Setup(scenario=scenario.id, game=game.id, title=title, campaigns=campaigns), match
