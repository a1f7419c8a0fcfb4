"""A scene as a picture, in layers from the ground up. A page redraws only those that change."""

from markupsafe import Markup

from warumpire.board.bases import Base
from warumpire.board.scene import DrawnToken, Scene, Zone
from warumpire.board.scenery import Piece
from warumpire.board.shapes import Box, Point
from warumpire.board.terrain import Terrain, TerrainChanges, terrain_of
from warumpire.languages import say
from warumpire.messages import Words
from warumpire.render.action import attacks, traces
from warumpire.render.figures import TINTS, figures, side_number
from warumpire.render.ground import along, ground, on_table, scattered, wobble
from warumpire.render.sketches import fan
from warumpire.render.structures import structures
from warumpire.render.svg import (
    GOLD,
    GOOD,
    INK,
    disc,
    heights,
    joined,
    label,
    moved,
    points,
    polygon,
    tag,
)
from warumpire.scenario import read_unfinished

STRAW = "#e6d8a8"


def terrain_in(scene: Scene) -> Terrain:
    layout = read_unfinished(scene.scenario).layout
    assert layout is not None
    gone, toggled, berths = frozenset(scene.gone), frozenset(scene.toggled), frozenset(scene.berths)
    return terrain_of(layout, TerrainChanges(gone, toggled, berths, scene.built))


def view_box(scene: Scene) -> str:
    layout = terrain_in(scene).layout
    return f"-1 -1 {layout.width + 2:g} {layout.depth + 2:g}"


def occupied(scene: Scene) -> frozenset[str]:
    terrain = terrain_in(scene)
    bases = [*(m.base for m in scene.models), *(Base(*token.at) for token in scene.tokens)]
    return frozenset(b.id for base in bases if (b := terrain.building_around(base)))


def ground_on_screen(scene: Scene) -> Markup:
    """With any backdrop, which only a page that is served can fetch."""
    backdrop = read_unfinished(scene.scenario).backdrop
    drawn = ground(terrain_in(scene).layout, backdrop and f"/pictures/{backdrop}")
    return tag("g", drawn, data_box=view_box(scene), data_unit=scene.unit)


def picture_on_screen(scene: Scene, title: Words, over: str = "", view: str = "") -> Markup:
    return picture(scene, title, ground_on_screen(scene), over, view)


def picture(scene: Scene, title: Words, under: str = "", over: str = "", view: str = "") -> Markup:
    """A whole SVG file, with any other ground `under` it, and any marks that go `over` it.

    A `view` is the box that it shows.
    """
    terrain = terrain_in(scene)
    layers = under or ground(terrain.layout), structures(terrain, occupied(scene)), markings(scene)
    return tag(
        "svg",
        tag("title", say(title)),
        *layers,
        figures(scene),
        attacks(scene),
        over,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=view or view_box(scene),
        role="img",
    )


def markings(scene: Scene) -> Markup:
    """Zones, fires, what the mission is about, and the traces of the fight."""
    terrain, scenario = terrain_in(scene), read_unfinished(scene.scenario)
    pieces = terrain.pieces.values()
    parts = [
        *(_zone(zone, scene, terrain) for zone in scene.zones),
        *(_fire(piece, scene.fire_reach) for piece in pieces if piece.id in scene.burning),
        *(_target(piece, piece.id in scene.done) for piece in _targets(scene)),
        *(
            _berth(piece.at_berth(n + 1))
            for piece in terrain.layout.pieces
            for n in range(len(piece.berths))
        ),
        *(fan(each, TINTS[side_number(scene, each.side)]) for each in scene.fans),
        *traces(scene),
    ]
    civilians = {id for id, token in scenario.tokens.items() if token.civilians}
    return tag("g", on_table(terrain.layout, *parts), pointer_events="none") + joined(
        _civilians(token) if token.id in civilians else _token(token) for token in scene.tokens
    )


def _zone(zone: Zone, scene: Scene, terrain: Terrain) -> Markup:
    colour = TINTS[side_number(scene, zone.side)] if zone.side else GOLD
    shape = polygon(
        zone.outline,
        fill=colour,
        fill_opacity=0.14,
        stroke=colour,
        stroke_width=0.3,
        stroke_dasharray="1.2 .8",
    )
    box, margin = Box.around(zone.outline), 0.55 * len(say(zone.name)) + 1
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


def _targets(scene: Scene) -> list[Piece]:
    ids = {id for each in read_unfinished(scene.scenario).objectives for id in each.targets}
    return [piece for piece in terrain_in(scene).pieces.values() if piece.id in ids]


def _labelled_at(piece: Piece) -> Point:
    x, y = piece.middle
    return x, y if piece.box.south - piece.box.north > 9 else piece.box.north - 1.4


def target_labels(scene: Scene) -> list[Point]:
    return [_labelled_at(piece) for piece in _targets(scene)]


def _target(piece: Piece, done: bool) -> Markup:
    return label(_labelled_at(piece), f"{'✓' if done else '★'} {say(piece.name)}", fill=GOLD)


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


def _civilians(token: DrawnToken) -> Markup:
    """Three straw hats, in neither side's colours."""
    x, y, _z = token.at
    hats = (
        disc(at, 0.9, STRAW, stroke=INK, stroke_width=0.15) + disc(at, 0.2, INK)
        for at in ((x - 1, y + 0.6), (x + 1, y + 0.6), (x, y - 1))
    )
    return tag("g", *hats, label((x, y + 3.5), token.name, 1.6, STRAW), data_on=token.id)


def _token(token: DrawnToken) -> Markup:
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
        "g",
        coin,
        label((x, y - 2), say(token.name) + f" {heights(z)}" * bool(z), 1.6, GOLD),
        data_on=token.id,
    )
