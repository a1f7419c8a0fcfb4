"""The list of scenarios, and the editor. Its page sends a text and an edit, and gets the next."""

from functools import lru_cache
from secrets import token_hex
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from warumpire.app.scenarios import files
from warumpire.app.scenarios.catalogue import all_scenarios, game_of
from warumpire.app.scenarios.editing import Edit, Editor
from warumpire.app.scenarios.fields import used_by
from warumpire.app.scenarios.maps import map_picture, with_edge_zones, zone_depth
from warumpire.errors import NotFound, UmpireError
from warumpire.languages import Language, say, spoken
from warumpire.messages import _, capital
from warumpire.render import handles
from warumpire.render.board import ground_on_screen, markings, terrain_in
from warumpire.render.figures import figures
from warumpire.render.structures import structures
from warumpire.rulings.house import House
from warumpire.scenario import read_unfinished, shaping
from warumpire.scenario.pieces import CLASSES, SORTS
from warumpire.store.pictures import Pictures, size_of
from warumpire.store.user_files import KEPT, fingerprint
from warumpire.web.access import HOST, TheClub
from warumpire.web.guard import MOST_MAP_BYTES
from warumpire.web.hosting import see
from warumpire.web.uploads import download, file_in, form_fields
from warumpire.web.views import ServedHouse, Visit, Visiting, drawn

router = APIRouter(include_in_schema=False)
hosts = APIRouter(prefix="/scenarios", dependencies=[HOST])

KINDS = dict(sorted(SORTS.items(), key=lambda kind: CLASSES.index(kind[1].counts_as)))
NO_FILE = _("Pick a file first.")
SVG = "image/svg+xml"
NO_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@router.get("/pictures/{id}")
def picture(id: str, club: TheClub) -> Response:
    """It is for every seat. Only a scenario that names a picture tells its id."""
    if found := Pictures(club.database).find(id):
        return Response(found, 200, {"Cache-Control": "private, max-age=31536000"}, "image/jpeg")
    return Response(NO_PICTURE, 404, media_type=SVG)  # or a broken icon would cover the table


class _Listed(NamedTuple):
    name: str
    game: str
    title: str
    is_finished: bool


@hosts.get("")
def listing(visit: Visiting) -> Response:
    return _list(visit)


def _list(visit: Visit, error: UmpireError | None = None, imported: object = None) -> Response:
    kept = [
        _Listed(KEPT + each.id, each.game, each.name, files.is_finished(each.text))
        for each in visit.club.scenarios.listed()
    ]
    shipped = [_Listed(id, each.game, each.title, True) for id, each in all_scenarios().items()]
    return visit.page(
        "scenarios/list.html",
        error,
        kept=kept,
        shipped=shipped,
        editable=files.models(),
        map_suffixes=files.MAP_SUFFIXES,
        once=token_hex(6),
        imported=imported,
    )


@hosts.get("/map.svg")
def thumbnail(scenario: str, club: TheClub, house: ServedHouse) -> Response:
    found = read_unfinished(files.text_of(club, scenario))
    if backdrop := Pictures(club.database).find(found.backdrop):
        return Response(backdrop, media_type="image/jpeg")
    return Response(_small_map(found.text, house, spoken()), media_type=SVG)


@lru_cache(64)
def _small_map(text: str, house: House, language: Language) -> str:
    """`language` is the one being spoken, in which its names are drawn."""
    found = read_unfinished(text)
    return map_picture(found.called("", game_of(found)), house) or NO_PICTURE


@hosts.get("/kinds/{kind}.svg")
def swatch(kind: str) -> Response:
    if kind not in SORTS:
        raise NotFound(_("There is no such scenery."))
    return Response(handles.swatch(kind), 200, {"Cache-Control": "max-age=3600"}, SVG)


@hosts.get("/export")
def export(scenario: str, club: TheClub) -> Response:
    return download(*files.exported(club, files.text_of(club, scenario)))


@hosts.post("/copy")
def copy(scenario: str, club: TheClub, once: str = "") -> Response:
    club.scenarios.copy(files.work(files.text_of(club, scenario)), once)
    return see("/scenarios")


@hosts.post("/delete")
def delete(scenario: str, club: TheClub) -> Response:
    club.scenarios.delete(id := scenario.removeprefix(KEPT))
    return see(f"/scenarios?deleted={id}")


async def _upload(request: Request) -> dict[str, object]:
    return await form_fields(request, MOST_MAP_BYTES)


_Upload = Annotated[dict[str, object], Depends(_upload)]


