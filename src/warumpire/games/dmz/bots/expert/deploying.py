"""Whether to bring troops on, and where."""

from collections.abc import Iterable
from functools import cached_property
from math import dist

from warumpire.board.bases import middle
from warumpire.board.shapes import Point, centre
from warumpire.dice import Rehearsal
from warumpire.engine.sequence.placing import MOVES, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.expert.firefight import Firefight
from warumpire.games.dmz.bots.expert.goals import A_SQUAD, Goals
from warumpire.games.dmz.bots.expert.positions import Fighter, Spot
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.sending import is_in_one_piece, to
from warumpire.games.dmz.screen.arrivals import ArrivalPlan
from warumpire.games.dmz.troops import DmzUnit
from warumpire.lengths import Length
from warumpire.messages import _

IN_HAND, IN_AN_ATTACKERS = 0.12, 0.04
"""What each man in reserve is worth, as he is safe and will fire first."""
A_MOVE = 14
"""Being on the table is worth so many centimetres towards its goal."""
CROWDED = 0.4
TRIED = 5
"""The places where it sets the figures out, to see just what they would see."""


class Deployments:
    def __init__(self, mind: DmzGreedy, fight: Firefight, goals: Goals) -> None:
        self._mind, self._fight, self._goals = mind, fight, goals
        self._gains: dict[object, float] = {}

    @cached_property
    def _friends(self) -> list[Point]:
        fighters = map(self._fight.fighter, self._mind.game.units(self._mind.side))
        return [each.at for each in fighters if each.men]

    @cached_property
    def _has_a_trench(self) -> bool:
        return bool(self._mind.game.unspent(self._mind.side, "entrenchment"))

    def _worth(self, ours: Fighter, at: Spot) -> float:
        """With the shot that it takes as it comes on."""
        fight = self._fight
        if self._has_a_trench and (at.cover != "hard"):
            cover = "hard" if len(ours.victim.teams) == 1 else "light"
            lines = [line._replace(our_cover=cover) for line in at.lines]
            at = at._replace(cover=cover, lines=lines)
        shot = fight.best_shot(ours, at)
        crowded = CROWDED * any(dist(at.square, friend) < 12 for friend in self._friends)
        after = fight.standing(ours, at, self._goals.caution, shot) - fight.overwatch_on(ours, at)
        return shot[0] + after - crowded

    def _ranked(self, unit: DmzUnit, places: Iterable[Point]) -> list[tuple[float, float, Point]]:
        """From the best, each with its worth in all, and for being on the way to the goal."""
        fight, places = self._fight, list(places)
        if not places:
            return []
        ours, heart = fight.fighter(unit), centre(places)
        goal = self._goals.of(unit, min(places, key=lambda at: dist(at, heart)))
        left = [max(dist(at, goal.at) - goal.near_enough, 0) for at in places]
        pull, least = goal.pull + 0.002, min(left)
        onward = [pull * (A_MOVE + least - far) for far in left]
        found = (
            (self._worth(ours, fight.position(at)) + more, more, at)
            for at, more in zip(places, onward, strict=True)
        )
        return sorted(found, reverse=True)

    def gain(self, unit: DmzUnit) -> float:
        """From deploying it now."""
        ours, side = self._fight.fighter(unit), self._mind.side
        if self._goals.is_slipping_away:
            return 0
        if (key := (ours.weapons, ours.victim, *self._mind.game.helping(unit))) not in self._gains:
            places = self._places(unit, self._fight.reach(side)) or self._along_the_edge()
            best = max((worth for worth, *_ in self._ranked(unit, places)), default=0)
            self._gains[key] = best - self._in_hand(ours)
        if self._goals.must_show_itself:
            return max(self._gains[key], IN_HAND * unit.men * (unit.men >= A_SQUAD - 2))
        return self._gains[key]

    def _places(self, unit: DmzUnit, usual: Length) -> tuple[Point, ...]:
        """Whatever lets a unit ambush from further out is taken to let it deploy so too."""
        reach = hooks.AMBUSH_RANGE(self._mind.rules, usual, Rehearsal(), unit)
        return self._fight.places_to_deploy(self._mind.side, reach)

    def _in_hand(self, ours: Fighter) -> float:
        each = IN_AN_ATTACKERS if self._goals.role == "attacker" else IN_HAND
        return each * sum(ours.victim.teams) * ours.victim.a_man

    def ambush(self, unit: DmzUnit, target: str = "") -> float:
        """What it would gain by one, on that enemy or on any."""
        fight, mind, found = self._fight, self._mind, [0.0]
        ours = fight.fighter(unit)
        for at in map(fight.position, self._places(unit, mind.rules.ambush_reach)):
            for shot in fight.shots(ours, at) if at.cover != "open" else ():
                if target in {"", shot[1].troops.id}:
                    found.append(shot[0] + fight.standing(ours, at, 1, shot) - self._in_hand(ours))
        return max(found)

    def _along_the_edge(self) -> list[Point]:
        survey, side = self._mind.survey, self._mind.side
        return [at for at in survey.country.rim(6)[::3] if survey.from_edge(side, at) < 7]

    def place(self, unit: DmzUnit, question: Placement, plan: ArrivalPlan) -> Decision | None:
        is_ambush, mind = question.rule == "dmz.ambush", self._mind
        free = [(at, cover) for at, cover in plan.places if mind.is_open_ground(at)]
        covered = [at for at, cover in free if cover]
        places = covered if len(covered) > 8 or is_ambush else [at for at, _ in free]
        ranked = self._ranked(unit, places[:: len(places) // 120 + 1])
        ours, tried = self._fight.fighter(unit), list[tuple[float, Point, Spot]]()
        for _worth, onward, at in ranked[: 4 * TRIED]:
            is_new = all(dist(at, other) > 5 for _, other, _ in tried)
            if is_new and is_in_one_piece(mind.survey.country, question, to(at)):
                men = tuple(move.end for move in question.read(to(at)).facts[MOVES])
                there = self._fight.position_of(ours, men)
                strayed = 0.02 * dist(middle(men), at)
                tried.append((self._worth(ours, there) + onward - strayed, at, there))
            if len(tried) == (2 if is_ambush else TRIED):
                break
        if not tried:
            return None
        _worth, at, there = max(tried, key=lambda each: each[0])
        why = _("{unit} comes on out of sight, in cover.")
        if there.lines:
            why = _("{unit} comes on where it can fire first.")
        return Decision(to(at), why.given(unit=unit.name), is_secret=is_ambush)
