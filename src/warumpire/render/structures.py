"""Whatever stands on the table, and can be opened, moved or burnt down."""

from collections.abc import Collection, Iterator
from math import dist

from markupsafe import Markup

from warumpire.board.scenery import Outline, Piece
from warumpire.board.shapes import Point, Polygon, bearing, between, lengthwise, sides, stepped
from warumpire.board.terrain import Terrain
from warumpire.languages import say
from warumpire.messages import _
from warumpire.render import fieldworks
from warumpire.render.ground import along, crown, hatched, on_table, palms
from warumpire.render.svg import disc, heights, joined, label, polygon, polyline, tag

DARK, TIMBER, PLANK, STONE = "#2f261c", "#6b4a2b", "#b58c5a", "#a9a59b"
_ROOFS = {
    "house": ("#6d7782", "#525b66"),
    "hut": ("#c9a75c", "#a3823f"),
    "temple": ("#4f8676", "#38655a"),
    "tower": ("#6d7782", "#525b66"),
    "storehouse": ("#55565e", "#3d3e46"),
    "tent": ("#efe7d2", "#cfc4a6"),
}
_LINES = {
    "wall": (("#4b4f57", 1.15), ("#d9d4c6", 0.55)),
    "palisade": ((DARK, 0.5),),
    "curtain": (("#27324d", 0.7), ("#f3efe4", 0.4)),
    "fence": ((TIMBER, 0.28),),
    "hedge": (("#33502a", 1.2),),
    "bank": (("#6f5a38", 1.9), ("#a78c5b", 1.0)),
}


def structures(terrain: Terrain, occupied: Collection[str]) -> Markup:
    """A building that has figures inside is drawn with its roof off."""
    layout = terrain.layout
    ruins = [_ruin(piece) for piece in layout.pieces if piece.id not in terrain.pieces]
    standing = [
        piece
        for piece in sorted(terrain.pieces.values(), key=lambda piece: piece.height)
        if fieldworks.is_one(piece)
        or (piece.form not in {Outline.GROUND, Outline.WATER} and piece.kind != "ford")
    ]
    drawn = [
        tag("g", tag("title", _described(p)), *_piece(p, terrain, p.id in occupied), data_on=p.id)
        for p in standing
    ]
    night = tag(
        "rect",
        width=layout.width,
        height=layout.depth,
        fill="#0b1440",
        opacity=0.34,
        pointer_events="none",
    )
    lamps = [
        disc(p.middle, 6, "url(#lamp)", pointer_events="none")
        for p in standing
        if p.kind == "lantern"
    ]
    return on_table(
        layout, *ruins, *drawn, *map(_access, standing), *[night, *lamps] * layout.night
    )


def _described(piece: Piece) -> str:
    raised = _("{piece}, {n:g} cm high", piece=piece.name, n=piece.height)
    return say(raised if piece.height else piece.name)


def _ruin(piece: Piece) -> Markup:
    if piece.is_line:
        return polyline(piece.outline, DARK, 1.0, opacity=0.35, stroke_dasharray="1 .6")
    beams = (
        polyline((corner, between(corner, piece.middle, 0.7)), DARK, 0.4)
        for corner in piece.outline
    )
    return tag("g", polygon(piece.outline, fill="#3a3633"), *beams, opacity=0.6)


def _piece(piece: Piece, terrain: Terrain, occupied: bool) -> Iterator[Markup]:
    if fieldworks.is_one(piece):
        yield from fieldworks.drawn(piece)
        return
    if piece.height:
        yield _shadow(piece)
    if piece.form is Outline.BUILDING:
        yield from _building(piece, occupied)
    elif piece.form is Outline.LINE:
        yield from _line(piece)
    elif piece.kind in {"boat", "ship"}:
        yield from _hull(piece)
    elif piece.form is Outline.DECK:
        yield from _bridge(piece)
    elif piece.form is Outline.BLOCK:
        yield from _block(piece)
    for id, (a, b) in piece.doors().items() if piece.kind != "bunker" else ():
        yield _door(id, a, b, id in terrain.shut)


def _shadow(piece: Piece) -> Markup:
    cast = min(piece.height * 0.13, 1.4)
    outline = [(x + cast, y + cast) for x, y in piece.outline]
    if piece.is_line:
        return polyline(outline, "#000", 0.7, opacity=0.2 * (piece.form is Outline.LINE))
    return polygon(outline, fill="#000", opacity=0.27)


def _inset(piece: Piece, share: float) -> list[Point]:
    return [between(corner, piece.middle, share) for corner in piece.outline]


