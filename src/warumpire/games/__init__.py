"""The games. A further one is a new folder, and a name in this list."""

from warumpire.games import dmz, pioneers, raid

GAMES = {game.id: game for game in (dmz.GAME, raid.GAME, pioneers.GAME)}
