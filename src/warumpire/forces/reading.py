"""From a force file, TOML or spreadsheet, to a game's own records."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

from warumpire.errors import Faults, UmpireError, about
from warumpire.files import Sheet, Source, looks_like_toml, read_sheet, read_toml
from warumpire.forces.form import ForceForm, Heading
from warumpire.numerals import read_number
from warumpire.rulings import one_of
from warumpire.rulings.changes import check_format
from warumpire.rulings.facts import fact_named, is_blank, names_of, read_record
from warumpire.rulings.settings import Reader
from warumpire.words import advice, fold, known_word, listing, quote

FORCE_FORMAT = 1
MOST_ENTRIES = 200

Forms = Mapping[str, ForceForm[Any, Any]]


class Force(NamedTuple):
    game: str
    name: str
    heading: Heading
    entries: list[Any]


class _Draft(NamedTuple):
    """What a file says, sorted but not yet understood."""

    heading: dict[str, object]
    entries: list[tuple[str, Mapping[str, object]]]
    """Each with its place in the file."""
    entry_name: str | None = None
    columns: tuple[str, ...] = ()


def read_force(source: Source, given: Mapping[str, object], forms: Forms, reader: Reader) -> Force:
    """`given` holds flags or keyword arguments, which stand in for the file's heading."""
    with about(source.name):
        draft = _draft(source, forms)
        heading = dict(draft.heading)
        with about("format"):
            check_format(heading.pop("format", FORCE_FORMAT), FORCE_FORMAT)
        game = _game(heading.pop("game", None), given.get("game"), forms)
        heading |= {key: raw for key, raw in given.items() if key != "game" and not is_blank(raw)}
        form = forms[game]
        _check_shape(draft, form, game)
        faults = Faults()
        with faults.noting():
            top = read_record(form.heading, heading, reader)
        entries = []
        for place, entry in draft.entries:
            with faults.noting(place):
                entries.append(read_record(form.entry, entry, reader))
        faults.raise_any()
    return Force(game, top.name or PurePath(source.name).stem, top, entries)


def _draft(source: Source, forms: Forms) -> _Draft:
    top_keys = dict.fromkeys(["game", *(n for f in forms.values() for n in names_of(f.heading))])
    top_keys["format"] = None
    if _is_toml(source):
        return _from_toml(read_toml(source.text()), list(top_keys), forms)
    columns = dict.fromkeys(name for form in forms.values() for name in names_of(form.entry))
    sheet = read_sheet(source, columns)
    return _from_sheet(sheet, [key for key in top_keys if key not in columns])


def _is_toml(source: Source) -> bool:
    suffix = PurePath(source.name).suffix.lower()
    if source.is_zip or suffix in {".csv", ".tsv"}:
        return False
    return suffix == ".toml" or looks_like_toml(source.text())


def _from_toml(document: Mapping[str, Any], top_keys: list[str], forms: Forms) -> _Draft:
    lists = {form.entry_name + s: form.entry_name for form in forms.values() for s in ("s", "")}
    heading: dict[str, object] = {}
    entries: list[tuple[str, Mapping[str, object]]] = []
    entry_name = None
    faults = Faults()
    for typed, raw in document.items():
        with faults.noting():
            key = known_word(typed, [*top_keys, *sorted(lists, key=len)], "a key of a force file")
            if key in heading:
                raise UmpireError(f"{key} is given twice.")
            if key not in lists:
                heading[key] = raw
            elif entry_name not in {None, lists[key]}:
                raise UmpireError(f"no game has both [[{entry_name}]] and [[{lists[key]}]].")
            else:
                entry_name = lists[key]
                entries += _tables(raw, entry_name, len(entries) + 1)
    faults.raise_any()
    return _Draft(heading, entries, entry_name)


def _tables(raw: object, entry_name: str, first: int) -> Iterator[tuple[str, Mapping[str, object]]]:
    for number, table in enumerate(raw if isinstance(raw, list) else [raw], first):
        if not isinstance(table, Mapping):
            raise UmpireError(
                f"{quote(table)} is not a {entry_name}. Start each with [[{entry_name}]]."
            )
        name = table.get("name")
        yield f"{entry_name} {number}" + (f" ({quote(name)})" if name else ""), table


def _from_sheet(sheet: Sheet, top_keys: list[str]) -> _Draft:
    """The heading comes from columns, or from rows such as 'points | 100' above the table."""
    tops = {fold(key): key for key in top_keys}
    stated = [(tops[k], v) for k, v in map(_pair, sheet.above) if k in tops and v]
    entries: list[tuple[str, Mapping[str, object]]] = []
    for number, row in sheet.rows:
        stated += [(tops[fold(key)], cell) for key, cell in row.items() if fold(key) in tops]
        if entry := {key: cell for key, cell in row.items() if fold(key) not in tops}:
            entries.append((f"row {number}", entry))
    heading: dict[str, object] = {}
    for key, cell in stated:
        if _plain(heading.setdefault(key, cell)) != _plain(cell):
            raise UmpireError(
                f"{key} is both {quote(heading[key])} and {quote(cell)}, but a force has only one."
                + (" A row's own price goes under 'cost'." if key == "points" else "")
            )
    columns = tuple(heading for heading in sheet.headings if fold(heading) not in tops)
    return _Draft(heading, entries, columns=columns)


def _pair(cells: list[str]) -> tuple[str, str]:
    key, *rest = cells if len(cells) > 1 else re.split("[:=]", cells[0], maxsplit=1)
    return fold(key), rest[0].strip() if len(rest) == 1 else ""


def _plain(cell: object) -> object:
    number = read_number(cell)
    return fold(str(cell)) if number is None else number


def _game(in_file: object, asked: object, forms: Forms) -> str:
    with about("game"):
        games = [one_of(*forms).read(raw) for raw in (in_file, asked) if not is_blank(raw)]
        if not games:
            raise UmpireError(
                f"missing. Say which it is, {listing(forms, 'or')}: in the file, as a key or a "
                "column named game, or with the file (--game)."
            )
        if len(set(games)) > 1:
            raise UmpireError(f"the file is for {games[0]}, and cannot be checked as {games[1]}.")
    return games[0]


def _check_shape(draft: _Draft, form: ForceForm[Any, Any], game: str) -> None:
    if draft.entry_name not in {None, form.entry_name}:
        raise UmpireError(
            f"a {game} force lists [[{form.entry_name}]], not [[{draft.entry_name}]]."
        )
    if len(draft.entries) > MOST_ENTRIES:
        raise UmpireError(f"it has too many {form.entry_name}s. The limit is {MOST_ENTRIES}.")
    faults = Faults()
    for column in draft.columns:
        with faults.noting():
            _check_column(column, form)
    faults.raise_any()


def _check_column(column: str, form: ForceForm[Any, Any]) -> None:
    try:
        fact_named(form.entry, column)
    except UmpireError:
        guess = advice(
            column, dict.fromkeys([*names_of(form.entry), *names_of(form.heading), "game"])
        )
        raise UmpireError(
            f"{quote(column)} is not a column that we know. {guess} Remarks go under 'notes'."
        ) from None