def _building(piece: Piece, occupied: bool) -> Iterator[Markup]:
    a, b, c, d = outline = lengthwise(piece.outline)
    if occupied:
        yield polygon(outline, fill="#d6c899") + hatched(a, b, c, d, 3, "#a59764")
    elif piece.kind == "bunker":
        yield polygon(outline, fill="#7a6440") + hatched(a, b, c, d, 1.1, DARK, 0.2)
    elif piece.height in piece.floors:
        yield polygon(outline, fill=PLANK) + hatched(a, b, c, d, 0.9, TIMBER)
    else:
        yield from _roof(outline, *_ROOFS[piece.kind])
        if piece.kind == "temple":
            yield from _roof(
                lengthwise(tuple(_inset(piece, 0.42))), *_ROOFS[piece.kind], ridge="#e2b84f"
            )
    wall = "#a8392b" if piece.kind == "temple" else DARK
    yield polygon(outline, fill="none", stroke=wall, stroke_width=0.7 if piece.parapet else 0.5)
    yield from (fieldworks.bags(*side) for side in piece.sides() if piece.kind == "bunker")
    for opening in piece.openings:
        if not opening.door:
            yield polyline(piece.ends_of(opening), "#bfe0ea", 0.35)


def _roof(outline: Polygon, light: str, dark: str, ridge: str = DARK) -> Iterator[Markup]:
    a, b, c, d = outline
    west, east = between(a, d, 0.5), between(b, c, 0.5)
    hip = min(dist(a, d) / dist(a, b) * 0.42, 0.45)
    p, q = between(west, east, hip), between(east, west, hip)
    yield polygon(outline, fill=light, stroke=DARK, stroke_width=0.2)
    for slope in ((a, b, q, p), (b, c, q), (c, d, p, q), (d, a, p)):
        if 45 < (bearing(*slope[:2]) - 90) % 360 < 225:  # it faces away from the light
            yield polygon(slope, fill=dark)
    yield tag("g", hatched(a, b, c, d, 0.8, DARK, 0.08), opacity=0.45)
    yield joined(polyline(hips, DARK, 0.16) for hips in ((a, p, d), (b, q, c)))
    yield polyline((p, q), ridge, 0.45, stroke_linecap="round")


def _door(id: str, a: Point, b: Point, shut: bool) -> Markup:
    if shut:
        parts = [polyline((a, b), DARK, 1.3), polyline((a, b), "#b5532f", 0.85)]
    else:
        swing = bearing(a, b) - 90
        leaves = (polyline((end, stepped(end, swing, 1.3)), "#b5532f", 0.45) for end in (a, b))
        parts = [polyline((a, b), "#f0e3bb", 0.9), *leaves]
    return tag("g", *parts, *(disc(end, 0.45, DARK) for end in (a, b)), data_on=id)


def _line(piece: Piece) -> Iterator[Markup]:
    for stroke, width in _LINES[piece.kind]:
        yield polyline(
            piece.outline, stroke, width, stroke_linecap="round", stroke_linejoin="round"
        )
    pitch, radius, fill = {
        "palisade": (0.8, 0.42, "#8a6238"),
        "fence": (2.2, 0.28, DARK),
        "hedge": (1.1, 0.6, "#4f7a38"),
        "curtain": (4, 0.35, DARK),
    }.get(piece.kind, (0, 0, ""))
    for a, b in piece.sides() if pitch else ():
        yield joined(disc(at, radius, fill) for at in along(a, b, pitch))


def _planked(outline: Polygon, fill: str = PLANK) -> Markup:
    planks = Markup()
    if len(outline) == 4:
        a, b, c, d = lengthwise(outline)
        planks = hatched(a, b, c, d, 0.9, TIMBER)
    return polygon(outline, fill=fill, stroke=TIMBER, stroke_width=0.25) + planks


def _bridge(piece: Piece) -> Iterator[Markup]:
    yield _planked(piece.outline)
    if len(piece.outline) == 4:
        a, b, c, d = lengthwise(piece.outline)
        yield joined(
            polyline(rail, "#a8392b", 0.5, stroke_linecap="round") for rail in ((a, b), (c, d))
        )
    if piece.broken:
        yield fieldworks.gap(*piece.waist)


def _hull(piece: Piece) -> Iterator[Markup]:
    if len(piece.outline) == 4:
        a, b, c, d = lengthwise(piece.outline)
        heading, beam = bearing(a, b), dist(b, c)
        bow, stern = (
            stepped(between(*end, 0.5), heading, beam * k)
            for end, k in (((b, c), min(0.45, 3 / beam)), ((d, a), -min(0.15, 1 / beam)))
        )
        yield polygon(
            (a, b, bow, c, d, stern),
            fill=TIMBER,
            stroke=DARK,
            stroke_width=0.7,
            stroke_linejoin="round",
        )
    else:
        yield polygon(
            piece.outline, fill=TIMBER, stroke=DARK, stroke_width=0.9, stroke_linejoin="round"
        )
    yield _planked(piece.outline)


