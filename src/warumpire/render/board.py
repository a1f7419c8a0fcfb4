"""A scene as a picture, in layers from the ground up. A page redraws only those that change."""

from collections.abc import Iterator
from math import dist

from markupsafe import Markup

from warumpire.board.bases import Base
from warumpire.board.scene import Model, Ring, Scene, Sketch, Token, Zone
from warumpire.board.scenery import Piece
from warumpire.board.shapes import Box, between, centre
from warumpire.board.terrain import Changes, Terrain, terrain_of
from warumpire.render.ground import along, ground, on_table, scattered, wobble
from warumpire.render.structures import structures
from warumpire.render.svg import disc, joined, label, moved, points, polygon, polyline, tag
from warumpire.scenario import read_scenario

GOLD, GOOD, BAD, INK = "#ffd45e", "#fffaf0", "#ff5c4a", "#1d211b"
LIVERIES = (("#f4f1e6", "#1f4f7d"), ("#b5391f", "#fff3df"))
"""The ground and the markings of each side's bases: light against dark, for any eyes."""
_ZONES = ("#9ccaff", "#ff9d78")

# In a base of 2.5, facing up.
_EMBLEMS = {
    "sword": "M.72 .75V-.75M.5 .35h.44",
    "spear": "M.72 .9V-.55M.72-1l.2.45h-.4z",
    "great": "M.72 .9V-.2q-.1-.5.25-.8M.5 .3h.44",
    "bow": "M.55-.8q.75.8 0 1.6z",
    "gun": "M.8-.9V.35l-.25.5",
    "claws": "M.5-.6l.15 1.2M.75-.6l.15 1.2M-.5-.6l-.15 1.2M-.75-.6l-.15 1.2",
}


def terrain_in(scene: Scene) -> Terrain:
    layout = read_scenario(scene.scenario).layout
    assert layout is not None
    return terrain_of(layout, Changes(*map(frozenset, (scene.gone, scene.toggled, scene.berths))))  # type: ignore[arg-type]


def view_box(scene: Scene) -> str:
    layout = terrain_in(scene).layout
    return f"-1 -1 {layout.width + 2:g} {layout.depth + 2:g}"


def occupied(scene: Scene) -> frozenset[str]:
    terrain = terrain_in(scene)
    bases = [*(m.base for m in scene.models), *(Base(*token.at) for token in scene.tokens)]
    return frozenset(b.id for base in bases if (b := terrain.building_around(base)))


def picture(scene: Scene, title: str) -> Markup:
    """A whole SVG file."""
    terrain = terrain_in(scene)
    layers = ground(terrain.layout), structures(terrain, occupied(scene)), markings(scene)
    figures = (model(each, scene) for each in sorted(scene.models, key=lambda each: each.base.z))
    return tag(
        "svg",
        tag("title", title),
        *layers,
        *figures,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=view_box(scene),
        role="img",
    )


def _side_number(scene: Scene, side: str) -> int:
    return list(read_scenario(scene.scenario).sides).index(side)


def markings(scene: Scene) -> Markup:
    """Zones, fires, what the mission is about, and the way that figures last came."""
    terrain, scenario = terrain_in(scene), read_scenario(scene.scenario)
    targets = {id for objective in scenario.objectives for id in objective.targets}
    pieces = terrain.pieces.values()
    trails = (
        polyline(
            each.trail,
            _ZONES[_side_number(scene, each.side)],
            0.3,
            stroke_dasharray=".2 .7",
            stroke_linecap="round",
        )
        for each in scene.models
        if each.trail
    )
    parts = [
        *(_zone(zone, scene, terrain) for zone in scene.zones),
        *(_fire(piece, scene.fire_reach) for piece in pieces if piece.id in scene.burning),
        *(_target(piece, piece.id in scene.done) for piece in pieces if piece.id in targets),
        *(
            _berth(piece.at_berth(n + 1))
            for piece in terrain.layout.pieces
            for n in range(len(piece.berths))
        ),
        *trails,
    ]
    return tag("g", on_table(terrain.layout, *parts), pointer_events="none") + joined(
        map(_token, scene.tokens)
    )


