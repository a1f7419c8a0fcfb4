"""How bots play Raid."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from warumpire.board.shapes import Point
from warumpire.dice import SIDES
from warumpire.engine.bots.tactics import Search, Tactics
from warumpire.games.raid.bots.chances import chances
from warumpire.games.raid.bots.expert import RaidExpert, RaidStandIn
from warumpire.games.raid.bots.greedy import RaidGreedy
from warumpire.games.raid.bots.veteran import RaidVeteran
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import CARD_VALUES, RaidState

FACE_DOWN = "face-down"


def known_to(game: RaidState, side: str) -> RaidState:
    """Of the enemy's mission nothing is left, and of his hand and deck only their sizes."""
    enemy = game.sides[game.enemy(side)]
    hand, deck = ({FACE_DOWN: sum(pile.values())} for pile in (enemy.hand, enemy.deck))
    unseen = replace(enemy, mission=0, hand=hand, deck=deck)
    own = {side: game.secrets.get(side, {})}
    return replace(game, sides=game.sides | {enemy.id: unseen}, secrets=own)


def invent(rules: RaidRules, game: RaidState, side: str, dice: Random) -> None:
    enemy = game.sides[game.enemy(side)]
    enemy.mission = dice.randint(1, SIDES)
    pack = [*CARD_VALUES] * max(rules.cards_of_each, 1)
    cards = cycle(dice.sample(pack, len(pack)))
    enemy.hand, enemy.deck = (
        dict(Counter(islice(cards, pile[FACE_DOWN]))) for pile in (enemy.hand, enemy.deck)
    )


def whereabouts(game: RaidState) -> dict[str, tuple[str, Point]]:
    units = game.units.values()
    return {id: (unit.side, s.base[:2]) for unit in units for id, s in unit.stands.items()}


TACTICS: Tactics[RaidState, RaidRules] = Tactics(
    known_to,
    {"greedy": RaidGreedy, "stand-in": RaidStandIn, "veteran": RaidVeteran},
    whereabouts,
    clock="turn",
    invent=invent,
    search=Search(RaidExpert, chances, "stand-in", trials=32, spread=0.02),
)
