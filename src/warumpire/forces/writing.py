"""From a force as it stands to a file that reads back the same."""

from collections.abc import Sequence

import tomli_w

from warumpire.files.sheets import csv_of
from warumpire.forces.filling import Filled
from warumpire.forces.reading import FORCE_FORMAT


def as_toml(game: str, heading: Filled, entry_name: str, entries: Sequence[Filled]) -> str:
    top = tomli_w.dumps({"format": FORCE_FORMAT, "game": game, **heading.written})
    # tomli-w would write short entries as one inline list, which is harder to edit.
    return top + "".join(f"\n[[{entry_name}]]\n{tomli_w.dumps(each.written)}" for each in entries)


def as_csv(game: str, heading: Filled, columns: Sequence[str], entries: Sequence[Filled]) -> bytes:
    """The heading stands above the table. Each row names the game as well, so that no unit can be
    taken for a row of totals or a comment."""
    top = list(heading.written)
    return csv_of(
        [
            ["format", "game", *top],
            [FORCE_FORMAT, game, *(_cell(heading, name) for name in top)],
            [],
            ["game", *columns],
            *([game, *(_cell(entry, name) for name in columns)] for entry in entries),
        ]
    )


def _cell(filled: Filled, name: str) -> object:
    """A number is left a number, so that -1 is not taken for a formula."""
    value = filled.written.get(name)
    return value if type(value) is int else filled.text(name)
