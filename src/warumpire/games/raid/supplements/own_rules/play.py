"""When each own rule comes into a game of Raid."""

from collections.abc import Iterable, Iterator

from warumpire.engine import Card, Sees, deeds
from warumpire.games.raid import hooks
from warumpire.games.raid.force import UnitEntry
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Group, RaidState, RaidUnit
from warumpire.games.raid.supplements.own_rules import OWN_RULES
from warumpire.games.raid.supplements.own_rules.force import carried_by
from warumpire.games.raid.supplements.own_rules.settings import BOOK
from warumpire.games.raid.supplements.own_rules.umpire import RaidOwnUmpire, Use, used_by
from warumpire.messages import _
from warumpire.own_rules import model
from warumpire.own_rules.model import ENEMY, OwnRule
from warumpire.own_rules.orders import UseOwnRule
from warumpire.own_rules.umpire import spoils_the_shot, times_used


def _each(play: RaidPlay, *when: str) -> list[tuple[RaidOwnUmpire, OwnRule]]:
    if not RaidOwnUmpire.book.rules(play.house):
        return []
    umpire = RaidOwnUmpire(play.game, play.rules)
    return [(umpire, rule) for rule in umpire.triggered(*when)]


@OWN_RULES.on(hooks.MUSTERED)
def hide_the_secret_ones(
    rules: RaidRules, game: RaidState, unit: RaidUnit, entry: UnitEntry
) -> None:
    """The unit's price would give them away too."""
    for rule in (each for each in carried_by(entry, rules) if each.secret):
        unit.equipment.remove(rule.row)
        unit.price -= float(rule.extras["points"]) * (entry.cost is None)
        used_by(game, unit.side).hidden.setdefault(unit.id, []).append(rule.row)


class UseOnAny(UseOwnRule[RaidOwnUmpire]):
    def uses(self, holder: RaidUnit) -> Iterable[Use]:
        return self.umpire.on_any(self.rule, holder)


class UseOnMover(UseOwnRule[RaidOwnUmpire]):
    def uses(self, mover: RaidUnit) -> Iterator[Use]:
        for holder in self.umpire.game.enemies_of(mover):
            yield from self.umpire.uses(self.rule, holder, [mover], holder)


class AnswerShot(UseOwnRule[RaidOwnUmpire]):
    """On its own unit before the shot, and on the shooters after it."""

    def uses(self, shot: hooks.RaidShot) -> Iterable[Use]:
        unit, origin = (shot.firer, shot.target) if shot.is_over else (shot.target, shot.firer)
        is_now = shot.is_over == (self.rule.affects == ENEMY)
        return self.umpire.uses(self.rule, shot.target, [unit] * is_now, origin)


class UseForAnOrder(UseOwnRule[RaidOwnUmpire], RaidOrder[Use]):
    def __init__(self, umpire: RaidOwnUmpire, rule: OwnRule) -> None:
        super().__init__(umpire, rule)
        self.kind, self.engaged = (
            ("combat", "never") if rule.affects == ENEMY else ("support", "also")
        )

    def uses(self, group: Group) -> Iterable[Use]:
        return self.umpire.on_any(self.rule, group.unit)


@OWN_RULES.on(hooks.DEPLOYED)
def once_deployed(play: RaidPlay) -> None:
    """Each side is asked whatever it has. The tracker offers them for all of its first turn."""
    game, orders = play.game, [UseOnAny(*each) for each in _each(play, model.ENEMY_DEPLOYS)]
    for side in game.in_order() if orders and not game.tracker else ():
        while True:
            open_now = (deed for unit in game.living(side) for deed in deeds(play, unit, orders))
            if orders[0].umpire.react(play, side, open_now, asks=True) is None:
                break


@OWN_RULES.on(hooks.MOVED)
def after_a_move(play: RaidPlay, mover: RaidUnit) -> None:
    if orders := [UseOnMover(*each) for each in _each(play, model.ENEMY_MOVES)]:
        orders[0].umpire.react(play, play.game.enemy(mover.side), deeds(play, mover, orders))


@OWN_RULES.on(hooks.SHOT_AT)
def when_shot_at(play: RaidPlay, shot: hooks.RaidShot) -> None:
    if orders := [AnswerShot(*each) for each in _each(play, model.FIRED_ON)]:
        effects = orders[0].umpire.react(play, shot.target.side, deeds(play, shot, orders))
        shot.is_lost |= spoils_the_shot(effects)


@OWN_RULES.offers(hooks.ORDERS)
def as_an_order(play: RaidPlay) -> Iterable[UseForAnOrder]:
    counts_orders = play.game.pair or not play.game.tracked
    return (UseForAnOrder(*each) for each in _each(play, model.ORDER) if counts_orders)


@OWN_RULES.offers(hooks.TRACKED_ORDERS)
def in_the_tracker(play: RaidPlay) -> Iterable[UseOnAny]:
    at_first = [model.ENEMY_DEPLOYS] * (play.game.turn == 1)
    return (
        UseOnAny(*e) for e in _each(play, model.ORDER, model.ENEMY_MOVES, model.FIRED_ON, *at_first)
    )


@OWN_RULES.on(hooks.TURN_END)
def as_the_turn_ends(play: RaidPlay) -> None:
    for umpire, rule in _each(play, model.TURN_END):
        for holder in play.game.units.values():
            umpire.by_itself(play, umpire.on_any(rule, holder))


@OWN_RULES.offers(hooks.CARDS)
def a_card_for_each(rules: RaidRules, game: RaidState, sees: Sees) -> Iterator[Card]:
    for unit in game.units.values() if BOOK.rules(rules.house) else ():
        used = used_by(game, unit.side)
        hidden = used.hidden.get(unit.id, []) if sees(unit.side) else []
        for rule in filter(None, (BOOK.row(rules.house, id) for id in (*unit.equipment, *hidden))):
            is_gone = RaidOwnUmpire(game, rules).is_used_up(rule, unit.side, unit.id)
            yield Card(
                f"{unit.id}-{rule.row}",
                unit.side,
                rule.name,
                _("With {unit}", unit=unit.name),
                used,
                [times_used(rule, unit.id)],
                _("Your own rules"),
                "gone" if is_gone or not unit.figures else "",
                secret=rule.row in hidden,
                part_of=unit.id,
            )
