"""Raid on screen, by mouse, by touch and by keyboard."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.asking import SAMPLES
from tests.web.playing import Board, Game

HERO = "raiders-unit-1"


@pytest.fixture
def temple(server, phone):
    return Game(
        server,
        phone,
        "raid/burn-the-temple-down",
        mode="screen",
        house={"raid.interact-on": 2, "raid.burn-dice": "3d6"},
    )


def with_the_hero_to_move(game, unit=HERO):
    """Deployed, with a unit of the raiders about to take an order."""
    while True:
        [question] = game.view()["questions"]
        options = [option["id"] for option in question["options"]]
        if question["side"] == "raiders" and "move" in options:
            return game
        wanted = [id for id in ("raiders", unit) if id in options and question["kind"] != "place"]
        game.answer((wanted or question["suggestions"])[0])


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.shares_server
def test_burn_the_temple_down_is_played_to_its_end_by_clicks(temple):
    """The raiders' captain makes for the halls with a torch, and everyone else stands by."""
    board = Board(temple, "laptop")
    while (asked := board.asked())[0]:
        question, view = asked
        options = [option["id"] for option in question["options"]]
        is_hero = question["prompt"].startswith("Captain")
        torch = [id for id in options if re.fullmatch(r"interact:ignite:\w+-hall", id) and is_hero]
        if question["prompt"].startswith("Deploy"):
            board.move_to(
                *(
                    (45, 77)
                    if "Captain" in question["prompt"]
                    else (70, 85)
                    if question["side"] == "raiders"
                    else (80, 15)
                )
            )
        elif question["kind"] == "place":
            [(_, y)] = board.where(HERO)
            board.move_to(*((45, y - 12) if y > 50 else (35, 38)))
        elif question["prompt"] == "Select a unit":
            board.pick(options[0])
        elif torch or (
            is_hero
            and "move" in options
            and len(view["board"]["burning"] + view["board"]["gone"]) < 2
        ):
            board.choose((torch or ["move"])[0])
        else:
            board.choose("done" if "done" in options else options[0])
    expect(board.page.locator(".ending")).to_be_visible()
    assert any("hall" in id for id in asked[1]["board"]["burning"] + asked[1]["board"]["gone"])


@pytest.mark.slow
@pytest.mark.shares_server
def test_an_activation_by_touch_on_a_phone_with_one_figure_adjusted(temple):
    levy = "raiders-unit-3"
    board = Board(with_the_hero_to_move(temple, levy), "phone")
    board.asked()
    board.choose("move")
    (x, y), *_ = before = board.where(levy)
    board.asked()
    expect(board.page.locator("[data-reach]")).to_be_attached()
    board.point(x, y - 6)
    expect(board.page.locator(".ghost")).to_have_count(3)
    board.page.get_by_role("radio", name="L1").check()
    board.point(x, y - 11.5)
    expect(board.page.locator(".verdict-line")).to_contain_text(
        re.compile("Rule: (Moving|Cohesion)")
    )
    expect(board.page.locator("[data-confirms]")).to_be_disabled()
    board.page.get_by_role("radio", name="All").check()
    board.move_to(x, y - 6)
    assert board.where(levy) != before
    assert board.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
