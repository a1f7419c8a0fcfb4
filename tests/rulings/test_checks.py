"""Values that a player has checked in their rulebook."""

import pytest

import warumpire
from warumpire.app.house.template import starter
from warumpire.app.rules.catalogue import RULINGS, open_house, rule_by_id, stock_house
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.rulings.origins import Origin, origin_of

POINTS, INTERACT = "raid.profiles.warrior.points", "raid.interact-on"


def told(house, key):
    value = house.values[key]
    return value.value, value.origin, value.page, value.differs


def test_a_checked_value_is_neither_house_nor_official_whether_or_not_it_differs():
    house = open_house({POINTS: {"book": 5, "page": 34}, INTERACT: {"Book": 3, "Page": "p. 9"}})
    assert told(house, POINTS) == (5, "checked", "34", False)
    assert told(house, INTERACT) == (3, "checked", "9", True)
    assert not Origin.CHECKED.official
    assert [value.key for value in house.changes()] == [INTERACT]


def test_every_value_can_be_checked_and_read_back_from_its_file():
    stock = stock_house()
    checks = {key: {"book": v.stated.raw, "page": '7 "a"'} for key, v in stock.values.items()}
    read = open_house(Source.of_text("house.toml", starter(open_house(checks))))
    assert read.beyond(stock) == checks | {"name": "house.toml"}
    assert not list(read.changes())


def test_a_checked_value_outlasts_a_change_to_our_stock_one():
    kept = open_house({POINTS: {"book": 5}}).beyond(stock_house())
    later_stock = open_house({POINTS: 7})
    assert told(later_stock.changed_by(kept), POINTS) == (5, "checked", "", True)


def test_a_game_keeps_its_checks_and_another_value_does_not_inherit_one():
    checks = {POINTS: {"book": 5, "page": 34}, "raid.profiles.elite.counts-as": {"book": "elite"}}
    rules = open_house(checks).whole("raid")
    assert told(stock_house().restored(rules), POINTS) == (5, "checked", "34", False)
    assert told(stock_house().restored(rules | {POINTS: 6}), POINTS) == (6, "changed", "", True)


def test_a_ruling_its_steps_and_its_rule_say_checked_in_place_of_house():
    house = {"dmz.anti-tank-dice": {"book": "2d6", "page": 12}, INTERACT: {"book": 4, "page": 12}}
    house |= {k: {"book": v.stated.raw} for k, v in stock_house().values.items() if k not in house}
    ruling = warumpire.resolve(id := "dmz.anti-tank", house=house, seed=1, **RULINGS[id].example)
    used = {value.key: (value.origin, value.page) for value in ruling.house_values}
    assert used["dmz.anti-tank-dice"] == ("checked", "12")
    assert "house" not in {step.origin for step in ruling.steps}
    rule = rule_by_id(stock_house().values[INTERACT].rule).under(open_house(house))
    assert "p. 12" in " ".join([rule.summary, *rule.house])


def test_a_reason_is_still_house_while_one_of_its_values_is():
    ours = stock_house().values[INTERACT]
    checked = ours._replace(origin=Origin.CHECKED)
    assert origin_of("", ours.rule, Origin.BASE, [checked]) == "checked"
    assert origin_of("", ours.rule, Origin.BASE, [checked, ours]) == "house"


@pytest.mark.parametrize("raw", [{"page": 3}, {"book": "lots"}, {"book": 5, "page": "9" * 21}])
def test_a_check_needs_a_value_and_a_short_page(raw):
    with pytest.raises(UmpireError, match=POINTS):
        open_house({POINTS: raw})


def test_a_row_may_be_called_book():
    house = open_house({"raid": {"pieces": {"book": {"name": "Book", "structure": 1}}}})
    assert house.peek("raid.pieces.book.structure") == 1
