"""The games on this computer: starting, playing, storing and sharing them.

Every change is made and saved in one transaction, before anyone is shown its result.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from warumpire.app import starting
from warumpire.app.campaigns import Rosters
from warumpire.app.saves import open_saved
from warumpire.app.stakes import Prospects, prospects
from warumpire.dice import Thrower, random_faces
from warumpire.engine import Preview, actions, views
from warumpire.engine.match import Match
from warumpire.engine.rolls import Roll
from warumpire.engine.seats import OTHER_SEATS, SHARED, SPECTATOR, UMPIRE
from warumpire.engine.snapshots import frozen, thawed
from warumpire.errors import NotAllowed, NotFound, UmpireError, about
from warumpire.files import Source
from warumpire.games import GAMES
from warumpire.rulings.settings import Reader
from warumpire.store.campaigns import Battle
from warumpire.store.database import Database
from warumpire.store.formats import SavedGame, Setup, game_format, packed
from warumpire.store.games import Games, Listed
from warumpire.store.invitations import Invitations
from warumpire.store.seats import Seats
from warumpire.store.shelf import Shelf
from warumpire.words import known_word, quote

MOST_GAMES = 1000
MOST_GAMES_OPEN = 150
MOST_ENTRIES = 50_000
"""In one game's log. Past that it can be played out, but no longer fiddled with."""

MOST_NESTING, MOST_VALUES = 8, 10_000
"""In one answer or action."""

_OPENED = {
    UMPIRE: "The host opened the umpire's seat, which sees every secret.",
    SHARED: "The host made a link for a shared phone, which can show either side's secrets.",
    SPECTATOR: "The host made a link for spectators, who see no secret.",
}


@dataclass
class Sitting:
    """A game that is open in memory."""

    setup: Setup
    match: Match
    revision: int


class Started(NamedTuple):
    id: str
    seats: dict[str, str]


def _check_plain(sent: object) -> None:
    level, values = [sent], 0
    for _ in range(MOST_NESTING):
        if not all(isinstance(each, str | int | float | list | dict | None) for each in level):
            raise UmpireError("Send JSON here, and no file.")
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, list | dict)
        )
        level = [each for inner in nested for each in inner]
        values += len(level)
    if level or values > MOST_VALUES:
        raise UmpireError(f"The limit is {MOST_VALUES} values, nested {MOST_NESTING} deep.")


