"""Lengths are measured from the lines that the PDF draws."""

from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.printed import A4, LETTER, MM, drawing_of, holds, pages_of, text_of
from warumpire.app import printing
from warumpire.app.rules.catalogue import open_house
from warumpire.board.shapes import Box, contains, off_centre, stepped
from warumpire.lengths import cm
from warumpire.paper import FanBand, counters, fan
from warumpire.paper.nesting import nested
from warumpire.plugins.installed import GAMES

INCH = 25.4


def near(length):
    return pytest.approx(length, abs=0.5)


def markers(game, paper=A4, house=None):
    return printing.markers(GAMES[game], open_house(house), paper)


def drawn(pdf, number=0):
    """The points of each line on a page, in millimetres."""
    with drawing_of(pdf) as document:
        page = document.pages[number]
        shapes = (*page.curves, *page.rects, *page.lines)
    return [[(x / MM, y / MM) for x, y in shape["pts"]] for shape in shapes]


def lengths(shapes, depth):
    boxes = map(Box.around, shapes)
    return {round(b.east - b.west, 1) for b in boxes if abs(b.south - b.north - depth) < 0.05}


@pytest.mark.parametrize(
    ("paper", "house", "inches", "degrees"),
    [
        (A4, None, [4, 8, 12, 16], 90),
        (LETTER, {"dmz.claymore-arc": 60, "dmz.claymore-bands.far.up-to": 14}, [4, 8, 12, 14], 60),
    ],
)
def test_the_claymores_arc_and_bands_are_true_and_each_page_has_a_ruler(
    paper, house, inches, degrees
):
    pdf = markers("dmz", paper, house).pdf
    shapes, pages = drawn(pdf), pages_of(pdf)
    *bands, outline = [shape for shape in shapes if len(shape) > degrees]
    apex, *rim = outline[: degrees + 2]
    for arc, reach in zip([*bands, rim], inches, strict=True):
        assert [dist(apex, point) for point in arc] == near([reach * INCH] * len(arc))
    assert off_centre(apex, 90, rim[-1]) == pytest.approx(degrees, abs=0.05)
    assert len(pages) > 2
    assert lengths(shapes, depth=0) >= {100, 4 * INCH}
    assert all("10 cm" in page and "4 in" in page for page in pages)


def test_gauges_and_trench_sections_are_true_and_follow_the_house_rules():
    shapes = drawn(markers("raid").pdf)
    assert lengths(shapes, depth=13) == {25, 30, 50, 100, 200}
    assert lengths(shapes, depth=16) == {4 * INCH}
    pdf = markers("raid", LETTER, {"raid.cohesion": "1.5in", "pioneers.section-length": "8cm"}).pdf
    shapes = drawn(pdf)
    assert lengths(shapes, depth=13) == {38.1, 30, 50, 100, 200}
    assert lengths(shapes, depth=16) == {80}
    assert holds(text_of(pdf), '1.5"◆ Cohesion')


def test_there_are_as_many_sections_as_the_best_pioneers_could_build():
    text = text_of(markers("pioneers", house={"pioneers.levels.elite.checks": 3}).pdf)
    assert text.count("Sandbags") == 5


def test_a_template_that_would_take_a_ream_is_left_out_with_a_warning():
    printout = markers("raid", house={"raid.unit-spread": "10m"})
    warning = "Widest spread of a unit is left out, as it would cover more than 24 pages."
    assert list(map(str, printout.warnings)) == [warning]
    assert holds(text_of(printout.pdf), warning)


@settings(max_examples=25)
@given(st.integers(1, 45), st.integers(1, 360), st.sampled_from([A4, LETTER]))
def test_parts_stay_on_the_page_never_overlap_and_leave_out_nothing(reach, degrees, paper):
    template, room = fan("Arc", degrees, [FanBand(cm(reach), "", ["All"])]), paper.room_for_cutouts
    pages = nested([template, *counters(20, "Used")], room)
    for parts in pages:
        boxes = [
            Box(x + 0.02, y + 0.02, x + width - 0.02, y + depth - 0.02)
            for (x, y), (width, depth) in ((part.at, part.size) for part in parts)
        ]
        assert all(Box(0, 0, *room).holds(box.east, box.south) for box in boxes)
        assert not any(box.meets(other) for n, box in enumerate(boxes) for other in boxes[:n])
    windows = [part.window for parts in pages for part in parts if part.cutout.name == "Arc"]
    points = (stepped((0, 0), a + 0.5, r * reach) for a in range(0, 360, 7) for r in (1, 5, 9.9))
    for point in (each for each in points if contains(template.outline, each)):
        assert sum(window.holds(*point) for window in windows) == 1
