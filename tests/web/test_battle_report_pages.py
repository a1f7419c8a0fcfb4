import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.reporting import PLACE, camera_photo
from tests.serving import visitor
from tests.web.playing import Game


def test_only_a_seat_or_the_host_reads_a_report_and_the_host_sees_no_secret(client):
    game = client.post("/api/games", json={"scenario": "pioneers/works"}).json()
    path, own = (
        f"/reports/{game['id']}/article",
        {"Authorization": f"Bearer {game['seats']['red']}"},
    )
    client.post(f"/api/games/{game['id']}/notes", json={"id": 1, "text": "Psst"}, headers=own)
    assert "Psst" in client.post(path, json={}, headers=own).text
    assert "Psst" not in client.post(path, json={}).text
    assert client.post(path, json={}).is_success
    assert visitor(client.app, "10.0.0.9").post(path, json={}).status_code == 403


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_photo_is_added_at_the_table_and_the_report_is_edited_and_saved(server, phone):
    player = Game(server, phone, "raid/patrol").join("white")
    page = player.page
    player.menu("Add a photo or a note")
    file = {"name": "a.jpg", "mimeType": "image/jpeg"}
    page.get_by_label("A photo").set_input_files(file | {"buffer": b"not one"})
    page.get_by_role("button", name="Add", exact=True).tap()
    expect(page.locator("#sheet .refused")).to_contain_text("not a picture")
    page.get_by_label("A photo").set_input_files(file | {"buffer": camera_photo()})
    page.get_by_label("What happened?").fill("<b>The lines</b> are drawn")
    page.get_by_role("button", name="Add", exact=True).tap()
    expect(page.locator("#sheet")).to_be_hidden()
    player.menu("Concede")
    player.button("Battle report").tap()
    expect(page.locator(".battle")).to_contain_text("<b>The lines</b> are drawn")
    assert player.fits()
    player.button("Edit").tap()
    page.locator("h1").fill("Our night")
    page.locator('[data-chapter="luck"] button').tap()
    page.reload()
    expect(page.locator("h1")).to_have_text("Our night")
    with page.expect_download() as saved:
        player.button("HTML").tap()
    html = saved.value.path().read_text("utf-8")
    assert ("<title>Our night" in html, "The luck" in html) == (True, False)
    photo = b64decode(re.search(r"base64,([^\"]+)", html)[1])
    assert (Image.open(BytesIO(photo)).size, PLACE in photo) == ((48, 64), False)
