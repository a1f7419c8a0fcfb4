"""What the expert has its units do, in its own phase and when it breaks in."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from warumpire.engine import Claim, Option, Question
from warumpire.engine.asking.plans import Aiming, Pointing
from warumpire.engine.sequence.placing import STAY, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.bots import shopping
from warumpire.games.dmz.bots.expert import riding
from warumpire.games.dmz.bots.expert.actions import Action, Actions
from warumpire.games.dmz.bots.expert.deploying import Deployments
from warumpire.games.dmz.bots.expert.firefight import Firefight
from warumpire.games.dmz.bots.expert.goals import A_SQUAD, Goals
from warumpire.games.dmz.bots.expert.orders import TeamOrders
from warumpire.games.dmz.bots.greedy import WORTH_A_TASK, Choice, Intent, best
from warumpire.games.dmz.bots.sending import to
from warumpire.games.dmz.bots.veteran import DmzVeteran
from warumpire.games.dmz.bots.weighing import DmzOutlook
from warumpire.games.dmz.ground import DOUBLE, FIRING, NORMAL, TACTICAL, WITHDRAW, Troops
from warumpire.games.dmz.reinforcements import at_hand
from warumpire.games.dmz.screen.arrivals import ArrivalPlan
from warumpire.games.dmz.screen.marching import AN_INCH
from warumpire.games.dmz.screen.survey import bases
from warumpire.games.dmz.sequence import ambush, harm, infantry, interrupts, leading
from warumpire.games.dmz.troops import ABOARD, RESERVE, DmzUnit, Team, Vehicle
from warumpire.messages import _

A_CHAIN_DIE, AN_AMBUSH = 3.0, 3.0
"""What each must gain, in men."""
A_DRIVE = 10
"""The centimetres that a vehicle's activation is worth."""


