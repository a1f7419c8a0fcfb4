"""Lists as players keep them: in spreadsheets of their own, and in posts."""

from pathlib import Path

import pytest
from openpyxl.styles import Font

import warumpire
from tests.asking import refusal
from tests.forces.workbooks import workbook
from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.rules.catalogue import FORMS, stock_house
from warumpire.files import Source
from warumpire.forces.reading import read_force
from warumpire.forces.settling import UnclearColumn
from warumpire.plugins.installed import GAMES
from warumpire.rulings.settings import Reader

INPUTS = Path(__file__).parent.parent / "samples" / "inputs"
POSTS = INPUTS.with_name("posts")
RAID = {"game": "raid", "points": 100}
AIKO_AND_SPEARS = [("Aiko", 25), ("Spears", 15)]


def priced(report):
    return [(line.name, line.points) for line in report.lines]


def brief(content, name="pasted", **given):
    """The heading, and then each entry's values with its price."""
    source = Source(name, content if isinstance(content, bytes) else content.encode())
    army = ArmyList.read(source, given, stock_house())

    def values(filled):
        assert not filled.faults
        return " ".join(filled.text(name) for name in filled.written if name != "cost")

    entries = zip(army.entries, army.shares, strict=True)
    return [values(army.heading), *(f"{values(each)} = {share.points}" for each, share in entries)]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("merged-unit.xlsx", [("Aiko", 20), ("Bows", 45)]),
        ("hidden-row.xlsx", AIKO_AND_SPEARS),
        ("spanish-1252.csv", [("Doña Aiko", 20), ("Compañía", 15)]),
        ("everyday-headings.csv", AIKO_AND_SPEARS),
        ("wrong-hints.csv", AIKO_AND_SPEARS),
        ("pasted-list.txt", AIKO_AND_SPEARS),
        ("total-in-pts.csv", AIKO_AND_SPEARS),
        ("title-with-game.csv", AIKO_AND_SPEARS),
        ("same-names.csv", [("Aiko", 20), ("Spears 1", 15), ("Spears 2", 15)]),
    ],
)
def test_each_ordinary_file_gives_its_right_value(name, lines):
    report = warumpire.check(INPUTS / name, **RAID)
    assert (priced(report), report.legal) == (lines, True)


def test_a_merged_unit_has_both_items_and_a_hidden_row_is_named():
    merged = (INPUTS / "merged-unit.xlsx").read_bytes()
    assert brief(merged, **RAID)[2] == "Bows warrior 3 bow, armour = 45"
    [warning] = warumpire.check(INPUTS / "hidden-row.xlsx", **RAID).warnings
    assert warning.startswith("Row 4 ('Dropped')")


def test_equal_points_in_every_row_are_asked_about_and_a_flag_settles_it():
    with pytest.raises(UnclearColumn, match=r"'points'.*row 3.*--prices unit") as asked:
        warumpire.check(INPUTS / "points-column.csv", **RAID)
    assert asked.value.rows[0] == ("Spears", "5", "40")
    reports = {
        way: warumpire.check(INPUTS / "points-column.csv", game="raid", prices=way, points=limit)
        for way, limit in [("unit", 100), ("figure", 100), ("limit", None)]
    }
    assert {way: (each.points, each.limit, each.legal) for way, each in reports.items()} == {
        "unit": (120, 100, False),
        "figure": (360, 100, False),
        "limit": (75, 40, False),
    }


