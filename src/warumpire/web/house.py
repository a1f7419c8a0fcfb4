"""The house-rules page. Anyone may read it, and the host may change it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from warumpire.app.house import values
from warumpire.app.house.edit import BOOK, NEW_NAME, WAS, amended, undone, way_back
from warumpire.app.house.effects import MadeIllegal, made_illegal
from warumpire.app.house.file import HouseFile
from warumpire.app.house.pasting import pasted
from warumpire.app.house.ranking import ranking_of
from warumpire.app.house.template import starter
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.errors import UmpireError
from warumpire.languages import say, spoken
from warumpire.messages import Words, _, joined
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.rulings.origins import Origin
from warumpire.web.access import HOST
from warumpire.web.hosting import see
from warumpire.web.uploads import Submitted, download, file_in
from warumpire.web.views import PageJSON, Visiting
from warumpire.words import known_word, quote

router = APIRouter(prefix="/house-rules", include_in_schema=False)

MOST_FIELDS = 10_000
"""With no script, a browser sends every value on the page."""
MOST_FOUND = 60
TABLES = "tables"
SAVED = _("Saved.")


@dataclass
class Outcome:
    told: Words = ""
    backup: Path | None = None
    faults: list[str] = field(default_factory=list)
    typed: Mapping[str, str] = field(default_factory=dict)
    """What was refused, to be shown again."""
    way_back: str = ""
    illegal: MadeIllegal | None = None

    @property
    def is_saved(self) -> bool:
        return self.told == SAVED


class HousePage:
    """One game's values in a list, or one table in a grid, or the values that have some words."""

    def __init__(
        self, visit: Visiting, game: str = "", show: str = "", table: str = "", q: str = ""
    ) -> None:
        self.file: HouseFile = visit.request.app.state.house_file
        self.sets, self.outcome = visit.rule_sets, Outcome()
        self._visit, self._words = visit, q.strip()
        self._game = known_word(
            table.partition(".")[0] or game or next(iter(GAMES)), GAMES, _("a game")
        )
        self._table = table and known_word(table, values.tables_of(self._game), _("a table"))
        views = (*values.LISTS, TABLES)
        self._show = TABLES if table else known_word(show or views[0], views, _("a view"))

    @contextmanager
    def changing(self, typed: Mapping[str, str] | None = None) -> Iterator[Outcome]:
        """A refusal is shown on the page, and so is whatever the change has made illegal."""
        before, club = self.file.house, self._visit.club
        try:
            yield self.outcome
        except UmpireError as error:
            self.outcome = Outcome(faults=say(error.words).splitlines(), typed=typed or {})
        else:
            self.outcome.illegal = made_illegal(
                before, self.file.house, club.forces, club.scenarios
            )

    def drawn(self) -> Response:
        house, game, show = self.file.house, self._game, self._show
        rows = values.rows_of(house, self._table) if self._table and not self._words else []
        if self._words:
            entries = values.matching(house, GAMES, self._words)
        else:
            entries = [] if show == TABLES else values.listed(house, game, show)
        found, entries = len(entries), entries[: MOST_FOUND if self._words else None]
        in_view = {each.value.key for each in (*entries, *(e for row in rows for e in row.entries))}
        adding = {self._table + NEW_NAME} if rows else set()
        beside, above = _placed(self.outcome.faults, {*house.values, *adding})
        return self._visit.page(
            "house.html",
            UmpireError() if self.outcome.faults else None,
            house=house,
            file=self.file if self._visit.is_host else None,
            sets=self.sets.names(),
            game=game,
            show=show,
            table=self._table,
            words=self._words,
            entries=entries,
            found=found,
            rows=rows,
            at_fault=[values.entry_of(house, key) for key in beside if key not in in_view | adding],
            progress=values.CheckedSoFar.of(house, game),
            tables={
                key: values.CheckedSoFar.of(house, key) for key in values.tables_by_rolls(game)
            },
            ranking=ranking_of(game),
            outcome=self.outcome,
            beside=beside,
            above=above,
            origins=list(Origin),
        )


ThePage = Annotated[HousePage, Depends()]


def _placed(faults: list[str], fields: set[str]) -> tuple[dict[str, str], list[str]]:
    """Those that can stand beside a field, by its name, and the rest."""
    beside, above = dict[str, str](), []
    for line in faults:
        key, _colon, fault = line.partition(": ")
        if key in fields:
            beside[key] = fault
        else:
            above.append(line)
    return beside, above


async def _typed(request: Request) -> dict[str, str]:
    """A field that was left alone is left out, or a stale page would undo later changes."""
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        unticked = {name.removesuffix(WAS): "" for name in form if name.endswith(BOOK + WAS)}
        sent = unticked | {name: str(text) for name, text in form.items()}
    return {name: text for name, text in sent.items() if text != sent.get(name + WAS)}


@router.get("")
def house_rules(shown: ThePage) -> Response:
    return shown.drawn()


