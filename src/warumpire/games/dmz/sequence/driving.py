"""What an activated vehicle does. Each order is a step of its own, as a leader's are."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from warumpire.engine import Option, public
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import Firer
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules import movement
from warumpire.games.dmz.rules.movement import FLAT_OUT
from warumpire.games.dmz.sequence import firing
from warumpire.games.dmz.sequence.breaking_in import expose
from warumpire.games.dmz.sequence.orders import Aim, DmzOrder
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.troops import Vehicle
from warumpire.messages import Message, Words, _, full_stop

RULE = "dmz.vehicles"
MAIN_GUN = "main-gun"


class Speed(NamedTuple):
    id: str
    name: Words
    told: Message
    dice: int


SLOWLY = Speed("1", _("Slowly"), _("{unit} drives slowly"), 1)
FAST = Speed("2", _("Fast"), _("{unit} drives fast"), 2)
SPEEDS = (SLOWLY, FAST, Speed(str(FLAT_OUT), _("Flat out"), _("{unit} drives flat out"), FLAT_OUT))


class Gun(NamedTuple):
    id: str
    """Its mount."""
    firer: Firer


def guns(vehicle: Vehicle, rules: DmzRules) -> dict[str, str]:
    """Each working weapon, by its mount."""
    row = rules.vehicles[vehicle.model]
    mounts = {MAIN_GUN: row.main_gun}
    mounts |= {f"gun-{n}" if n > 1 else "first-gun": id for n, id in enumerate(row.guns, 1)}
    return {mount: id for mount, id in mounts.items() if id and not vehicle.faults.get(mount)}


def vehicle_orders(play: DmzPlay) -> "list[VehicleOrder[Any]]":
    own: list[VehicleOrder[Any]] = public(DriveOn(), CrossObstacle(), FireGun(), RallyCrew())
    return [*own, *hooks.VEHICLE_ORDERS(play)]


class VehicleOrder(DmzOrder[Vehicle, Aim]):
    def pay(self, play: DmzPlay, vehicle: Vehicle, target: Aim) -> None:
        play.game.initiative -= not play.game.tracked


def _may_drive(play: DmzPlay, vehicle: Vehicle) -> bool:
    stuck = vehicle.out.get("driver") or vehicle.faults.get("immobilised")
    return not (vehicle.drove or stuck or play.game.phase <= play.game.halted_until)


class DriveOn(VehicleOrder[Speed]):
    id = "drive"

    def allowed(self, play: DmzPlay, vehicle: Vehicle) -> bool:
        return _may_drive(play, vehicle)

    def targets(self, play: DmzPlay, vehicle: Vehicle) -> tuple[Speed, ...]:
        if MAIN_GUN in vehicle.fired:
            return (SLOWLY,)
        return (SLOWLY, FAST) if vehicle.fired or vehicle.entering else SPEEDS

    def option(self, play: DmzPlay, vehicle: Vehicle, speed: Speed) -> Option:
        group = _("{vehicle} drives", vehicle=vehicle.name)
        return Option(f"{self.id}:{speed.id}", speed.name, group, f"{speed.dice}D6")

    def carry_out(self, play: DmzPlay, vehicle: Vehicle, speed: Speed) -> None:
        vehicle.drove, prompt = speed.dice, speed.told.given(unit=vehicle.name)
        play.act(RULE, full_stop(prompt), vehicle.side)
        if works := play.ground.going_to_mind(vehicle):
            play.say(RULE, works, vehicle.side)
        drive = movement.Drive(speed.dice, vehicle.faults.get("engine", False))
        trip = play.ground.road(vehicle, speed.dice, prompt)
        rolled = trip and play.rule(vehicle.side, vehicle.id, prompt, movement.drive, drive)
        expose(play, vehicle, trip.go(rolled.inches) if trip and rolled else None)


class CrossObstacle(VehicleOrder[str]):
    id = "cross"

    def allowed(self, play: DmzPlay, vehicle: Vehicle) -> bool:
        return _may_drive(play, vehicle) and not (vehicle.fired or vehicle.rallied)

    def targets(self, play: DmzPlay, vehicle: Vehicle) -> list[str]:
        return play.ground.obstacles_before(vehicle)

    def option(self, play: DmzPlay, vehicle: Vehicle, obstacle: str) -> Option:
        group = _("{vehicle} drives", vehicle=vehicle.name)
        label = _("Across the {obstacle}", obstacle=obstacle)
        later = play.ground.obstacles_before(vehicle).index(obstacle)
        id = f"{self.id}:{later + 1}" if later else self.id
        return Option(id, label, group, _("Its whole activation"))

    def carry_out(self, play: DmzPlay, vehicle: Vehicle, obstacle: str) -> None:
        play.game.initiative, vehicle.drove = 0, FLAT_OUT
        text = _(
            "{vehicle} spends its whole activation crossing the {obstacle}.",
            vehicle=vehicle.name,
            obstacle=obstacle,
        )
        play.act(RULE, text, vehicle.side)
        play.ground.cross(vehicle)
        expose(play, vehicle)


class FireGun(VehicleOrder[Gun]):
    """Each fires once. The main gun cannot after driving fast, nor any after going flat out."""

    id = "gun"

    def allowed(self, play: DmzPlay, vehicle: Vehicle) -> bool:
        return not vehicle.out.get("gunner")

    def targets(self, play: DmzPlay, vehicle: Vehicle) -> Iterator[Gun]:
        id, bad_sights = vehicle.id, vehicle.faults.get("sights", False)
        crew = Firer(
            id, vehicle.side, vehicle.name, (), (id,), vehicle.shock, bad_sights=bad_sights
        )
        for mount, weapon in guns(vehicle, play.rules).items():
            too_fast = vehicle.drove >= (FAST.dice if mount == MAIN_GUN else FLAT_OUT)
            if mount not in vehicle.fired and not too_fast:
                yield Gun(mount, crew._replace(weapons=((weapon, 1),)))

    def legal(self, play: DmzPlay, vehicle: Vehicle, gun: Gun) -> bool:
        return any(firing.targets(play, gun.firer))

    def option(self, play: DmzPlay, vehicle: Vehicle, gun: Gun) -> Option:
        [(weapon, _number)] = gun.firer.weapons
        group = _("{vehicle} fires", vehicle=vehicle.name)
        return Option(f"{self.id}:{gun.id}", play.rules.weapons[weapon].name, group)

    def carry_out(self, play: DmzPlay, vehicle: Vehicle, gun: Gun) -> None:
        vehicle.fired.append(gun.id)
        firing.fire_at_will(play, gun.firer)
        expose(play, vehicle)


class RallyCrew(VehicleOrder):
    id = "rally-crew"

    def allowed(self, play: DmzPlay, vehicle: Vehicle) -> bool:
        return vehicle.shock > 0 and play.game.may_rally

    def option(self, play: DmzPlay, vehicle: Vehicle, target: None) -> Option:
        return Option("rally", _("1 shock"), _("{vehicle} rallies", vehicle=vehicle.name))

    def carry_out(self, play: DmzPlay, vehicle: Vehicle, target: None) -> None:
        vehicle.shock, vehicle.rallied = vehicle.shock - 1, True
        text = _("The commander of {vehicle} rallies 1 shock.", vehicle=vehicle.name)
        play.act(RULE, text, vehicle.side)
