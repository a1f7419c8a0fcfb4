"""The hit and wound dice that melee, shooting, falls and fire all share."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from warumpire.dice import SIDES, Dice, DieTable, Then, needs
from warumpire.games.raid.settings import RaidRules
from warumpire.messages import Message, _, _n, joined, term, terms
from warumpire.rulings import Flag, ruling

WOUND, GLANCE, HIT, MISS, SUCCESS = terms("wound", "no wound", "hit", "miss", "success")
TO_HIT, TO_WOUND, TO_INTERACT = _("to hit"), _("to wound"), _("to Interact")

Modifiers = Mapping[Message, int]
"""What is added to each die, by its cause."""


def modified(dice: Dice, rule: str, roll: Message, on: int, by: Modifiers, rules: RaidRules) -> int:
    """The face that a die must show, when it needs `on` after its modifiers."""
    target = on - sum(by.values())
    if causes := [_("{n:+} for {cause}", n=n, cause=cause) for cause, n in by.items() if n]:
        text = _("Dice {roll} need {on}, and count {causes:, }.", roll=roll, on=on, causes=causes)
        dice.note(rule, text)
    if not 1 < target <= SIDES and rules.naturals:
        text = _("A 1 always fails.") if target <= 1 else _("A 6 always succeeds.")
        dice.note("raid.naturals", text)
        return min(max(target, 2), SIDES)
    return target


def wound_table(dice: Dice, rule: str, by: Modifiers, rules: RaidRules) -> DieTable:
    target = modified(dice, rule, TO_WOUND, rules.wound_on, by, rules)
    return needs(target, rule, TO_WOUND, WOUND, GLANCE)


class AttackDice(NamedTuple):
    number: int
    table: DieTable

    @property
    def hits_on(self) -> int:
        return self.table.lowest(HIT)

    @property
    def wounds_on(self) -> int:
        hit = self.table.faces[-1]
        return hit.table.lowest(WOUND) if isinstance(hit, Then) else SIDES + 1


def attack_table(
    dice: Dice, rule: str, role: str, to_hit: Modifiers, to_wound: Modifiers, rules: RaidRules
) -> DieTable:
    """Each die ends as a miss, a hit with no wound, or a wound. Only a melee has roles."""
    hitting = _("for the {role} to hit", role=term(role)) if role else TO_HIT
    wounding = _("for the {role} to wound", role=term(role)) if role else TO_WOUND
    hit_on = modified(dice, rule, hitting, rules.hit_on, to_hit, rules)
    wound_on = modified(dice, rule, wounding, rules.wound_on, to_wound, rules)
    wounds = needs(wound_on, "raid.wound-roll", wounding, WOUND, GLANCE)
    return needs(hit_on, "raid.attack-roll", hitting, Then(HIT, wounds), MISS)


def attack_pool(dice: Dice, role: str, parts: Modifiers) -> int:
    pool = max(sum(parts.values()), 1)
    causes = [_("{n} for {cause}", n=n, cause=cause) for cause, n in parts.items() if n]
    text = _n("They roll {n} die: {causes}.", "They roll {n} dice: {causes}.")
    if role:
        text = _n("The {role} rolls {n} die: {causes}.", "The {role} rolls {n} dice: {causes}.")
    listed = joined(causes, ", ") or _("never fewer")
    dice.note("raid.attack-roll", text.given(n=pool, role=term(role), causes=listed))
    return pool


def interact_table(dice: Dice, rule: str, rules: RaidRules) -> DieTable:
    target = modified(dice, rule, TO_INTERACT, rules.interact_on, {}, rules)
    return needs(target, rule, TO_INTERACT, SUCCESS, "fail")


def interacts(dice: Dice, rule: str, figures: int, rules: RaidRules) -> bool:
    """Each figure rolls, and one success is enough."""
    return dice.tally(figures, interact_table(dice, rule, rules))[SUCCESS] > 0


class Attempt(NamedTuple):
    succeeds: Annotated[bool, Flag(_("it succeeds"), _("it fails"))]


@ruling("raid.interact", int, Attempt)
def interact(dice: Dice, figures: int, rules: RaidRules) -> Attempt:
    return Attempt(interacts(dice, "raid.interact", figures, rules))
