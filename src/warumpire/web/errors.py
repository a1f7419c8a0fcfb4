"""Refusals: a page for the browser, and `{"error": message}` under `/api` or for a seat."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from warumpire.errors import MOST_FAULTS_SHOWN, NotAllowed, NotFound, Stale, UmpireError, Unplayable
from warumpire.languages import say
from warumpire.messages import _, stock_text
from warumpire.store.database import Unsaved
from warumpire.web.views import PageJSON, page
from warumpire.words import quote

_STATUS: dict[type, int] = {
    NotAllowed: 403,
    NotFound: 404,
    Stale: 409,
    Unplayable: 409,
    Unsaved: 503,
}

_STARLETTES_OWN = stock_text("Not Found"), stock_text("Method Not Allowed")
"""Its refusals, which are named here only so that the catalogues have them."""


def install(app: FastAPI) -> None:
    @app.exception_handler(UmpireError)
    def bad_input(request: Request, error: UmpireError) -> Response:
        return _refuse(request, _STATUS.get(type(error), 422), say(error.words))

    @app.exception_handler(OSError)
    def no_room(request: Request, error: OSError) -> Response:
        """As when a large upload or a PDF needs a temporary file."""
        return bad_input(request, Unsaved(error.strerror or error))

    @app.exception_handler(HTTPException)
    def bad_request(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, OSError):  # which FastAPI takes for a bad body
            return no_room(request, error.__cause__)
        response = _refuse(request, error.status_code, say(error.detail))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    def bad_body(request: Request, error: RequestValidationError) -> Response:
        if any(f["type"] in {"json_invalid", "model_attributes_type"} for f in error.errors()):
            text = _("The body is not a JSON object, sent as application/json.")
            return _refuse(request, 422, say(text))
        faults = [
            f"{quote('.'.join(map(str, fault['loc'][1:] or fault['loc'])))}: {fault['msg']}."
            for fault in error.errors()[:MOST_FAULTS_SHOWN]
        ]
        return _refuse(request, 422, "\n".join(faults))


def _refuse(request: Request, status: int, message: str) -> Response:
    if request.url.path.startswith("/api/") or "authorization" in request.headers:
        return PageJSON({"error": message}, status)
    return page(request, "error.html", status, message=message)
