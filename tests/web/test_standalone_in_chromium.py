"""The edition with no server, from a plain static host. CI runs only the first test."""

import csv
import json
import random
import re
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook
from playwright.sync_api import Error, expect

from scripts.build_site import build, published
from tests.serving import visitor
from tests.web.conftest import SCREENS
from tests.web.visiting import SLOW, SharedPhone, StaticHost, Tab
from warumpire.app.rules.catalogue import stock_house
from warumpire.web import create_app

pytestmark = pytest.mark.slow
thorough = pytest.mark.thorough
ALARMING = re.compile("Policy|Python")
FILES = re.compile("/api/|/file|/ladder|/export|/before-restore")
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(scope="module", autouse=True)
def _needs_node(browser):
    if not (shutil.which("npm") and shutil.which("uv")):
        pytest.skip("npm or uv is not installed")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def device(browser, request):
    """A phone's browser, which must end with no script or policy error."""
    errors, locale = [], getattr(request, "param", "en-GB")
    with browser.new_context(locale=locale, **SCREENS["phone"]) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda said: ALARMING.search(said.text) and errors.append(said.text))
        yield context
    assert errors == []


@pytest.fixture
def tab(device, host):
    """After one visit, with no signal."""
    tab = Tab(device, host.address)
    tab.page.evaluate("import('./releases.js').then(({download}) => download())")
    host.stop()
    tab.page.reload()
    tab.ready()
    return tab


@pytest.fixture
def laptop(club):
    with visitor(create_app(stock_house(), club)) as client:
        yield client


def killed_and_reopened(game):
    before, address, device = game.view(), game.tab.page.url, game.tab.page.context
    game.tab.kill()
    game = SharedPhone(Tab(device, address))
    assert game.view() == before
    return game


def check_that_the_server_takes(game, laptop):
    here = game.view()
    game.tab.go(f"/games/{game.id}")
    file = game.tab.saved(game.tab.app.get_by_role("button", name="Export"))
    assert file.suggested_filename == f"game-{game.id}.warumpire"
    id = laptop.post("/api/games/import", content=file.path().read_bytes()).json()["id"]
    token = laptop.post(f"/api/games/{id}/seats", json={"seat": "shared"}).json()["token"]
    there = laptop.get(f"/api/games/{id}", headers={"Authorization": f"Bearer {token}"}).json()
    assert there["over"]
    assert [there[key] for key in ("status", "cards")] == [here[key] for key in ("status", "cards")]


def check_that_it_is_in_spanish(tab):
    expect(tab.page.locator("#update button")).to_have_text("Actualizar ya")
    expect(tab.app.locator("#device")).to_have_text("En este dispositivo")
    tab.go("/?q=saltando")
    expect(tab.app.locator(".found a[href*='raid.leap']")).to_be_visible()


@pytest.mark.parametrize("device", ["es-MX"], indirect=True)
def test_one_visit_is_enough_for_a_game_of_each_system(device, laptop, tmp_path):
    """The short form: a few answers, and then one side concedes. English, once picked, is kept."""
    build(tmp_path / "site", parts=())
    with StaticHost(tmp_path / "site") as host:
        tab = Tab(device, host.address)
    tab.page.reload()
    tab.ready()
    check_that_it_is_in_spanish(tab)
    with tab.frame.expect_navigation():
        tab.app.get_by_role("button", name="English").tap()
    for scenario in ("raid/patrol", "dmz/patrol"):
        game = tab.start_at_table(scenario)
        game.play(random.Random(1), answers=4)
        game = killed_and_reopened(game)
        game.concede()
        check_that_the_server_takes(game, laptop)
        tab = game.tab
    expect(tab.page.locator("#update button")).to_have_text("Update now")


@thorough
@pytest.mark.parametrize("scenario", ["raid/patrol", "dmz/patrol"])
def test_a_whole_game_with_no_signal_and_the_tab_killed_midway(tab, laptop, scenario):
    game, dice = tab.start_at_table(scenario), random.Random(1)
    game.play(dice, answers=10)
    game = killed_and_reopened(game)
    assert game.play(dice)
    check_that_the_server_takes(game, laptop)


@thorough
def test_a_guided_game_its_report_and_a_campaign_need_no_signal(tab):
    tab.app.get_by_role("button", name="A five-minute ambush").tap()
    tab.app.locator(".hinted").wait_for(timeout=SLOW)
    SharedPhone(tab).concede()
    tab.app.get_by_role("button", name="Battle report").tap()
    expect(tab.app.locator(".battle")).to_contain_text("Corporal Reyes", timeout=SLOW)
    tab.go("/campaigns")
    tab.app.get_by_role("button", name="Begin it: The Feud").tap()
    tab.app.get_by_role("button", name="Fight it").tap(timeout=SLOW)
    tab.app.locator(".question").wait_for(timeout=SLOW)
    SharedPhone(tab).concede()
    tab.app.get_by_role("link", name="On with the campaign").tap()
    expect(tab.app.locator(".next-battle")).to_contain_text("Escape!", timeout=SLOW)


