"""The points at which a supplement may change a game of DMZ. `roles` has one for its forces.

Rulings use this too, so it loads nothing of the sequence of play.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from warumpire.plugins.hooks import Forbid, Modify, Offers, React

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping, Sequence
    from fractions import Fraction
    from random import Random

    from warumpire.board.bases import Base
    from warumpire.board.scene import Scene
    from warumpire.board.scenery import Fieldwork
    from warumpire.dice import Dice
    from warumpire.engine import Card, Claim, Deed, Entrant, Field, Option, Preview, Question, Sees
    from warumpire.engine.umpire.players import Decision
    from warumpire.games.dmz.bots.greedy import DmzGreedy
    from warumpire.games.dmz.ground import DmzPlay, Troops
    from warumpire.games.dmz.sequence.activation import DiceOrder
    from warumpire.games.dmz.sequence.chain_dice import ChainDieOrder
    from warumpire.games.dmz.sequence.driving import VehicleOrder
    from warumpire.games.dmz.sequence.interrupts import Interrupt
    from warumpire.games.dmz.sequence.leading import LeaderOrder
    from warumpire.games.dmz.sequence.orders import DmzOrder
    from warumpire.games.dmz.sequence.supports import Shop
    from warumpire.games.dmz.settings import DmzRules
    from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
    from warumpire.games.dmz.troops import DmzUnit, Leader, Team
    from warumpire.lengths import Length
    from warumpire.messages import Words


class Specialist(NamedTuple):
    """A man who joins a team, in its `specialists`, and is a secret until it deploys.

    He counts in its size, fires as a rifleman, and is its last casualty.
    """

    id: str
    """One word, which is also his marker."""
    name: Words
    rule: str
    initial: str
    emblem: str = "rifle"


class Standoff(NamedTuple):
    """Ambushers keep further than this from their target. With no rule, it is only advice."""

    gap: Length
    rule: str = ""
    cause: Words = ""
    """Who keeps them off: 'the dog'."""


class Sighting(NamedTuple):
    """A side's chance to act, as an enemy moves, or just after he has deployed or attacked."""

    side: DmzSide
    enemy: Troops
    deploying: bool
    moving: bool = False


@dataclass
class DmzShot:
    """Troops are about to be fired on or, if it `is_over`, just have been."""

    firer: Troops
    target: Troops
    is_over: bool = False
    is_lost: bool = False
    """Set this beforehand, and nothing is fired."""


class Ambush(NamedTuple):
    unit: DmzUnit
    target: Troops
    support: Support | None
    """There is none if a Chain of Command die paid for it."""
    caught: list[DmzUnit]
    """Add those who are to be pinned once the whole attack is over."""


# Before the game

MUSTERED: React[DmzRules, [DmzState, DmzSide, Entrant]] = React()
"""A side's platoon has been raised, and its supports are yet to be bought."""
SUPPORT_POINTS: Modify[DmzPlay, Fraction, [DmzSide]] = Modify()
"""What a side has to spend."""
SHOP_FIELDS: Modify[Shop, list[Field], []] = Modify()
"""The form on which a side buys its supports. It begins with a count for each row of the table."""
BASKET: Modify[Shop, list[Written], [Mapping[str, Any]]] = Modify()
"""The entries that those fields' answers come to, as a force's file would have them."""
DELIVERED: React[DmzPlay, [DmzSide, Any, Support | None]] = React()
"""A side is given an entry of its force. Troops, and what joins a squad, have no `Support`."""
SUPPORTS_BOUGHT: React[DmzPlay, []] = React()
"""Both sides have theirs."""
PREPARING: React[DmzPlay, []] = React()
"""The jump-off points are down, and the first phase is next."""

# The sequence of play

