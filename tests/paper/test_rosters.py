from itertools import combinations

import pytest
import tomli_w
from PIL import ImageChops, ImageStat

from tests.printed import A4, LETTER, MM, drawing_of, holds, pages_of, picture_of, text_of
from warumpire.app import printing
from warumpire.app.rules.catalogue import open_house, rule_by_id
from warumpire.files import Source
from warumpire.forces.form import MOST_ENTRIES

NAMES = [
    "=1+1",
    "<script>alert(1)</script>",
    '#panic("no")',
    "*bold* _slanted_ $x$ @label \\",
    "Compañía Ibáñez",
    "Größe Jäger",
    "Tiểu đội Nguyễn Thị Định",
    "武田信玄の旗本",
]
FOOT = 17


def roster(paper=A4, house=None, **force):
    source = Source.of_text("force.toml", tomli_w.dumps(force))
    return printing.roster(source, {}, open_house(house), paper)


def raiders(*units, **more):
    return roster(game="raid", points=100, unit=[{"rank": "hero", **u} for u in units], **more)


def says_rule(text, id):
    return holds(text.replace("†", ""), rule_by_id(id).under(open_house(None)).summary)


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_the_largest_force_has_every_unit_and_rule_and_no_blank_page(paper):
    units = [
        {"name": f"Band {n} of the host", "rank": "warrior", "figures": 3}
        for n in range(MOST_ENTRIES)
    ]
    units[0] |= {"title": "undead", "equipment": ["firearm"], "pioneer": "elite"}
    units[20] |= {"notes": "They march on and on. " * 90, "figures": 500, "wounds": 50}
    pdf = roster(paper, game="raid", points=200, unit=units).pdf
    pages = pages_of(pdf, FOOT)
    text = " ".join(pages)
    assert len(pages) > 5
    assert min(map(len, pages)) > 50
    assert [unit["name"] for unit in units if unit["name"] not in text] == []
    assert text.count("march") == 90
    for id in ("raid.titles", "raid.shoot", "raid.cohesion", "pioneers.bridge"):
        assert says_rule(text, id)
    with drawing_of(pdf) as document:
        size = document.pages[0].width / MM, document.pages[0].height / MM
    assert size == pytest.approx((paper.width, paper.height), abs=0.01)


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_a_platoon_with_every_support_has_each_with_its_rules_and_no_blank_page(paper):
    options = open_house(None).choices("dmz.supports")
    supports = [{"option": option.id, "squad": 1} for option in options]
    pages = pages_of(roster(paper, game="dmz", platoon="usmc", support=supports).pdf, FOOT)
    text = " ".join(pages)
    assert min(map(len, pages)) > 50
    wanted = [*(option.label for option in options), "Team 4C", "with the scout", "engine damaged"]
    assert [each for each in wanted if not holds(text, each)] == []
    for id in ("claymore", "booby-trap", "scout-loyalty", "barrage", "vehicles"):
        assert says_rule(text, f"dmz.{id}")


def boxes(pdf):
    with drawing_of(pdf) as document:
        return sum(abs(box["width"] / MM - 3.3) < 0.05 for box in document.pages[0].rects)


def test_there_is_a_box_for_each_wound_of_each_figure_and_for_each_stun():
    unit = {"rank": "elite", "figures": 4}
    assert boxes(raiders(unit).pdf) == 4 * 3 + 2
    assert boxes(raiders(unit, house={"raid.profiles.elite.wounds": 5}).pdf) == 4 * 5 + 2


def test_a_stand_in_is_marked_and_a_players_own_value_is_not():
    text = text_of(raiders({"attack": 17, "equipment": ["horse"]}).pdf)
    assert holds(text, "ATTACK 17 INIT. 2† HONOUR 5† WOUNDS 4 MOVE 15 cm†")
    assert "not official" in text


def test_an_illegal_force_is_printed_with_each_fault():
    printout = raiders({"name": "Twins", "figures": 2})
    text = text_of(printout.pdf)
    assert len(printout.faults) == 2
    assert holds(text, "Not legal, with 2 faults")
    assert holds(text, "Twins has 2 figures, but a hero stands alone. Make each one a unit of 1.")


def test_names_come_out_as_text_whatever_they_look_like():
    printout = raiders(*({"name": name} for name in NAMES), name=NAMES[2])
    text = text_of(printout.pdf)
    assert [name for name in NAMES if not holds(text, name)] == []
    assert printout.warnings == []


def test_kanji_and_vietnamese_letters_each_have_a_shape_of_their_own():
    """An empty box would be the same for every one."""
    letters = "武田髙ễộ"
    pdf = roster(game="pioneers", name=" ".join(letters)).pdf
    picture = picture_of(pdf, scale=2)
    with drawing_of(pdf) as document:
        drawn = [char for char in document.pages[0].chars if char["text"] in letters]
    crops = [picture.crop([2 * c[side] for side in ("x0", "top", "x1", "bottom")]) for c in drawn]
    shapes = [crop.resize((12, 12)) for crop in crops]
    assert len(shapes) == len(letters)
    for one, other in combinations(shapes, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 10
    assert all("NotoSansCJK" in char["fontname"] for char in drawn[:3])


def test_a_character_that_no_font_has_is_named_in_a_warning_which_is_on_the_page_too():
    printout = raiders({"name": "Dragon 🐉 ก"})
    [warning] = map(str, printout.warnings)
    assert "U+0E01 (thai character ko kai), U+1F409 (dragon)" in warning
    assert holds(text_of(printout.pdf), warning)
    assert holds(text_of(printout.pdf), "Dragon ? ?")


def test_a_name_with_no_spaces_stays_on_the_page():
    pdf = raiders({"name": "W" * 120, "notes": "x-" + "m" * 100}, name="Ж" * 120).pdf
    with drawing_of(pdf) as document:
        page = document.pages[0]
        assert max(char["x1"] for char in page.chars) < page.width - 10 * MM
