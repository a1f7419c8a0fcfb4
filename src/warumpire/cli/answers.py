"""Rulings, odds and force reports in the terminal."""

from collections.abc import Sequence
from fractions import Fraction

from rich.console import RenderableType
from rich.table import Column
from rich.text import Text

from warumpire.cli.screen import badge, console, grid, heading, say, say_small_print, worded
from warumpire.dice.sampled import SAMPLES
from warumpire.forces import Report
from warumpire.messages import _, capital, full_stop, joined, number
from warumpire.numerals import percent
from warumpire.plugins.installed import GAMES
from warumpire.render.charts import Chart, charts_of
from warumpire.rulings.answers import DeskAnswer, Odds, Ruling, Step
from warumpire.rulings.measures import measures_of

_BAR = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"


def _say_question(answer: DeskAnswer) -> None:
    """The facts are echoed as they are typed, and so in no language."""
    facts = [
        name.replace("_", " ") + f" {value}" * (value is not True)
        for name, value in answer.situation.items()
        if value
    ]
    say(Text.assemble((answer.title, "bold"), (f"  {answer.rule}  ", "dim"), badge(answer.origin)))
    if facts:
        say(Text(", ".join(facts), "dim"))


def say_ruling(ruling: Ruling) -> None:
    _say_question(ruling)
    rows = ((_step(step), Text(step.rule, "dim"), badge(step.origin)) for step in ruling.steps)
    say("", grid(rows, Column(), Column(no_wrap=True), Column(no_wrap=True)))
    say(heading(full_stop(capital(ruling.summary))))
    say_small_print(ruling.house_values, ruling.warnings)


def _step(step: Step) -> Text:
    faces = f"[{' '.join(map(str, step.faces))}] " if step.faces else ""
    return Text.assemble((faces, "bold blue"), step.text)


def say_odds(odds: Odds, of: Sequence[str]) -> None:
    _say_question(odds)
    charts, certain = charts_of(odds)
    if charts:
        say(heading(capital(odds.summary)))
    if not odds.exact:
        note = _("Too large to work out exactly: estimated from {n:,} trials.", n=SAMPLES)
        say(worded(note, "yellow"))
    if of:
        _say_joint(odds, of)
    else:
        for chart in charts:
            _say_chart(chart)
        if certain:
            say(Text.assemble(heading(_("Certain:")), " ", ", ".join(certain)))
    say_small_print(odds.house_values, odds.warnings)


def _say_chart(chart: Chart) -> None:
    averages = (worded(_("average {n}", n=each), "dim") for each in chart.averages)
    say(Text("  ").join([heading(chart.title), *averages]))
    rows: list[tuple[RenderableType, ...]] = [
        (
            bar.label,
            _bar(chart.share(bar.chances[0]), bar.claimed),
            worded(percent(bar.chances[0])),
            *(
                worded(
                    _("at least {n}: {chance}", n=bar.least, chance=percent(p)) if p < 1 else "",
                    "dim",
                )
                for p in bar.or_more
            ),
        )
        for bar in chart.bars
    ]
    say(grid(rows, Column(justify="right"), Column(no_wrap=True), Column(justify="right")))


def _say_joint(odds: Odds, of: Sequence[str]) -> None:
    chances = odds.of(*of)
    measures = [measures_of(odds.outcome_type)[name] for name in of]
    longest = max(chances.values())

    def row(key: object, chance: Fraction) -> tuple[RenderableType, ...]:
        values = key if isinstance(key, tuple) else (key,)
        words = joined((m.phrase(value) for m, value in zip(measures, values, strict=True)), ", ")
        return (
            worded(words),
            _bar(float(chance / longest), True),
            worded(percent(chance)),
            Text(str(chance), "dim"),
        )

    say("", grid(row(key, chance) for key, chance in chances.items()))


def _bar(share: float, claimed: bool) -> Text:
    whole, part = divmod(round(share * _BAR * 8), 8)
    plain = console().options.ascii_only
    blocks = "#" * whole if plain else "█" * whole + _EIGHTHS[part].strip()
    return Text(blocks.ljust(_BAR), "blue" if claimed else "bright_black")


def say_report(report: Report) -> None:
    say(Text("  ").join([worded(report.name, "bold"), worded(GAMES[report.game].title, "dim")]))
    lines = (
        (worded(line.name), worded(line.detail, "dim"), number(line.points))
        for line in report.lines
    )
    say("", grid(lines, Column(), Column(), Column(justify="right", no_wrap=True)))
    verdict = full_stop(capital(report.summary))
    say("", worded(verdict, "bold green" if report.legal else "bold red"))
    faults = (
        (
            Text.assemble(worded(problem.message), "\n", worded(problem.fix, "italic")),
            Text(problem.rule, "dim"),
            badge(problem.origin),
        )
        for problem in report.problems
    )
    if report.problems:
        say(grid(faults, Column(), Column(no_wrap=True), Column(no_wrap=True)))
    say_small_print(report.house_values, report.warnings)
