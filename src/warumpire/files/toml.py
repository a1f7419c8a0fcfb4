"""TOML, forgiving what word processors, phones and newcomers do to it."""

import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

from warumpire.errors import UmpireError
from warumpire.messages import Message, Words, _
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
_USUAL_CAUSES = {
    cause.id: cause
    for cause in (
        _("Invalid value"),
        _("Invalid statement"),
        _("Invalid initial character for a key part"),
        _("Unclosed array"),
        _("Unclosed inline table"),
        _("Unterminated string"),
        _("Illegal character '\\n'"),
        _("Unescaped '\\' in a string"),
        _("Expected '=' after a key in a key/value pair"),
        _("Expected ']' at the end of a table declaration"),
        _("Expected ']]' at the end of an array declaration"),
        _("Expected newline or end of document after a statement"),
    )
}
"""In tomllib's own words. The rest stay in English."""


def looks_like_toml(text: str) -> bool:
    """A post may have '[b]' or 'Total = 40' in it, but does not open with a key."""
    return bool(_OPENING.match(text) or _LIST_OF_TABLES.search(text))


def read_toml(text: str, warn: Callable[[Message], None] = lambda news: None) -> dict[str, Any]:
    """A warning is yet to be given the name of its `file`."""
    if text.count("\n") > MOST_LINES:
        raise UmpireError(_("too long. The limit is {most} lines.", most=MOST_LINES))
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
        raise UmpireError(_("a number in it has thousands of digits, which is too many.")) from None


def _too_deep() -> UmpireError:
    return UmpireError(_("it is nested too deeply. The limit is {most} levels.", most=DEEPEST))


def _mended(lines: list[str], warn: Callable[[Message], None]) -> Iterator[str]:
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
                warn(_("{file} has curly quotes, which were read as straight ones."))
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


def _explained(error: str, lines: list[str]) -> Words:
    given, _at, place = error.rpartition(" (at ")
    cause = _USUAL_CAUSES.get(given, given)
    if given.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        cause = _("this is given twice. A list of entries needs [[double brackets]] above each")
    number = re.match(r"line (\d+)", place)
    if not number:
        return _(
            "not valid TOML: it ends too early ({cause}). Is a quote or a bracket left open?",
            cause=cause,
        )
    text = quote(lines[int(number[1]) - 1])
    return _("line {n} is not valid TOML, {text}: {cause}.", n=number[1], text=text, cause=cause)
