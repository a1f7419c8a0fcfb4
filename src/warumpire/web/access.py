"""Who is asking: the host, or the holder of a seat."""

import ipaddress
from secrets import compare_digest
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from warumpire.app.club import Club

HOST_COOKIE = "warumpire-host"
HOST_ONLY = (
    "Only the host may do that. Use the computer that runs Warumpire, or open the host's link "
    "that `warumpire serve --lan` prints."
)

_BEARER = HTTPBearer(auto_error=False, description="A seat's token, or the host's key.")
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


TheClub = Annotated[Club, Depends(_club)]


def is_host_key(club: Club, key: str) -> bool:
    return compare_digest(key.encode(errors="replace"), club.database.host_key.encode())


def _is_loopback(request: Request) -> bool:
    try:
        return ipaddress.ip_address(request.client.host if request.client else "").is_loopback
    except ValueError:
        return False


async def _is_host(request: Request, club: TheClub, bearer: _Bearer) -> bool:
    keys = (request.cookies.get(HOST_COOKIE, ""), bearer.credentials if bearer else "")
    return _is_loopback(request) or any(is_host_key(club, key) for key in keys)


IsHost = Annotated[bool, Depends(_is_host)]


async def _host_only(host: IsHost, bearer: _Bearer) -> None:
    if not host:
        raise HTTPException(403, HOST_ONLY) if bearer else _unknown(HOST_ONLY)


HOST = Depends(_host_only)


def _unknown(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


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
        raise _unknown("Send a seat's token, as `Authorization: Bearer TOKEN`.")
    return Seat(game, bearer.credentials, club.seat_of(game, bearer.credentials, side))


Seated = Annotated[Seat, Depends(_seat)]
