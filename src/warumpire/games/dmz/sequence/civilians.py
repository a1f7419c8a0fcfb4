"""Civilians, whom fire and blasts close by can hit, at a cost to the attacker's force morale."""

from warumpire.engine import Form, switch
from warumpire.games.dmz.ground import DmzPlay, Troops
from warumpire.games.dmz.mission import civilians_left
from warumpire.games.dmz.rules import missions
from warumpire.games.dmz.sequence.low_morale import set_morale
from warumpire.games.dmz.state import Barrage
from warumpire.messages import _
from warumpire.scenario.objectives import TokenEntry

RULE = "dmz.civilians"


def endanger(play: DmzPlay, target: Troops) -> None:
    """The enemy has attacked these troops, who are yet to take their losses."""
    groups = civilians_left(play.game)
    if groups and (group := play.ground.civilians_near(target, groups)):
        _roll_for(play, play.game.enemy(target.side), group)


def shell(play: DmzPlay, side: str, barrage: Barrage) -> None:
    """A stray barrage is nobody's fault."""
    is_own = play.game.barrages.get(side) is barrage
    if groups := civilians_left(play.game):
        for group in play.ground.civilians_beneath(side, barrage, groups):
            _roll_for(play, side, group, is_at_fault=is_own)


def _roll_for(play: DmzPlay, side: str, group: TokenEntry, is_at_fault: bool = True) -> None:
    game, rules = play.game, play.rules
    prompt = _("The {civilians} are in danger", civilians=group.name)
    form = Form.of(missions.StrayFire, switch("hit", _("They are hit")))
    if not play.rule(side, f"civilians/{group.id}", prompt, missions.stray_fire, (), form).hit:
        return
    game.civilians_hit[group.id] = True
    play.say(RULE, _("The {civilians} are hit, and taken off.", civilians=group.name), side)
    if is_at_fault:
        morale = max(game.sides[side].morale - rules.civilians_cost, 0)
        text = _("{side}: force morale falls to {n}.", side=game.names[side], n=morale)
        play.say(RULE, text, side)
        set_morale(play, side, morale)
