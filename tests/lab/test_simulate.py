import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.playing import clan
from warumpire.app.play import autoplay
from warumpire.cli import simulate
from warumpire.cli.main import main
from warumpire.engine.bots.players import RandomBot
from warumpire.lab.scheduler import Alone


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """In an empty folder, with the games played in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(simulate, "crew_for", lambda *_: Alone())
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def test_it_prints_json_alone_and_writes_each_file(run, tmp_path):
    outs = "--out a.json --out a.CSV --out a.html"
    status, out, err = run(f"simulate pioneers/works --games 20 --seed 1 --swap --json {outs}")
    found = json.loads(out)
    assert status == 0
    assert sum(found["wins"]) + found["draws"] + found["errors"] == found["games"] == 20
    assert "20/20" in err
    assert json.loads((tmp_path / "a.json").read_text()) == found
    assert "side_win_rate" in (tmp_path / "a.CSV").read_text()
    assert "Who wins" in (tmp_path / "a.html").read_text()


def test_it_compares_forces_and_house_rules_in_words(run, saved):
    saved('name = "Big dice"\n[pioneers]\nscore-dice = "d20"\n', "house.toml")
    flags = "--force Blue=field-company --against-force red=field-company"
    status, out, _ = run(f"simulate pioneers/works --games 20 {flags} --against-house house.toml")
    assert status == 0
    assert all(part in out for part in ("Big dice (1 change)", "From A to B", "findings of bots"))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--games 0", "games"),
        ("--games 1000001", "1000000"),
        ("--games many", "many"),
        ("--workers 0", "--workers"),
        ("--workers 65", "64"),
        ("--workers 2 --scheduler x", "not allowed with"),
        ("--seed x", "seed"),
        ("--bots random", "one for each side"),
        ("--bots random,gredy", "'greedy'"),
        ("--force red", "SIDE=FORCE"),
        ("--force rde=iron-boars", "'red'"),
        ("--force red=iron-bores", "'iron-boars'"),
        ("--force red=iron-boars --force RED=iron-boars", "twice"),
        ("--against-force red=gone.toml", "gone.toml"),
        ("--against-house gone.toml", "gone.toml"),
        ("--out a.pdf", ".html"),
        ("--out there.csv", "there already"),
        ("--out no/such.csv", "cannot be written"),
        ("--out a.csv --out ./a.csv", "twice"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, saved, flags, said):
    saved("mine", "there.csv")
    status, out, err = run(f"simulate raid/patrol {flags}")
    assert (status, out) == (2, "")
    assert said in err
    assert "Playing" not in err


def test_an_illegal_force_exits_1(run, saved):
    saved(clan({"rank": "warrior", "figures": 3}, points=1))
    assert run("simulate raid/patrol --force red=force.toml")[0] == 1


def test_a_failed_game_is_counted_and_opens_just_before_its_fault(run, monkeypatch):
    answer = RandomBot.answer

    def faulty(bot, moment, question):
        if int(bot.seed.partition("/")[0]) % 4 == 0 and moment.side == "red":
            raise KeyError("a bug")
        return answer(bot, moment, question)

    monkeypatch.setattr(RandomBot, "answer", faulty)
    status, out, err = run("simulate pioneers/works --games 12 --seed 1 --json")
    found = json.loads(out)
    assert status == 0
    assert 0 < found["errors"] == len(found["failures"]) < found["games"] == 12
    assert "KeyError: 'a bug'" in err
    status, out, _ = run(f"replay {found['failures'][0]['file']} --json")
    assert (status, json.loads(out)["over"]) == (0, False)


def test_a_game_that_never_ends_is_a_timeout_and_is_saved(run, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_DECISIONS", 2)
    found = json.loads(run("simulate pioneers/works --games 2 --seed 1 --json")[1])
    assert (found["timeouts"], found["errors"]) == (2, 0)
    assert json.loads(run(f"replay {found['failures'][1]['file']} --json")[1])["decisions"] == 2


@pytest.mark.slow
def test_ctrl_c_keeps_the_results_so_far(tmp_path):
    line = "-m warumpire simulate pioneers/works --games 1000000 --workers 2 --json --out a.html"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        shown = b""
        while not re.search(rb"[1-9]\d/1000000", shown) and process.poll() is None:
            shown += process.stderr.read1()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)  # which ends only when the workers have
    found = json.loads(out)
    assert process.returncode == 130
    assert 10 <= found["games"] == sum(found["wins"]) + found["draws"] < found["asked"]
    assert b"Traceback" not in err
    assert "stopped early" in (tmp_path / "a.html").read_text()


@pytest.mark.slow
def test_an_illegal_force_is_played_only_with_anyway_and_the_results_say_so(run, saved):
    house = saved("[raid]\nturns = 1\nprofiles.warrior.points = 6\n", "dear.toml")
    study = f"simulate raid/patrol --games 1 --workers 1 --house {house.name}"
    game = f"play raid/patrol --seed 1 --house {house.name}"
    for command in (study, game):
        status, _, err = run(command)
        assert (bool(status), "--anyway" in err) == (True, True)
        status, out, _ = run(f"{command} --anyway")
        assert (status, "Red: the force is not legal" in out) == (0, True)
        assert "failed" not in out
