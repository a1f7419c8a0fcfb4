"""Shooting, at infantry and at vehicles."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from warumpire.dice import Dice
from warumpire.engine import Menu, Option
from warumpire.games.dmz import shooting, vehicles
from warumpire.games.dmz.play import tape
from warumpire.games.dmz.play.harm import harm_form, shares, suffer
from warumpire.games.dmz.play.state import TABLE, DmzUmpire, Game, Team, Unit, Vehicle
from warumpire.games.dmz.play.wrecks import damage_form, take_damage
from warumpire.games.dmz.settings import DmzRules
from warumpire.rulings import Counts, ruling

RULE = "dmz.fire"


class Firer(NamedTuple):
    id: str
    side: str
    name: str
    weapons: Counts
    shock: int = 0
    pinned: bool = False
    one_man: bool = False
    moving: bool = False
    bad_sights: bool = False


def arms(team: Team, rules: DmzRules) -> tuple[Counter[str], bool]:
    """The weapons that a team's men can serve, and whether a gun is down to one man."""
    kit = sorted(team.kit, key=lambda id: (-rules.weapons[id].crew, team.kit[id]))
    rifles = [id for id in kit if rules.weapons[id].crew == 1][-1:]
    served: Counter[str] = Counter()
    men, one_man = team.men, False
    for id in kit:
        crew = rules.weapons[id].crew
        for _ in range(team.kit[id]):
            served[id] += men > 0
            one_man |= 0 < men < crew
            men = max(men - crew, 0)
    for rifle in rifles:
        served[rifle] += men + team.scout
    return +served, one_man


def small_arms(unit: Unit, rules: DmzRules, moving: bool = False) -> Firer:
    """All that a unit fires without a leader's order."""
    armed = [arms(team, rules) for team in unit.teams]
    served = sum((weapons for weapons, _ in armed), Counter[str]())
    weapons = tuple((id, n) for id, n in served.items() if not rules.weapons[id].needs_order)
    one_man = any(short for _, short in armed)
    return Firer(unit.id, unit.side, unit.name, weapons, unit.shock, unit.pinned, one_man, moving)


def launcher(team: Team, weapon: str, rules: DmzRules) -> Firer:
    """One weapon, fired on a leader's order. Shock tells on a rocket, and not on a grenade."""
    row = rules.weapons[weapon]
    name, shock = f"{team.name}'s {row.name}", team.shock if row.piercing else 0
    return Firer(team.id, team.side, name, ((weapon, 1),), shock)


def targets(game: Game, firer: Firer, rules: DmzRules) -> Iterator[Unit | Vehicle]:
    if firer.weapons:
        enemy = game.enemy(firer.side)
        yield from game.infantry(enemy)
        pierces = _piercing_weapon(firer, rules) is not None
        vehicles = game.vehicles_of(enemy, TABLE)
        yield from (each for each in vehicles if pierces or not rules.vehicles[each.model].armour)


def _piercing_weapon(firer: Firer, rules: DmzRules) -> str | None:
    return next((id for id, _ in firer.weapons if rules.weapons[id].piercing), None)


def pick_target(umpire: DmzUmpire, game: Game, firer: Firer) -> Unit | Vehicle | None:
    found = {target.id: target for target in targets(game, firer, umpire.rules)}
    if not found:
        return None
    names = {id: target.name for id, target in found.items()}
    return found[umpire.choose(firer.side, firer.id, f"{firer.name} fires at", names, RULE)]


def fire_at_will(umpire: DmzUmpire, game: Game, firer: Firer) -> None:
    if target := pick_target(umpire, game, firer):
        fire(umpire, game, firer, target)


def offer_targets(
    menu: Menu, game: Game, unit: Unit, rules: DmzRules, shoot: Callable[[Unit | Vehicle], None]
) -> None:
    for target in targets(game, small_arms(unit, rules), rules):
        menu.offer(Option(f"fire:{target.id}", target.name, "Fire at"), shoot, target)


def volley(umpire: DmzUmpire, game: Game, unit: Unit, target: Unit | Vehicle) -> None:
    for team in unit.teams:
        team.tactical = False
    fire(umpire, game, small_arms(unit, umpire.rules), target)


def fire(umpire: DmzUmpire, game: Game, firer: Firer, target: Unit | Vehicle) -> None:
    prompt = f"{firer.name} fires at {target.name}"
    umpire.act(RULE, f"{prompt}.", firer.side)
    if isinstance(target, Unit):
        _at_infantry(umpire, game, firer, target, prompt)
    else:
        _at_vehicle(umpire, game, firer, target, prompt)


