"""Findings as CSV, a measure to a row. Only its notes and subjects are translated."""

from collections.abc import Iterator

from warumpire.files.sheets import csv_of
from warumpire.lab import wording
from warumpire.lab.findings import CAVEAT, Findings
from warumpire.languages import say

COLUMNS = ("arm", "measure", "subject", "count", "value", "low", "high")
_MEASURES = {"side": "side_win_rate", "bot": "bot_win_rate", "draw": "draw_rate"}


def sheet(findings: Findings) -> bytes:
    rows = (COLUMNS, *_rows(findings))
    return csv_of([*row, *[""] * (len(COLUMNS) - len(row))] for row in rows)


def _rows(findings: Findings) -> Iterator[tuple[object, ...]]:
    yield "", "scenario", say(findings["title"])
    for note in (wording.set_up(findings), *wording.alarms(findings), CAVEAT):
        yield "", "note", say(note)
    for letter, arm in zip("AB", wording.arms(findings), strict=False):
        yield letter, "note", say(wording.played_with(arm))
        for count in ("games", "timeouts", "errors", "decisions"):
            yield letter, count, "", arm[count]
        yield from _estimates(letter, arm)
        for rule in arm["rules"]:
            yield letter, "rule_share", rule["id"], rule["games"], *rule["share"].values()
            yield letter, "rule_times", rule["id"], rule["times"], rule["times_a_game"]
    if findings["difference"]:
        yield from _estimates("B-A", findings["difference"])


def _estimates(letter: str, arm: Findings) -> Iterator[tuple[object, ...]]:
    for line in wording.lines(arm):
        measure = _MEASURES.get(line.kind, line.kind)
        yield letter, measure, say(line.label), line.games, *line.estimate.values()
