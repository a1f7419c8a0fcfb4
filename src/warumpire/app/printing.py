"""The four things that are printed: rosters, scenario sheets, quick references and markers."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from warumpire.app.play.new_game import Ready, ready_forces
from warumpire.app.rules.catalogue import FORMS, in_force, rule_by_id
from warumpire.app.rules.desk import report_on
from warumpire.app.scenarios.catalogue import all_scenarios, find_scenario
from warumpire.app.scenarios.maps import map_scene, zone_depth
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.forces.detect_game import holds_scenario
from warumpire.forces.reading import is_toml, read_force
from warumpire.languages import say
from warumpire.messages import (
    Words,
    _,
    _p,
    capital,
    joined,
)
from warumpire.paper import Paragraph, RuleText, Section, Span, parted
from warumpire.paper.nesting import MOST_PAGES, is_too_large, nested
from warumpire.paper.plan import MapSheet
from warumpire.paper.typeset import Document, Paper, pressed
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES
from warumpire.plugins.paper_hooks import CUTOUTS, REFERENCE, ROSTER
from warumpire.render.board import picture, view_box
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario
from warumpire.words import advice, fold, misread

Subject = Game | Scenario | Source
"""A source is a force's file."""

MOST_GROWTH = 25
"""In square metres. The largest table has 16."""

_ON_PAPER = """<style>
/* The pins take the labels' place. */
text { display: none }
/* Bare ground, the table's frame, the night and its lamps would empty a cartridge. */
rect[fill="url(#ground-%s)"], rect[stroke-width="2"] { display: none }
rect[fill="#0b1440"], circle[fill="url(#lamp)"] { display: none }
/* Wire and berths are too pale for white paper. */
path[stroke="#e4e8ea"], polygon[stroke="#fffaf0"] { stroke: #000 }
</style></svg>"""


class Printout(NamedTuple):
    name: str
    """For its file."""
    pdf: bytes
    warnings: list[Words]
    faults: tuple[Words, ...] = ()
    """Of a force, which is printed all the same."""


def all_ready_forces(house: House) -> dict[str, Ready]:
    return {name: ready for game in GAMES for name, ready in ready_forces(game, house).items()}


def subject_in(source: Source) -> Scenario | Source:
    """A scenario or a force, whichever the file holds."""
    with about(source.name):
        is_scenario = is_toml(source) and holds_scenario(source.toml())
    return find_scenario(source) if is_scenario else source


def subject_named(name: str, house: House) -> Subject:
    """A game, a scenario or a sample force that ships. It is never a path."""
    forces = {name: ready.source for name, ready in all_ready_forces(house).items()}
    known: dict[str, Subject] = {**forces, **all_scenarios(), **GAMES}
    if found := next((each for each in known if fold(each) == fold(name)), None):
        return known[found]
    text = _("{typed} is not a file, a sample force, a scenario or a game. {guess}")
    raise misread(name, text.given(guess=advice(name, known)))


def subject_at(typed: str, house: House) -> Subject:
    """For the terminal, where it may be a path."""
    is_shipped = typed in GAMES or typed in all_scenarios()
    try:
        is_file = not is_shipped and bool(Path(typed).suffix or Path(typed).is_file())
    except OSError:
        is_file = True  # and reading it says what is wrong
    return subject_in(Source.at(typed)) if is_file else subject_named(typed, house)


class _PrintJob:
    """One sheet for one game."""

    def __init__(self, game: Game, house: House, paper: Paper) -> None:
        self.game, self.house, self.paper = game, house, paper
        self.clerk = RuleText(house, in_force(house).rules, game.id)
        self.rules = game.settings(Reader(house))

    def with_changes(self, sections: Iterable[Section]) -> list[Section]:
        found = [section for section in sections if section.blocks]
        if changes := self.clerk.changes_unsaid():
            text = Paragraph("", [parted(changes, "; "), "."])
            found.append(Section(_("Your house rules also change"), [text]))
        return found

    def printed(
        self,
        template: str,
        what: Words,
        title: Words = "",
        notes: Iterable[Words] = (),
        **content: Any,
    ) -> Printout:
        house = self.house
        is_named = house.name and any(house.changes())
        under = _("House rules: {name}", name=house.name) if is_named else ""
        document = Document(
            template=template,
            title=title or self.game.title,
            kicker=parted([self.game.title if title else "", capital(what), under], " · "),
            small_print=_(
                "Printed by Warumpire, which is unofficial. After {credit}", credit=self.game.credit
            ),
            content=content,
            warnings=[*house.warnings, *notes],
        )
        name = _p("name of a file", "{title} {sheet}", title=document.title, sheet=what)
        return Printout(f"{say(name)}.pdf", *pressed(document, self.paper))


