"""The guided games, followed to the letter."""

import pytest
from playwright.sync_api import expect

from tests.playing import Stored
from tests.web.playing import QUESTION
from warumpire.app.play import guides, opponents
from warumpire.dice import random_faces
from warumpire.errors import UmpireError

GUIDES = guides.all_guides()


def followed(club, game):
    """Which of its rules came up, and how many answers that took."""
    started, answers = guides.start(club, game), 0
    [seat], table = started.seats, Stored(club, started.id)
    while not table.view()["over"]:
        if not opponents.move(club, started.id):
            table.answer(guides.guidance(club, started.id, seat)["answer"])
            answers += 1
    return guides.guidance(club, started.id, seat)["learnt"], answers


@pytest.mark.slow
@pytest.mark.parametrize("game", GUIDES)
def test_every_lesson_comes_up_in_a_few_minutes_of_taps(club, game):
    club.throw = random_faces(2)
    learnt, answers = followed(club, game)
    assert list(learnt.values()) == [True] * 5
    assert answers < 40


def test_nothing_is_learnt_from_the_opening_and_a_rematch_has_no_guide(club):
    started = guides.start(club, "dmz")
    shown = guides.guidance(club, started.id, "marines")
    assert not any(shown["learnt"].values())
    assert shown["lesson"]["rule"] == "dmz.ambush"
    club.act(started.id, "marines", {"action": "concede"})
    assert guides.guidance(club, club.rematch(started.id).id, "marines") is None


def test_a_game_with_no_guide_is_named(club):
    with pytest.raises(UmpireError, match="'chess' is not a game with a guide"):
        guides.start(club, "chess")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "screen"), [("dmz", "phone"), ("raid", "laptop")])
def test_it_is_played_from_the_home_page_by_its_ringed_buttons(phone, game, screen):
    page, lessons = phone("/", screen).page, set()
    page.get_by_role("button", name=GUIDES[game].scenario.title).click()
    ringed = page.locator(f"{QUESTION}:not(.settling) .hinted:enabled")
    ending = page.locator(".ending")
    while ringed.or_(ending).wait_for(timeout=30_000) or not ending.count():
        lessons |= set(page.locator(".lesson a").all_inner_texts())
        asked = page.locator(QUESTION).get_attribute("data-question")
        ringed.click()
        page.locator(f'[data-question="{asked}"]').wait_for(state="detached")
    assert len(lessons) >= 3
    expect(page.get_by_role("link", name="Now play a whole game")).to_be_visible()
