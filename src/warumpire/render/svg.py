"""Writing SVG. Looks are attributes, so a picture is the same in a page, in a file and in print."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from warumpire.board.shapes import Point
from warumpire.languages import say
from warumpire.messages import Words, _, number
from warumpire.words import plain

GOLD, GOOD, BAD, INK = "#ffd45e", "#fffaf0", "#ff5c4a", "#1d211b"
FONT = "system-ui, 'Noto Sans', 'Noto Sans CJK JP', sans-serif"


def tag(name: str, *inside: str, **attributes: object) -> Markup:
    """Plain text is escaped. `stroke_width` is written `stroke-width`, and `class_` `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(
        f"<{name}{written}>{joined(inside)}</{name}>" if inside else f"<{name}{written}/>"
    )


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else plain(str(escape(value)))


def joined(parts: Iterable[str]) -> Markup:
    return Markup("").join(part if isinstance(part, Markup) else plain(part) for part in parts)


def points(line: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{round(p[0], 2):g},{round(p[1], 2):g}" for p in line)


def polygon(outline: Iterable[Point], **look: object) -> Markup:
    return tag("polygon", points=points(outline), **look)


def polyline(line: Iterable[Sequence[float]], stroke: str, width: float, **look: object) -> Markup:
    return tag(
        "polyline", points=points(line), fill="none", stroke=stroke, stroke_width=width, **look
    )


def disc(at: Sequence[float], radius: float, fill: str, **look: object) -> Markup:
    return tag("circle", cx=float(at[0]), cy=float(at[1]), r=float(radius), fill=fill, **look)


def label(
    at: Sequence[float], text: Words, size: float = 1.9, fill: str = GOOD, **look: object
) -> Markup:
    """With a dark rim, so that it reads on any ground. A page moves `words` clear of the rest."""
    rim = {"stroke": INK, "stroke_width": size * 0.22, "paint_order": "stroke"}
    place = {"x": float(at[0]), "y": float(at[1]), "dy": "0.35em", "text_anchor": "middle"}
    font = {"font_size": size, "font_weight": 600, "font_family": FONT, "class_": "words"}
    return tag("text", say(text), fill=fill, stroke_linejoin="round", **place | font | rim | look)


def moved(at: Sequence[float], angle: float = 0) -> str:
    return f"translate({points([at])})" + (f" rotate({round(angle, 1):g})" if angle else "")


def heights(*centimetres: float) -> str:
    return say(_("↑{heights:, }", heights=[number(each, "g") for each in centimetres]))
