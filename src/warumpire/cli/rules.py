"""The catalogue of rules, and one rule in full, in the terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.table import Column
from rich.text import Text

from warumpire.app.rules.lookup import Excerpt, Lookup, default_text, flag
from warumpire.cli.screen import (
    badge,
    badge_of,
    bullets,
    console,
    grid,
    heading,
    say,
    value_rows,
    worded,
)
from warumpire.messages import Words, _, _p, joined
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import Fact
from warumpire.rulings.origins import Value


def say_catalogue(lookups: Sequence[Lookup], by_game: bool) -> None:
    for game, group in groupby(lookups, lambda lookup: lookup.rule.game if by_game else ""):
        if game:
            say(heading(GAMES[game].title))
        rows = ((e.rule.id, "*" * e.is_ruling, e.rule.title, badge(e.rule.origin)) for e in group)
        say(grid(rows, Column(no_wrap=True)))
    note = _("* can be resolved, and has odds. Read any rule with: warumpire rules ID")
    say("", worded(note, "dim"))


def say_rule(lookup: Lookup) -> None:
    rule = lookup.rule
    say(Text.assemble((rule.title, "bold"), (f"  {rule.id}  ", "dim"), badge(rule.origin)))
    say(
        worded(joined([GAMES[rule.game].title, rule.origin.meaning], ": "), "dim"), "", rule.summary
    )
    notes = (_("Our readings"), rule.readings), (_("House, not official"), rule.house)
    for title, lines in notes:
        if lines:
            say(heading(title), bullets(lines))
    if lookup.settings:
        say(heading(_p("of the rules", "Settings")), value_rows(lookup.settings))
    for table in lookup.tables:
        _say_table(table)
    if lookup.is_ruling:
        say_flags(lookup, "odds")


def _say_table(table: Excerpt) -> None:
    def cell(column: Words, value: Value) -> Text:
        mark = "" if value.origin.official else Text.assemble(" (", badge_of(value), ")")
        return Text.assemble(worded(column, "dim"), (": ", "dim"), worded(value.words), mark)

    def row(cells: Sequence[Value]) -> Text:
        pairs = zip(table.columns, cells, strict=True)
        return Text("; ").join(cell(column, value) for column, value in pairs if not value.blank)

    say(Text.assemble(heading(table.label), (f"  {table.key}", "dim")))
    say(grid(((worded(name), row(cells)) for name, cells in table.rows), Column(no_wrap=True)))


def say_flags(lookup: Lookup, verb: str) -> None:
    rows = (
        (
            Text(flag(fact.name), "bold"),
            Text.assemble(worded(fact.label), ": ", _takes(fact)),
            default_text(fact),
        )
        for fact in lookup.facts
    )
    say(heading(_("Situation")), grid(rows, Column(no_wrap=True), Column(), Column(no_wrap=True)))
    say(Text.assemble(heading(_("Outcome")), "  ", ", ".join(lookup.outcome)))
    example = Text.assemble(heading(_p("a command", "Try")), "  ", lookup.command(verb))
    console().print(example, soft_wrap=True)


def _takes(fact: Fact) -> Text:
    return Text.assemble(worded(fact.kind.describe()), ". ", worded(fact.help), style="dim")
