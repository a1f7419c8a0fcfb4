"""Games to report on, and a photo that knows where it was taken."""

from base64 import b64encode
from io import BytesIO

from PIL import Image

from tests.playing import Stored, plan
from warumpire.app.reports.document import Illustration, ReportTable, ReportText

PLACE = b"Secret Lane 7"


def stored(club, scenario, **request):
    return Stored(club, club.start(plan(scenario, **request)).id)


def camera_photo(progressive=False):
    """On its side, with the place in its Exif, in a comment, and after its end."""
    exif, file = Image.Exif(), BytesIO()
    exif[0x0112] = 6
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0), 28: PLACE})
    noise = Image.frombytes("L", (64, 48), bytes(n * n % 251 for n in range(64 * 48)))
    noise.save(file, "JPEG", exif=exif, comment=PLACE, progressive=progressive)
    return file.getvalue() + PLACE


def as_sent(photo):
    return b64encode(photo).decode()


def parts_of(report, kind, key=""):
    chapters = (each for each in report.chapters if each.key.startswith(key))
    return [part for each in chapters for part in each.parts if isinstance(part, kind)]


def words_of(report):
    cells = [str(c) for table in parts_of(report, ReportTable) for row in table.rows for c in row]
    return " ".join([*(each.text for each in parts_of(report, ReportText)), *cells])


def photos_in(report):
    return [each.jpeg for each in parts_of(report, Illustration) if each.jpeg]