@pytest.mark.parametrize(
    ("heading", "hero", "archers", "under", "total"),
    [
        ("Pts", 25, 30, "", 55),  # as ours for the unit
        ("Pts", 25, 10, "", 55),  # as ours for one figure
        ("Pts", 25, 24, "", 49),  # near to ours for the unit
        ("Pts", 25, 17, "Total,,,,42", 42),
        ("Pts", 25, 17, "Total,,,,76 pts", 76),
        ("Cost each", 25, 17, "", 76),
        ("Points per model", 25, 30, "", 115),
        ("Total", 25, 17, "", 42),
        ("Cost", 25, 30, "", 115),  # as it always was
        ("Cost", 25, 10, "Total,,,,35", 55),
        ("Cost", 25, 30, "Total,,,,55", 55),
        ("Points", 100, 100, "", 50),  # the limit, in every row
    ],
)
def test_a_price_is_by_the_figure_or_by_the_unit(check, heading, hero, archers, under, total):
    text = f"Unit,Type,Qty,Gear,{heading}\nAiko,hero,1,,{hero}\nBows,warrior,3,bow,{archers}\n"
    assert check(text + under, "a.csv", **RAID).points == total


def test_a_price_that_could_be_either_is_never_guessed(check):
    with pytest.raises(UnclearColumn) as asked:
        check("Unit,Type,Qty,Gear,Pts\nBows,warrior,3,bow,17", "a.csv", **RAID)
    assert list(asked.value.ways) == ["unit", "figure"]


def test_equal_prices_are_not_taken_for_a_limit_when_another_is_given(check):
    with pytest.raises(UnclearColumn):
        check("name,rank,figures,points\nAiko,hero,1,40\nBows,warrior,3,40", "a.csv", **RAID)


def test_a_price_that_does_not_divide_is_kept_exactly():
    army = ArmyList.read(Source("a", b"3x Bows (warrior) - 25 pts"), RAID, stock_house())
    for text in (army.toml(), army.post(), army.csv().decode()):
        assert brief(text)[1] == "Bows warrior 3 = 25"


def test_a_total_that_is_wrong_is_reported(check):
    text = "name,rank,figures,cost each,total\nBows,warrior,3,5,16\nTotal,,,,17"
    row, whole = check(text, "a.csv", **RAID).warnings[1:]
    assert ("16" in row, "17" in whole) == (True, True)


CRANES = ["Aiko hero armour = 25", "Spears warrior 3 spear = 15", "Bows elite 3 bow = 42"]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Tipo;Cantidad;Equipo;Puntos\nAiko;hero;1;armour;25\nSpears;warrior;3;spear;15\n"
        "Bows;elite;3;bow;42\nTotal;;7;;82",
        "Einheit;Typ;Anzahl;Ausrüstung;Punkte pro Modell;Gesamt\nAiko;hero;1;armour;25,0;25\n"
        "Spears;warrior;3;spear;5;15\nBows;elite;3;bow;14;42\n;;;;0;0\nGesamtpunkte;;;;;82",
        "#,Unit,Models,Weapons,Armour,Cost (each),Painted\n,HEROES\n"
        "1,Aiko,1,-,x,25,yes\n,Warriors\n"
        "2,Spears,3,spear,,5,no\n,Subtotal,,,,15\n,Elites:\n3,Bows,x3,bow,no,14,\n4,,,,,0,\n5",
        "Name,Type,Qty,Wargear,Points\nCommand,,,,\nAiko,hero,1,armour,25\nCore\n"
        "Spears,warrior,3,spear,15\nRonin,elite,0,,0\nBows,elite,3,,42\n,,,bow,\n,,1,,0\n"
        "Total: 82/100\nRemaining,,,,18",
        "| **Unit** | Type | Qty | Gear | Pts |\n|:--|---|--:|---|---|\n"
        "| **Aiko** | hero | 1 | armour | 25 |\n"
        "| Spears | warrior | 3 | spear | 15 |\n| Bows | elite | 3 | bow | 42 |\n"
        "| **Total** | | | | **82** |",
    ],
)
def test_a_table_as_players_lay_it_out(text):
    assert brief(text, **RAID)[1:] == CRANES


