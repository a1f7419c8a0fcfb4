"""Each rule of the supplement, enforced by geometry."""

from itertools import combinations, product
from math import dist

import pytest

from tests.asking import refusal
from tests.mapping import R, Skirmish, W, unit, wall
from tests.playing import Table
from warumpire.app.play.roll_odds import prospects
from warumpire.board.bases import gap, widest_link
from warumpire.board.shapes import crossing
from warumpire.games.raid.screen.survey import RaidSurvey

TRIO = unit((27, 50), (30, 50), (33, 50))
FAR = [unit((5, 5))]


def test_a_unit_is_moved_in_one_gesture_as_far_as_it_can_go_in_cohesion():
    table = Skirmish([TRIO], FAR).answer("move", {"to": [30, 10]})
    assert table.spots(W) == [(27, 40, 0), (30, 40, 0), (33, 40, 0)]


def test_a_unit_files_through_a_door():
    house = {"kind": "house", "at": (30, 41), "size": (12, 10)}
    table = Skirmish([TRIO], FAR, house).answer("move", {"to": [30, 41]})
    assert all(24 < x < 36 and 36 < y < 46 for x, y, _ in table.spots(W))


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ([27, 39.99], "That is 10.01 cm, and the limit is 10 cm. (raid.move)"),
        ([24.99, 50], "A gap of 2.51 cm is more than its cohesion of 2.5 cm. (raid.cohesion)"),
        ([29, 50], "Another figure is there"),
        ([27, 54], "The wall is in the way"),
        ([22, 46], "That is 0.5 cm from an enemy, and it must stay over 1 cm away"),
    ],
)
def test_an_illegal_move_gives_the_distance_the_limit_and_the_rule_as_its_preview_did(first, said):
    table = Skirmish([TRIO], [unit((19, 46))], wall((0, 55), (60, 55))).answer("move")
    plan = {"figures": [first, [30, 50], [33, 50]]}
    refused, shown = refusal(table.answer, plan), table.preview(plan)
    assert said in refused
    assert (shown.legal, shown.text in refused) == (False, True)


def test_cohesion_includes_its_limit_and_is_wider_for_skirmishers_up_to_the_spread():
    Skirmish([TRIO], FAR).answer("move", {"figures": [[25, 50], [30, 50], [33, 50]]})
    line = [(20 + 5 * n, 50) for n in range(5)]
    table = Skirmish([unit(*line, keywords=["skirmishers"])], FAR).answer("move")
    stretched = {"figures": [[15 + 7.5 * n, 50] for n in range(5)]}
    assert "27.5 cm apart, and the limit is 20 cm" in refusal(table.answer, stretched)
    assert table.answer({"figures": [[17.5, 50], *map(list, line[1:])]}).spots(W)[0] == (
        17.5,
        50,
        0,
    )


ARCHERS = unit((30, 80), (33, 80), equipment=["bow"])


@pytest.mark.parametrize(
    ("gap", "shown", "band"),
    [
        (20, "20 cm", "short"),
        (20.004, "20.004 cm", "mid"),
        (40, "40 cm", "mid"),
        (60, "60 cm", "long"),
    ],
)
def test_the_range_on_show_is_the_one_that_is_ruled_on_and_never_contradicts_its_band(
    gap, shown, band
):
    table = Skirmish([ARCHERS], [unit((30, 77.5 - gap))])
    preview = table.preview({"option": f"shoot:{R}"})
    assert f"at {shown}, {band} range" in preview.text
    assert [stroke.points for stroke in preview.sketch.strokes if str(stroke.label) == shown] == [
        ((30, 80), (30, round(77.5 - gap, 3)))
    ]
    assert prospects(preview.stakes).lines[0].startswith("At least one wound")
    assert table.answer(f"shoot:{R}").told("raid.shoot", distance=shown, band=band)
    modifiers = [each["arguments"]["causes"] for each in table.told("raid.shoot", roll="to hit")]
    assert any("-1 for open formation" in each for each in modifiers) == (band != "short")


def test_a_target_that_is_not_offered_says_why():
    table = Skirmish([ARCHERS], [unit((30, 17.49)), unit((10, 60))], wall((0, 65), (25, 65)))
    assert not any(option.startswith("shoot") for option in table.options)
    assert "60.01 cm away, and the limit is 60 cm" in str(table.preview({"on": R}).text)
    assert "out of sight" in str(table.preview({"on": "red-unit-2"}).text)