@thorough
def test_the_computer_moves_though_the_service_worker_is_stopped(tab):
    tab.go("/games/new?scenario=raid/patrol&solo=1")
    tab.app.get_by_role("button", name="Start").tap()
    game, dice = SharedPhone(tab), random.Random(1)
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    waited = 0
    while waited < 2:
        if questions := game.view()["questions"]:
            [question, *_] = questions
            answer = dice.choice(question["suggestions"])
            game.answer("", {"question": question["id"], "answer": answer})
        else:
            waited += 1
            while not (questions := game.view()["questions"]):
                tab.page.wait_for_timeout(500)
            tab.app.locator(f'[data-question="{questions[0]["id"]}"]').wait_for()


@thorough
def test_a_hint_and_a_review_need_no_signal(tab):
    tab.go("/games/new?scenario=raid/patrol&solo=1")
    tab.app.get_by_role("button", name="Start").tap()
    game, dice = SharedPhone(tab), random.Random(1)
    for answered in range(15):
        while not (questions := game.view()["questions"]):
            tab.page.wait_for_timeout(500)
        [question, *_] = questions
        if answered == 14:
            form = tab.app.locator(f'[data-question="{question["id"]}"]:not(.settling)')
            form.get_by_role("button", name="Hint").tap()
            expect(form).to_contain_text("your chance of winning", timeout=SLOW)
        answer = dice.choice(question["suggestions"])
        game.answer("", {"question": question["id"], "answer": answer})
    tab.app.get_by_role("button", name="Menu").tap()
    tab.page.once("dialog", lambda asked: asked.accept())
    tab.app.get_by_role("button", name="Concede").tap()
    tab.app.get_by_role("button", name="What cost you most?").tap()
    expect(tab.app.locator("#sheet")).to_contain_text("The expert went over", timeout=SLOW)


@thorough
def test_links_the_back_button_and_a_reload_behave_as_on_any_site(tab):
    tab.app.get_by_role("searchbox").fill("jump off roof")
    tab.app.locator(".found a").first.tap()
    tab.arrive("/rules/raid.")
    rule, title = tab.path, tab.frame.title()
    expect(tab.page).to_have_title(title)
    tab.page.reload()
    tab.ready()
    assert (tab.path, tab.page.title()) == (rule, title)
    tab.app.get_by_role("link", name="Forces").tap()
    tab.arrive("/forces")
    for path in (rule, "/?q=jump"):
        tab.page.evaluate("history.back()")
        tab.arrive(path)


@thorough
def test_a_rule_opens_over_the_game(tab):
    game = tab.start_at_table("raid/patrol")
    tab.app.get_by_role("button", name="Menu").tap()
    tab.app.get_by_role("link", name="Look up a rule").tap()
    tab.page.frame_locator("#aside iframe").get_by_role("searchbox").wait_for()
    tab.page.get_by_role("button", name="Back to the game").tap()
    assert tab.path.startswith(f"/play/{game.id}")
    assert len(tab.page.context.pages) == 1
    assert tab.frame.evaluate("document.featurePolicy.allowsFeature('screen-wake-lock')")


@thorough
def test_every_page_that_a_link_leads_to_opens_with_no_signal(tab):
    seen, waiting = set(), ["/forces/build?game=raid", "/scenarios/edit?scenario=raid/murder", "/"]
    while waiting:
        path = waiting.pop()
        if (kind := re.sub(r"[?#].*|(?<=rules/\w{3}).*", "", path)) in seen or FILES.search(path):
            continue
        seen.add(kind)
        tab.go(path)
        expect(
            tab.app.locator("#unstarted, #trouble, .refusal").filter(visible=True)
        ).to_have_count(0)
        assert tab.page.title().endswith("Warumpire"), path
        tab.frame.wait_for_function(
            "[...document.images].every(each => each.loading == 'lazy' || each.naturalWidth)"
        )
        links = "[...document.links].map(each => each.getAttribute('href'))"
        waiting += [each for each in tab.frame.evaluate(links) if each.startswith("/")]
    assert {"/campaigns", "/house-rules", "/print", "/studies", "/games/new"} <= seen


@thorough
def test_the_newer_tab_takes_over_and_the_older_cannot_write(tab, host):
    tab.start_at_table("raid/patrol")
    newer = SharedPhone(Tab(tab.page.context, tab.page.url))
    assert tab.stopped() == "replaced"
    newer.play(random.Random(1), answers=2)
    before = newer.view()
    # The store is taken over with no word to this tab, as if it had been asleep.
    tab.page.evaluate("async site => (await import('./storage.js')).openStore(site)", host.address)
    with pytest.raises(Error, match=r"detached|destroyed"):
        newer.concede()
    newer.tab.page.locator("[data-stopped=replaced]").wait_for()
    with tab.page.expect_navigation():
        tab.page.get_by_role("button", name="Use it here").tap()
    tab.ready()
    assert SharedPhone(tab).view() == before


