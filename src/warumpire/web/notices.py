"""The host's page for where each side of a game is told of its move."""

from fastapi import APIRouter, Response

from warumpire.app.play import notices
from warumpire.errors import UmpireError
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import see
from warumpire.web.uploads import Submitted
from warumpire.web.views import Visit, Visiting

router = APIRouter(prefix="/games/{game}/notices", include_in_schema=False, dependencies=[HOST])


def _page(visit: Visit, game: str, error: UmpireError | None = None) -> Response:
    """An address is never shown again, but for the service that it is for."""
    club = visit.club
    club.revision(game)
    setup, kept = club.games.setup(game), club.notices.addresses()
    people = {id: name for id, name in club.games.sides(game).items() if id not in setup["bots"]}
    return visit.page(
        "games/notices.html",
        error,
        game=game,
        title=setup["title"],
        sides=[(name, club.notices.of(game, id)) for id, name in people.items()],
        addresses={name: url.partition(":")[0] for name, url in kept.items()},
    )


@router.get("")
def overview(visit: Visiting, game: str) -> Response:
    return _page(visit, game)


@router.post("")
def direct(visit: Visiting, game: str, fields: Submitted, club: TheClub) -> Response:
    """To an address that is kept, or to a new one."""
    try:
        club.revision(game)
        address = fields.get("address")
        if "url" in fields:
            address = notices.add_address(club, fields.get("name"), fields["url"])
        notices.direct(club, game, fields.get("seat"), address)
    except UmpireError as error:
        return _page(visit, game, error)
    return see(f"/games/{game}/notices")


@router.post("/forget")
def forget(game: str, fields: Submitted, club: TheClub) -> Response:
    club.notices.forget_address(str(fields.get("address")))
    return see(f"/games/{game}/notices")
