from functools import cache

import pytest

from tests.printed import A4, LETTER, holds, pages_of
from warumpire.app import printing
from warumpire.app.rules.catalogue import open_house
from warumpire.plugins.installed import GAMES

CHANGES = {
    "dmz": ("dmz.claymore-dice", 7, "Roll 7◆ dice for each target team"),
    "raid": ("raid.cohesion", "3.5cm", "other troops within 3.5 cm◆"),
    "pioneers": ("pioneers.score-dice", "d10", "Roll D10◆, and pass"),
}


def reference(game, paper=A4, house=None):
    return pages_of(printing.quick_reference(GAMES[game], open_house(house), paper).pdf)


stock = cache(reference)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_reference_is_one_page_on_both_papers_and_follows_a_house_rule(game):
    key, value, wording = CHANGES[game]
    [before] = stock(game)
    [after] = reference(game, LETTER, {key: value, "name": "Club night"})
    assert not holds(before, "◆")
    assert holds(after, wording)
    assert holds(after, "◆ changed: set by your house rules")
    assert holds(after, "House rules: Club night")
    assert "{" not in before


def test_a_house_rule_is_marked_and_an_official_one_is_not():
    [text] = stock("raid")
    assert holds(text, "Honour Roll† Roll a D6")
    assert holds(text, "Falling A figure that drops")
    assert holds(text, "† house: our untested stand-in, not official")


def test_a_reading_is_marked_under_an_official_rule():
    assert holds(stock("pioneers")[0], "Score check Roll 2D6‡")


def test_a_change_that_no_rules_text_shows_is_listed():
    [text] = reference("pioneers", house={"pioneers.after-failure": "stop"})
    assert holds(text, "Your house rules also change After a failed check: stop◆")


@pytest.mark.slow
def test_rows_that_will_not_fit_one_page_run_on_and_say_so():
    rows = {f"pioneers.works.w{n}": {"name": f"Work {n}.", "like": "other"} for n in range(200)}
    text = " ".join(reference("pioneers", house=rows))
    assert holds(text, "more than one page will hold")
    assert all(holds(text, row["name"]) for row in rows.values())


def test_raids_troops_have_their_wounds():
    [text] = stock("raid")
    assert holds(text, "Warrior 1† 0† 3† 2 10 cm")
    assert holds(text, "Hero 3† 2† 5† 4 10 cm")
