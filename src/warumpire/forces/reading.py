"""From a force file, in any form, to a game's own records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple

from warumpire.errors import Faults, UmpireError, about
from warumpire.files import Source, looks_like_toml
from warumpire.forces.drafts import ForceDraft, check_size, from_toml
from warumpire.forces.everyday import EverydayReader, Forms, game_of
from warumpire.forces.form import NAME, Heading, numbered
from warumpire.forces.settling import UnclearColumn
from warumpire.messages import _, joined, verbatim
from warumpire.rulings.changes import check_format
from warumpire.rulings.facts import is_blank, names_of, read_record
from warumpire.rulings.settings import Book, Reader
from warumpire.words import fold

FORCE_FORMAT = 1


class Force(NamedTuple):
    game: str
    name: str
    heading: Heading
    entries: list[Any]


def read_force(
    source: Source,
    given: Mapping[str, object],
    forms: Forms,
    reader: Reader,
    added: Sequence[Mapping[str, object]] = (),
) -> Force:
    """`given` stands in for the file's heading, and `added` are entries to follow its own."""
    with about_force(source):
        game, draft = read_draft(source, given, forms, reader.book)
        form, faults = forms[game], Faults()
        with faults.noting():
            top = read_record(form.heading, draft.heading, reader)
        entries = []
        for place, entry in (*draft.entries, *(("brings", each) for each in added)):
            with faults.noting(place):
                entries.append(read_record(form.entry, entry, reader))
        faults.raise_any()
    return Force(game, top.name or PurePath(source.name).stem, top, told_apart(entries))


@contextmanager
def about_force(source: Source) -> Iterator[None]:
    """Name the file in any refusal. A question stays one, for a front that can ask it."""
    try:
        yield
    except UnclearColumn as question:
        question.args = (joined([source.name, question.words], ": "),)
        raise
    except UmpireError:
        with about(source.name):
            raise


def told_apart(entries: Sequence[Any]) -> list[Any]:
    """Two that are called Spears become Spears 1 and Spears 2."""
    names = [getattr(entry, "name", "") for entry in entries]
    taken, apart = Counter(map(str.casefold, names)), []
    for name, entry in zip(names, entries, strict=True):
        if name and taken[name.casefold()] > 1:
            tries = (numbered(name[: NAME.longest - 4], n) for n in count(1))
            own = next(each for each in tries if each.casefold() not in taken)
            taken[own.casefold()] = 1
            entry = replace(entry, name=own)
        apart.append(entry)
    return apart


def read_draft(
    source: Source, given: Mapping[str, object], forms: Forms, house: Book
) -> tuple[str, ForceDraft]:
    """A file's game, and what it says in the shape that the game expects."""
    stated = {fold(key): raw for key, raw in given.items() if not is_blank(raw)}
    if is_toml(source):
        game, draft = _toml_draft(source, stated.get("game"), forms)
    else:
        game, draft = EverydayReader(source, forms, house).draft(stated)
    with about("format"):
        check_format(draft.heading.get("format", FORCE_FORMAT), FORCE_FORMAT)
    check_size(len(draft.entries), forms[game])
    both = draft.heading | stated
    heading = {key: raw for key, raw in both.items() if key not in {"game", "format", "prices"}}
    return game, draft._replace(heading=heading)


def _toml_draft(source: Source, asked: object, forms: Forms) -> tuple[str, ForceDraft]:
    keys = dict.fromkeys(name for form in forms.values() for name in names_of(form.heading))
    entry_names = [form.entry_name for form in forms.values()]
    draft = from_toml(source.toml(), [*keys, "game", "format"], entry_names)
    game = game_of(draft.heading.get("game"), asked, forms)
    wanted, given = forms[game].entry_name, draft.entry_name
    if given and given != wanted:
        raise UmpireError(
            _(
                "a {game} force lists [[{wanted}]], not [[{given}]].",
                game=verbatim(game),
                wanted=verbatim(wanted),
                given=verbatim(given),
            )
        )
    return game, draft


def is_toml(source: Source) -> bool:
    suffix = PurePath(source.name).suffix.lower()
    if source.is_zip or suffix in {".csv", ".tsv"}:
        return False
    return suffix == ".toml" or looks_like_toml(source.text())
