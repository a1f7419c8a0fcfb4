"""Our own drawings of men from above. Each fits a base of 2.2, and faces up."""

from functools import cache

from markupsafe import Markup

from warumpire.render.svg import INK, disc, joined, tag

SKIN, WOOD, STEEL, GUNMETAL, BRASS = "#e3b58a", "#9a6330", "#f2f6f8", "#17181a", "#f0c04a"
OLIVE, LACQUER = "#59663a", "#2c2f3d"
_EDGE = {"stroke": INK, "stroke_width": 0.07}


def _shape(d: str, fill: str) -> Markup:
    return tag("path", d=d, fill=fill, **_EDGE)


def _line(d: str, colour: str, width: float) -> Markup:
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width)


def _rod(d: str, colour: str, width: float) -> Markup:
    """With a rim that sets it off from any base."""
    return _line(d, "#ffffffaa" if colour == GUNMETAL else INK, width + 0.1) + _line(
        d, colour, width
    )


def _head(radius: float, fill: str) -> Markup:
    return disc((0, 0.15), radius, fill, **_EDGE)


_STOCK = _rod("M.52 .3V-.5", WOOD, 0.2)
_LONG_GUN, _TWO_HANDED = "M.7.2L.52-.15M-.7.2L-.35-.4.5-.62", "M.7.2L.3-.55M-.7.2L.1-.45"
_ONE_HANDED = "M.7.2L.72-.4M-.7.2L-.8-.15"

_WEAPONS = {
    "rifle": (_LONG_GUN, _STOCK + _rod("M.52-.3V-1.35", GUNMETAL, 0.13)),
    "sniper": (
        _LONG_GUN,
        _STOCK + _rod("M.52-.3V-1.8", GUNMETAL, 0.09) + _rod("M.52-.2V-.65", "#8fd0ff", 0.16),
    ),
    "machine-gun": (
        _LONG_GUN,
        _rod("M.45-.45Q-.3-.9-.85-.45", BRASS, 0.22)
        + _rod("M.52-1.65V-.8M.17-1.05L.52-1.35.87-1.05", GUNMETAL, 0.13)
        + _rod("M.52 .3V-.8", GUNMETAL, 0.32),
    ),
    "grenade-launcher": (
        _LONG_GUN,
        _STOCK + _rod("M.52-.55V-1", GUNMETAL, 0.44) + disc((0.52, -1.05), 0.2, "#ff9a2e"),
    ),
    "rocket": (
        _LONG_GUN,
        _rod("M.58 1.15V-.9", WOOD, 0.24) + _shape("M.58-1.75L.88-1.15.58-.7.28-1.15z", "#8fae4a"),
    ),
    "flamethrower": (
        _LONG_GUN,
        _rod("M-.25 .65V1M.25 .65V1", "#c9ced2", 0.42)
        + _rod("M.52 .2V-1.05", GUNMETAL, 0.14)
        + _shape("M.52-1.65Q.95-1.05.52-1Q.1-1.05.52-1.65", "#ff8a1e"),
    ),
    "mortar": (
        _TWO_HANDED,
        _shape("M-.2-.8h.8v.5h-.8z", "#7c8186")
        + _rod("M-.25-1L.2-1.2.65-1", GUNMETAL, 0.1)
        + _rod("M.2-.55V-1.4", "#8fae4a", 0.34)
        + disc((0.2, -1.4), 0.12, INK),
    ),
    "leader": ("M.7.2L.6-.85M-.7.2L-.85-.1", _rod("M.6-.9V-1.2", GUNMETAL, 0.14)),
    "medic": (
        _ONE_HANDED,
        _shape("M.25-1.1h.85v.85h-.85z", STEEL) + _line("M.67-.92v.5M.42-.67h.5", "#12833c", 0.18),
    ),
    "scout": (_LONG_GUN, _rod("M.52 .2V-1.1", WOOD, 0.16) + _rod("M-.4.6Q0 .95.4.6", BRASS, 0.2)),
    "sword": (
        _TWO_HANDED,
        _rod("M.33-.65Q.75-1 .95-1.55", STEEL, 0.14) + _rod("M.2-.78L.48-.52", BRASS, 0.1),
    ),
    "spear": (
        _LONG_GUN,
        _rod("M.54 1.15V-1.45", WOOD, 0.11) + _shape("M.54-2L.7-1.4H.38z", STEEL),
    ),
    "great": (
        _TWO_HANDED,
        _rod("M-.7.1L.6-.95", WOOD, 0.14) + _shape("M.48-1.02Q1-1.35.95-1.9Q1.4-1.25.7-.8z", STEEL),
    ),
    "bow": (
        "M.7.2L.1-.3M-.7.2L-.05-.95",
        _line("M-1.1-.5L.05-.3 1.1-.5", STEEL, 0.05)
        + _rod("M-1.1-.5Q0-1.5 1.1-.5", WOOD, 0.14)
        + _rod("M0-.3V-1.45", STEEL, 0.06),
    ),
    "gun": (
        _LONG_GUN,
        _rod("M.52 .3V-1.1", WOOD, 0.24)
        + _rod("M.52-.3V-1.6", GUNMETAL, 0.12)
        + disc((0.74, -0.2), 0.11, "#ff9a2e"),
    ),
    "claws": (
        "M.7.2L.85-.6M-.7.2L-.85-.6",
        _rod("M.7-.7L.6-1.1M.87-.7V-1.15M1-.7L1.12-1.05", STEEL, 0.07)
        + _rod("M-.7-.7L-.6-1.1M-.87-.7V-1.15M-1-.7L-1.12-1.05", STEEL, 0.07),
    ),
}
"""By its emblem: how the arms go, and what they hold."""

