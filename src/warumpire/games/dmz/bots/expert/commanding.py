"""How the expert spends its command dice, and its leaders' initiatives."""

from functools import cached_property
from math import dist

from warumpire.board.shapes import Point
from warumpire.engine import Option, Question
from warumpire.engine.sequence.placing import Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.expert import spending
from warumpire.games.dmz.bots.expert.orders import TeamOrder
from warumpire.games.dmz.bots.expert.spending import Activatable, Task
from warumpire.games.dmz.bots.expert.units import UnitOrders
from warumpire.games.dmz.bots.greedy import best
from warumpire.games.dmz.bots.sending import to
from warumpire.games.dmz.reinforcements import at_hand
from warumpire.games.dmz.screen.survey import bases
from warumpire.games.dmz.sequence import activation, leading
from warumpire.games.dmz.troops import ABOARD, RESERVE, TABLE, DmzUnit, Leader, Team
from warumpire.messages import _

A_SENIOR = 0.8
"""Of having one on the table, for the 4s of later phases."""


class Commander(UnitOrders):
    def answer(self, question: Question) -> Decision | None:
        key, offered = question.key, [option.id for option in question.options]
        if question.rule == leading.RULE and not isinstance(question, Placement):
            key = leading.TransferAMan.id if key in {"from", "to"} else key
            wanted = (o for o in self._team_orders if key in {o.order, o.target})
            teams = (o.giver if question.key == "from" else o.team.id for o in wanted)
            return next((Decision(id) for id in teams if id in offered), None)
        if question.rule == "dmz.deploy-range" and (leader := self.game.leaders.get(key)):
            return Decision(to(at)) if (at := self._command_post(leader)[1]) else None
        return super().answer(question)

    def _teams_near(self, leader: Leader, at: Point | None = None) -> list[Team]:
        reach, alone = leading.command_range(leader, self.rules).cm, DmzUnit.alone(leader)
        teams = (t for t in self.game.teams_of(self.side, TABLE) if leader.squad in {"", t.squad})
        if at:
            return [t for t in teams if any(dist(at, man.at) < reach - 2 for man in bases(t))]
        return [team for team in teams if self.survey.gap(alone, team) <= reach]

    def _task(self, unit: DmzUnit) -> Task:
        return Task(self.worth(unit), frozenset(team.id for team in unit.teams))

    def _tasks(self, leader: Leader, teams: list[Team]) -> list[Task]:
        """All that he could have these do, from the best."""
        game = self.game
        whole = list({unit.id: unit for unit in map(game.around, teams)}.values())
        units = {unit.id: unit for unit in (*whole, *map(game.unit, teams))}.values()
        tasks = [self._task(unit) for unit in units if unit.ready]
        for order in self.orders.given_by(leader, teams):
            used = frozenset([order.team.id] * order.takes_its_activation)
            tasks += [Task(order.worth, used)] * min(order.times, leader.initiative)
        others = [*hooks.LEADERS_PROSPECTS(self.rules, self, leader, whole)]
        others += [2 * self._shelling(leader)] if leader.stands else []
        return sorted([*tasks, *map(Task, others)], key=lambda task: -task.worth)

    def _command_post(self, leader: Leader) -> tuple[list[Task], Point | None]:
        """Where a leader in reserve could do most, with what he could do there."""
        places, found = self.fight.places_to_deploy(self.side), []
        for unit in self.game.units(self.side) if places else ():
            here = self.fight.fighter(unit).at
            at = min(places, key=lambda place: dist(place, here))
            teams = self._teams_near(leader, at)
            tasks, is_alone = self._tasks(leader, teams), dist(at, here) > 14
            now = Activatable("", 0, "", tasks, leader.initiative).best(frozenset()).worth
            exposed = is_alone * len(self.fight.position(at).lines)
            found.append((now + 0.1 * len(teams) - exposed - is_alone / 2, (tasks, at)))
        return best(found)[1] if found else ([], None)

    def _activation_of(self, option: Option) -> Activatable:
        game, id, score = self.game, option.id, option.score
        leader = game.leaders.get(option.target)
        if option.order == activation.ActivateTeam.id and (unit := self.troops(option.target)):
            assert isinstance(unit, DmzUnit)
            return Activatable(id, score, unit.id, [self._task(unit)])
        if leader is None or leader.is_medic or leader.shock or leader.place == ABOARD:
            has_the_die = game.sides[self.side].dice.get(str(score))
            worth = self._activation(option) / (1 if has_the_die else 0.7)
            return Activatable(id, score, option.target, [Task(worth + 0.01 * score * (worth > 0))])
        if leader.place == TABLE:
            teams = self._teams_near(leader)
            lost = [Task(0.5)] * (not leader.team and self.company(leader) is not None)
            tasks = [*self._tasks(leader, teams), *lost]
            return Activatable(id, score, leader.id, tasks, leader.initiative)
        if (team := game.teams.get(leader.team)) and team.place == RESERVE:
            task = self._task(game.around(team))
            return Activatable(id, score, leader.id, [task._replace(worth=task.worth * 1.05)])
        tasks, at = self._command_post(leader)
        waiting = sum(unit.men for unit in at_hand(game, self.side)) * (self._senders == 1)
        now = Activatable("", 0, "", tasks, leader.initiative).best(frozenset()).worth
        later = A_SENIOR * bool(tasks) - 0.12 * waiting
        if not at or now + later <= 0 or self.goals.is_slipping_away:
            return Activatable(id, score, leader.id, [])
        share = self._arrives * (now + later) / (now or 1)
        tasks = (
            [task._replace(worth=task.worth * share) for task in tasks] if now else [Task(share)]
        )
        return Activatable(id, score, leader.id, tasks, leader.initiative, is_last=True)

    @cached_property
    def _team_orders(self) -> list[TeamOrder]:
        """Those that the active leader could give."""
        leader = self.game.leaders.get(self.game.leading)
        if leader is None or leader.place != TABLE:
            return []
        return self.orders.given_by(leader, self._teams_near(leader))

    def _team_order(self, option: Option) -> TeamOrder | None:
        named = option.order, option.target
        return next((o for o in self._team_orders if (o.order, o.target) == named), None)

    def order(self, option: Option) -> float:
        if found := self._team_order(option):
            return found.worth
        if option.order in {leading.SetOverwatch.id, leading.UseWeapon.id}:
            return 0
        return super().order(option) * (2 if option.order == leading.CallBarrage.id else 1)

    def _teams_used_by(self, option: Option) -> frozenset[str]:
        if option.order == leading.CommandUnit.id:
            unit = self.troops(option.target)
            return self._task(unit).teams if isinstance(unit, DmzUnit) else frozenset()
        order = self._team_order(option)
        return frozenset([order.team.id] if order and order.takes_its_activation else [])

    def activate(self, question: Question) -> Decision:
        """A leader's initiatives come first, on what the other dice could not do as well."""
        dice = self.game.sides[self.side].dice
        faces = [int(face) for face, number in dice.items() for _die in range(number)]
        open_now = [self._activation_of(each) for each in question.options if each.score]

        def plan_without(teams: frozenset[str]) -> list[spending.Spent]:
            return spending.best_plan(faces, open_now, teams)

        def worth_without(teams: frozenset[str]) -> float:
            return sum(each.worth for each in plan_without(teams))

        orders = [(self.advised(self.order(o), o), o) for o in question.options if not o.score]
        plan = plan_without(frozenset())
        whole = sum(each.worth for each in plan)
        gains = [
            (worth + 0.9 * ((worth_without(used) if used else whole) - whole), option)
            for worth, option in orders
            if worth > 0
            for used in [self._teams_used_by(option)]
        ]
        gain, option = best([(0, None), *gains])
        if option and gain > 0:
            order = self._team_order(option)
            return Decision(option.id, order.why if order else "")
        if not plan:
            return self.end_of_phase(question)
        answer = {"option": plan[0].activation.id, "dice": "+".join(map(str, plan[0].dice))}
        return Decision(answer, _("That makes the most of these dice."), is_secret=True)
