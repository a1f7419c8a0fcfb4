import gzip
import json
from io import BytesIO

import pytest
from PIL import Image

from tests.reporting import PLACE, as_sent, camera_photo, photos_in, stored
from warumpire.app.play import transfers
from warumpire.app.reports import notes
from warumpire.app.reports.writing import report_from, report_in
from warumpire.errors import NotAllowed, NotFound, UmpireError
from warumpire.files import Source
from warumpire.store.pictures import without_metadata


@pytest.fixture
def game(club):
    return stored(club, "pioneers/works").id


@pytest.mark.parametrize("progressive", [False, True])
def test_a_photo_keeps_its_pixels_and_loses_where_it_was_taken(progressive):
    taken = camera_photo(progressive)
    before, after = (Image.open(BytesIO(each)) for each in (taken, without_metadata(taken)))
    assert before.getexif().get_ifd(0x8825)
    assert not after.getexif()
    assert PLACE not in without_metadata(taken)
    assert after.tobytes() == before.tobytes()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Write a note"),
        ({"text": "x" * 2001}, "over the limit"),
        ({"photo": "é"}, "base 64"),
        ({"photo": [1]}, "base 64"),
        ({"photo": as_sent(b"GIF89a")}, "not a JPEG"),
        ({"photo": as_sent(camera_photo()[:-200])}, "damaged"),
        ({"photo": as_sent(b"\xff\xd8\xff\xda\x00\x02\xff\xd9")}, "damaged"),
    ],
)
def test_a_bad_note_is_refused_by_its_cause(club, game, sent, cause):
    with pytest.raises(UmpireError, match=cause):
        notes.add(club, game, "red", {"id": "1", **sent})
    assert club.games.notes(game) == []


def test_each_seat_adds_and_removes_only_its_own_up_to_a_limit(club, game):
    for n in [0, *range(30)]:
        notes.add(club, game, "red", {"id": n, "text": "Sent twice, kept once"})
    with pytest.raises(UmpireError, match="limit is 30"):
        notes.add(club, game, "red", {"id": 31, "text": "One more"})
    with pytest.raises(NotAllowed):
        notes.add(club, game, "spectator", {"id": 1, "text": "Boo"})
    with pytest.raises(NotFound):
        notes.remove(club, game, "shared", "red-0")
    notes.remove(club, game, "red", "red-0")
    assert len(notes.written_by(club, game, "red")) == 29


def test_notes_go_with_an_export_and_one_that_was_tampered_with_is_cleaned(club, game):
    notes.add(club, game, "shared", {"id": "1", "photo": as_sent(camera_photo())})
    [kept] = photos_in(report_in(club, game, "red"))
    document = json.loads(gzip.decompress(transfers.export(club, game, by_host=True)))
    document["notes"][0]["photo"] = as_sent(camera_photo())
    file = Source("game", json.dumps(document).encode())
    assert photos_in(report_from(file)) == [kept]
    assert photos_in(report_in(club, transfers.bring_in(club, file).id, "red")) == [kept]
    assert PLACE not in kept
