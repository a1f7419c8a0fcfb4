"""The house-rules page, and the file that it keeps."""

import html
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import Server, visitor
from warumpire.app.house.edit import amended, as_typed
from warumpire.app.house.ranking import ranking_of
from warumpire.app.house.values import CheckedSoFar, HouseRow, stand_ins, tables_of
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.plugins.installed import GAMES
from warumpire.web import create_app

PAGE = "/house-rules"
CHANGED = f"{PAGE}?game=raid&show=changed"
PROFILES = f"{PAGE}?table=raid.profiles"
POINTS = "raid.profiles.warrior.points"
ELITE = "raid.profiles.elite.points"
BY_HAND = '# Agreed in March\n[pioneers]\nscore-dice = "d10"\n'


@pytest.fixture
def file(club):
    return club.database.path.with_name("house.toml")


@pytest.fixture
def host(club):
    return visitor(create_app(stock_house(), club))


def changes(house):
    return {value.key: value.text for value in house.changes()}


def fields(page):
    return set(re.findall(r'name="([^":]+\.[^":]+)"[^>]* data-saved', page.text))


def faults(page):
    return dict(re.findall(r'id="([^"]+)-fault">(.*?)</p>', html.unescape(page.text)))


def test_a_game_opens_with_the_values_that_decide_most_rolls(host):
    shown = re.findall(r'name="([^":]+)" data-saved', host.get(f"{PAGE}?game=raid").text)
    shares = ranking_of("raid").shares
    weights = [shares.get(key, 0) for key in shown]
    assert weights == sorted(weights, reverse=True)
    assert weights[0] == max(shares.values())
    assert set(shown) >= stand_ins("raid") & stock_house().layout.settings.keys()
    assert fields(host.get(PAGE, params={"q": "Warriors POINTS"})) == {POINTS}


def test_every_value_of_a_game_is_a_setting_or_in_a_grid(host):
    views = ["game=pioneers&show=all", *(f"table={key}" for key in tables_of("pioneers"))]
    offered = {key for view in views for key in fields(host.get(f"{PAGE}?{view}"))}
    assert offered == {key for key in stock_house().values if key.startswith("pioneers.")}


def checks(house):
    return {key: (v.text, v.page) for key, v in house.values.items() if v.origin == "checked"}


def test_a_tick_or_a_page_checks_a_value_until_it_is_unticked_or_changed():
    ticks = {f"{POINTS}:book": "yes", ELITE: "11", f"{ELITE}:page": "34"}
    house = amended(stock_house(), ticks)
    assert checks(house) == {POINTS: ("5", ""), ELITE: ("11", "34")}
    assert checks(amended(house, {POINTS: "6", f"{ELITE}:page": ""})) == {ELITE: ("11", "")}
    unticked = amended(house, {f"{POINTS}:book": "", f"{ELITE}:book": ""})
    assert unticked.beyond(stock_house()) == {ELITE: 11}


def test_a_rows_tick_checks_its_stand_ins_and_leaves_official_cells_official():
    row = "raid.profiles.warrior"
    house = amended(stock_house(), {f"{row}:book": "yes", f"{row}:page": "40", POINTS: "6"})
    assert checks(house).keys() == stand_ins(row)
    assert checks(house)[POINTS] == ("6", "40")
    assert HouseRow.of(house, row).is_checked
    assert CheckedSoFar.of(house, "raid.profiles").checked == len(stand_ins(row))


def test_a_tick_is_refused_if_its_value_was_changed_elsewhere(host, file):
    host.post(CHANGED, data={POINTS: "6"})
    refused = host.post(CHANGED, data={f"{POINTS}:book": "yes", f"{POINTS}:was": "5"})
    assert list(faults(refused)) == [POINTS]
    assert checks(open_house(file)) == {}


def test_a_changed_price_names_the_forces_and_scenarios_that_it_makes_illegal(host, club):
    def named(page, what):
        return set(re.findall(f'data-{what}="([^"]+)"', page.text))

    text = GAMES["raid"].sample_forces()["iron-boars"].read_text(encoding="utf-8")
    own = club.forces.keep("Mine", "raid", text)
    saved = host.post(CHANGED, data={POINTS: "6"})
    assert named(saved, "force") >= {"iron-boars", f"kept:{own}"}
    assert "raid/patrol" in named(saved, "scenario")
    assert not named(host.post(CHANGED, data={f"{POINTS}:book": "yes"}), "force")


def test_every_value_reads_back_as_its_field_shows_it():
    house = amended(stock_house(), {"dmz.platoons.nva.teams": "5 assault-rifle, 1 m79;"})
    assert len(house.peek("dmz.platoons.nva.teams")) == 1
    for key, value in house.values.items():
        assert value.kind.read(as_typed(house, key)) == value.value


