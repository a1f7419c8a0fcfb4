"""Each seat's token. Once its link has been opened, only a digest of it is kept.

The spectators' opens no secret, and is kept whole so that it can be handed out again.
"""

import secrets
from hashlib import sha256

from warumpire.engine.seats import SPECTATOR
from warumpire.store.database import Database


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Seats:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def issue(self, game: str, seat: str) -> str:
        """A new token, which ends the seat's old one."""
        token = secrets.token_urlsafe(18)
        self._rows(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", game, seat, _digest(token), token
        )
        return token

    def withdraw(self, game: str, seat: str) -> None:
        self._rows("DELETE FROM seats WHERE game = ? AND seat = ?", game, seat)

    def open(self, game: str, token: str) -> str | None:
        """The seat that a token opens."""
        found = "SELECT seat, unopened FROM seats WHERE game = ? AND digest = ?"
        for seat, unopened in self._rows(found, game, _digest(token)):
            if unopened and seat != SPECTATOR:
                self._rows(
                    "UPDATE seats SET unopened = NULL WHERE game = ? AND seat = ?", game, seat
                )
            return str(seat)
        return None

    def issued(self, game: str) -> dict[str, str | None]:
        """Each seat that has a link, with its token if nobody has opened it yet."""
        return dict(self._rows("SELECT seat, unopened FROM seats WHERE game = ?", game))
