"""Which ground a game is played on."""

from warumpire.games.raid.play.ground import Ground
from warumpire.games.raid.play.screen import Board
from warumpire.games.raid.play.state import Game, RaidUmpire
from warumpire.games.raid.play.tape import Tape


def ground_of(umpire: RaidUmpire, game: Game) -> Ground:
    return Board(umpire, game) if game.on_screen else Tape(umpire, game)
