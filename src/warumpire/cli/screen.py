"""The terminal, and the small pieces that every command prints."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from warumpire import languages
from warumpire.cli.plain_output import PlainConsole
from warumpire.errors import UmpireError
from warumpire.messages import Message, Words, _, stock_text
from warumpire.rulings.origins import Origin, Value
from warumpire.words import quote

WIDEST = 110
SYSTEM_CAUSES = (
    stock_text("File exists"),
    stock_text("Is a directory"),
    stock_text("No space left on device"),
    stock_text("No such file or directory"),
    stock_text("Not a directory"),
    stock_text("Permission denied"),
    stock_text("Read-only file system"),
)
"""Python gives an `OSError`'s cause in English. Marking the usual ones gets them translated."""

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


def worded(words: Words, style: str = "") -> Text:
    return Text(languages.say(words), style)


def _shown(part: RenderableType | Message) -> RenderableType:
    return languages.say(part) if isinstance(part, Message) else part


def say(*parts: RenderableType | Message) -> None:
    screen = console()
    for each in parts:
        screen.print(_shown(each))


def say_aside(words: Words, style: str = "") -> None:
    """On standard error, as standard output may be carrying JSON."""
    console(stderr=True).print(worded(words, style), soft_wrap=True)


def say_json(document: object) -> None:
    print(json.dumps(languages.rendered(document), indent=2))


def badge(origin: Origin) -> Text:
    return worded(origin.label, _STYLES[origin])


def badge_of(value: Value) -> Text:
    return worded(value.provenance, _STYLES[value.origin])


def heading(words: Words) -> Text:
    return Text(f"\n{languages.say(words)}", "bold")


def grid(rows: Iterable[Sequence[RenderableType | Message]], *columns: Column) -> Padding:
    """Rows in aligned columns, indented under a heading."""
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*map(_shown, row))
    for column in table.columns:
        column.overflow = "fold"
    return Padding(table, (0, 0, 0, 2), expand=False)


def bullets(lines: Iterable[Words]) -> Padding:
    return grid(("-", worded(line)) for line in lines)


def value_rows(values: Iterable[Value]) -> Padding:
    rows = (
        (badge_of(v), Text.assemble(worded(v.label), ": ", worded(v.words), "  ", (v.key, "dim")))
        for v in values
    )
    return grid(rows, Column(no_wrap=True))


def say_small_print(house_values: Sequence[Value], warnings: Sequence[Words]) -> None:
    if warnings:
        say(heading(_("Note")), bullets(warnings))
    if house_values:
        say(heading(_("This used values that are not official")), value_rows(house_values))


def write_new(name: str, content: bytes) -> None:
    """A file that is there already is never written over."""
    try:
        with Path(name).open("xb") as file:
            file.write(content)
    except OSError as error:
        raise cannot_write(name, error) from None


def cannot_write(name: str, error: OSError) -> UmpireError:
    text = _("Cannot write {file}: {cause}.", file=quote(name, 200), cause=error.strerror)
    return UmpireError(text)
