"""The claymore on paper: its rules, its ranges, and a template of its arc."""

from collections.abc import Iterator

from warumpire.forces.reading import Force
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.claymore import CLAYMORES
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.messages import (
    _,
    _p,
)
from warumpire.paper import Cutout, FanBand, Grid, Marked, RuleText, Section, counters, fan
from warumpire.plugins.paper_hooks import CUTOUTS, REFERENCE, ROSTER


def _ranges(clerk: RuleText) -> Grid:
    return clerk.table(
        "claymore-bands", "", up_to=_p("heading", "Up to"), hits_on=_p("heading", "Hits on")
    )


@CLAYMORES.offers(REFERENCE)
def reference(rules: DmzRules, clerk: RuleText) -> Iterator[Section]:
    when = map(clerk.rule, ("claymore-trigger", "temporary-pin"))
    yield Section(_p("heading", "Claymores"), [clerk.rule("claymore"), _ranges(clerk), *when])


@CLAYMORES.offers(ROSTER)
def ranges(rules: DmzRules, clerk: RuleText, force: Force) -> Iterator[Section]:
    if any(entry.claymores for entry in force.entries):
        yield Section(_("Claymore ranges"), [_ranges(clerk)])


@CLAYMORES.offers(CUTOUTS)
def template(base: DmzRules, clerk: RuleText) -> Iterator[Cutout]:
    rules = base.of(ClaymoreRules)
    safety = rules.claymore_safety_zone
    lines: list[Marked] = [_("Safety zone"), clerk.value("claymore-arc", _("Claymore, {value}"))]
    bands = [FanBand(safety, clerk.value("claymore-safety-zone"), lines)]
    dice = clerk.filled(_("{claymore-dice} dice a team, or {claymore-teamless-dice} with no teams"))
    for band in sorted(rules.claymore_bands.values(), key=lambda band: band.up_to):
        key = f"claymore-bands.{band.id}"
        wording = _("Hits on {value}") if band.hits_on > 1 else _("Every die hits")
        need = clerk.value(f"{key}.hits-on", wording)
        if band.up_to > safety:
            bands.append(FanBand(band.up_to, clerk.value(f"{key}.up-to"), [need, dice]))
    yield fan(_p("counter", "Claymore"), float(rules.claymore_arc), bands)
    yield from counters(
        rules.ambush_claymores + rules.entrenched_claymores, _p("counter", "Claymore"), "green"
    )
