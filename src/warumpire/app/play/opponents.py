"""The computer's moves in a stored game. It thinks with the game let go of."""

from contextlib import suppress

from warumpire.app.play.autoplay import MOST_DECISIONS
from warumpire.app.play.games import Club
from warumpire.engine.history import going_back
from warumpire.engine.seats import SPECTATOR
from warumpire.errors import Unplayable
from warumpire.store.database import Unsaved


def news(club: Club, id: str) -> tuple[int, bool]:
    """How much has been logged, and whether the computer's next move might close a claim."""
    with club.reading(id) as sitting:
        match = sitting.match
        people = (side for side in match.state.names if side not in match.players)
        claims = (c for side in people for c in going_back.open_claims(match.recent, side).values())
        timely = any(not (c.late or c.window.brief or c.window.hindsight) for c in claims)
        return match.books.counters.readers.get(SPECTATOR, 0), timely


def move(club: Club, id: str) -> bool:
    """One answer, if one is awaited. It is dropped if the game moves on in the meantime."""
    with club.reading(id) as sitting:
        think, revision = sitting.match.bots_turn(), sitting.revision
    if think is None:
        return False
    given = think()
    with club.changing(id) as sitting:
        if sitting.revision == revision:
            sitting.match.answer(*given)
    return True


def play_on(club: Club, id: str) -> None:
    """Until a player is needed, or the game cannot go on, as its view will then show."""
    with suppress(Unplayable, Unsaved):
        for _ in range(MOST_DECISIONS):
            if not move(club, id):
                return
