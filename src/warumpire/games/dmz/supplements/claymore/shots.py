"""One claymore against one unit, as the tape or the geometry finds it."""

from collections.abc import Mapping
from typing import NamedTuple

from warumpire.engine import Option
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.supplements.claymore.rules import Claymore
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreBand
from warumpire.games.dmz.troops import DmzUnit
from warumpire.lengths import Length
from warumpire.messages import Words, _

HOLD = Option("hold", _("Hold it back"), aside=True)


class MineShot(NamedTuple):
    target: DmzUnit
    range: Length
    """To the nearest part of the whole unit."""
    covers: Mapping[str, str]
    """Of each of its teams that is in the arc."""

    @property
    def struck(self) -> DmzUnit:
        return self.target.only(team for team in self.target.teams if team.id in self.covers)

    def situation(self, game: DmzState, rules: DmzRules) -> Claymore:
        squad = self.target.teams[0].squad if self.target.teams else ""
        teams = [team for team in game.teams.values() if team.squad == squad and not team.parent]
        teamless = bool(squad) and len(teams) == 1
        covers = tuple((cover, 1) for cover in self.covers.values())
        return Claymore(range=self.range, covers=covers, teamless=teamless)


def chance_to_hit(band: ClaymoreBand) -> Words:
    return _("hits on {n}+", n=band.hits_on) if band.hits_on > 1 else _("every die hits")
