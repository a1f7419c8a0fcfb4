"""The stand-ins, ranked by the rolls that rest on them."""

from fractions import Fraction

import pytest

from warumpire.app.house.ranking import Ranking, ranking_of
from warumpire.app.house.values import CheckedSoFar, stand_ins
from warumpire.app.rules.catalogue import open_house, stock_house


@pytest.mark.parametrize("game", ["dmz", "raid"])
def test_a_ranking_names_only_todays_stand_ins(game):
    """If not, run scripts.rank_values."""
    ranked = ranking_of(game).shares.keys()
    assert ranked
    assert ranked <= stand_ins(game)


def test_a_roll_that_rests_on_two_values_is_half_covered_by_each():
    ranking = Ranking(1, {frozenset("a"): 1, frozenset("ab"): 2, frozenset("c"): 1})
    assert ranking.shares == {"a": Fraction(3, 4), "b": Fraction(1, 2), "c": Fraction(1, 4)}
    assert [ranking.covered_by(keys) for keys in ("", "a", "abc")] == [0, Fraction(1, 2), 1]


def test_progress_counts_what_is_checked_and_what_is_changed():
    checks = {key: {"book": stock_house().values[key].stated.raw} for key in stand_ins("raid")}
    house, total = open_house(checks | {"raid.two-orders-on": 3}), len(checks)
    assert CheckedSoFar.of(stock_house(), "raid") == (total, 0, 0, 0)
    assert CheckedSoFar.of(house, "raid") == (total, total - 1, 1, 1)
