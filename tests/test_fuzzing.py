"""Our readers take a spoilt file or refuse it in words. `scripts/fuzz.py` tries many more."""

import gzip
import json
import re
import warnings

import pytest

from scripts import fuzz
from tests.asking import SAMPLES, refusal
from warumpire.app.house.template import starter
from warumpire.app.play.saves import open_export
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.app.scenarios.catalogue import all_scenarios, find_scenario
from warumpire.board.scenery import Layout
from warumpire.board.shapes import circle
from warumpire.board.terrain import terrain_of
from warumpire.dice import random_faces
from warumpire.files import Source
from warumpire.rulings.changes import MOST_ROWS
from warumpire.scenario.survey import MOST_PLACES, places_in

INPUTS = {"force-toml": 40, "force-csv": 40, "force-text": 20}


@pytest.mark.slow
@pytest.mark.parametrize("reader", fuzz.READERS)
def test_a_spoilt_file_is_read_or_refused(reader):
    seeds = range(INPUTS.get(reader, 10))
    assert {fuzz.is_accepted(reader, fuzz.spoilt(reader, seed)) for seed in seeds} == {True, False}


def test_ascii_that_looks_like_utf_16_is_refused_with_no_warning():
    with warnings.catch_warnings(action="error"):
        assert "is not text" in refusal(Source("force.toml", b"a\0" * 50 + b"b").text)


def test_house_rules_at_the_limit_of_rows_read_back_from_their_starter_file():
    def pieces(number):
        return {f"raid.pieces.hut-{n}.like": "house" for n in range(number)}

    house = open_house(pieces(MOST_ROWS))
    assert open_house(Source.of_text("house.toml", starter(house))).rows == house.rows
    assert refusal(open_house, pieces(MOST_ROWS + 30)).count("too many rows") == 1


def test_a_row_whose_id_could_not_be_read_back_is_refused():
    document = {f"dmz.weapons.{'İ' * 40}.like": "m79"}
    assert "over the limit of 60" in refusal(stock_house().changed_by, document)


def test_a_huge_area_is_surveyed_more_coarsely():
    terrain = terrain_of(Layout(400, 400, (), "grass", False))
    assert 0 < len(places_in(terrain, circle((200, 200), 200, 8), None)) <= MOST_PLACES


def test_scenery_many_times_the_size_of_any_table_is_refused():
    wood = 'piece = [{ kind = "wood", at = [40, 40], size = [900, 900] },'
    text = all_scenarios()["raid/patrol"].text.replace("piece = [", wood)
    assert "40 square metres" in refusal(find_scenario, text)


@pytest.mark.slow
def test_a_game_with_a_figure_facing_infinity_is_refused():
    [on_screen, *_] = (g for g in fuzz.good_files("game") if b'"base":[' in g)
    spoilt = re.sub(rb'("base":\[(?:[\d.]+,){3})[\d.]+', rb'\1"1e999"', on_screen)
    assert "do not fit together" in refusal(open_export, Source("game", spoilt), random_faces(1))


def an_entry_that_the_umpire_cannot_read(game, state):
    game["log"][0]["numbers"].pop("umpire")


def a_count_that_would_take_for_ever(game, state):
    team = next(iter(state["teams"].values()))
    team["kit"] = dict.fromkeys(team["kit"], 2**62)


def a_side_that_passes_for_another_seat(game, state):
    state["names"]["spectator"] = "Spies"


@pytest.mark.parametrize(
    "damage",
    [
        an_entry_that_the_umpire_cannot_read,
        a_count_that_would_take_for_ever,
        a_side_that_passes_for_another_seat,
    ],
)
def test_a_game_that_was_tampered_with_is_refused(damage):
    game = json.loads(gzip.decompress((SAMPLES / "dmz.warumpire").read_bytes()))
    damage(game, state := json.loads(game["steps"][-1]["snapshot"]))
    game["steps"][-1]["snapshot"] = json.dumps(state)
    source = Source("game", json.dumps(game).encode())
    assert "do not fit together" in refusal(open_export, source, random_faces(1))