def test_at_night_only_the_near_and_the_lit_are_seen():
    lantern = {"kind": "lantern", "at": (54, 50)}
    table = Skirmish(
        [ARCHERS], [unit((30, 50)), unit((50, 50)), unit((20, 65))], lantern, night=True
    )
    assert [option for option in table.options if "shoot" in option] == [
        "shoot:red-unit-2",
        "shoot:red-unit-3",
    ]


def test_a_charge_squares_up_by_itself_and_at_most_four_fight_one():
    five = unit(*((24 + 3 * n, 50) for n in range(5)), keywords=["skirmishers"])
    table = Skirmish([five], [unit((30, 45), rank="hero")])
    assert "4 against 1 in contact" in table.preview({"option": f"charge:{R}"}).text
    table.rolling(6).answer(f"charge:{R}")
    assert {(27.5, 45, 0), (32.5, 45, 0), (30, 42.5, 0), (30, 47.5, 0)} < set(table.spots(W))
    assert "4 for figures" in table.log()


def test_a_charge_that_falls_short_advances_and_its_preview_gave_the_chance():
    table = Skirmish([unit((30, 50))], [unit((30, 33.5))])
    assert table.preview({"option": f"charge:{R}"}).brief == "50% to reach"
    table.rolling(3).answer(f"charge:{R}")
    assert table.state.units[W].foes == []
    assert 36.99 < table.spots(W)[0][1] < 42


HERO = unit((30, 50), rank="hero")
WINS = (6, 6, 1, 1, 1, 1, 6)
"""The charge's die, then a hero's five dice of which one hits, and that one wounds."""


def test_only_figures_in_contact_are_removed_and_the_other_wounds_are_lost():
    table = Skirmish([HERO], [unit((30, 45), (30, 42), (30, 39))]).rolling(*[6] * 11)
    table.answer(f"charge:{R}")
    assert table.spots(R) == [(30, 42, 0), (30, 39, 0)]
    assert table.card(R)["markers"] == 0


def test_the_owner_picks_a_casualty_from_those_in_sight():
    table = Skirmish([ARCHERS], [unit((30, 70), (33, 70), (22, 70))], wall((0, 73), (28, 73)))
    table.rolling(6, 6, 1, 6, 6).answer(f"shoot:{R}")
    assert (table.asked["side"], table.options) == ("red", [f"{R}-1", f"{R}-2"])
    assert table.answer(f"{R}-2").spots(R) == [(30, 70, 0), (22, 70, 0)]


def pushed(white, red, *pieces, **more):
    table = Skirmish(white, red, *pieces, **more).rolling(*WINS).answer(f"charge:{R}")
    return table.rolling(6).answer(f"push:{W}-1:{R}-1")


ELITE = unit((30, 45), rank="elite")


def test_a_push_goes_five_straight_back_and_disengages():
    table = pushed([HERO], [ELITE])
    assert (table.spots(R), table.state.units[R].foes) == ([(30, 40, 0)], [])


def test_a_push_stops_at_a_wall():
    assert pushed([HERO], [ELITE], wall((0, 41), (60, 41))).spots(R) == [(30, 42.25, 0)]


def test_a_push_stops_within_1_cm_of_another_enemy_and_is_engaged_with_it():
    table = pushed([HERO, unit((30, 38))], [ELITE])
    assert (table.spots(R), table.state.units[R].foes) == ([(30, 40.5, 0)], ["white-unit-2"])


ROOF = {"kind": "house", "at": (30, 48), "size": (12, 10), "height": 8, "roof": True}
ALOFT = [unit((30, 50, 8), rank="hero")], [unit((30, 45, 8), rank="elite", equipment=["armour"])]


def test_a_push_over_an_edge_is_a_fall_that_ignores_armour_and_a_parapet_stops_it():
    table = pushed(*ALOFT, ROOF)
    assert (table.spots(R)[0][2], table.card(R)["markers"]) == (0, 2)
    assert table.told("raid.fall", height="8 cm", n=2)
    assert table.told("raid.fall-armour")
    assert pushed(*ALOFT, ROOF | {"parapet": True}).spots(R) == [(30, 44.25, 8)]


def test_a_leap_in_mid_move_rolls_and_costs_half_its_height():
    table = Skirmish([unit((28.5, 44, 9))], FAR, ROOF | {"height": 9}).answer("move")
    assert "1 leap to roll for" in table.preview({"to": [28.5, 20]}).text
    table.rolling(5, 4).answer({"to": [28.5, 20]})
    assert table.spots(W) == [(28.5, pytest.approx(38, abs=0.01), 0)]
    assert table.card(W)["markers"] == 1


