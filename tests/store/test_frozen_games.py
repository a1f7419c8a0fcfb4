"""Games that a release stored read the same in every later one. The samples are never remade.

Each `NAME.warumpire` has what it should read beside it, as `NAME.txt`. The data folder holds the
same games, under the ids in `ids.json`.
"""

import json
import lzma
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from tests.asking import SAMPLES
from tests.playing import Players, Stored
from tests.stories import campaign_story, document, expected, story
from warumpire.app.play import starting, transfers
from warumpire.app.play.games import Club
from warumpire.app.play.saves import read_export, replay_document
from warumpire.app.rules import catalogue
from warumpire.dice import random_faces
from warumpire.engine.history.log import Event
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.umpire.umpire import Umpire
from warumpire.files import Source
from warumpire.games.dmz.sequence import victory as dmz_victory
from warumpire.games.raid.sequence import victory
from warumpire.plugins.installed import GAMES
from warumpire.store.database import FILE_NAME, Database

EXPORTS = sorted(SAMPLES.parent.glob("format-*/games/*.warumpire"))
FOLDERS = sorted(SAMPLES.parent.glob(f"format-*/games/{FILE_NAME}.xz"))
CAMPAIGNS = sorted(SAMPLES.parent.glob("format-*/games/campaign.json.gz"))
IMPORTED = "The host imported this game from a file."

each_export = pytest.mark.parametrize(
    "path", EXPORTS, ids=lambda path: f"{path.parents[1].name}/{path.stem}"
)


@pytest.fixture
def later_release(monkeypatch):
    """One in which a rule's code, some stock values and the wording of every line have changed."""
    stock = catalogue.stock_house().changed_by(
        {"raid.mission-points": 9, "raid.profiles.warrior.wounds": 3, "dmz.command-dice": 7}
    )
    monkeypatch.setattr(starting, "stock_house", lambda: stock)
    monkeypatch.setattr(victory, "points_lost", lambda game, side: side == "red")
    tell, verdict = Umpire.tell, dmz_victory._verdict
    other_way = ("dmz.game-end", "communist", "A corrected rule says so.")
    monkeypatch.setattr(dmz_victory, "_verdict", lambda *given: verdict(*given) and other_way)

    def reworded(self, event: Event, values=None):
        tell(self, replace(event, text=f"In other words: {event.text}"), values)

    monkeypatch.setattr(Umpire, "tell", reworded)


def play_to_the_end(table):
    """Some way by every rule, and then by a stop, as a whole game each would take minutes."""
    players = Players(1)
    for _ in islice(players.play(table), 25):
        pass
    if not table.state.result and table.state.stage != "score":
        table.act("umpire", "stop")
    assert players.finish(table).view()["result"]


PLAYED_OTHERWISE = {"format-1/dmz-table-at-activate"}
"""They were stored in the middle of an action whose questions have changed: here, an ambush."""


def has_gone_back(sample, told, want):
    """Such a sample keeps every line, says what has happened, and waits where the change is."""
    if f"{sample.parents[1].name}/{sample.stem}" not in PLAYED_OTHERWISE:
        return False
    old, new = ([line.replace("(struck) ", "") for line in each["Log"]] for each in (want, told))
    assert new[: len(old)] == old
    assert sum("goes back to where that begins" in line for line in new) == 1
    sprung = old.index("Free World: an ambush is sprung!")
    assert told["Log"][:sprung] == want["Log"][:sprung]
    assert told["Waiting for"] == ["free-world: choice"]
    return True


def without_notes_of_the_import(told, length):
    assert all(IMPORTED in line or "is a copy" in line for line in told["Log"][length:])
    return told | {"Log": told["Log"][:length]}


@pytest.mark.slow
@each_export
def test_an_export_reads_as_it_did_and_plays_to_its_end_whatever_has_changed_since(
    path, club, later_release
):
    club.database.rows("PRAGMA synchronous = OFF")
    table, want = Stored(club, transfers.bring_in(club, Source.at(path)).id), expected(path)
    told = story(club, table.id)
    assert (
        has_gone_back(path, told, want)
        or without_notes_of_the_import(told, len(want["Log"])) == want
    )
    play_to_the_end(table)
    after = [line.replace("(struck) ", "") for line in story(club, table.id)["Log"]]
    assert after[: len(want["Log"])] == [line.replace("(struck) ", "") for line in want["Log"]]


@pytest.mark.slow
@pytest.mark.parametrize("changed", [False, True], ids=["as it is", "with changes"])
@pytest.mark.parametrize("packed", FOLDERS, ids=lambda path: path.parents[1].name)
def test_a_data_folder_reads_as_it_did(packed, changed, tmp_path, request):
    if changed:
        request.getfixturevalue("later_release")
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(packed.read_bytes()))
    with closing(Database(tmp_path)) as database:
        database.rows("PRAGMA synchronous = OFF")
        listed = Club(database).listed()
        for name, id in json.loads(packed.with_name("ids.json").read_text()).items():
            for _ in ("upgraded", "opened again"):
                told, want = story(Club(database), id), expected(sample := packed.with_name(name))
                assert has_gone_back(sample, told, want) or told == want, name
        assert [game[:4] for game in Club(database).listed() if game.over] == [
            game[:4] for game in listed if game.over
        ]
        rosters = Club(database).rosters
        campaign = rosters.find(rosters.listed()[0].id)
    assert campaign_story(campaign) == expected(packed.with_name("campaign"))


@pytest.mark.parametrize("path", CAMPAIGNS, ids=lambda path: path.parents[1].name)
def test_an_exported_campaign_reads_as_it_did(path, club, later_release):
    campaign = club.rosters.find(club.rosters.bring_in(Source.at(path)))
    assert campaign_story(campaign) == expected(path.with_name("campaign"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [each for each in EXPORTS if "-at-works" in each.name], ids=lambda path: path.stem
)
def test_a_game_stored_near_its_start_is_played_out_by_every_rule(path, club):
    club.database.rows("PRAGMA synchronous = OFF")
    club.throw = random_faces(2)
    table = Stored(club, transfers.bring_in(club, Source.at(path)).id)
    assert Players(2).finish(table).view()["result"]


@pytest.mark.slow
@each_export
def test_no_stored_field_is_dropped_and_none_is_left_to_todays_default(path):
    """If this fails, the game's state has changed: give its ruleset an `Upgrade`."""
    saved, _ = read_export(Source.at(path))
    state = GAMES[saved.setup.game].ruleset.state
    for step in saved.steps[:: max(len(saved.steps) // 4, 1)]:
        assert json.loads(frozen(thawed(state, step.snapshot))) == json.loads(step.snapshot)
    told = [entry["text"] for entry in replay_document(saved)["log"]]
    stored = [entry["event"]["text"] for entry in document(path.read_bytes())["log"]]
    assert told == [text if isinstance(text, str) else text["text"] for text in stored]
