"""How bots play Raid."""

from dataclasses import replace

from warumpire.board.shapes import Point
from warumpire.engine.tactics import Tactics
from warumpire.games.raid.play.state import Game
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tactics.greedy import Greedy
from warumpire.games.raid.tactics.veteran import Veteran


def known_to(game: Game, side: str) -> Game:
    """Of the enemy's mission, hand and deck, nothing is left."""
    enemy = game.sides[game.enemy(side)]
    return replace(game, sides=game.sides | {enemy.id: replace(enemy, mission=0, hand={}, deck={})})


def whereabouts(game: Game) -> dict[str, tuple[str, Point]]:
    units = game.units.values()
    return {id: (unit.side, s.base[:2]) for unit in units for id, s in unit.stands.items()}


TACTICS: Tactics[Game, RaidRules] = Tactics(
    known_to, {"greedy": Greedy, "veteran": Veteran}, whereabouts, clock="turn"
)
