"""Scenarios: who meets whom, where, and what for."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from warumpire.board.bases import Base
from warumpire.board.scenery import Layout, Piece
from warumpire.board.shapes import Point, Polygon
from warumpire.board.shapes import area as area_of
from warumpire.board.terrain import terrain_of
from warumpire.errors import Faults, UmpireError, about
from warumpire.files import read_toml
from warumpire.forces.detect_game import holds_force
from warumpire.messages import Words, _, verbatim
from warumpire.rulings import YES_NO, ListOf, Text, Whole, fact, one_of
from warumpire.rulings.changes import check_format
from warumpire.rulings.facts import read_plain
from warumpire.scenario.faults import fault_at
from warumpire.scenario.objectives import GENERAL, ID, SEARCH, AreaEntry, Objective, TokenEntry
from warumpire.scenario.pieces import CLASSES, COMPASS, SORTS, PieceEntry, built
from warumpire.scenario.shapes import PAIR, POINTS, in_unit
from warumpire.scenario.wording import usual_text
from warumpire.words import advice, known_word, quote, spaced

T = TypeVar("T")

SCENARIO_FORMAT = 1
MOST_ENTRIES = 200
LEAST_SIDE, MOST_SIDE = 30, 400
MOST_SQUARE_METRES = 40
GROUNDS = ("grass", "earth", "sand", "stone", "snow")
_UNITS = {"cm": "cm", "centimetres": "cm", "in": "in", "inches": "in"}


class PictureId(Text):
    def read(self, raw: object) -> str:
        if not re.fullmatch(r"[0-9a-f]{32}", id := super().read(raw)):
            raise UmpireError(
                _("{typed} is not a picture's id. Add a backdrop in the editor.", typed=quote(raw))
            )
        return id


@dataclass(frozen=True, kw_only=True)
class ScenarioSide:
    id: str = fact(Text(30), "Its id")
    name: str = fact(Text(30), "Its name")
    force: str = fact(Text(), "The sample force that it has, unless given another")
    edge: str = fact(one_of(*COMPASS), "Its own edge. With none, one side picks.", "")
    zones: tuple[str, ...] = fact(ListOf(ID), "Areas to deploy or dig in, if not the usual", ())
    attacks: bool = fact(YES_NO, "It is the attacker", False)
    jump_offs: tuple[Point, ...] = fact(
        POINTS, "Its jump-off points, if there is no patrolling", ()
    )
    reinforcements: tuple[str, ...] = fact(ListOf(ID), "Units that come late, such as Squad 3", ())
    arrive_turn: int | None = fact(Whole(2, 50), "The turn from which they may deploy", None)
    arrive_phase: int | None = fact(Whole(2, 1000), "Or the phase, if that comes first", None)


@dataclass(frozen=True, kw_only=True, eq=False)  # or an edited map would equal its original
class ScenarioHeading:
    title: str = fact(Text(), "Its title")
    briefing: str = fact(Text(2000), "What the players are told", "")
    game: str = fact(ID, "Its game", "")
    battle: bool = fact(YES_NO, "Whether the battle itself is played with the app", True)
    turns: int | None = fact(Whole(1, 50), "Its turn limit, if not the game's", None)
    phases: int | None = fact(Whole(1, 1000), "Its limit in phases, counting both sides'", None)
    table: Point | None = fact(PAIR, "The table's width and depth. With none, it has no map.", None)
    ground: str = fact(one_of(*GROUNDS), "What the table looks like", "grass")
    night: bool = fact(YES_NO, "It is dark", False)
    backdrop: str = fact(PictureId(), "The picture that lies under its scenery", "")


class Area(NamedTuple):
    id: str
    name: str
    outline: Polygon
    level: float | None

    @property
    def called(self) -> str:
        return self.name or self.id


class Character(NamedTuple):
    """A unit that the mission adds to a side. The game reads its entry, as in a force file."""

    id: str
    side: str
    at: Point | None
    entry: dict[str, Any]


@dataclass(frozen=True, kw_only=True, eq=False)
class Scenario(ScenarioHeading):
    text: str
    sides: dict[str, ScenarioSide]
    id: str = ""
    layout: Layout | None = None
    minimum: dict[str, int] = field(default_factory=dict)
    structure: dict[str, int] = field(default_factory=dict)
    """The structure points of each piece that is given its own."""
    areas: dict[str, Area] = field(default_factory=dict)
    tokens: dict[str, TokenEntry] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    objectives: tuple[Objective, ...] = ()

    def shortfall(self) -> dict[str, int]:
        """How many pieces of each class the map has fewer than its own stated minimum."""
        pieces = self.layout.pieces if self.layout else ()
        return dict(Counter(self.minimum) - Counter(SORTS[p.kind].counts_as for p in pieces))

    def called(self, id: str, game: str) -> "Scenario":
        return replace(self, id=id, game=game)


def document_in(text: str) -> tuple[dict[str, Any], str]:
    """A file's keys, and the unit that it gives to bare lengths."""
    document = read_toml(text)
    if holds_force(document) and "side" not in document:
        raise UmpireError(_("this is a force, and not a scenario."))
    with about("format"):
        check_format(document.pop("format", SCENARIO_FORMAT), SCENARIO_FORMAT)
    if "unit" not in document:
        return document, "cm"
    with about("unit"):
        unit = _UNITS[known_word(document.pop("unit"), _UNITS, _("a unit"))]
    return in_unit(document, unit), unit


