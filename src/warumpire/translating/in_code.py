"""The English in Python, templates and scripts."""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages.extract import extract_javascript
from jinja2.ext import extract_from_ast

from warumpire.languages import DATA, NAME, SCRIPT, TERM
from warumpire.messages import term

MARKERS = ("_", "_h", "_n", "_p", "term", "terms", "one_of", "stock_text")


class Original(NamedTuple):
    id: str
    context: str = ""
    plural: str = ""


def in_file(path: Path) -> Iterator[Original]:
    match path.suffix:
        case ".py":
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
                    given = [getattr(each, "value", None) for each in node.args]
                    yield from _marked(ast.unparse(node.func), given)
        case ".html":
            tree = jinja2.Environment().parse(path.read_text(encoding="utf-8"))
            for _line, marker, texts in extract_from_ast(tree, MARKERS):
                yield from _marked(marker, texts if isinstance(texts, tuple) else [texts])
        case ".js":
            with path.open("rb") as file:
                for _line, _marker, found, _notes in extract_javascript(file, {"_": None}, (), {}):
                    text = found if isinstance(found, str) else found[0]
                    yield from [Original(text, SCRIPT)] if text else ()


def _marked(marker: str, given: Sequence[object]) -> Iterator[Original]:
    match marker, given:
        case "_" | "_h", [str(template), *_]:
            yield Original(template)
        case "_n", [str(one), str(many), *_]:
            yield Original(one, plural=many)
        case "_p", [str(context), str(template), *_]:
            yield Original(template, context)
        case "stock_text", [str(template)]:
            yield Original(template, NAME if "{" in template else DATA)
        case "term" | "terms" | "one_of", _:
            yield from (as_term(word) for word in given if isinstance(word, str))


def as_term(word: str) -> Original:
    return Original(term(word).id, TERM)
