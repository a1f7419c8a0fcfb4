"""The bars of an odds chart, for one situation or for two side by side, in the reader's words."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from warumpire.languages import say
from warumpire.messages import number
from warumpire.rulings.answers import Odds, in_order
from warumpire.rulings.measures import Chances, Count, Measure, measures_of

MOST_BARS = 12
_TAIL = Fraction(1, 500)  # values this unlikely, all together, share one bar at either end


class Bar(NamedTuple):
    label: str
    least: Any
    """The lowest value that it stands for."""
    chances: list[Fraction]
    """One for each situation."""
    or_more: list[Fraction]
    """The chance of this bar or a later one. Empty where the values have no order."""
    claimed: bool
    """Whether it counts towards the chart's sentence."""


class Chart(NamedTuple):
    title: str
    bars: list[Bar]
    sentences: list[str]
    averages: list[str]
    minor: bool

    def share(self, chance: Fraction) -> float:
        """A bar's length, where the longest is 1."""
        return float(chance / max(max(bar.chances) for bar in self.bars))


class Charts(NamedTuple):
    charts: list[Chart]
    """The headline's chart comes first."""
    certain: list[str]
    """What happens whatever is rolled."""


def charts_of(*situations: Odds) -> Charts:
    measures, headline = measures_of(situations[0].outcome_type), situations[0].headline
    charts, certain = [], []
    for field in sorted(measures, key=lambda field: field != headline):
        measure, series = measures[field], [odds.of(field) for odds in situations]
        values = sorted({value for chances in series for value in chances}, key=in_order)
        values.sort(key=measure.place)
        if len(values) > 1:
            minor = measure.minor and field != headline
            charts.append(_chart(measure, values, series)._replace(minor=minor))
        elif values[0] or not (measure.minor or measure.quiet):
            certain.append(say(measure.phrase(values[0])))
    return Charts(charts, certain)


def _chart(measure: Measure, values: list[Any], series: Sequence[Chances]) -> Chart:
    # One claim for both situations, or their figures could not be compared.
    pooled = {v: Fraction(sum(each.get(v, 0) for each in series), len(series)) for v in values}
    _, claimed = measure.claim(pooled)
    numeric = all(type(value) in {int, float} for value in values if value is not None)
    bars = []
    done = 0
    for group in _grouped(values, pooled) if numeric else [[value] for value in values]:
        later = values[done:]
        done += len(group)
        bars.append(
            Bar(
                _label(measure, group, open_ended=done == len(values)),
                group[0],
                [_total(chances, group) for chances in series],
                [_total(chances, later) for chances in series if isinstance(measure, Count)],
                claimed.issuperset(group),
            )
        )
    averages = [
        say(number(float(sum((value or 0) * chance for value, chance in chances.items())), ".1f"))
        for chances in series
        if isinstance(measure, Count) and None not in values
    ]
    sentences = [say(measure.sentence(chances, pooled)) for chances in series]
    return Chart(say(measure.title), bars, sentences, averages, measure.minor)


def _total(chances: Chances, values: Sequence[Any]) -> Fraction:
    return sum((chances[value] for value in values if value in chances), Fraction())


def _grouped(values: list[Any], chances: Chances) -> list[list[Any]]:
    """Neighbouring values share a bar where there would be too many."""
    if values[0] is None:
        return [[None], *_grouped(values[1:], chances)]
    if len(values) <= MOST_BARS // 2:
        return [[value] for value in values]

    def in_tail(ordered: Sequence[Any]) -> int:
        return sum(so_far < _TAIL for so_far in accumulate(chances[value] for value in ordered))

    first = in_tail(values)
    last = max(len(values) - in_tail(values[::-1]), first)
    step = max(ceil((last - first) / MOST_BARS), 1)
    middle = [values[at : min(at + step, last)] for at in range(first, last, step)]
    return [group for group in (values[:first], *middle, values[last:]) if group]


def _label(measure: Measure, group: Sequence[Any], open_ended: bool) -> str:
    if len(group) == 1:
        return say(measure.label(group[0]))
    least, most = say(number(group[0])), say(number(group[-1]))
    return f"{least}+" if open_ended else f"{least}–{most}"
