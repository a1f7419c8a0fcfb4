"""The force builder's pages, as they work with no JavaScript, and then on a phone."""

import json
import re
import tomllib
from html import unescape
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.asking import SAMPLES
from tests.serving import visitor
from warumpire.app.scenarios.catalogue import all_scenarios

HEROES = 'game = "raid"\nname = "Three heroes"\npoints = 100\n' + '[[unit]]\nrank = "hero"\n' * 3
HERONS = (SAMPLES / "night-herons.toml").read_text(encoding="utf-8")


@pytest.fixture
def host(client, club):
    """With a club of its own. A whole new server for each test would be slow."""
    shared, client.app.state.club = client.app.state.club, club
    yield client
    client.app.state.club = shared


@pytest.fixture
def guest(host):
    return visitor(host.app, at="192.168.1.20")


def value_of(name, response):
    return unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


def draft(response):
    return tomllib.loads(value_of("text", response))


def test_an_illegal_or_unreadable_draft_is_saved_and_opens_again(host, club):
    sent = {"text": HEROES, "force.points": "", "open": "1", "entry.cost": "lots"}
    opened = host.post("/forces/keep", data=sent)
    assert opened.url.params["force"] == f"kept:{club.forces.listed()[0].id}"
    assert draft(opened)["unit"][1] == {"rank": "hero", "cost": "lots"}
    assert "points" not in draft(opened)
    assert "Not finished" in host.get("/forces").text


def hidden(response):
    pairs = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', response.text)
    return {name: unescape(value) for name, value in pairs}


def names(club):
    return [each.name for each in club.forces.listed()]


def test_a_kept_force_is_replaced_copied_and_deleted_once_however_often_it_is_asked(host, club):
    def twice(path, **data):
        return [host.post(path, data=data) for _ in range(2)][-1]

    opened = hidden(twice("/forces/keep", text=HEROES))
    twice("/forces/keep", **opened, **{"force.name": "Trio"})
    twice(f"/forces/{(id := opened['kept'])}/copy?once=a")
    assert names(club) == ["Trio (copy)", "Trio"]
    assert twice(f"/forces/{id}/delete").url.params["deleted"] == id
    assert host.get(f"/forces/build?force=kept:{id}").status_code == 404
    assert "had been deleted" in twice("/forces/keep", **opened).text
    assert names(club) == ["Three heroes (copy)", "Trio (copy)"]


@pytest.mark.parametrize(
    "pick", [{"data": {"sample": "night-herons"}}, {"files": {"file": ("a.toml", HERONS)}}]
)
def test_a_sample_or_a_file_is_a_new_force_and_undo_goes_back_to_the_saved_one(host, club, pick):
    opened = hidden(host.post("/forces/keep", data={"text": HEROES}))
    picked = host.post("/forces/build", **pick | {"data": opened | pick.get("data", {})})
    host.post("/forces/keep", data=hidden(picked))
    assert names(club) == ["Night Herons", "Three heroes"]
    undone = host.post("/forces/build", data=hidden(picked) | {"undo": value_of("undo", picked)})
    host.post("/forces/keep", data=hidden(undone) | {"force.name": "Trio"})
    assert names(club) == ["Trio", "Night Herons"]


def test_a_guest_builds_and_exports_but_never_reaches_a_kept_force(guest, club):
    id = club.forces.keep("Three heroes", "raid", HEROES)
    built = guest.post("/forces/build", data={"text": HERONS, "add": "Hero", "kept": id})
    assert len(draft(built)["unit"]) == 5
    assert "/forces/keep" not in built.text
    assert guest.post("/forces/export", data={"text": HERONS, "as": "csv"}).status_code == 200
    assert "Three heroes" not in guest.get("/forces").text
    assert "Three heroes" not in guest.post("/forces", data={"force": HERONS}).text
    for refused in (
        guest.get(f"/forces/build?force=kept:{id}"),
        guest.get(f"/forces/{id}/play"),
        guest.post("/forces/keep", data={"text": HERONS, "kept": id}),
        guest.post(f"/forces/{id}/copy"),
        guest.post(f"/forces/{id}/delete"),
    ):
        assert refused.status_code in {401, 403}
    assert [each.text for each in club.forces.listed()] == [HEROES]


def test_a_campaign_may_play_any_scenario_of_its_game_at_a_table_or_on_screen(host):
    path = host.post("/campaigns", data={"game": "raid", "own.force": "night-herons"}).url.path
    links = re.findall(r'href="(/games/new\?[^"]+)"', host.get(f"{path}/play").text)
    offered = [dict(parse_qsl(urlsplit(unescape(link)).query)) for link in links]
    raids = {id for id, scenario in all_scenarios().items() if scenario.game == "raid"}
    assert {each["scenario"] for each in offered} == raids
    form = host.get(unescape(links[-1])).text
    assert re.search(rf'value="campaign:{path.rpartition("/")[2]}"\s+selected', form)
    assert re.findall(r'name="mode" value="(\w+)"', form) == ["screen", "table"]


