"""A file's bytes, from a path or an upload, and the text in them."""

import errno
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from warumpire.errors import UmpireError
from warumpire.files.toml import read_toml
from warumpire.messages import Message, Words, _
from warumpire.words import plain, quote, without_overrides

MOST_BYTES = 2 * 1024 * 1024
MOST_GAME_BYTES = 256 * 1024 * 1024
MOST_TEXT_BYTES = 256 * 1024

# What Excel and Notepad save in. With more, such as Windows-1250, short files are misread.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp932"
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": _("an old Excel file (.xls), or a workbook with a password"),
    b"%PDF": _("a PDF"),
    b"{\\rtf": _("rich text (RTF)"),
    b"\x89PNG": _("a picture"),
    b"\xff\xd8\xff": _("a picture"),
    b"\x1f\x8b": _("a compressed file"),
    b"PK\x03\x04": _("a workbook or a zip file"),
}
_USUAL_CAUSES = {
    errno.ENOENT: _("No such file or directory"),
    errno.EISDIR: _("Is a directory"),
    errno.EACCES: _("Permission denied"),
}
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text copied from a chat
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")


@dataclass
class Source:
    name: str
    content: bytes
    warnings: list[Words] = field(default_factory=list)
    """Whatever its readers had to assume."""
    most: int = MOST_BYTES
    encoding: str = ""
    """Unless it has yet to be found out."""

    def __post_init__(self) -> None:
        self.name = plain(self.name)  # a force or house rules may go by it
        if len(self.content) > self.most:
            raise UmpireError(
                _(
                    "{name}: too large. The limit is {most} MB.",
                    name=self.name,
                    most=self.most // 2**20,
                )
            )

    @classmethod
    def at(cls, path: object, most: int = MOST_BYTES) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise UmpireError(_("{path} is not the path of a file.", path=quote(path)))
        try:
            file = Path(path).expanduser()
            with file.open("rb") as stream:
                return cls(file.name, stream.read(most + 1), most=most)
        except (OSError, ValueError, RuntimeError) as error:
            usual = _USUAL_CAUSES.get(getattr(error, "errno", 0))
            cause = usual or getattr(error, "strerror", None) or str(error)
            raise UmpireError(
                _("Cannot read {path}: {cause}.", path=quote(os.fspath(path), 200), cause=cause)
            ) from None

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
                raise UmpireError(
                    _(
                        "this is {kind}, where plain text is needed. {save_as}",
                        kind=kind,
                        save_as=_SAVE_AS,
                    )
                )
        if len(self.content) > MOST_TEXT_BYTES:
            raise UmpireError(
                _("too large. The limit for text is {most} KB.", most=MOST_TEXT_BYTES // 1024)
            )
        text = _INVISIBLE.sub("", without_overrides(self._decoded()))
        if re.search(r"[\x00-\x08]", text):
            raise UmpireError(
                _("this is not a text file, as it holds control codes. {save_as}", save_as=_SAVE_AS)
            )
        if not text.strip():
            raise UmpireError(_("the file is empty."))
        text = _FENCE.sub("", re.sub(r"\r\r?\n|\r", "\n", text))
        return unicodedata.normalize("NFC", text)

    def toml(self) -> dict[str, Any]:
        return read_toml(self.text(), self._warn)

    def _decoded(self) -> str:
        encoding = self.encoding = self.encoding or _detected(self.content)
        if not encoding.lower().startswith(("utf", "ascii")):
            self._warn(
                _(
                    "{file} is not UTF-8, and was read as {encoding}. "
                    "If a name looks wrong, save the file as UTF-8.",
                    encoding=encoding,
                )
            )
        try:
            return self.content.decode(encoding)
        except UnicodeDecodeError:
            raise UmpireError(
                _("this is not text in any encoding we know. {save_as}", save_as=_SAVE_AS)
            ) from None

    def _warn(self, news: Message) -> None:
        if (warning := news.given(file=self.name)) not in self.warnings:
            self.warnings.append(warning)


def _detected(content: bytes) -> str:
    if b"\x00" not in content and b"\x1b" not in content:  # UTF-16 and ISO-2022 can pass as UTF-8
        with suppress(UnicodeDecodeError):
            content.decode()
            return "utf-8-sig"
    import chardet  # slow to import, and the standalone edition fetches it late

    guess = chardet.detect(content, max_bytes=MOST_TEXT_BYTES, include_encodings=_ENCODINGS.split())
    return guess["encoding"] or "utf-8"


_SAVE_AS = _("Save it as TOML in UTF-8; a force may also be CSV or XLSX.")
