"""The map as DMZ reads it: cover, sight and going. Everyone is on a round base."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise, product, starmap
from math import dist, inf
from typing import NamedTuple

from warumpire.board.bases import TOUCH, Base, middle, nearest_gap, round_gap
from warumpire.board.paths import Path
from warumpire.board.scenery import IMPASSABLE, NORMAL, OBSTACLE, Outline, Passage, Piece, along
from warumpire.board.shapes import (
    HAIR,
    Box,
    Point,
    Span,
    between,
    covered,
    crossing,
    rectangle,
    sides,
    spans,
    to_segment,
)
from warumpire.board.sight import EYE, HUGGING, SightLine
from warumpire.board.terrain import CELL, PARAPET_HEIGHT, Terrain
from warumpire.games.dmz.rules.movement import OBSTACLES
from warumpire.games.dmz.settings import DmzRules
from warumpire.rulings.settings import Book, Reader
from warumpire.scenario.survey import points_in

MAN = Base(0, 0, size=2.5, round=True)
VEHICLE = Base(0, 0, size=7, round=True)
FOOT, WHEELED, TRACKED = Passage._fields
OPEN = 0
"""Cover is counted in the rows of its table, from the worst."""

Bases = tuple[Base, ...]


def man_at(point: Point) -> Base:
    return MAN.placed((*point, 0))


class Feature(NamedTuple):
    """A piece of scenery, and what it does."""

    piece: Piece
    passage: Passage
    cover: int = OPEN
    """For those in it."""
    rim: int = OPEN
    """For those close behind it."""
    going: str = "firm"
    obstacle: str = ""
    sight: float | None = None


class Sightline(NamedTuple):
    distance: float
    ours: Base
    theirs: Base


class Country:
    def __init__(self, terrain: Terrain, rules: DmzRules) -> None:
        self.terrain, self.covers = terrain, list(rules.cover)
        self.doors = [piece for piece in terrain.pieces.values() if piece.form is Outline.GATE]
        pieces = (p for p in terrain.pieces.values() if p not in self.doors or p.id in terrain.shut)
        self.features = [self._feature(piece, rules) for piece in pieces]
        self._high_walls = [
            each.piece
            for each in self.features
            if each.piece.is_line and each.piece.height > EYE and each.passage.foot == IMPASSABLE
        ]
        self._shelters = [each for each in self.features if each.cover or each.rim]
        self._hills = [each.piece for each in self.features if each.piece.kind == "hill"]
        self._sight = {
            each.piece.id: each.sight
            for each in self.features
            if each.sight is not None or each.piece.height > EYE
        }
        screens = (each.piece for each in self.features if each.piece.id in self._sight)
        self._screens = sorted(screens, key=lambda piece: self._sight[piece.id] or inf)
        """With the densest growth first, as that is the likeliest to settle a line."""
        self._shelters_near = cache(self._shelters_from)

    def _feature(self, piece: Piece, rules: DmzRules) -> Feature:
        def level(cover: str) -> int:
            return self.covers.index(cover) if cover in self.covers else OPEN

        flat = piece.form in {Outline.GROUND, Outline.WATER, Outline.DECK}
        kind = "wall" if piece.is_line and piece.kind not in rules.terrain else piece.kind
        row = None if piece.passage else rules.terrain.get(kind)
        cover = level(row.cover if row else piece.cover)
        found = Feature(piece, piece.passage or Passage(), cover, cover * (not flat))
        if row:
            found = found._replace(
                passage=Passage(NORMAL, row.wheeled, row.tracked),
                rim=max(found.rim, level(row.rim)),
                going=row.going,
                obstacle="" if row.obstacle == "none" else row.obstacle,
                sight=None if row.sight is None else row.sight.cm,
            )
        if row and kind == "wall" and piece.height > EYE:
            return found._replace(
                passage=Passage(IMPASSABLE, row.wheeled, row.tracked), obstacle=""
            )
        if piece.parapet and not found.cover:
            found = found._replace(rim=level("hard"))
        if piece.form is Outline.BLOCK:
            foot = NORMAL if piece.floors else IMPASSABLE
            return found._replace(passage=Passage(foot, IMPASSABLE, IMPASSABLE), obstacle="")
        if piece.form is Outline.BUILDING or found.going == "heavy":
            return found._replace(passage=Passage(NORMAL, IMPASSABLE, IMPASSABLE))
        return found._replace(obstacle="low") if found.passage.foot == OBSTACLE else found

    # Going

    @lru_cache(256)  # noqa: B019
    def barred(self, troops: str, crosses: bool, doubles: bool = False) -> frozenset[str]:
        """The pieces that stop a mover, given whether it may cross obstacles."""
        return frozenset(
            each.piece.id
            for each in self.features
            for passage in [getattr(each.passage, troops)]
            if passage == IMPASSABLE
            or (not crosses and (each.obstacle if troops == FOOT else passage == OBSTACLE))
            or (doubles and each.going != "firm")
        )

    def going(self, paths: Iterable[Path]) -> tuple[bool, str]:
        """Whether any of them is heavy going, and the worst obstacle on any."""
        legs = [(a.spot[:2], b.spot[:2]) for path in paths for a, b in pairwise(path)]
        about = Box.around([end for leg in legs for end in leg] or [(0, 0)])
        met = [
            each
            for each in self.features
            if (each.obstacle or each.going == "heavy")
            and each.piece.box.meets(about)
            and any(each.piece.is_met_by(*leg) for leg in legs)
        ]
        worst = max((each.obstacle for each in met), key=["", *OBSTACLES].index, default="")
        return any(each.going == "heavy" for each in met), worst

    def is_walled_off(self, a: Point, b: Point) -> bool:
        return any(wall.is_met_by(a, b) for wall in self._high_walls)

    # Cover

    def shelter(self, base: Base, viewer: Point | None = None) -> int:
        """With no viewer, anything that it is close to counts."""
        best, at, reach = OPEN, base[:2], base.size / 2 + HUGGING
        for piece, _, cover, rim, *_ in self._shelters_near(base.x // CELL, base.y // CELL, reach):
            if cover <= best >= rim:
                continue
            if _is_above(base, piece, PARAPET_HEIGHT * piece.parapet):
                continue
            if piece.holds(at):
                best = max(best, cover)
            if rim > best and any(
                (viewer is None or crossing(viewer, at, a, b) is not None)
                and to_segment(at, a, b) <= reach
                for a, b in piece.sides()
            ):
                best = rim
        return best

    def _shelters_from(self, column: float, row: float, reach: float) -> list[Feature]:
        """All that could be within reach of a point in this cell."""
        middle = Base((column + 0.5) * CELL, (row + 0.5) * CELL, size=CELL)
        return [each for each in self._shelters if each.piece.is_near(middle, reach + TOUCH)]

    def overhead(self, base: Base) -> int:
        around = (each for each in self._shelters if each.piece.holds(base.at))
        return max((e.cover for e in around if not _is_above(base, e.piece)), default=OPEN)

    @cached_property
    def spots(self) -> list[tuple[Point, int]]:
        """Places all over the table where a man can stand, each with its cover."""
        men = (man_at(point) for point in points_in(self.terrain.layout.outline, 4))
        return [(man.at, self.shelter(man)) for man in men if not self.terrain.objection(man)]

    @lru_cache(64)  # noqa: B019
    def spots_near(self, sources: Bases, reach: float) -> list[tuple[Point, int]]:
        around = [(base.at, reach + base.radius) for base in sources]
        near = {s[0] for at, far in around for s in self.spots if dist(s[0], at) <= far}
        return [spot for spot in self.spots if spot[0] in near]

    @lru_cache(16)  # noqa: B019
    def rim(self, inset: float) -> list[Point]:
        """Places all round the table's edge where a man can stand."""
        layout = self.terrain.layout
        corners = rectangle(layout.centre, layout.width - 2 * inset, layout.depth - 2 * inset)
        men = (man_at(between(a, b, n / 60)) for a, b in sides(corners) for n in range(60))
        return [man.at for man in men if not self.terrain.objection(man)]

    # Sight

    def _ground_at(self, point: Point) -> float:
        top = 0.0
        for hill in self._hills:
            if hill.height > top and hill.holds(point):
                top = hill.height
        return top

    def _below_top(self, piece: Piece, line: SightLine, span: Span) -> Span | None:
        """The part of some of a line that does not pass over a piece."""
        if line.from_height == line.to_height == EYE:
            return span
        under = between(line.a, line.b, sum(span) / 2)
        top = max(piece.height, EYE + HAIR) + (piece.kind != "hill") * self._ground_at(under)
        (start, end), rise = span, line.to_height - line.from_height
        if not rise:
            return span if line.from_height < top else None
        level = (top - line.from_height) / rise
        start, end = (start, min(end, level)) if rise > 0 else (max(start, level), end)
        return (start, end) if start <= end else None

    def is_clear(self, one: Base, other: Base) -> bool:
        """It is the same both ways. Growth is measured as a range is, between the bases' rims."""
        one, other = (other, one) if other < one else (one, other)
        a, b, growth = one[:2], other[:2], []
        length, near, far = dist(a, b) or 1, one.size / 2, other.size / 2
        eyes = one.z + self._ground_at(a) + EYE, other.z + self._ground_at(b) + EYE
        rims = between(a, b, near / length), between(b, a, far / length)
        whole, inner = SightLine(a, b, *eyes), SightLine(*rims, *eyes)
        for piece in along(self._screens, a, b):
            if (sight := self._sight[piece.id]) is not None:
                for span in spans(piece.outline, *rims):
                    if part := self._below_top(piece, inner, span):
                        if (part[1] - part[0]) * (length - near - far) > sight + TOUCH:
                            return False
                        growth.append((max(sight, HAIR), part))
            elif self._is_hidden_by(piece, whole):
                return False
        return not growth or (length - near - far) * _thickness(growth) <= 1 + HAIR

    def _is_hidden_by(self, piece: Piece, line: SightLine) -> bool:
        cuts = piece.cuts(line.a, line.b)
        if not cuts or piece.holds(line.a) or piece.holds(line.b):
            return False
        return any(self._below_top(piece, line, (at, at)) for at in cuts)

    @lru_cache(8192)  # noqa: B019
    def sightline(
        self, ours: Bases, theirs: Bases, limit: float, smoke: Bases = ()
    ) -> Sightline | None:
        """The shortest of the lines that are tried, if any is clear. No height sees over smoke."""
        if not (ours and theirs) or (limit < inf and nearest_gap(ours, theirs) > limit):
            return None
        pairs = product(_lookouts(ours, theirs), _lookouts(theirs, ours))
        for far, a, b in sorted([(round_gap(a, b), a, b) for a, b in pairs]):
            is_veiled = smoke and not all(cloud.to_segment(a.at, b.at) for cloud in smoke)
            if far <= limit and not is_veiled and self.is_clear(a, b):
                return Sightline(far, a, b)
        return None


def _is_above(base: Base, piece: Piece, parapet: float = 0) -> bool:
    return base.z > 0 and base.z >= piece.height + parapet


def _thickness(growth: list[tuple[float, Span]]) -> float:
    """The share of a line in each growth, over its sight. Where two overlap, the denser counts."""
    growth.sort()
    shares = [covered(span for _, span in growth[:n]) for n in range(len(growth) + 1)]
    return sum((b - a) / sight for (sight, _), (a, b) in zip(growth, pairwise(shares), strict=True))


def _lookouts(men: Bases, others: Bases) -> Sequence[Base]:
    """The nearest man, and those at either end."""
    if len(men) <= 3:
        return men
    (x, y), (to_x, to_y) = middle(men), middle(others)
    across = sorted(men, key=lambda man: man.x * (to_y - y) - man.y * (to_x - x))
    gaps = list(starmap(dist, product([b[:2] for b in men], [b[:2] for b in others])))
    nearest = men[gaps.index(min(gaps)) // len(others)]
    return list(dict.fromkeys((nearest, across[0], across[-1])))


@lru_cache(32)
def country_of(terrain: Terrain, book: Book) -> Country:
    return Country(terrain, DmzRules(Reader(book)))
