"""A few men who go ahead of their squad, and come back to it."""

from warumpire.games.dmz.arms import arms, rifle_of
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.muster import raise_team
from warumpire.games.dmz.troops import REJOINED, TABLE, Team
from warumpire.messages import _, stock_text

RULE = "dmz.point-team"


def _id(team: Team) -> str:
    return f"{team.squad}p"


def can_spare_one(play: DmzPlay, team: Team) -> bool:
    earlier = play.game.teams.get(_id(team))
    if not team.squad or (earlier and earlier.place != REJOINED):
        return False
    riflemen = arms(team, play.rules)[0][rifle_of(team, play.rules)] - (team.size - team.men)
    return riflemen >= play.rules.point_men < team.men


def detach(play: DmzPlay, parent: Team) -> Team:
    game, men, side = play.game, play.rules.point_men, play.game.sides[parent.side]
    name = side.calls(stock_text("Point team {n}", n=parent.squad.rpartition("-")[2]))
    kit = ((rifle_of(parent, play.rules), men),)
    point = raise_team(game, side, _id(parent), name, kit, play.rules)
    point.squad, point.entry, point.parent = parent.squad, parent.entry, parent.id
    point.place, point.apart, point.cover = TABLE, parent.apart, parent.cover
    parent.men, parent.started = parent.men - men, parent.started - men
    play.act(RULE, _("{point} is detached from {team}.", point=name, team=parent.name), side.id)
    play.ground.hand_over(parent, point)
    return point


def rejoin(play: DmzPlay) -> None:
    game = play.game
    for point in [team for team in game.teams.values() if team.parent]:
        parent = game.teams[point.parent]
        if _is_back(play, point, parent):
            parent.men, parent.started = parent.men + point.men, parent.started + point.started
            parent.shock += point.shock
            for leader in game.leaders.values():
                leader.team = parent.id if leader.team == point.id else leader.team
            game.leave_trenches(game.unit(point))
            point.place, point.men, point.started, point.shock = REJOINED, 0, 0, 0
            play.ground.hand_over(point, parent)
            text = _("{point} rejoins {team}.", point=point.name, team=parent.name)
            play.say(RULE, text, point.side)


def _is_back(play: DmzPlay, point: Team, parent: Team) -> bool:
    game = play.game
    if not (point.place == parent.place == TABLE and parent in game.around(point).teams):
        return False
    one, other = (game.unit(team)._replace(leaders=[]) for team in (point, parent))
    return not point.caught and play.ground.within(one, other, play.rules.nearby)
