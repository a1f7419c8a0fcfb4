"""Who is asking: the host, or the holder of a seat."""

from secrets import compare_digest
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from warumpire.app.play.games import Club
from warumpire.languages import say
from warumpire.messages import Words, _
from warumpire.web.lan import is_loopback

HOST_COOKIE = "warumpire-host"
HOST_ONLY = _(
    "Only the host may do that. If you are the host, open the link or scan the code in the "
    "terminal where Warumpire is running. To join a game, scan your seat's code on the host's "
    "screen."
)

_BEARER = HTTPBearer(auto_error=False, description="A seat's token, or the host's key.")
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


TheClub = Annotated[Club, Depends(_club)]


def is_host_key(club: Club, key: str) -> bool:
    return compare_digest(key.encode(errors="replace"), club.database.host_key.encode())


def _needs_no_key(request: Request) -> bool:
    """A shared server cannot trust loopback, as a tunnel's visitors arrive by it too."""
    is_shared = request.app.state.lan or request.app.state.public
    return not is_shared and is_loopback(request.client.host if request.client else "")


async def _is_host(request: Request, club: TheClub, bearer: _Bearer) -> bool:
    keys = (request.cookies.get(HOST_COOKIE, ""), bearer.credentials if bearer else "")
    return _needs_no_key(request) or any(is_host_key(club, key) for key in keys)


IsHost = Annotated[bool, Depends(_is_host)]


async def _host_only(host: IsHost, bearer: _Bearer) -> None:
    if not host:
        raise HTTPException(403, say(HOST_ONLY)) if bearer else _unknown(HOST_ONLY)


HOST = Depends(_host_only)


def _unknown(message: Words) -> HTTPException:
    return HTTPException(401, say(message), {"WWW-Authenticate": "Bearer"})


class Seat(NamedTuple):
    game: str
    token: str
    id: str


def _seat(
    game: str,
    club: TheClub,
    bearer: _Bearer,
    side: Annotated[str, Query(alias="as", description="For a shared phone, who holds it.")] = "",
) -> Seat:
    """Being the host opens no seat, as the host is a player too."""
    if bearer is None:
        raise _unknown(_("Send a seat's token, as `Authorization: Bearer TOKEN`."))
    return Seat(game, bearer.credentials, club.seat_of(game, bearer.credentials, side))


Seated = Annotated[Seat, Depends(_seat)]
