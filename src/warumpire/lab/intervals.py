"""Estimates, each with the range that holds the truth 19 times in 20."""

from collections.abc import Mapping
from math import sqrt
from typing import TypedDict

Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(TypedDict):
    """A part is None where there are too few games to give it."""

    value: float | None
    low: float | None
    high: float | None


def _estimate(*parts: float | None) -> Estimate:
    value, low, high = (None if part is None else round(part, 4) + 0.0 for part in parts)
    return {"value": value, "low": low, "high": high}


def share(count: int, games: int) -> Estimate:
    """Wilson's interval."""
    if not games:
        return _estimate(None, None, None)
    middle = (count + Z**2 / 2) / (games + Z**2)
    reach = Z * sqrt(count * (games - count) / games + Z**2 / 4) / (games + Z**2)
    return _estimate(count / games, middle - reach, middle + reach)


def change_in_share(changes: Mapping[int, int]) -> Estimate:
    """From how many pairs changed by -1, 0 and 1. It is Agresti and Min's interval, which keeps
    some width even when no pair differs."""
    gained, lost, pairs = changes.get(1, 0), changes.get(-1, 0), sum(changes.values())
    if not pairs:
        return _estimate(None, None, None)
    middle = (gained - lost) / (pairs + 2)
    reach = Z * sqrt(gained + lost + 1 - (gained - lost) * middle) / (pairs + 2)
    return _estimate((gained - lost) / pairs, max(middle - reach, -1), min(middle + reach, 1))


def mean(counts: Mapping[int, int], least: float = float("-inf")) -> Estimate:
    """Student's interval, from how often each value came. Whole sums make it free of order."""
    games = sum(counts.values())
    total = sum(value * times for value, times in counts.items())
    if games < 2:
        return _estimate(total if games else None, None, None)
    squares = sum(value**2 * times for value, times in counts.items())
    reach = _student(games - 1) * sqrt((games * squares - total**2) / (games - 1)) / games
    return _estimate(total / games, max(total / games - reach, least), total / games + reach)


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3  # Cornish-Fisher
