"""The table itself, and all that lies flat on it and never changes."""

from collections.abc import Iterable, Iterator
from math import dist
from zlib import crc32

from markupsafe import Markup

from warumpire.board.scenery import Layout, Outline, Piece
from warumpire.board.shapes import Point, between, contains, stepped
from warumpire.render.svg import disc, joined, points, polygon, polyline, tag

GROUNDS = {
    "grass": ("#8fa662", "#7c9552", "#a0b572"),
    "earth": ("#b39c70", "#a18a60", "#c1ac83"),
    "sand": ("#dbc895", "#cbb680", "#e6d6aa"),
    "stone": ("#857f78", "#757069", "#948e86"),
    "snow": ("#e6ebee", "#d3dce2", "#f6f9fa"),
}
_FLATS = {
    "road": ("#c9b58a", "#b7a274"),
    "sand": ("#dbc895", "#d2bd87"),
    "paving": ("url(#paving)", "#948e80"),
    "field": ("url(#field)", "#8d7b4c"),
    "paddy": ("url(#paddy)", "#8b7d51"),
    "rough": ("url(#rough)", "#8e8a6c"),
    "water": ("url(#water)", "#9fc4c2"),
    "ford": ("url(#ford)", "#93bdbd"),
    "wood": ("#587541", "#587541"),
    "bamboo": ("#66853c", "#587541"),
    "jungle": ("#5d8445", "#557b40"),
    "dense-jungle": ("#2c4f31", "#27472c"),
    "tall-grass": ("url(#grass)", "#a3ad5c"),
    "ruin": ("url(#rough)", "#6f6a60"),
    "hill": ("#a9ad6c", "#7f8a4f"),
}
_CANOPY = ("#2a5231", "#3b6b3c")


def _pattern(id: str, width: float, height: float, fill: str, *marks: Markup) -> Markup:
    back = tag("rect", width=width, height=height, fill=fill)
    return tag(
        "pattern", back, *marks, id=id, width=width, height=height, patternUnits="userSpaceOnUse"
    )


def _strokes(d: str, stroke: str, width: float = 0.15) -> Markup:
    return tag("path", d=d, fill="none", stroke=stroke, stroke_width=width, stroke_linecap="round")


def _definitions(layout: Layout) -> Markup:
    base, dark, light = GROUNDS[layout.ground]
    tufts = "M2 3l-.3-.7M2.4 3l.2-.8M9 9.5l-.3-.7M9.4 9.5l.2-.8M13 4l.2-.7M5 14l-.3-.7M5.4 14l.3-.7"
    specks = [disc(at, 0.18, light) for at in ((6, 2), (12, 12), (3, 9), (15, 8), (10, 15.5))]
    stones = [
        disc(at, r, "#a5a090") for at, r in (((1, 1), 0.5), ((3.2, 2.6), 0.35), ((1.6, 3.5), 0.25))
    ]
    glow = [
        tag("stop", offset=at, stop_color=colour, stop_opacity=opacity)
        for at, colour, opacity in (
            ("0", "#ffe27a", 1),
            ("0.55", "#f7861b", 0.95),
            ("1", "#c9301a", 0.8),
        )
    ]
    return tag(
        "defs",
        _pattern(f"ground-{layout.ground}", 17, 17, base, _strokes(tufts, dark), *specks),
        _pattern(
            "water",
            9,
            6,
            "#4f8ba3",
            _strokes("M1 1.5q1-.8 2 0t2 0M5 4.5q.8-.7 1.6 0t1.6 0", "#86b8c6"),
        ),
        _pattern("ford", 4, 4, "#82b0b4", *stones),
        _pattern("rough", 4, 4, "#8e8a6c", *stones),
        _pattern("paddy", 2, 2, "#86ad94", _strokes("M1 1.4l-.3-.7M1 1.4l.3-.7", "#4f7d3c", 0.18)),
        _pattern(
            "grass",
            3,
            2.6,
            "#b4bd68",
            _strokes(
                "M.8 1.5l-.4-1.1M.8 1.5l.1-1.3M.8 1.5l.5-1M2.3 2.5l-.3-1M2.3 2.5l.4-1",
                "#7b8f3f",
            ),
        ),
        _pattern("field", 4, 1.4, "#b59f62", _strokes("M0 .7h4", "#7f8f45", 0.5)),
        _pattern("paving", 4, 4, "#b5afa0", _strokes("M0 .1h4M0 2h4M1 0v2M3 2v2", "#9c9687", 0.12)),
        tag("radialGradient", *glow, id="flame"),
        tag(
            "radialGradient",
            *(
                tag("stop", offset=n, stop_color="#ffd772", stop_opacity=0.6 * (1 - n))
                for n in (0, 1)
            ),
            id="lamp",
        ),
        tag("clipPath", tag("rect", width=layout.width, height=layout.depth), id=_clip(layout)),
    )


def _clip(layout: Layout) -> str:
    return f"table-{layout.width:.0f}-{layout.depth:.0f}"


def on_table(layout: Layout, *parts: str) -> Markup:
    return tag("g", *parts, "", clip_path=f"url(#{_clip(layout)})")


