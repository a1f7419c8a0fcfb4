"""A leader's orders. Each is a step of its own, for as long as he has initiatives."""

from collections.abc import Callable

from warumpire.engine import Menu, Option
from warumpire.games.dmz import movement
from warumpire.games.dmz.claymore import Trigger
from warumpire.games.dmz.play import deployment, firing, mines, moving, orders, shelling, tape
from warumpire.games.dmz.play.harm import bury, check_shock
from warumpire.games.dmz.play.interrupts import expose
from warumpire.games.dmz.play.state import (
    ABOARD,
    TABLE,
    DmzUmpire,
    Game,
    Leader,
    Support,
    Team,
    Unit,
)

RULE = "dmz.leaders"


class Orders:
    """The orders that the active leader can give, added to a menu."""

    def __init__(self, menu: Menu, umpire: DmzUmpire, game: Game, leader: Leader) -> None:
        self._menu, self._umpire, self._game, self._leader = menu, umpire, game, leader
        self._side = leader.side
        own = game.teams_of(leader.side, TABLE)
        self._teams = [team for team in own if leader.squad in {"", team.squad}]
        self._able = [team for team in self._teams if not team.broken]

    def offer(self) -> None:
        game, leader = self._game, self._leader
        units = [*game.units(self._side), *game.units(self._side, ABOARD)]
        units = [unit for unit in units if leader.squad in {"", unit.teams[0].squad}]
        ready = {u.id: u for u in (*units, *map(game.unit, self._teams)) if u.ready}
        for unit in ready.values():
            self._order(f"command:{unit.id}", unit.name, "activates", 1, self._activate, unit)
        for team in self._teams:
            if team.shock:
                self._order(f"rally:{team.id}", team.name, "rallies", 1, self._rally, team)
        self._offer_others({id: u for id, u in ready.items() if u.teams[0].place == TABLE})
        if not leader.moved and game.phase > game.halted_until and leader.place == TABLE:
            self._order("walk", "Move him", "orders", 0, self._walk, leader)

    def _offer_others(self, ready: dict[str, Unit]) -> None:
        game, rules = self._game, self._umpire.rules
        if teams := {id: unit for id, unit in ready.items() if len(unit.teams) == 1}:
            self._order("overwatch", "Overwatch", "orders", 1, self._overwatch, teams)
        covering = {id: u for id, u in ready.items() if self._cost_of_cover(u) <= game.initiative}
        if covering:
            self._order("covering", "Covering fire", "orders", 0, self._cover, covering)
        for weapon, armed in self._special_weapons().items():
            label = rules.weapons[weapon].name
            self._order(f"weapon:{weapon}", label, "orders", 1, self._use, weapon, armed)
        if sum(team.men > 0 for team in self._able) > 1:
            self._order("transfer", "Transfer a man", "orders", 1, self._transfer, self._able)
        for trench in mines.armed_trenches(game, self._side):
            if game.teams[trench.holder] in self._teams and game.infantry(game.enemy(self._side)):
                label, cost = f"Claymore at {trench.name}", rules.claymore_initiative
                self._order(f"claymore:{trench.id}", label, "orders", cost, self._claymore, trench)
        for battery in game.unspent(self._side, "fire-support")[: not self._leader.squad]:
            self._order("barrage", battery.name, "orders", 1, self._barrage, battery)

    def _order(
        self, id: str, label: str, verb: str, cost: int, do: Callable[..., object], *args: object
    ) -> None:
        def give() -> None:
            self._game.initiative -= cost
            do(*args)

        if cost <= self._game.initiative:
            self._menu.offer(Option(id, label, f"{self._leader.name} {verb}"), give)

    def _pick(self, key: str, prompt: str, units: dict[str, Unit]) -> Unit:
        names = {id: unit.name for id, unit in units.items()}
        return units[self._umpire.choose(self._side, key, prompt, names, RULE)]

    def _activate(self, unit: Unit) -> None:
        orders.command(self._umpire, self._game, unit)

    def _rally(self, team: Team) -> None:
        team.shock -= 1
        self._umpire.act(RULE, f"{self._leader.name} rallies 1 shock from {team.name}.", self._side)
        check_shock(self._umpire, self._game, self._game.around(team))

    def _overwatch(self, teams: dict[str, Unit]) -> None:
        unit = self._pick("overwatch", "Who goes on overwatch?", teams)
        orders.mark_activated(unit)
        unit.teams[0].overwatch = True
        self._umpire.act("dmz.overwatch", f"{unit.name} goes on overwatch.", self._side)

    def _cost_of_cover(self, unit: Unit) -> int:
        return self._umpire.rules.squad_covering_cost if len(unit.teams) > 1 else 1

    def _cover(self, units: dict[str, Unit]) -> None:
        unit = self._pick("covering", "Who gives covering fire?", units)
        self._game.initiative -= self._cost_of_cover(unit)
        orders.mark_activated(unit)
        for team in unit.teams:
            team.covering, team.tactical = True, False
        self._umpire.act("dmz.orders", f"{unit.name} gives covering fire.", self._side)
        expose(self._umpire, self._game, unit)

    def _special_weapons(self) -> dict[str, dict[str, Unit]]:
        """The teams that could use each weapon that needs an order."""
        game, rules = self._game, self._umpire.rules
        found: dict[str, dict[str, Unit]] = {}
        for team in self._able:
            carried = [] if team.launched else list(firing.arms(team, rules)[0])
            for weapon in (rules.grenade, *(id for id in carried if rules.weapons[id].needs_order)):
                if any(firing.targets(game, firing.launcher(team, weapon, rules), rules)):
                    found.setdefault(weapon, {})[team.id] = game.unit(team)
        return found

    def _use(self, weapon: str, armed: dict[str, Unit]) -> None:
        unit = self._pick(weapon, "Which team?", armed)
        [team] = unit.teams
        team.launched |= weapon != self._umpire.rules.grenade
        firing.fire_at_will(
            self._umpire, self._game, firing.launcher(team, weapon, self._umpire.rules)
        )
        expose(self._umpire, self._game, unit)

    def _transfer(self, teams: list[Team]) -> None:
        units = {team.id: self._game.unit(team) for team in teams if team.men}
        [giver] = self._pick("from", "Take a man from", units).teams
        del units[giver.id]
        [taker] = self._pick("to", "Give him to", units).teams
        for team, change in ((giver, -1), (taker, 1)):
            team.men += change
            team.started += change
        self._umpire.act(RULE, f"A man goes from {giver.name} to {taker.name}.", self._side)
        if not giver.size:
            bury(self._game, giver)

    def _claymore(self, trench: Support) -> None:
        had = self._game.initiative + self._umpire.rules.claymore_initiative
        mines.from_trench(self._umpire, self._game, trench, Trigger(initiative=had))

    def _barrage(self, battery: Support) -> None:
        battery.used, battery.hidden = True, False
        self._umpire.reveal()
        self._umpire.act(shelling.RULE, f"{self._leader.name} calls in a barrage.", self._side)
        shelling.shell(self._umpire, self._game, self._side)

    def _walk(self, leader: Leader) -> None:
        umpire, game, prompt = self._umpire, self._game, f"{leader.name} moves"
        leader.moved = True
        umpire.act(moving.RULE, f"{prompt}.", leader.side)

        def situation() -> movement.March:
            dice = moving.NORMAL.dice
            return movement.March(
                dice, 0, *tape.ground(umpire, leader.side, leader.id, prompt, dice)
            )

        umpire.rule(leader.side, leader.id, prompt, movement.move, situation)
        deployment.join(umpire, game, leader, moving.may_withdraw(umpire, game, leader.side))
        if not leader.team:
            expose(umpire, game, Unit(leader.id, leader.side, leader.name, [], [leader]))
