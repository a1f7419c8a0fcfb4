"""Following the instructions that a side has left. They give only answers that it could give."""

from collections.abc import Iterator
from math import dist

from warumpire.board.bases import middle
from warumpire.board.shapes import Point
from warumpire.engine.asking.in_advance import (
    NEAREST,
    Commandable,
    PostalRules,
    StandingChoice,
    StandingReaction,
)
from warumpire.engine.asking.plans import TO
from warumpire.engine.asking.questions import Question
from warumpire.engine.history import going_back
from warumpire.engine.history.instructions import Instructions, QueuedOrder
from warumpire.engine.history.records import CLAIM, Record
from warumpire.engine.match.match import Match
from warumpire.engine.sequence.placing import MOVES, Placement
from warumpire.errors import UmpireError
from warumpire.messages import _

OUT_OF_ORDERS, IMPOSSIBLE = "out-of-orders", "impossible"
_IMPOSSIBLE = _("It could not be given when its time came.")
_ABOUT_THE_QUEUE = {
    OUT_OF_ORDERS: StandingReaction(
        _("A unit's queued orders run out"), {"stop": StandingChoice(_("It does no more"))}
    ),
    IMPOSSIBLE: StandingReaction(
        _("A queued order cannot be given"),
        {"skip": StandingChoice(_("Go on to its next"))},
        is_suggested=False,
    ),
}


def postal_rules(match: Match) -> PostalRules | None:
    """Only two players, on screen, have any use for them."""
    return match.ruleset.post if match.state.on_screen and not match.players else None


def reactions_of(post: PostalRules) -> dict[str, StandingReaction]:
    return {**(_ABOUT_THE_QUEUE if post.no_more else {}), **post.reactions}


def units_of(match: Match, post: PostalRules, side: str) -> dict[str, Commandable]:
    return {unit.id: unit for unit in post.units(match.state, side, match.rules)}


def whereabouts(match: Match, side: str) -> dict[str, Point]:
    """The middle of each unit that a side can see."""
    draw = match.ruleset.scene
    scene = draw and draw(match.state, side.__eq__, match.rules)
    models = scene.models if scene else ()
    return {
        id: middle([each.base for each in models if each.unit == id])
        for id in {each.unit for each in models}
    }


def follow_instructions(match: Match) -> None:
    """Until a player is needed."""
    post = postal_rules(match)
    while post and match.books.is_by_post and not match.state.result:
        sides = [_Follower(match, post, side) for side in match.books.instructions]
        for side in sides:
            side.hand_back_lapsed()
        if not (any(side.claims() for side in sides) or any(side.answers() for side in sides)):
            return


class _Follower:
    def __init__(self, match: Match, post: PostalRules, side: str) -> None:
        self._match, self._post, self._side = match, post, side
        self._left: Instructions = match.books.instructions[side]
        self._units = units_of(match, post, side)

    def hand_back_lapsed(self) -> None:
        for order in list(self._left.orders):
            if order.unit not in self._units:
                self._left.hand_back(order, _("That unit is gone."))
            elif self._units[order.unit].turn <= order.turn:
                continue
            elif IMPOSSIBLE in self._left.standing and self._has_had_an_order(order):
                self._left.orders.remove(order)
            else:
                self._left.hand_back(order, _("The unit had no order left for it."))

    def _has_had_an_order(self, order: QueuedOrder) -> bool:
        return any((each.unit, each.turn) == (order.unit, order.turn) for each in self._left.given)

    def _standing(self) -> Iterator[tuple[StandingReaction, StandingChoice]]:
        for id, reaction in self._post.reactions.items():
            if choice := reaction.choices.get(self._left.standing.get(id, "")):
                yield reaction, choice

    def claims(self) -> bool:
        """Never one that would need the other side's consent."""
        for found in going_back.open_claims(self._match.recent, self._side).values():
            wanted = (choice.claims(self._side, found.claim) for _, choice in self._standing())
            if not found.late and any(wanted):
                claimed = Record(CLAIM, self._side, found.window.key, found.claim.id)
                self._match.go_back(found.at, claimed)
                return True
        return False

    def answers(self) -> bool:
        for question in self._match.pending.values():
            if question.seat == self._side and (answer := self._answer(question)) is not None:
                self._match.answer(self._side, answer)
                return True
        return False

    def _answer(self, question: Question) -> object:
        if isinstance(question, Placement):
            return self._place(question)
        if self._post.selects(question):
            self._left.under_way, offered = None, {option.id for option in question.options}
            return next((each.unit for each in self._due() if each.unit in offered), None)
        if unit := self._post.orders(question):
            return self._order(question, unit)
        fitting = (choice for reaction, choice in self._standing() if reaction.fits(question))
        return next(filter(None, (choice.answer(question) for choice in fitting)), None)

    def _due(self) -> list[QueuedOrder]:
        return [each for each in self._left.orders if each.turn == self._units[each.unit].turn]

    def _order(self, question: Question, unit: str) -> str | None:
        """A list of priorities is reported only if none of what is left of it can be given."""
        left = self._left
        left.is_placed, due = True, [each for each in self._due() if each.unit == unit]
        for order in due:
            if option := self._option(question, order):
                left.give(order, self._match.books.deeds + 1)
                return option
            if IMPOSSIBLE not in left.standing:
                left.stop_at(order, _IMPOSSIBLE)
                return None
            left.orders.remove(order)
            left.under_way = order
        if due:
            left.hand_back(due[-1], _IMPOSSIBLE)
        is_finished = left.under_way and left.under_way.unit == unit
        return self._post.no_more if is_finished and OUT_OF_ORDERS in left.standing else None

    def _option(self, question: Question, order: QueuedOrder) -> str | None:
        sort, _colon, target = order.order.partition(":")
        if target != NEAREST:
            return order.order if any(each.id == order.order for each in question.options) else None
        places = whereabouts(self._match, self._side)
        aimed = (each for each in question.options if each.order == sort and each.target in places)
        ranked = [(dist(places[order.unit], places[each.target]), each.id) for each in aimed]
        return min(ranked)[1] if ranked else None

    def _place(self, question: Placement) -> object:
        order = self._left.under_way
        if self._left.is_placed or not (order and order.to) or question.key != order.unit:
            return None
        self._left.is_placed, answer = True, {TO: list(order.to)}
        try:
            risks = question.planner.risks(question.read(answer).facts[MOVES])
        except UmpireError:
            self._left.stop_at(order, _("There is no way there."))
            return None
        if risks:
            self._left.stop_at(order, _("That way has {risks}.", risks=risks))
        return None if risks else answer
