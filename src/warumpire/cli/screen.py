"""The terminal, and the small pieces that every command prints."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from warumpire.cli.plain_output import PlainConsole
from warumpire.errors import UmpireError
from warumpire.rulings.origins import Origin, Value
from warumpire.words import quote

WIDEST = 110

_STYLES = {
    Origin.SUPPLEMENT: "green",
    Origin.BASE: "cyan",
    Origin.READING: "yellow",
    Origin.HOUSE: "yellow",
    Origin.CHANGED: "magenta",
    Origin.CHECKED: "blue",
    Origin.OWN: "magenta",
}


def console(stderr: bool = False) -> Console:
    screen = PlainConsole(sys.stderr if stderr else sys.stdout)
    screen.width = min(screen.width, WIDEST)
    return screen


def say(*parts: RenderableType) -> None:
    screen = console()
    for each in parts:
        screen.print(each)


def say_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def badge(origin: Origin) -> Text:
    return Text(origin.label, _STYLES[origin])


def badge_of(value: Value) -> Text:
    return Text(value.provenance, _STYLES[value.origin])


def heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def grid(rows: Iterable[Sequence[RenderableType]], *columns: Column) -> Padding:
    """Rows in aligned columns, indented under a heading."""
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*row)
    for column in table.columns:
        column.overflow = "fold"
    return Padding(table, (0, 0, 0, 2), expand=False)


def bullets(lines: Iterable[str]) -> Padding:
    return grid(("-", line) for line in lines)


def value_rows(values: Iterable[Value]) -> Padding:
    rows = ((badge_of(v), Text.assemble(f"{v.label}: {v.text}  ", (v.key, "dim"))) for v in values)
    return grid(rows, Column(no_wrap=True))


def say_small_print(house_values: Sequence[Value], warnings: Sequence[str]) -> None:
    if warnings:
        say(heading("Note"), bullets(warnings))
    if house_values:
        say(heading("This used values that are not official"), value_rows(house_values))


def write_new(name: str, content: bytes) -> None:
    """A file that is there already is never written over."""
    try:
        with Path(name).open("xb") as file:
            file.write(content)
    except OSError as error:
        raise UmpireError(f"Cannot write {quote(name, 200)}: {error.strerror}.") from None
