"""Each order that a unit can carry out, and when it can."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.engine import Field, Form, measure, pick, switch
from warumpire.games.raid import fire
from warumpire.games.raid.play import fighting, harm, moving, tape
from warumpire.games.raid.play.state import MOST_FIRES, Activation, Game, RaidUmpire, Unit
from warumpire.games.raid.rolls import interacts
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import Order
from warumpire.rulings import Flag, Text, ruling

ON_THE_MOVE = ("move", "run", "charge", "disengage")


class Deed(NamedTuple):
    """An order, with whatever it is aimed at."""

    unit: Unit
    order: Order
    aim: str = ""
    label: str = ""

    @property
    def id(self) -> str:
        return f"{self.order.id}:{self.aim}" if self.aim else self.order.id


def deeds(game: Game, active: Activation, unit: Unit, rules: RaidRules) -> Iterator[Deed]:
    for order in rules.orders.values():
        if order.cost <= active.orders and _is_open(active, unit, order, rules):
            aims = _aims(game, unit, order.id, rules)
            yield from (Deed(unit, order, aim, label) for aim, label in aims.items())


def _is_open(active: Activation, unit: Unit, order: Order, rules: RaidRules) -> bool:
    if unit.fleeing or not unit.figures:
        return unit.fleeing and order.id == "regroup"
    if order.engaged == ("never" if unit.foes else "only"):
        return False
    if order.id in {"run", "disengage"} and unit.shambles(rules):
        return False
    return order.kind != "combat" or unit.id not in active.fought


def _aims(game: Game, unit: Unit, order: str, rules: RaidRules) -> dict[str, str]:
    enemies, foes = game.living(game.enemy(unit.side)), [game.units[id] for id in unit.foes]
    match order:
        case "charge":
            targets = enemies
        case "shoot":
            targets = [
                each for each in enemies if not each.foes and fighting.ready_weapon(unit, rules)
            ]
        case "attack":
            targets = foes
        case "challenge":
            targets = [foe for foe in foes if foe.is_a("hero", rules) and unit.is_a("hero", rules)]
        case "strengthen":
            targets = [
                each
                for each in game.living(unit.side)
                if each is not unit and not each.strengthened
            ]
        case "interact":
            room = len(game.fires) < MOST_FIRES
            return ({"ignite": "Start a fire"} if room else {}) | {"other": "A door, or other"}
        case _:
            needless = {"reload": not unit.unloaded, "regroup": not (unit.stun or unit.fleeing)}
            return {} if needless.get(order) else {"": ""}
    return {target.id: target.name for target in targets}


def carry_out(umpire: RaidUmpire, game: Game, deed: Deed, most: int, way: moving.Way) -> None:
    """At most `most` of the unit's figures take part."""
    unit, order = deed.unit, deed.order.id
    attacks: dict[str, Callable[[RaidUmpire, Game, Unit, Unit, int], None]] = {
        "shoot": fighting.shoot,
        "attack": fighting.attack,
        "challenge": fighting.challenge,
    }
    if order in attacks:
        attacks[order](umpire, game, unit, game.units[deed.aim], most)
    elif order == "charge":
        target = game.units[deed.aim]
        reaction = fighting.declare_charge(umpire, game, unit, target, is_reaction=False)
        move = unit.move(umpire.rules)
        if not unit.fleeing:
            move = moving.brave(umpire, game, unit, most, way, move)
        fighting.press_home(umpire, game, unit, target, reaction, most, move)
    elif order in {"move", "run"}:
        moving.move(umpire, game, unit, most, way, running=order == "run")
    elif order == "disengage":
        _disengage(umpire, game, unit, way)
    elif order == "interact":
        (_ignite if deed.aim == "ignite" else _interact)(
            umpire, game, unit, min(most, unit.figures)
        )
    else:
        _stand(umpire, game, deed, most)


def _disengage(umpire: RaidUmpire, game: Game, unit: Unit, way: moving.Way) -> None:
    umpire.act("raid.disengage", f"{unit.does('tries')} to disengage.", unit.side)
    if harm.passes_honour(umpire, game, unit, "breaks off"):
        game.disengage(unit)
        moving.move(umpire, game, unit, unit.figures, way)
    else:
        harm.stun(umpire, game, unit)


def _stand(umpire: RaidUmpire, game: Game, deed: Deed, most: int) -> None:
    unit, side = deed.unit, deed.unit.side
    match deed.order.id:
        case "regroup":
            unit.stun = 0
            umpire.act("raid.regroup", f"{unit.does('regroups')}. Remove any stun markers.", side)
            if unit.fleeing and harm.passes_honour(umpire, game, unit, "tries to rally"):
                unit.fleeing = False
        case "strengthen":
            game.units[deed.aim].strengthened = True
            text = (
                f"{unit.does('strengthens')} {deed.label}, within {umpire.rules.strengthen_range}."
            )
            umpire.act("raid.strengthen", text, side)
        case "reload":
            unit.unloaded = False
            umpire.act("raid.equipment", f"{unit.does('reloads')}.", side)
        case "shelter" if 2 * most < unit.figures:
            umpire.act(
                "raid.shelter", f"Too few of {unit.name} take shelter for it to count.", side
            )
        case "shelter":
            unit.sheltered = True
            umpire.act("raid.shelter", f"{unit.does('takes')} shelter.", side)
        case _:
            umpire.act("", f"{unit.name}: {deed.order.name}, by your own rules.", side)


def _ignite(umpire: RaidUmpire, game: Game, unit: Unit, most: int) -> None:
    rule, pieces = "raid.ignite", umpire.rules.pieces
    kinds = pick("piece", "", {id: f"{row.name} ({row.structure})" for id, row in pieces.items()})
    called = Field("name", "A name for it", Text(40), "", more=True)
    prompt, detail = (
        "What is set alight?",
        "In brackets are our stand-ins for its structure points.",
    )
    facts = measure(umpire, unit.side, unit.id, prompt, rule, kinds, called, quick=1, detail=detail)
    piece = pieces[facts["piece"]]
    name = game.name_for_fire(facts["name"] or piece.name.lower())
    prompt = f"{unit.does('sets')} fire to the {name}"
    umpire.act(rule, f"{prompt}.", unit.side)

    def situation() -> fire.Arson:
        return fire.Arson(figures=tape.touching(umpire, unit, "How many touch it?", rule, most))

    form = Form.of(fire.Alight, switch("alight", "It catches fire", True))
    if umpire.rule(unit.side, unit.id, prompt, fire.ignite, situation, form).alight:
        game.kindle(name, piece.structure)


class Attempt(NamedTuple):
    succeeds: Annotated[bool, Flag("it succeeds", "it fails")]


@ruling("raid.interact", int, Attempt)
def interact(dice: Dice, figures: int, rules: RaidRules) -> Attempt:
    return Attempt(interacts(dice, "raid.interact", figures, rules))


def _interact(umpire: RaidUmpire, game: Game, unit: Unit, most: int) -> None:
    rule, prompt = "raid.interact", unit.does("interacts")
    umpire.act(rule, f"{prompt}.", unit.side)
    figures = partial(tape.touching, umpire, unit, "How many touch it?", rule, most)
    umpire.rule(unit.side, unit.id, prompt, interact, figures)
