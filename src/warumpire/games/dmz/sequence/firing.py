"""Shooting, at infantry and at vehicles."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from warumpire.board.scene import FIRE
from warumpire.dice import Dice, Rehearsal
from warumpire.engine import Preview
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import Firer, small_arms
from warumpire.games.dmz.ground import DmzPlay, DmzSight, Troops
from warumpire.games.dmz.rules import hits, shooting, vehicles
from warumpire.games.dmz.screen.aiming import shot_in_prospect
from warumpire.games.dmz.screen.survey import DmzSurvey, attack, bodies_of, pieces_of
from warumpire.games.dmz.sequence import civilians
from warumpire.games.dmz.sequence.harm import harm_form, take_harm
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder
from warumpire.games.dmz.sequence.wrecks import damage_form, take_damage
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import DmzUnit, Element, Team, Vehicle
from warumpire.lengths import ZERO
from warumpire.messages import Words, _, full_stop, joined
from warumpire.rulings import Declaration, ruling

RULE = "dmz.fire"


def _weapons(firer: Firer, rules: DmzRules) -> list[Weapon]:
    return [rules.weapons[id] for id, _ in firer.weapons]


def _piercing_weapon(firer: Firer, rules: DmzRules) -> str | None:
    return next((id for id, _ in firer.weapons if rules.weapons[id].piercing), None)


def _is_proof(target: Troops, firer: Firer, rules: DmzRules) -> bool:
    if isinstance(target, Vehicle) and _piercing_weapon(firer, rules):
        return False
    armoured = isinstance(target, Vehicle) and rules.vehicles[target.model].armour
    return bool(armoured) or not any(weapon.dice for weapon in _weapons(firer, rules))


def _bearing_on(play: DmzPlay, firer: Firer, target: Troops) -> tuple[Firer, Troops]:
    """Only teams that see fire, and only those that are seen are hit."""
    able, seen = play.ground.in_sight(firer.by, target)
    if not able:
        return firer, target
    if len(able) < len(firer.by):
        firer = small_arms(
            play.game.unit(*(play.game.teams[id] for id in able)), play.rules, firer.moving
        )
    return firer, seen


def can_fire(play: DmzPlay, firer: Firer, target: Troops) -> bool:
    if _is_proof(target, firer, play.rules):
        return False
    if firer.by[1:]:  # those of its teams that see the target may not have the range
        firer, target = _bearing_on(play, firer, target)
    return play.ground.can_fire(firer.by, target, _weapons(firer, play.rules))


def targets(play: DmzPlay, firer: Firer) -> Iterator[Troops]:
    enemies = play.game.on_table(play.game.enemy(firer.side))
    return (target for target in enemies if can_fire(play, firer, target))


class FireWith(DmzOrder[Any, Troops]):
    id, label = "fire", _("Fire at")

    def __init__(self, firer: Firer) -> None:
        self.firer = firer

    def targets(self, play: DmzPlay, _: Any) -> list[Troops]:
        return play.game.on_table(play.game.enemy(self.firer.side))

    def legal(self, play: DmzPlay, _: Any, target: Troops) -> bool:
        return can_fire(play, self.firer, target)

    def preview(self, play: DmzPlay, _: Any, target: Troops) -> Preview:
        return prospect(play, self.firer, target)

    def explain(self, play: DmzPlay, id: str) -> Preview | None:
        for target in self.targets(play, None):
            if id in (piece.id for piece in pieces_of(target)):
                return prospect(play, self.firer, target)
        return None

    def carry_out(self, play: DmzPlay, _: Any, target: Troops) -> None:
        fire(play, self.firer, target)


class FireVolley(FireWith):
    """All of a unit's small arms."""

    def __init__(self, play: DmzPlay, unit: DmzUnit) -> None:
        super().__init__(small_arms(unit, play.rules))

    def carry_out(self, play: DmzPlay, unit: DmzUnit, target: Troops) -> None:
        volley(play, unit, target)


def fire_at_will(play: DmzPlay, firer: Firer) -> None:
    menu = DmzMenu(play).of(firer, FireWith(firer))
    if len(shots := list(menu)) == 1:
        shots[0].carry_out(play)
    elif shots:
        menu.pick(firer.side, firer.id, _("{unit} fires", unit=firer.name), RULE).carry_out(play)


