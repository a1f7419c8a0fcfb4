"""How two sides stood through a game, with its turning points numbered."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil

from markupsafe import Markup

from warumpire.board.shapes import Point
from warumpire.languages import say
from warumpire.render.svg import FONT, GOLD, INK, disc, polyline, tag

WIDTH, HEIGHT = 480, 230
WEST, NORTH, EAST, SOUTH = 34, 62, 468, 204
LINES = ({"stroke": "#2a5f8a"}, {"stroke": "#b5391f", "stroke_dasharray": "6 3"})
FAINT, RULED, PAPER = "#5f6357", "#dcd5c3", "#fffdf8"
MARK = 9
LEAST_TICK_GAP, LONGEST_NAME = 64, 30


def graph(
    title: str,
    series: Mapping[str, Sequence[float]],
    ticks: Mapping[int, str],
    marked: Sequence[int],
) -> Markup:
    """`ticks` and the points that are `marked` go by their place in the series."""
    most = max(1, *(value for values in series.values() for value in values))
    pitch = next(n * 10**p for p in range(9) for n in (1, 2, 5) if most <= 6 * n * 10**p)
    top, last = ceil(most / pitch) * pitch, max(1, *(len(each) - 1 for each in series.values()))

    def at(place: int, value: float) -> Point:
        return WEST + (EAST - WEST) * place / last, SOUTH - (SOUTH - NORTH) * value / top

    parts = [tag("rect", width=WIDTH, height=HEIGHT, rx=8, fill=PAPER)]
    for value in range(0, top + 1, pitch):
        parts.append(polyline([at(0, value), at(last, value)], RULED, 1))
        parts.append(_words((WEST - 6, at(0, value)[1]), str(value), "end"))
    parts += _ticks({at(place, 0)[0]: text for place, text in ticks.items()})
    parts += _marks([at(place, 0)[0] for place in marked])
    for n, ((name, values), look) in enumerate(zip(series.items(), LINES, strict=True)):
        corners = [at(0, values[0])]
        for place, (was, now) in enumerate(pairwise(values), 1):
            corners += [at(place, was), at(place, now)] * (was != now)
        key = WEST + n * (EAST - WEST) / 2
        for line in ([*corners, at(last, values[-1])], [(key, 16), (key + 21, 16)]):
            parts.append(polyline(line, width=2.5, stroke_linejoin="round", **look))
        parts.append(_words((key + 27, 16), say(name)[:LONGEST_NAME], "start", INK))
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {WIDTH} {HEIGHT}"}
    return tag("svg", tag("title", title), *parts, **frame, role="img", font_family=FONT)


def _words(at: Point, text: str, anchor: str = "middle", ink: str = FAINT) -> Markup:
    return tag("text", text, x=at[0], y=at[1] + 4, text_anchor=anchor, font_size=12, fill=ink)


def _ticks(ticks: Mapping[float, str]) -> Iterator[Markup]:
    free_from = 0.0
    for x, text in ticks.items():
        if free_from <= x < EAST - LEAST_TICK_GAP * 0.7:
            free_from = x + LEAST_TICK_GAP
            yield polyline([(x, SOUTH), (x, SOUTH + 18)], RULED, 1)
            yield _words((x + 4, SOUTH + 12), text, "start")


def _marks(places: Sequence[float]) -> Iterator[Markup]:
    """Those that would overlap are moved apart."""
    free_from, gap = 0.0, 2 * MARK + 1
    for number, x in enumerate(places, 1):
        heart = min(max(x, free_from), EAST - gap * (len(places) - number)), NORTH - 2.4 * MARK
        free_from = heart[0] + gap
        yield polyline([heart, (x, NORTH - 4), (x, SOUTH)], "#c9a53f", 0.8)
        yield disc(heart, MARK, GOLD) + _words(heart, str(number), ink=INK)