def test_a_queued_move_that_would_take_a_risky_leap_is_handed_back():
    table = Skirmish([unit((28.5, 44, 9))], FAR, ROOF | {"height": 9})
    for side in ("white", "red"):
        table.act(side, "post", agree=True)
    table.act("white", "queue", unit=W, order="move", to=[28.5, 20])
    table.act("white", "carry-out")
    assert (table.spots(W), table.asked["kind"]) == ([(28.5, 44, 9)], "place")
    assert "That way has 1 leap to roll for" in table.seen("white")["post"]["handed_back"][0]


def test_a_drop_of_five_is_free():
    table = Skirmish([unit((28.5, 44, 5))], FAR, ROOF | {"height": 5}).answer(
        "move", {"to": [28.5, 20]}
    )
    assert (round(table.spots(W)[0][1]), table.told("raid.leap")) == (34, [])


def test_a_hero_leads_only_units_within_ten():
    table = Skirmish([HERO, unit((42.5, 50)), unit((17.4, 50))], FAR).answer("lead")
    assert [field["name"] for field in table.asked["fields"]] == ["white-unit-2"]
    table.answer("ok", "move", "move", {"to": [30, 40]}, "move", {"to": [42.5, 40]})
    assert table.spots("white-unit-2") == [(42.5, 40, 0)]


def test_under_two_orders_at_once_the_moving_group_keeps_cohesion_all_the_way():
    archers = unit((30, 50), (33, 50), (36, 50), equipment=["bow"])
    block = {"kind": "rock", "at": (31, 46.5), "size": (1, 4)}
    table = Skirmish([archers], [unit((60, 50))], block).answer("split", "move", f"shoot:{R}")
    assert "its cohesion" in refusal(table.answer, {"figures": [[25, 50]]})
    table.answer({"to": [20, 50]})
    assert dist(table.spots(W)[0], (33, 50, 0)) <= 5.6
    assert "2 for figures" in table.log()


HUT = {"kind": "house", "id": "inn", "at": (30, 43), "size": (12, 10), "height": 8, "roof": True}


def alight(*others):
    table = Skirmish([unit((35, 49.5)), *others], FAR, HUT)
    return table.rolling(4).answer("interact:ignite:inn")


def maintained(table, *faces):
    """The Maintenance Phase, with these faces for it."""
    table.rolling(*faces)
    for id in table.state.units:
        table.correct(id, used=True)
    return table.answer("done")


def test_only_a_piece_that_is_touched_and_has_structure_can_be_set_alight():
    stone = {"kind": "bunker", "at": (30, 56)}
    table = Skirmish([unit((30, 50.5))], FAR, HUT, stone)
    assert not any("ignite" in option for option in table.options)
    assert alight().card("inn") == {"structure": 10}


def test_a_fire_reaches_three_and_is_worse_for_each_phase_inside():
    table = alight(unit((20, 43), rank="hero"), unit((19.7, 39)), unit((30, 43), rank="hero"))
    maintained(table, 4, 5, 4, 1)
    assert [table.card(f"white-unit-{n}")["markers"] for n in (1, 2, 3, 4)] == [0, 1, 0, 0]
    table.rolling(6, 1, 6, 1, 6, 1, 6, 1).answer("next").until("Who acts").answer("white", W, R)
    table.correct("red-selected", orders=0)
    assert maintained(table, 1, 1, 4, 1).card("white-unit-4")["markers"] == 1


def test_a_figure_that_fails_its_honour_stops_outside_a_burning_building():
    for face, inside in ((3, True), (4, False)):
        table = alight().answer("move").rolling(face).answer({"to": [30, 46]})
        assert (table.spots(W)[0][1] < 48) == inside


def test_a_building_burns_down_under_its_occupants_and_they_fall():
    table = alight(unit((30, 43, 8), rank="hero"))
    table.correct("inn", structure=1)
    maintained(table, 1, 1, 1, 4, 4)
    assert (table.spots("white-unit-2"), table.card("white-unit-2")["markers"]) == (
        [(30, 43, 0)],
        2,
    )
    assert table.view()["board"]["gone"] == ("inn",)


def test_a_door_is_shut_and_then_bars_the_way():
    table = (
        Skirmish([unit((30, 49.5))], FAR, HUT).rolling(4).answer("interact:door:inn-south-door-1")
    )
    assert "no way there" in refusal(table.answer("move").answer, {"figures": [[30, 45]]})


