"""A visitor's language: the one that a link names, or that was picked, or the browser's."""

from collections.abc import Callable
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import pass_context
from markupsafe import Markup, escape
from starlette.types import ASGIApp, Receive, Scope, Send

from warumpire.languages import ENGLISH, SCRIPT, Sayable, english, say, slots, speaking, spoken
from warumpire.messages import Message, _, _n, _p, capital, number, term, verbatim
from warumpire.numerals import percent
from warumpire.plugins.catalogues import find_language, language_codes, own_name, preferred
from warumpire.web.cookies import set_cookie
from warumpire.web.uploads import Submitted

COOKIE = "warumpire-language"

router = APIRouter(include_in_schema=False)


class InVisitorsLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        wishes = [request.query_params.get("lang", ""), request.cookies.get(COOKIE, "")]
        wishes += request.headers.get("accept-language", "").split(",")[:20]
        # Routes take the rest of a query as a ruling's facts.
        rest = (part for part in scope["query_string"].split(b"&") if not part.startswith(b"lang="))
        with speaking(preferred(wishes) or ENGLISH):
            return await self._app({**scope, "query_string": b"&".join(rest)}, receive, send)


@router.post("/language")
def pick_language(request: Request, fields: Submitted) -> Response:
    back = urlsplit(str(fields.get("back", "")))
    path = "/" + back.path.lstrip("/\\") + (f"?{back.query}" if back.query else "")
    response = RedirectResponse(path, 303)
    set_cookie(request, response, COOKIE, find_language(str(fields.get("lang", ""))).code)
    return response


def _at_once(make: Callable[..., Message]) -> Callable[..., str]:
    return lambda *given, **named: say(make(*given, **named))


def _h(template: str, /, **arguments: object) -> Markup:
    """A message with HTML in it. Its arguments are escaped, unless they are markup themselves."""
    message, language, html = Message(template, arguments), spoken(), Markup()
    for text, name, form in slots(language.template(message) or english(message)):
        html += Markup(text)
        if name and isinstance(arguments[name], Markup):
            html += Markup(arguments[name])
        elif name:
            html += escape(language.format_field(message.arguments[name], form))
    return html


def _said(words: object) -> object:
    words = getattr(words, "words", words) if not isinstance(words, str) else words
    return say(words) if isinstance(words, str | Sayable) else words


FOR_TEMPLATES = {
    **{make.__name__: _at_once(make) for make in (_, _n, _p)},
    "term": term,
    "_h": _h,
    "verbatim": verbatim,
    "spoken": spoken,
    "script_texts": lambda: spoken().texts(SCRIPT),
    "languages": lambda: {code: own_name(code) for code in language_codes()},
}
FILTERS = {
    # Jinja would otherwise work out a filter of a constant once, in the first visitor's language.
    name: pass_context(lambda _context, *given, say=each: say(*given))
    for name, each in {
        "say": _said,
        "term": term,
        "number": _at_once(number),
        "percent": _at_once(percent),
        "capital": _at_once(capital),
    }.items()
}
