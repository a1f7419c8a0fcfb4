"""The lines of text that was pasted from a forum or a chat, without its marks."""

import html
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from warumpire.errors import UmpireError
from warumpire.files.grid import MOST_ROWS
from warumpire.messages import Words, _
from warumpire.words import plain, quote

LONGEST_LINE = 8000

_TAGS = (
    "b|i|u|s|strike|del|size|colou?r|font|cent(?:er|re)|left|right|indent|quote|code|spoiler"
    "|list|ul|ol|li|url|img|h[1-6]|hr|br|p|em|strong|table|tr|td"
)
_TAG = re.compile(rf"(?i)[\[<]/?(?:{_TAGS})(?:[= ][^\]>]{{0,200}}+)?/?[\]>]")
_EMPHASIS = re.compile(r"\*\*++|__++|`++|(?<!\w)[*_](?=\S)|(?<=\S)[*_](?!\w)")
_SENDER = re.compile(r"^(?:\[\d[\d/.:, APM]{6,24}\]|\d[\d/.:, APM]{10,24}-) [^:]{1,40}: ")
_BULLET = re.compile(
    r"(?:\[\*\]|\[li\]|<li>|\d{1,3}[.)] |[*+.o] (?!.*[*+]$)|[-–—](?![-–—])"
    r"|[•·◦‣⁃\u2190-\u2bff\U0001f300-\U0001faff]\ufe0f?)\s*"
)
_GAP = re.compile(r"(?<=[^\W_]|[)\]])(?:\t\s*+| {3,}+| {2}(?=\d))")  # between columns
_RULED = re.compile(r"^(?:#{1,6}+ |[=+\-~]{2,9}+|[=+] ?)|(?:[=+\-~#]{2,9}| [=+])$")
_BOLD = re.compile(r"(?i)(\*++|__|\[(?:b|u|h\d|size)\b)[^*]*(\*+|__|\[/\w+\]):?")
_STRUCK = re.compile(r"(?i)~~?[^~]+~~?.{0,15}|\[(s|strike|del)\].+\[/\1\].{0,15}")
_QUOTED = re.compile(r'(?<![\w"\\])"(?:[^"\\]|\\["\\])*+"(?!\w)')
_HELD = re.compile("\x01(.)")
_FIRST_HELD = 0xF0000  # a private-use plane


class PastedLine(NamedTuple):
    number: int
    text: str
    """Whatever stood in double quotes is held back, so that nothing in it is taken for a mark."""
    quoted: list[str]
    depth: int
    is_bulleted: bool
    is_ruled: bool
    """As a heading is, by '## ' or '== … =='."""
    is_bold: bool

    def restored(self, part: str) -> str:
        """A part of the text as it was typed. If it is one quotation, that loses its marks."""
        typed = _HELD.sub(lambda held: self.quoted[ord(held[1]) - _FIRST_HELD], part)
        return str(json.loads(typed, strict=False)) if is_quotation(part) else typed


def is_quotation(part: str) -> bool:
    return bool(_HELD.fullmatch(part))


def in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", _TAG.sub("", text))


def pasted_lines(text: str, warnings: list[Words]) -> Iterator[PastedLine]:
    lines = text.split("\n")
    if len(lines) > MOST_ROWS or max(map(len, lines)) > LONGEST_LINE:
        raise UmpireError(
            _(
                "too long. The limit is {lines} lines of {letters} characters.",
                lines=MOST_ROWS,
                letters=LONGEST_LINE,
            )
        )
    for number, typed in enumerate(lines, 1):
        marked, quoted = _held_back(plain(typed))
        marked = _SENDER.sub("", html.unescape(marked).replace("\u202f", " "))
        indented = re.sub(r"^(> ?)++", "", marked).expandtabs(4)
        depth = len(indented) - len(indented.lstrip())
        marked = " ".join(_GAP.sub(" - ", marked.lstrip("> \t").rstrip()).split())
        if bullet := _BULLET.match(marked):
            depth += marked.startswith((". ", "◦"))  # as army builders nest their lines
            marked = marked[bullet.end() :].lstrip(". ")
        bare, rules = _RULED.subn("", without_emphasis(marked).strip())
        is_bold = bool(_BOLD.fullmatch(marked))
        line = PastedLine(number, bare.strip(), quoted, depth, bool(bullet), bool(rules), is_bold)
        if not quoted and not any(map(str.isalnum, bare)):
            continue
        if _STRUCK.fullmatch(marked):
            warnings.append(
                _(
                    "Line {n} ({text}) was left out, as it is struck out.",
                    n=number,
                    text=quote(typed),
                )
            )
        else:
            yield line


def _held_back(line: str) -> tuple[str, list[str]]:
    quoted: list[str] = []

    def hold(found: re.Match[str]) -> str:
        quoted.append(found[0])
        return "\x01" + chr(_FIRST_HELD + len(quoted) - 1)

    return _QUOTED.sub(hold, line), quoted
