"""A study, in the terminal."""

import logging
import os
import signal
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from threading import Event

from rich import progress
from rich.table import Column

from warumpire import languages
from warumpire.app.studies.study import WORKERS, Study, crew_for, design
from warumpire.cli.data_folder import house_in_force
from warumpire.cli.screen import console, grid, heading, say, say_aside, say_json, worded, write_new
from warumpire.errors import Faults, UmpireError, about
from warumpire.lab import wording
from warumpire.lab.findings import CAVEAT, FORMATS, Findings
from warumpire.messages import Words, _, joined, number
from warumpire.words import misread, quote

INTERRUPTED = 130


def run(arguments: Namespace) -> int:
    outs = _outs(arguments.out or [])
    with about("--workers"):
        workers = None if arguments.workers is None else WORKERS.read(arguments.workers)
    study = design(
        arguments.scenario,
        "100" if arguments.games is None else arguments.games,
        [name.strip() for name in (arguments.bots or "random,random").split(",")],
        seed=arguments.seed,
        swap=arguments.swap,
        house=house_in_force(arguments),
        forces=_by_side("--force", arguments.force),
        against_forces=_by_side("--against-force", arguments.against_force),
        against_house=arguments.against_house,
        anyway=arguments.anyway,
    )
    logging.disable(logging.ERROR if arguments.scheduler else 0)  # Dask logs what we put in words
    crew = crew_for(workers, arguments.scheduler)
    with _stopped_by_ctrl_c(study.stop), _bar() as bar:
        task = bar.add_task(languages.say(_("Playing")), total=study.asked)
        study.run(crew, lambda played: bar.update(task, completed=played))
    if study.trouble and not study.played:
        raise UmpireError(study.trouble)
    _report(study, outs, arguments.json)
    if study.trouble:
        raise UmpireError(study.trouble)
    return INTERRUPTED if study.played < study.asked else 0


def _by_side(flag: str, typed: Sequence[str] | None) -> dict[str, str]:
    forces: dict[str, str] = {}
    for each in typed or ():
        side, _equals, force = (part.strip() for part in each.partition("="))
        if not (side and force):
            text = _("{flag}: {typed} is not SIDE=FORCE, like red=my-force.toml.", flag=flag)
            raise misread(each, text)
        if side in forces:
            raise misread(side, _("{flag}: {typed} is given twice.", flag=flag))
        forces[side] = force
    return forces


def _outs(names: Sequence[str]) -> dict[Path, str]:
    """Each file's format. A bad path is refused now, and not after an hour's play."""
    outs: dict[Path, str] = {}
    for name in names:
        path, shown = Path(name), quote(name, 200)
        if (format := path.suffix[1:].lower()) not in FORMATS:
            text = _("--out: {file} should end in {endings:or}.", file=shown)
            raise UmpireError(text.given(endings=[f".{each}" for each in FORMATS]))
        try:
            if path.is_symlink() or path.exists():
                raise UmpireError(_("--out: {file} is there already. Give a new name.", file=shown))
            TemporaryFile(dir=path.parent).close()
        except OSError as error:
            text = _("--out: {file} cannot be written: {cause}.", file=shown, cause=error.strerror)
            raise UmpireError(text) from None
        if path.resolve() in map(Path.resolve, outs):
            raise UmpireError(_("{flag}: {typed} is given twice.", flag="--out", typed=shown))
        outs[path] = format
    return outs


@contextmanager
def _stopped_by_ctrl_c(stop: Event) -> Iterator[None]:
    """An exception could come in the middle of adding up a batch. A second press does raise one."""

    def pressed(*_signal: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, pressed)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _bar() -> progress.Progress:
    screen = console(stderr=True)
    return progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=screen,
        redirect_stdout=False,
    )


def _report(study: Study, outs: dict[Path, str], as_json: bool) -> None:
    """One file that cannot be written loses none of the rest."""
    found, faults, notes = study.findings(), Faults(), list[Words]()
    for path, format in outs.items():
        from warumpire.web.report_files import written  # the web stack is slow to import

        with faults.noting():
            write_new(os.fspath(path), written(found, study.map(), format))
            notes.append(_("Wrote {file}.", file=path))
    if found["failures"]:
        with faults.noting():
            notes += _save_failures(study, found, next(iter(outs), Path()).parent)
    (say_json if as_json else _say_findings)(found)
    for note in notes:
        say_aside(note)
    faults.raise_any()


def _save_failures(study: Study, found: Findings, beside: Path) -> Iterator[Words]:
    try:
        folder = Path(mkdtemp(prefix="failed-games-", dir=beside))
    except OSError as error:
        text = _("The failed games cannot be saved: {cause}.", cause=error.strerror)
        raise UmpireError(text) from None
    for place, failure in enumerate(found["failures"]):
        failed = _("Game {n} of B failed.") if failure["against"] else _("Game {n} failed.")
        yield joined([failed.given(n=failure["game"]), failure["message"]])
        if game := study.failed_game(place):
            failure["file"] = os.fspath(folder / game[0])
            write_new(failure["file"], game[1])
            yield f"  warumpire replay {failure['file']}"


def _say_findings(found: Findings) -> None:
    say(worded(found["title"], "bold"), wording.set_up(found))
    say(*(worded(alarm, "yellow") for alarm in wording.alarms(found)))
    arms = wording.arms(found) if found["games"] else []
    for letter, arm in zip("AB", arms, strict=False):
        say(heading(letter if found["against"] else _("Results")), wording.played_with(arm))
        say(wording.tally(arm))
        _say_lines(wording.lines(arm))
    if arms[1:]:
        say(heading(_("From A to B, on the same seeds")))
        _say_lines(wording.changes(found["difference"]), change=True)
    _say_rules(arms)
    say("", worded(wording.verdict(found), "bold"))
    say(worded(joined([_("Each range is a 95% interval."), CAVEAT]), "dim"))


def _say_lines(lines: Sequence[wording.FindingLine], change: bool = False) -> None:
    rows = ((n.label, n.value(change), n.interval(change)) for n in lines)
    say(grid(rows, Column(), Column(justify="right", style="bold"), Column(style="dim")))


def _say_rules(arms: Sequence[Findings]) -> None:
    used: dict[str, list[Findings]] = {}
    for rule in (rule for arm in arms for rule in arm["rules"]):
        used.setdefault(rule["id"], []).append(rule)
    rows = [
        [id, *map(_use_of, same)]
        for id, same in used.items()
        if any(rule["games"] for rule in same)
    ]
    if rows:
        both = _("Rules: the share of games, and steps a game, in A and then B")
        title = both if arms[1:] else _("Rules: the share of games, and steps a game")
        say(heading(title), grid(rows))


def _use_of(rule: Findings) -> str:
    share = wording.percentage(rule["share"]["value"] or 0)
    times = number(rule["times_a_game"], ".2f")
    return f"{languages.say(share):>7} {languages.say(times):>7}"
