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
from warumpire.games.raid.bots.standings import Standing
from warumpire.games.raid.bots.veteran import DECISIVE, RaidVeteran
from warumpire.games.raid.screen.aftermath import StandFast
from warumpire.games.raid.screen.planning import MovePlan
from warumpire.games.raid.sequence.activation import GiveUp
from warumpire.games.raid.sequence.command_cards import cards_in
from warumpire.games.raid.sequence.leading import Lead
from warumpire.games.raid.sequence.multiple_orders import TwoOrdersAtOnce
from warumpire.games.raid.sequence.orders import Disengage, Interact, RaidMove, RaidRun
from warumpire.games.raid.state import RaidUnit
from warumpire.messages import Message, _

PLACES_TRIED = 3
A_CARD = 0.004
"""What it adds to the chances for each unit that has yet to act, if it is the last in the hand."""
USUAL_RUN = 3.5
TELLING = (*DECISIVE, "raid.order-roll", "raid.charge")
"""Rolls that it thinks of repeating, even if they are only a little unlucky."""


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
            return [Idea(chore)] if chore else list(self._orders(unit, question.options))
        if question.fields:
            answers = [*question.suggestions()[:6], {each.name: True for each in question.fields}]
            return [Idea(Decision(answer)) for answer in answers]
        return [Idea(Decision(option.id)) for option in question.options[:6] if not option.aside]

    # Orders

    def _orders(self, unit: RaidUnit, options: Sequence[Option]) -> Iterator[Idea]:
        move = unit.move(self.rules).cm
        reaches = {RaidMove.id: move, RaidRun.id: 2 * move + USUAL_RUN, Disengage.id: move}
        for option in options:
            if reach := reaches.get(option.order):
                cost = self.rules.orders[option.order].cost
                for going in self._best_moves(unit, reach, cost, 1 + (option.order == RaidMove.id)):
                    yield Idea(going._replace(answer=option.id), (going.answer,))
            elif option.order in ATTACKS and option.target:
                why = _("It does most good against {unit}.", unit=option.label)
                yield Idea(Decision(option.id, why))
            elif option.order == Lead.id:
                why = _("They will get further under his orders than under their own.")
                yield from [Idea(Decision(option.id, why), lean=-0.002)] * self._should_lead(unit)
            elif option.order == TwoOrdersAtOnce.id and not unit.foes:
                continue  # free figures gain nothing by it
            elif option.order != Interact.id and not option.aside:
                yield Idea(Decision(option.id), lean=0 if option.order == GiveUp.id else -0.0005)

    def _should_lead(self, hero: RaidUnit) -> bool:
        """All must take the same order, which suits a march and not a fight."""
        active, standings = self.game.activation_of(hero), self.judge.standings
        foes = (standings[foe.id] for foe in self.errands.foes)
        is_clear = all(standings[hero.id].gap(foe) > 2.5 * foe.can.move for foe in foes)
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
        return [Idea(Decision({"to": at})) for at in tried]

    def _best_moves(self, unit: RaidUnit, reach: float, orders: int, most: int) -> list[Decision]:
        """As they look from here. Each is then tried out, as figures may be in the way."""
        standing = self.judge.standings[unit.id]._replace(foes=[])
        places = dict(self._places_within(unit, reach))
        worth = {spot: self.judge.chances(standing.moved(spot, orders)) for spot in places}
        best = sorted(worth, key=worth.__getitem__, reverse=True)[:most]
        return [moves(unit, spot, places[spot]) for spot in best]

    def _places_within(self, unit: RaidUnit, reach: float) -> Iterator[tuple[Spot, Message]]:
        here, better = middle(unit), _("to a better place")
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

    # Who goes next

    def select(self, units: Sequence[RaidUnit]) -> Decision:
        standings = self.judge.standings
        return Decision(max(units, key=lambda unit: self._urgency(standings[unit.id])).id)

    def _urgency(self, one: Standing) -> float:
        """A unit that is attacked before it has acted loses its turn."""
        foes = [each for each in self.judge.standings.values() if each.unit.side != self.side]
        at_risk = max((_could_strike(foe, one) for foe in foes), default=0)
        gains = (
            _could_strike(one, foe) * -self._worth_of_acting(foe) for foe in foes if foe.orders
        )
        nearest = min(map(one.gap, foes), default=0)
        return at_risk * self._worth_of_acting(one) + max(gains, default=0) + nearest / 100_000

    def _worth_of_acting(self, one: Standing) -> float:
        if one.unit.id not in self._acting:
            spent = one._replace(orders=0, may_fight=False)
            self._acting[one.unit.id] = self._chances - self.judge.chances(spent)
        return self._acting[one.unit.id]

    @cached_property
    def _acting(self) -> dict[str, float]:
        return {}

    @cached_property
    def _chances(self) -> float:
        return self.judge.chances()

    # Cards and chances

    def claim_ideas(self, claims: Sequence[Claim]) -> Sequence[Idea]:
        if any(hooks.CLAIMS(self.rules, self.look, claims)) or claims[0].id == "duel":
            return []
        if (throw := claims[0].throw) is None:
            why = _("This is the moment for it.")
            return [Idea(Decision(PASS)), *(Idea(Decision(each.id, why)) for each in claims[:4])]
        is_ours = throw.side == self.side
        if throw.luck * (-1 if is_ours else 1) < (0.2 if throw.rule in TELLING else 0.8):
            return []
        waiting = sum(not unit.used for unit in self.game.units.values() if unit.figures)
        cost = A_CARD * waiting / max(len(self._hand), 1)
        why = _("A card is worth spending on your good roll.")
        if is_ours:
            why = _("A card is worth spending on its own bad roll.")
        return [Idea(Decision(PASS)), Idea(Decision(claims[0].id, why), lean=-cost)]

    @property
    def _hand(self) -> list[str]:
        return cards_in(self.game.sides[self.side].hand)

    def claim(self, claims: Sequence[Claim]) -> Decision | None:
        if claims[0].id != "duel":
            return None if claims[0].throw else super().claim(claims)
        fresh = (self.judge.standings.get(unit.id) for unit in self.game.fresh(self.side))
        at_stake = max((self._urgency(each) for each in fresh if each), default=0)
        if at_stake > 0.02 and any(map(int, self._hand)) and self.game.fresh(self.look.enemy):
            return Decision(claims[0].id, _("Striking first is worth a card."))
        return None


_FAN = [(1.0, turn) for turn in (30, -30, 65, -65, 110, -110, 150, -150, 180)]
_FAN += [(0.5, turn) for turn in (0, 90, -90, 180)]
"""Shares of a move, and degrees from the way to its errand."""


def _could_strike(one: Standing, foe: Standing) -> float:
    if not one.may_fight or one.unit.fleeing:
        return 0
    if one.foes:
        return foe.unit.id in one.foes
    gap, move = one.gap(foe), one.can.move
    return 1 if gap < move + 3 else 0.5 * (gap < 2 * move + 3)
