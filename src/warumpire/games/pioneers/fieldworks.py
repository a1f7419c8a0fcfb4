"""The works as scenery on the board, where they change cover and movement in any game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from math import dist

from warumpire.board.bases import Base
from warumpire.board.scenery import NORMAL, Fieldwork, Layout, Passage
from warumpire.board.shapes import Point, Polygon, between, rectangle, stepped
from warumpire.board.terrain import terrain_of
from warumpire.engine import GameState, Stored
from warumpire.games.pioneers.settings import PioneerRules, Repair, Work
from warumpire.messages import stock_text
from warumpire.rulings.settings import Book, Reader

TRENCH_WIDTH, PONTOON_WIDTH = 4.0, 7.0
JOINT = 1.0
"""A pontoon is joined to the next, or to the bank, across a gap this wide."""

_STOCK_NAMES = (
    stock_text("trenches"),
    stock_text("sandbags"),
    stock_text("pontoon bridge"),
    stock_text("roadblocks"),
    stock_text("anti-tank barriers"),
    stock_text("other work"),
)
"""Only marked: a fieldwork has its row's name in lower case."""


@dataclass
class Works(Stored):
    side: str
    work: str
    sections: int = 0
    bridge: str = ""
    """The state that a repair has left it in."""
    laid: list[Base] = field(default_factory=list)
    """On screen, the middle, facing and length of each section."""
    piece: str = ""
    """The bridge that was worked on, if it is one of the scenario's."""


@dataclass
class Built(Stored):
    """What the Pioneer skill keeps in a game that it extends."""

    works: list[Works] = field(default_factory=list)


def ends(section: Base, beyond: float = 0) -> tuple[Point, Point]:
    half = section.radius + beyond
    return stepped(section.at, section.facing, 0, -half), stepped(
        section.at, section.facing, 0, half
    )


def passage_of(work: Work) -> Passage:
    return Passage(work.foot, work.wheeled, work.tracked)


def outline_of(work: Work, section: Base) -> Polygon:
    """What is in nobody's way is an area to stand in. Anything else is a line."""
    if work.site == "water":
        return rectangle(section.at, section.size + 2 * JOINT, PONTOON_WIDTH, section.facing)
    if set(passage_of(work)) == {NORMAL} and work.cover != "none":
        return rectangle(section.at, section.size, TRENCH_WIDTH, section.facing)
    return ends(section)


def is_wet(layout: Layout, point: Point) -> bool:
    return any(water.holds(point) for water in terrain_of(layout).waters)


def spanning(layout: Layout, sections: Sequence[Base]) -> list[Base]:
    """The pontoons that are part of a chain with an end on each bank."""
    chains: list[list[Base]] = []
    for section in sections:
        joined = [chain for chain in chains if any(_meet(section, each) for each in chain)]
        chains = [chain for chain in chains if chain not in joined]
        chains.append([section, *(each for chain in joined for each in chain)])

    def reaches_across(chain: Sequence[Base]) -> bool:
        banks = [end for each in chain for end in ends(each, JOINT / 2) if not is_wet(layout, end)]
        return any(is_wet(layout, between(a, b, 0.5)) for a, b in product(banks, repeat=2))

    return [each for chain in chains if reaches_across(chain) for each in chain]


def _meet(one: Base, other: Base) -> bool:
    return any(dist(a, b) <= JOINT for a, b in product(ends(one), ends(other)))


def fieldworks(
    game: GameState, works: Sequence[Works], rules: PioneerRules
) -> tuple[Fieldwork, ...]:
    """With the breach in each broken bridge. A correction may have left fewer sections."""
    if game.on_screen and not works:
        return _fieldworks(game.layout, (), (), rules.reader.book)
    repairs = tuple((each.piece, each.bridge) for each in works if each.piece)
    if not game.on_screen:
        mapped = _breaches(game.mission.layout, repairs, rules) if game.mission.layout else ()
        return (*mapped, *_unmapped(works, rules))
    laid = tuple((f"{w.side}-{w.work}", w.work, tuple(w.laid[: w.sections])) for w in works)
    return _fieldworks(game.layout, laid, repairs, rules.reader.book)


def _unmapped(works: Sequence[Works], rules: PioneerRules) -> Iterator[Fieldwork]:
    """At a real table they have no outline."""
    for each in works:
        id = f"{each.side}-{each.work}"
        if each.sections:
            yield _section(id, rules.works[each.work], ())
        elif each.bridge and not each.piece:
            yield _breach(id, stock_text("bridge"), (), rules.repairs[each.bridge], rules)


def _section(id: str, work: Work, outline: Polygon, carries: bool = False) -> Fieldwork:
    cover = "" if work.cover == "none" else work.cover
    return Fieldwork(id, work.id, work.name.lower(), outline, cover, passage_of(work), carries)


def _worst(rules: PioneerRules) -> Repair:
    return min(rules.repairs.values(), key=lambda row: row.margin)


def _breach(id: str, bridge: str, line: Polygon, repair: Repair, rules: PioneerRules) -> Fieldwork:
    stock_names = {
        "provisional": stock_text("provisional {bridge}", bridge=bridge),
        "nearly restored": stock_text("nearly restored {bridge}", bridge=bridge),
        "restored": stock_text("restored {bridge}", bridge=bridge),
    }
    state = repair.name.lower()
    name = stock_names.get(state, f"{state} {bridge}")
    if repair.id == _worst(rules).id:
        name = stock_text("broken {bridge}", bridge=bridge)
    passage = Passage(repair.foot, repair.heavy, repair.heavy)
    return Fieldwork(f"{id}/breach", "breach", name, line, passage=passage)


@lru_cache(256)
def _fieldworks(
    layout: Layout,
    laid: tuple[tuple[str, str, tuple[Base, ...]], ...],
    repairs: tuple[tuple[str, str], ...],
    book: Book,
) -> tuple[Fieldwork, ...]:
    rules = PioneerRules(Reader(book))
    found = list(_breaches(layout, repairs, rules))
    for id, kind, sections in laid:
        work = rules.works[kind]
        afloat = spanning(layout, sections) if work.site == "water" else []
        found += [
            _section(f"{id}/{n}", work, outline_of(work, section), section in afloat)
            for n, section in enumerate(sections, 1)
        ]
    return tuple(found)


def _breaches(
    layout: Layout, repairs: Sequence[tuple[str, str]], rules: PioneerRules
) -> Iterator[Fieldwork]:
    """If both sides work on one bridge, the better repair stands."""
    for bridge in (piece for piece in layout.pieces if piece.broken):
        made = [rules.repairs[state] for piece, state in repairs if piece == bridge.id]
        repair = max([_worst(rules), *made], key=lambda row: row.margin)
        yield _breach(bridge.id, bridge.name, bridge.waist, repair, rules)
