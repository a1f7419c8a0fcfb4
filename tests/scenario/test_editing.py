import random
from contextlib import suppress

import pytest

from tests.asking import refusal
from tests.mapping import SIDES, scenario, wall
from tests.scenario.editing import edited, filled, opened
from warumpire.app.scenarios.fields import used_by
from warumpire.app.scenarios.files import empty_table, models
from warumpire.errors import UmpireError
from warumpire.render.handles import held, swatch
from warumpire.scenario import read_scenario, shaping
from warumpire.scenario.drafts import Pick
from warumpire.scenario.pieces import SORTS

HOUSE = {"kind": "house", "at": (30, 30)}
YARD = {"id": "yard", "at": (45, 80), "size": (40, 18)}
FIRST = Pick("piece", 1)


def first(editor):
    return editor.draft[FIRST]


def said(editor):
    return [str(finding.text) for finding in editor.findings()]


@pytest.mark.parametrize("game", models())
def test_an_empty_table_can_be_played_and_only_lacks_scenery(game):
    findings = opened(empty_table(game).text()).findings()
    assert findings
    assert all("minimum" in str(each.text) and not each.is_fault for each in findings)


def test_every_kind_can_be_drawn_in_each_of_its_shapes():
    empty = opened(scenario())
    for kind in SORTS:
        assert swatch(kind).startswith("<svg")
        for shape in shaping.shapes_for(kind):
            points = [(20, 20), *[(40, 20)] * (shape == "outline"), (40, 35)]
            drawn = edited(empty, "add", "", kind, *points, shape=shape)
            assert read_scenario(drawn.text).layout.pieces[0].kind == kind


def test_a_drag_draws_from_corner_to_corner_on_the_grid_and_a_tap_gives_the_usual_size():
    empty = opened(scenario())
    dragged = edited(empty, "add", "", "hut", (20.1, 30.2), (9.9, 21), shape="rectangle")
    assert first(dragged) == {"kind": "hut", "at": (15, 25.5), "size": (10, 9)}
    tapped = edited(empty, "add", "", "hut", (20.1, 30.2), shape="rectangle")
    assert first(tapped) == {"kind": "hut", "at": (20, 30)}


def test_a_move_stops_at_the_edge_of_the_table_and_keeps_the_shape():
    editor = opened(scenario(wall((10, 10), (30, 15))))
    assert first(edited(editor, "move", "piece 1", "", (-50, 200)))["line"] == ((0, 85), (20, 90))


def test_a_ladder_moves_and_turns_with_its_building():
    editor = opened(scenario(HOUSE | {"ladders": [(30, 24)]}))
    editor = edited(edited(editor, "move", "piece 1", "", (10, 0)), "turn", "piece 1", by=90)
    assert first(editor) == HOUSE | {"at": (40, 30), "angle": 90, "ladders": ((46, 30),)}


def test_dragging_a_corner_leaves_the_opposite_one_where_it_was():
    editor = opened(scenario(HOUSE | {"angle": 90}))
    before = editor.draft.outline_of(FIRST)
    after = edited(editor, "drag", "piece 1", "corner.2", (20, 44)).draft.outline_of(FIRST)
    assert [after[0], after[2]] == [pytest.approx(before[0]), pytest.approx((20, 44))]


def test_a_line_gains_a_point_where_its_middle_is_dragged_and_loses_one_that_is_cleared():
    editor = edited(
        opened(scenario(wall((10, 10), (30, 10)))), "drag", "piece 1", "split.0", (20, 20)
    )
    assert first(editor)["line"] == ((10, 10), (20, 20), (30, 10))
    assert first(filled(editor, "piece 1", "line.0"))["line"] == ((20, 20), (30, 10))


def test_typed_lengths_are_in_the_scenarios_unit_unless_they_say_otherwise():
    editor = opened(scenario(HOUSE | {"at": (9, 9), "size": (5, 4)}, unit="in", table=(36, 36)))
    assert first(filled(editor, "piece 1", "height", "2,5"))["height"] == 6.35
    assert first(filled(editor, "piece 1", "size.1", "12 cm"))["size"] == (12.7, 12)


def test_changing_the_unit_moves_nothing():
    editor = opened(scenario(HOUSE, objective=[{"kind": "survive", "text": "x", "points": 2}]))
    in_inches = filled(editor, "", "unit", "in")
    assert 'unit = "in"' in in_inches.text
    assert in_inches.draft.entries == editor.draft.entries


def test_an_edit_that_would_spoil_a_piece_is_refused_with_the_reason():
    editor = opened(scenario(HOUSE))
    assert refusal(filled, editor, "piece 1", "size.0", "4").startswith("Its south side is too")
    assert refusal(filled, editor, "piece 1", "height", "tall").startswith("Height: 'tall'")
    assert "two sides" in refusal(edited, editor, "delete", "side 1")


