"""TOML, forgiving what word processors, phones and newcomers do to it."""

import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

from warumpire.errors import UmpireError
from warumpire.words import quote

DEEPEST = 16
MOST_LINES = 10_000

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_LONG_DOTTED_KEY = re.compile(rf"(?<![\w-])(?:{_KEY}[ \t]*+\.[ \t]*+){{{DEEPEST}}}")
_ASSIGNMENT = re.compile(r"([^=#]++=\s*+)(.*)")
_LIST_OF_TABLES = re.compile(r"^[^\S\n]*+\[\[[\w .-]++\]", re.M)
_OPENING = re.compile(r"""(?:\s++|#.*+|\[[\w .-]++\])*+(?!sep=)["']?[\w.-]++["']?\s*+=""", re.I)
_ODD_SPACES = re.compile("[\u00a0\u202f\u3000]")
_CURLY_TEXT = re.compile("""[“„”«][^"“”„«»]*+[“”»"]|(?<!\\w)‘[^"‘’]*+’""")


def looks_like_toml(text: str) -> bool:
    """A post may have '[b]' or 'Total = 40' in it, but does not open with a key."""
    return bool(_OPENING.match(text) or _LIST_OF_TABLES.search(text))


def read_toml(text: str, warn: Callable[[str], None] = lambda news: None) -> dict[str, Any]:
    if text.count("\n") > MOST_LINES:
        raise UmpireError(f"too long. The limit is {MOST_LINES} lines.")
    if _LONG_DOTTED_KEY.search(text):
        raise _too_deep()
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads("\n".join(_mended(text.split("\n"), warn)))
    except tomllib.TOMLDecodeError as error:
        raise UmpireError(_explained(str(error), text.split("\n"))) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise UmpireError("a number in it has thousands of digits, which is too many.") from None


def _too_deep() -> UmpireError:
    return UmpireError(f"it is nested too deeply. The limit is {DEEPEST} levels.")


def _mended(lines: list[str], warn: Callable[[str], None]) -> Iterator[str]:
    """Straighten curly quotes, and make text of bare values such as `2,5`, `Yes` and `7in`.

    Every kind of value can be read from text, so nothing is guessed here.
    """
    in_long_text = False
    for line in lines:
        if len(re.findall("\"\"\"|'''", line)) % 2:
            in_long_text = not in_long_text
            yield line
        elif in_long_text or _is_valid(line):
            yield line
        else:
            straight, mended = _CURLY_TEXT.subn(_straightened, _ODD_SPACES.sub(" ", line))
            if mended:
                warn("has curly quotes, which were read as straight ones.")
            yield _bare_value_quoted(straight)


def _is_valid(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _straightened(text: re.Match[str]) -> str:
    return f'"{text[0][1:-1]}"'


def _bare_value_quoted(line: str) -> str:
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment or _is_valid(line):
        return line
    value = re.split(r"\s#", assignment[2], maxsplit=1)[0].strip()
    if not value or value[0] in "\"'[{#" or "=" in value:
        return line
    return assignment[1] + '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _explained(error: str, lines: list[str]) -> str:
    cause, _, place = error.rpartition(" (at ")
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        cause = "this is given twice. A list of entries needs [[double brackets]] above each"
    number = re.match(r"line (\d+)", place)
    if not number:
        return f"not valid TOML: it ends too early ({cause}). Is a quote or a bracket left open?"
    return f"line {number[1]} is not valid TOML, {quote(lines[int(number[1]) - 1])}: {cause}."
