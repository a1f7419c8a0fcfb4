"""The patrol phase, and the jump-off points that it leaves. Markers are points."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, cos, dist, radians
from typing import NamedTuple

from warumpire.board.bases import Base, widest_link
from warumpire.board.battlefield import Stand
from warumpire.board.formation import Move, longest
from warumpire.board.scene import Ghost, Ring, Sketch, Stroke
from warumpire.board.shapes import (
    Point,
    bearing,
    between,
    centre,
    last_that,
    off_centre,
    stepped,
    to_segment,
)
from warumpire.board.terrain import OFF_THE_TABLE
from warumpire.engine import Option, Preview
from warumpire.engine.asking.plans import Fault, Plan, Pointing, Wish, too_far, ways
from warumpire.engine.sequence.placing import place
from warumpire.games.dmz.screen.country import MAN, man_at
from warumpire.games.dmz.screen.figures import DmzFigures, add_jump_off
from warumpire.games.dmz.screen.survey import DmzSurvey, apart, inches
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.lengths import against
from warumpire.messages import Words, _, _p

RULE, MOVES, JUMP_OFF = "dmz.patrol", "dmz.patrol-moves", "dmz.jump-off"
INSET = 2.0
SLACK = 0.3
"""A marker that stops on being locked may be this much inside the limit."""


def marker_id(side: str, index: int) -> str:
    return f"{side}-patrol-{index + 1}"


def _points(side: DmzSide) -> list[Point]:
    return [stand.base.at for stand in side.patrol]


def locked(survey: DmzSurvey, side: DmzSide) -> list[bool]:
    enemies, lock = (
        _points(survey.game.sides[survey.game.enemy(side.id)]),
        survey.rules.patrol_lock.cm,
    )
    return [any(apart(at, enemy) <= lock for enemy in enemies) for at in _points(side)]


def take_turn(survey: DmzFigures) -> bool:
    """One side's turn. Whether the jump-off points are now all down."""
    game = survey.game
    side, both = game.sides[game.patrolling], game.sides.values()
    if game.mission.sides[side.id].jump_offs:
        for each in both:
            for at in game.mission.sides[each.id].jump_offs:
                add_jump_off(each, at)
        return True
    game.patrolling = game.enemy(side.id)
    if not side.patrol:
        _start(survey, side)
    elif not _is_over(survey):
        _move(survey, side)
        if _is_over(survey):
            survey.play.say(RULE, _("Patrolling is over."))
            game.patrolling = game.active
    elif len(side.sites) < side.jump_offs:
        _place_jump_off(survey, side)
        game.patrolling = side.id if _places_another(game, side) else game.patrolling
    if any(len(each.sites) < each.jump_offs or not each.patrol for each in both):
        return False
    for each in both:
        each.patrol = []
    return True


def _places_another(game: DmzState, side: DmzSide) -> bool:
    return game.by_post and len(side.sites) < side.jump_offs


def _is_over(survey: DmzSurvey) -> bool:
    game, both = survey.game, survey.game.sides.values()
    spent = all(side.patrol_moves >= survey.rules.most_patrol_moves for side in both)
    return spent or game.passes > 1 or any(all(locked(survey, side)) for side in both)