def test_a_piece_that_changes_its_kind_keeps_its_size_and_loses_what_it_cannot_have():
    editor = opened(scenario(HOUSE | {"doors": ["north"], "height": 9}))
    rock = first(filled(editor, "piece 1", "kind", "rock"))
    assert rock == {"kind": "rock", "at": (30, 30), "size": (12, 10)}


def test_an_objective_keeps_its_target_when_an_earlier_piece_is_deleted():
    burn = {"kind": "burn", "text": "Burn it", "targets": ["house-2"]}
    houses = [HOUSE | {"at": (x, 45)} for x in (15, 45, 75)]
    after = read_scenario(
        edited(opened(scenario(*houses, objective=[burn])), "delete", "piece 1").text
    )
    [target] = (p for p in after.layout.pieces if p.id in after.objectives[0].targets)
    assert target.middle == pytest.approx((45, 45))


def test_deleting_an_area_takes_it_from_the_zones():
    sides = [SIDES[0] | {"zones": ["yard"]}, SIDES[1]]
    editor = edited(opened(scenario(area=[YARD], side=sides)), "delete", "area 1")
    assert "zones" not in editor.draft[Pick("side", 1)]


def mission(kind="carry", targets=("rice", "silk"), **more):
    return opened(
        scenario(
            HOUSE,
            HOUSE | {"at": (60, 30)},
            area=[YARD],
            token=[{"id": id, "name": id, "at": (x, 50)} for id, x in (("rice", 9), ("silk", 19))],
            character=[{"id": "heir", "name": "heir", "side": "white", "rank": "hero"}],
            objective=[{"kind": kind, "text": "Win", "side": "white", "targets": targets} | more],
        )
    )


@pytest.mark.parametrize(
    ("needed", "objective"),
    [
        ("area 1", {"area": "yard"}),
        ("token 2", {}),
        ("piece 2", {"kind": "burn", "targets": ["house-1", "house-2"]}),
        ("character 1", {"kind": "survive", "targets": ["heir", "general"]}),
    ],
)
def test_what_an_objective_needs_is_not_deleted_until_the_objective_is(needed, objective):
    editor = mission(**objective)
    assert "it is needed for “Win”" in refusal(edited, editor, "delete", needed)
    freed = edited(edited(editor, "delete", "objective 1"), "delete", needed)
    assert len(freed.draft.picks()) == len(editor.draft.picks()) - 2


@pytest.mark.parametrize(("name", "typed"), [("name", "inn"), ("kind", "hut")])
def test_a_target_that_is_renamed_or_rebuilt_is_still_the_target(name, typed):
    after = read_scenario(filled(mission("burn", ["house-2"]), "piece 2", name, typed).text)
    assert after.objectives[0].targets == (after.layout.pieces[1].id,)


def test_a_target_that_can_no_longer_burn_is_a_fault():
    [finding] = filled(mission("burn", ["house-2"]), "piece 2", "kind", "rock").findings()
    assert finding.is_fault
    assert "is to be burnt" in str(finding.text)


@pytest.mark.parametrize(
    ("objective", "fault"),
    [
        ({"kind": "kill", "side": "red"}, "the side that is to kill it"),
        ({"kind": "survive"}, "the enemy's side"),
        ({"kind": "escape", "area": "yard"}, "the enemy's side"),
    ],
)
def test_a_character_who_changes_sides_is_a_fault_of_the_objective(objective, fault):
    editor = mission(targets=["heir"], **objective)
    assert said(editor) == []
    [(text, *rest)] = filled(editor, "character 1", "side", "red").findings()
    assert [str(text), *rest] == [f"Win: Heir is on {fault}.", True, Pick("objective", 1)]


def test_walling_off_an_objective_earns_a_warning_until_a_way_is_left():
    editor = edited(opened(scenario()), "add", "", "token", (45, 20))
    editor = filled(edited(editor, "add", "", "objective"), "objective 1", "kind", "carry")
    editor = filled(editor, "objective 1", "targets", "token")
    editor = edited(editor, "add", "", "wall", (0, 50), (90, 50), shape="line")
    assert said(editor) == ["White cannot reach Token 1."]
    assert said(edited(editor, "drag", "piece 1", "line.1", (80, 50))) == []


def test_an_objective_is_worded_to_match_until_the_player_words_it():
    def text(editor):
        return editor.draft[Pick("objective", 1)]["text"]

    editor = edited(opened(scenario(HOUSE, area=[YARD])), "add", "", "objective")
    assert text(editor) == "Hold the yard"
    editor = filled(
        filled(editor, "objective 1", "kind", "burn"), "objective 1", "targets", "house-1"
    )
    assert text(filled(editor, "piece 1", "name", "inn")) == "Burn the inn"
    editor = filled(editor, "objective 1", "text", "Torch it")
    assert text(filled(editor, "piece 1", "name", "inn")) == "Torch it"


