"""Breaking in on the enemy's phase. These are claimed, and never asked about."""

from functools import partial

from warumpire.engine import Menu, Option
from warumpire.games.dmz.claymore import Trigger, claymore_trigger
from warumpire.games.dmz.force import is_open_to
from warumpire.games.dmz.play import firing, mines, moving
from warumpire.games.dmz.play.harm import pin_for_now
from warumpire.games.dmz.play.state import (
    IN_PLAY,
    RESERVE,
    TABLE,
    DmzUmpire,
    Game,
    Side,
    Support,
    Team,
    Unit,
    Vehicle,
)

RULE = "dmz.interrupt"
CHAIN_DIE = "Chain of Command die"


def expose(umpire: DmzUmpire, game: Game, actor: Unit | Vehicle, deploying: bool = False) -> None:
    """Leave the enemy its chance, just after `actor` has deployed, moved or attacked."""
    side = game.sides[game.enemy(actor.side)]
    while _claims(umpire, game, side, _now(game, actor), deploying).leave_open(
        umpire, side.id, "interrupt"
    ):
        pass


def _now(game: Game, actor: Unit | Vehicle) -> Unit | Vehicle | None:
    """What is left of it, with any teams that stand with it."""
    if isinstance(actor, Vehicle):
        return actor if actor.place == TABLE else None
    if not actor.teams:
        return actor if actor.leaders[0].place == TABLE else None
    return next((game.around(team) for team in actor.teams if team.place == TABLE), None)


def _claims(
    umpire: DmzUmpire, game: Game, side: Side, target: Unit | Vehicle | None, deploying: bool
) -> Menu:
    menu = Menu()
    if target is not None:
        if deploying and (isinstance(target, Vehicle) or target.teams):
            for trap in game.unspent(side.id, "booby-trap")[:1]:
                option = Option("booby-trap", f"Spring it on {target.name}", trap.name)
                menu.offer(option, mines.spring_trap, umpire, game, trap, target)
        for team in game.teams_of(side.id, TABLE):
            if team.overwatch and not team.watched and _can_harm(umpire, game, team, target):
                option = Option(
                    f"overwatch:{team.id}", f"{team.name} at {target.name}", "Overwatch"
                )
                menu.offer(option, _overwatch, umpire, game, team, target)
        _offer_ambushes(menu, umpire, game, side, target)
    if side.chain_dice and not side.interrupted:
        if _interrupters(game, side):
            option = Option("interrupt", "Interrupt: fire or move", CHAIN_DIE)
            menu.offer(option, _interrupt, umpire, game, side)
        for trench in mines.armed_trenches(game, side.id):
            if game.infantry(game.enemy(side.id)):
                option = Option(f"claymore:{trench.id}", f"Claymore at {trench.name}", CHAIN_DIE)
                menu.offer(option, _claymore, umpire, game, side, trench)
    return menu


def _can_harm(umpire: DmzUmpire, game: Game, team: Team, target: Unit | Vehicle) -> bool:
    firer = firing.small_arms(game.unit(team), umpire.rules)
    return any(each.id == target.id for each in firing.targets(game, firer, umpire.rules))


def _overwatch(umpire: DmzUmpire, game: Game, team: Team, target: Unit | Vehicle) -> None:
    team.watched = True
    umpire.act("dmz.overwatch", f"{team.name} is on overwatch.", team.side)
    firing.volley(umpire, game, game.unit(team), target)


def offer_chain_die(menu: Menu, umpire: DmzUmpire, game: Game, side: Side) -> None:
    """What it buys besides an interrupt or an ambush."""
    if side.chain_dice and not game.turn_ends:
        option = Option("end-turn", "End the turn after this phase", CHAIN_DIE)
        menu.offer(option, _end_turn, umpire, game, side)
    movable = {"jump-off": "a jump-off point"} if side.jump_offs > side.captured else {}
    movable |= {t.id: t.name for t in game.teams_of(side.id, TABLE) if t.support == "sniper"}
    for id, name in movable.items() if side.chain_dice and side.id == game.active else ():
        option = Option(f"relocate:{id}", f"Move {name}", CHAIN_DIE)
        purpose = f"to move {name} up to {umpire.rules.relocation}"
        menu.offer(option, spend_chain_die, umpire, game, side, purpose)


