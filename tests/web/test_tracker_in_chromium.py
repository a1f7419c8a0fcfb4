"""Quicker than paper: the taps that common things take, on one shared phone."""

import pytest
from playwright.sync_api import expect

from tests.playing import US, VC
from tests.web.playing import Game

pytestmark = [pytest.mark.slow, pytest.mark.shares_server]


def shared(server, phone, scenario, **request):
    game = Game(server, phone, scenario, **request)
    while not game.view()["status"].startswith("Turn 1"):
        asked = game.view()["questions"][0]["suggestions"]
        game.answer("keep" if "keep" in asked else asked[0])
    game.open_seat("shared")
    return game, game.join("shared")


def test_a_quiet_phase_takes_two_taps_a_shot_three_and_a_hit_two(server, phone):
    game, player = shared(server, phone, "dmz/patrol", tracker=True)
    game.correct("game", "active", US)
    game.answer(*({"card": f"{side}-squad-2a", "option": "deploy"} for side in (US, VC)))
    expect(player.page.locator("#log")).to_contain_text("VC Squad 2 deploys")
    for tile in player.page.locator("#ours .piece").all():
        expect(tile).to_be_in_viewport(ratio=1)
    player.tap("2", "5s")
    player.tap("End the phase")
    expect(player.page.locator(f'[data-side="{US}"]')).to_contain_text("2 CoC points")
    assert player.taps == 2

    player.order(f"{VC}-squad-2a", "Squad 2")
    expect(player.page.locator(".question .detail")).to_contain_text(" dice")
    player.tap("Kills: 0, Shock: 3")
    assert player.taps == 2 + 3

    player.order(f"{VC}-squad-2b", "Kills: 0, Shock: 1")
    expect(player.page.locator(f'[data-card="{VC}-squad-2b"]')).to_contain_text("1 shock")
    assert player.taps == 2 + 3 + 2


def test_a_quiet_turn_of_raid_takes_two_taps_and_a_shot_three(server, phone):
    game, player = shared(server, phone, "raid/patrol", tracker=True)
    player.tap("End the turn")
    player.tap("Begin turn 2")
    expect(player.page.locator("#status")).to_contain_text("Turn 2")
    assert player.taps == 2
    archers = next(card["id"] for card in game.view()["cards"] if card["title"] == "Archers")
    player.order(archers, "Levy", "Shoot")
    player.tap("1 wound")
    assert player.taps == 2 + 3


def test_two_quiet_phases_of_the_full_sequence_take_ten_taps_and_no_handing_over(server, phone):
    """Each side rolls, deploys a squad and moves the rest."""
    game, player = shared(server, phone, "dmz/patrol")
    for _ in range(2):
        expect(player.page.get_by_role("button", name="Roll for me")).to_be_visible()
        game.answer([2, 2, 3, 5, 5])
        player.taps += 1  # the app's own dice would be one tap, but might show no 2
        player.press(player.page.locator('[data-score="2"]').nth(1))
        player.tap("Hold fire")
        player.tap("End the phase the rest just moved")
    expect(player.page.locator("#status")).to_contain_text("phase 3")
    assert player.taps <= 10


def test_a_trap_is_sprung_from_its_card_and_the_secrets_then_hide_themselves(server, phone):
    game, player = shared(server, phone, "dmz/patrol", tracker=True)
    game.correct("game", "active", US)
    player.order(f"{US}-squad-2a", "Deploy")
    assert "Booby trap" not in player.page.content()
    player.button("Communists: secrets").tap()
    player.button("I have it").tap()
    player.order(f"{VC}-support-boobytrap-1", "Spring it on Squad 2")
    expect(player.page.get_by_role("button", name="Roll for me")).to_be_visible()
    expect(player.page.locator(".mark.secret")).to_have_count(0)