_DRESS = {
    "helmet": (
        OLIVE,
        _head(0.46, "#78864b")
        + _line("M-.2 0h.12M.12.3h.12M.1-.1h.05M-.18.35h.02", "#3f4a28", 0.15),
    ),
    "sun-helmet": ("#8a8552", _head(0.56, "#b3ad72") + _head(0.33, "#c9c38a")),
    "straw-hat": (
        "#24262b",
        _head(0.6, "#ecd593")
        + _line("M-.55.15H.55M0-.4V.7M-.39-.24L.39.54M.39-.24L-.39.54", "#b89a55", 0.04),
    ),
    "samurai": (
        LACQUER,
        _shape("M-1.02-.1h.42v.72h-.42zM.6-.1h.42v.72H.6z", "#8a3b2c")
        + _line("M-1 .14h.38M-1 .38h.38M.62.14h.38M.62.38h.38", BRASS, 0.06)
        + _head(0.5, "#55596b")
        + _head(0.3, LACQUER)
        + _rod("M-.38-.55Q0 .12.38-.55", BRASS, 0.11),
    ),
    "ashigaru": (
        "#5d6378",
        _head(0.58, "#33343a") + disc((0, 0.15), 0.24, "none", stroke=BRASS, stroke_width=0.09),
    ),
    "monk": ("#e0902c", _shape("M-.42.1a.42.42 0 0 1 .84 0Q.45.6 0 .88Q-.45.6-.42.1", "#f7f2e4")),
    "ninja": ("#1b1c22", _head(0.4, "#383a46") + _line("M-.22-.1Q0-.24.22-.1", SKIN, 0.1)),
    "undead": ("#74806c", _head(0.4, "#e9eedb") + _line("M-.15-.03h.01M.15-.03h.01", INK, 0.18)),
    "creature": (
        "#5f8a55",
        _shape("M-.35 0L-.5-.65-.1-.2zM.35 0L.5-.65.1-.2z", STEEL)
        + _head(0.42, "#7fae70")
        + _shape("M-.4.2Q0 1.2.4.2Q0 .05-.4.2", "#2a2420"),
    ),
    "": ("#80664a", _head(0.4, SKIN) + _shape("M-.39.1Q0-.1.39.1A.4.4 0 1 1-.39.1", "#221d1a")),
}
"""Its cloth, and its head."""

_HORSE = _line("M0 .95V1.3", "#2a1c12", 0.16) + joined(
    _shape(d, "#7b4f2c")
    for d in (
        "M0-.6Q.42-.55.38.2Q.45 1 0 1Q-.45 1-.38.2Q-.42-.55 0-.6",
        "M-.17-.45L-.16-1 0-1.35.16-1 .17-.45z",
    )
)


@cache
def miniature(emblem: str, dress: str, is_mounted: bool) -> Markup:
    (arms, weapon), (cloth, head) = _WEAPONS[emblem], _DRESS[dress]
    shoulders = tag("ellipse", cy=0.25, rx=0.84, ry=0.43, fill=cloth, **_EDGE)
    man = _rod(arms, cloth, 0.27) + shoulders + weapon + head
    drawn = _HORSE + tag("g", man, transform="translate(0 .1) scale(.62)") if is_mounted else man
    return tag("g", drawn, stroke_linecap="round", stroke_linejoin="round")
