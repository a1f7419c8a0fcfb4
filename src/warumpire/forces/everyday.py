"""Reading a force that is not TOML: a spreadsheet, or a list as it was posted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from warumpire.errors import UmpireError, about
from warumpire.files import Source, read_sheet
from warumpire.files.markup import pasted_lines
from warumpire.files.sheets import SEPARATORS
from warumpire.forces import from_sheet, from_text
from warumpire.forces.details import ListRead
from warumpire.forces.drafts import ForceDraft, check_size
from warumpire.forces.form import ForceForm
from warumpire.forces.settling import MEANINGS, Settler
from warumpire.forces.titles import game_mentioned, games_of, state
from warumpire.forces.vocabulary import PRICES, vocabulary_of
from warumpire.messages import _, verbatim
from warumpire.rulings.settings import Book
from warumpire.words import fold

Forms = Mapping[str, ForceForm[Any, Any]]

_LINES_SEARCHED = 60  # for a row of headings, in text that may have none
_TITLE_LINES = 4


def game_of(in_file: object, asked: object, forms: Forms) -> str:
    with about("game"):
        games = [games_of(forms).read(raw) for raw in (in_file, asked) if raw not in (None, "")]
        if not games:
            raise UmpireError(
                _(
                    "missing. The file does not say whether it is {games:or}. Give the "
                    "game and the points limit along with it, or as keys or columns in it.",
                    games=list(map(verbatim, forms)),
                )
            )
        if len(set(games)) > 1:
            own, other = map(verbatim, games)
            raise UmpireError(
                _("the file is for {own}, and cannot be checked as {other}.", own=own, other=other)
            )
    return games[0]


class EverydayReader:
    def __init__(self, source: Source, forms: Forms, house: Book) -> None:
        self.source, self.forms = source, forms
        self.words = {game: vocabulary_of(form, house) for game, form in forms.items()}

    def draft(self, given: Mapping[str, object]) -> tuple[str, ForceDraft]:
        source = self.source
        reading: Callable[[object], tuple[str, ListRead]]
        reading = self._sheet if self._is_table() else self._text
        game, read = reading(given.get("game"))
        check_size(len(read.entries), self.forms[game])
        with about("prices"):
            meaning = MEANINGS.read(given["prices"]) if "prices" in given else None
        limit = {**read.hints, **read.heading, **given}.get("points")
        entries = Settler(read, self.words[game], source.warnings).entries(meaning, limit)
        return game, ForceDraft(read.hints | read.heading, entries)

    def _sheet(self, asked: object) -> tuple[str, ListRead]:
        sheet = read_sheet(self.source, self._score)
        titles = [cell for row in sheet.above for cell in row.cells.values()]
        game = self._game(from_sheet.stated_in(sheet, self._key), titles, asked)
        read = from_sheet.SheetReader(sheet, self.words[game], self.source.warnings).whole()
        if PurePath(self.source.name).suffix:  # a file goes by its own name
            read.hints.pop("name", None)
        return game, read

    def _text(self, asked: object) -> tuple[str, ListRead]:
        lines = list(pasted_lines(self.source.text(), self.source.warnings))
        titles = [line.text for line in lines[:_TITLE_LINES] if not line.is_bulleted]
        game = self._game(from_text.stated_in(lines), titles, asked)
        return game, from_text.TextReader(self.words[game], self.source.warnings).whole(lines)

    def _game(self, stated: Iterable[tuple[str, str]], titles: list[str], asked: object) -> str:
        said: dict[str, object] = {}
        for label, value in stated:
            if value and self._key(label) == "game":
                state(said, "game", games_of(self.forms).find(value) or value)
        hinted = None if asked else game_mentioned(titles, games_of(self.forms))
        return game_of(said.get("game", hinted), asked, self.forms)

    def _key(self, label: str) -> str | None:
        return next(filter(None, (words.key(label) for words in self.words.values())), None)

    def _score(self, row: Sequence[str]) -> tuple[int, int]:
        strong = weak = 0
        for cell in {fold(cell) for cell in row} - {""}:
            columns = {words.column(cell) for words in self.words.values()} - {None}
            if self._key(cell) or columns & set(PRICES):
                weak += 1
            elif columns:
                strong += 1
        return strong, weak

    def _is_table(self) -> bool:
        """Text is one if a line is mostly headings, or is our own name for the only column."""
        if self.source.is_zip or PurePath(self.source.name).suffix.lower() in {".csv", ".tsv"}:
            return True
        if from_text.CREDIT in self.source.text():
            return False
        for line in [*filter(None, self.source.text().split("\n"))][:_LINES_SEARCHED]:
            if line.strip() in {words.sort for words in self.words.values()} - {""}:
                return True
            for separator in SEPARATORS if not any(map(str.isdigit, line)) else ():
                cells = [cell for cell in line.split(separator, 100) if cell.strip()]
                is_post = line.startswith("- ") or "(" in cells[0] if cells else True
                if not is_post and sum(self._score(cells)) >= max(2, len(cells) / 2):
                    return True
        return False
