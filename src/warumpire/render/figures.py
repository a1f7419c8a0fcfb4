"""Figures, vehicles and markers. The two sides differ by more than colour."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from warumpire.board.bases import Base, middle
from warumpire.board.scene import Model, Scene
from warumpire.languages import say
from warumpire.render.miniatures import miniature
from warumpire.render.svg import (
    BAD,
    FONT,
    GOLD,
    GOOD,
    INK,
    disc,
    heights,
    joined,
    label,
    moved,
    points,
    polyline,
    tag,
)
from warumpire.scenario import read_unfinished

LIVERIES = (("#c4defa", "#173f68"), ("#b5391f", "#fff3df"))
"""The ground and the markings of each side's bases: light against dark, for any eyes."""
TINTS = ("#9ccaff", "#ff9d78")
LONGEST_BADGE = 16

_HULLS = {
    "soft-skin": "M-.55-1.05h1.1v2.1h-1.1zM-.55-.4h1.1M-.4-.85h.8",
    "carrier": "M-.7-1h1.4v2h-1.4zM-.5-1v2M.5-1v2M0-.55v-.6",
    "tank": "M-.8-.9h1.6v1.85h-1.6zM-.55-.9v1.85M.55-.9v1.85M0-.45v-.95",
}
_MARKERS = {
    "patrol": "M0-1.6L1.6 0 0 1.6-1.6 0z",
    "jump-off": "M0-2L.7-1.1 1.8-1 1.2 0 1.8 1 .7 1.1 0 2-.7 1.1-1.8 1-1.2 0-1.8-1-.7-1.1z",
}


def side_number(scene: Scene, side: str) -> int:
    return list(read_unfinished(scene.scenario).sides).index(side)


def base_shape(base: Base, **look: object) -> Markup:
    """About its own centre, and not yet turned."""
    if base.round:
        return tag("circle", r=base.radius, **look)
    return tag(
        "rect", x=-base.radius, y=-base.radius, width=base.size, height=base.size, rx=0.15, **look
    )


def _look(figure: Model) -> tuple[str, str, bool]:
    return figure.emblem, figure.dress, "mounted" in figure.marks


def _id_of(look: tuple[str, str, bool]) -> str:
    return "man-{}-{}-{:d}".format(*look)


def _infantry(figure: Model, fill: str, ink: str) -> Iterator[Markup]:
    base, marks = figure.base, figure.marks
    lift, turned = 0.15 + base.z * 0.05, f"rotate({base.facing:g})"
    yield base_shape(base, fill="#000", opacity=0.35, transform=moved((lift, lift), base.facing))
    if "active" in marks:
        for colour, width in ((INK, 1.25), (GOOD, 1.0)):
            yield base_shape(base, fill="none", stroke=colour, stroke_width=width, transform=turned)
    rim, width = (GOLD, 0.42) if "leader" in marks else (INK, 0.1)
    yield base_shape(base, fill=fill, stroke=rim, stroke_width=width, transform=turned)
    if "used" in marks:
        yield base_shape(base, fill=INK, opacity=0.32, transform=turned)
    sized = f"{turned} scale({base.size / 2.2:.3g})"
    yield tag("use", href=f"#{_id_of(_look(figure))}", transform=sized)
    if "carrying" in marks:
        yield disc(
            (-0.7 * base.radius, 0.7 * base.radius), 0.55, GOLD, stroke=INK, stroke_width=0.12
        )
    yield label((0, 0), figure.initial, 1.3, class_="own-mark", display="none")


def _vehicle(figure: Model, fill: str, ink: str) -> Iterator[Markup]:
    base, marks = figure.base, figure.marks
    hull = {
        "d": _HULLS[figure.emblem],
        "transform": f"rotate({base.facing:g}) scale({base.size / 2.5:g})",
    }
    if "active" in marks:
        yield tag("path", **hull, fill="none", stroke=GOOD, stroke_width=0.4)
    wrecked = "wrecked" in marks
    yield tag("path", **hull, fill="#3a3633" if wrecked else fill, stroke=INK, stroke_width=0.09)
    if "used" in marks:
        yield tag("path", **hull, fill=INK, opacity=0.38)
    yield _letters("✕" if wrecked else figure.initial, GOOD if wrecked else ink, 1.2)


def _marker(figure: Model, fill: str, ink: str) -> Iterator[Markup]:
    rim = BAD if "held" in figure.marks else INK
    look = {"stroke": rim, "stroke_width": 0.5 if rim == BAD else 0.2, "stroke_linejoin": "round"}
    yield tag("path", d=_MARKERS[figure.emblem], fill=fill, transform="scale(1.25)", **look)
    yield _letters(figure.initial, ink, 1.3)


