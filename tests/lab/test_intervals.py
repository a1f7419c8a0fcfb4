import random
from collections import Counter

import pytest

from warumpire.lab.intervals import change_in_share, mean, share


@pytest.mark.parametrize(
    ("count", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (81, 263, 0.2553, 0.3662)],
)
def test_a_share_has_wilsons_interval(count, games, low, high):
    assert (share(count, games)["low"], share(count, games)["high"]) == (low, high)


def test_a_mean_has_students_interval():
    assert mean({1: 1, 2: 1, 3: 1}) == pytest.approx(
        {"value": 2, "low": -0.484, "high": 4.484}, abs=0.001
    )
    assert mean(Counter(range(1, 12)))["high"] == pytest.approx(6 + 2.228, abs=0.001)


def test_too_few_games_give_no_interval():
    assert share(0, 0) == change_in_share({}) == mean({}) == dict.fromkeys(["value", "low", "high"])
    assert mean({7: 1}) == {"value": 7, "low": None, "high": None}


def test_pairs_that_never_differ_do_not_prove_that_none_could():
    assert change_in_share({0: 20})["low"] < 0 < change_in_share({0: 20})["high"]


def test_a_paired_interval_holds_the_truth_19_times_in_20():
    dice = random.Random(1)
    found = [
        change_in_share(Counter(dice.choices([1, -1, 0], [2, 1, 7], k=60))) for _ in range(2000)
    ]
    assert 0.93 < sum(each["low"] <= 0.1 <= each["high"] for each in found) / 2000 < 0.975
