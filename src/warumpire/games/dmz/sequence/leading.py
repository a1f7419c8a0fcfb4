"""A leader's orders. Each is a step of its own, for as long as he has initiatives."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from warumpire.engine import Option, public
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import arms, launcher
from warumpire.games.dmz.ground import DOUBLE, NORMAL, Course, DmzPlay
from warumpire.games.dmz.sequence import (
    deployment,
    firing,
    moving,
    point_teams,
    screening,
    shelling,
    tasks,
)
from warumpire.games.dmz.sequence.breaking_in import expose
from warumpire.games.dmz.sequence.harm import bury, check_shock
from warumpire.games.dmz.sequence.infantry import activate_infantry, mark_activated
from warumpire.games.dmz.sequence.orders import Aim, DmzOrder
from warumpire.games.dmz.settings import RANKING, DmzRules
from warumpire.games.dmz.state import DmzState, Support
from warumpire.games.dmz.troops import ABOARD, TABLE, DmzUnit, Leader, Team
from warumpire.lengths import Length
from warumpire.messages import Words, _

RULE = "dmz.leaders"


def leader_orders(play: DmzPlay, leader: Leader) -> "list[LeaderOrder[Any]]":
    if leader.broken:
        return public(RallyHimself())
    if leader.is_medic:
        return public(TreatLeader(), RallyHimself(), LeaderWalks(), LeaderRuns())
    usual: list[LeaderOrder[Any]] = public(
        CommandUnit(),
        RallyHimself(),
        RallyTeam(),
        SetOverwatch(),
        CoveringFire(),
        UseWeapon(),
        ThrowSmoke(),
        TransferAMan(),
        DetachPointTeam(),
    )
    last: list[LeaderOrder[Any]] = public(KeepUpBarrage(), LeaderWalks(), LeaderRuns())
    return [*usual, *hooks.LEADER_ORDERS(play), CallBarrage(), *last]


def command_range(leader: Leader, rules: DmzRules) -> Length:
    if leader.support == RANKING:
        return rules.ranking_range
    return rules.junior_range if leader.squad else rules.senior_range


class InCommand:
    """The active leader, and those in his range. A junior leader commands only his own squad."""

    def __init__(self, play: DmzPlay, leader: Leader) -> None:
        game, ground, side = play.game, play.ground, leader.side
        alone, reach = DmzUnit.alone(leader), command_range(leader, play.rules)

        def hears(unit: DmzUnit) -> bool:
            return ground.within(alone, DmzUnit(unit.id, side, unit.name, unit.teams, []), reach)

        def is_his(team: Team) -> bool:
            return leader.squad in {"", team.squad}

        self.leader, self.side = leader, side
        self.initiatives = leader.initiative if game.tracked else game.initiative
        """Those that he has left, which the tracker does not count."""
        singly = list(filter(hears, map(game.unit, filter(is_his, game.teams_of(side, TABLE)))))
        self.teams = [unit.teams[0] for unit in singly]
        self.unbroken = [team for team in self.teams if not team.broken]
        self.throwers = [team for team in self.unbroken if not (team.tactical or team.overwatch)]
        units = (*game.units(side), *game.units(side, ABOARD))
        whole = [unit for unit in units if is_his(unit.teams[0]) and unit.ready and hears(unit)]
        ready = {unit.id: unit for unit in (*whole, *singly) if unit.ready}
        self.ready = list(ready.values())
        self.ready_on_foot = [unit for unit in self.ready if unit.teams[0].place == TABLE]


class LeaderOrder(DmzOrder[InCommand, Aim]):
    cost = 1
    """In initiatives."""

    def affordable(self, play: DmzPlay, command: InCommand) -> bool:
        return self.cost <= command.initiatives

    def pay(self, play: DmzPlay, command: InCommand, target: Aim) -> None:
        play.game.initiative = command.initiatives - self.cost

    def option(self, play: DmzPlay, command: InCommand, target: Aim) -> Option:
        option = super().option(play, command, target)
        return option._replace(group=_("{leader} orders", leader=command.leader.name), on="")


def _which(play: DmzPlay, key: str, prompt: Words, among: Iterable[DmzUnit]) -> DmzUnit:
    units = {unit.id: unit for unit in among}
    names = {id: unit.name for id, unit in units.items()}
    return units[play.choose(play.game.active, key, prompt, names, RULE, on_board=True)]


class CommandUnit(LeaderOrder[DmzUnit]):
    id = "command"

    def targets(self, play: DmzPlay, command: InCommand) -> list[DmzUnit]:
        return command.ready

    def option(self, play: DmzPlay, command: InCommand, unit: DmzUnit) -> Option:
        group = _("{leader} activates", leader=command.leader.name)
        return Option(f"{self.id}:{unit.id}", unit.name, group, on=unit.id)

    def carry_out(self, play: DmzPlay, command: InCommand, unit: DmzUnit) -> None:
        activate_infantry(play, unit)


class RallyTeam(LeaderOrder[Team]):
    """The team that he is with, or one that no enemy can see."""

    id = "rally"

    def targets(self, play: DmzPlay, command: InCommand) -> list[Team]:
        return [team for team in command.teams if team.shock]

    def legal(self, play: DmzPlay, command: InCommand, team: Team) -> bool:
        return team.id == command.leader.team or not play.ground.is_seen(team)

    def option(self, play: DmzPlay, command: InCommand, team: Team) -> Option:
        group = _("{leader} rallies", leader=command.leader.name)
        return Option(f"{self.id}:{team.id}", team.name, group)

    def carry_out(self, play: DmzPlay, command: InCommand, team: Team) -> None:
        team.shock -= 1
        text = _(
            "{leader} rallies 1 shock from {team}.", leader=command.leader.name, team=team.name
        )
        play.act(RULE, text, team.side)
        check_shock(play, play.game.around(team))


class RallyHimself(LeaderOrder):
    id, label = "rally-himself", _("Rally himself")

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        return command.leader.shock > 0

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        leader = command.leader
        leader.shock -= 1
        play.act(RULE, _("{leader} rallies 1 shock from himself.", leader=leader.name), leader.side)
        check_shock(play, DmzUnit.alone(leader))


def patients(game: DmzState, side: str) -> list[Leader]:
    return [e for e in game.leaders_of(side, TABLE) if e.wounds and not (e.treated or e.is_medic)]


class TreatLeader(LeaderOrder[Leader]):
    """A medic gives a wounded leader who is close by one initiative back, once."""

    id = "treat"

    def targets(self, play: DmzPlay, command: InCommand) -> list[Leader]:
        return patients(play.game, command.side)

    def legal(self, play: DmzPlay, command: InCommand, leader: Leader) -> bool:
        medic = DmzUnit.alone(command.leader)
        return play.ground.within(medic, DmzUnit.alone(leader), play.rules.nearby)

    def option(self, play: DmzPlay, command: InCommand, leader: Leader) -> Option:
        group = _("{medic} treats", medic=command.leader.name)
        return Option(f"{self.id}:{leader.id}", leader.name, group)

    def carry_out(self, play: DmzPlay, command: InCommand, leader: Leader) -> None:
        leader.initiative, leader.wounds = leader.initiative + 1, leader.wounds - 1
        leader.treated, text = True, _("{medic} gives {leader} an initiative back.")
        play.act(
            "dmz.medic", text.given(medic=command.leader.name, leader=leader.name), leader.side
        )


class SetOverwatch(LeaderOrder):
    id, label = "overwatch", _("Overwatch")

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        return any(len(unit.teams) == 1 for unit in command.ready_on_foot)

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        teams = (unit for unit in command.ready_on_foot if len(unit.teams) == 1)
        unit = _which(play, self.id, _("Who goes on overwatch?"), teams)
        mark_activated(unit)
        play.ground.set_watch(unit.teams[0])
        unit.teams[0].overwatch = True
        play.act("dmz.overwatch", _("{unit} goes on overwatch.", unit=unit.name), unit.side)


class CoveringFire(LeaderOrder):
    """It is paid for once he has said who gives it, as a squad costs more than a team."""

    id, label, cost = "covering", _("Covering fire"), 0

    def _price(self, play: DmzPlay, unit: DmzUnit) -> int:
        return play.rules.squad_covering_cost if len(unit.teams) > 1 else 1

    def _firers(self, play: DmzPlay, command: InCommand) -> list[DmzUnit]:
        return [u for u in command.ready_on_foot if self._price(play, u) <= command.initiatives]

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        return bool(self._firers(play, command))

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        unit = _which(play, self.id, _("Who gives covering fire?"), self._firers(play, command))
        play.game.initiative -= self._price(play, unit)
        mark_activated(unit)
        play.ground.lay_covering_fire(unit)
        for team in unit.teams:
            team.covering, team.tactical = True, False
        play.act("dmz.orders", _("{unit} gives covering fire.", unit=unit.name), unit.side)
        expose(play, unit)


class SpecialWeapon(NamedTuple):
    id: str
    name: str
    teams: list[Team]
    """Those that have it."""


class UseWeapon(LeaderOrder[SpecialWeapon]):
    """A grenade, a charge, or a launcher, which a team fires only once in a phase."""

    id, label = "weapon", _("Special weapon")

    def targets(self, play: DmzPlay, command: InCommand) -> Iterator[SpecialWeapon]:
        rules, armed = play.rules, dict[str, list[Team]]()
        charges = [rules.charge] if play.game.unspent(command.side, "charge") else []
        for team in command.throwers:
            carried = [] if team.launched else [*arms(team, rules)[0], *charges]
            for weapon in (rules.grenade, *(id for id in carried if rules.weapons[id].needs_order)):
                armed.setdefault(weapon, []).append(team)
        return (SpecialWeapon(id, rules.weapons[id].name, teams) for id, teams in armed.items())

    def _with_a_target(self, play: DmzPlay, weapon: SpecialWeapon) -> Iterator[DmzUnit]:
        for team in weapon.teams:
            if any(firing.targets(play, launcher(team, weapon.id, play.rules))):
                yield play.game.unit(team)

    def legal(self, play: DmzPlay, command: InCommand, weapon: SpecialWeapon) -> bool:
        return any(self._with_a_target(play, weapon))

    def names_a_secret(self, play: DmzPlay, command: InCommand, weapon: SpecialWeapon) -> bool:
        return weapon.id == play.rules.charge

    def carry_out(self, play: DmzPlay, command: InCommand, weapon: SpecialWeapon) -> None:
        unit = _which(play, weapon.id, _("Which team?"), self._with_a_target(play, weapon))
        [team] = unit.teams
        team.launched |= weapon.id != play.rules.grenade
        if weapon.id == play.rules.charge and weapon.id not in team.kit:
            charge = play.game.unspent(team.side, "charge")[0]
            charge.used, charge.hidden = True, False
            play.reveal()
        firing.fire_at_will(play, launcher(team, weapon.id, play.rules))
        expose(play, unit)


class ThrowSmoke(LeaderOrder):
    id, label = "smoke", _("Throw smoke")

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        return bool(command.throwers)

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        unit = _which(play, self.id, _("Which team?"), map(play.game.unit, command.throwers))
        screening.throw_smoke(play, unit.teams[0])


class DetachPointTeam(LeaderOrder):
    id, label = "detach", _("Send out a point team")

    def _parents(self, play: DmzPlay, command: InCommand) -> Iterator[DmzUnit]:
        teams = (unit for unit in command.ready_on_foot if len(unit.teams) == 1)
        free = (unit for unit in teams if moving.may_move(play.game, unit))
        return (unit for unit in free if point_teams.can_spare_one(play, unit.teams[0]))

    def legal(self, play: DmzPlay, command: InCommand, target: None) -> bool:
        return any(self._parents(play, command))

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        [parent] = _which(play, self.id, _("From which team?"), self._parents(play, command)).teams
        activate_infantry(play, play.game.unit(point_teams.detach(play, parent)))


class TransferAMan(LeaderOrder):
    """Between two teams that stand together."""

    id, label = "transfer", _("Transfer a man")

    def _takers(self, play: DmzPlay, command: InCommand, giver: Team) -> list[DmzUnit]:
        game, ground = play.game, play.ground
        others = (game.unit(team) for team in command.unbroken if team.men and team is not giver)
        return [each for each in others if ground.within(game.unit(giver), each, play.rules.nearby)]

    def _givers(self, play: DmzPlay, command: InCommand) -> Iterator[DmzUnit]:
        teams = (team for team in command.unbroken if team.men)
        return (play.game.unit(team) for team in teams if self._takers(play, command, team))

    def legal(self, play: DmzPlay, command: InCommand, target: None) -> bool:
        return any(self._givers(play, command))

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        [giver] = _which(play, "from", _("Take a man from"), self._givers(play, command)).teams
        [taker] = _which(play, "to", _("Give him to"), self._takers(play, command, giver)).teams
        for team, change in ((giver, -1), (taker, 1)):
            team.men += change
            team.started += change
        text = _("A man goes from {giver} to {taker}.", giver=giver.name, taker=taker.name)
        play.act(RULE, text, command.side)
        if not giver.size:
            bury(play.game, giver)


class CallBarrage(LeaderOrder[Support]):
    """Only a senior leader can."""

    id = "barrage"

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        return not command.leader.squad and command.side not in play.game.barrages

    def targets(self, play: DmzPlay, command: InCommand) -> list[Support]:
        return play.game.unspent(command.side, "fire-support")[:1]

    def option(self, play: DmzPlay, command: InCommand, battery: Support) -> Option:
        return Option(self.id, battery.name, _("{leader} orders", leader=command.leader.name))

    def carry_out(self, play: DmzPlay, command: InCommand, battery: Support) -> None:
        battery.used, battery.hidden = True, False
        play.reveal()
        text = _("{leader} calls in a barrage.", leader=command.leader.name)
        play.act(shelling.RULE, text, command.side)
        shelling.shell(play, command.side, command.leader)


class KeepUpBarrage(LeaderOrder):
    """Once in each later phase, or it lifts."""

    id, label = "keep-up", _("Keep up the barrage")

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        barrage = play.game.barrages.get(command.side)
        return bool(barrage and barrage.struck_in != play.game.phase and not command.leader.squad)

    def carry_out(self, play: DmzPlay, command: InCommand, target: None) -> None:
        text = _("{leader} keeps up the barrage.", leader=command.leader.name)
        play.act(shelling.RULE, text, command.side)
        shelling.strike(play, command.side, play.game.barrages[command.side])


class LeaderWalks(LeaderOrder):
    """Once a phase, and for nothing."""

    id, label, cost, pace = "walk", _("Move him"), 0, NORMAL

    def allowed(self, play: DmzPlay, command: InCommand) -> bool:
        game, leader = play.game, command.leader
        is_free = not (leader.moved or leader.pinned or leader.caught) and leader.place == TABLE
        return is_free and game.phase > game.halted_until

    def carry_out(self, play: DmzPlay, command: InCommand, _: None) -> None:
        leader, alone = command.leader, DmzUnit.alone(command.leader)
        may_leave = moving.may_withdraw(play, alone)

        def on_the_way(course: Course) -> None:
            """One who ends with a team is no target of his own."""
            course.finish()
            deployment.join(play, leader, may_leave)
            if not leader.team:
                expose(play, alone, course)

        moving.roll_to_move(play, alone, self.pace, on_the_way=on_the_way)
        leader.moved = True
        moving.take_points(play, alone)
        tasks.arrive(play, alone)


class LeaderRuns(LeaderWalks):
    id, label, pace = "run", _("Move him at the double"), DOUBLE

    def legal(self, play: DmzPlay, command: InCommand, _: None) -> bool:
        leader = command.leader
        return not leader.wounds and play.ground.can_go(DmzUnit.alone(leader), DOUBLE)
