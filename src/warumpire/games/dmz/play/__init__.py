"""DMZ's sequence of play."""

from warumpire.engine import SCORE, Ruleset
from warumpire.games.dmz.play import activation, cards, muster, phases, setup, supports
from warumpire.games.dmz.play.state import Game
from warumpire.games.dmz.settings import DmzRules

RULESET = Ruleset(
    state=Game,
    settings=DmzRules,
    muster=muster.muster,
    stages={
        "briefing": setup.brief,
        "supports": supports.buy_supports,
        "patrol": setup.patrol,
        "works": setup.works,
        "command": phases.begin_phase,
        "event": phases.random_event,
        "activate": activation.activate,
        "phase-end": phases.end_phase,
        SCORE: phases.score,
    },
    status=cards.status,
    cards=cards.cards,
    corrected=cards.corrected,
    clocks={"turn": lambda game: game.turn, "phase": lambda game: game.phase},
    roster=muster.roster,
    casualties=muster.casualties,
)
