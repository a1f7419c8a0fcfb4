"""U+202E and its kin turn round the text after them. They are never let in, and never shown."""

import json
from dataclasses import replace

import pytest

from tests.printed import A4, text_of
from tests.serving import visitor
from tests.spoilt import CODES, OVERRIDES, REAL_NAMES, spoilt_game, steering
from warumpire.app.printing import scenario_sheet
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.app.scenarios.catalogue import scenario_at
from warumpire.app.studies.study import run_study
from warumpire.files.sheets import csv_of
from warumpire.render.svg import tag
from warumpire.rulings.kinds import Text
from warumpire.web import create_app, report_files
from warumpire.web.regions import Regions
from warumpire.web.uploads import download


def test_a_name_loses_its_overrides_and_the_spaces_beside_them():
    assert Text(8).read(f"\u2068 Red{OVERRIDES} \u202e team \u2069") == "Red team"


@pytest.mark.parametrize("name", [*REAL_NAMES, "גדוד (7)\u200f"])
def test_real_writing_is_let_in_whole(name):
    assert Text().read(name) == name


def test_a_file_pasted_from_a_chat_is_read(check):
    assert check('\u202agame = "pioneers"\u202c\nname = "\\u202eSappers"').name == "Sappers"
    assert open_house({"name": "\u202eClub"}).name == "Club"


def test_a_name_of_nothing_but_overrides_is_no_name(check):
    assert check('game = "pioneers"\nname = "\\u202e"', "sap\u202epers.toml").name == "sappers"


def test_a_scenario_loses_its_overrides(saved):
    text = scenario_at("raid/patrol").text.replace('"Patrol"', '"Pat\\u202erol"')
    assert scenario_at(str(saved(text))).title == "Patrol"


def test_no_page_or_region_of_an_imported_game_shows_them(club):
    with visitor(create_app(stock_house(), club)) as host:
        game = host.post("/api/games/import", content=spoilt_game()).json()
        seat, token = f"/play/{game['id']}", {"Authorization": f"Bearer {game['seats']['white']}"}
        paths = ("/", f"/games/{game['id']}", f"{seat}/log", f"{seat}/card?id=white")
        shown = {path: host.get(path, headers=token).text for path in paths}
    view = club.view(game["id"], "white", suggest=False)
    assert steering(json.dumps(view, ensure_ascii=False))
    shown["regions"] = "".join(Regions(None).as_it_stood(view).values())
    for where, text in shown.items():
        assert (steering(text), "Monks" in text or "White" in text) == (set(), True), where


def test_an_svg_and_a_download_name_show_none():
    assert tag("text", f"a{CODES}<", id=f"b{OVERRIDES}") == '<text id="b">a&lt;</text>'
    assert download(f"a{CODES}.pdf", b"", "").headers["content-disposition"].endswith("''a.pdf")


def test_an_override_cannot_hide_a_formula_in_a_csv():
    assert csv_of([["\u202e=1+1"]]).decode("utf-8-sig").strip() == "'=1+1"


def test_a_report_shows_none():
    found = run_study("pioneers/works", 1, ["random"] * 2, workers=0) | {"title": f"A{CODES}"}
    assert steering(report_files.written(found, "", "html").decode()) == set()


def test_a_pdf_shows_none_and_does_not_blame_its_fonts():
    scenario = replace(scenario_at("raid/patrol"), title=f"Red{CODES}team")
    printed = scenario_sheet(scenario, stock_house(), A4)
    assert ("Redteam" in text_of(printed.pdf), list(printed.warnings)) == (True, [])
