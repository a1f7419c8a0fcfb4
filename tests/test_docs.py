import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import warumpire
from scripts.write_reference import pages
from warumpire.app.play import ladders
from warumpire.app.play.ladder_files import read_ladder
from warumpire.app.rules.catalogue import stock_house
from warumpire.cli.main import main

ROOT = Path(__file__).parents[1]
WRITTEN = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLUG_INS = ROOT / "docs" / "plug-ins.md"
TEXTS = {path: path.read_text(encoding="utf-8") for path in WRITTEN}


def test_the_reference_is_up_to_date():
    stale = [
        path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run: uv run python -m scripts.write_reference"


def test_the_python_examples_give_what_they_show(monkeypatch):
    monkeypatch.chdir(ROOT)
    sessions = [
        code for text in TEXTS.values() for code in re.findall(r"(?s)```pycon\n(.*?)```", text)
    ]
    sessions += [function.__doc__ for function in (warumpire.odds, warumpire.resolve)]
    names = {"warumpire": warumpire, "odds": warumpire.odds, "resolve": warumpire.resolve}
    runner = doctest.DocTestRunner()
    for session in sessions:
        runner.run(doctest.DocTestParser().get_doctest(session, names, "example", None, 0))
    assert runner.tries > 5
    assert runner.failures == 0


COMMANDS = [
    command
    for text in TEXTS.values()
    for command in re.findall(
        r"(?m)^(?:uv run )?warumpire ((?:odds|resolve|check|rules|scenarios|play|replay)\b.*)$",
        text,
    )
    if not re.search(r"--ask|house.toml|tunnel", command)
]


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands_shown_run(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(shlex.split(command, comments=True)) == 0


def test_the_toml_shown_is_accepted(saved, club):
    blocks = [
        code
        for path, text in TEXTS.items()
        for code in re.findall(r"(?s)```toml\n(.*?)```", text)
        if path != PLUG_INS
    ]
    [ladder] = (block for block in blocks if "[[battle]]" in block)
    assert ladders.found(club, read_ladder(ladder), stock_house())
    blocks.remove(ladder)
    forces = [block for block in blocks if "game =" in block]
    assert forces
    assert all(warumpire.check(saved(block)).legal for block in forces)
    for block in set(blocks) - set(forces):
        assert warumpire.odds("raid.fall", height=1, house=saved(block)).exact


def test_the_tutorial_is_the_example_supplement_which_ci_installs_and_tests():
    shown = dict(re.findall(r"(?s)\n`([\w/.]+)`\n\n```\w+\n(.*?)```", TEXTS[PLUG_INS]))
    folder = ROOT / "examples" / "supplement"
    files = (path for path in folder.rglob("*") if path.suffix in {".py", ".toml"})
    assert shown == {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize("module", ["", ".dmz", ".raid", ".conformance"])
def test_each_name_of_the_plug_in_api_is_listed(module):
    names = import_module(f"warumpire.plugin_api{module}").__all__
    assert [name for name in names if f"`{name}`" not in TEXTS[PLUG_INS]] == []


def test_links_lead_somewhere():
    links = [
        (path, link)
        for path, text in TEXTS.items()
        for link in re.findall(r"\]\(([^):#]+)[)#]", text)
    ]
    assert links
    assert [link for path, link in links if not (path.parent / link).exists()] == []
