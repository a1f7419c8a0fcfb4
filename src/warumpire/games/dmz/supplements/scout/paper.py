"""The scout on paper."""

from collections.abc import Iterator

from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.scout import SCOUT
from warumpire.games.dmz.supplements.scout.settings import ScoutRules
from warumpire.messages import (
    _,
    _p,
)
from warumpire.paper import Cutout, RuleText, Section, counters, gauge
from warumpire.plugins.paper_hooks import CUTOUTS, REFERENCE


@SCOUT.offers(REFERENCE)
def reference(rules: DmzRules, clerk: RuleText) -> Iterator[Section]:
    names = ("scout-deploy", "scout-ambush", "scout-loyalty")
    yield Section(_("The Kit Carson scout"), list(map(clerk.rule, names)))


@SCOUT.offers(CUTOUTS)
def markers(base: DmzRules, clerk: RuleText) -> Iterator[Cutout]:
    rules, gap = base.of(ScoutRules), clerk.value("scout-ambush-gap")
    yield gauge(_("Ambushers keep from a scout"), rules.scout_ambush_gap, gap)
    yield from counters(rules.scout_limit, _p("counter", "Scout"), "green")
