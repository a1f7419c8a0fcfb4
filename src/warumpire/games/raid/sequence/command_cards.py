"""Command cards. They are claimed, and never asked about."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from warumpire.engine import SEALED, Answer, Claim, Question, count
from warumpire.engine.history.records import Throw
from warumpire.errors import UmpireError
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.state import CARD_VALUES, RaidSide
from warumpire.messages import Words, _, _n

MOST_REAL_CARDS = 12
DUEL = "duel"


def cards_in(pile: Mapping[str, int]) -> list[str]:
    return [value for value in CARD_VALUES for _ in range(pile.get(value, 0))]


def draw(play: RaidPlay) -> None:
    """A deck is kept as counts, and has no order that a saved game could give away."""
    rules = play.rules
    full = max(side.points for side in play.game.sides.values()) >= rules.full_size
    number, rule = (rules.full_draw, "raid.cards") if full else (rules.small_draw, "raid.card-deck")
    play.say(rule, _n("Each side draws {n} card.", "Each side draws {n} cards.", number))
    for side in play.game.sides.values() if not rules.real_cards else ():
        hand = Counter(side.hand)
        for n in range(number):
            if not cards_in(side.deck):
                side.deck = {v: max(rules.cards_of_each - hand[v], 0) for v in CARD_VALUES}
            if deck := cards_in(side.deck):
                card = deck[play.draw(side.id, f"card-{n}", len(deck))]
                side.deck[card] -= 1
                hand[card] += 1
        side.hand = dict(sorted(hand.items()))
        text = _("Your hand: {cards}.", cards=cards_in(hand) or _("nothing"))
        play.say(rule, text, side.id, secret=True)


def has_cards(play: RaidPlay, side: RaidSide) -> bool:
    return play.rules.real_cards or any(map(side.hand.get, CARD_VALUES))


def offering(play: RaidPlay, about: Words, throw: Throw | None) -> bool:
    """Whether a roll is repeated. The side without the initiative declares first."""
    game = play.game
    if not game.turn:
        return False
    for id in reversed(game.in_order()):
        side, roll = game.sides[id], f"{play.table.step}:{play.script.opened['offering'] + 1}"
        claim = Claim(f"offering:{roll}", _("Repeat: {roll}", roll=about), _("Offer a card"), throw)
        if play.window(id, "offering", [claim] * has_cards(play, side), hindsight=True):
            spend_the_lowest(side)
            text = _("A card from {side} repeats: {roll}.", side=game.names[id], roll=about)
            play.act("raid.offering", text, id)
            return True
    return False


def spend_the_lowest(side: RaidSide) -> None:
    for lowest in cards_in(side.hand)[:1]:
        side.hand[lowest] -= 1


def duel(play: RaidPlay) -> None:
    """The chance of a command duel, before a pair of units is selected."""
    game = play.game
    rival = game.sides[game.enemy(game.holder)]
    claim = Claim(DUEL, _("Bid for the initiative"), _("Command duel"))
    if play.window(rival.id, DUEL, [claim] if has_cards(play, rival) else []):
        bid_for_the_initiative(play, rival)


def bid_for_the_initiative(play: RaidPlay, rival: RaidSide) -> None:
    game, rule = play.game, "raid.command-duel"
    holder = game.sides[game.holder]
    play.act(rule, _("A command duel is called by {side}.", side=game.names[rival.id]), rival.id)
    bids = {side.id: _bid(play, side, least=side is rival) for side in (rival, holder)}
    play.reveal()
    totals = {id: sum(map(int, bid)) for id, bid in bids.items()}
    if totals[rival.id] > totals[holder.id]:
        game.holder = rival.id
    shown = [
        _("{side} {cards}", side=game.names[id], cards=bid or _("nothing"))
        for id, bid in bids.items()
    ]
    text = _("The bids: {bids:; }. The initiative is with {side}.", bids=shown)
    play.say(rule, text.given(side=game.names[game.holder]), game.holder)


def _bid(play: RaidPlay, side: RaidSide, least: int) -> list[str]:
    real = play.rules.real_cards
    held = dict.fromkeys(CARD_VALUES, MOST_REAL_CARDS) if real else Counter(cards_in(side.hand))
    if not held:
        return []

    def check(answer: Answer) -> None:
        if sum(answer.facts.values()) < least:
            raise UmpireError(_("Bid at least one card."))

    best = max(held)
    fields = [
        count(
            f"cards-{value}", _("Cards worth {value}", value=value), most, least * (value == best)
        )
        for value, most in held.items()
    ]
    prompt = _("Bid face down")
    question = Question(side.id, "bid", prompt, fields=fields, kind=SEALED, secret=True)
    facts = play.ask(replace(question, rule="raid.command-duel", check=check)).facts
    bid = {value: facts[f"cards-{value}"] for value in held}
    if not real:
        side.hand = {value: most - bid[value] for value, most in held.items()}
    cards = cards_in(bid)
    text = _n("{side}: a bid of {n} card.", "{side}: a bid of {n} cards.", len(cards))
    play.say("raid.command-duel", text.given(side=play.game.names[side.id]), side.id)
    return cards
