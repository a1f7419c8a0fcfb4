import pytest

from tests.asking import around, outcome, reasons, refusal

UP_TO_AND_INCLUDING = [True, True, False]


@pytest.mark.parametrize(
    ("limit", "fact", "unit"),
    [
        (2.5, "gap", {}),
        (5, "gap", {"skirmishers": True}),
        (5, "gap", {"title": "ninja"}),
        (20, "spread", {"gap": 1}),
    ],
)
def test_cohesion_includes_its_limits(limit, fact, unit):
    for lengths in around(limit, "cm"):
        got = [outcome("raid.cohesion", **unit, **{fact: d}).in_cohesion for d in lengths]
        assert got == UP_TO_AND_INCLUDING


def test_an_inch_is_out_of_cohesion():
    assert not outcome("raid.cohesion", gap="1in").in_cohesion


@pytest.mark.parametrize("lengths", around(90, "cm"))
def test_a_table_of_90_cm_is_big_enough(lengths):
    assert [outcome("raid.table", width=120, depth=d).big_enough for d in lengths] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("situation", "fighting"),
    [
        ({"touching": "whole-side", "opponents": 3}, True),
        ({"touching": "whole-side", "opponents": 4}, False),
        ({"touching": "whole-side", "same_level": False}, False),
        ({"touching": "round-bases"}, True),
        ({"touching": "round-bases", "opponents": 4}, False),
        ({"touching": "part-of-a-side"}, False),
        ({"touching": "corner"}, False),
        ({"touching": "apart"}, False),
    ],
)
def test_who_is_fighting(situation, fighting):
    assert outcome("raid.contact", **situation).fighting is fighting


def test_a_push_goes_5_cm_and_disengages():
    assert outcome("raid.push") == (True, 5, "disengaged", 0)


@pytest.mark.parametrize("fault", [{"won": False}, {"in_contact": False}, {"moved": True}])
def test_only_a_winner_in_contact_pushes_and_only_once(fault):
    assert not outcome("raid.push", **fault).allowed


@pytest.mark.parametrize("lengths", around(5, "cm"))
def test_a_push_stops_within_1_cm_of_another_enemy(lengths):
    ends = [outcome("raid.push", enemy_after=d).ends for d in lengths]
    assert ends == ["engaged", "engaged", "disengaged"]


def test_a_push_ends_at_whatever_it_meets_first():
    assert outcome("raid.push", enemy_after=3, blocked_after=2) == (True, 2, "blocked", 0)
    assert outcome("raid.push", blocked_after=2, drop_after=2, height=9).ends == "blocked"
    assert outcome("raid.push", [4, 3], drop_after=4.9, height=9) == (True, 4.9, "falling", 1)
    assert outcome("raid.push", drop_after=5, height=9).ends == "disengaged"
    assert "both" in refusal(outcome, "raid.push", drop_after=1)


@pytest.mark.parametrize(
    ("unit", "needs"), [({}, 4), ({"rank": "hero"}, 2), ({"rank": "elite", "stun": 2}, 5)]
)
def test_two_orders_need_4_with_initiative_less_stun(unit, needs):
    assert [outcome("raid.order-roll", [face], **unit).orders for face in (needs - 1, needs)] == [
        1,
        2,
    ]


def test_an_order_roll_has_no_natural_1():
    assert outcome("raid.order-roll", [1], initiative=3).orders == 2


@pytest.mark.parametrize("lengths", around(10, "cm"))
def test_lead_reaches_10_cm(lengths):
    assert [
        outcome("raid.lead", distance=d, units=2).allowed for d in lengths
    ] == UP_TO_AND_INCLUDING


@pytest.mark.parametrize(
    "fault",
    [{"units": 3}, {"rank": "elite"}]
    + [
        {f: True}
        for f in ("already_led", "used", "lone_leader", "attached", "engaged", "multiple_orders")
    ],
)
def test_what_forbids_lead(fault):
    assert not outcome("raid.lead", distance=5, **fault).allowed


def test_every_objection_is_given():
    told = reasons("raid.lead", distance=11, used=True)
    assert "past the leader's reach" in told
    assert "Used unit" in told


def test_the_supplements_examples_of_multiple_orders():
    assert outcome("raid.multiple-orders", first="Shelter", second="Interact", figures=4).allowed
    assert outcome("raid.multiple-orders", first="Charge", second="Move", figures=3).allowed
    assert not outcome("raid.multiple-orders", first="Run", second="Interact", orders=3).allowed


@pytest.mark.parametrize(
    "fault",
    [{"orders": 1}, {"figures": 1}, {"keeps_cohesion": False}, {"led": True}, {"engaged": True}]
    + [{"second": order} for order in ("charge", "shoot")]
    + [{"first": "attack"}],
)
def test_what_forbids_multiple_orders(fault):
    assert not outcome(
        "raid.multiple-orders", **{"first": "charge", "second": "move"} | fault
    ).allowed


def test_an_engaged_unit_may_attack_and_regroup():
    assert outcome("raid.multiple-orders", first="attack", second="regroup", engaged=True).allowed
