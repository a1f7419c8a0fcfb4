"""Raid's sequence of play."""

from warumpire.engine import SCORE, Ruleset
from warumpire.games.raid.play import activation, cards, hands, maintenance, muster, turns, victory
from warumpire.games.raid.play.screen.scene import scene
from warumpire.games.raid.play.state import Game
from warumpire.games.raid.settings import RaidRules

RULESET = Ruleset(
    state=Game,
    settings=RaidRules,
    muster=muster.muster,
    stages={
        "missions": victory.roll_mission,
        "strategy": turns.strategy,
        "works": turns.works,
        "deploy": turns.deploy,
        "draw": turns.draw,
        "initiative": turns.initiative,
        "next-pair": activation.next_pair,
        "select": activation.select,
        "order": activation.give_order,
        "maintenance": maintenance.begin,
        "flames": maintenance.flames,
        "embers": maintenance.embers,
        "recovery": maintenance.recover,
        "turn-end": maintenance.end_turn,
        SCORE: victory.score,
    },
    status=cards.status,
    cards=cards.cards,
    scene=scene,
    corrected=cards.corrected,
    after_roll=hands.offering,
    clocks={"turn": lambda game: max(game.turn, 1)},
    roster=muster.roster,
    casualties=muster.casualties,
)
