"""Scenarios and exported games, in the terminal."""

from collections.abc import Iterable
from typing import Any

from rich.table import Column
from rich.text import Text

from warumpire.cli.screen import badge, console, grid, heading, say
from warumpire.games import GAMES
from warumpire.scenario import Scenario

_STYLES = {"heading": "bold underline", "action": "bold", "reason": "dim", "players": "italic"}


def say_scenarios(scenarios: Iterable[Scenario]) -> None:
    rows = ((each.id, GAMES[each.game].title, each.title) for each in scenarios)
    say(heading("Scenarios"), grid(rows, Column(style="bold")))


def say_replay(game: dict[str, Any]) -> None:
    screen = console()
    screen.print(Text(game["title"], "bold"))
    for entry in game["log"]:
        screen.print(_line(entry))
    ending = "" if game["over"] else f"The game is not over. {game['status']}. "
    say(heading(f"{ending}{game['decisions']} decisions, under {len(game['rules_used'])} rules."))
    if game["luck"]:
        rows = [
            (
                game["sides"][side],
                f["what"],
                f"{f['found']:g}",
                f"{f['verdict']}: {f['least']:g} to {f['most']:g} is usual",
            )
            for side, luck in game["luck"].items()
            for f in luck["findings"]
        ]
        say(heading("Luck"), grid(rows))


def _line(entry: dict[str, Any]) -> Text:
    kind = entry["kind"]
    lead = {"heading": "\n", "action": "", "players": ""}.get(kind, "  ")
    marks = [f"{list(entry['faces'])} "] * bool(entry["faces"]) + ["(secret) "] * entry["secret"]
    text = "".join([*marks, entry["text"], " (taken back)" * entry["struck"]])
    line = Text(lead) + Text(
        "".join(c if c.isprintable() else "?" for c in text), _STYLES.get(kind, "")
    )
    if entry["origin"]:
        line += Text(f"  {entry['rule']} ", "dim") + badge(entry["origin"])
    return line
