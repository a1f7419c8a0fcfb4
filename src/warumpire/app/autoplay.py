"""A whole game between bots."""

from collections.abc import Iterator, Mapping, Sequence

from warumpire.app.scenarios import is_playable_on_screen
from warumpire.app.starting import Plan, begin
from warumpire.bots import BOTS, Bot
from warumpire.dice import random_faces
from warumpire.engine import actions, views
from warumpire.engine.match import Match
from warumpire.errors import UmpireError, about
from warumpire.rulings.house import House
from warumpire.scenario import Scenario
from warumpire.store.formats import SavedGame, game_format
from warumpire.words import known_word, quote

MOST_DECISIONS = 50_000


def seated(names: Sequence[str], scenario: Scenario, seed: int) -> dict[str, Bot]:
    with about("bots"):
        if len(names) != len(scenario.sides):
            raise UmpireError(
                f"{quote(','.join(names))} is not one for each side, like random,random."
            )
        kinds = [BOTS[known_word(name, BOTS, "a bot")] for name in names]
    return {side: kind(f"{seed}/{side}") for side, kind in zip(scenario.sides, kinds, strict=True)}


def moves(match: Match, bots: Mapping[str, Bot]) -> Iterator[None]:
    """Play to the end, yielding after each answer or claim."""
    for _ in range(MOST_DECISIONS):
        if match.state.result:
            return
        side = next(iter(match.pending.values())).seat
        rival = match.state.enemy(side)
        if claim := bots[rival].claim(views.View(match, rival)):
            actions.act(match, rival, {"action": "claim", "id": claim})
        else:
            view = views.View(match, side)
            question = view["questions"][0]
            actions.answer(match, side, question["id"], bots[side].answer(view, question))
        yield
    raise RuntimeError(f"The game has not ended after {MOST_DECISIONS} decisions.")


def set_up(scenario: Scenario, house: House, seed: int) -> tuple[SavedGame, Match]:
    """On screen if it has a map. Otherwise the bots make up what the tape would say."""
    plan = Plan(scenario, house, light=False, on_screen=is_playable_on_screen(scenario))
    setup, match = begin(plan, random_faces(seed))
    saved = SavedGame(
        warumpire="game",
        format=game_format(),
        setup=setup,
        books=match.books,
        steps=match.steps,
        log=match.log.entries,
    )
    return saved, match


def play(
    scenario: Scenario, house: House, bots: Sequence[str], seed: int
) -> tuple[SavedGame, Match]:
    players = seated(bots, scenario, seed)
    saved, match = set_up(scenario, house, seed)
    for _ in moves(match, players):
        pass
    return saved, match