def ground(layout: Layout, backdrop: str = "") -> Markup:
    """`backdrop` is the address of a picture, which shows through all that lies flat."""
    size = {"width": layout.width, "height": layout.depth}
    flat = [p for p in layout.pieces if p.kind in _FLATS]
    flat.sort(key=lambda piece: (piece.kind != "hill", piece.form is Outline.DECK))
    woods = [piece for piece in flat if piece.screens]
    # All rims go under all fills, so that two roads or two waters that meet are one.
    rims = [_flat(piece, _FLATS[piece.kind][1], 0.9) for piece in flat]
    fills = [_flat(piece, _FLATS[piece.kind][0], 0) for piece in flat]
    bunds = [
        polygon(p.outline, fill="none", stroke=_FLATS[p.kind][1], stroke_width=0.6)
        for p in flat
        if p.kind == "paddy"
    ]
    bunds += [
        polygon(
            p.outline,
            fill="none",
            stroke=stroke,
            stroke_width=width,
            stroke_dasharray="4 1.5 2 2.5",
        )
        for p in flat
        if p.kind == "ruin"
        for stroke, width in (("#4b4f57", 1.2), ("#d9d4c6", 0.6))
    ]
    lying = [*rims, *fills, *bunds, *map(_trees, woods)]
    if backdrop:
        image = tag("image", href=backdrop, **size, preserveAspectRatio="none")
        lying = [image, tag("g", *lying, "", opacity=0.6)]
    return joined(
        [
            _definitions(layout),
            tag(
                "rect",
                **size,
                fill=GROUNDS[layout.ground][0],  # or a PDF's reader shows seams between the tiles
                stroke="#3d2c1c",
                stroke_width=2,
                stroke_linejoin="round",
            ),
            tag("rect", **size, fill=f"url(#ground-{layout.ground})"),
            on_table(layout, *lying),
        ]
    )


def _flat(piece: Piece, paint: str, rim: float) -> Markup:
    return polygon(
        piece.outline, fill=paint, stroke=paint, stroke_width=rim, stroke_linejoin="round"
    )


def wobble(*seeds: float) -> float:
    """From -1 to 1, and always the same for the same place."""
    return crc32(points([seeds[:2], (len(seeds), seeds[-1])]).encode()) % 2001 / 1000 - 1


def scattered(piece: Piece, pitch: float) -> Iterator[Point]:
    west, north, east, south = piece.box
    for row in range(int((south - north) / pitch) + 1):
        for column in range(int((east - west) / pitch) + 1):
            x, y = west + (column + 0.25 + row % 2 / 2) * pitch, north + (row + 0.5) * pitch
            point = x + wobble(x, y) * pitch / 4, y + wobble(y, x) * pitch / 4
            if contains(piece.outline, point):
                yield point


def _trees(wood: Piece) -> Markup:
    if wood.kind == "hill":
        contours = (
            [between(p, wood.middle, share) for p in wood.outline] for share in (0.25, 0.55)
        )
        look = {"stroke": "#7f8a4f", "stroke_width": 0.3, "stroke_linejoin": "round"}
        return joined(polygon(each, fill="#fff", fill_opacity=0.1, **look) for each in contours)
    if wood.kind == "tall-grass":
        return Markup()
    if wood.kind == "jungle":
        return palms(scattered(wood, 4.6), "#33592f", "#8fba5c")
    if wood.kind == "dense-jungle":
        canopy = (crown(at, 2.5 + 0.6 * wobble(*at, 1), _CANOPY) for at in scattered(wood, 4.6))
        return joined(canopy) + palms(scattered(wood, 8), "#1f3d24", "#5f9a4c")
    if wood.kind == "bamboo":
        leaves = "".join(
            f"M{x:.1f} {y:.1f}m-1 -.5l2 1m-.3 -1.4l-1.4 1.8m.7 -2l0 2.2"
            for x, y in scattered(wood, 2.2)
        )
        return _strokes(leaves, "#4f6d2c", 0.42) + _strokes(leaves, "#b5cb72", 0.2)
    return joined(crown(at, 1.9 + 0.45 * wobble(*at, 1)) for at in scattered(wood, 2.9))


def palms(places: Iterable[Point], dark: str, light: str) -> Markup:
    fronds = "".join(
        f"M{points([at])}Q{points([stepped(at, turn, 1.2, 0.5), stepped(at, turn, 2.1)])}"
        for at in places
        for n in range(6)
        for turn in [60 * n + 30 * wobble(*at)]
    )
    return _strokes(fronds, dark, 0.8) + _strokes(fronds, light, 0.36)


def crown(at: Point, radius: float, colours: tuple[str, str] | None = None) -> Markup:
    dark, light = colours or (
        ("#3c5f33", "#557d41") if wobble(*at, 2) > 0 else ("#47692f", "#668c42")
    )
    lit = (at[0] - radius * 0.22, at[1] - radius * 0.25)
    return disc(at, radius, dark, stroke="#2c4726", stroke_width=0.15) + disc(
        lit, radius * 0.62, light
    )


def along(a: Point, b: Point, pitch: float) -> list[Point]:
    steps = max(round(dist(a, b) / pitch), 1)
    return [between(a, b, n / steps) for n in range(steps + 1)]


def hatched(
    a: Point, b: Point, c: Point, d: Point, pitch: float, stroke: str, width: float = 0.12
) -> Markup:
    """Lines from `ab` across to `dc`, as planks or rows of tiles."""
    steps = max(round(dist(a, b) / pitch), 1)
    return joined(
        polyline((between(a, b, n / steps), between(d, c, n / steps)), stroke, width)
        for n in range(1, steps)
    )
