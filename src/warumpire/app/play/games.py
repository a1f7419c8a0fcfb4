"""The games on this computer: starting, playing and storing them.

Every change is made and saved in one transaction, before anyone is shown its result.
"""

import secrets
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from warumpire.app.play import links, saves, starting
from warumpire.app.play.campaigns import Rosters
from warumpire.app.play.roll_odds import Prospects, prospects
from warumpire.dice import Thrower, random_faces
from warumpire.engine import GameState, Preview
from warumpire.engine.asking.rolls import Roll
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match import actions, views
from warumpire.engine.match.match import Match
from warumpire.engine.seats import SHARED
from warumpire.errors import NotAllowed, NotFound, UmpireError, Unplayable
from warumpire.languages import Language, say, spoken
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.store.database import Database, Unsaved
from warumpire.store.games import Games, ListedGame
from warumpire.store.invitations import Invitations
from warumpire.store.ledger import Battle
from warumpire.store.notices import Notices
from warumpire.store.saved_game import SavedGame, Setup, game_format
from warumpire.store.seats import Seats
from warumpire.store.trash import Trash
from warumpire.store.user_files import UserFiles
from warumpire.words import quote

MOST_GAMES = 1000
MOST_GAMES_OPEN = 150
MOST_ENTRIES = 50_000
"""In one game's log. Past that it can be played out, but no longer fiddled with."""

MOST_NESTING, MOST_VALUES = 8, 10_000
"""In one answer or action."""


@dataclass
class Sitting:
    """A game that is open in memory."""

    setup: Setup
    match: Match
    revision: int
    reviews: dict[tuple[str, int], Any] = field(default_factory=dict)
    """By side and revision. They are never stored."""
    _worded: dict[tuple[str, Language], views.Worded] = field(default_factory=dict)
    _views: dict[tuple[str, Language], tuple[int, views.Json]] = field(default_factory=dict)

    def view(self, seat: str, suggest: bool) -> views.Json:
        """A page, which takes no suggestions, reuses what its seat has been sent of a revision."""
        reader = seat, spoken()
        worded = self._worded.setdefault(reader, views.Worded())
        parts = views.SeatView(self.match, seat, suggest, earlier=worded)
        revision, view = self._views.get(reader, (None, {}))
        if suggest or revision != self.revision:
            view = {key: None if key == "questions" else parts[key] for key in parts}
            self._views[reader] = self.revision, view
        return view | {"questions": parts["questions"]}


class Started(NamedTuple):
    id: str
    seats: dict[str, str]


def _check_plain(sent: object) -> None:
    level, values = [sent], 0
    for _depth in range(MOST_NESTING):
        if not all(isinstance(each, str | int | float | list | dict | None) for each in level):
            raise UmpireError(_("Send JSON here, and no file."))
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, list | dict)
        )
        level = [each for inner in nested for each in inner]
        values += len(level)
    if level or values > MOST_VALUES:
        text = _("The limit is {most} values, nested {deep} deep.")
        raise UmpireError(text.given(most=MOST_VALUES, deep=MOST_NESTING))


