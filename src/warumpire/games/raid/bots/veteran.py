"""It plays the mission against the clock, and weighs each move by what both sides could do next."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist, inf

from warumpire.board.bases import Base
from warumpire.board.shapes import Spot, stepped
from warumpire.board.sight import has_cover, line_of_sight
from warumpire.engine import Claim, Question
from warumpire.engine.sequence.placing import STAY
from warumpire.engine.umpire.players import Decision
from warumpire.games.raid.bots.greedy import RaidGreedy, moves
from warumpire.games.raid.bots.objectives import (
    BRING,
    GUARD,
    HIDE,
    HUNT,
    OCCUPY,
    USE,
    Errand,
    middle,
)
from warumpire.games.raid.bots.weighing import RaidWeights
from warumpire.games.raid.screen import closing
from warumpire.games.raid.screen.aftermath import Push
from warumpire.games.raid.sequence.activation import GiveUp
from warumpire.games.raid.sequence.command_cards import cards_in
from warumpire.games.raid.sequence.orders import (
    Charge,
    Disengage,
    RaidMove,
    RaidRun,
    Regroup,
    Reload,
    Shelter,
    Strengthen,
)
from warumpire.games.raid.sequence.reactions import FightBack, HoldAndShoot, can_react
from warumpire.games.raid.sequence.victory import BREAK_THROUGH, KEEP_THE_GENERAL, which_mission
from warumpire.games.raid.state import RaidUnit
from warumpire.lengths import cm
from warumpire.messages import _
from warumpire.missions.ground import is_in
from warumpire.scenario.objectives import CARRY, KILL
from warumpire.scenario.survey import strip

STRIDE = 1.45
"""The Moves that a unit makes in a turn, allowing for single orders and crowds."""
DECISIVE = ("raid.interact", "raid.ignite", "raid.honour-roll")
"""Rolls that it will spend a card to have again."""


class RaidVeteran(RaidGreedy):
    @cached_property
    def scales(self) -> RaidWeights:
        game, errands, stakes = self.game, self.errands, dict[str, float]()
        keeps_general = which_mission(game.sides[self.side]) == KEEP_THE_GENERAL
        for unit in game.units.values():
            stakes[unit.id] = 1 + unit.general * (
                0.3 + 0.3 * (keeps_general and unit.side == self.side)
            )
        for objective in game.objectives(self.rules):
            prey = errands.objectives.named(objective, game.enemy(objective.side or self.side))
            bearers = filter(None, map(errands.objectives.bearer, objective.targets))
            for unit in (
                prey if objective.kind == KILL else bearers if objective.kind == CARRY else ()
            ):
                stakes[unit.id] = 4
        return RaidWeights(self.look, stakes)

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.game.last_turn(self.rules.turns) - self.game.turn

    # The mission

    def errand(self, unit: RaidUnit) -> Errand | None:
        errands = self.errands.open_to(unit)
        if not errands:
            return None
        if errands[0].kind == USE and errands[1:]:
            return self._share_of(unit, errands)
        if errands[0].kind == GUARD:
            return self._post(unit, errands)
        return self._breakthrough(unit, errands[0]) or super().errand(unit)

    def _share_of(self, unit: RaidUnit, errands: Sequence[Errand]) -> Errand:
        """The side splits up among as many targets as it needs, the nearest unit to each first."""
        needed = max(self.errands.still_needed(each) for each in self.errands.ours if each.targets)
        free = [
            u
            for u in self.game.living(self.side)
            if u is unit or (u.stands and not (u.foes or u.fleeing))
        ]
        free = [u for u in free if u is unit or self.errands.open_to(u)[:1] == errands[:1]]
        trips = sorted(
            (self.errands.distance(each, errand), n, each.id)
            for each in free
            for n, errand in enumerate(errands)
        )
        taken: dict[str, int] = {}
        for _far, n, id in trips:
            if id not in taken and n not in taken.values() and len(taken) < needed:
                taken[id] = n
        helped = (n for _far, n, id in trips if id == unit.id and n in taken.values())
        return errands[taken.get(unit.id, next(helped, 0))]

    def _post(self, unit: RaidUnit, errands: Sequence[Errand]) -> Errand:
        """It goes out to meet an enemy who is close to what it guards."""
        here, foes = middle(unit), self.errands.foes

        def peril(errand: Errand) -> tuple[float, RaidUnit | None]:
            near = ((dist(middle(foe), errand.goals[0]), foe) for foe in foes if not foe.fleeing)
            return min(near, key=lambda each: each[0], default=(inf, None))

        post = min(errands, key=lambda each: peril(each)[0] + 0.7 * dist(here, each.goals[0]))
        far, foe = peril(post)
        return self.errands.hunt(foe) if foe and far < 25 else post

    def _breakthrough(self, unit: RaidUnit, errand: Errand) -> Errand | None:
        """Its secret mission, for a lone figure that the main one can spare."""
        game = self.game
        if which_mission(game.sides[self.side]) != BREAK_THROUGH or errand.kind != OCCUPY:
            return None
        ours, theirs = (
            sum(u.figures for u in game.living(side)) for side in (self.side, self.look.enemy)
        )
        spare = min(game.living(self.side), key=lambda each: each.figures)
        if spare is not unit or ours - unit.figures < theirs + 2:
            return None
        zone = strip(game.mission, game.edges[self.look.enemy], self.rules.mission_reach.cm)
        here = middle(unit)
        goal = min(self.errands.places(zone), key=lambda spot: dist(spot, here), default=None)
        return goal and Errand(BRING, _("open ground"), (goal,))

    def _haste(self, unit: RaidUnit, errand: Errand | None) -> float:
        """The points that a centimetre nearer to its errand is worth."""
        if errand is None or errand.kind == HIDE or self.errands.is_there(unit, errand):
            return 0
        slack = self.turns_left - self.errands.distance(unit, errand) / (
            STRIDE * unit.move(self.rules).cm
        )
        if errand.kind in {USE, BRING}:
            return 1
        if errand.kind == OCCUPY:
            return 1 if slack < 0.5 else 0.25
        return 0.25 * self.scales.stake(errand.target) if errand.kind == HUNT else 0.2

    # Looking ahead

    def _outlook(self, unit: RaidUnit, spot: Spot, orders: int) -> float:
        """What it could do from there with any order left, less what could be done to it."""
        base = next(iter(unit.stands.values())).base.placed(spot)
        fires = (piece for _fire, piece in self.survey.burning())
        burnt = any(
            self.survey.distance_to_fire(base, p) <= self.rules.fire_reach.cm + 3 for p in fires
        )
        ours, theirs = [0.0], [0.0]
        for foe in self.errands.foes:
            there = foe.stands[next(iter(foe.stands))].base.placed(middle(foe))
            far = max(dist(spot, there.spot) - base.size - unit.figures / 2 - foe.figures / 2, 0)
            ours.append(self._menace(unit, base, foe, there, far) * (0.9 if orders else 0.35))
            if not (foe.foes or foe.fleeing):
                theirs.append(
                    self._menace(foe, there, unit, base, far) * (0.5 if foe.used else 0.8)
                )
        return max(ours) - max(theirs) - 0.3 * sum(theirs) - 6 * burnt * self.scales.wound(unit)

    def _menace(
        self, unit: RaidUnit, here: Base, target: RaidUnit, there: Base, far: float
    ) -> float:
        ranged, terrain = unit.item("ranged", self.rules), self.survey.terrain
        ranges = (self.rules.equipment[ranged].ranges if ranged else None) or (cm(0),)
        move, best = unit.move(self.rules).cm, 0.0
        if far > max(ranges[-1].cm, move + 6) or not line_of_sight(terrain, here, there, ()):
            return 0
        if far <= ranges[-1].cm and ranged and not target.foes:
            best = self.scales.volley(unit, target, cm(far), has_cover(terrain, here, there))
        reaches = min(max((move + 7 - far) / 6, 0), 1)
        return max(best, reaches and reaches * self.scales.melee(unit, target, charge=True))

    def _places(self, unit: RaidUnit, errand: Errand, reach: float) -> Iterator[Spot]:
        here, terrain = middle(unit), self.survey.terrain
        ahead = self.heading(unit, errand, reach)
        yield from filter(None, [ahead])
        yield here
        if errand.kind in {USE, BRING}:
            return
        for far, turn in ((far, turn) for far in (reach, reach / 2) for turn in range(0, 360, 45)):
            spot = (*stepped(here[:2], turn, far), here[2])
            if not terrain.objection(Base(*spot, round=True)):
                yield spot

    def _best_place(
        self, unit: RaidUnit, errand: Errand, reach: float, orders: int
    ) -> tuple[float, Spot]:
        """With how much better it is than where the unit stands."""
        haste, here = self._haste(unit, errand), middle(unit)

        def worth(spot: Spot) -> float:
            value = self._outlook(unit, spot, orders)
            if errand.kind == HIDE:
                return value + 0.15 * min(*(dist(spot, goal) for goal in errand.goals), 45)
            if errand.area and not haste:
                return value - 20 * (not self._is_well_inside(unit, spot, errand))
            return value - (haste or 0.1) * min(self.errands.distance(unit, errand, spot), 300)

        places = self.look.afford(self._places(unit, errand, reach), 1 + len(self.errands.foes))
        valued = {spot: worth(spot) for spot in places}
        best = max(valued, key=valued.__getitem__, default=here)
        return valued.get(best, 0) - valued.get(here, -inf), best

    def _is_well_inside(self, unit: RaidUnit, spot: Spot, errand: Errand) -> bool:
        room = Base(*spot, size=2 + unit.figures * 1.5, round=True)
        return (
            errand.area is not None
            and room.is_within(errand.area.outline)
            and is_in(room, errand.area)
        )

    # Decisions

    def first_player(self) -> Decision:
        """In the last turn, the last word is worth more than the first blow."""
        return Decision(self.side if self.turns_left else self.look.enemy)

    def select(self, units: Sequence[RaidUnit]) -> Decision:
        """Those who are close to the enemy go first, before a reaction uses them up."""
        return Decision(
            min(
                units,
                key=lambda unit: min(
                    (dist(middle(unit), middle(foe)) for foe in self.errands.foes), default=0
                ),
            ).id
        )

    def order(self, unit: RaidUnit, question: Question) -> Decision:
        ids, errand = {option.order for option in question.options}, self.errand(unit)
        if unit.fleeing or errand is None:
            return super().order(unit, question)
        if chore := self.chore(unit, errand, question):
            return chore
        haste, choices = self._haste(unit, errand), [(0.0, Decision(GiveUp.id))]
        for worth, option, target in self.attacks(unit, question):
            why = _("It wants to hold {unit} up.", unit=target.name)
            if worth > 0:
                why = _("It expects to get the better of {unit}.", unit=target.name)
            if option.order == Charge.id:
                worth += self._charge_bonus(unit, target, errand, haste)
            choices.append((worth + 0.01, Decision(option.id, why)))
        choices += self._moves(unit, errand, ids, haste)
        idle = {
            Reload.id: 1.5,
            Regroup.id: 0.6 * self.scales.wound(unit),
            Shelter.id: 0.1 * (not unit.sheltered),
        }
        choices += [(worth, Decision(id)) for id, worth in idle.items() if id in ids]
        friends = (o for o in question.options if o.order == Strengthen.id and o.target)
        fighting = sorted(each.id for each in friends if self.game.units[each.target].foes)
        choices += [(0.4, Decision(id)) for id in fighting]
        return max(choices, key=lambda each: each[0])[1]

    def _charge_bonus(
        self, unit: RaidUnit, target: RaidUnit, errand: Errand, haste: float
    ) -> float:
        """A charge is a move too, and it costs the enemy an order, or his whole activation."""
        spot, game = middle(target), self.game
        tempo = 0.0
        if can_react(game, target):
            tempo = 1 if game.activation_of(target) else 2
        if errand.kind == HIDE:
            return -3
        if errand.area and errand.kind == OCCUPY:
            inside = is_in(Base(*spot), errand.area)
            stuck_outside = 0 if inside else 2.0 * (target.figures - unit.figures) - 1
            return (
                tempo
                + stuck_outside
                + inside * haste * 8
                - (not inside) * 20 * (self.turns_left < 2)
            )
        return tempo + (haste * 8 if errand.target == target.id else -haste * 4)

    def _moves(
        self, unit: RaidUnit, errand: Errand, ids: set[str], haste: float
    ) -> Iterator[tuple[float, Decision]]:
        active, reach = self.game.activation_of(unit), unit.move(self.rules).cm
        orders = active.orders if active else 1
        if Disengage.id in ids and (haste >= 1 or errand.kind == HIDE):
            yield 3, Decision(Disengage.id, _("It has somewhere else to be."))
        if RaidMove.id in ids:
            gain, _spot = self._best_place(unit, errand, reach, orders - 1)
            is_far = errand.kind != HIDE and self.errands.distance(unit, errand) > 2 * reach
            yield (
                gain - 0.2,
                Decision(RaidRun.id if is_far and haste and RaidRun.id in ids else RaidMove.id),
            )

    def move(self, unit: RaidUnit, reach: float) -> Decision:
        errand, active = self.errand(unit), self.game.activation_of(unit)
        if errand is None:
            return Decision(STAY.id)
        _gain, spot = self._best_place(unit, errand, reach, active.orders if active else 0)
        if spot == middle(unit):
            return Decision(STAY.id)
        is_direct = spot == self.heading(unit, errand, reach)
        purpose = errand.purpose if is_direct else _("to where the next exchange will favour it")
        return moves(unit, spot, purpose)

    def opportunity(self, unit: RaidUnit, target: RaidUnit) -> float:
        errand = self.errand(unit)
        if errand is None or self._haste(unit, errand) >= 1 or errand.kind == HIDE:
            return 0
        if errand.area and not is_in(Base(*middle(target)), errand.area):
            return 0
        return super().opportunity(unit, target) + 0.5

    def react(self, unit: RaidUnit, question: Question) -> Decision:
        can_hold = any(option.order == HoldAndShoot.id for option in question.options)
        holds = can_hold and self.errand(unit) and unit.figures > 1
        return Decision(HoldAndShoot.id if holds else FightBack.id)

    def follow_up(self, unit: RaidUnit, question: Question) -> Decision:
        """It pushes a figure off a height, into a fire or out of what is being fought for."""
        errand = self.errand(unit)
        for option in question.options:
            if option.order == Push.id:
                pusher, id = option.actor, option.target
                loser = next(each for each in self.errands.foes if id in each.stands)
                shove, end = closing.push(self.survey, unit.stands[pusher].base, loser, id)
                if shove.height is not None:
                    return Decision(option.id, _("A push will send the figure over the edge."))
                if any(
                    piece.is_near(end, self.rules.fire_reach.cm)
                    for _fire, piece in self.survey.burning()
                ):
                    return Decision(option.id, _("A push will put the figure in the flames."))
                if errand and errand.area and errand.kind == OCCUPY and not is_in(end, errand.area):
                    return Decision(
                        option.id, _("A push will put it out of {what}.", what=errand.what)
                    )
                if errand and errand.kind in {USE, BRING}:
                    return Decision(option.id, _("A push will clear the way."))
        return super().follow_up(unit, question)

    def claim(self, claims: Sequence[Claim]) -> Decision | None:
        """Cards are lost when the turn ends, so it grows freer with them as that nears."""
        throw = claims[0].throw
        if throw is None:
            return super().claim(claims)
        waiting = sum(not unit.used for unit in self.game.units.values() if unit.figures)
        cards = len(cards_in(self.game.sides[self.side].hand))
        gain = (
            throw.luck
            * (-1 if throw.side == self.side else 1)
            * (3 if throw.rule in DECISIVE else 1)
        )
        if gain < min(0.35 + 0.22 * waiting / max(cards, 1), 1.4):
            return None
        return self.offering(claims[0])

    def offering(self, claim: Claim) -> Decision:
        if claim.throw and claim.throw.side == self.side:
            return Decision(claim.id, _("A card is worth spending on its own bad roll."))
        return Decision(claim.id, _("A card is worth spending on your good roll."))
