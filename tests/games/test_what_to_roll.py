"""What players are told to roll agrees with what the app throws when it works the ruling out."""

import pytest

from tests.patrolling import JUNIOR, M113, SENIOR, THEIR_JUNIOR, A, Contact, V, row
from tests.playing import US, VC, firefight, paired
from warumpire.dice import DieTable, rehearse, what_to_roll
from warumpire.messages import Message


def parts(words, *names):
    """The values of these arguments, in each part of a message that has them all."""
    if isinstance(words, list):
        return [found for each in words for found in parts(each, *names)]
    if not isinstance(words, Message):
        return []
    given = words.arguments
    own = [tuple(given[name] for name in names)] if set(names) <= given.keys() else []
    return own + parts(list(given.values()), *names)


def question(table):
    [waiting] = table.match.pending.values()
    return waiting


def thrown(table, face):
    """The number of dice that the app asks for, and their table, when they all land on `face`."""
    handful = question(table).handful
    table.answer([face] * handful.number)
    return handful.number, handful.table


def told(table, *names):
    return parts(question(table).detail, *names)


SQUAD, TABLE = f"{US}-squad-1", {"mode": "table"}


def test_a_lone_die_that_is_looked_up_comes_with_its_table():
    table = DieTable("", "for it", ("a", "b", "b", "c", "c", "c"))
    line = what_to_roll(rehearse(lambda dice: dice.one(table)))
    assert parts(line, "first", "last") == [(1, 1), (2, 3), (4, 6)]


@pytest.mark.parametrize(("span", "band"), [(0, "up-to-18in"), (1, "up-to-48in")])
@pytest.mark.parametrize(("shock", "tactical"), [(0, False), (3, True)])
def test_a_volley_is_told_its_dice_and_their_effect(span, band, shock, tactical):
    table = firefight()
    table.correct(A, shock=shock)
    table.correct(V, tactical=tactical)
    table.answer([2, 2, 3, 3, 4], f"2:{SQUAD}", f"fire:{V}")
    [rolls] = told(table, "near", "rolls")[span][1:]
    pools, in_light_cover = parts(rolls, "n", "needed"), told(table, "shock", "kill")[1]
    table.answer("work-out", {"range": band, "cover": "light"})
    launchers, launchers_hit = thrown(table, 1)
    (rifles, to_hit), (_hits, effect) = thrown(table, 6), thrown(table, 1)
    assert pools == [(rifles, to_hit.lowest("hit")), (launchers, launchers_hit.lowest("hit"))]
    assert in_light_cover == (effect.lowest("shock"), effect.lowest("kill"))


def test_a_grenade_is_told_its_dice_in_an_enclosed_space_too():
    table = Contact({A: row(0, 0), JUNIOR: [(0, 5)], V: row(0, 50)}, request=TABLE)
    table.answer(f"3:{JUNIOR}", "weapon:grenade")
    _outdoors, enclosed = told(table, "n", "needed")
    table.answer("work-out", {"range": "up-to-5in", "enclosed": True}, [6, 6])
    number, to_hit = thrown(table, 1)
    assert enclosed == (number, to_hit.lowest("hit"))


def test_a_shot_at_armour_is_told_each_of_its_rolls():
    placed = {V: row(0, 0), THEIR_JUNIOR: [(0, 5)], M113: [(60, 60)]}
    table = Contact(placed, ours=["m113"], theirs=["satchel-charge"], first=VC, request=TABLE)
    table.correct(V, shock=1)
    table.answer(f"3:{THEIR_JUNIOR}", "weapon:satchel-charge")
    needs = [needed for needed, _what in told(table, "needed", "what")]
    [(piercing, _facings)], [saves] = told(table, "n", "needs"), told(table, "n", "needed")
    table.answer("work-out", {"exposure": "obscured", "facing": "rear"})
    assert question(table).handful.purpose.arguments["n"] == needs[1]
    table.answer([6, 6])
    (strikes, to_strike), (armour, to_save) = thrown(table, 6), thrown(table, 1)
    assert (piercing, needs[5]) == (strikes, to_strike.lowest("strike"))
    assert saves == (armour, to_save.lowest("save"))


def test_a_close_combat_is_told_the_dice_of_both_sides():
    table = firefight().answer([2, 2, 3, 3, 4], f"2:{SQUAD}", f"assault:{V}")
    table.until("assaults")
    [(attacker,)], (*_others, (from_the_rear,)) = told(table, "attacker"), told(table, "dice")
    table.answer("work-out", {"cover": "hard", "arc": "rear"})
    assert (attacker, from_the_rear[-1]) == (thrown(table, 1)[0], thrown(table, 1)[0])


def test_a_barrage_is_told_its_dice():
    table = Contact({SENIOR: [(0, 0)], V: row(0, 50)}, ours=["fire-support"], request=TABLE)
    [roll] = told(table.answer(f"4:{SENIOR}", "barrage", {V: True}), "n", "needed")
    number, to_hit = thrown(table.answer("work-out", {"cover": "open"}), 1)
    assert roll == (number, to_hit.lowest("hit"))


@pytest.mark.parametrize("band", [0, 1, 2])
@pytest.mark.parametrize("cover", ["open", "cover"])
def test_archers_are_told_their_dice_by_range_and_cover(band, cover):
    table = paired("white-unit-4").answer("shoot:red-unit-2")
    [(number, in_the_open, in_cover, wound)] = told(table, "n", "open", "cover", "wound")
    [(needed,)] = parts((in_cover if cover == "cover" else in_the_open)[band], "needed")
    ranges = question(table.answer("work-out")).fields[0].kind.choices
    table.answer({"range": ranges[band].id, "cover": cover})
    (dice, to_hit), (_hits, to_wound) = thrown(table, 6), thrown(table, 1)
    assert (number, needed, wound) == (dice, to_hit.lowest("hit"), to_wound.lowest("wound"))


def test_both_sides_of_a_melee_are_told_their_dice():
    table = paired("white-unit-3").answer("charge:red-unit-1").until("in contact").answer({})
    lines, rolled = told(table, "n", "hit", "wound"), []
    table.answer("work-out")
    for _side in lines:
        (dice, to_hit), (_hits, to_wound) = thrown(table, 6), thrown(table, 1)
        rolled.append((dice, to_hit.lowest("hit"), to_wound.lowest("wound")))
    assert len(lines) == 2
    assert lines == rolled


def test_arsonists_are_told_what_they_need():
    table = paired("white-unit-1").answer("interact:ignite", {})
    needed = question(table).handful.table.lowest("success")
    assert told(table.answer("outcome"), "needed") == [(needed,)]


def test_a_ruling_that_takes_no_measuring_is_told_the_handful_that_it_throws():
    table = paired("white-unit-1").answer("done", "done", "white-unit-2")
    line = told(table, "n", "sides", "purpose")
    handful = question(table.answer("work-out")).handful
    assert line == [(handful.number, handful.sides, handful.purpose)]
