"""What is stored says what format it is in, and is brought up to the present one as it is read."""

import json
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, TypeVar

from pydantic import ValidationError

from warumpire.engine.history.snapshots import thawed
from warumpire.errors import UmpireError
from warumpire.messages import _, verbatim

T = TypeVar("T")
Document = dict[str, Any]
Upgrade = Callable[[Document], Document]
"""Takes a document from one format to the next. A list of them starts from format 1."""

DAMAGED = _("it is damaged: its parts do not fit together.")


def upgraded(kind: type[T], document: Document, upgrades: Sequence[Upgrade]) -> T:
    """A document of any format up to the present one. It is used up."""
    found, newest = document.get("format"), len(upgrades) + 1
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise UmpireError(_("it is damaged: it does not say what format it is in."))
    if found > newest:
        text = _(
            "it is in format {found}, and this Warumpire ({release}) reads up to format {newest}. "
            "Update Warumpire."
        )
        raise UmpireError(text.given(found=found, release=version("warumpire"), newest=newest))
    try:
        for upgrade in upgrades[found - 1 :]:
            document = upgrade(document)
        return thawed(kind, json.dumps(document | {"format": newest}))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        text = _("it is damaged at '{place}': {cause}.", place=verbatim(place), cause=first["msg"])
        raise UmpireError(text) from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise UmpireError(DAMAGED) from None
