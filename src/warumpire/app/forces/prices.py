"""What a choice would cost and why it is barred, found by auditing the list with it made."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from warumpire.app.forces.army_lists import ArmyList
from warumpire.forces import Offer
from warumpire.messages import Words
from warumpire.numerals import as_number
from warumpire.rulings import Points
from warumpire.rulings.origins import Origin


class TriedChoice(NamedTuple):
    price: int | float
    """What it would add to the total."""
    bars: tuple[Words, ...]
    """The faults that it would bring."""


class Recruit(NamedTuple):
    offer: Offer
    trial: TriedChoice
    origin: Origin | None
    """Of its price, if that is not official."""


def trial(before: ArmyList, after: ArmyList) -> TriedChoice:
    old, new = before.audited.audit, after.audited.audit
    bars = dict.fromkeys(bar for _fault, bar in Counter(new.bars) - Counter(old.bars))
    return TriedChoice(as_number(new.spent - old.spent), tuple(bars))


def recruits(army: ArmyList) -> list[Recruit]:
    return [
        Recruit(offer, trial(army, army.added(offer.entry)), _price_origin(army, offer.entry))
        for offer in army.form.offers(army.rules)
    ]


def _price_origin(army: ArmyList, entry: Mapping[str, object]) -> Origin | None:
    alone = replace(army, entries=()).added(entry)
    used = alone.audited.reader.unofficial()
    return next((value.origin for value in used if isinstance(value.kind, Points)), None)