def test_a_campaign_begins_with_a_kept_force(host, club):
    id = club.forces.keep("Night Herons", "raid", HERONS)
    assert "Yours: Night Herons" in host.get("/campaigns?game=raid").text
    assert "Yours: Night Herons" not in host.get("/campaigns?game=dmz").text
    host.post("/campaigns", data={"game": "raid", "own.force": f"kept:{id}"})
    assert [each.name for each in club.rosters.listed()] == ["Night Herons"]


@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx"])
def test_a_file_is_imported_from_the_check_or_into_a_draft(host, suffix):
    file = (name := f"night-herons.{suffix}", (SAMPLES / name).read_bytes())
    beside = {"game": "raid", "points": "100"}
    for imported in (
        host.post("/forces/import", data=beside, files={"force": file}),
        host.post("/forces/build", data={"text": HEROES, "agreed": "points"}, files={"file": file}),
    ):
        assert draft(imported)["unit"][1]["name"] == "Shadows of Kōga"
        assert "Legal: 100 of 100 points" in imported.text


def test_an_import_keeps_nothing_of_the_list_that_it_replaces(host):
    old = 'game = "dmz"\nplatoon = "nva"\npoints = 6\nyear = 1970\nsquads = ["3 sks"]'
    sent = {"text": old, "paste": "yes", "pasted": "Platoon: USMC\n- Medic"}
    assert draft(host.post("/forces/build", data=sent)).keys() == {
        "format",
        "game",
        "name",
        "platoon",
        "support",
    }


def test_a_refusal_or_a_removal_loses_nothing(host):
    marines = {"file": ("marines.toml", (SAMPLES / "marines-1967.toml").read_bytes())}
    refused = host.post("/forces/build", data={"text": HEROES, "force.name": "X"}, files=marines)
    assert "the file is for dmz" in refused.text
    assert (draft(refused)["name"], len(draft(refused)["unit"])) == ("X", 3)
    fewer = host.post("/forces/build", data={"text": HEROES, "remove": "0"})
    undoing = {name: value_of(name, fewer) for name in ("text", "undo")}
    assert len(draft(fewer)["unit"]) == 2
    assert len(draft(host.post("/forces/build", data=undoing))["unit"]) == 3


def test_what_an_invitation_agrees_outlasts_a_sample(guest):
    blank = guest.get("/forces/build?game=dmz&points=5&year=1965&for=a1b2")
    sent = {name: value_of(name, blank) for name in ("text", "for", "agreed")}
    marines = draft(guest.post("/forces/build", data=sent | {"sample": "marines-1967"}))
    assert (marines["points"], marines["year"], marines["platoon"]) == (5, 1965, "usmc")
    assert guest.get("/forces/build?game=raid&for=../games").status_code == 422


def test_a_draft_that_a_browser_kept_in_format_1_still_opens(guest):
    fields = {}
    for name, value in json.loads((SAMPLES / "browser-draft.json").read_bytes())["fields"]:
        fields.setdefault(name, []).append(value)
    opened = draft(guest.post("/forces/build", data=fields))
    hero = {"name": "Lady Ayame", "rank": "hero", "equipment": ["armour", "bow"], "general": True}
    assert (opened["points"], opened["unit"]) == (120, [hero])


def test_a_name_stays_text_in_pages_and_in_a_files_name(host):
    name = '甲賀 "</textarea><script>'
    sent = {"text": HEROES, "force.name": name, "open": "0", "entry.name": name}
    saved = host.post("/forces/keep", data=sent)
    play = host.get(f"/forces/{value_of('kept', saved)}/play")
    for response in (saved, play, host.get("/forces"), host.post("/forces/build", data=sent)):
        assert "script&gt;" in response.text
        assert "<script>" not in response.text
    exported = host.post("/forces/export", data=sent | {"as": "toml"})
    assert tomllib.loads(exported.text)["name"] == name
    assert exported.headers["content-disposition"].endswith(quote("甲賀 ___textarea__script_.toml"))


def add(page, label):
    page.locator(f'[name="add"][value="{label}"]').tap()
    expect(page.locator("#builder")).not_to_have_attribute("aria-busy", "true")


def save_and_start(page, spending):
    expect(page.locator("#headline")).to_contain_text(f"{spending} Legal")
    page.get_by_role("button", name="Save").tap()
    page.locator("#headline").get_by_role("link", name="Play").click()  # a tap so soon is a double
    page.get_by_role("link", name=re.compile("^As ")).first.tap()
    page.get_by_role("button", name="Start").tap()
    page.wait_for_url(re.compile(r"/(games|play)/(?!new)"))


