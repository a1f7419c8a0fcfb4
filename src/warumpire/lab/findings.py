"""Totals as the document that every report is made from.

It is stored, so its words are English. They are translated as they are shown.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warumpire.lab.intervals import change_in_share, mean, share
from warumpire.lab.totals import (
    CELL,
    DRAW,
    ERROR,
    LENGTH,
    TIMEOUT,
    Arm,
    Spreads,
    bot_won,
    lost_by,
    side_won,
)
from warumpire.messages import (
    stock_text,
)

Findings = dict[str, Any]

FORMATS = {"html": "text/html", "csv": "text/csv", "json": "application/json"}
CAVEAT = stock_text(
    "These are findings of bots, playing under house rules. People play otherwise, and your "
    "rulebook's values may differ, so take them as a hint of what to try at the table."
)


class StudySetUp(NamedTuple):
    """What one arm of a study was played with."""

    bots: Sequence[str]
    names: Mapping[str, str]
    """Of the sides, by id."""
    forces: Mapping[str, str]
    house: str
    changes: Mapping[str, object]
    clock: str
    rules: Mapping[str, str]
    """The title of each that could come up."""
    illegal: Sequence[str] = ()
    """The names of the sides whose forces are."""


def of_arm(arm: Arm, games: int, setting: StudySetUp) -> Findings:
    spreads, total = arm.spreads, arm.spreads.total
    finished = games - total(TIMEOUT) - total(ERROR)

    def wins(measure: str) -> Findings:
        return {"wins": total(measure), "win_rate": share(total(measure), games)}

    def spread(measure: str) -> Findings:
        counts = spreads[measure]
        return {"mean": mean(counts, 0), "games": {str(n): counts[n] for n in sorted(counts)}}

    return {
        "games": games,
        "wins": [total(bot_won(place)) for place in (0, 1)],
        "draws": total(DRAW),
        "timeouts": total(TIMEOUT),
        "errors": total(ERROR),
        "house": {"name": setting.house, "changes": dict(setting.changes)},
        "illegal": list(setting.illegal),
        "bots": [{"name": name, **wins(bot_won(n))} for n, name in enumerate(setting.bots)],
        "sides": [
            {"id": id, "name": name, "force": setting.forces[id]}
            | wins(side_won(id))
            | {"casualties": spread(lost_by(id))}
            for id, name in setting.names.items()
        ],
        "draw_rate": share(total(DRAW), games),
        "length": {"unit": setting.clock, **spread(LENGTH)},
        "decisions": arm.decisions,
        "rules": [
            {
                "id": id,
                "title": setting.rules[id],
                "games": arm.rule_games[id],
                "share": share(arm.rule_games[id], finished),
                "times": arm.rule_times[id],
                "times_a_game": round(arm.rule_times[id] / max(finished, 1), 4),
            }
            for id in sorted(
                setting.rules, key=lambda id: (-arm.rule_games[id], -arm.rule_times[id], id)
            )
        ],
        "fallen": [
            {"x": (column + 0.5) * CELL, "y": (row + 0.5) * CELL, "side": side, "figures": figures}
            for (column, row, side), figures in sorted(arm.fallen.items())
        ],
    }


def of_changes(changes: Spreads, setting: StudySetUp) -> Findings:
    """The second arm less the first, seed by seed."""
    return {
        "bots": [
            {"name": name, "win_rate": change_in_share(changes[bot_won(place)])}
            for place, name in enumerate(setting.bots)
        ],
        "sides": [
            {
                "id": id,
                "name": name,
                "win_rate": change_in_share(changes[side_won(id)]),
                "casualties": {"mean": mean(changes[lost_by(id)])},
            }
            for id, name in setting.names.items()
        ],
        "draw_rate": change_in_share(changes[DRAW]),
        "length": {"unit": setting.clock, "mean": mean(changes[LENGTH])},
    }
