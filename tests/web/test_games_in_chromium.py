"""Games as players play them: on phones, by tapping."""

import random
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.playing import EXAMPLES, US, VC, clan
from tests.web.playing import Game, Phone

ANSWERS = "[data-facts] [data-answer]:visible, .full [data-answer], .bare [data-answer]"


def firefight(server, phone):
    """Both sides' squads are on the table, and the Free World is to roll its command dice."""
    game = Game(server, phone, "dmz/patrol").answer(
        {"morale": 11}, {"morale": 9}, "keep", "keep", "ok"
    )
    for card in game.view()["cards"]:
        if "men" in card["markers"]:
            game.correct(card["id"], "place", "table")
    return game


SHORT_GAMES = {"dmz/patrol": {"dmz.most-phases": 10}, "raid/patrol": {"raid.turns": 1}}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SHORT_GAMES)
def test_two_phones_play_a_game_through_a_dropped_connection_and_a_restart(server, phone, scenario):
    game, pick = Game(server, phone, scenario, house=SHORT_GAMES[scenario]), random.Random(3).choice
    phones, moves = {side: game.join(side) for side in game.view()["sides"]}, 0
    while questions := game.view()["questions"]:
        player, moves = phones[questions[0]["side"]], moves + 1
        form = player.page.locator(f'[data-question="{questions[0]["id"]}"]')
        expect(form).to_be_visible(timeout=20_000)
        assert player.fits()
        button = pick(form.locator(ANSWERS).all()[: 1 if questions[0]["quick"] else None])
        if moves == 8:
            player.page.context.set_offline(True)
            button.tap()
            expect(player.page.get_by_role("alert").first).to_contain_text("No connection")
            player.page.context.set_offline(False)
        elif moves == 14:
            server.stop(signal.SIGKILL)
            button.tap()
            server.start()
        else:
            button.tap()
        expect(form).to_have_count(0, timeout=20_000)
    assert moves > 14
    for player in phones.values():
        expect(player.page.locator(".ending")).to_contain_text(game.view()["result"]["why"])
        expect(player.page.locator("#trouble")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_routine_shot_with_the_apps_dice_takes_four_taps_in_dmz(server, phone):
    player = firefight(server, phone).answer([2, 2, 5, 5, 5]).join(US)
    player.menu("The app asks")
    expect(player.page.locator("#log")).to_contain_text("dice to the app")
    player.tap("Squad 1", "2: a squad")
    player.tap("VC Squad 1", "Fire at")
    player.press(player.page.locator(".grid button").nth(1))
    expect(player.page.locator(".odds")).to_contain_text("At least one kill")
    player.tap("Roll for me")
    expect(player.page.locator("#log")).to_contain_text("Squad 1 fires at VC Squad 1: ")
    assert player.taps == 4


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_routine_shot_with_the_apps_dice_takes_five_taps_in_raid_from_selecting(server, phone):
    game = Game(server, phone, "raid/patrol", light=False)
    game.answer([1], [1], [6], [1])
    while "acts first" not in (asked := game.view()["questions"][0])["prompt"]:
        game.answer(asked["suggestions"][0])
    player = game.answer("white").join("white")
    player.tap("Archers")
    player.tap("Roll for me")
    game.answer("red-unit-1", "app")
    player.tap("Levy", "Shoot")
    player.press(player.page.locator(".grid button").first)
    player.tap("Roll for me")
    expect(player.page.locator("#log")).to_contain_text("Archers shoot at Levy: ")
    assert player.taps == 5


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_light_phase_of_three_squads_firing_with_a_kill_takes_ten_taps(server, phone):
    game = firefight(server, phone).answer([2, 2, 2, 5, 5])
    ours, theirs = game.join(US), game.join(VC)
    for squad, kills in ((1, 0), (2, 1), (3, 0)):
        ours.tap(f"Squad {squad}", "2: a squad")
        ours.tap(f"VC Squad {squad}", "Fire at")
        ours.tap(f"Kills: {kills}, Shock: 2")
        if kills:
            theirs.tap("No leader is hit")
    expect(theirs.page.get_by_role("heading", name="Command dice")).to_be_visible()
    assert ours.taps + theirs.taps == 10


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_marker_is_corrected_in_two_taps_and_the_other_phone_sees_it(server, phone):
    game = firefight(server, phone)
    ours, theirs = game.join(US), game.join(VC)
    ours.page.locator(f'[data-card="{US}-squad-1a"]').tap()
    ours.page.locator(".marker", has_text="Shock").get_by_role("button", name="3").tap()
    expect(theirs.page.locator(f'[data-card="{US}-squad-1a"]')).to_contain_text("3 shock")
    expect(theirs.page.locator("#log")).to_contain_text("Free World corrected Team 1A")


@pytest.mark.slow
@pytest.mark.shares_server
def test_half_tapped_dice_outlast_a_reload_and_a_refusal_is_shown_in_place(server, phone):
    player = firefight(server, phone).join(US)
    for face in "662":
        player.page.locator(f'[data-face="{face}"]').tap()
    player.page.reload()
    expect(player.page.locator(".tapped svg")).to_have_count(3)
    player.page.get_by_text("Or count up these dice yourself").tap()
    player.page.get_by_role("button", name="Done").tap()
    expect(player.page.locator(".refused")).to_contain_text("accounts for 0 dice, of 5")
    for face in "21":
        player.page.locator(f'[data-face="{face}"]').tap()
    player.tap("Enter")
    dice = player.page.locator("[data-pips]")
    expect(dice).to_have_count(3)
    assert [die.get_attribute("data-pips") for die in dice.all()] == ["1", "2", "2"]


@pytest.mark.slow
@pytest.mark.shares_server
def test_lengths_are_shown_in_centimetres_on_one_phone_alone(server, phone):
    game = Game(server, phone, "dmz/patrol").answer({"morale": 11}, {"morale": 9}, "keep", "keep")
    game.answer("ok", [2] * 5, f"2:{US}-squad-2")
    ours, theirs = game.join(US), game.join(VC)
    ours.menu()
    ours.page.get_by_role("radio", name="cm").check()
    expect(ours.page.locator("#log")).to_contain_text("within 15.2 cm of a jump-off")
    expect(theirs.page.locator("#log")).to_contain_text('within 6" of a jump-off')


@pytest.mark.slow
@pytest.mark.shares_server
def test_one_shared_phone_is_handed_over_before_each_secret(server, phone):
    game = Game(server, phone, "raid/patrol")
    game.open_seat("shared")
    player, mission = game.join("shared"), re.compile("End with (?!more figures)")
    for name in ("White", "Red"):
        expect(player.page.locator(".handover")).to_contain_text(f"Hand the phone to {name}")
        assert not mission.search(player.page.content())
        player.button("I have it").tap()
        player.tap("Roll for me")
        expect(player.page.locator("#log")).to_contain_text(mission)
        player.button("Hide the secrets").tap()
    expect(player.page.locator(".question")).to_contain_text("The Strategy roll")
    assert not mission.search(player.page.content())


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_reissued_link_shuts_the_old_phone_out(server, phone):
    game = firefight(server, phone)
    player = game.join(VC)
    expect(player.page.locator("#ours")).to_contain_text("Booby trap")
    game.open_seat(VC)
    expect(player.page.locator("#trouble")).to_contain_text("Ask the host for a new one")
    assert "Booby trap" not in player.page.content()


@pytest.mark.slow
@pytest.mark.shares_server
def test_players_text_stays_text(server, phone):
    name = "<img src=x onerror=alert(1)>'\"{{7*7}}" + "W" * 60
    force = clan({"name": name, "rank": "hero", "notes": name})
    game = Game(server, phone, "raid/patrol", forces=[force], anyway=True)
    while not (asked := game.view()["questions"][0])["prompt"].startswith("Select"):
        game.answer("white" if "acts first" in asked["prompt"] else asked["suggestions"][0])
    player = game.join("white")
    player.tap(name)
    for region in ("#log", "#reminders", "#ours", ".question"):
        expect(player.page.locator(region)).to_contain_text(name)
    assert player.page.locator("main img").count() == 0
    assert player.fits()


@pytest.mark.slow
def test_a_host_starts_with_own_files_takes_a_seat_concedes_and_calls_a_rematch(phone):
    page = phone("/").page
    page.get_by_role("link", name="Chain of Command DMZ").first.tap()
    page.locator('.missions [href*="dmz/patrol"]').tap()
    expect(page.get_by_role("radio", name="At a real table")).to_be_checked()
    page.select_option(f'[name="{US}.force"]', "file")
    page.set_input_files(f'[name="{US}.file"]', EXAMPLES / "arvn" / "force.toml")
    page.get_by_role("button", name="Start").tap()
    expect(page.get_by_role("alert").last).to_contain_text("arvn")
    page.set_input_files('[name="house"]', EXAMPLES / "arvn" / "house.toml")
    page.get_by_role("button", name="Start").tap()
    page.goto(page.get_by_role("link", name="Take this seat").first.get_attribute("href"))
    expect(page.locator("#ours")).to_contain_text("Third Platoon, ARVN")
    Phone(page).menu("Concede")
    page.get_by_role("button", name="Rematch").tap()
    page.get_by_role("link", name="Take your seat in the rematch").tap()
    expect(page.locator(".question")).to_contain_text("at the start")
    page.goto("/")
    finished = page.locator(".played li", has_text="Victory to Communists")
    with page.expect_download() as download:
        finished.get_by_role("button", name="Export").tap()
    finished.get_by_role("button", name="Delete").tap()
    expect(page.locator(".played li")).to_have_count(1)
    page.set_input_files('input[name="game"]', download.value.path())
    page.get_by_text("Import a game").tap()
    page.get_by_role("button", name="Import").tap()
    expect(page.get_by_role("heading", name="The game is over")).to_be_visible()


@pytest.mark.slow
def test_a_campaign_is_founded_mauled_and_refilled(phone):
    page = phone("/campaigns?game=pioneers").page
    page.get_by_role("button", name="Begin", exact=True).tap()
    pioneers = page.locator(".roster li", has_text=re.compile(r"\w+ pioneers"))
    expect(pioneers).to_contain_text("trained pioneers")
    page.get_by_text("Names, skills and corrections").tap()
    page.get_by_text("Correct the figures").tap()
    for field in page.locator(".roster .stepper input").all():
        field.fill("3")
    page.get_by_role("button", name="Save").tap()
    pioneers.get_by_text("Refill", exact=True).tap()
    pioneers.get_by_role("button", name="Take them in").tap()
    expect(pioneers).to_contain_text("raw pioneers")


@pytest.mark.slow
@pytest.mark.shares_server
def test_supports_are_added_up_as_they_are_picked(server, phone):
    player = Game(server, phone, "dmz/patrol").answer({"morale": 11}, {"morale": 9}).join(US)
    player.button("More: M48").tap()
    player.button("More: Medic").tap()
    expect(player.page.locator(".running output")).to_have_text("9 of 12 spent")
    player.tap("Buy these")
    expect(player.page.locator(".waiting")).to_have_text("Waiting for Communists")


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_trap_is_claimed_and_its_ruling_is_overruled_by_agreement(server, phone):
    game = Game(server, phone, "dmz/patrol").answer({"morale": 11}, {"morale": 9}, "keep", "keep")
    game.answer("ok", [2] * 5, f"2:{US}-squad-2")
    ours, theirs = game.join(US), game.join(VC)
    theirs.button("Spring it on Squad 2").tap()
    expect(ours.page.locator(".question")).to_contain_text("to find the trap")
    ours.page.keyboard.press("6")
    expect(theirs.page.locator("#log")).to_contain_text("A booby trap on Squad 2: found")
    theirs.menu("Replace a ruling", "Overrule “A booby trap on Squad 2")
    ours.button("Agree").tap()
    theirs.tap("Kills: 0, Shock: 4")
    expect(ours.page.locator(f'[data-card="{US}-squad-2a"]')).to_contain_text("pinned for now")
