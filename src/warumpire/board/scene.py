"""What there is to see on a table, and what may be drawn over it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from warumpire.board.bases import Base, middle
from warumpire.board.scenery import Fieldwork
from warumpire.board.shapes import Point, Polygon, Spot
from warumpire.messages import Words

FIRE, BLAST, MELEE = "fire", "blast", "melee"


class Model(NamedTuple):
    id: str
    unit: str
    side: str
    base: Base
    label: Words
    emblem: str
    """What it is armed with, or is."""
    initial: str
    """The letter of its unit."""
    marks: tuple[str, ...] = ()
    """Such as `used`, `active`, `leader` and `mounted`."""
    tally: Words = ""
    """Its unit's markers, in a few signs, on the unit's first figure."""
    trail: tuple[Spot, ...] = ()
    """The way that it last came."""
    group: str = ""
    """Any larger body that its unit is part of."""
    badge: Words = ""
    """What its unit is called on the table."""
    dress: str = ""


class DrawnAttack(NamedTuple):
    sort: str
    by: Point
    on: Point

    @classmethod
    def between(cls, sort: str, by: Iterable[Base], on: Iterable[Base]) -> "DrawnAttack | None":
        """There is none at a real table, where figures have no places."""
        ends = [
            (round(x, 1), round(y, 1)) for x, y in map(middle, filter(None, map(list, (by, on))))
        ]
        return cls(sort, *ends) if len(ends) == 2 else None


class Zone(NamedTuple):
    name: Words
    outline: Polygon
    side: str = ""


class DrawnToken(NamedTuple):
    id: str
    name: Words
    at: Spot
    done: bool = False


class Ring(NamedTuple):
    """Everywhere within a distance of some bases."""

    around: tuple[Base, ...]
    reach: float
    label: Words = ""


class Fan(NamedTuple):
    """The part of some rings that lies in an arc."""

    at: Point
    facing: float
    width: float
    rings: tuple[Ring, ...]
    side: str = ""


class Scene(NamedTuple):
    scenario: str
    """The text of the scenario's file, which holds its map."""
    gone: tuple[str, ...] = ()
    toggled: tuple[str, ...] = ()
    berths: tuple[tuple[str, int], ...] = ()
    burning: tuple[str, ...] = ()
    fire_reach: float = 0
    done: tuple[str, ...] = ()
    """Pieces that a mission has dealt with."""
    zones: tuple[Zone, ...] = ()
    tokens: tuple[DrawnToken, ...] = ()
    models: tuple[Model, ...] = ()
    built: tuple[Fieldwork, ...] = ()
    fans: tuple[Fan, ...] = ()
    fallen: tuple[tuple[str, float, float], ...] = ()
    attacks: tuple[DrawnAttack, ...] = ()
    """Those that a seat has yet to answer."""
    unit: str = "cm"
    """That of its rules, for a ruler."""


def as_document(part: Any) -> Any:
    """A scene, or a part of one, as JSON holds it."""
    if hasattr(part, "_fields"):
        return {name: as_document(each) for name, each in zip(part._fields, part, strict=True)}
    is_nested = isinstance(part, tuple) and part and hasattr(part[0], "_fields")
    return [as_document(each) for each in part] if is_nested else part


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    label: Words = ""
    good: bool = True


class Ghost(NamedTuple):
    id: str
    base: Base
    good: bool = True
    outline: Polygon = ()
    """Its shape on the table, if not its base's."""


class Sketch(NamedTuple):
    """A player's plan, before it is carried out."""

    rings: tuple[Ring, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    zones: tuple[Polygon, ...] = ()
    fans: tuple[Fan, ...] = ()
    frame: tuple[Point, ...] = ()
    """Points that should be in view."""
