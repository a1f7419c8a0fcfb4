"""A game from its start to the present, step by step, as one seat may see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from warumpire.app.reports.notes import may_read
from warumpire.board.scene import Scene
from warumpire.engine import Card, GameState, Ruleset, Strength
from warumpire.engine.history.log import Event, reader_of
from warumpire.engine.history.snapshots import thawed
from warumpire.engine.match.match import Match
from warumpire.engine.seats import UMPIRE, may_see
from warumpire.errors import UmpireError
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings import Settings
from warumpire.rulings.settings import Reader
from warumpire.store.formats import DAMAGED
from warumpire.store.notes import PlayersNote
from warumpire.store.saved_game import LOST, SavedGame


class Situation(NamedTuple):
    """How things stood between two steps."""

    state: GameState
    rules: Settings
    cards: dict[str, Card]
    standing: dict[str, float]
    """By side, the number that is graphed."""
    headway: dict[str, float]

    def units(self, side: str) -> dict[str, list[Card]]:
        """By their names."""
        units = defaultdict(list)
        for card in self.cards.values():
            if card.strength and card.side == side:
                units[card.called].append(card)
        return units

    def strength(self, side: str) -> Strength:
        return strength_of(card for card in self.cards.values() if card.side == side)


def strength_of(cards: Iterable[Card]) -> Strength:
    every = [card.strength for card in cards if card.strength]
    return Strength(sum(each.started for each in every), sum(each.lost for each in every))


class Episode(NamedTuple):
    step: int
    before: Situation
    after: Situation
    events: list[Event]


@dataclass
class Account:
    """Everything in a report comes through this, which leaves out what its seat may not see."""

    saved: SavedGame
    match: Match
    seat: str

    @property
    def ruleset(self) -> Ruleset[Any, Any]:
        return self.match.ruleset

    @property
    def names(self) -> dict[str, str]:
        return self.match.state.names

    @property
    def now(self) -> Situation:
        return self._situations[-1][1]

    def _sees(self, side: str) -> bool:
        return may_see(self.seat, side, self.match.state)

    def _situation(self, state: GameState) -> Situation:
        rules = self.ruleset.settings(Reader(self.match.rulebook.house(state.house)))
        cards = {card.id: card for card in self.ruleset.cards(state, self._sees, rules)}
        found, story = Situation(state, rules, cards, {}, {}), self.ruleset.story
        for side in state.names:
            started, lost = found.strength(side)
            found.standing[side] = story.standing(state, side, rules) if story else started - lost
            found.headway[side] = story.headway(state, side, rules) if story else 0
        return found

    @cached_property
    def _situations(self) -> list[tuple[int, Situation]]:
        steps = [step for step in self.saved.steps if step.snapshot != LOST]
        try:
            states = [(step.number, thawed(self.ruleset.state, step.snapshot)) for step in steps]
            states.append((steps[-1].number + 1, self.match.state))
            return [(number, self._situation(state)) for number, state in states]
        except (ValueError, LookupError):
            raise UmpireError(_("This game has no report, as {cause}", cause=DAMAGED)) from None

    @cached_property
    def episodes(self) -> list[Episode]:
        """Each step of the battle itself that the seat was told something of."""
        reader = UMPIRE if self.match.state.result else reader_of(self.seat)
        told = defaultdict[int | None, list[Event]](list)
        for entry in self.saved.log:
            if reader in entry.numbers and not entry.struck:
                told[entry.step].append(entry.event)
        is_setting_up = GAMES[self.saved.setup.game].is_setting_up
        return [
            Episode(step, before, after, told[step])
            for (step, before), (_next, after) in pairwise(self._situations)
            if told[step] and not is_setting_up(after.state)
        ]

    @cached_property
    def secrets(self) -> list[Card]:
        """Each as it first stood. A side's own, such as its hand, come and go with play."""
        found: dict[str, Card] = {}
        for card in (card for _step, each in self._situations for card in each.cards.values()):
            is_empty = card.part_of and not (card.detail or card.badges())
            if card.secret and card.part_of != card.side and not is_empty:
                found.setdefault(card.id, card)
        return list(found.values())

    def describe(self, card: Card) -> Words:
        """A unit as it began."""
        story, (state, rules, *_) = self.ruleset.story, self.now
        first = next(at.cards[card.id] for _, at in self._situations if card.id in at.cards)
        return (story and story.describe(state, card.id, rules)) or first.detail

    @property
    def notes(self) -> list[PlayersNote]:
        return [each for each in self.saved.notes if may_read(self.seat, each, self.match.state)]

    def situation_at(self, step: int) -> Situation:
        return next((each for number, each in self._situations if number >= step), self.now)

    def scene(self, at: Situation) -> Scene | None:
        scene = self.ruleset.scene and self.ruleset.scene(at.state, self._sees, at.rules)
        return scene._replace(fallen=tuple(at.state.fallen)) if scene else None
