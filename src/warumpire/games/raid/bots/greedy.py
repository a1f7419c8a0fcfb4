"""The best odds that are on offer now, and otherwise a walk towards the objective."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist

from warumpire.board.roads import along
from warumpire.board.shapes import Spot, bearing, stepped
from warumpire.engine import Claim, Option, Question
from warumpire.engine.sequence.placing import STAY, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.raid import hooks
from warumpire.games.raid.bots.objectives import BRING, HIDE, USE, Errand, Errands, middle
from warumpire.games.raid.bots.weighing import RaidOutlook, RaidWeights
from warumpire.games.raid.ground import Thing, Use
from warumpire.games.raid.screen.aftermath import CloseIn, StandFast
from warumpire.games.raid.screen.planning import MovePlan
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.sequence.activation import GiveUp
from warumpire.games.raid.sequence.moving import OpportunityCharge
from warumpire.games.raid.sequence.orders import (
    Attack,
    Charge,
    Disengage,
    Interact,
    RaidMove,
    RaidRun,
    Regroup,
    Reload,
    Shoot,
)
from warumpire.games.raid.sequence.reactions import FightBack
from warumpire.games.raid.state import RaidUnit
from warumpire.messages import Message, _, _n

AN_ATTACK = 25
"""The work of weighing one."""
ATTACKS = {Attack.id, Charge.id, Shoot.id}
LOOKS_PAST = 4
"""How far beyond its move a unit aims, so that corners are cut."""


def moves(unit: RaidUnit, spot: Spot, purpose: Message) -> Decision:
    why = unit.does(_n("{unit} moves {purpose}.", "{unit} move {purpose}."), purpose=purpose)
    return Decision({"to": [round(part, 2) for part in spot]}, why)


class RaidGreedy:
    def __init__(self, look: RaidOutlook) -> None:
        self.look, self.game, self.rules, self.side = look, look.game, look.rules, look.side
        self.survey = RaidSurvey(look.game, look.rules)

    @cached_property
    def errands(self) -> Errands:
        return Errands(self.survey, self.side)

    @cached_property
    def scales(self) -> RaidWeights:
        return RaidWeights(self.look, {})

    def answer(self, question: Question) -> Decision | None:
        unit = self.game.units.get(question.key)
        ids = [option.id for option in question.options]
        if advice := next(hooks.ADVICE(self.rules, self.look, question), None):
            return advice
        if question.key == "select":
            return self.select([self.game.units[id] for id in ids])
        if question.key == "first":
            return self.first_player()
        if unit is None:
            return None
        if isinstance(question, Placement):
            planner = question.planner
            return (
                self.move(unit, planner.reach.cm)
                if isinstance(planner, MovePlan)
                else self.deploy(unit, question)
            )
        choose = {
            "raid.activation": self.order,
            "raid.react": self.react,
            "raid.push": self.follow_up,
        }
        return choose[question.rule](unit, question) if question.rule in choose else None

    def claim(self, claims: Sequence[Claim]) -> Decision | None:
        """It takes an Opportunity Charge that has the odds, and keeps its cards."""
        if advice := next(hooks.CLAIMS(self.rules, self.look, claims), None):
            return advice
        units = self.game.units
        worth = [
            (self.opportunity(units[claim.actor], units[claim.target]), claim.actor, claim.id)
            for claim in claims
            if claim.order == OpportunityCharge.id
        ]
        value, _actor, id = max(worth, default=(0, "", ""))
        return Decision(id, _("It has the odds for an Opportunity Charge.")) if value > 0 else None

    def opportunity(self, unit: RaidUnit, target: RaidUnit) -> float:
        return self.scales.melee(unit, target, charge=True, reaction="other")

    def first_player(self) -> Decision:
        return Decision(self.side)

    def select(self, units: Sequence[RaidUnit]) -> Decision:
        return Decision(units[0].id)

    def deploy(self, unit: RaidUnit, question: Placement) -> Decision | None:
        """One of the three places that are nearest to its objective."""
        errands = [each for each in self.errands.open_to(unit) if each.kind != HIDE]
        goals = [goal for each in errands for goal in each.goals]
        places = sorted(
            question.planner.ideas(),
            key=lambda at: min((dist(at[:2], g[:2]) for g in goals), default=0),
        )
        return Decision({"to": self.look.random.choice(places[:3])})

    def errand(self, unit: RaidUnit) -> Errand | None:
        here = middle(unit)
        errands = self.errands.open_to(unit)
        return min(
            errands, key=lambda each: min(dist(here, goal) for goal in each.goals), default=None
        )

    def chore(self, unit: RaidUnit, errand: Errand | None, question: Question) -> Decision | None:
        """An Interact that does the errand, or clears the way to it."""
        interacts = [o for o in question.options if o.order == Interact.id and o.target]
        offered: dict[str, Option] = {}
        for option in interacts:  # what the mission asks of a piece comes before burning it
            offered.setdefault(option.on, option)
        if errand is None or not offered:
            return None
        wanted = {each.target for each in self.errands.open_to(unit) if each.kind == USE}
        if done := next((offered[id] for id in offered if id in wanted), None):
            return Decision(done.id, _("That is what the mission asks."))
        path = self.errands.way(unit, errand) if errand.kind != HIDE else None
        blocked = path and self.errands.in_the_way(path, 8)
        at_it = (option for option in question.options if blocked and option.on == blocked[0])
        ways = [option for option in at_it if option.target != Thing(Use.IGNITE, on=option.on).id]
        why = _("It is on the way {purpose}.", purpose=errand.purpose)
        return Decision(ways[0].id, why) if ways else None

    def attacks(
        self, unit: RaidUnit, question: Question
    ) -> Iterator[tuple[float, Option, RaidUnit]]:
        previewed = (
            option for option in question.options if option.previewed and option.order in ATTACKS
        )
        for option in self.look.afford(previewed, AN_ATTACK):
            target = self.game.units[option.target]
            if (worth := self.scales.attack(self.survey, option.order, unit, target)) is not None:
                yield worth, option, target

    def order(self, unit: RaidUnit, question: Question) -> Decision:
        ids, errand = {option.order for option in question.options}, self.errand(unit)
        if unit.fleeing:
            return Decision(Regroup.id if Regroup.id in ids else GiveUp.id)
        if chore := self.chore(unit, errand, question):
            return chore
        is_running = errand is not None and errand.kind == BRING
        if is_running and Disengage.id in ids:
            return Decision(Disengage.id, _("It has somewhere to be."))
        best = max(self.attacks(unit, question), key=lambda each: each[0], default=None)
        if best and not is_running and (best[0] > 0 or unit.foes):
            return Decision(best[1].id, _("The best odds are against {unit}.", unit=best[2].name))
        if errand and not self.errands.is_there(unit, errand) and RaidMove.id in ids:
            is_far = (
                errand.kind != HIDE
                and self.errands.distance(unit, errand) > 2 * unit.move(self.rules).cm
            )
            return Decision(RaidRun.id if is_far and RaidRun.id in ids else RaidMove.id)
        return Decision(next(id for id in (Reload.id, Regroup.id, GiveUp.id) if id in ids))

    def heading(self, unit: RaidUnit, errand: Errand, reach: float) -> Spot | None:
        here = middle(unit)
        if errand.kind == HIDE:
            threat = min(errand.goals, key=lambda goal: dist(goal, here))
            away = stepped(here[:2], bearing(threat[:2], here[:2]), reach)
            width, depth = self.game.mission.table or (0, 0)
            return min(max(away[0], 5), width - 5), min(max(away[1], 5), depth - 5), here[2]
        path = self.errands.way(unit, errand)
        if path is None:
            return min(errand.goals, key=lambda goal: dist(goal, here))
        blocked = self.errands.in_the_way(path, reach)
        return blocked[1] if blocked else along(path, reach + LOOKS_PAST)

    def move(self, unit: RaidUnit, reach: float) -> Decision:
        errand = self.errand(unit)
        spot = errand and self.heading(unit, errand, reach)
        if not (errand and spot):
            return Decision(STAY.id)
        return moves(unit, spot, errand.purpose)

    def react(self, unit: RaidUnit, question: Question) -> Decision:
        return Decision(FightBack.id)

    def follow_up(self, unit: RaidUnit, question: Question) -> Decision:
        may_close = any(option.order == CloseIn.id for option in question.options)
        return Decision(CloseIn.id if may_close else StandFast.id)