def test_a_change_is_saved_and_in_force_for_new_games_but_not_for_one_under_way(host, club, file):
    def points_in(game):
        with club.reading(game) as sitting:
            return sitting.match.rulebook.house(sitting.match.state.house).peek(POINTS)

    def start():
        return host.post("/api/games", json={"scenario": "raid/patrol"}).json()["id"]

    under_way = start()
    assert host.post(CHANGED, data={POINTS: "4,5"}).status_code == 200
    assert changes(open_house(file)) == {POINTS: "4.5"}
    assert (points_in(under_way), points_in(start())) == (5, 4.5)
    assert "points = 4.5" in host.get("/api/house-rules").text
    assert [each.name for each in file.parent.glob("*house*")] == ["house.toml"]


def test_one_value_or_all_can_be_reset(host, file):
    host.post(CHANGED, data={POINTS: "6", "pioneers.score-dice": "d10"})
    host.post(CHANGED, data={"reset": POINTS})
    assert changes(open_house(file)) == {"pioneers.score-dice": "D10"}
    host.post(f"{PAGE}/reset")
    assert changes(open_house(file)) == changes(host.app.state.house) == {}
    assert changes(open_house(file.with_name("house.backup-1.toml")))


def whole_form(page):
    """As a browser with no script sends it."""
    pairs = re.findall(r'name="([^"]+):was" value="([^"]*)"', page.text)
    return {name + end: html.unescape(text) for name, text in pairs for end in ("", ":was")}


def undo_in(page):
    return {"undo": html.unescape(re.search(r'name="undo" value="([^"]+)"', page.text)[1])}


def test_a_stale_page_saves_only_what_was_typed_in_it(host, file):
    stale = whole_form(host.get(PROFILES))
    host.post(CHANGED, data={POINTS: "6", "name": "Tuesday club"})
    host.post(CHANGED, data=stale | {ELITE: "11"})
    assert changes(open_house(file)) == {POINTS: "6", ELITE: "11"}
    assert open_house(file).name == "Tuesday club"


def test_a_value_that_was_saved_elsewhere_is_replaced_only_once_that_has_been_said(host, file):
    stale = whole_form(host.get(PROFILES))
    host.post(CHANGED, data={POINTS: "6"})
    refused = host.post(CHANGED, data=stale | {POINTS: "7"})
    assert faults(refused) == {POINTS: "'6' was saved elsewhere. Save again to replace it."}
    assert changes(open_house(file)) == {POINTS: "6"}
    host.post(CHANGED, data=whole_form(refused) | {POINTS: "7"})
    assert changes(open_house(file)) == {POINTS: "7"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("", {"data": {"reset": POINTS}}),
        ("", {"data": {"reset": "dmz.platoons.arvn"}}),
        ("/reset", {}),
    ],
)
def test_a_reset_or_a_removal_is_undone_and_later_changes_stay(host, file, path, sent):
    host.post(CHANGED, data={POINTS: "4.5", "dmz.platoons:name": "ARVN", "name": "Tuesday club"})
    before = open_house(file).beyond(stock_house())
    undo = undo_in(host.post(f"{PAGE}{path}?show=changed", **sent))
    host.post(CHANGED, data={ELITE: "11"})
    assert "Undone." in host.post(CHANGED, data=undo).text
    assert open_house(file).beyond(stock_house()) == before | {ELITE: 11}


def test_an_undo_leaves_a_value_that_has_been_changed_again(host, file):
    host.post(CHANGED, data={POINTS: "6"})
    undo = undo_in(host.post(CHANGED, data={"reset": POINTS}))
    host.post(CHANGED, data={POINTS: "7"})
    assert "changed again since" in host.post(CHANGED, data=undo).text
    assert host.post(CHANGED, data={"undo": "[1]"}).status_code == 422
    assert changes(open_house(file)) == {POINTS: "7"}


def test_a_fault_stands_beside_its_value_and_nothing_typed_is_lost_or_saved(host, file):
    page = host.post(PROFILES, data={POINTS: '"><script>', "raid.profiles.elite.points": "11"})
    assert faults(page) == {POINTS: "Warrior, points: '\"><script>' is not a number."}
    assert 'value="&#34;&gt;&lt;script&gt;"' in page.text
    assert re.search(f'name="{ELITE}"[^>]* value="11"', page.text)
    assert (page.status_code, file.exists()) == (422, False)


def test_a_contradiction_is_shown_even_where_the_filter_would_hide_it(host):
    page = host.post(CHANGED, data={"raid.most-points": "50"})
    assert faults(page) == {"raid.least-points": "It is more than raid.most-points."}


@pytest.mark.parametrize("name", ["Sōhei 僧兵, Dân quân", '=Jäger <script>"a.b'])
def test_a_row_is_added_as_a_copy_and_can_be_removed(host, file, name):
    page = host.post(CHANGED, data={"raid.profiles:name": name, "raid.profiles:like": "elite"})
    assert "<script>" not in page.text
    row = (house := open_house(file)).choices("raid.profiles")[-1]
    assert (row.label, house.peek(f"raid.profiles.{row.id}.book-wounds")) == (name, 2)
    again = host.post(PROFILES, data={"raid.profiles:name": name.upper()})
    assert "in the table already" in faults(again)["raid.profiles:name"]
    host.post(CHANGED, data={"reset": f"raid.profiles.{row.id}"})
    assert open_house(file).rows == stock_house().rows