@pytest.mark.slow
def test_a_legal_force_for_each_game_is_built_on_a_phone_and_played(phone):
    page = phone("/forces").page
    page.get_by_role("link", name="Kensei: Raid").tap()
    page.get_by_label("The force's name").press_sequentially("夜の梟 Owls", delay=20)
    add(page, "Hero")
    add(page, "3 × Warrior")
    page.get_by_role("button", name="More: Figures").tap()
    page.get_by_role("checkbox", name="Bow").tap()
    expect(page.locator(".reasons").first).to_contain_text("Not with the bow.")
    page.reload()
    save_and_start(page, "60 of 100 points")

    page.goto("/forces/build?game=dmz&points=6")
    scout = page.locator('[name="add"][value="Kit Carson scout"]')
    page.get_by_label("Year").fill("1966")
    expect(scout).to_contain_text("from 1967, and this is 1966")
    page.get_by_label("Platoon").select_option("usmc")
    expect(scout).not_to_contain_text("1966")
    add(page, "Kit Carson scout")
    save_and_start(page, "2 of 6 points")

    page.goto("/forces/build?game=pioneers")
    add(page, "Trained pioneers")
    page.get_by_label("Price").and_(page.locator("input")).fill("3")
    save_and_start(page, "13 points")

    page.goto("/")
    expect(page.get_by_text(re.compile("Patrol: 夜の梟 Owls v "))).to_be_visible()
    page.goto("/forces")
    expect(page.locator("#kept li")).to_have_count(3)
    expect(page.locator("#drafts")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_an_unclear_column_is_asked_about_and_the_list_is_copied_and_pasted_back(page):
    unclear = SAMPLES.with_name("inputs") / "points-column.csv"
    page.goto("/forces")
    page.get_by_label("Game").select_option("raid")
    page.get_by_label("Points limit").fill("100")
    page.locator("#file").set_input_files(unclear)
    expect(page.locator("#unclear")).to_contain_text("5 × Spears")
    page.locator('[data-way="unit"]').tap()
    expect(page.locator(".verdict")).to_contain_text("120 of 100")
    page.get_by_role("button", name="Open it in the builder").click()
    expect(page.locator("#headline")).to_contain_text("120 of 100")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy for a forum").tap()
    expect(page.locator("#copy-post")).to_have_text("Copied")
    post = page.evaluate("navigator.clipboard.readText()")
    page.locator('[name="file"]').set_input_files(unclear)
    page.locator('[data-way="limit"]').tap()
    expect(page.locator("#headline")).to_contain_text("75 of 40")
    page.get_by_text("Paste a list").tap()
    page.locator("#pasted").fill(post)
    page.get_by_role("button", name="Read it").tap()
    expect(page.locator("#headline")).to_contain_text("120 of 100")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_force_for_an_invitation_is_drafted_in_secret_and_brought(page):
    page.goto(builder := "/forces/build?game=dmz&points=6&for=a1b2")
    add(page, "Medic")
    page.goto("/forces")
    expect(page.locator("#drafts")).to_be_hidden()
    page.goto(builder)
    expect(page.locator("#entries")).to_contain_text("Medic")
    page.get_by_label("The force's name").fill("Đại đội 1")
    page.get_by_role("button", name="Bring this force").tap()
    page.wait_for_url("**/join/a1b2")
    brought = tomllib.loads(page.evaluate("localStorage['warumpire-bring-a1b2']"))
    assert (brought["name"], brought["points"]) == ("Đại đội 1", 6)
    assert brought["support"] == [{"option": "medic"}]


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_platoon_is_built_squad_by_squad(phone):
    page = phone("/forces/build?game=dmz").page
    squads = page.locator('[id="nested.squads-part"]')
    squads.locator("summary").first.tap()
    squads.get_by_role("button", name="Add a squad").tap()
    fourth = squads.locator("details").nth(3)
    fourth.locator("summary").tap()
    fourth.get_by_label("Leader", exact=True).fill("Cpl <b>Diaz")
    fourth.get_by_role("button", name="Remove Team 2").tap()
    expect(fourth.get_by_role("group")).to_have_count(1)
    fourth.get_by_label("Add a weapon to Team 1").select_option(label="Belt machine gun (M60)")
    expect(page.locator("#list .note")).to_contain_text("1 regular squad with 6 men")
    expect(fourth.locator("summary")).to_contain_text("Cpl <b>Diaz")
    squads.get_by_role("button", name="Go back to the list's").tap()
    expect(squads.locator("details")).to_have_count(3)
