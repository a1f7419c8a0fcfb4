"""Stored games open in every later release. The samples are never made afresh."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from tests.asking import SAMPLES, refusal
from tests.playing import US, VC, Players, Stored, dmz, plan
from tests.stories import document
from warumpire.app.play.games import Club
from warumpire.app.play.transfers import bring_in, export
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.rules.desk import check
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.dice import random_faces
from warumpire.engine.match.match import Match
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.store import database, saved_game
from warumpire.store.database import FILE_NAME, Database

GAME_FILES = sorted(SAMPLES.parent.glob("format-*/*.warumpire"))
DATABASES = sorted(SAMPLES.parent.glob(f"format-*/{FILE_NAME}"))


def source(content):
    return Source("game", content, most=MOST_GAME_BYTES)


def test_there_is_a_sample_of_each_format():
    kept = {document(path.read_bytes())["format"] for path in SAMPLES.parent.rglob("*.warumpire")}
    assert kept == set(range(1, saved_game.game_format() + 1))
    assert len(list(SAMPLES.parent.glob(f"*/games/{FILE_NAME}.xz"))) == len(database.MIGRATIONS)


@pytest.mark.slow
@pytest.mark.parametrize("path", GAME_FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_exported_game_of_any_release_opens_whole_and_plays_to_its_end(path, club):
    before = document(path.read_bytes())
    table = Stored(club, bring_in(club, Source.at(path)).id)
    after = document(export(club, table.id, by_host=True))
    texts = [[entry["event"]["text"] for entry in game["log"]] for game in (before, after)]
    assert texts[1][: len(texts[0])] == texts[0]
    assert len(after["steps"]) == len(before["steps"]) + table.view()["over"]
    table.act("umpire", "mode", light=True)
    for _ in islice(Players(1).play(table), 40):
        pass
    if not table.view()["over"]:
        table.act("umpire", "stop")
    assert Players(1).finish(table).view()["over"]


@pytest.mark.parametrize("path", DATABASES, ids=lambda path: path.parent.name)
def test_a_data_folder_of_any_release_opens_with_its_games_seats_and_campaigns(path, tmp_path):
    shutil.copy(path, tmp_path)
    with closing(Database(tmp_path)) as opened:
        club = Club(opened, random_faces(1))
        [over, unfinished] = sorted(club.listed(), key=lambda game: not game.over)
        assert club.view(over.id, US)["result"]["winner"] == VC
        assert club.seat_of(unfinished.id, club.links(unfinished.id)["red"]) == "red"
        assert Players(1).finish(Stored(club, unfinished.id)).view()["over"]
        with club.rosters.changing_force(club.rosters.listed()[0].id) as campaign:
            campaign.refill("squad-2", "recruits")
            [force], [scenario] = club.forces.listed(), club.scenarios.listed()
    assert (campaign.units[1].figures, campaign.units[1].skills.get("pioneers")) == (8, "raw")
    assert check(force.source, {}, stock_house()).legal
    assert find_scenario(scenario.source).title == scenario.name


@pytest.fixture
def exported(club):
    table = Stored(club, club.start(plan("dmz/patrol")).id).until("Command dice").answer([2] * 5)
    return export(club, table.id, by_host=True)


def edited(content, **changes):
    return json.dumps(document(content) | changes).encode()


@pytest.mark.slow
def test_newer_truncated_foreign_and_damaged_files_each_get_their_own_message(club, exported):
    causes = {
        edited(exported, format=99): "format 99, and this Warumpire (0.",
        exported[:-40]: "cut short",
        gzip.decompress(exported)[:-40]: "cut short",
        exported[:30] + bytes(40) + exported[70:]: "damaged",
        b'{"game": "chess"}': "not a game that Warumpire exported",
        b"": "empty",
        b"[" * 100_000: "not a game",
        edited(exported, log=1): "damaged at 'log'",
        edited(exported, steps=[]): "do not fit together",
        gzip.compress(bytes(MOST_GAME_BYTES + 1), 1): "The limit is 256 MB",
    }
    for content, cause in causes.items():
        assert cause in refusal(bring_in, club, source(content))
    assert len(club.listed()) == 1


def test_a_file_that_a_browser_unzipped_is_the_same_game(club, exported):
    ids = [bring_in(club, source(each)).id for each in (exported, gzip.decompress(exported))]
    assert club.view(ids[0], US) == club.view(ids[1], US) | {"id": ids[0]}


def test_games_in_an_older_format_are_upgraded_in_files_and_in_the_store(club, exported):
    def retitled(game):
        return game | {"setup": game["setup"] | {"title": "Upgraded"}}

    [stored] = club.listed()
    saved_game.GAME_UPGRADES.append(retitled)
    try:
        later = Club(club.database)
        for id in (stored.id, bring_in(later, source(exported)).id):
            assert later.view(id, US)["title"] == "Upgraded"
            assert document(export(later, id, by_host=True))["format"] == saved_game.game_format()
    finally:
        saved_game.GAME_UPGRADES.pop()


def test_a_step_that_a_later_release_plays_differently_restarts_with_its_old_dice():
    table = dmz(theirs=["booby-trap"]).answer([2] * 5, f"2:{US}-squad-1")
    table.act(VC, "claim", id="booby-trap")
    old = table.answer([3]).match
    old.step.records[0] = replace(old.step.records[0], key="as another release called it")
    table._match = Match(old.ruleset, old.rulebook, None, old.books, old.steps, old.log.entries)
    assert "plays the present action differently" in table.log(US)
    assert table.asked["prompt"] == "Activate"
    table.answer(f"2:{US}-squad-1")
    table.act(VC, "claim", id="booby-trap")
    assert table.asked["detail"].startswith("Roll 2D6 for effect")


def test_the_database_is_migrated_with_a_backup_and_a_newer_one_is_left_alone(
    tmp_path, monkeypatch
):
    with closing(Database(tmp_path)) as first:
        key, now = first.host_key, len(database.MIGRATIONS)
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE new (a)"])
        with closing(Database(tmp_path)) as migrated:
            assert (migrated.host_key, migrated.rows("SELECT * FROM new")) == (key, [])
    assert (tmp_path / f"warumpire.format-{now}.bak").exists()
    assert f"in format {now + 1}, and this Warumpire reads up to" in refusal(Database, tmp_path)


def test_a_file_that_is_not_our_database_is_refused_and_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "another program's" in refusal(Database, tmp_path)
    (tmp_path / FILE_NAME).write_text("Shopping: " * 50)
    assert "not a database" in refusal(Database, tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("Shopping")