def _block(piece: Piece) -> Iterator[Markup]:
    outline, at, edge = piece.outline, piece.middle, {"stroke": DARK, "stroke_width": 0.2}
    across = min(dist(at, corner) for corner in outline) * 0.75
    match piece.kind:
        case "rock":
            yield polygon(
                outline, fill="#5f5b57", stroke="#3b3835", stroke_width=0.4, stroke_linejoin="round"
            )
            yield polygon(
                [(x - 0.25, y - 0.3) for x, y in _rim(outline, 1.0)],
                fill="#7a756f",
                stroke_linejoin="round",
            )
        case "terrace" | "rampart":
            width = 0.9 if piece.parapet else 0.35
            yield polygon(outline, fill="url(#paving)", stroke="#57544e", stroke_width=width)
            yield polygon(outline, fill="#fff", opacity=0.22)
            if piece.parapet:
                yield polygon(
                    outline,
                    fill="none",
                    stroke="#d9d4c6",
                    stroke_width=0.45,
                    stroke_dasharray="1 .7",
                )
        case "tree":
            yield tag("g", crown(at, 2.8, ("#d98fa5", "#f0bfcb")), opacity=0.85) + disc(
                at, 0.5, TIMBER
            )
        case "palm":
            yield palms([at], "#33592f", "#8fba5c")
        case "well":
            yield disc(at, across, STONE, **edge) + disc(at, across * 0.55, "#2f5668")
        case "lantern":
            yield polygon(outline, fill=STONE, **edge) + disc(at, across * 0.55, "#ffd772")
        case "shrine" if len(outline) == 4:
            yield from _roof(lengthwise(outline), "#c2452f", "#96321f")
        case "gun" | "cart" if len(outline) == 4:
            yield from _wheeled(piece)
        case _:
            yield _planked(outline) + polyline(outline[::2], TIMBER, 0.25)


def _wheeled(piece: Piece) -> Iterator[Markup]:
    a, b, c, d = lengthwise(piece.outline)
    yield _planked(piece.outline, TIMBER if piece.kind == "gun" else PLANK)
    for side in ((a, b), (c, d)):
        yield polyline(
            (between(*side, 0.25), between(*side, 0.75)), DARK, 0.55, stroke_linecap="round"
        )
    if piece.kind == "gun":
        north, _, south, _ = (between(*side, 0.5) for side in piece.sides())
        yield polyline((between(south, north, 0.2), between(south, north, 1.1)), "#23252a", 0.9)
        yield disc(between(south, north, 0.25), 0.75, "#23252a")


def _rim(outline: Polygon, width: float) -> list[Point]:
    """Each corner, drawn in from both of its sides."""
    headings = [bearing(a, b) for a, b in sides(outline)]
    return [
        stepped(stepped(corner, before, 0, width / 2), after, 0, width / 2)
        for corner, before, after in zip(outline, [headings[-1], *headings], headings, strict=False)
    ]


def _access(piece: Piece) -> Markup:
    """Ladders, stairs, and the heights at which a figure can stand."""
    parts = []
    for foot, top in piece.ladders:
        if foot == top:
            foot, top = stepped(top, 0, -1.5), stepped(top, 0, 1.5)
        heading = bearing(foot, top)
        a, b, c, d = (
            stepped(p, heading, 0, s)
            for p, s in ((foot, -0.6), (top, -0.6), (top, 0.6), (foot, 0.6))
        )
        parts += [
            polygon((a, b, c, d), fill=DARK, opacity=0.55),
            hatched(a, b, c, d, 0.65, "#f0d9a0", 0.2),
        ]
        parts += [polyline(rail, "#f0d9a0", 0.22) for rail in ((a, b), (c, d))]
    if piece.climbable:
        course = piece.outline if piece.is_line else (*piece.outline, piece.outline[0])
        parts.append(
            polyline(course, "#9fd06b", 0.4, stroke_dasharray=".4 .9", stroke_linecap="round")
        )
    if piece.floors:
        corner = between(
            piece.outline[0], piece.middle, min(2.8 / dist(piece.outline[0], piece.middle), 1)
        )
        parts.append(label(corner, heights(*piece.floors), 1.5))
    return tag("g", *parts, pointer_events="none") if parts else Markup()