def test_a_unit_that_flees_off_the_table_is_lost():
    table = Skirmish([unit((30, 15))], [unit((30, 5))], ready=True).answer(f"charge:{R}")
    table.rolling(2, 2).answer("flee")
    assert (table.card(R), table.spots(R)) == ({"figures": 0}, [])


def test_correcting_a_units_figures_adds_and_removes_bases():
    table = Skirmish([TRIO], FAR)
    for figures in (1, 0, 4):
        table.correct(W, figures=figures)
        assert len(table.spots(W)) == figures


def test_a_deployment_must_be_in_the_zone_and_one_gesture_finds_the_nearest_place_there():
    table = Table("raid/burn-the-temple-down", mode="screen").until("Deploy Captain")
    assert "wholly inside your zone" in refusal(table.answer, {"figures": [[45, 60]]})
    table.answer({"to": [45, 60]})
    assert next(iter(table.state.units["raiders-unit-1"].stands.values())).base.y > 75


def bases(table, id):
    return [stand.base for stand in table.state.units[id].stands.values()]


def survey(table):
    return RaidSurvey(table.state, table.match.rules)


@pytest.mark.parametrize("rolls", list(product((1, 6), repeat=3))[1:])
def test_all_who_fail_their_honour_stop_with_their_whole_bases_clear_of_the_fire(rolls):
    table = Skirmish([unit((27, 49.5), (30, 49.5), (33, 49.5))], FAR, HUT).rolling(6, 6, 6)
    table.answer("interact:ignite:inn", "move").rolling(*rolls).answer({"to": [30, 41]})
    inn = survey(table).terrain.pieces["inn"]
    for roll, base in zip(rolls, bases(table, W), strict=True):
        assert inn.is_near(base.shrunk(), 0) == (roll == 1)
        assert roll == 1 or dist(base.at, (30, 48)) < 6


@pytest.mark.parametrize("guard", [(30, 46.5, 5), (31, 46, 5)])
def test_a_charger_passes_one_who_holds_the_head_of_a_ladder_to_reach_a_free_side(guard):
    table = Skirmish([HERO], [unit(guard)], HUT | {"ladders": [[30, 49.5]], "height": 5})
    assert "1 against 1 in contact" in table.preview({"option": f"charge:{R}"}).text
    assert table.rolling(6).answer(f"charge:{R}").state.units[W].foes == [R]


def test_a_scattered_unit_that_is_told_to_move_must_close_up():
    table = Skirmish([unit((20, 50), (30, 50), (33, 50))], FAR).answer("move")
    assert "A gap of 7.5 cm" in refusal(table.answer, {"figures": [[20, 50], [30, 50], [33, 50]]})
    assert table.asked["options"][-1]["label"] == "Just close up"
    assert widest_link(bases(table.answer("stay"), W)) <= 2.5
    assert table.spots(W)[1:] == [(30, 50, 0), (33, 50, 0)]


def test_a_unit_in_cohesion_may_stay_put():
    table = Skirmish([TRIO], FAR).answer("move", "stay")
    assert table.spots(W) == [(27, 50, 0), (30, 50, 0), (33, 50, 0)]


@pytest.mark.parametrize(("front", "rows"), [(47, True), (52.5, False)])
def test_a_boat_is_rowed_only_when_each_unit_on_it_is_wholly_aboard(front, rows):
    boat = {"kind": "boat", "id": "punt", "at": (30, 50), "size": (12, 8), "berths": [[30, 25]]}
    table = Skirmish([unit(*((30, front + 3 * n) for n in range(3)))], FAR, boat)
    assert ("interact:row:punt" in table.options) == rows


def test_a_push_is_not_stopped_by_an_enemy_beyond_a_wall():
    table = pushed([HERO, unit((33.3, 40))], [ELITE], wall((31.65, 30), (31.65, 43)))
    assert (table.spots(R), table.state.units[R].foes) == ([(30, 40, 0)], [])
    assert "is out of the fight" in table.log()


def test_bases_that_touch_a_wall_from_either_side_are_not_fighting():
    table = pushed([HERO, unit((30, 39.75))], [ELITE], wall((0, 41), (60, 41)))
    assert (table.spots(R), table.state.units[R].foes) == ([(30, 42.25, 0)], [])


def test_a_push_is_stopped_by_an_enemy_that_was_near_but_not_in_contact():
    table = pushed([HERO, unit((33, 42.6))], [ELITE])
    assert (table.spots(R), table.state.units[R].foes) == ([(30.5, 42.6, 0)], ["white-unit-2"])
    assert "is engaged" in table.log()


