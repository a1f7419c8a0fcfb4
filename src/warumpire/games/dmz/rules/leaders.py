"""The rolls that turn on leaders: bringing troops on without one, and one being hit."""

from typing import Annotated, NamedTuple

from warumpire.dice import FACES, Dice, DiceSum, DieTable
from warumpire.games.dmz.settings import DmzRules
from warumpire.messages import _, terms
from warumpire.rulings import Flag, Named, ruling

RULE = "dmz.leader-hit"
A_LEADER, NO_LEADER = terms("a leader", "no leader")


class Arrival(NamedTuple):
    arrives: Annotated[bool, Flag(_("they come on"), _("they fail to come on"))]


@ruling("dmz.deploy", tuple, Arrival)
def unled_deployment(dice: Dice, nothing: tuple[()], rules: DmzRules) -> Arrival:
    dice.note("dmz.deploy", _("No senior leader or adjutant is off the table to send them on."))
    return Arrival(dice.passes(rules.deploy_on, "dmz.deploy", _("to deploy")))


class Exposed(NamedTuple):
    kills: int
    leaders: tuple[str, ...]
    """Their names."""
    alone: bool = False


class LeaderHit(NamedTuple):
    hit: Annotated[bool, Flag(_("a leader is hit"), _("no leader is hit"))]
    leader: Annotated[str | None, Named(_("Leader"), minor=True, names=True)] = None
    fate: Annotated[str | None, Named(_("His fate"), minor=True)] = None


@ruling(RULE, Exposed, LeaderHit)
def leader_hit(dice: Dice, unit: Exposed, rules: DmzRules) -> LeaderHit:
    if not unit.alone:
        faces = tuple(A_LEADER if face <= unit.kills else NO_LEADER for face in FACES)
        purpose = _("for a leader, on {n} or under", n=min(unit.kills, len(FACES)))
        if dice.one(DieTable(RULE, purpose, faces)) == NO_LEADER:
            return LeaderHit(hit=False)
    which = 1
    if len(unit.leaders) > 1:
        dice.note(RULE, _("In order, the leaders are {leaders:, }.", leaders=unit.leaders))
        which = dice.total(DiceSum(1, len(unit.leaders)), RULE, _("for which leader"))
    fate = dice.one(DieTable(RULE, _("for his fate"), rules.leader_fates))
    return LeaderHit(True, unit.leaders[which - 1], fate)