def test_cells_merged_in_any_direction():
    def edit(sheet):
        merges = "A1:F1 A2:A3 B2:B3 C2:D3 E2:F2 A4:F4 A6:F6 A7:A8 B7:B8 F7:F8 A10:E10"
        for cells in merges.split():
            sheet.merge_cells(cells)

    rows = [
        ["Red Cranes - Kensei: Raid - 100 pts"],
        ["Unit", "Qty", "Equipment", None, "Points"],
        [None, None, None, None, "Each", "Total"],
        ["Heroes"],
        ["Aiko", 1, "armour", "horse", 35, 35],
        ["Warriors"],
        ["Bows", 3, "bow", None, 15, 45],
        [None, None, "armour"],
        ["Spears", 3, None, "spear", 5, 15],
        ["Army total", None, None, None, None, 95],
    ]
    assert brief(workbook(rows, edit), "a.xlsx") == [
        "100",
        "Aiko hero armour, horse = 35",
        "Bows warrior 3 bow, armour = 45",
        "Spears warrior 3 spear = 15",
    ]


def test_whatever_is_hidden_or_struck_out_is_named(check):
    def edit(sheet):
        sheet.column_dimensions.group("C", "D", hidden=True)
        for cell in sheet[3]:
            cell.font = Font(strike=True)

    rows = [
        ["name", "rank", "figures", "cost", "Total"],
        ["Bows", "warrior", 3, 9, 18],
        ["Old", "hero"],
    ]
    report = check(workbook(rows, edit), "a.xlsx", **RAID)
    assert priced(report) == [("Bows", 18)]
    assert [each.split("'")[1] for each in report.warnings] == ["Old", "figures", "cost"]


def test_a_platoons_price_list_and_a_pioneer_company():
    menu = (
        "Faction,US Marines\nYear,1968\nSupport points,12\nItem,Qty,Upgrades,Pts\nDefences\n"
        "Entrenchment,2,claymore,4\nM48,0,,8\nKit Carson scout,1,squad 2,2\nTotal,,,6"
    )
    assert brief(menu, "a.csv", game="Chain of Command DMZ") == [
        "12 usmc 1968",
        *["entrenchment 1 = 2"] * 2,
        "kit-carson-scout 2 = 2",
    ]
    company = (
        "Unit,Quality,Men,Pioneers,Total\nINFANTRY\nRifles,veteran,10,,30\nSappers,raw,8,trained,26"
    )
    assert brief(company, "a.csv", game="pioneers")[1:] == [
        "Rifles veteran 10 = 30",
        "Sappers raw 8 trained = 26",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name,rank,figures,cost,notes\nBows,warrior,3,7,5",
        "name,rank,figures,cost\nBows,warrior,3,7,5",
        "name,rank,cost,attack,honour\nAiko,hero,25,,\nBows,hero,7,5,,",
    ],
)
def test_an_unquoted_decimal_comma_shifts_no_cell(check, text):
    assert "7,5 under 'cost'" in refusal(check, text, "a.csv", **RAID)


POSTED = {
    "bbcode": ["Red Cranes 100", *CRANES],
    "markdown": ["Red Cranes 100", *CRANES],
    "whatsapp": ["Red Cranes 100", *CRANES],
    "battlescribe": ["Red Cranes 100", *CRANES],
    "new-recruit": ["Red Cranes 100", *CRANES],
    "notebook": ["Red Cranes 100", *CRANES],
    "spanish": ["Grullas Rojas 100", *CRANES],
    "last-release": [
        "Night Herons 100",
        "Lady Ayame hero armour yes = 25",
        "Shadows of Kōga elite 3 skirmishers = 30",
    ],
    "marines": [
        "Hotel Company 12 usmc 1967",
        *["entrenchment 1 = 2"] * 2,
        "kit-carson-scout 2 1 = 2",
        "medic Doc Miller = 1",
        "pioneers 3 trained = 3",
        "ambush 2 = 4",
    ],
    "sappers": ["Field company", "Rifles veteran 10 = 30", "Sappers raw 8 trained = 26"],
}


