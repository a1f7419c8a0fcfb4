"""Force files as people really save them."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warumpire
from tests.asking import SAMPLES, force, refusal
from tests.forces.workbooks import workbook
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import stock_house
from warumpire.files import Source

RAID = {"game": "raid", "points": 100}
TOML = (SAMPLES / "night-herons.toml").read_text(encoding="utf-8")
CSV = (SAMPLES / "night-herons.csv").read_text(encoding="utf-8")
HEADINGS, *ROWS = [line.split(",") for line in CSV.splitlines()]


def essentials(report):
    return report.legal, report.points, report.limit, report.lines


HERONS = essentials(warumpire.check(SAMPLES / "night-herons.toml"))


@pytest.mark.parametrize(
    ("name", "heading", "points"),
    [
        ("field-company.toml", {}, 56),
        ("marines-1967.toml", {}, 11),
        ("marines-1967.csv", {}, 11),
        ("night-herons.toml", {}, 100),
        ("night-herons.csv", RAID, 100),
        ("night-herons.xlsx", RAID, 100),
        ("village-guerrillas.toml", {}, 4),
    ],
)
def test_each_sample_of_format_1_opens(name, heading, points):
    report = warumpire.check(SAMPLES / name, **heading)
    assert (report.legal, report.points, report.warnings) == (True, points, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_end(check, encoding, line_end):
    assert essentials(check(TOML.replace("\n", line_end).encode(encoding))) == HERONS
    assert (
        essentials(check(CSV.replace("\n", line_end).encode(encoding), "a.csv", **RAID)) == HERONS
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Señora Muñoz", "cp1252"),
        ("Müllers Schützen", "cp1252"),
        ("Café", "cp1252"),
        ("Ayame’s Guard – élite", "cp1252"),
        ("甲賀の影", "cp932"),
    ],
)
def test_an_older_encoding_is_read_and_named(check, name, encoding):
    report = check(CSV.replace("Shadows of Kōga", name).encode(encoding), "a.csv", **RAID)
    assert report.lines[1].name == name
    assert "is not UTF-8, and was read as" in report.warnings[0]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Doña Aiko", "Compañía"], "cp1252"), (["Госпожа Айко", "Ночные цапли"], "cp1251")],
)
def test_a_short_list_in_an_older_encoding_keeps_its_names(check, names, encoding):
    text = "name;rank;figures\n{};hero;1\n{};warrior;3\n".format(*names)
    assert [line.name for line in check(text.encode(encoding), "a.csv", **RAID).lines] == names


def test_the_report_says_when_curly_quotes_were_mended(check):
    [warning] = check(TOML.replace('"hero"', "“hero”").replace('"bow"', "“bow”")).warnings
    assert "has curly quotes, which were read as straight ones" in warning
    assert check(TOML.replace("Shadows", "“Shadows”")).warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        TOML.replace('"hero"', "“hero”").replace('["spear"]', "[„spear“]"),
        TOML.replace('"hero"', "Hero # the general").replace("cost = 25", "cost = 25,0"),
        TOML.replace("rank", "RANK").replace("[[unit]]", "[[Units]]").replace("game", "Game"),
        TOML.replace(" = ", "\u00a0=\u00a0"),
        TOML.replace('["bow"]', '"Bow"').replace("figures = 3", 'figures = "3"'),
        TOML.replace("ō", "o\u0304"),
        f"```toml\nformat = 1\n{TOML}```\n",
    ],
)
def test_toml_as_it_is_really_typed(check, text):
    assert essentials(check(text)) == HERONS


@pytest.mark.parametrize(
    "text",
    [
        *(CSV.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace(",", ";").replace("25", "25,00").replace(";5;", ";5 pts;"),
        "Night Herons, December,,,,\n,,,,,\n" + CSV.replace("\n", "\n\n") + ",,,,,\n",
        CSV.replace("name,rank,figures", " NAME ,Rank,Figures:").replace("hero", "HERO"),
        "".join(f",{line},,\n" for line in CSV.splitlines()),
        "".join(line.rstrip(",") + "\n" for line in CSV.splitlines()),
        CSV.replace("Spearmen", ",".join(HEADINGS) + "\nSpearmen"),
        CSV + "Total,,10,100,,\n",
        CSV + "Total cost:,,,100,,\n",
        CSV + ",,10,100,,\n",
        CSV.replace("Spearmen", "# the rank and file, unpainted\nSpearmen"),
        CSV.replace("keywords", "keywords,Remarks").replace("bow,", 'bow,,"new, and\nunpainted"'),
    ],
)
def test_csv_as_it_is_really_saved(check, text):
    assert essentials(check(text, "a.csv", **RAID)) == HERONS


@pytest.mark.parametrize(
    "above",
    [
        "Game,Raid\nPoints,100\n",
        "Game,Points\nraid,100\n",
        "Points,100,,Game,raid\n",
        "game: raid\npoints: 100 pts\n",
        "Night Herons (Kensei: Raid)\nPoints limit: 100\n",
    ],
)
def test_the_heading_may_stand_above_the_table(check, above):
    assert essentials(check(above + CSV, "a.csv")) == HERONS


@pytest.mark.parametrize("text", [TOML, CSV, CSV.replace(",", "\t")])
def test_text_with_no_telling_name_is_recognised(check, text):
    assert essentials(check(text, "pasted.txt", **RAID)) == HERONS


def test_a_workbook_with_a_title_typed_numbers_and_other_sheets(check):
    def edit(sheet):
        sheet.merge_cells("A1:F1")
        sheet.parent.create_sheet("Read me", 0).append(["Painted in 2024"])
        old = sheet.parent.create_sheet("Old")
        old.append(HEADINGS)
        old.sheet_state = "hidden"

    rows = [[float(cell) if cell.isdigit() else cell for cell in row] for row in ROWS]
    content = workbook([["Night Herons"], [], HEADINGS, *rows], edit)
    assert essentials(check(content, "a.xlsx", **RAID)) == HERONS


@pytest.mark.parametrize("cell", ["XFD1", "A1048576"])
def test_a_far_cell_with_only_a_format_is_no_matter(check, cell):
    content = workbook(
        [HEADINGS, *ROWS], lambda sheet: setattr(sheet[cell], "number_format", "0.0")
    )
    assert essentials(check(content, "a.xlsx", **RAID)) == HERONS


def test_no_row_that_could_be_a_unit_is_dropped_in_silence(check):
    assert check(CSV.replace("Spearmen", "# 1 Squad"), "a.csv", **RAID).points == 100
    [warning] = check("Big,elite,5,50\n" + CSV, "a.csv", **RAID).warnings
    assert warning == "Row 1 was skipped, as it is above the headings."


def test_a_platoon_with_few_supports_or_none(check):
    assert check("game,platoon,year,points\ndmz,usmc,1967,4", "a.csv").limit == 4
    report = check("Name;Marines\nPlatoon;usmc\nPoints;4\noption\nm48", "a.csv", game="dmz")
    assert (report.name, report.points, report.legal) == ("Marines", 8, False)


def test_a_cell_merged_down_speaks_for_each_row(check):
    content = workbook([HEADINGS, *ROWS], lambda sheet: sheet.merge_cells("E4:E5"))
    assert check(content, "a.xlsx", **RAID).lines[3].detail.endswith("spear")


def test_arguments_replace_the_files_limit_but_not_its_game(check):
    assert check(TOML, Points=150).limit == 150
    assert "for raid, and cannot be checked as dmz" in refusal(check, TOML, game="dmz")
    assert "Did you mean 'points'" in refusal(check, TOML, pionts=150)


def zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return content.getvalue()


BAD_FILES = {
    "a scenario, and not a force": ("a.toml", 'title = "Ford"\nunit = "in"\ntable = [72, 48]'),
    "Did you mean 'figures'": ("a.toml", TOML.replace("figures", "figurs")),
    "Did you mean 'points'": ("a.toml", TOML.replace("points", "ponts")),
    "Did you mean 'unit'": ("a.toml", TOML.replace("[[unit]]", "[[uint]]")),
    "unit 3 ('Spearmen'): rank: 'warior' is not one of the choices": (
        "a.toml",
        TOML.replace("warrior", "warior"),
    ),
    "lists [[unit]], not [[support]]": ("a.toml", TOML.replace("[[unit]]", "[[support]]")),
    "[[double brackets]]": ("a.toml", TOML.replace("[[unit]]", "[unit]")),
    "line 2 is not valid TOML": ("a.toml", TOML.replace('Herons"', "Herons")),
    "given twice": ("a.toml", "Points = 150\n" + TOML),
    "3.5 is not a whole number": ("a.toml", TOML.replace("figures = 3", "figures = 3.5")),
    "-25 is too low": ("a.toml", TOML.replace("25", "-25")),
    "nan is not a number": ("a.toml", TOML.replace("25", "nan")),
    "in format 2": ("a.toml", "format = 2\n" + TOML),
    "empty": ("a.toml", " \n"),
    "nested too deeply": ("a.toml", "a = " + "[" * 5000),
    "limit is 16 levels": ("a.toml", "a." * 50_000 + "a = 1"),
    "thousands of digits": ("a.toml", "points = " + "9" * 9000),
    "too many units": ("a.toml", force("unit", [{"rank": "hero"}] * 201, game="raid")),
    "limit for text is 256 KB": ("a.toml", "#" * 300_000),
    "limit is 10000 lines": ("a.toml", "a\n" * 10_001),
    "limit is 2 MB": ("a.toml", "#" * 3_000_000),
    "Did you mean 'keywords'": ("a.csv", CSV.replace("keywords", "keywrds")),
    "Did you mean 'general'": ("a.csv", CSV.replace("keywords", "keywords,genral")),
    "two columns headed": ("a.csv", CSV.replace("keywords", "Cost")),
    "row 2: 'x' in column 7 has no heading": ("a.csv", CSV.replace("armour,", "armour,,x")),
    "row 2: a quotation mark": ("a.csv", CSV.replace("Lady", '"Lady')),
    "points is both '25' and '10'": ("a.csv", CSV.replace("cost", "limit")),
    "row 1: 'Ponts, 150' is not understood": ("a.csv", "Ponts,150\n" + CSV),
    "'Points, 150, 5' is not understood": ("a.csv", "Points,150,5\n" + CSV),
    "Did you mean 'game'": ("a.csv", "Points,150,Gmae,raid\n" + CSV),
    "no row of headings": ("a.csv", CSV.partition("\n")[2]),
    "2000 rows": ("a.csv", CSV + "a,hero\n" * 2000),
    "not a text file": ("a.csv", bytes(range(128))),
    "old Excel file": ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(100)),
    "not an XLSX workbook": ("a.ods", zipped({"content.xml": "<a/>"})),
    "damaged": ("a.xlsx", workbook([HEADINGS])[:900]),
    "once unpacked": ("a.xlsx", zipped({"xl/worksheets/sheet1.xml": bytes(20_000_000)})),
    "40,000 cells": ("a.xlsx", zipped({"xl/worksheets/sheet1.xml": b"<c/>" * 40_001})),
    "'=5*5' is not a number": ("a.xlsx", workbook([HEADINGS, ["Ayame", "hero", 1, "=5*5"]])),
    "100 columns": ("a.xlsx", workbook([HEADINGS], lambda sheet: sheet.cell(2, 16_000, "x"))),
    "too large. The limit is 2000": (
        "a.xlsx",
        workbook([HEADINGS], lambda sheet: sheet.cell(10**6, 1, "x")),
    ),
    "each hold a table": (
        "a.xlsx",
        workbook([HEADINGS], lambda sheet: sheet.parent.copy_worksheet(sheet)),
    ),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(check, cause):
    name, content = BAD_FILES[cause]
    said = refusal(check, content, name, **RAID)
    assert said.startswith(f"{name}: ")
    assert cause in said


def test_a_spreadsheet_must_be_told_its_game(check):
    assert "game: missing" in refusal(check, CSV, "a.csv")


def test_every_unreadable_value_is_named_at_once(check):
    said = refusal(check, CSV.replace("hero", "heor").replace("bow", "bwo"), "a.csv", **RAID)
    assert [line.split(": ")[1:3] for line in said.splitlines()] == [
        ["row 2", "rank"],
        ["row 5", "equipment"],
    ]


@pytest.mark.parametrize("path", ["missing.toml", ".", "nul\0", 7])
def test_a_path_that_is_no_file_is_refused(path):
    assert refusal(warumpire.check, path).startswith(("Cannot read", "7 is not the path"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["night-herons.toml", "marines-1967.csv", "night-herons.xlsx"])
@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4)), min_size=1, max_size=3
    )
)
def test_a_damaged_file_gives_a_report_or_a_refusal(name, edits):
    content = bytearray((SAMPLES / name).read_bytes())
    for where, cut, insert in edits:
        at = int(where * len(content))
        content[at : at + cut] = insert
    try:
        said = desk.check(Source(name, bytes(content)), {"points": 100}, stock_house()).summary
    except warumpire.UmpireError as error:
        said = str(error)
    assert said.startswith((name, "legal", "not legal"))
