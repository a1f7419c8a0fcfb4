"""Force reports, and the faults of files, as a reader of another language has them."""

import re

import pytest

from scripts import fuzz
from scripts.bare_english import NO_WORDS, bare_words, pseudo
from tests.scenario.editing import edited, filled, opened
from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.forces.prices import recruits
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.app.scenarios.files import empty_table
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.forces.form import sample_label
from warumpire.languages import say, speaking
from warumpire.plugins.catalogues import find_language
from warumpire.plugins.installed import GAMES
from warumpire.scenario import read_unfinished

FAULTY = {
    "raid": """points = 20
        unit = [
            { rank = "hero", figures = 2, general = true, title = "monk", keywords = ["ninja"] },
            { rank = "elite", figures = 30, general = true, equipment = ["bow", "pistol"] },
            { rank = "creature", figures = 2, book-wounds = 3, move = 12.5, pioneer = "raw" },
            { rank = "warrior", cost = 2.5, keywords = ["skirmishers"], pioneer = "elite" },
        ]""",
    "dmz": """platoon = "usmc"
        points = 1
        support = [
            { option = "kit-carson-scout", squad = 9, team = 9 },
            { option = "booby-trap", squad = 1 },
            { option = "entrenchment", claymores = 9 },
            { option = "truck", claymores = 1, pioneer = "raw" },
            { option = "truck" },
        ]""",
    "pioneers": """points = 1
        unit = [{ pioneer = "raw", training = "elite", cost = 1.5 }, { pioneer = "veteran" }]""",
}


def faulty(game):
    return Source.of_text("force.toml", f'game = "{game}"\nname = "1"\n{FAULTY[game]}')


@pytest.mark.parametrize("game", FAULTY)
def test_all_of_a_report_is_translated(game):
    samples = GAMES[game].sample_forces()
    with speaking(pseudo()):
        reports = [
            desk.check(source, {}, stock_house())
            for source in (faulty(game), *map(Source.at, samples.values()))
        ]
        texts = [say(sample_label(id)) for id in samples]
        for offer, trial, _origin in recruits(ArmyList.read(faulty(game), {}, stock_house())):
            texts += map(say, (offer.label, *trial.bars))
        for report in reports:
            texts += [report.summary, *report.warnings]
            texts += [text for line in report.lines for text in (say(line.name), line.detail)]
            texts += [text for each in report.problems for text in (each.message, each.fix)]
    assert not reports[0].legal
    assert [text for text in texts if {*bare_words(text)} - {*NO_WORDS}] == []


@pytest.mark.parametrize("game", FAULTY)
def test_a_force_is_written_out_the_same_for_everyone(game):
    def written():
        army = ArmyList.read(faulty(game), {}, stock_house())
        return army.toml(), army.csv(), army.post()

    with speaking(pseudo()):
        translated = written()
    assert translated == written()


@pytest.mark.parametrize("reader", ["force-toml", "force-csv", "force-text", "scenario"])
def test_what_is_said_of_a_spoilt_file_is_translated(reader):
    """English is told by its small words, as keys, ids and quotations are rightly bare."""
    said = []
    for seed in range(40):
        source = Source(fuzz.READERS[reader].file_name, fuzz.spoilt(reader, seed))
        try:
            if reader == "scenario":
                find_scenario(source)
            else:
                desk.check(source, {}, stock_house())
        except UmpireError as error:
            said += error.lines
        said += source.warnings
    assert said
    for text in map(pseudo().say, said):
        unquoted = re.sub(r"'[^⟦⟧]*'", "", text)
        assert not {"is", "not", "the", "it", "of", "row", "was"} & {*bare_words(unquoted)}, text


def test_an_objective_that_the_editor_words_is_kept_in_english_and_read_in_spanish():
    with speaking(find_language("es")):
        editor = edited(
            opened(empty_table("raid").text()), "add", "", "temple", (40, 40), shape="rectangle"
        )
        editor = filled(edited(editor, "add", "", "objective"), "objective 1", "kind", "burn")
        editor = filled(editor, "objective 1", "targets", "temple-1")
        assert 'text = "Burn the temple"' in editor.text
        assert say(read_unfinished(editor.text).objectives[0].text) == "Quema el templo"
