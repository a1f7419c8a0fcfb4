"""From what players ask for to the first state of a game."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from warumpire.app.rules.catalogue import FORMS, origins, stock_house
from warumpire.app.rules.desk import problems_of
from warumpire.dice import Thrower
from warumpire.engine import Entrant, GameState, RosterUnit
from warumpire.engine.bots.expert import Expert
from warumpire.engine.bots.players import EXPERT, RANDOM, VETERAN, RandomBot, Tactician
from warumpire.engine.match.match import Match
from warumpire.engine.solo.tempers import SOLO_STYLES
from warumpire.engine.state import Solo
from warumpire.engine.umpire.players import Player
from warumpire.engine.umpire.rulebook import Rulebook
from warumpire.errors import UmpireError, about, fault_at
from warumpire.files import Source
from warumpire.forces.reading import Force, read_force
from warumpire.messages import Words, _, stock_text
from warumpire.plugins.installed import GAMES
from warumpire.rulings import row_of
from warumpire.rulings.house import House, Rules
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario, ScenarioSide
from warumpire.store.campaigns import ForceFile
from warumpire.store.saved_game import Setup
from warumpire.words import known_word

MOST_UNITS = 60


def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(stock_house(), origins, rules)


def house_of(rules: Rules) -> House:
    return rulebook(rules).house()


def what_is_new(rules: Rules, today: House, game: str) -> tuple[Rules, list[Words]]:
    """Today's values that a game's or a campaign's own differ from, and the same in words."""
    newer = today.newer_than(rules, game)
    try:
        return newer, list(house_of({**rules, **newer}).news(house_of(rules)))
    except UmpireError:  # they contradict a row that it alone has
        return {}, []


class IllegalForce(UmpireError):
    """The players may still agree to play with it."""


class Army(NamedTuple):
    """A force file, with what its heading leaves out and, in a campaign, its present units."""

    source: Source
    heading: Mapping[str, object] = {}
    campaign: str = ""
    roster: Mapping[str, RosterUnit] | None = None
    secret: bool = False
    """It goes by its side's name, as its own may tell what is in it."""
    brings: Sequence[Mapping[str, object]] = ()
    """Supports or units for this battle alone."""

    @classmethod
    def of(cls, file: ForceFile) -> "Army":
        return cls(Source(file.name, b64decode(file.base64)), file.heading)

    @property
    def file(self) -> ForceFile:
        """As it is stored."""
        content = b64encode(self.source.content).decode()
        return ForceFile(self.source.name, content, dict(self.heading))


@dataclass(frozen=True)
class GamePlan:
    scenario: Scenario
    house: House
    armies: Mapping[str, Army] = field(default_factory=dict)
    """A side that is left out has the scenario's sample force."""
    skills: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """For each skill, the level that a side is given by agreement."""
    light: bool = True
    anyway: bool = False
    """Play even with an illegal force."""
    on_screen: bool = False
    bots: Mapping[str, str] = field(default_factory=dict)
    """By the side that each plays."""
    notes: Sequence[Words] = ()
    """For the log."""
    tracker: bool = False
    quick: bool = False
    """The computer makes every choice before the first turn."""
    rung: str = ""
    """Which battle of its campaign's ladder it is."""


def read_army(army: Army, game: str, house: House) -> Force:
    force = read_force(
        army.source, {**army.heading, "game": game}, FORMS, Reader(house), army.brings
    )
    rules = GAMES[force.game].settings(Reader(house))
    if sum(not each.leads for each in GAMES[force.game].ruleset.roster(force, rules)) > MOST_UNITS:
        text = _("the limit for a game is {most} units a side.", most=MOST_UNITS)
        raise UmpireError(fault_at(army.source.name, text))
    return force


def _sample(samples: Mapping[str, Path], side: ScenarioSide) -> Army:
    with about(side.name), about("force"):
        return Army(Source.at(samples[known_word(side.force, samples, _("a sample force"))]))


def players(
    game: str, bots: Mapping[str, str], seed: object, effort: float = 1
) -> dict[str, Player]:
    """The solo opponent is none of them, as it lives in the game's books."""
    if not set(SOLO_STYLES).isdisjoint(bots.values()):
        _loaded = GAMES[game].tactics  # with what each supplement advises
    on_screen = ((side, name) for side, name in bots.items() if name not in SOLO_STYLES)
    return {side: _bot(game, name, f"{seed}/{side}/", effort) for side, name in on_screen}


