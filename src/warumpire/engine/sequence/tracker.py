"""A real table with no enforced sequence, where either player taps whatever has happened.

One question stands open. Its own options are the few that belong to the phase, and a tap on a card
offers that card's orders, which are worked out only then.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple, Self

from warumpire.engine.asking.questions import OPTION, Answer, Field, Option, Question
from warumpire.engine.panels import Card
from warumpire.engine.sequence.menu import Orders
from warumpire.engine.sequence.orders import Deed
from warumpire.engine.umpire.play import Play
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, joined
from warumpire.words import quote

CARD, KIND = "card", "track"


class OrderList(NamedTuple):
    """Some orders, and how the tracker shows them."""

    orders: Orders[Any]
    side: str
    """Whose secret they are, unless they are public."""
    key: str = ""
    """Tells their ids from those of the same orders in another offer."""
    heading: Words = ""
    """In place of their own groups."""
    seldom: bool = False
    """They are tucked away."""
    suggested: bool = False
    """Each uses something up, so that a program which picks among them ends the game."""
    fields: Sequence[Field] = ()
    """One or two that are picked with a tap. Only a card's first offer, of one order, has any."""


class _Offered:
    def __init__(self, offers: Iterable[OrderList]) -> None:
        self.options: list[Option] = []
        self.deeds: dict[str, Deed] = {}
        self.fields: list[Field] = []
        self.suggested: list[str] = []
        for offer in offers:
            self.fields += offer.fields if offer.orders else ()
            marked = offer.orders.with_secrets_of(offer.side)
            for option, deed in zip(marked, offer.orders, strict=True):
                id = f"{offer.key}/{option.id}" if offer.key else option.id
                group = offer.heading or option.group
                self.options.append(option._replace(id=id, group=group, aside=offer.seldom, on=""))
                self.deeds[id] = deed
                self.suggested += [id] * offer.suggested


@dataclass(frozen=True, kw_only=True)
class Tracking(Question):
    """An answer that names a `card` is one of that card's orders."""

    cards: Callable[[], Mapping[str, Card]]
    offered: Callable[[str], _Offered]
    suggests: Callable[[Card], bool]
    sees: Callable[[str], bool] = field(default=lambda side: True)

    def seen_by(self, sees: Callable[[str], bool]) -> Self:
        return replace(super().seen_by(sees), sees=sees)

    def for_card(self, card: str) -> Question | None:
        """What a tap on it offers, if anything."""
        tapped = self.cards().get(card)
        if tapped is None or (tapped.secret and not self.sees(tapped.side)):
            return None
        found = self.offered(card)
        quick = [each.name for each in found.fields]
        asked = Question(self.seat, card, "", found.options, found.fields, KIND, quick=quick)
        return seen if (seen := asked.seen_by(self.sees)).options else None

    def _card_question(self, card: object) -> Question:
        if asked := isinstance(card, str) and self.for_card(card):
            return asked
        raise UmpireError(_("card: {typed} has no orders now.", typed=quote(card)))

    def read(self, raw: object) -> Answer:
        if not (isinstance(raw, Mapping) and CARD in raw):
            return super().read(raw)
        option, facts = self._card_question(raw[CARD]).read({k: raw[k] for k in raw if k != CARD})
        return Answer(option, {**facts, CARD: raw[CARD]})

    def write(self, answer: Answer) -> dict[str, Any]:
        if card := answer.facts.get(CARD):
            return {CARD: card, **self._card_question(card).write(answer)}
        return super().write(answer)

    def suggestions(self) -> list[Any]:
        whole = (
            id for id, card in self.cards().items() if not card.part_of and self.suggests(card)
        )
        return [each for id in ("", *whole) for each in self._suggested(id)]

    def _suggested(self, card: str) -> Iterator[Any]:
        asked, ids = self.for_card(card) if card else self, self.offered(card).suggested
        for option in asked.options if asked else ():
            if option.id in ids:
                yield {CARD: card, OPTION: option.id} if card else option.id


def track(
    play: Play,
    side: str,
    prompt: Words,
    detail: Words,
    rule: str,
    offers: Iterable[OrderList],
    for_card: Callable[[str], Iterable[OrderList]],
    cards: Callable[[], Iterable[Card]],
    suggests: Callable[[Card], bool] = lambda card: True,
) -> Deed:
    """Waits for either player to tap something, and gives it.

    `suggests` rules out cards that have no suggested orders, which saves working theirs out.
    """
    by_id = cache(lambda: {card.id: card for card in cards()})
    offered = cache(lambda id: _Offered(for_card(by_id()[id].part_of or id) if id else offers))
    is_last = "" if play.game.tracker else _("After this, the full sequence takes over.")
    answer = play.ask(
        Tracking(
            side,
            KIND,
            prompt,
            offered("").options,
            kind=KIND,
            rule=rule,
            detail=joined([detail, is_last]),
            secret=True,
            partly_public=True,
            for_either=True,
            cards=by_id,
            offered=offered,
            suggests=suggests,
        )
    )
    deed = offered(answer.facts.get(CARD, "")).deeds[answer.option]
    deed.order.facts = {**deed.order.facts, **answer.facts}
    return deed
