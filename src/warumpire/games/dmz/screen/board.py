"""The ground on screen, where geometry answers every measurement and the app moves the figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import dist, inf

from warumpire.board.bases import TOUCH, Base, are_within, middle, nearest_gap, plan_gap
from warumpire.board.formation import Move, longest
from warumpire.board.scenery import OBSTACLE, Piece, meeting
from warumpire.board.shapes import Box, Point, stepped
from warumpire.board.sight import HUGGING
from warumpire.engine import Option
from warumpire.engine.sequence.placing import STAY, ask_and_move, place, worked_out
from warumpire.games.dmz import hooks, mission
from warumpire.games.dmz.ground import (
    CALL_OFF,
    CAPTURE,
    DOUBLE,
    JUMP_OFF,
    NORMAL,
    RETAKE,
    WITHDRAW,
    Course,
    DmzGround,
    DmzSight,
    Pace,
    SmokeAim,
    Trip,
    Troops,
)
from warumpire.games.dmz.hooks import Ambush
from warumpire.games.dmz.screen import (
    aiming,
    arrivals,
    barrage_area,
    casualties,
    ending,
    flight,
    marching,
    patrol,
    pointing,
    reaching,
    smoke_aim,
)
from warumpire.games.dmz.screen.country import VEHICLE
from warumpire.games.dmz.screen.course import BoardCourse
from warumpire.games.dmz.screen.figures import DmzFigures
from warumpire.games.dmz.screen.marching import Gear, MarchPlan
from warumpire.games.dmz.screen.survey import arc_of, bases, bases_of, bodies_of, inches, pieces_of
from warumpire.games.dmz.state import Barrage, Support
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import ALONE, DmzUnit, Element, Leader, Team, Vehicle
from warumpire.lengths import INCH, Length
from warumpire.messages import Words, _
from warumpire.scenario.objectives import TokenEntry

WIDEST_TRENCH = 14


class DmzBoard(DmzGround):
    @cached_property
    def survey(self) -> DmzFigures:
        return DmzFigures(self._play)

    def _pieces(self, ids: Sequence[str]) -> list[Element]:
        return [self._game.piece(id) for id in ids]

    def patrol(self) -> bool:
        return patrol.take_turn(self.survey)

    # Coming on

    def deploy(self, unit: DmzUnit, reach: Length) -> None:
        plan = arrivals.deployment(self.survey, unit, reach)
        ask_and_move(self._play, unit, _("Deploy {unit}", unit=unit.name), plan)

    def enter(self, vehicle: Vehicle) -> None:
        plan = arrivals.entry(self.survey, vehicle)
        ask_and_move(self._play, vehicle, _("Bring on {unit}", unit=vehicle.name), plan)

    def has_room_to_ambush(self, unit: DmzUnit, target: Troops, reach: Length) -> bool:
        return arrivals.AmbushPlan(self.survey, unit, target, reach).has_room()

    def site_ambush(self, ambush: Ambush, reach: Length) -> Callable[[], None] | None:
        play, unit = self._play, ambush.unit
        plan = arrivals.AmbushPlan(self.survey, unit, ambush.target, reach)
        plan.prospect = lambda shown, men: hooks.AMBUSH_PREVIEW(play, shown, ambush, men)
        prompt = _("Place {unit} in ambush", unit=unit.name)
        moves = place(play, unit.side, unit.id, prompt, plan, CALL_OFF, secret=True)
        return partial(plan.carry_out, moves) if moves else None

    def dig_in(self, team: Team, trench: Support) -> None:
        own = bases(team)
        at = middle(own)
        width = min(2 * max(dist(at, base.at) + base.radius + 0.4 for base in own), WIDEST_TRENCH)
        trench.site = Base(0, 0, size=round(width, 2), round=True).placed((*at, 0))

    def dismount(self, unit: DmzUnit, vehicle: Vehicle, in_order: bool) -> None:
        hull = bases(vehicle)
        if in_order and hull:
            plan = arrivals.ArrivalPlan(
                self.survey, unit, "dmz.vehicles", hull, self._rules.nearby, vehicle.name
            )
            ask_and_move(self._play, unit, _("{unit} dismounts", unit=unit.name), plan)
        elif hull:
            self.survey.put_near(
                pieces_of(unit), stepped(hull[0].at, hull[0].facing, -VEHICLE.size)
            )
            self.survey.regroup(unit.side)

    # Distances

    def within(self, one: Troops, other: Troops, reach: Length) -> bool:
        ours = bases(one) or bases_of(self._standing_for(one))
        theirs = bases(other) or bases_of(self._standing_for(other))
        return are_within(ours, theirs, reach.cm)

    def _standing_for(self, troops: Troops) -> Sequence[Element]:
        """Men who are aboard a vehicle measure and see from that."""
        if isinstance(troops, Vehicle) or bases(troops):
            return pieces_of(troops)
        teams = [*troops.teams, *(self._game.teams[e.team] for e in troops.leaders if e.team)]
        squads = [team.squad for team in teams if team.squad]
        return [each for each in self._game.vehicles.values() if each.riders in squads]

    def _watchers(self, side: str) -> list[Element]:
        return self._game.watchers(self._game.enemy(side))

    def is_seen(self, team: Team) -> bool:
        return any(self.survey.sees(each, team) for each in self._watchers(team.side))

    def company_for(self, leader: Leader, leaving: Option | None) -> str:
        alone = DmzUnit.alone(leader)
        exits = [leaving] if leaving and ending.is_at_an_exit(self.survey, alone) else []
        if ending.goes_on(self._play, alone, exits):
            return WITHDRAW
        team = self.survey.team_of(leader)
        return team.id if team else ALONE

    # Moving

    def can_go(self, unit: DmzUnit, pace: Pace) -> bool:
        """Nobody doubles from broken ground."""
        if pace is not DOUBLE:
            return True
        slow = [each.piece for each in self.survey.country.features if each.going != "firm"]
        own = [base.at for base in bases(unit)]
        return not (own and any(p.holds(at) for p in meeting(slow, Box.around(own)) for at in own))

    def can_assault(self, unit: DmzUnit, target: DmzUnit) -> bool:
        pace = DOUBLE if self.can_go(unit, DOUBLE) else NORMAL
        return self.within(
            unit, target, marching.on_foot(self.survey, unit, pace).reach + self._rules.nearby
        )

    def can_slip_away(self, unit: DmzUnit) -> bool:
        reach = self._rules.withdrawal_gap.cm
        return not any(self.survey.sees(each, unit, reach) for each in self._watchers(unit.side))

    def route(
        self, unit: DmzUnit, pace: Pace, prompt: Words, target: DmzUnit | None
    ) -> Trip | None:
        gear = marching.on_foot(self.survey, unit, pace)
        if target is None:
            return self._declare(unit, gear, prompt)
        march = MarchPlan(self.survey, unit, gear, keeps_off=False)

        def plan() -> dict[str, Move]:
            return dict(zip(march.bases, march.to_assault(target, pace.dice)[0], strict=True))

        moves = list(worked_out(self._play, unit.side, unit.id, march.bases, plan).values())

        def go(rolled: float) -> Course:
            is_enough = marching.is_enough(rolled, moves)
            made = moves if is_enough else march.halted(moves, rolled * marching.AN_INCH)
            return self._course(unit, gear, dict(zip(march.bases, made, strict=True)), False)

        return Trip(partial(march.going, moves), go)

    def road(self, vehicle: Vehicle, dice: int, prompt: Words) -> Trip | None:
        return self._declare(vehicle, marching.driving(self.survey, vehicle, dice), prompt)

    def _declare(self, troops: Troops, gear: Gear, prompt: Words) -> Trip | None:
        play, march = self._play, MarchPlan(self.survey, troops, gear)
        prompt = _("{move}: where to?", move=prompt)
        declared = place(play, troops.side, troops.id, prompt, march, STAY)
        moves = list(declared.values())
        if not moves or not longest(moves):
            self.survey.place(troops, declared)
            return None

        def go(rolled: float) -> Course:
            reach, made = Length.of(rolled, INCH), declared if rolled else {}
            if rolled and not marching.is_enough(rolled, moves):
                halt = marching.Halt(march, moves, reach)
                short = _("{unit} rolled {far}, and stops short", unit=troops.name, far=reach)
                made = place(play, troops.side, f"{troops.id}/halt", short, halt)
            return self._course(troops, gear, made, keeps_off=True)

        return Trip(partial(march.going, moves), go)

    def _course(
        self, troops: Troops, gear: Gear, moves: Mapping[str, Move], keeps_off: bool
    ) -> Course:
        plan = partial(MarchPlan, self.survey, troops, gear, keeps_off)
        return BoardCourse(self.survey, troops, moves, plan)

    def obstacles_before(self, vehicle: Vehicle) -> list[str]:
        kind, [hull] = self.survey.kind_of(vehicle), bases(vehicle)
        hindering = (
            e.piece for e in self.survey.country.features if getattr(e.passage, kind) == OBSTACLE
        )
        return [piece.name for piece in hindering if piece.is_near(hull, 2 * HUGGING)][:1]

    def cross(self, vehicle: Vehicle) -> None:
        barred = self.survey.country.barred(self.survey.kind_of(vehicle), crosses=True)
        march = MarchPlan(self.survey, vehicle, Gear(inches(VEHICLE.size + 3.16), barred))
        prompt = _("{unit} crosses: where to?", unit=vehicle.name)
        ask_and_move(self._play, vehicle, prompt, march, STAY)

    def closes_with(self, unit: DmzUnit, target: DmzUnit) -> list[DmzUnit]:
        return self.survey.met_by(bases(unit), target)

    def arrive(self, unit: DmzUnit, ends: Sequence[Option], somewhere: bool) -> Iterator[str]:
        return ending.arrive(self.survey, unit, ends)

    def points_taken(self, unit: DmzUnit) -> Iterator[str]:
        for id, side in ((CAPTURE, self._game.enemy(unit.side)), (RETAKE, unit.side)):
            for site in self._game.sides[side].sites:
                if (
                    site.held == (id == RETAKE)
                    and nearest_gap(bases(unit), (site.base,)) <= HUGGING
                ):
                    site.held = id == CAPTURE
                    yield id

    def holder_of(self, trench: Support, unit: DmzUnit) -> Team | None:
        site, placed = trench.site, (team for team in unit.teams if team.stands)
        return next((t for t in placed if site and not site.to_point(middle(bases(t)))), None)

    def retreat(self, unit: DmzUnit, inches: float, away_from: DmzUnit | None = None) -> None:
        flight.retreat(self.survey, unit, inches, away_from)

    def swerve(self, vehicle: Vehicle, inches: float, way: str) -> None:
        flight.swerve(self.survey, vehicle, inches, way)

    def relocate(self, side: str, id: str) -> bool:
        if id == JUMP_OFF:
            return pointing.move_jump_off(self.survey, side)
        team = self._game.teams[id]
        unit, reach = self._game.unit(team)._replace(leaders=[]), self._rules.relocation
        plan = arrivals.ArrivalPlan(
            self.survey, unit, "dmz.chain-dice", bases(unit), reach, _("where he is")
        )
        moves = place(self._play, side, id, _("Move {unit}", unit=team.name), plan, pointing.KEEP)
        if moves:
            self._game.leave_trenches(unit)
        self.survey.place(unit, moves)
        return bool(moves)

    def give_up_jump_off(self, side: str) -> None:
        own, enemy = self._game.sides[side], self._game.enemy(side)
        if own.sites:
            prompt = _("Remove one of the enemy's jump-off points")
            own.sites.remove(
                pointing.pick_jump_off(self._play, enemy, own.sites, prompt, "dmz.low-morale")
            )
            own.captured = sum(site.held for site in own.sites)

    def clear_captured_jump_offs(self, side: str) -> None:
        self._game.sides[side].sites = [s for s in self._game.sides[side].sites if not s.held]

    # The mission

    def team_at(self, unit: DmzUnit, target: str) -> Team | None:
        return reaching.team_at(self.survey, unit, target)

    def doors_at(self, unit: DmzUnit) -> list[Piece]:
        return reaching.doors_at(self.survey, unit)

    def civilians_near(self, target: Troops, groups: Sequence[TokenEntry]) -> TokenEntry | None:
        return reaching.civilians_near(self.survey, target, groups)

    def civilians_beneath(
        self, side: str, barrage: Barrage, groups: Sequence[TokenEntry]
    ) -> list[TokenEntry]:
        square = barrage.site
        return [each for each in groups if square and not plan_gap(mission.base_of(each), square)]

    # Shooting

    def can_fire(self, firers: Sequence[str], target: Troops, weapons: Sequence[Weapon]) -> bool:
        pieces, longest = self._pieces(firers), [weapon.longest for weapon in weapons]
        reach = max([inf if limit is None else limit.cm + TOUCH for limit in longest], default=-1)
        if reach < inf and not are_within(bases_of(pieces), bases(target), reach):
            return False
        line = aiming.best_line(self.survey, pieces, target, weapons)
        return line is not None and any(w.reaches(aiming.range_to(line, weapons)) for w in weapons)

    def in_sight(self, firers: Sequence[str], target: Troops) -> tuple[Sequence[str], Troops]:
        lines = self.survey.sightlines(self._pieces(firers), target)
        able, seen = ([pair[n] for pair in lines] for n in (0, 1))
        if isinstance(target, DmzUnit):
            target = target.only(team for team in target.teams if team.id in seen)
        return [id for id in firers if id in able], target

    def line_of_fire(
        self,
        key: str,
        firers: Sequence[str],
        prompt: Words,
        weapons: Sequence[Weapon],
        target: Troops,
    ) -> DmzSight:
        return aiming.sight(self.survey, self._pieces(firers), target, weapons)

    def aspect(self, firer: str, prompt: Words, vehicle: Vehicle) -> tuple[str, str]:
        at, [hull] = middle(bases_of(self._pieces([firer]))), bases(vehicle)
        clear = "obscured" if self.survey.is_hazy(at, hull.at) else "open"
        exposure = {"open": clear, "hard": "hull-down"}.get(
            self.survey.cover(vehicle, at), "obscured"
        )
        return exposure, arc_of(hull, at)

    def defences(self, unit: DmzUnit, prompt: Words, target: DmzUnit) -> tuple[str, str]:
        return self.survey.defences(target, bases(unit))

    def pick_casualties(self, unit: DmzUnit, fallen: Mapping[str, int]) -> None:
        casualties.offer_the_choice(self.survey, self._play, unit, fallen)

    def set_watch(self, team: Team) -> None:
        team.watches = pointing.watch(self.survey, team)

    def is_watching(self, team: Team, target: Troops) -> bool:
        half = float(self._rules.overwatch_arc) / 2
        return bool(aiming.seen_in_arc(self.survey, bases(team), team.watches, half, target))

    def lay_covering_fire(self, unit: DmzUnit) -> None:
        beaten = pointing.covering_fire(self.survey, unit)
        for team in unit.teams:
            team.beaten = beaten

    # Smoke and barrages

    def has_room_to_fire(self, team: Team, mortar: Weapon) -> bool:
        corners = (min(b.to_point(at) for b in bases(team)) for at in self.survey.layout.outline)
        return max(corners) >= mortar.shortest.cm

    def aim_smoke(self, team: Team, weapon: Weapon, prompt: Words) -> SmokeAim:
        return smoke_aim.ask(self.survey, team, weapon, prompt)

    def aim_barrage(self, caller: Leader | None) -> Point:
        viewers = self._standing_for(DmzUnit.alone(caller)) if caller else ()
        if bases_of(viewers):
            return pointing.barrage(self.survey, viewers)
        return self.survey.layout.centre

    def barrage_site(self, side: str, aim: Point | None, deviation: float) -> Base:
        return barrage_area.site(self._play, side, aim or self.survey.layout.centre, deviation)

    def beneath(self, side: str, barrage: Barrage) -> list[Troops]:
        return barrage_area.beneath(self._game, barrage.site) if barrage.site else []

    def still_beneath(self, barrage: Barrage) -> list[Team]:
        units = (each for each in self.beneath("", barrage) if isinstance(each, DmzUnit))
        return [team for unit in units for team in unit.teams]

    def cover_from_above(self, side: str, unit: DmzUnit) -> list[str]:
        return [self.survey.cover(body, None) for body in bodies_of(unit)]

    def around_wreck(self, vehicle: Vehicle) -> list[Troops]:
        everyone = (unit for side in self._game.sides for unit in self._game.infantry(side))
        return [unit for unit in everyone if self.within(unit, vehicle, self._rules.nearby)]

    def set_a_building_alight(self, side: str) -> None:
        barrage_area.burn(self._play, side)

    def hand_over(self, giver: Team, taker: Team) -> None:
        self.survey.hand_over(giver, taker)

    def tidy(self) -> None:
        super().tidy()
        self.survey.tidy()
