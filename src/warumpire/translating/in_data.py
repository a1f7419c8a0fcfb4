"""The English that is plain text: in data files, and the labels of facts and settings."""

import tomllib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import ModuleType

from warumpire.languages import DATA
from warumpire.plugins.installed import installed
from warumpire.plugins.package import Package
from warumpire.rulings.choices import OneOf, RowOf, Several
from warumpire.rulings.facts import Fact
from warumpire.rulings.kinds import Kind, Maybe
from warumpire.rulings.settings import Setting, Table, WordList
from warumpire.translating.in_code import Original, as_term
from warumpire.words import Word

WORDED_KEYS = {"title", "name", "text", "summary", "readings", "house", "words", "briefing"}
WORDED_KEYS |= {"about", "names", "leader", "senior-leaders", "purpose", "verb"}


def in_data_file(path: Path) -> Iterator[Original]:
    yield from _in_document(tomllib.loads(path.read_text(encoding="utf-8")))


def _in_document(part: object, key: str = "") -> Iterator[Original]:
    if isinstance(part, dict):
        for name, each in part.items():
            yield from _in_document(each, name)
    elif isinstance(part, list):
        for each in part:
            yield from _in_document(each, key)
    elif isinstance(part, str) and key in WORDED_KEYS:
        yield from _plain(part)
    elif isinstance(part, str) and key == "force" and "\n" in part:  # a ladder has them written in
        yield from _in_document(tomllib.loads(part))


def in_module(module: ModuleType) -> Iterator[Original]:
    for each in vars(module).values():
        if isinstance(each, Package) and each.package == module.__name__:
            yield from _plain(each.title, getattr(each, "credit", ""))
        elif isinstance(each, type) and each.__module__ == module.__name__:
            yield from _in_class(each)


def _in_class(declared: type) -> Iterator[Original]:
    if issubclass(declared, Word):
        yield from map(as_term, declared)
    own = vars(declared).get("__annotations__", ())
    facts = []
    for field in fields(declared) if is_dataclass(declared) else ():
        if field.name in own:
            facts.append(fact := field.metadata.get(Fact))
            if "part" in field.metadata or (fact and isinstance(fact.kind.bare, Several)):
                yield as_term(field.name)  # a form has it as a heading
    for each in (*facts, *vars(declared).values()):
        if isinstance(each, Fact | Setting):
            yield from _plain(each.label, getattr(each, "help", ""))
            yield from _in_kind(each.kind)
        elif isinstance(each, Table):
            yield from _plain(each.label)
        elif isinstance(each, WordList):
            yield from map(as_term, each.words)


def _in_kind(kind: object) -> Iterator[Original]:
    if isinstance(kind, Maybe):
        yield as_term(kind.nothing)
    if isinstance(kind, RowOf):
        yield from map(as_term, installed().stock.rows.get(kind.table, ()))
    if isinstance(kind, OneOf):
        for choice in kind.choices:
            yield as_term(choice.id)
            yield from _plain(choice.label)
    if isinstance(inner := getattr(kind, "kind", None), Kind):
        yield from _in_kind(inner)


def _plain(*texts: object) -> Iterator[Original]:
    return (Original(text, DATA) for text in texts if isinstance(text, str) and text)
