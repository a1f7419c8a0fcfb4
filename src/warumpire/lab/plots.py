"""The report's pictures. Sizes are attributes, since the app's pages allow no inline style."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, cos, pi, sin, sqrt

from markupsafe import Markup

from warumpire.lab.findings import Findings
from warumpire.lab.totals import CELL
from warumpire.lab.wording import FindingLine
from warumpire.languages import say
from warumpire.messages import (
    Words,
    _,
    _n,
    number,
)
from warumpire.render.svg import disc, tag

MOST_COLUMNS = 12
FILLS = ("#bfe0ff", "#c8371a")
"""Of each side's fallen: light against dark, for any eyes."""


def _at(share: float) -> str:
    return f"{100 * share:.1f}%"


def reach(lines: Sequence[FindingLine]) -> float:
    """How far either way a chart of changes must go, to hold every interval."""
    ends = (line.estimate[end] for line in lines if line.is_share for end in ("low", "high"))
    return 1.1 * max(abs(end or 0) for end in ends) or 1


def columns(series: Sequence[Mapping[str, int]], classes: Sequence[str], unit: Words) -> Markup:
    """How many games had each value, with the series side by side."""
    values = [int(value) for counts in series for value in counts] or [0]
    step = ceil((max(values) - min(values) + 1) / MOST_COLUMNS)
    bins = [range(low, low + step) for low in range(min(values), max(values) + 1, step)]
    heights = [[sum(counts.get(str(n), 0) for n in bin) for counts in series] for bin in bins]
    tallest, slot, marks = max(map(max, heights)) or 1, 1 / max(len(bins), 4), []
    width = 0.8 * slot / len(series)
    for place, (bin, games) in enumerate(zip(bins, heights, strict=True)):
        left = 0.5 + (place - len(bins) / 2) * slot
        span = f"{bin[0]}" + f"–{bin[-1]}" * (step > 1)
        for n, (count, kind) in enumerate(zip(games, classes, strict=False)):
            height, x = 84 * count / tallest, left + 0.1 * slot + n * width
            told = _n("{span} {unit}: {n} game", "{span} {unit}: {n} games", count)
            title = tag("title", say(told.given(span=span, unit=unit)))
            box = {"x": _at(x), "y": 100 - height, "width": _at(width), "height": height}
            marks.append(tag("rect", title, class_=f"fill {kind}", rx=2, **box))
            if count == tallest or (count and len(bins) * len(series) <= 8):
                marks.append(
                    tag("text", say(number(count, ",")), x=_at(x + width / 2), y=96 - height)
                )
        if step == 1 or len(bins) <= 6 or not place % 2:
            marks.append(tag("text", span, x=_at(left + slot / 2), y=116))
    floor = tag("line", class_="floor", x2="100%", y1=100, y2=100)
    label = say(_("Games by {unit}", unit=unit))
    return tag("svg", *marks, floor, class_="columns", height=122, role="img", aria_label=label)


def _squares_of(arm: Findings) -> dict[tuple[float, float], list[int]]:
    """The figures that each side lost in each square."""
    sides = [side["id"] for side in arm["sides"]]
    squares = defaultdict[tuple[float, float], list[int]](lambda: [0, 0])
    for cell in arm["fallen"]:
        squares[cell["x"], cell["y"]][sides.index(cell["side"])] = cell["figures"]
    return squares


def most_fallen(arms: Sequence[Findings]) -> int:
    """In any one square."""
    return max((sum(lost) for arm in arms for lost in _squares_of(arm).values()), default=0)


def fallen(arm: Findings, table: Sequence[float], most: int) -> Markup:
    """To be laid over the map: a pie for each square, whose area is its share of `most`."""
    width, depth, pies = *table, []
    names = [say(side["name"]) for side in arm["sides"]]
    for at, lost in sorted(_squares_of(arm).items(), key=lambda square: -sum(square[1])):
        radius = 0.68 * CELL * max(sqrt(sum(lost) / max(most, 4)), 0.12)
        title = tag("title", ", ".join(f"{name} {n}" for name, n in zip(names, lost, strict=True)))
        slice = _slice(at, radius, lost[1] / sum(lost)) if all(lost) else ""
        rim = disc(at, radius, "none", stroke="#fffaf0", stroke_width=0.12)
        pies.append(tag("g", title, disc(at, radius, FILLS[not lost[0]]), slice, rim))
    shade = tag("rect", width=width, height=depth, fill="#10140f", opacity=0.45)
    box = f"-1 -1 {width + 2:g} {depth + 2:g}"
    label = say(_("Where figures fell"))
    return tag("svg", shade, *pies, viewBox=box, role="img", aria_label=label)


def _slice(at: tuple[float, float], r: float, share: float) -> Markup:
    x, y = r * sin(2 * pi * share), r * (1 - cos(2 * pi * share))
    arc = f"a{r:.2f} {r:.2f} 0 {share > 0.5:d} 1 {x:.2f} {y:.2f}"
    return tag("path", d=f"M{at[0]:g} {at[1]:g}v{-r:.2f}{arc}z", fill=FILLS[1])