def chain_die_is_claimed(umpire: DmzUmpire, game: Game, side: str, brief: bool = False) -> bool:
    menu = Menu()
    offer_chain_die(menu, umpire, game, game.sides[side])
    return menu.leave_open(umpire, side, "chain-die", brief)


def spend_chain_die(umpire: DmzUmpire, game: Game, side: Side, purpose: str) -> None:
    side.chain_dice -= 1
    umpire.act(
        "dmz.chain-dice", f"{game.names[side.id]}: a {CHAIN_DIE} is spent {purpose}.", side.id
    )


def _end_turn(umpire: DmzUmpire, game: Game, side: Side) -> None:
    spend_chain_die(umpire, game, side, "to end the turn after this phase")
    game.turn_ends = True


def _claymore(umpire: DmzUmpire, game: Game, side: Side, trench: Support) -> None:
    trigger = Trigger(own_phase=False, chain_dice=side.chain_dice)
    spend_chain_die(umpire, game, side, "to interrupt")
    side.interrupted = True
    mines.from_trench(umpire, game, trench, trigger)


def _interrupters(game: Game, side: Side) -> dict[str, Unit]:
    units = [*game.units(side.id), *map(game.unit, game.teams_of(side.id, TABLE))]
    return {unit.id: unit for unit in units if not unit.pinned and not unit.broken}


def _interrupt(umpire: DmzUmpire, game: Game, side: Side) -> None:
    spend_chain_die(umpire, game, side, "to interrupt")
    side.interrupted = True
    units = _interrupters(game, side)
    names = {id: unit.name for id, unit in units.items()}
    unit = units[umpire.choose(side.id, "interrupt", "Who interrupts?", names, RULE)]

    def move(pace: moving.Pace) -> None:
        moving.set_off(umpire, game, unit, pace)
        moving.arrive(umpire, game, unit, menu.facts["somewhere"])

    menu = Menu()
    firing.offer_targets(menu, game, unit, umpire.rules, partial(firing.volley, umpire, game, unit))
    for pace in (moving.NORMAL, moving.TACTICAL, moving.DOUBLE):
        if moving.may_move(game, unit):
            menu.offer(Option(pace.id, pace.label, "Move"), move, pace)
    menu.offer(Option("hold", "Do nothing"), lambda: None)
    menu.ask(umpire, side.id, unit.id, f"{unit.name} interrupts", RULE, fields=[moving.SOMEWHERE])


def _offer_ambushes(
    menu: Menu, umpire: DmzUmpire, game: Game, side: Side, target: Unit | Vehicle
) -> None:
    if side.ambushed or side.captured >= side.jump_offs or not game.teams_of(side.id, RESERVE):
        return
    for support in game.unspent(side.id, "ambush"):
        option = Option(f"ambush:{support.id}", f"Ambush {target.name}", support.name)
        menu.offer(option, _ambush, umpire, game, side, target, support)
    if side.chain_dice:
        option = Option("ambush", f"Ambush {target.name} with a team", CHAIN_DIE)
        menu.offer(option, _ambush, umpire, game, side, target, None)


def _ambush(
    umpire: DmzUmpire, game: Game, side: Side, target: Unit | Vehicle, support: Support | None
) -> None:
    rule, rules = "dmz.ambush", umpire.rules
    side.ambushed = True
    if support:
        support.used, support.hidden = True, False
        umpire.act(rule, f"{game.names[side.id]}: an ambush is sprung!", side.id)
    else:
        spend_chain_die(umpire, game, side, "on an ambush")
    unit = _place_ambushers(umpire, game, side, with_squads=support is not None)
    where = f"in cover, within {rules.ambush_reach} of a jump-off point"
    umpire.say(
        rule, f"{unit.name} is placed {where}, and over {rules.nearby} from the enemy.", side.id
    )
    caught: list[Unit] = []
    if isinstance(target, Unit):
        if game.has_scout(target):
            text = (
                f"A scout is with {target.name}: keep more than {rules.scout_ambush_gap} from it."
            )
            umpire.say("dmz.scout-ambush", text, side.id)
        caught = _opening_blasts(umpire, game, support, target) if support else []
    if (left := _now(game, target)) is not None:
        _open_fire(umpire, game, unit, left)
    if teams := {team.id: team for each in caught for team in each.teams}:
        pin_for_now(umpire, game, game.unit(*teams.values()))
    if support and support.claymores:
        umpire.say(mines.RULE, "The claymores that were not fired are lost.", side.id, secret=True)
        support.claymores = 0


