"""After a game on screen, the decisions that cost a side most. Nothing of it is stored."""

import time
import zlib
from collections.abc import Mapping
from functools import partial
from math import inf
from threading import Lock
from typing import Any, NamedTuple

from warumpire.app.play.games import Club, Sitting
from warumpire.app.play.hints import adviser, reason_for, rounded
from warumpire.board.scene import Scene
from warumpire.engine.bots.expert import Expert
from warumpire.engine.coach import wording
from warumpire.engine.coach.advice import Rated
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.coach.pointers import Pointers, pointers
from warumpire.engine.coach.review import Mistake, Review
from warumpire.engine.history.records import GameStep
from warumpire.engine.match.views import in_words
from warumpire.errors import NotAllowed, UmpireError
from warumpire.languages import say
from warumpire.messages import Words, _, _n, joined
from warumpire.plugins.installed import GAMES
from warumpire.words import known_word


class Costly(NamedTuple):
    told: dict[str, Any]
    scene: Scene | None
    """As the side saw it."""
    pointers: Pointers


class Reviewed(NamedTuple):
    side: str
    sides: Mapping[str, str]
    """The names of those that people played."""
    progress: float
    """Until it is 1, there is nothing else to show."""
    summary: str = ""
    decisions: tuple[Costly, ...] = ()


def is_on_offer(game: str) -> bool:
    return GAMES[game].tactics.search is not None


class _UnderWay:
    """It is worked on by whoever asks for it, as a browser has no threads."""

    def __init__(self, review: Review) -> None:
        self.review, self._left, self._lock = review, review.work(), Lock()

    def work_for(self, seconds: float) -> float:
        with self._lock:
            until = time.monotonic() + seconds
            return next((min(done, 0.99) for done in self._left if time.monotonic() > until), 1)


def review(club: Club, id: str, seat: str, side: str = "", seconds: float = inf) -> Reviewed:
    """After so many `seconds` it stops, and goes on from there when it is next asked for."""
    with club.reading(id) as sitting:
        state = sitting.match.state
        if not state.result:
            raise NotAllowed(_("A game can be reviewed once it is over."))
        if not state.on_screen:
            raise UmpireError(_("A review needs a game on screen, as the app saw no real table."))
        people = {s: name for s, name in state.names.items() if s not in sitting.setup.bots}
        people = people or state.names
        side = side or (seat if seat in people else next(iter(people)))
        side = known_word(side, people, _("a side that a person played"))
        if (key := (side, sitting.revision)) not in sitting.reviews:
            sitting.reviews[key] = _UnderWay(_begin(club, id, sitting, side))
        under_way: _UnderWay = sitting.reviews[key]
    if (progress := under_way.work_for(seconds)) < 1:
        return Reviewed(side, people, progress)
    found = under_way.review
    decisions = tuple(_costly(each) for each in found.mistakes)
    return Reviewed(side, people, 1, say(_summary(found)), decisions)


def _begin(club: Club, id: str, sitting: Sitting, side: str) -> Review:
    match, expert = sitting.match, adviser(club, sitting.setup.game, side)
    if not isinstance(expert, Expert):
        raise UmpireError(_("This game has no review, as its bots cannot judge a position."))
    bots, step = list(match.players), partial(_stored_step, club, id)
    return Review(
        match.ruleset,
        match.rulebook,
        expert,
        side,
        bots,
        match.step.number,
        step,
        GAMES[sitting.setup.game].is_setting_up,
    )


def _stored_step(club: Club, id: str, number: int) -> GameStep | None:
    try:
        return club.games.step(id, number)
    except (ValueError, zlib.error):  # damaged, or taken back meanwhile
        return None


def _summary(found: Review) -> Words:
    told = _n(
        "The expert went over {n} decision of yours, and found none that clearly cost you.",
        "The expert went over {n} decisions of yours, and found none that clearly cost you.",
    )
    if found.mistakes:
        told = _n(
            "The expert went over {n} decision, on what you knew then and with fresh dice.",
            "The expert went over {n} decisions, on what you knew then and with fresh dice.",
        )
    left_out = _n(
        "It left out {n} that it could not play through again.",
        "It left out {n} that it could not play through again.",
        found.skipped,
    )
    return joined([told.given(n=found.judged), left_out if found.skipped else ""])


def _costly(mistake: Mistake) -> Costly:
    _step, choice, played, better, _cost = mistake
    side, state, rules, _tag, play = choice.moment
    own = _told(choice, played, _("The spot marked “You”"))
    best = _told(choice, better, _("The spot marked “Expert”"))
    told = {
        "when": play.ruleset.status(state),
        "question": choice.question.prompt,
        "cost": rounded(best["chance"] - own["chance"]),
        "played": own,
        "better": best,
        "why": reason_for(choice, better.idea.decision),
    }
    scene = play.ruleset.scene(state, lambda each: each == side, rules)
    return Costly(in_words(told), scene, pointers(scene, choice, played.idea, better.idea))


def _told(choice: PlayersChoice, rated: Rated, a_place: Words) -> dict[str, Any]:
    answer = rated.idea.decision.answer
    return {
        "answer": choice.for_the_player(answer),
        "label": wording.name_of(choice, answer) or a_place,
        "chance": rounded(rated.chances),
    }
