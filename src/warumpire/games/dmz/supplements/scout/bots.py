"""The expert hires a scout, as his squad can deploy twice as far out to get the first shot."""

from collections.abc import Iterator

from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.expert.planner import DmzExpert
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import Written
from warumpire.games.dmz.supplements.scout import SCOUT


@SCOUT.offers(hooks.WISHES)
def wishes(rules: DmzRules, mind: DmzGreedy) -> Iterator[tuple[int, Written]]:
    if isinstance(mind, DmzExpert):
        yield 32, {"scout-with": "1"}
