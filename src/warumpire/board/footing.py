"""Where a unit's figures may end, each alone and all together."""

from collections.abc import Sequence
from typing import NamedTuple

from warumpire.board.bases import Base, gap, is_near, spread, widest_link
from warumpire.board.crowd import Crowd
from warumpire.board.formation import Drill
from warumpire.board.paths import Gait
from warumpire.board.terrain import Terrain
from warumpire.lengths import Length, against, cm
from warumpire.messages import Words, _

TAKEN = _("Another figure is there.")
ONE_TAP = 46
"""The widest that the app spreads a unit with no limit of its own, so that a tap can place it."""


class Manner(NamedTuple):
    """A game's rules for how some troops stand and move."""

    cohesion: Length = cm(5)
    """The longest link in the chain that must join its figures."""
    keep_off: Length = cm(0)
    """They stay over this far from an enemy."""
    spread: Length | None = None
    """The furthest that any two of them may be apart."""
    gait: Gait = Gait(1.25)
    barred: frozenset[str] = frozenset()
    """Pieces that they cannot stand in."""
    keeps_shape: bool = False
    rule: str = ""
    """The one about cohesion, if that is not part of the move's own."""
    slack: float = 0
    """A distance this near to a limit is exactly at it."""


class Footing(NamedTuple):
    terrain: Terrain
    manner: Manner
    others: Crowd
    enemies: Crowd
    """Those that it keeps off."""

    def fits(self, base: Base) -> bool:
        return not (
            self.others.is_under(base)
            or self._too_near(base)
            or self.terrain.objection(base, self.manner.gait.nimble)
        )

    def _too_near(self, base: Base) -> list[Base]:
        reach = self.manner.keep_off.cm + self.manner.slack
        near = self.enemies.near(base, reach)
        return near and [enemy for enemy in near if is_near(base, enemy, reach)]

    def objection(self, base: Base) -> Words:
        """Why it does not fit, if it does not."""
        if self.others.is_under(base):
            return TAKEN
        if enemies := self._too_near(base):
            return _(
                "That is {far} from an enemy, and it must stay over {limit} away.",
                **against(min(gap(base, enemy) for enemy in enemies), self.manner.keep_off),
            )
        return self.terrain.objection(base, self.manner.gait.nimble)

    def straggling(self, bases: Sequence[Base]) -> Words:
        """What is wrong with a formation, wherever it stands."""
        limit, widest = self.manner.cohesion, self.manner.spread
        if (link := widest_link(bases)) > limit.cm + self.manner.slack:
            return _("A gap of {far} is more than its cohesion of {limit}.", **against(link, limit))
        if widest is not None and (far := spread(bases)) > widest.cm:
            return _(
                "Two figures are {far} apart, and the limit is {limit}.", **against(far, widest)
            )
        return ""

    def drill(self, standing: Sequence[Base] = ()) -> Drill:
        widest = ONE_TAP if self.manner.spread is None else self.manner.spread.cm
        return Drill(self.fits, self.manner.cohesion.cm, widest, standing, self.manner.keeps_shape)
