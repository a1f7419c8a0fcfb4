from contextlib import suppress
from copy import deepcopy
from math import cos, sin
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.asking import refusal
from tests.scenario.editing import as_file, photo, portal, vtt, xy
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.editing import Editor
from warumpire.app.scenarios.files import empty_table, imported_map
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.scenario import read_scenario
from warumpire.scenario.vtt import read_map
from warumpire.store.pictures import Pictures

ROOM = vtt(
    [(4, 6), (2, 6), (2, 2), (8, 2), (8, 6), (5, 6)],
    portals=[portal((4, 6), (5, 6))],
    objects_line_of_sight=[xy((5, 3), (6, 3), (6, 4), (5, 3))],
    picture=photo(),
)


def read(document, square=4):
    found = read_map(as_file(document), square)
    return found._replace(notes=list(map(str, found.notes)))


def lines(document):
    return sorted(min(p["line"], p["line"][::-1]) for p in read(document).pieces)


def test_walls_and_closed_portals_become_scenery_and_the_image_the_backdrop(club):
    kept = imported_map(club, Source("old_mill.dd2vtt", as_file(ROOM)), "raid", "2in")
    mill = read_scenario(club.scenarios.find(kept.id).text)
    assert (mill.title, mill.table) == ("Old mill", (50.8, 50.8))
    assert list(map(str, kept.notes)) == ["It has 2 walls and 1 shut door."]
    [door] = (piece for piece in mill.layout.pieces if piece.kind == "gate")
    assert (door.outline, door.shut) == (((20.32, 30.48), (25.4, 30.48)), True)
    assert Pictures(club.database).find(mill.backdrop)


def ordinary(club, name):
    file = Source.at(Path(__file__).parents[1] / "samples" / "inputs" / f"{name}.dd2vtt")
    kept = imported_map(club, file, "raid", "4cm")
    return club.scenarios.find(kept.id).text, list(map(str, kept.notes))


def gates(text):
    return [piece for piece in read_scenario(text).layout.pieces if piece.kind == "gate"]


def test_a_door_and_its_frame_are_one_gate(club):
    assert len(gates(ordinary(club, "door-in-frame")[0])) == 1
    twins = [portal((4, 6), (5, 6)), portal((5.1, 6.1), (3.9, 6.1)), portal((5, 6), (6, 6))]
    found = read(vtt(portals=[*twins, portal((4, 6), (5, 6), closed=False)]))
    assert (len(found.pieces), found.notes) == (2, ["It has 0 walls and 2 shut doors."])


def test_past_the_limit_the_door_is_kept_and_the_note_counts_what_is(club):
    text, notes = ordinary(club, "many-pillars")
    assert (len(gates(text)), notes[0]) == (1, "It has 199 walls and 1 shut door.")


def test_the_usual_mission_is_shown_and_is_warned_of_if_it_is_walled_in(club):
    editor = Editor(ordinary(club, "sealed-room")[0], stock_house())
    assert "centre" in str(editor.usual_mission)
    assert [str(each.text) for each in editor.findings()] == ["No side can reach the centre."]


def test_no_placeholder_is_given_as_a_briefing(club):
    text, _ = ordinary(club, "sealed-room")
    stored = f'briefing = "Say here why the two sides meet, and what each must do."\n{text}'
    assert (read_scenario(text).briefing, read_scenario(stored).briefing) == ("", "")


def test_the_origin_is_subtracted_and_walls_are_clipped_to_the_map():
    in_and_out = [(15, 25), (25, 25), (25, 40), (27, 40), (27, 28)]
    cropped = vtt(in_and_out, [(0, 0), (5, 5)], origin=(20, 20))
    assert lines(cropped) == [((0, 20), (20, 20), (20, 40)), ((28, 32), (28, 40))]


