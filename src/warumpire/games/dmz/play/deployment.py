"""Bringing troops, leaders and vehicles onto the table."""

from warumpire.engine import Form, Menu, Option, switch
from warumpire.games.dmz import leaders
from warumpire.games.dmz.play import moving
from warumpire.games.dmz.play.interrupts import bring_on, expose
from warumpire.games.dmz.play.state import (
    ALONE,
    RESERVE,
    TABLE,
    DmzUmpire,
    Game,
    Leader,
    Unit,
    Vehicle,
)
from warumpire.games.dmz.scout import with_scout

RULE = "dmz.deploy"


def gets_the_word(umpire: DmzUmpire, game: Game, side: str) -> bool:
    """The roll does not name the unit, which may be a secret that a failure should keep."""
    if any(not leader.squad for leader in game.leaders_of(side, RESERVE)):
        return True
    for adjutant in game.unspent(side, "adjutant")[:1]:
        if adjutant.hidden:
            adjutant.hidden = False
            umpire.reveal()
            umpire.say(RULE, "An adjutant is off the table, so no roll is needed.", side)
        return True
    form = Form.of(
        leaders.Arrival,
        switch("arrives", "They come on", True),
        detail=f"With no senior leader off the table, it takes {umpire.rules.deploy_on}+.",
    )
    return umpire.rule(side, "deploy", "Deploying", leaders.unled_deployment, (), form).arrives


def place_infantry(umpire: DmzUmpire, game: Game, unit: Unit) -> None:
    rules = umpire.rules
    platoon = rules.platoons[game.sides[unit.side].platoon]
    umpire.act(RULE, f"{unit.name} deploys.", unit.side)
    bring_on(umpire, game, unit)
    quality = unit.teams[0].quality if unit.teams else platoon.quality
    usual = platoon.deploy_range or rules.qualities[quality].deploy_range
    reach = with_scout(umpire.reasons(unit.side), usual, unit.scout, rules)
    text = f"Place it within {reach} of a jump-off point."
    umpire.say(RULE if platoon.deploy_range else "dmz.deploy-range", text, unit.side)
    expose(umpire, game, unit, deploying=True)


def place_leader(umpire: DmzUmpire, game: Game, leader: Leader) -> None:
    leader.moved = True
    place_infantry(umpire, game, Unit(leader.id, leader.side, leader.name, [], [leader]))
    if leader.place == TABLE:
        join(umpire, game, leader)


def join(umpire: DmzUmpire, game: Game, leader: Leader, may_leave: bool = False) -> None:
    def attach(team: str, text: str) -> None:
        leader.team = team
        umpire.say("dmz.terms", f"{leader.name} {text}.", leader.side)

    menu = Menu()
    menu.offer(Option(ALONE, "On his own"), attach, "", "is on his own")
    teams = game.teams_of(leader.side, TABLE)
    for team in teams:
        menu.offer(Option(team.id, team.name, "With"), attach, team.id, f"is with {team.name}")
    if may_leave:
        alone = Unit(leader.id, leader.side, leader.name, [], [leader])
        menu.offer(moving.withdrawal(umpire), moving.withdraw, umpire, game, alone)
    if teams or may_leave:
        prompt = f"Is {leader.name} within {umpire.rules.nearby} of a team?"
        menu.ask(umpire, leader.side, leader.id, prompt, "dmz.terms")


def place_vehicle(umpire: DmzUmpire, game: Game, vehicle: Vehicle) -> None:
    vehicle.place, vehicle.hidden, vehicle.entering = TABLE, False, True
    umpire.reveal()
    umpire.act(RULE, f"{vehicle.name} enters by a road on its own edge.", vehicle.side)
    if umpire.rules.vehicles[vehicle.model].carries:

        def mount(unit: Unit) -> None:
            bring_on(umpire, game, unit)
            moving.board(umpire, game, unit, vehicle)

        menu = Menu()
        menu.offer(Option("empty", "Nobody"), lambda: None)
        for unit in game.units(vehicle.side, RESERVE):
            if unit.teams[0].squad:
                menu.offer(Option(unit.id, unit.name), mount, unit)
        menu.ask(umpire, vehicle.side, vehicle.id, "Who is aboard?", "dmz.vehicles", secret=True)
    expose(umpire, game, vehicle, deploying=True)
