import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from tests.asking import refusal
from tests.mapping import scenario
from tests.scenario.editing import photo
from warumpire.store import pictures
from warumpire.store.pictures import Pictures, shrunk, size_of


def claiming(width, height):
    """A small PNG whose header gives another size."""
    png = photo()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_large_picture_is_shrunk_once_and_keeps_its_shape():
    small = shrunk(photo((4800, 200)))
    assert size_of(small) == (2400, 100)
    assert shrunk(small) == small


def test_a_photo_is_turned_upright_and_forgets_where_it_was_taken():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Somebody"
    upright = shrunk(photo((60, 40), "JPEG", exif=exif))
    assert size_of(upright) == (40, 60)
    assert b"Somebody" not in upright


@pytest.mark.parametrize(
    ("format", "mode", "white"),
    [
        *(("WEBP", "RGBA", "white"), ("GIF", "P", "white"), ("PNG", "LA", "white")),
        *(("PNG", "1", 1), ("PNG", "I;16", 65535), ("JPEG", "CMYK", (0, 0, 0, 0))),
    ],
)
def test_any_usual_kind_of_picture_keeps_its_colour(format, mode, white):
    with Image.open(BytesIO(shrunk(photo((9, 9), format, mode, white)))) as image:
        assert (image.format, image.getpixel((4, 4))) == ("JPEG", (255, 255, 255))


@pytest.mark.parametrize("side", [9_300, 10_000, 60_000])
def test_a_small_file_that_would_unpack_to_a_huge_picture_is_refused(side):
    assert "85 million pixels" in refusal(shrunk, claiming(side, side))


@pytest.mark.parametrize(
    "content", [b"", b"<svg/>", photo()[:60], photo(format="JPEG")[:-20]], ids=len
)
def test_what_is_no_whole_picture_is_refused(content):
    assert "damaged, or it is not" in refusal(shrunk, content)


def test_old_pictures_go_unless_a_kept_scenario_names_them(club, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_SPARE", 1)
    album = Pictures(club.database)
    club.scenarios.keep("Test", "raid", scenario(backdrop=(named := album.keep(photo()))))
    old, new = (album.keep(photo(colour=colour)) for colour in ("red", "green"))
    assert [bool(album.find(id)) for id in (named, old, new)] == [True, False, True]
