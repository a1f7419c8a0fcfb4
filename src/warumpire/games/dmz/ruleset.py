"""DMZ's sequence of play."""

from collections.abc import Callable

from warumpire.engine import SCORE, Ruleset
from warumpire.engine.asking.in_advance import PostalRules
from warumpire.engine.ruleset import UsualMission
from warumpire.games.dmz import muster, unit_panels
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.hints import HINTS
from warumpire.games.dmz.screen.board import DmzBoard
from warumpire.games.dmz.screen.scene import scene
from warumpire.games.dmz.sequence import activation, phases, setup, supports, victory
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.solo.opponent import DmzSolo
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.story import STORY
from warumpire.games.dmz.table.tape import DmzTape
from warumpire.games.dmz.tracker.phase import wait_for_a_tap
from warumpire.games.dmz.upgrades import UPGRADES
from warumpire.messages import _

Stage = Callable[[DmzPlay], None]


def _tidied(stage: Stage) -> Stage:
    def step(play: DmzPlay) -> None:
        stage(play)
        play.ground.tidy()

    return step


def _activate(play: DmzPlay) -> None:
    (wait_for_a_tap if play.game.tracked else activation.activate)(play)


_BY_POST = _(
    "Each side moves as many patrol markers in one go as it has, and places all of its jump-off "
    "points together."
)

RULESET = Ruleset(
    state=DmzState,
    settings=DmzRules,
    ground=lambda play: DmzBoard(play) if play.game.on_screen else DmzTape(play),
    muster=muster.muster,
    stages={
        name: _tidied(stage)
        for name, stage in {
            "briefing": setup.brief,
            "supports": supports.buy_supports,
            "patrol": setup.first_player,
            "patrolling": setup.patrol,
            "works": setup.prepare,
            "command": phases.begin_phase,
            "event": phases.random_event,
            "activate": _activate,
            "phase-end": phases.end_phase,
            "decided": phases.end_game,
            SCORE: victory.score,
        }.items()
    },
    status=unit_panels.status,
    cards=unit_panels.cards,
    scores=unit_panels.scores,
    active=lambda game: game.active if game.phase else "",
    usual_mission=lambda scenario, rules: UsualMission(_("Break the enemy's force morale.")),
    post=PostalRules(_BY_POST),
    story=STORY,
    hints=HINTS,
    has_tracker=True,
    solo=DmzSolo,
    scene=scene,
    corrected=unit_panels.corrected,
    clocks={"turn": lambda game: game.turn, "phase": lambda game: game.phase},
    roster=muster.roster,
    casualties=muster.casualties,
    fates=muster.fates,
    upgrades=UPGRADES,
)
