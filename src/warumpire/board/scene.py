"""What there is to see on a table, and what may be drawn over it. Everything in it is public."""

from typing import Any, NamedTuple

from warumpire.board.bases import Base
from warumpire.board.shapes import Point, Polygon, Spot


class Model(NamedTuple):
    id: str
    unit: str
    side: str
    base: Base
    label: str
    emblem: str
    """What it is armed with, or is."""
    initial: str
    """The letter of its unit."""
    marks: tuple[str, ...] = ()
    """Such as `used`, `active`, `fleeing` and `general`."""
    tally: str = ""
    """Its unit's markers, in a few signs, on one figure of the unit."""
    trail: tuple[Spot, ...] = ()
    """The way that it last came."""


class Zone(NamedTuple):
    name: str
    outline: Polygon
    side: str = ""


class Token(NamedTuple):
    id: str
    name: str
    at: Spot
    done: bool = False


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
    tokens: tuple[Token, ...] = ()
    models: tuple[Model, ...] = ()


def as_document(scene: Scene) -> dict[str, Any]:
    """As JSON holds it."""
    models = [model._asdict() | {"base": model.base._asdict()} for model in scene.models]
    parts = {
        name: [each._asdict() for each in getattr(scene, name)] for name in ("zones", "tokens")
    }
    return scene._asdict() | parts | {"models": models}


def from_document(document: dict[str, Any]) -> Scene:
    models = tuple(Model(**model | {"base": Base(**model["base"])}) for model in document["models"])
    zones = tuple(Zone(**zone) for zone in document["zones"])
    tokens = tuple(Token(**token) for token in document["tokens"])
    return Scene(**document)._replace(models=models, zones=zones, tokens=tokens)


class Ring(NamedTuple):
    """Everywhere within a distance of some bases."""

    around: tuple[Base, ...]
    reach: float
    label: str = ""


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    label: str = ""
    good: bool = True


class Ghost(NamedTuple):
    id: str
    base: Base
    good: bool = True


class Sketch(NamedTuple):
    """A player's plan, before it is carried out."""

    rings: tuple[Ring, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    zones: tuple[Polygon, ...] = ()
