"""When each own rule comes into a game of DMZ."""

from collections.abc import Iterable, Iterator
from typing import Any

from warumpire.engine import Card, Sees, deeds
from warumpire.games.dmz import hooks
from warumpire.games.dmz.force import Purchase
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.sequence.leading import InCommand, LeaderOrder
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support
from warumpire.games.dmz.supplements.own_rules import OWN_RULES
from warumpire.games.dmz.supplements.own_rules.settings import BOOK
from warumpire.games.dmz.supplements.own_rules.umpire import DmzOwnUmpire, Use, used_by
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import _
from warumpire.own_rules import model
from warumpire.own_rules.model import ENEMY, OwnRule
from warumpire.own_rules.orders import UseOwnRule
from warumpire.own_rules.umpire import spoils_the_shot, times_used


class UseSupport(UseOwnRule[DmzOwnUmpire], DmzOrder[Any, Use]):
    def support_used(self, play: DmzPlay, use: Use) -> Support:
        return play.game.supports[use.holder]

    def carry_out(self, play: DmzPlay, actor: Any, use: Use) -> None:
        self.halts = "move" in self.umpire.carry_out(play, use)


def _each(play: DmzPlay, *when: str) -> list[tuple[DmzOwnUmpire, OwnRule]]:
    if not DmzOwnUmpire.book.rules(play.house):
        return []
    umpire = DmzOwnUmpire(play.game, play.rules)
    return [(umpire, rule) for rule in umpire.triggered(*when)]


@OWN_RULES.on(hooks.DELIVERED)
def is_shown_unless_secret(
    play: DmzPlay, side: DmzSide, entry: Purchase, support: Support | None
) -> None:
    rule = BOOK.row(play.house, entry.option)
    if support and rule and not rule.secret:
        support.hidden = False
        text = _("{side} has {rule}.", side=play.game.names[side.id], rule=support.name)
        play.say(rule.id, text, side.id)


class SpringOnSight(UseSupport):
    """On an enemy who deploys, or moves."""

    def uses(self, seen: hooks.Sighting) -> Iterable[Use]:
        is_now = seen.deploying if self.rule.when == model.ENEMY_DEPLOYS else seen.moving
        return self.umpire.uses(self.rule, seen.side.id, [seen.enemy] * is_now)


@OWN_RULES.offers(hooks.REACTIONS)
def may_be_claimed(play: DmzPlay) -> Iterable[SpringOnSight]:
    return (SpringOnSight(*each) for each in _each(play, model.ENEMY_DEPLOYS, model.ENEMY_MOVES))


class CallForIt(UseSupport, LeaderOrder[Use]):
    def uses(self, command: InCommand) -> Iterable[Use]:
        units = self.umpire.all_it_affects(self.rule, command.side)
        return self.umpire.uses(self.rule, command.side, units, DmzUnit.alone(command.leader))


@OWN_RULES.offers(hooks.LEADER_ORDERS)
def for_an_initiative(play: DmzPlay) -> Iterable[CallForIt]:
    return (CallForIt(*each) for each in _each(play, model.LEADER))


class UseAsAnOrder(UseSupport):
    def uses(self, unit: DmzUnit) -> Iterable[Use]:
        rule = self.rule
        reaches_others = rule.affects == ENEMY or rule.range
        units = self.umpire.all_it_affects(rule, unit.side) if reaches_others else [unit]
        return self.umpire.uses(rule, unit.side, units, unit)


@OWN_RULES.offers(hooks.INFANTRY_ORDERS)
def as_an_order(play: DmzPlay) -> Iterable[UseAsAnOrder]:
    return (UseAsAnOrder(*each) for each in _each(play, model.ORDER) if not play.game.tracked)


class AnswerFire(UseSupport):
    """On its own unit before the shot, and on the firer after it."""

    def uses(self, shot: hooks.DmzShot) -> Iterable[Use]:
        unit, origin = (shot.firer, shot.target) if shot.is_over else (shot.target, shot.firer)
        is_now = shot.is_over == (self.rule.affects == ENEMY)
        return self.umpire.uses(self.rule, shot.target.side, [unit] * is_now, origin)


@OWN_RULES.on(hooks.FIRED_ON)
def under_fire(play: DmzPlay, shot: hooks.DmzShot) -> None:
    if orders := [AnswerFire(*each) for each in _each(play, model.FIRED_ON)]:
        effects = orders[0].umpire.react(play, shot.target.side, deeds(play, shot, orders))
        shot.is_lost |= spoils_the_shot(effects)


class UseWhenever(UseSupport):
    """The tracker does not know who is activated, nor of fire that was never entered."""

    def uses(self, side: DmzSide) -> Iterable[Use]:
        is_now = (side.id == self.umpire.game.active) == (self.rule.when == model.ORDER)
        units = self.umpire.all_it_affects(self.rule, side.id) if is_now else ()
        return self.umpire.uses(self.rule, side.id, units)


@OWN_RULES.offers(hooks.TRACKED_ORDERS)
def in_the_tracker(play: DmzPlay) -> Iterable[UseWhenever]:
    return (UseWhenever(*each) for each in _each(play, model.ORDER, model.FIRED_ON))


@OWN_RULES.on(hooks.TURN_END)
def as_the_turn_ends(play: DmzPlay, side: DmzSide) -> None:
    for umpire, rule in _each(play, model.TURN_END):
        for support in play.game.unspent(side.id, rule.id):
            uses = umpire.uses(rule, side.id, umpire.all_it_affects(rule, side.id))
            umpire.by_itself(play, (use for use in uses if use.holder == support.id))


@OWN_RULES.offers(hooks.CARDS)
def uses_left(
    rules: DmzRules, game: DmzState, sees: Sees, support: Support | None
) -> Iterator[Card]:
    rule = BOOK.rules(rules.house).get(support.role) if support else None
    if support and rule and (rule.uses or 0) > 1 and not (support.hidden or support.used):
        marker = times_used(rule, support.id)
        holder, group = used_by(game, support.side), _("Support")
        id, title = f"{support.id}-uses", _("Uses of {rule}", rule=support.name)
        yield Card(id, support.side, title, "", holder, [marker], group, part_of=support.id)
