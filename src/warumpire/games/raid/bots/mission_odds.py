"""How likely each objective is to be done, as a race between a unit's orders and the way ahead."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import exp, sqrt
from typing import NamedTuple

from warumpire.board.roads import RoadMap
from warumpire.board.shapes import Point, Spot, crossing
from warumpire.games.raid.bots.objectives import OCCUPY, USE, Errands
from warumpire.games.raid.bots.unit_views import (
    Units,
    UnitView,
    melee_wounds,
    nearness,
    shot_wounds,
)
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.missions.ground import is_in
from warumpire.scenario.objectives import BURN, CARRY, ESCAPE, HOLD, KILL, SURVIVE, Objective

NO_WAY = 300
"""Centimetres, where no road leads."""
A_DOOR = 15
"""What opening one costs, in centimetres."""
PACE = 0.92
"""The share of its Move that a unit gains by an order, allowing for runs and for crowding."""
SLOWED = 1.5
"""How much longer the fighting part of a way takes, if the enemy is sure to stand in it."""
CONTESTED = 35
"""That part, in centimetres."""
HELPING = 0.35
"""What a unit adds to a task that another has taken on."""

Doors = tuple[tuple[Point, Point], ...]


def likely(margin: float) -> float:
    """From 0 to 1, and a half at no margin. It falls off slowly, so that long odds still count."""
    return 0.5 + 0.5 * margin / sqrt(1 + margin * margin)


def at_least(needed: int, chances: Iterable[tuple[float, int]]) -> float:
    """Of independent things, each with its chance and with how many it counts as."""
    short = [1.0] + [0.0] * (needed - 1)
    for chance, worth in chances:
        before = [0.0] * worth + short
        short = [now * (1 - chance) + before[n] * chance for n, now in enumerate(short)]
    return 1 - sum(short) if needed > 0 else 1


@lru_cache(32768)
def _far(roads: RoadMap, shut: Doors, start: Spot, goals: tuple[Spot, ...], roughly: bool) -> float:
    if not (path := goals and roads.way(start, goals, roughly)):
        return NO_WAY
    legs = [(a.spot[:2], b.spot[:2]) for a, b in pairwise(path) if not a.spot[2]]
    doors = sum(any(crossing(*leg, *door) is not None for leg in legs) for door in shut)
    return path[-1].cost + A_DOOR * doors


def _interacting(one: UnitView) -> float:
    """The orders that it usually takes. More figures bring more dice."""
    return 2.3 if one.unit.figures == 1 else 1.5


class Destination(NamedTuple):
    spots: tuple[Spot, ...]
    moves: bool = False
    short_by: float = 0
    """How near is near enough."""


class MissionOdds:
    def __init__(self, survey: RaidSurvey, errands: Errands) -> None:
        game, self._rules, self._errands = survey.game, survey.rules, errands
        self._game, self._objectives = game, errands.objectives
        self.turns_left = game.last_turn(survey.rules.turns) - max(game.turn, 1)
        """After this one."""
        fuel = (id for each in self._objectives if each.kind == BURN for id in each.targets)
        self._burn_times = {id: self._turns_to_burn(id) for id in fuel if id not in game.fires}
        self.turns_of_burning = min(self._burn_times.values(), default=0)
        """By which the mission's real deadline comes before the game's end."""
        self._shut = tuple(errands.shut_doors.values())
        self._roads = {u.id: errands.roads(u) for u in game.units.values() if u.stands}

    def of(self, objective: Objective, side: str, ours: Units, theirs: Units) -> float:
        kind, game = objective.kind, self._game
        if kind == HOLD:
            return self._holding(objective, ours, theirs)
        done, needed = self._objectives.progress(side, objective)
        if kind == SURVIVE and not objective.targets:
            return self._lasting(done - needed, ours, theirs)
        if kind == SURVIVE:
            wards = self._among(ours, objective, side)
            saved = ((1 - self._killing(each, theirs, ours), 1) for each in wards)
            return at_least(needed - done + len(wards), saved)
        if kind == KILL:
            prey = self._among(theirs, objective, game.enemy(side))
            return at_least(needed - done, ((self._killing(e, ours, theirs), 1) for e in prey))
        if kind == ESCAPE:
            way_out, named = self._area(objective), bool(objective.targets)
            leaving = self._among(ours, objective, side) if named else ours
            trips = (
                (self._trip(each, way_out, 0, ours, theirs), 1 if named else each.unit.figures)
                for each in leaving
            )
            return at_least(needed - done, trips)
        tasks = self._tasks(objective, side, ours, theirs)
        is_held = kind == CARRY and not objective.area
        enough = at_least(needed - done * (not is_held), ((chance, 1) for chance in tasks))
        if kind != BURN or done >= needed:
            return enough
        # A fire stays lit and clears its guards away, so each makes the next one easier.
        best = sorted(tasks, reverse=True)[: needed - done]
        early = self.turns_left / (self.turns_left + 2)
        return enough + early * ((done + sum(best)) / needed - enough)

    def _among(self, units: Units, objective: Objective, side: str) -> list[UnitView]:
        named = {unit.id for unit in self._objectives.named(objective, side)}
        return [each for each in units if each.unit.id in named]

    def _area(self, objective: Objective) -> Destination:
        return Destination(self._errands.inside(OCCUPY, objective).goals)

    # Getting there

    def far(self, one: UnitView, goal: Destination) -> float:
        far = _far(self._roads[one.unit.id], self._shut, one.at, goal.spots, goal.moves)
        return max(far - goal.short_by, 0)

    def _orders_left(self, one: UnitView) -> float:
        return one.orders + self.turns_left * (1 + one.can.second_order)

    def _opposition(self, one: UnitView, goal: Destination, ours: Units, theirs: Units) -> float:
        """From 0 to 1. An enemy counts if he is nearer the goal, and friends draw some off."""
        far, blockers = self.far(one, goal), 0.0
        for foe in theirs:
            is_busy = foe.unit.fleeing or (foe.foes and one.unit.id not in foe.foes)
            ahead = likely((far + 6 - self.far(foe, goal)) / 12) * (0.55 + 0.08 * foe.health)
            blockers += ahead * (0.85 + 0.15 * nearness(one, foe, 18)) * (0.3 if is_busy else 1)
        friends = sum(nearness(one, each, 40) for each in ours if not each.foes or each is one)
        return 1 - exp(-blockers / friends)

    def _orders_needed(self, one: UnitView, far: float, then: float, opposition: float) -> float:
        pace, can = PACE * one.can.move, one.can
        delay = SLOWED * opposition * (min(far, CONTESTED) / pace + then)
        if one.foes:
            delay += (
                0.5 * SLOWED * min(far, CONTESTED) / pace
                + len(one.foes)
                + 0.8 / max(can.honour, 0.1)
            )
        return far / pace + then + delay + 3 * one.unit.fleeing

    def _trip(
        self,
        one: UnitView,
        goal: Destination,
        then: float,
        ours: Units,
        theirs: Units,
        turns_to_spare: float = 0,
    ) -> float:
        """Its chance of getting there, and spending `then` more orders, with time to spare."""
        left = self._orders_left(one) - turns_to_spare * (1 + one.can.second_order)
        if not self._orders_left(one):
            return 0
        opposition = self._opposition(one, goal, ours, theirs)
        needed = self._orders_needed(one, self.far(one, goal), then, opposition)
        in_time = likely((left - needed) / (0.6 + 0.25 * needed))
        return in_time * exp(-needed * (0.015 + 0.2 * opposition / one.health))

    # Things to use, burn or carry

    def _tasks(self, objective: Objective, side: str, ours: Units, theirs: Units) -> list[float]:
        """The chance of each that is not yet done. Each is taken on by the best unit left."""
        objectives, under_way, trips = self._objectives, [], []
        for id in objective.targets:
            if objectives.is_dealt_with(side, id):
                continue
            bearer = objectives.bearer(id)
            if fire := objective.kind == BURN and self._game.fires.get(id):
                under_way.append(self._burning_down(fire.structure))
            elif held := next((each for each in ours if each.unit is bearer), None):
                under_way.append(self._bringing(held, objective, ours, theirs))
            elif held := next((each for each in theirs if each.unit is bearer), None):
                under_way.append(0.5 * self._killing(held, ours, theirs))
            else:
                trips.append(self._trips_to(id, objective, ours, theirs))
        best = sorted(
            ((chance, task, n) for task, each in enumerate(trips) for n, chance in enumerate(each)),
            reverse=True,
        )
        wanted = (objective.count or len(objective.targets)) - len(objective.targets) + len(trips)
        taken: dict[int, int] = {}
        for _chance, task, n in best:
            if task not in taken and n not in taken.values() and len(taken) < max(wanted, 1):
                taken[task] = n
        missed = [1.0] * len(trips)
        for chance, task, n in best:
            share = 1 if taken.get(task) == n else HELPING * (1 if task in taken else 0.3)
            missed[task] *= 1 - chance * share
        return [*under_way, *(1 - each for each in missed)]

    def _trips_to(self, id: str, objective: Objective, ours: Units, theirs: Units) -> list[float]:
        goal, home = Destination(self._errands.at(USE, id).goals), 0.0
        burning = self._burn_times.get(id, 0) if objective.kind == BURN else 0
        if objective.area and goal.spots and ours:
            home = self.far(ours[0]._replace(at=goal.spots[0]), self._area(objective))
        return [
            self._trip(
                one, goal, _interacting(one) + 0.8 * home / one.can.move, ours, theirs, burning
            )
            for one in ours
        ]

    def _bringing(
        self, bearer: UnitView, objective: Objective, ours: Units, theirs: Units
    ) -> float:
        if not objective.area:
            return 1 - self._killing(bearer, theirs, ours)
        return self._trip(bearer, self._area(objective), 0, ours, theirs)

    def _turns_to_burn(self, id: str) -> float:
        return max(self._errands.structure_of(id) / self._rules.burn_dice.mean - 0.5, 0)

    def _burning_down(self, structure: int) -> float:
        rolls = self.turns_left + 1
        return likely((self._rules.burn_dice.mean * rolls - structure + 0.5) / sqrt(2 * rolls))

    # Fighting

    def _harm(
        self, hunter: UnitView, prey: UnitView, hunters: Units, guards: list[UnitView]
    ) -> float:
        """The wounds that it can be expected to have caused by the end."""
        rate, per_turn = melee_wounds(hunter.profile, prey.profile), 1 + hunter.can.second_order
        if prey.unit.id in hunter.foes:
            return rate * (hunter.may_fight + 0.75 * self.turns_left)
        goal, bands = Destination((prey.at,), moves=True, short_by=12), hunter.can.bands
        if bands and not (prey.foes or hunter.foes):
            rate = (rate + shot_wounds(hunter.profile, prey.profile, bands[0], False)) / 2
            goal = goal._replace(short_by=max(bands[0].cm, 12))
        opposition = self._opposition(hunter, goal, hunters, guards)
        far = self.far(hunter, goal._replace(short_by=0))
        chase = max(far - goal.short_by, 0.15 * far) * (1 if prey.foes else 1.3)
        needed = self._orders_needed(hunter, chase, 0.3, opposition)
        turns = (self._orders_left(hunter) - needed) / per_turn
        fighting = (turns + sqrt(turns * turns + 1)) / 2 * bool(self._orders_left(hunter))
        return 0.55 * rate * fighting * (1 - 0.4 * opposition)

    def _killing(self, prey: UnitView, hunters: Units, friends: Units) -> float:
        guards = [each for each in friends if each is not prey]
        harm = sum(self._harm(each, prey, hunters, guards) for each in hunters)
        return likely((harm - prey.health) / (0.4 + 0.9 * sqrt(harm)))

    def _lasting(self, spare: int, ours: Units, theirs: Units) -> float:
        """That no more than so many more figures are lost."""
        lost = sum(each.unit.figures - each.health / each.can.wounds for each in ours)
        for hunter in theirs:
            harms = (self._harm(hunter, each, theirs, []) / each.can.wounds for each in ours)
            lost += 1.3 * max(harms, default=0)
        return likely((spare + 0.5 - lost) / (0.4 + 0.7 * sqrt(max(lost, 0))))

    # Ground to hold

    def _holding(self, objective: Objective, ours: Units, theirs: Units) -> float:
        if not self._objectives.area_of(objective):
            return 0
        lead = sum(self._presence(each, objective, ours, theirs) for each in ours)
        lead -= sum(self._presence(each, objective, theirs, ours) for each in theirs)
        waiting = sum(each.orders > 0 for each in (*ours, *theirs)) / max(
            len(ours) + len(theirs), 1
        )
        return likely((lead - 0.5) / (0.4 + 1.3 * sqrt(self.turns_left + waiting)))

    def _presence(self, one: UnitView, objective: Objective, ours: Units, theirs: Units) -> float:
        """The figures that it can be expected to have there at the end."""
        area, figures = self._objectives.area_of(objective), one.unit.figures
        assert area is not None
        inside = sum(is_in(base, area) for base in one.bases) / figures
        if inside < 1:
            inside += 0.9 * (1 - inside) * self._trip(one, self._edge(objective), 0, ours, theirs)
        hurt = (figures - one.health / one.can.wounds) * (0.8 if self.turns_left else 0.25)
        return (figures - hurt) * inside * (0.3 if one.unit.fleeing else 1)

    def _edge(self, objective: Objective) -> Destination:
        return self._area(objective)._replace(short_by=4)