@thorough
def test_an_update_waits_for_the_game_in_hand(tab, host, site, tmp_path):
    game = tab.start_at_table("raid/patrol")
    game.play(random.Random(1), answers=5)
    host.folder = shutil.copytree(site, tmp_path / "newer")
    release = json.loads((site / "release.json").read_text()) | {"id": "newer"}
    style = (site / "shell.css").read_bytes() + b":root { --release: newer; }"
    release["files"]["shell.css"] = published(host.folder, "shell.css", style)
    (host.folder / "release.json").write_text(json.dumps(release))
    is_newer = "getComputedStyle(document.body).getPropertyValue('--release') == 'newer'"

    host.start()
    game = killed_and_reopened(game)
    game.tab.go("/")
    expect(game.tab.page.locator("#update")).to_be_visible(timeout=SLOW)
    assert host.sent < 100_000
    host.stop()
    game.tab.app.get_by_role("link", name="Resume").tap()
    game = killed_and_reopened(SharedPhone(game.tab))
    assert not game.tab.page.evaluate(is_newer)

    game.concede()
    before, tab = game.view(), game.tab
    tab.page.evaluate("location.hash = '/'")
    tab.page.wait_for_function(is_newer)
    tab.ready()
    tab.app.get_by_role("link", name="Open", exact=True).tap()
    assert SharedPhone(tab).view() == before


@thorough
def test_games_forces_and_backups_pass_both_ways(tab, laptop, club, saved):
    def titles(games):
        return sorted(game["title"] for game in games)

    id = laptop.post("/api/games", json={"scenario": "dmz/patrol"}).json()["id"]
    tab.app.get_by_text("Import a game").tap()
    export = saved(laptop.post(f"/api/games/{id}/export").content, "a.warumpire")
    tab.upload("An exported game", export, "Import")
    tab.app.get_by_role("button", name="One shared phone").tap()
    tab.app.locator("[data-seat=shared] a[target]").tap()
    assert not SharedPhone(tab).play(random.Random(1), answers=3)

    tab.go("/forces/build?game=raid&force=night-herons")
    tab.app.get_by_role("button", name="Save", exact=True).tap()
    tab.app.get_by_role("link", name="Play", exact=True).nth(1).wait_for()
    file = tab.saved(tab.app.locator("[data-download][value=toml]"))
    force = {"force": (file.suggested_filename, file.path().read_bytes())}
    assert laptop.post("/api/check", files=force).json()["legal"]
    rows = csv.reader((SAMPLES / "format-1" / "night-herons.csv").read_text().splitlines())
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(sheet := saved(b"", "herons.xlsx"))
    tab.go("/forces")
    tab.app.locator("#game").select_option("raid")
    tab.app.locator("#points").fill("100")
    tab.app.locator("#file").set_input_files(sheet)
    tab.app.get_by_role("button", name="Open it in the builder").tap()
    tab.app.locator("#builder").wait_for()

    tab.start_at_table("raid/patrol")
    tab.go("/")
    here = titles(tab.call("/api/games"))
    backup = tab.saved(tab.app.get_by_role("button", name="Back up")).path().read_bytes()
    assert laptop.post("/data/restore", files={"backup": backup}).is_success
    assert titles(laptop.get("/api/games").json()) == here
    assert len(club.forces.listed()) == 1

    laptop.post("/api/games", json={"scenario": "raid/murder"})
    tab.go("/data")
    tab.upload("A backup", saved(laptop.post("/data/backup").content, "all.zip"), "Restore")
    tab.page.reload()
    tab.ready()
    assert titles(tab.call("/api/games")) == titles(laptop.get("/api/games").json()) != here


@thorough
def test_the_first_pdf_fetches_its_engine_and_later_ones_need_no_signal(tab, host):
    button = tab.app.locator('[value="reference:raid"]')
    tab.go("/print")
    button.tap()
    expect(tab.app.locator(".refusal")).to_be_visible(timeout=SLOW)
    for signal in (host.start, host.stop):
        signal()
        tab.go("/")
        tab.page.reload()
        tab.ready()
        tab.go("/print")
        assert tab.saved(button).path().read_bytes().startswith(b"%PDF")


@thorough
def test_it_can_be_installed(tab):
    session = tab.page.context.new_cdp_session(tab.page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        size = "async src => (await createImageBitmap(await (await fetch(src)).blob())).width"
        assert icon["sizes"].startswith(f"{tab.page.evaluate(size, icon['src'])}x")
