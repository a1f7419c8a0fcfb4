"""DMZ's gauges and markers."""

from collections.abc import Iterator

from warumpire.games.dmz.settings import DmzRules
from warumpire.lengths import cm
from warumpire.messages import (
    Words,
    _,
    _p,
)
from warumpire.paper import Cutout, FanBand, RuleText, counters, fan, gauge
from warumpire.paper.cutouts import Tint

MOST_JUMP_OFFS = 8

_SIDES: dict[Words, Tint] = {_p("Free World, on a counter", "FW"): "blue", "VC": "red"}


def cutouts(clerk: RuleText, rules: DmzRules) -> Iterator[Cutout]:
    watch = FanBand(cm(3.5), "", [_p("counter", "Overwatch"), clerk.value("overwatch-arc")])
    yield from [fan(_p("counter", "Overwatch"), float(rules.overwatch_arc), [watch])] * 4
    for name, key in (
        (_("Senior leader commands"), "senior-range"),
        (_("Junior leader commands"), "junior-range"),
        (_("Together, or too near an enemy"), "nearby"),
    ):
        yield gauge(name, getattr(rules, key.replace("-", "_")), clerk.value(key))
    for side, tint in _SIDES.items():
        for n in range(1, rules.patrol_markers + 1):
            yield from counters(1, _p("counter", "{side} patrol", side=side), tint, str(n))
        for n in range(1, min(rules.jump_offs, MOST_JUMP_OFFS) + 1):
            yield from counters(1, _p("counter", "{side} jump-off", side=side), tint, str(n))
    for shock, copies in ((1, 14), (2, 8), (5, 4)):
        yield from counters(copies, _p("counter", "Shock"), "amber", str(shock))
    yield from counters(6, _p("counter", "Pinned"), "red")
    yield from counters(4, _p("counter", "Broken"), "red")
    yield from counters(3, _p("counter", "Temporary pin"), "red")
    yield from counters(6, _p("counter", "Tactical"), "grey")
    yield from counters(4, _p("counter", "Covering fire"), "grey")
