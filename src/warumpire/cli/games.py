"""Scenarios and exported games, in the terminal."""

from collections.abc import Iterable
from typing import Any

from rich.table import Column
from rich.text import Text

from warumpire import languages
from warumpire.app.play import autoplay
from warumpire.app.play.starting import muster
from warumpire.app.scenarios.maps import map_picture, map_warnings
from warumpire.cli.screen import badge, console, grid, heading, say, say_json, worded, write_new
from warumpire.engine.bots.players import RANDOM
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, _n, joined, number, term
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
    rows = ((each.id, worded(GAMES[each.game].title), worded(each.title)) for each in scenarios)
    say(heading(_("Scenarios")), grid(rows, Column(style="bold")))


def review(scenario: Scenario, house: House, out: str | None, as_json: bool) -> None:
    """A game is set up too, as only that reads the scenario's characters and forces."""
    plan = autoplay.between(scenario, house, [RANDOM] * 2, anyway=True)
    autoplay.set_up(plan, seed=0)
    illegal = _("{side}: the force is not legal under these rules.")
    found: list[Words] = [
        *(illegal.given(side=side) for side in muster(plan).illegal),
        *map_warnings(scenario, house),
    ]
    if out and scenario.layout is None:
        raise UmpireError(_("--out: {scenario} has no map.", scenario=quote(scenario.id)))
    if out:
        write_new(out, map_picture(scenario, house).encode())
    title, briefing = map(languages.say, (scenario.title, scenario.briefing))
    if as_json:
        about = {"id": scenario.id, "game": scenario.game, "title": title, "briefing": briefing}
        return say_json(about | {"warnings": found})
    aims = [Text(f"- {languages.say(objective.text)}.") for objective in scenario.objectives]
    notes = [worded(each, "yellow") for each in found] or [worded(_("No warnings."), "green")]
    return say(Text(title, "bold"), Text(briefing), *aims, *notes)


def say_replay(game: dict[str, Any]) -> None:
    screen = console()
    screen.print(worded(game["title"], "bold"))
    for entry in game["log"]:
        screen.print(_line(entry))
    ending = _("The game is not over. {status}.", status=game["status"])
    size = _(
        "{decisions}, under {rules}.",
        decisions=_n("{n} decision", "{n} decisions", game["decisions"]),
        rules=_n("{n} rule", "{n} rules", len(game["rules_used"])),
    )
    say(heading(size if game["over"] else joined([ending, size])))
    if "seed" in game:
        say(_("--seed {seed} plays it again.", seed=game["seed"]))
    if game["luck"]:
        rows = [
            (worded(game["sides"][side]), worded(f["what"]), number(f["found"], "g"), _usual(f))
            for side, luck in game["luck"].items()
            for f in luck["findings"]
        ]
        say(heading(_("Luck")), grid(rows))


def _usual(finding: dict[str, Any]) -> Words:
    usual = _("{verdict}: {least:g} to {most:g} is usual", verdict=term(finding["verdict"]))
    return usual.given(least=finding["least"], most=finding["most"])


def _line(entry: dict[str, Any]) -> Text:
    kind = entry["kind"]
    lead = {"heading": "\n", "action": "", "players": "", "thought": ""}.get(kind, "  ")
    marks = [str(list(entry["faces"]))] * bool(entry["faces"]) + [_("(secret)")] * entry["secret"]
    text = joined([*marks, entry["text"], _("(taken back)") if entry["struck"] else ""])
    line = Text(lead) + worded(text, _STYLES.get(kind, ""))
    if entry["origin"]:
        line += Text(f"  {entry['rule']} ", "dim") + badge(entry["origin"])
    return line
