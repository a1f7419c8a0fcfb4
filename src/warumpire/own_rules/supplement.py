"""The supplement through which a game takes own rules."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from warumpire.own_rules.book import OwnBook
from warumpire.plugins.supplement import Supplement
from warumpire.rulings import Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class OwnSupplement(Supplement):
    book: OwnBook

    @classmethod
    def of(cls, package: str, settings: type[Settings], book: OwnBook) -> Self:
        return cls(
            package=package,
            id="own-rules",
            title="your own rules",
            settings=settings,
            rule=book.rule,
            order=90,
            written=book.written,
            book=book,
        )

    def example_files(self) -> list[Path]:
        """Each has one rule, for a player to start from."""
        return sorted((self.data / "examples").glob("*.toml"))