DEPLOY_RANGE: Modify[DmzPlay, Length, [DmzUnit]] = Modify()
"""How far from a jump-off point a unit may be placed."""
SIGHTED: React[DmzPlay, [Sighting]] = React()
"""For what happens by itself, before the side may break in."""
FIRED_ON: React[DmzPlay, [DmzShot]] = React()
"""Before each shot and, if both are still on the table, after it."""
STANDOFFS: Offers[DmzRules, Standoff, [DmzState, Troops]] = Offers()
"""How far ambushers keep from this target."""
AMBUSH_RANGE: Modify[DmzRules, Length, [Dice, DmzUnit]] = Modify()
"""How far from a jump-off point these ambushers may be placed."""
AMBUSH_PREVIEW: Modify[DmzPlay, Preview, [Ambush, Sequence[Base]]] = Modify()
"""What a player is shown before springing it. A real table has no places for its men."""
AMBUSH_LAID: React[DmzPlay, [Ambush]] = React()
"""The ambushers are placed, and are about to fire."""
SPOTTING: Modify[DmzRules, int, [Dice, Collection[str]]] = Modify()
"""What a unit with these specialists must roll to detect a trick."""
TURN_END: React[DmzPlay, [DmzSide]] = React()
"""A turn is ending for each side in turn, and its shock is yet to be checked."""

# Orders. Each handler makes new ones, as an order serves only one menu.

DICE_ORDERS: Offers[DmzPlay, DiceOrder[Any], []] = Offers()
"""Further uses of command dice."""
INFANTRY_ORDERS: Offers[DmzPlay, DmzOrder[DmzUnit, Any], []] = Offers()
"""What an activated team or squad may do, in place of firing or moving."""
ARRIVAL_ORDERS: Offers[DmzPlay, DmzOrder[Team, Any], []] = Offers()
"""What each team may do as it deploys. Its unit may still fire afterwards."""
LEADER_ORDERS: Offers[DmzPlay, LeaderOrder[Any], []] = Offers()
"""Further uses of a leader's initiatives."""
VEHICLE_ORDERS: Offers[DmzPlay, VehicleOrder[Any], []] = Offers()
"""Further uses of a vehicle's."""
CHAIN_DIE_ORDERS: Offers[DmzPlay, ChainDieOrder[Any], []] = Offers()
"""Further uses of a Chain of Command die, between activations."""
REACTIONS: Offers[DmzPlay, DmzOrder[Sighting, Any], []] = Offers()
"""What may be claimed against an enemy, as overwatch fire is. `legal` is tried along his move."""
INTERRUPTS: Offers[DmzPlay, Interrupt[Any], []] = Offers()
"""Further ways to use a side's one interrupt in a phase."""
TRACKED_ORDERS: Offers[DmzPlay, DmzOrder[DmzSide, Any], []] = Offers()
"""In the tracker, what else a side may do. The card of a unit that is its target has it too."""
FORBIDDEN: Forbid[DmzPlay, [Deed]] = Forbid()
"""Any order at all, for this actor and this target, except that of doing nothing."""

# What there is to see

SPECIALISTS: Offers[DmzRules, Specialist, []] = Offers()
"""The sorts of men who can join a team."""
CARDS: Offers[DmzRules, Card, [DmzState, Sees, Support | None]] = Offers()
"""Those that follow a support's own card, and with none, those that come last of all."""
BUILT: Offers[DmzRules, Fieldwork, [DmzState]] = Offers()
"""What has been built. It tells on cover and movement, and at a real table has no outline."""
SCENE: Modify[DmzRules, Scene, [DmzState, Sees]] = Modify()
"""The board, as one seat sees it."""

# Bots. Each hook is given the mind that is thinking, whose `game` has none of the enemy's secrets.

ADVICE: Offers[DmzRules, Decision, [DmzGreedy, Question]] = Offers()
"""The answer to a question of the supplement's own. The first is taken."""
WORTH: Modify[DmzRules, float, [DmzGreedy, Option | Claim]] = Modify()
"""Of an order, in enemy men. One that the base game does not know begins at 0."""
LEADERS_PROSPECTS: Offers[DmzRules, float, [DmzGreedy, Leader, list[DmzUnit]]] = Offers()
"""The worth of each further order that a leader could give, with these units in his range."""
WISHES: Offers[DmzRules, tuple[int, Written], [DmzGreedy]] = Offers()
"""Answers to the shop's fields, each with its rank among those in `bots.shopping`."""
INVENTED: React[DmzRules, [DmzState, DmzSide, Random]] = React()
"""A guess at the game has given this side some supports. Add the secrets that go with them."""