def test_a_push_that_goes_nowhere_disengages_until_the_two_close_again():
    table = pushed([HERO], [ELITE], wall((0, 43.75), (60, 43.75)))
    table.correct(R, stun=1)
    assert (table.spots(R), table.state.units[R].foes) == ([(30, 45, 0)], [])
    table.restage("order", lambda game: game.activation_of(game.units[W]).fought.clear())
    assert table.rolling().answer(f"charge:{R}").state.units[R].foes == [W]


def test_a_pushed_figure_passes_a_comrade_and_stays_on_its_own_side_of_a_wall():
    file = unit((30, 45), (30, 42.3), rank="elite")
    table = pushed([HERO], [file], wall((0, 41), (60, 41)))
    (x, y, _), comrade = table.spots(R)
    assert (comrade, table.state.units[R].foes) == ((30, 42.3, 0), [])
    assert y > 41
    assert 2.5 <= dist((x, y), (30, 42.3)) < 3.1


@pytest.mark.parametrize(("size", "to"), [(8, [30, 44]), (8, [32, 42]), (6, [30, 45])])
def test_one_gesture_packs_a_unit_onto_a_small_tower(size, to):
    tower = {"kind": "tower", "at": (30, 48 - size / 2), "size": (size, size), "height": 8}
    tower |= {"ladders": [[30, 49.5]], "parapet": True}
    table = Skirmish([unit((27, 51), (30, 50), (33, 51))], FAR, tower).rolling(6).answer("run")
    assert [z for _, _, z in table.answer({"to": [*to, 8]}).spots(W)] == [8, 8, 8]


@pytest.mark.parametrize(("enemy", "rule"), [(38, "raid.multiple-orders"), (32, "raid.charge")])
def test_a_charge_under_two_orders_says_if_it_was_cohesion_that_held_it_back(enemy, rule):
    table = Skirmish([TRIO], [unit((27, enemy))]).answer("split").rolling(2)
    table.answer(f"charge:{R}", "shelter")
    assert [each["kind"] for each in table.told(rule)][-1] == "note"
    assert widest_link(bases(table, W)) <= 2.5


def test_those_who_move_alongside_a_charge_cannot_part_from_it_on_the_way():
    rock = {"kind": "rock", "at": (36, 46), "size": (7, 2)}
    table = Skirmish([TRIO], [unit((27, 40), (30, 40))], rock).answer("split").rolling(6)
    table.answer({"option": f"charge:{R}", f"{W}-2": True}, "move")
    assert "its cohesion" in refusal(table.answer, {"figures": [[33, 50]]})
    assert widest_link(bases(table.answer({"to": [60, 60]}), W)) <= 2.5
    assert table.state.units[W].foes == [R]


def test_a_tap_that_cannot_be_reached_goes_to_the_nearest_spot_that_can():
    table = Skirmish([HERO, unit((30, 47))], FAR, wall((0, 40), (90, 40)))
    assert table.answer("move", {"to": [30, 30]}).spots(W)[0][1] < 43.5


def test_a_figure_goes_as_far_into_a_gap_between_friends_as_it_fits():
    friends = unit((30, 43.4), (33.3, 43.4)), unit((36.6, 46.7), (39.9, 50))
    table = Skirmish([HERO, *friends], FAR, wall((0, 42), (90, 42)))
    assert dist(table.answer("move", {"to": [42, 38]}).spots(W)[0], (30, 50, 0)) > 5


def test_the_suggested_deployment_leaves_lanes_and_keeps_each_unit_on_one_side_of_a_wall():
    table = Table("raid/burn-the-temple-down", mode="screen").until("Who acts first")
    units = [bases(table, id) for id in table.state.units]
    for one, other in combinations(units, 2):
        assert min(gap(a, b) for a, b in product(one, other)) > 2.5
    for (first, *rest), face in product(units, survey(table).terrain.barriers):
        assert all(crossing(first.at, base.at, face.a, face.b) is None for base in rest)


def test_a_legal_move_is_shown_to_a_tenth():
    table = Skirmish([TRIO], FAR).answer("move")
    assert table.preview({"figures": [[x, 40.001] for x in (27, 30, 33)]}).text == "10 cm of 10 cm."


def test_another_unit_may_be_deployed_instead():
    table = Table("raid/burn-the-temple-down", mode="screen").until("Deploy Abbot")
    assert "Deploy Warrior Monks instead" in [each["label"] for each in table.asked["options"]]
