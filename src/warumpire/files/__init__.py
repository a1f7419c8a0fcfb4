"""Reading TOML and spreadsheets as people really save them."""

from warumpire.files.sheets import Sheet, SheetRow, read_sheet
from warumpire.files.source import MOST_BYTES, MOST_GAME_BYTES, Source
from warumpire.files.toml import looks_like_toml, read_toml

__all__ = [
    "MOST_BYTES",
    "MOST_GAME_BYTES",
    "Sheet",
    "SheetRow",
    "Source",
    "looks_like_toml",
    "read_sheet",
    "read_toml",
]
