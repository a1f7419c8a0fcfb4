"""Scenarios and exported games, in the terminal."""

from collections.abc import Iterable
from typing import Any

from rich.table import Column
from rich.text import Text

from warumpire.app.play import autoplay
from warumpire.app.play.starting import muster
from warumpire.app.scenarios.maps import map_picture, map_warnings
from warumpire.cli.screen import badge, console, grid, heading, say, say_json, write_new
from warumpire.engine.bots.players import RANDOM
from warumpire.errors import UmpireError
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.scenario import Scenario
from warumpire.words import quote

_STYLES = {
    "heading": "bold underline",
    "action": "bold",
    "reason": "dim",
    "players": "italic",
    "thought": "italic",
}


def say_scenarios(scenarios: Iterable[Scenario]) -> None:
    rows = ((each.id, GAMES[each.game].title, each.title) for each in scenarios)
    say(heading("Scenarios"), grid(rows, Column(style="bold")))


def review(scenario: Scenario, house: House, out: str | None, as_json: bool) -> None:
    """A game is set up too, as only that reads the scenario's characters and forces."""
    plan = autoplay.between(scenario, house, [RANDOM] * 2, anyway=True)
    autoplay.set_up(plan, seed=0)
    found = [
        *(f"{side}: the force is not legal under these rules." for side in muster(plan).illegal),
        *map_warnings(scenario, house),
    ]
    if out and scenario.layout is None:
        raise UmpireError(f"--out: {quote(scenario.id)} has no map.")
    if out:
        write_new(out, map_picture(scenario, house).encode())
    if as_json:
        about = {name: getattr(scenario, name) for name in ("id", "game", "title", "briefing")}
        return say_json(about | {"warnings": found})
    aims = [Text(f"- {objective.text}.") for objective in scenario.objectives]
    notes = [Text(warning, "yellow") for warning in found] or [Text("No warnings.", "green")]
    return say(Text(scenario.title, "bold"), Text(scenario.briefing), *aims, *notes)


def say_replay(game: dict[str, Any]) -> None:
    screen = console()
    screen.print(Text(game["title"], "bold"))
    for entry in game["log"]:
        screen.print(_line(entry))
    ending = "" if game["over"] else f"The game is not over. {game['status']}. "
    say(heading(f"{ending}{game['decisions']} decisions, under {len(game['rules_used'])} rules."))
    if "seed" in game:
        say(Text(f"--seed {game['seed']} plays it again."))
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
    lead = {"heading": "\n", "action": "", "players": "", "thought": ""}.get(kind, "  ")
    marks = [f"{list(entry['faces'])} "] * bool(entry["faces"]) + ["(secret) "] * entry["secret"]
    text = "".join([*marks, entry["text"], " (taken back)" * entry["struck"]])
    line = Text(lead) + Text(text, _STYLES.get(kind, ""))
    if entry["origin"]:
        line += Text(f"  {entry['rule']} ", "dim") + badge(entry["origin"])
    return line
