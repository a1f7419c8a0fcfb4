"""The force builder. Its page holds the whole draft, and the server keeps only what is saved."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.datastructures import FormData

from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.forces.prices import recruits
from warumpire.errors import NotAllowed, UmpireError, about
from warumpire.files import Source
from warumpire.forces.form import sample_label
from warumpire.forces.settling import UnclearColumn
from warumpire.languages import say
from warumpire.messages import Words, _, stock_text
from warumpire.plugins.installed import GAMES
from warumpire.rulings import Whole
from warumpire.rulings.house import House
from warumpire.store.user_files import KEPT, fingerprint
from warumpire.web import forces
from warumpire.web.access import HOST, HOST_ONLY, TheClub
from warumpire.web.hosting import see
from warumpire.web.list_forms import ENTRY, HEADING, changes_in, entry_controls, heading_controls
from warumpire.web.nested_forms import nested_changes, nested_in
from warumpire.web.uploads import HEADING as BESIDE_A_FILE
from warumpire.web.uploads import Submitted, download, force_sent
from warumpire.web.views import ServedHouse, Visit, Visiting, page
from warumpire.words import known_word, quote

router = APIRouter(include_in_schema=False)
router.include_router(forces.router)

EXPORTS = {"toml": "application/toml", "csv": "text/csv", "txt": "text/plain"}
_HIDDEN = ("opened-as", "kept", "based-on", "once", "for", "agreed")


class ListBefore(NamedTuple):
    """What was just lost, and how things stood before that."""

    said: Words
    text: str
    kept: str


@dataclass(frozen=True)
class BuilderState:
    army: ArmyList
    opened_as: str = ""
    """The list's fingerprint when it was opened or last saved."""
    kept: str = ""
    based_on: str = ""
    """The fingerprint of the kept text that it was opened from."""
    once: str = field(default_factory=lambda: token_hex(6))
    invitation: str = ""
    agreed: str = ""
    """The names of the facts that the link gave, which outlast a sample or a file."""
    place: int | None = None
    """Of the entry that is open."""
    undo: ListBefore | None = None
    notice: Words = ""
    refusal: Words = ""
    question: UnclearColumn | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    """The list that each answer to the question gives, as the file is not sent again."""
    remarks: Sequence[Words] = ()
    """Whatever had to be assumed of a list that was just read."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]{0,100}", self.invitation, re.ASCII):
            raise UmpireError(
                _("for: {invitation} is not an invitation's id.", invitation=quote(self.invitation))
            )


@router.get("/forces/build")
def build(
    visit: Visiting,
    game: str = "",
    force: str = "",
    beside: str = "",
    invitation: Annotated[str, Query(alias="for")] = "",
) -> Response:
    """`force` is a sample's name or `kept:ID`. With none, the list is blank. The query may also
    give what is agreed, such as `points`. `beside` is the force that a save did not replace."""
    club, house, query = visit.club, visit.house, visit.request.query_params
    kept = force.removeprefix(KEPT) if force.startswith(KEPT) else ""
    if kept and not visit.is_host:
        raise NotAllowed(HOST_ONLY)
    stored = club.forces.find(kept) if kept else None
    if force:
        source = stored.source if stored else forces.sample(force)
        army = ArmyList.read(source, {"game": game}, house)
    else:
        army = ArmyList.blank(known_word(game or next(iter(GAMES)), GAMES, _("a game")), house)
    terms = {n: typed for n in army.heading.facts if (typed := query.get(n))}
    preset = army.headed(terms)
    opened_as = fingerprint((army if kept else preset).toml())
    bench = BuilderState(preset, opened_as, kept, invitation=invitation, agreed=" ".join(terms))
    if stored:
        notice = beside and club.forces.why_copied(beside, kept)
        bench = replace(bench, based_on=fingerprint(stored.text), notice=notice)
    return _page(visit, bench)


async def _form(request: Request, fields: Submitted) -> FormData:
    """With every value of a name, as ticked boxes share one."""
    return await request.form()


def _as_edited(form: Annotated[FormData, Depends(_form)], house: ServedHouse) -> BuilderState:
    text, opened, *hidden = (str(form.get(name, "")) for name in ("text", "open", *_HIDDEN))
    army = _drafted(text, house)
    opened_as, kept, based_on, once, invitation, agreed = hidden
    place = _place(army, opened)
    bench = BuilderState(army, opened_as, kept, based_on, once, invitation, agreed, place)
    try:
        army = army.headed(nested_changes(army, form))
    except UmpireError as error:
        bench = replace(bench, refusal=error.words)
    army = army.headed(changes_in(form, HEADING, army.heading))
    if place is not None:
        army = army.changed(place, changes_in(form, ENTRY, army.entries[place]))
    try:
        army.toml()
    except UmpireError as error:
        return replace(bench, refusal=error.words)
    return replace(bench, army=army)


def _drafted(text: object, house: House) -> ArmyList:
    return ArmyList.read(Source.of_text(stock_text("The draft.toml"), str(text)), {}, house)


Edited = Annotated[BuilderState, Depends(_as_edited)]


def _place(army: ArmyList, typed: object) -> int | None:
    with about(army.form.noun):
        return Whole(0, len(army.entries) - 1).read(typed) if typed else None


@router.post("/forces/build")
def edit(visit: Visiting, bench: Edited, fields: Submitted) -> Response:
    try:
        return _page(visit, _acted_on(bench, fields))
    except UmpireError as error:
        return _page(visit, replace(bench, refusal=error.words))


def _acted_on(bench: BuilderState, fields: dict[str, object]) -> BuilderState:
    """Each button has a name of its own. A new entry opens, if it has more to set than a price."""
    army = bench.army
    if "add" in fields:
        offers = {str(offer.label): offer.entry for offer in army.form.offers(army.rules)}
        army = army.added(offers[known_word(fields["add"], offers, _("on offer"))])
        last = len(army.entries) - 1
        return replace(bench, army=army, place=last if len(army.matters(last)) > 1 else None)
    if "show" in fields:
        return replace(bench, place=_place(army, fields["show"]))
    if (place := _place(army, fields.get("copy"))) is not None:
        twin = army.entries[place].written | {"name": ""}
        return replace(bench, army=army.added(twin, place + 1), place=place + 1)
    if (place := _place(army, fields.get("remove"))) is not None:
        undo = ListBefore(
            _("{name} was removed.", name=army.called(place)), army.toml(), bench.kept
        )
        return replace(bench, army=army.without(place), place=None, undo=undo)
    if "undo" in fields:
        kept = str(fields.get("was-kept", ""))
        return replace(bench, army=_drafted(fields["undo"], army.house), kept=kept, place=None)
    return _started_again(bench, fields)


def _started_again(bench: BuilderState, fields: dict[str, object]) -> BuilderState:
    """It is a new force, and a kept one that was open stays as it was saved."""
    army = bench.army
    if (file := _list_sent(fields)) is None:
        return bench
    try:
        fresh = ArmyList.imported(file, {"game": army.game}, army.house)
    except UnclearColumn as question:
        return _asking(bench, file, question)
    agreed = {n: value for n, value in army.heading.written.items() if n in bench.agreed.split()}
    news = (
        _("{force} is open as a new force. The saved one is unchanged.")
        if bench.kept
        else _("{force} took the place of the list.")
    )
    undo = ListBefore(news.given(force=fresh.name), army.toml(), bench.kept)
    army = fresh.headed(agreed)
    return replace(bench, army=army, kept="", place=None, undo=undo, remarks=file.warnings)


def _list_sent(fields: dict[str, object]) -> Source | None:
    if "sample" in fields:
        return forces.sample(fields["sample"])
    if "reading" in fields:
        return force_sent(fields["reading"])
    if isinstance(file := fields.get("file"), Source):
        return file
    return force_sent(fields.get("pasted")) if "paste" in fields else None


def _asking(bench: BuilderState, file: Source, question: UnclearColumn) -> BuilderState:
    army, readings = bench.army, {}
    for way in question.ways:
        given = {"game": army.game, "prices": way}
        readings[way] = ArmyList.imported(replace(file, warnings=[]), given, army.house).toml()
    return replace(bench, question=question, readings=readings, remarks=file.warnings)


@router.post("/forces/import")
def bring_in(visit: Visiting, fields: Submitted) -> Response:
    """From the form that checks a file."""
    given = {name: fields.get(name) for name in BESIDE_A_FILE}
    file = force_sent(fields.get("force"))
    army = ArmyList.imported(file, given, visit.house)
    return _page(visit, BuilderState(army, remarks=file.warnings))


@router.post("/forces/keep", dependencies=[HOST])
def keep(visit: Visiting, bench: Edited, club: TheClub) -> Response:
    if bench.refusal:
        return _page(visit, bench)
    try:
        id = club.forces.save(bench.army.work(), bench.kept, bench.based_on, bench.once)
    except UmpireError as error:
        return _page(visit, replace(bench, refusal=error.words))
    beside = {} if bench.kept in {"", id} else {"beside": bench.kept}
    return see(f"/forces/build?{urlencode({'force': KEPT + id} | beside, safe=':')}")


@router.post("/forces/export")
def export(bench: Edited, fields: Submitted) -> Response:
    army, suffix = bench.army, known_word(fields.get("as"), EXPORTS, _("a kind of file"))
    text = army.toml if suffix == "toml" else army.post
    content = army.csv() if suffix == "csv" else text().encode()
    return download(f"{say(army.name)}.{suffix}", content, EXPORTS[suffix])


def _page(visit: Visit, bench: BuilderState) -> Response:
    army = bench.army
    return page(
        visit.request,
        "forces/builder.html",
        422 if bench.refusal else 200,
        bench=bench,
        army=army,
        text=army.toml(),
        changed=fingerprint(army.toml()) != bench.opened_as,
        host=visit.is_host,
        heading=heading_controls(army),
        nested=nested_in(army),
        entry=None if bench.place is None else entry_controls(army, bench.place),
        recruits=recruits(army),
        sample_label=sample_label,
    )
