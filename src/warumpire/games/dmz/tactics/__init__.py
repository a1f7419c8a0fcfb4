"""How bots play DMZ."""

from dataclasses import replace
from typing import TypeVar

from warumpire.board.shapes import Point
from warumpire.engine.tactics import Tactics
from warumpire.games.dmz.play.state import RESERVE, Game, Piece
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tactics.greedy import Greedy
from warumpire.games.dmz.tactics.veteran import Veteran

P = TypeVar("P", bound=Piece)


def known_to(game: Game, side: str) -> Game:
    """The enemy's supports are left out until they are seen, and so are his claymores and scout."""

    def seen(pieces: dict[str, P]) -> dict[str, P]:
        return {id: each for id, each in pieces.items() if each.side == side or not each.hidden}

    teams, enemy = seen(game.teams), game.sides[game.enemy(side)]
    for id, team in teams.items():
        if team.scout and team.side != side and team.place == RESERVE:
            teams[id] = replace(team, scout=False)
    squads = {team.squad for team in teams.values()}
    return replace(
        game,
        sides=game.sides | {enemy.id: replace(enemy, listed=[])},
        squads={
            id: squad if squad.side == side else replace(squad, pioneer=None)
            for id, squad in game.squads.items()
            if id in squads
        },
        teams=teams,
        leaders=seen(game.leaders),
        vehicles=seen(game.vehicles),
        supports={
            id: each if each.side == side else replace(each, claymores=0, aim=0, springs_on="")
            for id, each in game.supports.items()
            if each.side == side or not each.hidden
        },
    )


def whereabouts(game: Game) -> dict[str, tuple[str, Point]]:
    return {id: (p.side, s.base[:2]) for p in game.pieces() for id, s in p.stands.items()}


TACTICS: Tactics[Game, DmzRules] = Tactics(
    known_to, {"greedy": Greedy, "veteran": Veteran}, whereabouts, clock="phase"
)
