"""It fires first and from cover, finishes off what is shaken, and presses harder as time goes."""

from collections.abc import Iterator
from functools import cached_property
from math import dist

from warumpire.board.bases import middle
from warumpire.board.shapes import Point, stepped
from warumpire.engine import Option, Question
from warumpire.engine.history.records import Claim
from warumpire.engine.sequence.placing import STAY
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.bots import shopping
from warumpire.games.dmz.bots.greedy import MOVE, Choice, DmzGreedy
from warumpire.games.dmz.bots.sending import starting_point, to
from warumpire.games.dmz.bots.weighing import Combatant
from warumpire.games.dmz.ground import TACTICAL, Troops
from warumpire.games.dmz.screen.arrivals import ArrivalPlan
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.survey import bases
from warumpire.games.dmz.sequence.ambush import SpringAmbush
from warumpire.games.dmz.sequence.chain_dice import EndTheTurn
from warumpire.games.dmz.sequence.interrupts import FireOrMove
from warumpire.games.dmz.sequence.leading import SetOverwatch
from warumpire.games.dmz.troops import IN_PLAY, RESERVE, TABLE, DmzUnit, Vehicle
from warumpire.messages import _

USUAL_MOVE = 17
"""What two dice give, in centimetres."""
LATE, OVERDUE = 20, 50
"""The phases from which it presses harder, and from which it does so whatever the odds."""
PATIENCE = 8
"""The phases for which it will keep troops hidden while there is nothing for them to fire at."""
LOOKOUTS, LAIRS = 28, 10
"""How many places it tries for its own reserves, and for the enemy's."""
FAR, ON_THE_MARCH = 90, 0.03
"""So many centimetres from its goal, each of them is worth at least this many men."""
WORTH_SHOWING = 2.5
"""In men: what the first unit that it deploys must stand to gain."""


