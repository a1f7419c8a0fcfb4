"""What is printed for the Pioneer skill, alone or on another game's sheets."""

from collections.abc import Iterable, Iterator

from warumpire.forces import Report
from warumpire.forces.reading import Force
from warumpire.games.pioneers.settings import PioneerRules
from warumpire.games.pioneers.skill import price
from warumpire.lengths import INCH
from warumpire.messages import (
    Words,
    _,
    _p,
    number,
)
from warumpire.numerals import as_number
from warumpire.paper import (
    Cutout,
    Grid,
    Marked,
    Paperwork,
    RosterEntry,
    RuleText,
    Section,
    TickBoxes,
    counters,
    parted,
    strip,
)
from warumpire.plugins.paper_hooks import CUTOUTS, ROSTER
from warumpire.plugins.supplement import Supplement
from warumpire.rulings import Settings
from warumpire.scenario import Scenario

MOST_SECTIONS = 8


def _levels(clerk: RuleText, only: Iterable[str] | None = None) -> Grid:
    return clerk.table(
        "levels",
        _p("heading", "Level"),
        only,
        score=_p("heading", "Score"),
        free_sections=_p("heading", "Free sections"),
        checks=_p("heading", "Checks"),
    )


def _repairs(clerk: RuleText, rules: PioneerRules) -> Grid:
    worst_first = sorted(rules.repairs, key=lambda id: rules.repairs[id].margin)
    head = {
        "margin": _("Beats the score by"),
        "foot": _p("heading", "Troops"),
        "heavy": _p("heading", "Vehicles"),
    }
    table = clerk.table("repairs", _p("heading", "Repair"), worst_first, **head)
    (name, _margin, *passages), *better = table.rows
    return Grid(table.head, [*reversed(better), [name, _p("a margin", "less"), *passages]])


def skill(clerk: RuleText, rules: PioneerRules, levels: Iterable[str | None]) -> Iterator[Section]:
    """For the roster of any game's force, if some unit has one of these levels."""
    if held := list(filter(None, levels)):
        clerk = clerk.of("pioneers")
        names = ("score-check", "one-work", "sections", "placement", "bridge", "refill")
        yield Section(
            _p("heading", "Pioneers"),
            [_levels(clerk, held), _repairs(clerk, rules), *map(clerk.rule, names)],
        )


def roster(clerk: RuleText, rules: PioneerRules, force: Force, report: Report) -> Iterator[Section]:
    entries = []
    for n, unit in enumerate(force.entries, 1):
        level = unit.pioneer
        cost = unit.figures * (unit.cost or 0) + (price(level, rules) if level else 0)
        training = rules.levels[unit.training].name if unit.training else ""
        profile: list[tuple[Words, Marked]] = [(_p("heading", "Figures"), str(unit.figures))]
        if level:
            profile.append((_p("heading", "Score"), clerk.value(f"levels.{level}.score")))
        entries.append(
            RosterEntry(
                unit.name or _("Unit {n}", n=n),
                parted(
                    [
                        training,
                        _("{level} pioneers", level=rules.levels[level].name) if level else "",
                    ]
                ),
                profile,
                [TickBoxes.of(_("Figures lost"), unit.figures)],
                number(as_number(cost)),
                unit.notes,
            )
        )
    yield Section(_p("heading", "Units"), entries)
    yield from skill(clerk, rules, (unit.pioneer for unit in force.entries))


def reference(clerk: RuleText, rules: PioneerRules) -> Iterator[Section]:
    rule = clerk.rule
    yield Section(
        _("The skill"), [rule("score-check"), _levels(clerk), rule("one-unit"), rule("cost")]
    )
    yield Section(
        _("Before the game"),
        [rule("one-work"), rule("sections", house=[0]), rule("placement", house=[0])],
    )
    yield Section(_p("heading", "Bridges"), [rule("bridge"), _repairs(clerk, rules)])
    built = [id for id, work in rules.works.items() if work.in_sections]
    head = {
        "cover": _p("heading", "Cover"),
        "foot": _p("heading", "Foot"),
        "wheeled": _p("heading", "Wheels"),
        "tracked": _p("heading", "Tracks"),
    }
    yield Section(
        _("In the battle"),
        [rule("works-in-play", house=[0]), clerk.table("works", "", built, **head)],
    )
    yield Section(_("After the battle"), [rule("refill")])


def mission(clerk: RuleText, rules: PioneerRules, scenario: Scenario) -> Iterator[Section]:
    names = ("one-work", "score-check", "sections", "placement", "bridge")
    yield Section(_("The works"), [_levels(clerk), _repairs(clerk, rules), *map(clerk.rule, names)])


def sections(clerk: RuleText, rules: PioneerRules, works: Iterable[str]) -> Iterator[Cutout]:
    """Of each kind, as many as the best pioneers could build."""
    clerk = clerk.of("pioneers")
    most = max(level.free_sections + level.checks for level in rules.levels.values())
    for work in (rules.works[id] for id in works):
        cover = (
            clerk.value(f"works.{work.id}.cover", _("{value} cover"))
            if work.cover != "none"
            else ""
        )
        about = parted([clerk.value("section-length"), cover], " · ")
        yield from [strip(work.name, rules.section_length, [about])] * min(most, MOST_SECTIONS)


def cutouts(clerk: RuleText, rules: PioneerRules) -> Iterator[Cutout]:
    yield from sections(clerk, rules, (id for id, work in rules.works.items() if work.in_sections))
    yield from counters(2, _p("heading", "Pioneers"), "green")
    for repair in rules.repairs.values():
        yield from counters(1, _("Bridge: {repair:lower}", repair=repair.name), "blue")


def add_to(supplement: Supplement) -> None:
    """To the sheets of the game that it extends."""

    @supplement.offers(ROSTER)
    def on_a_roster(rules: Settings, clerk: RuleText, force: Force) -> Iterator[Section]:
        return skill(clerk, rules.of(PioneerRules), (entry.pioneer for entry in force.entries))

    @supplement.offers(CUTOUTS)
    def trenches(rules: Settings, clerk: RuleText) -> Iterator[Cutout]:
        return sections(clerk, rules.of(PioneerRules), ["trenches"])


PAPERWORK = Paperwork(
    unit=INCH, roster=roster, reference=reference, mission=mission, cutouts=cutouts
)