def test_an_added_row_is_offered_to_other_tables_and_stays_while_one_uses_it(host):
    host.post(CHANGED, data={"dmz.qualities:name": "Crack"})
    page = host.post(f"{PAGE}?show=changed", data={"dmz.platoons.nva.quality": "crack"})
    assert '<option value="crack" selected>' in page.text
    page = host.post(CHANGED, data={"reset": "dmz.qualities.crack"})
    assert list(faults(page)) == ["dmz.platoons.nva.quality"]


@pytest.mark.slow
def test_a_hand_written_file_is_backed_up_once(club, file):
    file.write_text(BY_HAND)
    host = visitor(create_app(open_house(file), club))
    assert "kept as house.backup-1.toml" in host.post(CHANGED, data={POINTS: "6"}).text
    host.post(CHANGED, data={POINTS: "7"})
    assert [each.read_text() for each in file.parent.glob("*backup*")] == [BY_HAND]
    assert changes(open_house(file)) == {"pioneers.score-dice": "D10", POINTS: "7"}


@pytest.mark.parametrize(("choice", "kept"), [("read", "pioneers.score-dice"), ("write", POINTS)])
def test_a_file_that_changed_on_disk_is_not_written_over_unasked(host, file, choice, kept):
    host.post(CHANGED, data={POINTS: "6"})
    file.write_text(BY_HAND)
    assert "has changed on disk" in host.get(PAGE).text
    assert host.post(CHANGED, data={POINTS: "7"}).status_code == 422
    assert file.read_text() == BY_HAND
    assert "has changed on disk" not in host.post(f"{PAGE}/{choice}").text
    assert list(changes(host.app.state.house)) == list(changes(open_house(file))) == [kept]
    assert BY_HAND in [each.read_text() for each in file.parent.glob("*.toml")]


def test_a_write_that_fails_changes_nothing(host, file, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    host.post(CHANGED, data={POINTS: "6"})
    monkeypatch.setattr(Path, "replace", full)
    assert "No space left" in host.post(CHANGED, data={POINTS: "7"}).text
    assert changes(open_house(file)) == changes(host.app.state.house) == {POINTS: "6"}
    assert [each.name for each in file.parent.glob("*house*")] == ["house.toml"]


def test_an_import_with_a_fault_changes_nothing(host, file):
    host.post(CHANGED, data={POINTS: "6"})
    refused = host.post(f"{PAGE}/import", files={"file": ("club.toml", b"[raid]\nturn = 3")})
    assert "Did you mean &#39;raid.turns&#39;?" in refused.text
    assert changes(open_house(file)) == {POINTS: "6"}


def test_others_may_read_but_not_change(host, file):
    host.post(CHANGED, data={POINTS: "6"})
    guest = visitor(host.app, at="192.168.1.20")
    page = guest.get(CHANGED)
    assert "<b>6</b>" in page.text
    assert not fields(page)
    assert str(file.parent) not in page.text
    for path in ("", "/import", "/reset", "/read", "/write", "/paste", "/sets/new", "/sets/use"):
        assert guest.post(PAGE + path, data={POINTS: "7"}).status_code == 401


@pytest.mark.slow
def test_on_a_phone_changes_outlast_a_refusal_and_a_reload_and_go_to_the_given_file(
    browser, tmp_path
):
    (given := tmp_path / "club.toml").write_text(BY_HAND)
    with (
        Server(tmp_path / "data", "--house", str(given)) as server,
        browser.new_context(viewport={"width": 390, "height": 844}) as context,
    ):
        page = context.new_page()
        page.goto(server.address + PAGE)
        expect(page.get_by_text(str(given))).to_be_visible()
        page.get_by_label("Find a value").fill("warrior")
        page.wait_for_url("**q=warrior*")
        page.get_by_label("Warrior, Attack", exact=True).fill("2")
        page.get_by_label("Warrior, points", exact=True).fill("lots")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("'lots' is not a number.")).to_be_visible()
        page.reload()
        expect(page.get_by_label("Warrior, points", exact=True)).to_have_value("lots")
        page.get_by_label("Warrior, points", exact=True).fill("6")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Reset Warrior, Attack").click()
        expect(page.locator("#way-back button")).to_be_visible()
        page.goto(server.address + PROFILES)
        page.get_by_label("Paste from a spreadsheet").fill("Rank\tPoints\nElite\t9,5\n")
        expect(page.get_by_label("Elite, points")).to_have_value("9.5")
        page.get_by_label("Page of the whole table").fill("40")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator("td.house")).to_have_count(0)
        page.get_by_label("Elite, points").fill("10")
        expect(page.get_by_label("Matches my book: Elite")).not_to_be_checked()
    house = open_house(given)
    assert changes(house) == {"pioneers.score-dice": "D10", POINTS: "6", ELITE: "9.5"}
    assert checks(house)[ELITE] == ("9.5", "40")
    assert not (tmp_path / "data" / "house.toml").exists()
