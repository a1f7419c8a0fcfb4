"""Starting and playing a game in another language."""

import pytest

from scripts.bare_english import in_html, pseudo
from warumpire.languages import speaking
from warumpire.web.regions import Regions

SPANISH = {"accept-language": "es"}


def started(client, **request):
    game = client.post("/api/games", json={"scenario": "raid/patrol", **request}).json()
    return game["id"], {"authorization": f"Bearer {game['seats']['white']}"}


def test_each_seat_reads_what_the_host_did_in_its_own_language(client):
    id, seat = started(client)
    client.post(f"/api/games/{id}/seats", json={"seat": "spectator"}, headers=SPANISH)
    english, spanish = (
        client.get(f"/api/games/{id}", headers=seat | wish).json() for wish in ({}, SPANISH)
    )
    assert english["log"][-1]["text"].startswith("The host made a link")
    assert spanish["log"][-1]["text"].startswith("El anfitrión crea un enlace")
    assert english["title"].startswith("Patrol: Night Herons v ")
    assert spanish["title"].startswith("Patrulla: Garzas Nocturnas contra ")


@pytest.mark.slow
def test_the_pages_of_a_game_have_no_bare_english(client, monkeypatch):
    id, seat = started(client)
    monkeypatch.setattr("warumpire.web.language.preferred", lambda wishes: pseudo())
    paths = ["/games/missions?solo=1", "/games/new?scenario=dmz/river-crossing", f"/games/{id}"]
    paths += [f"/play/{id}{part}" for part in ("", "/map", "/log", "/notes", "/card?id=white")]
    pages = [client.get(path, headers=seat).raise_for_status().text for path in paths]
    with speaking(pseudo()):
        view = client.app.state.club.view(id, "white")
        pages += Regions(None).as_it_stood(view).values()
    assert [text for page in pages for text in in_html(page)] == []
