"""Each package's catalogue: what belongs in it, and what is wrong with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from io import BytesIO
from itertools import chain
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from warumpire.languages import CONTRACTIONS, DATA, GRAMMAR, slots, variants
from warumpire.messages import Words, _
from warumpire.plugins.catalogues import (
    OWN_FOLDER,
    all_forms,
    catalogue_path,
    packages,
    read_catalogue,
)
from warumpire.translating.in_code import Original, in_file
from warumpire.translating.in_data import in_data_file, in_module
from warumpire.words import quote

Originals = dict[Original, list[str]]
"""With the files that have each."""

_TAG = re.compile(r"</?[a-z][^>]*>")
_SETTING = re.compile(r"\{[\w.-]+\}")
_UNLOADED = ("__main__", "standalone")  # the first would run, and the second needs a browser
_HEADER = """\
# docs/languages.md says how to work on this file. `warumpire translate` keeps it in step.
#"""


def _found_under(root: Path, package: str) -> dict[Original, list[Path]]:
    found = defaultdict[Original, list[Path]](list)
    for path in sorted(root.rglob("*.*")):
        texts = in_data_file(path) if path.suffix == ".toml" else in_file(path)
        parts = path.relative_to(root).with_suffix("").parts
        if path.suffix == ".py" and parts[0] not in (*_UNLOADED, "tests"):
            module = import_module(".".join([package, *parts]).removesuffix(".__init__"))
            texts = chain(texts, in_module(module))
        for original in dict.fromkeys(texts):
            found[original].append(path)
    # A catalogue knows a text by its singular, so one with a plural stands for any without.
    fullest = {each[:2]: each for each in sorted(found, key=lambda each: each.plural)}
    for original in [each for each in found if each != fullest[each[:2]]]:
        found[fullest[original[:2]]] += found.pop(original)
    return found


@cache
def originals() -> dict[Path, Originals]:
    """By package. What several share is in the catalogue of the one that holds them all."""
    folders = {OWN_FOLDER: "warumpire"} | {each.folder: each.package for each in packages()}
    shares: dict[Path, Originals] = {folder: {} for folder in folders}
    shares[OWN_FOLDER][Original(CONTRACTIONS, GRAMMAR)] = []
    own = set[Original]()
    for root in (each for each in folders if not folders.keys() & set(each.parents)):
        for original, paths in _found_under(root, folders[root]).items():
            owner = next(
                folder
                for folder in paths[0].parents
                if folder in folders and all(path.is_relative_to(folder) for path in paths)
            )
            if root == OWN_FOLDER:
                own.add(original)
            if root == OWN_FOLDER or original not in own:
                shares[owner][original] = [path.relative_to(owner).as_posix() for path in paths]
    return shares


def translated(folder: Path, code: str) -> dict[Original, tuple[str, ...]]:
    """An entry that an editor has marked as fuzzy counts as blank."""
    path = catalogue_path(folder, code)
    return {
        Original(english[0], entry.context or "", "".join(english[1:])): all_forms(entry.string)
        for entry in (read_catalogue(path) if path.exists() else ())
        if (english := all_forms(entry.id))[0] and not entry.fuzzy
    }


@cache
def _plural_rule(code: str) -> Catalog:
    """Warumpire's own catalogue sets it for every plug-in's."""
    path = catalogue_path(OWN_FOLDER, code)
    return read_catalogue(path) if path.exists() else Catalog(code)


def update(folder: Path, code: str, known: Mapping[Original, tuple[str, ...]]) -> None:
    """Write its catalogue with today's English. Translators' comments and marks are kept."""
    path = catalogue_path(folder, code)
    old = read_catalogue(path) if path.exists() else None
    new = Catalog(
        code,
        header_comment=old.header_comment if old else _HEADER,
        project="Warumpire",
        version="",
        msgid_bugs_address=" ",
        creation_date=old.creation_date if old else None,
        revision_date=old.revision_date if old else None,
        last_translator=old.last_translator if old else " ",
        language_team=" ",
        fuzzy=False,
    )
    new.mime_headers = [("Plural-Forms", _plural_rule(code).plural_forms)]
    for original, files in originals()[folder].items():
        id, context = (original.id, original.plural), original.context or None
        forms = known.get(original) or ("",) * (new.num_plurals if original.plural else 1)
        entry = new.add(id if original.plural else id[0], context=context)
        entry.string = forms if original.plural else forms[0]
        entry.locations, entry.flags = [(file, 0) for file in files[:2]], set()
        if before := old and old.get(original.id, context):
            entry.user_comments = before.user_comments
            if before.fuzzy:
                entry.string, entry.flags = before.string, {"fuzzy"}
    text = BytesIO()
    write_po(text, new, width=0, include_lineno=False)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


def faults(folder: Path, code: str) -> Iterator[Words]:
    known, plurals = translated(folder, code), _plural_rule(code).num_plurals
    for original in originals()[folder]:
        if fault := fault_in(original, known.get(original, ("",)), plurals):
            yield _("{text}: {fault}", text=quote(original.id), fault=fault)


def fault_in(original: Original, forms: tuple[str, ...], plurals: int) -> Words:
    if original.context == GRAMMAR:
        return ""
    if not all(forms):
        return _("It is not translated.")
    if original.plural and len(forms) != plurals:
        return _("It needs {n} plural forms.", n=plurals)
    try:
        named = [_named_in(each, original) for each in (original.id, original.plural) if each]
        for variant in (each for form in forms for each in variants(form).values()):
            used = _named_in(variant, original)
            if used not in named and used != set[str]().union(*named):
                return _("Its arguments differ from the English.")
            if Counter(_TAG.findall(variant)) != Counter(_TAG.findall(original.id)):
                return _("Its tags differ from the English.")
    except ValueError:
        return _("Its braces do not match.")
    return ""


def _named_in(template: str, original: Original) -> set[str]:
    """Each argument. A number's format goes with it, as words would not take one."""
    if original.context == DATA:
        return set(_SETTING.findall(template))
    return {
        name + (f":{form}" if re.fullmatch(r"[+,]*(\.\d)?[fgd%]?", form) and form else "")
        for _text, name, form in slots(template)
        if name is not None
    }