class Club:
    def __init__(self, database: Database, throw: Thrower | None = None, effort: float = 1) -> None:
        """Every seat of every game shares one source of dice, the system's unless given."""
        self.database, self.rosters = database, Rosters(database)
        self.forces, self.scenarios = UserFiles(database, "force"), UserFiles(database, "scenario")
        self.games, self.seats = Games(database), Seats(database)
        self.invitations, self.trash = Invitations(database), Trash(database)
        self.notices = Notices(database)
        self.throw = throw or random_faces()
        self.effort = effort
        """How hard the expert thinks here. It is no part of a game, which can so be moved."""
        self._open = LRUCache[str, Sitting](MOST_GAMES_OPEN)
        self._unlogged = defaultdict[str, list[Words]](list)
        """By game, what the disk had no room to log."""
        self.on_change: Callable[[str], None] = lambda id: None

    # Opening and saving

    def revision(self, id: str) -> int:
        revision = self.games.revision(id)
        if revision is None and self.invitations.find(id):
            raise NotFound(_("This game has not begun. It is waiting for a force."))
        if revision is None:
            raise NotFound(_("There is no game {id}. It may have been deleted.", id=quote(id)))
        return revision

    def _sitting(self, id: str) -> Sitting:
        """The revision tells whether the stored game has changed under the one in memory."""
        revision, known = self.revision(id), self._open.get(id)
        if known and known.revision == revision:
            return known
        with self.database.transaction():
            saved = self._tail(id)
            stored = frozen(saved.books), frozen(saved.steps[-1])
            was_last, match = saved.steps[-1], saves.resume(saved, self.throw, self.effort)
            sitting = Sitting(saved.setup, match, revision)
            if (frozen(match.books), frozen(match.step)) != stored:
                self._save(id, sitting, was_last, bool(match.state.result))
        self._open[id] = sitting
        return sitting

    def _tail(self, id: str) -> SavedGame:
        try:
            setup = self.games.setup(id)
            game = GAMES.get(setup["game"])
            if setup["format"] != game_format() or (
                game and setup["version"] < game.ruleset.version
            ):
                self.games.put(id, saves.up_to_date(self.games.document(id)))
            return self.games.tail(id)
        except Unsaved:
            raise
        except UmpireError as error:
            raise Unplayable(error.words) from None
        except (ValueError, LookupError, zlib.error):
            raise Unplayable(_("part of what was stored is damaged")) from None

    def _save(self, id: str, sitting: Sitting, was_last: object, was_over: bool = False) -> None:
        match = sitting.match
        self.games.save(id, match)
        sides = match.state.names
        if was_over != bool(match.state.result):  # which is news to one who was awaited, too
            self.notices.follow(id, ())
        self.notices.follow(id, sides if match.state.result else match.books.awaited(sides))
        sitting.revision += 1
        if (was_over or match.state.result) and match.step is not was_last:
            self.report_casualties(sitting.setup, match)

    @contextmanager
    def reading(self, id: str) -> Iterator[Sitting]:
        with self.database.lock:
            with suppress(Unsaved):
                self._catch_up(id)
            yield self._sitting(id)

    @contextmanager
    def changing(self, id: str) -> Iterator[Sitting]:
        with self.database.lock:
            try:
                self._catch_up(id)
                with self.database.transaction():
                    sitting = self._sitting(id)
                    was_last, was_over = sitting.match.step, bool(sitting.match.state.result)
                    yield sitting
                    self._save(id, sitting, was_last, was_over)
            except BaseException:
                self._open.pop(id, None)  # what is in memory may be ahead of what is on disk
                raise
        self.on_change(id)

    def announce(self, id: str, text: Words) -> None:
        """Log it in any game. On a full disk it is shown now, and stored before play goes on."""
        with self.database.lock, suppress(Unsaved):
            self._unlogged[id].append(text)
            self._catch_up(id)
        self.on_change(id)

    def _catch_up(self, id: str) -> None:
        if id in self._unlogged:
            with self.database.transaction():
                self.revision(id)
                for text in self._unlogged[id]:
                    self.games.announce(id, text)
            del self._unlogged[id]

    def forget_open_games(self) -> None:
        """When the whole database has been replaced."""
        ids = list(self._open)
        self._open.clear()
        for id in ids:
            self.on_change(id)

    def report_casualties(self, setup: Setup, match: Match, unless_fought: bool = False) -> None:
        state, ruleset = match.state, match.ruleset
        for side, force in setup.campaigns.items():
            losses = {**ruleset.casualties(state, side), **ruleset.fates(state, side)}
            battle = Battle(f"{setup.battle}-{side}", setup.title, losses, bool(state.result))
            winner, battle.rung = state.result and state.result.winner, setup.rung
            battle.result = "won" if winner == side else "lost" if winner else "drawn"
            self.rosters.report(force, battle, self.throw, unless_fought)

    def house(self, id: str) -> House:
        """The values that a game is played by."""
        with self.reading(id) as sitting:
            return sitting.match.rulebook.house(sitting.match.state.house)

    # The host

    def listed(self) -> list[ListedGame]:
        """With those that are waiting for forces."""
        games = [*self.invitations.listed(), *self.games.listed()]
        return sorted(games, key=lambda game: game.played, reverse=True)

    def has_begun(self, id: str) -> bool:
        return self.games.revision(id) is not None

    def start(self, plan: starting.GamePlan, id: str = "") -> Started:
        setup, match = starting.begin(plan, self.throw)
        with self.database.transaction():
            self.report_casualties(setup, match)
            return self.add(SavedGame.of(setup, match), id)

    def add(self, game: SavedGame, id: str = "") -> Started:
        with self.database.transaction():
            if len(self.games.listed()) >= MOST_GAMES:
                raise UmpireError(
                    _("The limit is {most} games. Delete some first.", most=MOST_GAMES)
                )
            self.games.put(id := id or secrets.token_hex(6), game)
            people = (side for side in game.common_state().names if side not in game.setup.bots)
            return Started(id, {side: self.seats.issue(id, side) for side in people})

    def rematch(self, id: str) -> Started:
        """The same forces and house rules as at the start. It is no part of a campaign."""
        with self.changing(id) as old:
            if not old.match.state.result:
                raise UmpireError(_("This game is not over yet."))
            ruleset, rules, light = old.match.ruleset, old.match.rulebook, old.match.books.light
            state = thawed(ruleset.state, self.games.step(id, 0).snapshot)
            state.tracker = old.match.state.tracker
            state.solo = starting.solo_among(old.setup.bots, secrets.randbits(48))
            match = Match.begin(ruleset, rules, self.throw, state, light, old.match.players)
            setup = replace(old.setup, battle=secrets.token_hex(6), guided_from=0)
            setup.campaigns, setup.rung = {}, ""
            started = self.add(SavedGame.of(setup, match))
            self.games.set_rematch(id, started.id)
            for side in started.seats:
                told = self.notices.of(id, side)._replace(since=None, due=None, failures=0)
                self.notices.put(told._replace(game=started.id))
            self.notices.follow(started.id, match.books.awaited(state.names))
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
        self.revision(id)
        return self.seats.issued(id)

    def issue(self, id: str, typed: object) -> str:
        with self.database.transaction():
            self.revision(id)
            token = links.issue(self.games, self.seats, id, typed)
        self.on_change(id)
        return token

    def claim(self, id: str, link: str, own: str) -> str:
        with self.database.transaction():
            self.revision(id)
            token = links.claim(self.games, self.seats, id, link, own)
        self.on_change(id)
        return token

    def delete(self, id: str) -> None:
        """It can be put back from the trash."""
        with self.database.lock:
            if not (titles := [game.title for game in self.listed() if game.id == id]):
                self.revision(id)
            self.trash.put("game", id, titles[0])
            self._open.pop(id, None)
        self.on_change(id)

    # A seat

    def seat_of(self, id: str, token: str, side: str = "") -> str:
        """The seat that a token opens. A shared phone may say which side is holding it."""
        self.revision(id)
        seat = self.seats.open(id, token)
        if seat is None:
            raise links.shut_out()
        if not side or side == seat:
            return seat
        if seat != SHARED or side not in self.games.sides(id):
            raise NotAllowed(_("Only a shared phone can take one of the sides."))
        return side

    def view(
        self, id: str, seat: str, before: int | None = None, suggest: bool = True
    ) -> views.Json:
        """Its `fault` says why, if the game can only be read."""
        with self.database.lock:
            try:
                with self.reading(id) as sitting:
                    setup, view = vars(sitting.setup), sitting.view(seat, suggest)
                view["fault"] = ""
            except (Unplayable, Unsaved) as error:
                setup = self.games.setup(id)
                view = self._as_stored(id, seat) | {"fault": say(error.words)}
            if before is not None:
                view["log"] = views.log_page(self.games.log_before(id, seat, before), seat)
            else:
                view["log"] = view["log"] + views.unlogged(view["log"], self._unlogged.get(id, ()))
        told = {name: setup[name] for name in ("scenario", "game", "title", "bots")}
        return {"id": id, **told, "title": say(told["title"]), **view}

    def _as_stored(self, id: str, seat: str) -> views.Json:
        [listed], log = self.games.listed(id), self.games.log_before(id, seat, 2**62)
        state = self.games.common_state(id) or GameState(stage="", names=self.games.sides(id))
        return views.read_only(seat, state, listed.status, log) | {"over": listed.over}

    def odds(self, id: str, seat: str, question: str) -> Prospects:
        """They are worked out with the game let go of, as that can take a moment."""
        with self.reading(id) as sitting:
            asked = actions.waiting_question(sitting.match, seat, question)
        stakes = asked.stakes if isinstance(asked, Roll) else None
        return prospects(stakes) if stakes else Prospects((), exact=True)

    def orders_of(self, id: str, seat: str, question: str, card: str) -> views.Json:
        with self.reading(id) as sitting:
            actions.waiting_question(sitting.match, seat, question)
            if found := views.orders_of(sitting.match, seat, card):
                return dict(views.in_words(found))
        raise NotFound(_("{typed} has no orders now.", typed=quote(card)))

    def preview(
        self, id: str, seat: str, question: str, tried: object
    ) -> tuple[Preview, Prospects]:
        _check_plain(tried)
        with self.reading(id) as sitting:
            asked = actions.waiting_question(sitting.match, seat, question)
            shown = asked.preview(tried) or Preview("")
        return shown, prospects(shown.stakes) if shown.stakes else Prospects((), exact=True)

    def rematch_seat(self, id: str, seat: str) -> tuple[str, str | None] | None:
        """A finished game's seat leads to the same one in its rematch, until that is opened."""
        with self.database.lock:
            rematch = self.games.rematch_of(id)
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
                text = _("This game's log is past the limit of {most} entries.", most=MOST_ENTRIES)
                raise UmpireError(text)
            actions.act(match, seat, facts)
            asker = match.books.proposal and match.books.proposal.by
            rival = match.state.enemy(asker) if asker else ""
            if rival in match.players or match.state.is_solo(rival):
                actions.act(match, rival, {"action": "reply", "agree": True})

        self._once(id, [seat, dict(request)] if "once" in request else None, do)

    def _once(self, id: str, receipt: Any, do: Callable[[Match], None]) -> None:
        _check_plain(receipt)
        with self.changing(id) as sitting:
            if receipt is None or not self.games.is_repeat(id, receipt):
                do(sitting.match)
