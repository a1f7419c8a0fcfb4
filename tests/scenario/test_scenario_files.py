import json
from xml.etree import ElementTree

import pytest

from tests.asking import SAMPLES, refusal
from tests.mapping import SIDES, scenario, wall
from tests.playing import Table
from warumpire.cli.main import main
from warumpire.render.board import picture
from warumpire.scenario import read_scenario
from warumpire.scenario.survey import empty_scene, warnings

HOUSE = {"kind": "house", "id": "inn", "at": (30, 30)}
BURN = {"kind": "burn", "text": "Burn it", "targets": ["inn"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scenario({"kind": "hous", "at": (1, 1)}), "piece 1: kind: 'hous'"),
        (scenario(HOUSE | {"door": ["north"]}), "Did you mean 'doors'"),
        (scenario(HOUSE | {"at": (30,)}), "not two lengths"),
        (scenario(HOUSE | {"at": (300, 30)}), "off the table"),
        (scenario(HOUSE | {"size": (4, 4)}), "south side is too short"),
        (scenario(HOUSE | {"floors": [5]}), "each storey"),
        (scenario(HOUSE | {"oval": (9, 9)}), "a building is a rectangle"),
        (scenario(HOUSE, HOUSE), "'inn' is used twice"),
        (scenario(wall((1, 1))), "two points or more"),
        (scenario({"kind": "wood", "at": (9, 9)}), "give `at` with a size"),
        (scenario(HOUSE, objective=[BURN | {"targets": ["in"]}]), "Did you mean 'inn'"),
        (scenario(HOUSE, objective=[BURN | {"count": 2}]), "more than there are targets"),
        (scenario(objective=[{"kind": "hold", "text": "x"}]), "area: missing"),
        (scenario(side=SIDES[:1]), "there must be two"),
        (scenario(side=[SIDES[0], SIDES[1] | {"id": "umpire"}]), "cannot be an id"),
        (scenario(table=(900, 90)), "from 30 to 400 cm"),
        (scenario(minimum={}), "minimum: missing"),
        (scenario(format=2), "format"),
        ('game = "raid"\n[[unit]]\nrank = "hero"', "a force, and not a scenario"),
        ('game = "dmz"\nplatoon = "nva"', "a force, and not a scenario"),
        (scenario(*[HOUSE] * 201), "The limit is 200"),
        (
            scenario(token=[{"id": "a", "name": "a", "at": (9, 9), "level": 6}]),
            "nothing for it to lie on",
        ),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_fault_in_a_scenario_is_named(text, cause):
    assert cause in refusal(read_scenario, text)


def test_what_only_the_game_can_judge_is_refused_as_it_starts():
    stone = scenario(HOUSE | {"kind": "bunker"}, objective=[BURN])
    assert "no structure points" in refusal(Table, stone)
    odd = scenario(character=[{"id": "oni", "side": "red", "rank": "creature", "armour": 1}])
    assert "character 'oni': 'armour'" in refusal(Table, odd)


def test_a_map_that_would_spoil_a_game_earns_warnings():
    walled_off = scenario(
        HOUSE, wall((0, 50), (90, 50)), objective=[BURN], minimum={"buildings": 3}
    )
    assert list(map(str, warnings(read_scenario(walled_off)))) == [
        "Scenery is under its minimum: buildings 1 of 3.",
        "White cannot reach the house.",
    ]


def test_lengths_may_be_in_inches():
    assert read_scenario(scenario(table=("48in", '36"'))).table == (121.92, 91.44)


def test_a_players_text_stays_text_in_a_map():
    name = '<script>&"'
    drawn = picture(
        empty_scene(read_scenario(scenario(HOUSE | {"name": name}, objective=[BURN]))), name
    )
    assert f"★ {name}" in [each.text for each in ElementTree.fromstring(drawn).iter()]


@pytest.mark.slow
def test_a_file_of_the_first_format_is_checked_drawn_played_saved_and_replayed(tmp_path, capsys):
    file, save = str(SAMPLES / "steal-the-scroll.toml"), str(tmp_path / "game.warumpire")
    assert main(["scenarios", file, "--out", str(tmp_path / "map.svg")]) == 0
    assert "No warnings" in capsys.readouterr().out
    assert ElementTree.parse(tmp_path / "map.svg").getroot().tag.endswith("svg")
    told = []
    play = ["play", file, "--bots", "random,random", "--seed", "3"]
    for command in ([*play, "--save", save], play, ["replay", save]):
        assert main([*command, "--json"]) == 0
        game = json.loads(capsys.readouterr().out)
        told.append([game[key] for key in ("winner", "decisions", "rules_used", "log")])
    assert told[0] == told[1] == told[2]
    assert main([*play, "--save", save]) == main(["play", file, "--bots", "random,clever"]) == 2


@pytest.mark.parametrize(("gap", "warned"), [(2.7, False), (2.3, True)])
def test_a_long_slanting_passage_is_a_way_only_if_a_figure_fits(gap, warned):
    shift = gap * 1.25  # the passage runs 3 east for each 4 south
    west, east = (
        wall((0, 33), (20, 33), (47, 69)),
        wall((90, 33), (20 + shift, 33), (47 + shift, 69)),
    )
    text = scenario(HOUSE | {"at": (70, 20)}, west, east, objective=[BURN])
    found = list(map(str, warnings(read_scenario(text))))
    assert found == ["White cannot reach the house."] * warned
