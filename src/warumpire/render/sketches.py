"""What is laid over the table: a player's plan, ranges and arcs."""

from math import cos, dist, radians
from zlib import crc32

from markupsafe import Markup

from warumpire.board.bases import Base
from warumpire.board.scene import Fan, Ring, Sketch
from warumpire.board.shapes import Box, Point, bearing, between, centre, stepped
from warumpire.render.figures import base_shape
from warumpire.render.svg import (
    BAD,
    GOLD,
    GOOD,
    INK,
    heights,
    joined,
    label,
    moved,
    points,
    polygon,
    polyline,
    tag,
)

RIM = 0.3


def sketched(sketch: Sketch) -> Markup:
    """A plan, to lay over the table."""
    parts = [
        polygon(zone, fill=GOOD, fill_opacity=0.18, stroke=GOOD, stroke_width=0.35)
        for zone in sketch.zones
    ]
    parts += map(_ring, sketch.rings)
    parts += (fan(each, GOLD) for each in sketch.fans)
    parts += (tag("g", class_="framed", data_at=points([at])) for at in sketch.frame)
    outlines = (*map(_tips, sketch.fans), *(sketch.zones if sketch.frame else ()))
    parts += (tag("g", class_="extent", data_at=points([at])) for each in outlines for at in each)
    for stroke in sketch.strokes:
        parts.append(polyline(stroke.points, INK, 0.5, opacity=0.5, stroke_linejoin="round"))
        parts.append(
            polyline(stroke.points, GOOD if stroke.good else BAD, 0.26, stroke_linejoin="round")
        )
    for ghost in sketch.ghosts:
        base, colour = ghost.base, GOLD if ghost.good else BAD
        shape = tag(
            "g",
            base_shape(base, fill=colour, fill_opacity=0.6, stroke=INK, stroke_width=0.16),
            tag("path", d="M-.38-.7L0-1.100.38-.7z", fill=INK),
            transform=f"rotate({base.facing:g})",
        )
        if ghost.outline:
            corners = [(x - base.x, y - base.y) for x, y in ghost.outline]
            shape = polygon(corners, fill=colour, fill_opacity=0.7, stroke=INK, stroke_width=0.16)
        height = label((0, 0.2), heights(base.z), 1.2, class_=None) if base.z else ""
        parts.append(
            tag(
                "g",
                shape,
                height,
                class_="ghost",
                transform=moved(base.at),
                data_figure=ghost.id,
                data_at=f"{base.x},{base.y},{base.z}",
                data_radius=float(base.radius),
            )
        )
    for stroke in sketch.strokes:
        if stroke.label:
            longest = max(
                zip(stroke.points, stroke.points[1:], strict=False), key=lambda leg: dist(*leg)
            )
            parts.append(
                label(
                    stepped(between(*longest, 0.5), 0, 2.2),
                    stroke.label,
                    1.7,
                    GOOD if stroke.good else BAD,
                )
            )
    return joined(parts)


def fan(arc: Fan, colour: str) -> Markup:
    """Nearer bands lie under more rings, and so are brighter. A safety zone is left clear."""
    at, half = arc.at, arc.width / 2
    spare = max(dist(at, b.at) + b.radius for ring in arc.rings for b in ring.around)
    far = max(ring.reach for ring in arc.rings) + spare
    rim = [stepped(at, arc.facing - half + arc.width * n / 12, far * 1.05) for n in range(13)]
    id = f"fan-{crc32(repr((arc, colour)).encode()):x}"
    clear = arc.rings[0].reach if arc.rings[1:] else 0
    rings = (_ring(ring._replace(label=""), colour, f"{id}-", clear) for ring in arc.rings)
    left, _, right = _tips(arc)
    sides = polyline([left, at, right], colour, RIM, stroke_linejoin="round")
    words = (  # off the centre line, where the target will stand
        label(_out(arc, half / 2, ring.reach - 4), ring.label, 1.9, class_="words band")
        for ring in arc.rings
        if ring.label
    )
    clip = tag("clipPath", polygon([at, *rim]), id=id)
    return clip + tag("g", *rings, clip_path=f"url(#{id})") + sides + joined(words)


def _out(arc: Fan, turn: float, reach: float) -> Point:
    """So far beyond the foremost base, at an angle to the centre line."""
    at, way = arc.at, arc.facing + turn
    ahead = max(
        dist(at, b.at) * cos(radians(bearing(at, b.at) - way)) + b.radius
        for b in arc.rings[0].around
    )
    return stepped(at, way, ahead + reach)


def _tips(arc: Fan) -> list[Point]:
    reach = max(ring.reach for ring in arc.rings)
    return [_out(arc, side * arc.width / 2, reach) for side in (-1, 0, 1)]


def _ring(ring: Ring, colour: str = GOOD, series: str = "", clear: float = 0) -> Markup:
    """One outline round them all: the rims that other discs cover are masked out."""
    bases, id = ring.around, f"{series}ring-{ring.reach:g}-{ring.around[0].x:g}"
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

    mask = tag(
        "mask",
        grown(ring.reach, "#fff"),
        grown(max(ring.reach - RIM, 0), "#333" if clear else "#141414"),
        grown(clear - RIM, "#000") if clear > RIM else "",
        id=id,
    )
    x, y = centre([base.at for base in bases])
    above = box.north + max(base.size for base in bases) / 2
    words = label((x, above if above > 2 else 2 * y - above), ring.label, 1.7) if ring.label else ""
    return (
        mask + tag("rect", **frame, fill=colour, mask=f"url(#{id})", data_reach=ring.reach) + words
    )
