"""DMZ's solo opponent: what it buys, how it spends its dice, and what its leaders order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from warumpire.engine import Claim, Option, Question
from warumpire.engine.bots.tactics import Outlook
from warumpire.engine.solo.opponent import SoloCommand, SoloMind, as_offered
from warumpire.engine.solo.tempers import AGGRESSIVE, AMBUSHER, CAUTIOUS
from warumpire.engine.state import Nearest
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import arms, launcher
from warumpire.games.dmz.bots import known_to, shopping
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.veteran import DmzVeteran
from warumpire.games.dmz.ground import CALL_OFF, NORMAL, DmzPlay, Troops
from warumpire.games.dmz.screen.survey import pieces_of
from warumpire.games.dmz.sequence import (
    ambush,
    breaking_in,
    caches,
    chain_dice,
    doors,
    harm,
    infantry,
    interrupts,
    leading,
    moving,
)
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.solo.blinds import Blinds
from warumpire.games.dmz.solo.goals import FOE
from warumpire.games.dmz.solo.screen import DmzScreen
from warumpire.games.dmz.solo.troops import ASSAULT, NEAR, Fieldcraft, body_of
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import RESERVE, TABLE, DmzUnit, Leader, Vehicle
from warumpire.lengths import Length
from warumpire.messages import _

WORTH_A_RALLY = {CAUTIOUS: 0.4, AGGRESSIVE: 0.2, AMBUSHER: 0.3}
"""Of each point of shock, where bringing a unit on is worth 1."""
_PATROLLING = _(
    "In its turn, move its rearmost free marker its full move towards the table's centre. Put "
    "each of its jump-off points in the nearest cover allowed, behind its foremost markers."
)


class DmzSolo(SoloMind[DmzState, DmzRules]):
    def __init__(self, play: DmzPlay) -> None:
        super().__init__(play, play.game.phase)
        self.blinds = Blinds(self)

    @cached_property
    def game(self) -> DmzState:
        known = known_to(self.play.game, self.side)
        return replace(
            known,
            on_screen=False,
            teams={id: replace(each, stands={}) for id, each in known.teams.items()},
            leaders={id: replace(each, stands={}) for id, each in known.leaders.items()},
            vehicles={id: replace(each, stands={}) for id, each in known.vehicles.items()},
        )

    @cached_property
    def fieldcraft(self) -> Fieldcraft:
        return Fieldcraft(self)

    @cached_property
    def clerk(self) -> DmzGreedy:
        """A bot, for what is a matter of the books alone."""
        return (DmzGreedy if self.temper == AGGRESSIVE else DmzVeteran)(self.outlook)

    @cached_property
    def _brought(self) -> set[str]:
        """The ids of the orders that supplements and players' own rules bring."""
        play = self.play
        return {
            *(order.id for order in hooks.DICE_ORDERS(play)),
            *(order.id for order in hooks.LEADER_ORDERS(play)),
            *(order.id for order in hooks.INFANTRY_ORDERS(play)),
        }

    def screen(self) -> DmzScreen:
        known = known_to(self.play.game, self.side)
        return DmzScreen(
            Outlook(self.side, known, self.rules, self.outlook.seed), self.notes.heading
        )

    # What it is told

    def notice(self, event: str, subject: Any) -> None:
        super().notice(event, subject)
        if event == "patrolling":
            self.table.obeys(_("You patrol for the computer too"), _PATROLLING, may_refuse=False)
        elif event == "prepared":
            self.blinds.set_out()
        elif event == "phase-over" and self.game.active == self.enemy:
            self.blinds.watch()
        elif event == "deployed" and subject.side == self.enemy:
            self.blinds.greet(subject)
        elif event == "deploying" and subject[0].side == self.side:
            self._bring_on(*subject)
        elif event == "entering" and subject.side == self.side:
            told = _(
                "{vehicle} enters by the road nearest the middle of its edge.", vehicle=subject.name
            )
            self.table.obeys(told, may_refuse=False)

    def _bring_on(self, unit: DmzUnit, reach: Length) -> None:
        how = _(
            "Put it within {reach}, in cover if there is any, as far forward as it can be.",
            reach=reach,
        )
        if not unit.teams and (company := self._company(unit.leaders[0])):
            self.notes.heading = [company.id]
            told = _("{unit} comes on as near to {team} as he can.", team=company.name)
            limit = _("He must be within {reach} of a jump-off point.", reach=reach)
            self.table.obeys(told.given(unit=unit.name), limit, may_refuse=False)
            return
        for blind in self.blinds.hiding(unit):
            self.notes.heading = [str(blind)]
            if self.table.obeys(_("{unit} comes on at blind {n}.", unit=unit.name, n=blind), how):
                return
        told = _("{unit} comes on at its foremost jump-off point that is free.", unit=unit.name)
        self.table.obeys(told, how, may_refuse=False)

    # What it is asked

    def is_for_the_table(self, question: Question) -> bool:
        is_a_fact = question.rule == "dmz.terms" or question.key == "end"
        is_where_it_ends = any(each.id == "nowhere" for each in question.options)
        is_patrolling = self.game.stage == "patrolling"
        return is_a_fact or is_where_it_ends or is_patrolling or super().is_for_the_table(question)

    def decide(self, question: Question) -> Any:
        key, options = question.key.partition("/")[0], question.options
        ids = [each.id for each in options]
        if key == "supports":
            return self._buy(question)
        if key == "activate":
            return self._activate(options)
        if key == "ambush":
            return self._ambushers(options)
        if breaking_in.PASS in ids:
            return self.claim(options) or breaking_in.PASS
        if key == interrupts.FireOrMove.id:
            return (unit := self._interrupter()) and unit.id
        if "claim" in ids:  # it springs a trap by its blinds, and gives no standing order
            return "claim"
        if key == caches.HIDING or self.game.stage == "works":
            return (decision := self.clerk.answer(question)) and decision.answer
        return self._follow_through(question)

    def _follow_through(self, question: Question) -> Any:
        """What is asked of a unit or a support that it has already picked."""
        key, options = question.key.partition("/")[0], question.options
        ids, orders = [each.id for each in options], {each.order for each in options}
        troops = self.clerk.troops(key)
        if CALL_OFF.id in ids and question.rule != ambush.RULE and troops:
            return ids[0] if self.table.obeys(question.prompt) else CALL_OFF.id
        if key in self.rules.weapons:
            teams = ((id, self.clerk.troops(id)) for id in ids)
            return next((id for id, t in teams if t and body_of(t) in self.notes.heading), None)
        if infantry.GoIn.id in orders:
            return NORMAL.id
        if isinstance(troops, DmzUnit) and infantry.HOLD in orders:
            return self._act(troops, question)
        if troops and infantry.OpenFire.id in orders:
            seen = self.fieldcraft.last_seen(troops)
            return next((each.id for each in options if seen and each.target == seen.id), None)
        if key in self.game.supports:
            return self._nearest_in_sight(key, ids)
        return None

    def _buy(self, question: Question) -> Any:
        wishes = [*self.clerk.wishes.items(), *hooks.WISHES(self.rules, self.clerk)]
        chance = self.chance("supports")
        return shopping.buy(question, [(n + chance.randrange(25), e) for n, e in wishes]).answer

    def _ambushers(self, options: Sequence[Option]) -> str:
        hidden = (each for each in options if each.id in self.notes.heading)
        return next(hidden, CALL_OFF).id

    def _nearest_in_sight(self, support: str, ids: Sequence[str]) -> str | None:
        holder = self.game.teams.get(self.game.supports[support].holder)
        seen = holder and self.fieldcraft.last_seen(self.game.unit(holder))
        return seen.id if seen and seen.id in ids else None

    def claim(self, claims: Sequence[Option | Claim]) -> str | None:
        """Its ambushes and traps wait for its blinds."""
        known = {interrupts.FireOrMove.id, ambush.SpringAmbush.id, breaking_in.PASS}
        known |= {chain_dice.EndTheTurn.id, chain_dice.Relocate.id, breaking_in.PASS_ALL}
        usual = [SoloCommand(harm.SkipTest.id)]
        if unit := self._interrupter():
            told = _("The computer interrupts with {unit}.", unit=unit.name)
            usual.append(SoloCommand(interrupts.FireOrMove.id, told=told))
        if given := self.give("", usual, claims):
            return given
        added = [each for each in claims if each.order not in {*known, harm.SkipTest.id}]
        return self.give("", self._added(added), added)

    def _interrupter(self) -> DmzUnit | None:
        """The strongest that was last known to have an enemy close in its sight."""
        able = interrupts.interrupters(self.game, self.game.sides[self.side]).values()
        seeing = ((unit, self.fieldcraft.last_seen(unit)) for unit in able)
        close = (unit for unit, seen in seeing if seen and seen.within <= NEAR.cm)
        return max(close, key=lambda unit: unit.men - unit.shock, default=None)

    def _added(self, offers: Sequence[Option | Claim]) -> Iterator[SoloCommand]:
        """Orders that the base game does not know. Each is tried once in a phase."""
        for offer in offers:
            if support := self.game.supports.get(offer.target):
                holder = self.game.teams.get(support.holder)
                seen = holder and self.fieldcraft.last_seen(self.game.unit(holder))
                is_wanted = bool(seen and seen.within <= NEAR.cm)
            else:
                is_wanted = self.clerk.advised(0, offer) > 0
            if is_wanted and self.is_untried(offer.id):
                yield as_offered(offer)

    # Its troops

    def _act(self, unit: DmzUnit, question: Question) -> Any:
        options = question.options
        self.notes.asked.setdefault(body_of(unit), [])
        digs = [each for each in options if each.target in self.game.supports]
        if digs and question.rule == "dmz.deploy":
            return max(digs, key=lambda each: self.clerk.advised(1, each)).id
        shut = self.play.game.on_screen and self.screen().survey.terrain.shut
        for option in (each for each in options if each.order == doors.WorkDoor.id):
            if shut and option.target in shut:  # as a player opens them in passing
                return option.id
        added = self._added([each for each in options if each.order in self._brought])
        given = self.give(unit.id, added, options)
        given = given or self.give(unit.id, self.fieldcraft.commands(unit, options), options)
        if given and question.fields and self.notes.heading == [FOE]:
            return {"option": given, moving.SOMEWHERE.name: True}
        return given or infantry.HOLD

    def _activate(self, options: Sequence[Option]) -> str:
        """A leader's initiatives come first, as they are lost once another die is spent."""
        game, free = self.game, [each for each in options if not each.score]
        leader = game.leaders.get(game.leading) or game.vehicles.get(game.leading)
        if leader and game.initiative:
            commands = (
                self.fieldcraft.for_vehicle(leader, free)
                if isinstance(leader, Vehicle)
                else self._lead(leader, free)
            )
            if given := self.give(leader.id, commands, free):
                return given
        paid = [each for each in options if each.score]
        added = [each for each in paid if each.order in self._brought]
        if given := self.give("", self._added(added), added):
            return given
        worths = [(self._worth(each), each.id) for each in paid if each not in added]
        return max([(0.05, "end-phase"), *worths])[1]

    def _worth(self, option: Option) -> float:
        """Of spending dice on it."""
        game, leader = self.game, self.game.leaders.get(option.target)
        troops = self.clerk.troops(option.target)
        if leader and (team := game.teams.get(leader.team)):
            troops = game.around(team)
        if troops is None:
            return 0
        worth = self._worth_of(troops)
        if leader and leader.place == TABLE:
            others = (e for e in game.units(self.side) if leader.is_senior and e.id != troops.id)
            worth += sum(map(self._worth_of, others)) / 2
            shock = troops.shock if isinstance(troops, DmzUnit) else 0
            worth += WORTH_A_RALLY[self.temper] * min(shock, leader.initiative)
        has_the_die = game.sides[self.side].dice.get(str(option.score))
        return worth * self.whim(option.id) * (1 if has_the_die else 0.7)

    def _worth_of(self, troops: Troops) -> float:
        game, fieldcraft = self.game, self.fieldcraft
        is_waiting = pieces_of(troops)[0].place == RESERVE
        reserve = list(game.units(self.side, RESERVE))
        if isinstance(troops, Vehicle):
            return 1
        if not troops.teams:
            seniors = sum(each.is_senior for each in game.leaders_of(self.side, RESERVE))
            is_needed_behind = is_waiting and seniors < 2 and len(reserve) > 1
            return 0 if is_needed_behind or not self._company(troops.leaders[0]) else 0.4
        if is_waiting:
            hides = self.temper == AMBUSHER and len(reserve) == 1 and self.blinds.lairs
            return 0 if hides and fieldcraft.is_waiting() else 1
        if not troops.ready:
            return 0
        seen = fieldcraft.last_seen(troops)
        is_whole = len(troops.teams) == len(game.around(troops.teams[0]).teams)
        if seen:
            return troops.men / 6 * (1.5 if seen.within <= NEAR.cm else 1)
        if not is_whole:
            return 0
        if fieldcraft.goals(troops):
            return 0.9
        return 0.5 * bool(game.on_table(self.enemy) or not fieldcraft.is_waiting())

    def _company(self, leader: Leader) -> DmzUnit | None:
        """The unit that a leader who is on his own should join."""
        units = (e for e in self.game.units(self.side) if leader.squad in {"", e.teams[0].squad})
        return max(units, key=lambda unit: (not unit.broken, unit.shock + unit.men), default=None)

    def _lead(self, leader: Leader, options: Sequence[Option]) -> Iterator[SoloCommand]:
        yield SoloCommand(leading.RallyHimself.id)
        team = self.game.teams.get(leader.team)
        if team is None:
            if company := self._company(leader):
                told = _('{leader} moves {n}D6" towards {unit}.', leader=leader.name, n=NORMAL.dice)
                yield SoloCommand(
                    leading.LeaderWalks.id, "", told.given(unit=company.name), "", [company.id]
                )
            return
        unit = self.game.around(team)
        seen = self.fieldcraft.enemy_seen(unit)
        yield from self._added([each for each in options if each.order in self._brought])
        if seen and seen.within > NEAR.cm:
            target = next(e for e in self.game.on_table(self.enemy) if e.id == seen.id)
            told = _(
                "{leader} calls a barrage on {target}.", leader=leader.name, target=target.name
            )
            clear = _("That is not possible if any of its own troops would be beneath it.")
            calls = (each for each in options if each.order == leading.CallBarrage.id)
            yield from (SoloCommand(each.order, each.target, told, clear) for each in calls)
            yield SoloCommand(leading.KeepUpBarrage.id)
        if self.game.initiative > 1 and (unit.pinned or self.temper == CAUTIOUS):
            yield SoloCommand(leading.RallyTeam.id, team.id)
        yield SoloCommand(leading.CommandUnit.id, unit.id)
        yield from self._commands_afar(leader)
        if seen and seen.id in self.game.vehicles:
            yield from self._special_weapons(unit, seen, options, piercing=True)
        yield SoloCommand(leading.RallyTeam.id, team.id)
        for other in (each for each in unit.teams if each is not team and not seen):
            yield SoloCommand(leading.RallyTeam.id, other.id)
        if seen and seen.within <= ASSAULT.cm and seen.id not in self.game.vehicles:
            yield from self._special_weapons(unit, seen, options, piercing=False)

    def _commands_afar(self, leader: Leader) -> Iterator[SoloCommand]:
        reach = leading.command_range(leader, self.rules)
        near = _("That is not possible unless he is within {reach} of it.", reach=reach)
        for unit in sorted(self.game.units(self.side), key=self._worth_of, reverse=True):
            if self._worth_of(unit):
                told = _("{leader} activates {unit}.", leader=leader.name, unit=unit.name)
                yield SoloCommand(leading.CommandUnit.id, unit.id, told, near)

    def _special_weapons(
        self, unit: DmzUnit, seen: Nearest, options: Sequence[Option], piercing: bool
    ) -> Iterator[SoloCommand]:
        for option in (each for each in options if each.order == leading.UseWeapon.id):
            weapon = self.rules.weapons[option.target]
            if bool(weapon.piercing) == piercing:
                armed = (t for t in unit.teams if option.target in arms(t, self.rules)[0])
                firer = launcher(next(armed, unit.teams[0]), option.target, self.rules)
                told = self.fieldcraft.order_to_fire(firer._replace(name=unit.name), seen)
                with_what = _("It uses only this weapon: {weapon}.", weapon=weapon.name)
                yield SoloCommand(option.order, option.target, told, with_what, [body_of(unit)])