def _open_fire(umpire: DmzUmpire, game: Game, unit: Unit, target: Unit | Vehicle) -> None:
    """A launcher needs a leader's order, so it fires only if one lies in ambush too."""
    rules = umpire.rules
    launchers = (
        firing.launcher(team, weapon, rules)
        for team in (unit.teams if unit.leaders else ())
        for weapon in firing.arms(team, rules)[0]
        if rules.weapons[weapon].piercing
    )
    if any(_can_harm(umpire, game, team, target) for team in unit.teams):
        firing.volley(umpire, game, unit, target)
    elif firer := next(launchers, None):
        firing.fire(umpire, game, firer, target)
    else:
        umpire.say("dmz.ambush", f"Nothing that it can fire will harm {target.name}.", unit.side)


def _place_ambushers(umpire: DmzUmpire, game: Game, side: Side, with_squads: bool) -> Unit:
    units = [*game.units(side.id, RESERVE)] if with_squads else []
    units += map(game.unit, game.teams_of(side.id, RESERVE))
    menu, picked = Menu(), list[Unit]()
    for unit in units:
        menu.offer(Option(unit.id, unit.name), picked.append, unit)
    menu.ask(umpire, side.id, "ambush", "Who lies in ambush?", "dmz.ambush", secret=True)
    [unit] = picked
    first = unit.teams[0]
    if first.squad and len(unit.teams) < len(game.in_squad(first.squad, *IN_PLAY)):
        rest = [team for team in game.in_squad(first.squad, RESERVE) if team not in unit.teams]
        for leader in unit.leaders:
            leader.team = rest[0].id if rest else leader.team
        first.apart = len(unit.teams) == 1
        unit = game.unit(*unit.teams)
    bring_on(umpire, game, unit)
    return unit


def bring_on(umpire: DmzUmpire, game: Game, unit: Unit) -> None:
    """Put troops on the table, where whatever was secret about them is seen."""
    game.put(unit, TABLE)
    if unit.scout or any(piece.hidden for piece in (*unit.teams, *unit.leaders)):
        umpire.reveal()
    for piece in (*unit.teams, *unit.leaders):
        piece.hidden = False
    if unit.scout:
        umpire.say("dmz.scout-attach", f"A Kit Carson scout is with {unit.name}.", unit.side)


def _opening_blasts(umpire: DmzUmpire, game: Game, support: Support, target: Unit) -> list[Unit]:
    """The question comes whenever the side could have claymores, so that it tells nothing."""
    caught, side = list[Unit](), support.side
    platoon = umpire.rules.platoons[game.sides[side].platoon]
    could = is_open_to(umpire.rules.supports["claymore"], platoon)
    while (could or support.claymores) and isinstance(left := _now(game, target), Unit):
        menu = Menu()
        if support.claymores:
            menu.offer(
                Option("claymore", "Fire a claymore", hint=f"{support.claymores} left"),
                lambda: None,
            )
        menu.offer(Option("volley", "Open fire"), lambda: None)
        if (
            menu.ask(umpire, side, support.id, "The ambush opens", mines.RULE, secret=True)
            == "volley"
        ):
            break
        umpire.reveal()
        claymore_trigger(umpire.reasons(side), Trigger(position="ambush"), umpire.rules)
        caught += filter(None, [mines.detonate(umpire, game, support, left)])
    return caught