@pytest.mark.parametrize("name", POSTED)
def test_a_list_as_players_post_it(name):
    assert brief((POSTS / f"{name}.txt").read_bytes()) == POSTED[name]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "-5 ashigaru warriors with spears (25)\n= 25",
            ["ashigaru warriors warrior 5 spear ashigaru = 25"],
        ),
        ("Unit    Type     Qty  Pts\nBows    elite    3    33", ["Bows elite 3 = 33"]),
        ("* 2x 3 Spears (warriors) – 36pts", ["Spears warrior 3 = 18"] * 2),
        ("3xBows (elite) 3 x 11 = 33", ["Bows elite 3 = 33"]),
        ("Ronin (3) elite\nHero: 25", ["Ronin elite 3 = 30", "hero = 25"]),
        ("Bows (elite) 4 models 11pts/model", ["Bows elite 4 = 44"]),
        (
            "No.,Unit,Type\n4,Bows,elite\n3,Spears,warrior",
            ["Bows elite 4 = 40", "Spears warrior 3 = 15"],
        ),
        ("Gear,Unit,Type\nbow,Aiko,hero\narmour", ["Aiko hero bow, armour = 30"]),
        ("Unit,Type,Qty,Total\nBows,elite,3,30\nOni,creature,,0", ["Bows elite 3 = 30"]),
    ],
)
def test_other_ways_to_write_an_entry(text, entries):
    assert brief(text, **RAID)[1:] == entries


def test_whatever_a_post_leaves_to_be_assumed_is_said(check):
    text = (
        "Cranes\nAiko - 25 pts\n3x Archers (bow, banner) - 24 pts\nany thoughts?\n~Ronin - 30 pts~"
    )
    report = check(text, "a.txt", **RAID)
    assert priced(report) == [("Aiko", 25), ("Archers", 24)]
    assert brief(text, **RAID)[1:] == ["Aiko hero = 25", "Archers warrior 3 bow banner = 24"]
    for named in ("Ronin", "any thoughts?", "'hero'", "'warrior'", "'banner'"):
        assert any(named in warning for warning in report.warnings)


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        ("3x Bows (warior)", "raid", "line 1: rank: 'warior'"),
        ("3x Bows (warrior, elite)", "raid", "line 1: rank is both"),
        ("Platoon: usmc\n- Medik", "dmz", "Did you mean 'medic'"),
        ("Game: Kensei: Raid\n- Medic", "dmz", "is for raid"),
        ("Spears,warrior,3,15", "raid", "not clear what '3,15' is"),
        ("Dear all,\nsee you on Friday", "raid", "no list was found"),
    ],
)
def test_a_post_that_cannot_be_read_is_refused_with_its_cause(check, text, game, cause):
    assert cause in refusal(check, text, "a.txt", game=game, points=100)


@pytest.mark.parametrize("title", ["Kensei: Raid", "KENSEI RAID", "Kensei"])
def test_a_game_is_known_by_its_printed_title(check, title):
    assert check(f'game = "{title}"\npoints = 100').game == "raid"
    assert check(f"Game,{title}\nname,rank\nAiko,hero", "a.csv", points=100).game == "raid"


@pytest.mark.parametrize("game", ["raid", "pioneers"])
def test_units_of_one_name_are_told_apart_in_a_game_and_a_campaign(game):
    names = ["Spears", "Spears 1", "spears", "Bows"]
    text = "\n".join(f"- {name}" + " (hero)" * (game == "raid") for name in names)
    given = {"game": game, "points": 100}
    force = read_force(Source("a", text.encode()), given, FORMS, Reader(stock_house()))
    roster = GAMES[game].roster(force, stock_house())
    assert [unit.name for unit in roster] == ["Spears 2", "Spears 1", "spears 3", "Bows"]


def test_supports_of_one_kind_or_one_name_are_told_apart(check):
    text = "Platoon: USMC\n2x Truck\n2x Bunker (entrenchment)"
    names = [line.name for line in check(text, "a.txt", game="dmz").lines[1:]]
    assert names == ["Truck", "Truck 2", "Bunker 1", "Bunker 2"]
