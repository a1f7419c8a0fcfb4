"""The languages that there are catalogues for: Warumpire's own, with each plug-in's added."""

import json
import logging
from collections.abc import Iterable
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from warumpire.errors import UmpireError
from warumpire.languages import ENGLISH, Language
from warumpire.messages import _
from warumpire.plugins.installed import GAMES
from warumpire.plugins.package import Package
from warumpire.words import quote

if TYPE_CHECKING:
    from babel.messages import Catalog

OWN_FOLDER = Path(__file__).parents[1]
GATHERED = ".json"
"""The standalone edition has each language as one such file, as a phone parses `.po` slowly."""


class Gathered(NamedTuple):
    """All of a language's catalogues, as JSON can hold them."""

    entries: list[tuple[str, ...]]
    """Each is a context, the English, and then the translation's forms."""
    plural_rule: str
    marks: str


def packages() -> list[Package]:
    return [each for game in GAMES.values() for each in (game, *game.supplements)]


def catalogue_path(folder: Path, code: str) -> Path:
    return folder / "locales" / f"{code}.po"


@cache
def language_codes() -> list[str]:
    paths = (path for path in OWN_FOLDER.glob("locales/*") if path.suffix in {".po", GATHERED})
    return [ENGLISH.code, *sorted(path.stem for path in paths)]


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, path.stem, ignore_obsolete=True, abort_invalid=True)
    except (OSError, PoFileError, ValueError, LookupError) as error:
        text = _("{file} cannot be read: {cause}", file=str(path), cause=str(error))
        raise UmpireError(text) from None


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    ready = catalogue_path(OWN_FOLDER, code).with_suffix(GATHERED)
    entries, rule, marks = json.loads(ready.read_bytes()) if ready.exists() else gathered(code)
    translations = {(each[0], each[1]): tuple(each[2:]) for each in entries}
    return Language(code, translations, c2py(rule), marks)


def gathered(code: str) -> Gathered:
    """Where a plug-in translates the same English otherwise, Warumpire's comes last, and stands."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    own = read_catalogue(catalogue_path(OWN_FOLDER, code))
    added = []
    for path in (catalogue_path(each.folder, code) for each in reversed(packages())):
        try:
            added += [read_catalogue(path)] if path.exists() else []
        except UmpireError as error:
            logging.getLogger("warumpire").warning(error)
    entries = [
        (entry.context or "", first_form(entry.id), *forms)
        for catalogue in (*added, own)
        for entry in catalogue
        if entry.id and all(forms := all_forms(entry.string)) and not entry.fuzzy
    ]
    return Gathered(entries, own.plural_expr, get_decimal_symbol(code) + get_group_symbol(code))


def all_forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def first_form(text: str | Iterable[str]) -> str:
    return all_forms(text)[0]


def preferred(wishes: Iterable[str]) -> Language | None:
    """The first that we have of a browser's or a locale's: `es-MX`, `es_ES.UTF-8` or `es;q=0.9`."""
    codes = {code.lower(): code for code in language_codes()}
    for wish in wishes:
        whole = wish.strip().lower().replace("-", "_").partition(";")[0].partition(".")[0]
        if code := codes.get(whole) or codes.get(whole.partition("_")[0].partition("@")[0]):
            return language(code)
    return None


def find_language(typed: str) -> Language:
    if found := preferred([typed]):
        return found
    text = _("There is no translation into {typed}. Use {codes:or}.", codes=language_codes())
    raise UmpireError(text.given(typed=quote(typed)))


@cache
def own_name(code: str) -> str:
    """What its speakers call a language."""
    from babel import Locale

    name = Locale.parse(code).display_name or code
    return name[:1].upper() + name[1:]
