"""The best odds that are on offer now, and otherwise a walk towards the enemy or his points."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from math import dist, inf
from typing import NamedTuple, TypeVar

from warumpire.board.bases import middle
from warumpire.board.paths import Path
from warumpire.board.roads import along, road_map
from warumpire.board.shapes import Point
from warumpire.engine import Claim, Option, Question
from warumpire.engine.sequence.placing import STAY, Placement
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import arms
from warumpire.games.dmz.bots import shopping
from warumpire.games.dmz.bots.errands import DmzErrands, Errand
from warumpire.games.dmz.bots.sending import (
    is_in_one_piece,
    starting_point,
    to,
    with_its_middle_there,
)
from warumpire.games.dmz.bots.weighing import DmzOutlook, DmzWeights
from warumpire.games.dmz.ground import NORMAL, Troops
from warumpire.games.dmz.screen import reaching
from warumpire.games.dmz.screen.arrivals import ArrivalPlan
from warumpire.games.dmz.screen.barrage_area import beneath
from warumpire.games.dmz.screen.country import FOOT, MAN, VEHICLE
from warumpire.games.dmz.screen.marching import MarchPlan
from warumpire.games.dmz.screen.survey import DmzSurvey, bases, gait_of
from warumpire.games.dmz.sequence import (
    activation,
    ambush,
    breaking_in,
    caches,
    doors,
    driving,
    harm,
    infantry,
    interrupts,
    leading,
    tasks,
)
from warumpire.games.dmz.sequence.leading import command_range
from warumpire.games.dmz.troops import ABOARD, RESERVE, TABLE, DmzUnit, Leader
from warumpire.messages import Message, Words, _

T = TypeVar("T")
WORTH_A_SHOT = 0.25
WORTH_AN_ERRAND, WORTH_A_TASK = 1, 6
"""In men: a move towards an objective, and searching, using or picking up something there."""


class Intent(NamedTuple):
    """An order that it would like to give, if that is on offer."""

    order: str
    target: str
    why: Words = ""


Choice = tuple[float, Intent]
MOVE = Intent(infantry.Advance.id, NORMAL.id)


def best(choices: Sequence[tuple[float, T]]) -> tuple[float, T]:
    return max(choices, key=lambda choice: choice[0])


class DmzGreedy:
    wishes = shopping.FIREPOWER

    def __init__(self, look: DmzOutlook) -> None:
        self.look, self.game, self.rules, self.side = look, look.game, look.rules, look.side
        self.survey = DmzSurvey(look.game, look.rules)
        self._worth: dict[str, float] = {}

    @cached_property
    def scales(self) -> DmzWeights:
        return DmzWeights(self.look, self.survey)

    @cached_property
    def errands(self) -> DmzErrands:
        return DmzErrands(self.survey, self.side)

    def troops(self, id: str) -> Troops | None:
        game = self.game
        if id in game.squads:
            everywhere = (u for at in (TABLE, ABOARD, RESERVE) for u in game.units(self.side, at))
            return next((unit for unit in everywhere if unit.id == id), None)
        if id in game.leaders:
            return DmzUnit.alone(game.leaders[id])
        return game.unit(game.teams[id]) if id in game.teams else game.vehicles.get(id)

    def answer(self, question: Question) -> Decision | None:
        key, options = question.key.partition("/")[0], question.options
        troops = self.troops(key)
        if advised := next(hooks.ADVICE(self.rules, self, question), None):
            return advised
        if isinstance(question, Placement):
            return self._place(troops, question) if troops else None
        by_key: dict[str, Callable[[Question], Decision | None]] = {
            "supports": self._buy,
            "activate": self.activate,
            "interrupt": self._break_in,
            "ambush": self._strongest,
            caches.HIDING: self._hide,
        }
        if key in by_key:
            return by_key[key](question)
        if troops and question.rule == "dmz.deploy":
            return self._after_deploying(troops, options)
        if troops and any(each.order in {infantry.HOLD, infantry.OpenFire.id} for each in options):
            return self.act(troops, options)
        return None

    def advised(self, worth: float, offer: Option | Claim) -> float:
        return hooks.WORTH(self.rules, worth, self, offer)

    def _buy(self, question: Question) -> Decision:
        return shopping.buy(question, [*self.wishes.items(), *hooks.WISHES(self.rules, self)])

    def _hide(self, question: Question) -> Decision:
        """Anywhere, but more likely far from the enemy's edge."""
        sites = [self.game.mission.tokens[each.id] for each in question.options]
        depths = [self.survey.from_edge(self.look.enemy, site.at) + 1 for site in sites]
        return Decision(self.look.random.choices(sites, depths)[0].id)

    def _place(self, troops: Troops, question: Placement) -> Decision | None:
        plan = question.planner
        if isinstance(plan, MarchPlan):
            return with_its_middle_there(question, self.move(troops, plan.reach.cm))
        if not (isinstance(plan, ArrivalPlan) and question.rule == "dmz.deploy-range"):
            return None
        if (decision := self.deploy(troops, plan)) is None:
            return None
        others = (to(at) for at, _cover in plan.places[::7] if self.is_open_ground(at))
        is_whole = partial(is_in_one_piece, self.survey.country, question)
        whole = filter(is_whole, chain([decision.answer], islice(others, 12)))
        return decision._replace(answer=next(whole, decision.answer))

    # What troops do

    def priority(self, target: Troops) -> float:
        return 1

    def shots(self, troops: Troops) -> Iterator[Choice]:
        for worth, target in self.scales.shots(self.scales.body(troops)):
            why = _("Fire at {unit} has the best odds.", unit=target.name)
            yield worth * self.priority(target), Intent(infantry.OpenFire.id, target.id, why)

    def act(self, troops: Troops, options: Sequence[Option]) -> Decision:
        """As a last resort it fires at the first target, or else holds."""
        offered = {(each.order, each.target): each.id for each in options}
        last = next((o.id for o in options if o.order == infantry.OpenFire.id), infantry.HOLD)
        wanted = [*self.shots(troops), *self._assaults(troops), *self.moves(troops)]
        choices = [
            (worth, Decision(offered[order, target], why))
            for worth, (order, target, why) in wanted
            if (order, target) in offered
        ]
        choices += [(self.advised(self._chore(each), each), Decision(each.id)) for each in options]
        return best([(0, Decision(last)), *choices])[1]

    def _chore(self, option: Option) -> float:
        """It opens every door that it comes to, as that costs nothing."""
        if option.order == doors.WorkDoor.id:
            return inf if option.target in self.survey.terrain.shut else 0
        return WORTH_A_TASK * (option.order in {caches.SearchSite.id, tasks.DoTask.id})

    def _has_a_chore(self, troops: Troops) -> bool:
        return isinstance(troops, DmzUnit) and any(
            reaching.team_at(self.survey, troops, id) for id in self.errands.chores
        )

    def errand(self, troops: Troops) -> Errand | None:
        """One that it has yet to reach."""
        errand = self.errands.nearest(troops) if isinstance(troops, DmzUnit) else None
        return errand if errand and dist(errand[0], middle(bases(troops))) > MAN.size else None

    def _assaults(self, troops: Troops) -> Iterator[Choice]:
        for foe in self.scales.foes if isinstance(troops, DmzUnit) and troops.teams else ():
            target, far = foe.troops, self.survey.gap(troops, foe.troops)
            assert isinstance(troops, DmzUnit)
            if (
                isinstance(target, DmzUnit)
                and far < 22
                and self.scales.is_easy_prey(troops, target)
            ):
                why = _("{unit} is weak enough to assault.", unit=target.name)
                yield 0.6 * target.men + 1, Intent(infantry.CloseAssault.id, target.id, why)

    def moves(self, troops: Troops) -> Iterator[Choice]:
        yield WORTH_AN_ERRAND if self.errand(troops) else WORTH_A_SHOT, MOVE

    def objective(self, at: Point) -> tuple[Point, Words]:
        return self.aims(at)[0]

    def aims(self, at: Point) -> list[tuple[Point, Words]]:
        """From the nearest."""
        foes = ((foe.at, foe.troops.name) for foe in self.scales.foes)
        aims: list[tuple[Point, Words]] = [*self.prizes, *foes]
        aims.sort(key=lambda aim: dist(aim[0], at))
        return aims or [(self.survey.layout.centre, _("the centre"))]

    @cached_property
    def prizes(self) -> list[tuple[Point, Message]]:
        ours, theirs = (self.game.sides[side].sites for side in (self.side, self.look.enemy))
        taken = [(site.base.at, _("a lost jump-off point")) for site in ours if site.held]
        return [(site.base.at, _("a jump-off point")) for site in theirs if not site.held] + taken

    def way(self, troops: Troops, start: Point, goal: Point) -> Path | None:
        return self._way(self.survey.kind_of(troops), start, goal)

    def _way(self, kind: str, start: Point, goal: Point) -> Path | None:
        country = self.survey.country
        openable = {door.id for door in country.doors if kind == FOOT}
        terrain = country.terrain.closed_to(country.barred(kind, crosses=True) - openable)
        roads = road_map(terrain, gait_of(MAN if kind == FOOT else VEHICLE))
        return roads.way((*start, 0), [(*goal, 0)], roughly=True)

    def company(self, leader: Leader) -> Point | None:
        """Where a leader who is on his own should go, or a medic who is needed."""
        here = middle(bases(DmzUnit.alone(leader)))
        teams = (t for t in self.game.teams_of(self.side, TABLE) if leader.squad in {"", t.squad})
        units = [*map(DmzUnit.alone, self._patients(leader))] or map(self.game.unit, teams)
        places = (middle(found) for unit in units if (found := bases(unit)))
        return min(places, key=lambda at: dist(at, here), default=None)

    def _patients(self, leader: Leader) -> list[Leader]:
        return leading.patients(self.game, self.side) if leader.is_medic else []

    def heading(self, troops: Troops, reach: float) -> tuple[Point, Words]:
        here = starting_point(self.survey.country, bases(troops))
        errand = self.errands.nearest(troops) if isinstance(troops, DmzUnit) else None
        aims = [errand] if errand else self.aims(here)
        if isinstance(troops, DmzUnit) and not troops.teams:
            aims = [(self.company(troops.leaders[0]) or here, _("his men"))]
        for goal, name in aims:
            if path := self.way(troops, here, goal):
                return along(path, reach)[:2], name
        return aims[0]

    def move(self, troops: Troops, reach: float) -> Decision:
        if not bases(troops):
            return Decision(STAY.id)
        point, name = self.heading(troops, reach * 0.8)
        return Decision(to(point), _("{unit} makes for {goal}.", unit=troops.name, goal=name))

    def deploy(self, troops: Troops, plan: ArrivalPlan) -> Decision | None:
        why = _("{unit} comes on well forward.", unit=troops.name)
        ideas = [[x, y] for x, y in plan.ideas() if self.is_open_ground((x, y))]
        ideas = ideas or [list(site.base.at) for site in self.survey.usable(self.side)]
        return Decision({"to": self.look.random.choice(ideas[:4] or plan.ideas())}, why)

    def is_open_ground(self, point: Point) -> bool:
        """Troops who came on behind a high wall might never find a way out."""
        sites = (site.base.at for site in self.game.sides[self.side].sites)
        site = min(sites, key=lambda at: dist(at, point), default=point)
        return not (self.survey.country.is_walled_off(site, point) or site in self._shut_in)

    @cached_property
    def _shut_in(self) -> list[Point]:
        """Its jump-off points with no way to any of the enemy's, if it has others."""
        ours, theirs = (
            [site.base.at for site in self.game.sides[side].sites]
            for side in (self.side, self.look.enemy)
        )
        shut = [at for at in ours if not any(self._way(FOOT, at, goal) for goal in theirs)]
        return shut if len(shut) < len(ours) else []

    def _after_deploying(self, troops: Troops, options: Sequence[Option]) -> Decision:
        worth, option = best(
            [(self.advised(o.order == infantry.Entrench.id, o), o) for o in options]
        )
        if worth <= 0:
            return self.act(troops, options)
        digs = option.target in self.game.supports
        return Decision(option.id, _("An entrenchment is hard cover.") if digs else "")

    # Spending dice and initiatives

    def worth(self, troops: Troops) -> float:
        """Of activating them."""
        if troops.id not in self._worth:
            self._worth[troops.id] = self._weigh(troops)
        return self._worth[troops.id]

    def _weigh(self, troops: Troops) -> float:
        if not bases(troops):
            return self.worth_deploying(troops)
        is_stuck = isinstance(troops, DmzUnit) and troops.pinned
        if not is_stuck and self._has_a_chore(troops):
            return WORTH_A_TASK
        moves = () if is_stuck else (*self._assaults(troops), *self.moves(troops))
        return max((worth for worth, _ in (*self.shots(troops), *moves)), default=0)

    def worth_deploying(self, troops: Troops) -> float:
        """A senior leader waits, since troops come on more surely while he does."""
        if isinstance(troops, DmzUnit) and not troops.teams:
            seniors = sum(each.is_senior for each in self.game.leaders_of(self.side, RESERVE))
            is_spare = seniors > 1 or not self.game.teams_of(self.side, RESERVE)
            return 0.4 * (is_spare and bool(self.game.teams_of(self.side, TABLE)))
        return 1

    def _leading(self, leader: Leader) -> float:
        game, alone = self.game, DmzUnit.alone(leader)
        if leader.shock or leader.is_medic:
            return 0.3 * leader.initiative * (leader.shock + bool(self._patients(leader)))
        if leader.place != TABLE:
            team = game.teams.get(leader.team)
            return self.worth(game.around(team) if team and team.place == RESERVE else alone)
        reach = command_range(leader, self.rules).cm
        near = [u for u in game.units(self.side) if leader.squad in {"", u.teams[0].squad}]
        near = [u for u in near if self.survey.gap(alone, u._replace(leaders=[])) <= reach]
        orders = [self.worth(unit) for unit in near if unit.ready]
        orders += [self._rallying(unit) for unit in near for _ in range(min(unit.shock, 3))]
        orders += hooks.LEADERS_PROSPECTS(self.rules, self, leader, near)
        orders += [self._shelling(leader), 0.3 * (not near and self.company(leader) is not None)]
        return sum(sorted(orders, reverse=True)[: leader.initiative]) * 0.98

    def _rallying(self, unit: DmzUnit) -> float:
        return 0.2

    def _shelling(self, leader: Leader) -> float:
        """It is aimed at the nearest enemy in sight, so that one must be clear of friends.

        It is kept up while only enemies are beneath it.
        """
        if not leader.squad and (barrage := self.game.barrages.get(self.side)):
            under = beneath(self.game, barrage.site) if barrage.site else []
            is_due = barrage.struck_in != self.game.phase
            return 4 * (is_due and {each.side for each in under} == {self.look.enemy})
        if leader.squad or not self.game.unspent(self.side, "fire-support"):
            return 0
        here, own = middle(bases(DmzUnit.alone(leader))), self.survey.infantry(self.side)
        seen = (foe.at for foe in self.scales.foes if self.survey.sees_point([leader], foe.at))
        aim = min(seen, key=lambda at: dist(at, here), default=None)
        clear = aim and all(dist(aim, base.at) > self.rules.barrage_side.cm * 0.8 for base in own)
        return 4 if clear else 0

    def order(self, option: Option) -> float:
        """Of an order of the active leader or vehicle."""
        game, id = self.game, option.target
        match option.order:
            case leading.CommandUnit.id if troops := self.troops(id):
                return self.worth(troops)
            case leading.RallyTeam.id:
                return self._rallying(game.around(game.teams[id]))
            case leading.CallBarrage.id | leading.KeepUpBarrage.id:
                return self._shelling(game.leaders[game.leading])
            case leading.LeaderWalks.id:
                leader = game.leaders[game.leading]
                return 0.1 * (not leader.team or bool(self._patients(leader)))
            case leading.RallyHimself.id | leading.TreatLeader.id:
                return 1
            case leading.UseWeapon.id:
                armour = game.vehicles_of(self.look.enemy, TABLE)
                return 2 if armour and self.rules.weapons[id].piercing else 0.22
            case driving.DriveOn.id:
                stays = game.vehicles[game.leading].fired or self._is_held_up()
                return 0 if stays else 0.2 if id == driving.FAST.id else 0.1
            case driving.CrossObstacle.id:
                return 0.05 * self._is_held_up()
        return {driving.FireGun.id: 2, driving.RallyCrew.id: 0.2}.get(option.order, 0)

    def _is_held_up(self) -> bool:
        """Whether an obstacle lies just ahead of the active vehicle."""
        vehicle = self.game.vehicles.get(self.game.leading)
        if vehicle is None:
            return False
        country, here = self.survey.country, middle(bases(vehicle))
        ahead, _ = self.heading(vehicle, VEHICLE.radius + 2)
        barred = country.barred(self.survey.kind_of(vehicle), crosses=False)
        return any(country.terrain.pieces[id].is_met_by(here, ahead) for id in barred)

    def _activation(self, option: Option) -> float:
        if option.order == activation.ActivateJunior.id:
            worth = self._leading(self.game.leaders[option.target])
        elif option.order in {activation.ActivateTeam.id, activation.ActivateCrew.id}:
            worth = self.worth(troops) if (troops := self.troops(option.target)) else 0.3
        else:
            worth = 0
        has_the_die = self.game.sides[self.side].dice.get(str(option.score))
        return self.advised(worth, option) * (1 if has_the_die else 0.7)

    def activate(self, question: Question) -> Decision:
        """A leader's initiatives come first, as they are lost once another die is spent."""
        orders = [
            (self.advised(self.order(o), o), Decision(o.id))
            for o in question.options
            if not o.score
        ]
        if (order := best(orders))[0] > 0:
            return order[1]
        options = self.look.afford((o for o in question.options if o.score), 4)
        choices = [(self._activation(option), Decision(option.id)) for option in options]
        return best([(0.01, self.end_of_phase(question)), *choices])[1]

    def end_of_phase(self, question: Question) -> Decision:
        return Decision("end-phase")

    # Breaking in

    def _strongest(self, question: Question) -> Decision:
        def dice(troops: Troops | None) -> int:
            teams = troops.teams if isinstance(troops, DmzUnit) else []
            served = (pair for team in teams for pair in arms(team, self.rules)[0].items())
            return sum(self.rules.weapons[id].dice * number for id, number in served)

        return Decision(max(question.options, key=lambda option: dice(self.troops(option.id))).id)

    def best_shot(self, troops: Troops | None) -> float:
        return max((worth for worth, _ in self.shots(troops)), default=0) if troops else 0

    def _break_in(self, question: Question) -> Decision:
        if all(option.order != breaking_in.PASS for option in question.options):
            return Decision(
                max(question.options, key=lambda o: self.best_shot(self.troops(o.id))).id
            )
        return self.claim(question.options) or Decision(breaking_in.PASS)

    def eagerness(self, claim: Option | Claim) -> float:
        if claim.order == interrupts.FireOrMove.id:
            return max(map(self.best_shot, self.game.units(self.side)), default=0) - 1
        usual = {interrupts.OverwatchFire.id: 8, ambush.SpringAmbush.id: 7, harm.SkipTest.id: 1}
        return usual.get(claim.order, 0)

    def claim(self, claims: Sequence[Option | Claim]) -> Decision | None:
        worths = [(self.advised(self.eagerness(each), each), Decision(each.id)) for each in claims]
        return best([(0, None), *worths])[1]