@hosts.post("/import")
def bring_in(visit: Visiting, fields: _Upload, club: TheClub) -> Response:
    try:
        file = file_in(fields, "file", NO_FILE)
        if "square" in fields:
            brought = files.imported_map(club, file, fields.get("game"), fields["square"])
        else:
            brought = files.imported(club, file)
    except UmpireError as error:
        return _list(visit, error)
    return _list(visit, imported=brought)


@hosts.post("/backdrop")
def backdrop(fields: _Upload, club: TheClub) -> dict[str, str]:
    try:
        return {"id": Pictures(club.database).keep(file_in(fields, "file", NO_FILE).content)}
    except UmpireError as error:
        raise UmpireError(capital(error.words)) from None


@hosts.get("/edit")
def editor(visit: Visiting, scenario: str = "", game: str = "", draft: str = "") -> Response:
    """With no scenario, it is an empty table for a game. A browser's draft opens even if its
    scenario has been deleted."""
    try:
        text = files.text_of(visit.club, scenario) if scenario else files.empty_table(game).text()
    except NotFound:
        if not draft:
            raise
        text = ""
    opened = Editor(text or files.empty_table(next(iter(files.models()))).text(), visit.house)
    based_on = text and fingerprint(text)
    return visit.page("scenarios/editor.html", editor=opened, name=scenario, based_on=based_on)


class _Turn(BaseModel):
    text: str
    view: str = ""
    """The entry that is picked, such as `piece 3`."""
    tab: str = ""
    edit: Edit | None = None
    draw: bool = True


@hosts.post("/draft")
def draft(turn: _Turn, club: TheClub, house: ServedHouse) -> dict[str, Any]:
    now, view = Editor(turn.text, house), turn.view
    if turn.edit:
        now, next_pick = now.after(turn.edit)
        view = view if turn.edit.do == "fill" else str(next_pick or "")
    pick = now.draft.find(view)
    photo = Pictures(club.database).find(now.draft.heading.get("backdrop", ""))
    offered = used_by(now.game), KINDS, shaping, photo and size_of(photo)
    panel = drawn("scenarios/panel.html", "panel", now, pick, turn.tab, *offered)
    return {
        "text": now.text,
        "title": say(now.draft.heading["title"]),
        "picked": str(pick or ""),
        "panel": panel,
        "layers": {"held": handles.held(now.draft, pick) if pick else ""}
        | (_layers(now, house) if turn.draw else {}),
    }


def _layers(now: Editor, house: House) -> dict[str, str]:
    scenario = read_unfinished(now.text).called("", now.game)
    scene = handles.draft_scene(scenario, deploys_by_edge=False)
    scene = with_edge_zones(scene, scenario, zone_depth(now.game, house))
    return {
        "ground": ground_on_screen(scene),
        "structures": structures(terrain_in(scene), ()),
        "markings": markings(scene),
        "figures": figures(scene),
        "pickable": handles.pickable(now.draft),
    }


@hosts.post("/ghost")
def ghost(turn: _Turn, house: ServedHouse) -> dict[str, str]:
    """Where a drag would leave things, if it were let go now."""
    now = Editor(turn.text, house)
    try:
        pick = now.try_out(turn.edit) if turn.edit else None
        return {"drawn": handles.outlined(now.draft, pick) if pick else "", "refused": ""}
    except UmpireError as error:
        return {"drawn": "", "refused": say(capital(error.words))}


@hosts.post("/check")
def check(turn: _Turn, house: ServedHouse) -> dict[str, Any]:
    found = Editor(turn.text, house).findings()
    html = drawn("scenarios/panel.html", "checks", found)
    return {"html": html, "playable": not any(each.is_fault for each in found)}


class _Save(BaseModel):
    text: str
    name: str = ""
    based_on: str = ""
    once: str = ""


@hosts.post("/save")
def save(sent: _Save, club: TheClub) -> dict[str, str]:
    """A scenario that ships is never changed: it is saved as a new one."""
    was = sent.name.removeprefix(KEPT) if sent.name.startswith(KEPT) else ""
    with club.database.lock:  # or the text that is sent back could be another save's
        id = club.scenarios.save(files.work(sent.text), was, sent.based_on, sent.once)
        text = club.scenarios.find(id).text
        notice = "" if was in {"", id} else club.scenarios.why_copied(was, id)
    return {"name": KEPT + id, "text": text, "based_on": fingerprint(text), "notice": say(notice)}


router.include_router(hosts)
