"""Blocks of cells, as spreadsheets copy them."""

import pytest

from warumpire.app.house.edit import as_typed
from warumpire.app.house.pasting import pasted
from warumpire.app.house.values import tables_of
from warumpire.app.rules.catalogue import stock_house
from warumpire.errors import UmpireError
from warumpire.plugins.installed import GAMES

TABLE = "raid.profiles"
BOTH = {"warrior.points": "4.5", "elite.points": "11"}


def read(text, at=""):
    found = pasted(stock_house(), TABLE, text, at and f"{TABLE}.{at}")
    return {
        key.removeprefix(f"{TABLE}."): text for key, text in found.texts.items()
    }, found.left_out


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("4,5\n11\n", "warrior.points"),
        ("\t4,5\r\n\t11\r\n\r\n", "warrior.move"),
        ("Elite\t11\nWarriors\t4.5", "warrior.points"),
        ("Points\n4,5\n11", ""),
        ('\ufeffRank\tPOINTS\r\nElite\t"11"\r\n\t\r\nwarrior\t4,5 pts\r\n', ""),
        ("My troops\t\n\n\tPoints\nWarrior\t4½\nElite\t11\n", "hero.attack"),
    ],
)
def test_cells_go_by_their_headings_or_else_run_on_from_where_they_are_pasted(text, at):
    assert read(text, at) == (BOTH, [])


def test_unknown_headings_are_named_and_a_page_is_the_rows():
    text = "Rank\tLuck\tPoints\tPage\nNinja\t1\t2\t3\nElite\t1\tlots\t40\n"
    assert read(text) == ({"elite.points": "lots", "elite:page": "40"}, ["Ninja", "Luck"])


def test_a_value_that_is_a_rows_name_too_is_a_value_in_its_own_column():
    texts, _ = read("elite\t3\n", "warrior.counts-as")
    assert texts == {"warrior.counts-as": "elite", "warrior.book-wounds": "3"}


@pytest.mark.parametrize(
    "text", ["1\t2", "1\n2\n3\n4\n5", "", "Elite\t1\nElite\t2", "Points\tpoints\n1\t2"]
)
def test_a_block_that_does_not_fit_is_refused(text):
    with pytest.raises(UmpireError):
        read(text, "warrior.points")


@pytest.mark.parametrize("table", [table for game in GAMES for table in tables_of(game)])
def test_every_table_reads_back_with_or_without_its_headings(table):
    house = stock_house()
    columns, rows = house.layout.tables[table].columns, house.choices(table)
    keys = [[f"{table}.{row.id}.{name}" for name in columns] for row in rows]
    cells = [[as_typed(house, key) for key in line] for line in keys]
    named = [[str(row.label), *line] for row, line in zip(rows, cells, strict=True)]
    heading = [column.label for column in columns.values()]
    whole = {key: text for line in keys for key in line if (text := as_typed(house, key))}
    for block in (cells, named, [heading, *cells], [["Name", *heading], *named]):
        text = "\n".join(map("\t".join, block))
        assert pasted(house, table, text) == (whole, [])