def _volley(
    firer: Firer, sight: tape.Sight, quality: str, teams: list[Team], rules: DmzRules
) -> shooting.Volley:
    sheltering = rules.pin_cover == "improved"
    return shooting.Volley(
        weapons=firer.weapons,
        range=sight.range,
        quality=quality,
        cover=sight.cover,
        shock=firer.shock,
        moving=firer.moving,
        pinned=firer.pinned,
        one_man=firer.one_man,
        covering_fire=sight.under_covering_fire,
        target_pinned=any(team.pinned or (team.caught and sheltering) for team in teams),
        tactical=bool(teams) and all(team.tactical for team in teams),
        enclosed=sight.enclosed,
    )


def _sight(umpire: DmzUmpire, game: Game, firer: Firer, prompt: str, at: Unit | None) -> tape.Sight:
    weapons = [umpire.rules.weapons[id] for id, _ in firer.weapons]
    return tape.line_of_fire(umpire, game, firer.side, firer.id, prompt, weapons, at)


def quality_of(game: Game, unit: Unit, rules: DmzRules) -> str:
    platoon = rules.platoons[game.sides[unit.side].platoon]
    return unit.teams[0].quality if unit.teams else platoon.quality


def _at_infantry(umpire: DmzUmpire, game: Game, firer: Firer, target: Unit, prompt: str) -> None:
    struck = [target]

    def situation() -> shooting.Volley:
        sight = _sight(umpire, game, firer, prompt, target)
        struck[1:] = filter(None, [sight.neighbour])
        quality = quality_of(game, target, umpire.rules)
        return _volley(firer, sight, quality, target.teams, umpire.rules)

    form = harm_form(_handicaps(firer, target))
    kills, shock = umpire.rule(firer.side, firer.id, prompt, shooting.fire, situation, form)
    teams = [unit for unit in struck for _ in range(len(unit.teams) or 1)]
    dealt = list(zip(teams, *(shares(n, [0] * len(teams)) for n in (kills, shock)), strict=True))
    for unit in struck:
        own = [(kills, shock) for whose, kills, shock in dealt if whose is unit]
        suffer(umpire, game, unit, *map(sum, zip(*own, strict=True)))


def _handicaps(firer: Firer, target: Unit) -> str:
    """What the books know, and players who roll for themselves might forget."""
    facts = {
        f"the firers have {firer.shock} shock": firer.shock,
        "the firers are pinned": firer.pinned,
        "the firers move too": firer.moving,
        "the target is pinned by shock": any(team.pinned for team in target.teams),
        "the target moved tactically": any(team.tactical for team in target.teams),
    }
    held = [text for text, holds in facts.items() if holds]
    return f"Remember that {'; '.join(held)}." if held else ""


class _Riddling(NamedTuple):
    volley: shooting.Volley
    model: str


@ruling("dmz.anti-tank", _Riddling, vehicles.Strike, headline="knocked_out")
def small_arms_at_vehicle(dice: Dice, shot: _Riddling, rules: DmzRules) -> vehicles.Strike:
    """Each kill result is a strike."""
    vehicle, strikes = rules.vehicles[shot.model], shooting.fire(dice, shot.volley, rules).kills
    struck = dice.follow(vehicles.strike_vehicle, strikes, vehicle.armour, vehicle.kind, rules)
    return vehicles.Strike(strikes > 0, *struck)


def _at_vehicle(umpire: DmzUmpire, game: Game, firer: Firer, target: Vehicle, prompt: str) -> None:
    rules, side, roles = umpire.rules, firer.side, {"target": target.side}
    form = damage_form(target, rules, lambda *harm: vehicles.Strike(harm[0] is not None, *harm))
    weapon = _piercing_weapon(firer, rules)

    def riddling() -> _Riddling:
        sight = _sight(umpire, game, firer, prompt, None)
        return _Riddling(_volley(firer, sight, target.quality, [], rules), target.model)

    def shot() -> vehicles.Shot:
        exposure, facing = tape.aspect(umpire, side, prompt, target)
        return vehicles.Shot(
            weapon=weapon or "",
            vehicle=target.model,
            exposure=exposure,
            facing=facing,
            shock=firer.shock,
            bad_sights=firer.bad_sights,
        )

    if weapon:
        strike = umpire.rule(side, firer.id, prompt, vehicles.anti_tank, shot, form, roles=roles)
    else:
        strike = umpire.rule(
            side, firer.id, prompt, small_arms_at_vehicle, riddling, form, roles=roles
        )
    take_damage(umpire, game, target, strike.damage)
