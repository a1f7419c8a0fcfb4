from collections import Counter

import pytest

import warumpire
from tests.asking import outcome, refusal
from warumpire.dice import Handful, random_faces


def fall(**dice):
    return warumpire.resolve("raid.fall", height="8cm", **dice)


@pytest.mark.parametrize("faces", [[3, 4], (3, 4), "3,4", "3 4", "[3, 4]", "3; 4", ["3", 4.0]])
def test_faces_are_read_as_typed(faces):
    assert fall(dice=faces).dice == [3, 4]


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([3], "too few. Give 1 more for the next roll, 2D6 to wound on 4+"),
        ([], "too few"),
        ([3, 4, 5], "too many"),
        ([3, 7], "7 is not a face of a D6"),
        ([0, 3], "0 is not a face"),
        ([3, 4.5], "4.5 is not a face"),
        ([3, True], "True is not a face"),
        (34, "not a list"),
        ({3, 4}, "not a list"),
        (iter(lambda: 1, 0), "limit is 5000"),
    ],
)
def test_wrong_faces_are_refused(faces, cause):
    assert cause in refusal(fall, dice=faces)


def test_a_d10_takes_a_10():
    house = {"pioneers.score-dice": "d10"}
    assert outcome("pioneers.score-check", [10], level="raw", house=house).passed


def test_a_seed_and_dice_are_not_given_together():
    assert "not both" in refusal(fall, dice=[3, 4], seed=1)


def test_a_seed_repeats_and_its_faces_replay():
    def long_fall(**dice):
        return warumpire.resolve("raid.fall", height="1m", **dice)

    assert long_fall(seed=0) == long_fall(seed=0) == long_fall(dice=long_fall(seed=0).dice)
    assert long_fall(seed=0).dice != long_fall(seed=1).dice


def test_unseeded_dice_are_fresh():
    assert len({tuple(warumpire.resolve("raid.fall", height="2m").dice) for _ in range(3)}) == 3


def test_faces_are_uniform():
    counts = Counter(random_faces(1)(Handful("r", "", 60_000, 6)))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((n - 10_000) ** 2 / 10_000 for n in counts.values()) < 20.5  # chi-squared, p = 0.001
