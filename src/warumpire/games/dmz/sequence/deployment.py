"""Bringing troops, leaders and vehicles onto the table."""

from warumpire.engine import Form, Option, switch
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import WITHDRAW, DmzPlay, attach
from warumpire.games.dmz.reinforcements import at_hand, is_late
from warumpire.games.dmz.rules import leaders
from warumpire.games.dmz.sequence import moving
from warumpire.games.dmz.sequence.ambush import bring_on
from warumpire.games.dmz.sequence.breaking_in import expose
from warumpire.games.dmz.sequence.orders import from_reserve
from warumpire.games.dmz.state import Support
from warumpire.games.dmz.troops import RESERVE, TABLE, DmzUnit, Leader, Vehicle
from warumpire.messages import _

RULE = "dmz.deploy"


def gets_the_word(play: DmzPlay, side: str) -> bool:
    """The roll does not name the unit, which may be a secret that a failure should keep."""
    seniors = (each for each in play.game.leaders_of(side, RESERVE) if each.is_senior)
    behind: list[Leader | Support] = [each for each in seniors if not is_late(play.game, each)]
    behind += play.game.unspent(side, "adjutant")
    if sender := min(behind, key=lambda each: each.hidden, default=None):
        if sender.hidden:
            sender.hidden = False
            play.reveal()
            text = _("{name} is off the table, so no roll is needed.", name=sender.name)
            play.say(RULE, text, side)
        return True
    detail = _("No senior leader is off the table to send them on.")
    form = Form.of(leaders.Arrival, switch("arrives", _("They come on"), True), detail=detail)
    return play.rule(side, "deploy", _("Deploying"), leaders.unled_deployment, (), form).arrives


def place_infantry(play: DmzPlay, unit: DmzUnit) -> None:
    rules = play.rules
    platoon = rules.platoons[play.game.sides[unit.side].platoon]
    play.act(RULE, _("{unit} deploys.", unit=unit.name), unit.side)
    bring_on(play, unit)
    quality = unit.teams[0].quality if unit.teams else platoon.quality
    usual = platoon.deploy_range or rules.qualities[quality].deploy_range
    reach = hooks.DEPLOY_RANGE(play, usual, unit)
    text = _("Place it within {reach} of a jump-off point.", reach=reach)
    play.say(RULE if platoon.deploy_range else "dmz.deploy-range", text, unit.side)
    play.alert_solo("deploying", (unit, reach))
    play.ground.deploy(unit, reach)
    play.alert_solo("deployed", unit)
    expose(play, unit, deploying=True)
    moving.take_points(play, unit)


def place_leader(play: DmzPlay, leader: Leader) -> None:
    leader.moved = True
    place_infantry(play, DmzUnit.alone(leader))
    if leader.place == TABLE:
        join(play, leader)


def join(play: DmzPlay, leader: Leader, may_leave: bool = False) -> None:
    leaving = moving.withdrawal(play) if may_leave else None
    company = play.ground.company_for(leader, leaving)
    if company == WITHDRAW:
        moving.withdraw(play, DmzUnit.alone(leader))
    elif company != leader.attached:
        attach(play, leader, play.game.teams.get(company))


def place_vehicle(play: DmzPlay, vehicle: Vehicle) -> None:
    vehicle.place, vehicle.hidden, vehicle.entering = TABLE, False, True
    play.reveal()
    text = _("{vehicle} enters by a road on its own edge.", vehicle=vehicle.name)
    play.act(RULE, text, vehicle.side)
    play.alert_solo("entering", vehicle)
    play.ground.enter(vehicle)
    if play.rules.vehicles[vehicle.model].carries:
        squads = (unit for unit in at_hand(play.game, vehicle.side) if unit.teams[0].squad)
        prompt, empty = _("Who is aboard?"), Option("empty", _("Nobody"))
        if unit := from_reserve(
            play, vehicle.side, vehicle.id, prompt, "dmz.vehicles", squads, empty
        ):
            bring_on(play, unit)
            moving.board(play, unit, vehicle)
    expose(play, vehicle, deploying=True)
