"""How bots play DMZ."""

from dataclasses import replace
from typing import TypeVar

from warumpire.board.shapes import Point
from warumpire.engine.bots.tactics import Search, Tactics
from warumpire.games.dmz.bots.chances import chances
from warumpire.games.dmz.bots.expert.planner import DmzExpert
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.inventing import invent
from warumpire.games.dmz.bots.veteran import DmzVeteran
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState, Support
from warumpire.games.dmz.troops import RESERVE, Element

P = TypeVar("P", bound=Element | Support)


def known_to(game: DmzState, side: str) -> DmzState:
    """The enemy's supports are left out until they are seen, and so are his other secrets."""

    def seen(pieces: dict[str, P]) -> dict[str, P]:
        return {id: each for id, each in pieces.items() if each.side == side or not each.hidden}

    teams, enemy = seen(game.teams), game.sides[game.enemy(side)]
    for id, team in teams.items():
        if team.specialists and team.side != side and team.place == RESERVE:
            teams[id] = replace(team, specialists={})
    squads = {team.squad for team in teams.values()}
    return replace(
        game,
        sides=game.sides | {enemy.id: replace(enemy, listed=[], caches=[])},
        secrets={side: game.secrets.get(side, {})},
        squads={id: squad for id, squad in game.squads.items() if id in squads},
        teams=teams,
        leaders=seen(game.leaders),
        vehicles=seen(game.vehicles),
        supports=seen(game.supports),
    )


def whereabouts(game: DmzState) -> dict[str, tuple[str, Point]]:
    return {id: (p.side, s.base[:2]) for p in game.pieces() for id, s in p.stands.items()}


TACTICS: Tactics[DmzState, DmzRules] = Tactics(
    known_to,
    {"greedy": DmzGreedy, "veteran": DmzVeteran},
    whereabouts,
    clock="phase",
    invent=invent,
    search=Search(DmzExpert, chances, trials=24),
)
