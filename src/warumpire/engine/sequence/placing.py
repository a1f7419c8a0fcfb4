"""Asking where a unit's figures go."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from warumpire.board.bases import Base
from warumpire.board.formation import Move
from warumpire.board.paths import PathPoint
from warumpire.board.shapes import Point
from warumpire.engine.asking.plans import FIGURES, TO, Plan, Wish
from warumpire.engine.asking.previews import Preview
from warumpire.engine.asking.questions import OK, OPTION, Answer, Option, Question
from warumpire.engine.asking.unit_plans import UnitPlan
from warumpire.engine.umpire.play import Play
from warumpire.errors import UmpireError, about
from warumpire.messages import Words, _
from warumpire.words import known_word, quote

PLACE, MOVES = "place", "moves"
STAY = Option("stay", _("Stay put"))


@dataclass(frozen=True, kw_only=True)
class Placement(Question):
    """Its answer is `to`, a point for the unit; `figures`, one for each; or another option."""

    planner: Plan
    kind: str = PLACE
    _last_sought: dict[object, list[Move]] = field(default_factory=dict, init=False, compare=False)

    def read(self, raw: object) -> Answer:
        way, wishes = self._wishes(raw)
        if way == TO:
            return Answer(OK.id, {MOVES: self._towards(*wishes[0][:2])})
        if way == FIGURES:
            return Answer(OK.id, {MOVES: self.planner.exactly(wishes)})
        answer = super().read(raw)
        if answer.option == OK.id:
            raise UmpireError(_('to: missing. Give a point, as {{"to": [30, 45]}}.'))
        return answer

    def _towards(self, point: Point, level: float | None) -> list[Move]:
        """A bot checks its answer before it gives it."""
        if (point, level) not in self._last_sought:
            moves = self.planner.towards(point, level)
            self._last_sought.clear()
            self._last_sought[point, level] = moves
        return self._last_sought[point, level]

    def _wishes(self, raw: object) -> tuple[str, list[Wish]]:
        if not isinstance(raw, Mapping) or not (given := raw.keys() - {OPTION}):
            return "", []
        way = known_word(key := given.pop(), (TO, FIGURES), "asked for here")
        if given or raw.get(OPTION, OK.id) != OK.id:
            raise UmpireError(_("Give {one} or {other}, and nothing else.", one=TO, other=FIGURES))
        places, number = [raw[key]] if way == TO else raw[key], len(self.planner.bases)
        with about(way):
            if way == FIGURES and (not isinstance(places, list) or len(places) != number):
                raise UmpireError(_("give a list with a place for each of the {n}.", n=number))
            return way, [read_place(place) for place in places]

    def write(self, answer: Answer) -> dict[str, Any]:
        """The paths are recorded too, so that running the step again takes no geometry."""
        moves = written(answer.facts.get(MOVES, ()))
        return {OPTION: answer.option} | ({MOVES: moves} if moves else {})

    def recall(self, record: Any) -> Answer:
        if MOVES not in record:
            return self.read(record)
        return Answer(OK.id, {MOVES: moves_from(self.planner.bases.values(), record[MOVES])})

    def suggestions(self) -> list[Any]:
        others = [option.id for option in self.options[1:] if not option.aside]
        return [*({TO: place} for place in self.planner.ideas()), *others]

    def preview(self, raw: object) -> Preview | None:
        way, wishes = self._wishes(raw)
        if way == FIGURES:
            return self.planner.preview_exactly(wishes)
        return self.planner.preview_towards(*(wishes[0][:2] if wishes else (None, None)))


def place(
    play: Play,
    side: str,
    key: str,
    prompt: Words,
    plan: Plan,
    *others: Option,
    secret: bool = False,
) -> dict[str, Move]:
    """Each figure's move, or none if another option is picked."""
    question = Placement(
        side, key, prompt, (OK, *others), rule=plan.rule, secret=secret, planner=plan
    )
    return dict(zip(plan.bases, play.ask(question).facts.get(MOVES, ()), strict=False))


def ask_and_move(
    play: Play, unit: Any, prompt: Words, plan: UnitPlan[Any], *others: Option
) -> dict[str, Move]:
    """Its owner says where a unit goes, and it goes there."""
    moves = place(play, unit.side, unit.id, prompt, plan, *others)
    plan.carry_out(moves)
    return moves


def worked_out(
    play: Play,
    side: str,
    key: str,
    bases: Mapping[str, Base],
    plan: Callable[[], Mapping[str, Move]],
) -> dict[str, Move]:
    """Moves that the app makes by itself. They are recorded, and so are sought only once."""

    def recorded() -> dict[str, object]:
        found = plan()
        return dict(zip(found, written(found.values()), strict=True))

    kept = play.measured(side, key, recorded)
    return dict(zip(kept, moves_from([bases[id] for id in kept], kept.values()), strict=True))


def written(moves: Iterable[Move]) -> list[Any]:
    return [
        [[*end.spot, end.facing], [[*spot, round(cost, 3), how] for spot, cost, how in path]]
        for end, path in moves
    ]


def moves_from(bases: Iterable[Base], record: Iterable[Any]) -> list[Move]:
    return [
        Move(
            base.placed((x, y, z), facing),
            tuple([PathPoint((a, b, c), cost, how) for a, b, c, cost, how in path]),
        )
        for base, ((x, y, z, facing), path) in zip(bases, record, strict=True)
    ]


def read_place(raw: object) -> Wish:
    def is_number(each: object) -> bool:
        return type(each) in {int, float} and abs(each) < 10_000 and isfinite(each)  # type: ignore[arg-type]

    if not (
        isinstance(raw, list)
        and 2 <= len(raw) <= 4
        and all(is_number(each) or (each is None and n > 1) for n, each in enumerate(raw))
    ):
        raise UmpireError(
            _(
                "{given} is not a place. Give [east, south], and any height and facing.",
                given=quote(raw),
            )
        )
    level, facing = [*raw, None, None][2:4]
    return (float(raw[0]), float(raw[1])), level, facing