def test_a_character_has_the_keys_of_its_games_units():
    editor = edited(opened(scenario()), "add", "", "character")
    editor = filled(filled(editor, "character 1", "rank", "hero"), "character 1", "move", "6in")
    editor = edited(editor, "place", "character 1", "at", (40, 40))
    [hero] = read_scenario(editor.text).characters.values()
    assert (hero.at, hero.entry["rank"], hero.entry["move"]) == ((40, 40), "hero", "6in")
    assert said(editor) == []


def test_each_game_is_offered_only_what_it_plays_with():
    raid, dmz = {"character"}, {"attacks", "jump_offs", "civilians"}
    assert (used_by("raid") & (raid | dmz), used_by("dmz") & (raid | dmz)) == (raid, dmz)
    assert {"objective", "token"} <= used_by("raid") & used_by("dmz")


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("raid", {"burn", "structure"}),
        ("dmz", {"search", "wounded", "civilians", "phases", "reinforcements"}),
    ],
)
def test_nor_is_it_offered_a_key_or_a_kind_that_it_has_no_rule_for(game, own):
    token, aim = {"id": "t", "name": "t", "at": (9, 9)}, {"kind": "carry", "text": "Carry"}
    editor = opened(scenario(HOUSE, game=game, token=[token], objective=[aim]))
    fields = [f for pick in (None, *editor.draft.picks()) for f in editor.form(pick).fields()]
    offered = {word for each in fields for word in (each.name, *dict(each.choices))}
    either = {"burn", "structure", "search", "wounded", "civilians", "phases", "reinforcements"}
    assert offered & either == own


def test_a_search_and_reinforcements_can_be_made_in_the_editor():
    editor = edited(opened(empty_table("dmz").text()), "add", "", "token", (40, 40))
    editor, side = edited(editor, "add", "", "objective"), editor.draft.entries["side"][0]["id"]
    for key, typed in (("kind", "search"), ("side", side), ("targets", "token")):
        editor = filled(editor, "objective 1", key, typed)
    for key, typed in (("reinforcements", "Squad 2, Sniper"), ("arrive_phase", "9")):
        editor = filled(editor, "side 1", key, typed)
    assert not any(each.is_fault for each in editor.findings())
    made = read_scenario(editor.text)
    assert made.objectives[0].targets == ("token",)
    assert made.sides[side].reinforcements == ("Squad 2", "Sniper")


def test_jump_off_points_are_a_fault_until_both_sides_have_some():
    editor = edited(
        opened(empty_table("dmz").text()), "place", "side 1", "jump_offs", (50.8, 101.6)
    )
    assert said(editor) == ["Side: give jump-offs to both, or to neither."]
    editor = edited(editor, "place", "side 2", "jump_offs", (50.8, 20))
    assert "jump-offs = [[20, 40]]" in editor.text
    assert not any(each.is_fault for each in editor.findings())


def at_random(editor, dice):
    """An edit that the page offers, with a value that it might not expect."""

    def point():
        return dice.uniform(-20, 110), dice.uniform(-20, 110)

    pick = dice.choice([None, *editor.draft.picks()])
    field = dice.choice(list(editor.form(pick).fields()))
    words = [id for id, _ in field.choices] or ["", "0", "3", "9, 9", "50", "400", "yes", "é"]
    kind = dice.choice([dice.choice(list(SORTS)), "area", "token", "character", "objective"])
    of, shape = str(pick or ""), dice.choice(shaping.shapes_for(kind))
    handles = pick and pick.sort != "objective" and list(shaping.handles(editor.draft, pick))
    do = dice.choice(["copy", "delete", "back", "move", "turn", "scale", "place"])
    return dice.choice(
        [
            *[lambda: filled(editor, of, field.name, dice.choice(words))] * 3,
            lambda: edited(editor, "add", "", kind, point(), point(), point(), shape=shape),
            lambda: edited(editor, "drag", of, dice.choice(handles).id if handles else "", point()),
            lambda: edited(editor, do, of, field.name, point(), by=dice.uniform(-90, 90)),
        ]
    )()


@pytest.mark.parametrize("game", models())
def test_any_run_of_edits_leaves_a_scenario_that_can_be_drawn_and_checked(game):
    editor, dice = opened(empty_table(game).text()), random.Random(1)
    texts = set()
    for _ in range(60):
        with suppress(UmpireError):
            editor = at_random(editor, dice)
        assert editor.draft.text() == editor.text
        texts.add(editor.text)
    assert len(texts) > 15
    assert all(held(editor.draft, pick) for pick in editor.draft.picks("piece", "area"))
    assert all(finding.text for finding in editor.findings())
