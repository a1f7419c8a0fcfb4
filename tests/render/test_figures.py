"""Figures, and what has happened to them, as each seat's board shows it."""

from xml.etree import ElementTree

from tests.mapping import Skirmish, unit
from tests.mapping import W as WHITE
from tests.patrolling import GUN, JUNIOR, A, Contact, W, row
from tests.playing import US, VC
from warumpire.board.scene import Scene
from warumpire.engine.history.snapshots import from_json
from warumpire.render.board import picture


def board(table, seat):
    return table.view(seat)["board"]


def test_a_leader_a_gun_and_an_m79_can_be_told_from_riflemen_and_each_army_by_its_hats():
    table = Contact({A: row(50, 90), GUN: row(70, 90, 2), JUNIOR: [(50, 95)], W: row(50, 30)})
    looks = {}
    for man in board(table, VC)["models"]:
        looks.setdefault(man["unit"], []).append(man["emblem"] + "*" * ("leader" in man["marks"]))
    assert looks[A] == ["grenade-launcher", "rifle", "rifle", "rifle"]
    assert (looks[GUN], looks[JUNIOR]) == (["machine-gun", "rifle"], ["leader*"])
    hats = {(man["side"], man["dress"]) for man in board(table, US)["models"] if man["dress"]}
    assert hats == {(US, "helmet"), (VC, "straw-hat")}


def test_a_shot_stays_on_each_sides_board_until_that_side_next_answers():
    table = Contact({GUN: row(50, 70, 2), W: row(50, 40, 6)}).answer(f"1:{GUN}")
    table.rolling(*[6] * 2, *[1] * 7, 6, 6).answer(f"fire:{W}")
    shot = {"sort": "fire", "by": (51.5, 70), "on": (57.5, 40)}
    assert [board(table, seat)["attacks"] for seat in (US, VC)] == [[shot]] * 2
    fallen = board(table, US)["fallen"]
    assert len(fallen) == 6 - table.team(W).men > 0
    assert all(side == VC and (x, y) in row(50, 40, 6) for side, x, y in fallen)

    table.next_phase()
    assert [len(board(table, seat)["attacks"]) for seat in (US, VC)] == [0, 1]
    table.next_phase()
    assert not board(table, VC)["attacks"]


def test_a_unit_has_one_badge_in_which_its_name_stays_text():
    table = Skirmish([unit((40, 50), (43, 50), name="<b>Oda & sons")], [unit((40, 20))])
    drawn = ElementTree.fromstring(picture(from_json(Scene, board(table, "umpire")), "A table"))
    badges = {
        each.get("data-on"): "".join(each.itertext())
        for each in drawn.iter()
        if each.get("class") == "words status"
    }
    assert badges.keys() == table.state.units.keys()
    assert badges[WHITE].startswith("<b>Oda & sons")
