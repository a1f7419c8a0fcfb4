"""Paper: what a game says is to be printed. `press` sets it in type."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from warumpire.forces import Report
from warumpire.forces.reading import Force
from warumpire.lengths import Length, Unit
from warumpire.paper.blocks import Entry, Grid, Paragraph, Section, Span, Tally, Words, parted
from warumpire.paper.clerk import Clerk
from warumpire.paper.cutouts import Band, Cutout, counters, fan, gauge, strip
from warumpire.scenario import Scenario

__all__ = [
    "Band",
    "Clerk",
    "Cutout",
    "Entry",
    "Grid",
    "Paperwork",
    "Paragraph",
    "Section",
    "Span",
    "Tally",
    "Words",
    "counters",
    "fan",
    "gauge",
    "parted",
    "strip",
]

R = TypeVar("R")


@dataclass(frozen=True, kw_only=True)
class Paperwork(Generic[R]):
    """Each game's is `PAPERWORK` in its `paper` module. `R` is its settings."""

    unit: Unit
    """What its maps are measured in."""
    roster: Callable[[Clerk, R, Force, Report], Iterable[Section]]
    reference: Callable[[Clerk, R], Iterable[Section]]
    mission: Callable[[Clerk, R, Scenario], Iterable[Section]]
    """How a scenario is set up and won."""
    cutouts: Callable[[Clerk, R], Iterable[Cutout]]
    zone_depth: Callable[[R], Length] | None = None
    """Of the zone along a side's own edge, if it deploys there."""
