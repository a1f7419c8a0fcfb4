"""Every kind of page, found by following links: none leads nowhere, or has a serious fault."""

import os
import re
import shutil
import subprocess

import pytest

from tests.web.conftest import SCREENS
from tests.web.playing import QUESTION, Game

AXE = "axe-core@4.14"
SERIOUS = """async () => {
  for (const each of document.querySelectorAll("details")) each.open = true;
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
}"""
LINKS = """() => [...document.links].filter((a) => a.origin === location.origin)
  .map((a) => a.pathname + a.search)"""
EVERY_PAGE = bool(os.environ.get("WARUMPIRE_EVERY_PAGE"))


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    folder, npm = tmp_path_factory.mktemp("axe"), shutil.which("npm")
    install = [
        npm,
        "install",
        "--silent",
        "--no-audit",
        "--prefer-offline",
        "--prefix",
        folder,
        AXE,
    ]
    if not npm or subprocess.run(install).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm cannot fetch axe-core")
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def faults(page, axe):
    page.evaluate(axe)
    found = page.evaluate(SERIOUS)
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [f"{page.url}: {fault}" for fault in found + ["too wide"] * too_wide]


def kind_of(path):
    """Pages of one kind differ only in the ids that they name."""
    route, _, query = path.partition("?")
    if route.startswith("/rules/"):
        return route if EVERY_PAGE else "/rules/" + "?" * bool(query)
    return re.sub(r"[0-9a-f]{8,}", "ID", route), *re.findall(r"(\w+)=", query)[:1]


def stock_up(page):
    """One of everything that is kept. Gives the pages that no link leads to."""
    post = page.request.post
    secret = {"white.force": "secret", "red.force": "iron-boars"}
    study = {"scenario": "raid/patrol", "first": "random", "second": "random", "games": "1"}
    replies = [
        post("/studies", form=study),
        post("/scenarios/copy?scenario=dmz/patrol"),
        post("/campaigns", form={"game": "raid", "own.force": "night-herons"}),
        post("/campaigns/ladder", form={"ladder": "dmz/the-valley"}),
        post("/games/new", form={"scenario": "raid/patrol", **secret}),
    ]
    assert all(reply.ok for reply in replies)
    page.goto("/forces/build?force=marines-1967")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(re.compile("kept"))
    claymore = "/rules/dmz.claymore?range=7in"
    return ["/?q=roof", f"{claymore}&dice=1", f"{claymore}&vs.range=9in", replies[0].url]


@pytest.mark.slow
@pytest.mark.shares_server
def test_a_fault_is_found_where_there_is_one(phone, axe):
    page = phone("/api").page
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in "".join(faults(page, axe))


@pytest.mark.slow
def test_every_link_leads_to_a_page_with_no_serious_fault(phone, axe):
    """A phone is light and a laptop dark, and they take the pages in turn."""
    pages = [phone("/", screen).page for screen in SCREENS]
    waiting, seen, found = ["/", *stock_up(pages[1])], set(), []
    for path in waiting:
        if kind_of(path) in seen or path.startswith("/play"):
            continue
        seen.add(kind_of(path))
        reply = pages[0].request.get(path)
        assert reply.ok, path
        if (
            "text/html" not in reply.headers["content-type"]
            or "content-disposition" in reply.headers
        ):
            continue
        for page in pages if EVERY_PAGE else [pages[len(seen) % 2]]:
            page.goto(path)
            found += faults(page, axe)
        waiting += page.evaluate(LINKS)
    pages[0].goto("/nowhere")
    assert found + faults(pages[0], axe) == []
    assert {("/join/ID",), ("/scenarios/edit", "scenario"), ("/forces/ID/play",)} <= seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "mode", "screen"),
    [("dmz/patrol", "table", "phone"), ("raid/murder", "screen", "laptop")],
)
@pytest.mark.shares_server
def test_a_game_and_its_sheets_have_no_serious_fault(server, phone, axe, scenario, mode, screen):
    game = Game(server, phone, scenario, mode=mode)
    for _ in range(8):
        game.answer(game.view()["questions"][0]["suggestions"][0])
    page = game.join("umpire", screen).page
    page.locator(QUESTION).first.wait_for()
    found = faults(page, axe)
    for opener in ('[data-open="menu-sheet"]', '[data-sheet="log"]', "[data-card]"):
        page.locator(opener).first.dispatch_event("click")
        page.locator("dialog[open]").wait_for()
        found += faults(page, axe)
        page.keyboard.press("Escape")
    assert found == []
