"""What the routes share: the templates, the house rules, and the rule that a URL names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

import jinja2
import segno
from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse
from markupsafe import Markup, escape

from warumpire.app.house.sets import RuleSets
from warumpire.app.rules.catalogue import in_force, origins, rule_by_id
from warumpire.dice.sampled import SAMPLES
from warumpire.errors import UmpireError
from warumpire.lab import plots, wording
from warumpire.languages import rendered, say
from warumpire.lengths import Length
from warumpire.messages import Message, Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.web import language
from warumpire.web.access import IsHost, TheClub
from warumpire.words import plain

T = TypeVar("T")


def rule_url(rule_id: str, query: Mapping[str, object] | None = None, of: str = "") -> str:
    """`of` is the id of a game or a campaign, whose own values the page is then to show."""
    query = {**(query or {}), "of": of or None}
    given = {key: value for key, value in query.items() if value is not None}
    return f"/rules/{rule_id}" + (f"?{urlencode(given, safe=',')}" if given else "")


def taps(field: Mapping[str, Any], room: int) -> list[tuple[Any, Words]]:
    """The values of a question's field that get a button each, with their labels."""
    if field["type"] == "choice":
        return [(choice["id"], choice["label"]) for choice in field["choices"]]
    if field["type"] == "switch":
        return [(True, _("Yes")), (False, _("No"))]
    return [(n, str(n)) for n in range(field["least"], field["most"] + 1)[:room]]


class PageJSON(JSONResponse):
    """Words that a page's script will show."""

    def render(self, content: Any) -> bytes:
        return plain(super().render(rendered(content)).decode()).encode()


def qr_code(url: str) -> Markup:
    code = segno.make(url, micro=False)
    title = say(_("QR code"))
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=title))


def _shown(value: object) -> object:
    """A stored or imported game may hold text that would not be let in today."""
    if isinstance(value, Message | Length):
        value = say(value.words if isinstance(value, Length) else value)
    return value if str(value).isprintable() else Markup(plain(str(escape(value))))


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("warumpire.web"),
    autoescape=True,
    finalize=_shown,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(language.FILTERS)
TEMPLATES.globals.update(
    language.FOR_TEMPLATES,
    games=GAMES,
    in_force=in_force,
    rule_by_id=rule_by_id,
    is_rule=lambda id: id in origins(),
    rule_url=rule_url,
    qr_code=qr_code,
    samples=SAMPLES,
    taps=taps,
    wording=wording,
    plots=plots,
)


@cache
def _macros(template: str) -> jinja2.environment.TemplateModule:
    return TEMPLATES.get_template(template).module


def drawn(template: str, macro: str, *given: object, **named: object) -> str:
    return str(getattr(_macros(template), macro)(*given, **named))


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    deleted = (id := request.query_params.get("deleted")) and request.app.state.club.trash.find(id)
    usual = {"house": _house(request), "path": request.url.path, "deleted": deleted}
    usual["back"] = f"{request.url.path}?{request.url.query}" if request.method == "GET" else "/"
    context = usual | {"standalone": request.app.state.standalone} | context
    return HTMLResponse(TEMPLATES.get_template(template).render(context), status)


def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


def in_path(find: Callable[[str, House], T], rule: str, house: House) -> T:
    try:
        return find(rule, house)
    except UmpireError as error:
        raise HTTPException(404, say(error.words)) from None


LogPlace = Annotated[int | None, Query(ge=0, le=2**62, description="A log entry's id.")]
ServedHouse = Annotated[House, Depends(_house)]


@dataclass
class Visit:
    """What nearly every page is drawn from."""

    request: Request
    club: TheClub
    house: ServedHouse
    is_host: IsHost

    @property
    def rule_sets(self) -> RuleSets:
        sets: RuleSets = self.request.app.state.rule_sets
        return sets

    def picked_rules(self, fields: Mapping[str, object]) -> House:
        """The rule set that a form or a query names, or else the present one."""
        return self.rule_sets.find(fields.get("rules"))

    def page(self, template: str, error: UmpireError | None = None, **context: Any) -> HTMLResponse:
        """With the `faults` of whatever was refused."""
        context = {"faults": say(error.words).splitlines() if error else []} | context
        return page(self.request, template, 422 if error else 200, **context)


Visiting = Annotated[Visit, Depends()]
