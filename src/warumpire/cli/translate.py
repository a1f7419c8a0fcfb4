"""`warumpire translate`."""

from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError, parse_locale

from warumpire.cli.screen import bullets, cannot_write, console, worded
from warumpire.errors import UmpireError, about
from warumpire.languages import ENGLISH
from warumpire.messages import Words, _, _n
from warumpire.plugins.catalogues import OWN_FOLDER, catalogue_path, packages
from warumpire.translating.catalogues import faults, translated, update
from warumpire.words import known_word, misread

FAULTS_SHOWN = 5


def run(typed: str, package: str | None) -> bool:
    """Whether nothing remains to be translated."""
    code, folders, done = _locale(typed), _folders(package), True
    own = {folder: translated(folder, code) for folder in folders}
    # A text that has moved from one package to another takes its translation with it.
    anywhere = {text: forms for each in own.values() for text, forms in each.items() if any(forms)}
    for folder, known in own.items():
        path = catalogue_path(folder, code)
        try:
            update(folder, code, anywhere | {text: f for text, f in known.items() if any(f)})
        except OSError as error:
            raise cannot_write(str(path), error) from None
        _say_progress(path, left := list(faults(folder, code)))
        done = done and not left
    if not catalogue_path(OWN_FOLDER, code).exists():
        note = _("It will be used once Warumpire itself has a catalogue for {code}.", code=code)
        console().print(worded(note, "yellow"))
    return done


def _locale(typed: str) -> str:
    try:
        code = "_".join(filter(None, parse_locale(typed.strip().replace("-", "_"))[:4]))
        language = Locale.parse(code).language
    except (ValueError, UnknownLocaleError):
        why = _("{typed} is not the code of a language, like fr or pt_BR.")
        raise misread(typed, why) from None
    if language == ENGLISH.code:
        raise UmpireError(_("English is the original, and needs no catalogue."))
    return code


def _folders(package: str | None) -> list[Path]:
    folders = {"warumpire": OWN_FOLDER} | {each.package: each.folder for each in packages()}
    if package is None:
        return list(folders.values())
    with about("--package"):
        return [folders[known_word(package, folders, _("an installed package"))]]


def _say_progress(path: Path, left: Sequence[Words]) -> None:
    screen = console()
    if left:
        count = _n("{file}: {n} text remains.", "{file}: {n} texts remain.", len(left), file=path)
        screen.print(worded(count, "yellow"), soft_wrap=True)
        screen.print(bullets(left[:FAULTS_SHOWN]))
    else:
        screen.print(worded(_("{file}: nothing remains.", file=path), "green"), soft_wrap=True)
