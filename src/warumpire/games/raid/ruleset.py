"""Raid's sequence of play."""

from warumpire.engine import SCORE, Ruleset
from warumpire.games.raid import muster, tracker, unit_panels
from warumpire.games.raid.by_post import POSTAL_RULES
from warumpire.games.raid.hints import HINTS
from warumpire.games.raid.screen.board import RaidBoard
from warumpire.games.raid.screen.scene import scene
from warumpire.games.raid.sequence import (
    activation,
    command_cards,
    fires,
    maintenance,
    turns,
    victory,
)
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.solo.opponent import RaidSolo
from warumpire.games.raid.state import RaidState, usual_mission
from warumpire.games.raid.story import STORY
from warumpire.games.raid.table.tape import RaidTape
from warumpire.games.raid.upgrades import UPGRADES

RULESET = Ruleset(
    state=RaidState,
    settings=RaidRules,
    ground=lambda play: RaidBoard(play) if play.game.on_screen else RaidTape(play),
    muster=muster.muster,
    stages={
        "missions": victory.roll_mission,
        "strategy": turns.strategy,
        "prepare": turns.prepare,
        "deploy": turns.deploy,
        "draw": turns.draw,
        "initiative": turns.initiative,
        "next-pair": activation.next_pair,
        "select": activation.select,
        "order": activation.alternate,
        "track": tracker.wait_for_a_tap,
        "maintenance": maintenance.begin,
        "flames": fires.flames,
        "embers": fires.embers,
        "recovery": maintenance.recover,
        "turn-end": maintenance.end_turn,
        SCORE: victory.score,
    },
    status=unit_panels.status,
    cards=unit_panels.cards,
    scores=unit_panels.scores,
    usual_mission=usual_mission,
    post=POSTAL_RULES,
    story=STORY,
    hints=HINTS,
    has_tracker=True,
    solo=RaidSolo,
    scene=scene,
    corrected=unit_panels.corrected,
    after_roll=command_cards.offering,
    clocks={"turn": lambda game: max(game.turn, 1)},
    roster=muster.roster,
    casualties=muster.casualties,
    upgrades=UPGRADES,
)
