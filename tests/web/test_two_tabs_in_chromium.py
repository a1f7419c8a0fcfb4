"""No work is lost between two tabs, or from a draft that is old or discarded."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.asking import SAMPLES
from tests.mapping import scenario

pytestmark = pytest.mark.parametrize("page", ["phone"], indirect=True)
PATIENCE = 20_000


@pytest.fixture(autouse=True)
def _no_thumbnails(page):
    page.context.route(re.compile(r"/scenarios/(map\.svg|kinds/)"), lambda route: route.abort())


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE, use_inner_text=True)


def holds(field, value):
    expect(field).to_have_value(value, timeout=PATIENCE)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def beside(page, url=""):
    (other := page.context.new_page()).goto(url or page.url)
    return other


def store(page, key, value):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])


def keep_a_force(page, name):
    sent = {"text": f'game = "raid"\nname = "{name}"\npoints = 100'}
    return page.request.post("/forces/keep", form=sent).url


def keep_a_scenario(page, title):
    sent = {"text": scenario(title=title, game="raid")}
    return page.request.post("/scenarios/save", data=sent).json()["name"]


def brief(page, words):
    page.click("[data-view=table]")
    page.fill("[name=briefing]", words)
    page.keyboard.press("Tab")
    says(page, "#saved", "Not saved")


@pytest.mark.slow
def test_two_tabs_on_one_draft_of_a_force_each_keep_and_save_their_own(page):
    page.goto(saved := keep_a_force(page, "Twins"))
    page.click('[name=add][value="Hero"]')
    page.wait_for_url(re.compile("draft="))
    other = beside(page)
    says(other, "#entries", "hero")
    for tab, points in ((page, "110"), (other, "120")):
        tab.fill('[name="force.points"]', points)
        says(tab, "#headline", f"of {points}")
    for tab, points in ((page, "110"), (other, "120")):
        tab.reload()
        says(tab, "#headline", f"of {points}")
        tab.get_by_role("button", name="Save").dblclick()
        says(tab, "#headline", "Saved")
    says(other, "#notice", "Saved as a separate copy, “Twins (copy)”")
    page.goto(saved)
    says(page, "#headline", "of 110")
    page.goto("/forces")
    expect(page.locator("#kept li", has_text="Twins")).to_have_count(2)
    expect(page.locator("#drafts")).to_be_hidden()


@pytest.mark.slow
def test_an_old_draft_of_a_force_is_discarded_put_back_and_saved_beside_it(page):
    id = keep_a_force(page, "Night Owls").rpartition(":")[2]
    old = json.loads((SAMPLES / "browser-draft.json").read_bytes())
    old["fields"] = [[name, id if name == "kept" else value] for name, value in old["fields"]]
    page.goto("/forces")
    store(page, "warumpire.draft.m1", old)
    page.reload()
    page.get_by_role("button", name="Discard").dblclick()
    says(page, "#drafts li", "Discarded")
    page.reload()
    page.click("#discarded summary")
    press(page, "Undo")
    page.click("#drafts li a")
    says(page, "#entries", "Lady Ayame")
    press(page, "Save")
    says(page, "#notice", "“Night Owls (copy)”")


@pytest.mark.slow
def test_unsaved_work_that_a_sample_replaces_is_among_the_discarded_drafts(page):
    page.goto("/forces/build?game=raid")
    page.get_by_label("The force's name").fill("Half done")
    says(page, "h1", "Half done")
    press(page, "Iron boars")
    says(page, "h1", "Iron Boars")
    page.goto("/forces")
    page.click("#discarded summary")
    says(page, "#discarded li", "Half done")
    says(page, "#unsaved li", "Iron Boars")


@pytest.mark.slow
def test_two_tabs_on_a_scenario_each_keep_and_save_their_own(page):
    page.goto(saved := f"/scenarios/edit?scenario={keep_a_scenario(page, 'Ford')}")
    tabs = {"At dawn.": page, "At dusk.": (other := beside(page))}
    for words, tab in tabs.items():
        brief(tab, words)
    for words, tab in tabs.items():
        tab.reload()
        holds(tab.locator("[name=briefing]"), words)
        tab.dblclick("#save")
        says(tab, "#saved", "Saved")
    says(other, "#notice", "Saved as a separate copy, “Ford (copy)”")
    says(other, "#title", "Ford (copy)")
    brief(other, "At night.")
    other.click("#save")
    says(other, "#saved", "Saved")
    page.goto(saved)
    holds(page.locator("[name=briefing]"), "At dawn.")
    page.goto("/scenarios")
    expect(page.locator("#kept li", has_text="Ford")).to_have_count(2)
    expect(page.locator("#drafts")).to_be_hidden()


@pytest.mark.slow
def test_an_old_draft_of_a_scenario_is_discarded_put_back_and_outlives_the_scenario(page):
    name = keep_a_scenario(page, "Mill")
    was, text = (scenario(title="Mill", game="raid", briefing=each) for each in ("Old.", "Mine."))
    old = {"text": text, "saved": was, "tab": "table", "picked": "", "waiting": []}
    page.goto("/scenarios")
    store(page, f"warumpire.scenario.{name}", old)
    page.goto(f"/scenarios/edit?scenario={name}")
    says(page, "#restored", "Save will keep these as a separate copy")
    page.click("#discard")
    holds(page.locator("[name=briefing]"), "None.")
    page.click("#discarded a")
    holds(page.locator("[name=briefing]"), "Mine.")
    page.request.post(f"/scenarios/delete?scenario={name}")
    page.goto("/scenarios")
    page.click("#unsaved li a")
    says(page, "#restored", "has since been deleted")
    page.click("#save")
    says(page, "#notice", "“Mill (copy)”")


@pytest.mark.slow
def test_two_tabs_of_house_rules_keep_each_others_values_and_a_reset_is_undone(page, server):
    page.goto(f"{server.address}/house-rules?q=warrior")
    other = beside(page)
    page.get_by_label("Warrior, points", exact=True).fill("6")
    other.get_by_label("Warrior, Attack", exact=True).fill("2")
    page.reload()
    holds(page.get_by_label("Warrior, points", exact=True), "6")
    press(page, "Discard")
    press(page, "Undo")
    press(page, "Save")
    says(page, "#told", "Saved.")
    other.get_by_label("Warrior, points", exact=True).fill("7")
    press(other, "Save")
    says(other, ".fault", "'6' was saved elsewhere")
    press(other, "Save")
    says(other, "#told", "Saved.")
    press(page, "Reset all")
    says(page, "#saving", "Undo")
    page.reload()
    page.click("#earlier summary")
    press(page, "Undo")
    holds(page.get_by_role("textbox", name="Warrior, points", exact=True), "7")
    holds(page.get_by_role("textbox", name="Warrior, Attack", exact=True), "2")
