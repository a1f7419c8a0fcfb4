"""The booby trap in play."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from warumpire.board.scene import BLAST
from warumpire.engine import SEALED, Form, Option, Question, Stored, switch
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.hooks import Sighting
from warumpire.games.dmz.screen.survey import attack
from warumpire.games.dmz.sequence.harm import harm_form, pin_for_now, suffer
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder
from warumpire.games.dmz.sequence.supports import could_have
from warumpire.games.dmz.sequence.wrecks import damage_form, take_damage
from warumpire.games.dmz.state import Support
from warumpire.games.dmz.supplements.booby_trap import TRAP
from warumpire.games.dmz.supplements.booby_trap import rules as booby_trap
from warumpire.games.dmz.supplements.booby_trap.settings import TrapRules
from warumpire.games.dmz.troops import DmzUnit, Vehicle
from warumpire.messages import _

RULE = "dmz.booby-trap-trigger"
STANDING_ORDERS = {
    "squad": _("On the first squad"),
    "anything": _("On the first team, squad or vehicle"),
    "vehicle": _("On the first vehicle"),
    "claim": _("Only when I claim it"),
}


@dataclass
class StandingOrder(Stored):
    springs_on: str = ""


standing_order = TRAP.secrets(StandingOrder)


@TRAP.on(hooks.SUPPORTS_BOUGHT)
def take_standing_orders(play: DmzPlay) -> None:
    """On screen the dice do not wait for a claim, so a trap is told beforehand when to go off."""
    if not (play.game.on_screen and play.rules.breaking_in == "claimed"):
        return
    options = [Option(id, label) for id, label in STANDING_ORDERS.items()]
    prompt = _("If you have a booby trap, when is it sprung?")
    detail = _("You are asked even if you have none.")
    sides = [side for side in play.game.sides if could_have(play, side, TRAP.id)]
    questions = [
        Question(side, "trap", prompt, options, (), SEALED, RULE, detail, secret=True)
        for side in sides
    ]
    for side, answer in zip(sides, play.together(questions), strict=True):
        standing_order(play.game, side).springs_on = answer.option


class SpringTrap(DmzOrder[Sighting, Support]):
    """On a team, a squad or a vehicle, as it deploys."""

    id = "booby-trap"

    def allowed(self, play: DmzPlay, seen: Sighting) -> bool:
        return seen.deploying and (isinstance(seen.enemy, Vehicle) or bool(seen.enemy.teams))

    def targets(self, play: DmzPlay, seen: Sighting) -> list[Support]:
        return play.game.unspent(seen.side.id, TRAP.id)[:1]

    def option(self, play: DmzPlay, seen: Sighting, trap: Support) -> Option:
        return Option(self.id, _("Spring it on {enemy}", enemy=seen.enemy.name), trap.name)

    def carry_out(self, play: DmzPlay, seen: Sighting, trap: Support) -> None:
        enemy, trap.used, trap.hidden = seen.enemy, True, False
        play.reveal()
        told = _("A booby trap is sprung on {enemy}!", enemy=enemy.name)
        play.act(RULE, told, trap.side, attack(BLAST, enemy, enemy))
        chance = booby_trap.Chance(target="vehicle" if isinstance(enemy, Vehicle) else "squad")
        booby_trap.booby_trap_trigger(play.reasons(trap.side), chance, play.rules)
        if isinstance(enemy, Vehicle):
            _on_vehicle(play, trap, enemy)
        else:
            _on_infantry(play, trap, enemy)


@TRAP.offers(hooks.REACTIONS)
def may_be_claimed(play: DmzPlay) -> Iterator[SpringTrap]:
    yield SpringTrap()


@TRAP.on(hooks.SIGHTED)
def follows_its_standing_order(play: DmzPlay, seen: Sighting) -> None:
    enemy = seen.enemy
    for deed in DmzMenu(play).of(seen, SpringTrap()) if seen.deploying else ():
        sort = (
            "vehicle" if isinstance(enemy, Vehicle) else "squad" if enemy.teams[0].squad else "team"
        )
        if standing_order(play.game, seen.side.id).springs_on in {"anything", sort}:
            deed.carry_out(play)


def _on_vehicle(play: DmzPlay, trap: Support, vehicle: Vehicle) -> None:
    row, ruling = play.rules.vehicles[vehicle.model], booby_trap.booby_trap_vehicle
    riders = booby_trap.Victim.helped_by(play.game.helping(vehicle))
    victim = booby_trap.VehicleVictim(armour=row.armour, vehicle=row.kind, **asdict(riders))
    form = damage_form(vehicle, play.rules, lambda *harm: booby_trap.SprungOnVehicle(False, *harm))
    prompt, roles = _("A booby trap on {vehicle}", vehicle=vehicle.name), {"target": vehicle.side}
    struck = play.rule(trap.side, trap.id, prompt, ruling, victim, form, roles=roles)
    take_damage(play, vehicle, struck.damage)


def _on_infantry(play: DmzPlay, trap: Support, unit: DmzUnit) -> None:
    def agreed(facts: Mapping[str, Any]) -> booby_trap.Sprung:
        kills, shock = (0, 0) if facts["found"] else (facts["kills"], facts["shock"])
        return booby_trap.Sprung(facts["found"], kills, shock, pinned=not facts["found"])

    form = Form(
        [*harm_form().fields, switch("found", _("It is found"))], agreed, ["kills", "shock"]
    )
    victim = booby_trap.Victim.helped_by(play.game.helping(unit))
    prompt, roles = _("A booby trap on {unit}", unit=unit.name), {"target": unit.side}
    sprung = play.rule(trap.side, trap.id, prompt, booby_trap.booby_trap, victim, form, roles=roles)
    rules = play.rules.of(TrapRules)
    suffer(play, unit, sprung.kills, sprung.shock, rules.trap_shock)
    if sprung.pinned:
        pin_for_now(play, unit, until_own=rules.trap_pin_ends == "own-next-phase")
