"""Where the mission wants each unit, and how badly."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import NamedTuple

from warumpire.board.bases import middle, nearest_gap
from warumpire.board.shapes import Point, centre
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.mission import objectives_of, sites_to_search
from warumpire.games.dmz.screen.survey import bases
from warumpire.games.dmz.troops import ABOARD, IN_PLAY, TABLE, DmzUnit
from warumpire.messages import Words, _
from warumpire.scenario.objectives import ESCAPE, HOLD

ATTACKING, ON_THE_MARCH, GUARDING = 0.035, 0.05, 0.04
"""In men for a centimetre."""
HURRY = 0.2
"""What is added to that, when there is only just time."""
A_PHASE = 5
"""The centimetres that a unit usually makes for each phase of the game."""
PATIENCE = {"attacker": 8, "neither": 8, "defender": 40}
"""The phase from which it presses harder and harder, until there is a fight."""
SHOWS_ITSELF_BY = {"attacker": 1, "neither": 7, "defender": 40}
"""The phase from which it brings a squad on, if the table is still empty."""
IMPATIENCE = 0.004
BOLD_BY = 20
FAR, ON_GUARD = 90, 28
"""In centimetres."""
A_SQUAD = 9
A_JUMP_OFF, THE_GAME = 3, 25
"""In men."""


class Attraction(NamedTuple):
    at: Point
    name: Words
    pull: float
    """In men for each centimetre."""
    near_enough: float = 0


class Goals:
    def __init__(self, mind: DmzGreedy) -> None:
        self._mind, self._game, self._rules = mind, mind.game, mind.rules
        self._side, self._enemy = mind.side, mind.look.enemy
        roles = {mind.side: "attacker", mind.look.enemy: "defender"}
        self.role = roles.get(mind.game.attacker, "neither")

    @cached_property
    def _phases_left(self) -> float:
        game, most = self._game, self._rules.most_phases
        left = min(game.mission.phases or most, most) - game.phase
        return max(min(left, 15 * (game.turns - game.turn + 1) if game.turns else left), 1)

    @cached_property
    def _waited(self) -> int:
        """The phases by which its patience has run out. A defender waits for the clock, if any."""
        if self.role == "defender" and self._guarded:
            return 0
        return max(self._game.phase - PATIENCE[self.role], 0)

    @property
    def must_show_itself(self) -> bool:
        """Whoever deploys first is worse off, but somebody has to."""
        is_empty = not (self._mind.scales.foes or self._game.infantry(self._side))
        return is_empty and self._game.phase >= SHOWS_ITSELF_BY[self.role] and not self._guarded

    @cached_property
    def pressing(self) -> float:
        """The pull of the enemy himself."""
        ours, theirs = (
            sum(team.men for team in self._game.teams_of(side, *IN_PLAY) if not team.broken)
            for side in (self._side, self._enemy)
        )
        odds = min(max(ours / max(theirs, 1), 0.7), 2)
        return self._attacking + IMPATIENCE * self._waited * odds

    @cached_property
    def _boldness(self) -> float:
        """An attacker's grows to 1 while he sees no enemy, and sooner if he has an objective."""
        is_unopposed = self.role == "attacker" and not self._mind.scales.foes
        phases = BOLD_BY / (2 if self._game.mission.objectives else 1)
        return is_unopposed * min(self._game.phase / phases, 1) ** 2

    @cached_property
    def _attacking(self) -> float:
        bolder = 1 + 2 * self._boldness
        return ATTACKING * bolder * (self.role == "attacker")

    @cached_property
    def caution(self) -> float:
        """An enemy who will not show himself must be made to."""
        return 1 - 0.65 * self._boldness

    def _hurry(self, far: float) -> float:
        return HURRY * min((far / A_PHASE + 8) / self._phases_left, 1.2) ** 2

    def of(self, unit: DmzUnit, here: Point) -> Attraction:
        """A squad does more there than a team would."""
        if self.is_slipping_away:
            return Attraction(self._way_out(here), _("a way out"), 0.3)
        goal = self._goal(unit, here)
        return goal._replace(pull=goal.pull * min(max(unit.men / A_SQUAD, 0.4), 1.2))

    def _goal(self, unit: DmzUnit, here: Point) -> Attraction:
        mind, pressing = self._mind, self.pressing
        if errand := mind.errands.nearest(unit, here):
            path = mind.way(unit, here, errand[0])
            far = path[-1].cost if path else dist(here, errand[0])
            pull = self._attacking + self._hurry(far)
            if far > 1.5 * A_PHASE * self._phases_left + ON_GUARD:  # too late: break them instead
                pressing = max(pressing, HURRY / 2)
            elif pull >= GUARDING or not self._guarded:
                return Attraction(*errand, max(pull, pressing))
        if self._guarded:
            return min(self._guarded, key=lambda goal: dist(goal.at, here))
        aims = mind.aims(here)
        at, name = next((aim for aim in aims if mind.way(unit, here, aim[0])), aims[0])
        is_far = dist(here, at) > FAR and self.role != "defender"
        return Attraction(at, name, max(pressing, ON_THE_MARCH * is_far))

    @cached_property
    def _guarded(self) -> list[Attraction]:
        """What the enemy's objectives would have him reach, as he comes near to it."""
        foes = [foe.at for foe in self._mind.scales.foes]

        def guard(at: Point, name: Words, must_hold: bool) -> Attraction:
            far = min((dist(at, foe) for foe in foes), default=FAR)
            if must_hold and far < ON_GUARD + A_PHASE * self._phases_left / 2:
                return Attraction(at, name, self._hurry(ON_GUARD))
            return Attraction(at, name, GUARDING * min(max(FAR - far, 0) / ON_GUARD, 2), ON_GUARD)

        found = [guard(*each) for each in self._his_objectives()]
        most = max((goal.pull for goal in found), default=0)
        return [goal for goal in found if goal.pull >= 0.8 * most]

    def _his_objectives(self) -> Iterator[tuple[Point, Words, bool]]:
        objectives, hidden = objectives_of(self._game, self._rules), self._game.sides[self._side]
        for kind in (ESCAPE, HOLD):
            for area in filter(
                None, map(objectives.area_of, objectives.open_to(self._enemy, kind))
            ):
                yield centre(area.outline), area.called, kind == HOLD
        for site in sites_to_search(self._game, self._enemy):
            if site.id in hidden.caches:
                yield site.at, _("its post"), False

    def _is_free_world(self, side: str) -> bool:
        return self._rules.platoons[self._game.sides[side].platoon].side == "free-world"

    @cached_property
    def prizes(self) -> list[tuple[Point, float]]:
        """The jump-off points that it could take or take back, with what that is worth."""

        def worth(taker: str) -> float:
            own, other = self._game.sides[taker], self._game.sides[self._game.enemy(taker)]
            may_win = self._is_free_world(taker) and not self._is_free_world(other.id)
            if not (may_win and own.morale >= self._rules.political_morale):
                return A_JUMP_OFF
            wanted = self._rules.political_jump_offs - other.captured - other.lost
            return THE_GAME if wanted <= 1 and taker == self._side else 2 * A_JUMP_OFF

        ours, theirs = (self._game.sides[side].sites for side in (self._side, self._enemy))
        return [
            *((site.base.at, worth(self._side)) for site in theirs if not site.held),
            *((site.base.at, worth(self._enemy)) for site in ours if site.held),
        ]

    def _way_out(self, here: Point) -> Point:
        survey, sites = self._mind.survey, self._game.sides[self._side].sites
        ways = [site.base.at for site in sites if not site.held]
        return min([*ways, survey.on_edge(self._side, here, 2)], key=lambda at: dist(at, here))

    @cached_property
    def is_slipping_away(self) -> bool:
        """Whether to win politically: the Free World is shaken, and the few on the table can go."""
        game, rules, survey = self._game, self._rules, self._mind.survey
        if self._is_free_world(self._side) or not self._is_free_world(self._enemy):
            return False
        if game.sides[self._enemy].morale >= rules.political_morale:
            return False
        units, enemies = game.infantry(self._side), survey.troops(self._enemy)
        is_stuck = game.vehicles_of(self._side, TABLE) or game.teams_of(self._side, ABOARD)
        return 0 < len(units) <= 2 and not is_stuck and all(
            men
            and not (unit.pinned or unit.broken)
            and nearest_gap(men, enemies) > rules.withdrawal_gap.cm
            and dist(middle(men), self._way_out(middle(men))) < 16
            for unit in units
            for men in [bases(unit)]
        )  # fmt: skip
