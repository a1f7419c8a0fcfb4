"""Guided games: a small scenario, an opening that is played for you, and lessons to follow."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from warumpire.app.play import starting
from warumpire.app.play.games import Club, Started
from warumpire.app.play.starting import Army, GamePlan
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.dice import Handful, Thrower
from warumpire.engine import Question
from warumpire.engine.bots.players import GREEDY
from warumpire.engine.match import actions, views
from warumpire.engine.match.match import Match
from warumpire.engine.seats import UMPIRE
from warumpire.engine.sequence.placing import Placement
from warumpire.files import Source
from warumpire.languages import say
from warumpire.messages import _
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES
from warumpire.scenario import Scenario
from warumpire.store.saved_game import SavedGame, Setup
from warumpire.words import known_word


class GuidedTap(NamedTuple):
    """An answer to point to, wherever it is allowed."""

    asked: str = "*"
    """A pattern for the question's key."""
    pick: str = "*"
    """One for an option's id."""
    to: Sequence[float] = ()
    """Or else a place on the table."""

    def answers(self, question: Question) -> Iterator[Any]:
        picked = [each.id for each in question.options if fnmatchcase(each.id, self.pick)]
        usual = question.suggested if picked and isinstance(question, Placement) else picked
        tried = [{"to": list(self.to)}] if self.to else usual
        return filter(question.accepts, tried if fnmatchcase(question.key, self.asked) else ())


class Lesson(NamedTuple):
    rule: str
    """It is learnt once the log cites this."""
    text: str
    taps: Sequence[GuidedTap]


class Guide(NamedTuple):
    """The player has its scenario's first side."""

    scenario: Scenario
    armies: Mapping[str, Army]
    dice: Sequence[int]
    """The faces of the opening."""
    opening: Sequence[Any]
    """Both sides' answers, and any actions."""
    lessons: Sequence[Lesson]
    otherwise: Sequence[GuidedTap]


@cache
def all_guides() -> dict[str, Guide]:
    """By the game whose `data/guide` folder holds each."""
    return {id: _read(game) for id, game in GAMES.items() if (game.data / "guide").is_dir()}


def _read(game: Game) -> Guide:
    def file(name: str) -> Source:
        return Source.at(game.data / "guide" / f"{name}.toml")

    def taps(written: Sequence[Any]) -> list[GuidedTap]:
        return [GuidedTap(**each) for each in written]

    own, scenario = file("guide").toml(), find_scenario(file("scenario"))
    return Guide(
        scenario.called(f"{game.id}/guide", game.id),
        {side: Army(file(side)) for side in scenario.sides},
        own["dice"],
        own["opening"],
        [Lesson(each["rule"], each["text"], taps(each["taps"])) for each in own["lesson"]],
        [*taps(own["otherwise"]), GuidedTap()],
    )


def begin(guide: Guide, throw: Thrower) -> tuple[Setup, Match]:
    faces, (_player, computer) = deque(guide.dice), guide.scenario.sides
    bots = {computer: GREEDY}

    def loaded(handful: Handful) -> Sequence[int]:
        return [faces.popleft() if faces else face for face in throw(handful)]

    plan = GamePlan(guide.scenario, stock_house(), guide.armies, on_screen=True, bots=bots)
    setup, match = starting.begin(plan, loaded)
    match.announce(_("A guided game: the opening moves and their dice are set."))
    for each in guide.opening:
        if isinstance(each, dict) and "action" in each:
            actions.act(match, UMPIRE, each)
        else:
            match.answer(next(iter(match.pending.values())).seat, each)
    setup.guided_from = match.books.counters.serial
    return setup, match


def start(club: Club, game: object) -> Started:
    guide = all_guides()[known_word(game, all_guides(), _("a game with a guide"))]
    return club.add(SavedGame.of(*begin(guide, club.throw)))


def guidance(club: Club, id: str, seat: str) -> views.Json | None:
    with club.reading(id) as sitting:
        guide, since = all_guides().get(sitting.setup.game), sitting.setup.guided_from
        if not (guide and since):
            return None
        cited = club.games.rules_cited(id, seat, since)
        asked = next(iter(views.questions_for(sitting.match, seat).values()), None)
        return guide_through(guide, cited, asked)


def guide_through(guide: Guide, cited: Collection[str], asked: Question | None) -> views.Json:
    """Which rules are learnt, the lesson at hand, and the answer that it points to.

    That lesson is the first that can be followed now, as the dice may delay another.
    """
    left = [each for each in guide.lessons if each.rule not in cited]
    ready = ((each, answer) for each in left for answer in _answers(each.taps, asked))
    lesson, answer = next(ready, (None, next(_answers(guide.otherwise, asked), None)))
    return {
        "learnt": {each.rule: each not in left for each in guide.lessons},
        "lesson": lesson and {"rule": lesson.rule, "text": say(lesson.text)},
        "answer": answer,
    }


def _answers(taps: Sequence[GuidedTap], asked: Question | None) -> Iterator[Any]:
    return (answer for tap in taps if asked for answer in tap.answers(asked))
