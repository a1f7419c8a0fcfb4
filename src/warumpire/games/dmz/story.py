"""What a battle report of DMZ goes by."""

from collections import Counter

from warumpire.engine.ruleset import Storytelling
from warumpire.games.dmz.mission import objectives_of
from warumpire.games.dmz.muster import short_name
from warumpire.games.dmz.platoon import men_of
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.messages import Words, _, joined
from warumpire.missions.scoring import headway


def _describe(game: DmzState, id: str, rules: DmzRules) -> Words:
    if team := game.teams.get(id):
        squad = (each for each in game.teams.values() if each.squad == team.squad)
        teams = [each for each in squad if not each.parent] if team.squad else [team]
        kit = sum((Counter(each.kit) for each in teams), Counter[str]())
        weapons = [_("{n} {weapon}", n=n, weapon=short_name(id, rules)) for id, n in kit.items()]
        if sum(each.started for each in teams) < men_of(tuple(kit.items()), rules):
            return _("{weapons} when at full strength", weapons=joined(weapons, ", "))
        return joined(weapons, ", ")
    if (leader := game.leaders.get(id)) and leader.squad:
        return _("Leads {squad}", squad=game.squads[leader.squad].name)
    return ""


STORY = Storytelling[DmzState, DmzRules](
    graphed=_("Force morale"),
    standing=lambda game, side, rules: game.sides[side].morale,
    headway=lambda game, side, rules: headway(objectives_of(game, rules), side),
    noted=frozenset({"dmz.shock", "dmz.missions", "dmz.leader-hit", "dmz.turn-end"}),
    retold={"dmz.force-morale": "", "dmz.low-morale": "", "dmz.leaders": ""},
    describe=_describe,
    fell=lambda side, was, now: _(
        "Force morale falls from {was} to {now} for {side}.", side=side, was=was, now=now
    ),
)