@lru_cache(64)
def read_scenario(text: str) -> Scenario:
    scenario, faults = read_unfinished(text), Faults()
    for fault in loose_ends(scenario):
        faults.add(fault)
    faults.raise_any()
    return scenario


_PROMPT = "Say here why the two sides meet, and what each must do."
"""Scenarios that were stored in format 1 may have this in place of a briefing."""


@lru_cache(64)
def read_unfinished(text: str) -> Scenario:
    """It can be drawn and edited, but it cannot be played while it has `loose_ends`."""
    document, faults = document_in(text)[0], Faults()

    def each(name: str, read: Callable[[dict[str, Any], int], T]) -> list[T]:
        found = []
        for number, entry in enumerate(entries_in(name, document.pop(name, [])), 1):
            with faults.noting(verbatim(f"{name} {number}")):
                found.append(read(entry, number))
        return found

    sides = each("side", lambda entry, _: read_plain(ScenarioSide, entry))
    written = each("piece", _piece)
    pieces = [piece for piece, _ in written]
    areas = each("area", lambda entry, _: _area(read_plain(AreaEntry, entry)))
    tokens = each("token", lambda entry, _: read_plain(TokenEntry, entry))
    characters = each("character", lambda entry, _: _character(entry))
    objectives = each("objective", lambda entry, _: read_plain(Objective, entry))
    with faults.noting("minimum"):
        minimum = _minimum(document.pop("minimum", {}))
    with faults.noting():
        heading = read_plain(ScenarioHeading, document)
    faults.raise_any()
    if heading.briefing == _PROMPT:
        heading = replace(heading, briefing="")
    ids = Counter(thing.id for some in (pieces, areas, tokens, characters) for thing in some)
    scenario = Scenario(
        **vars(heading),
        text=text,
        sides={side.id: side for side in sides},
        layout=_layout(heading, pieces),
        minimum=minimum,
        structure={piece.id: points for piece, points in written if points is not None},
        areas={area.id: area for area in areas},
        tokens={token.id: token for token in tokens},
        characters={character.id: character for character in characters},
        objectives=tuple(objectives),
    )
    for fault in (
        *(_("id: {id} is used twice.", id=quote(id)) for id in ids if ids[id] > 1),
        *_faults_of_ids(scenario),
    ):
        faults.add(fault)
    faults.raise_any()
    return _with_usual_texts(scenario)


def _with_usual_texts(scenario: Scenario) -> Scenario:
    """What the editor worded becomes a message again, to be read in any language."""
    names = {piece.id: piece.name for piece in (scenario.layout.pieces if scenario.layout else ())}
    names |= {id: area.name or spaced(id) for id, area in scenario.areas.items()}
    names |= {id: str(token.name) for id, token in scenario.tokens.items()}
    names |= {id: str(c.entry.get("name") or spaced(id)) for id, c in scenario.characters.items()}
    objectives = (
        replace(each, text=usual) if str(usual := usual_text(each, names)) == each.text else each
        for each in scenario.objectives
    )
    return replace(scenario, objectives=tuple(objectives))


def entries_in(name: str, raw: object) -> list[dict[str, Any]]:
    entries = [raw] if isinstance(raw, dict) else raw
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UmpireError(_("{name}: begin each one with [[{name}]].", name=verbatim(name)))
    if len(entries) > MOST_ENTRIES:
        raise UmpireError(
            _("{name}: too many. The limit is {most}.", name=verbatim(name), most=MOST_ENTRIES)
        )
    return entries


def _piece(written: dict[str, Any], number: int) -> tuple[Piece, int | None]:
    entry = read_plain(PieceEntry, written)
    return built(entry, number), entry.structure


def _area(entry: AreaEntry) -> Area:
    return Area(entry.id, entry.name, entry.outline(corners=48), entry.level)


def _character(entry: dict[str, Any]) -> Character:
    own = {}
    for name in ("id", "side"):
        with about(name):
            if name not in entry:
                raise UmpireError(_("missing."))
            own[name] = ID.read(entry.pop(name))
    with about("at"):
        at = PAIR.read(entry.pop("at")) if "at" in entry else None
    return Character(own["id"], own["side"], at, entry)


