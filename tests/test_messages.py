"""Messages: how they read, how they are kept, and that the source writes them properly."""

import ast
import json
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import warumpire
from scripts.bare_english import bare_english, in_seeded_game, pseudo
from scripts.seeded_games import plans, result
from tests.playing import GAMES, Players, Table
from warumpire.app.rules.catalogue import stock_house
from warumpire.engine.history.log import Event
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match import actions, views
from warumpire.languages import Language, speaking
from warumpire.lengths import cm
from warumpire.messages import _, _n, capital, joined

SOURCE = Path(warumpire.__file__).parent
GIVEN_LATER = {"answer", "file", "n", "value", "unit", "typed", "roll", "works"}
"""By a hint, a file, a badge, a measure, a unit, `misread`, `DieTable.called` and `going_of`."""
SETTINGS = {key.partition(".")[2] for key in stock_house().values if "-" in key}
"""The printed reference fills these in."""
CLEAN = [
    "dmz, with a player's army; random",
    "dmz, with every support; random",
    "pioneers; random",
    "raid; random",
    "raid, with titles and a player's clan; random",
]
"""The seeded games, by their names, that hold no bare English."""


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (_n("{n} kill", "{n} kills", 1), "1 kill"),
        (_n("{n} kill", "{n} kills", 0), "0 kills"),
        (_n("{n} man", "{n} men").given(n=3), "3 men"),
        (_("{units} flee.", units=["A", "B", _("the rest")]), "A, B and the rest flee."),
        (_("Use {ids:or}.", ids=("a", "b", "c")), "Use a, b or c."),
        (_("{unit} moves {far}.", unit="{odd}", far=cm(7.5)), "{odd} moves 7.5 cm."),
        (_("At {bonus:+}.", bonus=2), "At +2."),
        (joined([capital(_("one.")), "", _("Two.")]), "One. Two."),
    ],
)
def test_a_message_reads_in_english(message, english):
    assert str(message) == english


def test_messages_compare_by_template_and_arguments():
    assert len({_("{n} left", n=1), _("{n} left", n=1), _("{n} left", n=2), _("1 left")}) == 3


SPANISH = Language(
    "es",
    {
        ("", "{units} flee {far}."): ("{units} huyen {far}.",),
        ("", "the rest"): ("el resto",),
    },
    marks=",.",
)


def test_a_stored_message_is_the_same_message_and_can_be_read_in_another_language():
    event = Event(_("{units} flee {far}.", units=["A", _("the rest")], far=cm(7)))
    assert json.loads(frozen(event))["text"]["text"] == "A and the rest flee 7 cm."
    kept = thawed(Event, frozen(event))
    assert kept == event
    assert SPANISH.say(kept.text) == "A y el resto huyen 7 cm."


def test_a_reworded_line_is_told_by_its_arguments():
    old = Event(_("{unit} loses {n}.", unit="A", n=2))
    assert Event(_("{unit} has lost {n} of {all}.", unit="A", n=2, all=5)).is_reworded(old)
    assert not Event(_("{unit} has lost {n}.", unit="A", n=3)).is_reworded(old)
    assert old.is_reworded(Event("As format 1 had it."))


def test_a_view_gives_just_the_arguments_that_a_line_says():
    table = Table("pioneers/works")
    table.match.announce(_("{who} waits.", who="Red").given(hidden="an ambush"))
    [line] = table.told("", who="Red")
    assert (line["text"], line["message"]) == ("Red waits.", "{who} waits.")
    assert line["arguments"] == {"who": "Red"}


def test_a_template_from_a_file_is_never_run():
    told = {"id": "{n.__class__} {n:999999999}", "arguments": {"n": 1}, "text": "As it was."}
    assert str(thawed(Event, json.dumps({"text": told})).text) == "As it was."


@pytest.mark.parametrize("told", [{}, {"text": 1}, {"text": "", "arguments": {"n": None}}, [], 3])
def test_what_is_no_message_is_refused(told):
    with pytest.raises(ValueError, match="not a message"):
        thawed(Event, json.dumps({"text": told}))


