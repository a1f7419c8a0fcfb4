"""Infantry on the move, and where it ends up."""

from collections.abc import Callable, Iterable, Iterator

from warumpire.board.scene import MELEE
from warumpire.engine import Option, switch
from warumpire.games.dmz.ground import (
    CAPTURE,
    DOUBLE,
    FIRING,
    NORMAL,
    RETAKE,
    TACTICAL,
    WITHDRAW,
    Course,
    DmzPlay,
    Pace,
)
from warumpire.games.dmz.rules import movement
from warumpire.games.dmz.screen.survey import attack
from warumpire.games.dmz.sequence import tasks
from warumpire.games.dmz.sequence.harm import check_shock, take_harm
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder
from warumpire.games.dmz.sequence.wrecks import riders
from warumpire.games.dmz.state import DmzState, Support
from warumpire.games.dmz.troops import ABOARD, TABLE, WITHDRAWN, DmzUnit, Team, Vehicle
from warumpire.messages import _, full_stop

RULE = "dmz.move"
SOMEWHERE = switch(
    "somewhere", _("The move may end at a jump-off point, a trench, a vehicle or the edge")
)


PACES = (NORMAL, TACTICAL, FIRING, DOUBLE)
WITHOUT_FIRE = (NORMAL, TACTICAL, DOUBLE)
_TO_ASSAULT = {
    NORMAL: _("{unit} moves to assault {target}."),
    TACTICAL: _("{unit} moves tactically to assault {target}."),
    DOUBLE: _("{unit} moves at the double to assault {target}."),
}


def may_move(game: DmzState, unit: DmzUnit) -> bool:
    free = all(team.place == TABLE and not team.arrived for team in unit.teams)
    return free and not unit.pinned and not unit.broken and game.phase > game.halted_until


