"""Infantry on the move, and where it ends up."""

from typing import NamedTuple

from warumpire.engine import Menu, Option, switch
from warumpire.games.dmz import movement
from warumpire.games.dmz.play import tape
from warumpire.games.dmz.play.harm import check_shock, suffer
from warumpire.games.dmz.play.state import (
    ABOARD,
    TABLE,
    WITHDRAWN,
    DmzUmpire,
    Game,
    Support,
    Unit,
    Vehicle,
)
from warumpire.games.dmz.play.wrecks import riders

RULE = "dmz.move"
SOMEWHERE = switch(
    "somewhere", "The move may end at a jump-off point, a trench, a vehicle or the edge"
)


class Pace(NamedTuple):
    id: str
    label: str
    told: str
    dice: int


NORMAL = Pace("move", "Normally", "moves", 2)
TACTICAL = Pace("creep", "Tactically", "moves tactically", 1)
FIRING = Pace("move-and-fire", "With half fire", "moves, with half fire", 1)
DOUBLE = Pace("double", "At the double", "moves at the double", 3)
PACES = (NORMAL, TACTICAL, FIRING, DOUBLE)


def may_move(game: Game, unit: Unit) -> bool:
    free = all(team.place == TABLE and not team.arrived for team in unit.teams)
    return free and not unit.pinned and not unit.broken and game.phase > game.halted_until


def set_off(umpire: DmzUmpire, game: Game, unit: Unit, pace: Pace, bound: str = "") -> None:
    prompt = f"{unit.name} {pace.told}"
    umpire.act(RULE, f"{prompt}{bound}.", unit.side)
    game.leave_trenches(unit)
    for team in unit.teams:
        team.tactical, team.overwatch, team.covering = pace is TACTICAL, False, False
    for leader in unit.leaders:
        leader.moved = True

    def situation() -> movement.March:
        ground = (False, "")
        if pace is not DOUBLE:
            ground = tape.ground(umpire, unit.side, unit.id, prompt, pace.dice)
        return movement.March(pace.dice, max(team.shock for team in unit.teams), *ground)

    umpire.rule(unit.side, unit.id, prompt, movement.move, situation)
    if pace is DOUBLE and (each := umpire.rules.double_shock):
        umpire.say(RULE, f"Each team takes {each} shock for it.", unit.side)
        suffer(umpire, game, unit, 0, each * len(unit.teams))


def arrive(umpire: DmzUmpire, game: Game, unit: Unit, somewhere: bool) -> None:
    """Only what the books need is asked: whether a squad is still together, and what is reached."""
    living = [team for team in unit.teams if team.place == TABLE]
    if not living:
        return
    unit = game.unit(*living)
    if living[0].squad and len(living) == 1 < len(game.in_squad(living[0].squad, TABLE)):
        apart = not tape.stays_with_squad(umpire, unit)
        if apart != living[0].apart:
            living[0].apart = apart
            text = f"{unit.name} {'is apart from' if apart else 'rejoins'} its squad."
            umpire.say("dmz.shock", text, unit.side)
    if somewhere:
        _destinations(umpire, game, unit).ask(
            umpire, unit.side, unit.id, "Where does it end?", RULE
        )


def _destinations(umpire: DmzUmpire, game: Game, unit: Unit) -> Menu:
    menu, own, enemy = Menu(), game.sides[unit.side], game.sides[game.enemy(unit.side)]
    menu.offer(Option("nowhere", "Nowhere special"), lambda: None)
    if enemy.captured < enemy.jump_offs:
        menu.offer(Option("capture", "On an enemy jump-off point"), _capture, umpire, game, unit, 1)
    if own.captured:
        menu.offer(Option("retake", "On one that the enemy took"), _capture, umpire, game, unit, -1)
    for trench in game.supports.values():
        if trench.role == "entrenchment" and trench.used and not trench.holder:
            label = f"In {trench.name}" + ("" if trench.side == unit.side else ", the enemy's")
            menu.offer(Option(trench.id, label), _occupy, umpire, trench, unit)
    whole = unit.teams[0].squad and unit.teams == game.in_squad(unit.teams[0].squad, TABLE, ABOARD)
    for vehicle in game.vehicles_of(unit.side, TABLE):
        if whole and umpire.rules.vehicles[vehicle.model].carries and not riders(game, vehicle):
            menu.offer(
                Option(vehicle.id, f"Aboard {vehicle.name}"), board, umpire, game, unit, vehicle
            )
    if may_withdraw(umpire, game, unit.side):
        menu.offer(withdrawal(umpire), withdraw, umpire, game, unit)
    return menu


def _capture(umpire: DmzUmpire, game: Game, unit: Unit, change: int) -> None:
    game.sides[game.enemy(unit.side) if change > 0 else unit.side].captured += change
    deed = "holds an enemy jump-off point" if change > 0 else "takes a jump-off point back"
    umpire.say("dmz.jump-off", f"{unit.name} {deed}.", unit.side)


def _occupy(umpire: DmzUmpire, trench: Support, unit: Unit) -> None:
    team = unit.teams[0]
    trench.holder, team.cover = team.id, "hard"
    umpire.say("dmz.supports", f"{team.name} holds {trench.name}.", unit.side)


def board(umpire: DmzUmpire, game: Game, unit: Unit, vehicle: Vehicle) -> None:
    game.put(unit, ABOARD)
    vehicle.riders = unit.teams[0].squad
    for team in unit.teams:
        team.apart = False
    umpire.say("dmz.vehicles", f"{unit.name} is aboard {vehicle.name}.", unit.side)
    check_shock(umpire, game, unit)


def may_withdraw(umpire: DmzUmpire, game: Game, side: str) -> bool:
    return umpire.rules.platoons[game.sides[side].platoon].side != "free-world"


def withdrawal(umpire: DmzUmpire) -> Option:
    hint = f"If no enemy was in sight within {umpire.rules.withdrawal_gap}"
    return Option("withdraw", "Off the table, for good", hint=hint)


def withdraw(umpire: DmzUmpire, game: Game, unit: Unit) -> None:
    game.put(unit, WITHDRAWN)
    umpire.say("dmz.withdraw", f"{unit.name} withdraws from the table.", unit.side)
