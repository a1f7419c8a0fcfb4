"""DMZ on screen, between a laptop and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.playing import platoon
from tests.web.playing import Board, Game

US, VC = "free-world", "communist"
GUN, RUNNERS = f"{US}-team-1", f"{US}-team-2"
OFFICER, PIONEERS = f"{US}-senior-1", f"{US}-squad-3"
BANDS = ['safe to 4"', '8": all hit', '12": 4+', '16": 5+']
NORTH_BANK, SOUTH_BANK = 20.75, 27.25
MOST_MOVES = 12
NO_LUCK = {
    "pioneers.levels.veteran.score": 1,
    "pioneers.score-dice": "3d6",
    "dmz.trap-found-on": 7,
    "dmz.command-dice": 15,
    "dmz.sixes-to-play-again": 50,
    "dmz.sixes-to-end-turn": 50,
    "dmz.sixes-for-event": 50,
    "dmz.chain-points": 50,
    "dmz.leader-fates": ["wounded"] * 6,
    "dmz.double-shock": 0,
    "dmz.most-phases": 3,
}


def inches(*lengths):
    return [length * 2.54 for length in lengths]


class Commander(Board):
    def __init__(self, game, screen, side):
        super().__init__(game, screen, side)
        self.side = side

    def is_dealt(self, *faces):
        """In place of what was rolled."""
        for face in sorted(range(1, 5), key=faces.count, reverse=True):  # never an empty hand
            self.game.correct(self.side, f"dice-{face}", faces.count(face))

    def spend(self, *faces):
        self.asked()
        for face in faces:
            self.touch(self.page.locator(f'[data-pips="{face}"][aria-pressed="false"]').first)
        expect(self.page.locator(".hand")).to_contain_text(f"That makes {sum(faces)}.")
        offered = self.page.locator("[data-score]:visible")
        assert set(offered.evaluate_all("all => all.map(e => +e.dataset.score)")) == {sum(faces)}

    def answer(self, *options):
        for option in options:
            self.asked()
            self.choose(option)

    def place(self, x, y):
        self.asked()
        self.move_to(*inches(x, y))

    def tap_on(self, unit):
        self.asked()
        self.pick(unit)

    def hand(self):
        self.asked()
        return self.page.locator("[data-pips]").evaluate_all("all => all.map(e => +e.dataset.pips)")

    def depths(self, unit):
        """How far south each of its men is, in inches."""
        return [y / 2.54 for _, y in self.where(unit)]

    def bands(self, layer):
        return self.page.locator(f"#{layer} text").filter(has_text='"')

    def reads(self, words):
        expect(self.page.locator("#log")).to_contain_text(words)


@pytest.fixture
def river(server, phone):
    pioneers = {"option": "pioneers", "squad": 3, "pioneer": "veteran"}
    forces = [
        platoon("us-army", pioneers, "m113", "m48", {"option": "entrenchment", "claymores": 1}),
        platoon("vc-main", "booby-trap", "ambush", "entrenchment", "tripod-gun-team"),
    ]
    return Game(server, phone, "dmz/river-crossing", mode="screen", house=NO_LUCK, forces=forces)


def markers(game, card):
    return next(each["markers"] for each in game.view()["cards"] if each["id"] == card)


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_river_crossing_with_a_trap_a_claymore_and_a_repaired_bridge(river):
    us, vc = Commander(river, "laptop", US), Commander(river, "phone", VC)
    us.answer("keep")
    vc.answer("keep", "squad")
    us.answer("bridge-repair")
    assert markers(river, f"{US}-bridge-repair")["bridge"] == "restored"

    # A machine gun digs in on the bank, and aims its claymore over the water.
    us.is_dealt(1, 1, 1, 2, 3)
    us.spend(1)
    us.answer(f"1:{GUN}")
    us.place(36, 28.5)
    us.answer(f"dig-mined:{GUN}")
    us.asked()
    us.try_out(*inches(38, 18))
    expect(us.bands("sketch")).to_have_text(BANDS)
    us.press("[data-confirms]")
    us.answer("hold")
    expect(us.bands("markings")).to_have_text(BANDS)
    vc.reads("M60 team 1 is in Entrenchment")
    expect(vc.bands("board")).to_have_count(0)
    assert "laymore" not in vc.page.locator("#log").inner_text()

    us.spend(1)
    us.answer(f"1:{RUNNERS}")
    us.place(31.5, 30)
    us.answer("hold")

    # The pioneers walk into the trap, and an officer comes up on two dice.
    us.spend(2)
    us.answer(f"2:{PIONEERS}")
    us.place(21, 32)
    for each in (us, vc):
        each.reads("A booby trap is sprung on Squad 3!")
    assert markers(river, f"{PIONEERS}a")["caught"]
    us.answer("hold")
    assert us.hand() == [1, 3]
    us.spend(1, 3)
    us.answer(f"4:{OFFICER}")
    us.place(37, 31)
    assert us.hand() == []
    us.answer("end-phase")

    vc.is_dealt(1, 1, 3)
    vc.spend(1, 1)
    vc.answer(f"2:{VC}-squad-1")
    vc.place(39, 19)
    vc.answer("hold")
    assert vc.hand() == [3]
    vc.answer("end-phase")

    us.is_dealt(4, 4)
    us.spend(4)
    us.tap_on(OFFICER)
    [claymore] = (o["id"] for o in us.asked()[0]["options"] if o["id"].startswith("claymore"))
    expect(us.page.locator(f'[data-answer*="{claymore}"]')).to_contain_text("VC Squad 1 at")
    us.answer(claymore, f"{VC}-squad-1")
    vc.reads("A claymore is fired from Entrenchment.")
    expect(us.bands("markings")).to_have_count(0)
    assert any(markers(river, f"{VC}-squad-1{team}")["caught"] for team in "ab")

    # The umpire lets the other gun move again, until its dice have taken it over the bridge.
    assert min(us.depths(RUNNERS)) > SOUTH_BANK
    for _ in range(MOST_MOVES):
        river.correct(RUNNERS, "activated", False)
        river.correct(US, "dice-1", 1)
        us.spend(1)
        us.tap_on(RUNNERS)
        us.answer("double")
        us.place(28, 17)
        if "stops short" in us.asked()[0]["prompt"]:
            us.press("[data-confirms]")
        if max(us.depths(RUNNERS)) < NORTH_BANK:
            break
    assert max(us.depths(RUNNERS)) < NORTH_BANK
    us.answer("end-phase", "end")
    for each in (us, vc):
        expect(each.page.locator(".ending")).to_contain_text("Victory points: Free World")
    assert vc.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
@pytest.mark.shares_server
def test_the_side_that_is_asked_for_leave_sees_where_the_trenches_would_go(river):
    river.answer("keep", "keep", "squad", "trenches", {"to": [*inches(8, 35.5), 0]})
    vc = Commander(river, "phone", VC)
    assert "outside their zone" in vc.asked()[0]["prompt"]
    expect(vc.page.locator(".ghost")).to_have_count(3)
    expect(vc.page.locator(".ghost").first).to_be_in_viewport()
    vc.page.keyboard.press("m")
    vc.point(*inches(8, 35.5))
    vc.point(*inches(11, 35.5))
    expect(vc.page.locator("#tape text")).to_have_text(re.compile(r'^(2\.9|3\.[01])"'))
    vc.answer("yes")
    vc.reads("outside the zone, by leave")
    expect(vc.page.locator(".ghost")).to_have_count(0)


@pytest.mark.slow
def test_a_game_on_one_shared_screen_opens_at_the_board(phone):
    page = phone("/").page
    page.get_by_role("link", name="Play a friend").tap()
    page.get_by_role("link", name="River Crossing").first.tap()
    page.get_by_role("radio", name="One shared").check()
    page.get_by_role("button", name="Start").tap()
    expect(page.locator("#ground > *").last).to_be_visible()
    assert "/play/" in page.url