class AtAPace(DmzOrder[DmzUnit, Pace]):
    id = "move"
    paces: tuple[Pace, ...] = WITHOUT_FIRE

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        return may_move(play.game, unit)

    def targets(self, play: DmzPlay, unit: DmzUnit) -> Iterable[Pace]:
        return self.paces

    def legal(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> bool:
        return play.ground.can_go(unit, pace)

    def option(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> Option:
        return Option(pace.id, pace.label, _("Move"), f"{pace.dice}D6")

    def carry_out(self, play: DmzPlay, unit: DmzUnit, pace: Pace) -> None:
        may_leave = set_off(play, unit, pace)
        arrive(play, unit, self.facts.get(SOMEWHERE.name, False), may_leave)


def movers(unit: DmzUnit) -> DmzUnit:
    """A leader who has had his move stays behind."""
    return unit._replace(leaders=[leader for leader in unit.leaders if not leader.moved])


def unopposed(course: Course) -> None:
    """Nobody breaks in on an interrupt."""
    course.finish()


def roll_to_move(
    play: DmzPlay,
    unit: DmzUnit,
    pace: Pace,
    target: DmzUnit | None = None,
    on_the_way: Callable[[Course], None] = unopposed,
) -> bool:
    """Whether it set off at all. `on_the_way` is the enemy's chance to break in."""
    prompt = pace.told.given(unit=unit.name)
    told = _TO_ASSAULT[pace].given(unit=unit.name, target=target.name) if target else None
    shown = attack(MELEE, unit, target) if target else None
    play.act(RULE, told or full_stop(prompt), unit.side, shown)
    trip = play.ground.route(unit, pace, prompt, target)
    if trip is None:
        on_the_way(Course())
        return False
    for leader in unit.leaders:
        leader.moved = True

    def situation() -> movement.March:
        return movement.March(pace.dice, unit.worst_shock, *trip.going())

    play.game.leave_trenches(unit)
    rolled = play.rule(unit.side, unit.id, prompt, movement.move, situation)
    on_the_way(trip.go(rolled.inches) if rolled else Course())
    return True


def set_off(
    play: DmzPlay,
    unit: DmzUnit,
    pace: Pace,
    target: DmzUnit | None = None,
    on_the_way: Callable[[Course], None] = unopposed,
) -> bool:
    """Whether it is free to leave the table at the end of this move."""
    may_leave = may_withdraw(play, unit)
    for team in unit.teams:
        team.tactical, team.overwatch, team.covering = pace is TACTICAL, False, False
    went = roll_to_move(play, movers(unit), pace, target, on_the_way)
    living = [team for team in unit.teams if team.place == TABLE]
    if went and living and pace is DOUBLE and (each := play.rules.double_shock):
        play.say(RULE, _("Each team takes {n} shock for it.", n=each), unit.side)
        take_harm(play, play.game.unit(*living), 0, each * len(living))
    return may_leave


def arrive(play: DmzPlay, unit: DmzUnit, somewhere: bool, may_leave: bool) -> None:
    tasks.arrive(play, unit)
    if living := [team for team in unit.teams if team.place == TABLE]:
        unit = play.game.unit(*living)
        take_points(play, unit)
        ends = DmzMenu(play).of(unit, TakeAPoint(), RetakeAPoint(), OccupyTrench(), GetAboard())
        if may_leave and not unit.broken:
            ends.of(unit, LeaveTheTable())
        for id in play.ground.arrive(unit, ends.options, somewhere):
            ends[id].carry_out(play)


def take_points(play: DmzPlay, unit: DmzUnit) -> None:
    for id in play.ground.points_taken(unit):
        (TakeAPoint() if id == CAPTURE else RetakeAPoint()).carry_out(play, unit, None)


class TakeAPoint(DmzOrder[DmzUnit]):
    id, label = CAPTURE, _("On an enemy jump-off point")

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        enemy = play.game.sides[play.game.enemy(unit.side)]
        return enemy.captured < enemy.jump_offs

    def carry_out(self, play: DmzPlay, unit: DmzUnit, target: None) -> None:
        play.game.sides[play.game.enemy(unit.side)].captured += 1
        text = _("{unit} holds an enemy jump-off point.", unit=unit.name)
        play.say("dmz.jump-off", text, unit.side)


class RetakeAPoint(DmzOrder[DmzUnit]):
    id, label = RETAKE, _("On one that the enemy took")

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        return play.game.sides[unit.side].captured > 0

    def carry_out(self, play: DmzPlay, unit: DmzUnit, target: None) -> None:
        play.game.sides[unit.side].captured -= 1
        text = _("{unit} takes a jump-off point back.", unit=unit.name)
        play.say("dmz.jump-off", text, unit.side)


class OccupyTrench(DmzOrder[DmzUnit, tuple[Support, Team]]):
    """An empty entrenchment of either side's. A team holds only one."""

    id = "occupy"

    def targets(self, play: DmzPlay, unit: DmzUnit) -> Iterator[tuple[Support, Team]]:
        game, ground = play.game, play.ground
        held = {trench.holder for trench in game.supports.values()}
        for trench in game.supports.values():
            is_free = trench.role == "entrenchment" and trench.used and not trench.holder
            if is_free and (team := ground.holder_of(trench, unit)) and team.id not in held:
                yield trench, team
                held |= {team.id} if game.on_screen else set()

    def option(self, play: DmzPlay, unit: DmzUnit, taken: tuple[Support, Team]) -> Option:
        trench, _team = taken
        label = _("In {trench}") if trench.side == unit.side else _("In {trench}, the enemy's")
        return Option(trench.id, label.given(trench=trench.name))

    def carry_out(self, play: DmzPlay, unit: DmzUnit, taken: tuple[Support, Team]) -> None:
        trench, team = taken
        trench.holder, team.cover = team.id, "hard"
        text = _("{team} holds {trench}.", team=team.name, trench=trench.name)
        play.say("dmz.supports", text, team.side)


class GetAboard(DmzOrder[DmzUnit, Vehicle]):
    """A whole squad boards an empty carrier."""

    id = "board"

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        squad = unit.teams[0].squad
        return bool(squad) and unit.teams == play.game.in_squad(squad, TABLE, ABOARD)

    def targets(self, play: DmzPlay, unit: DmzUnit) -> Iterator[Vehicle]:
        for vehicle in play.game.vehicles_of(unit.side, TABLE):
            if play.rules.vehicles[vehicle.model].carries and not riders(play.game, vehicle):
                yield vehicle

    def option(self, play: DmzPlay, unit: DmzUnit, vehicle: Vehicle) -> Option:
        return Option(vehicle.id, _("Aboard {vehicle}", vehicle=vehicle.name), on=vehicle.id)

    def carry_out(self, play: DmzPlay, unit: DmzUnit, vehicle: Vehicle) -> None:
        board(play, unit, vehicle)


class LeaveTheTable(DmzOrder[DmzUnit]):
    id = WITHDRAW

    def option(self, play: DmzPlay, unit: DmzUnit, _: None) -> Option:
        return withdrawal(play)

    def carry_out(self, play: DmzPlay, unit: DmzUnit, _: None) -> None:
        withdraw(play, unit)


def board(play: DmzPlay, unit: DmzUnit, vehicle: Vehicle) -> None:
    play.game.put(unit, ABOARD)
    vehicle.riders = unit.teams[0].squad
    for team in unit.teams:
        team.apart = False
    text = _("{unit} is aboard {vehicle}.", unit=unit.name, vehicle=vehicle.name)
    play.say("dmz.vehicles", text, unit.side)
    play.ground.tidy()
    check_shock(play, unit)


def may_withdraw(play: DmzPlay, unit: DmzUnit) -> bool:
    """As its move starts."""
    is_communist = play.rules.platoons[play.game.sides[unit.side].platoon].side != "free-world"
    return is_communist and play.ground.can_slip_away(unit)


def withdrawal(play: DmzPlay) -> Option:
    hint = _("If no enemy was in sight within {gap}", gap=play.rules.withdrawal_gap)
    return Option(WITHDRAW, _("Off the table, for good"), hint=hint)


def withdraw(play: DmzPlay, unit: DmzUnit) -> None:
    play.game.put(unit, WITHDRAWN)
    play.say("dmz.withdraw", _("{unit} withdraws from the table.", unit=unit.name), unit.side)
    play.ground.tidy()
