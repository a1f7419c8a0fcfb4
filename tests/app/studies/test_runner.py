"""A study outlasts the server, and ends as it would have if nothing had happened."""

import json
import time
from base64 import b64decode
from concurrent.futures import Future

import pytest

from tests.asking import SAMPLES, refusal
from tests.mapping import scenario
from warumpire.app.play import autoplay, starting
from warumpire.app.play.transfers import bring_in
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.app.studies import runner as study_runner
from warumpire.app.studies.runner import StudyRunner
from warumpire.app.studies.study import design
from warumpire.files import Source
from warumpire.lab import scheduler
from warumpire.lab.findings import FORMATS
from warumpire.lab.scheduler import Alone
from warumpire.store import studies
from warumpire.store.studies import Studies, study_format
from warumpire.web.report_files import written

RANDOMS = ["random", "random"]
KEPT = sorted(SAMPLES.parent.glob("studies/format-*.json"))


def works(games=12):
    return design("pioneers/works", games, RANDOMS, seed=1)


def comparison():
    return design(
        find_scenario(scenario(table=[40, 40], turns=1)),
        6,
        RANDOMS,
        seed=3,
        swap=True,
        forces={"white": SAMPLES.parent / "format-1/night-herons.toml"},
        against_house={"name": "Big dice", "pioneers.score-dice": "d10"},
    )


def unbroken(study):
    study.run(Alone())
    return study


class Host:
    """Servers on one database, whose worker keeps the games in `held` waiting."""

    def __init__(self, database, monkeypatch):
        self.database, self.held, self.played, self.runners = database, (), [], []
        host = self

        class Crew(Alone):
            def room(self):
                return len(host.held) + 1

            def submit(self, work, batch, seconds):
                if batch[0] in host.held:
                    return Future()
                host.played += batch
                return super().submit(work, batch, seconds)

        monkeypatch.setattr(study_runner, "Processes", lambda size: Crew())
        monkeypatch.setattr(study_runner, "SAVE_SECONDS", 0)
        monkeypatch.setattr(scheduler, "LARGEST_BATCH", 1)

    def server(self):
        self.runners.append(runner := StudyRunner(self.database))
        runner.resume()
        return runner

    def midway(self, study):
        """A server on which all the games but two have been played."""
        self.held, runner = (1, 4), self.server()
        id = runner.start(study)
        until(lambda: Studies(self.database).find(id).findings["games"] == study.asked - 2)
        self.held = ()
        return runner, id

    def edit(self, path, value):
        self.database.rows("UPDATE studies SET study = json_set(study, ?, ?)", path, value)


def until(holds):
    assert any(holds() or time.sleep(0.02) for _ in range(3000))


def at_its_end(runner, id):
    until(lambda: not runner.find(id).running)
    return runner.find(id)


@pytest.fixture
def host(club, monkeypatch):
    yield (host := Host(club.database, monkeypatch))
    for runner in host.runners:
        runner.pause()


@pytest.mark.slow
@pytest.mark.parametrize("study", [works, comparison])
def test_a_resumed_study_plays_just_the_games_that_were_not_done(host, study):
    runner, id = host.midway(study())
    runner.pause()
    host.played.clear()
    assert at_its_end(host.server(), id).findings == unbroken(study()).findings()
    assert host.played == [1, 4]


def test_a_study_is_resumed_without_the_file_of_its_house_rules(host, saved):
    file = saved('[pioneers]\nscore-dice = "d20"', "oddly  spaced.toml")
    study, twin = (design("pioneers/works", 12, RANDOMS, seed=1, house=file) for _ in range(2))
    runner, id = host.midway(study)
    runner.pause()
    file.unlink()
    assert at_its_end(host.server(), id).findings["sides"] == unbroken(twin).findings()["sides"]


def test_a_study_that_was_stopped_stays_stopped(host):
    runner, id = host.midway(works())
    runner.stop(id)
    kept = host.server().find(id)
    assert (kept.running, kept.findings["games"]) == (False, 10)
    assert kept.findings["stopped"] == "It was stopped early."


def test_a_study_that_one_server_stops_is_not_revived_by_another(host):
    runner, id = host.midway(works())
    StudyRunner(host.database).stop(id)
    runner.pause()
    assert not host.server().find(id).running


