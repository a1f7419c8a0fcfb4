"""The points at which Raid lets supplements in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from warumpire.board.scenery import Fieldwork
from warumpire.engine import Card, Claim, Order, Question, Sees
from warumpire.engine.bots.tactics import Outlook
from warumpire.engine.umpire.players import Decision
from warumpire.games.raid.force import UnitEntry
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import Words
from warumpire.plugins.hooks import Forbid, Modify, Offers, React


@dataclass
class RaidShot:
    """A unit is about to be shot at or, if it `is_over`, just has been."""

    firer: RaidUnit
    target: RaidUnit
    is_over: bool = False
    is_lost: bool = False
    """Set this beforehand, and nothing is shot."""


MUSTERED = React[RaidRules, [RaidState, RaidUnit, UnitEntry]]()
"""A unit has been made from its entry, and nobody has seen it yet."""

BEFORE_DEPLOYMENT = React[RaidPlay, [str]]()
"""A side's chance to prepare, after the Strategy roll. On screen it has its table edge by now."""

DEPLOYED = React[RaidPlay, []]()
"""Both forces are on the table."""

MOVED = React[RaidPlay, [RaidUnit]]()
"""A unit has made a Move or a Run, and has yet to face an Opportunity Charge."""

SHOT_AT = React[RaidPlay, [RaidShot]]()
"""Before and after each Shoot order."""

TRACKED_ORDERS = Offers[RaidPlay, Order[RaidPlay, RaidUnit, Any], []]()
"""In the tracker, what else a unit may do. Its card has it, and so has its target's."""

ORDERS = Offers[RaidPlay, RaidOrder[Any], []]()
"""New orders, each made afresh. One with the id of a row of the orders table stands for it."""

ORDER_BARRED = Forbid[RaidPlay, [RaidUnit, RaidOrder[Any]]]()
"""Why a unit may not be given an order, on its own, under Lead or as one of two at once."""

TURN_END = React[RaidPlay, []]()
"""The Maintenance Phase is over. The turn's markers and hands have yet to be cleared."""

SCENERY = Modify[RaidRules, tuple[Fieldwork, ...], [RaidState]]()
"""What stands besides the map's own pieces, with no outline at a real table. It is asked often."""

CARDS = Offers[RaidRules, Card, [RaidState, Sees]]()
"""More cards for a seat, after those of the sides and their units."""

TRAITS = Offers[RaidRules, Words, [RaidState, RaidUnit]]()
"""More words for a unit's card, after its equipment. Both sides read them."""

ADVICE = Offers[RaidRules, Decision, [Outlook[RaidState, RaidRules], Question]]()
"""A bot's answer to one of a supplement's own questions. It takes the first that it is given."""

CLAIMS = Offers[RaidRules, Decision, [Outlook[RaidState, RaidRules], Sequence[Claim]]]()
"""The same, for a supplement's own claims."""
