"""The expert's ideas: the orders and places that are worth trying out, and when to spend a card."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist

from warumpire.board.bases import Base
from warumpire.board.shapes import Spot, bearing, stepped
from warumpire.engine import Claim, Option, Question
from warumpire.engine.bots.position import PASS
from warumpire.engine.bots.tactics import Idea
from warumpire.engine.sequence.placing import STAY, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.raid import hooks
from warumpire.games.raid.bots.chances import RaidJudge
from warumpire.games.raid.bots.greedy import ATTACKS, RaidGreedy, moves
from warumpire.games.raid.bots.objectives import BRING, HIDE, USE, middle
from warumpire.games.raid.bots.timing import RaidTiming
from warumpire.games.raid.bots.veteran import RaidVeteran
from warumpire.games.raid.screen.aftermath import CloseIn, Push, StandFast
from warumpire.games.raid.screen.planning import MovePlan
from warumpire.games.raid.sequence.activation import GiveUp
from warumpire.games.raid.sequence.command_cards import DUEL
from warumpire.games.raid.sequence.leading import Lead
from warumpire.games.raid.sequence.multiple_orders import TwoOrdersAtOnce
from warumpire.games.raid.sequence.orders import (
    Disengage,
    Interact,
    RaidMove,
    RaidRun,
    Regroup,
    Reload,
    Shelter,
    Strengthen,
)
from warumpire.games.raid.sequence.reactions import Flee, HoldAndShoot
from warumpire.games.raid.state import RaidUnit
from warumpire.messages import Message, _

PLACES_TRIED = 3
QUEUING = 0.004
"""In chances: what a unit loses by going before the friend who is ahead of it."""
_FAN = [(1.0, turn) for turn in (30, -30, 65, -65, 110, -110, 150, -150, 180)]
_FAN += [(0.5, turn) for turn in (0, 90, -90, 180)]
"""Shares of a move, and degrees from the way to its errand."""


_REASONS = {
    HoldAndShoot.id: _("A volley now does more than meeting the charge would."),
    Flee.id: _("This fight is better not fought."),
    Push.id: _("A push gains more than staying in the fight."),
    CloseIn.id: _("More figures in contact bring more dice."),
    Regroup.id: _("Getting back in order comes before anything else on offer."),
    Reload.id: _("A loaded weapon is the greater threat."),
    Shelter.id: _("There is more to fear from being shot at than to gain by moving."),
    Strengthen.id: _("One more die for a friend does more than anything else on offer."),
}


def _plainly(option: Option) -> Decision:
    return Decision(option.id, _REASONS.get(option.order, ""))


class RaidStandIn(RaidGreedy):
    """In a trial, a unit with nowhere to be takes any chance to hold an enemy up."""

    def opportunity(self, unit: RaidUnit, target: RaidUnit) -> float:
        errands = self.errands.open_to(unit)
        is_busy = bool(errands) and errands[0].kind in {USE, BRING, HIDE}
        return 0 if is_busy else super().opportunity(unit, target) + 1.5

    def follow_up(self, unit: RaidUnit, question: Question) -> Decision:
        return Decision(StandFast.id)


class RaidExpert(RaidVeteran):
    @cached_property
    def judge(self) -> RaidJudge:
        return RaidJudge(self.look)

    def ideas(self, question: Question) -> Sequence[Idea]:
        unit = self.game.units.get(question.key)
        if unit is None or any(hooks.ADVICE(self.rules, self.look, question)):
            return []
        if isinstance(question, Placement):
            if not isinstance(plan := question.planner, MovePlan):
                return [] if unit.stands else self._deployments(unit, question)
            going = [Idea(each) for each in self._best_moves(unit, plan.reach.cm, 0, PLACES_TRIED)]
            return [*going, Idea(Decision(STAY.id))]
        if any(option.order == GiveUp.id for option in question.options):
            chore = not unit.fleeing and self.chore(unit, self.errand(unit), question)
            ideas = [Idea(chore)] if chore else self._orders(unit, question.options)
            return sorted(ideas, key=lambda idea: -idea.lean)
        if question.fields:
            answers = [*question.suggestions()[:6], {each.name: True for each in question.fields}]
            return [Idea(Decision(answer)) for answer in answers]
        return [Idea(_plainly(option)) for option in question.options[:6] if not option.aside]

    # Orders

    def _orders(self, unit: RaidUnit, options: Sequence[Option]) -> Iterator[Idea]:
        move = unit.move(self.rules).cm
        run = 2 * move + self.rules.run_dice.mean
        reaches = {RaidMove.id: move, RaidRun.id: run, Disengage.id: move}
        for option in options:
            if reach := reaches.get(option.order):
                cost = self.rules.orders[option.order].cost
                for going in self._best_moves(unit, reach, cost, 1 + (option.order == RaidMove.id)):
                    yield Idea(going._replace(answer=option.id), (going.answer,))
            elif option.order in ATTACKS and option.target:
                why = _("It does most good against {unit}.", unit=option.label)
                yield Idea(Decision(option.id, why))
            elif option.order == Lead.id:
                why = _("They will get further when led than on their own.")
                yield from [Idea(Decision(option.id, why), lean=-0.002)] * self._should_lead(unit)
            elif option.order == TwoOrdersAtOnce.id and not unit.foes:
                continue  # free figures gain nothing by it
            elif option.order != Interact.id and not option.aside:
                yield Idea(_plainly(option), lean=0 if option.order == GiveUp.id else -0.0005)

    def _should_lead(self, hero: RaidUnit) -> bool:
        """All must take the same order, which suits a march and not a fight."""
        active, views = self.game.activation_of(hero), self.judge.units
        foes = (views[foe.id] for foe in self.errands.foes)
        is_clear = all(views[hero.id].gap(foe) > 2.5 * foe.can.move for foe in foes)
        return is_clear and active is not None and active.orders > 1

    # Places

    def _deployments(self, unit: RaidUnit, question: Placement) -> list[Idea]:
        """From the nearest to its errands."""
        goals = [each.goals[0] for each in self.errands.open_to(unit) if each.kind != HIDE]
        places = sorted(
            question.planner.ideas(),
            key=lambda at: min((dist(at[:2], goal[:2]) for goal in goals), default=0),
        )
        tried = [*places[:4], *places[4 :: len(places) // 12 + 1]]
        why = _("This is the best start for the mission.")
        return [Idea(Decision({"to": at}, why)) for at in tried]

    def _best_moves(self, unit: RaidUnit, reach: float, orders: int, most: int) -> list[Decision]:
        """As they look from here. Each is then tried out, as figures may be in the way."""
        view = self.judge.units[unit.id]._replace(foes=[])
        places = dict(self._places_within(unit, reach))
        worth = {spot: self.judge.chances(view.moved(spot, orders)) for spot in places}
        best = sorted(worth, key=worth.__getitem__, reverse=True)[:most]
        return [moves(unit, spot, places[spot]) for spot in best]

    def _places_within(self, unit: RaidUnit, reach: float) -> Iterator[tuple[Spot, Message]]:
        here, better = middle(unit), _("to where there is more to gain, for less risk")
        aims = [*self.errands.open_to(unit)[:4], *self.errands.guarding_against(unit)]
        foes = sorted(self.errands.foes, key=lambda foe: dist(middle(foe), here))
        aims += map(self.errands.hunt, foes[:2])
        headings = [(self.heading(unit, errand, reach), errand.purpose) for errand in aims]
        roads, terrain = self.errands.roads(unit), self.survey.terrain
        first = bearing(here[:2], (headings[0][0] or here)[:2]) if headings else 0
        for far, turn in _FAN:
            spot = (*stepped(here[:2], first + turn, far * reach), here[2])
            is_open = not terrain.objection(Base(*spot, round=True))
            if is_open and roads.straight(here, spot) <= reach + 2:
                yield spot, better
        yield from ((spot, purpose) for spot, purpose in reversed(headings) if spot)

    # Who goes next, and cards

    @cached_property
    def timing(self) -> RaidTiming:
        return RaidTiming(self.look, self.judge)

    def select(self, units: Sequence[RaidUnit]) -> Decision:
        def priority(unit: RaidUnit) -> float:
            is_behind = any(self._is_just_ahead(each, unit) for each in units if each is not unit)
            return self.timing.urgency(unit) - QUEUING * is_behind

        return Decision(max(units, key=priority).id)

    def _is_just_ahead(self, friend: RaidUnit, unit: RaidUnit) -> bool:
        """Then it might be in the way, so it had better go first."""
        if dist(middle(friend), middle(unit)) > 1.5 * unit.move(self.rules).cm:
            return False
        errand = self.errand(unit)
        if errand is None or errand.kind == HIDE:
            return False
        return self.errands.distance(unit, errand, middle(friend)) < self.errands.distance(
            unit, errand
        )

    def claim_ideas(self, claims: Sequence[Claim]) -> Sequence[Idea]:
        if any(hooks.CLAIMS(self.rules, self.look, claims)) or claims[0].id == DUEL:
            return []
        if (throw := claims[0].throw) is None:
            why = _("This is the moment for it.")
            return [Idea(Decision(PASS)), *(Idea(Decision(each.id, why)) for each in claims[:4])]
        if (price := self.timing.price_of_repeating(throw)) is None:
            return []
        return [Idea(Decision(PASS)), Idea(self.offering(claims[0]), lean=-price)]

    def claim(self, claims: Sequence[Claim]) -> Decision | None:
        first = claims[0]
        if first.id == DUEL:
            why = _("Striking first is worth a card.")
            return Decision(DUEL, why) if self.timing.should_duel() else None
        return None if first.throw else super().claim(claims)
