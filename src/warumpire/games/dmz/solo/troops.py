"""What the solo opponent has a unit or a vehicle do, and the two questions that it takes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from warumpire.engine import Option
from warumpire.engine.solo.opponent import SoloCommand, SoloMind
from warumpire.engine.solo.tables import ENEMY, PLACE, Look
from warumpire.engine.solo.tempers import AGGRESSIVE, AMBUSHER, CAUTIOUS
from warumpire.engine.state import Nearest
from warumpire.games.dmz.arms import Firer, arms, small_arms
from warumpire.games.dmz.ground import NORMAL, TACTICAL, Pace, Troops
from warumpire.games.dmz.sequence import caches, driving, firing, infantry, tasks
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.solo.goals import CHORE, FOE, HOME, Goal, goals_of
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.troops import DmzUnit, Vehicle
from warumpire.lengths import INCH, LONGEST, ZERO, Length
from warumpire.messages import Words, _, capital, joined

ASSAULT, NEAR = Length.of(8, INCH), Length.of(18, INCH)
FURTHER = LONGEST.cm
BANDS = ZERO, ASSAULT, NEAR, LONGEST
CHORES = caches.SearchSite.id, tasks.DoTask.id
TO_THE_FOE = _("the nearest unit of yours, or jump-off point that you hold")
ODDS_TO_ASSAULT = {CAUTIOUS: 3, AGGRESSIVE: 1.7, AMBUSHER: 2.2}
WAITS_UNTIL = {CAUTIOUS: 16, AGGRESSIVE: 0, AMBUSHER: 24}
"""The phase from which troops with no mission go looking for the enemy."""


def body_of(troops: Troops) -> str:
    """What is asked of a squad holds for each of its teams."""
    teams = troops.teams if isinstance(troops, DmzUnit) else []
    return next((team.squad for team in teams if team.squad), troops.id)


def is_a_poor_target(troops: Troops) -> bool:
    return isinstance(troops, Vehicle) or not troops.teams


class Fieldcraft:
    def __init__(self, mind: SoloMind[DmzState, DmzRules]) -> None:
        self._mind, self._game, self._rules = mind, mind.game, mind.rules

    def enemy_seen(self, troops: Troops) -> Nearest | None:
        enemies = self._could_harm(troops)
        nearest = _("Tap the nearest of these that is in its sight, at its distance.")
        last = _("A vehicle, or a leader on his own, counts only if it sees nobody else.")
        bands: dict[float, Words] = {far.cm: _("to {far}", far=far) for far in (ASSAULT, NEAR)}
        return self._mind.look(
            Look(
                body_of(troops),
                ENEMY,
                _("{unit}: whom can it see?", unit=self._name(troops)),
                joined([nearest, last if any(map(is_a_poor_target, enemies)) else ""]),
                {each.id: each.name for each in enemies},
                bands | {FURTHER: _("further")},
                _("Nobody"),
            )
        )

    def _could_harm(self, troops: Troops) -> list[Troops]:
        rules, game = self._rules, self._game
        teams = game.around(troops.teams[0]).teams if isinstance(troops, DmzUnit) else []
        weapons = [id for team in teams for id in arms(team, rules)[0]]
        if isinstance(troops, Vehicle):
            weapons = list(driving.guns(troops, rules).values())
        pierces = any(rules.weapons[id].piercing for id in weapons)
        return [
            each
            for each in game.on_table(self._mind.enemy)
            if pierces or isinstance(each, DmzUnit) or not rules.vehicles[each.model].armour
        ]

    def _name(self, troops: Troops) -> str:
        squad = self._game.squads.get(body_of(troops))
        return squad.name if squad else troops.name

    def last_seen(self, troops: Troops) -> Nearest | None:
        seen = self._mind.notes.told.get(f"{body_of(troops)}/{ENEMY}")
        enemies = (each.id for each in self._game.on_table(self._mind.enemy))
        return seen if seen and seen.id in enemies else None

    def _reached(self, unit: DmzUnit, goals: Sequence[Goal]) -> Goal | None:
        places = {goal.id: capital(goal.name) for goal in goals if goal.kind != HOME}
        prompt = _("{unit}: is it at any of these?", unit=self._name(unit))
        how = _(
            "It must be within {far} of a thing, or wholly in an area.", far=self._rules.task_reach
        )
        found = self._mind.look(Look(body_of(unit), PLACE, prompt, how, places, {0: ""}, _("No")))
        return next((goal for goal in goals if found and goal.id == found.id), None)

    def goals(self, troops: Troops) -> list[Goal]:
        return goals_of(self._game, self._rules, troops) if isinstance(troops, DmzUnit) else []

    def is_waiting(self) -> bool:
        """For the enemy to come to it, until the first of its units has seen him."""
        game, mind = self._game, self._mind
        is_quiet = not any(map(self.last_seen, game.units(mind.side)))
        return is_quiet and game.attacker != mind.side and game.phase < WAITS_UNTIL[mind.temper]

    def _is_dug_in(self, unit: DmzUnit) -> bool:
        holders = {support.holder for support in self._game.supports.values()}
        is_early = self._game.phase < 2 * WAITS_UNTIL[self._mind.temper]
        return is_early and any(team.id in holders for team in unit.teams)

    def commands(self, unit: DmzUnit, options: Sequence[Option]) -> Iterator[SoloCommand]:
        """The best first. A question is asked only once the answer matters."""
        may_move = any(each.order == infantry.Advance.id for each in options)
        goals = self.goals(unit) if may_move else []
        reached = self._reached(unit, goals)
        for option in options if reached and reached.kind == CHORE else ():
            if reached and option.on == reached.id and option.order in CHORES:
                told = _("{unit}: {task}.", unit=unit.name, task=option.label)
                if option.order == caches.SearchSite.id:
                    told = _("{unit} searches {site}.", unit=unit.name, site=reached.name)
                yield SoloCommand(option.order, option.target, told)
        seen, is_on_an_errand = self.enemy_seen(unit), bool(goals and not reached)
        is_in_a_hurry = is_on_an_errand and self._mind.temper == AGGRESSIVE
        if seen and (seen.within <= NEAR.cm or not is_in_a_hurry):
            yield from self._attacks(unit, seen)
        if is_on_an_errand:
            names = [goal.name for goal in goals]
            way = _("the nearest of {goals}", goals=names) if names[1:] else names[0]
            yield self._move(unit, NORMAL, way, [goal.id for goal in goals])
        elif not (reached or self.is_waiting() or self._is_dug_in(unit)):
            creeps = self._mind.temper == CAUTIOUS and seen
            yield self._move(unit, TACTICAL if creeps else NORMAL, TO_THE_FOE, [FOE])
        if seen:
            yield self.shot(unit, seen)

    def _attacks(self, unit: DmzUnit, seen: Nearest) -> Iterator[SoloCommand]:
        target = next(e for e in self._game.on_table(self._mind.enemy) if e.id == seen.id)
        if (
            isinstance(target, DmzUnit)
            and seen.within <= ASSAULT.cm
            and self._outmatches(unit, target)
        ):
            told = _("{unit} assaults {target}.", unit=unit.name, target=target.name)
            how = _('It goes straight there, {n}D6".', n=NORMAL.dice)
            yield SoloCommand(infantry.CloseAssault.id, target.id, told, how, [target.id])
        yield self.shot(unit, seen)

    def _outmatches(self, unit: DmzUnit, target: DmzUnit) -> bool:
        strength = (target.men + 1) * (0.3 if target.broken else 0.55 if target.pinned else 1)
        odds = ODDS_TO_ASSAULT[self._mind.temper] * self._mind.whim(unit.id)
        return unit.men - unit.shock / 2 >= odds * strength

    def shot(self, unit: DmzUnit, seen: Nearest) -> SoloCommand:
        told = self.order_to_fire(small_arms(unit, self._rules), seen)
        return SoloCommand(infantry.OpenFire.id, seen.id, told)

    def order_to_fire(self, firer: Firer, seen: Nearest) -> Words:
        """With its dice, except at armour, where they depend on more than the range."""
        game, rules = self._game, self._rules
        target = next(each for each in game.on_table(self._mind.enemy) if each.id == seen.id)
        near, far = next(ends for ends in pairwise(BANDS) if seen.within <= ends[1].cm)
        dice = to_roll.to_hit(firing.unmeasured(game, firer, target, rules), near, far, rules)
        pierces = any(rules.weapons[id].piercing for id, _number in firer.weapons)
        if not dice or (pierces and isinstance(target, Vehicle)):
            return _("{unit} fires at {target}.", unit=firer.name, target=target.name)
        return _(
            "{unit} fires at {target}: {dice}.", unit=firer.name, target=target.name, dice=dice
        )

    def _move(self, unit: DmzUnit, pace: Pace, goal: Words, heading: Sequence[str]) -> SoloCommand:
        told = _('{unit} moves {n}D6" towards {goal}.', unit=unit.name, n=pace.dice, goal=goal)
        how = _(
            "It takes the shortest way, and stops {gap} from any enemy.", gap=self._rules.nearby
        )
        return SoloCommand(infantry.Advance.id, pace.id, told, how, heading)

    def for_vehicle(self, vehicle: Vehicle, options: Sequence[Option]) -> Iterator[SoloCommand]:
        if seen := self.enemy_seen(vehicle):
            guns = {
                gun.id: gun.firer for gun in driving.FireGun().targets(self._mind.play, vehicle)
            }
            for gun in (each for each in options if each.order == driving.FireGun.id):
                told = self.order_to_fire(guns[gun.target], seen)
                yield SoloCommand(gun.order, gun.target, told, gun.label)
        yield SoloCommand(driving.RallyCrew.id)
        if not (vehicle.fired or self.is_waiting()):
            told = _('{unit} drives {n}D6" towards {goal}.', unit=vehicle.name, n=driving.FAST.dice)
            how = _("It takes the shortest way that it can drive.")
            yield SoloCommand(
                driving.DriveOn.id, driving.FAST.id, told.given(goal=TO_THE_FOE), how, [FOE]
            )
