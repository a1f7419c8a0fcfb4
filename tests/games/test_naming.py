"""Cards and the log say whom they are about, once, and assume nothing of them."""

import ast
import re
from pathlib import Path

import pytest

from tests.playing import US, VC, dmz, firefight, paired, raid
from warumpire import games, missions

GENDERED = re.compile(r"\b(he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)


def card_of(table, side):
    return next(card for card in table.seen()["cards"] if card["id"] == side)


@pytest.mark.parametrize(
    ("game", "side", "name"), [(raid, "red", "Red"), (dmz, US, "US Army"), (dmz, US, "Free World")]
)
def test_a_sides_card_gives_each_name_once(game, side, name):
    table = game()
    table.state.sides[side].force = name
    card = card_of(table, side)
    assert f"{card['title']} {card['detail']}".count(name) == 1


def test_a_side_with_no_morale_left_shows_no_command_dice():
    table = dmz()
    assert "5" in card_of(table, VC)["detail"]
    table.correct(VC, morale=0)
    assert not re.search(r"\d", card_of(table, VC)["detail"])


def test_the_shock_that_is_checked_at_a_turns_end_names_its_unit():
    table = firefight()
    table.correct(f"{VC}-squad-1a", shock=2)
    table.answer([6, 6, 6, 1, 1], "end-phase")
    named = {line["arguments"]["unit"] for line in table.told("dmz.shock")}
    assert named == {table.state.infantry(VC)[0].name}


def test_the_reasons_for_wounds_name_their_unit():
    table = paired("white-unit-4").answer("shoot:red-unit-3", {"blows": "1"})
    assert [line["arguments"]["unit"] for line in table.told("raid.damage")] == ["Levy"] * 2


def _messages(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"_", "_n"}:
            yield from (each.value for each in node.args[:2] if isinstance(each, ast.Constant))


def test_nothing_that_a_raid_player_reads_assumes_a_gender():
    folders = [Path(games.__file__).with_name(name) for name in ("raid", "pioneers")]
    texts = []
    for folder in (*folders, Path(missions.__file__).parent):
        texts += (path.read_text(encoding="utf-8") for path in folder.rglob("*.toml"))
        for source in (path.read_text(encoding="utf-8") for path in folder.rglob("*.py")):
            texts += map(str, _messages(source)) if GENDERED.search(source) else ()
    assert [found for text in texts for found in GENDERED.findall(text)] == []
