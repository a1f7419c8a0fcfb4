"""Force files and the reports on them. What makes a force legal is each game's own business."""

from warumpire.forces.form import (
    A_UNIT,
    COST,
    MOST_POINTS,
    NAME,
    ForceForm,
    Heading,
    Offer,
    notes,
    numbered,
)
from warumpire.forces.report import Audit, PriceLine, Problem, Report, Suggestion

__all__ = [
    "A_UNIT",
    "COST",
    "MOST_POINTS",
    "NAME",
    "Audit",
    "ForceForm",
    "Heading",
    "Offer",
    "PriceLine",
    "Problem",
    "Report",
    "Suggestion",
    "notes",
    "numbered",
]