def _bot(game: str, name: str, seed: str, effort: float) -> Player:
    if name == RANDOM:
        return RandomBot(seed)
    tactics = GAMES[game].tactics
    if name == EXPERT and tactics.search:
        return Expert(tactics, tactics.search, seed, effort)
    return Tactician(tactics, name, seed)


def solo_among(bots: Mapping[str, str], seed: int) -> Solo | None:
    sides = (side for side, name in bots.items() if name in SOLO_STYLES)
    return next((Solo(side=side, style=bots[side], seed=str(seed)) for side in sides), None)


def players_of(setup: Setup, effort: float = 1) -> dict[str, Player]:
    return players(setup.game, setup.bots, setup.bot_seed, effort)


def _skills_given(plan: GamePlan, side: str) -> dict[str, str]:
    skills, given = GAMES[plan.scenario.game].skills_under(plan.house), {}
    for id, levels in plan.skills.items():
        with about(id):
            if levels.get(side) and id not in skills:
                raise UmpireError(_("this game is played without them."))
            if levels.get(side):
                given[id] = row_of(skills[id].levels).under(plan.house).read(levels[side])
    return given


class Mustered(NamedTuple):
    setup: Setup
    state: GameState
    rulebook: Rulebook
    illegal: list[str]
    """The names of the sides whose forces are."""


def muster(plan: GamePlan) -> Mustered:
    scenario, house, game = plan.scenario, plan.house, GAMES[plan.scenario.game]
    entrants, faults, campaigns = {}, {}, dict[str, str]()
    for id, side in scenario.sides.items():
        army = plan.armies.get(id) or _sample(game.sample_forces(), side)
        with about(side.name):
            force = read_army(army, game.id, house)
            faults[side.name] = problems_of(force, Reader(house))
        force = force._replace(name=side.name) if army.secret else force
        with about(side.name):
            given = _skills_given(plan, id)
        units = army.roster or {unit.id: unit for unit in game.roster(force, house)}
        entrants[id] = Entrant(side.name, force, units, bool(army.roster), given)
        campaigns |= {id: army.campaign} if army.campaign else {}
    if not plan.anyway and any(faults.values()):
        raise IllegalForce(
            *(fault_at(name, str(each)) for name, found in faults.items() for each in found)
        )
    state: GameState = game.ruleset.muster(entrants, game.settings(Reader(house)), scenario)
    supplements = game.switched_on(house)
    for kept_in in (each for supplement in supplements for each in supplement.states):
        kept_in(state)
    state.scenario, state.on_screen, state.tracker = scenario.text, plan.on_screen, plan.tracker
    first, second = (entrant.force.name for entrant in entrants.values())
    title = stock_text(
        "{scenario}: {first} v {second}", scenario=scenario.title, first=first, second=second
    )
    setup = Setup(scenario=scenario.id, game=game.id, title=title, version=game.ruleset.version)
    setup.campaigns, setup.rung, setup.backdrop = campaigns, plan.rung, scenario.backdrop
    setup.supplements = [each.id for each in supplements]
    illegal = [name for name, found in faults.items() if found]
    return Mustered(setup, state, rulebook(house.whole(game.id)), illegal)


def begin(plan: GamePlan, throw: Thrower, seed: int | None = None) -> tuple[Setup, Match]:
    """`seed` is for the bots' own choices, and has nothing to do with the dice."""
    setup, state, rules, illegal = muster(plan)
    if plan.bots:
        setup.bots, setup.bot_seed = dict(plan.bots), secrets.randbits(48) if seed is None else seed
        state.solo = solo_among(plan.bots, setup.bot_seed)
    match = Match.begin(
        GAMES[setup.game].ruleset, rules, throw, state, plan.light, players_of(setup)
    )
    for name in illegal:
        told = _("{side}: the force is not legal, and the host chose to play with it.", side=name)
        match.announce(told)
    for note in plan.notes:
        match.announce(note)
    if plan.quick:
        _set_up(match, setup.game, secrets.randbits(48) if seed is None else seed)
    return setup, match


def _set_up(match: Match, game: str, seed: int) -> None:
    helpers = players(game, dict.fromkeys(match.state.names, VETERAN), seed)
    match.announce(_("A quick start: the computer sets up for both sides."))
    while GAMES[game].is_setting_up(match.state) and match.pending:
        if think := match.bots_turn():
            match.answer(*think())
        else:
            question = next(iter(match.pending.values()))
            decision = helpers[question.seat].answer(match.moment(question), question)
            match.answer(question.seat, decision.answer)
