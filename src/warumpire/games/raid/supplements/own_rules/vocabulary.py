"""What an own rule can say in Raid."""

from collections.abc import Iterator, Mapping
from typing import Any

from warumpire.dice import Dice
from warumpire.forces import COST
from warumpire.games.raid.rules.rolls import WOUND, wound_table
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import FEW, MODIFIER
from warumpire.lengths import CM
from warumpire.messages import Words, _, _n, joined
from warumpire.numerals import as_number
from warumpire.own_rules import model
from warumpire.own_rules.columns import choices
from warumpire.own_rules.model import Effects, OwnRule
from warumpire.own_rules.records import RecordPart
from warumpire.own_rules.vocabulary import OwnEffect, OwnTrigger, Vocabulary
from warumpire.rulings import YES_NO, Count, Flag, ListOf, Maybe

TRIGGERS = {
    model.ENEMY_DEPLOYS: OwnTrigger(
        _("The enemy has deployed"),
        _("Once both forces are deployed, its unit may use it on an enemy unit."),
    ),
    model.ENEMY_MOVES: OwnTrigger(
        _("An enemy unit moves"), _("Its unit may use it on an enemy that has just moved or run.")
    ),
    model.FIRED_ON: OwnTrigger(
        _("Its unit is shot at"),
        _("When its unit has been shot at, it may be used on the unit that shot."),
        _(
            "Its unit may use it on itself when it is about to be shot at. "
            "The shot is lost if the unit moves or is harmed."
        ),
    ),
    model.ORDER: OwnTrigger(
        _("Its unit is given it as an order"),
        _("For one order, as a combat action, its unit may use it on an enemy unit."),
        _("For one order, its unit may use it on itself, or on a friend in range."),
    ),
    model.TURN_END: OwnTrigger(
        _("A turn ends"),
        _("As a turn ends, it is rolled for every enemy unit."),
        _("As a turn ends, it is rolled for its unit, and for each friend in range."),
    ),
}
CONDITIONS = {
    "in-sight": _("the target is in sight"),
    "in-cover": _("the target is in cover"),
    "sheltered": _("the target is sheltered"),
    "engaged": _("the target is engaged"),
    "stunned": _("the target is stunned"),
    "fleeing": _("the target is fleeing"),
    "hero": _("the target is a hero"),
    "armoured": _("the target has armour"),
    "mounted": _("the target is mounted"),
    "night": _("it is night"),
}
EFFECTS = {
    model.HITS: OwnEffect(_("Hits"), _n("{n} hit", "{n} hits"), None, 0),
    "wounds": OwnEffect(
        _("Wounds"), _n("{n} wound", "{n} wounds"), Count(_n("wound", "wounds")), 1
    ),
    "stun": OwnEffect(
        _("Stun markers"),
        _n("{n} stun marker", "{n} stun markers"),
        Count(_n("stun marker", "stun markers")),
        0.4,
    ),
    "pin": OwnEffect(_("Marked as Used"), _("Used"), Flag(_("marked as Used"), _("not Used")), 0.6),
    "shelter": OwnEffect(
        _("Sheltered"), _("sheltered"), Flag(_("sheltered"), _("not sheltered")), -0.6
    ),
    "move": OwnEffect(
        _("Falls back, in cm"), _("{n} cm back"), Count(_n("cm back", "cm back"), quiet=True), 0.02
    ),
    "remove": OwnEffect(
        _("Removed from play"),
        _("removed from play"),
        Flag(_("removed from play"), _("still in play")),
        5,
    ),
    "morale": OwnEffect(
        _("Takes an Honour Roll"),
        _("an Honour Roll"),
        Flag(_("an Honour Roll"), _("no Honour Roll")),
        1,
    ),
    "rally": OwnEffect(
        _("Stun markers removed"),
        _n("{n} stun marker removed", "{n} stun markers removed"),
        Count(_n("stun marker removed", "stun markers removed")),
        -0.4,
    ),
}
TROOPS = {
    "warrior": _("Warriors"),
    "elite": _("Elites"),
    "hero": _("Heroes"),
    "creature": _("Creatures"),
}


class RaidVocabulary(Vocabulary):
    game, unit = "raid", CM
    triggers, conditions, effects = TRIGGERS, CONDITIONS, EFFECTS
    hits_give = ("wounds", "stun")
    price = RecordPart("points", COST, _("Points for each figure"), 1)
    takers = RecordPart(
        "troops", Maybe(ListOf(choices(TROOPS), least=1), "all"), _("Who may take it"), "all"
    )
    about_hits = (
        RecordPart("ignores-armour", YES_NO, _("Its hits ignore armour"), False),
        RecordPart("wound-bonus", MODIFIER, _("Bonus to wound"), 0),
    )

    def protection(self, rule: OwnRule) -> RecordPart | None:
        return None if rule.extras["ignores_armour"] else RecordPart("armour", FEW, _("Armour"), 0)

    def strike(
        self, dice: Dice, hits: int, rule: OwnRule, protection: int | None, rules: RaidRules
    ) -> Effects:
        by = {_("the weapon"): rule.extras["wound_bonus"], _("armour"): -(protection or 0)}
        wounds = dice.tally(hits, wound_table(dice, "raid.wound-roll", by, rules))[WOUND]
        return ("wounds", wounds), ("stun", int(not wounds))

    def how_hits_work(self, rule: OwnRule) -> Words:
        roll, bonus = _("Each hit rolls to wound."), rule.extras["wound_bonus"]
        return joined(
            [
                _("Each hit rolls to wound at {n:+}.", n=bonus) if bonus else roll,
                _("Armour does not count.") if rule.extras["ignores_armour"] else "",
                _("If none wounds, the target takes a stun marker."),
            ]
        )

    def who_may_take(self, rule: OwnRule) -> Words:
        cost = _n("{n} point", "{n} points", as_number(rule.extras["points"]))
        if troops := [TROOPS[id] for id in rule.extras["troops"] or ()]:
            return _("{troops} may take it, for {cost} a figure.", troops=troops, cost=cost)
        return _("Any unit may take it, for {cost} a figure.", cost=cost)

    def ways_to_give(self, force: Mapping[str, Any], rule: OwnRule) -> Iterator[dict[str, Any]]:
        """The largest unit first."""
        units = force.get("unit", [])
        for unit in sorted(units, key=lambda each: -each.get("figures", 1)):
            given = unit | {"equipment": [*unit.get("equipment", ()), rule.row]}
            yield {**force, "unit": [given if each is unit else each for each in units]}
