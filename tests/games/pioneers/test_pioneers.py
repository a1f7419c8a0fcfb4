import pytest

import warumpire
from tests.asking import broken, force, outcome, refusal


def two_dice(total):
    return [total // 2, total - total // 2]


@pytest.mark.parametrize(
    ("level", "score"), [("raw", 8), ("trained", 7), ("veteran", 7), ("elite", 6)]
)
def test_a_check_passes_on_the_score_and_the_margin_mends_the_bridge(level, score):
    assert not outcome("pioneers.score-check", two_dice(score - 1), level=level).passed
    assert outcome("pioneers.score-check", two_dice(score), level=level).passed
    assert [outcome("pioneers.bridge", two_dice(score + n), level=level) for n in range(-2, 4)] == [
        ("failure", "impassable", "impassable"),
        ("failure", "impassable", "impassable"),
        ("provisional", "obstacle", "impassable"),
        ("nearly-restored", "normal", "obstacle"),
        ("restored", "normal", "normal"),
        ("restored", "normal", "normal"),
    ]


def test_the_supplements_example_trained_pioneers_cost_10_points():
    levels = ("raw", "trained", "veteran", "elite")
    assert [outcome("pioneers.cost", level=level).points for level in levels] == [5, 10, 15, 20]


@pytest.mark.parametrize(
    ("level", "dice", "sections"),
    [
        ("raw", [], 1),
        ("trained", [3, 3], 1),
        ("trained", [3, 4], 2),
        ("veteran", [1, 1, 3, 4], 2),
        ("veteran", [6, 1, 3, 4], 3),
        ("elite", [2, 3, 1, 4], 2),
        ("elite", [3, 3, 1, 5], 4),
    ],
)
def test_each_passed_check_adds_a_section(level, dice, sections):
    assert outcome("pioneers.sections", dice, level=level).sections == sections


def test_a_house_rule_stops_the_checks_at_a_failure():
    house = {"pioneers.after-failure": "stop"}
    assert outcome("pioneers.sections", [1, 1], level="elite", house=house).sections == 2


def test_roadblocks_in_sections_are_said_to_be_a_house_rule():
    assert warumpire.odds("pioneers.sections", level="raw", work="roadblocks").house_values
    assert not warumpire.odds("pioneers.sections", level="raw", work="pontoon").house_values
    assert "pioneers.bridge" in refusal(outcome, "pioneers.sections", level="raw", work="repair")


@pytest.mark.parametrize(
    ("situation", "level"),
    [
        ({"level": "elite"}, "veteran"),
        ({"level": "trained"}, "raw"),
        ({"level": "raw"}, None),
        ({"level": "raw", "from_pioneers": True}, "raw"),
        ({"level": "elite", "refills": 3}, "raw"),
        ({"level": "elite", "refills": 4}, None),
        ({"level": "elite", "refills": 0}, "elite"),
    ],
)
def test_each_refill_from_other_units_costs_a_level(situation, level):
    assert outcome("pioneers.refill", **situation).level == level


@pytest.mark.parametrize(
    "fault", [{"kinds": 2}, {"has_skill": False}, {"zones_known": False}, {"deployed": True}]
)
def test_one_kind_of_work_is_done_before_deployment(fault):
    assert outcome("pioneers.one-work").allowed
    assert not outcome("pioneers.one-work", **fault).allowed


@pytest.mark.parametrize(
    ("site", "allowed"),
    [
        ({}, True),
        ({"in_zone": False}, False),
        ({"in_zone": False, "leave": True}, True),
        ({"on_water": True}, False),
        ({"work": "pontoon"}, False),
        ({"work": "pontoon", "on_water": True, "in_zone": False}, True),
        ({"work": "repair", "in_zone": False}, True),
    ],
)
def test_where_works_may_go(site, allowed):
    assert outcome("pioneers.placement", **site).allowed is allowed


@pytest.mark.parametrize(
    ("work", "passages", "cover"),
    [
        ("trench", ["normal", "normal", "normal"], "hard"),
        ("sandbags", ["obstacle", "obstacle", "obstacle"], "hard"),
        ("roadblock", ["obstacle", "impassable", "obstacle"], None),
        ("anti-tank barrier", ["normal", "impassable", "impassable"], None),
        ("pontoon", ["normal", "normal", "normal"], None),
    ],
)
def test_what_works_do_in_play(work, passages, cover):
    met = [
        outcome("pioneers.works-in-play", work=work, troops=t)
        for t in ("foot", "wheeled", "tracked")
    ]
    assert met == [(passage, cover) for passage in passages]


def test_pontoons_carry_nothing_short_of_the_far_bank():
    assert outcome("pioneers.works-in-play", work="pontoon", spans=False).passage == "impassable"


SAPPERS = {"figures": 8, "cost": 2, "training": "raw", "pioneer": "elite"}


def test_the_skill_is_priced_once_for_the_unit_whatever_its_training(check):
    assert check(force("unit", [SAPPERS], game="pioneers")).points == 36


def test_a_unit_that_has_lost_the_skill_does_not_count(check):
    assert check(force("unit", [SAPPERS, SAPPERS | {"pioneer": "lost"}], game="pioneers")).legal
    assert broken(check(force("unit", [SAPPERS] * 2, game="pioneers"))) == ["pioneers.one-unit"]


def test_a_stated_limit_is_kept(check):
    assert check(force("unit", [SAPPERS], game="pioneers", points=36)).legal
    assert broken(check(force("unit", [SAPPERS], game="pioneers", points=35))) == [
        "pioneers.points"
    ]


def test_a_unit_with_no_price_is_pointed_out(check):
    assert (
        "Rifles has no cost"
        in check(force("unit", [{"name": "Rifles"}], game="pioneers")).warnings[0]
    )
