"""A whole game as one document, and as a file."""

import gzip
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, TypeVar

from pydantic import ValidationError

from warumpire.engine import Stored
from warumpire.engine.log import Entry
from warumpire.engine.match import Books
from warumpire.engine.records import Step
from warumpire.engine.snapshots import frozen, thawed
from warumpire.errors import UmpireError
from warumpire.files import MOST_GAME_BYTES

T = TypeVar("T")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

GAME_UPGRADES: list[Upgrade] = []
"""Each takes a game's document from one format to the next, starting from format 1."""

_GZIP = b"\x1f\x8b"


def game_format() -> int:
    return len(GAME_UPGRADES) + 1


@dataclass(kw_only=True)
class Setup(Stored):
    scenario: str
    game: str
    title: str
    release: str = field(default_factory=lambda: version("warumpire"))
    """The one that the game began under."""
    campaigns: dict[str, str] = field(default_factory=dict)
    """The campaign that a side's casualties go to."""
    bots: dict[str, str] = field(default_factory=dict)
    """By the side that each plays."""
    bot_seed: int = 0


@dataclass(kw_only=True)
class SavedGame(Stored):
    warumpire: str
    format: int
    setup: Setup
    books: Books
    steps: list[Step]
    log: list[Entry]


def upgraded(kind: type[T], document: dict[str, Any], upgrades: Sequence[Upgrade]) -> T:
    """A document of any format up to the present one."""
    found, newest = document.get("format"), len(upgrades) + 1
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise UmpireError("it is damaged: it does not say what format it is in.")
    if found > newest:
        raise UmpireError(
            f"it is in format {found}, and this Warumpire ({version('warumpire')}) reads up to "
            f"format {newest}. Update Warumpire."
        )
    for upgrade in upgrades[found - 1 :]:
        document = upgrade(document)
    try:
        return thawed(kind, json.dumps(document | {"format": newest}))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        raise UmpireError(f"it is damaged at '{place}': {first['msg']}.") from None


def packed(game: SavedGame) -> bytes:
    return gzip.compress(frozen(game).encode(), compresslevel=6, mtime=0)


def unpacked(content: bytes) -> SavedGame:
    """Some browsers unzip a download, so the plain JSON is read too."""
    if not content.strip():
        raise UmpireError("the file is empty.")
    if content.startswith(_GZIP):
        content = _inflated(content)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        document = None
        if b'"warumpire"' in content[:100].replace(b"\0", b""):
            raise UmpireError("the game is cut short or damaged. Export it again.") from None
    if not isinstance(document, dict) or document.get("warumpire") != "game":
        raise UmpireError("this is not a game that Warumpire exported.")
    return upgraded(SavedGame, document, GAME_UPGRADES)


def _inflated(content: bytes) -> bytes:
    inflater = zlib.decompressobj(wbits=31)
    try:
        whole = inflater.decompress(content, MOST_GAME_BYTES + 1)
    except zlib.error:
        raise UmpireError("the file is damaged. Export the game again.") from None
    if len(whole) > MOST_GAME_BYTES:
        raise UmpireError(f"too large. The limit is {MOST_GAME_BYTES // 2**20} MB, unpacked.")
    if not inflater.eof:
        raise UmpireError("the file is cut short. Export the game again.")
    return whole