def _start(survey: DmzFigures, side: DmzSide) -> None:
    number, heading = survey.rules.patrol_markers, survey.heading(side.id)
    table = survey.layout.box()
    pitch = min(survey.rules.patrol_link.cm / 2, min(table[2:]) / (number + 1))

    def markers(point: Point) -> list[Base]:
        at = survey.on_edge(side.id, point, INSET)
        along = (stepped(at, heading, 0, (n - (number - 1) / 2) * pitch) for n in range(number))
        return [MAN.placed((*each, 0), heading) for each in along]

    def objection(point: Point) -> Words:
        if survey.from_edge(side.id, point) > 2 * INSET:
            return _("They start on your own edge.")
        is_on = all(table.holds(*marker.at) for marker in markers(point))
        return "" if is_on else _("They must all be on the table.")

    def places() -> list[Point]:
        at = survey.on_edge(side.id, survey.layout.centre, INSET)
        along = (stepped(at, heading, 0, 4 * n) for n in sorted(range(-50, 51), key=abs))
        return [point for point in along if not objection(point)]

    def show(point: Point | None) -> Preview:
        rings = (Ring(tuple(markers(point)), 1),) if point else ()
        return Preview("", Sketch(rings, frame=(table[:2], table[2:])))

    plan = Pointing(MOVES, objection, places, show)
    prompt = _("Where on your edge does the patrol start?")
    [move] = place(survey.play, side.id, "patrol", prompt, plan).values()
    side.patrol = [Stand(base) for base in markers(move.end.at)]
    text = _("{side}: the patrol markers are set out.", side=survey.game.names[side.id])
    survey.play.act(MOVES, text, side.id)


def _move(survey: DmzFigures, side: DmzSide) -> None:
    game, name, is_free = survey.game, survey.game.names[side.id], survey.game.free_moves > 0
    free = _("Move a patrol marker (free moves: {n})", n=game.free_moves)
    prompt, plan = free if is_free else _("Move a patrol marker"), _Patrolling(survey, side)
    moves = place(
        survey.play, side.id, "patrol", prompt, plan, Option("pass", _p("patrol", "Pass"))
    )
    moved = [n for n, move in enumerate(moves.values()) if move.path[1:]]
    for stand, move in zip(side.patrol, moves.values(), strict=False):
        stand.follow(move)
    if is_free:
        game.free_moves, game.patrolling = (game.free_moves - 1) * bool(moved), side.id
    else:
        game.passes, side.patrol_moves = 0 if moved else game.passes + 1, side.patrol_moves + 1
        is_mid_run = side.patrol_moves % len(side.patrol) > 0
        if (
            game.by_post
            and moved
            and is_mid_run
            and side.patrol_moves < survey.rules.most_patrol_moves
        ):
            game.patrolling = side.id
    texts = (_("{side}: patrol marker {n} moves.", side=name, n=n + 1) for n in moved)
    survey.play.act(MOVES, next(texts, _("{side}: the patrol passes.", side=name)), side.id)
    if moved and locked(survey, side)[moved[0]]:
        survey.play.say(RULE, _("It is locked, with the enemy marker that it has met."), side.id)


