"""Paper: what a game says is to be printed. `typeset` sets it in type."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from warumpire.forces import Report
from warumpire.forces.reading import Force
from warumpire.lengths import Length, LengthUnit
from warumpire.paper.aims import aim
from warumpire.paper.blocks import (
    Grid,
    Marked,
    Paragraph,
    RosterEntry,
    Section,
    Span,
    TickBoxes,
    parted,
    with_marks,
)
from warumpire.paper.cutouts import Cutout, FanBand, counters, fan, gauge, strip
from warumpire.paper.rule_text import RuleText
from warumpire.scenario import Scenario

__all__ = [
    "Cutout",
    "FanBand",
    "Grid",
    "Marked",
    "Paperwork",
    "Paragraph",
    "RosterEntry",
    "RuleText",
    "Section",
    "Span",
    "TickBoxes",
    "aim",
    "counters",
    "fan",
    "gauge",
    "parted",
    "strip",
    "with_marks",
]

R = TypeVar("R")


@dataclass(frozen=True, kw_only=True)
class Paperwork(Generic[R]):
    """Each game's is `PAPERWORK` in its `paper` module. `R` is its settings."""

    unit: LengthUnit
    """What its maps are measured in."""
    roster: Callable[[RuleText, R, Force, Report], Iterable[Section]]
    reference: Callable[[RuleText, R], Iterable[Section]]
    mission: Callable[[RuleText, R, Scenario], Iterable[Section]]
    """How a scenario is set up and won."""
    cutouts: Callable[[RuleText, R], Iterable[Cutout]]
    zone_depth: Callable[[R], Length] | None = None
    """Of the zone along a side's own edge, if it deploys there."""
