"""Every kind of page, and a whole game of each system, in a made-up language."""

import json
import random
import re
from html import unescape

import pytest

from scripts.bare_english import in_html, pseudo
from tests.serving import visitor
from tests.web.test_every_page import kind_of
from warumpire.app.rules.catalogue import origins, stock_house
from warumpire.web import create_app

pytestmark = pytest.mark.slow

SHEETS = "log", "settings?q=range", "notes", "missed?since=1", "moment?number=9"
FORMATS = "HTML", "CSV", "JSON", "TOML", ".dd2vtt", ".df2vtt", ".uvtt", "Ctrl"
TO_BE_TYPED = "in", "none", "any", "same"


def bare_in(html):
    """Rules' ids and weapons' models are no English. A board cuts a long name short."""
    models = (name for row in stock_house().rows["dmz.weapons"].values() for name in row.also)
    found = in_html(html, [*FORMATS, *TO_BE_TYPED, *origins(), *models])
    return [text for text in found if not re.fullmatch("⟦[^⟧]*…", text)]


@pytest.fixture
def host(club, monkeypatch):
    monkeypatch.setattr("warumpire.web.language.preferred", lambda wishes: pseudo())
    with visitor(create_app(stock_house(), club)) as client:
        yield client


def stock_up(host):
    """One of everything that is kept. Gives the pages that no link leads to."""
    study = {"scenario": "raid/patrol", "first": "random", "second": "random", "games": "1"}
    secret = {"scenario": "raid/patrol", "white.force": "secret", "red.force": "iron-boars"}
    forms = {
        "/studies": study,
        "/scenarios/copy?scenario=dmz/patrol": {},
        "/campaigns/ladder": {"ladder": "dmz/the-valley"},
        "/games/new": secret,
        "/games/quick": {"scenario": "raid/murder"},
    }
    made = [host.post(path, data=form).raise_for_status().url for path, form in forms.items()]
    claymore = "/rules/dmz.claymore?range=7.5in"
    unlinked = ["/?q=roof", "/nowhere", f"{claymore}&dice=1", f"{claymore}&vs.range=9in"]
    return [*unlinked, *(url.raw_path.decode() for url in made)]


def test_every_link_leads_to_a_page_with_no_bare_english(host):
    waiting, seen, found = ["/", *stock_up(host)], set(), {}
    for path in waiting:
        if kind_of(path) in seen:
            continue
        seen.add(kind_of(path))
        reply = host.get(path)
        if (
            "text/html" in reply.headers["content-type"]
            and "content-disposition" not in reply.headers
        ):
            found |= dict.fromkeys(bare_in(reply.text), path)
            waiting += map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', reply.text))
    assert found == {}
    assert {("/games/ID/notices",), ("/scenarios/edit", "scenario"), ("/campaigns/ID",)} <= seen


@pytest.mark.parametrize(
    "asked",
    [
        {"scenario": "raid/patrol", "mode": "screen", "house": {"raid.turns": 2}},
        {"scenario": "dmz/patrol", "tracker": False},
        {"scenario": "pioneers/works"},
    ],
    ids=lambda asked: asked["scenario"],
)
def test_a_whole_game_is_shown_with_no_bare_english(host, club, asked):
    """The page is read at each new sort of question, and at the end."""
    id, seats = host.post("/api/games", json=asked).json().values()
    for side in seats if "mode" in asked else ():
        club.act(id, side, {"action": "post", "agree": True})
    pick, read, found = random.Random(1).choice, set(), set()

    def look(side, *sheets):
        token = {"authorization": f"Bearer {seats[side]}"}
        news = host.get(f"/play/{id}/stream?shown=", headers=token).text.removeprefix("data: ")
        parts = [*json.loads(news)["regions"].values()]
        for reply in (host.get(f"/play/{id}/{sheet}", headers=token) for sheet in sheets):
            is_json = "json" in reply.raise_for_status().headers["content-type"]
            parts += reply.json()["regions"].values() if is_json else [reply.text]
        found.update(text for part in parts for text in bare_in(part))

    with club.reading(id) as sitting:
        match = sitting.match
    while match.pending:
        question_id, question = next(iter(match.pending.items()))
        if (sort := (question.rule, question.kind)) not in read:
            read.add(sort)
            look(question.seat)
        club.answer(id, question.seat, question_id, pick(question.suggestions()))
    look(side := next(iter(seats)), *SHEETS, f"card?id={side}")
    assert found == set()
    assert "⟦" not in json.dumps(club.games.document(id), ensure_ascii=False)
