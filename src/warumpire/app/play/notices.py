"""Telling a player that it is their move, through Apprise, at an address that the host gave."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from warumpire.app.play.games import Club
from warumpire.errors import UmpireError, about
from warumpire.languages import ENGLISH
from warumpire.messages import _
from warumpire.plugins.catalogues import preferred
from warumpire.rulings import Text
from warumpire.store.database import Unsaved
from warumpire.store.notices import SeatNotices
from warumpire.words import known_word

MOST_ADDRESSES = 50
RETRIES = (2, 10, 60, 300, 1800, 7200, 21_600)
"""Seconds until the next try, after each failure."""
WHILE_LOOKING = 120
"""A player who has the game open is told only after so many seconds."""
_LOOK_EVERY = 60


def add_address(club: Club, typed_name: object, typed_url: object) -> str:
    from apprise import Apprise

    with about(_("Name")):
        name = Text(40).read(typed_name)
    url, known = str(typed_url or "").strip(), club.notices.addresses()
    # A refusal never repeats the URL, which may hold a password.
    if not name or len(url) > 2000 or not Apprise().add(url):
        raise UmpireError(_("Give a name, and a URL that Apprise knows, such as ntfys://a-topic."))
    if name not in known and len(known) >= MOST_ADDRESSES:
        raise UmpireError(_("The limit is {most} addresses.", most=MOST_ADDRESSES))
    club.notices.keep_address(name, url)
    return name


def change(club: Club, id: str, seat: str, **changes: object) -> None:
    """Only a side is ever told."""
    with club.database.lock:
        before = club.notices.of(id, seat)
        after = before._replace(**changes)  # type: ignore[arg-type]
        if after == before or seat not in club.games.sides(id):
            return
        with club.database.transaction():
            is_retried = after.failures and after.address != before.address
            club.notices.put(after._replace(since=None, due=None) if is_retried else after)
            club.notices.follow(id, club.games.awaited(id))
    club.on_change(id)


def direct(club: Club, id: str, typed_seat: object, typed_address: object) -> None:
    """For the host alone. With no address, that seat is not told."""
    club.revision(id)
    seat = known_word(typed_seat, club.games.sides(id), _("a side"))
    known = club.notices.addresses()
    address = known_word(typed_address, known, _("an address")) if typed_address else ""
    change(club, id, seat, address=address)


def way_in(club: Club, notice: SeatNotices) -> str:
    """The game to link to. A rematch's seat is first taken from the end of the game before."""
    is_unopened = club.seats.issued(notice.game).get(notice.seat)
    return (is_unopened and club.games.rematched_as(notice.game)) or notice.game


class Notifier:
    """It works on threads of its own, so a service that hangs holds up nothing else."""

    def __init__(
        self, club: Club, site: Callable[[], str], is_looking: Callable[[str, str], bool]
    ) -> None:
        """`site` gives the address for links, if other devices have one."""
        self._club, self._site, self._is_looking = club, site, is_looking
        self._woken, self._is_stopped = Event(), False
        self._sending = set[tuple[str, str]]()

    def start(self) -> None:
        self._is_stopped, self._thread = False, Thread(target=self._work, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """What is on its way stays due, and is sent after the next start."""
        with self._club.database.lock:
            self._is_stopped = True
        self.wake()
        self._thread.join()

    def _work(self) -> None:
        while not self._is_stopped:
            self._woken.clear()
            next_due = time.time() + _LOOK_EVERY
            with self._club.database.lock, suppress(Unsaved):
                next_due = min([next_due, *map(self._look_at, self._club.notices.unsent())])
            self._woken.wait(max(next_due - time.time(), 0))

    def _look_at(self, notice: SeatNotices) -> float:
        """Sends it, if its time has come. Gives when to look again."""
        due, now, seat = notice.due or 0, time.time(), (notice.game, notice.seat)
        if due == notice.since and self._is_looking(*seat):
            self._club.notices.put_off(notice, due := due + WHILE_LOOKING, 0)
        if due > now:
            return due
        if seat not in self._sending:
            self._sending.add(seat)
            Thread(target=self._send, args=[notice], daemon=True).start()
        return now + _LOOK_EVERY

    def _send(self, notice: SeatNotices) -> None:
        has_gone = False
        try:
            has_gone = self._deliver(notice)
        except Exception as error:  # its text might hold the address
            logging.getLogger("warumpire").warning("A notice failed: %s", type(error).__name__)
        failures = 0 if has_gone else notice.failures + 1
        due = time.time() + RETRIES[failures - 1] if 0 < failures <= len(RETRIES) else None
        with self._club.database.lock, suppress(Unsaved):
            if not self._is_stopped:
                self._club.notices.put_off(notice, due, failures)
                self._sending.remove((notice.game, notice.seat))
        self.wake()

    def _deliver(self, notice: SeatNotices) -> bool:
        """It says what any spectator could see, and its link opens no seat."""
        from apprise import Apprise, NotifyFormat

        games, language = self._club.games, preferred([notice.language]) or ENGLISH
        [game], side = games.listed(notice.game), games.sides(notice.game)[notice.seat]
        title = _("The game is over") if game.over else _("Your move, {side}", side=side)
        link = (site := self._site()) and f"{site}/play/{way_in(self._club, notice)}"
        return bool(
            Apprise(self._club.notices.addresses()[notice.address]).notify(
                title=language.say(title),
                body=f"{language.say(game.title)}\n{link}".strip(),
                body_format=NotifyFormat.TEXT,
            )
        )
