"""What a leader's orders are worth, other than that of activating a unit."""

from collections.abc import Iterator
from typing import NamedTuple

from warumpire.board.shapes import Point, between
from warumpire.games.dmz.arms import arms
from warumpire.games.dmz.bots.expert import losses
from warumpire.games.dmz.bots.expert.firefight import Firefight
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.sequence import leading
from warumpire.games.dmz.troops import Leader, Team
from warumpire.messages import Words, _

COVERED, SMOKED = 0.25, 0.06
"""The share of an enemy's next volley that covering fire saves, and that a smoke grenade does."""


class TeamOrder(NamedTuple):
    worth: float
    order: str
    target: str
    team: Team
    why: Words = ""
    at: Point | None = None
    takes_its_activation: bool = False
    times: int = 1
    giver: str = ""
    """The team that a man is taken from."""


class TeamOrders:
    def __init__(self, mind: DmzGreedy, fight: Firefight) -> None:
        self._mind, self._fight, self._game, self._rules = mind, fight, mind.game, mind.rules
        self._found: dict[str, list[TeamOrder]] = {}

    def given_by(self, leader: Leader, teams: list[Team]) -> list[TeamOrder]:
        """To these, who are in his range. From the best."""
        found = [order for team in teams for order in self.to(team)]
        found += [order for team in teams for order in self._rally(leader, team)]
        found += self._transfers(teams)
        return sorted(found, key=lambda order: -order.worth)

    def to(self, team: Team) -> list[TeamOrder]:
        if team.id not in self._found:
            self._found[team.id] = [] if team.broken else [*self._weapons(team), *self._guard(team)]
        return self._found[team.id]

    def _rally(self, leader: Leader, team: Team) -> Iterator[TeamOrder]:
        fight = self._fight
        is_seen = team.shock and fight.position_of(fight.fighter(self._game.unit(team))).lines
        if team.shock and (leader.team == team.id or not is_seen):
            victim = fight.fighter(self._game.around(team)).victim
            worth = max(losses.relief(self._rules.reader.book, victim), 0.15, 0.7 * team.broken)
            why = _("Shock spoils the fire of {unit}, and may pin it.", unit=team.name)
            yield TeamOrder(worth, leading.RallyTeam.id, team.id, team, why, times=team.shock)

    def _transfers(self, teams: list[Team]) -> Iterator[TeamOrder]:
        """A gun that is down to one man fires worse, and the next kill wipes its team out."""
        for taker in (team for team in teams if arms(team, self._rules)[1] and not team.broken):
            mates = self._game.around(taker).teams
            giver = max(mates, key=lambda team: team.men)
            if giver.men > 2 and giver in teams:
                why = _("The gun of {unit} needs a second man.", unit=taker.name)
                yield TeamOrder(0.6, leading.TransferAMan.id, "", taker, why, giver=giver.id)

    def _weapons(self, team: Team) -> Iterator[TeamOrder]:
        fight, rules = self._fight, self._rules
        ours = fight.fighter(self._game.unit(team))
        here = fight.position_of(ours)
        if team.tactical or team.overwatch or not here.lines:
            return
        carried = [id for id in arms(team, rules)[0] if rules.weapons[id].needs_order]
        carried += [rules.charge] * bool(self._game.unspent(team.side, "charge"))
        for id in (rules.grenade, *(() if team.launched else carried)):
            armed = ours._replace(weapons=((id, 1),), shock=0, pinned=False)
            worth, foe = fight.best_shot(armed, here)
            if foe and worth > 0:
                why = _("{unit} is within reach of it.", unit=foe.troops.name)
                times = 3 if id == rules.grenade else 1
                yield TeamOrder(worth, leading.UseWeapon.id, id, team, why, foe.at, times=times)

    def _guard(self, team: Team) -> Iterator[TeamOrder]:
        """Overwatch, covering fire and smoke."""
        fight = self._fight
        ours = fight.fighter(self._game.unit(team))
        here, ready = fight.position_of(ours), not team.activated
        if ready and not team.overwatch and ours.weapons:
            worth, at = fight.watch(ours, here)
            why = _("{unit} will fire first if the enemy stirs.", unit=team.name)
            yield TeamOrder(worth, leading.SetOverwatch.id, "", team, why, at, True)
        beaten = [each.beaten for each in self._game.teams.values() if each.covering]
        threats = (
            (fight.worst_from(line.foe), line.foe)
            for line in here.lines
            if not any(zone and not zone.to_point(line.foe.at) for zone in beaten)
        )
        fire, foe = max(threats, key=lambda threat: threat[0], default=(0, None))
        if foe and ready and not (team.overwatch or self._game.plays_again):
            why = _("That will spoil the aim of {unit}.", unit=foe.troops.name)
            yield TeamOrder(COVERED * fire, leading.CoveringFire.id, "", team, why, foe.at, True)
        is_outgunned = foe and fire > 2 * fight.best_shot(ours, here)[0] and team.activated
        if foe and is_outgunned and not (self._game.smoke or team.tactical or team.overwatch):
            far = next(line.far for line in here.lines if line.foe is foe)
            at = between(ours.at, foe.at, min(9 / (far + 8), 0.5))
            why = _("That will spoil the aim of {unit}.", unit=foe.troops.name)
            yield TeamOrder(SMOKED * fire, leading.ThrowSmoke.id, "", team, why, at)
