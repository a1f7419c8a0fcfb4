"""What an own rule finds in DMZ's books, and what its effects do to them."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import Any

from warumpire.board.bases import middle
from warumpire.games.dmz.ground import DmzPlay, Troops
from warumpire.games.dmz.screen.survey import DmzSurvey, bases
from warumpire.games.dmz.sequence import harm
from warumpire.games.dmz.sequence.low_morale import set_morale
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.supplements.own_rules import OWN_RULES
from warumpire.games.dmz.supplements.own_rules.settings import BOOK
from warumpire.games.dmz.troops import ROUTED, DmzUnit
from warumpire.messages import _
from warumpire.own_rules.model import ENEMY, OwnRule
from warumpire.own_rules.umpire import OwnUmpire, OwnUse, OwnUses

Use = OwnUse[DmzUnit]

used_by = OWN_RULES.secrets(OwnUses)


class DmzOwnUmpire(OwnUmpire[DmzState, DmzRules, DmzUnit]):
    book = BOOK

    def used_by(self, side: str) -> OwnUses:
        return used_by(self.game, side)

    def clock(self) -> int:
        return self.game.phase

    def uses(
        self, rule: OwnRule, side: str, units: Iterable[Troops], origin: Troops | None = None
    ) -> Iterator[Use]:
        """Vehicles, and leaders on their own, are no targets."""
        targets = [unit for unit in units if isinstance(unit, DmzUnit) and unit.teams]
        for support in self.game.unspent(side, rule.id):
            yield from (OwnUse(rule, side, support.id, unit, origin) for unit in targets)

    def all_it_affects(self, rule: OwnRule, side: str) -> Iterator[DmzUnit]:
        return self.game.units(self.game.enemy(side) if rule.affects == ENEMY else side)

    def _origins(self, use: Use) -> list[Troops]:
        return [use.origin] if use.origin else self.game.on_table(use.side)

    def centimetres(self, use: Use) -> float:
        survey = DmzSurvey(self.game, self.rules)
        gaps = (survey.gap(each, use.unit) for each in self._origins(use) if bases(each))
        return min(gaps, default=inf)

    def fact(self, key: str, use: Use) -> Any:
        unit, origin = use.unit, use.origin
        is_a_leader = isinstance(origin, DmzUnit) and not origin.teams
        in_the_books = {
            "tactical": any(team.tactical for team in unit.teams),
            "pinned": unit.pinned,
            "shocked": unit.shock > 0,
            "led": bool(unit.leaders),
            "specialist": bool(self.game.helping(unit)),
            "senior": is_a_leader and origin.leaders[0].is_senior,
            "night": bool(self.game.mission.night),
        }
        if key in in_the_books or not self.game.on_screen:
            return in_the_books.get(key)
        survey = DmzSurvey(self.game, self.rules)
        if key == "in-sight":
            return any(each.id == unit.id or survey.sees(each, unit) for each in self._origins(use))
        cover = survey.cover(unit, middle(bases(origin)) if origin and bases(origin) else None)
        return cover if key == "cover" else cover != "open"

    def can_take(self, effect: str, amount: int, use: Use) -> float:
        most = {"kills": use.unit.men, "rally": use.unit.shock, "pin": not use.unit.pinned}
        return min(super().can_take(effect, amount, use), most.get(effect, amount))

    def spend(self, play: DmzPlay, use: Use, is_used_up: bool) -> None:
        support = self.game.supports[use.holder]
        support.hidden, support.used = False, is_used_up

    def apply(self, play: DmzPlay, use: Use, effects: Mapping[str, int]) -> None:
        game, rule, unit = self.game, use.rule, use.unit
        kills, shock = effects.get("kills", 0), effects.get("shock", 0)
        if kills or shock:
            take = harm.suffer if rule.affects == ENEMY else harm.take_harm
            take(play, unit, kills, shock, rule.extras["shock_each"])
        if lost := effects.get("morale"):
            morale = max(game.sides[unit.side].morale - lost, 0)
            text = _("{side}: force morale falls to {n}.", side=game.names[unit.side], n=morale)
            play.say(rule.id, text, unit.side)
            set_morale(play, unit.side, morale)
        if isinstance(left := game.still_there(unit), DmzUnit):
            self._on_survivors(play, rule, left, effects)

    def _on_survivors(
        self, play: DmzPlay, rule: OwnRule, unit: DmzUnit, effects: Mapping[str, int]
    ) -> None:
        if "remove" in effects:
            self.game.put(unit, ROUTED)
            play.say(rule.id, _("{unit} is taken off the table.", unit=unit.name), unit.side)
            play.ground.tidy()
            return
        if rallied := min(effects.get("rally", 0), unit.shock):
            for _each in range(rallied):
                max(unit.teams, key=lambda team: team.shock).shock -= 1
            harm.check_shock(play, unit)
        for team in unit.teams:
            team.tactical |= "shelter" in effects
        if inches := effects.get("move"):
            text = _('{unit} falls back {n}" towards its own edge.', unit=unit.name, n=inches)
            play.say(rule.id, text, unit.side)
            self.game.leave_trenches(unit)
            play.ground.retreat(unit, inches)
        if "pin" in effects:
            harm.pin_for_now(play, unit, until_own=unit.side == self.game.active)