@pytest.mark.shares_server
def test_pinching_on_a_figure_zooms_and_never_moves_it(temple):
    board = Board(with_the_hero_to_move(temple).answer("move"), "phone")
    board.asked()
    expect(board.page.locator("[data-reach]")).to_be_attached()
    (x, y), svg = board.pixel(*board.where(HERO)[0]), board.page.locator("#board")
    width = float(svg.get_attribute("viewBox").split()[2])
    touch = board.page.context.new_cdp_session(board.page)
    for kind, apart in (("touchStart", 0), *(("touchMove", n * 10) for n in range(1, 5))):
        fingers = [{"x": x - apart, "y": y, "id": 0}, {"x": x + 40 + apart, "y": y, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert float(svg.get_attribute("viewBox").split()[2]) < width / 1.5
    expect(board.page.locator(".ghost")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_move_by_keyboard_is_seen_happening_in_the_other_browser(temple):
    with_the_hero_to_move(temple).answer("move")
    ours, theirs = temple.join("raiders", "laptop").page, temple.join("monks", "laptop").page
    figure = theirs.locator(f"#figure-{HERO}-1")
    x, y, _ = map(float, figure.get_attribute("data-at").split(","))
    theirs.evaluate(
        "() => { Element.prototype.animate = function () { window.walked = this.id; }; }"
    )
    expect(ours.locator("[data-reach]")).to_be_attached()
    for _ in range(3):
        ours.keyboard.press("ArrowUp")
    expect(ours.locator(".verdict-line")).to_have_text("3 cm of 10 cm.")
    expect(ours.locator("[data-confirms]")).to_be_enabled()
    ours.keyboard.press("Enter")
    expect(figure).not_to_have_attribute("data-at", f"{x},{y},0")
    expect(figure).to_have_attribute("data-trail", re.compile(" "))
    assert theirs.evaluate("window.walked") == f"figure-{HERO}-1"


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_figure_is_dragged_and_the_ruler_measures_in_either_unit(temple):
    board = Board(with_the_hero_to_move(temple).answer("move"), "laptop")
    page, [(x, y)] = board.page, board.where(HERO)
    expect(page.locator("[data-reach]")).to_be_attached()

    def drag(start, end):
        page.mouse.move(*board.pixel(*start))
        page.mouse.down()
        page.mouse.move(*board.pixel(*end), steps=4)
        page.mouse.up()

    drag((x, y), (x, y - 4))
    expect(page.locator(".verdict-line")).to_have_text(re.compile(r"^(3\.9|4|4\.1) cm of 10 cm"))
    page.keyboard.press("F")
    page.keyboard.press("M")
    drag((10, 10), (35.4, 10))
    expect(page.locator("#tape text")).to_have_text(re.compile(r"25\.[345] cm"))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("radio", name="Inches").check()
    page.keyboard.press("Escape")
    drag((10, 10), (35.4, 10))
    expect(page.locator("#tape text")).to_have_text('10.0"')


@pytest.mark.slow
def test_a_mission_is_picked_from_its_map_or_uploaded_and_its_tips_go_once_read(phone):
    page = phone("/").page
    page.get_by_role("link", name="Play a friend").tap()
    expect(page.locator('.missions img[src*="raid/"]')).to_have_count(18)
    page.set_input_files('[name="scenario"]', SAMPLES / "steal-the-scroll.toml")
    page.get_by_role("button", name="Play your own file").tap()
    expect(page.locator(".map svg")).to_be_visible(timeout=20_000)
    page.get_by_role("radio", name="One shared").check()
    page.get_by_role("button", name="Start").tap()
    expect(page.locator(".tip")).to_contain_text("Tap where the unit should go")
    page.get_by_role("button", name="Got it").tap()
    page.get_by_role("button", name="Confirm").tap()
    expect(page.locator(".figure").first).to_be_visible()
    expect(page.locator(".tip")).to_be_hidden()


OVERPRINTED = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => getComputedStyle(each).visibility === "visible")
    .map((each) => [each.textContent, each.getBoundingClientRect()]);
  const [words, men] = [boxes("#board .words"), boxes(".figure use")];
  const centres = men.map(([, b]) => ["a man", new DOMRect(b.x + b.width / 2, b.y + b.height / 2)]);
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const clashes = words.flatMap(([text, a], n) => [...words.slice(n + 1), ...centres]
    .filter(([, b]) => meet(a, b)).map(([other]) => [text, other]));
  return [words.length, clashes];
}"""


@pytest.mark.slow
@pytest.mark.shares_server
def test_on_a_phone_a_figure_shows_its_card_the_ground_starts_a_move_and_no_words_overprint(temple):
    board = Board(with_the_hero_to_move(temple), "phone")
    page, (question, _), [(x, y)] = board.page, board.asked(), board.where(HERO)
    for key in "F+-":
        page.keyboard.press(key)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        shown, clashes = page.evaluate(OVERPRINTED)
        assert (shown > 10, clashes) == (True, [])

    for _ in range(2):
        board.point(*board.where("monks-unit-1")[0])
        expect(page.locator("#inspected")).to_contain_text("Abbot")
    assert board.asked()[0]["id"] == question["id"]

    picture = BytesIO()
    Image.new("RGB", (300, 200), "purple").save(picture, "JPEG")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Use my picture").tap()
    file = {"name": "abbot.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    chooser.value.set_files(file)
    expect(page.locator('.pictured[data-on="monks-unit-1"] image')).to_be_attached()

    page.set_viewport_size({"width": 844, "height": 390})
    page.keyboard.press("f")
    board.point(x, y - 15)
    expect(page.locator("[data-confirms]")).to_be_enabled()
    expect(page.locator("[data-confirms]")).to_be_in_viewport(ratio=1)
    assert page.locator("#board").bounding_box()["height"] > 250
    board.press("[data-confirms]")
    assert board.where(HERO) != [(x, y)]


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_loss_is_announced_and_a_replay_plays_itself_and_keeps_its_place(temple):
    board = Board(with_the_hero_to_move(temple), "laptop", "raiders")
    page, moment = board.page, board.page.get_by_role("slider")
    board.asked()
    temple.correct("monks-unit-1", "figures", 0)
    expect(page.locator("#banner")).to_have_text("Monks ▼ 3 units")
    expect(page.locator(".fallen")).to_have_count(1)
    temple.server.call(f"{temple.path}/actions", {"action": "stop"}, temple.seats["umpire"])

    page.get_by_role("button", name="Watch the replay").click()
    expect(moment).to_have_value("1")
    expect(page.locator("#timeline .heading")).to_have_count(3)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.keyboard.press("Home")
    expect(page.locator(".figure")).to_have_count(0)
    with page.expect_response("**/stream*"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_timeout(300)
    assert page.locator(".figure").count() == 0
    page.keyboard.press("End")
    expect(page.locator(".figure")).to_have_count(len(temple.view()["board"]["models"]))
