"""How a unit meets a charge or an attack."""

from warumpire.engine import Order, Orders
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.sequence import harm, shots
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import Words, _, _n, _p

RULE = "raid.react"


def can_react(game: RaidState, unit: RaidUnit) -> bool:
    active = game.activation_of(unit)
    return not (unit.used or unit.fleeing) and (active is None or active.orders > 0)


def react(play: RaidPlay, unit: RaidUnit, charger: RaidUnit | None = None) -> str:
    """A unit that can react must. Gives its reaction, as a melee knows it."""
    is_in_doubt = play.game.tracked and not unit.fleeing
    if not (is_in_doubt or can_react(play.game, unit)):
        return with_no_reaction(unit)
    menu = Orders(play).of(unit, FightBack())
    if charger and not unit.foes:
        menu.of(unit, HoldAndShoot(charger), Flee())
    deed, *others = menu.of(unit, NoReaction())
    if others:
        prompt = _n("{unit} is attacked. React with", "{unit} are attacked. React with")
        if charger:
            prompt = _n("{unit} is charged. React with", "{unit} are charged. React with")
        deed = menu.pick(unit.side, unit.id, unit.does(prompt), RULE)
    if isinstance(deed.order, NoReaction):
        return with_no_reaction(unit)
    pay(play, unit, deed.order.label)
    deed.carry_out(play)
    return {FightBack.id: "attack", HoldAndShoot.id: "other", Flee.id: "fleeing"}[deed.order.id]


class FightBack(Order[RaidPlay, RaidUnit]):
    id, label = "attack", _p("order", "Attack")


class HoldAndShoot(Order[RaidPlay, RaidUnit]):
    id, label = "hold", _("Hold and Shoot")

    def __init__(self, charger: RaidUnit) -> None:
        self.charger = charger

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return bool(unit.ready_weapon(play.rules))

    def carry_out(self, play: RaidPlay, unit: RaidUnit, target: None) -> None:
        shots.shoot(play, unit.whole, self.charger, holding=True)


class Flee(Order[RaidPlay, RaidUnit]):
    id, label = "flee", _("Flee")

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return not unit.shambles(play.rules)

    def carry_out(self, play: RaidPlay, unit: RaidUnit, target: None) -> None:
        harm.flee(play, unit)


class NoReaction(Order[RaidPlay, RaidUnit]):
    """The tracker does not know who has had their orders."""

    id, label = "none", _("Nothing: no orders are left")

    def allowed(self, play: RaidPlay, unit: RaidUnit) -> bool:
        return play.game.tracked


def pay(play: RaidPlay, unit: RaidUnit, reaction: Words) -> None:
    if active := play.game.activation_of(unit):
        active.orders -= 1
        text = _n(
            "{unit} reacts with {reaction}, which costs an order.",
            "{unit} react with {reaction}, which costs an order.",
        )
    else:
        unit.used = True
        text = _n(
            "{unit} reacts with {reaction}, which leaves the unit Used.",
            "{unit} react with {reaction}, which leaves the unit Used.",
        )
    play.say(RULE, unit.does(text, reaction=reaction), unit.side)


def with_no_reaction(unit: RaidUnit) -> str:
    return "fleeing" if unit.fleeing else "other"


def likely_reaction(game: RaidState, unit: RaidUnit) -> str:
    return "attack" if can_react(game, unit) else with_no_reaction(unit)