class DmzVeteran(DmzGreedy):
    wishes = shopping.GUILE

    @cached_property
    def _haste(self) -> float:
        """The men that a centimetre of ground is worth. It grows with time, and with the odds."""
        ours, theirs = (
            sum(team.men for team in self.game.teams_of(side, *IN_PLAY) if not team.broken)
            for side in (self.side, self.look.enemy)
        )
        ahead = min(ours / max(theirs, 1), 3)
        overdue = max(self.game.phase - OVERDUE, 0)
        return 0.0005 * max(self.game.phase - LATE, 0) * ahead**2 + 0.008 * overdue

    @cached_property
    def _urgency(self) -> float:
        """The same for the way to an objective. It grows as the scenario's time runs out."""
        game = self.game
        phases = game.phase / (game.mission.phases or self.rules.most_phases)
        return 0.06 + 0.2 * max(phases, game.turn / game.turns if game.turns else 0)

    def priority(self, target: Troops) -> float:
        """Force morale falls when units break or die, and leaders with them."""
        if isinstance(target, Vehicle) or not target.teams:
            return 1
        shaken = target.shock / (self.rules.breaks_at * (target.men + len(target.leaders)))
        return 1 + min(shaken, 1) * 0.7 + 0.5 * (target.men <= 3) + 0.1 * len(target.leaders)

    def _rallying(self, unit: DmzUnit) -> float:
        return 1.6 if unit.broken else 0.35 + 0.8 * unit.shock / (unit.men + 1)

    # Where to be

    def _standing(self, troops: Troops, point: Point, shoots_first: bool = False) -> float:
        ours, theirs = self.scales.exchange(self.scales.body(troops), point)
        theirs += self._lurking(troops, point)
        covered = self.survey.country.shelter(man_at(point))
        return ours * (1.2 if shoots_first else 0.6) - theirs * 0.55 + 0.35 * covered

    @cached_property
    def _unseen(self) -> list[Combatant]:
        """The enemy's known reserves, from the largest."""
        units = (unit for unit in self.game.units(self.look.enemy, RESERVE) if unit.teams)
        return [self.scales.body(unit) for unit in sorted(units, key=lambda unit: -unit.men)]

    @cached_property
    def _lairs(self) -> list[Point]:
        return self._cover_to_deploy_in(self.look.enemy, LAIRS)

    def _lurking(self, troops: Troops, point: Point) -> float:
        """The fire that it would draw from enemies who have yet to deploy."""
        if not self._unseen:
            return 0
        lairs = sorted(self._lairs, key=lambda at: dist(at, point))[:4]
        volleys = (self.scales.fire_from(at, self._unseen[0], troops, point) for at in lairs)
        return next(filter(None, volleys), 0) * min(0.6 * len(self._unseen), 1.4) * self._caution

    @cached_property
    def _caution(self) -> float:
        """An attacker who has waited in vain for the enemy to show himself goes to find him."""
        if self.game.attacker != self.side or self.scales.foes:
            return 1
        return max(1 - self.game.phase / PATIENCE, 0.1)

    def _places(self, troops: Troops, reach: float) -> Iterator[Point]:
        terrain, country = self.survey.terrain, self.survey.country
        yield (here := starting_point(country, bases(troops)))
        yield self.heading(troops, reach)[0]
        for far, turn in (
            (far, turn) for far in (reach * 0.85, reach * 0.4) for turn in range(0, 360, 60)
        ):
            point = stepped(here, turn + far, far)
            if not (terrain.objection(man_at(point)) or country.is_walled_off(here, point)):
                yield point

    def _best_place(self, troops: Troops, reach: float) -> tuple[float, Point]:
        """With how much better it is than where they stand."""
        here = starting_point(self.survey.country, bases(troops))
        goal, name = self.objective(here)
        ahead, _ = self.heading(troops, 2 * reach)
        is_a_prize = (goal, name) in self.prizes and dist(here, goal) < 2 * reach
        haste = self._haste + (self._urgency if self.errand(troops) else 0.08 * is_a_prize)
        is_unopposed = self.game.attacker == self.side and not self.scales.foes
        if is_unopposed or (dist(here, goal) > FAR and self.game.attacker != self.look.enemy):
            haste = max(haste, ON_THE_MARCH)

        def worth(point: Point) -> float:
            return self._standing(troops, point) - haste * dist(point, ahead)

        places = self.look.afford(self._places(troops, reach), 1 + len(self.scales.foes) // 4)
        valued = {point: worth(point) for point in places}
        point = max(valued, key=valued.__getitem__, default=here)
        return valued.get(point, 0) - valued.get(here, 0), point

    def moves(self, troops: Troops) -> Iterator[Choice]:
        if isinstance(troops, Vehicle):
            yield 0.3, MOVE
        elif self.best_shot(troops) < 1.5:
            gain, _ = self._best_place(troops, USUAL_MOVE)
            is_a_part = len(self.game.around(troops.teams[0]).teams) > len(troops.teams)
            yield (gain - 0.1) * (0.3 if is_a_part else 1), MOVE
            if not all(team.tactical or team.overwatch for team in troops.teams):
                yield 0.08, MOVE._replace(target=TACTICAL.id)

    def move(self, troops: Troops, reach: float) -> Decision:
        if not (bases(troops) and isinstance(troops, DmzUnit) and troops.teams):
            return super().move(troops, reach)
        gain, point = self._best_place(troops, USUAL_MOVE) if reach > USUAL_MOVE else (0, (0, 0))
        if gain <= 0:
            return Decision(STAY.id, _("{unit} goes to ground where it is.", unit=troops.name))
        why = _("{unit} moves to where it can do more, for less risk.", unit=troops.name)
        return Decision(to(point), why)

    def _best_lookout(self, troops: Troops, places: list[Point]) -> tuple[float, Point]:
        own = self.survey.infantry(self.side)

        def worth(point: Point) -> float:
            crowded = sum(dist(point, base.at) < 12 for base in own)
            onward = dist(point, self.objective(point)[0]) * (0.004 + self._haste / 2)
            return self._standing(troops, point, shoots_first=True) - 0.08 * crowded - onward

        return max((worth(point), point) for point in places)

    def deploy(self, troops: Troops, plan: ArrivalPlan) -> Decision | None:
        if isinstance(troops, DmzUnit) and not troops.teams:
            friends = self.survey.infantry(self.side)
            return Decision(to(middle(friends))) if friends else None
        free = [(at, cover) for at, cover in plan.places if self.is_open_ground(at)]
        places = [at for at, cover in free if cover] or [at for at, _ in free]
        tried = list(self.look.afford(places[:: len(places) // (3 * LOOKOUTS) + 1], 2))
        if not tried:
            return None
        point, why = (
            self._best_lookout(troops, tried)[1],
            _("{unit} comes on out of sight, in cover."),
        )
        if self.scales.views(point):
            why = _("{unit} comes on where it can fire first.")
        return Decision(to(point), why.given(unit=troops.name))

    @cached_property
    def _lookouts(self) -> list[Point]:
        return self._cover_to_deploy_in(self.side, LOOKOUTS)

    def _cover_to_deploy_in(self, side: str, most: int) -> list[Point]:
        rules, sites = self.rules, [site.base.at for site in self.survey.usable(side)]
        platoon = rules.platoons[self.game.sides[side].platoon]
        reach = (platoon.deploy_range or rules.qualities[platoon.quality].deploy_range).cm
        near = [
            at
            for at, cover in self.survey.country.spots
            if cover and any(dist(at, s) < reach for s in sites)
        ]
        return near[:: len(near) // most + 1]

    def worth_deploying(self, troops: Troops) -> float:
        usual = super().worth_deploying(troops)
        if isinstance(troops, Vehicle) or not troops.teams:
            return usual
        body = self.scales.body(troops)
        shot = max((self.scales.exchange(body, at)[0] for at in self._lookouts), default=0)
        sites = [site.base.at for site in self.game.sides[self.side].sites]
        threatened = any(dist(foe.at, at) < 35 for foe in self.scales.foes for at in sites)
        last = len(list(self.game.units(self.side, RESERVE))) == 1 and self.game.unspent(
            self.side, "ambush"
        )
        is_time = self.game.phase > PATIENCE * (3 if last else 1) or threatened
        is_time |= self.game.attacker == self.side and not last
        if not (is_time or self.game.teams_of(self.side, TABLE)):
            gains = (self._standing(troops, at, shoots_first=True) for at in self._lookouts)
            if max(gains, default=0) < WORTH_SHOWING:
                return 0
        return shot if shot > 1.5 else 0.5 * is_time

    # Dice and initiatives

    def order(self, option: Option) -> float:
        if option.order == SetOverwatch.id:
            return 0.2
        return super().order(option)

    def _should_end_the_turn(self) -> bool:
        """Broken units rout then, captured jump-off points are lost, and barrages lift."""

        def at_stake(side: str) -> int:
            broken = (unit for unit in self.game.units(side, TABLE) if unit.broken)
            return sum(1 + len(unit.leaders) for unit in broken) + self.game.sides[side].captured

        is_shelled = self.look.enemy in self.game.barrages
        return at_stake(self.look.enemy) + is_shelled > at_stake(self.side)

    def end_of_phase(self, question: Question) -> Decision:
        if (
            any(option.order == EndTheTurn.id for option in question.options)
            and self._should_end_the_turn()
        ):
            return Decision(EndTheTurn.id, _("The end of the turn will cost you more."))
        return super().end_of_phase(question)

    def eagerness(self, claim: Option | Claim) -> float:
        if claim.order == EndTheTurn.id:
            return 2 * self._should_end_the_turn()
        is_alone = not self.game.teams_of(self.side, TABLE) and self.game.phase < LATE
        if claim.order == SpringAmbush.id and claim.target and is_alone and len(self._unseen) > 1:
            return 0  # the ambushers would be shot up by the rest, as those came on
        spare = self.game.sides[self.side].chain_dice > 1
        return super().eagerness(claim) - 1.5 * (claim.order == FireOrMove.id and not spare)
