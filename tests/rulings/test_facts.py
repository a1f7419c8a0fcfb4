"""Reading a situation."""

import pickle

import pytest

import warumpire
from tests.asking import chances, refusal


def test_names_and_words_are_read_in_any_case():
    typed = warumpire.odds("DMZ.Claymore", Range='10"', COVER="Light", teamless="YES")
    assert typed == warumpire.odds("dmz.claymore", range=10, cover="light", teamless=True)


def test_american_spelling_is_understood():
    assert warumpire.odds("raid.enter-fire", honor=4).situation["honour"] == 4


def test_the_game_may_be_left_off_where_that_leaves_no_doubt():
    assert warumpire.odds("leap", height=9).rule == "raid.leap"
    assert "Did you mean" in refusal(warumpire.odds, "fire")


@pytest.mark.parametrize(
    ("rule", "situation", "said"),
    [
        ("dmz.claymor", {}, "'dmz.claymor' is not a rule. Did you mean 'dmz.claymore'?"),
        ("dmz.claymore-limit", {}, "has no ruling of its own"),
        (None, {}, "None is not the id of a rule"),
        ("dmz.claymore", {}, "range: missing"),
        (
            "dmz.claymore",
            {"range": 6, "cuver": "open"},
            "'cuver' is not known here. Did you mean 'cover'?",
        ),
        (
            "dmz.claymore",
            {"range": 6, "cover": "ligth"},
            "cover: 'ligth' is not one of the choices. Did you mean 'light'?",
        ),
        ("dmz.claymore", {"range": 6, "cover": 3}, "Use open, light or hard."),
        ("dmz.claymore", {"range": 6, "teams": 1.5}, "teams: 1.5 is not a whole number"),
        ("dmz.claymore", {"range": 6, "teams": True}, "teams: True is not a number"),
        ("dmz.claymore", {"range": 6, "teams": 0}, "teams: 0 is too low"),
        (
            "dmz.claymore",
            {"range": 6, "teamless": "maybe"},
            "teamless: 'maybe' is neither yes nor no",
        ),
        ("dmz.claymore", {"range": 6, "Range": 7}, "range is given twice"),
        ("dmz.claymore", {"range": 6, "teams": 10**5000}, "teams: a huge number is over the limit"),
        ("dmz.claymore", {"range": 6, "teamless": 10**5000}, "teamless: a huge number"),
        ("dmz.fire", {"range": 6, "weapons": "3 m61"}, "weapons: 'm61' is not one of the choices"),
        ("dmz.fire", {"range": 6, "weapons": "200 m16"}, "600 dice, and the limit is 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_field_and_the_value(rule, situation, said):
    assert said in refusal(warumpire.odds, rule, **situation)


@pytest.mark.parametrize(
    ("rule", "situation", "fact", "most"),
    [
        ("dmz.claymore", {"range": 6}, "teams", 50),
        ("dmz.command-dice", {}, "hand", 500),
        ("raid.burn-down", {}, "structure", 200),
        ("raid.fall", {}, "height", 1000),
    ],
)
def test_the_stated_limits_are_allowed_and_no_more(rule, situation, fact, most):
    assert warumpire.resolve(rule, seed=1, **situation, **{fact: most}).dice
    assert f"{fact}: {most + 1} is over the limit" in refusal(
        chances, rule, **situation, **{fact: most + 1}
    )


def test_every_fault_is_named_at_once():
    said = refusal(warumpire.odds, "dmz.claymore", range="far", cover="x", teams=99)
    assert [line.partition(":")[0] for line in said.splitlines()] == ["range", "cover", "teams"]


def test_odds_are_in_order_and_cannot_be_spoilt_for_the_next_caller():
    net_hits = chances("dmz.booby-trap-vehicle", "net_hits", armour=3)
    assert list(net_hits) == [None, 0, 1, 2]
    net_hits.clear()
    assert len(chances("dmz.booby-trap-vehicle", "net_hits", armour=3)) == 4
    assert "Did you mean 'kills'" in refusal(chances, "dmz.claymore", "kils", range=6)


@pytest.mark.parametrize("ask", [warumpire.odds, warumpire.resolve])
def test_an_answer_can_come_back_from_another_process(ask):
    answer = ask("pioneers.bridge", level="raw")
    assert str(pickle.loads(pickle.dumps(answer))) == str(answer)
