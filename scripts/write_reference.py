"""Write the rule reference from the declarations.

uv run python -m scripts.write_reference
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from warumpire.app.rules.catalogue import stock_house
from warumpire.app.rules.lookup import Lookup, default_text, look_up
from warumpire.messages import Words
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import Fact, facts_of
from warumpire.rulings.origins import Origin, Value

FOLDER = Path(__file__).parents[1] / "docs" / "reference"


def pages() -> dict[Path, str]:
    return {FOLDER / f"{game.id}.md": "\n\n".join(_page(game)) + "\n" for game in GAMES.values()}


def _page(game: Game) -> Iterator[str]:
    house = stock_house()
    lookups = [look_up(rule, house) for rule in game.rules.values()]
    yield f"# {game.title}"
    yield "<!-- Generated: uv run python -m scripts.write_reference -->"
    yield f"An unofficial implementation of {game.credit} The wording here is our own."
    yield _table(["origin", "meaning"], ([origin.label, origin.meaning] for origin in Origin))
    yield _table(
        ["rule", "title", "origin", "has a ruling"],
        (
            [
                f"[`{e.rule.id}`](#{e.rule.id.replace('.', '')})",
                e.rule.title,
                e.rule.origin.label,
                "yes" if e.is_ruling else "",
            ]
            for e in lookups
        ),
    )
    yield "## Force files"
    yield f'At the top, beside `game = "{game.id}"`:'
    yield _facts("key", facts_of(game.force.heading, house))
    yield f"In each `[[{game.force.entry_name}]]`, or each row of a spreadsheet:"
    yield _facts("key", facts_of(game.force.entry, house))
    yield "## Rules"
    for lookup in lookups:
        yield from _rule(lookup)


def _rule(lookup: Lookup) -> Iterator[str]:
    rule = lookup.rule
    yield f"### {rule.id}"
    yield f"**{rule.title}** ({rule.origin.label}). {rule.summary}"
    notes = [f"- *Reading:* {line}" for line in rule.readings]
    if notes := notes + [f"- **House:** {line}" for line in rule.house]:
        yield "\n".join(notes)
    if lookup.settings:
        yield _table(
            ["setting", "meaning", "value", "origin", "takes"],
            (
                [
                    f"`{v.key}`",
                    v.label,
                    v.kind.typed(v.value),
                    v.origin.label,
                    v.kind.describe(),
                ]
                for v in lookup.settings
            ),
        )
    for table in lookup.tables:
        _, first = table.rows[0]
        keys = [f"`{cell.key.rpartition('.')[2]}`" for cell in first]
        yield _table(
            [f"`{table.key}`", *(f"{c} ({k})" for c, k in zip(table.columns, keys, strict=True))],
            ([f"`{cells[0].key.split('.')[2]}`", *map(_cell, cells)] for _, cells in table.rows),
        )
    if lookup.is_ruling:
        yield _facts("fact", lookup.facts)
        yield "Outcome: " + ", ".join(f"`{field}`" for field in lookup.outcome) + "."
        yield f"    {lookup.command('odds')}"


def _cell(value: Value) -> str:
    if value.blank:
        return ""
    return value.text + ("" if value.origin.official else f" ({value.origin.label})")


def _facts(heading: str, facts: Iterable[Fact]) -> str:
    return _table(
        [heading, "meaning", "takes", "default"],
        (
            [f"`{f.name}`", f"{f.label}. {f.help}".strip(), f.kind.describe(), default_text(f)]
            for f in facts
        ),
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[Words]]) -> str:
    return "\n".join(
        f"| {' | '.join(map(str, row))} |" for row in [headings, ["---"] * len(headings), *rows]
    )


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
