"""Printed sheets, battle reports and studies, read in the pseudo-language."""

import json
import re

import pytest

from scripts.bare_english import bare_words, in_html, pseudo
from tests.mapping import scenario
from tests.printed import A4
from warumpire.app import printing
from warumpire.app.play import autoplay
from warumpire.app.reports.account import Account
from warumpire.app.reports.writing import report_of
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.app.studies import records
from warumpire.app.studies.study import design
from warumpire.lab.scheduler import Alone
from warumpire.languages import speaking
from warumpire.paper import typeset
from warumpire.plugins.installed import GAMES
from warumpire.web.report_files import as_html, written

IDS = {"kind", "origin", "pen", "sort", "template", "tint", "language", "svg"}
NO_WORDS = {"cm", "page", "pages", "BAR", "RPD", "RPG", "SMG", "VC"}
FORMS = "html", "csv"
BRAWL = find_scenario(scenario(table=[40, 40], turns=1))


def texts_in(part):
    if isinstance(part, dict):
        part = [each for key, each in part.items() if key not in IDS]
    if isinstance(part, list):
        return [text for each in part for text in texts_in(each)]
    return [part] if isinstance(part, str) else []


@pytest.mark.parametrize(
    ("game", "force", "mission"),
    [
        ("dmz", "australians-1968", "dmz/village-sweep"),
        ("raid", "night-herons", "raid/murder"),
        ("pioneers", "field-company", "pioneers/works"),
    ],
)
def test_typst_is_handed_no_bare_english(monkeypatch, game, force, mission):
    handed, house = [], stock_house()
    monkeypatch.setattr(typeset, "_compiled", lambda _, given, **__: handed.append(given))
    with speaking(pseudo()):
        printing.quick_reference(GAMES[game], house, A4)
        printing.markers(GAMES[game], house, A4)
        printing.roster(printing.subject_named(force, house), {}, house, A4)
        printing.scenario_sheet(find_scenario(mission), house, A4)
    texts = texts_in([json.loads(each["document"]) for each in handed])
    assert set(bare_words(" ".join(texts))) <= NO_WORDS


def test_a_battle_report_has_no_bare_english_and_its_edits_hold_in_any_language():
    plan = autoplay.between(BRAWL, stock_house(), ["greedy"] * 2)
    account = Account(*autoplay.play(plan, 1), "umpire")
    with speaking(pseudo()):
        report = report_of(account)
        assert in_html(as_html(report).decode(), [report.title, BRAWL.briefing]) == []
    english = report_of(account)
    assert [each.key for each in report.chapters] == [each.key for each in english.chapters]


def test_a_study_is_kept_in_english_and_shown_in_its_readers_language():
    study = design(BRAWL, 1, ["random", "greedy"], seed=1, against_house={"raid.turns": 2})
    study.run(Alone())
    kept = records.so_far(study, "", study.map())
    with speaking(pseudo()):
        assert records.so_far(study, "", kept.map) == kept
        html, csv = (written(kept.findings, records.map_of(kept), f).decode() for f in FORMS)
    assert in_html(html, [BRAWL.title, *(rule["id"] for rule in kept.findings["rules"])]) == []
    assert re.search(r"A,side_win_rate,⟦.+⟧,\d,\d\.\d", csv)
