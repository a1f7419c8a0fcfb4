"""Which ground a game is played on."""

from warumpire.games.dmz.play.ground import Ground
from warumpire.games.dmz.play.screen import Board
from warumpire.games.dmz.play.state import DmzUmpire, Game
from warumpire.games.dmz.play.tape import Tape


def ground_of(umpire: DmzUmpire, game: Game) -> Ground:
    return Board(umpire, game) if game.on_screen else Tape(umpire, game)
