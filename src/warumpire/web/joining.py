"""The page at which a player waits for a game, and brings a force to it in secret."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from warumpire.app.play import inviting
from warumpire.app.play.new_game import army_from
from warumpire.errors import Stale, UmpireError
from warumpire.languages import say
from warumpire.messages import _
from warumpire.web.access import IsHost, TheClub
from warumpire.web.hosting import force_choices, force_in
from warumpire.web.uploads import Submitted
from warumpire.web.views import page

router = APIRouter(prefix="/join/{game}", include_in_schema=False)

BUILT = "built"
Bearer = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]


class JoinPage:
    def __init__(
        self, request: Request, game: str, club: TheClub, host: IsHost, bearer: Bearer
    ) -> None:
        self._request, self._game, self._club = request, game, club
        self._token, self._shelf = bearer.credentials, club.forces if host else None

    def shown(self, **answer: Any) -> Response:
        try:
            guest = inviting.guest(self._club, self._game, self._token)
        except Stale:
            return page(self._request, "games/join.html", game=self._game, guest=None, begun=True)
        choices = force_choices(guest.game, guest.house, self._shelf)
        answer = {"choices": choices, "tried": None, "faults": []} | answer
        return page(self._request, "games/join.html", game=self._game, guest=guest, **answer)

    def offer(self, fields: dict[str, object]) -> Response:
        """Check a force, and bring it too if that is asked and it is legal."""
        try:
            guest = inviting.guest(self._club, self._game, self._token)
        except Stale:
            return self.shown()
        try:
            force = force_in(fields, "own", self._shelf)
            if "campaign" in force:
                raise UmpireError(_("A campaign's force is no secret. The host picks it."))
            if force.get("sample") == BUILT:
                force = {"text": fields.get(BUILT, "")}
            army = army_from(force, guest.game, guest.house, self._club.rosters)
            report = inviting.check(guest, army)
            if not (report.legal and "bring" in fields):
                return self.shown(tried=report)
            inviting.bring(self._club, self._game, self._token, army)
        except UmpireError as error:
            return self.shown(faults=say(error.words).splitlines())
        return self.shown()


ThePage = Annotated[JoinPage, Depends()]


@router.get("")
def shell(request: Request, game: str) -> Response:
    """It holds nothing of the game. All else takes the side's token."""
    return page(request, "games/join.html", game=game, guest=None, begun=False)


@router.post("/claim")
def claim(game: str, club: TheClub, bearer: Bearer, own: Annotated[str, Form()]) -> dict[str, str]:
    return {"token": inviting.claim(club, game, bearer.credentials, own)}


@router.get("/side")
def side(joining: ThePage) -> Response:
    return joining.shown()


@router.post("/side")
def offer(joining: ThePage, fields: Submitted) -> Response:
    return joining.offer(fields)