@router.post("", dependencies=[HOST])
def save(shown: ThePage, typed: Annotated[dict[str, str], Depends(_typed)]) -> Response:
    before, reset, undo = shown.file.house, typed.pop("reset", ""), typed.pop("undo", "")
    present = shown.sets.present_name
    with shown.changing(typed) as outcome:
        if (meant := typed.pop("set", present)) != present:
            typed.clear()
            text = _("That was for {meant}, but {present} is now in use.")
            raise UmpireError(text.given(meant=quote(say(meant)), present=quote(say(present))))
        outcome.backup = shown.file.amend(
            lambda house: amended(undone(house, undo) if undo else house, typed, reset)
        )
        back = way_back(before, shown.file.house)
        if reset:
            outcome.told, outcome.way_back = _what_was_reset(before, reset), back
        elif undo:
            outcome.told = _("Undone.") if back else _("It has been changed again since.")
        else:
            outcome.told = SAVED
    return shown.drawn()


def _what_was_reset(before: House, key: str) -> Words:
    table, _dot, id = key.rpartition(".")
    if row := before.rows.get(table, {}).get(id):
        text = _("{what} is reset.") if id in stock_house().rows[table] else _("{what} is removed.")
        return text.given(what=row.label)
    return _("{what} is reset.", what=before.values[key].label) if key in before.values else SAVED


@router.post("/paste", dependencies=[HOST])
def paste(visit: Visiting, fields: Submitted) -> Response:
    """Nothing is saved. The page puts the texts in its fields, to be looked over."""
    table, text, at = (str(fields.get(name, "")) for name in ("table", "text", "at"))
    try:
        return PageJSON(pasted(visit.house, table, text, at)._asdict())
    except UmpireError as error:
        return PageJSON({"error": error.words}, 422)


@router.post("/reset", dependencies=[HOST])
def reset_all(shown: ThePage) -> Response:
    before = shown.file.house
    with shown.changing() as outcome:
        outcome.backup = shown.file.replace(replace(stock_house(), name=before.name))
        outcome.told = _("Every value is reset.")
        outcome.way_back = way_back(before, shown.file.house)
    return shown.drawn()


@router.post("/read", dependencies=[HOST])
def use_the_file(shown: ThePage) -> Response:
    with shown.changing() as outcome:
        shown.file.read_again()
        outcome.told = joined([_("The file is in force."), *shown.file.house.warnings])
    return shown.drawn()


@router.post("/write", dependencies=[HOST])
def keep_these(shown: ThePage) -> Response:
    with shown.changing() as outcome:
        outcome.told, outcome.backup = SAVED, shown.file.replace(shown.file.house)
    return shown.drawn()


@router.post("/import", dependencies=[HOST])
def bring_in(shown: ThePage, fields: Submitted) -> Response:
    with shown.changing() as outcome:
        house = open_house(file_in(fields, "file", _("Pick a house-rules file.")))
        shown.sets.bring_in(house)
        told = _("{set} is imported, and in use.", set=shown.sets.present_name)
        outcome.told = joined([told, *house.warnings])
    return shown.drawn()


@router.post("/sets/new", dependencies=[HOST])
def begin_set(shown: ThePage, fields: Submitted) -> Response:
    with shown.changing() as outcome:
        shown.sets.begin(fields.get("name", ""))
        outcome.told = _("{set} is in use.", set=shown.sets.present_name)
    return shown.drawn()


@router.post("/sets/use", dependencies=[HOST])
def use_set(shown: ThePage, fields: Submitted) -> Response:
    with shown.changing() as outcome:
        shown.sets.use(str(fields.get("id", "")))
        outcome.told = _("{set} is in use.", set=shown.sets.present_name)
    return shown.drawn()


@router.post("/sets/copy", dependencies=[HOST])
def copy_set(shown: ThePage, fields: Submitted) -> Response:
    with shown.changing() as outcome:
        outcome.told = _("It is copied as {set}.", set=shown.sets.copy(str(fields.get("id", ""))))
    return shown.drawn()


@router.post("/sets/rename", dependencies=[HOST])
def rename_set(shown: ThePage, fields: Submitted) -> Response:
    with shown.changing() as outcome:
        shown.sets.rename(str(fields.get("id", "")), fields.get("name", ""))
        outcome.told = _("Renamed.")
    return shown.drawn()


@router.post("/sets/delete", dependencies=[HOST])
def delete_set(visit: Visiting, fields: Submitted) -> Response:
    visit.rule_sets.delete(id := str(fields.get("id", "")))
    return see(f"/house-rules?deleted={id}")


@router.get("/sets/file", dependencies=[HOST])
def download_set(visit: Visiting, id: str = "") -> Response:
    content = starter(visit.rule_sets.find(id), spoken()).encode()
    return download(f"{visit.rule_sets.names()[id]}.toml", content, "application/toml")
