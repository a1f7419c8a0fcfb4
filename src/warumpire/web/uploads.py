"""What a request sends, as a form or as JSON. A file is content, and never a path."""

import json
import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Annotated
from urllib.parse import quote as percent_encoded

from fastapi import Depends, Request, Response
from starlette.datastructures import UploadFile

from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import house_from
from warumpire.errors import UmpireError
from warumpire.files import MOST_BYTES, Source
from warumpire.forces import Report
from warumpire.messages import Words, _, stock_text
from warumpire.rulings.house import House
from warumpire.words import known_word, plain, quote

HEADING = ("game", "points", "platoon", "year", "prices")


async def _submitted(request: Request) -> dict[str, object]:
    if request.headers.get("content-type", "").startswith("application/json"):
        try:
            body = json.loads(await request.body())
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise UmpireError(_("The body is not a JSON object."))
        return body
    return await form_fields(request, MOST_BYTES)


async def form_fields(request: Request, most_bytes: int) -> dict[str, object]:
    fields: dict[str, object] = {}
    async with request.form(max_files=3, max_fields=100) as form:
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                fields.setdefault(name, value)
            elif value.filename:  # a browser sends a nameless file where none was picked
                file_name = quote(PureWindowsPath(value.filename).name)[1:-1]
                fields[name] = Source(file_name, await value.read(most_bytes + 1), most=most_bytes)
    return fields


Submitted = Annotated[dict[str, object], Depends(_submitted)]


def file_in(fields: Mapping[str, object], name: str, refusal: Words) -> Source:
    if not isinstance(file := fields.get(name), Source):
        raise UmpireError(refusal)
    return file


def check_submitted(fields: Mapping[str, object], served: House) -> Report:
    known = ("force", "house", *HEADING)
    given = {known_word(name, known, _("a field")): raw for name, raw in fields.items()}
    force, house = given.pop("force", None), house_from(given.pop("house", None), served)
    return desk.check(force_sent(force), given, house)


def force_sent(force: object) -> Source:
    if isinstance(force, str) and force.strip():
        return Source.of_text(stock_text("The force"), force)
    if not isinstance(force, Source):
        raise UmpireError(_("force: missing. Pick a file, or paste the force's text."))
    return force


def download(name: str, content: bytes, media_type: str) -> Response:
    """The name may be a player's, in any language."""
    safe = percent_encoded(re.sub(r'[\\/:*?"<>|]', "_", plain(name)), safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{safe}"}
    return Response(content, 200, headers, media_type)