def _zone(zone: Zone, scene: Scene, terrain: Terrain) -> Markup:
    colour = _ZONES[_side_number(scene, zone.side)] if zone.side else GOLD
    shape = polygon(
        zone.outline,
        fill=colour,
        fill_opacity=0.14,
        stroke=colour,
        stroke_width=0.3,
        stroke_dasharray="1.2 .8",
    )
    box, margin = Box.around(zone.outline), 0.55 * len(zone.name) + 1
    x = min(max((box.west + box.east) / 2, margin), terrain.layout.width - margin)
    return shape + label((x, max(box.north, 0) + 2), zone.name, fill=colour)


def _berth(boat: Piece) -> Markup:
    return polygon(
        boat.outline,
        fill="none",
        stroke=GOOD,
        stroke_width=0.2,
        stroke_dasharray=".6 .6",
        opacity=0.6,
    )


def _target(piece: Piece, done: bool) -> Markup:
    x, y = piece.middle
    return label(
        (x, y if piece.box.south - piece.box.north > 9 else piece.box.north - 1.4),
        f"{'✓' if done else '★'} {piece.name}",
        fill=GOLD,
    )


def _fire(piece: Piece, reach: float) -> Markup:
    heat = {
        "stroke": "#ff7a1a",
        "stroke_width": 2 * reach,
        "stroke_linejoin": "round",
        "stroke_linecap": "round",
    }
    shape = tag(
        "polyline" if piece.is_line else "polygon",
        points=points(piece.outline),
        fill="none" if piece.is_line else "#ff7a1a",
        opacity=0.3,
        **heat,
    )
    spots = [at for a, b in piece.sides() for at in along(a, b, 3.2)[:-1]]
    spots += [] if piece.is_line else scattered(piece, 5.5)
    tongue = "M0 1.2C-1.500 1-1.200-.4-.5-.9Q-.4-.2 0-.4Q-.1-1.400.4-2C.6-1 1.700.8 0 1.200"
    flames = (
        tag(
            "path",
            d=tongue,
            fill="url(#flame)",
            transform=f"{moved(at)} scale({0.95 + 0.3 * wobble(*at):.2f})",
        )
        for at in spots
    )
    return shape + tag("g", *flames, class_="flames")


def _token(token: Token) -> Markup:
    x, y, z = token.at
    coin = disc((x, y), 1.0, GOLD, stroke=INK, stroke_width=0.2) + tag(
        "text",
        "✓" if token.done else "★",
        x=x,
        y=y,
        dy="0.35em",
        text_anchor="middle",
        font_size=1.4,
        fill=INK,
    )
    return tag(
        "g", coin, label((x, y - 2), token.name + f" ↑{z:g}" * bool(z), 1.6, GOLD), data_on=token.id
    )


def _base(base: Base, **look: object) -> Markup:
    """About its own centre, and not yet turned."""
    if base.round:
        return tag("circle", r=base.radius, **look)
    return tag(
        "rect", x=-base.radius, y=-base.radius, width=base.size, height=base.size, rx=0.15, **look
    )


