"""All that an activated unit might do, each with what it would gain."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from warumpire.board.roads import along
from warumpire.board.shapes import Point, bearing, between, stepped
from warumpire.dice import Rehearsal
from warumpire.engine.bots.tactics import odds
from warumpire.games.dmz.bots.expert import losses, sight
from warumpire.games.dmz.bots.expert.firefight import Firefight
from warumpire.games.dmz.bots.expert.goals import Attraction, Goals
from warumpire.games.dmz.bots.expert.positions import Fighter, Spot
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.ground import DOUBLE, FIRING, NORMAL, TACTICAL, Pace
from warumpire.games.dmz.rules import close_combat, movement
from warumpire.games.dmz.screen.marching import AN_INCH
from warumpire.games.dmz.sequence import assault, infantry, moving
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words, _
from warumpire.rulings.settings import Book, Reader

STEPS = (5, 10, 16, 23)
"""The centimetres at which it looks, in each direction."""
STEPS_AT = {TACTICAL.id: 2, FIRING.id: 2, NORMAL.id: 4, DOUBLE.id: 4}
TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
SPLITTING = 0.8
"""What it costs for a team to leave its squad."""
FIRES_FIRST = 0.6
"""With half fire, it fires before it moves if that is at least this much of the best."""
TROUBLE = 0.1
"""A move must gain more than this."""


class Action(NamedTuple):
    worth: float
    order: str
    target: str = ""
    why: Words = ""
    to: Point | None = None
    harm: float = 0
    """The part of its worth that the dice settle at once."""


class Stride(NamedTuple):
    far: float
    at: Point
    going: tuple[bool, str]
    gain: float
    """From coming nearer to its goal, or taking a jump-off point."""


@lru_cache(4096)
def reaches(book: Book, dice: int, shock: int, going: tuple[bool, str], far: int) -> float:
    """The chance of moving so many centimetres."""
    if going[1] and dice != NORMAL.dice:
        return 0
    rolls = odds(movement.move, movement.March(dice, shock, *going), DmzRules(Reader(book)))
    return sum(chance for rolled, chance in rolls if rolled.inches * AN_INCH >= far)


class Actions:
    def __init__(self, mind: DmzGreedy, fight: Firefight, goals: Goals, unit: DmzUnit) -> None:
        self._mind, self._fight, self._goals, self._unit = mind, fight, goals, unit
        self._book, self._ours = mind.rules.reader.book, fight.fighter(unit)
        self._here = fight.position_of(self._ours)
        self._upright = self._ours._replace(sheltered=self._ours.victim.pinned)
        self._now = fight.standing(self._ours, self._here, goals.caution)
        self._now += sum(fight.watch_kept(team) for team in unit.teams if team.overwatch)
        self._is_a_part = len(mind.game.around(unit.teams[0]).teams) > len(unit.teams)
        self._rays: list[list[Stride]] = []

    def _standing(
        self, ours: Fighter, at: Spot, hit: tuple[float, Fighter | None] = (0, None)
    ) -> float:
        """After it has acted there."""
        fight = self._fight
        return fight.standing(ours, at, self._goals.caution, hit) - fight.overwatch_on(ours, at)

    def all(self) -> list[Action]:
        """From the best."""
        found = list(self.shots())
        if moving.may_move(self._mind.game, self._unit):
            may_run = self._is_on_firm_ground() and 2 * self._unit.shock < self._unit.men
            paces = moving.PACES if may_run else moving.PACES[:-1]
            found += [self.move(pace) for pace in paces if not self._is_a_part or self._has_left()]
            found += self._assaults()
        return sorted(found, key=lambda action: -action.worth)

    def _has_left(self) -> bool:
        """Whether a team may go ahead of its squad, as it may for a jump-off point."""
        return any(dist(at, self._ours.at) < STEPS[-1] for at, _ in self._goals.prizes)

    def _is_on_firm_ground(self) -> bool:
        slow = (each.piece for each in self._mind.survey.country.features if each.going != "firm")
        return not any(piece.holds(man.at) for piece in slow for man in self._ours.men)

    def shots(self) -> Iterator[Action]:
        for worth, foe in self._fight.shots(self._ours, self._here):
            after = self._standing(self._upright, self._here, (worth, foe))
            why = _("Fire at {unit} does the most harm.", unit=foe.troops.name)
            if worth > 0:
                gain = worth + after - self._now
                yield Action(gain, infantry.OpenFire.id, foe.troops.id, why, harm=worth)

    # Moving

    def _ways(self) -> list[list[Stride]]:
        """Straight lines all round, the way to its goal, and those to any prize in reach."""
        if self._rays:
            return self._rays
        mind, here = self._mind, self._ours.at
        self._goal = goal = self._goals.of(self._unit, here)
        path = mind.way(self._unit, here, goal.at) if goal.pull else None
        self._ahead = along(path, 2 * STEPS[-1])[:2] if path else goal.at
        self._left = (path[-1].cost if path else dist(here, goal.at)) - goal.near_enough
        heading = bearing(here, self._ahead)
        lines = [[stepped(here, heading + turn, far) for far in STEPS] for turn in TURNS]
        self._rays = [list(self._steps(line, goal)) for line in lines]
        if path:
            way = [along(path, far)[:2] for far in STEPS]
            self._rays.append(list(self._steps(way, goal, is_a_path=True)))
        for at, worth in self._goals.prizes:
            if dist(here, at) < 1.5 * STEPS[-1]:
                steps = list(self._steps([between(here, at, 0.5), at], goal))
                prize = [last._replace(far=last.far - 3, gain=worth) for last in steps[1:]]
                self._rays.append(steps[:1] + prize)
        return self._rays

    def _steps(
        self, line: list[Point], goal: Attraction, is_a_path: bool = False
    ) -> Iterator[Stride]:
        country, here = self._mind.survey.country, self._ours.at
        start = sight.square_of(here)
        for at, planned in zip(line, STEPS, strict=False):
            square = sight.square_of(at)
            going = sight.going(country, start, square)
            if not is_a_path and (going is None or not sight.can_stand(country, square)):
                return
            nearer = planned if is_a_path else dist(here, self._ahead) - dist(at, self._ahead)
            nearer = max(self._left, 0) - max(self._left - nearer, 0)
            yield Stride(dist(here, at), at, going or (False, ""), goal.pull * nearer)

    def half_fire(self) -> tuple[float, Fighter | None]:
        """The shot to take before a move, if there is none much better after it."""
        fight, ours = self._fight, self._upright
        before = fight.best_shot(ours, self._here, 0.5)
        steps = (step for way in self._ways() for step in way[:1])
        after = (fight.best_shot(ours, fight.position(step.at), 0.5)[0] for step in steps)
        return before if before[0] >= FIRES_FIRST * max(after, default=0) else (0, None)

    def worth_of(self, pace: Pace, at: Spot, first: tuple[float, Fighter | None]) -> float:
        """Of ending a move there, with the shot that was taken `first`, if any."""
        ours = self._upright
        if pace is TACTICAL:
            return self._standing(ours._replace(sheltered=1), at)
        if pace is FIRING:
            shot = first if first[1] else self._fight.best_shot(ours, at, 0.5)
            return shot[0] + self._standing(ours, at, shot)
        shock = self._mind.rules.double_shock * len(self._unit.teams) * (pace is DOUBLE)
        return self._standing(ours, at) - 0.35 * shock

    def moves(self, pace: Pace) -> list[tuple[float, Point | None]]:
        """From the best. Each counts the chance that the dice leave it short."""
        first = self.half_fire() if pace is FIRING else (0, None)
        stays, shock = self.worth_of(pace, self._here, first), self._unit.worst_shock
        found: list[tuple[float, Point | None]] = [(stays, None)]
        for way in self._ways():
            total = last = stays
            gone = 0.0
            for step in way[: STEPS_AT[pace.id]]:
                far = int((gone + 2 * step.far) / 3)
                if not (chance := reaches(self._book, pace.dice, shock, step.going, far)):
                    break
                worth = self.worth_of(pace, self._fight.position(step.at), first) + step.gain
                total, last, gone = total + chance * (worth - last), worth, step.far
                found.append((total - TROUBLE - SPLITTING * self._is_a_part, step.at))
        return sorted(found, key=lambda move: -move[0])

    def move(self, pace: Pace) -> Action:
        (worth, to), name = self.moves(pace)[0], self._unit.name
        why = _("{unit} moves to where it can do more, for less risk.", unit=name)
        if to is None:
            why = _("{unit} goes to ground where it is.", unit=name)
        elif pace is FIRING:
            why = _("{unit} can both move and fire.", unit=name)
        elif self._goal.pull and dist(to, self._ahead) < dist(self._ours.at, self._ahead) - 4:
            why = _("{unit} makes for {goal}.", unit=name, goal=self._goal.name)
        is_idle = to is None and pace is not TACTICAL
        return Action(-1 if is_idle else worth - self._now, infantry.Advance.id, pace.id, why, to)

    # Close combat

    def _assaults(self) -> Iterator[Action]:
        mind, fight, ours = self._mind, self._fight, self._upright
        for foe in fight.foes:
            target = foe.troops
            far = mind.survey.gap(self._unit, target) - mind.rules.nearby.cm
            if not isinstance(target, DmzUnit) or far > STEPS[-1]:
                continue
            end = stepped(ours.at, bearing(ours.at, foe.at), max(far, 0) + 1)
            going = sight.going(mind.survey.country, *map(sight.square_of, (ours.at, foe.at)))
            if going is None:
                continue
            going = sight.going(mind.survey.country, *map(sight.square_of, (ours.at, end))) or going
            chance = reaches(self._book, NORMAL.dice, self._unit.worst_shock, going, int(far + 2))
            if chance > 0.3:
                done, taken = self._combat(foe, target, end)
                won = done - taken + self._standing(ours, fight.position(end), (2 * done, foe))
                short = self._standing(ours, fight.position(between(ours.at, end, 0.7)))
                why = _("{unit} is weak enough to assault.", unit=target.name)
                worth = chance * won + (1 - chance) * short - self._now
                harm = chance * (done - taken)
                yield Action(worth, infantry.CloseAssault.id, target.id, why, harm=harm)

    def _combat(self, foe: Fighter, target: DmzUnit, end: Point) -> tuple[float, float]:
        """The harm that it would do, and take."""
        mind, rules = self._mind, self._mind.rules
        reach = rules.nearby.cm + 2 * sight.FRONT
        others = (each for each in self._fight.foes if each is not foe)
        near = [e.troops for e in others if any(dist(man.at, end) < reach for man in e.men)]
        met = [target, *(each for each in near if isinstance(each, DmzUnit))]
        defences = mind.survey.defences(target, self._ours.men)
        combat = assault.as_met(mind.game, self._unit, met, *defences, rules)
        killing = (7 - rules.combat_kill_on) / 6
        ours, theirs = (
            killing * close_combat.opening_dice(Rehearsal(), combat, attacking, rules)
            for attacking in (True, False)
        )

        def harm(victim: losses.UnderFire, kills: float, margin: float) -> float:
            beaten = max(margin, 0) * len(victim.teams) * (1 if margin < 3 else 2)
            return losses.loss(self._book, victim, kills, kills / 2 + beaten)

        margin = min(ours, combat.defender.men) - min(theirs, combat.attacker.men)
        done = sum(harm(self._fight.fighter(e).victim, ours / len(met), margin) for e in met)
        return done, harm(self._ours.victim, theirs, -margin)
