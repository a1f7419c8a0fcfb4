import json
import os
import subprocess
import sys

import pytest

from warumpire.app.rules.catalogue import all_rules, stock_house
from warumpire.app.rules.lookup import look_up


def test_check_exits_0_for_a_legal_force(run):
    status, out, _ = run("check night-herons.csv --game raid --points 100")
    assert status == 0
    assert "Legal: 100 of 100 points." in out


def test_check_exits_1_with_each_fault_its_rule_and_its_fix(run, as_json):
    status, out, _ = run("check marines-1967.toml --year 1965 --points 10")
    assert status == 1
    assert "Drop at least 1 point" in out
    report = as_json("check marines-1967.toml --year 1965 --points 10")
    assert (report["legal"], report["points"]) == (False, 11)
    assert [p["rule"] for p in report["problems"]] == ["dmz.support-points", "dmz.scout-force"]


def test_a_name_is_printed_as_it_stands(run, saved):
    name = "[bold]:smile:[/red]"
    path = saved(f'game = "pioneers"\nname = "{name}"\n[[unit]]\nname = "{name}"')
    assert run(f"check '{path}'")[1].count(name) == 3


@pytest.mark.parametrize(
    "flags",
    [
        "--range 7.5in --teamless --cover hard",
        "--range=7½in --teamless yes --COVER=Hard",
        "--teamless --range 7 1/2 in --cover hard --bearing -0",
        "—range 19,05 cm —teamless —cover hard",
    ],
)
def test_a_rules_flags_are_read_as_typed(as_json, flags):
    assert as_json(f"odds dmz.claymore {flags}")["odds"]["kills"][-1]["fraction"] == f"1/{6**8}"


def test_a_switch_can_be_turned_off(as_json):
    assert as_json("resolve raid.push --no-won")["outcome"]["allowed"] is False


@pytest.mark.parametrize("dice", ["3,4", "3 4"])
def test_resolve_takes_the_players_dice(run, as_json, dice):
    assert "[3 4] To wound on 4+" in run(f"resolve raid.fall --height 8cm --dice {dice}")[1]
    assert as_json(f"resolve raid.fall --dice {dice} --height 8cm")["outcome"] == {"wounds": 1}


def test_resolve_asks_handful_by_handful_and_forgives_a_slip(run):
    status, out, prompts = run(
        "resolve dmz.claymore --range 10 --ask --json", "4 2 7 1\n4261\n5,3\n"
    )
    assert (status, json.loads(out)["dice"]) == (0, [4, 2, 6, 1, 5, 3])
    assert prompts.count("Roll 4D6 to hit on 4+") == 2
    assert "7 is not a face" in prompts
    assert "Roll 2D6 for effect in the open" in prompts


def test_enter_rolls_a_handful_for_the_player(as_json):
    assert len(as_json("resolve raid.fall --height 20 --dice 6 --ask", "\n")["dice"]) == 4


def test_odds_draws_bars_under_a_plain_sentence(run):
    out = run("odds dmz.claymore --range 10in")[1]
    assert "At least one kill: 52%" in out
    assert "█" * 30 in out


def test_joint_odds_come_with_fractions(run, as_json):
    assert "16/81" in run("odds dmz.claymore --range 10in --of kills,shock")[1]
    joint = as_json("odds dmz.claymore --range 10in --of kills,shock")["joint"]
    assert (joint[0]["value"], joint[0]["fraction"]) == ([0, 0], "16/81")


def test_a_ruling_under_house_rules_says_so(run):
    out = run("resolve pioneers.bridge --level raw --dice 10 --house house.toml")[1]
    assert "not official" in out
    assert "changed  Dice of a score check: D10" in out


def test_rules_lists_searches_and_shows(run, as_json):
    assert len(as_json("rules")) == len(list(all_rules()))
    assert {rule["game"] for rule in as_json("rules Raid")} == {"raid"}
    assert run("rules jump off roof")[1].split()[0] == "raid.leap"
    assert as_json("rules raid.leap")["origin"] == "supplement"
    assert "A casualty does not move on." in run("rules raid.leap")[1]


@pytest.mark.slow
@pytest.mark.parametrize("rule", list(all_rules()), ids=lambda rule: rule.id)
def test_every_rule_is_shown_and_its_example_runs(run, rule):
    lookup = look_up(rule, stock_house())
    status, out, _ = run(f"rules {rule.id}")
    assert (status, "{" in out) == (0, False)
    for verb in ("odds", "resolve") * lookup.is_ruling:
        status, out, _ = run(lookup.command(verb).removeprefix("warumpire"))
        assert (status, out.startswith(rule.title)) == (0, True)


def test_the_starter_file_is_written_but_never_over_another(run, tmp_path):
    out = tmp_path / "house.toml"
    assert run(f"rules --starter --out '{out}'")[0] == 0
    assert out.read_text(encoding="utf-8") == run("rules --starter")[1]
    out.write_text("mine")
    assert run(f"rules --starter --out '{out}'")[0] == 2
    assert out.read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("", "commands"),
        ("odds --help", "--of"),
        ("resolve raid.fall -h", "--height"),
        ("--version", "warumpire 0."),
    ],
)
def test_help(run, line, shown):
    status, out, _ = run(line)
    assert status == 0
    assert shown in out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ods", "Did you mean 'odds'?"),
        ("odds", "Name a rule first"),
        ("odds --range 7 dmz.claymore", "Name a rule first"),
        ("odds dmz.claymore 7in", "needs a flag before it"),
        ("odds dmz.claymore --rnage 7", "Did you mean '--range'?"),
        ("odds dmz.claymore --range", "--range needs a value"),
        ("odds dmz.claymore --range -6in", "range: '-6in' is negative"),
        ("odds dmz.claymore --range 6 --range 7", "given twice"),
        ("odds dmz.claymore --range 6 --teams 1000000 --json", "over the limit of 50"),
        ("odds dmz.claymore --range 6 --of kils", "Did you mean 'kills'?"),
        ("resolve raid.fall --height 8 --seed x", "seed: 'x' is not a number"),
        ("resolve raid.fall --height 8 --ask", "input ended"),
        ("rules raid.lepa", "Did you mean 'raid.leap'?"),
        ("rules zzzz", "No rule matches"),
        ("rules --house none.toml", "Cannot read 'none.toml'"),
        ("rules --house house.toml --house house.toml", "--house is given twice"),
        ("odds fall --height 1 --jsno", "Did you mean '--json'?"),
        ("check", "FORCE"),
        ("check night-herons.toml --pts 3", "'--pts' is not expected"),
        ("serve --port 70000", "over the limit"),
    ],
)
def test_bad_input_exits_2_with_one_clear_message(run, line, said):
    status, out, errors = run(line)
    assert (status, out) == (2, "")
    assert said in errors


def test_odds_runs_in_an_ascii_terminal_and_loads_nothing_heavy():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "warumpire",
        "odds",
        "fall",
        "--height",
        "8",
    ]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "####" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "warumpire.app.rules.desk" in imported
    assert not imported & {"fastapi", "pydantic", "babel", "openpyxl", "chardet", "jinja2"}
