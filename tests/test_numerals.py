from fractions import Fraction

import pytest

from tests.asking import refusal
from warumpire.numerals import percent, read_number


@pytest.mark.parametrize("typed", ["2.5", "2,5", "2½", "+2.50", "2.5E+00", "25e-1", 2.5])
def test_a_number_is_read_as_typed(typed):
    assert read_number(typed) == Fraction(5, 2)


@pytest.mark.parametrize("typed", ["", "two", "1 2", "1_0", "NaN", "1.2.3", "9" * 50, None, True])
def test_anything_else_is_no_number(typed):
    assert read_number(typed) is None


def test_a_thousands_mark_is_never_guessed_at():
    assert "1.5 or 1500" in refusal(read_number, "1,500", thousands_up_to=2000)
    assert read_number("1,500", thousands_up_to=1000) == Fraction(3, 2)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (1e-9, "<0.1%"),
        (1 - 1e-9, ">99.9%"),
        (0.518, "52%"),
        (0.996, "99.6%"),
    ],
)
def test_only_the_impossible_is_0_percent_and_only_the_certain_100(chance, shown):
    assert str(percent(Fraction(chance))) == shown
