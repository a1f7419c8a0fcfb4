"""A note or a photo for a battle report, as it is kept."""

from base64 import b64decode, b64encode
from dataclasses import dataclass

from warumpire.engine import Stored
from warumpire.errors import UmpireError
from warumpire.files import MOST_BYTES
from warumpire.messages import _
from warumpire.rulings import Text
from warumpire.store.pictures import without_metadata

MOST_NOTES = 30
"""For each seat."""
NOTE_TEXT = Text(2000)


@dataclass(frozen=True, kw_only=True)
class PlayersNote(Stored):
    id: str
    step: int
    seat: str
    text: str
    photo: str = ""
    """A JPEG, in base 64."""


def clean_photo(sent: object) -> str:
    try:
        jpeg = b64decode(sent if isinstance(sent, str) else "?", validate=True)
    except ValueError:
        raise UmpireError(_("the photo is not in base 64.")) from None
    if len(jpeg) > MOST_BYTES:
        raise UmpireError(_("the photo is too large. The limit is {n} MB.", n=MOST_BYTES // 2**20))
    return b64encode(jpeg and without_metadata(jpeg)).decode()
