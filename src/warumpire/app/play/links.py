"""A seat's link. The first browser to open one trades it for a token that the host never sees."""

import re

from warumpire.engine.seats import OTHER_SEATS, SHARED, SPECTATOR, UMPIRE
from warumpire.errors import NotAllowed, UmpireError, about
from warumpire.messages import _
from warumpire.store.games import Games
from warumpire.store.seats import Seats, digest_of
from warumpire.words import known_word

OWN_TOKEN = re.compile(r"[\w-]{24,64}", re.ASCII)

_OPENED = {
    UMPIRE: _("The host opened the umpire's seat, which sees every secret."),
    SHARED: _("The host made a link for a shared phone, which can show either side's secrets."),
    SPECTATOR: _("The host made a link for spectators, who see no secret."),
}


def shut_out() -> NotAllowed:
    return NotAllowed(
        _("This link has been opened on another device, or replaced. Ask the host for a new one.")
    )


def issue(games: Games, seats: Seats, id: str, typed: object) -> str:
    names = games.sides(id)
    with about("seat"):
        seat = known_word(typed, [*names, *OTHER_SEATS], _("a seat"))
        if seat in games.setup(id)["bots"]:
            raise UmpireError(_("the computer plays {side}.", side=names[seat]))
    told = _OPENED.get(seat) or _(
        "The host made a new link for {side}, ending the old one.", side=names[seat]
    )
    games.announce(id, told)
    return seats.issue(id, seat)


def claim(games: Games, seats: Seats, id: str, link: str, own: str) -> str:
    """The token to use from now on.

    A browser makes up its `own` beforehand, so that a reply lost on the way does not lock it out.
    """
    if seats.find(id, own):
        return own
    held = seats.find(id, link)
    if held is None or not OWN_TOKEN.fullmatch(own):
        raise shut_out()
    if held.bound or held.seat == SPECTATOR:
        return link
    seats.carry_over(id, held.seat, digest_of(own), unopened="")
    told = _("{who}: the seat, already in use, moved to a browser.")
    if held.unopened:
        told = _("{who}: the link was opened.")
    games.announce(id, told.given(who=OTHER_SEATS.get(held.seat) or games.sides(id)[held.seat]))
    return own