@cache
def _trees():
    texts = {path: path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")}
    return {path: ast.parse(text) for path, text in texts.items() if "warumpire.messages" in text}


def _calls(tree):
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"_", "_n", "_p"}
    ]


def _given_later(tree):
    """What a file passes by name to anything else, such as `Message.given`."""
    ours, names = set(_calls(tree)), GIVEN_LATER | SETTINGS
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node not in ours:
            names |= {keyword.arg for keyword in node.keywords}
        elif isinstance(node, ast.Dict):
            keys = {key.value for key in node.keys if isinstance(key, ast.Constant)}
            # A rewording is given the arguments of the template that is its key.
            names |= keys | {name for key in keys for name in re.findall(r"{(\w+)", str(key))}
    return names


def _fault(call, later):
    templates = {"_": call.args[:1], "_n": call.args[:2], "_p": call.args[1:2]}[call.func.id]
    if not all(isinstance(each, ast.Constant) for each in templates):
        return "its template is not a plain string"
    named = {
        name for each in templates for _text, name, *_rest in Formatter().parse(each.value)
    } - {None}
    given = {keyword.arg for keyword in call.keywords}
    if None not in given and named - given - later:
        return f"it lacks {named - given}"
    return f"it does not use {given - named - {None}}" if given - named - {None} else ""


@pytest.mark.slow
def test_every_template_names_just_its_arguments():
    assert [
        f"{path}:{call.lineno}: {fault}"
        for path, tree in _trees().items()
        for later in [_given_later(tree)]
        for call in _calls(tree)
        if (fault := _fault(call, later))
    ] == []


def _binds_underscore(node):
    """Leaving out comprehensions and functions within it, which have names of their own."""
    scopes = ast.comprehension | ast.FunctionDef | ast.Lambda
    return (
        (isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == "_")
        or any(
            _binds_underscore(n) for n in ast.iter_child_nodes(node) if not isinstance(n, scopes)
        )
    )


def test_no_variable_hides_the_underscore_from_a_message():
    """A type checker lets this pass."""
    assert [
        f"{path}:{scope.lineno}"
        for path, tree in _trees().items()
        for scope in ast.walk(tree)
        if isinstance(scope, ast.FunctionDef | ast.Lambda) or hasattr(scope, "generators")
        if any(map(_binds_underscore, getattr(scope, "generators", [scope])))
        and any(call.func.id == "_" for call in _calls(scope))
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", CLEAN)
def test_bots_play_a_game_with_no_bare_english(name):
    assert in_seeded_game(plans()[name]) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GAMES if f"{name}; random" in CLEAN])
def test_players_who_meddle_meet_no_bare_english(name):
    table = Table(**GAMES[name])
    moves, armies = Players(1, meddling=0.15).play(table), plans()[f"{name}; random"].armies
    assert bare_english(table.match, moves, armies.values()) == []


def test_bare_english_is_found_even_within_a_message():
    table = Table("pioneers/works")
    table.match.announce(_("{name} is given twice.", name="go fishing"))
    assert "go fishing⟦ is given twice.⟧" in bare_english(table.match, ())


def test_a_name_from_our_data_is_found_if_it_is_not_said():
    table = Table("pioneers/works")
    table.match.announce("Temple guard")
    assert "Temple guard" in bare_english(table.match, ())


def test_a_players_reminder_is_not_translated_even_if_our_data_has_its_words():
    table = Table("pioneers/works")
    actions.act(table.match, "red", {"action": "remind", "text": "Temple guard"})
    with speaking(pseudo()):
        seen = views.view(table.match, "red")
    assert seen["reminders"][0]["text"] == "Temple guard"
    assert seen["log"][-1]["text"].endswith("⟧Temple guard")


@pytest.mark.slow
@pytest.mark.parametrize("name", CLEAN)
def test_a_playout_renders_nothing(name, monkeypatch):
    asked = plans()[name]
    result(asked)  # names are read from the forces, and tables are built, only once
    monkeypatch.setattr(Language, "filled", lambda self, template, *given: pytest.fail(template))
    result(asked)