def prospect(play: DmzPlay, firer: Firer, target: Troops) -> Preview:
    if _is_proof(target, firer, play.rules):
        why = _("Nothing that it can fire will harm {target}.", target=target.name)
        return Preview(why, legal=False, rule="dmz.anti-tank")
    firer, target = _bearing_on(play, firer, target)
    firers, weapons = [play.game.piece(id) for id in firer.by], _weapons(firer, play.rules)
    shown = shot_in_prospect(DmzSurvey(play.game, play.rules), firers, target, weapons)
    if not shown.legal:
        return shown
    shot = _Shot(play, firer, target, quiet=True)
    return shown._replace(stakes=play.stakes(shot.ruling, shot.situation()))


def volley(play: DmzPlay, unit: DmzUnit, target: Troops) -> None:
    firer, _ = _bearing_on(play, small_arms(unit, play.rules), target)
    for id in firer.by:
        play.game.teams[id].tactical = False
    fire(play, firer, target)


def fire(play: DmzPlay, firer: Firer, target: Troops) -> None:
    firer, target = _bearing_on(play, firer, target)
    shot, game = _Shot(play, firer, target), play.game
    firers = game.vehicles.get(firer.by[0]) or game.unit(*(game.teams[id] for id in firer.by))
    play.act(RULE, full_stop(shot.prompt), firer.side, attack(FIRE, firers, target))
    hooks.FIRED_ON(play, declared := hooks.DmzShot(firers, target))
    if declared.is_lost:
        play.say(RULE, _("The shot is lost."), firer.side)
        return
    _resolve(play, shot, firer, target)
    if (left := game.still_there(target)) is not None:
        hooks.FIRED_ON(play, hooks.DmzShot(firers, left, is_over=True))


def _resolve(play: DmzPlay, shot: "_Shot", firer: Firer, target: Troops) -> None:
    side = firer.side
    if not play.game.on_screen and not shot.has_dice():
        play.say(RULE, _("{unit} has no dice left to roll.", unit=firer.name), side)
        return
    if isinstance(target, Vehicle):
        roles = {"target": target.side}
        damage = damage_form(
            target, play.rules, lambda *harm: vehicles.Strike(harm[0] is not None, *harm)
        )
        damage = replace(damage, to_roll=shot.to_roll)
        strike = play.rule(
            side, firer.id, shot.prompt, shot.ruling, shot.situation, damage, roles=roles
        )
        civilians.endanger(play, target)
        take_damage(play, target, strike.damage)
        return
    form = harm_form(play.ground.cover_to_mind(), target.teams, shot.to_roll)

    def entered(facts: Mapping[str, Any]) -> hits.Harm:
        shot.struck = []
        return form.read(facts)

    harm = play.rule(
        side, firer.id, shot.prompt, shot.ruling, shot.situation, replace(form, read=entered)
    )
    civilians.endanger(play, target)
    if len(shot.struck) <= 1:
        take_harm(play, shot.struck[0] if shot.struck else target, *harm)
        return
    for unit in filter(None, (target, shot.neighbour)):
        if own := [n for n, each in enumerate(shot.struck) if each.id == unit.id]:
            teams = [team for n in own for team in shot.struck[n].teams]
            part = unit.only(teams)._replace(teams=teams)
            take_harm(play, part, *(_shares_of(total, own) for total in harm))


def _shares_of(total: int, teams: list[int]) -> int:
    taken = [total.shares[n] if isinstance(total, hits.ByTeam) else 0 for n in teams]
    return hits.ByTeam(taken) if len(taken) > 1 else taken[0]


