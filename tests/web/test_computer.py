"""Playing against the computer."""

import random

import pytest
from playwright.sync_api import expect

from tests.serving import visitor
from tests.web.playing import QUESTION
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import stock_house
from warumpire.web import create_app

SOLO = {"scenario": "raid/patrol", "mode": "screen", "bots": {"red": "veteran"}}


class Solo:
    def __init__(self, club, **request):
        self.host = visitor(create_app(stock_house(), club))
        started = self.host.post("/api/games", json=SOLO | request).json()
        self.seats, self.path = started["seats"], f"/api/games/{started['id']}"
        [token] = self.seats.values()
        self.headers = {"Authorization": f"Bearer {token}"}

    def get(self, part=""):
        return self.host.get(self.path + part, headers=self.headers).json()

    def post(self, part, **body):
        reply = self.host.post(f"{self.path}/{part}", json=body, headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def play(self, pick, most=2000):
        view = self.get()
        for _ in range(most):
            if not view["over"]:
                [question] = view["questions"]
                view = self.post("answers", question=question["id"], answer=pick(question))
        return view


def at_random():
    choice = random.Random(0).choice
    return lambda question: choice(question["suggestions"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "request_",
    [
        {"house": {"raid.turns": 2}},
        {
            "scenario": "dmz/trail-ambush",
            "bots": {"communist": "greedy"},
            "house": {"dmz.most-phases": 8},
        },
    ],
    ids=["raid", "dmz"],
)
def test_a_program_always_has_a_question_until_the_game_is_over(club, request_):
    game = Solo(club, **request_)
    view = game.play(at_random())
    assert view["over"]
    assert set(view["bots"]).isdisjoint(game.seats)


@pytest.mark.slow
def test_the_computer_says_why_and_plays_on_after_a_restart(club):
    game = Solo(club)
    view = game.play(at_random(), most=25)
    assert any(entry["kind"] == "thought" and entry["side"] == "red" for entry in view["log"])
    game.host = visitor(create_app(stock_house(), Club(club.database)))
    assert game.get() == view
    assert game.play(at_random(), most=10)["log"] != view["log"]


def test_nobody_can_take_the_computers_seat_and_it_agrees_to_go_back(club):
    game = Solo(club)
    refused = game.host.post(f"{game.path}/seats", json={"seat": "red"})
    assert "the computer plays Red" in refused.json()["error"]
    game.play(at_random(), most=8)
    view = game.post("actions", action="rewind", id="action-2")
    assert any("and Red agreed" in entry["text"] for entry in view["log"])


@pytest.mark.slow
def test_a_hint_is_a_valid_answer_and_changes_nothing(club):
    game = Solo(club)

    def hinted(question):
        before, hint = game.get(), game.get(f"/questions/{question['id']}/hint")
        assert game.get() == before
        reasons.append(hint["why"])
        return hint["answer"]

    reasons = []
    game.play(hinted, most=14)
    assert any("to hold the centre" in why for why in reasons)
    assert all("your chance of winning" in why and "about" in why for why in reasons)


@pytest.mark.slow
def test_a_game_plays_on_where_the_expert_thinks_less(club):
    game = Solo(club, bots={"red": "expert"})
    view = game.play(at_random(), most=7)
    slower = Club(club.database, effort=0.1)
    game.host = visitor(create_app(stock_house(), slower))
    assert game.get() == view
    assert game.play(at_random(), most=3)["log"] != view["log"]
    with slower.reading(view["id"]) as sitting:
        assert sitting.match.players["red"].effort == 0.1


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ({"mode": "table"}, "cautious"),
        ({"bots": {"red": "veteren"}}, "veteran"),
        ({"bots": ["random", "greedy"]}, "leave a side to a player"),
    ],
)
def test_a_game_that_the_computer_cannot_play_is_refused(club, request_, why):
    reply = visitor(create_app(stock_house(), club)).post("/api/games", json=SOLO | request_)
    assert (reply.status_code, why in reply.json()["error"]) == (422, True)


@pytest.mark.slow
def test_from_the_home_page_to_the_computers_first_move_by_hints(phone):
    page = phone("/", "laptop").page
    page.get_by_role("link", name="Play against the computer").click()
    page.get_by_role("link", name="Murder").click()
    expect(page.get_by_label("Played by").locator("visible=true").last).to_have_value("expert")
    page.get_by_label("Played by").locator("visible=true").last.select_option("greedy")
    expect(page.get_by_text("never looks ahead")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    thought = page.locator('[data-kind="thought"]')
    while not thought.count():
        question = page.locator(f"{QUESTION}:not(.settling)")
        question.get_by_role("button", name="Hint").click(timeout=30_000)
        asked = question.get_attribute("data-question")
        expect(question.locator(".hinted-why")).to_contain_text("your chance of winning")
        question.locator(
            ".hinted" if question.locator(".hinted").count() else "[data-confirms]"
        ).click()
        expect(page.locator(f'[data-question="{asked}"]')).to_have_count(0)
        expect(page.locator(QUESTION).or_(thought).first).to_be_visible(timeout=30_000)
    expect(page.locator(".figure")).not_to_have_count(0)