def model(figure: Model, scene: Scene) -> Markup:
    base, marks = figure.base, figure.marks
    fill, ink = LIVERIES[_side_number(scene, figure.side)]
    scale, lift = base.size / 2.5, 0.18 + base.z * 0.05
    glow = [_base(base, fill="none", stroke=GOLD, stroke_width=0.9)] * ("active" in marks)
    arms = tag(
        "path",
        d=_EMBLEMS[figure.emblem],
        fill="none",
        stroke=ink,
        stroke_width=0.15,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    front = tag("path", d="M-.38-.88L0-1.200.38-.88z", fill=ink)
    turned = tag(
        "g",
        *glow,
        _base(base, fill=fill, stroke=INK, stroke_width=0.14),
        tag("g", front, transform=f"scale({scale:g})"),
        _base(base, fill=INK, opacity=0.38) if "used" in marks else "",
        transform=f"rotate({base.facing:g})",
    )
    letter = tag(
        "text",
        figure.initial,
        dy="0.36em",
        text_anchor="middle",
        font_size=(1.35 if len(figure.initial) == 1 else 1.05) * scale,
        dx=-0.2 * scale,
        font_weight=700,
        font_family="system-ui, 'Noto Sans', sans-serif",
        fill=ink,
    )
    return tag(
        "g",
        tag("title", figure.label),
        tag(
            "g", _base(base, fill="#000", opacity=0.35), transform=moved((lift, lift), base.facing)
        ),
        turned,
        letter,
        tag("g", arms, transform=f"scale({scale * 0.9:g}) translate(.2)"),
        *_signs(figure),
        id=f"figure-{figure.id}",
        class_=" ".join(("figure", *marks)),
        transform=moved(base.at),
        data_on=figure.unit,
        data_figure=figure.id,
        data_at=f"{base.x},{base.y},{base.z}",
        data_trail=points(figure.trail) or None,
    )


def _signs(figure: Model) -> Iterator[Markup]:
    edge = figure.base.radius
    if "general" in figure.marks:
        yield label((-edge, -edge), "♛", 1.3, GOLD)
    if "carrying" in figure.marks:
        yield label((edge, -edge), "★", 1.7, GOLD)
    if "fleeing" in figure.marks:
        yield label((0, -edge - 0.5), "!", 1.7, BAD)
    if figure.base.z:
        yield label((-edge, edge), f"↑{figure.base.z:g}", 1.1)
    if figure.tally:
        yield label((edge, edge + 0.2), figure.tally, 1.2, "#ffb3a8")


def sketched(sketch: Sketch) -> Markup:
    """A plan, to lay over the table."""
    parts = [
        polygon(zone, fill=GOOD, fill_opacity=0.18, stroke=GOOD, stroke_width=0.35)
        for zone in sketch.zones
    ]
    parts += map(_ring, sketch.rings)
    for stroke in sketch.strokes:
        parts.append(polyline(stroke.points, INK, 0.5, opacity=0.5, stroke_linejoin="round"))
        parts.append(
            polyline(stroke.points, GOOD if stroke.good else BAD, 0.26, stroke_linejoin="round")
        )
    for ghost in sketch.ghosts:
        base, colour = ghost.base, GOLD if ghost.good else BAD
        shape = tag(
            "g",
            _base(base, fill=colour, fill_opacity=0.6, stroke=INK, stroke_width=0.16),
            tag("path", d="M-.38-.7L0-1.100.38-.7z", fill=INK),
            transform=f"rotate({base.facing:g})",
        )
        height = label((0, 0.2), f"↑{base.z:g}", 1.2) if base.z else ""
        parts.append(
            tag(
                "g",
                shape,
                height,
                class_="ghost",
                transform=moved(base.at),
                data_figure=ghost.id,
                data_at=f"{base.x},{base.y},{base.z}",
            )
        )
    for stroke in sketch.strokes:
        if stroke.label:
            longest = max(
                zip(stroke.points, stroke.points[1:], strict=False), key=lambda leg: dist(*leg)
            )
            parts.append(
                label(between(*longest, 0.5), stroke.label, 1.7, GOOD if stroke.good else BAD)
            )
    return joined(parts)


def _ring(ring: Ring) -> Markup:
    """One outline round them all: the rims that other discs cover are masked out."""
    bases, id = ring.around, f"ring-{ring.reach:g}"
    box = Box.around([base.at for base in bases], ring.reach + max(base.size for base in bases))
    frame = {
        "x": box.west,
        "y": box.north,
        "width": box.east - box.west,
        "height": box.south - box.north,
    }

    def grown(by: float, fill: str) -> Markup:
        def one(base: Base) -> Markup:
            half, corner = base.radius + by, by + base.radius * base.round
            size = {"x": -half, "y": -half, "width": 2 * half, "height": 2 * half, "rx": corner}
            return tag("rect", **size, fill=fill, transform=moved(base.at, base.facing))

        return joined(map(one, bases))

    mask = tag("mask", grown(ring.reach, "#fff"), grown(max(ring.reach - 0.3, 0), "#161616"), id=id)
    x, y = centre([base.at for base in bases])
    above = box.north + max(base.size for base in bases) / 2
    words = label((x, above if above > 2 else 2 * y - above), ring.label, 1.7) if ring.label else ""
    return mask + tag("rect", **frame, fill=GOOD, mask=f"url(#{id})", data_reach=ring.reach) + words
