"""Whole games between bots."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from warumpire.app.play import starting
from warumpire.app.play.starting import Army, GamePlan
from warumpire.app.scenarios.catalogue import is_playable_on_screen
from warumpire.board.shapes import Point
from warumpire.dice import random_faces
from warumpire.engine.bots.players import BOTS, RANDOM
from warumpire.engine.bots.playout import playout
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match.match import Match
from warumpire.errors import about
from warumpire.messages import _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.scenario import Scenario
from warumpire.store.saved_game import SavedGame
from warumpire.words import known_word, misread

MOST_DECISIONS = 50_000


class Stalled(RuntimeError):
    def __init__(self) -> None:
        super().__init__(f"The game has not ended after {MOST_DECISIONS} decisions.")


def bot_for(scenario: Scenario, typed: object) -> str:
    name = known_word(typed, BOTS, _("a bot"))
    if name != RANDOM and not is_playable_on_screen(scenario):
        text = _("{typed} has no map, and {bot:verbatim} needs one.", bot=name)
        raise misread(scenario.id, text)
    return name


def between(
    scenario: Scenario,
    house: House,
    bots: Sequence[str],
    armies: Mapping[str, Army] | None = None,
    anyway: bool = False,
) -> GamePlan:
    """On screen if it has a map. Otherwise random bots make up what the tape would say."""
    with about("bots"):
        if len(bots) != len(scenario.sides):
            text = _("{typed} is not one for each side, like greedy,random.")
            raise misread(",".join(bots), text)
        seated = {
            side: bot_for(scenario, bot) for side, bot in zip(scenario.sides, bots, strict=True)
        }
    on_screen = is_playable_on_screen(scenario)
    return GamePlan(
        scenario, house, armies or {}, light=False, anyway=anyway, on_screen=on_screen, bots=seated
    )


def set_up(plan: GamePlan, seed: int) -> tuple[SavedGame, Match]:
    """The saved game follows the match as it is played."""
    setup, match = starting.begin(plan, random_faces(seed), seed)
    return SavedGame.of(setup, match), match


def moves(match: Match) -> Iterator[None]:
    """Play on for as long as a question waits for a bot, yielding after each answer."""
    for _decision in range(MOST_DECISIONS):
        if (think := match.bots_turn()) is None:
            return
        match.answer(*think())
        yield
    raise Stalled


def play(plan: GamePlan, seed: int) -> tuple[SavedGame, Match]:
    saved, match = set_up(plan, seed)
    for _move in moves(match):
        pass
    return saved, match


class PlayedOut(NamedTuple):
    """What a study keeps of one game."""

    winner: str | None
    length: int
    """On the game's own clock."""
    decisions: int
    casualties: dict[str, int]
    rules: Counter[str]
    """In how many steps each rule came up."""
    fallen: list[tuple[str, Point]]
    """The side of each figure that fell, and where."""


class Trials:
    """Games of one plan, with nothing kept to replay. `play` plays the same one from its seed."""

    def __init__(self, plan: GamePlan) -> None:
        self._plan, self._game = plan, GAMES[plan.scenario.game]
        _, state, self._rulebook, self.illegal = starting.muster(plan)
        self._start = frozen(state)
        self.clock = self._game.tactics.clock if plan.on_screen else "step"

    def play(self, seed: int) -> PlayedOut:
        game, ruleset = self._game, self._game.ruleset
        state = thawed(ruleset.state, self._start)
        players = starting.players(game.id, self._plan.bots, seed)
        whereabouts = game.tactics.whereabouts if state.on_screen else lambda state: {}
        rules, fallen, decisions, steps = list[str](), [], 0, 0
        stood, lost = whereabouts(state), dict.fromkeys(state.names, 0)
        for umpire in playout(ruleset, self._rulebook, random_faces(seed), state, players):
            steps += 1
            decisions += len([record for record in umpire.script.records if record.is_answer])
            if decisions + steps > 2 * MOST_DECISIONS:
                raise Stalled
            rules += umpire.cited
            stood, before = whereabouts(state), stood
            if not before.keys() <= stood.keys():
                gone = [place for id, place in before.items() if id not in stood]
                had = lost
                lost = {side: sum(ruleset.casualties(state, side).values()) for side in lost}
                fallen += [(side, at) for side, at in gone if lost[side] > had[side]]
        assert state.result is not None
        length = ruleset.clocks[self.clock](state) if state.on_screen else steps
        lost = {side: sum(ruleset.casualties(state, side).values()) for side in lost}
        return PlayedOut(
            state.result.winner, length, decisions, lost, Counter(filter(None, rules)), fallen
        )