def test_a_finished_study_is_shown_with_its_failed_games_and_nothing_is_mustered(
    host, club, monkeypatch
):
    monkeypatch.setattr(autoplay, "MOST_DECISIONS", 2)
    runner, study = host.server(), comparison()
    at_its_end(runner, id := runner.start(study))
    expected = {format: written(study.findings(), study.map(), format) for format in FORMATS}
    host.edit("$.release", "0.0.1")
    host.edit("$.design.arms", "unreadable")
    monkeypatch.delattr(starting, "muster")
    kept = host.server().find(id)
    assert {each: written(kept.findings, kept.map, each) for each in FORMATS} == expected
    assert bring_in(club, Source("game", b64decode(kept.failed_games[9].base64)))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("$.release", "0.0.1", "begun in Warumpire 0.0.1"),
        ("$.design.arms[0][1]", '{"no.such": 1}', "no longer reads: house rules"),
        ("$.design.bots", 7, "damaged"),
        ("$.totals.arms", None, "damaged"),
        ("$.done[0][1]", 2, "do not fit"),
    ],
)
def test_a_study_that_cannot_be_resumed_ends_with_its_results_and_says_why(host, path, value, said):
    runner, id = host.midway(works())
    runner.pause()
    host.edit(path, value)
    kept = host.server().find(id)
    assert (kept.running, kept.findings["games"]) == (False, 10)
    assert said in kept.findings["stopped"]


def test_a_full_disk_loses_neither_the_study_nor_its_end(host):
    runner, id = host.midway(works())
    runner.pause()
    host.database.rows("PRAGMA query_only = ON")
    runner.resume()
    assert at_its_end(runner, id).findings == unbroken(works()).findings()
    assert (runner.is_saved(id), runner.listed()[0].running) == (False, False)
    assert "could not be saved" in refusal(runner.start, works())
    host.database.rows("PRAGMA query_only = OFF")
    assert runner.find(id) == Studies(host.database).find(id)
    assert runner.is_saved(id)


def test_a_backup_that_is_restored_during_a_pause_is_played_on_from_where_it_was(host):
    runner, id = host.midway(works())
    [(backup,)] = host.database.rows("SELECT study FROM studies")
    runner.stop(id)
    runner.pause()
    host.database.rows("UPDATE studies SET study = ?", backup)
    assert "paused" in refusal(runner.start, works())
    assert runner.find(id).running
    runner.resume()
    assert at_its_end(runner, id).findings == unbroken(works()).findings()


def test_at_the_limit_a_study_is_refused_and_none_is_dropped(host, monkeypatch):
    monkeypatch.setattr(studies, "MOST_STUDIES", 2)
    runner, ids = host.server(), []
    for _ in range(2):
        ids.append(runner.start(works(1)))
        at_its_end(runner, ids[-1])
    assert refusal(runner.start, works()) == "The limit is 2 studies. Delete some first."
    assert [each.id for each in runner.listed()] == ids[::-1]
    runner.delete(ids[0])
    assert runner.start(works())


@pytest.mark.parametrize(
    ("text", "said"),
    [("{", "damaged"), ("[]", "damaged"), ('{"format": 99, "running": true}', "format 99")],
)
def test_a_study_that_cannot_be_opened_says_so_and_holds_up_no_other(host, text, said):
    host.database.rows("INSERT INTO studies VALUES ('bad', ?)", text)
    runner = host.server()
    id = runner.start(works())
    assert said in refusal(runner.find, "bad")
    runner.delete("bad")
    assert [each.id for each in runner.listed()] == [id]


def test_there_is_a_sample_study_of_each_format():
    assert [json.loads(path.read_bytes())["format"] for path in KEPT] == [
        *range(1, study_format() + 1)
    ]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
@pytest.mark.parametrize("format", FORMATS)
def test_a_study_of_any_release_can_be_downloaded(host, path, format):
    """The samples are never made afresh."""
    host.database.rows("INSERT INTO studies VALUES ('old', ?)", path.read_text("utf-8"))
    kept = host.server().find("old")
    assert b"Big dice" in written(kept.findings, kept.map, format)
