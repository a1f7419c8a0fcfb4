"""The booby trap on paper."""

from collections.abc import Iterator

from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.booby_trap import TRAP
from warumpire.games.dmz.supplements.booby_trap.settings import TrapRules
from warumpire.messages import (
    _,
    _p,
)
from warumpire.paper import Cutout, RuleText, Section, counters
from warumpire.plugins.paper_hooks import CUTOUTS, REFERENCE


@TRAP.offers(REFERENCE)
def reference(rules: DmzRules, clerk: RuleText) -> Iterator[Section]:
    yield Section(_("The booby trap"), [clerk.rule("booby-trap-trigger"), clerk.rule("booby-trap")])


@TRAP.offers(CUTOUTS)
def marker(rules: DmzRules, clerk: RuleText) -> Iterator[Cutout]:
    yield from counters(rules.of(TrapRules).trap_limit, _p("counter", "Booby trap"), "green")
