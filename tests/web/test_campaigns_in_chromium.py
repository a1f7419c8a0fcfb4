import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_three_battles_against_the_computer_with_a_restart_between_them(server, phone):
    player = phone("/campaigns")
    page = player.page
    page.get_by_role("button", name="Begin it: The Feud of Heron and Boar").tap()
    for number, title in enumerate(["Patrol", "Escape!", "The Last Bridge"], 1):
        expect(page.locator(".next-battle h2")).to_have_text(title)
        page.locator("#opponent").select_option("greedy")
        page.get_by_role("button", name="Fight it").tap()
        page.locator(".question").wait_for()
        player.button("Menu").tap()
        page.locator("#menu").get_by_text("Concede").tap()
        page.get_by_role("link", name="On with the campaign").tap()
        expect(page.locator(".scoreboard tbody tr")).to_have_count(number)
        assert player.fits()
        if number < 3:
            server.stop()
            server.start()
            page.reload()
    expect(page.locator(".outcome")).to_contain_text("victory to Iron Boars, by 4 to 0")
    expect(page.locator(".roster", has_text="Captain Genzō")).to_contain_text("risen 2 steps")
    page.get_by_role("link", name="Report").last.tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The Last Bridge", timeout=20_000)
