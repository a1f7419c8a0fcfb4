"""Raid by post: the orders that can be queued, and the questions that can be answered for good."""

from collections.abc import Iterator

from warumpire.engine import Claim, Question
from warumpire.engine.asking.in_advance import (
    NEAREST,
    AdvanceOrder,
    Commandable,
    PostalRules,
    StandingChoice,
    StandingReaction,
)
from warumpire.games.raid.screen import aftermath
from warumpire.games.raid.sequence import activation, maintenance, moving, orders, reactions
from warumpire.games.raid.sequence.raid_order import order_called
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import _

BAD_LUCK = -1
"""Successes short of the average, at which a roll is worth a card."""

_TO_A_PLACE = orders.RaidMove, orders.RaidRun, orders.Disengage
_AT_AN_ENEMY = orders.Shoot, orders.Charge, orders.Attack
_PLAIN = orders.Regroup, orders.Reload, orders.Shelter
_NEED_A_WEAPON = orders.Shoot, orders.Reload


def _units(game: RaidState, side: str, rules: RaidRules) -> Iterator[Commandable]:
    for unit in game.living(side):
        active = game.activation_of(unit)
        has_acted = not game.turn or unit.used or (active is not None and not game.can_act(active))
        if unit.stands:
            offered = list(_orders(game, unit, rules))
            yield Commandable(unit.id, unit.name, game.turn + has_acted, offered)


def _orders(game: RaidState, unit: RaidUnit, rules: RaidRules) -> Iterator[AdvanceOrder]:
    for order in (*_TO_A_PLACE, *_PLAIN, *_AT_AN_ENEMY):
        row = rules.orders.get(order.id)
        if row is None or (order in _NEED_A_WEAPON and not unit.item("ranged", rules)):
            continue
        name = order_called(row.name)
        if order not in _AT_AN_ENEMY:
            yield AdvanceOrder(row.id, name, "", order in _TO_A_PLACE)
            continue
        yield AdvanceOrder(f"{row.id}:{NEAREST}", _("the nearest it can"), name)
        for enemy in (each for each in game.enemies_of(unit) if each.stands):
            yield AdvanceOrder(f"{row.id}:{enemy.id}", enemy.name, name)


def _selects(question: Question) -> bool:
    return question.rule == activation.RULE and question.key == "select"


def _ordered(question: Question) -> str:
    is_an_order = question.rule == activation.RULE and not _selects(question)
    return question.key if is_an_order and question.kind == "choice" else ""


def _went_badly(side: str, claim: Claim) -> bool:
    return claim.throw is not None and claim.throw.side == side and claim.throw.luck <= BAD_LUCK


REACTIONS = {
    "charged": StandingReaction(
        _("A unit is charged"),
        {
            "shoot": StandingChoice(_("Shoot if it can, or fight"), ["hold", "attack"]),
            "fight": StandingChoice(_("Fight"), ["attack"]),
            "flee": StandingChoice(_("Flee"), ["flee"]),
        },
        reactions.RULE,
    ),
    "opportunity": StandingReaction(
        _("An Opportunity Charge is open"),
        {
            "pass": StandingChoice(_("Let it pass"), ["pass"]),
            "charge": StandingChoice(_("Charge"), ["charge:*"]),
        },
        moving.OPPORTUNITY,
    ),
    "casualty": StandingReaction(
        _("A figure must fall"),
        {
            "last": StandingChoice(_("The last of its unit"), ["*"], -1),
            "first": StandingChoice(_("The first of its unit"), ["*"]),
        },
        "raid.casualties",
    ),
    "melee-won": StandingReaction(
        _("A unit wins a melee"),
        {
            "close": StandingChoice(_("Its free figures close in"), ["close", "done"]),
            "push": StandingChoice(_("It pushes, and closes in"), ["push:*", "close", "done"]),
            "stand": StandingChoice(_("It stands fast"), ["done"]),
        },
        aftermath.RULE,
    ),
    "honour": StandingReaction(
        _("Samurai face an Honour Roll"),
        {
            "roll": StandingChoice(_("They roll"), ["roll"]),
            "wound": StandingChoice(_("Pass by taking a wound"), ["take-a-wound"]),
        },
        "raid.titles",
    ),
    "challenged": StandingReaction(
        _("A hero is challenged"),
        {
            "accept": StandingChoice(_("Accept"), ["accept"]),
            "refuse": StandingChoice(_("Refuse, and take a stun marker"), ["refuse"]),
        },
        "raid.challenge",
    ),
    "bad-roll": StandingReaction(
        _("A roll of yours goes badly"),
        {"card": StandingChoice(_("Offer a card to repeat it"), claims=_went_badly)},
    ),
    "initiative": StandingReaction(
        _("You win the initiative"),
        {
            "first": StandingChoice(_("Act first"), ["*"]),
            "second": StandingChoice(_("Act second"), ["*"], -1),
        },
        "raid.initiative",
    ),
    "turn-end": StandingReaction(
        _("A turn is over"),
        {"next": StandingChoice(_("Go on to the next"), ["next"])},
        maintenance.RULE,
        "turn-end",
    ),
}

POSTAL_RULES = PostalRules(
    _(
        "Each side deploys all of its units in one go, and an Opportunity Charge is asked about. "
        "Queued orders play on at once, so the moment for a command card may pass."
    ),
    REACTIONS,
    _units,
    _selects,
    _ordered,
    activation.GiveUp.id,
)
