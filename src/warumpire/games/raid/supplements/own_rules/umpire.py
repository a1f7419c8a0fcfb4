"""What an own rule finds in Raid's books, and what its effects do to them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.rules.casualties import Blows
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.sequence import harm
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.games.raid.supplements.own_rules import OWN_RULES
from warumpire.games.raid.supplements.own_rules.settings import BOOK
from warumpire.lengths import cm
from warumpire.messages import _, _n
from warumpire.own_rules.model import ENEMY, OwnRule
from warumpire.own_rules.umpire import OwnUmpire, OwnUse, OwnUses

Use = OwnUse[RaidUnit]


@dataclass
class RaidOwnUses(OwnUses):
    hidden: dict[str, list[str]] = field(default_factory=dict)
    """By unit, the secret ones. Each joins its equipment when it is first used."""


used_by = OWN_RULES.secrets(RaidOwnUses)


class RaidOwnUmpire(OwnUmpire[RaidState, RaidRules, RaidUnit]):
    book = BOOK

    def used_by(self, side: str) -> RaidOwnUses:
        return used_by(self.game, side)

    def clock(self) -> int:
        return self.game.turn

    def uses(
        self, rule: OwnRule, holder: RaidUnit, units: Iterable[RaidUnit], origin: RaidUnit
    ) -> Iterator[Use]:
        has_it = rule.row in (
            *holder.equipment,
            *self.used_by(holder.side).hidden.get(holder.id, ()),
        )
        is_able = holder.figures and not holder.fleeing
        if has_it and is_able and not self.is_used_up(rule, holder.side, holder.id):
            yield from (OwnUse(rule, holder.side, holder.id, u, origin) for u in units if u.figures)

    def on_any(self, rule: OwnRule, holder: RaidUnit) -> Iterator[Use]:
        """With no range, one that helps its own side helps only the unit that has it."""
        friends = self.game.living(holder.side) if rule.range else [holder]
        units = self.game.enemies_of(holder) if rule.affects == ENEMY else friends
        return self.uses(rule, holder, units, holder)

    def centimetres(self, use: Use) -> float:
        return RaidSurvey(self.game, self.rules).gap(use.origin, use.unit)

    def fact(self, key: str, use: Use) -> Any:
        unit, rules = use.unit, self.rules
        in_the_books = {
            "sheltered": unit.sheltered,
            "engaged": unit.is_engaged,
            "stunned": unit.stun > 0,
            "fleeing": unit.fleeing,
            "hero": unit.is_a("hero", rules),
            "armour": unit.armour(rules),
            "armoured": unit.armour(rules) > 0,
            "mounted": bool(unit.item("mount", rules)),
            "night": bool(self.game.mission.night),
        }
        if key in in_the_books or not self.game.on_screen:
            return in_the_books.get(key)
        survey = RaidSurvey(self.game, rules)
        if use.origin is unit or not survey.sees(use.origin, unit):
            return key == "in-sight" and use.origin is unit
        return key == "in-sight" or survey.in_cover(use.origin, unit)

    def can_take(self, effect: str, amount: int, use: Use) -> float:
        unit = use.unit
        most = {"rally": unit.stun, "pin": not unit.used, "shelter": not unit.sheltered}
        most["wounds"] = self._wounds_left(unit)
        return min(super().can_take(effect, amount, use), most.get(effect, amount))

    def _wounds_left(self, unit: RaidUnit) -> int:
        return unit.figures * unit.wounds(self.rules) - unit.markers

    def spend(self, play: RaidPlay, use: Use, is_used_up: bool) -> None:
        if use.rule.row in (hidden := self.used_by(use.side).hidden.get(use.holder, [])):
            hidden.remove(use.rule.row)
            self.game.units[use.holder].equipment.append(use.rule.row)

    def apply(self, play: RaidPlay, use: Use, effects: Mapping[str, int]) -> None:
        unit = use.unit
        unit.stun = max(unit.stun - effects.get("rally", 0), 0)
        wounds = unit.figures * unit.wounds(self.rules) if "remove" in effects else 0
        if wounds := wounds or effects.get("wounds", 0):
            harm.hurt(play, unit.whole, Blows(wounds, hit=False), "raid.damage")
        for _each in range(effects.get("stun", 0)):
            harm.stun(play, unit)
        if "morale" in effects:
            harm.test_nerve(play, unit, _n("{unit} is tested", "{unit} are tested"))
        if unit.figures and not unit.fleeing:
            self._on_the_steady(play, use.rule, unit, effects)

    def _on_the_steady(
        self, play: RaidPlay, rule: OwnRule, unit: RaidUnit, effects: Mapping[str, int]
    ) -> None:
        if (far := effects.get("move")) and not unit.is_engaged:
            text = _("{unit}: fall back {far} from the nearest enemy.", unit=unit.name, far=cm(far))
            play.say(rule.id, text, unit.side)
            play.ground.fall_back(unit, cm(far))
        unit.sheltered |= "shelter" in effects
        if "pin" in effects:
            unit.used = True
            if (active := self.game.activation_of(unit)) and self.game.selected(active) is unit:
                active.orders = 0
