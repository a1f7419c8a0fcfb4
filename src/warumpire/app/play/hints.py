"""What the expert would do in a player's seat, and why. It thinks with the game let go of."""

from typing import Any, NamedTuple

from warumpire.app.play import starting
from warumpire.app.play.games import Club
from warumpire.app.play.roll_odds import prospects
from warumpire.engine.bots.players import EXPERT
from warumpire.engine.coach import wording
from warumpire.engine.coach.advice import advise
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.match import actions
from warumpire.engine.umpire.players import Decision, Player
from warumpire.errors import UmpireError
from warumpire.languages import say
from warumpire.messages import Words, _


class Hint(NamedTuple):
    answer: Any
    why: str
    chance: float | None
    """Of winning after it, if it was tried out."""
    next_best: dict[str, Any] | None
    """Its `answer` and `chance`."""


def adviser(club: Club, game: str, side: str) -> Player:
    return starting.players(game, {side: EXPERT}, "advice", club.effort)[side]


def hint(club: Club, id: str, seat: str, question: str) -> Hint:
    with club.reading(id) as sitting:
        asked = actions.waiting_question(sitting.match, seat, question)
        moment, game = sitting.match.moment(asked), sitting.setup.game
    if not moment.state.on_screen:
        raise UmpireError(_("A hint needs a game on screen, as the app cannot see a real table."))
    choice = PlayersChoice.at(moment, asked)
    advice = advise(adviser(club, game, asked.seat), choice)
    (best, chance), rival = advice.best, advice.next_best
    why = wording.with_chances(reason_for(choice, best.decision), choice, advice)
    next_best = rival and {
        "answer": choice.for_the_player(rival.idea.decision.answer),
        "chance": rounded(rival.chances),
    }
    return Hint(choice.for_the_player(best.decision.answer), say(why), rounded(chance), next_best)


def reason_for(choice: PlayersChoice, decision: Decision) -> Words:
    """With the odds that an attack's button shows."""
    option = wording.option_in(choice.question, choice.for_the_player(decision.answer))
    shown = choice.question.preview(option.id) if option and option.previewed else None
    odds = prospects(shown.stakes).lines if shown and shown.stakes else ()
    return wording.reason(
        choice, decision, choice.moment.play.ruleset.hints, odds[0] if odds else ""
    )


def rounded(chance: float | None) -> float | None:
    return chance and round(chance, 2)
