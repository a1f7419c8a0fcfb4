"""A value that a player has found in their rulebook, written `{ book = 5, page = 34 }`.

The check holds the value, so it outlasts a change to our stock one, and no other value inherits it.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from warumpire.errors import UmpireError, about
from warumpire.messages import _
from warumpire.rulings.kinds import Text
from warumpire.words import fold

BOOK, PAGE = "book", "page"
LONGEST_PAGE = 20


class Stated(NamedTuple):
    """What a house-rules file says of one value."""

    raw: object
    is_checked: bool = False
    page: str = ""

    @classmethod
    def read(cls, raw: object) -> "Stated":
        if not (isinstance(raw, Mapping) and is_check(raw)):
            return cls(raw)
        parts = {fold(str(name)): part for name, part in raw.items()}
        if BOOK not in parts:
            raise UmpireError(_("give the value with its page, like {{ book = 5, page = 34 }}."))
        with about(PAGE):
            page = Text(LONGEST_PAGE).read(parts.get(PAGE, ""))
        return cls(
            parts[BOOK],
            True,
            re.sub(r"(?i)^(pages?|pp?|pg|p[aá]g|p[aá]ginas?)\.? ?(?=\d)", "", page),
        )

    def write(self) -> Any:
        if not self.is_checked:
            return self.raw
        return {BOOK: self.raw, PAGE: self.page} if self.page else {BOOK: self.raw}


def is_check(raw: Mapping[Any, Any]) -> bool:
    """A table's row may be called Book, too."""
    return bool(raw) and all(
        fold(str(name)) in {BOOK, PAGE} and not isinstance(part, Mapping)
        for name, part in raw.items()
    )
