"""The start and the end of a phase, and the end of a turn."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Annotated, NamedTuple

from warumpire.dice import CountedTally, Dice, DieTable, Tally
from warumpire.engine import Form, Option, Question, count, pick
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.reinforcements import at_hand
from warumpire.games.dmz.rules import command, hits
from warumpire.games.dmz.sequence import (
    chain_dice,
    deployment,
    harm,
    point_teams,
    screening,
    shelling,
    victory,
)
from warumpire.games.dmz.sequence.orders import from_reserve
from warumpire.games.dmz.settings import EVENTS, DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.games.dmz.tables import FEW
from warumpire.games.dmz.troops import ABOARD, ROUTED, DmzUnit
from warumpire.messages import _, _n, capital, term
from warumpire.rulings import Count, Flag, Named, ruling

RULE = "dmz.command-dice"


class Rolled(NamedTuple):
    plays_again: Annotated[bool, Flag(_("another phase follows"), _("the opponent plays next"))]
    turn_ends: Annotated[bool, Flag(_("the turn ends"), _("the turn goes on"), quiet=True)]
    chain_points: Annotated[
        int, Count(_n("Chain of Command point", "Chain of Command points"), quiet=True)
    ]
    event: Annotated[bool, Flag(_("a random event"), _("no event"), minor=True)]
    faces: Annotated[str, Named(_("To spend"), _("{value} to spend"), minor=True)]


@ruling(RULE, int, Rolled)
def command_roll(dice: Dice, number: int, rules: DmzRules) -> Rolled:
    return _read(dice, dice.tally(number, command.COMMAND_DIE), rules)


def _read(dice: Dice, hand: Tally, rules: DmzRules) -> Rolled:
    _, points, again, ends, event = command.read_hand(dice, hand, rules)
    faces = [str(n) for n, name in enumerate(command.ACTIVATES, 1) for _ in range(hand[name])]
    return Rolled(again, ends, points, event, " ".join(faces))


def hand_size(side: DmzSide, rules: DmzRules) -> int:
    platoon = rules.platoons[side.platoon]
    usual = platoon.command_dice or rules.command_dice + rules.qualities[platoon.quality].extra_dice
    return max(usual - command.dice_lost(side.morale, rules), 1)


def begin_phase(play: DmzPlay) -> None:
    game = play.game
    side = game.sides[game.active]
    game.phase, game.tracked, game.plays_again = game.phase + 1, game.tracker, False
    game.tracked &= not game.is_solo(side.id)
    for stand in (s for e in game.pieces() if e.side == side.id for s in e.stands.values()):
        stand.trail = ()
    heading = _("Turn {turn}, phase {phase}: {side}", turn=game.turn, phase=game.phase)
    play.heading(heading.given(side=game.names[side.id]), side.id)
    if game.tracked:
        game.stage = "activate"
    else:
        roll_command_dice(play, side)


def counted(play: DmzPlay, counts: Mapping[str, int], quiet: bool = False) -> Rolled:
    """Command dice that the players have rolled."""
    hand = dict.fromkeys(command.COMMAND_DIE.results, 0) | dict(counts)
    return _read(play.reasons(play.game.active, quiet), CountedTally(hand), play.rules)


def roll_command_dice(play: DmzPlay, side: DmzSide) -> None:
    number, results = hand_size(side, play.rules), command.COMMAND_DIE.results
    form = Form(
        [count(result, _("{face}s", face=face), number) for face, result in enumerate(results, 1)],
        partial(counted, play),
    )
    prompt = _("Command dice")
    rolled = play.rule(side.id, "command", prompt, command_roll, number, form, always_rolled=True)
    side.dice = dict(Counter(rolled.faces.split()))
    take_fives_and_sixes(play, side, rolled)


def take_fives_and_sixes(play: DmzPlay, side: DmzSide, rolled: Rolled) -> None:
    game, rules = play.game, play.rules
    game.plays_again |= rolled.plays_again
    game.turn_ends |= rolled.turn_ends
    earned, side.chain_points = divmod(side.chain_points + rolled.chain_points, rules.chain_points)
    side.chain_dice = min(side.chain_dice + earned + rolled.event, FEW.most)
    if earned:
        text = _("{side}: that completes a Chain of Command die.", side=game.names[side.id])
        play.say("dmz.chain-dice", text, side.id)
    game.stage = "event" if rolled.event else "activate"


class Happening(NamedTuple):
    event: Annotated[str, Named(_("Event"))]


@ruling("dmz.event", tuple, Happening)
def event_roll(dice: Dice, nothing: tuple[()], rules: DmzRules) -> Happening:
    return Happening(dice.one(DieTable("dmz.event", _("for the event"), rules.events)))


def random_event(play: DmzPlay) -> None:
    game = play.game
    rule, side = "dmz.event", game.sides[game.active]
    form = Form.of(Happening, pick("event", "", {id: capital(term(id)) for id in EVENTS}))
    game.stage = "activate"
    match play.rule(side.id, "event", _("A random event"), event_roll, (), form).event:
        case "barrage":
            play.say(rule, _("A stray barrage is aimed at the table's centre."))
            shelling.shell(play, side.id)
        case "no-movement":
            game.halted_until = game.phase + 1
            play.say(rule, _("Nothing moves in this phase or the next."))
        case "fire":
            play.ground.set_a_building_alight(side.id)
        case "enemy-deploys":
            _forced_deployment(play, game.enemy(side.id))
        case "poor-sight":
            game.poor_sight = True
            play.say(rule, _("Sight is {far} until the turn ends.", far=play.rules.poor_sight))
        case _:
            side.morale = min(side.morale + 1, FEW.most)
            text = _("{side}: force morale rises to {morale}.", side=game.names[side.id])
            play.say(rule, text.given(morale=side.morale), side.id)


def _forced_deployment(play: DmzPlay, side: str) -> None:
    """A hidden support is never forced on, or the pause would betray it."""
    units = at_hand(play.game, side)
    if all(unit.teams[0].hidden for unit in units):
        play.say("dmz.event", _("No unit is known to be waiting, so nothing happens."))
    elif unit := from_reserve(
        play, side, "forced", _("You must deploy a unit"), "dmz.event", units
    ):
        deployment.place_infantry(play, unit)


def end_phase(play: DmzPlay) -> None:
    game = play.game
    side = game.active
    play.alert_solo("phase-over")
    for claimant in () if game.tracked else (side, game.enemy(side)):
        while chain_dice.chain_die_is_claimed(play, claimant):
            pass
    shelling.stay_or_lift(play)
    _lift_pins(play)
    point_teams.rejoin(play)
    for team in game.teams.values():
        team.activated = team.watched = team.launched = team.arrived = False
        team.covering &= team.side == side
    for leader in game.leaders.values():
        leader.activated = leader.moved = False
    for vehicle in game.vehicles.values():
        vehicle.activated = vehicle.entering = vehicle.rallied = False
        vehicle.drove, vehicle.fired = 0, []
        if vehicle.side == side:
            vehicle.out = {man: phases - 1 for man, phases in vehicle.out.items() if phases > 1}
    for each in game.sides.values():
        each.dice, each.interrupted, each.ambushed, each.lets_pass = {}, False, False, False
    game.leading, game.initiative, game.noted = "", 0, []
    if game.turn_ends:
        _end_turn(play)
    if victory.ending(play.rules, game):
        game.stage = "decided"
    else:
        _pass_on(game)


def _pass_on(game: DmzState) -> None:
    game.stage = "command"
    game.active = game.active if game.plays_again else game.enemy(game.active)


def end_game(play: DmzPlay) -> None:
    """The tap leaves the loser time to break in on the move that beat him, or to correct it."""
    if not (ending := victory.ending(play.rules, play.game)):
        _pass_on(play.game)
        return
    option, (rule, why) = Option("end", _("End the game")), ending
    prompt = _("The game is decided")
    play.ask(Question(play.game.active, "end", prompt, [option], rule=rule, detail=why))
    victory.score(play)


def _lift_pins(play: DmzPlay) -> None:
    game, lifted = play.game, []
    for team in (*game.teams.values(), *game.leaders.values()):
        if team.caught and team.caught_in != game.phase:
            is_own = team.side == game.active
            since = hits.Pin(phases=1, own_phases=is_own, until_own=team.caught_for_own)
            team.caught = hits.temporary_pin(play.reasons(quiet=True), since, play.rules).pinned
            lifted += [team] * (not team.caught)
    for side in game.sides:
        if names := [team.name for team in lifted if team.side == side]:
            text = _("The temporary pin lifts from {teams}.", teams=names)
            play.say("dmz.temporary-pin", text, side)


def _end_turn(play: DmzPlay) -> None:
    game = play.game
    play.heading(_("The end of turn {turn}", turn=game.turn))
    screening.clear(play)
    for side in game.sides.values():
        hooks.TURN_END(play, side)
        setbacks = ["jump-off-lost"] * side.captured
        if side.captured:
            text = _("{side}: remove your jump-off points that the enemy holds.")
            play.say("dmz.turn-end", text.given(side=game.names[side.id]), side.id)
            play.ground.clear_captured_jump_offs(side.id)
        side.jump_offs, side.lost = (
            max(side.jump_offs - side.captured, 0),
            side.lost + side.captured,
        )
        side.captured = 0
        for unit in [*game.infantry(side.id), *game.units(side.id, ABOARD)]:
            was_broken = unit.broken
            if harm.check_shock(play, unit, lifts_pin=True):
                setbacks += harm.breaking(game, unit)
            elif was_broken and unit.broken:
                setbacks += _rout(play, unit)
        harm.test_morale(play, side.id, setbacks)
    for team in game.teams.values():
        team.tactical = team.overwatch = False
    for leader in game.leaders.values():
        leader.out = False
    for support in game.supports.values():
        support.used &= support.role != "fire-support"
    game.turn, game.turn_ends, game.poor_sight = game.turn + 1, False, False


def _rout(play: DmzPlay, unit: DmzUnit) -> list[str]:
    play.game.put(unit, ROUTED)
    text = _("{unit} is broken, and routs from the table.", unit=unit.name)
    play.say("dmz.turn-end", text, unit.side)
    setbacks = ["jl-routs" if e.squad else "sl-routs" for e in unit.leaders if not e.is_medic]
    return setbacks + ["support-routs" for team in unit.teams if team.support]