class _Patrolling(Plan):
    rule = MOVES
    hint = _("Tap where a marker should go, or drag one, and then confirm.")
    opens_with_idea = singly = True
    rotates = False

    def __init__(self, survey: DmzSurvey, side: DmzSide) -> None:
        self._survey, self._side, self._rules = survey, side, survey.rules
        self.bases = {marker_id(side.id, n): stand.base for n, stand in enumerate(side.patrol)}
        self._starts, self._locked = _points(side), locked(survey, side)
        self._enemies = _points(survey.game.sides[survey.game.enemy(side.id)])
        self._table, rules = survey.layout.box(1), survey.rules
        self._limits = rules.patrol_move.cm, rules.patrol_lock.cm, rules.patrol_link.cm

    def _links(self, n: int, to: Point) -> float:
        return round(widest_link([*self._starts[:n], to, *self._starts[n + 1 :]], dist), 4)

    def _breach(self, n: int, to: Point) -> str:
        """What is wrong with a move, in a word. Most that are tried are never put to a player."""
        start, (move, lock, link) = self._starts[n], self._limits
        if self._locked[n]:
            return "locked"
        if not self._table.holds(*to):
            return "table"
        if dist(start, to) > move + 0.005:
            return "move"
        for enemy in self._enemies:
            if dist(enemy, start) < move + lock and to_segment(enemy, start, to) < lock - SLACK:
                return "lock"
        return "link" if self._links(n, to) > link else ""

    def _fault(self, n: int, to: Point) -> Fault | None:
        rules = self._rules
        match self._breach(n, to):
            case "locked":
                return Fault(n, RULE, _("It is locked."))
            case "table":
                return Fault(n, MOVES, OFF_THE_TABLE)
            case "move":
                return Fault(n, MOVES, too_far(dist(self._starts[n], to), rules.patrol_move))
            case "lock":
                why = _("It locks, and stops, at {limit} from an enemy marker.")
                return Fault(n, RULE, why.given(limit=rules.patrol_lock))
            case "link":
                why = _("A link of {far} is more than the chain's {limit}.")
                return Fault(n, RULE, why.given(**against(self._links(n, to), rules.patrol_link)))
        return None

    def _furthest(self, n: int, point: Point) -> Point:
        start = self._starts[n]

        def at(share: float) -> Point:
            x, y = between(start, point, share)
            return round(x, 3), round(y, 3)

        most = min(self._rules.patrol_move.cm / (dist(start, point) or 1), 1)
        return at(last_that(lambda share: not self._breach(n, at(share)), most, 9))

    def _moves(self, ends: Sequence[Point]) -> list[Move]:
        return [
            Move.straight(base.spot, base.placed((*end, 0))) if end != base.at else Move.none(base)
            for base, end in zip(self.bases.values(), ends, strict=True)
        ]

    def towards(self, point: Point, level: float | None) -> list[Move]:
        """The marker that gets nearest goes. Of several, it is the closest that advances."""
        ends, enemy = list(self._starts), centre(self._enemies)
        reached = ((n, self._furthest(n, point)) for n, held in enumerate(self._locked) if not held)
        tried = [
            (round(dist(end, point), 1), dist(end, enemy) > dist(ends[n], enemy) - 2, gone, n, end)
            for n, end in reached
            if (gone := dist(end, ends[n])) > min(2, dist(point, ends[n]) / 2)
        ]
        if tried:
            n, ends[n] = min(tried)[-2:]
        return self._moves(ends)

    def ideas(self) -> list[list[float]]:
        """Towards the enemy's markers, for each of its own from the hindmost."""
        enemy = centre(self._enemies)
        free = (n for n, held in enumerate(self._locked) if not held)
        ahead = [
            self._furthest(n, stepped(self._starts[n], bearing(self._starts[n], enemy) + turn, 99))
            for n in sorted(free, key=lambda n: -dist(self._starts[n], enemy))
            for turn in (0, -25, 25)
        ]
        return [list(at) for at in ahead if all(dist(at, start) > 5 for start in self._starts)]

    def _tried(self, wishes: Sequence[Wish]) -> tuple[list[Move], list[Fault]]:
        moves = self._moves([end.at for end in self._ends(wishes)])
        moved = [n for n, move in enumerate(moves) if move.path[1:]]
        if moved[1:]:
            return moves, [Fault(None, MOVES, _("Only one marker moves at a time."))]
        return moves, [fault for n in moved if (fault := self._fault(n, moves[n].end.at))]

    def _ghost(self, id: str, base: Base, good: bool) -> Ghost:
        return Ghost(id, base._replace(size=4 * (base != self.bases[id])), good)

    def _shown(self, moves: Sequence[Move], faults: Sequence[Fault]) -> Preview:
        lock, limit = self._rules.patrol_lock, self._rules.patrol_move
        enemies = tuple(Base(*at, size=0, round=True) for at in self._enemies)
        sketch = Sketch(
            (Ring(enemies, lock.cm, _("locks at {limit}", limit=lock)),), frame=tuple(self._enemies)
        )
        ends = [move.end.at for move in moves if move.path[1:]]
        if not ends:
            return Preview(_("No marker moves, which is a pass.") if moves else "", sketch)
        far = inches(min(longest(moves), 1e9 if faults else limit.cm))
        locks = any(apart(ends[0], enemy) <= lock.cm for enemy in self._enemies)
        text = _("{far} of {limit}, and it locks.") if locks else _("{far} of {limit}.")
        strokes = ways(moves, faults, far.words)
        return Preview(text.given(far=far, limit=limit), sketch._replace(strokes=strokes))


