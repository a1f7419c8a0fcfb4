"""What damage does to a vehicle, and to the men in and around it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from warumpire.dice import D6, FACES, Dice, DiceSum
from warumpire.engine import Form, count, pick
from warumpire.games.dmz.effects import effects_of, knocks_out
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules import barrage, hits, movement, vehicles
from warumpire.games.dmz.sequence.harm import harm_form, take_harm, test_morale
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.troops import ABOARD, DESTROYED, ROUTED, TABLE, DmzUnit, Vehicle
from warumpire.messages import Words, _
from warumpire.rulings import ROLL, ruling

RULE = "dmz.vehicle-damage"
O = TypeVar("O")  # noqa: E741

CREW = ("driver", "gunner", "commander")
SHAKEN = "shaken"
FAULTS = {
    "engine damaged": "engine",
    "sights damaged": "sights",
    "immobilised": "immobilised",
    "main gun lost": "main-gun",
    "front weapon lost": "first-gun",
    "hull gun lost": "first-gun",
}
_MISSING_A_PHASE = {
    "driver skips": ("driver",),
    "halts to engage": ("driver",),
    "gunner skips": ("gunner",),
    "commander skips": ("commander",),
    "crew skips": CREW,
    "commander shaken": (SHAKEN,),
}
_NET_HITS: dict[str, Words] = {
    "none": _("No effect"),
    "0": "0",
    "1": "1",
    "2": "2",
    "3": _("3 or more"),
}
_FLAT_OUT = {
    "flat out to cover": _("{unit} goes flat out to cover"),
    "flat out ahead": _("{unit} goes flat out ahead"),
}


def damage_form(
    vehicle: Vehicle, rules: DmzRules, outcome: Callable[[int | None, str | None, bool], O]
) -> Form[O]:
    """Players give the net hits and the damage die, and the table is looked up for them."""
    table = rules.vehicle_damage[rules.vehicles[vehicle.model].kind]

    def read(facts: Mapping[str, Any]) -> O:
        if facts["net"] == "none":
            return outcome(None, None, False)
        net = int(facts["net"])
        return outcome(net, *vehicles.damage_done(table.faces(net)[facts["die"] - 1]))

    die = count("die", _("Damage die"), len(FACES), least=1)
    return Form([pick("net", _("Net hits"), _NET_HITS), die], read, ["net", "die"])


def die_form(faces: tuple[str, ...]) -> Form[barrage.Damaged]:
    def read(facts: Mapping[str, Any]) -> barrage.Damaged:
        damage, knocked_out = vehicles.damage_done(faces[facts["die"] - 1])
        return barrage.Damaged(knocked_out, damage)

    die = count("die", _("Damage die"), len(FACES), least=1)
    return Form([die], read, ["die"], to_roll=lambda: _("Roll {dice} for damage.", dice=D6))


@ruling(RULE, tuple, barrage.Damaged)
def net_hits(dice: Dice, faces: tuple[str, ...], rules: DmzRules) -> barrage.Damaged:
    damage, knocked_out = vehicles.roll_damage(dice, faces)
    return barrage.Damaged(knocked_out, damage)


class _Splinters(NamedTuple):
    hits: int | DiceSum


@ruling("dmz.damage-detail", _Splinters, hits.Harm)
def splinters(dice: Dice, blast: _Splinters, rules: DmzRules) -> hits.Harm:
    number = blast.hits
    if isinstance(number, DiceSum):
        number = dice.total(number, "dmz.damage-detail", _("for hits"))
    return dice.follow(hits.hit_effect, hits.Hits(hits=number, cover="open"), rules)


def _amount(written: str) -> int | DiceSum:
    return int(written) if written.isdigit() else ROLL.read(written)


def riders(game: DmzState, vehicle: Vehicle) -> DmzUnit | None:
    teams = game.in_squad(vehicle.riders, ABOARD) if vehicle.riders else []
    return game.unit(*teams) if teams else None


def unload(play: DmzPlay, vehicle: Vehicle, in_order: bool = False) -> None:
    """Unless they leave `in_order`, their owner does not pick their places."""
    if aboard := riders(play.game, vehicle):
        play.game.put(aboard, TABLE)
        text = _("{unit} is placed beside {vehicle}.", unit=aboard.name, vehicle=vehicle.name)
        play.say("dmz.vehicles", text, vehicle.side)
        play.ground.dismount(aboard, vehicle, in_order)
    for leader in play.game.leaders_of(vehicle.side, ABOARD):
        if not leader.team:
            leader.place = TABLE
            play.ground.dismount(DmzUnit.alone(leader), vehicle, in_order=False)
    vehicle.riders = ""


def take_damage(
    play: DmzPlay, vehicle: Vehicle, damage: str | None, follows_on: bool = True
) -> None:
    effects = list(effects_of(damage))
    for effect, amount in effects:
        _mark(play, vehicle, effect, amount)
        _swerve(play, vehicle, effect, amount)
        _strike_riders(play, vehicle, effect, amount)
    if knocks_out(damage):
        # Its riders have had their hits, so those around it are found before they get out.
        explodes = ("explodes", "") in effects
        around = play.ground.around_wreck(vehicle) if explodes else []
        _lose(play, vehicle, DESTROYED, "support-destroyed")
        for unit in around:
            if isinstance(unit, DmzUnit):
                _spray(play, unit, play.rules.explosion_hits)
        return
    for effect, amount in effects:
        if effect == "unloads":
            unload(play, vehicle)
        elif effect == "N net hit" and follows_on and amount.isdigit():
            kind = play.rules.vehicles[vehicle.model].kind
            faces = play.rules.vehicle_damage[kind].faces(int(amount))
            prompt, form = _("A direct hit on {vehicle}", vehicle=vehicle.name), die_form(faces)
            more = play.rule(
                play.game.enemy(vehicle.side), vehicle.id, prompt, net_hits, faces, form
            )
            take_damage(play, vehicle, more.damage, follows_on=False)
    if vehicle.place == TABLE and vehicle.shock > play.rules.qualities[vehicle.quality].bails_above:
        text = _("The crew of {vehicle} bails out.", vehicle=vehicle.name)
        play.say("dmz.vehicles", text, vehicle.side)
        _lose(play, vehicle, ROUTED, "support-routs")


def _mark(play: DmzPlay, vehicle: Vehicle, effect: str, amount: str) -> None:
    missing, phases = _MISSING_A_PHASE.get(effect, ()), 1
    if effect in {"driver dead", "gunner dead"}:
        missing, phases = (effect.split()[0],), play.rules.crew_replaced_in
    for man in missing:  # the count goes down as its owner's phases end, this one included
        vehicle.out[man] = max(vehicle.out.get(man, 0), phases + (play.game.active == vehicle.side))
    if effect in FAULTS:
        vehicle.faults[FAULTS[effect]] = True
    elif effect == "commander wounded":
        vehicle.initiative = max(vehicle.initiative - 1, 0)
    elif effect == "N shock":
        vehicle.shock += _rolled(play, vehicle, _amount(amount))


def _swerve(play: DmzPlay, vehicle: Vehicle, effect: str, amount: str) -> None:
    side, id, ground = vehicle.side, vehicle.id, play.ground
    if vehicle.faults.get("immobilised"):
        return
    if effect == "reverses N inches":
        if isinstance(roll := _amount(amount), int):
            ground.swerve(vehicle, roll, "back")
        elif went := play.rule(
            side, id, _("{vehicle} reverses", vehicle=vehicle.name), movement.reverse, roll
        ):
            ground.swerve(vehicle, went.inches, "back")
    elif effect in _FLAT_OUT:
        prompt = _FLAT_OUT[effect].given(unit=vehicle.name)
        drive = movement.Drive(movement.FLAT_OUT, vehicle.faults.get("engine", False))
        if drove := play.rule(side, id, prompt, movement.drive, drive):
            ground.swerve(vehicle, drove.inches, effect.split()[-1])


@ruling(RULE, DiceSum, hits.Harm, headline="shock")
def rolled_shock(dice: Dice, roll: DiceSum, rules: DmzRules) -> hits.Harm:
    return hits.Harm(0, dice.total(roll, RULE, _("for shock")))


def _rolled(play: DmzPlay, vehicle: Vehicle, shock: int | DiceSum) -> int:
    if isinstance(shock, int):
        return shock
    prompt = _("Shock on {vehicle}", vehicle=vehicle.name)
    field = count("shock", _("Shock"), shock.number * shock.sides, least=shock.number)
    form = Form([field], lambda facts: hits.Harm(0, facts["shock"]), ["shock"])
    return play.rule(vehicle.side, vehicle.id, prompt, rolled_shock, shock, form).shock


def _strike_riders(play: DmzPlay, vehicle: Vehicle, effect: str, amount: str) -> None:
    aboard = riders(play.game, vehicle)
    if aboard and "passenger" in effect:
        _spray(play, aboard, _amount(amount) if amount else aboard.men + len(aboard.leaders))


def _spray(play: DmzPlay, unit: DmzUnit, number: int | DiceSum) -> None:
    side = play.game.enemy(unit.side)
    prompt = _("{hits} hits on {unit}, as in the open", hits=number, unit=unit.name)
    form = harm_form(to_roll=lambda: to_roll.in_the_open(play.rules))
    harm = play.rule(side, unit.id, prompt, splinters, _Splinters(number), form)
    take_harm(play, unit, *harm)


def _lose(play: DmzPlay, vehicle: Vehicle, place: str, setback: str) -> None:
    unload(play, vehicle)
    vehicle.place = place
    test_morale(play, vehicle.side, [setback])