def _letters(text: str, ink: str, scale: float) -> Markup:
    size = (1.35, 1.05, 0.8)[min(len(text), 3) - 1] * scale
    font = {"font_size": size, "font_weight": 700, "font_family": FONT}
    return tag("text", text, dy="0.36em", text_anchor="middle", fill=ink, **font)


def _is_a_man(figure: Model) -> bool:
    return figure.emblem not in _HULLS and figure.emblem not in _MARKERS


def _model(figure: Model, livery: tuple[str, str]) -> Markup:
    base, is_a_man = figure.base, _is_a_man(figure)
    draw = _infantry if is_a_man else _vehicle if figure.emblem in _HULLS else _marker
    return tag(
        "g",
        tag("title", say(figure.label)),
        *draw(figure, *livery),
        id=f"figure-{figure.id}",
        class_=" ".join(("figure", *["man"] * is_a_man, *figure.marks)),
        transform=moved(base.at),
        data_on=figure.unit,
        data_group=figure.group or None,
        data_figure=figure.id,
        data_at=f"{base.x},{base.y},{base.z}",
        data_radius=float(base.radius if is_a_man else max(base.radius, 2)),
        data_trail=points(figure.trail) or None,
    )


def _counter(unit: Sequence[Model], livery: tuple[str, str]) -> Markup:
    """One shape for all of its men, which a page shows in their place when they are too small."""
    heart, width = middle([each.base for each in unit]), unit[0].base.size
    spokes = [at for each in unit for at in (heart, each.base.at)]
    rim = GOLD if "leader" in unit[0].marks else INK
    shapes = polyline(spokes, rim, width + 1.6), polyline(spokes, livery[0], width + 0.6)
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("g", *shapes, class_="counter", display="none", data_on=unit[0].unit, **rounded)


def _badge(unit: Sequence[Model], livery: tuple[str, str]) -> Markup:
    """All that there is to say of a unit, in one place below it."""
    first, (fill, ink), bases = unit[0], livery, [each.base for each in unit]
    name, height = say(first.badge), max(base.z for base in bases)
    name = name if len(name) <= LONGEST_BADGE else f"{name[: LONGEST_BADGE - 1]}…"
    signs = ["♛"] * ("general" in first.marks) + [heights(height)] * bool(height)
    if not (name or signs or first.tally):
        return Markup()
    parts = [(" ".join(filter(None, [name, *signs])), fill, ink), (say(first.tally), GOLD, INK)]
    widths = [(_width(text) + 0.8) * bool(text) for text, _fill, _ink in parts]
    heart, drawn = middle(bases), []
    x, y = heart[0] - sum(widths) / 2, max(base.y + base.radius for base in bases) + 1.2
    for (text, ground, colour), width in zip(parts, widths, strict=True):
        if text:
            box = {"x": x, "y": y - 0.9, "width": width, "height": 1.8, "rx": 0.45}
            drawn.append(tag("rect", **box, fill=ground, stroke=INK, stroke_width=0.12))
            drawn.append(tag("text", text, x=x + width / 2, y=y + 0.47, fill=colour))
        x += width
    font = {"font_size": 1.3, "font_weight": 700, "font_family": FONT, "text_anchor": "middle"}
    where = {"data_on": first.unit, "data_group": first.group or None, "data_at": points([heart])}
    return tag("g", *drawn, class_="words status", **where, **font)


def _width(text: str) -> float:
    return sum(0.78 if letter.isascii() or letter.isalpha() else 1.2 for letter in text)


def figures(scene: Scene) -> Markup:
    """The drawings that they share, then the figures from the ground up, and their badges."""
    liveries = dict(zip(read_unfinished(scene.scenario).sides, LIVERIES, strict=False))
    looks = sorted({_look(each) for each in scene.models if _is_a_man(each)})
    units: dict[str, list[Model]] = {}
    for each in scene.models:
        units.setdefault(each.unit, []).append(each)
    parts = [tag("defs", *(tag("g", miniature(*e), id=_id_of(e)) for e in looks))] * bool(looks)
    parts += (_counter(u, liveries[u[0].side]) for u in units.values() if _is_a_man(u[0]))
    parts += (_model(e, liveries[e.side]) for e in sorted(scene.models, key=lambda e: e.base.z))
    parts += (_badge(unit, liveries[unit[0].side]) for unit in units.values())
    return joined(parts)