class _Wedge(NamedTuple):
    marker: int
    at: Point
    heading: float
    half: float
    edge: Point
    """Where its middle leaves the table."""

    def holds(self, point: Point) -> bool:
        return off_centre(self.at, self.heading, point) <= self.half

    def roughly(self, points: Sequence[Point]) -> list[Point]:
        """All that it holds, and perhaps some that are just outside."""
        (x, y), (east, south) = self.at, stepped((0, 0), self.heading, 1)
        least = cos(radians(self.half)) - 0.001
        return [
            p for p in points if (p[0] - x) * east + (p[1] - y) * south >= least * dist(p, self.at)
        ]


def _wedges(survey: DmzSurvey, side: DmzSide) -> Iterator[_Wedge]:
    enemies = _points(survey.game.sides[survey.game.enemy(side.id)])
    used = [site.marker for site in side.sites] if len(side.sites) < len(side.patrol) else []
    table = survey.layout.box(INSET)
    for n, at in enumerate(_points(side)):
        if n in used:
            continue
        one, other = (bearing(e, at) for e in sorted(enemies, key=lambda e: dist(e, at))[:2])
        half = ((other - one + 180) % 360 - 180) / 2
        furthest = ceil(dist(table[:2], table[2:]) + 2 * INSET)
        onwards = (stepped(at, one + half, step) for step in range(furthest, 0, -1))
        edge = next((point for point in onwards if table.holds(*point)), at)
        yield _Wedge(n, at, one + half, abs(half), edge)


def _place_jump_off(survey: DmzFigures, side: DmzSide) -> None:
    wedges, country, back = list(_wedges(survey, side)), survey.country, survey.rules.jump_off_back
    rim = country.rim(INSET)
    exits = {min(rim or [w.edge], key=partial(dist, w.edge)): w for w in wedges}

    def wedge_of(point: Point) -> _Wedge | None:
        """The one that it is legal in, cover aside."""
        behind = (w for w in wedges if w.holds(point))
        inside = (
            w
            for w in behind
            if apart(w.at, point) >= back.cm or survey.is_by_an_edge(man_at(point))
        )
        return exits.get(point) or min(inside, key=lambda w: dist(w.at, point), default=None)

    def objection(point: Point) -> Words:
        base = man_at(point)
        if point in exits:
            return ""
        if wedge_of(point) is None:
            return _("It must be in the wedge behind a marker, {far} or more back.", far=back)
        if why := country.terrain.objection(base):
            return why
        sheltered = country.shelter(base) or survey.is_by_an_edge(base)
        return "" if sheltered else _("It must be in cover, or on the table's edge.")

    def places() -> list[Point]:
        near = [at for at, cover in country.spots if cover]
        behind = {at for wedge in wedges for at in wedge.roughly(near)} | exits.keys()
        covered = [at for at in near if at in behind and wedge_of(at)]
        return [*sorted(covered, key=lambda at: -survey.from_edge(side.id, at)), *exits]

    def show(point: Point | None) -> Preview:
        corners = [*((back.cm, n / 2) for n in range(-2, 3)), *((500, n) for n in (1, 0, -1))]
        zones = tuple(
            tuple(stepped(w.at, w.heading + turn * w.half, far) for far, turn in corners)
            for w in wedges
        )
        lines = tuple(Stroke((w.at, w.edge)) for w in wedges if w.half < 2)
        return Preview("", Sketch(strokes=lines, zones=zones, frame=tuple(w.at for w in wedges)))

    prompt = _("Place jump-off point {n} of {total}", n=len(side.sites) + 1, total=side.jump_offs)
    [move] = place(
        survey.play, side.id, "jump-off", prompt, Pointing(JUMP_OFF, objection, places, show)
    ).values()
    wedge = wedge_of(move.end.at)
    add_jump_off(side, move.end.at, wedge.marker if wedge else None)
    text = _("{side}: a jump-off point is placed.", side=survey.game.names[side.id])
    survey.play.act(JUMP_OFF, text, side.id)