def test_legs_of_no_length_are_dropped_and_legs_that_meet_are_one_wall():
    legs = [(1, 1), (1, 1), (2, 1)], [(3, 1), (2, 1)], [(3, 1), (3, 4)], [(7, 7), (7, 7)], [(9, 9)]
    assert lines(vtt(*legs)) == [((4, 4), (12, 4), (12, 16))]


def test_a_finely_drawn_curve_keeps_its_course_in_few_points():
    [ring] = lines(vtt([(5 + 4 * cos(n / 100), 5 + 4 * sin(n / 100)) for n in range(600)]))
    assert 15 < len(ring) < 40
    assert all(abs(complex(x - 20, y - 20)) == pytest.approx(16, abs=0.02) for x, y in ring)


def test_a_portal_that_is_not_closed_blocks_nothing():
    found = read(vtt([(1, 1), (4, 1)], portals=[portal((4, 1), (5, 1), closed=False)]))
    assert [piece["kind"] for piece in found.pieces] == ["wall"]
    assert "gaps in the walls: it has 1" in found.notes[-1]


@pytest.mark.parametrize(("format", "warns"), [(0.2, False), (1, False), (2.5, True), ("x", True)])
def test_an_unknown_format_only_earns_a_warning(format, warns):
    found = read(vtt([(1, 1), (4, 1)], format=format))
    assert (len(found.pieces), "new to us" in found.notes[0]) == (1, warns)


def test_a_map_says_what_it_lacks():
    assert "no walls or doors" in read(vtt()).notes[0]
    assert (
        "too wide for 1 door"
        in read(ROOM | vtt(size=(20, 20)) | {"portals": ROOM["portals"]}, 2).notes[-1]
    )
    crowded = read(vtt(*([(n / 30, 1), (n / 30, 2 + n / 50)] for n in range(250))))
    assert len(crowded.pieces) == 200
    assert "shortest 50 more were left out" in crowded.notes[-1]


def test_a_map_whose_picture_is_damaged_still_gives_its_walls(club):
    file = Source("a.uvtt", as_file(vtt([(1, 1), (4, 1)], picture=photo()[:50])))
    assert "no backdrop, as the picture is damaged" in str(
        imported_map(club, file, "dmz", "4").notes[-1]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_file(ROOM)[:-9], "cut short"),
        (b"[" * 100_000, "not a Universal VTT map"),
        (b"{}", "no `resolution`"),
        (as_file(vtt(size=(200, 100))), "Give a square of 0.3 to 2 cm"),
        (as_file(vtt(size=(200, 2))), "fits no table"),
        (as_file(vtt([(1, 1), (float("nan"), 2)])), "line_of_sight: a point lies over"),
        (as_file(vtt([(1, 1)] * 20_001)), "The limit is 20000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_usable_map_is_refused_with_the_cause(content, cause):
    assert cause in refusal(read_map, content, 4)


def test_a_map_may_be_saved_with_a_byte_order_mark():
    assert read_map(as_file(ROOM).decode().encode("utf-8-sig"), 4) == read_map(as_file(ROOM), 4)


def slots(part):
    """Each place in a document that holds a value."""
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in keys:
        yield part, key
        yield from slots(part[key])


NUMBERS = st.floats(-20, 20) | st.floats() | st.integers() | st.just(10**400)
JUNK = st.recursive(
    NUMBERS | st.none() | st.booleans() | st.sampled_from(["", "3", "é"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=3,
)


@given(st.lists(st.tuples(st.integers(0, 999), NUMBERS | JUNK), min_size=1, max_size=3))
def test_a_mangled_map_is_refused_or_gives_a_scenario_that_reads(changes):
    document, draft = deepcopy(ROOM), empty_table("raid")
    for number, value in changes:
        holder, key = (places := list(slots(document)))[number % len(places)]
        holder[key] = deepcopy(value)
    found = None
    with suppress(UmpireError):
        found = read(document)
    if found:
        draft.heading["table"], draft.entries["piece"] = found.table, found.pieces
        assert len(read_scenario(draft.text()).layout.pieces) == len(found.pieces)
