"""Rules of one's own. Anyone may write one and take it away, and the host may keep it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response

from warumpire.app.house.file import HouseFile
from warumpire.app.own_rules import keeping
from warumpire.app.own_rules.keeping import Written, book_of, found_in, own_rules, with_rules
from warumpire.app.own_rules.worth import STUDY_GAMES, study_of
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import rule_by_id
from warumpire.app.rules.lookup import look_up
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.languages import say
from warumpire.messages import _, stock_text
from warumpire.own_rules.model import OwnRule
from warumpire.own_rules.prose import paragraphs
from warumpire.render.charts import charts_of
from warumpire.web.access import HOST
from warumpire.web.forms import SituationForm
from warumpire.web.hosting import see
from warumpire.web.own_form import OwnForm
from warumpire.web.studies import TheRunner
from warumpire.web.uploads import Submitted, download
from warumpire.web.views import Visit, Visiting

router = APIRouter(prefix="/own-rules", include_in_schema=False)

MOST_FIELDS = 2000
TRIED = "try."
"""It begins the name of each fact of the situation that the odds are shown for."""
UNNAMED = stock_text("Your rule")

Fields = Mapping[str, Sequence[str]]


def _list(visit: Visit, error: UmpireError | None = None, **told: Any) -> Response:
    return visit.page(
        "own/list.html",
        error,
        supplements=keeping.supplements(),
        own=own_rules(visit.house),
        examples=[keeping.in_own_words(each) for each in keeping.examples().values()],
        is_host=visit.is_host,
        **{"saved": (), "removed": None, "way_back": ""} | told,
    )


def _keep(visit: Visit, written: Written) -> None:
    file: HouseFile = visit.request.app.state.house_file
    file.amend(lambda house: with_rules(house, written))
    visit.house = file.house


def _show_saved(written: Written) -> Response:
    return see(f"/own-rules?{urlencode({'saved': list(written)}, doseq=True)}")


@router.get("")
def listed(visit: Visiting) -> Response:
    return _list(visit, saved=visit.request.query_params.getlist("saved"))


@router.post("/import", dependencies=[HOST])
def bring_in(visit: Visiting, fields: Submitted) -> Response:
    try:
        if not isinstance(source := fields.get("file"), Source):
            source = Source.of_text(stock_text("What you pasted"), str(fields.get("text", "")))
        _keep(visit, written := keeping.rules_in(source))
    except UmpireError as error:
        return _list(visit, error)
    return _show_saved(written)


@router.post("/remove", dependencies=[HOST])
def remove(visit: Visiting, rule: str) -> Response:
    removed = found_in(own_rules(visit.house), rule)
    try:
        _keep(visit, {rule: None})
    except UmpireError as error:
        return _list(visit, error)
    return _list(visit, removed=removed, way_back=keeping.as_file(removed))


def _as_file(rule: OwnRule) -> Response:
    return download(f"{rule.row}.toml", keeping.as_file(rule).encode(), "application/toml")


@router.get("/file")
def file_of(visit: Visiting, rule: str) -> Response:
    return _as_file(found_in(own_rules(visit.house), rule))


class OwnDraft:
    """The form as it stands, and the rules that would be in force with it."""

    def __init__(self, visit: Visit, form: OwnForm, was: str, fields: Fields) -> None:
        """`was` is the id of the rule that is being changed, which it keeps."""
        self.visit, self.form, self.fields = visit, form, fields
        self.was = was if was in form.book.rules(visit.house) else ""
        game, self.house = form.book.words.game, visit.house
        self.id = self.was or keeping.id_for(game, form.name) or keeping.id_for(game, UNNAMED)
        self.written = {self.id: form.document() | {"name": form.name or UNNAMED}}
        self.rule: OwnRule | None = None
        if form.name and not self.was and self.id in own_rules(visit.house):
            fault = _("You have a rule of that name. Change it, or pick another.")
            form.faults["name"].append(say(fault))
        try:
            self.house = with_rules(visit.house, self.written)
            self.rule = own_rules(self.house)[self.id]
        except UmpireError as error:
            form.blame(error, self.id)

    def finished(self) -> OwnRule | None:
        if not keeping.id_for(self.form.book.words.game, self.form.name):
            fault = _("Give it a name, with a letter or a digit in it.")
            self.form.faults.setdefault("name", [say(fault)])
        return None if self.form.faults else self.rule

    def page(self, error: UmpireError | None = None) -> Response:
        if error:
            self.form.blame(error, self.id)
        return self.visit.page(
            "own/form.html",
            None,
            form=self.form,
            was=self.was,
            is_host=self.visit.is_host,
            study_games=STUDY_GAMES,
            **{"prose": (), "tried": None, "odds": None, "charts": None} | self._read_back(),
        )

    def _read_back(self) -> dict[str, Any]:
        if self.rule is None:
            return {}
        book, lookup = self.form.book, look_up(rule_by_id(self.id, self.house), self.house)
        names = {TRIED + fact.name for fact in lookup.facts} | {f"{TRIED}range.unit"}
        typed = {name.removeprefix(TRIED): self.fields[name][-1] for name in names & {*self.fields}}
        tried = SituationForm(lookup, {**lookup.example, **typed}, TRIED)
        shown = {"prose": paragraphs(self.rule, book.words), "tried": tried}
        with suppress(UmpireError):
            odds = desk.odds(book.ruling(self.rule), tried.given, self.house)
            shown |= {"odds": odds, "charts": charts_of(odds)}
        return shown


@router.get("/{game}")
def write(visit: Visiting, game: str, rule: str = "", like: str = "") -> Response:
    book, own = book_of(game), own_rules(visit.house)
    if not (rule or like):
        return OwnDraft(visit, OwnForm.blank(book), "", {}).page()
    model = (
        found_in(own, rule) if rule else keeping.in_own_words(found_in(keeping.examples(), like))
    )
    return OwnDraft(visit, OwnForm(book, keeping.document_of(model)), rule, {}).page()


async def _fields(request: Request) -> Fields:
    fields = defaultdict(list)
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        for name, text in form.multi_items():
            fields[name].append(str(text))
    return dict(fields)


def _draft(visit: Visiting, game: str, fields: Annotated[Fields, Depends(_fields)]) -> OwnDraft:
    form = OwnForm.sent(book_of(game), fields)
    for path in filter(None, fields.get("add", ())):
        form.add(path)
    for path in fields.get("drop", ())[:1]:
        form.drop(path)
    return OwnDraft(visit, form, fields.get("was", [""])[0], fields)


Drafted = Annotated[OwnDraft, Depends(_draft)]


@router.post("/{game}")
def show(draft: Drafted) -> Response:
    return draft.page()


@router.post("/{game}/file")
def take_away(draft: Drafted) -> Response:
    return _as_file(rule) if (rule := draft.finished()) else draft.page()


@router.post("/{game}/save", dependencies=[HOST])
def save(draft: Drafted) -> Response:
    if not draft.finished():
        return draft.page()
    try:
        _keep(draft.visit, draft.written)
    except UmpireError as error:
        return draft.page(error)
    return _show_saved(draft.written)


@router.post("/{game}/worth", dependencies=[HOST])
def weigh(draft: Drafted, runner: TheRunner) -> Response:
    if draft.rule is None:
        return draft.page()
    try:
        return see(f"/studies/{runner.start(study_of(draft.rule, draft.house))}")
    except UmpireError as error:
        return draft.page(error)
