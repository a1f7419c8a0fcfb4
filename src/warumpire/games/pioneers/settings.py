"""Every number of the Pioneer skill."""

from collections.abc import Iterator

from warumpire.forces import COST
from warumpire.lengths import INCH
from warumpire.messages import Words
from warumpire.rulings import (
    HOUSE,
    READING,
    ROLL,
    SUPPLEMENT,
    YES_NO,
    Distance,
    Row,
    Setting,
    Settings,
    Table,
    Whole,
    column,
    one_of,
    row_of,
    ties,
)

LEVEL = row_of("pioneers.levels")
WORK = row_of("pioneers.works")
REPAIRS = ("failure", "provisional", "nearly-restored", "restored")
PASSAGES = ("impassable", "obstacle", "normal")
PASSAGE = one_of(*PASSAGES)


class Level(Row):
    step = column(Whole(1, 20), "step on the ladder", "pioneers.skill", SUPPLEMENT)
    score = column(Whole(1, 1000), "score", "pioneers.skill", SUPPLEMENT)
    free_sections = column(Whole(0, 20), "free sections", "pioneers.sections", SUPPLEMENT)
    checks = column(Whole(0, 20), "checks for more sections", "pioneers.sections", SUPPLEMENT)


class Repair(Row):
    margin = column(
        Whole(-1000, 1000), "least margin over the score", "pioneers.bridge", SUPPLEMENT
    )
    foot = column(PASSAGE, "for infantry and mounted troops", "pioneers.bridge", SUPPLEMENT)
    heavy = column(PASSAGE, "for vehicles and heavy equipment", "pioneers.bridge", SUPPLEMENT)


class Work(Row):
    in_sections = column(YES_NO, "built in sections", "pioneers.sections", SUPPLEMENT)
    site = column(one_of("zone", "water", "bridge"), "goes on", "pioneers.placement", HOUSE)
    cover = column(
        one_of("none", "light", "hard"), "cover", "pioneers.works-in-play", HOUSE, "none"
    )
    foot = column(PASSAGE, "for troops on foot", "pioneers.works-in-play", HOUSE, "normal")
    wheeled = column(PASSAGE, "for wheeled vehicles", "pioneers.works-in-play", HOUSE, "normal")
    tracked = column(PASSAGE, "for tracked vehicles", "pioneers.works-in-play", HOUSE, "normal")


class PioneerRules(Settings):
    game = "pioneers"

    score_dice = Setting(ROLL, "2d6", "Dice of a score check", "pioneers.score-check", READING)
    unit_limit = Setting(
        Whole(0, 50), 1, "Pioneer units in a force", "pioneers.one-unit", SUPPLEMENT
    )
    level_cost = Setting(COST, 5, "Points for each pioneer level", "pioneers.cost", SUPPLEMENT)
    refill_loss = Setting(Whole(0, 20), 1, "Levels lost in a refill", "pioneers.refill", SUPPLEMENT)
    work_limit = Setting(
        Whole(1, 20), 1, "Kinds of work before a game", "pioneers.one-work", SUPPLEMENT
    )
    after_failure = Setting(
        one_of("roll-on", "stop"), "roll-on", "After a failed check", "pioneers.sections", READING
    )
    section_length = Setting(
        Distance(INCH, above_zero=True), 4, "Length of a section", "pioneers.placement", SUPPLEMENT
    )

    levels = Table(Level, "Pioneer levels")
    repairs = Table(Repair, "Bridge repairs")
    works = Table(Work, "Kinds of work")

    def contradictions(self) -> Iterator[Words]:
        yield from ties(self.levels, "step")
        yield from ties(self.repairs, "margin")