class Club:
    def __init__(self, database: Database, throw: Thrower | None = None) -> None:
        """Every seat of every game shares one source of dice, the system's unless given."""
        self.database, self.rosters = database, Rosters(database)
        self.forces, self.scenarios = Shelf(database, "force"), Shelf(database, "scenario")
        self._games, self.seats = Games(database), Seats(database)
        self.invitations = Invitations(database)
        self._throw = throw or random_faces()
        self._open = LRUCache[str, Sitting](MOST_GAMES_OPEN)
        self.on_change: Callable[[str], None] = lambda id: None

    # Opening and saving

    def _revision(self, id: str) -> int:
        revision = self._games.revision(id)
        if revision is None and self.invitations.find(id):
            raise NotFound("This game has not begun. It is waiting for a force.")
        if revision is None:
            raise NotFound(f"There is no game {quote(id)}. It may have been deleted.")
        return revision

    def _sitting(self, id: str) -> Sitting:
        """The revision tells whether another server on the same folder has played on."""
        revision, known = self._revision(id), self._open.get(id)
        if known and known.revision == revision:
            return known
        with self.database.transaction():
            with about("This game cannot be opened"):
                setup, books, steps, entries = self._games.tail(id)
            stored, ruleset = frozen(books), GAMES[setup.game].ruleset
            bots = starting.players_of(setup)
            match = Match(ruleset, starting.rulebook(), self._throw, books, steps, entries, bots)
            sitting = Sitting(setup, match, revision)
            if frozen(books) != stored:
                self._save(id, sitting)
        self._open[id] = sitting
        return sitting

    def _save(self, id: str, sitting: Sitting) -> None:
        self._games.save(id, sitting.match)
        sitting.revision += 1

    @contextmanager
    def reading(self, id: str) -> Iterator[Sitting]:
        with self.database.lock:
            yield self._sitting(id)

    @contextmanager
    def changing(self, id: str) -> Iterator[Sitting]:
        with self.database.lock:
            try:
                with self.database.transaction():
                    sitting = self._sitting(id)
                    was_over = sitting.match.state.result is not None
                    yield sitting
                    self._save(id, sitting)
                    if was_over != (sitting.match.state.result is not None):
                        self._report_casualties(id, sitting)
            except BaseException:
                self._open.pop(id, None)  # what is in memory may be ahead of what is on disk
                raise
        self.on_change(id)

    def _report_casualties(self, id: str, sitting: Sitting) -> None:
        match = sitting.match
        for side, campaign in sitting.setup.campaigns.items():
            losses = match.ruleset.casualties(match.state, side)
            battle = Battle(f"{id}-{side}", sitting.setup.title, losses)
            self.rosters.report(campaign, battle, fought=match.state.result is not None)

    # The host

    def listed(self) -> list[Listed]:
        """With those that are waiting for forces."""
        games = [*self.invitations.listed(), *self._games.listed()]
        return sorted(games, key=lambda game: game.played, reverse=True)

    def has_begun(self, id: str) -> bool:
        return self._games.revision(id) is not None

    def start(self, plan: starting.Plan, id: str = "") -> Started:
        return self._add(*starting.begin(plan, self._throw), id)

    def _add(self, setup: Setup, match: Match, id: str = "") -> Started:
        game = SavedGame(
            warumpire="game", format=game_format(), setup=setup, books=match.books, steps=[], log=[]
        )
        with self.database.transaction():
            if self._games.count() >= MOST_GAMES:
                raise UmpireError(f"The limit is {MOST_GAMES} games. Delete some first.")
            self._games.add(id := id or secrets.token_hex(6), game)
            match.changed_from = match.log.changed_from = 0
            self._games.save(id, match)
            people = (side for side in match.state.names if side not in setup.bots)
            return Started(id, {side: self.seats.issue(id, side) for side in people})

    def bring_in(self, source: Source) -> Started:
        saved, match = open_saved(source, self._throw)
        if not match.state.result:
            match.announce("The host imported this game from a file.")
        return self._add(replace(saved.setup, campaigns={}), match)

    def rematch(self, id: str) -> Started:
        """The same forces and house rules as at the start. It is no part of a campaign."""
        with self.changing(id) as old:
            if not old.match.state.result:
                raise UmpireError("This game is not over yet.")
            ruleset, light = old.match.ruleset, old.match.books.light
            state = thawed(ruleset.state, self._games.step(id, 0).snapshot)
            bots = starting.players_of(old.setup)
            match = Match.begin(ruleset, starting.rulebook(), self._throw, state, light, bots)
            started = self._add(replace(old.setup, campaigns={}), match)
            self._games.set_rematch(id, started.id)
            seats = self.seats.issued(id)
            if SHARED in seats:
                self.issue(started.id, SHARED)
            for side in started.seats.keys() - seats.keys():
                self.seats.withdraw(started.id, side)
        return started._replace(seats={s: t for s, t in started.seats.items() if s in seats})

    def share(self, started: Started) -> None:
        """Play on one phone. No side's link is left about, for the host to look through unseen."""
        with self.database.transaction():
            self.issue(started.id, SHARED)
            for side in started.seats:
                self.seats.withdraw(started.id, side)

    def links(self, id: str) -> dict[str, str | None]:
        """The token of each seat whose link has not been opened, and None for the others."""
        with self.reading(id):
            return self.seats.issued(id)

    def issue(self, id: str, typed: object) -> str:
        with self.changing(id) as sitting:
            names = sitting.match.state.names
            with about("seat"):
                seat = known_word(typed, [*names, *OTHER_SEATS], "a seat")
                if seat in sitting.setup.bots:
                    raise UmpireError(f"the computer plays {names[seat]}.")
            told = (
                _OPENED.get(seat)
                or f"The host made a new link for {names[seat]}, ending the old one."
            )
            sitting.match.announce(told)
            return self.seats.issue(id, seat)

    def export(self, id: str, by_host: bool) -> bytes:
        with self.reading(id) as sitting:
            over = sitting.match.state.result is not None
        if not over:
            if not by_host:
                raise NotAllowed(
                    "An unfinished game holds secrets, so only the host can export it."
                )
            with self.changing(id) as sitting:
                sitting.match.announce("The host exported this game, with every secret in it.")
        with self.reading(id):
            game = self._games.whole(id)
        return packed(game)

    def delete(self, id: str) -> None:
        with self.database.transaction():
            if not self.invitations.delete(id):
                self._revision(id)
            self._games.delete(id)
            self._open.pop(id, None)
        self.on_change(id)

    # A seat

    def seat_of(self, id: str, token: str, side: str = "") -> str:
        """The seat that a token opens. A shared phone may say which side is holding it."""
        seat = self.seats.open(id, token)
        if seat is None:
            self._revision(id)
            raise NotAllowed(
                "This link does not open a seat in this game. Ask the host for a new one."
            )
        if not side or side == seat:
            return seat
        with self.reading(id) as sitting:
            if seat != SHARED or side not in sitting.match.state.names:
                raise NotAllowed("Only a shared phone can take one of the sides.")
        return side

    def view(
        self, id: str, seat: str, before: int | None = None, suggest: bool = True
    ) -> views.Json:
        with self.reading(id) as sitting:
            setup = sitting.setup
            view = views.view(sitting.match, seat, suggest)
            if before is not None:
                view["log"] = views.log_page(self._games.log_before(id, seat, before), seat)
        told = ("scenario", "game", "title", "bots")
        return {name: getattr(setup, name) for name in told} | view

    def odds(self, id: str, seat: str, question: str) -> Prospects:
        """They are worked out with the game let go of, as that can take a moment."""
        with self.reading(id) as sitting:
            asked = actions.waiting_question(sitting.match, seat, question)
        stakes = asked.stakes if isinstance(asked, Roll) else None
        return prospects(stakes) if stakes else Prospects((), exact=True)

    def preview(
        self, id: str, seat: str, question: str, tried: object
    ) -> tuple[Preview, Prospects]:
        _check_plain(tried)
        with self.reading(id) as sitting:
            shown = actions.waiting_question(sitting.match, seat, question).preview(
                tried
            ) or Preview("")
        return shown, prospects(shown.stakes) if shown.stakes else Prospects((), exact=True)

    def moment(self, id: str, seat: str, number: int) -> views.Json:
        """The books and the board of a finished game, just after one of its steps."""
        with self.reading(id) as sitting:
            match = sitting.match
            if not match.state.result:
                raise NotAllowed("A game can be stepped through once it is over.")
            steps = self._games.eventful_steps(id)
            step = steps[min(number, len(steps) - 1)]
            state = (
                match.state
                if step == match.step.number
                else thawed(match.ruleset.state, self._games.step(id, step + 1).snapshot)
            )
            log = views.log_page(self._games.log_up_to(id, step), UMPIRE)
            rules = match.ruleset.settings(Reader(match.rulebook.house(state.house)))
            return {
                "seat": seat,
                "sides": state.names,
                "status": match.ruleset.status(state),
                "last": len(steps) - 1,
                "board": views.board(match.ruleset, state, rules, UMPIRE),
                "cards": [
                    views.card_document(card)
                    for card in match.ruleset.cards(state, lambda side: True, rules)
                ],
                "log": log,
            }

    def campaigns_of(self, id: str) -> dict[str, str]:
        with self.reading(id) as sitting:
            return sitting.setup.campaigns

    def rematch_seat(self, id: str, seat: str) -> tuple[str, str | None] | None:
        """A finished game's seat leads to the same one in its rematch, until that is opened."""
        with self.database.lock:
            rematch = self._games.rematch_of(id)
            return (rematch, self.seats.issued(rematch).get(seat)) if rematch else None

    def answer(self, id: str, seat: str, question: str, raw: object) -> None:
        self._once(
            id, [seat, question, raw], lambda match: actions.answer(match, seat, question, raw)
        )

    def act(self, id: str, seat: str, request: Mapping[str, object]) -> None:
        """A request with a `once` is carried out once, however often it is sent."""
        _check_plain(dict(request))
        facts = {name: raw for name, raw in request.items() if name != "once"}

        def do(match: Match) -> None:
            if match.books.counters.serial > MOST_ENTRIES and facts.get("action") != "concede":
                raise UmpireError(f"This game's log is past the limit of {MOST_ENTRIES} entries.")
            actions.act(match, seat, facts)
            asker = match.books.proposal and match.books.proposal.by
            if asker and (rival := match.state.enemy(asker)) in match.players:
                actions.act(match, rival, {"action": "reply", "agree": True})

        self._once(id, [seat, dict(request)] if "once" in request else None, do)

    def _once(self, id: str, receipt: Any, do: Callable[[Match], None]) -> None:
        _check_plain(receipt)
        with self.changing(id) as sitting:
            if receipt is None or not self._games.is_repeat(id, receipt):
                do(sitting.match)
