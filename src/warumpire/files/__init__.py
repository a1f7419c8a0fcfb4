"""Reading TOML and spreadsheets as people really save them."""

from warumpire.files.sheets import Grid, Sheet, read_sheet
from warumpire.files.source import MOST_BYTES, Source
from warumpire.files.toml import looks_like_toml, read_toml

__all__ = ["MOST_BYTES", "Grid", "Sheet", "Source", "looks_like_toml", "read_sheet", "read_toml"]
