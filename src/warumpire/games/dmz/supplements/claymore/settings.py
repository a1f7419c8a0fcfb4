"""Every number of claymores."""

from collections.abc import Iterator

from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import FEW, INCHES, POOL, TARGET
from warumpire.lengths import Length
from warumpire.messages import Words
from warumpire.rulings import (
    READING,
    SUPPLEMENT,
    Degrees,
    Row,
    SettingGroup,
    Table,
    WordList,
    column,
    one_of,
)
from warumpire.rulings.settings import ties


class ClaymoreBand(Row):
    up_to = column(INCHES, "reaches", "dmz.claymore", SUPPLEMENT)
    hits_on = column(TARGET, "hits on", "dmz.claymore", SUPPLEMENT)


class ClaymoreRules(DmzRules):
    roles = WordList("claymore")

    under = SettingGroup("dmz.claymore-limit", SUPPLEMENT)
    ambush_claymores = under(FEW, 2, "Claymores with Ambush")
    claymores_each = under(FEW, 1, "Claymores for each entrenchment")
    entrenched_claymores = under(FEW, 2, "Claymores with all entrenchments")
    claymore_cap = under(
        one_of("per-route", "overall"), "per-route", "The claymore limit is", READING
    )

    under = SettingGroup("dmz.claymore-arc", SUPPLEMENT)
    claymore_arc = under(Degrees(0, 360), 90, "Width of a claymore's arc")

    under = SettingGroup("dmz.claymore-trigger", SUPPLEMENT)
    claymore_initiative = under(FEW, 1, "Initiatives to fire a claymore")

    under = SettingGroup("dmz.claymore", SUPPLEMENT)
    claymore_dice = under(POOL, 4, "Claymore dice for each team")
    claymore_teamless_dice = under(POOL, 8, "Claymore dice for a squad with no teams")
    claymore_targets = under(
        one_of("one-unit", "all-in-arc"), "one-unit", "A claymore strikes", READING
    )
    claymore_safety_zone = under(INCHES, 4, "A claymore's safety zone")
    claymore_shock = under(FEW, 2, "Shock for each shock result of a claymore")
    claymore_bands = Table(ClaymoreBand, "Claymore ranges")

    @property
    def limits(self) -> list[Length]:
        """Where the safety zone ends, and then each band."""
        return [self.claymore_safety_zone, *sorted(b.up_to for b in self.claymore_bands.values())]

    def band_at(self, far: Length) -> ClaymoreBand | None:
        """There is none in the safety zone, or past the longest range."""
        bands = sorted(self.claymore_bands.values(), key=lambda band: band.up_to)
        reached = (band for band in bands if self.claymore_safety_zone < far <= band.up_to)
        return next(reached, None)

    def contradictions(self) -> Iterator[Words]:
        return ties(self.claymore_bands, "up-to")