def roster(source: Source, given: Mapping[str, object], house: House, paper: Paper) -> Printout:
    """`given` stands in for what the file's heading would say."""
    reader = Reader(house)
    force = read_force(source, given, FORMS, reader)
    with about(source.name):
        report = report_on(force, reader, tuple(source.warnings))
    job = _PrintJob(GAMES[force.game], house, paper)
    faults = [
        [
            Span(problem.message, strong=True),
            " ",
            problem.fix,
            " (",
            Span(rule_by_id(problem.rule, house).title, problem.origin),
            ")",
        ]
        for problem in report.problems
    ]
    own = job.game.paperwork.roster(job.clerk, job.rules, force, report)
    printout = job.printed(
        "roster",
        _p("printed sheet", "roster"),
        force.name,
        report.warnings,
        verdict=capital(report.summary),
        legal=report.legal,
        faults=faults,
        remarks=force.heading.notes,
        sections=job.with_changes([*own, *ROSTER(job.rules, job.clerk, force)]),
    )
    return printout._replace(
        faults=tuple(joined([p.message, p.fix, f"({p.rule})"]) for p in report.problems)
    )


def quick_reference(game: Game, house: House, paper: Paper) -> Printout:
    job = _PrintJob(game, house, paper)
    own = game.paperwork.reference(job.clerk, job.rules)
    sections = job.with_changes([*own, *REFERENCE(job.rules, job.clerk)])
    return job.printed("reference", _p("printed sheet", "quick reference"), sections=sections)


def markers(game: Game, house: House, paper: Paper) -> Printout:
    job, room = _PrintJob(game, house, paper), paper.room_for_cutouts
    cutouts = [*game.paperwork.cutouts(job.clerk, job.rules), *CUTOUTS(job.rules, job.clerk)]
    left_out = _("{cutout} is left out, as it would cover more than {n} pages.", n=MOST_PAGES)
    notes = {left_out.given(cutout=each.name): None for each in cutouts if is_too_large(each, room)}
    pages = nested((each for each in cutouts if not is_too_large(each, room)), room)
    return job.printed(
        "cutouts", _p("printed sheet", "markers and templates"), notes=notes, pages=pages
    )


def scenario_sheet(scenario: Scenario, house: House, paper: Paper) -> Printout:
    job = _PrintJob(GAMES[scenario.game], house, paper)
    with about(scenario.title):
        _check_growth(scenario)
        sections = job.with_changes(job.game.paperwork.mission(job.clerk, job.rules, scenario))
    return job.printed(
        "scenario",
        _p("printed sheet", "scenario"),
        scenario.title,
        briefing=scenario.briefing,
        sections=sections,
        plan=_plan(job, scenario) if scenario.layout else None,
    )


def _check_growth(scenario: Scenario) -> None:
    """Every tree is drawn, so woods piled on woods would take minutes."""
    boxes = [p.box for p in scenario.layout.pieces if p.screens] if scenario.layout else []
    if sum((b.east - b.west) * (b.south - b.north) for b in boxes) > MOST_GROWTH * 100**2:
        text = _("its woods and hills are too large to print. The limit is {n} m² in all.")
        raise UmpireError(text.given(n=MOST_GROWTH))


def _plan(job: _PrintJob, scenario: Scenario) -> dict[str, object]:
    scene = map_scene(scenario, zone_depth(scenario.game, job.house))
    plan = MapSheet(scenario, scene, job.game.paperwork.unit)
    layout = plan.layout
    return {
        "svg": str(picture(scene, "")).removesuffix("</svg>") + _ON_PAPER % layout.ground,
        "view": [float(each) for each in view_box(scene).split()],
        "width": layout.width,
        "depth": layout.depth,
        "east": plan.ticks(layout.width),
        "south": plan.ticks(layout.depth),
        "zones": [zone.outline for zone in scene.zones],
        "pins": plan.pins,
        "caption": plan.caption,
        "tables": [table for table in (plan.mission, plan.scenery) if table.rows],
    }
