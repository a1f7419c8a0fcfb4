"""A file's bytes, from a path or an upload, and the text in them."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from warumpire.errors import UmpireError
from warumpire.files.toml import read_toml
from warumpire.words import plain, quote, without_overrides

MOST_BYTES = 2 * 1024 * 1024
MOST_GAME_BYTES = 256 * 1024 * 1024
MOST_TEXT_BYTES = 256 * 1024

# What Excel and Notepad save in. With more, such as Windows-1250, short files are misread.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp932"
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"PK\x03\x04": "a workbook or a zip file",
}
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text copied from a chat
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")


@dataclass
class Source:
    name: str
    content: bytes
    warnings: list[str] = field(default_factory=list)
    """Whatever its readers had to assume."""
    most: int = MOST_BYTES
    encoding: str = ""
    """Unless it has yet to be found out."""

    def __post_init__(self) -> None:
        self.name = plain(self.name)  # a force or house rules may go by it
        if len(self.content) > self.most:
            raise UmpireError(f"{self.name}: too large. The limit is {self.most // 2**20} MB.")

    @classmethod
    def at(cls, path: object, most: int = MOST_BYTES) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise UmpireError(f"{quote(path)} is not the path of a file.")
        try:
            file = Path(path).expanduser()
            with file.open("rb") as stream:
                return cls(file.name, stream.read(most + 1), most=most)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UmpireError(f"Cannot read {quote(os.fspath(path), 200)}: {cause}.") from None

    @classmethod
    def of_text(cls, name: str, text: str) -> Self:
        return cls(name, text[: MOST_BYTES + 1].encode(errors="replace"), encoding="utf-8")

    @property
    def is_zip(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    def text(self) -> str:
        """The content with Unix line ends, whatever its encoding."""
        for signature, kind in _NOT_TEXT.items():
            if self.content.startswith(signature):
                raise UmpireError(f"this is {kind}, where plain text is needed. {_SAVE_AS}")
        if len(self.content) > MOST_TEXT_BYTES:
            raise UmpireError(f"too large. The limit for text is {MOST_TEXT_BYTES // 1024} KB.")
        text = _INVISIBLE.sub("", without_overrides(self._decoded()))
        if re.search(r"[\x00-\x08]", text):
            raise UmpireError(f"this is not a text file, as it holds control codes. {_SAVE_AS}")
        if not text.strip():
            raise UmpireError("the file is empty.")
        text = _FENCE.sub("", re.sub(r"\r\r?\n|\r", "\n", text))
        return unicodedata.normalize("NFC", text)

    def toml(self) -> dict[str, Any]:
        return read_toml(self.text(), self._warn)

    def _decoded(self) -> str:
        encoding = self.encoding = self.encoding or _detected(self.content)
        if not encoding.lower().startswith(("utf", "ascii")):
            self._warn(
                f"is not UTF-8, and was read as {encoding}. "
                "If a name looks wrong, save the file as UTF-8."
            )
        try:
            return self.content.decode(encoding)
        except UnicodeDecodeError:
            raise UmpireError(f"this is not text in any encoding we know. {_SAVE_AS}") from None

    def _warn(self, news: str) -> None:
        if (warning := f"{self.name} {news}") not in self.warnings:
            self.warnings.append(warning)


def _detected(content: bytes) -> str:
    if b"\x00" not in content and b"\x1b" not in content:  # UTF-16 and ISO-2022 can pass as UTF-8
        with suppress(UnicodeDecodeError):
            content.decode()
            return "utf-8-sig"
    import chardet  # slow to import, and the standalone edition fetches it late

    guess = chardet.detect(content, max_bytes=MOST_TEXT_BYTES, include_encodings=_ENCODINGS.split())
    return guess["encoding"] or "utf-8"


_SAVE_AS = "Save it as TOML in UTF-8; a force may also be CSV or XLSX."