class UnitOrders(DmzVeteran):
    def __init__(self, look: DmzOutlook) -> None:
        super().__init__(look)
        self._actions: dict[tuple[str, ...], list[Action]] = {}
        if look.game.attacker == look.side:
            self.wishes = shopping.ASSAULT

    @cached_property
    def fight(self) -> Firefight:
        return Firefight(self.look, self.survey, self.scales)

    @cached_property
    def goals(self) -> Goals:
        return Goals(self)

    @cached_property
    def deploying(self) -> Deployments:
        return Deployments(self, self.fight, self.goals)

    @cached_property
    def orders(self) -> TeamOrders:
        return TeamOrders(self, self.fight)

    def answer(self, question: Question) -> Decision | None:
        key, _slash, part = question.key.partition("/")
        offered, troops = [option.id for option in question.options], self.troops(key)
        if part == "onward" and WITHDRAW in offered and self.goals.is_slipping_away:
            return Decision(WITHDRAW, _("The Free World is shaken, so it is time to slip away."))
        if part == "first" and isinstance(troops, DmzUnit):
            _worth, foe = Actions(self, self.fight, self.goals, troops).half_fire()
            shots = (o.id for o in question.options if foe and o.target == foe.troops.id)
            return Decision(next(shots, offered[-1]))
        if isinstance(troops, Vehicle) and "empty" in offered:
            return riding.who_rides(self, offered)
        if all(option.order == infantry.GoIn.id for option in question.options):
            return Decision(NORMAL.id)
        return super().answer(question)

    # What troops do

    def actions(self, unit: DmzUnit) -> list[Action]:
        key = tuple(team.id for team in unit.teams)
        if key not in self._actions:
            self._actions[key] = Actions(self, self.fight, self.goals, unit).all()
        return self._actions[key]

    def shots(self, troops: Troops) -> Iterator[Choice]:
        ours = self.fight.fighter(troops)
        if any(self.rules.weapons[id].mortar for id, _ in ours.weapons) or not ours.men:
            yield from super().shots(troops)
            return
        for worth, foe in self.fight.shots(ours, self.fight.position_of(ours)):
            why = _("Fire at {unit} does the most harm.", unit=foe.troops.name)
            yield worth, Intent(infantry.OpenFire.id, foe.troops.id, why)

    def choices(self, troops: Troops, options: Sequence[Option]) -> list[tuple[float, Decision]]:
        """For an activated unit, from the best."""
        offered = {(each.order, each.target): each.id for each in options}
        wanted = [Action(worth, *intent) for worth, intent in self.shots(troops)]
        may_move = any(each.order == infantry.Advance.id for each in options)
        if may_move and isinstance(troops, DmzUnit) and troops.teams:
            wanted = [*self.actions(troops), *(a for a in wanted if not self._sees(troops, a))]
        armour = (each for each in options if each.target in self.game.vehicles)
        found = [
            (each.worth, Decision(offered[each.order, each.target], each.why))
            for each in wanted
            if (each.order, each.target) in offered
        ]
        if not any(each.id == infantry.HOLD for each in options):  # it may be with a launcher
            found += [(WORTH_A_TASK, Decision(each.id)) for each in armour]
        found += [(w, Decision(o.id)) for o in options if (w := self.advised(self._chore(o), o))]
        return sorted(found, key=lambda choice: -choice[0])

    def _sees(self, unit: DmzUnit, shot: Action) -> bool:
        return any(each.target == shot.target for each in self.actions(unit))

    def act(self, troops: Troops, options: Sequence[Option]) -> Decision:
        choices = self.choices(troops, options)
        last = next((o.id for o in options if o.order == infantry.OpenFire.id), infantry.HOLD)
        return choices[0][1] if choices and choices[0][0] > -0.5 else Decision(last)

    def move(self, troops: Troops, reach: float) -> Decision:
        if not (bases(troops) and isinstance(troops, DmzUnit) and troops.teams):
            return super().move(troops, reach)
        short = TACTICAL if troops.teams[0].tactical else FIRING
        pace = {NORMAL.dice: NORMAL, DOUBLE.dice: DOUBLE}.get(round(reach / AN_INCH / 6), short)
        action = Actions(self, self.fight, self.goals, troops).move(pace)
        return Decision(to(action.to) if action.to else STAY.id)

    def _place(self, troops: Troops, question: Placement) -> Decision | None:
        plan = question.planner
        is_arriving = question.rule in {"dmz.deploy-range", ambush.RULE}
        if isinstance(plan, ArrivalPlan) and is_arriving and isinstance(troops, DmzUnit):
            placed = self.deploying.place(troops, question, plan) if troops.teams else None
            return placed or super()._place(troops, question)
        if isinstance(plan, Aiming | Pointing) and isinstance(troops, DmzUnit) and troops.teams:
            return self._aim(troops.teams[0], question.rule)
        return super()._place(troops, question)

    def _aim(self, team: Team, rule: str) -> Decision | None:
        ours = self.fight.fighter(self.game.unit(team))
        here = self.fight.position_of(ours)
        if rule == "dmz.overwatch":
            at = self.fight.watch(ours, here)[1]
        elif rule == "dmz.orders":
            foes = (line.foe for line in here.lines)
            at = foe.at if (foe := max(foes, key=self.fight.worst_from, default=None)) else None
        else:
            smoke = (o.at for o in self.orders.to(team) if o.order == leading.ThrowSmoke.id)
            at = next(smoke, None) if rule == "dmz.smoke-grenade" else None
        return Decision(to(at)) if at else None

    # What activating them is worth

    def _weigh(self, troops: Troops) -> float:
        if isinstance(troops, Vehicle) and troops.faults.get("immobilised"):
            return self.best_shot(troops)
        if isinstance(troops, Vehicle) and troops.stands:
            return max(super()._weigh(troops), A_DRIVE * self.goals.pressing, bool(troops.riders))
        if not (isinstance(troops, DmzUnit) and troops.teams):
            return super()._weigh(troops)
        if troops.teams[0].place == RESERVE:
            return self.deploying.gain(troops) * self._arrives
        if troops.teams[0].place == ABOARD:
            return WORTH_A_TASK / 2 * riding.has_arrived(self, troops)
        if not troops.pinned and self._has_a_chore(troops):
            return WORTH_A_TASK * min(troops.men / 8, 1)
        unseen = (
            worth for worth, shot in self.shots(troops) if not self._sees(troops, Action(0, *shot))
        )
        return max([0, *unseen, *(action.worth for action in self.actions(troops))])

    @cached_property
    def _senders(self) -> int:
        """Those off the table who can send troops on without a roll."""
        seniors = sum(each.is_senior for each in self.game.leaders_of(self.side, RESERVE))
        return seniors + len(self.game.unspent(self.side, "adjutant"))

    @cached_property
    def _arrives(self) -> float:
        return 1 if self._senders else (7 - self.rules.deploy_on) / 6

    # Breaking in

    def _strongest(self, question: Question) -> Decision:
        units = [(self.troops(option.id), Decision(option.id)) for option in question.options]
        choices = [(self.deploying.ambush(u), each) for u, each in units if isinstance(u, DmzUnit)]
        return best(choices)[1] if choices else super()._strongest(question)

    def _should_end_the_turn(self) -> bool:
        """Also to free its own pinned troops, if it would lose nothing by that."""
        units = self.game.units(self.side)
        freed = [unit for unit in units if unit.teams[0].pinned and unit.shock <= unit.men]
        is_safe = not self.game.sides[self.side].captured and not any(
            unit.broken for unit in self.game.units(self.side)
        )
        return super()._should_end_the_turn() or (is_safe and sum(u.men for u in freed) >= A_SQUAD)

    def eagerness(self, claim: Option | Claim) -> float:
        game = self.game
        if claim.order == interrupts.FireOrMove.id:
            free = (unit for unit in game.units(self.side) if not unit.pinned)
            return max(map(self.best_shot, free), default=0) - A_CHAIN_DIE
        if claim.order == ambush.SpringAmbush.id:
            units = at_hand(game, self.side)
            teams = [game.unit(team) for unit in units for team in unit.teams]
            gains = (self.deploying.ambush(u, claim.on) for u in (units if claim.target else teams))
            worth = max(gains, default=0)
            return worth - (AN_AMBUSH if claim.target else A_CHAIN_DIE + 1.5)
        if claim.order == harm.SkipTest.id:
            return self._saved_by(claim) * self.fight.a_point(self.side) - A_CHAIN_DIE
        return super().eagerness(claim)

    def _saved_by(self, skip: Option | Claim) -> float:
        """The force morale that the test would cost, and more if that could be the last."""
        rows = self.rules.setbacks.values()
        losses = next((r.losses for r in rows if harm.SkipTest(r.name).label == skip.label), (2,))
        return fmean(losses) * (3 if max(losses) >= self.game.sides[self.side].morale - 1 else 1)
