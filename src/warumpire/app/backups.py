"""Everything that is kept, as one zip file: the database, and the house rules."""

import zlib
from contextlib import ExitStack
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from warumpire.app.house import file as house_file
from warumpire.app.house.file import HouseFile
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import open_house
from warumpire.app.studies.runner import StudyRunner
from warumpire.errors import UmpireError, about
from warumpire.files import MOST_BYTES, Source
from warumpire.messages import Message, _
from warumpire.rulings.house import House
from warumpire.store import backups, database

MOST_BACKUP_BYTES = 4 * 2**30


def file_name(prefix: str = "warumpire") -> str:
    return f"{prefix}-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


def back_up(club: Club, house: HouseFile) -> bytes:
    _tell_players(club, _("The host made a backup, with every secret in it."))
    return _zipped(club, house)


def _zipped(club: Club, house: HouseFile) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(database.FILE_NAME, backups.copy_of(club.database))
        if house.path.is_file():
            archive.write(house.path, house_file.FILE_NAME)
    return content.getvalue()


def restore(club: Club, house: HouseFile, studies: StudyRunner, file: IO[bytes]) -> Path:
    """It takes the place of everything. Gives the backup that was first made of what was there."""
    try:
        with ZipFile(file) as archive:
            parts = {Path(part.filename).name: part for part in archive.infolist()}
            if parts[database.FILE_NAME].file_size > MOST_BACKUP_BYTES:
                most = MOST_BACKUP_BYTES // 2**30
                raise UmpireError(_("The limit for a backup is {n} GB.", n=most))
            rules = None
            if part := parts.get(house_file.FILE_NAME):
                rules = Source(house_file.FILE_NAME, archive.open(part).read(MOST_BYTES + 1))
            with archive.open(parts[database.FILE_NAME]) as content, ExitStack() as opened:
                with about(_("The backup")):
                    restored = open_house(rules)
                    copy = opened.enter_context(backups.checked(content, club.database))
                studies.pause()
                opened.callback(studies.resume)
                return _put_in_place(club, copy, house, restored)
    except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError):
        raise UmpireError(_("That is not a whole backup that Warumpire made.")) from None


def _put_in_place(club: Club, copy: database.Database, house: HouseFile, rules: House) -> Path:
    with club.database.lock:
        name, folder = file_name("before-restore").removesuffix(".zip"), club.database.path.parent
        with NamedTemporaryFile(
            "wb", prefix=f"{name}-", suffix=".zip", dir=folder, delete=False
        ) as kept:
            kept.write(_zipped(club, house))
        club.database.replace_with(copy)
        club.forget_open_games()
        _tell_players(club, _("The host restored a backup, and the game is as it stood then."))
    if rules.name or house.path.exists():
        house.replace(rules)
    return Path(kept.name)


def _tell_players(club: Club, text: Message) -> None:
    for game in club.games.listed():
        if not game.over:
            club.announce(game.id, text)
