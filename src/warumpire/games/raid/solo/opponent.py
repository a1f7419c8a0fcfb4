"""Raid's solo opponent. It weighs the exact odds against the nearest enemy that a unit sees."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from warumpire.board.terrain import terrain_of
from warumpire.engine import Claim, Option, Question
from warumpire.engine.bots.tactics import Outlook
from warumpire.engine.solo.opponent import SoloCommand, SoloMind, as_offered
from warumpire.engine.solo.tables import ENEMY, PLACE, Look
from warumpire.engine.solo.tempers import AGGRESSIVE, AMBUSHER, CAUTIOUS
from warumpire.engine.state import Nearest
from warumpire.games.raid import hooks
from warumpire.games.raid.bots import known_to
from warumpire.games.raid.bots.objectives import BRING, GUARD, HIDE, HUNT, OCCUPY, USE, Errand
from warumpire.games.raid.bots.weighing import RaidWeights
from warumpire.games.raid.ground import RaidPlay, Thing, Use
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.sequence import moving, orders, reactions
from warumpire.games.raid.sequence.activation import GiveUp
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.solo import attacks, blinds
from warumpire.games.raid.solo.goals import DOOR, BookErrands
from warumpire.games.raid.solo.screen import IN_REACH, RaidScreen
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.lengths import cm
from warumpire.messages import Words, _, capital, joined

WORTH_A_CHARGE = {CAUTIOUS: 1, AGGRESSIVE: -2, AMBUSHER: 0}
"""In points: what it must expect to deal, less what it takes."""
LIKELY_CHARGE = 3
"""Centimetres that it counts on from the die."""
BAD_LUCK = -1
"""Successes short of the average, for which it spends a card."""


class RaidSolo(SoloMind[RaidState, RaidRules]):
    def __init__(self, play: RaidPlay) -> None:
        super().__init__(play, play.game.turn)

    @cached_property
    def game(self) -> RaidState:
        known = known_to(self.play.game, self.side)
        units = {id: replace(unit, stands={}) for id, unit in known.units.items()}
        return replace(known, on_screen=False, units=units)

    @cached_property
    def scales(self) -> RaidWeights:
        return RaidWeights(self.outlook, {})

    def screen(self) -> RaidScreen:
        look = Outlook(self.side, self.play.game, self.rules, self.outlook.seed)
        return RaidScreen(self.play, look, self.notes.heading)

    def notice(self, event: str, subject: Any) -> None:
        super().notice(event, subject)
        if event == "deploying":
            blinds.deploy(self.table, self.game, self.rules, self.side, self.chance("blinds"))

    def is_for_the_table(self, question: Question) -> bool:
        is_pushing_on_screen = question.rule == "raid.push" and self.play.game.on_screen
        is_no_decision = question.key in {"hits", "turn-end"} or is_pushing_on_screen
        return is_no_decision or super().is_for_the_table(question)

    def decide(self, question: Question) -> Any:
        if question.key == "select":
            return self._select(question.options)
        unit = self.game.units.get(question.key)
        if unit and question.rule == "raid.activation":
            return self._order(unit, question)
        if unit and question.rule == reactions.RULE:
            return self._react(unit, question)
        if unit and question.rule == "raid.push":
            told = _("{unit}: close up, and stay in contact.", unit=unit.name)
            return "together" if self.table.obeys(told) else "apart"
        return self._advice(question)

    def _advice(self, question: Question) -> Any:
        """What a supplement would have a bot do, with nothing measured."""
        options = [each._replace(previewed=False) for each in question.options]
        advice = hooks.ADVICE(self.rules, self.outlook, replace(question, options=options))
        return next((each.answer for each in advice), None)

    def claim(self, claims: Sequence[Claim]) -> str | None:
        for claim in claims:
            if claim.throw and claim.throw.side == self.side and claim.throw.luck <= BAD_LUCK:
                return claim.id
        if charges := [each for each in claims if each.order == moving.OpportunityCharge.id]:
            return self._opportunity(charges)
        advised = {each.answer for each in hooks.CLAIMS(self.rules, self.outlook, claims)}
        return self.give("", (as_offered(c) for c in claims if c.id in advised), claims)

    def _opportunity(self, claims: Sequence[Claim]) -> str | None:
        """One question, and only about units that would charge."""
        mover = self.game.units[claims[0].target]
        units = (self.game.units[each.actor] for each in claims)
        willing = {unit.id: unit for unit in units if self._would_pounce(unit, mover)}
        reach = _("{unit} ({far})")
        look = Look(
            mover.id,
            IN_REACH,
            _("{unit}: has it stopped within reach of any of these?", unit=mover.name),
            _("Tap the nearest that sees it, within that distance."),
            {id: reach.given(unit=e.name, far=e.move(self.rules)) for id, e in willing.items()},
            {0: ""},
            _("No"),
        )
        if not (unit := willing and willing.get(self.table.nearest(look).id)):
            return None
        told = attacks.fight(unit, mover, True, self.rules)
        if not self.table.obeys(told, _("It is an Opportunity Charge, and goes straight there.")):
            return None
        return next(each.id for each in claims if each.actor == unit.id)

    def _would_pounce(self, unit: RaidUnit, mover: RaidUnit) -> bool:
        """The full sequence tells it of every move, so there it must have seen an enemy near."""
        seen, move = self.notes.told.get(f"{unit.id}/{ENEMY}"), unit.move(self.rules).cm
        is_alert = self.game.tracked or (
            seen and seen.id and seen.within <= 2 * move + LIKELY_CHARGE
        )
        is_busy = any(each.kind in {USE, BRING, HIDE} for each in self._errands(unit)[:1])
        if is_busy or not is_alert:
            return False
        return self.scales.melee(unit, mover, True, reaction="other") > WORTH_A_CHARGE[self.temper]

    def _errands(self, unit: RaidUnit) -> list[Errand]:
        return BookErrands(RaidSurvey(self.game, self.rules), self.side).open_to(unit)

    def _select(self, options: Sequence[Option]) -> str:
        """Those in a fight come first. An ambusher leaves its archers until last."""

        def urgency(unit: RaidUnit) -> float:
            waits = self.temper == AMBUSHER and bool(unit.ready_weapon(self.rules))
            return unit.is_engaged - waits + self.whim(unit.id)

        return max(filter(None, (self.game.units.get(e.id) for e in options)), key=urgency).id

    def _react(self, unit: RaidUnit, question: Question) -> str:
        offered = {each.order for each in question.options}
        if not reactions.can_react(self.game, unit):
            return reactions.NoReaction.id
        if reactions.HoldAndShoot.id in offered and self.temper == AMBUSHER:
            return reactions.HoldAndShoot.id
        return reactions.FightBack.id

    # Its two questions

    def _limits(self, unit: RaidUnit) -> list[float]:
        charge = unit.move(self.rules).cm + LIKELY_CHARGE
        return sorted({charge, charge + unit.move(self.rules).cm, self._range(unit)} - {0})

    def _enemy_seen(self, unit: RaidUnit) -> Nearest | None:
        limits = self._limits(unit)
        return self.look(
            Look(
                unit.id,
                ENEMY,
                _("{unit}: whom can it see?", unit=unit.name),
                _("Tap the nearest of your units in its sight, at its distance."),
                {each.id: each.name for each in self.game.enemies_of(unit)},
                {far: _("to {far}", far=cm(far)) for far in limits},
                _("Nobody within {far}", far=cm(limits[-1])),
            )
        )

    def _range(self, unit: RaidUnit) -> float:
        weapon = unit.item("ranged", self.rules)
        return max(self.rules.equipment[weapon].ranges or ()).cm if weapon else 0

    def _place_near(self, unit: RaidUnit, errands: Sequence[Errand]) -> Nearest | None:
        places: dict[str, Words] = {
            each.target: capital(each.what) for each in errands if each.kind in {USE, OCCUPY, GUARD}
        }
        if errands and errands[0].kind not in {GUARD, HIDE}:
            places = self._barriers() | places
        move = unit.move(self.rules)
        return self.look(
            Look(
                unit.id,
                PLACE,
                _("{unit}: what is it near?", unit=unit.name),
                _("Tap the nearest. “There” is touching a thing, or wholly in an area."),
                places,
                {0: _("there"), move.cm: _("to {far}", far=move)},
                _("None within {far}", far=move),
            )
        )

    def _barriers(self) -> dict[str, Words]:
        game = self.game
        pieces = [*filter(game.is_shut, game.gates()), *(e for e in game.pieces() if e.berths)]
        named: dict[str, Words] = {
            each.id: _("The {thing}, on its way", thing=each.name) for each in pieces
        }
        has_doors = set(terrain_of(game.layout).shut) - {gate.id for gate in game.gates()}
        return named | ({DOOR: _("A shut door on its way")} if has_doors else {})

    # Its orders

    def _order(self, unit: RaidUnit, question: Question) -> str:
        """After a move it does not ask again, but reckons how much nearer it has come."""
        asked = self.notes.asked.setdefault(unit.id, [])
        given = self.give(unit.id, self._commands(unit, question), question.options)
        for what in asked if given == orders.RaidMove.id else ():
            near = self.notes.told[f"{unit.id}/{what}"]
            if what == PLACE or near.id in self.notes.heading:
                near.within = max(near.within - unit.move(self.rules).cm, 0)
        return given or GiveUp.id

    def _commands(self, unit: RaidUnit, question: Question) -> Iterator[SoloCommand]:
        """The best first. A question is asked only once the answer matters."""
        regroup = SoloCommand(orders.Regroup.id, told=_("{unit}: regroup.", unit=unit.name))
        if unit.fleeing:
            yield regroup
            return
        advised = self._advice(question)
        yield from (as_offered(each) for each in question.options if each.id == advised)
        errands = self._errands(unit)
        kinds = {each.kind for each in errands}
        if unit.foes:
            yield from self._in_melee(unit, errands if BRING in kinds else ())
            return
        place = self._place_near(unit, errands)
        here = [each for each in errands if place and each.target == place.id]
        is_there = bool(place and not place.within)
        if place and is_there and all(each.kind == USE for each in here):
            yield from self._interactions(unit, place.id, question.options, is_its_aim=bool(here))
        seen = None if BRING in kinds else self._enemy_seen(unit)
        if seen:
            yield from self._attacks(unit, seen, may_charge=HIDE not in kinds)
        if not (is_there and here and here[0].kind != USE):
            yield from self._moves(unit, here or errands, place, seen)
        yield SoloCommand(orders.Reload.id, told=_("{unit}: reload.", unit=unit.name))
        yield regroup
        if not unit.sheltered and any(map(self._range, self.game.enemies_of(unit))):
            yield SoloCommand(orders.Shelter.id, told=_("{unit}: take shelter.", unit=unit.name))

    def _in_melee(self, unit: RaidUnit, errands: Sequence[Errand]) -> Iterator[SoloCommand]:
        if errands:
            told = _("{unit}: try to disengage.", unit=unit.name)
            then = _("If it does, it moves towards {goal}.", goal=errands[0].what)
            yield SoloCommand(orders.Disengage.id, "", told, then, [errands[0].target])
        for foe in sorted(
            self.game.foes_of(unit), key=lambda e: -self.scales.melee(unit, e, False)
        ):
            told = attacks.fight(unit, foe, False, self.rules)
            yield SoloCommand(
                orders.Attack.id, foe.id, told, _("Bring in every figure that can reach.")
            )

    def _interactions(
        self, unit: RaidUnit, id: str, options: Sequence[Option], is_its_aim: bool
    ) -> Iterator[SoloCommand]:
        for option in (each for each in options if each.order == orders.Interact.id):
            is_a_door = option.target.partition(":")[0] in {Use.DOOR, Use.OTHER}
            is_arson = option.target == Thing(Use.IGNITE, on=id).id and not is_its_aim
            if id == DOOR and is_a_door and option.on not in {e.id for e in self.game.gates()}:
                told = _("{unit}: open the door.", unit=unit.name)
                yield SoloCommand(option.order, option.target, told)
            elif option.on == id and not is_arson:
                told = _("{unit}: {task}.", unit=unit.name, task=option.label)
                yield SoloCommand(option.order, option.target, told)

    def _attacks(self, unit: RaidUnit, seen: Nearest, may_charge: bool) -> Iterator[SoloCommand]:
        target, move = self.game.units[seen.id], unit.move(self.rules)
        weighed = list[tuple[float, SoloCommand]]()
        if unit.ready_weapon(self.rules) and seen.within <= self._range(unit):
            worth = self.scales.volley(unit, target, cm(max(seen.within, 1)), target.in_cover)
            limits = [
                0,
                *self._limits(unit),
            ]  # it is past the one before, unless it has since moved
            near = limits[limits.index(seen.within) - 1] if seen.within in limits[1:] else 0
            shot = attacks.shot(unit, target, (near, seen.within), self.game, self.rules)
            weighed.append((worth, SoloCommand(orders.Shoot.id, target.id, *shot)))
        worth = self.scales.melee(unit, target, charge=True) - WORTH_A_CHARGE[self.temper]
        if may_charge and worth > 0 and seen.within <= move.cm + LIKELY_CHARGE:
            how = _(
                "It goes straight there, up to {move} plus {dice} cm.",
                move=move,
                dice=self.rules.charge_roll,
            )
            if unit.shambles(self.rules):
                how = _("It goes straight there, up to {move}.", move=move)
            told = attacks.fight(unit, target, True, self.rules)
            weighed.append(
                (worth * self.whim(unit.id), SoloCommand(orders.Charge.id, target.id, told, how))
            )
        yield from (command for _worth, command in sorted(weighed, key=lambda each: -each[0]))

    def _moves(
        self, unit: RaidUnit, errands: Sequence[Errand], place: Nearest | None, seen: Nearest | None
    ) -> Iterator[SoloCommand]:
        if not errands:
            return
        move, heading = unit.move(self.rules), [each.target for each in errands]
        names = list(dict.fromkeys(each.what for each in errands))
        way = _("towards the nearest of {goals}", goals=names)
        if errands[0].kind == HIDE:
            way = _("straight away from the nearest enemy")
        elif len(errands) == 1:
            way = _("towards {goal}", goal=names[0])
        elif len(names) == 1:
            way = _("towards {goal}, whichever is nearest", goal=names[0])
        elif all(each.kind == HUNT for each in errands):
            way = _("towards the nearest of your units") if names[2:] else way
        path = _(
            "It takes the shortest way, and stops {gap} from any enemy.", gap=self.rules.keep_off
        )
        is_closing = seen and seen.id in heading and seen.within <= 2 * move.cm + LIKELY_CHARGE
        if not (place or is_closing):
            told = _("{unit}: run {way}.", unit=unit.name, way=way)
            far = _("It goes {far} plus {dice} cm.", far=move * 2, dice=self.rules.run_dice)
            yield SoloCommand(orders.RaidRun.id, "", told, joined([far, path]), heading)
        told = _("{unit}: move {far} {way}.", unit=unit.name, far=move, way=way)
        yield SoloCommand(orders.RaidMove.id, "", told, path, heading)