class _Shot:
    """The ruling that a shot takes, and the measuring for it."""

    def __init__(self, play: DmzPlay, firer: Firer, target: Troops, quiet: bool = False) -> None:
        self._game, self._rules, self._ground = play.game, play.rules, play.ground
        self._firer, self._target = firer, target
        self._reasons = play.reasons(firer.side, quiet)
        self.struck: list[DmzUnit] = []
        """Each team that shares the hits, under its unit's name, in the ruling's order."""
        self._piercing = _piercing_weapon(firer, play.rules)
        self.prompt = _("{unit} fires at {target}", unit=firer.name, target=target.name)
        self.neighbour: DmzUnit | None = None
        at_vehicle = vehicles.anti_tank if self._piercing else small_arms_at_vehicle
        self.ruling: Declaration[Any, Any, Any] = (
            shooting.fire if isinstance(target, DmzUnit) else at_vehicle
        )

    def situation(self) -> Hashable:
        firer, target, rules = self._firer, self._target, self._rules
        if isinstance(target, Vehicle) and self._piercing:
            exposure, facing = self._ground.aspect(firer.by[0], self.prompt, target)
            return replace(
                self._at_armour(target, self._piercing), exposure=exposure, facing=facing
            )
        sight = self._ground.line_of_fire(
            firer.id, firer.by, self.prompt, _weapons(firer, rules), target
        )
        if isinstance(target, Vehicle):
            covers = [sight.covers[target.id]]
            return _Riddling(_volley(firer, sight, target.quality, covers), target.model)
        self.neighbour = sight.neighbour
        seen = [
            (
                unit.only([body]) if isinstance(body, Team) else unit,
                self._cover(self._reasons, body, sight.covers[body.id]),
            )
            for unit in filter(None, (target, sight.neighbour))
            for body in bodies_of(unit)
            if body.id in sight.covers
        ]
        seen.sort(key=lambda each: (shooting.protection(each[1], rules), -each[0].men))
        self.struck = [team for team, _cover in seen]
        quality = quality_of(self._game, target, rules)
        return _volley(firer, sight, quality, [cover for _team, cover in seen])

    def to_roll(self) -> Words:
        """The same, for players who measure and roll for themselves."""
        firer, target, rules = self._firer, self._target, self._rules
        if isinstance(target, Vehicle) and self._piercing:
            return to_roll.anti_tank(self._at_armour(target, self._piercing), rules)
        doubts = to_roll.doubts(self._game, target.side, _weapons(firer, rules))
        taken = {
            body.name: [self._cover(Rehearsal(), body, cover) for cover in rules.cover]
            for body in bodies_of(target)
        }
        strikes = _("Each kill is a net hit.") if isinstance(target, Vehicle) else ""
        return joined([to_roll.fire(self._unmeasured(), doubts, taken, rules), strikes])

    def has_dice(self) -> bool:
        is_piercing = self.ruling is vehicles.anti_tank
        return is_piercing or to_roll.has_dice(self._unmeasured(), self._rules)

    def _unmeasured(self) -> shooting.DmzVolley:
        return unmeasured(self._game, self._firer, self._target, self._rules)

    def _at_armour(self, target: Vehicle, weapon: str) -> vehicles.AntiTankShot:
        firer = self._firer
        return vehicles.AntiTankShot(
            weapon=weapon, vehicle=target.model, shock=firer.shock, bad_sights=firer.bad_sights
        )

    def _cover(self, dice: Dice, body: Element, terrain: str) -> str:
        if not isinstance(body, Team):
            return terrain
        pinned = body.pinned or (body.caught and self._rules.pin_cover == "improved")
        return shooting.cover_taken(dice, terrain, pinned, body.tactical, self._rules, body.name)


def unmeasured(game: DmzState, firer: Firer, target: Troops, rules: DmzRules) -> shooting.DmzVolley:
    """As far as the books can tell."""
    quality = quality_of(game, target, rules)
    return _volley(firer, DmzSight(ZERO, {}, False, False, None), quality, [])


def _volley(firer: Firer, sight: DmzSight, quality: str, covers: list[str]) -> shooting.DmzVolley:
    return shooting.DmzVolley(
        weapons=firer.weapons,
        range=sight.range,
        quality=quality,
        covers=tuple((cover, 1) for cover in covers),
        shock=firer.shock,
        moving=firer.moving,
        pinned=firer.pinned,
        one_man=firer.one_man,
        covering_fire=sight.under_covering_fire,
        enclosed=sight.enclosed,
        unseen=sight.unseen,
        smoke=sight.smoke,
    )


def quality_of(game: DmzState, unit: Troops, rules: DmzRules) -> str:
    if isinstance(unit, Vehicle):
        return unit.quality
    platoon = rules.platoons[game.sides[unit.side].platoon]
    return unit.teams[0].quality if unit.teams else platoon.quality


class _Riddling(NamedTuple):
    volley: shooting.DmzVolley
    model: str


@ruling("dmz.anti-tank", _Riddling, vehicles.Strike, headline="knocked_out")
def small_arms_at_vehicle(dice: Dice, shot: _Riddling, rules: DmzRules) -> vehicles.Strike:
    """Each kill result is a strike."""
    vehicle, strikes = rules.vehicles[shot.model], shooting.fire(dice, shot.volley, rules).kills
    struck = dice.follow(vehicles.strike_vehicle, strikes, vehicle.armour, vehicle.kind, rules)
    return vehicles.Strike(strikes > 0, *struck)
