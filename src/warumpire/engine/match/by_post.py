"""What a side does to play by post: it agrees to, queues orders, and sets standing reactions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from warumpire.engine.asking.in_advance import PostalRules
from warumpire.engine.history.instructions import Instructions, QueuedOrder
from warumpire.engine.history.records import BY_POST
from warumpire.engine.match import edits
from warumpire.engine.match.following import (
    follow_instructions,
    postal_rules,
    reactions_of,
    units_of,
    whereabouts,
)
from warumpire.engine.match.match import Match
from warumpire.engine.sequence.placing import read_place
from warumpire.errors import NotAllowed, Stale, UmpireError, about
from warumpire.messages import _, _n
from warumpire.rulings import YES_NO, Text, fact
from warumpire.rulings.kinds import ANYTHING
from warumpire.words import known_word

MOST_FOR_A_UNIT = 4
ASK = "ask"


def _rules(match: Match, seat: str) -> PostalRules:
    if seat not in match.state.names:
        raise NotAllowed(_("Only a side can do that."))
    if match.state.result:
        raise Stale(_("The game is over."))
    if (post := postal_rules(match)) is None:
        raise UmpireError(_("This game cannot be played by post."))
    return post


def _instructions(match: Match, seat: str) -> tuple[PostalRules, Instructions]:
    post = _rules(match, seat)
    if not match.books.is_by_post:
        raise UmpireError(_("Both sides must first agree to play by post."))
    return post, match.books.instructions.setdefault(seat, Instructions())


@dataclass(frozen=True)
class PostalWish:
    agree: bool = fact(YES_NO, "Agreed")


def wish(match: Match, seat: str, given: PostalWish) -> None:
    """It holds while both sides want it."""
    _rules(match, seat)
    books, who = match.books, match.state.names[seat]
    if books.by_post.get(seat) == given.agree:
        return
    was_agreed, was_wanted = books.is_by_post, any(books.by_post.values())
    books.by_post = {side: True for side, wants in books.by_post.items() if wants and given.agree}
    books.by_post[seat] = given.agree
    if given.agree:
        agreed = _("{who} agreed to play by post.", who=who)
        match.announce(agreed if books.is_by_post else _("{who} asked to play by post.", who=who))
    elif was_wanted:
        match.announce(_("{who} chose not to play by post.", who=who))
    if books.is_by_post != was_agreed:
        for left in books.instructions.values():
            while left.orders:
                left.stop_at(left.orders[0], _("Play by post was ended."))
            left.under_way = None
        books.waiting_edits = [each for each in books.waiting_edits if each.key != BY_POST]
        match.edit(edits.by_post(seat, books.is_by_post))


@dataclass(frozen=True)
class NewOrder:
    unit: str = fact(Text(200), "The unit")
    order: str = fact(Text(200), "Its order")
    to: object = fact(ANYTHING, "The place that it makes for, as [east, south]", None)


def queue(match: Match, seat: str, given: NewOrder) -> None:
    post, left = _instructions(match, seat)
    units = units_of(match, post, seat)
    unit = units[known_word(given.unit, units, _("a unit that you can give orders to"))]
    offered = {each.id: each for each in unit.orders}
    order = offered[known_word(given.order, offered, _("an order that can be queued for it"))]
    if len(left.of(unit.id)) >= MOST_FOR_A_UNIT:
        text = _n("The limit is {n} order for a unit.", "The limit is {n} orders for a unit.")
        raise UmpireError(text.given(n=MOST_FOR_A_UNIT))
    with about("to"):
        if order.takes_a_place != (given.to is not None):
            needed, needless = _("this order needs a place."), _("this order takes no place.")
            raise UmpireError(needed if order.takes_a_place else needless)
        to = read_place(given.to)[0] if order.takes_a_place else None
    id = match.books.issue(f"{seat}-order")
    left.orders.append(QueuedOrder(id, unit.id, order.id, unit.name, order.label, unit.turn, to))


@dataclass(frozen=True)
class WhichQueued:
    id: str = fact(Text(200), "Which", "")


def unqueue(match: Match, seat: str, named: WhichQueued) -> None:
    """With no id, it clears the list of those that were handed back."""
    left = _instructions(match, seat)[1]
    if named.id and all(each.id != named.id for each in left.orders):
        raise Stale(_("That order is no longer in the queue."))
    left.orders = [each for each in left.orders if each.id != named.id]
    left.handed_back = left.handed_back if named.id else []


def put_first(match: Match, seat: str, named: WhichQueued) -> None:
    """The unit with this id acts before the others."""
    _instructions(match, seat)[1].orders.sort(key=lambda each: each.unit != named.id)


@dataclass(frozen=True)
class StandingChoices:
    reactions: object = fact(ANYTHING, "A choice, or `ask`, by the id of each standing reaction")


def stand(match: Match, seat: str, given: StandingChoices) -> None:
    post, left = _instructions(match, seat)
    reactions, standing = reactions_of(post), dict(left.standing)
    with about("reactions"):
        if not isinstance(given.reactions, Mapping):
            raise UmpireError(_("give an object, with a choice for each."))
        for typed, choice in given.reactions.items():
            id = known_word(typed, reactions, _("a standing reaction"))
            standing[id] = known_word(choice, [ASK, *reactions[id].choices], _("a choice for it"))
    left.standing = {id: choice for id, choice in standing.items() if choice != ASK}


def carry_out(match: Match, seat: str, given: object) -> None:
    """Queuing sets nothing going, so that a player can finish the list first. This does."""
    left, deeds = _instructions(match, seat)[1], match.books.deeds
    before, left.handed_back = left.handed_back, []
    follow_instructions(match)
    if match.books.deeds == deeds and not left.handed_back:
        left.handed_back = before
        raise UmpireError(_("Nothing that you have queued answers this question. Answer it first."))


def document(match: Match, seat: str) -> dict[str, Any] | None:
    """For a side, and of its own instructions alone."""
    post, books, state = postal_rules(match), match.books, match.state
    if not post or seat not in state.names or state.result:
        return None
    told = {"wishes": dict(books.by_post), "agreed": books.is_by_post, "changes": post.changes}
    if not books.is_by_post:
        return told
    left, places = books.instructions.get(seat, Instructions()), whereabouts(match, seat)
    asked = [question for question in match.pending.values() if question.seat == seat]
    first = list(dict.fromkeys(each.unit for each in left.orders))
    units = sorted(
        units_of(match, post, seat).values(),
        key=lambda unit: (unit.turn, [*first, unit.id].index(unit.id)),
    )
    return told | {
        "units": [
            {
                "id": unit.id,
                "name": unit.name,
                "turn": unit.turn,
                "at": places.get(unit.id),
                "offered": [each._asdict() for each in unit.orders],
                "queued": [
                    {name: vars(each)[name] for name in ("id", "order", "label", "to")}
                    for each in left.of(unit.id)
                ],
            }
            for unit in units
        ],
        "selecting": any(map(post.selects, asked)),
        "can_carry_out": any(post.selects(each) or post.orders(each) for each in asked),
        "handed_back": list(left.handed_back),
        "reactions": [
            {
                "id": id,
                "label": reaction.label,
                "choices": [{"id": id, "label": c.label} for id, c in reaction.choices.items()],
                "suggested": next(iter(reaction.choices)) if reaction.is_suggested else ASK,
                "choice": left.standing.get(id, ASK),
            }
            for id, reaction in reactions_of(post).items()
        ],
    }