def _minimum(raw: object) -> dict[str, int]:
    if not isinstance(raw, Mapping):
        raise UmpireError(_("write it like {{ buildings = 4, woods = 2 }}."))
    return {
        known_word(k, CLASSES, _("a class of scenery")): Whole(0, 200).read(n)
        for k, n in raw.items()
    }


def _layout(heading: ScenarioHeading, pieces: list[Piece]) -> Layout | None:
    if heading.table is None:
        if pieces:
            raise UmpireError(_("table: missing. A map needs its width and depth, like [90, 90]."))
        return None
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in heading.table):
        raise UmpireError(
            _(
                "table: each side must be from {least} to {most} cm.",
                least=LEAST_SIDE,
                most=MOST_SIDE,
            )
        )
    if sum(abs(area_of(piece.outline)) for piece in pieces) > MOST_SQUARE_METRES * 100**2:
        raise UmpireError(
            _(
                "piece: together they cover more than the limit of {most} square metres. "
                "Check their sizes, and the unit.",
                most=MOST_SQUARE_METRES,
            )
        )
    return Layout(*heading.table, tuple(pieces), heading.ground, heading.night)


def loose_ends(scenario: Scenario) -> Iterator[Words]:
    """Where entries that are each sound do not yet fit together."""
    yield from _faults_of_sides(scenario.sides.values())
    layout = scenario.layout
    known: dict[str, Any] = {
        "side": scenario.sides,
        "area": scenario.areas,
        "token": [id for id, token in scenario.tokens.items() if not token.civilians],
        "piece": [piece.id for piece in layout.pieces] if layout else [],
        "character": [GENERAL, *scenario.characters],
    }
    for number, objective in enumerate(scenario.objectives, 1):
        yield from (fault_at(f"objective {number}", fault) for fault in objective.faults(known))
    uses = Counter(id for each in scenario.objectives for id in each.targets)
    sites = {id: uses[id] for o in scenario.objectives if o.kind == SEARCH for id in o.targets}
    yield from (
        fault_at(f"token {quote(id)}", _("a site to search can be a target only once."))
        for id in sites
        if sites[id] > 1
    )
    if layout is None:
        return
    if not scenario.minimum:
        yield _("minimum: missing. A map states the least scenery that it needs.")
    for piece in layout.pieces:
        if any(x > layout.width or y > layout.depth for x, y in (piece.middle, *piece.berths)):
            yield fault_at(f"piece {quote(piece.id)}", _("it is off the table."))
    for side in scenario.sides.values():
        if any(terrain_of(layout).objection(Base(*at, round=True)) for at in side.jump_offs):
            yield fault_at(
                f"side {quote(side.id)}", _("one of its jump-offs is where nobody could stand.")
            )
    for token in scenario.tokens.values():
        on_table = token.at[0] <= layout.width and token.at[1] <= layout.depth
        if not on_table or token.level not in terrain_of(layout).levels_at(token.at):
            yield fault_at(
                f"token {quote(token.id)}", _("there is nothing for it to lie on there.")
            )


def _faults_of_ids(scenario: Scenario) -> Iterator[Words]:
    sides = scenario.sides
    if len(sides) != 2:
        yield _("side: there must be two, with different ids.")
    for id in sides:
        if not re.fullmatch(r"[a-z][a-z-]*", id) or id in {
            "umpire",
            "spectator",
            "shared",
            "game",
            "draw",
        }:
            yield _("side: {id} cannot be an id. Use another word, in small letters.", id=quote(id))
    for zone in (zone for side in sides.values() for zone in side.zones):
        if zone not in scenario.areas:
            yield _(
                "side: zones: {id} is not an area. {advice}",
                id=quote(zone),
                advice=advice(zone, scenario.areas),
            )
    for character in scenario.characters.values():
        if character.side not in sides:
            fault = _("{id} is not a side.", id=quote(character.side))
            yield fault_at(f"character {quote(character.id)}", fault)


def _faults_of_sides(both: Collection[ScenarioSide]) -> Iterator[Words]:
    placed = any(side.edge or side.zones or side.jump_offs for side in both)
    faults = {
        _("give both an edge, or give neither an edge or zones."): placed
        and not all(side.edge for side in both),
        _("give jump-offs to both, or to neither."): len({bool(s.jump_offs) for s in both}) > 1,
        _("only one attacks."): sum(side.attacks for side in both) > 1,
        _("`reinforcements` go with an `arrive-turn` or an `arrive-phase`."): any(
            bool(s.reinforcements) != bool(s.arrive_turn or s.arrive_phase) for s in both
        ),
    }
    yield from (fault_at("side", fault) for fault, holds in faults.items() if holds)
