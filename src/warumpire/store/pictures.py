"""Backdrops and photos. A backdrop is kept under a digest, which a scenario's text can name."""

import re
import struct
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING

from warumpire.errors import UmpireError
from warumpire.messages import _
from warumpire.store.database import Database

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
MOST_PIXELS = 85_000_000
LONGEST_SIDE = 2400
MOST_KEPT_BYTES = 3 * 2**20
MOST_SPARE = 40
"""The latest pictures stay though nothing stored names them, as a draft may."""

_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_START, _SCAN, _END = b"\xff\xd8", 0xDA, 0xD9
_METADATA = {*range(0xE0, 0xF0), 0xFE}
_UNDER_GLASS = "#3d3a35"
_PLAIN_JPEG = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


def shrunk(content: bytes) -> bytes:
    """Upright, and with nothing left of where or when it was taken. Twice is the same as once."""
    try:
        from PIL import Image
    except ImportError:  # PyPI has no Pillow for a browser
        raise UmpireError(_("a picture can be taken in only by the server.")) from None
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            is_small = max(image.size) <= LONGEST_SIDE and len(content) <= MOST_KEPT_BYTES
            if is_small and image.format == "JPEG" and set(image.info) <= _PLAIN_JPEG:
                image.load()
                return content
            return _as_jpeg(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        text = _("the picture is too large. The limit is {n} million pixels.")
        raise UmpireError(text.given(n=MOST_PIXELS // 10**6)) from None
    except Exception:  # Pillow's decoders raise errors of many kinds for a damaged file
        raise UmpireError(_("the picture is damaged, or it is not a JPEG, PNG or WebP.")) from None


def _as_jpeg(image: "Image") -> bytes:
    from PIL import Image, ImageOps

    if image.mode.startswith("I;16"):
        image = image.point(lambda grey: grey / 256).convert("L")
    elif image.mode in {"1", "P"}:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat, file = Image.new("RGB", upright.size, _UNDER_GLASS), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(file, "JPEG", quality=80, optimize=True)
    return file.getvalue()


def size_of(picture: bytes) -> tuple[int, int]:
    """From the JPEG's frame header, so that one which came in a backup needs no Pillow."""
    at = 2
    while picture[at + 1] not in _FRAME_MARKERS:
        at += 1 if picture[at + 1] == 0xFF else 2 + struct.unpack_from(">H", picture, at + 2)[0]
    height, width = struct.unpack_from(">HH", picture, at + 5)
    return width, height


def without_metadata(jpeg: bytes) -> bytes:
    """Only its pixels, with no place, time or camera. It needs no Pillow, which a phone lacks."""
    kept, markers, at = [_START], list[int](), len(_START)
    while jpeg.startswith(_START) and (found := _MARKER.search(jpeg, at)):
        if markers[-1:] == [_SCAN]:
            kept.append(jpeg[at : found.start()])
        if (marker := found[0][1]) == _END:
            with suppress(LookupError, struct.error):
                if _SCAN in markers and all(size_of(bare := b"".join([*kept, found[0]]))):
                    return bare
            break
        at = found.end() + int.from_bytes(jpeg[found.end() : found.end() + 2])
        markers.append(marker)
        if marker not in _METADATA:
            kept.append(jpeg[found.start() : at])
    raise UmpireError(_("the photo is damaged, or it is not a JPEG."))


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, content: bytes) -> str:
        picture = shrunk(content)
        id = sha256(picture).hexdigest()[:32]
        with self._database.transaction():
            self._database.rows("INSERT OR REPLACE INTO pictures VALUES (?, ?)", id, picture)
            self._database.rows(
                "DELETE FROM pictures WHERE rowid IN (SELECT rowid FROM pictures WHERE NOT EXISTS "
                "(SELECT 1 FROM shelf WHERE instr(text, pictures.id) "
                "UNION ALL SELECT 1 FROM games WHERE instr(setup, pictures.id) "
                "UNION ALL SELECT 1 FROM invitations WHERE instr(invitation, pictures.id)) "
                "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                MOST_SPARE,
            )
        return id

    def find(self, id: str) -> bytes | None:
        rows = self._database.rows("SELECT picture FROM pictures WHERE id = ?", id)
        return rows[0][0] if rows else None
