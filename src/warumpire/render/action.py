"""What has happened on the table: moves, the fallen, and the latest attacks."""

from collections.abc import Iterator, Sequence
from math import dist

from markupsafe import Markup

from warumpire.board.scene import BLAST, FIRE, DrawnAttack, Model, Scene
from warumpire.board.shapes import Point, bearing, stepped
from warumpire.render.figures import TINTS, side_number
from warumpire.render.ground import wobble
from warumpire.render.svg import GOLD, GOOD, INK, joined, moved, points, polygon, polyline, tag

FLAME = "#ff7a1a"
LEAST_MOVE = 3
_BODY = "M0-.45V.3M-.55-.55L0-.25.6-.1M-.35 1L0 .3.45.95"
_SWORDS = "M-.85.85L.85-.85M.85.85L-.85-.85M-.8.25L-.25.8M.8.25L.25.8"


def traces(scene: Scene) -> Iterator[Markup]:
    """What lies under the figures: the fallen, and one arrow for each unit's last move."""
    for side, x, y in scene.fallen:
        yield _body((x, y), TINTS[side_number(scene, side)])
    movers: dict[str, list[Model]] = {}
    for each in (each for each in scene.models if each.trail):
        movers.setdefault(each.group or each.unit, []).append(each)
    for unit in movers.values():
        man = unit[len(unit) // 2]
        yield _arrow([spot[:2] for spot in man.trail], TINTS[side_number(scene, man.side)])


def _body(at: Point, tint: str) -> Markup:
    blot = tag("ellipse", rx=0.9, ry=1.1, fill="#4a1410", opacity=0.5)
    limbs = tag("path", d=_BODY, fill="none", stroke=tint, stroke_width=0.3, stroke_linecap="round")
    head = tag("circle", cy=-0.8, r=0.28, fill=tint)
    turned = moved(at, 180 * wobble(*at))
    return tag("g", blot, limbs, head, class_="fallen", opacity=0.85, transform=turned)


def _arrow(way: Sequence[Point], tint: str) -> Markup:
    """It stops short of the figure, which would hide its head."""
    before = [at for at in way if dist(at, way[-1]) > LEAST_MOVE]
    if not before:
        return Markup()
    back = bearing(way[-1], before[-1])
    tip = stepped(way[-1], back, 1.4)
    head = polygon([tip, stepped(tip, back - 28, 1.8), stepped(tip, back + 28, 1.8)], fill=tint)
    shaft = polyline([*before, stepped(tip, back, 1.5)], tint, 0.55, stroke_linejoin="round")
    return tag("g", shaft, head, class_="trail", opacity=0.7)


def attacks(scene: Scene) -> Markup:
    return joined(
        tag("g", *_attack(each), class_=f"attack {each.sort}", pointer_events="none")
        for each in scene.attacks
    )


def _attack(attack: DrawnAttack) -> Iterator[Markup]:
    sort, by, on = attack
    yield from (tag("g", data_at=points([at])) for at in (by, on))
    if sort == FIRE:
        yield polyline([by, on], INK, 0.55, opacity=0.45)
        yield polyline([by, on], GOLD, 0.3, stroke_dasharray="1.8 .9", class_="tracer")
        yield _burst(stepped(by, bearing(by, on), 2), 0.9, GOOD)
        yield _burst(on, 1.7, FLAME)
    elif sort == BLAST:
        yield _burst(on, 5.5, FLAME, opacity=0.55) + _burst(on, 2.8, GOLD, opacity=0.8)
    else:
        at = stepped(on, bearing(on, by), min(dist(by, on) / 2, 2.5))
        swords = {"d": _SWORDS, "stroke_linecap": "round", "transform": moved(at)}
        yield tag("path", **swords, stroke=INK, stroke_width=0.45)
        yield tag("path", **swords, stroke=GOOD, stroke_width=0.22)


def _burst(at: Point, radius: float, fill: str, **look: object) -> Markup:
    spikes = (stepped(at, 20 * n, radius * (0.5 if n % 2 else 1)) for n in range(18))
    return polygon(spikes, fill=fill, stroke=INK, stroke_width=0.1, class_="burst", **look)
