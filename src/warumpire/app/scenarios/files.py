"""Starting a scenario of one's own, and taking it to another computer."""

import zlib
from functools import cache, lru_cache
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from warumpire.app.play.games import Club
from warumpire.app.scenarios.catalogue import (
    all_scenarios,
    find_scenario,
    game_of,
    is_playable_on_screen,
)
from warumpire.errors import UmpireError, about
from warumpire.files import MOST_BYTES, Source
from warumpire.lengths import CM, read_length
from warumpire.messages import Words, _, capital, stock_text
from warumpire.scenario import Scenario, read_scenario, read_unfinished
from warumpire.scenario.drafts import PIECE, SIDE, ScenarioDraft
from warumpire.scenario.shapes import ENTRIES
from warumpire.scenario.vtt import read_map
from warumpire.store.pictures import MOST_KEPT_BYTES, Pictures
from warumpire.store.user_files import MOST_KEPT, UserFile
from warumpire.words import known_word, spaced

MAP_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
MOST_PARTS = 20


@cache
def models() -> dict[str, list[Scenario]]:
    """For each game that is played on a map, the scenarios that show what it can do."""
    found: dict[str, list[Scenario]] = {}
    for scenario in filter(is_playable_on_screen, all_scenarios().values()):
        found.setdefault(scenario.game, []).append(scenario)
    return found


def empty_table(typed: object) -> ScenarioDraft:
    """It has the size, the unit and the sides of the game's first scenario."""
    with about("game"):
        game = known_word(typed, models(), _("a game with a map"))
    model = ScenarioDraft.read(models()[game][0].text)
    sides = [
        {key: side[key] for key in ("id", "name", "force")} | {"edge": edge}
        for side, edge in zip(model.entries[SIDE], ("south", "north"), strict=True)
    ]
    heading = {"game": game, "title": stock_text("New scenario"), "table": model.table}
    return ScenarioDraft(
        heading, model.unit, model.minimum, {s: [] for s in ENTRIES} | {SIDE: sides}
    )


def text_of(club: Club, name: str) -> str:
    """Of a scenario that is kept or that ships. It may be unfinished."""
    if isinstance(kept := club.scenarios.opened(name), Source):
        return kept.text()
    shipped = find_scenario(name)
    names_its_game = read_unfinished(shipped.text).game  # or else only its folder says
    return shipped.text if names_its_game else f'game = "{shipped.game}"\n{shipped.text}'


@lru_cache(MOST_KEPT)
def is_finished(text: str) -> bool:
    try:
        return bool(read_scenario(text))
    except UmpireError:
        return False


def for_editing(text: str) -> str:
    """One for a real table alone is given an empty map."""
    scenario = read_unfinished(text)
    if scenario.layout:
        return text
    draft, empty = ScenarioDraft.read(text), empty_table(game_of(scenario))
    draft.heading["table"], draft.minimum = empty.table, draft.minimum or empty.minimum
    return draft.text()


def work(text: str) -> UserFile:
    def renamed(title: str) -> str:
        draft = ScenarioDraft.read(text)
        draft.heading["title"] = title
        return draft.text()

    scenario = read_unfinished(text := Source.of_text(stock_text("The scenario"), text).text())
    return UserFile(scenario.title, game_of(scenario), text, renamed)


def _keep(club: Club, text: str) -> str:
    """A file that is imported twice is kept once, unless it was edited in between."""
    name, game, text, _ = work(text)
    return club.scenarios.keep(name, game, text)


class Exported(NamedTuple):
    name: str
    content: bytes
    media_type: str


def exported(club: Club, text: str) -> Exported:
    """Its text or, if it has a backdrop, a zip file of the two."""
    scenario = read_unfinished(text)
    stem = "".join(c if c.isalnum() or c in " -()" else "-" for c in scenario.title[:60])
    picture = Pictures(club.database).find(scenario.backdrop)
    if picture is None:
        return Exported(f"{stem}.toml", text.encode(), "application/toml")
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as bundle:
        bundle.writestr(f"{stem}.toml", text)
        bundle.writestr(f"{scenario.backdrop}.jpg", picture)
    return Exported(f"{stem}.zip", file.getvalue(), "application/zip")


class Imported(NamedTuple):
    id: str
    notes: list[Words]


def imported(club: Club, file: Source) -> Imported:
    with about(file.name):
        if file.name.lower().endswith(MAP_SUFFIXES):
            raise UmpireError(_("this is a map. Import it as one, with the size of its squares."))
        source, picture = _unpacked(file) if file.is_zip else (file, None)
        draft, pictures = ScenarioDraft.read(text := source.text()), Pictures(club.database)
        named = draft.heading.get("backdrop", "")
        if picture and (id := pictures.keep(picture)) != named:
            draft.heading["backdrop"] = id
            text = draft.text()
        elif named and pictures.find(named) is None:
            source.warnings.append(_("Its backdrop did not come with it. It plays without one."))
        return Imported(_keep(club, text), source.warnings)


def _unpacked(file: Source) -> tuple[Source, bytes | None]:
    def first(bundle: ZipFile, *suffixes: str) -> ZipInfo | None:
        parts = ((part, PurePosixPath(part.filename.lower())) for part in bundle.infolist())
        ours = (p for p, path in parts if path.suffix in suffixes and path.name[0] != ".")
        return next(ours, None)

    def content(bundle: ZipFile, part: ZipInfo, most: int) -> Source:
        if part.compress_type > ZIP_DEFLATED:  # the others are unpacked with no regard to a limit
            raise NotImplementedError
        with bundle.open(part) as stream:
            return Source(stock_text("The file inside"), stream.read(most + 1), most=most)

    if file.content.count(b"PK\x01\x02") > MOST_PARTS:
        raise UmpireError(_("it holds too many files. The limit is {most}.", most=MOST_PARTS))
    try:
        with ZipFile(BytesIO(file.content)) as bundle:
            text, picture = first(bundle, ".toml"), first(bundle, ".jpg", ".jpeg", ".png", ".webp")
            if text is None:
                raise UmpireError(_("it holds no scenario, which is a .toml file."))
            return (
                content(bundle, text, MOST_BYTES),
                content(bundle, picture, 4 * MOST_KEPT_BYTES).content if picture else None,
            )
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise UmpireError(
            _("the zip file is damaged, locked or packed in an unusual way.")
        ) from None


def imported_map(club: Club, file: Source, game: object, square: object) -> Imported:
    draft = empty_table(game)
    with about(_("The size of a square")):
        side = read_length(square, CM).cm
    with about(file.name):
        table, pieces, image, notes = read_map(file.content, side)
    stem = " ".join(spaced(PurePosixPath(file.name).stem).split())
    title = str(capital(stem)) or stock_text("Map")
    draft.heading |= {"title": title, "table": table}
    draft.unit, draft.entries[PIECE] = CM, pieces
    draft.minimum = {"walls": min(len(pieces), 1)}
    try:
        if image:
            draft.heading["backdrop"] = Pictures(club.database).keep(image)
        else:
            notes.append(_("It has no picture, so there is no backdrop."))
    except UmpireError as error:
        notes.append(_("It has no backdrop, as {why}", why=error.words))
    with about(file.name):
        return Imported(_keep(club, draft.text()), notes)
