"""Hints, and the review of a finished game."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import warumpire.games
from tests.playing import plan
from tests.web.playing import Game
from tests.web.test_computer import Solo
from warumpire.app.play import hints, opponents, reviews
from warumpire.dice import random_faces
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.coach.wording import in_fives
from warumpire.engine.history.records import DICE
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.umpire.players import Decision
from warumpire.plugins.installed import GAMES

pytestmark = pytest.mark.slow

SHORT = {"bots": {"red": "greedy"}, "house": {"raid.turns": 2}}
A_BOTS_VOICE = re.compile(r"^It |\byour?\b")


def idle(question):
    return (
        next((id for id in ("done", "stay") if id in question["suggestions"]), None)
        or (question["suggestions"][0])
    )


@pytest.fixture
def game(club):
    club.throw, club.effort = random_faces(1), 0.3
    return Solo(club, **SHORT)


def finished(game):
    game.play(idle, most=11)
    return game.post("actions", action="concede")["id"]


@pytest.mark.parametrize("id", ["raid", "dmz"])
def test_every_reason_in_a_bots_own_voice_is_reworded_for_a_player(id):
    files = (Path(warumpire.games.__file__).parent / id / "bots").rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    calls = (n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in {"_", "_n"})
    reasons = {call.args[0].value for call in calls}
    assert {each for each in reasons if A_BOTS_VOICE.search(each)} <= set(
        GAMES[id].ruleset.hints.reworded
    )


def test_a_chance_is_rounded_and_never_certain():
    assert list(map(in_fives, (0, 0.52, 0.53, 1))) == [5, 50, 55, 95]


def test_a_hinted_attack_has_the_odds_of_its_preview(club):
    club.throw = random_faces(1)
    id = club.start(plan("raid/patrol", mode="screen", bots={"red": "greedy"})).id
    while True:
        opponents.play_on(club, id)
        with club.reading(id) as sitting:
            [(key, asked)] = sitting.match.pending.items()
            choice = PlayersChoice.at(sitting.match.moment(asked), asked)
        if attack := next((each for each in asked.options if each.previewed and each.target), None):
            break
        club.answer(id, "white", key, idle({"suggestions": asked.suggestions()}))
    why = hints.reason_for(choice, Decision(attack.id))
    assert club.preview(id, "white", key, attack.id)[1].lines[0].lower() in str(why)


def test_a_hint_does_not_depend_on_the_enemys_secrets(club, game):
    view = game.play(idle, most=6)
    path = f"/questions/{view['questions'][0]['id']}/hint"
    before = game.get(path)
    with club.changing(view["id"]) as sitting:
        state = thawed(sitting.match.ruleset.state, sitting.match.step.snapshot)
        red = state.sides["red"]
        red.mission, red.hand = red.mission % 6 + 1, {"3": sum(red.hand.values())}
        sitting.match.step.snapshot = frozen(state)
    club.forget_open_games()
    assert before["chance"]
    assert game.get(path) == before


def test_a_review_waits_for_the_end_and_changes_nothing(club, game):
    assert "once it is over" in game.get("/review")["error"]
    id = finished(game)
    stored, found = (club.games.document(id), club.revision(id)), game.get("/review")
    assert (club.games.document(id), club.revision(id)) == stored
    assert 1 <= len(found["decisions"]) <= 3
    for each in found["decisions"]:
        assert each["cost"] == pytest.approx(each["better"]["chance"] - each["played"]["chance"])
        assert each["when"].startswith("Turn")
        assert each["map"].startswith("<svg")
    assert any(each["played"]["label"] == "Give up its orders" for each in found["decisions"])
    assert "a side that a person played" in game.get("/review?side=red")["error"]


def test_a_review_is_the_same_in_slices_and_whatever_dice_followed(club, game, monkeypatch):
    id, stored = finished(game), club.games.step
    whole = reviews.review(club, id, "white")

    def with_later_dice_spoilt(id, number):
        step = stored(id, number)
        last = max((n for n, each in enumerate(step.records) if each.is_answer), default=0)
        step.records[last + 1 :] = [r for r in step.records[last + 1 :] if r.kind != DICE]
        return step

    club.forget_open_games()
    monkeypatch.setattr(club.games, "step", with_later_dice_spoilt)
    shares = []
    while (found := reviews.review(club, id, "white", seconds=-1)).progress < 1:
        shares.append(found.progress)
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert found == whole


def test_decisions_that_no_longer_fit_are_left_out_and_counted(club, game, monkeypatch):
    id, stored = finished(game), club.games.step

    def of_another_release(id, number):
        step = stored(id, number)
        return replace(step, records=[replace(each, key="old") for each in step.records])

    monkeypatch.setattr(club.games, "step", of_another_release)
    found = reviews.review(club, id, "white")
    assert not found.decisions
    assert "It left out" in found.summary


def test_a_game_with_no_search_has_plain_hints_and_no_review(game, monkeypatch):
    raid = GAMES["raid"]
    monkeypatch.setitem(vars(raid), "tactics", replace(raid.tactics, search=None))
    hint = game.get(f"/questions/{game.get()['questions'][0]['id']}/hint")
    assert (bool(hint["why"]), hint["chance"]) == (True, None)
    finished(game)
    assert "has no review" in game.get("/review")["error"]


@pytest.mark.thorough
@pytest.mark.shares_server
def test_the_review_is_one_tap_from_the_result(server, phone):
    game = Game(server, phone, "raid/patrol", mode="screen")
    for _ in range(13):
        game.answer(idle(game.view()["questions"][0]))
    server.call(f"{game.path}/actions", {"action": "concede"}, game.seats["white"])
    seat = game.join("white")
    seat.button("What cost you most?").tap()
    sheet = seat.page.locator("#sheet")
    expect(sheet).to_contain_text("The expert went over", timeout=30_000)
    assert seat.fits()
    sheet.get_by_role("button", name="Red").tap()
    expect(sheet.get_by_role("button", name="Red")).to_have_attribute("aria-pressed", "true")
