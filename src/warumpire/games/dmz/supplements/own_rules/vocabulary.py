"""What an own rule can say in DMZ."""

from collections.abc import Iterator, Mapping
from typing import Any

from warumpire.dice import Dice
from warumpire.forces import COST
from warumpire.games.dmz.force import SIDE_NAMES
from warumpire.games.dmz.rules.hits import KILL, SHOCK, effect_table
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import COVER
from warumpire.lengths import INCH
from warumpire.messages import Words, _, _n, joined
from warumpire.numerals import as_number
from warumpire.own_rules import model
from warumpire.own_rules.columns import choices
from warumpire.own_rules.model import Effects, OwnRule
from warumpire.own_rules.records import RecordPart
from warumpire.own_rules.vocabulary import OwnEffect, OwnTrigger, Vocabulary
from warumpire.rulings import YES_NO, Count, Flag, ListOf, Maybe, Whole

TRIGGERS = {
    model.ENEMY_DEPLOYS: OwnTrigger(
        _("An enemy unit deploys"), _("It may be sprung on an enemy unit that has just deployed.")
    ),
    model.ENEMY_MOVES: OwnTrigger(
        _("An enemy unit moves"), _("It may be sprung on an enemy unit as that moves.")
    ),
    model.FIRED_ON: OwnTrigger(
        _("One of your units is fired on"),
        _("When one of your units has been fired on, it may be used on the unit that fired."),
        _(
            "It may be used on one of your units that is about to be fired on. "
            "The shot is lost if that unit moves or is harmed."
        ),
    ),
    model.LEADER: OwnTrigger(
        _("A leader spends an initiative"),
        _("A leader may spend an initiative to use it on an enemy unit."),
        _("A leader may spend an initiative to use it on one of your units."),
    ),
    model.ORDER: OwnTrigger(
        _("A unit is given it as an order"),
        _("In place of firing or moving, a unit may use it on an enemy unit."),
        _("In place of firing or moving, a unit may use it on itself, or on a friend in range."),
    ),
    model.TURN_END: OwnTrigger(
        _("A turn ends"),
        _("As a turn ends, it is rolled for every enemy unit."),
        _("As a turn ends, it is rolled for each of your units."),
    ),
}
CONDITIONS = {
    "in-sight": _("the target is in sight"),
    "in-cover": _("the target is in cover"),
    "tactical": _("the target is tactical"),
    "pinned": _("the target is pinned"),
    "shocked": _("the target has shock"),
    "led": _("the target has a leader"),
    "specialist": _("the target has a specialist"),
    "senior": _("a senior leader orders it"),
    "night": _("it is night"),
}
EFFECTS = {
    model.HITS: OwnEffect(_("Hits"), _n("{n} hit", "{n} hits"), None, 0),
    "kills": OwnEffect(_("Kills"), _n("{n} kill", "{n} kills"), Count(_n("kill", "kills")), 1),
    "shock": OwnEffect(_("Shock"), _("{n} shock"), Count(_n("shock", "shock")), 0.45),
    "pin": OwnEffect(_("Pinned for now"), _("a pin"), Flag(_("pinned"), _("not pinned")), 0.8),
    "move": OwnEffect(
        _("Falls back, in inches"),
        _('{n}" back'),
        Count(_n("inch back", "inches back"), quiet=True),
        0.05,
    ),
    "remove": OwnEffect(
        _("Taken off the table"),
        _("off the table"),
        Flag(_("taken off the table"), _("still on the table")),
        6,
    ),
    "morale": OwnEffect(
        _("Force morale lost"),
        _("{n} force morale lost"),
        Count(_n("force morale lost", "force morale lost")),
        3,
    ),
    "rally": OwnEffect(
        _("Shock rallied"),
        _("{n} shock rallied"),
        Count(_n("shock rallied", "shock rallied")),
        -0.3,
    ),
    "shelter": OwnEffect(
        _("Counts as tactical"), _("tactical"), Flag(_("tactical"), _("not tactical")), -0.6
    ),
}


class DmzVocabulary(Vocabulary):
    game, unit = "dmz", INCH
    triggers, conditions, effects = TRIGGERS, CONDITIONS, EFFECTS
    hits_give = ("kills", "shock")
    price = RecordPart("cost", COST, _("Support points"), 1)
    takers = RecordPart(
        "sides", Maybe(ListOf(choices(SIDE_NAMES), least=1), "all"), _("Who may take it"), "all"
    )
    about_hits = (
        RecordPart("ignores-cover", YES_NO, _("Its hits ignore cover"), False),
        RecordPart("shock-each", Whole(1, 5), _("Shock for each shock result"), 1),
    )

    def protection(self, rule: OwnRule) -> RecordPart | None:
        return (
            None if rule.extras["ignores_cover"] else RecordPart("cover", COVER, _("Cover"), "open")
        )

    def strike(
        self, dice: Dice, hits: int, rule: OwnRule, protection: str | None, rules: DmzRules
    ) -> Effects:
        results = dice.tally(hits, effect_table(rules.cover[protection or "open"]))
        return ("kills", results[KILL]), ("shock", results[SHOCK] * rule.extras["shock_each"])

    def how_hits_work(self, rule: OwnRule) -> Words:
        effect = _("Each hit rolls for its effect in the target's cover.")
        if rule.extras["ignores_cover"]:
            effect = _("Each hit rolls for its effect as if in the open.")
        each = rule.extras["shock_each"]
        return joined([effect, _("A shock result is worth {n}.", n=each) if each > 1 else ""])

    def who_may_take(self, rule: OwnRule) -> Words:
        cost = _n("{n} support point", "{n} support points", as_number(rule.extras["cost"]))
        if sides := [SIDE_NAMES[side] for side in rule.extras["sides"] or ()]:
            return _("{sides:or} forces may take it, for {cost}.", sides=sides, cost=cost)
        return _("Any force may take it, for {cost}.", cost=cost)

    def ways_to_give(self, force: Mapping[str, Any], rule: OwnRule) -> Iterator[dict[str, Any]]:
        """A force with no list buys in the game, and would buy nothing more if it had one."""
        if force.get("support"):
            yield {**force, "support": [*force["support"], {"option": rule.row}]}
